//! The journal, and the position at any of its steps.

use std::collections::BTreeMap;
use std::ops::Deref;

use viewscreen_journal::Journal;

use super::{Entry, Step};
use crate::state::State;

/// Folding this many steps is much quicker than a frame.
const STEPS_PER_SNAPSHOT: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    journal: Journal<Step>,
    /// The position after some of the steps.
    snapshots: BTreeMap<usize, State>,
}

impl Deref for History {
    type Target = Journal<Step>;

    fn deref(&self) -> &Self::Target {
        &self.journal
    }
}

impl History {
    /// Adds a step that has led to `after`.
    pub(super) fn push_step(&mut self, step: Step, after: &State) {
        let entry = self.entries().len();
        self.journal.push_step(step);
        if self.depth(entry).is_multiple_of(STEPS_PER_SNAPSHOT) {
            self.snapshots.insert(entry, after.clone());
        }
    }

    /// Adds an entry that is not a step, unless there is nothing for it to act on.
    pub(super) fn push_move(&mut self, entry: Entry) -> Option<()> {
        (!matches!(entry, Entry::Step(_)) && self.journal.push(entry)).then_some(())
    }

    pub(super) fn state_after(&self, step: Option<usize>) -> State {
        let since: Vec<usize> =
            self.line(step).take_while(|index| !self.snapshots.contains_key(index)).collect();
        let mut state =
            self.line(step).find_map(|index| self.snapshots.get(&index)).cloned().unwrap_or_default();
        for step in since.into_iter().rev().filter_map(|index| self.step(index)) {
            step.facts.iter().for_each(|fact| state.apply(&fact.change));
        }
        state
    }
}
