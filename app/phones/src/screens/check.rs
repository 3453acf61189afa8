//! What stands in a Sector, in words, and agreeing that the table is as the app takes it to be.

use maud::{Markup, html};
use viewscreen_engine::{Order, State, Value};
use viewscreen_host::Deed;
use viewscreen_host::assist::system_in_words;
use viewscreen_host::assist::{Check, Contents};

use super::widgets::{Button, icon};

pub(super) fn question(state: &State, check: &Check) -> Markup {
    form(state, check, &Deed::Confirm(check.checked(state)))
}

/// What an order rests on. Agreeing to it gives the order.
pub(crate) fn grounds(state: &State, check: &Check, order: Order) -> String {
    let label = order.label(state);
    html! { p.about { (label) } (form(state, check, &Deed::AcceptGrounds(check.checked(state), order))) }
        .into_string()
}

fn form(state: &State, check: &Check, deed: &Deed) -> Markup {
    html! {
        h2 { "Is the table as the app has it?" }
        @for contents in &check.sectors {
            p.line { b { (state.sector_name(contents.at)) } " " (in_words(state, contents)) }
        }
        @for &value in &check.consoles { p.line { b { (state.value_name(value)) } " " (reading(state, value)) } }
        p.hint { "If not, put it right on the shared screen." }
        (Button::doing("That is right", deed).class("primary").mark(icon("tick")))
    }
}

fn reading(state: &State, value: Value) -> String {
    let items: Vec<String> = match value {
        Value::Counter(player, counter) => vec![state.counter(player, counter).to_string()],
        Value::Cards(player) => state.face_up_cards(player).map(|(card, _)| card.title()).collect(),
        Value::Agreements => {
            let held = state.agreements().iter();
            held.map(|it| {
                format!("{} {} with the {}", state.side_name(it.from), it.card, state.side_name(it.holder))
            })
            .collect()
        }
        _ => {
            let held = state.borg_turn_tech().filter_map(|card| Some((card, state.holder(card.id)?)));
            held.map(|(card, holder)| format!("{} with the {}", card.title(), state.side_name(holder)))
                .collect()
        }
    };
    if items.is_empty() { "None".to_owned() } else { items.join(", ") }
}

pub(super) fn in_words(state: &State, contents: &Contents) -> String {
    let ships = contents.groups().map(|(group, count)| {
        let warp = if group.is_at_warp() { format!(" at Warp {}", group.warp) } else { String::new() };
        format!("{}: {}{warp}.", state.side_name(group.owner), state.ships_name(group, count))
    });
    let built = contents.system.iter().flat_map(|system| system_in_words(state, system));
    let facts: Vec<String> =
        built.chain(ships).chain(contents.has_cube.then(|| "A Cube.".to_owned())).collect();
    if facts.is_empty() { "Empty.".to_owned() } else { facts.join(" ") }
}
