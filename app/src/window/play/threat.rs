//! The threat view: where each Cube's next Activation may take it.

use std::collections::BTreeMap;

use egui::Ui;
use viewscreen_engine::{Sector, Threat};
use viewscreen_host::play::{Target, Token, percent};

use super::Playing;
use crate::window::client::UiState;
use crate::window::look::{theme, widgets};
use crate::window::map::Ring;

/// The selected Cube's threat, or else every Cube's.
fn in_view<'a>(playing: Playing<'a>, ui_state: &UiState) -> impl Iterator<Item = &'a Threat> {
    let cube = if let Some(Target::Token(Token::Cube(at))) = ui_state.selected { Some(at) } else { None };
    let all = playing.now.threats.get().into_iter().flatten().filter(|_| ui_state.shows_threat);
    all.filter(move |threat| cube.is_none_or(|cube| cube == threat.cube))
}

/// Each Sector is tagged with the highest chance that any one Cube has of ending there.
pub(super) fn marks(playing: Playing<'_>, ui_state: &UiState) -> Vec<Ring> {
    let mut worst: BTreeMap<Sector, f64> = BTreeMap::new();
    for &(at, chance) in in_view(playing, ui_state).flat_map(|threat| &threat.sectors) {
        let held = worst.entry(at).or_default();
        *held = held.max(chance);
    }
    let colour = |chance: f64| theme::tint(theme::AMBER, theme::BAD, (chance * 3.0).min(1.0) as f32);
    worst.into_iter().map(|(at, chance)| Ring { at, colour: colour(chance), tag: percent(chance) }).collect()
}

pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, ui_state: &UiState) {
    let state = playing.state;
    match playing.now.threats.get().filter(|_| ui_state.shows_threat) {
        None if ui_state.shows_threat => _ = widgets::hint(ui, "Working out the Borg's threat…"),
        Some(threats) if threats.is_empty() => {
            _ = widgets::hint(ui, "No Cube is on the map, so there is no threat.")
        }
        _ => {}
    }
    for threat in in_view(playing, ui_state) {
        widgets::card(ui, theme::BORG, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::title(ui, &format!("Threat from {}", state.sector_name(threat.cube)), 20.0, theme::BORG);
            for &(group, chance) in &threat.groups {
                let ships = state.ships_name(group, state.group_size(group));
                let (owner, at) = (state.side_name(group.owner), state.sector_name(group.at));
                widgets::text(ui, &format!("{} to reach the {owner}: {ships} at {at}", percent(chance)));
            }
            if threat.groups.is_empty() {
                widgets::text(ui, "No Ships are within its reach.");
            }
            if threat.elsewhere > 0.0 {
                widgets::hint(
                    ui,
                    &format!("{} to end somewhere not yet on the map.", percent(threat.elsewhere)),
                );
            }
            if !threat.unchecked.is_empty() {
                widgets::coloured(ui, "Some Sectors within its reach have not been checked.", theme::AMBER);
            }
        });
    }
}
