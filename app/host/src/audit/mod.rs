//! What the record says: the timeline, ledgers, dice, challenges and the exported page.
//!
//! Entries are counted from 0 here, as in the engine, and from 1 wherever people read them.

mod challenge;
mod chance;
mod course;
mod dice;
mod episode;
mod export;
mod filter;
mod ledger;
mod outcome;
mod page;
mod row;
mod ruling;
pub mod sheet;
mod timeline;
mod verdict;

pub use challenge::{Challenge, Opinion, Replay, scratch_after, start_of_action};
pub use chance::{Retake, rewind_warning, undo_warning, warning_in_words};
pub use course::{Chart, Course, Measure};
pub use dice::{Tally, tallies};
pub use episode::Episode;
pub use export::case_file;
pub use filter::{Filter, Kind};
pub use ledger::{Amounts, LEDGER_COLUMNS, Ledger, Posting, signed};
pub use page::{Scope, page};
pub(crate) use row::OVERRULED;
pub use row::{Row, without_name};
pub use ruling::Ruling;
pub use timeline::{Timeline, photos_round};
pub use verdict::{Remedy, settle};
use viewscreen_engine::{Fact, Game, Step};

/// Whether the whole table may see a fact.
fn is_shown(game: &Game, fact: &Fact) -> bool {
    game.state().onlooker(None).sees(fact)
}

fn are_secrets_out(game: &Game) -> bool {
    game.state().onlooker(None).sees_all()
}

fn step_at(game: &Game, entry: usize) -> Option<&Step> {
    game.journal().step(entry)
}

/// The step that a step followed from, whatever has been undone since.
fn step_before(game: &Game, step: usize) -> Option<usize> {
    game.journal().parent(step)
}
