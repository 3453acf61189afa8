//! The table's verdict on a dispute, and what is done about it.

use viewscreen_engine::{Game, PlayError};

use super::start_of_action;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Remedy {
    PlayOn,
    /// The players put the position right themselves, with corrections.
    Correct,
    /// Goes back to just before the disputed action.
    Rewind,
    /// Goes back to just after the entry, for a dispute over a move that was never entered.
    ReturnTo,
}

impl Remedy {
    /// As the record has it.
    pub(crate) fn in_words(self, note: &str) -> String {
        let outcome = match self {
            Self::PlayOn => "play goes on",
            Self::Correct => "the position is to be corrected",
            Self::Rewind | Self::ReturnTo => "the game is rewound",
        };
        format!("The table's verdict: {outcome}. {}", note.trim()).trim_end().to_owned()
    }

    /// The entry that play goes on from, if that is an earlier one.
    pub fn goes_back_to(self, game: &Game, about: usize) -> Option<usize> {
        match self {
            Self::PlayOn | Self::Correct => None,
            Self::Rewind => Some(start_of_action(game, about).unwrap_or(about).saturating_sub(1)),
            Self::ReturnTo => Some(about),
        }
    }
}

/// Records the verdict on entry `about`, and rewinds if that is the remedy.
pub fn settle(game: &mut Game, about: usize, remedy: Remedy, note: &str) -> Result<(), PlayError> {
    if about >= game.entries().len() {
        return Err(PlayError::NothingTo("settle"));
    }
    game.remark(Some(about), &remedy.in_words(note));
    remedy.goes_back_to(game, about).map_or(Ok(()), |entry| game.rewind(entry))
}
