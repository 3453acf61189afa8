//! Claiming an Ally (8.8.3).

use super::Effect;
use super::trial::passes_diplomacy;
use crate::procedure::{Cx, Flow};
use crate::{Card, CardId, Change, Deck, FactionId, Holding, State};

pub(super) fn is_ally(card: &Card) -> bool {
    card.category == "ally"
}

/// A player has drawn an Ally or been passed one. They claim it by a Diplomacy Test, or it goes underneath.
pub(crate) fn receive_ally(cx: &mut Cx<'_>, by: FactionId, card: CardId) -> Flow {
    let Some(ally) = cx.catalogue.card(card).cloned() else { return Ok(()) };
    if !ally.diplomacy || passes_diplomacy(cx, ally.rule(), by, ally.difficulty)? {
        cx.hold("8.8.3.1", by, card, Some(Holding::Ready))
    } else {
        cx.record("8.8.3.1", Change::PutUnderneath { deck: Deck::Exploration, name: card.into() })
    }
}

/// A player's face-up Allies that count as Trade Agreements.
pub(super) fn trading_allies(state: &State, holder: FactionId) -> Vec<CardId> {
    let held = state.holdings(holder).filter(|(_, holding)| *holding == Holding::Ready).map(|(card, _)| card);
    held.filter(|card| card.effects.contains(&Effect::TradeAgreement)).map(|card| card.id).collect()
}
