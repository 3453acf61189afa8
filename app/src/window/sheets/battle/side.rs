//! One side of the calculator, as rows of buttons.

use egui::{Ui, vec2};
use viewscreen_engine::State;
use viewscreen_host::play::calculator::{Calculator, FormButton, Row, Setting};

use crate::window::look::{Emblem, Icon, Pill, widgets};

pub(super) const BUTTON_HEIGHT: f32 = 32.0;
/// Up to this many numbers fit beside their label.
const MOST_BESIDE: usize = 6;

pub(super) fn show(ui: &mut Ui, state: &State, calculator: &mut Calculator, index: usize, role: &str) {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    widgets::heading(ui, role);
    let mut pressed = None;
    for section in calculator.form(state, index) {
        let mut rows =
            |ui: &mut Ui| section.rows.iter().for_each(|it| pressed = row(ui, state, role, it).or(pressed));
        match &section.fold {
            Some(fold) => {
                let (label, name) =
                    (format!("{}: {}", fold.name, fold.summary), format!("{role} {}", fold.name));
                widgets::fold_with(
                    ui,
                    (index, fold.name),
                    Pill::new(&label).named(&name).height(BUTTON_HEIGHT),
                    rows,
                )
            }
            None => rows(ui),
        }
    }
    pressed.into_iter().for_each(|setting| calculator.set(state, index, setting));
    if index > 1 && Pill::new("Leave them out").icon(Icon::Close).height(BUTTON_HEIGHT).pressed(ui) {
        calculator.remove_defender(index);
    }
}

fn row(ui: &mut Ui, state: &State, role: &str, row: &Row) -> Option<Setting> {
    let whose = format!("{role} {}", row.label);
    let press = |ui: &mut Ui, it: &FormButton| {
        let name = format!("{}: {}", whose.trim_end(), it.label);
        let pill = Pill::new(&it.label).named(&name).selected(it.is_on).height(BUTTON_HEIGHT);
        let pill = match it.setting {
            Setting::Side(side) => pill.emblem(Emblem::of(state.catalogue(), side)),
            _ if row.are_switches => pill.icon(if it.is_on { Icon::Tick } else { Icon::Unticked }),
            _ => pill,
        };
        pill.pressed(ui).then_some(it.setting)
    };
    if !row.label.is_empty() && !row.are_switches && row.buttons.len() <= MOST_BESIDE {
        let buttons =
            |ui: &mut Ui| row.buttons.iter().rev().fold(None, |pressed, it| press(ui, it).or(pressed));
        return widgets::split(ui, |ui| widgets::text(ui, &row.label), buttons).1;
    } else if !row.label.is_empty() {
        widgets::text(ui, &row.label);
    }
    widgets::row(ui, |ui| row.buttons.iter().fold(None, |pressed, it| press(ui, it).or(pressed)))
}
