//! A player's Command Console: their own to change, or a Rival's to read.

use maud::{Markup, html};
use viewscreen_engine::{
    Action, Agreement, Change, Counter, FactionId, Holding, Progress, State, Status, Tally, Tracked, Value,
};
use viewscreen_host::Deed;
use viewscreen_host::assist::is_tracked;
use viewscreen_host::play::{Console, Offer};

use super::widgets::{Button, card, counter_key, emblem, fold, icon, json, resources, who};
use super::{Showing, orders};

pub(super) fn is_trade(action: &Action) -> bool {
    matches!(action, Action::Trade(_) | Action::Revoke(_))
}

/// A spectator sees everyone's.
pub(super) fn show(it: Showing<'_>) -> Markup {
    let own = it.seat.and_then(|seat| Some((seat, it.position.consoles.get(&seat)?)));
    let Some((seat, console)) = own else { return rivals(it) };
    let offers = orders::offers(it, None);
    let is_spending = |offer: &&Offer| {
        let is_listed = console.purchases.iter().any(|it| it.order == offer.order);
        !is_listed
            && matches!(
                offer.order.action,
                Action::Ascend(_)
                    | Action::Upgrade(_)
                    | Action::Commit(_)
                    | Action::Launch(_)
                    | Action::Use(_)
            )
    };
    html! {
        .counters { @for counter in tracked(it.state, seat, console) { (stepper(it.state, seat, console, counter)) } }
        (secrets(it))
        (purchases(console))
        (tallies(it.state, seat, console))
        section.stack {
            (orders::allowed(it.state, offers.iter().filter(is_spending)))
            (orders::refused("spending", offers.iter().filter(is_spending)))
        }
        (prospects(it.state, console))
        section.stack {
            h2 { "Trade Agreements" }
            (agreements(it.state, seat))
            @for rival in it.state.rivals(seat) { (trade_with(it.state, rival, &offers)) }
        }
        (cards(it.state, seat, console))
    }
}

pub(super) fn rivals(it: Showing<'_>) -> Markup {
    let players = it.state.players().iter().filter(|player| Some(player.faction) != it.seat);
    html! {
        @for (faction, console) in players.filter_map(|player| it.position.consoles.get_key_value(&player.faction)) {
            details.rival data-key=(faction) {
                summary {
                    h3 { (emblem(it.state, *faction)) (who(it.state, *faction)) " " span.badge { (standing(it.state, *faction, console)) } (icon("down")) }
                    .strip {
                        @for counter in tracked(it.state, *faction, console) {
                            span role="img" aria-label={ (counter.to_string()) " " (console.counters[&counter]) } {
                                (icon(&counter_key(counter))) (console.counters[&counter])
                            }
                        }
                    }
                }
                (prospects(it.state, console)) (agreements(it.state, *faction)) (cards(it.state, *faction, console))
            }
        }
    }
}

fn standing(state: &State, faction: FactionId, console: &Console) -> String {
    match console.status {
        Status::Playing => state.alliance(faction).map(|it| format!("{it} Alliance")).unwrap_or_default(),
        Status::Assimilated { .. } => "Assimilated".to_owned(),
        _ => "Exterminated".to_owned(),
    }
}

fn tracked(state: &State, player: FactionId, console: &Console) -> impl Iterator<Item = Counter> {
    console.counters.keys().copied().filter(move |&it| is_tracked(state.config(), Value::Counter(player, it)))
}

fn stepper(state: &State, player: FactionId, console: &Console, counter: Counter) -> Markup {
    let count = console.counters[&counter];
    let step = |by: i32| json(&Deed::Correct(vec![Change::Counted { player, counter, by }]));
    let caption = match counter {
        Counter::Commands => format!("Commands of {}", console.commands),
        Counter::Weapons => format!("Weapons {}+", console.weapon_level),
        _ => counter.to_string(),
    };
    html! {
        div class={ "counter " (counter_key(counter)) } {
            button aria-label={ "Less " (counter.to_string()) } disabled[count == 0] data-deed=(step(-1)) { (icon("minus")) }
            p {
                b { (icon(&counter_key(counter))) (count) @if !state.is_known(Value::Counter(player, counter)) { "?" } }
                small { (caption) }
            }
            button aria-label={ "More " (counter.to_string()) } disabled[count >= counter.most()] data-deed=(step(1)) { (icon("plus")) }
        }
    }
}

fn purchases(console: &Console) -> Markup {
    html! {
        .chips {
            @for it in console.purchases.iter().filter(|it| it.is_allowed) {
                (Button::doing(&it.label, &Deed::Play(it.order.clone())).detail(it.cost.to_string()))
            }
        }
    }
}

/// What a player counts for the app, in a game with no map.
fn tallies(state: &State, player: FactionId, console: &Console) -> Markup {
    let step = |tally: Tally, by: i32| json(&Deed::Correct(vec![Change::Tallied { player, tally, by }]));
    html! {
        @if !console.tallies.is_empty() {
            h2 { "What you Control" }
            .counters.tallies {
                @for &(tally, count) in &console.tallies {
                    @let name = state.tally_name(tally);
                    .counter {
                        button aria-label={ "Fewer " (name) } disabled[count == 0] data-deed=(step(tally, -1)) { (icon("minus")) }
                        p { b { (count) } small { (name) } }
                        button aria-label={ "More " (name) } disabled[count >= Tally::MOST] data-deed=(step(tally, 1)) { (icon("plus")) }
                    }
                }
            }
        }
    }
}

/// Shut until asked for, since a phone often lies on the table.
fn secrets(it: Showing<'_>) -> Markup {
    let secrets = &it.view.secrets;
    let contents = html! {
        @for number in &secrets.turn_cards { p.figure { span { "Turn Order card" } b { (number) } } }
        @for held in secrets.cards.iter().filter_map(|&id| it.state.catalogue().card(id)) { (card(held, "")) }
        @for progress in &secrets.victories { (victory(progress)) }
    };
    let count = secrets.turn_cards.len() + secrets.cards.len();
    html! { @if count > 0 { .secret { (fold("secrets", html! { (icon("lock")) " My secrets (" (count) ")" }, contents)) } } }
}

fn victory(it: &Progress) -> Markup {
    html! {
        p.figure {
            span { (it.victory.to_string()) @if it.lacks_home { ", with the Home System back" } }
            b { (it.have) " of " (it.need) " " (it.measure) }
        }
        progress value=(it.have) max=(it.need.max(1)) {}
    }
}

fn prospects(state: &State, console: &Console) -> Markup {
    let items = html! {
        @for item in &console.income_items {
            p.figure { span { (item.source) } b { @if item.is_deducted { "less " } (resources(item.resources)) } }
        }
    };
    html! {
        @if state.config().tracks(Tracked::Resources) {
            (fold("income", html! { "Next income " (resources(console.income)) }, items))
            section { h2 { "Victory" } @for progress in &console.victories { (victory(progress)) } }
        }
    }
}

fn agreements(state: &State, player: FactionId) -> Markup {
    let row = |verb: &str, other: FactionId, it: &Agreement| {
        let printed = state
            .catalogue()
            .faction(it.from)
            .and_then(|from| from.agreements.get(usize::from(it.card).checked_sub(1)?));
        html! {
            p.figure {
                span { (emblem(state, other)) (verb) (state.side_name(other)) @if it.exhausted { " " span.badge { "Exhausted" } } }
                b { @match printed { Some(&worth) => (resources(worth)), None => { "Card " (it.card) } } }
            }
        }
    };
    html! {
        @for it in state.agreements() {
            @if it.holder == player { (row("From the ", it.from, it)) } @else if it.from == player { (row("To the ", it.holder, it)) }
        }
    }
}

fn trade_with(state: &State, rival: FactionId, offers: &[Offer]) -> Markup {
    let is_theirs = |offer: &&Offer| match &offer.order.action {
        Action::Trade(it) => it.rival == rival,
        Action::Revoke(it) => it.rival == rival,
        _ => false,
    };
    let (allowed, refused): (Vec<&Offer>, Vec<&Offer>) =
        offers.iter().filter(is_theirs).partition(|it| it.refusal().is_none());
    let contents = html! {
        @for offer in &allowed { (orders::button(state, offer)) }
        @if allowed.is_empty() {
            p.hint { (refused.first().and_then(|it| it.refusal()).map_or("Wait for the action under way.".to_owned(), ToString::to_string)) }
        }
    };
    fold(
        &format!("trade {rival}"),
        html! { (emblem(state, rival)) " Trade with the " (state.side_name(rival)) },
        contents,
    )
}

fn cards(state: &State, player: FactionId, console: &Console) -> Markup {
    let held = console
        .face_up_cards
        .iter()
        .filter_map(|&(id, holding)| Some((state.catalogue().card(id)?, holding)));
    let (projects, done): (Vec<_>, Vec<_>) =
        held.partition(|(_, holding)| matches!(holding, Holding::Project(_)));
    html! {
        @if !projects.is_empty() {
            section.stack {
                h2 { "Projects" }
                @for ((project, _), (progress, _)) in projects.iter().zip(&console.projects) { (card(project, progress)) }
            }
        }
        section.stack {
            h2 { "Advancements and Special Rules" }
            @for (held, holding) in done { (card(held, if holding == Holding::Exhausted { "Exhausted" } else { "" })) }
            @for rule in state.catalogue().special_rules(player) { (card(rule, "")) }
        }
    }
}
