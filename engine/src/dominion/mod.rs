//! The Dominion War expansion: its Factions, the Gamma Quadrant and the team game.
//!
//! That rulebook has no numbers, so rulings cite its headings.

mod gamma;
mod homes;
mod hooks;
mod infiltrators;
mod territory;
mod wormhole;

pub(crate) use gamma::draw_from_stack;
pub(crate) use homes::read_provisional_disc;
pub(crate) use hooks::HOOKS;
pub use infiltrators::{ExpelInfiltrator, MoveInfiltrator};
pub(crate) use infiltrators::{has_infiltrators, judge_ordinary_agents};
pub(crate) use territory::judge_border;
pub use wormhole::CrossWormhole;
pub(crate) use wormhole::{open_wormhole, set_up_wormhole, wormhole_in_place_of};
