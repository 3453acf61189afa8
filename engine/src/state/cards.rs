//! Which cards are in force for a player, and the Commands that come of them.

use super::{Group, Holding, Mark, State, System, Tally, Value};
use crate::vocabulary::{Card, CardId, CardKind, EconomyRule, FactionId, Rule, RuleOption, tally};

/// A mark by which a player uses a card that lies elsewhere as their own.
pub(crate) const BORROWED: &str = "borrowed-card";
/// A mark under which a player's Special Rules are set aside.
pub(crate) const RULES_IGNORED: &str = "special-rules-ignored";
pub(crate) const COPIED: &str = "copied-card";
const BASIC_COMMANDS: u16 = 5;

/// A card in force, and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub(crate) owner: FactionId,
    pub(crate) card: CardId,
    pub(crate) rule: Rule,
    /// For a Fleet card, the Fleet.
    pub(crate) fleet: Option<Group>,
}

impl Source {
    pub(crate) fn new(owner: FactionId, card: &Card, fleet: Option<Group>) -> Self {
        Self { owner, card: card.id, rule: card.rule(), fleet }
    }
}

impl State {
    /// A player's Special Rules and face-up cards, stolen or borrowed ones included. Fleet cards are apart.
    pub fn cards_in_force(&self, faction: FactionId) -> impl Iterator<Item = &Card> {
        let held =
            self.holdings(faction).filter(|(_, holding)| *holding == Holding::Ready).map(|(card, _)| card);
        let is_borrowed = move |mark: &&Mark| mark.owner == faction.into() && mark.name == BORROWED;
        let borrowed =
            self.marks.keys().filter(is_borrowed).filter_map(|mark| self.catalogue.card(mark.card?));
        let is_ruled = !self.marks.keys().any(|it| it.name == RULES_IGNORED && it.owner == faction.into());
        self.catalogue
            .special_rules(faction)
            .filter(move |_| is_ruled)
            .chain(held)
            .chain(borrowed)
            .chain(self.stolen_research(faction))
    }

    /// The cards in force for a player, then their Fleets' cards.
    pub(crate) fn sources(&self, owner: FactionId) -> impl Iterator<Item = (Source, &Card)> {
        let fleets =
            self.groups_of(owner).filter_map(|(group, _)| Some((self.fleet_card(group)?, Some(group))));
        let cards = self.cards_in_force(owner).map(|card| (card, None));
        cards.chain(fleets).map(move |(card, fleet)| (Source::new(owner, card, fleet), card))
    }

    /// Commands, Exhausted or not (6.3.3.1).
    pub fn command_total(&self, faction: FactionId) -> u16 {
        let is_own = |card: CardId| !self.is_stolen_research(faction, card);
        let icons = tally(self.cards_in_force(faction).filter(|card| card.command && is_own(card.id)));
        let embassies = granted(self, faction, &EconomyRule::CommandPerIndependentWithAgent)
            .filter(|source| is_own(source.card))
            .map_or(0, |source| independents_with_agent(self, source));
        [starbases_controlled(self, faction), icons, embassies, self.is_in_smaller_alliance(faction).into()]
            .into_iter()
            .fold(BASIC_COMMANDS, u16::saturating_add)
    }

    /// Everyone's total, on the record as it stands.
    pub(crate) fn command_totals(&self) -> Vec<(FactionId, u16)> {
        self.peek(|state| state.playing().map(|it| (it, state.command_total(it))).collect())
    }
}

pub(crate) fn borrowed(by: FactionId, card: CardId) -> Mark {
    Mark::new(by, BORROWED).on_card(card)
}

/// The player's card that has become a copy, and what it copies.
pub(crate) fn copy_of(state: &State, by: FactionId) -> Option<(CardId, CardId)> {
    let original = state.marks().find(|(mark, _)| mark.owner == by.into() && mark.name == COPIED)?.0.card?;
    let copies = |card: &Card| card.economy.iter().any(|rule| matches!(rule, EconomyRule::Copies(_)));
    Some((state.catalogue.cards().iter().find(|card| copies(card))?.id, original))
}

/// The rules that `pick` accepts among a player's cards in force. Fleet cards are apart.
///
/// Untracked cards are asked for only if one of the player's own deck could matter.
pub(crate) fn rules_of<'a, T>(
    state: &'a State,
    by: FactionId,
    pick: impl Fn(&'a EconomyRule) -> Option<T>,
) -> Vec<(Source, T)> {
    let found: Vec<(Source, T)> = state.peek(|_| {
        let rules = state.cards_in_force(by).flat_map(|card| card.economy.iter().map(move |it| (card, it)));
        rules.filter_map(|(card, rule)| pick(rule).map(|it| (Source::new(by, card, None), it))).collect()
    });
    if !state.is_known(Value::Cards(by)) {
        let deck = state.catalogue.cards_of(by, CardKind::Advancement);
        let held = found.iter().filter_map(|(source, _)| state.catalogue.card(source.card));
        let mut losable = deck.chain(held).filter(|card| card.kind != CardKind::SpecialRule);
        if losable.any(|card| card.economy.iter().any(|rule| pick(rule).is_some())) {
            state.consult(Value::Cards(by));
        }
    }
    found
}

/// The card that gives a player this rule.
pub(crate) fn granted(state: &State, by: FactionId, wanted: &EconomyRule) -> Option<Source> {
    rules_of(state, by, |rule| (rule == wanted).then_some(())).first().map(|(source, ())| *source)
}

/// Whose Agents or tokens a card speaks of: those printed on it, or officially its holder's.
pub(crate) fn named_faction(state: &State, source: Source) -> FactionId {
    let printed = state.catalogue.card(source.card).and_then(|card| card.faction);
    let is_adopted = state.is_official(RuleOption::StolenAdvancements)
        || state.is_stolen_research(source.owner, source.card);
    printed.filter(|_| !is_adopted).unwrap_or(source.owner)
}

/// Whether a System holds an Agent of the kind that a card speaks of.
pub(crate) fn has_named_agent(state: &State, source: Source, system: &System) -> bool {
    state.consult(Value::Tokens(system.id.into()));
    system.agents_of(named_faction(state, source)) > 0
}

pub(crate) fn starbases_controlled(state: &State, by: FactionId) -> u16 {
    if !state.has_map() {
        return state.tally(by, Tally::Starbases);
    }
    tally(state.controlled_by(by).filter(|system| system.starbase.is_some()))
}

pub(crate) fn independents_with_agent(state: &State, source: Source) -> u16 {
    if !state.has_map() {
        return state.tally(source.owner, Tally::IndependentsWithAgent);
    }
    let free = state.systems().filter(|system| system.is_planet() && system.control.is_none());
    tally(free.filter(|system| has_named_agent(state, source, system) && system.is_independent()))
}
