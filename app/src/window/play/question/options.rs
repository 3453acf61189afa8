//! Choosing one of several options, by a click, a key or a few letters.

use egui::Ui;
use viewscreen_engine::{Answer, Choice, Side};
use viewscreen_search::complete;

use super::{Playing, digits, is_entered};
use crate::window::client::{AnswerDraft, Outbox};
use crate::window::describe::card_in_brief;
use crate::window::look::{Pill, widgets};

/// Longer lists of options get a field to narrow them.
const MOST_UNFILTERED: usize = 12;

pub(super) fn show(
    ui: &mut Ui,
    playing: Playing<'_>,
    choices: &[Choice],
    draft: &mut AnswerDraft,
    out: &mut Outbox,
) {
    match choices {
        [_, rest @ ..] if !rest.is_empty() && rest.iter().all(|it| it.label.parse::<u16>().is_ok()) => {
            out.extend(numbers(ui, playing, choices).map(|choice| Answer::Choice(choice.key.clone())));
        }
        _ => list(ui, playing, choices, draft, out),
    }
}

/// Options that are numbers, such as bids. A digit means that number, and not a place in the list.
fn numbers<'a>(ui: &mut Ui, playing: Playing<'_>, choices: &'a [Choice]) -> Option<&'a Choice> {
    let typed = digits(ui, playing).first().map(u8::to_string);
    let keyed = choices.iter().find(|it| Some(&it.key) == typed.as_ref());
    let pressed: Vec<&Choice> = widgets::row(ui, |ui| {
        choices.iter().filter(|it| Pill::new(&it.label).height(42.0).pressed(ui)).collect()
    });
    pressed.first().copied().or(keyed).or(choices.first().filter(|_| is_entered(ui, playing)))
}

fn list(ui: &mut Ui, playing: Playing<'_>, choices: &[Choice], draft: &mut AnswerDraft, out: &mut Outbox) {
    let numbered = |number: usize| choices.get(number.checked_sub(1)?).map(|choice| (choice, number));
    let mut chosen = digits(ui, playing).first().and_then(|&digit| numbered(digit.into()));
    let field = (choices.len() > MOST_UNFILTERED)
        .then(|| widgets::field(ui, &mut draft.typed, "Type a name or a number", f32::INFINITY));
    let shown = match draft.typed.trim().parse().ok().and_then(numbered) {
        Some(only) => vec![only],
        None => complete(&draft.typed, choices.iter().zip(1..), |(choice, _)| choice.label.clone()),
    };
    let takes_first = match field.filter(|_| playing.has_keys) {
        Some(field) => {
            widgets::keep_focus(&field);
            widgets::entered(&field)
        }
        None => is_entered(ui, playing),
    };
    chosen = shown.first().copied().filter(|_| takes_first).or(chosen);
    if shown.is_empty() {
        widgets::hint(ui, "No option has that name or number.");
    }
    let has_room = !playing.state.has_map() && playing.game.fight().is_none() && choices.len() <= 5;
    let height = if has_room { 52.0 } else { 40.0 };
    for (choice, number) in shown {
        chosen = option(ui, playing, choice, number, height).then_some((choice, number)).or(chosen);
    }
    out.extend(chosen.map(|(choice, _)| Answer::Choice(choice.key.clone())));
}

/// Says whether it was pressed.
fn option(ui: &mut Ui, playing: Playing<'_>, choice: &Choice, number: usize, height: f32) -> bool {
    let catalogue = playing.state.catalogue();
    let faction = catalogue.faction(choice.key.as_str().into()).map(|it| it.id.into());
    let side = faction.or((choice.key == "borg").then_some(Side::Borg));
    let name = side
        .filter(|&it| playing.state.side_name(it) == choice.label)
        .map_or(choice.label.clone(), |it| playing.who(it));
    let detail = catalogue.card(choice.key.as_str().into()).map(card_in_brief).unwrap_or_default();
    let key = number.to_string();
    let pill = Pill::new(&name).key(&key).named(&choice.label).detail(&detail).wide().height(height);
    side.into_iter().fold(pill, |pill, side| pill.emblem(playing.emblem(side))).pressed(ui)
}
