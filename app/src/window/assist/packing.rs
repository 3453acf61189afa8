//! The last check before packing away, and the pieces to put back afterwards.

use egui::Ui;

use super::Request;
use super::stocktake::Stocktake;
use crate::assist::{List, pieces_to_put_back};
use crate::window::intent::{Intent, Outbox};
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};
use crate::window::sheets::{Around, Page};

#[derive(Default)]
pub(crate) struct PackAway {
    stocktake: Stocktake,
}

impl Page for PackAway {
    fn title(&self, _: Around<'_>) -> String {
        "A last check".to_owned()
    }

    fn width(&self) -> f32 {
        1180.0
    }

    fn show(&mut self, ui: &mut Ui, around: Around<'_>, out: &mut Outbox) {
        let Some(table) = around.table else { return };
        let advice = |ui: &mut Ui| {
            widgets::text(ui, "Leave every piece where it is, and put right what is wrong here.")
        };
        let pack = |ui: &mut Ui| Pill::new("All right: pack away").icon(Icon::Tick).primary().pressed(ui);
        let is_pressed = widgets::split(ui, advice, pack).1;
        self.stocktake.show(ui, table);
        out.extend(is_pressed.then(|| Request::PackAway(self.stocktake.checked())));
    }
}

#[derive(Default)]
pub(super) struct PutBack {
    lists: Option<Vec<List>>,
}

impl Page for PutBack {
    fn title(&self, _: Around<'_>) -> String {
        "Put the pieces back".to_owned()
    }

    fn width(&self) -> f32 {
        1100.0
    }

    fn show(&mut self, ui: &mut Ui, around: Around<'_>, out: &mut Outbox) {
        let Some(table) = around.table else { return };
        if Pill::new("Everything is back").icon(Icon::Tick).primary().pressed(ui) {
            out.extend([Intent::CloseSheet, Request::TableIsReady.into()]);
        }
        lists(ui, table.state(), self.lists.get_or_insert_with(|| pieces_to_put_back(table.state())));
    }
}

pub(super) fn lists(ui: &mut Ui, state: &viewscreen_engine::State, lists: &[List]) {
    let count = ((ui.available_width() / 330.0) as usize).clamp(1, 4);
    widgets::columns_of(ui, count, 200.0, |ui, column| {
        for list in lists.iter().skip(column).step_by(count) {
            let colour = list.owner.map_or(theme::SKY, |it| Emblem::of(state.catalogue(), it).colour);
            widgets::card(ui, colour, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::title(ui, &list.title, 21.0, theme::TEXT);
                list.lines.iter().for_each(|line| drop(widgets::text(ui, line)));
            });
        }
    });
}
