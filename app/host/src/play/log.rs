//! Entries in words. They never change, so each is told once.

use std::collections::BTreeMap;

use viewscreen_engine::{Cause, Entry, Game, Line, Onlooker, Step};

pub struct LogEntry {
    pub entry: usize,
    /// None for an answer, which merely continues an action.
    pub headline: Option<String>,
    pub lines: Vec<Line>,
}

#[derive(Default)]
pub struct Log {
    told: BTreeMap<usize, LogEntry>,
    /// Whom they were told for. The end of the game lets everyone see more.
    onlooker: Option<Onlooker>,
}

impl Log {
    pub fn tell(&mut self, game: &Game, entries: impl Iterator<Item = usize> + Clone) -> Vec<&LogEntry> {
        let onlooker = game.state().onlooker(None);
        if self.onlooker.replace(onlooker) != Some(onlooker) {
            self.told.clear();
        }
        for entry in entries.clone() {
            self.told.entry(entry).or_insert_with(|| {
                let is_answer =
                    matches!(game.entries().get(entry), Some(Entry::Step(Step { cause: Cause::Answer, .. })));
                LogEntry {
                    entry,
                    headline: (!is_answer).then(|| game.headline(entry)),
                    lines: game.lines(entry),
                }
            });
        }
        entries.filter_map(|entry| self.told.get(&entry)).collect()
    }

    /// From the game's last entry backwards, as far as they have all been told.
    pub fn latest_first(&self, game: &Game) -> impl Iterator<Item = &LogEntry> {
        (0..game.entries().len()).rev().map_while(|entry| self.told.get(&entry))
    }
}
