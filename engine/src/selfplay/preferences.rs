//! How much the bot likes each action. Every legal one has some chance, so that all get played.

use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::chapters::economy::Buildable;
use crate::chapters::{Action, Order};
use crate::state::{Phase, State, System};
use crate::vocabulary::{FactionId, FleetSide, Sector};

const RARELY: f64 = 0.15;
const FAR_SECTORS: u16 = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Temper {
    Builder,
    Raider,
    Conqueror,
    Idler,
}

pub(super) struct Outlook<'a> {
    state: &'a State,
    by: FactionId,
    temper: Temper,
    /// Sectors to the nearest place worth going, for loose Ships and for Fleets.
    to_goal: [OnceCell<BTreeMap<Sector, u16>>; 2],
}

impl<'a> Outlook<'a> {
    pub(super) fn new(state: &'a State, by: FactionId, temper: Temper) -> Self {
        Self { state, by, temper, to_goal: Default::default() }
    }

    pub(super) fn moves_on(action: &Action) -> bool {
        matches!(action, Action::EndPhase(_) | Action::EndTurn(_) | Action::Activate(_))
    }

    /// A kind of action is as likely as its best instance, however many instances it has.
    pub(super) fn pick(&self, orders: Vec<Order>, rng: &mut impl Rng) -> Option<Order> {
        let mut kinds: BTreeMap<&str, Vec<(Order, f64)>> = BTreeMap::new();
        for order in orders {
            let liking = self.liking(&order.action);
            kinds.entry(order.action.name()).or_default().push((order, liking));
        }
        let kinds: Vec<Vec<(Order, f64)>> = kinds.into_values().collect();
        let kind = kinds.choose_weighted(rng, |kind| kind.iter().map(|it| it.1).fold(0.0, f64::max)).ok()?;
        kind.choose_weighted(rng, |it| it.1.powi(3)).ok().map(|it| it.0.clone())
    }

    fn is_warlike(&self) -> bool {
        matches!(self.temper, Temper::Raider | Temper::Conqueror)
    }

    fn liking(&self, action: &Action) -> f64 {
        let (state, by) = (self.state, self.by);
        let by_temper = |warlike: f64, peaceful: f64| if self.is_warlike() { warlike } else { peaceful };
        match action {
            Action::Activate(_) | Action::BorgBuild(_) => 1000.0,
            Action::EndPhase(_) => 4.0,
            Action::EndTurn(_) if state.phase_of(by) == Some(Phase::Building) => 0.01,
            Action::EndTurn(_) => {
                if self.temper == Temper::Idler {
                    60.0
                } else {
                    3.0
                }
            }
            Action::Ascend(_)
                if matches!(self.temper, Temper::Idler | Temper::Conqueror) && state.ascendancy(by) >= 3 =>
            {
                0.0
            }
            Action::Ascend(_) => 400.0,
            Action::Build(build) if build.replacing.is_some() => RARELY,
            Action::Build(build) => self.building(build.what, build.fleet.is_some()),
            Action::Colonise(_) => {
                if state.controlled_by(by).count() < 6 {
                    150.0
                } else {
                    3.0
                }
            }
            Action::Commit(_) => 40.0,
            Action::Upgrade(_) => by_temper(200.0, 6.0),
            Action::Launch(_) => {
                let research_nodes: usize =
                    state.controlled_by(by).map(|system| usize::from(system.nodes.research)).sum();
                if state.projects(by).count() < research_nodes { 15.0 } else { RARELY }
            }
            Action::CommissionFleet(fleet) => by_temper(60.0, 2.0) * self.fleet_size(fleet.fleet) / 9.0,
            Action::Reinforce(reinforce) if reinforce.ships > 0 => by_temper(80.0, 1.0),
            Action::CommissionStarbase(_) => 12.0,
            Action::Hegemony(_) => 8.0,
            Action::Invade(_) => by_temper(500.0, 4.0),
            Action::Battle(_) => by_temper(80.0, 3.0),
            Action::Trade(trade) if state.agreement(trade.rival, by).is_none() => by_temper(RARELY, 4.0),
            Action::Use(_) => 4.0,
            Action::Brave(_) | Action::PlaceAgent(_) => 2.0,
            Action::Impulse(it) => self.moving(it.from, it.to, it.fleet, it.explore.is_some()) * 0.6,
            Action::ExitWarp(it) => 10.0 + 4.0 * self.moving(it.from, it.to, it.fleet, it.explore.is_some()),
            Action::EnterWarp(it) => match (self.distance(it.at, it.fleet), it.fleet) {
                (0..=2, _) => RARELY,
                (_, Some(_)) => by_temper(60.0, 10.0),
                (_, None) => 15.0,
            },
            Action::CrossWormhole(it) => state
                .across_wormhole(it.from)
                .map_or(RARELY, |to| self.moving(it.from.into(), to.into(), it.fleet, false)),
            Action::PlayCard(_) if state.is_conquered(by) => 4.0,
            Action::DeclareNeutrality(_) => 0.0005 * f64::from(state.round),
            Action::RollDice(_) => 0.01,
            _ => RARELY,
        }
    }

    fn fleet_size(&self, side: FleetSide) -> f64 {
        let size = self.state.catalogue.fleet(self.by, side).map_or(3.0, |card| card.size.into());
        if self.temper == Temper::Conqueror { size } else { 6.0 }
    }

    fn building(&self, what: Buildable, forms_fleet: bool) -> f64 {
        let ships: u16 = self.state.groups_of(self.by).map(|(_, count)| count).sum();
        match (what, self.temper) {
            (Buildable::Ship, Temper::Idler) => RARELY,
            (Buildable::Ship, _) if ships < 3 => 60.0,
            (Buildable::Ship, Temper::Conqueror) if ships < 30 => {
                if forms_fleet {
                    60.0
                } else {
                    40.0
                }
            }
            (Buildable::Ship, Temper::Raider) if ships < 12 => 20.0,
            (Buildable::Ship, _) => {
                if ships < 6 {
                    5.0
                } else {
                    RARELY
                }
            }
            (Buildable::Production, _) | (Buildable::Culture, Temper::Builder | Temper::Raider) => 120.0,
            (Buildable::Research | Buildable::Culture, _) => 25.0,
        }
    }

    fn moving(&self, from: Sector, to: Sector, fleet: Option<FleetSide>, explores: bool) -> f64 {
        let (before, after) = (self.distance(from, fleet), self.distance(to, fleet));
        match (explores, before) {
            (_, 0) => RARELY,
            (true, FAR_SECTORS) => 40.0,
            (true, _) if fleet.is_none() => 20.0,
            _ if after == 0 => 70.0,
            _ if after < before => 15.0 + 4.0 * f64::from((before - after).min(10)),
            _ => 1.0,
        }
    }

    fn distance(&self, from: Sector, fleet: Option<FleetSide>) -> u16 {
        let is_war_fleet = fleet.is_some() && self.is_warlike();
        let distances = self.to_goal[usize::from(is_war_fleet)].get_or_init(|| self.distances(is_war_fleet));
        distances.get(&from).map_or(FAR_SECTORS, |&sectors| sectors.min(FAR_SECTORS - 1))
    }

    /// An Adversary's Home System to Conquer or to garrison, or an Ally's to Liberate.
    fn is_war_aim(&self, system: &System) -> bool {
        self.state.home_owner(system.id).is_some_and(|owner| match self.state.conqueror(owner) {
            Some(conqueror) => conqueror == self.by || self.state.are_allied(self.by, owner),
            None => self.state.are_adversaries(self.by, owner) && !self.state.is_conquered(self.by),
        })
    }

    fn distances(&self, is_war_fleet: bool) -> BTreeMap<Sector, u16> {
        let is_goal = |system: &&System| match (is_war_fleet, self.temper) {
            (true, _) if self.state.config.dominion_war => self.is_war_aim(system),
            (true, Temper::Conqueror) => {
                system.control != Some(self.by) && self.state.home_owner(system.id).is_some()
            }
            (true, _) => system.control != Some(self.by) && system.is_developed(),
            (false, _) => {
                system.is_planet()
                    && !system.is_developed()
                    && system.card.is_none()
                    && system.tokens.is_empty()
            }
        };
        let mut open: VecDeque<(Sector, u16)> =
            self.state.systems().filter(is_goal).map(|it| (it.id.into(), 0)).collect();
        let mut distances: BTreeMap<Sector, u16> = open.iter().copied().collect();
        while let Some((at, sectors)) = open.pop_front() {
            let beyond = at.system().and_then(|it| self.state.across_wormhole(it)).map(Sector::from);
            for next in self.state.adjacent(at).into_iter().chain(beyond) {
                distances.entry(next).or_insert_with(|| {
                    open.push_back((next, sectors + 1));
                    sectors + 1
                });
            }
        }
        distances
    }
}
