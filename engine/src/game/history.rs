//! The entries of a game as a tree of steps, and the position at any of them.

use super::{Entry, Step};
use crate::state::State;

/// Folding this many steps is much quicker than a frame.
const STEPS_PER_SNAPSHOT: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    entries: Vec<Entry>,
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
    snapshot: Option<Box<State>>,
}

impl History {
    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(super) fn head(&self) -> Option<usize> {
        self.nodes.last().map(|node| node.head)
    }

    pub(super) fn head_after(&self, entry: usize) -> Option<usize> {
        self.nodes.get(entry).map(|node| node.head)
    }

    pub(super) fn parent(&self, step: usize) -> Option<usize> {
        self.nodes.get(step)?.parent
    }

    pub(super) fn next_redo(&self) -> Option<usize> {
        self.undone.last().copied()
    }

    pub(super) fn step(&self, index: usize) -> Option<&Step> {
        if let Entry::Step(step) = self.entries.get(index)? { Some(step) } else { None }
    }

    /// `step` and the steps that led to it, the latest first.
    pub(super) fn line(&self, step: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(step, |&index| self.parent(index))
    }

    /// Adds a step that has led to `after`.
    pub(super) fn push_step(&mut self, step: Step, after: &State) {
        let parent = self.head();
        let depth = parent.and_then(|index| self.nodes.get(index)).map_or(0, |node| node.depth + 1);
        let snapshot = depth.is_multiple_of(STEPS_PER_SNAPSHOT).then(|| Box::new(after.clone()));
        self.nodes.push(Node { head: self.entries.len(), parent, depth, snapshot });
        self.entries.push(Entry::Step(step));
        self.undone.clear();
    }

    /// Adds an entry that is not a step, unless there is nothing for it to act on.
    pub(super) fn push_move(&mut self, entry: Entry) -> Option<()> {
        let old = self.head()?;
        let head = match entry {
            Entry::Undo => self.parent(old).inspect(|_| self.undone.push(old))?,
            Entry::Redo => self.undone.pop()?,
            Entry::Rewind(to) => self.head_after(to).inspect(|_| self.undone = vec![old])?,
            Entry::Remark { .. } => old,
            Entry::Step(_) => return None,
        };
        self.nodes.push(Node { head, parent: None, depth: 0, snapshot: None });
        self.entries.push(entry);
        Some(())
    }

    pub(super) fn state_after(&self, step: Option<usize>) -> State {
        let snapshot = |index: usize| self.nodes.get(index)?.snapshot.as_deref();
        let since: Vec<usize> = self.line(step).take_while(|&index| snapshot(index).is_none()).collect();
        let mut state = self.line(step).find_map(snapshot).cloned().unwrap_or_default();
        for step in since.into_iter().rev().filter_map(|index| self.step(index)) {
            step.facts.iter().for_each(|fact| state.apply(&fact.change));
        }
        state
    }
}
