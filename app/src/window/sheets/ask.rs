//! "May I?" and the list of battles: any order of any player, judged without being carried out.

use egui::Ui;
use viewscreen_engine::{Action, FactionId, Order, Verdict};

use super::ruling::Ruling;
use super::{Around, Page, Sheet};
use crate::window::intent::{Deed, Intent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::table::{Offer, Table};
use crate::window::{edit, search};

const MOST_SHOWN: usize = 24;

pub(super) struct AskPage {
    player: FactionId,
    is_for_battles: bool,
    typed: String,
    /// The orders that fit, judged. None once the question has changed.
    found: Option<Vec<Offer>>,
    entries: usize,
}

impl AskPage {
    pub(super) fn anything(player: FactionId) -> Self {
        Self { player, is_for_battles: false, typed: String::new(), found: None, entries: 0 }
    }

    pub(super) fn battles(player: FactionId) -> Self {
        Self { is_for_battles: true, ..Self::anything(player) }
    }

    fn find(&self, table: &Table) -> Vec<Offer> {
        let state = table.state();
        let is_fight = |order: &Order| {
            matches!(order.action, Action::Battle(_) | Action::Invade(_) | Action::Hegemony(_))
        };
        let mut orders = state.candidates(self.player);
        if !self.typed.trim().is_empty() {
            let unlisted: Vec<Order> = crate::window::table::far_fetched(state, self.player)
                .filter(|it| !orders.contains(it))
                .collect();
            orders.extend(unlisted);
        }
        orders.retain(|order| !order.is_for_table(state) && (is_fight(order) || !self.is_for_battles));
        let fitting =
            orders.into_iter().filter(|order| search::holds_words(&self.typed, &order.label(state)));
        let mut found: Vec<Offer> = fitting.take(MOST_SHOWN).map(|order| Offer::of(state, order)).collect();
        found.sort_by_key(|offer| offer.refusal().is_some());
        found
    }
}

impl Page for AskPage {
    fn title(&self, _: Around<'_>) -> String {
        if self.is_for_battles { "Battles, Invasions and Hegemony" } else { "May I?" }.to_owned()
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, around: Around<'_>, out: &mut Outbox) {
        let Some(table) = around.table else { return };
        let picked = edit::pick_player(ui, table.state(), Some(self.player), "Ask for the");
        self.player = picked.unwrap_or(self.player);
        let hint = if self.is_for_battles {
            "Where? Type a System's name"
        } else {
            "What and where, such as: colonise risa"
        };
        let field = widgets::field(ui, &mut self.typed, hint, f32::INFINITY);
        widgets::keep_focus(&field);
        if picked.is_some() || field.changed() || self.found.is_none() || self.entries != table.now.entries {
            (self.found, self.entries) = (Some(self.find(table)), table.now.entries);
        }
        let found: &[Offer] = self.found.as_deref().unwrap_or_default();
        if found.is_empty() {
            widgets::hint(
                ui,
                if self.typed.is_empty() {
                    "Nothing is within reach on the record. Type a place to ask anyway."
                } else {
                    "No order has all of those words."
                },
            );
        }
        for offer in found {
            let (icon, colour, detail) = match &offer.verdict {
                Verdict::Legal => (Icon::Tick, theme::GOOD, format!("Yes. {}", offer.detail)),
                Verdict::Illegal(refusal) => (Icon::Close, theme::BAD, format!("No. {refusal}")),
                Verdict::Depends { on, .. } => {
                    let names: Vec<String> =
                        on.iter().map(|&value| table.state().value_name(value)).collect();
                    (Icon::Query, theme::AMBER, format!("It depends on {}.", names.join(", ")))
                }
            };
            if !Pill::new(&offer.label)
                .detail(&detail)
                .icon(icon)
                .fill(theme::tint(theme::PANEL, colour, 0.18))
                .wide()
                .pressed(ui)
            {
                continue;
            }
            match self.is_for_battles {
                true => out.extend([Intent::CloseSheet, Deed::Play(offer.order.clone()).into()]),
                false => out.push(Sheet::of(Ruling::asked(offer.order.clone()))),
            }
        }
    }
}
