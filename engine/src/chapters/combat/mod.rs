//! Space Battles and Invasions (9, 10, 15.4.1), and their odds.
//!
//! `model` and `volley` describe a Combat Round without touching the game. `rounds` fights from that
//! description, and `odds` solves from it.

mod aftermath;
mod battle;
mod casualties;
mod cube;
mod engagement;
mod force;
mod hooks;
mod invasion;
mod model;
mod odds;
mod offers;
mod retreat;
mod rolling;
mod rounds;
#[cfg(test)]
mod tests;
mod view;
mod volley;
mod wording;

pub use battle::Battle;
pub(crate) use cube::{cube_attacks, cube_invades};
pub(crate) use engagement::is_stage;
pub use engagement::{Circumstance, Engage, MOST_BORG_WORLDS, MOST_ENGAGED_NODES, MOST_ENGAGED_SHIPS, Party};
pub(crate) use hooks::HOOKS;
pub use invasion::Invade;
pub use odds::{Contest, Effort, Ending, Odds};
pub(crate) use rolling::roll_to_hit;
pub use view::{Combatant, CubeStatus, Fight, RolledDie, Throw};
