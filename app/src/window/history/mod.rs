//! The audit's screens. They only read the session.

mod board;
mod charts;
mod dispute;
mod entry;
mod files;
mod ledgers;
mod photo;
mod question;
mod rulings;
mod what_if;

use std::path::PathBuf;

use dispute::Dispute;
use egui::{Rect, Ui};
use entry::SelectedEntry;
use photo::PhotoCache;
use viewscreen_engine::FactionId;
use viewscreen_host::audit::{Course, Ledger, Tally, Timeline, tallies};
use viewscreen_host::session::Session;
use viewscreen_host::store::{self, Backup};
pub(super) use what_if::what_if_banner;

use crate::window::client::{HistoryIntent, HistoryTab, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::timeline::EntryList;

const VIEWS: [(HistoryTab, &str); 6] = [
    (HistoryTab::Timeline, "Timeline"),
    (HistoryTab::Photos, "Photos"),
    (HistoryTab::Ledgers, "Ledgers"),
    (HistoryTab::Dice, "Dice"),
    (HistoryTab::Course, "Course"),
    (HistoryTab::Files, "Export and backups"),
];

/// What the players are looking at in one game's record.
#[derive(Default)]
pub(crate) struct History {
    pub(super) is_open: bool,
    view: HistoryTab,
    timeline: Timeline,
    figures: Figures,
    list: EntryList,
    selection: Option<SelectedEntry>,
    ask: Option<Dispute>,
    cache: PhotoCache,
    ledger_player: Option<FactionId>,
    /// Where exports go, as typed.
    pub(super) folder: String,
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

impl History {
    /// Opens on the latest entry or photo.
    pub(super) fn open(&mut self, view: HistoryTab, session: &Session, folder: impl FnOnce() -> PathBuf) {
        (self.is_open, self.view, self.ask, self.selection) = (true, view, None, None);
        self.list = EntryList::default();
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
        self.selection = Some(SelectedEntry::of(
            Record { session, timeline: &self.timeline },
            entry,
            self.selection.take(),
        ));
    }

    /// Fills `ui`, and gives the area for notices.
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, out: &mut Outbox) -> Rect {
        self.catch_up(session);
        let back = |ui: &mut Ui| Pill::new("Back to the table").icon(Icon::Back).primary().pressed(ui);
        let (_, is_closed) = widgets::split(ui, |ui| widgets::select(ui, &mut self.view, VIEWS), back);
        if is_closed {
            out.push(HistoryIntent::Close);
        }
        let (body, state) = (ui.available_rect_before_wrap(), session.game().state());
        let record = Record { session, timeline: &self.timeline };
        match self.view {
            HistoryTab::Timeline => self.show_timeline(ui, body, session, out),
            HistoryTab::Photos => {
                let ask = self.ask.get_or_insert_with(|| Dispute::latest(session));
                ask.show(ui, body, record, &mut self.cache, out);
            }
            HistoryTab::Ledgers => {
                let (ledgers, player) = (&self.figures.ledgers, &mut self.ledger_player);
                if let Some(entry) = pane(ui, "ledgers", body, |ui| ledgers::show(ui, state, ledgers, player))
                {
                    (self.view, self.list) = (HistoryTab::Timeline, EntryList::default());
                    self.select(session, entry);
                }
            }
            HistoryTab::Dice => pane(ui, "dice", body, |ui| charts::dice(ui, state, &self.figures.tallies)),
            HistoryTab::Course => {
                pane(ui, "course", body, |ui| charts::course(ui, state, &self.figures.course))
            }
            HistoryTab::Files => pane(ui, "files", body, |ui| {
                files::show(ui, session, &mut self.folder, &self.figures.backups, out)
            }),
        }
        body
    }

    fn show_timeline(&mut self, ui: &mut Ui, body: Rect, session: &Session, out: &mut Outbox) {
        let (left, right) = cut_left(body, (body.width() * 0.3).clamp(290.0, 420.0));
        let selected = self.selection.as_ref().map(|it| it.entry);
        let chosen = pane(ui, "list", left, |ui| {
            self.list.show(ui, &self.timeline, Some(session.game().state()), selected)
        });
        if let Some(entry) =
            chosen.or(self.timeline.episodes().last().map(|it| it.lead).filter(|_| selected.is_none()))
        {
            self.select(session, entry);
            ui.request_repaint();
        }
        let (record, Some(selection)) = (Record { session, timeline: &self.timeline }, &mut self.selection)
        else {
            return;
        };
        if selection.show(ui, right, record, &mut self.cache, out) {
            (self.view, self.ask) = (HistoryTab::Photos, Some(Dispute::at_entry(session, selection.entry)));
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
