//! The open question, in whatever form it takes.

mod dice;
mod draw;
mod options;

use egui::{Key, Ui};
use viewscreen_engine::{Answer, Ask, Change, Ghost, Question, Side, Standing, Topic};
use viewscreen_host::Deed;
use viewscreen_host::play::swings_in_words;

use super::Playing;
use crate::window::checks;
use crate::window::client::{AnswerDraft, Intent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};

pub(super) fn show(
    ui: &mut Ui,
    playing: Playing<'_>,
    question: &Question,
    draft: &mut AnswerDraft,
    out: &mut Outbox,
) {
    header(ui, playing, question, out);
    if let Ask::Check(values) = &question.ask {
        let asked = checks::check::Asked { values, order: None, has_keys: playing.has_keys };
        return checks::check::show(ui, playing.game, playing.assist, asked, out);
    }
    let privacy = &playing.position.privacy;
    if !privacy.awaited.is_empty() {
        return sealed(ui, playing, out);
    }
    if question.who.player().is_some_and(|it| privacy.on_phones.contains(&it)) {
        widgets::coloured(ui, "Asked on their phone. It can be answered here too.", theme::SKY);
    }
    if !playing.shows(question, draft) {
        widgets::title(ui, "A secret question. Everyone else, look away.", 24.0, theme::TEXT);
        draft.is_revealed = Pill::new("Show it").primary().wide().pressed(ui);
        return;
    }
    prompt(ui, playing, &question.prompt);
    let card = question.card.and_then(|card| playing.state.catalogue().card(card));
    card.map(|card| widgets::coloured(ui, &card.text, theme::LILAC));
    match &question.ask {
        Ask::Choice(choices) | Ask::Lot(choices) => options::show(ui, playing, choices, draft, out),
        Ask::Dice { die, count, hits_on } => dice::show(ui, playing, (*die, *count, *hits_on), draft, out),
        Ask::Draw { deck, from } => draw::show(ui, playing, *deck, from, draft, out),
        Ask::Number { least, most, default } => number(ui, playing, *least..=*most, *default, draft, out),
        Ask::Place(_) if question.topic == Topic::BorgLane && !draft.is_steering => {
            draft.is_steering = Pill::new("Lay it differently").icon(Icon::Hand).pressed(ui);
        }
        Ask::Place(ghost) => place(ui, playing, ghost, draft, out),
        _ => text(ui, playing, draft, out),
    }
    standing(ui, question, out);
    let rule = question.rule.as_str();
    if Pill::new(&format!("Rule: {rule}")).icon(Icon::Search).greyed().height(32.0).pressed(ui) {
        out.push(Intent::LookUp(rule.to_owned()));
    }
}

/// With no map it has the screen to itself, and the question stands out from what leads up to it.
fn prompt(ui: &mut Ui, playing: Playing<'_>, text: &str) {
    if playing.state.has_map() {
        widgets::title(ui, text, 23.0, theme::TEXT);
        return;
    }
    let (lead, last) = text.split_at(text.rfind(". ").map_or(0, |end| end + 2));
    if !lead.is_empty() {
        widgets::title(ui, lead.trim_end(), 28.0, theme::TEXT);
    }
    widgets::title(ui, last, if playing.game.fight().is_some() { 28.0 } else { 38.0 }, theme::AMBER);
}

fn sealed(ui: &mut Ui, playing: Playing<'_>, out: &mut Outbox) {
    let awaited: Vec<&str> = playing.position.privacy.awaited.iter().map(|&it| playing.called(it)).collect();
    widgets::title(ui, "Everyone is choosing in secret, on their phones.", 24.0, theme::TEXT);
    widgets::text(ui, &format!("Still to answer: {}.", awaited.join(", ")));
    if Pill::new("Open the answers now").detail("The rest then answer in the open.").wide().pressed(ui) {
        out.push(Deed::OpenSeals);
    }
}

/// Who is asked, and the way out.
pub(super) fn header(ui: &mut Ui, playing: Playing<'_>, question: &Question, out: &mut Outbox) {
    let who = |ui: &mut Ui| match question.ask {
        Ask::Check(_) => widgets::title(ui, "Check the table", 20.0, theme::TEXT),
        _ if !playing.position.privacy.awaited.is_empty() => {
            widgets::title(ui, "Sealed answers", 20.0, theme::LILAC)
        }
        _ if question.who == Side::Independent && !matches!(question.ask, Ask::Dice { .. }) => {
            widgets::title(ui, "The table", 20.0, theme::LILAC)
        }
        _ => {
            playing.emblem(question.who).show(ui, 26.0);
            widgets::title(ui, &playing.who(question.who), 20.0, playing.emblem(question.who).text_colour())
        }
    };
    let drop_it = |ui: &mut Ui| Pill::round(Icon::Close, "Drop this action where it stands").pressed(ui);
    if widgets::split(ui, who, drop_it).1 {
        out.push(Deed::Abandon);
    }
}

/// The digits typed this frame, unless a field or a sheet has the keyboard.
fn digits(ui: &Ui, playing: Playing<'_>) -> Vec<u8> {
    if playing.has_keys { widgets::digits(ui) } else { Vec::new() }
}

/// Whether Enter was pressed with no button or field to take it.
pub(super) fn is_entered(ui: &Ui, playing: Playing<'_>) -> bool {
    playing.has_keys && ui.memory(|it| it.focused().is_none()) && ui.input(|it| it.key_pressed(Key::Enter))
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
    playing: Playing<'_>,
    range: std::ops::RangeInclusive<u16>,
    default: u16,
    draft: &mut AnswerDraft,
    out: &mut Outbox,
) {
    if range.len() <= 21 {
        let typed = digits(ui, playing)
            .first()
            .map(|&it| u16::from(it))
            .filter(|it| *range.end() < 10 && range.contains(it));
        let pressed = widgets::choose(ui, &default, range.map(|it| (it, it.to_string())));
        return out
            .extend(pressed.or(typed).or(is_entered(ui, playing).then_some(default)).map(Answer::Number));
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
    } else if playing.has_keys {
        widgets::keep_focus(&field);
    }
}

fn text(ui: &mut Ui, playing: Playing<'_>, draft: &mut AnswerDraft, out: &mut Outbox) {
    let field = widgets::field(ui, &mut draft.typed, "Your answer", f32::INFINITY);
    if Pill::new("Enter").primary().pressed(ui) || widgets::entered(&field) {
        out.push(Answer::Text(draft.typed.clone()));
    } else if playing.has_keys {
        widgets::keep_focus(&field);
    }
}

fn place(ui: &mut Ui, playing: Playing<'_>, ghost: &Ghost, draft: &mut AnswerDraft, out: &mut Outbox) {
    widgets::hint(ui, "Point at the map to turn the lane, and click to lay it.");
    let before = draft.previewed.take();
    for (index, placement) in ghost.alternatives.iter().enumerate() {
        let label = placement
            .to
            .map_or_else(|| format!("Point it at {}°", placement.degrees), |to| format!("Connect to {to}"));
        let detail = swings_in_words(playing.state, placement);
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
