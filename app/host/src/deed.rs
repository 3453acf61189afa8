//! What can be asked of the host, who may ask it, and what comes of it.

use serde::{Deserialize, Serialize};
use viewscreen_engine::{
    Action, Answer, Audience, Cause, Change, FactionId, Game, Mode, Order, Party, PlayError, Step,
};

use crate::assist::{Checked, Grounds, is_borg_turn_under_way};
use crate::audit::{Remedy, undo_warning};
use crate::session::{EditError, PhotoError};

const MOST_TRAY_DICE: u16 = 40;

/// Whoever is looking at the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Viewer {
    /// The screen that the whole table shares. It acts for anyone, and sees only what is public.
    Screen,
    /// One player, who acts for themselves and sees their own secrets.
    Seat(FactionId),
    Spectator,
}

/// Goes up with each entry, and with what the camera sees between entries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Revision(pub(crate) u64);

impl Revision {
    /// Later than any from before the game was last opened, so that no old deed passes for a new one.
    pub(crate) fn on_opening(game: &Game) -> Self {
        Self((game.entries().len() as u64) << 24)
    }
}

/// Where in the record a cue ends: before this fact of this entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CueId {
    pub(crate) entry: usize,
    pub(crate) fact: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    Play(Order),
    /// With the table's note.
    Overrule(Order, String),
    Answer(Answer),
    /// A seat's answer to a question that several are asked at once. It is kept secret until all are in.
    Seal(FactionId, Answer),
    /// Shows the sealed answers without waiting for the rest.
    OpenSeals,
    /// Has the app roll or draw what was left to the table.
    LeaveToChance,
    /// Takes every default until the Combat under way is over.
    FightToTheEnd,
    /// Takes every step of the Borg turn that needs no decision.
    RunBorgTurn,
    /// Lets the computer go on after a step has been taken back.
    LetComputerPlay,
    /// Goes on from this cue, if it is the one on show.
    Done(CueId),
    /// Goes back to a cue, without undoing anything.
    ShowCue(CueId),
    /// Rolls this many dice for a player.
    RollTray(FactionId, u16),
    Correct(Vec<Change>),
    Abandon,
    Undo,
    Redo,
    /// To just after this entry, counted from 0.
    Rewind(usize),
    Remark(Option<usize>, String),
    /// The table's verdict on an entry.
    Settle {
        about: usize,
        remedy: Remedy,
        note: String,
    },

    /// Records a check of the table.
    Confirm(Checked),
    /// Records the check of a ruling's grounds, and makes the ruling.
    AcceptGrounds(Checked, Order),
    /// Takes up a game that is in this round.
    Join(u16),
    /// Takes up a map in mid-game, or gives it up.
    KeepMap(bool),
    /// Every piece stands where the record has it.
    TableIsReady,
    PackAway(Checked),
    /// With the discs' new positions, if the camera has read them.
    Unpack(Vec<Change>),

    /// Takes the remedy of the camera's notice with this text.
    AcceptNotice(String),
    DismissNotice(String),
    /// Brings back the camera's notices that were dismissed.
    LookAgain,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Done,
    /// The faces in the dice tray.
    Rolled(Vec<u8>),
    /// Nothing was played: the ruling rests on what the camera reads, and waits for [`Deed::AcceptGrounds`].
    NeedsGrounds(Order, Grounds),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DeedError {
    #[error("That is not yours to do.")]
    NotYours,
    #[error("The game has moved on since.")]
    Passed,
    #[error("The answers are sealed until all are in, or the table opens them.")]
    Sealed,
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Photo(#[from] PhotoError),
}

impl DeedError {
    /// Whether the judge stopped an order, which a check or an overruling may yet let through.
    pub fn is_verdict(&self) -> bool {
        matches!(self, Self::Edit(EditError::Play(PlayError::Refused(_) | PlayError::Depends(_))))
    }
}

impl Viewer {
    pub fn seat(self) -> Option<FactionId> {
        if let Self::Seat(faction) = self { Some(faction) } else { None }
    }

    /// What touches another player's game, or takes back a roll or a draw, is for the shared screen.
    pub fn may(self, deed: &Deed, game: &Game) -> bool {
        let Some(seat) = self.seat().filter(|&it| game.state().player(it).is_some()) else {
            return self == Self::Screen;
        };
        match deed {
            Deed::Play(Order { by, action: Action::Engage(engage) }) => {
                let state = game.state();
                let is_as_recorded = |party: &Party| {
                    let recorded = Party::of(state, party.side);
                    let counts = |it: &Party| [it.weapons, it.shields, it.ascendancy];
                    counts(party) == counts(&recorded) && party.cards == recorded.cards
                };
                let is_own = *by == seat && engage.attacker.side == seat.into();
                is_own && state.config().mode == Mode::Assist && engage.defence().iter().all(is_as_recorded)
            }
            Deed::Play(order) => order.by == seat,
            Deed::Answer(_) | Deed::LeaveToChance => game.question().is_none_or(|question| {
                let is_seen = game.state().onlooker(Some(seat)).sees_question(question);
                is_seen && question.who.player().is_none_or(|asked| asked == seat)
            }),
            Deed::Seal(by, _) => *by == seat,
            Deed::RollTray(by, count) => *by == seat && *count <= MOST_TRAY_DICE,
            Deed::RunBorgTurn => game.state().is_borg_turn() || is_borg_turn_under_way(game),
            Deed::Undo => {
                let is_open = |step: &Step| step.facts.iter().all(|it| it.audience() == Audience::Everyone);
                let is_own =
                    |step: &Step| step.seat == Some(seat) && step.cause != Cause::Answer && is_open(step);
                game.next_undo().is_some_and(|(_, step)| is_own(step)) && undo_warning(game).is_empty()
            }
            Deed::Correct(changes) => changes.iter().all(|change| console_of(change) == Some(seat)),
            Deed::Remark(..)
            | Deed::LetComputerPlay
            | Deed::Done(_)
            | Deed::ShowCue(_)
            | Deed::KeepMap(true) => true,
            _ => false,
        }
    }
}

/// Whose own counters or preferences a change sets, if that is all that it does.
fn console_of(change: &Change) -> Option<FactionId> {
    match *change {
        Change::Gained { player, .. }
        | Change::Spent { player, .. }
        | Change::Counted { player, .. }
        | Change::Tallied { player, .. }
        | Change::StandingSet { player, .. } => Some(player),
        _ => None,
    }
}

impl Deed {
    /// Whether it begins another action, or goes to another point of the record.
    pub(crate) fn leaves_action(&self) -> bool {
        matches!(
            self,
            Self::Play(_)
                | Self::Overrule(..)
                | Self::AcceptGrounds(..)
                | Self::Abandon
                | Self::Undo
                | Self::Redo
                | Self::Rewind(_)
                | Self::Settle { .. }
        )
    }

    /// Whether it means the same however far play has gone since it was asked for.
    pub(crate) fn is_timeless(&self) -> bool {
        match self {
            Self::Correct(changes) => changes.iter().all(|change| console_of(change).is_some()),
            Self::RollTray(..) | Self::Remark(..) | Self::DismissNotice(_) | Self::LookAgain => true,
            Self::Done(_) | Self::ShowCue(_) | Self::LetComputerPlay => true,
            _ => false,
        }
    }
}
