//! Assist play: following the pieces, knowing what is stale, and packing the table away.
//!
//! The engine asks about any stale value that a ruling rests on. A [`Keeper`] decides which values those are.

mod catch_up;
mod census;
mod check;
mod contents;
mod fitting;
mod following;
mod grounds;
mod keeper;
mod looks;
mod memory;
mod motion;
mod objections;
mod packing;
mod palette;
mod places;
mod reading;
mod relayout;
mod tracking;
mod turns;
mod watching;

pub(crate) use catch_up::join_in_progress;
pub use catch_up::{Resumption, to_referee};
pub use census::{Census, Item};
pub use check::{Check, Checked, by_console, owner_of};
pub use contents::{Contents, system_in_words};
pub(crate) use contents::{confirmation, counted};
pub use fitting::SMALLEST_FLEET;
pub use grounds::{Grounds, verdict_rests_on};
pub use keeper::Keeper;
pub use objections::Objections;
pub use packing::{PackingList, bags, is_packed, packed, pieces_to_put_back};
pub use palette::Palette;
pub use relayout::{Guide, Laying, Survey};
pub(crate) use tracking::COUNTERS;
pub use tracking::{consoles, is_tracked};
pub(crate) use turns::have_borg_finished_round;
pub use turns::{is_borg_turn_under_way, is_free_play, is_unplayed};
pub use watching::Assist;

#[cfg(test)]
pub mod tests;
