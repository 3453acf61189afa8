//! A game at the table: its journal, and the little of the position that the app keeps.

mod deed;
mod state;

pub use deed::Deed;
use serde::{Deserialize, Serialize};
use state::Change;
pub use state::{Crew, Ending, Location, Seat, Setup, State, Timer, TimerKind};
use viewscreen_journal::Journal;

use crate::case::Inquiry;
use crate::chapters::winner;
use crate::judge::{Answer, Line, Mistake, Refusal, Ruling, Verdict};
use crate::vocabulary::{Format, Player, is_default};

/// From the start of the seed phases, in organised play (9.0.2).
pub const TIME_LIMIT_MINUTES: i64 = 75;

pub type Entry = viewscreen_journal::Entry<Step>;

/// One thing done. Opening a game applies its changes and runs no rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub title: String,
    changes: Vec<Change>,
    #[serde(default, skip_serializing_if = "is_default")]
    lines: Vec<Line>,
    /// The question that it put to the rules.
    #[serde(default, skip_serializing_if = "is_default")]
    inquiry: Option<Box<Inquiry>>,
    /// The refusal that the players set aside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overruled: Option<Refusal>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("That cannot be entered: {0}.")]
    Mistake(#[from] Mistake),
    #[error("The game is over. Undo takes its ending back.")]
    Over,
    #[error("There is nothing to {0}.")]
    NothingTo(&'static str),
    #[error("Entry {0} does not follow from the entries before it.")]
    BadEntry(usize),
}

#[derive(Clone, Debug)]
pub struct Game {
    journal: Journal<Step>,
    state: State,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        let mut game = Self { journal: Journal::default(), state: State::default() };
        game.fold(deed::begin(setup));
        game
    }

    pub fn from_entries(entries: impl IntoIterator<Item = Entry>) -> Result<Self, PlayError> {
        let mut journal = Journal::default();
        if let Some(bad) = entries.into_iter().position(|entry| !journal.push(entry)) {
            return Err(PlayError::BadEntry(bad + 1));
        }
        let last = journal.entries().len().checked_sub(1).ok_or(PlayError::BadEntry(1))?;
        Ok(Self { state: state_after(&journal, last), journal })
    }

    pub fn journal(&self) -> &Journal<Step> {
        &self.journal
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn state_after(&self, entry: usize) -> State {
        state_after(&self.journal, entry)
    }

    /// How many turns had ended just after an entry.
    pub fn turns_ended_after(&self, entry: usize) -> usize {
        self.journal
            .steps_up_to(entry)
            .flat_map(|it| &it.1.changes)
            .filter(|it| matches!(it, Change::TurnEnded))
            .count()
    }

    pub fn play(&mut self, deed: Deed) -> Result<(), PlayError> {
        self.fold(deed.resolve(&self.state)?);
        Ok(())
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
        _ = self.journal.push(Entry::Remark { about, text: text.to_owned() });
    }

    /// Crews are kept back until the game has ended (12.12).
    pub fn are_secrets_out(&self) -> bool {
        self.state.ending.is_some()
    }

    /// What followed from an entry, as far as the table may see it.
    pub fn lines(&self, entry: usize) -> Vec<Line> {
        self.shown(self.journal.step(entry).map_or(Vec::new(), |step| step.lines.clone()))
    }

    /// Asks an entry's question again. For one that bears on the score, that is who has won.
    pub fn ask_again(&self, entry: usize, format: Format) -> Option<Ruling> {
        let step = self.journal.step(entry)?;
        let Ruling { verdict, lines } = match &step.inquiry {
            Some(inquiry) => inquiry.rule(format).ok()?,
            None if step.changes.iter().any(Change::bears_on_score) => {
                self.state_after(entry).score_under(format)
            }
            None => return None,
        };
        Some(Ruling { verdict, lines: self.shown(lines) })
    }

    /// An entry's question as a case file, unless that would give a crew away.
    pub fn case_file(&self, entry: usize) -> Option<String> {
        let step = self
            .journal
            .step(entry)
            .filter(|it| self.are_secrets_out() || it.lines.iter().all(|it| !it.secret))?;
        Some(step.inquiry.as_ref()?.to_case(self.state.setup.format))
    }

    fn shown(&self, mut lines: Vec<Line>) -> Vec<Line> {
        lines.retain(|it| !it.secret || self.are_secrets_out());
        lines
    }

    fn move_head(&mut self, entry: Entry, verb: &'static str) -> Result<(), PlayError> {
        if !self.journal.push(entry) {
            return Err(PlayError::NothingTo(verb));
        }
        self.state = self.state_after(self.journal.entries().len() - 1);
        Ok(())
    }

    fn fold(&mut self, step: Step) {
        step.changes.iter().for_each(|change| self.state.apply(change));
        self.journal.push_step(step);
    }
}

fn state_after(journal: &Journal<Step>, entry: usize) -> State {
    let mut state = State::default();
    let steps = Vec::from_iter(journal.steps_up_to(entry));
    steps.iter().rev().flat_map(|it| &it.1.changes).for_each(|change| state.apply(change));
    state
}

impl State {
    fn score_under(&self, format: Format) -> Ruling {
        let standings = self.standings_under(format);
        let winner = match self.ending {
            Some(Ending::Conceded { by }) => Some(by.opponent()),
            ending => {
                winner(&standings, matches!(ending, Some(Ending::DecksEmpty { .. } | Ending::Time { .. })))
            }
        };
        let mut lines = Vec::new();
        for (player, standing) in Player::BOTH.into_iter().zip(&standings) {
            let name = self.name(player);
            let rule = if format == Format::Open { "9.0.1" } else { "9" };
            let wins = if winner == Some(player) { ", and wins" } else { "" };
            lines.push(Line::new(
                rule,
                format!("{name} has {} of {}{wins}.", standing.counted, standing.needed),
            ));
            lines.extend(standing.reasons.iter().cloned());
        }
        Ruling { verdict: Verdict::Legal(Answer::of_standings(&standings, winner)), lines }
    }
}
