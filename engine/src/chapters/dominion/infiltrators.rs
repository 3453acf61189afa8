//! Founder Infiltrators under the official rules.
//!
//! Those abroad are kept as Agents. The rest of the five are at home, where the map does not show them.

use serde::{Deserialize, Serialize};

use crate::chapters::economy::add_agents;
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Timing, require};
use crate::state::{State, granted};
use crate::vocabulary::{EconomyRule, FactionId, RuleOption, Sector, SystemId};

const RULE: RuleOption = RuleOption::Infiltrators;
const INFILTRATORS: u16 = 5;

/// Sends an Infiltrator out from the Home System, on to an adjacent System, or back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveInfiltrator {
    pub from: SystemId,
    pub to: SystemId,
}

/// Sends a Rival's Infiltrator home.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExpelInfiltrator {
    pub at: SystemId,
    pub rival: FactionId,
}

/// Whether a Faction's Agents follow the official rules for Infiltrators.
pub(crate) fn has_infiltrators(state: &State, faction: FactionId) -> bool {
    state.is_official(RULE) && granted(state, faction, &EconomyRule::Infiltrators).is_some()
}

/// Refuses the actions of 12.3 on Infiltrators, which have their own.
pub(crate) fn judge_ordinary_agents(state: &State, owner: FactionId) -> Judged {
    require!(
        !has_infiltrators(state, owner),
        RULE,
        "The Infiltrators of the {} are moved and expelled by their own rules.",
        state.side_name(owner)
    );
    Ok(())
}

fn posts_abroad(state: &State, owner: FactionId) -> impl Iterator<Item = (SystemId, u16)> {
    let posts = state.systems().map(move |system| (system.id, system.agents_of(owner)));
    posts.filter(move |&(at, count)| count > 0 && state.home(owner) != Some(at))
}

fn count_at(state: &State, owner: FactionId, at: SystemId) -> u16 {
    if state.home(owner) == Some(at) {
        posts_abroad(state, owner).fold(INFILTRATORS, |left, (_, count)| left.saturating_sub(count))
    } else {
        state.system(at).map_or(0, |system| system.agents_of(owner))
    }
}

fn judge_present(state: &State, owner: FactionId, at: SystemId) -> Judged {
    let name = state.side_name(owner);
    require!(has_infiltrators(state, owner), RULE, "The {name} have no Infiltrators under these rules.");
    require!(count_at(state, owner, at) > 0, RULE, "The {name} have no Infiltrator at {at}.");
    Ok(())
}

impl Procedure for MoveInfiltrator {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        Price::commands(RULE, if state.home(by) == Some(self.from) { 2 } else { 1 })
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let Self { from, to } = *self;
        judge_present(state, by, from)?;
        require!(to != from && state.is_on_map(to), RULE, "An Infiltrator cannot move from {from} to {to}.");
        require!(
            state.home(by).is_some_and(|home| home == from || home == to)
                || state.neighbouring_systems(from).contains(&to),
            RULE,
            "{to} is neither adjacent to {from} nor the Infiltrator's home."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        for (at, change) in [(self.from, -1), (self.to, 1)] {
            if cx.home(by) != Some(at) {
                add_agents(cx, RULE.into(), by, at, change)?;
            }
        }
        Ok(())
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        format!("Move an Infiltrator from {} to {}", self.from, self.to)
    }

    fn place(&self) -> Option<Sector> {
        Some(self.to.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let Some(home) = state.home(by).filter(|_| has_infiltrators(state, by)) else { return Vec::new() };
        let mut moves: Vec<Self> =
            state.systems().filter(|it| it.id != home).map(|it| Self { from: home, to: it.id }).collect();
        for (from, _) in posts_abroad(state, by) {
            let onward = state.neighbouring_systems(from).into_iter().filter(|&to| to != home);
            moves.extend(onward.chain([home]).map(|to| Self { from, to }));
        }
        moves
    }
}

impl Procedure for ExpelInfiltrator {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, _: &State, _: FactionId) -> Price {
        Price::commands(RULE, 2)
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        require!(self.rival != by, RULE, "Only a Rival's Infiltrator can be expelled.");
        judge_present(state, self.rival, self.at)?;
        require!(state.home(self.rival) != Some(self.at), RULE, "Those at {} are home already.", self.at);
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        add_agents(cx, RULE.into(), self.rival, self.at, -1)
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        format!("Send the Infiltrator at {} home", self.at)
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let owners = state.playing().filter(|&rival| rival != by && has_infiltrators(state, rival));
        owners.flat_map(|rival| posts_abroad(state, rival).map(move |(at, _)| Self { at, rival })).collect()
    }
}
