//! Hunting a Rival's Agent.

use serde::{Deserialize, Serialize};

use super::placing::{add_agents, agent_noun, is_official_ambassador, judge_agent_at, transporter_range};
use crate::economy::hooks::copies::{agent_on_card, agents_on_cards, withdraw_from_card};
use crate::economy::payment::Price;
use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, refuse, require};
use crate::{CardId, FactionId, Rule, RuleOption, Sector, State, SystemId, dominion};

/// Hunts an Agent in a System, or on one of the hunter's cards (12.3.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HuntAgent {
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub at: Option<SystemId>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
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
            let face = cx.roll_one(Prompt::new(who, "hunt", "12.3.3", "Roll for the Hunt."))?;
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
        let refuge = cx.choose(Prompt::new(self.rival, "escape", "12.3.3.2", text).at(from), options)?;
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
