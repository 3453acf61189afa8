//! A game's entries as a tree of steps. It knows no game: a step is whatever the game says it is.
//!
//! Entries are only ever added, and are counted from 0.
//!
//! ```
//! use viewscreen_journal::{Entry, Journal};
//!
//! let mut journal = Journal::default();
//! for entry in [Entry::Step("start"), Entry::Step("slip"), Entry::Undo, Entry::Step("move")] {
//!     assert!(journal.push(entry));
//! }
//! assert_eq!(Vec::from_iter(journal.steps_in_effect()), [(3, &"move"), (0, &"start")]);
//! assert!(!journal.push(Entry::Redo));
//! ```

use serde::{Deserialize, Serialize};

/// What a game file holds: one entry for each thing that the players did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry<S> {
    Step(S),
    /// Takes back the last step in effect.
    Undo,
    /// Puts back the step last undone.
    Redo,
    /// Goes back to just after an earlier entry.
    Rewind(usize),
    /// Changes nothing: the table's verdict on an entry, or any other remark.
    Remark {
        about: Option<usize>,
        text: String,
    },
}

#[derive(Clone, Debug)]
pub struct Journal<S> {
    entries: Vec<Entry<S>>,
    nodes: Vec<Node>,
    /// Steps undone since the last new one, the latest last.
    undone: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Node {
    /// The last step in effect after this entry.
    head: usize,
    /// For a step, the one that it followed.
    parent: Option<usize>,
    depth: usize,
}

impl<S> Default for Journal<S> {
    fn default() -> Self {
        Self { entries: Vec::new(), nodes: Vec::new(), undone: Vec::new() }
    }
}

impl<S> Journal<S> {
    /// Everything that has happened, undone or not.
    pub fn entries(&self) -> &[Entry<S>] {
        &self.entries
    }

    /// The last step in effect.
    pub fn head(&self) -> Option<usize> {
        self.nodes.last().map(|node| node.head)
    }

    pub fn head_after(&self, entry: usize) -> Option<usize> {
        self.nodes.get(entry).map(|node| node.head)
    }

    /// The step that a step followed from, whatever has been undone since.
    pub fn parent(&self, step: usize) -> Option<usize> {
        self.nodes.get(step)?.parent
    }

    /// How many steps led to a step.
    pub fn depth(&self, step: usize) -> usize {
        self.nodes.get(step).map_or(0, |node| node.depth)
    }

    pub fn can_undo(&self) -> bool {
        self.head().and_then(|head| self.parent(head)).is_some()
    }

    /// The step that a redo would put back.
    pub fn next_redo(&self) -> Option<usize> {
        self.undone.last().copied()
    }

    pub fn step(&self, entry: usize) -> Option<&S> {
        if let Entry::Step(step) = self.entries.get(entry)? { Some(step) } else { None }
    }

    /// `step` and the steps that led to it, the latest first.
    pub fn line(&self, step: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(step, |&entry| self.parent(entry))
    }

    /// The steps that were in effect just after an entry, the latest first.
    pub fn steps_up_to(&self, entry: usize) -> impl Iterator<Item = (usize, &S)> {
        self.line(self.head_after(entry)).filter_map(|entry| Some((entry, self.step(entry)?)))
    }

    pub fn steps_in_effect(&self) -> impl Iterator<Item = (usize, &S)> {
        self.steps_up_to(self.entries.len().saturating_sub(1))
    }

    /// For each entry, false if it is a step that has been undone.
    pub fn in_effect(&self) -> Vec<bool> {
        let mut stands = Vec::from_iter(self.entries.iter().map(|entry| !matches!(entry, Entry::Step(_))));
        self.line(self.head()).for_each(|entry| stands[entry] = true);
        stands
    }

    pub fn push_step(&mut self, step: S) {
        let parent = self.head();
        let depth = parent.map_or(0, |parent| self.depth(parent) + 1);
        self.nodes.push(Node { head: self.entries.len(), parent, depth });
        self.entries.push(Entry::Step(step));
        self.undone.clear();
    }

    /// Adds an entry, unless there is nothing for it to act on. Says whether it did.
    #[must_use]
    pub fn push(&mut self, entry: Entry<S>) -> bool {
        let head = match (entry, self.head()) {
            (Entry::Step(step), _) => {
                self.push_step(step);
                return true;
            }
            (_, None) => None,
            (entry @ Entry::Undo, Some(old)) => {
                self.parent(old).inspect(|_| self.undone.push(old)).zip(Some(entry))
            }
            (entry @ Entry::Redo, _) => self.undone.pop().zip(Some(entry)),
            (entry @ Entry::Rewind(to), Some(old)) => {
                self.head_after(to).inspect(|_| self.undone = vec![old]).zip(Some(entry))
            }
            (entry @ Entry::Remark { .. }, old) => old.zip(Some(entry)),
        };
        let Some((head, entry)) = head else { return false };
        self.nodes.push(Node { head, parent: None, depth: 0 });
        self.entries.push(entry);
        true
    }
}
