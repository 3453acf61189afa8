//! Claiming an Ally (8.8.3).

use super::trial::passes_diplomacy;
use crate::procedure::{Cx, Flow};
use crate::{Card, CardId, Change, Deck, FactionId, Holding, State, economy};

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
