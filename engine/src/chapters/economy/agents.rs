//! Placing, Transporting, recalling and hunting Agents (12.3).

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::lookup::{on_map, orbited};
use crate::chapters::dominion;
use crate::chapters::economy::hooks::copies::{agent_on_card, agents_on_cards, withdraw_from_card};
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Prompt, Timing, refuse, require};
use crate::state::{Counter, Feature, State, System, granted};
use crate::vocabulary::{
    CardId, DiscKind, EconomyRule, FactionId, Rule, RuleOption, Sector, SystemId, Topic, is_default, words,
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

/// Hunts an Agent in a System, or on one of the hunter's cards (12.3.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HuntAgent {
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<SystemId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<CardId>,
    pub rival: FactionId,
}

impl HuntAgent {
    fn is_expulsion(&self, state: &State) -> bool {
        is_official_ambassador(state, self.rival, RuleOption::AmbassadorRemove)
    }

    fn wins_roll(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow<bool> {
        let mut total = |who: FactionId| -> Flow<(u16, String)> {
            let ascendancy = cx.ascendancy(who);
            let face = cx.roll_one(Prompt::new(who, Topic::Hunt, "12.3.3", "Roll for the Hunt."))?;
            Ok((
                ascendancy + u16::from(face),
                format!("{} {face} + Ascendancy {ascendancy}", cx.side_name(who)),
            ))
        };
        let ((hunter, hunter_sum), (quarry, quarry_sum)) = (total(by)?, total(self.rival)?);
        let (rule, outcome) = if hunter > quarry { ("12.3.3.1", "succeeds") } else { ("12.3.3.2", "fails") };
        cx.note(rule, format!("The Hunt {outcome}, {hunter} against {quarry}: {hunter_sum}; {quarry_sum}."))?;
        Ok(hunter > quarry)
    }

    fn escape(&self, cx: &mut Cx<'_>, from: SystemId) -> Flow {
        let options =
            transporter_range(cx, self.rival, from).into_iter().map(|to| cx.sector_option(to)).collect();
        let text = format!("Where does the {} escape to?", agent_noun(cx, self.rival));
        let refuge = cx.choose(Prompt::new(self.rival, Topic::Escape, "12.3.3.2", text).at(from), options)?;
        add_agents(cx, "12.3.3.2".into(), self.rival, from, -1)?;
        refuge.map_or(Ok(()), |to| add_agents(cx, "12.3.3.2".into(), self.rival, to, 1))
    }
}

impl Procedure for HuntAgent {
    fn timing(&self, state: &State, _: FactionId) -> Timing {
        if self.is_expulsion(state) { Timing::OwnTurn } else { Timing::Command }
    }

    fn price(&self, state: &State, _: FactionId) -> Price {
        Price::commands("12.3.3", u16::from(!self.is_expulsion(state)))
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let name = state.side_name(by);
        require!(self.rival != by, "12.3.3", "Only a Rival's Agent can be Hunted.");
        dominion::judge_ordinary_agents(state, self.rival)?;
        match (self.at, self.card) {
            (Some(at), None) => {
                judge_agent_at(state, self.rival, at, "12.3.3")?;
                if !state.controls(by, at) {
                    require!(
                        !self.is_expulsion(state),
                        RuleOption::AmbassadorRemove,
                        "The {name} do not Control {at}."
                    );
                    require!(
                        judge_agent_at(state, by, at, "12.3.3").is_ok(),
                        "12.3.3",
                        "The {name} neither Control {at} nor have an Agent there."
                    );
                }
            }
            (None, Some(card)) => require!(
                state.holder(card) == Some(by) && state.marked(agent_on_card(self.rival, card)) > 0,
                "12.3.3",
                "The {name} hold no such card with an Agent on it."
            ),
            _ => return refuse("12.3.3", "Name either the System or the card that the Agent is on."),
        }
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let is_expelled = self.is_expulsion(cx);
        let is_caught = is_expelled || self.wins_roll(cx, by)?;
        let rule: Rule = if is_expelled { RuleOption::AmbassadorRemove.into() } else { "12.3.3.1".into() };
        match (self.at, self.card) {
            (Some(at), _) if is_caught => add_agents(cx, rule, self.rival, at, -1),
            (Some(at), _) => self.escape(cx, at),
            (None, Some(card)) if is_caught => withdraw_from_card(cx, rule, self.rival, card),
            (None, _) => Ok(()),
        }
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        let verb = if self.is_expulsion(state) { "Expel" } else { "Hunt" };
        let place = self.at.map(|at| at.to_string()).or(self.card.map(|card| state.card_name(card)));
        format!("{verb} the {} on {}", agent_noun(state, self.rival), place.unwrap_or_default())
    }

    fn place(&self) -> Option<Sector> {
        self.at.map(Sector::from)
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let mut orders: Vec<Self> = Vec::new();
        for system in state.systems().filter(|system| system.control == Some(by) || system.agents_of(by) > 0)
        {
            let rivals = system.agents.keys().filter(|&&rival| rival != by);
            orders.extend(rivals.map(|&rival| Self { at: Some(system.id), card: None, rival }));
        }
        let on_own_cards =
            agents_on_cards(state).into_iter().filter(|(_, card)| state.holder(*card) == Some(by));
        orders.extend(on_own_cards.map(|(rival, card)| Self { at: None, card: Some(card), rival }));
        orders
    }
}
