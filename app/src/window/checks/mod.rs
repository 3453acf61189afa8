//! Assist play on screen: checks of the table, the tools for any moment, and packing away.

mod catch_up;
pub(crate) mod check;
mod console;
mod draft;
mod editor;
mod evidence;
mod ghosts;
mod grid;
mod grounds;
mod join;
mod new_systems;
mod packed;
mod packing;
mod photo;
mod route;
mod stocktake;
pub(crate) mod tools;

pub(crate) use catch_up::CatchUp;
pub(crate) use evidence::Evidence;
pub(crate) use grounds::GroundsPage;
pub(crate) use join::Join;
pub(crate) use packed::Packed;
pub(crate) use packing::{PackAway, PutBack};

/// Four cards wide.
const SHEET_WIDTH: f32 = 1180.0;
