//! Assist play: knowing what is stale, guessing what it has become, and packing the table away.
//!
//! The engine asks about any stale value that a ruling rests on. A [`Keeper`] decides which values those are.
//! Nothing here knows the window.

mod catch_up;
mod check;
mod contents;
mod guess;
mod keeper;
mod light;
mod looks;
mod motion;
mod packing;
mod palette;
mod plastic;
mod relayout;
mod swatch;
mod tracking;
mod turns;

pub(crate) use catch_up::{Resumption, join_in_progress, to_referee};
pub(crate) use check::{Check, by_console, owner_of};
pub(crate) use contents::{Contents, confirmation};
pub(crate) use keeper::Keeper;
pub(crate) use packing::{List, bags, is_packed, packed, pieces_to_put_back};
pub(crate) use relayout::{Guide, Laying, Survey};
pub(crate) use tracking::{consoles, is_tracked};
pub(crate) use turns::{have_borg_finished_round, is_borg_turn_under_way, is_unplayed};

#[cfg(test)]
mod tests;
