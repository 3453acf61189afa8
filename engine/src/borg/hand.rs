//! An Assimilated player's hand of Command cards (15.2.1.2).

use super::deck::{command_prompt, distinct, draw, renew_for};
use super::{tech, turn};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{CardId, CardKind, Change, Choice, Deck, FactionId, Holding, Mark, State, Until, words};

const HAND_DEALT: &str = "borg-hand-dealt";
/// Counts a hand of real cards, which the app learns only as they are played.
const UNSEEN_HAND: &str = "borg-hand-unseen";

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
    match cx.draw_lots(Prompt::new(driver, "borg-discard", rule, "A card at random:"), lots.collect())? {
        Some(card) => cx.hold(rule, driver, card, None),
        None => reveal_unseen(cx, driver, "Discard a card from the hand at random. Which is it?").map(drop),
    }
}

/// The card that the player picks for a Cube.
pub(super) fn play(cx: &mut Cx<'_>, driver: FactionId, cube: &str) -> Flow<Option<CardId>> {
    let text = format!("Which Command card does the Cube at {cube} execute?");
    let options = distinct(cx, hand(cx, driver).into_iter());
    match cx.choose(Prompt::new(driver, "borg-hand", "15.2.1.2", &text).secret(), options)? {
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
