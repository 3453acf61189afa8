//! One question for all the Sectors of a check that seem to hold no piece.

use std::collections::BTreeMap;

use egui::Ui;
use viewscreen_engine::{LaneId, Sector, State};

use crate::window::look::{Pill, theme, widgets};

const LINE_HEIGHT: f32 = 28.0;
/// Longer lists are folded away.
const MOST_LANES_LISTED: usize = 5;

/// Gives the Sector that was pressed, because something is there after all.
pub(super) fn card(ui: &mut Ui, state: &State, route: &[Sector], is_on_map: bool) -> Option<Sector> {
    let mut lanes: BTreeMap<LaneId, BTreeMap<u8, Sector>> = BTreeMap::new();
    for &at in route {
        if let Sector::Lane(id, index) = at {
            lanes.entry(id).or_default().insert(index, at);
        }
    }
    let question = match (lanes.is_empty(), is_on_map) {
        (true, _) => "Are these Systems bare?",
        (false, true) => "Is the highlighted route clear?",
        (false, false) => "Are these Sectors clear?",
    };
    let mut pressed = None;
    let mut button = |ui: &mut Ui, label: &str, at: Sector| {
        let name = format!("Change {}", state.sector_name(at));
        if Pill::new(label).named(&name).fill(theme::LINE).height(LINE_HEIGHT).pressed(ui) {
            pressed = Some(at);
        }
    };
    widgets::card(ui, theme::AMBER, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::title(ui, question, 23.0, theme::TEXT);
        widgets::hint(ui, "Press any that has a Ship, a Cube or a Node.");
        ui.horizontal_wrapped(|ui| {
            route.iter().filter_map(|at| at.system()).for_each(|it| button(ui, it.as_str(), it.into()));
        });
        let mut list = |ui: &mut Ui| {
            for (&id, sectors) in &lanes {
                ui.horizontal_wrapped(|ui| {
                    sectors.iter().for_each(|(index, &at)| button(ui, &index.to_string(), at));
                    widgets::hint(ui, &format!("on {}", state.lane_name(id)));
                });
            }
        };
        match lanes.len() {
            ..=MOST_LANES_LISTED => list(ui),
            count => widgets::fold(ui, "lanes", &format!("Sectors of {count} lanes"), list),
        }
    });
    pressed
}
