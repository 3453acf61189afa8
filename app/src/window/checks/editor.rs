//! Putting a draft of a Sector right, at a press for each thing that is wrong.

use egui::Ui;
use viewscreen_engine::{CardKind, FactionId, Group, Resource, Spire, State, System};
use viewscreen_host::assist::{Contents, SMALLEST_FLEET};

use crate::window::edit;
use crate::window::look::{Icon, Pill, theme, widgets};

/// As many as fit on one line of the console.
const NUMBERS_SHOWN: u16 = 7;

pub(super) fn show(ui: &mut Ui, state: &State, contents: &mut Contents, recorded: &Contents) {
    let before = contents.clone();
    widgets::columns(ui, 2, |ui, column| match column {
        0 => all_ships(ui, state, contents, recorded),
        _ => all_else(ui, state, contents),
    });
    if *contents != before {
        ui.request_repaint();
    }
}

/// `Klingons: Ships`, or the Fleet's name.
pub(super) fn group_name(state: &State, group: Group) -> String {
    let warp = if group.is_at_warp() { " at Warp" } else { "" };
    let what = state.fleet_card(group).map_or("Ships".to_owned(), |it| it.title());
    format!("{}{warp}: {what}", state.side_name(group.owner))
}

fn all_ships(ui: &mut Ui, state: &State, contents: &mut Contents, recorded: &Contents) {
    widgets::heading(ui, "Add a Ship");
    if let Some(owner) = edit::pick_player(ui, state, None, "Add a Ship of the") {
        let group = Group::loose(owner, contents.at);
        contents.set_count(group, contents.count(group).saturating_add(1).min(99));
    }
    for (group, count) in contents.clone().groups() {
        ui.push_id(group, |ui| ships(ui, state, contents, group, count));
    }
    if contents != recorded && Pill::new("As last recorded").icon(Icon::Undo).height(32.0).pressed(ui) {
        *contents = recorded.clone();
    }
}

fn all_else(ui: &mut Ui, state: &State, contents: &mut Contents) {
    if let Some(system) = contents.system.as_mut().filter(|it| it.is_planet()) {
        structures(ui, state, system);
    }
    widgets::fold(ui, "rest", "The Borg, tokens and cards", |ui| {
        widgets::toggle(ui, &mut contents.has_cube, "A Cube");
        contents.system.iter_mut().for_each(|system| rest(ui, state, system));
    });
}

/// A button for each number from 0 to `most`, or for those round `now` if they are many.
fn number(ui: &mut Ui, name: &str, now: u16, most: u16) -> Option<u16> {
    let last = now.saturating_add(2).max(NUMBERS_SHOWN - 1).min(most.max(now));
    let shown = std::iter::once(0).chain(last.saturating_sub(NUMBERS_SHOWN - 2).max(1)..=last);
    ui.spacing_mut().item_spacing.x = 3.0;
    let pressed = |it: &u16| {
        Pill::new(&it.to_string())
            .named(&format!("{name}: {it}"))
            .selected(*it == now)
            .height(32.0)
            .pressed(ui)
    };
    shown.filter(pressed).last()
}

fn ships(ui: &mut Ui, state: &State, contents: &mut Contents, group: Group, count: u16) {
    let name = group_name(state, group);
    widgets::heading(ui, &name);
    if let Some(count) = widgets::row(ui, |ui| number(ui, &name, count, 99)) {
        contents.set_count(group, count);
    }
    if count >= SMALLEST_FLEET {
        let cards = state.catalogue().cards_of(group.owner, CardKind::Fleet).map(|it| (it.side, it.title()));
        let options = std::iter::once((None, "Loose".to_owned())).chain(cards);
        if let Some(fleet) = widgets::choose(ui, &group.fleet, options).filter(|&it| it != group.fleet) {
            let regrouped = Group { fleet, ..group };
            contents.set_count(group, 0);
            contents.set_count(regrouped, contents.count(regrouped).saturating_add(count));
        }
    }
}

fn structures(ui: &mut Ui, state: &State, system: &mut System) {
    widgets::heading(ui, "Control and Nodes");
    if let Some(picked) = edit::pick_player(ui, state, system.control, "Control Node of the") {
        system.control = (system.control != Some(picked)).then_some(picked);
        // A Civilisation's Warp tokens come off when a player takes Control.
        system.civilisation = 0;
    }
    for kind in Resource::ALL {
        let most = system.disc.sites.typed[kind].saturating_add(system.disc.sites.open);
        if most > 0 || system.nodes[kind] > 0 {
            let name = format!("{kind} Nodes");
            let pressed = widgets::row(ui, |ui| {
                let width =
                    widgets::coloured(ui, &kind.to_string(), theme::resource_colour(kind)).rect.width();
                ui.add_space((92.0 - width).max(0.0));
                number(ui, &name, system.nodes[kind], most)
            });
            system.nodes[kind] = pressed.unwrap_or(system.nodes[kind]);
        }
    }
    if system.control.is_none() {
        system.civilisation = count(ui, "Civilisation level", system.civilisation.into(), 4) as u8;
    }
}

/// A row of numbers after its name. Gives the number now chosen.
fn count(ui: &mut Ui, name: &str, now: u16, most: u16) -> u16 {
    widgets::hint(ui, name);
    widgets::row(ui, |ui| number(ui, name, now, most)).unwrap_or(now)
}

fn rest(ui: &mut Ui, state: &State, system: &mut System) {
    if widgets::toggle(ui, &mut system.spire.is_some(), "A Spire") {
        system.spire = system.spire.xor(Some(Spire::default()));
    }
    if let Some(spire) = &mut system.spire {
        spire.nodes = count(ui, "Assimilation Nodes", spire.nodes.into(), 3) as u8;
        widgets::toggle(ui, &mut spire.cube, "A Cube on the Spire");
    }
    for kind in Resource::ALL {
        system.tokens[kind] = count(ui, &format!("{kind} tokens"), system.tokens[kind], 99);
    }
    for faction in state.playing().collect::<Vec<FactionId>>() {
        let agents =
            count(ui, &format!("Agents of the {}", state.side_name(faction)), system.agents_of(faction), 99);
        system.agents.insert(faction, agents);
    }
    system.agents.retain(|_, agents| *agents > 0);
    widgets::toggle(ui, &mut system.unexplored, "Not yet Explored");
    widgets::hint(ui, "Card that Remains in Play");
    let cards = state.catalogue().cards().iter().filter(|it| it.remains).map(|it| (Some(it.id), it.title()));
    widgets::select(ui, &mut system.card, std::iter::once((None, "None".to_owned())).chain(cards));
}
