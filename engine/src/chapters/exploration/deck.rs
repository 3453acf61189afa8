//! Drawing an Exploration card, and where it goes afterwards (3.5.2, 8.7.2, 8.8).

use super::effects::passes_diplomacy;
use super::scene::Scene;
use super::{civilisation, effects};
use crate::chapters::cards::Moment;
use crate::chapters::{cards, economy, movement};
use crate::procedure::{Cx, Flow, Prompt};
use crate::state::{Change, Feature, Group, Holding, Mark, Source, State, Until};
use crate::vocabulary::{Card, CardId, Deck, Effect, FactionId, Side, SystemId, Topic};

const DECK: Deck = Deck::Exploration;
const REMOVED: &str = "removed-card";
/// More than any deck holds of the cards that a lone player redraws.
const MOST_REDRAWS: usize = 64;

/// Draws and resolves the card for the planet that a group has reached. `redraw` allows a second draw.
pub(crate) fn explore(cx: &mut Cx<'_>, group: Group, redraw: Option<Source>) -> Flow {
    let (by, Some(at)) = (group.owner, group.at.system()) else { return Ok(()) };
    let Some(card) = draw_wanted(cx, group, at, redraw)? else { return Ok(()) };
    let mut scene = Scene::new(cx, &card, group, at);
    cx.note(scene.rule, format!("{}: {}", card.name, card.text))?;
    if card.remains {
        cx.set("8.8", at, Feature::Card(Some(card.id)))?;
    }
    if card.level.is_some() {
        civilisation::settle(cx, &card, at)?;
        cards::fire(cx, &Moment::CivilisationDrawn { by, at })?;
    }
    if is_ally(&card) {
        court(cx, by, card.id)?;
    } else if !card.is_automated() {
        cx.instruct(scene.rule, format!("Resolve {} by hand.", card.name))?;
    } else if card.effects.is_empty() {
        scene.run(cx, &[Effect::Hazard])?;
    }
    scene.run(cx, &card.effects)?;
    if cx.is_on_map(at) {
        cards::fire(cx, &Moment::Explored { by, at })?;
    }
    if scene.ends_turn { effects::end_turn(cx, &scene) } else { Ok(()) }
}

/// Reveals a card for a planet that a Cube has just placed (15.3.5.5).
pub(crate) fn explore_for_borg(cx: &mut Cx<'_>, at: SystemId) -> Flow {
    let Some(card) = draw(cx, Side::Borg, at)? else { return Ok(()) };
    let is_civilisation =
        card.level.is_some() || card.effects.iter().any(|it| matches!(it, Effect::Civilisation(..)));
    if card.remains {
        cx.set("15.3.5.5", at, Feature::Card(Some(card.id)))?;
    } else if !is_civilisation {
        cx.note("15.3.5.5", format!("The Borg ignore {}.", card.name))?;
        discard(cx, &card)?;
    }
    if is_civilisation { civilisation::settle_unmet(cx, &card, at) } else { Ok(()) }
}

fn draw_wanted(
    cx: &mut Cx<'_>,
    group: Group,
    at: SystemId,
    mut redraw: Option<Source>,
) -> Flow<Option<Card>> {
    let by = group.owner;
    for _ in 0..MOST_REDRAWS {
        let Some(card) = draw(cx, by.into(), at)? else { break };
        if cx.rivals(by).is_empty() && card.effects.iter().any(Effect::needs_rival) {
            cx.note("15.4.3.2", format!("{} needs another player, so it is discarded.", card.name))?;
        } else if let Some(source) = redraw.take()
            && cx.confirm(
                source.prompt(Topic::Redraw, format!("Discard {} and draw again?", card.name)),
                false,
            )?
        {
            discard(cx, &card)?;
        } else if movement::offer_mulligan(cx, by, &card.title())? {
            cx.mark("5.8.1.6", removal_mark(card.id), Until::Removed)?;
        } else {
            return Ok(Some(card));
        }
    }
    Ok(None)
}

fn removal_mark(card: CardId) -> Mark {
    Mark::new(Side::Independent, REMOVED).on_card(card)
}

fn draw(cx: &mut Cx<'_>, who: Side, at: SystemId) -> Flow<Option<Card>> {
    if cx.drawable(DECK).is_empty() {
        reshuffle(cx)?;
    }
    let prompt = Prompt::new(who, Topic::Exploration, "8.7.2", format!("Draw an Exploration card for {at}."));
    let drawn = cx.draw(prompt.at(at), DECK)?;
    Ok(drawn.and_then(|name| cx.catalogue.card(name.card())).cloned())
}

/// The discards become the deck. Cards still in play, and those removed from the game, stay out.
fn reshuffle(cx: &mut Cx<'_>) -> Flow {
    let removed = cx.marks().filter(|(mark, _)| mark.name == REMOVED);
    let removed = removed.filter_map(|(mark, count)| Some(std::iter::repeat_n(mark.card?, count.into())));
    let kept_out: Vec<CardId> =
        cx.systems().filter_map(|system| system.card).chain(removed.flatten()).collect();
    cx.record("3.5.2", Change::Reshuffled { deck: DECK })?;
    kept_out
        .into_iter()
        .try_for_each(|card| cx.record("3.5.2", Change::Drew { deck: DECK, name: card.into() }))
}

/// Any other card is in the discard pile as soon as it is drawn.
fn discard(cx: &mut Cx<'_>, card: &Card) -> Flow {
    if is_ally(card) {
        cx.record("3.5.2", Change::PutUnderneath { deck: DECK, name: card.id.into() })
    } else {
        Ok(())
    }
}

/// Shuffling the card in also mixes in whatever lay underneath.
pub(super) fn shuffle_back(cx: &mut Cx<'_>, scene: &Scene) -> Flow {
    let mut names = cx.piles.get(&DECK).map(|pile| pile.underneath.clone()).unwrap_or_default();
    names.push(scene.card.into());
    names.into_iter().try_for_each(|name| cx.record(scene.rule, Change::MixedIn { deck: DECK, name }))
}

pub(super) fn is_ally(card: &Card) -> bool {
    card.category == "ally"
}

/// An Ally drawn or passed is claimed by a Diplomacy Test, or goes underneath.
pub(crate) fn court(cx: &mut Cx<'_>, by: FactionId, card: CardId) -> Flow {
    let Some(ally) = cx.catalogue.card(card).cloned() else { return Ok(()) };
    if !ally.diplomacy || passes_diplomacy(cx, ally.rule(), by, ally.difficulty)? {
        economy::receive_ally(cx, "8.8.3.1".into(), by, card)
    } else {
        cx.record("8.8.3.1", Change::PutUnderneath { deck: Deck::Exploration, name: card.into() })
    }
}

/// A player's face-up Allies that count as Trade Agreements.
pub(super) fn trading_allies(state: &State, holder: FactionId) -> Vec<CardId> {
    let held = state.holdings(holder).filter(|(_, holding)| *holding == Holding::Ready).map(|(card, _)| card);
    held.filter(|card| economy::counts_as_agreement(card)).map(|card| card.id).collect()
}
