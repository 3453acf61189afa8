//! What a click or a drag on the map changes while the free hand is in use.

use viewscreen_engine::{Change, FactionId, Feature, Group, Lane, PointMm, Sector, Starbase, State};

use super::Seen;
use crate::window::Deed;
use crate::window::intent::{Intent, Outbox};
use crate::window::map::{Gesture, Target, Token};
use crate::window::table::{Desk, Stamp};

pub(in crate::window::play) fn handle(gesture: Gesture, seen: Seen<'_>, desk: &mut Desk, out: &mut Outbox) {
    let state = seen.state;
    let changes = match (gesture, desk.stamp) {
        (Gesture::Dropped(target, mm), _) => drag(seen, target, mm),
        (Gesture::Pressed(target), None) => return out.push(Intent::Select(Some(target))),
        (Gesture::PressedSpace(mm), Some(Stamp::Disc(Some(system)))) => {
            desk.stamp = Some(Stamp::Disc(None));
            vec![Change::SystemPlaced { system, mm: Some(mm) }]
        }
        (Gesture::Pressed(target), Some(Stamp::Lane)) if desk.selected.is_none() => {
            return out.push(Intent::Select(target.at().system().map(|it| Target::Sector(it.into()))));
        }
        (Gesture::Pressed(target), Some(Stamp::Lane)) => {
            out.push(Intent::Select(None));
            let mm = seen.now.scene.sector_mm(target.at());
            mm.and_then(|mm| lane(seen, desk, Some(target.at()), mm)).into_iter().collect()
        }
        (Gesture::PressedSpace(mm), stamp) => {
            out.push(Intent::Select(None));
            stamp
                .filter(|&it| it == Stamp::Lane)
                .and_then(|_| lane(seen, desk, None, mm))
                .into_iter()
                .collect()
        }
        (Gesture::Pressed(target), Some(stamp)) => {
            press(state, stamp, desk.actor, target).into_iter().collect()
        }
        (Gesture::PickedUp(_) | Gesture::PressedBeacon(_), _) => return,
    };
    if !changes.is_empty() {
        desk.map.hold();
        out.push(Deed::Correct(changes));
    }
}

fn drag(seen: Seen<'_>, target: Target, mm: PointMm) -> Vec<Change> {
    let to = seen.now.scene.sector_near(mm).filter(|&to| to != target.at());
    match (target, to) {
        (Target::Sector(Sector::System(system)), _) => {
            // A map laid out automatically is pinned first, or the rest of it would jump.
            let unplaced =
                seen.now.scene.layout.discs.iter().filter(|(it, _)| seen.state.system_mm(**it).is_none());
            let moves = unplaced.map(|(&it, &mm)| (it, mm)).chain([(system, mm)]);
            moves.map(|(system, mm)| Change::SystemMoved { system, mm }).collect()
        }
        (Target::Sector(Sector::Lane(id, _)), _) => {
            let swung = |lane: &Lane| {
                Some(Lane { degrees: seen.now.scene.sector_mm(lane.from.into())?.degrees_to(mm), ..*lane })
            };
            seen.state.lane(id).and_then(swung).map(|lane| Change::LaneSet { id, lane }).into_iter().collect()
        }
        (Target::Token(Token::Cube(from)), Some(to)) => vec![Change::CubeMoved { from, to }],
        (Target::Token(Token::Ships(from)), Some(at)) => {
            let count = if from.fleet.is_some() { seen.state.group_size(from) } else { 1 };
            vec![Change::ShipsMoved { from, to: Group { at, warp: 0, ..from }, count }]
        }
        _ => Vec::new(),
    }
}

/// A lane from the selected System, of the length that fits best.
fn lane(seen: Seen<'_>, desk: &Desk, to: Option<Sector>, end: PointMm) -> Option<Change> {
    let from = desk.selected?.at().system()?;
    let (start, sizes) = (seen.now.scene.sector_mm(from.into())?, seen.state.config().sizes);
    let misfit = |sectors: &u8| (sizes.span_mm(*sectors) - start.distance_mm(end)).abs() as u32;
    let sectors = (2..=4).min_by_key(misfit)?;
    let lane = Lane { from, to: to.and_then(Sector::system), sectors, degrees: start.degrees_to(end) };
    (lane.to != Some(from)).then(|| Change::LaneSet { id: seen.state.next_lane_id(), lane })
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
        (Stamp::Disc(_) | Stamp::Lane, _) => None,
    }
}
