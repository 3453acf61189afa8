//! The last check before packing away, and the pieces to put back afterwards.

use egui::Ui;
use viewscreen_engine::State;
use viewscreen_host::Deed;
use viewscreen_host::assist::{PackingList, pieces_to_put_back};

use super::check::accept_bar;
use super::stocktake::Stocktake;
use crate::window::client::{Intent, Outbox, Page, SheetContext};
use crate::window::look::{Emblem, theme, widgets};

/// About as many as fit across a list.
const LINE_LETTERS: usize = 48;

#[derive(Default)]
pub(crate) struct PackAway {
    stocktake: Stocktake,
}

impl Page for PackAway {
    fn title(&self, _: SheetContext<'_>) -> String {
        "A last check".to_owned()
    }

    fn width(&self) -> f32 {
        super::SHEET_WIDTH
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(client) = context.client else { return };
        let advice = "Leave every piece where it is, and put right what is wrong here.";
        let is_pressed = accept_bar(ui, advice, "All right: pack away", false);
        self.stocktake.cards(ui, client, &[], out);
        out.extend(is_pressed.then(|| Deed::PackAway(self.stocktake.check().checked(client.state()))));
    }
}

#[derive(Default)]
pub(crate) struct PutBack {
    lists: Option<Vec<PackingList>>,
}

impl Page for PutBack {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Put the pieces back".to_owned()
    }

    fn width(&self) -> f32 {
        super::SHEET_WIDTH
    }

    fn lays_out_pieces(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(client) = context.client else { return };
        if accept_bar(ui, "Put every piece on the table first.", "Everything is back", true) {
            out.extend([Intent::CloseSheet, Deed::TableIsReady.into()]);
        }
        lists(ui, client.state(), self.lists.get_or_insert_with(|| pieces_to_put_back(client.state())));
    }
}

pub(super) fn lists(ui: &mut Ui, state: &State, lists: &[PackingList]) {
    let count = ((ui.available_width() / 330.0) as usize).clamp(1, 4);
    // Each goes under the shortest column so far.
    let mut columns: Vec<(usize, Vec<&PackingList>)> = vec![Default::default(); count];
    for list in lists {
        let Some((lines, column)) = columns.iter_mut().min_by_key(|it| it.0) else { continue };
        *lines += 2 + list.lines.iter().map(|line| 1 + line.len() / LINE_LETTERS).sum::<usize>();
        column.push(list);
    }
    widgets::columns_of(ui, count, 200.0, |ui, column| {
        for list in columns.get(column).into_iter().flat_map(|it| &it.1) {
            let colour = list.owner.map_or(theme::SKY, |it| Emblem::of(state.catalogue(), it).colour);
            widgets::card(ui, colour, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::title(ui, &list.title, 21.0, theme::TEXT);
                list.lines.iter().for_each(|line| drop(widgets::text(ui, line)));
            });
        }
    });
}
