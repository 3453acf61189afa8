//! The open question, in whatever form it takes.

mod dice;
mod draw;

use egui::{Event, Ui};
use viewscreen_engine::{Answer, Ask, BORG_LANE_TOPIC, Change, Choice, Ghost, Question, Side, Standing};

use super::Seen;
use crate::window::intent::{Deed, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::table::{Draft, swings_in_words};
use crate::window::{assist, search};

/// Longer lists of options get a field to narrow them.
const MOST_UNFILTERED: usize = 12;

pub(super) fn show(ui: &mut Ui, seen: Seen<'_>, question: &Question, draft: &mut Draft, out: &mut Outbox) {
    let emblem = seen.emblem(question.who);
    let is_for_everyone = question.who == Side::Independent && !matches!(question.ask, Ask::Dice { .. });
    let who = |ui: &mut Ui| {
        if let Ask::Check(_) = question.ask {
            return widgets::title(ui, "Check the table", 20.0, theme::TEXT);
        }
        if is_for_everyone {
            return widgets::title(ui, "The table", 20.0, theme::LILAC);
        }
        emblem.show(ui, 26.0);
        widgets::title(ui, &seen.who(question.who), 20.0, emblem.text_colour())
    };
    let drop_it =
        |ui: &mut Ui| Pill::round(Icon::Close, "Drop this action where it stands").height(32.0).pressed(ui);
    if widgets::split(ui, who, drop_it).1 {
        out.push(Deed::Abandon);
    }
    if let Ask::Check(values) = &question.ask {
        let asked = assist::check::Asked { values, order: None, has_keys: seen.has_keys };
        return assist::check::show(ui, seen.game, seen.assist, asked, out);
    }
    if question.secret && !draft.is_revealed {
        widgets::title(ui, "A secret question. Everyone else, look away.", 24.0, theme::TEXT);
        draft.is_revealed = Pill::new("Show it").primary().wide().pressed(ui);
        return;
    }
    widgets::title(ui, &question.prompt, 23.0, theme::TEXT);
    let card = question.card.and_then(|card| seen.state.catalogue().card(card));
    card.map(|card| widgets::coloured(ui, &card.text, theme::LILAC));
    match &question.ask {
        Ask::Choice(choices) | Ask::Lot(choices) => options(ui, seen, choices, draft, out),
        Ask::Dice { die, count, hits_on } => dice::show(ui, seen, (*die, *count, *hits_on), draft, out),
        Ask::Draw { deck, from } => draw::show(ui, seen, *deck, from, draft, out),
        Ask::Number { least, most, default } => number(ui, seen, *least..=*most, *default, draft, out),
        Ask::Place(_) if question.topic == BORG_LANE_TOPIC && !draft.is_steering => {
            draft.is_steering = Pill::new("Lay it differently").icon(Icon::Hand).pressed(ui);
        }
        Ask::Place(ghost) => place(ui, seen, ghost, draft, out),
        _ => text(ui, seen, draft, out),
    }
    standing(ui, question, out);
    widgets::hint(ui, &format!("Rule: {}", question.rule));
}

/// The digits typed this frame, unless a field or a sheet has the keyboard.
fn digits(ui: &Ui, seen: Seen<'_>) -> Vec<u8> {
    if !seen.has_keys || ui.text_edit_focused() {
        return Vec::new();
    }
    ui.input(|input| {
        let typed = input
            .events
            .iter()
            .filter_map(|it| if let Event::Text(text) = it { Some(text.chars()) } else { None });
        typed.flatten().filter_map(|letter| letter.to_digit(10)).map(|digit| digit as u8).collect()
    })
}

fn options(ui: &mut Ui, seen: Seen<'_>, choices: &[Choice], draft: &mut Draft, out: &mut Outbox) {
    let mut chosen: Option<&Choice> =
        digits(ui, seen).first().and_then(|&digit| choices.get(usize::from(digit).checked_sub(1)?));
    let field = (choices.len() > MOST_UNFILTERED)
        .then(|| widgets::field(ui, &mut draft.typed, "Narrow the options", f32::INFINITY));
    let shown =
        search::best(&draft.typed, choices.iter().zip(1..), |(choice, _): &(_, u16)| choice.label.clone());
    if let Some(field) = field.filter(|_| seen.has_keys) {
        widgets::keep_focus(&field);
        chosen = shown.first().map(|it| it.0).filter(|_| widgets::entered(&field)).or(chosen);
    }
    let is_unfocused = seen.has_keys && ui.memory(|memory| memory.focused().is_none());
    if choices.len() <= MOST_UNFILTERED
        && is_unfocused
        && ui.input(|input| input.key_pressed(egui::Key::Enter))
    {
        chosen = choices.first();
    }
    for (choice, number) in shown {
        let catalogue = seen.state.catalogue();
        let label = format!("{number}   {}", choice.label);
        let detail = catalogue.card(choice.key.as_str().into()).map_or("", |card| &card.text);
        let pill = Pill::new(&label).named(&choice.label).detail(detail).wide().height(40.0);
        let faction = catalogue.faction(choice.key.as_str().into()).map(|it| Side::from(it.id));
        let side = faction.or((choice.key == "borg").then_some(Side::Borg));
        if side.into_iter().fold(pill, |pill, side| pill.emblem(seen.emblem(side))).pressed(ui) {
            chosen = Some(choice);
        }
    }
    out.extend(chosen.map(|choice| Answer::Choice(choice.key.clone())));
}

/// Answers a card's question now and from now on.
fn standing(ui: &mut Ui, question: &Question, out: &mut Outbox) {
    let (Some(player), Some(card), Ask::Choice(choices)) =
        (question.who.player(), question.card, &question.ask)
    else {
        return;
    };
    if !choices.iter().any(|choice| choice.key == "yes") {
        return;
    }
    widgets::row(ui, |ui| {
        for (standing, label, key) in [(Standing::Always, "Always", "yes"), (Standing::Never, "Never", "no")]
        {
            if Pill::new(label).pressed(ui) {
                out.push(Answer::Choice(key.to_owned()));
                out.push(Change::StandingSet { player, card, standing });
            }
        }
    });
}

fn number(
    ui: &mut Ui,
    seen: Seen<'_>,
    range: std::ops::RangeInclusive<u16>,
    default: u16,
    draft: &mut Draft,
    out: &mut Outbox,
) {
    if range.len() <= 21 {
        let typed = digits(ui, seen)
            .first()
            .map(|&it| u16::from(it))
            .filter(|it| *range.end() < 10 && range.contains(it));
        let pressed = widgets::choose(ui, &default, range.map(|it| (it, it.to_string())));
        return out.extend(pressed.or(typed).map(Answer::Number));
    }
    let hint = format!("A number from {} to {}", range.start(), range.end());
    let field = widgets::field(ui, &mut draft.typed, &hint, f32::INFINITY);
    let number = if draft.typed.is_empty() {
        Some(default)
    } else {
        draft.typed.trim().parse().ok().filter(|it| range.contains(it))
    };
    let label = number.map_or("Enter".to_owned(), |it| format!("Enter {it}"));
    if Pill::new(&label).primary().enabled(number.is_some()).pressed(ui) || widgets::entered(&field) {
        out.extend(number.map(Answer::Number));
    } else if seen.has_keys {
        widgets::keep_focus(&field);
    }
}

fn text(ui: &mut Ui, seen: Seen<'_>, draft: &mut Draft, out: &mut Outbox) {
    let field = widgets::field(ui, &mut draft.typed, "Your answer", f32::INFINITY);
    if Pill::new("Enter").primary().pressed(ui) || widgets::entered(&field) {
        out.push(Answer::Text(draft.typed.clone()));
    } else if seen.has_keys {
        widgets::keep_focus(&field);
    }
}

fn place(ui: &mut Ui, seen: Seen<'_>, ghost: &Ghost, draft: &mut Draft, out: &mut Outbox) {
    widgets::hint(ui, "Point at the map to turn the lane, and click to lay it.");
    let before = draft.previewed.take();
    for (index, placement) in ghost.alternatives.iter().enumerate() {
        let label = placement
            .to
            .map_or_else(|| format!("Point it at {}°", placement.degrees), |to| format!("Connect to {to}"));
        let detail: String = swings_in_words(seen.state, placement);
        let response = Pill::new(&label).detail(&detail).wide().show(ui);
        if response.hovered() || response.has_focus() {
            draft.previewed = Some(index);
        }
        if response.clicked() {
            out.push(Answer::Place(placement.clone()));
        }
    }
    if draft.previewed != before {
        ui.request_repaint();
    }
}
