//! The selected entry: the board and photos of its moment, what it did, and a challenge to it.

use std::ops::RangeInclusive;

use egui::{Rect, Ui};
use viewscreen_engine::{Change, Entry, Game, Line, LineKind};
use viewscreen_host::Deed;
use viewscreen_host::audit::{Challenge, Remedy, Row, Scope, photos_round};

use super::board::Board;
use super::photo::PhotoCache;
use super::rulings;
use super::{Record, cut_left, cut_top, pane};
use crate::window::client::{HistoryIntent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::map::MapView;
use crate::window::timeline::{self, VerdictForm};

/// Narrower than this, the words go under the board.
const SIDE_BY_SIDE_WIDTH: f32 = 760.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Aspect {
    Before,
    #[default]
    After,
    Photos,
    Challenge,
}

pub(super) struct SelectedEntry {
    pub(super) entry: usize,
    /// The whole episode, if the entry leads one.
    entries: RangeInclusive<usize>,
    before: Board,
    after: Board,
    map: MapView,
    aspect: Aspect,
    /// Worked out when first asked for. Not every entry has one.
    challenge: Option<Option<Challenge>>,
    verdict: VerdictForm,
}

impl SelectedEntry {
    /// The way of looking carries over from the `last` selection.
    pub(super) fn of(Record { session, timeline }: Record<'_>, entry: usize, last: Option<Self>) -> Self {
        let led = timeline.episode_of(entry).filter(|it| it.lead == entry);
        let (game, entries) = (session.game(), led.map_or(entry..=entry, |it| it.entries.clone()));
        let (map, aspect) = last.map(|it| (it.map, it.aspect)).unwrap_or_default();
        let (before, after) =
            (Board::of(game.state_before(entry)), Board::of(game.state_after(*entries.end())));
        Self { entry, entries, before, after, map, aspect, challenge: None, verdict: VerdictForm::default() }
    }

    /// Says whether the players want to pose a question on this moment.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        record: Record<'_>,
        cache: &mut PhotoCache,
        out: &mut Outbox,
    ) -> bool {
        let Some(row) = record.timeline.row(self.entry) else { return false };
        let rows = record.timeline.rows().get(self.entries.clone()).unwrap_or_default();
        let sectors = rows.iter().flat_map(|row| &row.sectors).copied();
        let (scene, words) = match rect.width() >= SIDE_BY_SIDE_WIDTH {
            true => cut_left(rect, rect.width() - (rect.width() * 0.38).min(440.0)),
            false => cut_top(rect, rect.height() * 0.6),
        };
        let (tabs, scene) = cut_top(scene, theme::TOUCH);
        let aspects = [
            (Aspect::Before, "Before"),
            (Aspect::After, "After"),
            (Aspect::Photos, "Camera"),
            (Aspect::Challenge, "Challenge"),
        ];
        widgets::region(ui, "aspects", tabs, |ui| widgets::select(ui, &mut self.aspect, aspects));
        match self.aspect {
            Aspect::Before => _ = self.before.show(ui, scene, &mut self.map, sectors),
            Aspect::After => _ = self.after.show(ui, scene, &mut self.map, sectors),
            Aspect::Photos => pane(ui, "photos", scene, |ui| self.photos(ui, record, cache)),
            Aspect::Challenge => {
                pane(ui, "challenge", scene, |ui| self.challenge(ui, record.session.game(), out))
            }
        }
        pane(ui, "entry", words, |ui| {
            widgets::scroll(ui, "words", |ui| {
                describe(ui, record, row, rows);
                self.actions(ui, out)
            })
        })
    }

    fn photos(&self, ui: &mut Ui, Record { session, .. }: Record<'_>, cache: &mut PhotoCache) {
        let photos = photos_round(session.photos(), self.entry);
        if photos.is_empty() {
            widgets::hint(ui, "This game has no photos. The camera keeps one each time the table settles.");
        }
        let (rect, columns) = (ui.max_rect(), photos.len().div_ceil(2));
        let size = rect.size() / egui::vec2(columns as f32, photos.len().min(2) as f32);
        for (index, photo) in photos.iter().enumerate() {
            let corner = rect.min + size * egui::vec2((index / 2) as f32, (index % 2) as f32);
            cache.show(ui, Rect::from_min_size(corner, size).shrink(2.0), session, photo);
        }
    }

    fn challenge(&mut self, ui: &mut Ui, game: &Game, out: &mut Outbox) {
        widgets::scroll(ui, "rulings", |ui| {
            match self.challenge.get_or_insert_with(|| Challenge::of(game, self.entry)) {
                Some(challenge) => rulings::opinions(ui, challenge),
                None => _ = widgets::text(ui, "No rule decides this entry: it is not part of an action."),
            }
            if let Some((remedy, note)) =
                rulings::verdict(ui, &mut self.verdict, game, self.entry, Remedy::Rewind)
            {
                out.push(Deed::Settle { about: self.entry, remedy, note });
            }
        });
    }

    fn actions(&self, ui: &mut Ui, out: &mut Outbox) -> bool {
        widgets::heading(ui, "From this moment");
        widgets::row(ui, |ui| {
            let requests = [
                ("What if, from before", Icon::Query, HistoryIntent::WhatIf(self.entry.saturating_sub(1))),
                ("From after", Icon::Query, HistoryIntent::WhatIf(*self.entries.end())),
                ("Export this dispute", Icon::Down, HistoryIntent::ExportPage(Scope::Dispute(self.entry))),
                ("Export a case file", Icon::Down, HistoryIntent::ExportCase(self.entry)),
            ];
            for (label, icon, request) in requests {
                if Pill::new(label).icon(icon).pressed(ui) {
                    out.push(request);
                }
            }
            Pill::new("Pose a question").icon(Icon::Query).pressed(ui)
        })
    }
}

/// `rows` are those of the episode that `row` leads, or else `row` alone.
fn describe(ui: &mut Ui, record: Record<'_>, row: &Row, rows: &[Row]) {
    let Record { session, timeline } = record;
    timeline::heading(ui, timeline, session.times(), row);
    for part in rows.iter().filter(|it| timeline.is_undone(it.entry) == timeline.is_undone(row.entry)) {
        tell(ui, record, part, part.entry != row.entry && part.parts().0.len() > 1);
    }
}

/// With `is_brief`, what was put in is told by the row's title alone.
fn tell(ui: &mut Ui, Record { session, timeline }: Record<'_>, row: &Row, is_brief: bool) {
    timeline::asides(ui, timeline, row);
    if is_brief {
        widgets::hint(ui, &row.title);
    }
    for it in if is_brief { row.parts().1 } else { &row.lines } {
        line(ui, it);
        if let Some(Entry::Step(step)) = session.game().entries().get(row.entry)
            && let Some(Change::Rolled { faces, .. }) = step.facts.get(it.fact).map(|fact| &fact.change)
        {
            widgets::row(ui, |ui| {
                faces.iter().for_each(|&face| _ = widgets::die(ui, face, false, 28.0, egui::Sense::hover()))
            });
        }
    }
}

/// A fact in words, with its rule.
pub(super) fn line(ui: &mut Ui, line: &Line) {
    let colour = match line.kind {
        LineKind::Trace | LineKind::Instruction => theme::DIM,
        _ => theme::TEXT,
    };
    let mut job = egui::text::LayoutJob::default();
    job.append(&line.text, 0.0, egui::TextFormat::simple(theme::body(16.0), colour));
    job.append(&format!("  {}", line.rule), 0.0, egui::TextFormat::simple(theme::body(14.0), theme::LILAC));
    ui.add(egui::Label::new(job).wrap());
}
