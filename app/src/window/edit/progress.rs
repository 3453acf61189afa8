//! How far the game has got: the round, the turn, and what has left the decks.

use egui::Ui;
use viewscreen_engine::{Change, Deck, Drawn, Phase, Side, Stage, State};
use viewscreen_search::complete;

use crate::window::client::Outbox;
use crate::window::look::{Icon, Pill, theme, widgets};

const DECKS: [(Deck, &str); 3] =
    [(Deck::Exploration, "Exploration"), (Deck::Borg, "Borg"), (Deck::Tech, "Borg Tech")];
const MOST_LISTED: usize = 5;

pub(crate) fn turn(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let mark = (Icon::Next, theme::AMBER);
    let by = widgets::stepper(ui, "Round", "Round", mark, state.round());
    let round = by.map(|by| widgets::stepped(state.round(), by, 1..=999));
    out.extend(round.filter(|&it| it != state.round()).map(|round| Change::RoundBegan { round }));

    let phase = if let Stage::Turn(_, phase) = state.stage() { phase } else { Phase::Building };
    let sides = state.playing().map(Side::from).chain(state.are_borg_in_play().then_some(Side::Borg));
    let mut stages = vec![(Stage::Initiative, "Initiative".to_owned())];
    stages.extend(
        sides.map(|side| (Stage::Turn(side, phase), format!("Turn of the {}", state.side_name(side)))),
    );
    stages.push((Stage::Recharge, "Recharge".to_owned()));
    let mut chosen = widgets::choose(ui, &state.stage(), stages);
    if let Stage::Turn(side, _) = state.stage() {
        let phases = [Phase::Building, Phase::Command]
            .into_iter()
            .map(|it| (Stage::Turn(side, it), format!("{it} Phase")));
        chosen = widgets::choose(ui, &state.stage(), phases).or(chosen);
    }
    out.extend(chosen.filter(|&it| it != state.stage()).map(Change::StageReached));
    widgets::hint(ui, "Others who have yet to take a turn this round still take it.");
}

/// Finds a card by name, to take it out of its deck or to put it back.
pub(crate) fn decks(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let id = ui.scope_id().with("deck to correct");
    let (mut index, mut typed) = ui.data(|data| data.get_temp(id).unwrap_or_default());
    widgets::select(ui, &mut index, DECKS.iter().map(|(_, name)| *name).enumerate());
    let deck = DECKS[index % DECKS.len()].0;
    let field = widgets::field(ui, &mut typed, "Find a card of this deck", f32::INFINITY);
    let corrections = deck_corrections(state, deck, &typed);
    for (place, (label, change)) in corrections.into_iter().take(MOST_LISTED).enumerate() {
        if Pill::new(&label).wide().pressed(ui) || (place == 0 && widgets::entered(&field)) {
            out.push(change);
            typed.clear();
        }
    }
    if Pill::new("Shuffle every discard back in").icon(Icon::Undo).pressed(ui) {
        out.push(Change::Reshuffled { deck });
    }
    ui.data_mut(|data| data.insert_temp(id, (index, typed)));
}

/// With nothing typed, the latest discards. A card in someone's hand is no discard, and so stays a secret.
fn deck_corrections(state: &State, deck: Deck, typed: &str) -> Vec<(String, Change)> {
    let name_of = |name: &Drawn| state.drawn_name(deck, *name);
    let found = |mut names: Vec<Drawn>| {
        names.dedup();
        complete(typed, names, name_of)
    };
    let discards = state.drawn_from(deck).into_iter().rev().filter(|it| state.holder(it.card()).is_none());
    let back = found(discards.collect()).into_iter();
    let back =
        back.map(|name| (format!("Shuffle {} back in", name_of(&name)), Change::MixedIn { deck, name }));
    let all = if typed.trim().is_empty() { Vec::new() } else { state.whole_deck(deck) };
    let taken = found(all)
        .into_iter()
        .map(|name| (format!("Discard {}", name_of(&name)), Change::Drew { deck, name }));
    back.chain(taken).collect()
}
