//! Assist play: following the pieces, knowing what is stale, and packing the table away.
//!
//! The engine asks about any stale value that a ruling rests on. A [`Keeper`] decides which values those are.
//! Nothing here knows the window.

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

pub(crate) use catch_up::{Resumption, join_in_progress, to_referee};
pub(crate) use census::{Census, Item};
pub(crate) use check::{Check, by_console, owner_of};
pub(crate) use contents::{Contents, confirmation};
pub(crate) use fitting::SMALLEST_FLEET;
pub(crate) use grounds::{Grounds, verdict_rests_on};
pub(crate) use keeper::Keeper;
pub(crate) use objections::Objections;
pub(crate) use packing::{List, bags, is_packed, packed, pieces_to_put_back};
pub(crate) use palette::Palette;
pub(crate) use relayout::{Guide, Laying, Survey};
pub(crate) use tracking::{consoles, is_tracked};
pub(crate) use turns::{have_borg_finished_round, is_borg_turn_under_way, is_unplayed};

#[cfg(test)]
pub(crate) mod tests;
