//! The rulebook's chapters. Each question is a struct that names its cards, with a `judge`.

mod attempt;
mod battle;
mod borg;
mod deck;
mod fight;
mod initiating;
mod movement;
mod reporting;
mod seeding;
mod winning;

pub use attempt::Attempt;
pub(crate) use battle::turns_to_repair;
pub use battle::{Battle, Repair};
pub use borg::{Assimilate, Probe};
pub use deck::DeckCheck;
pub(crate) use deck::{Deck, Pile};
pub use fight::Fight;
pub use movement::Move;
pub use reporting::Report;
pub use seeding::{Outpost, Place, Seed};
pub(crate) use winning::winner;
pub use winning::{Score, Scored, Scorer, Site, Source, Standing};

use crate::vocabulary::CardType;

const MISSION: &[CardType] = &[CardType::Mission];
const SHIP: &[CardType] = &[CardType::Ship];
const FACILITY: &[CardType] = &[CardType::Facility];
const VESSEL: &[CardType] = &[CardType::Ship, CardType::Facility];
/// What a crew or an Away Team may hold.
const ABOARD: &[CardType] = &[CardType::Personnel, CardType::Equipment, CardType::Artifact];
const ANY: &[CardType] = &[];
