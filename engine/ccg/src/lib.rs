//! The rules of the Star Trek Customizable Card Game, First Edition, with no I/O, clock or randomness.
//!
//! It never runs a card's text. An [`Inquiry`] names some cards and asks one question of them, and its
//! [`Ruling`] answers, refuses, or says what the players must tell it. A [`Game`] keeps the score, the turns and
//! the rulings. Rule numbers are the headings of the Compendium 2.4.5.
//!
//! ```
//! use viewscreen_ccg::{Answer, Case, Verdict};
//!
//! let case = r#"
//!     [cards]
//!     Oru = { type = "personnel", affiliation = "klingon" }
//!     Kite = { type = "ship", affiliation = "klingon", attributes = [7, 8, 6] }
//!     Ash = { type = "mission", span = 2 }
//!     Elm = { type = "mission", span = 4 }
//!     [asks]
//!     hop = { do = "move", ship = "Kite", crew = ["Oru"], path = ["Ash", "Elm"] }
//! "#;
//! let rulings = Case::parse(case)?.rulings()?;
//! assert_eq!(rulings[0].1.verdict, Verdict::Legal(Answer::Move { range_left: 3 }));
//! # Ok::<(), viewscreen_ccg::Mistake>(())
//! ```

// The layers, from the bottom up. Each uses only those before it.
mod vocabulary;

mod judge;

mod chapters;

mod case;
mod lackey;

mod game;

pub use case::{Ask, Case, Inquiry, Question};
pub use chapters::{
    Assimilate, Attempt, Battle, DeckCheck, Fight, Move, Outpost, Place, Probe, Repair, Report, Score,
    Scored, Scorer, Seed, Site, Source, Standing,
};
pub use game::{
    Crew, Deed, Ending, Entry, Game, Location, PlayError, Seat, Setup, State, Step, TIME_LIMIT_MINUTES,
    Timer, TimerKind,
};
pub use judge::{Answer, Counts, Doubt, Fire, Line, Mistake, Refusal, Ruling, Verdict};
pub use lackey::{CardList, DeckFile, DeckReport, Listed};
pub use vocabulary::{
    Affiliation, Attribute, Card, CardType, Figure, Format, Kind, Player, Quadrant, Requirement, Skill,
    SkillLevel, Then,
};
