//! The Command deck: drawing, reshuffling, the red cards and an Assimilated player's hand (15.2.1).

use super::{tech, turn};
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{BorgCounter, Change, Holding, Mark, State, Until};
use crate::vocabulary::{BorgLevel, CardId, CardKind, Deck, Drawn, FactionId, Side, Topic, words};

const RED_CARDS: u8 = 5;
const RED_CARD: &str = "red-command-card";
const RED_CARDS_ASKED: &str = "red-command-cards-asked";
const HAND_DEALT: &str = "borg-hand-dealt";
/// Counts a hand of real cards, which the app learns only as they are played.
const UNSEEN_HAND: &str = "borg-hand-unseen";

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
        let prompt = Prompt::new(who, Topic::RedCommandCard, "5.3.2", text);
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
    let mut cards: Vec<CardId> = all(&state).into_iter().map(|it| it.1).collect();
    if cards.is_empty() && state.drawable(Deck::Borg).is_empty() {
        reshuffle(&state).iter().for_each(|change| state.apply(change));
    }
    cards.extend(state.drawable(Deck::Borg).into_iter().map(Drawn::card));
    cards.sort_unstable();
    (cards, state)
}

pub(super) fn draw(cx: &mut Cx<'_>, prompt: Prompt) -> Flow<Option<CardId>> {
    let in_hand = unseen(cx);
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
    for (_, card) in all(cx) {
        cx.record_secret("3.5.3.1", Change::Drew { deck: Deck::Borg, name: card.into() })?;
    }
    match cx.borg_counter(BorgCounter::Reshuffles) {
        1 => cx.note("15.5.1", "The Borg escalate: Cubes now attack both before and after their Command."),
        2 => cx.note("15.5.2", "The Borg escalate: only Fleets now block a Cube."),
        _ => Ok(()),
    }
}

pub(super) fn command_prompt(who: impl Into<Side>, text: impl Into<String>) -> Prompt {
    Prompt::new(who, Topic::BorgCommand, "15.2.4", text)
}

/// The card for an Activation. A Cube that is Activated `again` had no card dealt for it, so it draws one.
pub(super) fn next_command(cx: &mut Cx<'_>, cube: &str, again: bool) -> Flow<Option<CardId>> {
    if let Some(driver) = turn::driver(cx).filter(|_| !again) {
        return play(cx, driver, cube);
    }
    let prompt = command_prompt(Side::Borg, format!("Draw a Borg Command card for the {cube}."));
    let Some(card) = draw(cx, prompt.clone())? else { return Ok(None) };
    match tech::offer_redraw(cx, &format!("discard {} and draw another Command", cx.card_name(card)))? {
        Some(_) => draw(cx, prompt),
        None => Ok(Some(card)),
    }
}

fn hand(state: &State, faction: FactionId) -> Vec<CardId> {
    state.peek(|state| {
        state.holdings(faction).filter(|it| it.0.kind == CardKind::BorgCommand).map(|it| it.0.id).collect()
    })
}

/// Every card in a hand, with its holder.
pub(super) fn all(state: &State) -> Vec<(FactionId, CardId)> {
    state
        .players
        .iter()
        .flat_map(|it| hand(state, it.faction).into_iter().map(|card| (it.faction, card)))
        .collect()
}

/// How many real cards are in a hand. The record still has them in the deck.
pub(super) fn unseen(state: &State) -> usize {
    state.marks().filter(|(mark, _)| mark.name == UNSEEN_HAND).map(|(_, count)| usize::from(count)).sum()
}

/// What turns the hands that the app has dealt into hands of real cards, which it does not know.
pub(crate) fn hands_as_on_table(state: &State) -> Vec<Change> {
    let mut changes = Vec::new();
    for player in state.players.iter().map(|it| it.faction) {
        let cards = hand(state, player);
        for &card in &cards {
            changes.push(Change::CardHeld { player, card, holding: None });
            changes.push(Change::MixedIn { deck: Deck::Borg, name: card.into() });
        }
        changes.extend((!cards.is_empty()).then(|| unseen_hand(player, cards.len() as u16)));
    }
    changes
}

/// Gives an Assimilated player a card for each Cube, once a turn (15.2.1.2).
pub(super) fn deal(cx: &mut Cx<'_>, driver: FactionId) -> Flow {
    let (dealt, count) = (Mark::new(driver, HAND_DEALT), cx.cubes().count().try_into().unwrap_or(u16::MAX));
    if cx.marked(dealt) > 0 || count == 0 {
        return Ok(());
    }
    cx.mark("15.2.1.2", dealt, Until::TurnEnds)?;
    if cx.config.table_decks.contains(&Deck::Borg) {
        renew_for(cx, count.into())?;
        let cards = words::count(count, "Borg Command card");
        cx.instruct("15.2.1.2", format!("The {} draw {cards}, and keep them hidden.", cx.side_name(driver)))?;
        return count_unseen(cx, driver, count);
    }
    for _ in 0..count {
        if let Some(card) =
            draw(cx, command_prompt(driver, "Draw a Borg Command card into your hand.").secret())?
        {
            cx.record_secret(
                "15.2.1.2",
                Change::CardHeld { player: driver, card, holding: Some(Holding::Secret) },
            )?;
        }
    }
    Ok(())
}

fn count_unseen(cx: &mut Cx<'_>, driver: FactionId, count: u16) -> Flow {
    cx.record("15.2.1.2", unseen_hand(driver, count))
}

/// Gives a player a hand of that many cards, without naming them.
pub(crate) fn unseen_hand(driver: FactionId, count: u16) -> Change {
    Change::Marked { mark: Mark::new(driver, UNSEEN_HAND), count, until: Until::TurnEnds }
}

/// Has a real card from the hand shown and entered.
fn reveal_unseen(cx: &mut Cx<'_>, driver: FactionId, text: &str) -> Flow<Option<CardId>> {
    let Some(left) = cx.marked(Mark::new(driver, UNSEEN_HAND)).checked_sub(1) else { return Ok(None) };
    count_unseen(cx, driver, left)?;
    draw(cx, command_prompt(driver, text))
}

/// Lets a player's card take one at random from an Assimilated player's hand.
pub(super) fn offer_discard(cx: &mut Cx<'_>, driver: FactionId) -> Flow {
    let cards = hand(cx, driver);
    if cards.is_empty() && cx.marked(Mark::new(driver, UNSEEN_HAND)) == 0 {
        return Ok(());
    }
    let Some(rule) = tech::offer_redraw(cx, "discard a random card from the Borg's hand")? else {
        return Ok(());
    };
    let lots = cards
        .iter()
        .zip(1_usize..)
        .map(|(&card, number)| (Choice::new(number, format!("Card {number}")), card));
    match cx.draw_lots(Prompt::new(driver, Topic::BorgDiscard, rule, "A card at random:"), lots.collect())? {
        Some(card) => cx.hold(rule, driver, card, None),
        None => reveal_unseen(cx, driver, "Discard a card from the hand at random. Which is it?").map(drop),
    }
}

/// The card that the player picks for a Cube.
pub(super) fn play(cx: &mut Cx<'_>, driver: FactionId, cube: &str) -> Flow<Option<CardId>> {
    let text = format!("Which Command card does the {cube} execute?");
    let options = distinct(cx, hand(cx, driver).into_iter());
    match cx.choose(Prompt::new(driver, Topic::BorgHand, "15.2.1.2", &text).secret(), options)? {
        Some(card) => cx.hold("15.2.1.2", driver, card, None).map(|()| Some(card)),
        None => reveal_unseen(cx, driver, &text),
    }
}

/// Cards left in hand at the turn's end are discarded face up.
pub(super) fn discard(cx: &mut Cx<'_>) -> Flow {
    for (driver, card) in all(cx) {
        cx.hold("15.2.1.2", driver, card, None)?;
    }
    if let Some(driver) = turn::driver(cx) {
        while reveal_unseen(cx, driver, "Discard a card left in the hand. Which is it?")?.is_some() {}
    }
    Ok(())
}
