//! Every stale Sector on one screen, each filled in with its likeliest answer.

use egui::Ui;
use viewscreen_engine::{State, Value};

use super::Request;
use super::check::accept_bar;
use super::draft::Draft;
use super::grid::Grid;
use crate::assist::Contents;
use crate::window::intent::{Intent, Outbox};
use crate::window::look::widgets;
use crate::window::sheets::{Around, Page};
use crate::window::table::Table;

/// The Sectors that seem to hold anything or are Systems, then the lanes' empty ones. None until first shown.
#[derive(Default)]
pub(crate) struct Stocktake(Option<(Grid, Grid)>);

impl Stocktake {
    pub(super) fn checked(&self) -> Vec<Contents> {
        self.0.iter().flat_map(|(listed, empty)| [listed.sectors(), empty.sectors()]).flatten().collect()
    }

    /// `consoles` are shown after the Sectors.
    pub(super) fn cards(&mut self, ui: &mut Ui, table: &Table, consoles: &[Value], out: &mut Outbox) {
        let state: &State = table.state();
        let (listed, empty) = self.0.get_or_insert_with(|| {
            let stale = state.sectors().filter(|&at| !table.assist.is_sure_of(state, at));
            let drafts = stale.map(|at| Draft::of(ui, state, &table.assist, table.assist.suggest(state, at)));
            let (listed, empty): (Vec<Draft>, Vec<Draft>) =
                drafts.partition(|it| it.contents.system.is_some() || !it.contents.phrases(state).is_empty());
            (Grid::new(listed, consoles), Grid::new(empty, &[]))
        });
        if listed.len() + empty.len() == 0 {
            widgets::text(ui, "Every Sector is as the app has it.");
        }
        listed.show(ui, state, out);
        if empty.len() > 0 {
            widgets::fold(ui, "empty", &format!("Lane Sectors that seem empty: {}", empty.len()), |ui| {
                ui.push_id("empty", |ui| empty.show(ui, state, out));
            });
        }
    }
}

impl Page for Stocktake {
    fn title(&self, _: Around<'_>) -> String {
        "Check the table".to_owned()
    }

    fn width(&self) -> f32 {
        super::SHEET_WIDTH
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, around: Around<'_>, out: &mut Outbox) {
        let Some(table) = around.table else { return };
        let is_accepted: bool = accept_bar(ui, "Put right what is wrong.", "They are all right", true);
        self.cards(ui, table, &[], out);
        if is_accepted {
            out.extend([Intent::CloseSheet, Request::Confirm(self.checked(), Vec::new(), Vec::new()).into()]);
        }
    }
}
