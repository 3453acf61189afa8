//! Every stale Sector on one screen, each filled in with its likeliest answer.

use egui::Ui;
use viewscreen_engine::Value;

use super::check::Draft;
use crate::assist::Contents;
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::table::Table;

#[derive(Default)]
pub(super) struct Stocktake {
    /// The Systems first, then the lanes' Sectors that seem to hold anything, then the rest.
    drafts: Option<Vec<Draft>>,
    /// How many come before the empty Sectors of lanes.
    listed: usize,
    open: Option<usize>,
}

impl Stocktake {
    pub(super) fn checked(&self) -> Vec<Contents> {
        self.drafts.iter().flatten().map(|draft| draft.contents.clone()).collect()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, table: &Table) {
        let state = table.state();
        let drafts = self.drafts.get_or_insert_with(|| {
            let stale = state.sectors().filter(|&at| !state.is_known(Value::Sector(at)));
            let drafts = stale.map(|at| Draft::of(ui, state, &table.assist, at));
            let (listed, empty): (Vec<_>, Vec<_>) =
                drafts.partition(|it| it.contents.system.is_some() || !it.contents.phrases(state).is_empty());
            self.listed = listed.len();
            [listed, empty].concat()
        });
        if drafts.is_empty() {
            widgets::text(ui, "Every Sector is as the app has it.");
        }
        let mut row = |ui: &mut Ui, index: usize, draft: &mut Draft| {
            draft.follow(state);
            let (is_open, name) =
                (self.open == Some(index), format!("Change {}", state.sector_name(draft.contents.at)));
            let change =
                |ui: &mut Ui| Pill::round(if is_open { Icon::Up } else { Icon::Hand }, &name).pressed(ui);
            ui.push_id(index, |ui| {
                widgets::card(ui, theme::SKY, |ui| {
                    ui.horizontal_top(|ui| {
                        if change(ui) {
                            self.open = (!is_open).then_some(index);
                        }
                        draft.glance(ui, state, if is_open { 170.0 } else { 72.0 });
                    });
                    if is_open {
                        draft.edit(ui, state);
                    }
                })
            });
        };
        let (listed, empty) = drafts.split_at_mut(self.listed);
        listed.iter_mut().enumerate().for_each(|(index, draft)| row(ui, index, draft));
        if !empty.is_empty() {
            widgets::fold(ui, "empty", &format!("Lane Sectors that seem empty: {}", empty.len()), |ui| {
                empty.iter_mut().zip(listed.len()..).for_each(|(draft, index)| row(ui, index, draft));
            });
        }
    }
}
