//! A game in play: its entries, the position that they fold to, and what it is waiting for.

mod correction;
mod entry;
mod foresight;
mod glimpse;
mod history;
mod log;
mod map_keeping;
mod memo;
mod new_game;
mod play;
mod run;
mod secrecy;
mod what_if;

pub use entry::{Cause, Entry, Step};
use history::History;
pub use log::{Line, LineKind};
pub use memo::Memo;
pub use new_game::{NewGame, NewGameError, Seat};
pub use secrecy::{Audience, Onlooker};

use crate::chapters::Order;
use crate::chapters::combat::Fight;
use crate::procedure::{Question, Refusal, Silent};
use crate::state::{Fact, State, Value};
use crate::vocabulary::FactionId;

#[derive(Clone, Debug)]
pub struct Game {
    history: History,
    state: State,
    waiting: Option<Waiting>,
    fight: Option<Fight>,
    /// Whether `state` holds doubts or glimpses that the next step has yet to carry onto the record.
    is_ahead_of_record: bool,
    /// Whom new steps are attributed to.
    seat: Option<FactionId>,
    /// The reason for the order that is being entered.
    why: Option<String>,
}

/// Why the action under way has stopped.
#[derive(Clone, Debug, PartialEq)]
pub enum Waiting {
    Question(Question),
    /// The rules or the position have changed since it began. Its facts stand; abandon it to go on.
    Diverged,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The ruling depends on values that have to be checked first.")]
    Depends(Vec<Value>),
    #[error("Finish or abandon the action under way first.")]
    Busy,
    #[error("No question is open.")]
    NoQuestion,
    #[error("That answer does not fit: {0}.")]
    BadAnswer(String),
    #[error("That correction cannot be made: {0}.")]
    BadCorrection(String),
    #[error("There is nothing to {0}.")]
    NothingTo(&'static str),
    #[error("Entry {0} does not follow from the entries before it.")]
    BadEntry(usize),
}

impl Game {
    /// A game whose first entry holds `facts`.
    pub(crate) fn begin(facts: Vec<Fact>) -> Self {
        let mut game = Self::empty();
        game.fold(Step { cause: Cause::Start, facts, paused: false, seat: None, why: None });
        game
    }

    fn empty() -> Self {
        Self {
            history: History::default(),
            state: State::default(),
            waiting: None,
            fight: None,
            is_ahead_of_record: false,
            seat: None,
            why: None,
        }
    }

    /// Opens a stored game by folding its facts. Only an action left paused runs any rules.
    pub fn from_entries(entries: impl IntoIterator<Item = Entry>) -> Result<Self, PlayError> {
        let mut game = Self::empty();
        let mut is_state_behind = false;
        for (index, entry) in entries.into_iter().enumerate() {
            if let Entry::Step(step) = entry {
                if std::mem::take(&mut is_state_behind) {
                    game.state = game.history.state_after(game.history.head());
                }
                game.fold(step);
            } else {
                game.history.push_move(entry).ok_or(PlayError::BadEntry(index + 1))?;
                is_state_behind = true;
            }
        }
        game.history.head().ok_or(PlayError::BadEntry(1))?;
        game.return_to_head();
        Ok(game)
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Everything that has happened, undone or not. Entries are only ever added.
    pub fn entries(&self) -> &[Entry] {
        self.history.entries()
    }

    pub fn journal(&self) -> &viewscreen_journal::Journal<Step> {
        &self.history
    }

    pub fn waiting(&self) -> Option<&Waiting> {
        self.waiting.as_ref()
    }

    pub fn question(&self) -> Option<&Question> {
        if let Waiting::Question(question) = self.waiting.as_ref()? { Some(question) } else { None }
    }

    /// The Combat that the open question belongs to.
    pub fn fight(&self) -> Option<&Fight> {
        self.fight.as_ref()
    }

    /// The steps in effect with their entry numbers from 0, the latest first.
    pub fn steps_in_effect(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.history.line(self.history.head()).filter_map(|index| Some((index, self.history.step(index)?)))
    }

    /// The steps that were in effect just after an entry, the latest first.
    pub fn steps_up_to(&self, entry: usize) -> impl Iterator<Item = (usize, &Step)> {
        self.history
            .line(self.history.head_after(entry))
            .filter_map(|index| Some((index, self.history.step(index)?)))
    }

    pub fn order_under_way(&self) -> Option<&Order> {
        self.steps_in_effect().take_while(|(_, step)| step.paused).find_map(|(_, step)| step.cause.order())
    }

    /// The position just after an entry, counted from 0.
    pub fn state_after(&self, entry: usize) -> State {
        self.history.state_after(self.history.head_after(entry).or(self.history.head()))
    }

    /// The position that an entry found.
    pub fn state_before(&self, entry: usize) -> State {
        entry.checked_sub(1).map(|earlier| self.state_after(earlier)).unwrap_or_default()
    }

    /// A separate game as this one stood just after an entry, secrets and all.
    pub fn branch(&self, entry: usize) -> Result<Self, PlayError> {
        Self::from_entries(self.entries().iter().take(entry.saturating_add(1)).cloned())
    }

    /// The step that an undo would take back.
    pub fn next_undo(&self) -> Option<(usize, &Step)> {
        self.steps_in_effect().next().filter(|(index, _)| self.history.parent(*index).is_some())
    }

    pub fn can_redo(&self) -> bool {
        self.history.next_redo().is_some()
    }

    pub fn undo(&mut self) -> Result<(), PlayError> {
        self.move_head(Entry::Undo, "undo")
    }

    pub fn redo(&mut self) -> Result<(), PlayError> {
        self.move_head(Entry::Redo, "redo")
    }

    /// Goes back to just after an entry. A redo comes forward again.
    pub fn rewind(&mut self, entry: usize) -> Result<(), PlayError> {
        self.move_head(Entry::Rewind(entry), "rewind to")
    }

    pub fn remark(&mut self, about: Option<usize>, text: &str) {
        self.history.push_move(Entry::Remark { about, text: text.to_owned() });
    }

    fn move_head(&mut self, entry: Entry, verb: &'static str) -> Result<(), PlayError> {
        self.history.push_move(entry).ok_or(PlayError::NothingTo(verb))?;
        self.return_to_head();
        Ok(())
    }

    fn return_to_head(&mut self) {
        self.is_ahead_of_record = false;
        self.state = self.history.state_after(self.history.head());
        let is_paused = self.steps_in_effect().next().is_some_and(|(_, step)| step.paused);
        (self.waiting, self.fight) = match is_paused.then(|| self.rerun(&[], None, &mut Silent)) {
            Some(run) if run.facts.is_empty() && run.waiting.is_some() => (run.waiting, run.fight),
            Some(_) => (Some(Waiting::Diverged), None),
            None => (None, None),
        };
    }

    fn fold(&mut self, mut step: Step) {
        self.record_glimpses(&mut step);
        step.facts.iter().for_each(|fact| self.state.apply(&fact.change));
        self.history.push_step(step, &self.state);
    }
}
