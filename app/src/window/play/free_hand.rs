//! Changing the map with no questions: stamps, dragging, and the editor for one Sector.

use egui::Ui;
use viewscreen_engine::{
    Change, FactionId, Feature, Group, Lane, MOST_PLAYERS, PointMm, Resource, Sector, Starbase, State,
};

use super::{Seen, selection};
use crate::window::intent::{Intent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::map::{Gesture, Target, Token};
use crate::window::table::{Desk, Stamp};
use crate::window::{Deed, edit, search};

const STAMPS: [(Stamp, &str, Icon); 10] = [
    (Stamp::Ship, "Ship", Icon::Ship),
    (Stamp::Control, "Control", Icon::Ascendancy),
    (Stamp::Starbase, "Starbase", Icon::Starbase),
    (Stamp::Node(Resource::Production), "Production", Icon::Resource(Resource::Production)),
    (Stamp::Node(Resource::Research), "Research", Icon::Resource(Resource::Research)),
    (Stamp::Node(Resource::Culture), "Culture", Icon::Resource(Resource::Culture)),
    (Stamp::Cube, "Cube", Icon::Cube),
    (Stamp::Disc(None), "Disc", Icon::Disc),
    (Stamp::Lane, "Lane", Icon::Minus),
    (Stamp::Erase, "Erase", Icon::Close),
];

pub(super) fn show(ui: &mut Ui, seen: Seen<'_>, desk: &mut Desk, out: &mut Outbox) {
    if let (Some(target), None) = (desk.selected, desk.stamp) {
        let name = |ui: &mut Ui| widgets::title(ui, &seen.state.sector_name(target.at()), 24.0, theme::TEXT);
        if widgets::split(ui, name, |ui| Pill::round(Icon::Close, "Deselect").pressed(ui)).1 {
            out.push(Intent::Select(None));
        }
        edit::sector(ui, seen.state, target.at(), out);
        return edit::map_piece(ui, seen.state, target.at(), out);
    }
    widgets::title(ui, advice(desk), 21.0, theme::TEXT);
    if matches!(desk.stamp, Some(Stamp::Disc(_))) {
        disc_picker(ui, seen, desk);
    }
    widgets::heading(ui, "Stamps");
    widgets::row(ui, |ui| {
        for (stamp, label, icon) in STAMPS {
            let is_held = desk
                .stamp
                .is_some_and(|it| it == stamp || matches!((it, stamp), (Stamp::Disc(_), Stamp::Disc(_))));
            if Pill::new(label).named(&format!("{label} stamp")).icon(icon).selected(is_held).pressed(ui) {
                desk.stamp = (!is_held).then_some(stamp);
                out.push(Intent::Select(None));
            }
        }
    });
    widgets::heading(ui, "Whose pieces");
    selection::actors(ui, seen, desk, out);
    widgets::heading(ui, "The Borg");
    edit::borg_counters(ui, seen.state, out);
    if seen.state.players().len() < MOST_PLAYERS {
        widgets::fold(ui, "seat", "Seat another player", |ui| widgets::row(ui, |ui| seat(ui, seen, out)));
    }
}

/// Their Home System goes beside the map, to be dragged into place.
fn seat(ui: &mut Ui, seen: Seen<'_>, out: &mut Outbox) {
    for faction in seen.state.catalogue().factions().iter().filter(|it| seen.state.player(it.id).is_none()) {
        if Pill::new(&faction.name).emblem(seen.emblem(faction.id)).pressed(ui) {
            let (player, home) = (faction.id, faction.home);
            let edge = seen.now.scene.layout.discs.values().max().map(|mm| mm.towards(0, 200));
            let disc =
                (!seen.state.is_on_map(home)).then_some(Change::SystemPlaced { system: home, mm: edge });
            let features = [Feature::Control(Some(player)), Feature::Anchored(true)]
                .map(|feature| Change::SystemSet { system: home, feature });
            let seated = Change::Seated { player, name: String::new(), home };
            out.push(Deed::Correct([seated].into_iter().chain(disc).chain(features).collect()));
        }
    }
}

fn advice(desk: &Desk) -> &'static str {
    match desk.stamp {
        None => "Drag any piece or disc, click a Sector to edit it, or take a stamp. Nothing is judged.",
        Some(Stamp::Disc(None)) => "Type the disc's name.",
        Some(Stamp::Disc(_)) => "Click where the disc lies.",
        Some(Stamp::Lane) if desk.selected.is_none() => "Click the System that the lane starts from.",
        Some(Stamp::Lane) => "Click the System at the other end, or open space.",
        Some(Stamp::Erase) => "Click a piece, lane or disc to take it off.",
        Some(_) => "Click the map once for each.",
    }
}

fn disc_picker(ui: &mut Ui, seen: Seen<'_>, desk: &mut Desk) {
    let field = widgets::field(ui, &mut desk.draft.typed, "Name of the disc", f32::INFINITY);
    if seen.has_keys && desk.stamp == Some(Stamp::Disc(None)) {
        widgets::keep_focus(&field);
    }
    let spare = seen.state.catalogue().discs().map(|disc| disc.name).filter(|&it| !seen.state.is_on_map(it));
    let found = search::best(&desk.draft.typed, spare, ToString::to_string);
    let typed = found.first().map(|&it| Stamp::Disc(Some(it))).filter(|_| widgets::entered(&field));
    let options = found.iter().take(6).map(|&it| (Some(Stamp::Disc(Some(it))), it.as_str()));
    desk.stamp = widgets::choose(ui, &desk.stamp, options).flatten().or(typed).or(desk.stamp);
}

/// What a gesture on the map does while the free hand is in use.
pub(super) fn handle(gesture: Gesture, seen: Seen<'_>, desk: &mut Desk, out: &mut Outbox) {
    let state = seen.state;
    let changes: Vec<Change> = match (gesture, desk.stamp) {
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
    let to: Option<Sector> = seen.now.scene.sector_near(mm).filter(|&to| to != target.at());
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
