//! The Initiative Stage (6.1).

use serde::{Deserialize, Serialize};

use super::bids::take_bids;
use super::{deal, sequence, turn_order, turns};
use crate::cards::{self, Moment};
use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::{FactionId, Mode, Rule, RuleOption, Side, Stage, State, TurnCard, Until};

/// The bids, the deal of the Turn Order cards, and the start of the first turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Initiative {}

impl Procedure for Initiative {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Table
    }

    fn judge(&self, state: &State, _: FactionId) -> Judged {
        let is_free = state.config.mode == Mode::Assist && state.stage != Stage::SetUp;
        require!(
            is_free || state.stage == Stage::Initiative,
            "6.1",
            "Turn Order is settled at the start of a Game Round."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        cards::fire(cx, &Moment::InitiativeBegins)?;
        let holders = cx.peek(deal::holders);
        let first = cx.playing().next();
        if let Some(first) = first
            && is_simultaneous(cx, first)?
        {
            share_one_turn(cx, first, holders)?;
        } else {
            let bids = take_bids(cx)?;
            let cards = deal::deal(cx, holders, &bids)?;
            turn_order::set(cx, "6.1.4".into(), cards)?;
            cards::fire(cx, &Moment::TurnOrderDealt { bids })?;
        }
        sequence::begin_next(cx)
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        format!("Settle Turn Order for round {}", state.round)
    }

    fn candidates(state: &State, _: FactionId) -> Vec<Self> {
        Vec::from_iter(
            (state.stage == Stage::Initiative || state.config.mode == Mode::Assist).then_some(Self {}),
        )
    }
}

fn is_simultaneous(cx: &mut Cx<'_>, first: FactionId) -> Flow<bool> {
    match (cx.is_official(RuleOption::SimultaneousOpening), cx.round) {
        (true, 1) => Ok(true),
        (true, 2) => {
            let text = "Does everyone agree to play this round at the same time too?";
            cx.confirm(Prompt::new(first, "simultaneous", RuleOption::SimultaneousOpening, text), false)
        }
        _ => Ok(false),
    }
}

/// The players take one turn together, under the first player's name, and the Borg follow.
fn share_one_turn(cx: &mut Cx<'_>, first: FactionId, holders: Vec<Side>) -> Flow {
    let rule: Rule = RuleOption::SimultaneousOpening.into();
    cx.mark(rule, turns::shared_turn(), Until::RoundEnds)?;
    let borg = holders.into_iter().filter(|holder| holder.player().is_none());
    let card = |holder: Side| TurnCard { holder, number: None, revealed: true, played: false };
    turn_order::set(cx, rule, std::iter::once(first.into()).chain(borg).map(card).collect())
}
