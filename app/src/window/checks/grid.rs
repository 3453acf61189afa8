//! The cards of a check, in rows. The open one has its editor under its row.

use egui::Ui;
use viewscreen_engine::{Card, Sector, State, Value};
use viewscreen_host::assist::{Assist, Census, Check, by_console};

use super::draft::SectorDraft;
use super::{console, new_systems, route};
use crate::window::client::Outbox;
use crate::window::look::{theme, widgets};

const LEAST_CARD_WIDTH: f32 = 250.0;

#[derive(Clone, Default)]
pub(super) struct CheckGrid {
    drafts: Vec<SectorDraft>,
    /// The Sectors that seem bare. They share one question, until one is pressed.
    route: Vec<SectorDraft>,
    /// Whether the map is in view, with the route highlighted.
    pub(super) is_on_map: bool,
    consoles: Vec<Vec<Value>>,
    /// Few games have any that is untracked, so it gets a line and no card.
    has_borg_tech: bool,
    /// Whether Systems may have been laid that the app has not been told of.
    has_map: bool,
    open: Option<usize>,
    /// Whether the editor has yet to be scrolled into view.
    is_just_opened: bool,
}

impl CheckGrid {
    /// A Sector that is alone begins open.
    pub(super) fn of(ui: &Ui, state: &State, assist: &Assist, check: Check) -> Self {
        let is_alone = check.sectors.len() == 1;
        let (apart, consoles): (Vec<_>, Vec<_>) =
            check.consoles.iter().partition(|&&it| matches!(it, Value::BorgTech | Value::Map));
        let drafts =
            check.sectors.iter().map(|it| SectorDraft::of(ui, state, assist, it.clone(), &check.left_out));
        let (route, drafts) = drafts.partition(|it| !is_alone && check.is_bare(state, &it.contents));
        Self {
            drafts,
            route,
            consoles: by_console(&consoles),
            has_borg_tech: apart.contains(&Value::BorgTech),
            has_map: apart.contains(&Value::Map),
            open: is_alone.then_some(0),
            ..Self::default()
        }
    }

    /// Opens a Sector's editor, with a card for it if it was on the route.
    pub(super) fn open(&mut self, at: Sector) {
        let is_it = |draft: &SectorDraft| draft.contents.at == at;
        self.drafts.extend(self.route.extract_if(.., |it| is_it(it)));
        if let Some(index) = self.drafts.iter().position(is_it) {
            (self.open, self.is_just_opened) = (Some(index), true);
        }
    }

    /// Those with cards, and the route.
    pub(super) fn sectors(&self) -> (Vec<Sector>, Vec<Sector>) {
        [&self.drafts, &self.route].map(|drafts| drafts.iter().map(|it| it.contents.at).collect()).into()
    }

    pub(super) fn shut(self) -> Self {
        Self { open: None, ..self }
    }

    /// Puts cards for those of its Sectors that have none before the others.
    pub(super) fn add(&mut self, ui: &Ui, state: &State, assist: &Assist, mut check: Check) {
        check.sectors.retain(|new| self.drafts.iter().all(|draft| draft.contents.at != new.at));
        self.route.retain(|draft| check.sectors.iter().all(|new| draft.contents.at != new.at));
        self.open = self.open.map(|index| index + check.sectors.len());
        let drafts =
            check.sectors.into_iter().map(|it| SectorDraft::of(ui, state, assist, it, &check.left_out));
        self.drafts.splice(0..0, drafts);
    }

    /// How many questions it puts.
    pub(super) fn len(&self) -> usize {
        self.cards() + usize::from(!self.route.is_empty())
    }

    fn cards(&self) -> usize {
        self.drafts.len() + self.consoles.len()
    }

    /// As the cards now stand.
    pub(super) fn check(&self) -> Check {
        let drafts = || self.drafts.iter().chain(&self.route);
        Check {
            sectors: drafts().map(|draft| draft.contents.clone()).collect(),
            left_out: drafts().flat_map(|draft| draft.left_out.iter().copied()).collect(),
            consoles: self
                .consoles
                .iter()
                .flatten()
                .copied()
                .chain(self.has_borg_tech.then_some(Value::BorgTech))
                .chain(self.has_map.then_some(Value::Map))
                .collect(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &State, assist: &Assist, out: &mut Outbox) {
        self.drafts.iter_mut().chain(&mut self.route).for_each(|draft| draft.follow(state));
        self.drafts.extend(self.route.extract_if(.., |it| Census::of(&it.contents) != Census::default()));
        if self.has_map {
            new_systems::card(ui, state, out);
        }
        let (_, bare) = self.sectors();
        if let Some(at) = (!bare.is_empty()).then(|| route::card(ui, state, &bare, self.is_on_map)).flatten()
        {
            self.open(at);
        }
        let fitting = ((ui.available_width() + theme::GAP) / (LEAST_CARD_WIDTH + theme::GAP)) as usize;
        let (columns, open) = (fitting.clamp(1, 4), self.open);
        for first in (0..self.cards()).step_by(columns) {
            let row = first..(first + columns).min(self.cards());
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
        if self.has_borg_tech {
            let held = state.borg_turn_tech().filter(|card| state.holder(card.id).is_some());
            let held = held.map(Card::title).reduce(|all, next| format!("{all}, {next}"));
            let label = format!("Borg Tech: {}", held.as_deref().unwrap_or("nobody holds any"));
            widgets::fold(ui, "tech", &label, |ui| {
                _ = console::card(ui, state, &[Value::BorgTech], false, out)
            });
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
