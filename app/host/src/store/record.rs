//! What the file needs of a game, whichever game it is.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use viewscreen_ccg as ccg;
use viewscreen_engine::{Change, Game, PlayError, Step};
use viewscreen_journal::{Entry, Journal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    Ascendancy,
    CardGame,
}

impl GameKind {
    pub(super) const ALL: [Self; 2] = [Self::Ascendancy, Self::CardGame];

    /// In SQLite's header. A release that does not know a game takes its file for no game at all.
    pub(super) fn application_id(self) -> [u8; 4] {
        match self {
            Self::Ascendancy => *b"VSCR",
            Self::CardGame => *b"VSCC",
        }
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ascendancy => "Star Trek: Ascendancy",
            Self::CardGame => "the Star Trek Customizable Card Game",
        })
    }
}

pub trait Record: Sized {
    type Step: Serialize + DeserializeOwned + Send;
    type Error;
    const KIND: GameKind;

    fn journal(&self) -> &Journal<Self::Step>;

    /// Fails with the number of entries that are sound.
    fn from_entries(entries: Vec<Entry<Self::Step>>) -> Result<Self, usize>;

    /// The last round to have ended since the first `known` entries, which is when a backup is made.
    fn round_ended_since(&self, known: usize) -> Option<u16>;
}

impl Record for Game {
    type Step = Step;
    type Error = PlayError;
    const KIND: GameKind = GameKind::Ascendancy;

    fn journal(&self) -> &Journal<Step> {
        self.journal()
    }

    fn from_entries(entries: Vec<Entry<Step>>) -> Result<Self, usize> {
        Self::from_entries(entries)
            .map_err(|error| if let PlayError::BadEntry(bad) = error { bad.saturating_sub(1) } else { 0 })
    }

    fn round_ended_since(&self, known: usize) -> Option<u16> {
        let steps = (known..self.entries().len()).filter_map(|entry| self.journal().step(entry));
        let mut ended = steps.flat_map(|step| &step.facts).filter_map(|fact| match fact.change {
            Change::RoundBegan { round } if round > 1 => Some(round - 1),
            Change::GameEnded { .. } => Some(self.state().round()),
            _ => None,
        });
        ended.next_back()
    }
}

impl Record for ccg::Game {
    type Step = ccg::Step;
    type Error = ccg::PlayError;
    const KIND: GameKind = GameKind::CardGame;

    fn journal(&self) -> &Journal<ccg::Step> {
        self.journal()
    }

    fn from_entries(entries: Vec<Entry<ccg::Step>>) -> Result<Self, usize> {
        let sound = |error| if let ccg::PlayError::BadEntry(bad) = error { bad.saturating_sub(1) } else { 0 };
        Self::from_entries(entries).map_err(sound)
    }

    /// A round is a turn of each player's.
    fn round_ended_since(&self, known: usize) -> Option<u16> {
        let (before, now) = (self.state_after(known.checked_sub(1)?), self.state());
        let has_ended =
            now.turns_ended / 2 > before.turns_ended / 2 || (now.ending.is_some() && before.ending.is_none());
        has_ended.then(|| now.turns_ended.div_ceil(2).max(1).try_into().unwrap_or(u16::MAX))
    }
}
