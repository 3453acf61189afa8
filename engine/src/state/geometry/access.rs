//! Whether Bajor and Idran can still be Connected (Building the Gamma Quadrant).

use std::sync::Arc;

use super::placement::{Ghost, Placement};
use crate::state::{Change, Lane, State, System};
use crate::vocabulary::{Disc, SystemId};

/// The ends of the Wormhole that no lane joins to another System yet. Without positions, room is not judged.
pub(crate) fn unjoined_ends(state: &State) -> Vec<SystemId> {
    let is_unjoined = |&end: &SystemId| {
        state.is_on_map(end) && state.has_geometry() && state.lanes_at(end).all(|(_, lane)| lane.to.is_none())
    };
    let quadrants = [false, true].into_iter().filter(|_| state.config.gamma_quadrant);
    quadrants.filter_map(|gamma| state.wormhole_end(gamma)).filter(is_unjoined).collect()
}

/// Whether a lane of some length from there could reach a System, new or on the map.
pub(crate) fn leads_on(state: &State, end: SystemId) -> bool {
    // An open lane of its own is a way out if it has room to go on, so it is tried like a new one.
    let mut cleared = state.clone();
    cleared.lanes.retain(|_, lane| lane.from != end);
    let ghosts =
        |with_disc| (2..=4).map(move |sectors| Ghost::bare(state.next_lane_id(), end, sectors, with_disc));
    let has_slot = |to: SystemId| cleared.free_lane_slots(to) > 0;
    ghosts(true).any(|ghost| cleared.has_room_for(&ghost))
        || ghosts(false).any(|ghost| !cleared.connections_to(&ghost, has_slot).is_empty())
}

fn end_sealed(before: &State, after: &State) -> Option<SystemId> {
    unjoined_ends(after).into_iter().find(|&end| !leads_on(after, end) && leads_on(before, end))
}

/// The end that swinging pieces would seal off.
pub(crate) fn end_sealed_by_swing(state: &State, changes: &[Change]) -> Option<SystemId> {
    if unjoined_ends(state).is_empty() { None } else { end_sealed(state, &changed(state, changes)) }
}

/// The end that a lane so placed would seal off, with the System that is to follow it.
pub(crate) fn end_sealed_by_lane(state: &State, ghost: &Ghost, placement: &Placement) -> Option<SystemId> {
    if unjoined_ends(state).is_empty() {
        return None;
    }
    let mut after = changed(state, &placement.changes(&state.layout(), ghost));
    if let Some(&lane) = after.lane(ghost.id).filter(|lane| ghost.with_disc && lane.to.is_none()) {
        // Nobody knows the disc yet, but any takes a second lane.
        let disc = Disc { lane_limit: 2, gamma: state.is_in_gamma(lane.from), ..Disc::default() };
        let blank = System::bare(Arc::new(disc), after.layout().lane_ends(&lane).map(|ends| ends.1));
        after.lanes.insert(ghost.id, Lane { to: Some(blank.id), ..lane });
        after.systems.insert(blank.id, blank);
    }
    end_sealed(state, &after)
}

fn changed(state: &State, changes: &[Change]) -> State {
    let mut after = state.clone();
    changes.iter().for_each(|change| after.apply(change));
    after
}
