//! The physical table: watching it through a camera, and keeping the game in step with it.
//!
//! A [`Watcher`] turns frames into [`Sight`]s on its own thread, and a [`Mirror`] turns those into entries
//! and notices. Nothing here knows the window.

mod follower;
mod mirror;
mod overhead;
mod sight;
mod test_sheet;
mod watcher;

pub use follower::Follower;
pub use mirror::{Mirror, Notice, NoticeKind};
pub use overhead::Overhead;
pub use sight::{Sight, point_mm, table_mm};
pub(crate) use sight::{area_corners, measured_sizes, piece_sizes};
pub use watcher::{Preview, Watcher};
