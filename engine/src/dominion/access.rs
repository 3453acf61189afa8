//! No piece may leave Bajor or Idran with no way to be Connected (Building the Gamma Quadrant).

use std::sync::Arc;

use crate::procedure::{Cx, Flow, Judged, refuse};
use crate::{Change, Disc, Ghost, Lane, Placement, State, System, SystemId};

const RULE: &str = "Building the Gamma Quadrant";

/// The ends of the Wormhole that no lane joins to another System yet. Without positions, room is not judged.
pub(crate) fn unjoined_ends(state: &State) -> Vec<SystemId> {
    let is_unjoined = |&end: &SystemId| {
        state.is_on_map(end) && state.has_geometry() && state.lanes_at(end).all(|(_, lane)| lane.to.is_none())
    };
    let quadrants = [false, true].into_iter().filter(|_| state.config.gamma_quadrant);
    quadrants.filter_map(|gamma| state.wormhole_end(gamma)).filter(is_unjoined).collect()
}

/// Whether a lane of some length from there could reach a System, new or on the map.
fn leads_on(state: &State, end: SystemId) -> bool {
    // An open lane of its own is a way out if it has room to go on, so it is tried like a new one.
    let mut cleared = state.clone();
    cleared.lanes.retain(|_, lane| lane.from != end);
    let ghosts =
        |with_disc| (2..=4).map(move |sectors| Ghost::bare(state.next_lane_id(), end, sectors, with_disc));
    let has_slot = |to: SystemId| cleared.free_lane_slots(to) > 0;
    ghosts(true).any(|ghost| cleared.has_room_for(&ghost))
        || ghosts(false).any(|ghost| !cleared.connections_to(&ghost, has_slot).is_empty())
}

fn judge_table(before: &State, after: &State) -> Judged {
    match unjoined_ends(after).into_iter().find(|&end| !leads_on(after, end) && leads_on(before, end)) {
        Some(end) => refuse(RULE, format!("That would leave no way to Connect a System to {end}.")),
        None => Ok(()),
    }
}

/// Judges pieces that are swung.
pub(crate) fn judge_access_after(state: &State, changes: &[Change]) -> Judged {
    if unjoined_ends(state).is_empty() { Ok(()) } else { judge_table(state, &changed(state, changes)) }
}

/// Judges a lane so placed, with the System that is to follow it.
pub(crate) fn judge_access(state: &State, ghost: &Ghost, placement: &Placement) -> Judged {
    if unjoined_ends(state).is_empty() {
        return Ok(());
    }
    let mut after = changed(state, &placement.changes(&state.layout(), ghost));
    if let Some(&lane) = after.lane(ghost.id).filter(|lane| ghost.with_disc && lane.to.is_none()) {
        // Nobody knows the disc yet, but any takes a second lane.
        let disc = Disc { lane_limit: 2, gamma: state.is_in_gamma(lane.from), ..Disc::default() };
        let blank = System::bare(Arc::new(disc), after.layout().lane_ends(&lane).map(|ends| ends.1));
        after.lanes.insert(ghost.id, Lane { to: Some(blank.id), ..lane });
        after.systems.insert(blank.id, blank);
    }
    judge_table(state, &after)
}

fn changed(state: &State, changes: &[Change]) -> State {
    let mut after = state.clone();
    changes.iter().for_each(|change| after.apply(change));
    after
}

/// For pieces that the players have placed against the rule, or that the Wormhole has turned up among.
pub(crate) fn point_out_sealed_ends(cx: &mut Cx<'_>) -> Flow {
    for end in unjoined_ends(cx) {
        if !leads_on(cx, end) {
            cx.instruct(
                RULE,
                format!("No lane from {end} can now reach a System. Move the pieces so that one can."),
            )?;
        }
    }
    Ok(())
}
