//! The audit's screens. They only read the session; what they want done goes out as a [`Request`].

mod ask;
mod board;
mod charts;
mod entry;
mod files;
mod ledgers;
mod list;
mod photo;
mod question;
mod requests;
mod rescue;
mod rulings;
mod what_if;

use std::path::PathBuf;

use ask::Ask;
use egui::{Key, Modifiers, Rect, Ui};
use entry::Selection;
use list::List;
use photo::Darkroom;
pub(crate) use requests::Request;
pub(super) use rescue::offer_rescue;
use viewscreen_engine::FactionId;
pub(super) use what_if::WhatIf;

use super::intent::Outbox;
use super::look::{Icon, Pill, theme, widgets};
use crate::audit::{Course, Ledger, Tally, Timeline, tallies};
use crate::session::Session;
use crate::store::{self, Backup};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum View {
    #[default]
    Timeline,
    Photos,
    Ledgers,
    Dice,
    Course,
    Files,
}

const VIEWS: [(View, &str); 6] = [
    (View::Timeline, "Timeline"),
    (View::Photos, "Photos"),
    (View::Ledgers, "Ledgers"),
    (View::Dice, "Dice"),
    (View::Course, "Course"),
    (View::Files, "Export and backups"),
];

/// What the players are looking at in one game's record.
#[derive(Default)]
pub(crate) struct Audit {
    pub(super) is_open: bool,
    view: View,
    timeline: Timeline,
    figures: Figures,
    list: List,
    selection: Option<Selection>,
    ask: Option<Ask>,
    darkroom: Darkroom,
    ledger_player: Option<FactionId>,
    /// Where exports go, as typed.
    folder: String,
}

/// What is worked out once per entry.
#[derive(Default)]
struct Figures {
    ledgers: Vec<Ledger>,
    tallies: Vec<Tally>,
    course: Course,
    backups: Vec<Backup>,
}

/// What every view reads.
#[derive(Clone, Copy)]
struct Record<'a> {
    session: &'a Session,
    timeline: &'a Timeline,
}

impl Audit {
    /// Opens on the latest entry or photo.
    fn open(&mut self, view: View, session: &Session, folder: impl FnOnce() -> PathBuf) {
        (self.is_open, self.view, self.ask, self.selection) = (true, view, None, None);
        self.list = List::default();
        self.figures.backups = session.path().map(store::backups_of).unwrap_or_default();
        if self.folder.is_empty() {
            self.folder = folder().display().to_string();
        }
    }

    fn catch_up(&mut self, session: &Session) {
        let game = session.game();
        if self.timeline.catch_up(game) {
            let ledger = |player: FactionId| Ledger::of(player, game, &self.timeline);
            self.figures.ledgers = game.state().players().iter().map(|it| ledger(it.faction)).collect();
            (self.figures.tallies, self.figures.course) = (tallies(game), Course::of(game));
        }
    }

    fn select(&mut self, session: &Session, entry: usize) {
        self.selection = Some(Selection::of(session.game(), entry, self.selection.take()));
    }

    /// Fills `ui`, and gives the area for notices.
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, out: &mut Outbox) -> Rect {
        self.catch_up(session);
        let back = |ui: &mut Ui| Pill::new("Back to the table").icon(Icon::Back).primary().pressed(ui);
        let (_, is_closed) = widgets::split(ui, |ui| widgets::select(ui, &mut self.view, VIEWS), back);
        if is_closed {
            out.push(Request::Close);
        }
        let (body, state) = (ui.available_rect_before_wrap(), session.game().state());
        let record = Record { session, timeline: &self.timeline };
        match self.view {
            View::Timeline => self.show_timeline(ui, body, session, out),
            View::Photos => {
                let ask = self.ask.get_or_insert_with(|| Ask::latest(session));
                ask.show(ui, body, record, &mut self.darkroom, out);
            }
            View::Ledgers => {
                let (ledgers, player) = (&self.figures.ledgers, &mut self.ledger_player);
                if let Some(entry) = pane(ui, "ledgers", body, |ui| ledgers::show(ui, state, ledgers, player))
                {
                    (self.view, self.list) = (View::Timeline, List::default());
                    self.select(session, entry);
                }
            }
            View::Dice => pane(ui, "dice", body, |ui| charts::dice(ui, state, &self.figures.tallies)),
            View::Course => pane(ui, "course", body, |ui| charts::course(ui, state, &self.figures.course)),
            View::Files => pane(ui, "files", body, |ui| {
                files::show(ui, session, &mut self.folder, &self.figures.backups, out)
            }),
        }
        body
    }

    fn show_timeline(&mut self, ui: &mut Ui, body: Rect, session: &Session, out: &mut Outbox) {
        let (left, right) = cut_left(body, (body.width() * 0.3).clamp(290.0, 420.0));
        let record = Record { session, timeline: &self.timeline };
        let selected = self.selection.as_ref().map(|it| it.entry);
        let chosen = pane(ui, "list", left, |ui| self.list.show(ui, record, selected));
        if let Some(entry) = chosen.or(selected.is_none().then(|| session.times().len().saturating_sub(1))) {
            self.select(session, entry);
            ui.request_repaint();
        }
        let (record, Some(selection)) = (Record { session, timeline: &self.timeline }, &mut self.selection)
        else {
            return;
        };
        if selection.show(ui, right, record, &mut self.darkroom, out) {
            (self.view, self.ask) = (View::Photos, Some(Ask::at_entry(session, selection.entry)));
        }
    }
}

/// A panel that fills `rect`.
fn pane<R>(ui: &mut Ui, salt: &str, rect: Rect, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.painter().rect_filled(rect, theme::ROUND, theme::PANEL);
    widgets::region(ui, salt, rect.shrink(10.0), add)
}

fn cut_left(rect: Rect, width: f32) -> (Rect, Rect) {
    (rect.with_max_x(rect.left() + width), rect.with_min_x(rect.left() + width + theme::GAP))
}

fn cut_top(rect: Rect, height: f32) -> (Rect, Rect) {
    (rect.with_max_y(rect.top() + height), rect.with_min_y(rect.top() + height + theme::GAP))
}

/// One step back or on, if one of two keys has been pressed.
fn step_by_keys(ui: &Ui, back: Key, on: Key) -> Option<isize> {
    let is_pressed = |key: Key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let step = [(back, -1), (on, 1)].into_iter().find(|(key, _)| is_pressed(*key))?.1;
    // Otherwise an arrow key also moves the focus.
    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    Some(step)
}
