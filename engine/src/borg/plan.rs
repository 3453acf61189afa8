//! Steps I to V (15.3), as a pure function of the position.
//!
//! A plan lists the Sectors whose pieces it rests on. If those are as recorded it is right, whatever is
//! elsewhere, so Assist play asks about nothing else.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::chart::{Chart, Distance, Routes, Spot, can_be_blocked, stops_cubes};
use crate::{DiscRule, Sector, State, System, Value};

/// What a Cube heads for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub(crate) enum Target {
    DevelopedSystem,
    Starbase,
    HomeSystem,
    BorgWorld,
    #[strum(to_string = "Ship or Fleet")]
    Ship,
    Cube,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Heading {
    pub(super) target: Target,
    pub(super) warp: u8,
}

/// The Step that settled a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Reachable,
    FarAway,
    Exploring,
    /// The last resort of Step V: go to where it can explore.
    Relocating,
    Stuck,
    /// It cannot enter Warp.
    Trapped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stop {
    pub(super) to: Sector,
    pub(super) target: Option<(Sector, Distance)>,
    /// Whether the Cube lays a lane from there and goes on.
    pub(super) explores: bool,
}

/// Steps I to III for one kind of Target.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Attempt {
    pub(super) target: Target,
    /// The Connected Targets on the record, nearest first.
    pub(super) candidates: Vec<(Sector, Distance)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plan {
    /// The card's own Target, then each that Step V reassigned.
    pub(super) attempts: Vec<Attempt>,
    pub(super) step: Step,
    /// One, unless there is a real tie.
    pub(super) stops: Vec<Stop>,
    /// Nearest first.
    pub(super) rests_on: Vec<Sector>,
}

impl Plan {
    pub(super) fn new(state: &State, cube: Sector, heading: Heading) -> Self {
        let chart: Chart = Chart::of(state);
        let start: Option<Spot> = chart.spot(cube).filter(|_| !state.has_disc_rule(cube, DiscRule::NoWarp));
        let Some(start) = start else {
            let stops: Vec<Stop> = vec![Stop { to: cube, target: None, explores: false }];
            return Self { attempts: Vec::new(), step: Step::Trapped, stops, rests_on: Vec::new() };
        };
        let mut planner: Planner<'_> = Planner::new(state, &chart, start, heading.warp);
        let (step, stops) = planner.decide(heading.target);
        let read = planner.nearest_first.iter().filter(|(_, spot)| planner.read.contains(spot));
        let rests_on: Vec<Sector> = read.map(|&(_, spot)| chart.sectors[spot]).collect();
        Self { attempts: planner.attempts, step, stops, rests_on }
    }

    /// Has the table check whatever this rests on that is stale.
    pub(super) fn consulted(self, state: &State) -> Self {
        self.rests_on.iter().for_each(|&at| state.consult(Value::Sector(at)));
        self
    }

    /// The kind of Target that the Cube ended up with.
    pub(super) fn target(&self) -> Option<Target> {
        self.attempts.last().map(|attempt| attempt.target)
    }
}

struct Planner<'a> {
    state: &'a State,
    chart: &'a Chart,
    start: Spot,
    warp: u8,
    distances: Routes,
    nearest_first: Vec<(Distance, Spot)>,
    routes: Routes,
    ships: Vec<bool>,
    blocked: Vec<bool>,
    read: BTreeSet<Spot>,
    attempts: Vec<Attempt>,
}

impl<'a> Planner<'a> {
    fn new(state: &'a State, chart: &'a Chart, start: Spot, warp: u8) -> Self {
        let mut blocked: Vec<bool> = chart.holding(state, |group| stops_cubes(state, group));
        blocked[start] = false;
        let distances: Routes = chart.distances(start);
        Self {
            state,
            chart,
            start,
            warp,
            nearest_first: distances.nearest_first(),
            distances,
            routes: chart.routes(start, |spot| blocked[spot]),
            ships: chart.holding(state, |_| true),
            blocked,
            read: BTreeSet::new(),
            attempts: Vec::new(),
        }
    }

    fn decide(&mut self, target: Target) -> (Step, Vec<Stop>) {
        let stay = |explores: bool| vec![Stop { to: self.chart.sectors[self.start], target: None, explores }];
        let (explore, stuck) = ((Step::Exploring, stay(true)), (Step::Stuck, stay(false)));
        if let Some(course) = self.pursue(target) {
            return course;
        }
        if self.can_explore(self.start) {
            return explore;
        }
        let mut reassigned = [Target::Ship, Target::Cube].into_iter().filter(|it| *it != target);
        reassigned.find_map(|it| self.pursue(it)).or_else(|| self.relocate()).unwrap_or(stuck)
    }

    /// Steps I to III.
    fn pursue(&mut self, target: Target) -> Option<(Step, Vec<Stop>)> {
        let on_record = self.nearest_first.iter().filter(|(_, spot)| self.is_target(target, *spot));
        let candidates = on_record.map(|&(distance, spot)| (self.chart.sectors[spot], distance)).collect();
        self.attempts.push(Attempt { target, candidates });
        let reached: Vec<Stop> = self.nearest(self.warp.into(), |planner, spot| {
            if planner.read_target(target, spot) { planner.stops_at(spot) } else { Vec::new() }
        });
        if !reached.is_empty() {
            return Some((Step::Reachable, self.in_order(reached)));
        }
        let closest: Vec<Spot> = self.nearest(u16::MAX, |planner, spot| {
            Vec::from_iter(planner.read_target(target, spot).then_some(spot))
        });
        let (full, short): (Vec<_>, Vec<_>) =
            closest.into_iter().flat_map(|spot| self.stops_towards(spot)).partition(|(_, is_full)| *is_full);
        let stops: Vec<Stop> =
            if full.is_empty() { short } else { full }.into_iter().map(|it| it.0).collect();
        (!stops.is_empty()).then(|| (Step::FarAway, self.in_order(stops)))
    }

    /// What `find` gives for the nearest Sectors that give anything.
    fn nearest<T>(&mut self, most_warp: u16, find: impl Fn(&mut Self, Spot) -> Vec<T>) -> Vec<T> {
        let order: Vec<(Distance, Spot)> = self.nearest_first.clone();
        let rings = order.chunk_by(|a, b| a.0 == b.0).take_while(|ring| ring[0].0.warp <= most_warp);
        let mut found =
            rings.map(|ring| ring.iter().flat_map(|&(_, spot)| find(self, spot)).collect::<Vec<T>>());
        found.find(|it| !it.is_empty()).unwrap_or_default()
    }

    /// Step II for one Target: its Sector, or the closest Adjacent one if Ships or a Cube keep this Cube out.
    fn stops_at(&mut self, target: Spot) -> Vec<Stop> {
        if !self.can_arrive(target) {
            return Vec::new();
        }
        if self.can_stop(target) {
            return vec![self.stop(target, target)];
        }
        let mut beside: Vec<Spot> = self.chart.links[target].clone();
        let least: Option<Distance> = beside.iter().filter_map(|&spot| self.distances.distance(spot)).min();
        beside.retain(|&spot| {
            self.distances.distance(spot) == least && self.can_arrive(spot) && self.can_stop(spot)
        });
        beside.into_iter().map(|spot| self.stop(spot, target)).collect()
    }

    /// Step III for one Target: where each clear shortest path ends the move, and whether that is the whole
    /// move or another Cube has cut it short.
    fn stops_towards(&mut self, target: Spot) -> Vec<(Stop, bool)> {
        let ways: BTreeSet<Spot> = self.gather(target, |spot| self.before(spot));
        let is_clear = |spot: &Spot| ways.contains(spot) && (*spot == target || !self.blocked[*spot]);
        let onward: BTreeSet<Spot> = self.gather(self.start, |spot| self.after(spot).filter(is_clear));
        let clear: BTreeSet<Spot> =
            self.gather(target, |spot| self.before(spot).filter(|it| onward.contains(it)));
        for &spot in ways.iter().filter(|&&spot| spot != target) {
            if clear.contains(&spot) || self.blocked[spot] {
                self.read_blocking(spot);
            }
        }
        let is_end = |spot: Spot| {
            let is_last: bool = self.distances.distance(spot).is_some_and(|it| it.warp >= self.warp.into());
            spot != self.start
                && self.chart.sectors[spot].system().is_some()
                && (is_last || self.chart.halts[spot])
        };
        let flown: BTreeSet<Spot> = self.gather(self.start, |spot| {
            self.after(spot).filter(|it| clear.contains(it)).take(if is_end(spot) { 0 } else { usize::MAX })
        });
        let mut stops: Vec<(Stop, bool)> = Vec::new();
        for &end in flown.iter().filter(|&&spot| spot != target && is_end(spot)) {
            let back = |spot: Spot| {
                self.before(spot)
                    .filter(|it| flown.contains(it) && !is_end(*it))
                    .take(if self.has_other_cube(spot) { usize::MAX } else { 0 })
            };
            let free =
                self.gather(end, back).into_iter().filter(|&it| it != self.start && !self.has_other_cube(it));
            stops.extend(free.map(|spot| (self.stop(spot, target), spot == end)));
        }
        stops
    }

    /// The nearest System within reach from which it can explore (15.3.6).
    fn relocate(&mut self) -> Option<(Step, Vec<Stop>)> {
        let stops: Vec<Stop> = self.nearest(self.warp.into(), |planner, spot| {
            let is_open: bool =
                planner.can_explore(spot) && planner.can_arrive(spot) && planner.can_stop(spot);
            let explores: bool =
                planner.routes.is_within(planner.warp.saturating_sub(1), spot) && !planner.chart.halts[spot];
            Vec::from_iter(is_open.then_some(Stop {
                to: planner.chart.sectors[spot],
                target: None,
                explores,
            }))
        });
        (!stops.is_empty()).then_some((Step::Relocating, stops))
    }

    fn can_explore(&self, spot: Spot) -> bool {
        self.chart.sectors[spot].system().is_some_and(|system| self.state.free_lane_slots(system) > 0)
    }

    /// Whether an unblocked way leads up to a Sector within the Warp move. It reads one such way, or else
    /// just enough blocking Ships to show that there is none.
    fn can_arrive(&mut self, to: Spot) -> bool {
        if self.routes.is_within(self.warp, to) {
            let path: Vec<Spot> = self.routes.path(to);
            path.into_iter().filter(|&spot| spot != to).for_each(|spot| self.read_blocking(spot));
            return true;
        }
        loop {
            let is_sure = |spot: Spot| {
                self.read.contains(&spot) || self.state.is_known(Value::Sector(self.chart.sectors[spot]))
            };
            let hopeful: Routes = self.chart.routes(self.start, |spot| self.blocked[spot] && is_sure(spot));
            let doubted = hopeful.path(to).into_iter().find(|&spot| spot != to && self.blocked[spot]);
            match doubted.filter(|_| hopeful.is_within(self.warp, to)) {
                Some(spot) => self.read.insert(spot),
                None => return false,
            };
        }
    }

    fn can_stop(&mut self, spot: Spot) -> bool {
        if self.has_other_cube(spot) {
            return false;
        }
        self.read_blocking(spot);
        !self.blocked[spot]
    }

    fn has_other_cube(&self, spot: Spot) -> bool {
        spot != self.start && self.state.has_cube(self.chart.sectors[spot])
    }

    fn read_blocking(&mut self, spot: Spot) {
        if spot != self.start && can_be_blocked(self.state, self.chart.sectors[spot]) {
            self.read.insert(spot);
        }
    }

    fn read_target(&mut self, target: Target, spot: Spot) -> bool {
        let rests_on_players: bool = match target {
            Target::DevelopedSystem | Target::Starbase => {
                self.system(spot).is_some_and(|it| it.is_planet() && it.spire.is_none())
            }
            Target::Ship => true,
            Target::HomeSystem | Target::BorgWorld | Target::Cube => false,
        };
        self.read.extend(rests_on_players.then_some(spot));
        self.is_target(target, spot)
    }

    fn is_target(&self, target: Target, spot: Spot) -> bool {
        let unassimilated = || self.system(spot).filter(|system| system.spire.is_none());
        match target {
            Target::DevelopedSystem => unassimilated().is_some_and(System::is_developed),
            Target::Starbase => self.system(spot).is_some_and(|system| system.starbase.is_some()),
            Target::HomeSystem => unassimilated().is_some_and(|it| self.state.home_owner(it.id).is_some()),
            Target::BorgWorld => self.system(spot).is_some_and(|system| system.spire.is_some()),
            Target::Ship => self.ships[spot],
            Target::Cube => self.has_other_cube(spot),
        }
    }

    fn system(&self, spot: Spot) -> Option<&'a System> {
        self.state.systems.get(&self.chart.sectors[spot].system()?)
    }

    fn is_shortest_step(&self, from: Spot, to: Spot) -> bool {
        self.distances.distance(from).map(|it| self.chart.step(from, it)) == self.distances.distance(to)
    }

    /// The Sectors just before this one on its shortest paths.
    fn before(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        self.chart.links[spot].iter().copied().filter(move |&other| self.is_shortest_step(other, spot))
    }

    fn after(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        self.chart.links[spot].iter().copied().filter(move |&other| self.is_shortest_step(spot, other))
    }

    /// A Sector and all that `next` leads to from it.
    fn gather<I: Iterator<Item = Spot>>(&self, first: Spot, next: impl Fn(Spot) -> I) -> BTreeSet<Spot> {
        let (mut seen, mut open): (BTreeSet<Spot>, Vec<Spot>) = (BTreeSet::new(), vec![first]);
        while let Some(spot) = open.pop() {
            if seen.insert(spot) {
                open.extend(next(spot));
            }
        }
        seen
    }

    fn stop(&self, to: Spot, target: Spot) -> Stop {
        let target = self.distances.distance(target).map(|distance| (self.chart.sectors[target], distance));
        Stop { to: self.chart.sectors[to], target, explores: false }
    }

    /// One stop for each Sector, the nearest first.
    fn in_order(&self, mut stops: Vec<Stop>) -> Vec<Stop> {
        stops.sort_by_key(|stop| {
            (self.chart.spot(stop.to).and_then(|it| self.distances.distance(it)), stop.to)
        });
        stops.dedup_by_key(|stop| stop.to);
        stops
    }
}
