//! What a click or a drag on the map changes while the free hand is in use.

use viewscreen_engine::{Change, FactionId, Feature, Group, Lane, PointMm, Sector, Starbase, State};
use viewscreen_host::Deed;
use viewscreen_host::play::{Target, Token};

use super::Playing;
use crate::window::client::{Intent, Outbox, Stamp, UiState};
use crate::window::map::Gesture;

pub(in crate::window::play) fn handle(
    gesture: Gesture,
    playing: Playing<'_>,
    ui_state: &mut UiState,
    out: &mut Outbox,
) {
    let state = playing.state;
    let changes = match (gesture, ui_state.stamp) {
        (Gesture::Dropped(target, mm), _) => drag(playing, target, mm),
        (Gesture::Pressed(target), None) => return out.push(Intent::Select(Some(target))),
        (Gesture::PressedSpace(mm), Some(Stamp::Disc(Some(system)))) => {
            ui_state.stamp = Some(Stamp::Disc(None));
            vec![Change::SystemPlaced { system, mm: Some(mm) }]
        }
        (Gesture::Pressed(target), Some(Stamp::Lane(_))) if ui_state.selected.is_none() => {
            return out.push(Intent::Select(target.at().system().map(|it| Target::Sector(it.into()))));
        }
        (Gesture::Pressed(target), Some(Stamp::Lane(_))) => {
            out.push(Intent::Select(None));
            let mm = playing.now.scene.sector_mm(target.at());
            mm.and_then(|mm| lane(playing, ui_state, Some(target.at()), mm)).into_iter().collect()
        }
        (Gesture::PressedSpace(mm), _) => {
            out.push(Intent::Select(None));
            lane(playing, ui_state, None, mm).into_iter().collect()
        }
        (Gesture::Pressed(target), Some(stamp)) => {
            press(state, stamp, ui_state.actor, target).into_iter().collect()
        }
        (Gesture::PickedUp(_) | Gesture::PressedBeacon(_), _) => return,
    };
    if !changes.is_empty() {
        ui_state.map.hold();
        out.push(Deed::Correct(changes));
    }
}

fn drag(playing: Playing<'_>, target: Target, mm: PointMm) -> Vec<Change> {
    let to = playing.now.scene.sector_near(mm).filter(|&to| to != target.at());
    match (target, to) {
        (Target::Sector(Sector::System(system)), _) => {
            // A map laid out automatically is pinned first, or the rest of it would jump.
            let unplaced = playing
                .now
                .scene
                .layout
                .discs
                .iter()
                .filter(|(it, _)| playing.state.system_mm(**it).is_none());
            let moves = unplaced.map(|(&it, &mm)| (it, mm)).chain([(system, mm)]);
            moves.map(|(system, mm)| Change::SystemMoved { system, mm }).collect()
        }
        (Target::Sector(Sector::Lane(id, _)), _) => {
            let swung = |lane: &Lane| {
                Some(Lane { degrees: playing.now.scene.sector_mm(lane.from.into())?.degrees_to(mm), ..*lane })
            };
            playing
                .state
                .lane(id)
                .and_then(swung)
                .map(|lane| Change::LaneSet { id, lane })
                .into_iter()
                .collect()
        }
        (Target::Token(Token::Cube(from)), Some(to)) => vec![Change::CubeMoved { from, to }],
        (Target::Token(Token::Ships(from)), Some(at)) => {
            let count = if from.fleet.is_some() { playing.state.group_size(from) } else { 1 };
            vec![Change::ShipsMoved { from, to: Group { at, warp: 0, ..from }, count }]
        }
        _ => Vec::new(),
    }
}

/// A lane from the selected System, if a lane is the stamp in hand.
fn lane(playing: Playing<'_>, ui_state: &UiState, to: Option<Sector>, end: PointMm) -> Option<Change> {
    let from = ui_state.selected?.at().system()?;
    let Some(Stamp::Lane(sectors)) = ui_state.stamp else { return None };
    let start = playing.now.scene.sector_mm(from.into())?;
    let lane = Lane { from, to: to.and_then(Sector::system), sectors, degrees: start.degrees_to(end) };
    (lane.to != Some(from)).then(|| Change::LaneSet { id: playing.state.next_lane_id(), lane })
}

fn press(state: &State, stamp: Stamp, owner: FactionId, target: Target) -> Option<Change> {
    let (at, system) = (target.at(), state.system_at(target.at()));
    let set = |feature: Feature| Some(Change::SystemSet { system: at.system()?, feature });
    match (stamp, target) {
        (Stamp::Ship, _) => Some(Change::ShipsPlaced { group: Group::loose(owner, at), count: 1 }),
        (Stamp::Control, _) => set(Feature::Control((system?.control != Some(owner)).then_some(owner))),
        (Stamp::Node(kind), _) => set(Feature::Nodes(system?.nodes + kind.times(1))),
        (Stamp::Starbase, _) => {
            set(Feature::Starbase(system?.starbase.is_none().then_some(Starbase { by: Some(owner) })))
        }
        (Stamp::Cube, _) => Some(Change::CubePlaced { at }),
        (Stamp::Erase, Target::Token(Token::Ships(group))) => Some(Change::ShipsRemoved { group, count: 1 }),
        (Stamp::Erase, Target::Token(Token::Cube(at))) => Some(Change::CubeRemoved { at }),
        (Stamp::Erase, Target::Sector(Sector::Lane(id, _))) => Some(Change::LaneRemoved { id }),
        (Stamp::Erase, Target::Sector(Sector::System(system))) => Some(Change::SystemRemoved { system }),
        (Stamp::Disc(_) | Stamp::Lane(_), _) => None,
    }
}
