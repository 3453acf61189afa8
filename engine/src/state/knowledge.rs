//! What the engine does not know, and which of those values a ruling has rested on.
//!
//! The readers on [`State`] note each unknown value that they are asked for. A verdict that has
//! noted any *depends* on them, and a procedure pauses to have them confirmed before its next fact.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Counter, State};
use crate::vocabulary::{FactionId, Sector};

/// Something on the table that may differ from the app's record of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Value {
    Counter(FactionId, Counter),
    /// A player's Advancements, Projects and Allies.
    Cards(FactionId),
    Agreements,
    /// The pieces in a Sector. Once this is known, so is whose Ships are there and whether it is Developed.
    /// The three details below may still be unknown, since a camera is not equally sure of everything.
    Sector(Sector),
    /// How many Ships each player has there, and in which Fleets.
    Ships(Sector),
    /// Its Control Node, Resource Nodes and Starbase.
    Structures(Sector),
    /// Its tokens, cards and Agents, the Warp tokens beside it, and what its Spire holds.
    Tokens(Sector),
    /// Who holds each card of [`State::borg_turn_tech`]. A Borg turn needs this much of everyone's cards.
    BorgTech,
    /// Which Systems and lanes there are, on a map that is kept by hand.
    Map,
}

impl Value {
    /// A Sector, and then its details.
    pub fn all_in(at: Sector) -> [Self; 4] {
        [Self::Sector(at), Self::Ships(at), Self::Structures(at), Self::Tokens(at)]
    }

    /// `None` for what is off the map.
    pub fn sector(self) -> Option<Sector> {
        match self {
            Self::Sector(at) | Self::Ships(at) | Self::Structures(at) | Self::Tokens(at) => Some(at),
            Self::Counter(..) | Self::Cards(_) | Self::Agreements | Self::BorgTech | Self::Map => None,
        }
    }

    /// Whether it is the map or something on it, as against the consoles.
    pub fn is_on_table(self) -> bool {
        self == Self::Map || self.sector().is_some()
    }

    /// The same about another Sector.
    pub(super) fn moved_to(self, at: Sector) -> Self {
        match self {
            Self::Sector(_) => Self::Sector(at),
            Self::Ships(_) => Self::Ships(at),
            Self::Structures(_) => Self::Structures(at),
            Self::Tokens(_) => Self::Tokens(at),
            off_the_map => off_the_map,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Knowledge {
    pub(super) unknown: BTreeSet<Value>,
    consulted: Mutex<Vec<Value>>,
}

impl Knowledge {
    fn with_consulted<T>(&self, act: impl FnOnce(&mut Vec<Value>) -> T) -> T {
        act(&mut self.consulted.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Clone for Knowledge {
    fn clone(&self) -> Self {
        Self { unknown: self.unknown.clone(), consulted: Mutex::default() }
    }
}

impl PartialEq for Knowledge {
    fn eq(&self, other: &Self) -> bool {
        self.unknown == other.unknown
    }
}

impl State {
    /// The values that are stale or untracked.
    pub fn unknown(&self) -> impl Iterator<Item = Value> {
        self.knowledge.unknown.iter().copied()
    }

    pub fn is_known(&self, value: Value) -> bool {
        !self.knowledge.unknown.contains(&value)
    }

    /// Whether a value is known and, if it is a Sector's detail, that Sector too.
    pub fn is_sure_of(&self, value: Value) -> bool {
        self.is_known(value) && value.sector().is_none_or(|at| self.is_known(Value::Sector(at)))
    }

    pub fn is_all_known_in(&self, at: Sector) -> bool {
        Value::all_in(at).into_iter().all(|value| self.is_known(value))
    }

    /// Notes that the ruling under way rests on `value` and, if it is a Sector's detail, on that Sector.
    pub(crate) fn consult(&self, value: Value) {
        if self.knowledge.unknown.is_empty() {
            return;
        }
        let values = value.sector().map(Value::Sector).into_iter().chain([value]);
        for value in values.filter(|&value| !self.is_known(value)) {
            self.knowledge.with_consulted(|noted| {
                if !noted.contains(&value) {
                    noted.push(value);
                }
            });
        }
    }

    /// The unknown values noted since the last call, in the order that they were read.
    pub(crate) fn take_consulted(&self) -> Vec<Value> {
        let mut noted = self.knowledge.with_consulted(std::mem::take);
        noted.retain(|&value| !self.is_known(value));
        noted
    }

    /// Runs `read`, and gives the unknown values that it rested on without noting them.
    pub fn resting_on<T>(&self, read: impl FnOnce(&Self) -> T) -> (T, Vec<Value>) {
        if self.knowledge.unknown.is_empty() {
            return (read(self), Vec::new());
        }
        let earlier = self.take_consulted();
        let result = read(self);
        (result, self.knowledge.with_consulted(|noted| std::mem::replace(noted, earlier)))
    }

    /// Runs `read` on the record as it stands, noting nothing.
    pub(crate) fn peek<T>(&self, read: impl FnOnce(&Self) -> T) -> T {
        self.resting_on(read).0
    }
}
