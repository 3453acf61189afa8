//! The judge's word on one order: why not and the way to overrule it, or the values to check first.

use egui::Ui;
use viewscreen_engine::{Group, Order, Refusal, Verdict};
use viewscreen_host::play::{Offer, Target, Token};
use viewscreen_host::{Deed, Revision};
use viewscreen_search::{Summary, covering};

use crate::window::checks;
use crate::window::checks::Evidence;
use crate::window::client::{Intent, Outbox, Page, SheetContext};
use crate::window::look::{Icon, Pill, theme, widgets};

const EVIDENCE_SIDE: f32 = 340.0;

pub(super) struct RulingPage {
    order: Order,
    note: String,
    /// With the revision of the position that it was judged in.
    judged: Option<(Revision, Offer)>,
    by_warp: Option<(Group, Offer)>,
    /// Of the verdict as judged.
    evidence: Option<Evidence>,
    /// Whether the order is only asked about, so that a check does not go on to play it.
    is_question: bool,
    was_checked: bool,
}

impl RulingPage {
    pub(super) fn of(order: Order) -> Self {
        Self {
            order,
            note: String::new(),
            judged: None,
            by_warp: None,
            evidence: None,
            is_question: false,
            was_checked: false,
        }
    }

    pub(super) fn asked(order: Order) -> Self {
        Self { is_question: true, ..Self::of(order) }
    }
}

impl Page for RulingPage {
    fn title(&self, context: SheetContext<'_>) -> String {
        context.client.map(|client| self.order.label(client.state())).unwrap_or_default()
    }

    fn width(&self) -> f32 {
        let is_check = self.judged.as_ref().is_some_and(|it| matches!(it.1.verdict, Verdict::Depends { .. }));
        if is_check { 860.0 } else { 620.0 }
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(client) = context.client else { return };
        self.judged.take_if(|(revision, _)| *revision != client.now.revision);
        let is_new = self.judged.is_none();
        if is_new {
            self.evidence = Evidence::of_verdict(ui, client, &self.order);
        }
        let (_, offer) = self
            .judged
            .get_or_insert_with(|| (client.now.revision, Offer::of(client.state(), self.order.clone())));
        if is_new {
            self.by_warp = offer.by_warp(client.state());
        }
        self.by_warp.iter().for_each(|warp| by_warp(ui, warp, out));
        let play = [Intent::CloseSheet, Deed::Play(self.order.clone()).into()];
        match &offer.verdict {
            Verdict::Legal if self.was_checked && !self.is_question => out.extend(play),
            Verdict::Legal => {
                widgets::card(ui, theme::GOOD, |ui| {
                    widgets::title(ui, "Allowed", 26.0, theme::GOOD);
                    widgets::text(ui, &offer.detail);
                });
                if Pill::new("Do it").primary().pressed(ui) {
                    out.extend(play);
                }
            }
            Verdict::Illegal(refusal) => {
                refused(ui, refusal);
                widgets::heading(ui, "The table has the last word");
                let field = widgets::field(ui, &mut self.note, "A note for the record", f32::INFINITY);
                if Pill::new("Overrule and do it").icon(Icon::Hand).pressed(ui) || widgets::entered(&field) {
                    out.push(Intent::CloseSheet);
                    out.push(Deed::Overrule(self.order.clone(), self.note.trim().to_owned()));
                }
            }
            Verdict::Depends { on, .. } => {
                widgets::title(ui, "That depends. Check these against the table.", 22.0, theme::TEXT);
                self.was_checked = true;
                let order = Some(&self.order).filter(|_| !self.is_question);
                let asked = checks::check::Asked { values: on, order, has_keys: true };
                return checks::check::show(ui, client.game(), client.host.assist(), asked, out);
            }
        }
        if let Some(evidence) = &self.evidence {
            widgets::heading(ui, "What this rests on");
            evidence.show(ui, client, EVIDENCE_SIDE, &[]);
        }
    }
}

/// The Ships stay selected at Warp, ready to exit.
pub(crate) fn by_warp(ui: &mut Ui, (group, offer): &(Group, Offer), out: &mut Outbox) {
    if Pill::new(&offer.label).detail(&offer.detail).icon(Icon::Ship).primary().wide().pressed(ui) {
        let select = Intent::Select(Some(Target::Token(Token::Ships(*group))));
        out.extend([Intent::CloseSheet, select, Deed::Play(offer.order.clone()).into()]);
    }
}

fn refused(ui: &mut Ui, refusal: &Refusal) {
    widgets::card(ui, theme::BAD, |ui| {
        widgets::title(ui, &format!("Not allowed: {}", refusal.rule), 26.0, theme::BAD);
        widgets::title(ui, &refusal.reason, 22.0, theme::TEXT);
        refusal.allowed_under.map(|book| widgets::text(ui, &format!("The {book} would allow it.")));
    });
    if let Some(Summary { number, text, .. }) = covering(refusal.rule.as_str()) {
        widgets::coloured(ui, &format!("{number}: {text}"), theme::DIM);
    }
}
