//! The timeline, and challenging an entry under both sets of rules.

use egui::Ui;
use viewscreen_host::audit::{Remedy, Scope};
use viewscreen_host::card_game::{CardDeed, CardSession, Row, opinions, rows};

use super::ruling;
use crate::window::client::{CardIntent, Command, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};

#[derive(Default)]
pub(super) struct RecordView {
    rows: Vec<Row>,
    challenged: Option<usize>,
    note: String,
}

impl RecordView {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &CardSession, out: &mut Outbox) {
        if self.rows.len() != session.times().len() {
            self.rows = rows(session.game());
        }
        // Each half scrolls by itself, so that a challenge stays beside its entry.
        let (left, right) = ui.max_rect().split_left_right_at_fraction(0.45);
        widgets::region(ui, "entries", left, |ui| {
            widgets::scroll(ui, "timeline", |ui| self.timeline(ui, session))
        });
        widgets::region(ui, "challenge", right.with_min_x(right.left() + 16.0), |ui| {
            widgets::scroll(ui, "challenge", |ui| {
                widgets::row(ui, |ui| {
                    out.extend(
                        Pill::new("Export the record")
                            .icon(Icon::Folder)
                            .pressed(ui)
                            .then_some(CardIntent::Export(Scope::Game)),
                    );
                    Command::SaveAs.button(ui, Command::SaveAs.pill(), out);
                });
                match self.challenged.and_then(|entry| self.rows.get(entry)).cloned() {
                    Some(row) => self.challenge(ui, session, &row, out),
                    None => _ = widgets::hint(ui, "Press an entry to challenge it."),
                }
            })
        });
    }

    /// The latest first.
    fn timeline(&mut self, ui: &mut Ui, session: &CardSession) {
        for turn in self.rows.chunk_by(|one, next| one.heading == next.heading).rev() {
            widgets::heading(ui, &turn[0].heading);
            for row in turn.iter().rev() {
                let clock = session.times().get(row.entry).map(|time| time.clock()).unwrap_or_default();
                let mut detail = vec![format!("Entry {}", row.entry + 1), clock];
                detail.extend(row.tags().map(str::to_owned));
                let detail = detail.join(" · ");
                let pill = Pill::new(&row.title).detail(&detail).wide().height(32.0);
                if if row.is_undone { pill.greyed() } else { pill }
                    .selected(self.challenged == Some(row.entry))
                    .pressed(ui)
                {
                    self.challenged = Some(row.entry);
                }
            }
        }
    }

    fn challenge(&mut self, ui: &mut Ui, session: &CardSession, row: &Row, out: &mut Outbox) {
        widgets::title(ui, &row.title, 24.0, theme::AMBER);
        ruling::lines(ui, &row.lines);
        row.overruled
            .iter()
            .for_each(|it| _ = widgets::coloured(ui, &format!("Overruled: {it}"), theme::BAD));
        row.remarks.iter().for_each(|it| _ = widgets::coloured(ui, it, theme::AMBER));
        if let Some(opinions) = opinions(session.game(), row.entry) {
            widgets::columns_of(ui, 2, 260.0, |ui, column| {
                let (format, ruling) = &opinions[column];
                widgets::heading(
                    ui,
                    &format!("{format} rules{}", if column == 0 { ", as played" } else { "" }),
                );
                ruling::verdict(ui, &ruling.verdict);
                ruling::lines(ui, &ruling.lines);
            });
        }
        widgets::heading(ui, "The table's verdict");
        widgets::field(ui, &mut self.note, "A note for the record", f32::INFINITY);
        widgets::row(ui, |ui| {
            for (remedy, label) in [(Remedy::PlayOn, "Play on"), (Remedy::Rewind, "Go back to before it")] {
                if Pill::new(label).enabled(row.entry > 0 || remedy == Remedy::PlayOn).pressed(ui) {
                    out.push(CardDeed::Settle {
                        about: row.entry,
                        remedy,
                        note: std::mem::take(&mut self.note),
                    });
                }
            }
            out.extend(
                Pill::new("Export this dispute")
                    .pressed(ui)
                    .then_some(CardIntent::Export(Scope::Dispute(row.entry))),
            );
        });
    }
}
