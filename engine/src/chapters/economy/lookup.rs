//! Finding the economy rules that are in force for a player.

use crate::procedure::{Choice, Judged, Refusal};
use crate::state::{Source, State, System, Tally};
use crate::vocabulary::{
    CardId, CardKind, EconomyRule, FactionId, Resource, Resources, Rule, Sector, SystemId,
};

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

/// The System, or a refusal under `rule` if it is not on the map.
pub(crate) fn on_map(state: &State, at: SystemId, rule: impl Into<Rule>) -> Judged<&System> {
    state.system(at).ok_or_else(|| Refusal::new(rule, format!("{at} is not on the map.")))
}

/// The Systems that a player has Ships in, each once.
pub(crate) fn orbited(state: &State, by: FactionId) -> Vec<&System> {
    let present = state.groups_of(by).filter(|(group, _)| !group.is_at_warp());
    let mut ids: Vec<SystemId> = present.filter_map(|(group, _)| group.at.system()).collect();
    ids.dedup();
    ids.into_iter().filter_map(|id| state.structures_at(id.into())).collect()
}

pub(crate) fn nodes_controlled(state: &State, by: FactionId) -> Resources {
    if !state.has_map() {
        return Resource::ALL.into_iter().map(|kind| kind.times(state.tally(by, Tally::Nodes(kind)))).sum();
    }
    state.controlled_by(by).map(|system| system.nodes).sum()
}

pub(crate) fn resource_option(kind: Resource, label: String) -> (Choice, Resource) {
    (Choice::new(kind.to_string().to_lowercase(), label), kind)
}
