//! The rulebook's chapters. They call each other as the rules do, and `action` lists all that a player can do.

mod action;
pub(crate) mod borg;
pub(crate) mod cards;
pub(crate) mod combat;
pub(crate) mod dominion;
pub(crate) mod economy;
pub(crate) mod exploration;
pub(crate) mod movement;
pub(crate) mod round;

pub use action::{Action, Order};
