//! Space Battles and Invasions (9, 10, 15.4.1), and their odds.
//!
//! `model`, `hit_roll`, `volley`, `targeting` and `casualties` describe a Combat Round without touching
//! the game. `rounds` fights from that description, and `odds` solves from it.

mod aftermath;
mod battle;
mod casualties;
mod cube;
mod escape;
mod exits;
mod force;
mod hit_roll;
mod hooks;
mod invasion;
mod losses;
mod model;
mod muster;
mod odds;
mod offers;
mod reroll;
mod rerolling;
mod retreat;
mod rolling;
mod rounds;
mod targeting;
mod view;
mod vocabulary;
mod volley;
mod wording;

pub use battle::Battle;
pub(crate) use cube::{cube_attacks, cube_invades};
pub(crate) use hooks::HOOKS;
pub use invasion::Invade;
pub use odds::{Contest, Ending, Odds};
pub(crate) use rolling::roll_to_hit;
pub use view::{Combatant, CubeStatus, Fight, RolledDie, Throw};
pub(crate) use vocabulary::CombatRule;

#[cfg(test)]
mod tests;
