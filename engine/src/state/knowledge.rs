//! What the engine does not know, and which of those values a ruling has rested on.
//!
//! The readers on [`State`] note each unknown value that they are asked for. A verdict that has
//! noted any *depends* on them, and a procedure pauses to have them confirmed before its next fact.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Counter, State};
use crate::{FactionId, Sector};

/// Something on the table that may differ from the app's record of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Value {
    Counter(FactionId, Counter),
    /// A player's Advancements, Projects and Allies.
    Cards(FactionId),
    Agreements,
    /// The players' pieces in a Sector.
    Sector(Sector),
    /// Who holds each card of [`State::borg_turn_tech`]. A Borg turn needs this much of everyone's cards.
    BorgTech,
}

/// What a group can leave on the table, untracked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum Tracked {
    Resources,
    Advancements,
    TurnOrder,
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

    /// Notes that the ruling under way rests on `value`.
    pub(crate) fn consult(&self, value: Value) {
        if !self.is_known(value) {
            self.knowledge.with_consulted(|noted| {
                if !noted.contains(&value) {
                    noted.push(value);
                }
            });
        }
    }

    /// The unknown values noted since the last call, in the order that they were read.
    pub(crate) fn take_consulted(&self) -> Vec<Value> {
        let mut noted: Vec<Value> = self.knowledge.with_consulted(std::mem::take);
        noted.retain(|&value| !self.is_known(value));
        noted
    }

    /// Runs `read`, and gives the unknown values that it rested on without noting them.
    pub fn resting_on<T>(&self, read: impl FnOnce(&Self) -> T) -> (T, Vec<Value>) {
        let earlier: Vec<Value> = self.take_consulted();
        let result: T = read(self);
        (result, self.knowledge.with_consulted(|noted| std::mem::replace(noted, earlier)))
    }

    /// Runs `read` on the record as it stands, noting nothing.
    pub(crate) fn peek<T>(&self, read: impl FnOnce(&Self) -> T) -> T {
        self.resting_on(read).0
    }
}
