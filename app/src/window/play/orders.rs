//! A list of orders: the allowed ones as buttons, the refused ones folded away, each under its reason.

use egui::Ui;
use viewscreen_engine::{Action, Build, Buildable, Refusal, State};
use viewscreen_host::Deed;
use viewscreen_host::play::Offer;

use crate::window::client::Outbox;
use crate::window::describe::card_in_brief;
use crate::window::look::{Icon, Pill, theme, widgets};

/// More orders of this kind than this are folded away.
fn most_unfolded(offer: &Offer) -> usize {
    match offer.order.action {
        Action::Activate(_) | Action::Battle(_) | Action::Commit(_) => usize::MAX,
        Action::Trade(_) | Action::Revoke(_) | Action::Scrap(_) => 1,
        _ if matches!(offer.destination(), Some((_, None))) => 1,
        _ => 3,
    }
}

/// The ones that decide a game come first.
pub(super) fn allowed(ui: &mut Ui, state: &State, offers: &[&Offer], out: &mut Outbox) {
    let mut allowed: Vec<&Offer> = offers.iter().copied().filter(|it| it.refusal().is_none()).collect();
    allowed.sort_by_key(|offer| match offer.order.action {
        Action::Battle(_) | Action::Invade(_) | Action::Hegemony(_) | Action::Colonise(_) => 0,
        Action::Build(Build { fleet: None, replacing: None, .. }) | Action::Commit(_) | Action::Ascend(_) => {
            1
        }
        Action::Mulligan(_) | Action::Revoke(_) | Action::Disband(_) | Action::Scrap(_) => 3,
        Action::EnterWarp(_) | Action::AddWarp(_) => 1,
        _ if kind_of(offer) == "explore" => 1,
        _ if offer.destination().is_some() => 3,
        _ => 2,
    });
    for kind in grouped(&allowed, kind_of) {
        match kind.as_slice() {
            [first, rest @ ..] if ship_count(first).is_some() => ships(ui, first, rest, out),
            [first, ..] if kind.len() > most_unfolded(first) => {
                let label = format!("{} ({})", kind_name(first), kind.len());
                widgets::fold_with(ui, kind_of(first), Pill::new(&label).wide(), |ui| {
                    kind.iter().for_each(|it| button(ui, state, it, out))
                });
            }
            _ => kind.iter().for_each(|offer| button(ui, state, offer, out)),
        }
    }
}

pub(super) fn refused(ui: &mut Ui, offers: &[&Offer], out: &mut Outbox) {
    let refused: Vec<&Offer> = offers.iter().copied().filter(|it| it.refusal().is_some()).collect();
    if !refused.is_empty() {
        let label = format!("Refused orders ({})", refused.len());
        widgets::fold(ui, "refused", &label, |ui| by_reason(ui, &refused, out));
    }
}

/// Orders refused for one reason share a line.
fn by_reason(ui: &mut Ui, refused: &[&Offer], out: &mut Outbox) {
    for alike in grouped(refused, |offer| offer.refusal().map(|it| &it.reason)) {
        let reason =
            alike.first().and_then(|offer| offer.refusal()).map(Refusal::to_string).unwrap_or_default();
        if let [only] = alike.as_slice() {
            press(ui, Pill::new(&only.label).detail(&reason).icon(icon(only)).greyed().wide(), only, out);
            continue;
        }
        let kinds: Vec<String> =
            grouped(&alike, kind_of).iter().flat_map(|it| it.first()).map(|it| kind_name(it)).collect();
        let label = format!("{} ({})", kinds.join(", "), alike.len());
        widgets::fold_with(ui, &reason, Pill::new(&label).detail(&reason).greyed().wide(), |ui| {
            widgets::row(ui, |ui| alike.iter().for_each(|offer| greyed(ui, offer, out)));
        });
    }
}

pub(crate) fn reason(ui: &mut Ui, refusal: &Refusal) {
    widgets::hint(ui, &refusal.to_string());
}

/// In the order in which each key first appears.
fn grouped<'a, K: PartialEq>(offers: &[&'a Offer], key: impl Fn(&'a Offer) -> K) -> Vec<Vec<&'a Offer>> {
    let mut groups: Vec<(K, Vec<&Offer>)> = Vec::new();
    for &offer in offers {
        let key = key(offer);
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, group)) => group.push(offer),
            None => groups.push((key, vec![offer])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

fn kind_of(offer: &Offer) -> &'static str {
    match &offer.order.action {
        _ if offer.destination().is_some_and(|(_, explore)| explore.is_some()) => "explore",
        Action::Build(Build { fleet: Some(_), .. }) => "build-a-Fleet",
        Action::Build(Build { replacing: Some(_), .. }) => "replace-a-Node",
        Action::Build(Build { what: Buildable::Ship, .. }) => "build-Ships",
        Action::Build(_) => "build-a-Node",
        Action::CommissionStarbase(_) => "commission-a-Starbase",
        Action::EnterWarp(_) => "enter-Warp",
        Action::AddWarp(_) => "add-a-Warp-token",
        Action::Reinforce(_) => "add-or-take-out-Ships",
        Action::Impulse(_) => "move-at-Impulse",
        Action::ExitWarp(_) => "exit-Warp",
        Action::Launch(_) => "launch-a-Project",
        Action::Commit(_) => "commit-to-a-Project",
        Action::CommissionFleet(_) => "commission-a-Fleet",
        Action::Trade(_) => "give-a-Trade-Agreement",
        Action::Use(_) => "use-a-card",
        action => action.name(),
    }
}

fn kind_name(offer: &Offer) -> String {
    widgets::capitalised(&kind_of(offer).replace('-', " "))
}

fn ship_count(offer: &Offer) -> Option<u16> {
    match offer.order.action {
        Action::Build(Build { what: Buildable::Ship, count, fleet: None, .. }) => Some(count),
        _ => None,
    }
}

/// One Ship as a button, and larger numbers in a row under it.
fn ships(ui: &mut Ui, first: &Offer, more: &[&Offer], out: &mut Outbox) {
    press(ui, Pill::new(&first.label).detail(&first.detail).icon(Icon::Ship).wide(), first, out);
    if !more.is_empty() {
        widgets::row(ui, |ui| {
            widgets::hint(ui, "or");
            for offer in more {
                let count = ship_count(offer).unwrap_or(0).to_string();
                press(ui, Pill::new(&count).named(&offer.label), offer, out);
            }
        });
    }
}

fn icon(offer: &Offer) -> Icon {
    use viewscreen_engine::{Resource, Track};
    match &offer.order.action {
        Action::Build(Build { what: Buildable::Production, .. }) => Icon::Resource(Resource::Production),
        Action::Build(Build { what: Buildable::Research, .. }) | Action::Commit(_) => {
            Icon::Resource(Resource::Research)
        }
        Action::Build(Build { what: Buildable::Culture, .. }) | Action::Hegemony(_) => {
            Icon::Resource(Resource::Culture)
        }
        Action::Upgrade(it) if it.what == Track::Shields => Icon::Shields,
        Action::Upgrade(_) | Action::Battle(_) | Action::Invade(_) => Icon::Weapons,
        Action::Build(_) | Action::CommissionFleet(_) | Action::Reinforce(_) | Action::Disband(_) => {
            Icon::Ship
        }
        Action::Ascend(_) | Action::Colonise(_) => Icon::Ascendancy,
        Action::CommissionStarbase(_) => Icon::Starbase,
        Action::Launch(_) | Action::Use(_) | Action::Trade(_) | Action::Revoke(_) => Icon::Card,
        Action::BorgBuild(_) | Action::Activate(_) => Icon::Cube,
        Action::Brave(_) => Icon::Hazard,
        Action::Swing(_) => Icon::Turn,
        _ if kind_of(offer) == "explore" => Icon::Search,
        _ => Icon::Command,
    }
}

pub(crate) fn button(ui: &mut Ui, state: &State, offer: &Offer, out: &mut Outbox) {
    let card = match &offer.order.action {
        Action::Launch(it) => it.card,
        Action::Use(it) => Some(it.card),
        Action::CommissionFleet(it) => state.catalogue().fleet(offer.order.by, it.fleet).map(|card| card.id),
        Action::Build(Build { fleet: Some(side), .. }) => {
            state.catalogue().fleet(offer.order.by, *side).map(|card| card.id)
        }
        _ => None,
    };
    let is_new = !matches!(offer.order.action, Action::Use(_));
    let card = card.and_then(|card| state.catalogue().card(card));
    let text = card.map(|card| if is_new { card_in_brief(card) } else { card.text.clone() });
    let parts =
        [Some(offer.detail.as_str()), text.as_deref()].into_iter().flatten().filter(|part| !part.is_empty());
    let detail = parts.collect::<Vec<_>>().join(" · ");
    let pill = Pill::new(&offer.label).detail(&detail).icon(icon(offer)).wide();
    let is_attack = matches!(offer.order.action, Action::Battle(_) | Action::Invade(_));
    press(
        ui,
        if is_attack { pill.fill(theme::tint(theme::RAISED, theme::BAD, 0.25)) } else { pill },
        offer,
        out,
    );
}

fn greyed(ui: &mut Ui, offer: &Offer, out: &mut Outbox) {
    press(ui, Pill::new(&offer.label).greyed().height(32.0), offer, out);
}

/// A refused order is sent too: the judge's answer opens the sheet on which it can be overruled.
fn press(ui: &mut Ui, pill: Pill<'_>, offer: &Offer, out: &mut Outbox) {
    if pill.pressed(ui) {
        out.push(Deed::Play(offer.order.clone()));
    }
}
