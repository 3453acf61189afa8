//! Taking up a map in mid-game, and giving one up.

use crate::state::{Change, NoteKind, State, Value};
use crate::vocabulary::{Config, words};

impl State {
    /// The corrections that go over to other settings, and bring the record with them if its map comes or goes.
    pub fn reconfiguring(&self, config: Config) -> Vec<Change> {
        let has_map = config.has_map();
        let configured = vec![Change::Configured(Box::new(config))];
        match (self.has_map(), has_map) {
            (true, false) => {
                [configured, self.tallies_from_map(), self.clearing_map(), self.undoubting()].concat()
            }
            (false, true) => [self.lifting_cubes(), configured, vec![self.doubting_map()]].concat(),
            _ => configured,
        }
    }

    fn undoubting(&self) -> Vec<Change> {
        let stale: Vec<Value> = self.unknown().filter(|it| it.is_on_table()).collect();
        Vec::from_iter((!stale.is_empty()).then_some(Change::Confirmed(stale)))
    }

    /// The record never knew where they were.
    fn lifting_cubes(&self) -> Vec<Change> {
        let mut changes: Vec<Change> = self.cubes().map(|at| Change::CubeRemoved { at }).collect();
        if !changes.is_empty() {
            let text = format!("Enter {} on the map.", words::count(changes.len() as u16, "Cube"));
            changes.push(Change::Noted { kind: NoteKind::Instruction, text });
        }
        changes
    }

    fn doubting_map(&self) -> Change {
        Change::Doubted(self.sectors().map(Value::Sector).chain([Value::Map]).collect())
    }
}
