//! Every stale Sector on one screen, each filled in with its likeliest answer.

use egui::Ui;
use viewscreen_engine::Sector;

use super::Request;
use super::check::{Draft, is_accept_keyed};
use crate::assist::Contents;
use crate::window::intent::{Intent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::sheets::{Around, Page};
use crate::window::table::Table;

#[derive(Default)]
pub(super) struct Stocktake {
    /// With none, every stale Sector.
    sectors: Option<Vec<Sector>>,
    /// The Systems first, then the lanes' Sectors that seem to hold anything, then the rest.
    drafts: Option<Vec<Draft>>,
    /// How many come before the empty Sectors of lanes.
    listed: usize,
    open: Option<usize>,
}

/// The Sectors of one check, side by side.
pub(super) struct AllAtOnce(pub(super) Stocktake);

impl Page for AllAtOnce {
    fn title(&self, _: Around<'_>) -> String {
        "Check the table".to_owned()
    }

    fn width(&self) -> f32 {
        1180.0
    }

    fn show(&mut self, ui: &mut Ui, around: Around<'_>, out: &mut Outbox) {
        let Some(table) = around.table else { return };
        let is_pressed = Pill::new("They are all right").icon(Icon::Tick).primary().pressed(ui);
        self.0.show(ui, table);
        if is_pressed || is_accept_keyed(ui) {
            out.extend([Intent::CloseSheet, Request::Confirm(self.0.checked(), Vec::new()).into()]);
        }
    }
}

impl Stocktake {
    pub(super) fn of(sectors: Vec<Sector>) -> Self {
        Self { sectors: Some(sectors), ..Self::default() }
    }

    pub(super) fn checked(&self) -> Vec<Contents> {
        self.drafts.iter().flatten().map(|draft| draft.contents.clone()).collect()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, table: &Table) {
        let state = table.state();
        let drafts = self.drafts.get_or_insert_with(|| {
            let stale = state.sectors().filter(|&at| !table.assist.is_sure_of(state, at));
            let sectors = self.sectors.clone().unwrap_or_else(|| stale.collect());
            let drafts = sectors.into_iter().map(|at| Draft::of(ui, state, &table.assist, at));
            let (listed, empty): (Vec<_>, Vec<_>) = drafts.partition(|it| {
                self.sectors.is_some()
                    || it.contents.system.is_some()
                    || !it.contents.phrases(state).is_empty()
            });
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
        let count = ((ui.available_width() / 360.0) as usize).clamp(1, 3);
        let mut grid = |ui: &mut Ui, drafts: &mut [Draft], first: usize| {
            widgets::columns_of(ui, count, 200.0, |ui, column| {
                let own = drafts.iter_mut().zip(first..).skip(column).step_by(count);
                own.for_each(|(draft, index)| row(ui, index, draft));
            });
        };
        let (listed, empty) = drafts.split_at_mut(self.listed);
        grid(ui, listed, 0);
        if !empty.is_empty() {
            widgets::fold(ui, "empty", &format!("Lane Sectors that seem empty: {}", empty.len()), |ui| {
                grid(ui, empty, listed.len());
            });
        }
    }
}
