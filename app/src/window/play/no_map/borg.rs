//! The Borg's pieces and tokens. Players bring them in and destroy them in their own turns, and say so here.

use egui::{Sense, Ui, vec2};
use viewscreen_engine::{BorgCounter, Change, Feature, Spire, State, SystemId};
use viewscreen_host::Deed;

use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};

const CELL: egui::Vec2 = vec2(128.0, 60.0);
const MOST_CUBES: u16 = 99;
const MOST_TOKENS: u16 = 99;
/// 2.3.4.
const MOST_WORLDS: usize = 5;
const MOST_MATCHES: usize = 4;

pub(super) fn show(ui: &mut Ui, state: &State, typed: &mut String, out: &mut Outbox) {
    widgets::row(ui, |ui| {
        cubes(ui, state, out);
        let at_hub = [(BorgCounter::Generation, "Generation tokens"), (BorgCounter::Delay, "Delay tokens")];
        let counters = at_hub.into_iter().filter(|_| state.hub().is_some());
        for (counter, caption) in counters.chain([(BorgCounter::Reshuffles, "Deck reshuffles")]) {
            let to = stepper(ui, caption, caption, Icon::Card, state.borg_counter(counter), MOST_TOKENS);
            out.extend(to.map(|to| Change::BorgCounted { counter, to }));
        }
        hub(ui, state, out);
    });
    for (system, spire) in state.borg_worlds().filter_map(|it| Some((it.id, it.spire?))) {
        world(ui, system, spire, out);
    }
    if state.borg_worlds().count() < MOST_WORLDS {
        new_world(ui, state, typed, out);
    }
    if !state.are_borg_in_play() {
        widgets::hint(
            ui,
            "Add each Cube, Borg World or the Hub as you discover it. The Borg then have a turn.",
        );
    }
}

/// Gives the new number.
fn stepper(ui: &mut Ui, name: &str, caption: &str, icon: Icon, count: u16, most: u16) -> Option<u16> {
    let (cell, _) = ui.allocate_exact_size(CELL, Sense::hover());
    let by = widgets::captioned_stepper_in(ui, cell, name, (icon, theme::BORG), &count.to_string(), caption)?;
    Some(widgets::stepped(count, by, 0..=most)).filter(|&to| to != count)
}

fn cubes(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let count = state.cubes().count() as u16;
    match stepper(ui, "Cubes", "Cubes", Icon::Cube, count, MOST_CUBES) {
        Some(to) if to > count => out.push(Change::CubePlaced { at: state.unmapped_cube_place() }),
        Some(_) => out.extend(state.cubes().last().map(|at| Change::CubeRemoved { at })),
        None => {}
    }
}

fn hub(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let Some(system) = state.hub().or(state.undrawn_hub()) else { return };
    let mut is_laid = state.hub().is_some();
    if widgets::toggle(ui, &mut is_laid, system.as_str()) {
        out.push(if is_laid {
            Change::SystemPlaced { system, mm: None }
        } else {
            Change::SystemRemoved { system }
        });
    }
}

fn world(ui: &mut Ui, system: SystemId, spire: Spire, out: &mut Outbox) {
    let mut set =
        |spire: Option<Spire>| out.push(Change::SystemSet { system, feature: Feature::Spire(spire) });
    let controls = |ui: &mut Ui| {
        if Pill::round(Icon::Close, &format!("{system} is no Borg World")).pressed(ui) {
            set(None);
        }
        let (label, tick) = ("Cube on the Spire", if spire.cube { Icon::Tick } else { Icon::Unticked });
        if Pill::new(label).named(&format!("{label} at {system}")).icon(tick).selected(spire.cube).pressed(ui)
        {
            set(Some(Spire { cube: !spire.cube, ..spire }));
        }
        let (cell, _) = ui.allocate_exact_size(vec2(104.0, theme::TOUCH), Sense::hover());
        let name = format!("Assimilation Nodes at {system}");
        let by = widgets::stepper_in(ui, cell, &name, (Icon::Spire, theme::BORG), &spire.nodes.to_string());
        let nodes = by.map(|by| widgets::stepped(spire.nodes.into(), by, 0..=3) as u8);
        nodes
            .filter(|&it| it != spire.nodes)
            .into_iter()
            .for_each(|nodes| set(Some(Spire { nodes, ..spire })));
    };
    widgets::split(
        ui,
        |ui| widgets::title(ui, &format!("Borg World: {system}"), 22.0, theme::BORG),
        controls,
    );
}

fn new_world(ui: &mut Ui, state: &State, typed: &mut String, out: &mut Outbox) {
    let chosen = widgets::row(ui, |ui| {
        let field = widgets::field(ui, typed, "Add a Borg World: type its name", 270.0);
        if typed.trim().is_empty() {
            return None;
        }
        let found = viewscreen_search::complete(typed, state.nameable_planets(), SystemId::to_string);
        if found.is_empty() {
            widgets::hint(ui, "No planet without a Spire has that name.");
        }
        let pressed = found.iter().take(MOST_MATCHES).filter(|it| Pill::new(it.as_str()).pressed(ui)).last();
        pressed.or(found.first().filter(|_| widgets::entered(&field))).copied()
    });
    let Some(system) = chosen else { return };
    let placed = (!state.is_on_map(system)).then_some(Change::SystemPlaced { system, mm: None });
    let spire = Change::SystemSet { system, feature: Feature::Spire(Some(Spire::default())) };
    out.push(Deed::Correct(placed.into_iter().chain([spire]).collect()));
}
