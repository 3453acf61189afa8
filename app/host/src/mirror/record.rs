//! What a game's record says about the camera.

use std::collections::{BTreeMap, BTreeSet};

use viewscreen_engine::{Cause, Change, Game, LaneId, PointMm, State, SystemId};
use viewscreen_markers::MarkerId;

/// The Systems whose places came from the camera, and not from a suggestion or a click.
pub(super) fn sighted(game: &Game) -> BTreeSet<SystemId> {
    let mut by_camera = BTreeMap::new();
    for (_, step) in game.steps_in_effect() {
        let is_camera = step.cause == Cause::Camera;
        for fact in &step.facts {
            match fact.change {
                Change::SystemPlaced { system, .. } => _ = by_camera.entry(system).or_insert(is_camera),
                Change::SystemMoved { system, .. } if is_camera => {
                    _ = by_camera.entry(system).or_insert(true)
                }
                _ => {}
            }
        }
    }
    let systems = game.state().systems().map(|system| system.id);
    systems.filter(|system| by_camera.get(system) == Some(&true)).collect()
}

/// The Fixed Systems keep the map's orientation. With fewer than three, the others help to outvote a moved one.
pub(super) fn anchors(state: &State, mut systems: BTreeSet<SystemId>) -> Vec<(MarkerId, PointMm)> {
    if systems.iter().filter(|&&system| state.is_fixed(system)).count() >= 3 {
        systems.retain(|&system| state.is_fixed(system));
    }
    let anchor = |system| Some((MarkerId(state.disc_at(system)?.marker?), state.system_mm(system)?));
    systems.into_iter().filter_map(anchor).collect()
}

/// The entry that began the action under way, or that will begin the next.
pub(super) fn action(game: &Game) -> usize {
    let paused = game.steps_in_effect().take_while(|(_, step)| step.paused);
    paused.last().map_or(game.entries().len(), |(index, _)| index)
}

/// The lanes that the camera has mirrored since the last order, the latest first.
pub(super) fn lately_mirrored(game: &Game) -> impl Iterator<Item = LaneId> {
    let since = game.steps_in_effect().take_while(|(_, step)| step.cause.order().is_none());
    let facts = since.filter(|(_, step)| step.cause == Cause::Camera).flat_map(|(_, step)| &step.facts);
    facts.filter(|fact| fact.interjected).filter_map(|fact| match fact.change {
        Change::LaneSet { id, .. } => Some(id),
        _ => None,
    })
}
