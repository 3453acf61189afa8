//! Placing, Transporting and recalling Agents.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::economy::lookup::{granted, on_map, orbited};
use crate::economy::payment::Price;
use crate::economy::rules::EconomyRule;
use crate::procedure::{Cx, Flow, Judged, Procedure, Timing, require};
use crate::{
    Counter, DiscKind, FactionId, Feature, Rule, RuleOption, Sector, State, System, SystemId, dominion, words,
};

/// The Ambassadors in the official box.
const AMBASSADORS: u16 = 5;

/// 12.3.1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceAgent {
    pub at: SystemId,
}

/// 12.3.2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TransportAgent {
    pub from: SystemId,
    pub to: SystemId,
}

/// Takes one's own Agent off the map (12.3.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecallAgent {
    pub at: SystemId,
}

impl State {
    /// What a Faction's Agents are called, if it has any.
    pub(crate) fn agent_name(&self, faction: FactionId) -> Option<&str> {
        let mut rules = self.catalogue.special_rules(faction).flat_map(|card| &card.economy);
        rules.find_map(|rule| if let EconomyRule::Agents(name) = rule { Some(name.as_str()) } else { None })
    }
}

pub(crate) fn agent_noun(state: &State, faction: FactionId) -> &str {
    state.agent_name(faction).unwrap_or("Agent")
}

/// Whether a Faction's Agents are Ambassadors, and the official reading of `option` governs them.
pub(crate) fn is_official_ambassador(state: &State, faction: FactionId, option: RuleOption) -> bool {
    state.is_official(option) && granted(state, faction, &EconomyRule::Ambassadors).is_some()
}

pub(crate) fn agent_posts(state: &State, faction: FactionId) -> impl Iterator<Item = &System> {
    state.systems().filter(move |system| system.agents_of(faction) > 0)
}

pub(crate) fn add_agents(cx: &mut Cx<'_>, rule: Rule, faction: FactionId, at: SystemId, change: i16) -> Flow {
    let present = cx.system(at).map_or(0, |system| system.agents_of(faction));
    cx.set(rule, at, Feature::Agents(faction, present.saturating_add_signed(change)))
}

pub(crate) fn judge_agent_at(
    state: &State,
    faction: FactionId,
    at: SystemId,
    rule: impl Into<Rule>,
) -> Judged {
    require!(
        state.system(at).is_some_and(|system| system.agents_of(faction) > 0),
        rule,
        "The {} have no {} at {at}.",
        state.side_name(faction),
        agent_noun(state, faction)
    );
    Ok(())
}

pub(crate) fn judge_agent_supply(state: &State, by: FactionId) -> Judged {
    let placed =
        || agent_posts(state, by).fold(0_u16, |sum, system| sum.saturating_add(system.agents_of(by)));
    require!(
        !is_official_ambassador(state, by, RuleOption::AmbassadorPlace) || placed() < AMBASSADORS,
        RuleOption::AmbassadorPlace,
        "All {AMBASSADORS} Ambassadors are in play."
    );
    Ok(())
}

/// The Systems within an Agent's Transporter Range.
pub(crate) fn transporter_range(state: &State, faction: FactionId, from: SystemId) -> BTreeSet<SystemId> {
    let anywhere = is_official_ambassador(state, faction, RuleOption::AmbassadorMove);
    let is_open =
        |to: &SystemId| anywhere || state.disc_at(*to).is_some_and(|disc| disc.kind == DiscKind::Planet);
    state.neighbouring_systems(from).into_iter().filter(is_open).collect()
}

/// The Systems that a card lets an Agent reach beyond its range.
fn own_network(state: &State, by: FactionId, from: SystemId) -> BTreeSet<SystemId> {
    if !state.controls(by, from) || granted(state, by, &EconomyRule::AgentsCrossOwnSystems).is_none() {
        return BTreeSet::new();
    }
    let connected = state.connected_systems(from.into());
    state
        .controlled_by(by)
        .map(|system| system.id)
        .filter(|to| *to != from && connected.contains(to))
        .collect()
}

impl Procedure for PlaceAgent {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, _: &State, _: FactionId) -> Price {
        Price::commands("12.3.1", 1)
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let (at, name) = (self.at, state.side_name(by));
        require!(state.agent_name(by).is_some(), "12.3", "The {name} have no Agents.");
        dominion::judge_ordinary_agents(state, by)?;
        require!(
            !is_official_ambassador(state, by, RuleOption::AmbassadorPlace),
            RuleOption::AmbassadorPlace,
            "Only the Consul Fleet places Ambassadors."
        );
        let system = on_map(state, at, "12.3.1")?;
        require!(system.is_planet(), "12.3.1", "{at} is not a Planetary System.");
        require!(
            system.control == Some(by) || state.ships_in(by, at) > 0,
            "12.3.1",
            "The {name} neither Control nor Orbit {at}."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        add_agents(cx, "12.3.1".into(), by, self.at, 1)
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        format!("Place {} at {}", words::count(1, agent_noun(state, by)), self.at)
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        if state.agent_name(by).is_none() || dominion::has_infiltrators(state, by) {
            return Vec::new();
        }
        let planets = state.controlled_by(by).chain(orbited(state, by)).filter(|system| system.is_planet());
        planets
            .map(|system| system.id)
            .collect::<BTreeSet<SystemId>>()
            .into_iter()
            .map(|at| Self { at })
            .collect()
    }
}

impl Procedure for TransportAgent {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, _: &State, _: FactionId) -> Price {
        Price::commands("12.3.2", 1)
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let Self { from, to } = *self;
        dominion::judge_ordinary_agents(state, by)?;
        judge_agent_at(state, by, from, "12.3.2")?;
        require!(
            transporter_range(state, by, from).contains(&to) || own_network(state, by, from).contains(&to),
            "12.3.2",
            "{to} is not a Planetary System one Space Lane from {from}."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        add_agents(cx, "12.3.2".into(), by, self.from, -1)?;
        add_agents(cx, "12.3.2".into(), by, self.to, 1)
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        format!("Transport the {} from {} to {}", agent_noun(state, by), self.from, self.to)
    }

    fn place(&self) -> Option<Sector> {
        Some(self.from.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let moves = |from: SystemId| {
            let reach = &transporter_range(state, by, from) | &own_network(state, by, from);
            reach.into_iter().map(move |to| Self { from, to })
        };
        agent_posts(state, by)
            .filter(|_| !dominion::has_infiltrators(state, by))
            .flat_map(|system| moves(system.id))
            .collect()
    }

    fn legal(state: &State, by: FactionId) -> Option<Vec<Self>> {
        let can_order = Timing::Command.judge(state, by).is_ok() && state.counter(by, Counter::Commands) > 0;
        Some(if can_order { Self::candidates(state, by) } else { Vec::new() })
    }
}

impl Procedure for RecallAgent {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::AnyTime
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        dominion::judge_ordinary_agents(state, by)?;
        judge_agent_at(state, by, self.at, "12.3.3")
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        add_agents(cx, "12.3.3".into(), by, self.at, -1)
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        format!("Recall the {} from {}", agent_noun(state, by), self.at)
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        agent_posts(state, by).map(|system| Self { at: system.id }).collect()
    }
}
