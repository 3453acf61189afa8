//! Paying for a build in Assist play, where nobody tells the app where the piece goes.

use serde::{Deserialize, Serialize};

use super::build::{Buildable, judge_node_kind, ship_batch};
use super::colony::{by_ascendancy, judge_ancient_colony};
use super::upgrade::{Ascend, Upgrade, upgrade_cost};
use crate::chapters::Order;
use crate::chapters::economy::payment::pay_now;
use crate::chapters::economy::research::Commit;
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Timing, require};
use crate::state::{Change, Counter, Mark, Source, State, Tally, Until};
use crate::vocabulary::{FactionId, Mode, Purchase, Resource, Resources, Topic, Track, Tracked};

/// Pays for one piece (7.1 to 7.3). Its place is not judged, and the map does not change. With no map, a Node is counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Buy {
    pub what: Ware,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ware {
    Ship,
    Colony,
    Production,
    Research,
    Culture,
}

impl Ware {
    const ALL: [Self; 5] = [Self::Ship, Self::Colony, Self::Production, Self::Research, Self::Culture];

    fn buildable(self) -> Option<Buildable> {
        match self {
            Self::Ship => Some(Buildable::Ship),
            Self::Colony => None,
            Self::Production => Some(Buildable::Production),
            Self::Research => Some(Buildable::Research),
            Self::Culture => Some(Buildable::Culture),
        }
    }

    pub fn node(self) -> Option<Resource> {
        self.buildable()?.node()
    }
}

fn bought_mark(by: FactionId) -> Mark {
    Mark::new(by, "ships-bought")
}

impl Buy {
    /// The card that makes this Ship free, if it and the last few stand at one Starbase.
    fn discount(&self, state: &State, by: FactionId) -> Option<Source> {
        let (source, batch) = (self.what == Ware::Ship).then(|| ship_batch(state, by))??;
        (state.marked(bought_mark(by)).saturating_add(1) >= batch).then_some(source)
    }

    fn full_price(&self, state: &State, by: FactionId) -> Price {
        match self.what.buildable() {
            Some(what) => what.price(),
            None if by_ascendancy(state, by).is_some() => Price::resources("7.2", Resources::NONE),
            None => Price::resources("7.2", Resource::Culture.times(1)).buying(Purchase::Colony),
        }
    }
}

impl Procedure for Buy {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Building
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        match self.discount(state, by) {
            Some(source) => Price::resources(source.rule, Resources::NONE),
            None => self.full_price(state, by),
        }
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        require!(state.config.mode == Mode::Assist, "7", "A Referee is told where each piece is built.");
        match self.what {
            Ware::Colony => judge_ancient_colony(state, by),
            other => other.node().map_or(Ok(()), |node| judge_node_kind(state, by, node)),
        }
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        if let Some(source) = self.discount(cx, by) {
            let text = "Is this Ship free, after those just built at one Starbase?";
            if cx.confirm(source.prompt(Topic::FreeShip, text), false)? {
                return cx.unmark(source.rule, bought_mark(by));
            }
            let price = self.full_price(cx, by);
            pay_now(cx, by, &price)?;
        } else if self.what == Ware::Ship && ship_batch(cx, by).is_some() {
            cx.mark("7.1", bought_mark(by), Until::TurnEnds)?;
        }
        if let Some(node) = self.what.node().filter(|_| !cx.has_map()) {
            cx.record("7.3", Change::Tallied { player: by, tally: Tally::Nodes(node), by: 1 })?;
        }
        match by_ascendancy(cx, by).filter(|_| self.what == Ware::Colony) {
            Some(source) => cx.count(source.rule, by, Counter::Ascendancy, -1),
            None => Ok(()),
        }
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        match (self.what, self.what.node()) {
            (_, Some(node)) => format!("Build a {node} Node"),
            (Ware::Ship, _) => "Build a Ship".to_owned(),
            _ if by_ascendancy(state, by).is_some() => "Colonise for 1 Ascendancy".to_owned(),
            _ => "Colonise".to_owned(),
        }
    }

    /// Menus list the builds that have a place. [`State::purchases`] lists these.
    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        Vec::new()
    }
}

impl State {
    /// What a player in Assist play can pay for with no more said, whether or not they can afford it.
    pub fn purchases(&self, by: FactionId) -> Vec<Order> {
        if self.config.mode != Mode::Assist || !self.config.tracks(Tracked::Resources) || !self.is_playing(by)
        {
            return Vec::new();
        }
        self.peek(|state| {
            let is_built =
                |what: &Ware| what.node().is_none_or(|node| judge_node_kind(state, by, node).is_ok());
            let mut orders = Vec::from_iter(
                Ware::ALL.into_iter().filter(is_built).map(|what| Order::new(by, Buy { what })),
            );
            if state.config.tracks(Tracked::Advancements) {
                let tracks = [Track::Weapons, Track::Shields].into_iter();
                let open = tracks.filter(|&track| upgrade_cost(state, by, track).is_some());
                orders.extend(open.map(|what| Order::new(by, Upgrade { what })));
                orders.extend(Commit::candidates(state, by).into_iter().map(|it| Order::new(by, it)));
            }
            orders.push(Order::new(by, Ascend {}));
            orders
        })
    }
}
