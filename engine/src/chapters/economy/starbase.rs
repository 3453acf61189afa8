//! Commissioning Starbases.

use serde::{Deserialize, Serialize};

use super::fleets::commission_price;
use super::lookup::on_map;
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Timing, refuse, require};
use crate::state::{Counter, Feature, Starbase, State, granted};
use crate::vocabulary::{EconomyRule, FactionId, Sector, SystemId, tally, words};

pub(crate) const STARBASES_IN_A_GAME: u16 = 3;

/// 12.2.1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommissionStarbase {
    pub at: SystemId,
}

/// Those since captured or destroyed count too.
fn commissioned(state: &State, by: FactionId) -> u16 {
    let standing = tally(state.systems().filter(|system| system.starbase == Some(Starbase { by: Some(by) })));
    standing.max(state.counter(by, Counter::StarbasesCommissioned))
}

impl Procedure for CommissionStarbase {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        commission_price(state, by, "12.2.1")
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let (at, name) = (self.at, state.side_name(by));
        if let Some(source) = granted(state, by, &EconomyRule::NoStarbases) {
            return refuse(source.rule, format!("The {name} have no Starbases to Commission."));
        }
        let system = on_map(state, at, "12.2.1")?;
        require!(system.control == Some(by), "12.2.1", "The {name} do not Control {at}.");
        require!(system.starbase.is_none(), "12.2.1.1", "{at} already has a Starbase.");
        let placed = commissioned(state, by);
        require!(
            placed < STARBASES_IN_A_GAME,
            "12.2.1",
            "The {name} have Commissioned all three of their Starbases."
        );
        let ascendancy = state.commission_limit(by);
        require!(
            placed < ascendancy,
            "12.2.1.1",
            "The {name} have Commissioned {} and have Ascendancy {ascendancy}.",
            words::count(placed, "Starbase")
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let unrecorded = commissioned(cx, by) - cx.counter(by, Counter::StarbasesCommissioned);
        cx.count("12.2.1", by, Counter::StarbasesCommissioned, i32::from(unrecorded) + 1)?;
        cx.set("12.2.1", self.at, Feature::Starbase(Some(Starbase { by: Some(by) })))?;
        cx.instruct("12.2.3", format!("The {} take a Command token, Exhausted.", cx.side_name(by)))
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        format!("Commission a Starbase at {}", self.at)
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        state
            .controlled_by(by)
            .filter(|system| system.starbase.is_none())
            .map(|system| Self { at: system.id })
            .collect()
    }
}
