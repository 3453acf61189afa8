//! The map as a Cube sees it: Sectors, Warp distances and what blocks the way.

use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::state::{Group, State};
use crate::vocabulary::{DiscRule, Sector, words};

/// A Sector's place in a [`Chart`].
pub(super) type Spot = usize;

/// Ordered as 15.3.1.1 ranks them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    /// The Warp move that it takes. A lane's Sector counts as the System beyond it (8.2.2).
    pub(super) warp: u16,
    pub(super) sectors: u16,
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Warp {}, {}", self.warp, words::count(self.sectors, "Sector"))
    }
}

#[derive(Clone)]
pub(super) struct Chart {
    pub(super) sectors: Vec<Sector>,
    pub(super) links: Vec<SmallVec<[Spot; 2]>>,
    /// Where a move has to end, as in the Badlands.
    pub(super) halts: Vec<bool>,
    spots: Rc<FxHashMap<Sector, Spot>>,
}

/// The shortest ways from one Sector.
pub(super) struct Routes {
    distances: Vec<Option<Distance>>,
    previous: Vec<Option<Spot>>,
}

impl Chart {
    pub(super) fn of(state: &State) -> Self {
        let sectors: Vec<Sector> = state.sectors().collect();
        let spots: FxHashMap<Sector, Spot> = sectors.iter().copied().zip(0..).collect();
        let mut links = vec![SmallVec::new(); sectors.len()];
        let mut join = |one: Sector, other: Sector| {
            if let (Some(&one), Some(&other)) = (spots.get(&one), spots.get(&other)) {
                links[one].push(other);
                links[other].push(one);
            }
        };
        for (id, lane) in state.lanes() {
            let chain = || {
                std::iter::once(lane.from.into())
                    .chain(state.lane_sectors(id))
                    .chain(lane.to.map(Sector::System))
            };
            chain().zip(chain().skip(1)).for_each(|(one, other)| join(one, other));
        }
        for system in state.systems() {
            let beyond = state.virtually_adjacent(system.id).into_iter().filter(|other| system.id < *other);
            beyond.for_each(|other| join(system.id.into(), other.into()));
        }
        let halts: Vec<bool> =
            sectors.iter().map(|&at| state.has_disc_rule(at, DiscRule::StopsShips)).collect();
        Self { sectors, links, halts, spots: Rc::new(spots) }
    }

    /// With one more pair of Sectors Adjacent.
    pub(super) fn joining(&self, one: Sector, other: Sector) -> Self {
        let mut chart = self.clone();
        if let Some((one, other)) = self.spot(one).zip(self.spot(other)) {
            chart.links[one].push(other);
            chart.links[other].push(one);
        }
        chart
    }

    pub(super) fn spot(&self, at: Sector) -> Option<Spot> {
        self.spots.get(&at).copied()
    }

    /// The Sectors in which Ships that `count` stand, as the record has them.
    pub(super) fn holding(&self, state: &State, count: impl Fn(Group) -> bool) -> Vec<bool> {
        let mut holding = vec![false; self.sectors.len()];
        let groups = state.groups().map(|(group, _)| group).filter(|&it| !it.is_at_warp() && count(it));
        groups.filter_map(|group| self.spot(group.at)).for_each(|spot| holding[spot] = true);
        holding
    }

    /// The distance to the next Sector on from one that is so far away.
    pub(super) fn step(&self, from: Spot, distance: Distance) -> Distance {
        let begins_a_leg = distance.sectors == 0 || self.sectors[from].system().is_some();
        Distance {
            warp: distance.warp.saturating_add(begins_a_leg.into()),
            sectors: distance.sectors.saturating_add(1),
        }
    }

    /// Distances with nothing in the way (15.3.1.1).
    pub(super) fn distances(&self, start: Spot) -> Routes {
        self.search(start, |_| true)
    }

    /// The ways that a move can really take. A blocked Sector has a distance, but leads no further.
    pub(super) fn routes(&self, start: Spot, is_blocked: impl Fn(Spot) -> bool) -> Routes {
        self.search(start, |spot| !self.halts[spot] && !is_blocked(spot))
    }

    fn search(&self, start: Spot, leads_on: impl Fn(Spot) -> bool) -> Routes {
        let count = self.sectors.len();
        let mut routes = Routes { distances: vec![None; count], previous: vec![None; count] };
        routes.distances[start] = Some(Distance::default());
        // A map has few loops, so a Sector is seldom reached again by a shorter way.
        let mut open = VecDeque::from([start]);
        while let Some(spot) = open.pop_front() {
            let Some(here) = routes.distances[spot].filter(|_| spot == start || leads_on(spot)) else {
                continue;
            };
            let distance = self.step(spot, here);
            for &next in &self.links[spot] {
                let known = routes.distances[next].map(|it| (it, routes.previous[next]));
                if known.is_none_or(|known| (distance, Some(spot)) < known) {
                    (routes.distances[next], routes.previous[next]) = (Some(distance), Some(spot));
                    open.extend(known.is_none_or(|it| distance < it.0).then_some(next));
                }
            }
        }
        routes
    }
}

impl Routes {
    pub(super) fn distance(&self, to: Spot) -> Option<Distance> {
        self.distances[to]
    }

    pub(super) fn is_within(&self, warp: u8, to: Spot) -> bool {
        self.distance(to).is_some_and(|distance| distance.warp <= warp.into())
    }

    /// Every Sector that has a distance, nearest first.
    pub(super) fn nearest_first(&self) -> Vec<(Distance, Spot)> {
        let mut all: Vec<(Distance, Spot)> = self
            .distances
            .iter()
            .zip(0..)
            .filter_map(|(distance, spot)| Some(((*distance)?, spot)))
            .collect();
        all.sort_unstable();
        all
    }

    /// The Sectors from the start to `to`, both included.
    pub(super) fn path(&self, to: Spot) -> Vec<Spot> {
        let mut path: Vec<Spot> = std::iter::successors(Some(to), |&spot| self.previous[spot]).collect();
        path.reverse();
        path
    }
}

/// Whether Ships in a Sector could stop a Cube. They cannot where they hide, or at a Borg World (8.3).
pub(super) fn can_be_blocked(state: &State, at: Sector) -> bool {
    let system = at.system().and_then(|system| state.systems.get(&system));
    system.is_none_or(|system| system.spire.is_none() && !system.disc.has(DiscRule::HidesShips))
}

/// Whether these Ships stop a Cube (15.5.2).
pub(super) fn stops_cubes(state: &State, group: Group) -> bool {
    (group.fleet.is_some() || !state.takes_a_fleet()) && can_be_blocked(state, group.at)
}

impl State {
    /// The Sectors that a Cube passes through from one to another, both included, for drawing its move.
    /// Ask the position just after the move, which holds any lane that the Cube laid.
    pub fn cube_path(&self, from: Sector, to: Sector) -> Vec<Sector> {
        let chart = Chart::of(self);
        let Some((start, end)) = chart.spot(from).zip(chart.spot(to)) else { return vec![from, to] };
        let blocked = chart.holding(self, |group| stops_cubes(self, group));
        let ways = [chart.routes(start, |spot| blocked[spot]), chart.distances(start)];
        match ways.iter().find(|routes| routes.distance(end).is_some()) {
            Some(routes) => routes.path(end).into_iter().map(|spot| chart.sectors[spot]).collect(),
            None => vec![from, to],
        }
    }
}
