//! Naming a card or disc that was drawn at the table, from its first few letters.

use egui::{Key, Modifiers, Ui};
use viewscreen_engine::{Answer, Change, Counter, Deck, Drawn, Stage, State};
use viewscreen_host::Deed;
use viewscreen_search::{complete, disc_summary};

use super::Playing;
use crate::window::client::{AnswerDraft, Command, Outbox};
use crate::window::look::{Icon, Pill, widgets};

const MOST_SHOWN: usize = 8;

pub(super) fn show(
    ui: &mut Ui,
    playing: Playing<'_>,
    deck: Deck,
    from: &[Drawn],
    draft: &mut AnswerDraft,
    out: &mut Outbox,
) {
    let pressed =
        |key| i32::from(playing.has_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    let step = pressed(Key::ArrowDown) - pressed(Key::ArrowUp);
    let hint = if from.is_empty() { "Type its name" } else { "Type its first letters" };
    let field = widgets::field(ui, &mut draft.typed, hint, f32::INFINITY);
    if field.changed() || draft.matches.is_none() {
        (draft.matches, draft.highlighted) = (Some(matches(playing.state, deck, from, &draft.typed)), 0);
    }
    let found = draft.matches.as_deref().unwrap_or_default();
    draft.highlighted =
        draft.highlighted.saturating_add_signed(step as isize).min(found.len().saturating_sub(1));
    let has_typed = !draft.typed.trim().is_empty();
    let mut chosen = found.get(draft.highlighted).copied().filter(|_| has_typed && widgets::entered(&field));
    for (index, &name) in found.iter().enumerate() {
        let (label, is_highlighted) =
            (playing.state.drawn_name(deck, name), has_typed && index == draft.highlighted);
        let detail = if is_highlighted { summary(playing.state, deck, name) } else { String::new() };
        if Pill::new(&label).detail(&detail).wide().selected(is_highlighted).pressed(ui) {
            chosen = Some(name);
        }
    }
    // No source lists the Gamma discs, so a name that is not known is the usual case there.
    let is_unlisted = has_typed && found.is_empty();
    if is_unlisted && deck == Deck::GammaDiscs {
        let label = format!("Describe {}", draft.typed.trim());
        let pill = Pill::new(&label).detail("Its Sites, Hazard and lane limit are asked for once.");
        if pill.icon(Icon::Plus).wide().selected(true).pressed(ui) || widgets::entered(&field) {
            out.push(Command::AddComponent);
        }
    } else if is_unlisted {
        widgets::hint(ui, &format!("Nothing among the {deck} has that name."));
    }
    widgets::row(ui, |ui| {
        if !from.is_empty() && Pill::new("Draw for me").icon(Icon::Card).pressed(ui) {
            out.push(Deed::LeaveToChance);
        }
        Command::AddComponent.button(ui, Pill::new("Not listed").icon(Icon::Plus), out);
        mulligan(ui, playing, deck, out);
    });
    match chosen {
        Some(name) => out.push(Answer::Draw(name)),
        None if playing.has_keys => widgets::keep_focus(&field),
        None => {}
    }
}

/// A disc drawn at the table is redrawn before it is named, so the token is spent in mid-question (5.8.1.6).
fn mulligan(ui: &mut Ui, playing: Playing<'_>, deck: Deck, out: &mut Outbox) {
    let asked =
        playing.game.question().filter(|_| deck.holds_discs() && playing.state.stage() != Stage::SetUp);
    let Some(player) = asked.and_then(|it| it.who.player()) else { return };
    let left = playing.state.counter(player, Counter::Mulligans);
    if left > 0 && Pill::new(&format!("Mulligan ({left} left)")).icon(Icon::Undo).pressed(ui) {
        out.push(Change::Counted { player, counter: Counter::Mulligans, by: -1 });
    }
}

/// What the app expects comes first, but anything of the deck's kind can turn up.
fn matches(state: &State, deck: Deck, from: &[Drawn], typed: &str) -> Vec<Drawn> {
    let mut expected = from.to_vec();
    expected.sort_by_key(|name| name.as_str());
    expected.dedup();
    if typed.trim().is_empty() {
        return if expected.len() <= MOST_SHOWN { expected } else { Vec::new() };
    }
    let catalogue = state.catalogue();
    let kind = from.first().and_then(|name| catalogue.card(name.card())).map(|card| card.kind);
    let mut others: Vec<Drawn> = match deck.holds_discs() {
        true => catalogue
            .discs()
            .filter(|it| !state.is_on_map(it.name) && (it.gamma || deck != Deck::GammaDiscs))
            .map(|it| it.name.into())
            .collect(),
        false => catalogue.cards().iter().filter(|it| Some(it.kind) == kind).map(|it| it.id.into()).collect(),
    };
    others.retain(|name| !expected.contains(name));
    let mut found = complete(typed, expected.into_iter().chain(others), |&name| state.drawn_name(deck, name));
    found.truncate(MOST_SHOWN);
    found
}

fn summary(state: &State, deck: Deck, name: Drawn) -> String {
    let catalogue = state.catalogue();
    let summary = match deck.holds_discs() {
        true => catalogue.disc(name.system()).map(disc_summary),
        false => catalogue.card(name.card()).map(|card| card.text.clone()),
    };
    summary.unwrap_or_default()
}
