//! The rules of Star Trek: Ascendancy, with no I/O, clock or ambient randomness.
//!
//! An [`Order`] is judged against the [`State`], then resolves into [`Fact`]s, pausing on a
//! [`Question`] whenever it needs a choice, a roll or a draw. A [`Game`] is the list of what was
//! entered; opening one folds its facts. Rule numbers are those of the Unofficial Complete Rulebook 4.0.

mod action;
mod borg;
mod cards;
mod case;
mod catalogue;
mod combat;
mod config;
mod dominion;
mod economy;
mod exploration;
mod fact;
mod game;
mod geometry;
mod ids;
mod log;
mod movement;
mod options;
mod procedure;
mod resources;
mod round;
mod selfplay;
mod state;
mod typed;
mod words;

pub use action::*;
pub use borg::*;
pub use cards::*;
pub use case::*;
pub use catalogue::*;
pub use combat::*;
pub use config::*;
pub use dominion::*;
pub use economy::*;
pub use fact::*;
pub use game::*;
pub use geometry::*;
pub use ids::*;
pub use log::*;
pub use movement::*;
pub use options::*;
pub use procedure::*;
pub use resources::*;
pub use round::*;
pub use selfplay::*;
pub use state::*;
pub use typed::*;

/// For serde, to keep stored entries short.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// For serde, as a default count.
fn one() -> u16 {
    1
}
