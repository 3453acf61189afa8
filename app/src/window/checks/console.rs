//! The card of a check for values that are off the map. Each press is a correction on the record.

use egui::{Sense, Ui, vec2};
use viewscreen_engine::{Agreement, Card, Change, Counter, FactionId, Holding, State, Value};
use viewscreen_host::Deed;
use viewscreen_host::assist::owner_of;

use crate::window::client::Outbox;
use crate::window::edit;
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};

const LINE_HEIGHT: f32 = 28.0;

/// `values` are one player's, or one that is nobody's. Says whether the editor's button was pressed.
pub(super) fn card(ui: &mut Ui, state: &State, values: &[Value], is_open: bool, out: &mut Outbox) -> bool {
    let owner = values.first().copied().and_then(owner_of);
    let title = match owner {
        Some(owner) => state.side_name(owner),
        None if values.contains(&Value::BorgTech) => "Who holds this Borg Tech?",
        None => "Trade Agreements",
    };
    let colour = owner.map_or(theme::SKY, |it| Emblem::of(state.catalogue(), it).colour);
    widgets::card(ui, if is_open { theme::LILAC } else { colour }, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::title(ui, title, 19.0, theme::TEXT);
        for &value in values {
            match value {
                Value::Counter(owner, which) => counter(ui, state, owner, which, out),
                Value::BorgTech => state.borg_turn_tech().for_each(|card| holder(ui, state, card, out)),
                _ => {}
            }
        }
        values.iter().find_map(|&value| listing(state, value)).is_some_and(|(label, items)| {
            widgets::hint(ui, &if items.is_empty() { format!("No {label}") } else { items.join(", ") });
            let (name, icon) = (format!("Change {title}"), if is_open { Icon::Up } else { Icon::Hand });
            Pill::new(if is_open { "Done" } else { label })
                .named(&name)
                .icon(icon)
                .fill(theme::LINE)
                .height(LINE_HEIGHT)
                .pressed(ui)
        })
    })
}

pub(super) fn edit(ui: &mut Ui, state: &State, values: &[Value], out: &mut Outbox) {
    widgets::card(ui, theme::GROUND, |ui| {
        let listed = values.iter().filter(|it| matches!(it, Value::Cards(_) | Value::Agreements));
        listed.for_each(|&value| edit::value(ui, state, value, out));
    });
}

/// The name and items of a value that is a list.
fn listing(state: &State, value: Value) -> Option<(&'static str, Vec<String>)> {
    match value {
        Value::Cards(owner) => {
            let open =
                state.face_up_cards(owner).filter(|it| matches!(it.1, Holding::Ready | Holding::Exhausted));
            Some(("Cards", open.map(|(card, _)| card.title()).collect()))
        }
        Value::Agreements => {
            let name =
                |it: &Agreement| format!("{} to {}", state.side_name(it.from), state.side_name(it.holder));
            Some(("Agreements", state.agreements().iter().map(name).collect()))
        }
        _ => None,
    }
}

fn counter(ui: &mut Ui, state: &State, owner: FactionId, which: Counter, out: &mut Outbox) {
    let line = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover()).0;
    let (label, stepper) = line.split_left_right_at_x(line.right() - 88.0);
    let what = match which {
        Counter::Weapons | Counter::Shields => " upgrades",
        Counter::Commands => " ready",
        _ => "",
    };
    widgets::paint_fitted(ui, label, &format!("{which}{what}"), theme::body(15.0), theme::TEXT);
    let (name, now) = (state.value_name(Value::Counter(owner, which)), state.counter(owner, which));
    let by = widgets::stepper_in(ui, stepper, &name, Icon::of_counter(which), &now.to_string());
    out.extend(by.and_then(|by| edit::count(state, owner, which, by)));
}

/// A button for each player. Pressing the holder's takes the card away.
fn holder(ui: &mut Ui, state: &State, card: &Card, out: &mut Outbox) {
    let held = state.holder(card.id).and_then(|player| Some((player, state.holding(player, card.id)?)));
    let status = match held {
        None => "nobody",
        Some((player, Holding::Ready)) => state.side_name(player),
        Some(_) => "not ready",
    };
    widgets::hint(ui, &format!("{}: {status}", card.title())).on_hover_text(&card.text);
    ui.horizontal_wrapped(|ui| {
        for player in state.playing() {
            let name = format!("The {} hold {}", state.side_name(player), card.title());
            let is_ready = held == Some((player, Holding::Ready));
            let pill = Pill::new("").named(&name).emblem(Emblem::of(state.catalogue(), player));
            if pill.fill(theme::GROUND).selected(is_ready).height(LINE_HEIGHT).pressed(ui) {
                let hold = |player, holding| Change::CardHeld { player, card: card.id, holding };
                let given = (!is_ready).then(|| hold(player, Some(Holding::Ready)));
                out.push(Deed::Correct(held.map(|it| hold(it.0, None)).into_iter().chain(given).collect()));
            }
        }
    });
}
