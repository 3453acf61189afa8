//! What is doubted or seen between entries. It is in the position at once, and on the record with the next step.
//!
//! So a table that is followed all evening makes one entry before each ruling, not one for each Ship moved.

use std::collections::BTreeSet;

use super::{Cause, Game, PlayError, Step};
use crate::state::{Change, Fact, State, Value};

impl Game {
    /// Makes values stale. An action under way keeps the knowledge that it began with. Says whether any was known.
    pub fn doubt(&mut self, values: impl IntoIterator<Item = Value>) -> bool {
        let known: Vec<_> = values.into_iter().filter(|&value| self.state.is_known(value)).collect();
        !known.is_empty() && self.glimpse(&[Change::Doubted(known)]).is_ok()
    }

    /// Takes in pieces that the camera has seen come and go, and what it vouches for or doubts.
    /// An undo forgets them.
    pub fn glimpse(&mut self, changes: &[Change]) -> Result<(), PlayError> {
        self.check_idle()?;
        if !changes.iter().all(is_of_pieces) {
            return Err(PlayError::BadCorrection("only pieces can be glimpsed".to_owned()));
        }
        self.state.check_corrections(changes).map_err(PlayError::BadCorrection)?;
        changes.iter().for_each(|change| self.state.apply(change));
        self.is_ahead_of_record = true;
        Ok(())
    }

    /// What was seen becomes an entry of its own before `next`. Mere doubts go into it, so there is nothing to undo.
    pub(super) fn record_glimpses(&mut self, next: &mut Step) {
        if !std::mem::take(&mut self.is_ahead_of_record) {
            return;
        }
        let changes = net_changes(&self.history.state_after(self.history.head()), &self.state);
        let fact = |rule: &'static str, change| Fact { interjected: true, ..Fact::new(rule, change) };
        if let [doubts @ Change::Doubted(_)] = changes.as_slice() {
            next.facts.insert(0, fact("correction", doubts.clone()));
        } else if !changes.is_empty() {
            let facts = changes.into_iter().map(|change| fact("camera", change)).collect();
            self.history.push_step(
                Step { cause: Cause::Camera, facts, paused: false, seat: None, why: None },
                &self.state,
            );
        }
    }
}

fn is_of_pieces(change: &Change) -> bool {
    matches!(
        change,
        Change::ShipsPlaced { .. }
            | Change::ShipsRemoved { .. }
            | Change::CubePlaced { .. }
            | Change::CubeRemoved { .. }
            | Change::SystemSet { .. }
            | Change::Doubted(_)
            | Change::Confirmed(_)
    )
}

fn net_changes(was: &State, now: &State) -> Vec<Change> {
    let mut changes = Vec::new();
    for &group in was.ships.keys().chain(now.ships.keys()).collect::<BTreeSet<_>>() {
        match [was, now].map(|state| state.ships.get(&group).copied().unwrap_or(0)) {
            [old, new] if new > old => changes.push(Change::ShipsPlaced { group, count: new - old }),
            [old, new] if new < old => changes.push(Change::ShipsRemoved { group, count: old - new }),
            _ => {}
        }
    }
    // A Cube that went and came back has lost its Activation token.
    let is_gone = |(at, activated): &(&_, &bool)| now.cubes.get(at) != Some(activated);
    let is_new = |(at, activated): &(&_, &bool)| was.cubes.get(at) != Some(activated);
    changes.extend(was.cubes.iter().filter(is_gone).map(|(&at, _)| Change::CubeRemoved { at }));
    changes.extend(now.cubes.iter().filter(is_new).map(|(&at, _)| Change::CubePlaced { at }));
    for (old, new) in was.systems().zip(now.systems()) {
        let features = old.differences(new).into_iter();
        changes.extend(features.map(|feature| Change::SystemSet { system: new.id, feature }));
    }
    let confirmed: Vec<_> = was.unknown().filter(|&value| now.is_known(value)).collect();
    let doubted: Vec<_> = now.unknown().filter(|&value| was.is_known(value)).collect();
    changes.extend((!confirmed.is_empty()).then_some(Change::Confirmed(confirmed)));
    changes.extend((!doubted.is_empty()).then_some(Change::Doubted(doubted)));
    changes
}
