//! Upgrading Weapons and Shields, and Ascending.

use serde::{Deserialize, Serialize};

use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Timing, require};
use crate::state::{Counter, State};
use crate::vocabulary::{FactionId, Purchase, Resource, RuleOption, Track};

/// 7.5.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub what: Track,
}

impl Track {
    pub(crate) fn counter(self) -> Counter {
        match self {
            Self::Weapons => Counter::Weapons,
            Self::Shields => Counter::Shields,
        }
    }
}

/// Research for the next upgrade, or none at the top of the track (7.5).
pub(crate) fn upgrade_cost(state: &State, by: FactionId, track: Track) -> Option<u16> {
    let costs: [u16; 4] = match track {
        Track::Weapons => [4, 6, 8, 10],
        Track::Shields => [6, 8, 10, 12],
    };
    costs.get(usize::from(state.counter(by, track.counter()))).copied()
}

impl Procedure for Upgrade {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Building
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        let purchase = if self.what == Track::Weapons { Purchase::Weapons } else { Purchase::Shields };
        Price::resources("7.5", Resource::Research.times(upgrade_cost(state, by, self.what).unwrap_or(0)))
            .buying(purchase)
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        require!(
            upgrade_cost(state, by, self.what).is_some(),
            "7.5",
            "The {} of the {} are fully upgraded.",
            self.what.counter(),
            state.side_name(by)
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        cx.count("7.5", by, self.what.counter(), 1)
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        format!("Upgrade {}", self.what.counter())
    }

    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        vec![Self { what: Track::Weapons }, Self { what: Track::Shields }]
    }
}

/// Buys an Ascendancy token (2.3.1).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ascend {}

impl Procedure for Ascend {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::OwnTurn
    }

    fn price(&self, state: &State, _: FactionId) -> Price {
        if state.is_official(RuleOption::CheapAscendancy) {
            Price::resources(RuleOption::CheapAscendancy, Resource::Culture.times(4))
        } else {
            Price::resources("2.3.1", Resource::Culture.times(5))
        }
    }

    fn judge(&self, _: &State, _: FactionId) -> Judged {
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        cx.count("2.3.1", by, Counter::Ascendancy, 1)
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        "Ascend".to_owned()
    }

    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        vec![Self {}]
    }
}
