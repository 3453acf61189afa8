//! Everything that can stand in a Sector.

use egui::Ui;
use viewscreen_engine::{
    CardKind, Change, Feature, Group, Lane, Resource, Resources, Sector, Spire, Starbase, State, System,
};
use viewscreen_host::Deed;

use crate::window::client::Outbox;
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};

pub(crate) fn sector(ui: &mut Ui, state: &State, at: Sector, out: &mut Outbox) {
    for owner in state.playing() {
        ships(ui, state, Group::loose(owner, at), state.side_name(owner), out);
        let others = state.groups_of(owner).filter(|(it, _)| it.at == at && *it != Group::loose(owner, at));
        for (group, _) in others {
            let kind = state
                .fleet_card(group)
                .map_or_else(|| state.side_name(owner).to_owned(), |card| card.title());
            let warp = if group.is_at_warp() { format!(" at Warp {}", group.warp) } else { String::new() };
            ships(ui, state, group, &(kind + &warp), out);
        }
    }
    let mut has_cube = state.has_cube(at);
    if widgets::toggle(ui, &mut has_cube, "A Cube") {
        out.push(if has_cube { Change::CubePlaced { at } } else { Change::CubeRemoved { at } });
    }
    let mut is_activated = state.waiting_cubes().all(|cube| cube != at);
    if state.has_cube(at) && widgets::toggle(ui, &mut is_activated, "Activated this turn") {
        let afresh = || vec![Change::CubeRemoved { at }, Change::CubePlaced { at }];
        out.push(Deed::Correct(if is_activated { vec![Change::CubeActivated { at }] } else { afresh() }));
    }
    if let Some(system) = state.system_at(at) {
        let mut set = |feature: Feature| out.push(Change::SystemSet { system: system.id, feature });
        structures(ui, state, system, &mut set);
        widgets::fold(ui, (at, "rest"), "Tokens, Agents and the Borg", |ui| {
            for token in state.playing().filter_map(|owner| state.token_place(owner, system.id)) {
                super::memo(ui, state, &token, out);
            }
            rest(ui, state, system, &mut |feature| out.push(Change::SystemSet { system: system.id, feature }))
        });
    }
    widgets::fold(ui, (at, "fleets"), "Fleets and Warp", |ui| regroup(ui, state, at, out));
}

fn ships(ui: &mut Ui, state: &State, group: Group, label: &str, out: &mut Outbox) {
    let (count, colour) = (state.group_size(group), Emblem::of(state.catalogue(), group.owner).colour);
    let name = format!("Ships of {label} in {}", state.sector_name(group.at));
    match widgets::stepper(ui, label, &name, (Icon::Ship, colour), count) {
        Some(1) => out.push(Change::ShipsPlaced { group, count: 1 }),
        Some(_) if count > 0 => out.push(Change::ShipsRemoved { group, count: 1 }),
        _ => {}
    }
}

/// Turning loose Ships into a Fleet or back, and giving or taking Warp tokens.
fn regroup(ui: &mut Ui, state: &State, at: Sector, out: &mut Outbox) {
    for (from, size) in state.groups().filter(|(group, _)| group.at == at) {
        let label = format!("{}: {}", state.side_name(from.owner), state.ships_name(from, size));
        let name = format!("Warp tokens of {label} at Warp {}", from.warp);
        if let Some(by) = widgets::stepper(
            ui,
            &format!("Warp, {label}"),
            &name,
            (Icon::Command, theme::SKY),
            from.warp.into(),
        ) {
            let to = Group { warp: widgets::stepped(from.warp.into(), by, 0..=99) as u8, ..from };
            out.extend((to != from).then_some(Change::ShipsMoved {
                from,
                to,
                count: if from.fleet.is_some() { size } else { 1 },
            }));
        }
        let cards = state.catalogue().cards_of(from.owner, CardKind::Fleet);
        let free = cards.filter(|card| {
            card.side == from.fleet || card.side.is_some_and(|it| state.fleet(from.owner, it).is_none())
        });
        let options =
            std::iter::once((None, "Loose".to_owned())).chain(free.map(|card| (card.side, card.title())));
        if let Some(fleet) = widgets::choose(ui, &from.fleet, options).filter(|&it| it != from.fleet) {
            out.push(Change::ShipsMoved { from, to: Group { fleet, ..from }, count: size });
        }
    }
}

fn resources(ui: &mut Ui, system: &System, held: Resources, noun: &str) -> Option<Resources> {
    let mut changed = held;
    for kind in Resource::ALL {
        let (label, mark) = (format!("{kind} {noun}"), Icon::of_counter(kind.into()));
        let by = widgets::stepper(ui, &label, &format!("{label} on {}", system.id), mark, held[kind]);
        changed[kind] = widgets::stepped(held[kind], by.unwrap_or(0), 0..=99);
    }
    (changed != held).then_some(changed)
}

fn structures(ui: &mut Ui, state: &State, system: &System, set: &mut impl FnMut(Feature)) {
    if !system.is_planet() {
        return;
    }
    widgets::heading(ui, "Control");
    let picked = super::pick_player(ui, state, system.control, "Control Node of the");
    picked.into_iter().for_each(|it| set(Feature::Control((system.control != Some(it)).then_some(it))));
    resources(ui, system, system.nodes, "Nodes").into_iter().for_each(|it| set(Feature::Nodes(it)));
    let mut has_starbase = system.starbase.is_some();
    if widgets::toggle(ui, &mut has_starbase, "A Starbase") {
        set(Feature::Starbase(has_starbase.then_some(Starbase { by: system.control })));
    }
}

fn rest(ui: &mut Ui, state: &State, system: &System, set: &mut impl FnMut(Feature)) {
    resources(ui, system, system.tokens, "tokens").into_iter().for_each(|it| set(Feature::Tokens(it)));
    let mut step = |ui: &mut Ui, label: &str, mark, now: u16, most: u16, feature: &dyn Fn(u16) -> Feature| {
        let by = widgets::stepper(ui, label, &format!("{label} on {}", system.id), mark, now);
        by.map(|by| widgets::stepped(now, by, 0..=most))
            .filter(|&to| to != now)
            .into_iter()
            .for_each(|to| set(feature(to)));
    };
    let level = |to: u16| Feature::Civilisation(to as u8);
    step(ui, "Civilisation level", (Icon::Ascendancy, theme::GOOD), system.civilisation.into(), 4, &level);
    for faction in state.playing() {
        let (label, colour) =
            (format!("Agents: {}", state.side_name(faction)), Emblem::of(state.catalogue(), faction).colour);
        step(ui, &label, (Icon::Ascendancy, colour), system.agents_of(faction), 99, &|to| {
            Feature::Agents(faction, to)
        });
    }
    if let Some(spire) = system.spire {
        let nodes = |to: u16| Feature::Spire(Some(Spire { nodes: to as u8, ..spire }));
        step(ui, "Assimilation Nodes", (Icon::Spire, theme::BORG), spire.nodes.into(), 3, &nodes);
    }
    widgets::row(ui, |ui| {
        let mut flip = |mut is_on: bool, label: &str, feature: &dyn Fn(bool) -> Feature| {
            if widgets::toggle(ui, &mut is_on, label) {
                set(feature(is_on));
            }
        };
        flip(system.spire.is_some(), "A Spire", &|is_on| Feature::Spire(is_on.then(Spire::default)));
        if let Some(spire) = system.spire {
            flip(spire.cube, "A Cube on the Spire", &|cube| Feature::Spire(Some(Spire { cube, ..spire })));
        }
        flip(system.unexplored, "Not yet Explored", &Feature::Unexplored);
        flip(system.anchored, "Always Fixed", &Feature::Anchored);
    });
    widgets::heading(ui, "Card that Remains in Play");
    let remaining = state
        .catalogue()
        .cards()
        .iter()
        .filter(|card| card.remains)
        .map(|card| (Some(card.id), card.title()));
    let options = std::iter::once((None, "None".to_owned())).chain(remaining);
    widgets::choose(ui, &system.card, options).into_iter().for_each(|card| set(Feature::Card(card)));
}

/// The disc or the lane itself.
pub(crate) fn map_piece(ui: &mut Ui, state: &State, at: Sector, out: &mut Outbox) {
    let (label, removal) = match at {
        Sector::System(system) => ("Take the disc off the map", Change::SystemRemoved { system }),
        Sector::Lane(id, _) => ("Take the lane off the map", Change::LaneRemoved { id }),
    };
    if let Some((id, &lane)) = at.lane().and_then(|id| Some((id, state.lane(id)?))) {
        widgets::heading(ui, "Length of the lane");
        let sectors = widgets::choose(ui, &lane.sectors, (2..=4).map(|it| (it, format!("{it} Sectors"))));
        out.extend(sectors.map(|sectors| Change::LaneSet { id, lane: Lane { sectors, ..lane } }));
    }
    if Pill::new(label).icon(Icon::Close).pressed(ui) {
        out.push(removal);
    }
}
