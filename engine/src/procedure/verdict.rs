//! Verdicts, and when in a round an action may be taken.

use serde::{Deserialize, Serialize};

use crate::state::{Phase, Stage, State, Status, Value};
use crate::vocabulary::{FactionId, Mode, Rule, Rulebook};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Legal,
    Illegal(Refusal),
    /// It rests on values that are stale or untracked. `likely` is the refusal on the record as it stands.
    Depends {
        on: Vec<Value>,
        likely: Option<Refusal>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{reason} ({rule}){}", .allowed_under.map(|book| format!(" The {book} would allow it.")).unwrap_or_default())]
#[non_exhaustive]
pub struct Refusal {
    pub rule: Rule,
    /// One plain sentence, with the numbers involved.
    pub reason: String,
    /// The other rulebook, if it would allow the action.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allowed_under: Option<Rulebook>,
}

impl Refusal {
    pub(crate) fn new(rule: impl Into<Rule>, reason: impl Into<String>) -> Self {
        Self { rule: rule.into(), reason: reason.into(), allowed_under: None }
    }
}

pub(crate) type Judged<T = ()> = Result<T, Refusal>;

pub(crate) fn refuse<T>(rule: impl Into<Rule>, reason: impl Into<String>) -> Judged<T> {
    Err(Refusal::new(rule, reason))
}

/// Refuses unless a condition holds: `require!(ships > 0, "7.2", "You need a Ship at {at}.")`.
macro_rules! require {
    ($holds:expr, $rule:expr, $($reason:tt)+) => {
        if !$holds {
            return $crate::procedure::refuse($rule, format!($($reason)+));
        }
    };
}
pub(crate) use require;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timing {
    Building,
    Command,
    OwnTurn,
    /// Whenever a player is still playing.
    AnyTime,
    Initiative,
    Recharge,
    /// A step that anyone takes for the table, and that judges its own moment.
    Table,
}

impl Timing {
    pub(crate) fn judge(self, state: &State, by: FactionId) -> Judged {
        require!(state.player(by).is_some(), "5.6", "The {} are not in this game.", state.side_name(by));
        require!(state.stage != Stage::Over, "2.3", "The game is over.");
        if self == Self::Table {
            return Ok(());
        }
        require!(state.stage != Stage::SetUp, "5", "The game has not been set up yet.");
        let is_assimilated =
            state.player(by).is_some_and(|it| matches!(it.status, Status::Assimilated { .. }));
        require!(
            !is_assimilated,
            "15",
            "The {} are Assimilated, and play only the Borg.",
            state.side_name(by)
        );
        require!(state.is_playing(by), "6.3.1.1", "The {} are out of the game.", state.side_name(by));
        if state.config.mode == Mode::Assist {
            return Ok(());
        }
        let phase = state.phase_of(by);
        match self {
            Self::AnyTime | Self::Table => {}
            Self::Initiative => {
                require!(state.stage == Stage::Initiative, "6.1", "That belongs to the Initiative Stage.")
            }
            Self::Recharge => {
                require!(state.stage == Stage::Recharge, "6.3", "That belongs to the Recharge Stage.")
            }
            _ if phase.is_none() => {
                return refuse("6.2", format!("It is not the turn of the {}.", state.side_name(by)));
            }
            Self::Building => require!(phase == Some(Phase::Building), "7.7", "The Building Phase is over."),
            Self::Command => {
                require!(phase == Some(Phase::Command), "6.2.2", "Commands are Issued in the Command Phase.")
            }
            Self::OwnTurn => {}
        }
        Ok(())
    }
}
