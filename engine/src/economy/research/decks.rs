//! The Advancement decks, and discarding to them.

use super::projects::captured_mark;
use crate::economy::rules::EconomyRule;
use crate::procedure::{Cx, Flow};
use crate::{Card, CardId, CardKind, Change, Deck, Drawn, FactionId, Rule, RuleOption, State};

fn underneath(state: &State) -> &[Drawn] {
    state.piles.get(&Deck::Advancements).map_or(&[], |pile| &pile.underneath)
}

/// The cards of a Faction's deck that nobody holds, wherever in it they lie.
pub(crate) fn unheld_advancements(state: &State, of: FactionId) -> impl Iterator<Item = &Card> {
    let is_cut = move |card: &Card| {
        let is_kept = state.player(of).is_some() && card.economy.contains(&EconomyRule::KeptInOwnSoloGame);
        card.not_solo && state.players().len() == 1 && !is_kept
    };
    let deck = state.catalogue.cards_of(of, CardKind::Advancement);
    deck.filter(move |card| !card.starting && !is_cut(card) && state.holder(card.id).is_none())
}

/// What the next draw from a Faction's Advancement deck can be. Cards put underneath come up last.
pub(crate) fn advancement_deck(state: &State, of: FactionId) -> Vec<Drawn> {
    let (under, top): (Vec<Drawn>, Vec<Drawn>) = unheld_advancements(state, of)
        .map(|card| Drawn::from(card.id))
        .partition(|it| underneath(state).contains(it));
    if top.is_empty() {
        underneath(state).iter().copied().filter(|it| under.contains(it)).take(1).collect()
    } else {
        top
    }
}

/// Forgets that a card lay underneath its deck, now that someone has it.
pub(crate) fn lift_from_deck(cx: &mut Cx<'_>, rule: Rule, card: CardId) -> Flow {
    if underneath(cx).contains(&card.into()) {
        cx.record(rule, Change::MixedIn { deck: Deck::Advancements, name: card.into() })?;
    }
    Ok(())
}

/// Sends a held card back to its deck: Borg Tech and Allies go underneath (14.1.3).
pub(crate) fn discard(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId) -> Flow {
    let is_held = cx.holder(card) == Some(by);
    cx.hold(rule, by, card, None)?;
    cx.unmark(rule, captured_mark(by, card))?;
    let deck = match cx.catalogue.card(card).filter(|_| is_held).map(|card| card.kind) {
        Some(CardKind::BorgTech) => Deck::Tech,
        Some(CardKind::Exploration) => Deck::Exploration,
        Some(CardKind::Advancement) if cx.is_official(RuleOption::ProjectDraw) => Deck::Advancements,
        _ => return Ok(()),
    };
    cx.record(rule, Change::PutUnderneath { deck, name: card.into() })
}

/// Whether a card comes from another Faction's Advancement deck.
pub(crate) fn is_foreign(card: &Card, holder: FactionId) -> bool {
    card.kind == CardKind::Advancement && card.faction != Some(holder)
}
