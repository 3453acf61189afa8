//! Building Ships and Resource Nodes.

use serde::{Deserialize, Serialize};

use super::pieces::judge_ship_supply;
use super::sites::{add_node, judge_site, suits_site_of};
use super::yards::{free_ships, judge_yard, launch_ships, yards};
use crate::economy::fleets::commission::{
    fleet_cards, fleet_name, form_bonus_fleet, judge_bonus_place, judge_new_fleet,
};
use crate::economy::lookup::on_map;
use crate::economy::payment::{Price, can_pay};
use crate::procedure::{Cx, Flow, Judged, Procedure, SMALLEST_FLEET, Timing, require};
use crate::{FactionId, FleetSide, Resource, Resources, Sector, State, SystemId, words};

/// The most Ships that one order builds.
const MOST_AT_ONCE: u16 = 99;

/// Builds Ships or one Resource Node (7.1, 7.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub what: Buildable,
    pub at: SystemId,
    #[serde(default = "crate::one")]
    pub count: u16,
    /// The bonus Fleet that three or more Ships form (7.1.1).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fleet: Option<FleetSide>,
    /// The Node that a new one replaces (7.3.2.1).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub replacing: Option<Resource>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Buildable {
    Ship,
    Production,
    Research,
    Culture,
}

impl Buildable {
    const NODES: [Self; 3] = [Self::Production, Self::Research, Self::Culture];

    fn node(self) -> Option<Resource> {
        match self {
            Self::Ship => None,
            Self::Production => Some(Resource::Production),
            Self::Research => Some(Resource::Research),
            Self::Culture => Some(Resource::Culture),
        }
    }
}

impl Build {
    pub(crate) fn one(what: Buildable, at: SystemId) -> Self {
        Self { what, at, count: 1, fleet: None, replacing: None }
    }

    fn judge_ships(&self, state: &State, by: FactionId) -> Judged {
        require!(
            (1..=MOST_AT_ONCE).contains(&self.count),
            "7.1",
            "Build 1 to {MOST_AT_ONCE} Ships at a time."
        );
        require!(self.replacing.is_none(), "7.3.2.1", "Only a Resource Node can replace a Node.");
        judge_yard(state, by, self.at, self.count)?;
        judge_ship_supply(state, by, self.count)?;
        let Some(side) = self.fleet else { return Ok(()) };
        require!(
            self.count >= SMALLEST_FLEET,
            "7.1.1",
            "A bonus Fleet takes 3 new Ships, not {}.",
            self.count
        );
        judge_bonus_place(state, by, self.at)?;
        judge_new_fleet(state, by, side).map(drop)
    }

    fn build_ships(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let count = self.count.min(MOST_AT_ONCE);
        launch_ships(cx, "7.1".into(), by, self.at, count)?;
        match self.fleet {
            Some(side) => form_bonus_fleet(cx, by, self.at, side, count),
            None => Ok(()),
        }
    }

    fn ship_orders(state: &State, by: FactionId, at: SystemId) -> Vec<Self> {
        let ships =
            |count: u16, fleet: Option<FleetSide>| Self { count, fleet, ..Self::one(Buildable::Ship, at) };
        let affordable =
            |count: &u16| can_pay(state, by, &ships(*count, None).price(state, by), Resources::NONE);
        let most = (2..=10).take_while(affordable).last().unwrap_or(1);
        let mut orders: Vec<Self> = (1..=most).map(|count| ships(count, None)).collect();
        if most >= SMALLEST_FLEET {
            orders.extend(fleet_cards(state, by).map(|(side, card)| ships(most.min(card.size), Some(side))));
        }
        orders
    }
}

impl Procedure for Build {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Building
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        match self.what {
            Buildable::Ship => {
                let paid = self.count.saturating_sub(free_ships(state, by, self.at, self.count));
                Price::resources("7.1", Resource::Production.times(paid))
            }
            Buildable::Production => Price::resources("7.3", Resources::new(2, 0, 0)),
            Buildable::Research => Price::resources("7.3", Resources::new(1, 2, 0)),
            Buildable::Culture => Price::resources("7.3", Resources::new(1, 0, 2)),
        }
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let Some(node) = self.what.node() else { return self.judge_ships(state, by) };
        require!(self.count == 1, "7.3", "Nodes are built one at a time.");
        require!(self.fleet.is_none(), "7.1.1", "Only Ships form a Fleet.");
        let system = on_map(state, self.at, "7.3")?;
        require!(
            system.control == Some(by),
            "7.3",
            "The {} do not Control {}.",
            state.side_name(by),
            self.at
        );
        judge_site(state, by, system, node, self.replacing)
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        match self.what.node() {
            Some(node) if self.replacing.is_some() => {
                add_node(cx, "7.3.2.1".into(), self.at, node, self.replacing)
            }
            Some(node) => add_node(cx, "7.3".into(), self.at, node, None),
            None => self.build_ships(cx, by),
        }
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        let (at, ships) = (self.at, words::count(self.count, "Ship"));
        match (self.what.node(), self.replacing, self.fleet) {
            (Some(node), Some(old), _) => format!("Replace a {old} Node at {at} with a {node} Node"),
            (Some(node), None, _) => format!("Build a {node} Node at {at}"),
            (None, _, Some(side)) => format!("Build {ships} at {at} as {}", fleet_name(state, by, side)),
            (None, _, None) => format!("Build {ships} at {at}"),
        }
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let mut orders: Vec<Self> =
            yards(state, by).into_iter().flat_map(|at| Self::ship_orders(state, by, at)).collect();
        for system in state.controlled_by(by) {
            for (what, node) in Buildable::NODES.into_iter().zip(Resource::ALL) {
                let plain = Self::one(what, system.id);
                let replaceable =
                    system.nodes.kinds().filter(|&old| suits_site_of(state, by, system, node, old));
                orders.push(plain.clone());
                orders.extend(replaceable.map(|old| Self { replacing: Some(old), ..plain.clone() }));
            }
        }
        orders
    }
}
