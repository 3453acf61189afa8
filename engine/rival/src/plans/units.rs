//! What it can send somewhere, and the Commands that it takes to get there.

use viewscreen_engine::card_rules::Does;
use viewscreen_engine::{
    AddWarp, Card, CardKind, CommissionFleet, DiscRule, EnterWarp, ExitWarp, Explore, Group, Impulse, Order,
    Reinforce, Sector, Way,
};

use super::Plan;
use crate::outlook::Outlook;

/// 12.1.5.
const SMALLEST_FLEET: u16 = 3;

/// One Ship, a Fleet, or the Fleet that loose Ships could form or fill.
#[derive(Clone, Debug)]
pub(super) struct Unit {
    /// As it will set out.
    pub(super) group: Group,
    pub(super) ships: u16,
    /// What it is made of now.
    pub(super) source: (Group, u16),
    /// The order that forms or fills the Fleet, and its Commands.
    muster: Option<(Order, u16)>,
    /// What is lost by its leaving.
    pub(super) absence: f64,
    at_impulse: Vec<Way>,
    /// Where it enters Warp, which is outside a System that forbids that.
    warp_from: Sector,
    at_warp: Vec<Way>,
}

#[derive(Clone, Debug)]
pub(super) struct Trip {
    pub(super) to: Sector,
    pub(super) commands: u16,
    /// None if it is there already.
    pub(super) first: Option<Order>,
}

impl Unit {
    pub(super) fn is_fleet(&self) -> bool {
        self.group.fleet.is_some()
    }

    pub(super) fn is_formed(&self) -> bool {
        self.source.0 == self.group
    }

    /// The quickest way to a Sector or, if it `explores`, down a new lane from there.
    pub(super) fn trip(&self, to: Sector, explores: bool) -> Option<Trip> {
        let Group { at, owner, fleet, warp } = self.group;
        let explore = explores.then_some(Explore::NewLane);
        let by_warp = self.at_warp.iter().find(|way| way.to == to).and_then(|way| match explores {
            true => way.tokens_short_beyond,
            false => Some(way.tokens_short),
        });
        let impulse = |to: Sector| Order::new(owner, Impulse { from: at, to, fleet, explore: None });
        let (first, commands) = match (warp, by_warp.map(u16::from)) {
            (0, _) if !explores && at == to => return Some(Trip { to, commands: 0, first: None }),
            (0, _) if !explores && self.at_impulse.iter().any(|way| way.to == to) => (impulse(to), 1),
            (0, Some(short)) if self.warp_from != at => (impulse(self.warp_from), short + 3),
            (0, Some(short)) => (Order::new(owner, EnterWarp { at, fleet }), short + 2),
            (_, Some(0)) => {
                (Order::new(owner, ExitWarp { from: at, to, fleet, warp: Some(warp), explore }), 1)
            }
            (_, Some(short)) => (Order::new(owner, AddWarp { at, fleet, warp: Some(warp) }), short + 1),
            (_, None) => return None,
        };
        Some(match self.muster.clone() {
            Some((muster, more)) => Trip { to, commands: commands + more, first: Some(muster) },
            None => Trip { to, commands, first: Some(first) },
        })
    }

    /// The plan of making a trip, if it has anywhere to go.
    pub(super) fn plan(&self, trip: Trip, gain: f64, why: impl FnOnce() -> String) -> Option<Plan> {
        let gain = Some(gain - self.absence).filter(|&it| it > 0.0)?;
        let plan = Plan::new(trip.first?, trip.commands, gain, why());
        Some(Plan { ships: Some(self.source), target: Some(trip.to), ..plan })
    }
}

impl Outlook<'_> {
    pub(super) fn units(&self) -> Vec<Unit> {
        let mut units = Vec::new();
        for (group, count) in self.state.groups_of(self.me) {
            let spare = self.spare_ships(group);
            match self.state.fleet_card(group).zip(group.fleet) {
                Some((card, fleet)) => {
                    let joining = spare.min(card.size.saturating_sub(count));
                    let muster =
                        (joining > 0).then(|| (self.order(Reinforce { fleet, ships: joining as i16 }), 0));
                    units.push(self.unit(group, count + joining, (group, count), muster));
                }
                None => {
                    units.push(self.unit(group, 1, (group, 1), None));
                    units.extend(self.commission(group.at, spare).map(|(order, fleet, ships)| {
                        let commands = order.price(&self.state).commands;
                        self.unit(fleet, ships, (group, ships), Some((order, commands)))
                    }));
                }
            }
        }
        units
    }

    fn unit(&self, group: Group, ships: u16, source: (Group, u16), muster: Option<(Order, u16)>) -> Unit {
        let state = &self.state;
        let at_impulse = if group.is_at_warp() { Vec::new() } else { state.ways(group) };
        let is_barred = state.disc_at(group.at).is_some_and(|disc| disc.has(DiscRule::NoWarp));
        let outside = at_impulse.iter().map(|way| way.to).find(|to| is_barred && to.lane().is_some());
        let warp_from = outside.unwrap_or(group.at);
        let at_warp = state.ways(Group { at: warp_from, warp: group.warp.max(1), ..group });
        let absence = match group.at.system().filter(|_| !group.is_at_warp()) {
            Some(at) => self.cost_of_leaving(at, ships),
            None => 0.0,
        };
        Unit { group, ships, source, muster, absence, at_impulse, warp_from, at_warp }
    }

    /// The loose Ships beside a group that could join a Fleet. One stays if the System would miss it.
    fn spare_ships(&self, group: Group) -> u16 {
        let loose = self.state.group_size(Group::loose(self.me, group.at));
        let is_missed = |at| self.presence(at, 1) - self.presence(at, 0) > self.ship_worth();
        match group.is_at_warp() || loose == 0 {
            true => 0,
            false => loose - u16::from(group.at.system().is_some_and(is_missed)),
        }
    }

    /// The best Fleet that this many loose Ships can form now, and how many it takes.
    fn commission(&self, at: Sector, spare: u16) -> Option<(Order, Group, u16)> {
        if spare < SMALLEST_FLEET {
            return None;
        }
        let merit = |card: &Card| {
            let is_awkward = card.combat.iter().any(|rule| matches!(rule.does, Does::Lumbers | Does::Raids));
            let fights = if is_awkward { -3 } else { 3 * i32::from(!card.combat.is_empty()) };
            2 * i32::from(card.size.min(spare + 1)) + fights + i32::from(card.size > spare)
        };
        let mut cards: Vec<&Card> = self.state.catalogue().cards_of(self.me, CardKind::Fleet).collect();
        cards.sort_by_key(|card| -merit(card));
        cards.into_iter().find_map(|card| {
            let (fleet, ships) = (card.side?, spare.min(card.size));
            let order = self.order(CommissionFleet { at, fleet, ships: Some(ships) });
            let group = Group { fleet: Some(fleet), ..Group::loose(self.me, at) };
            self.state.allows(&order).then_some((order, group, ships))
        })
    }

    /// The free Fleet that Ships built in this Phase can form (7.1.1), if there is anyone to send it against.
    pub(crate) fn bonus_fleet(&self) -> Option<Order> {
        let (state, me) = (&self.state, self.me);
        let has_prey = state
            .systems()
            .any(|it| it.is_developed() && it.control != Some(me) && self.lanes_to(it.id).is_some());
        let lacks_fleet = |at: &Sector| state.groups_of(me).all(|(it, _)| it.at != *at || it.fleet.is_none());
        let yards =
            state.shipyards(me).into_iter().map(Sector::from).filter(|at| has_prey && lacks_fleet(at));
        let most =
            |at: Sector| self.spare_ships(Group::loose(me, at)).saturating_sub(self.scouts_wanted().min(1));
        yards
            .flat_map(|at| (SMALLEST_FLEET..=most(at)).rev().map(move |ships| (at, ships)))
            .find_map(|(at, ships)| self.commission(at, ships).map(|it| it.0))
    }
}
