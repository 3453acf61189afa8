//! "May I?" and the list of battles: any order of any player, judged without being carried out.

use std::collections::BTreeSet;

use egui::Ui;
use viewscreen_engine::{Action, FactionId, Mode, Order, State, SystemId, Verdict};
use viewscreen_host::play::Offer;
use viewscreen_host::{Deed, Revision};

use super::ruling::RulingPage;
use crate::window::client::{Client, Intent, Outbox, Page, Sheet, SheetContext};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::{edit, search};

const MOST_SHOWN: usize = 24;
/// With a System's name, any of these asks whether a lane fits there.
const LANE_WORDS: &str = "does a space lane of length 2 3 4 sectors fit at from, lay, test, connect to";

pub(super) struct AskPage {
    player: FactionId,
    is_for_battles: bool,
    typed: String,
    /// The orders that fit, judged. None once the question has changed.
    found: Option<Vec<Offer>>,
    /// The position as Assist play guesses it.
    likeliest: Option<State>,
    revision: Revision,
}

impl AskPage {
    pub(super) fn anything(player: FactionId) -> Self {
        Self {
            player,
            is_for_battles: false,
            typed: String::new(),
            found: None,
            likeliest: None,
            revision: Revision::default(),
        }
    }

    pub(super) fn battles(player: FactionId) -> Self {
        Self { is_for_battles: true, ..Self::anything(player) }
    }

    /// What the table seems to allow comes first, and among battles that is anyone's.
    fn find(&mut self, client: &Client) -> Vec<Offer> {
        let state = client.state();
        self.likeliest.take_if(|_| self.revision != client.now.revision);
        let likeliest = self.likeliest.get_or_insert_with(|| client.host.assist().likeliest(client.game()));
        let is_fight = |order: &Order| {
            matches!(order.action, Action::Battle(_) | Action::Invade(_) | Action::Hegemony(_))
        };
        let is_open_to_all = self.is_for_battles && state.config().mode == Mode::Assist;
        let players =
            [self.player].into_iter().chain(state.rivals(self.player).into_iter().filter(|_| is_open_to_all));
        let mut orders: Vec<Order> = players.flat_map(|it| likeliest.candidates(it)).collect();
        orders.retain(|it| (is_fight(it) || !self.is_for_battles) && likeliest.judge(it) == Verdict::Legal);
        let unlikely: Vec<Order> =
            state.candidates(self.player).into_iter().filter(|it| !orders.contains(it)).collect();
        orders.extend(unlikely);
        if !self.typed.trim().is_empty() {
            let unlisted: Vec<Order> = viewscreen_host::play::far_fetched(state, self.player)
                .filter(|it| !orders.contains(it))
                .collect();
            orders.extend(unlisted);
        }
        orders.retain(|order| !order.is_for_table(state) && (is_fight(order) || !self.is_for_battles));
        orders.retain(|order| self.typed.is_empty() || search::holds_words(&self.typed, &order.label(state)));
        orders.sort_by_cached_key(|order| matches!(state.judge(order), Verdict::Illegal(_)));
        if self.typed.trim().is_empty() && !self.is_for_battles {
            // One of each kind shows what can be asked.
            let mut kinds: BTreeSet<&str> = BTreeSet::new();
            orders.retain(|order| kinds.insert(order.action.name()));
        }
        orders.into_iter().take(MOST_SHOWN).map(|order| Offer::of(state, order)).collect()
    }

    /// The Systems at which a lane can be tried, if the words ask for that. Says whether there are any.
    fn lanes(&mut self, ui: &mut Ui, state: &State, out: &mut Outbox) -> bool {
        let is_asked = |it: &SystemId| search::holds_words(&self.typed, &format!("{LANE_WORDS} {it}"));
        let mut systems: Vec<SystemId> = state.systems().map(|it| it.id).filter(is_asked).collect();
        systems.sort_by_key(|&it| state.ships_in(self.player, it) == 0);
        let list = |ui: &mut Ui| {
            for &from in &systems {
                let name = format!("Try lanes at {from}");
                if Pill::new(from.as_str()).named(&name).pressed(ui) {
                    out.extend([Intent::CloseSheet, Intent::TryLanes(self.player, from)]);
                }
            }
        };
        if self.typed.trim().is_empty() {
            let pill = Pill::new("Does a lane fit?").detail("Try each length from a System, on the map.");
            widgets::fold_with(ui, "lanes", pill.wide(), |ui| widgets::row(ui, list));
        } else if !systems.is_empty() {
            widgets::heading(ui, "Does a lane fit?");
            widgets::row(ui, list);
        }
        !systems.is_empty()
    }
}

impl Page for AskPage {
    fn title(&self, _: SheetContext<'_>) -> String {
        if self.is_for_battles { "Battles, Invasions and Hegemony" } else { "May I?" }.to_owned()
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(client) = context.client else { return };
        let picked = edit::pick_player(ui, client.state(), Some(self.player), "Ask for the");
        self.player = picked.unwrap_or(self.player);
        let hint = if self.is_for_battles {
            "Where? Type a System's name"
        } else {
            "What and where, such as: colonise risa"
        };
        let field = widgets::field(ui, &mut self.typed, hint, f32::INFINITY);
        widgets::keep_focus(&field);
        if picked.is_some() || field.changed() || self.found.is_none() || self.revision != client.now.revision
        {
            (self.found, self.revision) = (Some(self.find(client)), client.now.revision);
        }
        let has_lanes = !self.is_for_battles && self.lanes(ui, client.state(), out);
        let found = self.found.as_deref().unwrap_or_default();
        match (found.is_empty() && !has_lanes, self.typed.is_empty()) {
            (true, true) => {
                _ = widgets::hint(ui, "Nothing is within reach on the record. Type a place to ask anyway.")
            }
            (true, false) => _ = widgets::hint(ui, "No order has all of those words."),
            (false, _) => {}
        }
        for offer in found.iter().filter(|offer| judged(ui, client.state(), offer, self.player)) {
            match self.is_for_battles {
                true => out.extend([Intent::CloseSheet, Deed::Play(offer.order.clone()).into()]),
                false => out.push(Sheet::of(RulingPage::asked(offer.order.clone()))),
            }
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
