//! A game of the card game in play. It is kept in the same kind of file as Ascendancy, with the same journal.

mod page;
mod rows;

use std::path::Path;

pub use page::page;
use rand::RngExt;
pub use rows::{opinions, timeline};
use viewscreen_ccg::{Deed, Game, PlayError, TIME_LIMIT_MINUTES};

use crate::audit::Remedy;
use crate::session::{EditError, SessionOf};
use crate::store::{StoreError, Time};

pub type CardSession = SessionOf<Game>;

#[derive(Clone, Debug, PartialEq)]
pub enum CardDeed {
    Play(Deed),
    /// By the clock, if the game has one.
    EndTurn,
    /// Has the app pick one of so many (12.1).
    Select(u16),
    Undo,
    Redo,
    /// The table's verdict on an entry.
    Settle {
        about: usize,
        remedy: Remedy,
        note: String,
    },
}

/// The one thing that changes such a game.
pub struct CardHost(CardSession);

impl CardHost {
    pub fn new(session: CardSession) -> Self {
        Self(session)
    }

    pub fn session(&self) -> &CardSession {
        &self.0
    }

    pub fn game(&self) -> &Game {
        self.0.game()
    }

    /// Its entries are on disk when this returns.
    pub fn submit(&mut self, deed: CardDeed) -> Result<(), EditError<PlayError>> {
        let is_time_up = self.minutes_left(Time::now()).is_some_and(|minutes| minutes <= 0);
        self.0.edit(|game| match deed {
            CardDeed::Play(deed) => game.play(deed),
            CardDeed::EndTurn => game.play(Deed::EndTurn { is_time_up }),
            CardDeed::Select(among) => {
                game.play(Deed::Select { among, drawn: rand::rng().random_range(1..=among.max(1)) })
            }
            CardDeed::Undo => game.undo(),
            CardDeed::Redo => game.redo(),
            CardDeed::Settle { about, .. } if about >= game.journal().entries().len() => {
                Err(PlayError::NothingTo("settle"))
            }
            CardDeed::Settle { about, remedy, note } => {
                game.remark(Some(about), &remedy.in_words(&note));
                if remedy == Remedy::Rewind { game.rewind(about.saturating_sub(1)) } else { Ok(()) }
            }
        })
    }

    /// Rounded up. None without a clock. It runs from the game's first entry, whether or not the app is open (9.0.2).
    pub fn minutes_left(&self, now: Time) -> Option<i64> {
        let began = self.0.times().first().filter(|_| self.game().state().setup.has_clock)?;
        Some(TIME_LIMIT_MINUTES - now.0.saturating_sub(began.0) / 60_000)
    }

    /// Tries a failed save again, or follows the window that has the file.
    pub fn refresh(&mut self) {
        self.0.refresh();
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), StoreError> {
        self.0.save_as(path)
    }
}
