//! The timeline, and challenging an entry under both sets of rules.

use egui::Ui;
use viewscreen_ccg::{Format, Ruling, Verdict};
use viewscreen_host::audit::{Remedy, Scope, Timeline};
use viewscreen_host::card_game::{self, CardDeed, CardSession};

use super::ruling;
use crate::window::client::{CardIntent, Command, Outbox};
use crate::window::look::{Icon, Pill, widgets};
use crate::window::timeline::{self, EntryList, OPINION_WIDTH, VerdictForm};

#[derive(Default)]
pub(super) struct RecordView {
    timeline: Timeline,
    list: EntryList,
    challenged: Option<Challenged>,
}

struct Challenged {
    entry: usize,
    opinions: Option<[(Format, Ruling); 2]>,
    verdict: VerdictForm,
}

impl RecordView {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &CardSession, out: &mut Outbox) {
        let (game, entries) = (session.game(), session.times().len());
        if self.timeline.rows().len() != entries {
            self.timeline = card_game::timeline(game);
            // A verdict leaves its entry on show. New play moves on to the latest.
            self.challenged.take_if(|_| game.journal().step(entries - 1).is_some());
        }
        let (left, right) = ui.max_rect().split_left_right_at_fraction(0.4);
        let selected = self.challenged.as_ref().map(|it| it.entry);
        let chosen =
            widgets::region(ui, "entries", left, |ui| self.list.show(ui, &self.timeline, None, selected));
        if let Some(entry) = chosen.or(game.journal().head().filter(|_| selected.is_none())) {
            let (opinions, verdict) = (card_game::opinions(game, entry), VerdictForm::default());
            self.challenged = Some(Challenged { entry, opinions, verdict });
            ui.request_repaint();
        }
        let Some(challenged) = &mut self.challenged else { return };
        widgets::region(ui, "challenge", right.with_min_x(right.left() + 16.0), |ui| {
            widgets::scroll(ui, "challenge", |ui| challenged.show(ui, &self.timeline, session, out))
        });
    }
}

impl Challenged {
    fn show(&mut self, ui: &mut Ui, timeline: &Timeline, session: &CardSession, out: &mut Outbox) {
        let (about, Some(row)) = (self.entry, timeline.row(self.entry)) else { return };
        timeline::heading(ui, timeline, session.times(), row);
        timeline::asides(ui, timeline, row);
        ruling::lines(ui, &session.game().lines(about));
        if let Some(opinions) = &self.opinions {
            widgets::columns_of(ui, 2, OPINION_WIDTH, |ui, column| {
                let (format, Ruling { verdict, lines, .. }) = &opinions[column];
                let headline = match verdict {
                    Verdict::Legal(_) => "Legal",
                    Verdict::Refused(_) => "Illegal",
                    Verdict::Unsure(_) => "It depends",
                };
                timeline::opinion(
                    ui,
                    column,
                    &format!("{format} rules"),
                    (headline, ruling::colour(verdict)),
                    |ui| {
                        widgets::text(ui, &verdict.to_string());
                        ruling::lines(ui, lines)
                    },
                );
            });
        }
        let settled = self.verdict.show(ui, Remedy::Rewind, || (about.saturating_sub(1), None));
        out.extend(settled.map(|(remedy, note)| CardDeed::Settle { about, remedy, note }));
        widgets::heading(ui, "To keep");
        widgets::row(ui, |ui| {
            for (label, scope) in
                [("Export this dispute", Scope::Dispute(about)), ("Export the record", Scope::Game)]
            {
                out.extend(
                    Pill::new(label).icon(Icon::Down).pressed(ui).then_some(CardIntent::Export(scope)),
                );
            }
            Command::SaveAs.button(ui, Command::SaveAs.pill(), out);
        });
    }
}
