//! The Command deck: drawing, reshuffling and the red cards.

use super::{hand, tech, turn};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{
    BorgCounter, BorgLevel, CardId, CardKind, Change, Choice, Deck, Drawn, Mark, Side, State, Until,
};

const RED_CARDS: u8 = 5;
const RED_CARD: &str = "red-command-card";
const RED_CARDS_ASKED: &str = "red-command-cards-asked";

/// Run at set-up when the Borg are in play: asks once which Command cards are red, for Some Borg (5.3.2).
pub(crate) fn set_up(cx: &mut Cx<'_>) -> Flow {
    let asked = Mark::new(Side::Borg, RED_CARDS_ASKED);
    let is_in_pack = cx.catalogue.cards().iter().any(|card| card.kind == CardKind::BorgCommand && card.red);
    if cx.config.borg != BorgLevel::SomeBorg || is_in_pack || cx.marked(asked) > 0 {
        return Ok(());
    }
    let who = cx.playing().next().map_or(Side::Borg, Side::Player);
    for number in 1..=RED_CARDS {
        let options = distinct(cx, cx.drawable(Deck::Borg).into_iter().map(Drawn::card));
        let text = format!("Take out the {RED_CARDS} red Borg Command cards. Which is number {number}?");
        let prompt = Prompt::new(who, "red-command-card", "5.3.2", text);
        let Some(card) = cx.choose_or_decline(prompt, "Leave the rest in the deck", options)? else { break };
        cx.mark("5.3.2", Mark::new(Side::Borg, RED_CARD).on_card(card), Until::Removed)?;
        cx.record("5.3.2", Change::Drew { deck: Deck::Borg, name: card.into() })?;
    }
    cx.mark("5.3.2", asked, Until::Removed)
}

pub(super) fn distinct(cx: &Cx<'_>, cards: impl Iterator<Item = CardId>) -> Vec<(Choice, CardId)> {
    let mut cards: Vec<CardId> = cards.collect();
    cards.sort_unstable();
    cards.dedup();
    cards.into_iter().map(|card| cx.card_option(card)).collect()
}

fn red_cards(state: &State) -> Vec<CardId> {
    let marks = state.marks().filter(|(mark, _)| mark.name == RED_CARD);
    marks.flat_map(|(mark, count)| mark.card.into_iter().cycle().take(count.into())).collect()
}

/// The changes that shuffle the discards into a new deck, and escalate (3.5.3.1).
fn reshuffle(state: &State) -> Vec<Change> {
    let to = state.borg_counter(BorgCounter::Reshuffles).saturating_add(1);
    let shuffle = [
        Change::Reshuffled { deck: Deck::Borg },
        Change::BorgCounted { counter: BorgCounter::Reshuffles, to },
    ];
    let left_out =
        red_cards(state).into_iter().map(|card| Change::Drew { deck: Deck::Borg, name: card.into() });
    shuffle.into_iter().chain(left_out).collect()
}

/// What the next Command can be, as far as everyone knows, and the position that it would be drawn in.
pub(super) fn unseen_cards(state: &State) -> (Vec<CardId>, State) {
    let mut state = state.clone();
    let mut cards: Vec<CardId> = hand::all(&state).into_iter().map(|it| it.1).collect();
    if cards.is_empty() && state.drawable(Deck::Borg).is_empty() {
        reshuffle(&state).iter().for_each(|change| state.apply(change));
    }
    cards.extend(state.drawable(Deck::Borg).into_iter().map(Drawn::card));
    cards.sort_unstable();
    (cards, state)
}

pub(super) fn draw(cx: &mut Cx<'_>, prompt: Prompt) -> Flow<Option<CardId>> {
    let in_hand = hand::unseen(cx);
    renew_for(cx, in_hand + 1)?;
    Ok(cx.draw(prompt, Deck::Borg)?.map(Drawn::card))
}

/// Reshuffles if the cards not yet seen are fewer than `needed` (15.5).
pub(super) fn renew_for(cx: &mut Cx<'_>, needed: usize) -> Flow {
    set_up(cx)?;
    let is_short = cx.drawable(Deck::Borg).len() < needed && cx.whole_deck(Deck::Borg).len() >= needed;
    if is_short { renew(cx) } else { Ok(()) }
}

/// Reshuffles all but the cards in hand, and says how the Borg escalate (15.5).
fn renew(cx: &mut Cx<'_>) -> Flow {
    cx.instruct("3.5.3.1", "Shuffle the Borg Command discards into a new deck.")?;
    for change in reshuffle(cx) {
        cx.record("3.5.3.1", change)?;
    }
    for (_, card) in hand::all(cx) {
        cx.record_secret("3.5.3.1", Change::Drew { deck: Deck::Borg, name: card.into() })?;
    }
    match cx.borg_counter(BorgCounter::Reshuffles) {
        1 => cx.note("15.5.1", "The Borg escalate: Cubes now attack both before and after their Command."),
        2 => cx.note("15.5.2", "The Borg escalate: only Fleets now block a Cube."),
        _ => Ok(()),
    }
}

pub(super) fn command_prompt(who: impl Into<Side>, text: impl Into<String>) -> Prompt {
    Prompt::new(who, "borg-command", "15.2.4", text)
}

/// The card for an Activation. A Cube that is Activated `again` had no card dealt for it, so it draws one.
pub(super) fn next_command(cx: &mut Cx<'_>, cube: &str, again: bool) -> Flow<Option<CardId>> {
    if let Some(driver) = turn::driver(cx).filter(|_| !again) {
        return hand::play(cx, driver, cube);
    }
    let prompt = command_prompt(Side::Borg, format!("Draw a Borg Command card for the Cube at {cube}."));
    let Some(card) = draw(cx, prompt.clone())? else { return Ok(None) };
    match tech::offer_redraw(cx, &format!("discard {} and draw another Command", cx.card_name(card)))? {
        Some(_) => draw(cx, prompt),
        None => Ok(Some(card)),
    }
}
