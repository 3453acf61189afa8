//! The cards of a check, in rows. The open one has its editor under its row.

use egui::Ui;
use viewscreen_engine::{State, Value};
use viewscreen_host::assist::{Assist, Check, by_console};

use super::console;
use super::draft::SectorDraft;
use crate::window::client::Outbox;
use crate::window::look::theme;

const LEAST_CARD_WIDTH: f32 = 250.0;

#[derive(Clone, Default)]
pub(super) struct CheckGrid {
    drafts: Vec<SectorDraft>,
    consoles: Vec<Vec<Value>>,
    open: Option<usize>,
    /// Whether the editor has yet to be scrolled into view.
    is_just_opened: bool,
}

impl CheckGrid {
    /// A Sector that is alone begins open.
    pub(super) fn of(ui: &Ui, state: &State, assist: &Assist, check: Check) -> Self {
        let mut grid = Self { consoles: by_console(&check.consoles), ..Self::default() };
        grid.add(ui, state, assist, check);
        Self { open: (grid.drafts.len() == 1).then_some(0), ..grid }
    }

    pub(super) fn shut(self) -> Self {
        Self { open: None, ..self }
    }

    /// Puts cards for those of its Sectors that have none before the others.
    pub(super) fn add(&mut self, ui: &Ui, state: &State, assist: &Assist, mut check: Check) {
        check.sectors.retain(|new| self.drafts.iter().all(|draft| draft.contents.at != new.at));
        self.open = self.open.map(|index| index + check.sectors.len());
        let drafts =
            check.sectors.into_iter().map(|it| SectorDraft::of(ui, state, assist, it, &check.left_out));
        self.drafts.splice(0..0, drafts);
    }

    pub(super) fn len(&self) -> usize {
        self.drafts.len() + self.consoles.len()
    }

    /// As the cards now stand.
    pub(super) fn check(&self) -> Check {
        Check {
            sectors: self.drafts.iter().map(|draft| draft.contents.clone()).collect(),
            left_out: self.drafts.iter().flat_map(|draft| draft.left_out.iter().copied()).collect(),
            consoles: self.consoles.concat(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &State, assist: &Assist, out: &mut Outbox) {
        self.drafts.iter_mut().for_each(|draft| draft.follow(state));
        let fitting = ((ui.available_width() + theme::GAP) / (LEAST_CARD_WIDTH + theme::GAP)) as usize;
        let (columns, open) = (fitting.clamp(1, 4), self.open);
        for first in (0..self.len()).step_by(columns) {
            let row = first..(first + columns).min(self.len());
            ui.columns(columns, |cells| {
                for (index, cell) in row.clone().zip(cells) {
                    let layout = egui::Layout::top_down(egui::Align::Min);
                    cell.push_id(index, |ui| {
                        ui.with_layout(layout, |ui| self.card(ui, state, assist, index, out))
                    });
                }
            });
            if let Some(index) = open.filter(|index| row.contains(index)) {
                let editor = ui.push_id(("editor", index), |ui| self.editor(ui, state, index, out));
                if std::mem::take(&mut self.is_just_opened) {
                    editor.response.scroll_to_me(None);
                }
            }
        }
        if self.open != open {
            self.is_just_opened = true;
            ui.request_repaint();
        }
    }

    fn console(&self, index: usize) -> &[Value] {
        index.checked_sub(self.drafts.len()).and_then(|it| self.consoles.get(it)).map_or(&[], Vec::as_slice)
    }

    fn card(&mut self, ui: &mut Ui, state: &State, assist: &Assist, index: usize, out: &mut Outbox) {
        let is_open = self.open == Some(index);
        let is_pressed = match self.drafts.get_mut(index) {
            Some(draft) => draft.card(ui, state, assist, is_open),
            None => console::card(ui, state, self.console(index), is_open, out),
        };
        if is_pressed {
            self.open = (!is_open).then_some(index);
        }
    }

    fn editor(&mut self, ui: &mut Ui, state: &State, index: usize, out: &mut Outbox) {
        match self.drafts.get_mut(index) {
            Some(draft) => draft.edit(ui, state),
            None => console::edit(ui, state, self.console(index), out),
        }
    }
}
