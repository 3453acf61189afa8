//! Building Ships and Resource Nodes, and where there is room for them (7.1, 7.3).

use serde::{Deserialize, Serialize};

use super::pieces::{judge_ship_supply, ships_in_supply};
use crate::chapters::economy::fleets::{
    fleet_cards, fleet_name, form_bonus_fleet, judge_bonus_place, judge_new_fleet,
};
use crate::chapters::economy::lookup::on_map;
use crate::chapters::economy::payment::can_pay;
use crate::procedure::{
    Choice, Cx, Flow, Judged, Price, Procedure, Prompt, SMALLEST_FLEET, Timing, refuse, require,
};
use crate::state::{Change, Feature, Group, Mark, Source, State, System, Until, granted, rules_of};
use crate::vocabulary::{
    EconomyRule, FactionId, FleetSide, Resource, Resources, Rule, RuleOption, Sector, SystemId, Topic,
    is_default, one, tally, words,
};

/// The most Ships that one order builds.
const MOST_AT_ONCE: u16 = 99;

/// Builds Ships or one Resource Node (7.1, 7.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub what: Buildable,
    pub at: SystemId,
    #[serde(default = "one")]
    pub count: u16,
    /// The bonus Fleet that three or more Ships form (7.1.1).
    #[serde(default, skip_serializing_if = "is_default")]
    pub fleet: Option<FleetSide>,
    /// The Node that a new one replaces (7.3.2.1).
    #[serde(default, skip_serializing_if = "is_default")]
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

    /// For one (7.1, 7.3).
    pub(super) fn price(self) -> Price {
        match self {
            Self::Ship => Price::resources("7.1", Resources::new(1, 0, 0)),
            Self::Production => Price::resources("7.3", Resources::new(2, 0, 0)),
            Self::Research => Price::resources("7.3", Resources::new(1, 2, 0)),
            Self::Culture => Price::resources("7.3", Resources::new(1, 0, 2)),
        }
    }

    pub(super) fn node(self) -> Option<Resource> {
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
        let mut price = self.what.price();
        if self.what == Buildable::Ship {
            price.resources =
                price.resources * self.count.saturating_sub(free_ships(state, by, self.at, self.count));
        }
        price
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

    fn shortlist(state: &State, by: FactionId) -> Vec<Self> {
        if Timing::Building.judge(state, by).is_ok() { Self::candidates(state, by) } else { Vec::new() }
    }
}

impl State {
    /// The Systems that build any number of a player's Ships.
    pub fn shipyards(&self, by: FactionId) -> Vec<SystemId> {
        self.peek(|state| state.systems().filter(|it| is_shipyard(state, by, it)).map(|it| it.id).collect())
    }
}

/// Ships built in a System this turn.
pub(crate) fn built_mark(by: FactionId, at: SystemId) -> Mark {
    Mark::new(by, "ships-built").on_system(at)
}

/// Whether a System builds any number of a player's Ships, and Commissions their Fleets (7.1, 12.1).
pub(crate) fn is_shipyard(state: &State, by: FactionId, system: &System) -> bool {
    let by_agent = || system.agents_of(by) > 0 && granted(state, by, &EconomyRule::BuildsAtAgents).is_some();
    system.control == Some(by)
        && (state.home(by) == Some(system.id) || system.starbase.is_some() || by_agent())
}

fn covert_limit(state: &State, by: FactionId) -> Option<(Source, u16)> {
    rules_of(
        state,
        by,
        |rule| if let EconomyRule::BuildsInUncontrolled(most) = rule { Some(*most) } else { None },
    )
    .pop()
}

fn is_uncontrolled(system: &System) -> bool {
    system.control.is_none() && system.spire.is_none()
}

fn is_peaceful_starbase(state: &State, by: FactionId, system: &System) -> bool {
    system.starbase.is_some() && system.control.is_some_and(|host| state.is_at_peace(by, host))
}

/// The Systems where a player might build a Ship.
pub(crate) fn yards(state: &State, by: FactionId) -> Vec<SystemId> {
    let covert = covert_limit(state, by).is_some();
    let abroad = granted(state, by, &EconomyRule::BuildsAtPeacefulStarbases).is_some();
    let is_yard = |system: &&System| {
        is_shipyard(state, by, system)
            || (covert && is_uncontrolled(system))
            || (abroad && is_peaceful_starbase(state, by, system))
    };
    state.systems().filter(is_yard).map(|system| system.id).collect()
}

pub(crate) fn judge_yard(state: &State, by: FactionId, at: SystemId, count: u16) -> Judged {
    let system = on_map(state, at, "7.1")?;
    if is_shipyard(state, by, system) {
        return Ok(());
    }
    let built = state.marked(built_mark(by, at)).saturating_add(count);
    if is_uncontrolled(system)
        && let Some((source, most)) = covert_limit(state, by)
    {
        let used = |other: &&System| {
            other.id != at && is_uncontrolled(other) && state.marked(built_mark(by, other.id)) > 0
        };
        if let Some(other) = state.systems().find(used) {
            return refuse(source.rule, format!("It has already been used at {} this turn.", other.id));
        }
        require!(
            built <= most,
            source.rule,
            "It builds up to {most} Ships a turn, and that would make {built}."
        );
        return Ok(());
    }
    if is_peaceful_starbase(state, by, system)
        && let Some(source) = granted(state, by, &EconomyRule::BuildsAtPeacefulStarbases)
    {
        require!(state.ships_in(by, at) == 0, source.rule, "The {} already Orbit {at}.", state.side_name(by));
        require!(built == 1, source.rule, "It builds one Ship at each Starbase.");
        return Ok(());
    }
    refuse(
        "7.1",
        format!(
            "{at} is neither the Home System nor a Starbase under the Control of the {}.",
            state.side_name(by)
        ),
    )
}

/// How many of the next `count` Ships cost nothing.
pub(crate) fn free_ships(state: &State, by: FactionId, at: SystemId, count: u16) -> u16 {
    if !state.system(at).is_some_and(|system| system.starbase.is_some() && system.control == Some(by)) {
        return 0;
    }
    let built = state.marked(built_mark(by, at));
    ship_batch(state, by).map_or(0, |(_, batch)| built.saturating_add(count) / batch - built / batch)
}

/// The card that makes the last Ship of each batch at a Starbase free, and the size of a batch.
pub(super) fn ship_batch(state: &State, by: FactionId) -> Option<(Source, u16)> {
    let batch = |rule: &EconomyRule| {
        if let EconomyRule::FreeShipAfter(paid) = rule { Some(paid.saturating_add(1)) } else { None }
    };
    rules_of(state, by, batch).first().copied()
}

/// Places newly built Ships, which may yet form a bonus Fleet.
pub(crate) fn launch_ships(cx: &mut Cx<'_>, rule: Rule, by: FactionId, at: SystemId, count: u16) -> Flow {
    cx.place_ships(rule, Group::loose(by, at), count)?;
    let mark = built_mark(by, at);
    cx.record(
        rule,
        Change::Marked { mark, count: cx.marked(mark).saturating_add(count), until: Until::TurnEnds },
    )
}

/// Lets a card's owner build Ships at no cost in one of their shipyards.
pub(crate) fn offer_free_ships(cx: &mut Cx<'_>, source: Source, count: u16) -> Flow {
    let by = source.owner;
    let count = count.min(ships_in_supply(cx, by));
    let places = cx.controlled_by(by).filter(|system| is_shipyard(cx, by, system));
    let options: Vec<(Choice, SystemId)> = places.map(|system| cx.sector_option(system.id)).collect();
    let offer = source.prompt(Topic::FreeShip, format!("Build {} for free?", words::count(count, "Ship")));
    if count == 0 || options.is_empty() || !cx.confirm(offer, false)? {
        return Ok(());
    }
    match cx.choose(Prompt::new(by, Topic::Shipyard, source.rule, "Build where?"), options)? {
        Some(at) => launch_ships(cx, source.rule, by, at, count),
        None => Ok(()),
    }
}

fn fits_any_site(state: &State, by: FactionId, node: Resource) -> bool {
    granted(state, by, &EconomyRule::FitsAnySite(node)).is_some()
}

/// The record does not say which Site a Node stands on, so each is taken to stand where it is least in the way.
fn has_room(state: &State, by: FactionId, system: &System, node: Resource) -> bool {
    let (sites, nodes) = (system.disc.sites, system.nodes);
    if nodes.total() >= sites.total() {
        return false;
    }
    let on_open_sites = || {
        let beyond = nodes - sites.typed;
        tally(beyond.each().filter(|&kind| !fits_any_site(state, by, kind)))
    };
    nodes[node] < sites.typed[node] || fits_any_site(state, by, node) || on_open_sites() < sites.open
}

fn is_on_open_site(system: &System, node: Resource) -> bool {
    system.disc.sites.open > 0 && system.nodes[node] > system.disc.sites.typed[node]
}

/// Whether `node` could stand where a Node of another kind now does.
pub(crate) fn suits_site_of(
    state: &State,
    by: FactionId,
    system: &System,
    node: Resource,
    old: Resource,
) -> bool {
    let typed = system.disc.sites.typed;
    let is_squatting = system.nodes[old] > typed[old] && system.nodes[node] < typed[node];
    node != old && (is_on_open_site(system, old) || is_squatting || fits_any_site(state, by, node))
}

pub(super) fn judge_node_kind(state: &State, by: FactionId, node: Resource) -> Judged {
    match granted(state, by, &EconomyRule::NeverBuilds(node)) {
        Some(source) => refuse(source.rule, format!("The {} never build {node} Nodes.", state.side_name(by))),
        None => Ok(()),
    }
}

pub(crate) fn judge_site(
    state: &State,
    by: FactionId,
    system: &System,
    node: Resource,
    replacing: Option<Resource>,
) -> Judged {
    let at = system.id;
    judge_node_kind(state, by, node)?;
    let Some(old) = replacing else {
        require!(has_room(state, by, system, node), "7.3.1", "{at} has no free Site for a {node} Node.");
        return Ok(());
    };
    require!(system.nodes[old] > 0, "7.3.2.1", "{at} has no {old} Node to replace.");
    require!(
        suits_site_of(state, by, system, node, old),
        "7.3.2.1",
        "A {node} Node cannot take the Site of the {old} Node at {at}."
    );
    require!(
        is_on_open_site(system, old) || !state.is_official(RuleOption::ReplaceNodes),
        RuleOption::ReplaceNodes,
        "Only a Node on an Open Site can be replaced."
    );
    Ok(())
}

/// Whether a player could build this Node here, cost aside (7.3.1).
pub(crate) fn has_site_for(state: &State, by: FactionId, at: SystemId, node: Resource) -> bool {
    state.system(at).is_some_and(|system| judge_site(state, by, system, node, None).is_ok())
}

pub(crate) fn add_node(
    cx: &mut Cx<'_>,
    rule: Rule,
    at: SystemId,
    node: Resource,
    replacing: Option<Resource>,
) -> Flow {
    let Some(nodes) = cx.system(at).map(|system| system.nodes) else { return Ok(()) };
    let removed = replacing.map_or(Resources::NONE, |old| old.times(1));
    cx.set(rule, at, Feature::Nodes(nodes - removed + node.times(1)))
}
