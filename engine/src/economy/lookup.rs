//! Finding the economy rules that are in force for a player.

use super::rules::EconomyRule;
use crate::cards::Source;
use crate::procedure::Judged;
use crate::{
    CardId, CardKind, Choice, FactionId, Refusal, Resource, Resources, Rule, RuleOption, Sector, State,
    System, SystemId, Value,
};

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

/// A player's Fleets in a Sector whose cards have this rule.
pub(crate) fn fleet_with(state: &State, by: FactionId, at: Sector, wanted: &EconomyRule) -> Option<Source> {
    // Nobody is asked which Fleet is there unless one of the player's could matter.
    state.catalogue.cards_of(by, CardKind::Fleet).find(|card| card.economy.contains(wanted))?;
    if !state.has_ships_in(by, at) {
        return None;
    }
    state.groups_in(at).filter(|(group, _)| group.owner == by).find_map(|(group, _)| {
        let card = state.fleet_card(group)?;
        card.economy.contains(wanted).then(|| Source::new(by, card, Some(group)))
    })
}

pub(crate) fn card_rules(state: &State, card: CardId) -> &[EconomyRule] {
    state.catalogue.card(card).map_or(&[], |card| &card.economy)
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

/// The System, or a refusal under `rule` if it is not on the map.
pub(crate) fn on_map(state: &State, at: SystemId, rule: impl Into<Rule>) -> Judged<&System> {
    state.system(at).ok_or_else(|| Refusal::new(rule, format!("{at} is not on the map.")))
}

/// A count of things on the map, as a counter holds it.
pub(crate) fn tally<T>(items: impl IntoIterator<Item = T>) -> u16 {
    items.into_iter().count().try_into().unwrap_or(u16::MAX)
}

/// The Systems that a player has Ships in, each once.
pub(crate) fn orbited(state: &State, by: FactionId) -> Vec<&System> {
    let present = state.groups_of(by).filter(|(group, _)| !group.is_at_warp());
    let mut ids: Vec<SystemId> = present.filter_map(|(group, _)| group.at.system()).collect();
    ids.dedup();
    ids.into_iter().filter_map(|id| state.structures_at(id.into())).collect()
}

pub(crate) fn nodes_controlled(state: &State, by: FactionId) -> Resources {
    state.controlled_by(by).map(|system| system.nodes).sum()
}

pub(crate) fn starbases_controlled(state: &State, by: FactionId) -> u16 {
    tally(state.controlled_by(by).filter(|system| system.starbase.is_some()))
}

pub(crate) fn resource_option(kind: Resource, label: String) -> (Choice, Resource) {
    (Choice::new(kind.to_string().to_lowercase(), label), kind)
}
