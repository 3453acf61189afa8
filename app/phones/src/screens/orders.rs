//! Lists of orders: the allowed ones as buttons, and the refused ones folded away with their reasons.

use std::collections::BTreeMap;

use maud::{Markup, html};
use viewscreen_engine::{Action, Build, Buildable, Card, State};
use viewscreen_host::Deed;
use viewscreen_host::play::{Menu, Offer, Target};

use super::widgets::{Button, fold};
use super::{Look, Showing};

/// More orders of one kind than this are folded away.
const MOST_UNFOLDED: usize = 3;

/// The player's own orders that go with what is selected. A spectator has none.
pub(super) fn offers(it: Showing<'_>, selected: Option<Target>) -> Vec<Offer> {
    let mut menu = Menu::default();
    it.seat.into_iter().for_each(|seat| menu.refresh(it.game, seat, selected));
    menu.offers.retain(|offer| !offer.is_for_table);
    menu.offers
}

pub(super) fn card_in_brief(card: &Card) -> String {
    let cost = card.cost.filter(|cost| !cost.is_empty()).map(|cost| format!("Takes {cost}. "));
    format!("{}{}", cost.unwrap_or_default(), card.text)
}

pub(super) fn button(state: &State, offer: &Offer) -> Button {
    let card = match &offer.order.action {
        Action::Launch(it) => it.card,
        Action::Use(it) => Some(it.card),
        _ => None,
    };
    let text = card.and_then(|card| state.catalogue().card(card)).map(card_in_brief);
    let detail: Vec<String> =
        [offer.detail.clone()].into_iter().chain(text).filter(|it| !it.is_empty()).collect();
    let button = Button::doing(&offer.label, &Deed::Play(offer.order.clone())).detail(detail.join(" · "));
    match offer.order.action {
        Action::Battle(_) | Action::Invade(_) | Action::Hegemony(_) => {
            button.class("attack").then(&Look::Now)
        }
        _ => button,
    }
}

/// Its place in a list, and the name that its like are folded under. What decides a game comes first.
fn kind(offer: &Offer) -> (u8, &'static str) {
    match &offer.order.action {
        Action::Battle(_) | Action::Invade(_) | Action::Hegemony(_) => (0, "attack"),
        Action::Colonise(_) => (0, "colonise"),
        Action::Build(Build { fleet: Some(_), .. }) => (3, "build a Fleet"),
        Action::Build(Build { replacing: Some(_), .. }) => (4, "replace a Node"),
        Action::Build(Build { what: Buildable::Ship, count: 1, .. }) => (1, "build a Ship"),
        Action::Build(Build { what: Buildable::Ship, .. }) => (1, "build more Ships"),
        Action::Build(_) => (2, "build a Node"),
        _ if offer.destination().is_some_and(|(_, explore)| explore.is_some()) => (1, "explore"),
        Action::Impulse(_) | Action::ExitWarp(_) => (3, "move"),
        Action::Launch(_) => (3, "launch a Project"),
        Action::CommissionFleet(_) => (3, "commission a Fleet"),
        Action::Trade(_) => (3, "give a Trade Agreement"),
        action @ (Action::Scrap(_) | Action::Disband(_) | Action::Mulligan(_)) => (5, action.name()),
        action => (2, action.name()),
    }
}

pub(super) fn allowed<'a>(state: &State, offers: impl IntoIterator<Item = &'a Offer>) -> Markup {
    let mut kinds: BTreeMap<(u8, &str), Vec<&Offer>> = BTreeMap::new();
    for offer in offers.into_iter().filter(|it| it.refusal().is_none()) {
        kinds.entry(kind(offer)).or_default().push(offer);
    }
    html! {
        @for ((rank, name), alike) in kinds {
            @let buttons = html! { @for offer in &alike { (button(state, offer)) } };
            @if alike.len() > MOST_UNFOLDED || (rank > 3 && alike.len() > 1) {
                (fold(name, format!("{} ({})", name.replace('-', " "), alike.len()), buttons))
            } @else {
                (buttons)
            }
        }
    }
}

pub(super) fn refused<'a>(key: &str, offers: impl IntoIterator<Item = &'a Offer>) -> Markup {
    let mut reasons: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for offer in offers {
        offer
            .refusal()
            .into_iter()
            .for_each(|why| reasons.entry(why.to_string()).or_default().push(&offer.label));
    }
    let list = html! {
        @for (reason, labels) in &reasons {
            p.line {
                b { (labels[0]) @if labels.len() > 1 { " and " (labels.len() - 1) " more" } "." } " " (reason)
            }
        }
    };
    html! { @if !reasons.is_empty() { .minor { (fold(key, "Not allowed now, and why", list)) } } }
}
