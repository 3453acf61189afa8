//! Watching the physical table. A [`Watcher`] turns frames into [`Sight`]s on its own thread.

mod follower;
mod overhead;
mod sight;
mod strangers;
mod test_sheet;
mod watcher;

pub use follower::Follower;
pub use overhead::Overhead;
pub use sight::{Sight, area_corners, measured_sizes, piece_sizes, point_mm, table_mm};
pub use strangers::{Stranger, strangers};
pub use watcher::{Preview, Watcher};
