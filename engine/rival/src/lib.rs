//! The computer player. It plays by the engine's rules, and sees only what its seat may.
//!
//! Each order comes from a fresh look at the position: the [`Rival`] lists named plans, prices each in Culture,
//! searches for the set that makes the most of its Commands, and takes the first step of one. It has no clock and
//! no hidden state, so one record always gives one choice.
//!
//! ```
//! use viewscreen_engine::{Action, Case, Skill};
//! use viewscreen_rival::Rival;
//!
//! let position = r#"players = [{ faction = "klingon", ascendancy = 4, culture = 5 }, { faction = "romulan" }]"#;
//! let game = Case::parse(position)?.into_game();
//! let decision = Rival::of(&game).decide(game.state(), "klingon".into(), Skill::Easy).ok_or("not their turn")?;
//! assert!(matches!(decision.order.action, Action::Ascend(_)));
//! assert_eq!(decision.why, "Ascends to win the game.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abilities;
mod answers;
mod attitude;
mod building;
mod chart;
mod danger;
mod force;
mod habits;
mod memory;
mod outlook;
mod plans;
mod race;
mod rival;
mod selfplay;
mod trade;
mod worth;

pub use attitude::{Attitude, Stance};
pub use rival::{Decision, Rival};
pub use selfplay::{Level, Match, Score, Standings};
