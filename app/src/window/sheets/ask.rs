//! "May I?": any order of any player, judged without being carried out.

use egui::Ui;
use viewscreen_engine::{FactionId, State, Verdict};
use viewscreen_host::Revision;
use viewscreen_host::play::{MayI, Offer};

use super::ruling::RulingPage;
use crate::window::client::{Client, Intent, Outbox, Page, Sheet, SheetContext};
use crate::window::edit;
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::reference::{self, Lookup};

pub(super) struct AskPage {
    player: FactionId,
    typed: String,
    found: MayI,
    /// The position as Assist play guesses it, and the revision that it was guessed at.
    likeliest: Option<(Revision, State)>,
    /// For words that describe no order.
    rules: Lookup,
}

impl AskPage {
    pub(super) fn anything(player: FactionId) -> Self {
        Self {
            player,
            typed: String::new(),
            found: MayI::default(),
            likeliest: None,
            rules: Lookup::default(),
        }
    }

    fn find(&mut self, client: &Client) {
        let guess = || (client.now.revision, client.host.assist().likeliest(client.game()));
        let (_, likeliest) = self.likeliest.get_or_insert_with(guess);
        self.found = MayI::anything(client.state(), likeliest, self.player, &self.typed);
    }

    fn lanes(&self, ui: &mut Ui, out: &mut Outbox) {
        let list = |ui: &mut Ui| {
            for &from in &self.found.lanes_from {
                let name = format!("Try lanes at {from}");
                if Pill::new(from.as_str()).named(&name).pressed(ui) {
                    out.extend([Intent::CloseSheet, Intent::TryLanes(self.player, from)]);
                }
            }
        };
        if self.typed.trim().is_empty() {
            let pill = Pill::new("Does a lane fit?").detail("Try each length from a System, on the map.");
            widgets::fold_with(ui, "lanes", pill.wide(), |ui| widgets::row(ui, list));
        } else {
            widgets::heading(ui, "Does a lane fit?");
            widgets::row(ui, list);
        }
    }

    /// The rule that best answers the words.
    fn rule(&mut self, ui: &mut Ui, state: &State, out: &mut Outbox) {
        let Some(article) = self.rules.answers(&self.typed, state.catalogue(), Some(state)).first() else {
            return;
        };
        widgets::heading(ui, "The rules say");
        reference::article(ui, article, Some(state), true);
        if Pill::new("More in the Reference").icon(Icon::Search).pressed(ui) {
            out.push(Intent::LookUp(self.typed.clone()));
        }
    }
}

impl Page for AskPage {
    fn title(&self, _: SheetContext<'_>) -> String {
        "May I?".to_owned()
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(client) = context.client else { return };
        let picked = edit::pick_player(ui, client.state(), Some(self.player), "Ask for the");
        self.player = picked.unwrap_or(self.player);
        let hint = "What and where, such as: colonise risa, or attack cube";
        let field = widgets::field(ui, &mut self.typed, hint, f32::INFINITY);
        widgets::keep_focus(&field);
        self.likeliest.take_if(|(revision, _)| *revision != client.now.revision);
        if picked.is_some() || field.changed() || self.likeliest.is_none() {
            self.find(client);
        }
        if !self.found.lanes_from.is_empty() {
            self.lanes(ui, out);
        } else if !self.found.has_every_word {
            self.rule(ui, client.state(), out);
            let nearest = if self.found.offers.is_empty() { "" } else { " These are the nearest." };
            widgets::hint(ui, &format!("No order has all of those words.{nearest}"));
        } else if self.found.offers.is_empty() {
            widgets::hint(ui, "Nothing is within reach on the record. Type a place to ask anyway.");
        }
        let is_only_of_lanes = !self.found.has_every_word && !self.found.lanes_from.is_empty();
        let offers = self.found.offers.iter().filter(|_| !is_only_of_lanes);
        for offer in offers.filter(|offer| judged(ui, client.state(), offer, self.player)) {
            out.push(Sheet::of(RulingPage::asked(offer.order.clone())));
        }
    }
}

/// An order with its verdict. Says whether it was pressed.
fn judged(ui: &mut Ui, state: &State, offer: &Offer, asker: FactionId) -> bool {
    let (icon, colour, detail) = match &offer.verdict {
        Verdict::Legal => (Icon::Tick, theme::GOOD, format!("Yes. {}", offer.detail)),
        Verdict::Illegal(refusal) => (Icon::Close, theme::BAD, format!("No. {refusal}")),
        Verdict::Depends { on, .. } => {
            let names: Vec<String> = on.iter().map(|&value| state.value_name(value)).collect();
            (Icon::Query, theme::AMBER, format!("It depends on {}.", names.join(", ")))
        }
    };
    let by = offer.order.by;
    let label =
        if by == asker { offer.label.clone() } else { format!("{}: {}", state.side_name(by), offer.label) };
    Pill::new(&label).detail(&detail).icon(icon).tinted(colour).wide().pressed(ui)
}
