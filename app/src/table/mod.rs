//! The physical table: watching it through a camera, and keeping the game in step with it.
//!
//! A [`Watcher`] turns frames into [`Sight`]s on its own thread. Nothing here knows the window.

mod follower;
mod overhead;
mod sight;
mod watcher;

pub use follower::Follower;
pub use overhead::Overhead;
pub use sight::{Sight, area_corners, piece_sizes, point_mm, table_mm};
pub use watcher::{Preview, Watcher};
