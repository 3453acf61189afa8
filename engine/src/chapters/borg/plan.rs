//! Where Steps I to V send a Cube (15.3), as a pure function of the position.
//!
//! A plan lists the Sectors whose pieces it rests on. If those are as recorded it is right, whatever is
//! elsewhere, so Assist play asks about nothing else.

use std::collections::BTreeSet;

use super::chart::{Chart, Distance, Routes, Spot, can_be_blocked, stops_cubes};
use crate::state::{State, System, Value};
use crate::vocabulary::{DiscRule, Sector, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Heading {
    pub(super) target: Target,
    pub(super) warp: u8,
}

/// Something that a moving Cube tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Resort {
    /// Steps I to III.
    Pursue(Target),
    /// Step IV.
    Explore,
    /// The last of Step V.
    Relocate,
}

impl Heading {
    /// What a Cube tries, in order, until something ends its move (15.3, 15.3.6).
    pub(super) fn resorts(self) -> impl Iterator<Item = Resort> {
        let reassigned = [Target::Ship, Target::Cube].into_iter().filter(move |&it| it != self.target);
        let first = [Resort::Pursue(self.target), Resort::Explore];
        first.into_iter().chain(reassigned.map(Resort::Pursue)).chain([Resort::Relocate])
    }
}

/// The Step that settled a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BorgStep {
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

impl Stop {
    /// A stop that is not on the way to any Target.
    pub(super) fn aimless(to: Sector, explores: bool) -> Self {
        Self { to, target: None, explores }
    }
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
    pub(super) step: BorgStep,
    /// One, unless there is a real tie.
    pub(super) stops: Vec<Stop>,
    /// Nearest first.
    pub(super) rests_on: Vec<Sector>,
}

impl Plan {
    pub(super) fn new(state: &State, cube: Sector, heading: Heading) -> Self {
        Self::seen_from(&Lookout::new(state, cube), state, heading)
    }

    pub(super) fn seen_from(lookout: &Lookout, state: &State, heading: Heading) -> Self {
        match &lookout.vantage {
            Some(vantage) => Planner::new(state, &lookout.chart, vantage, heading.warp).plan(heading.target),
            None => Self {
                attempts: Vec::new(),
                step: BorgStep::Trapped,
                stops: vec![Stop::aimless(lookout.cube, false)],
                rests_on: Vec::new(),
            },
        }
    }

    /// Has the table check whatever this rests on that is stale.
    pub(super) fn consulted(self, state: &State) -> Self {
        let seeks_starbase = self.attempts.iter().any(|attempt| attempt.target == Target::Starbase);
        for &at in &self.rests_on {
            state.consult(Value::Sector(at));
            if seeks_starbase && at.system().is_some() {
                state.consult(Value::Structures(at));
            }
            // Only now does it matter whether Ships are in a Fleet (15.5.2).
            if state.takes_a_fleet() && !state.owners_in(at).is_empty() {
                state.consult(Value::Ships(at));
            }
        }
        self
    }

    /// The kind of Target that the Cube ended up with.
    pub(super) fn target(&self) -> Option<Target> {
        self.attempts.last().map(|attempt| attempt.target)
    }
}

/// The Step that decides a move, and where it can end.
type Course = (BorgStep, Vec<Stop>);

/// The map from where one Cube stands, whatever card it draws.
pub(super) struct Lookout {
    cube: Sector,
    chart: Chart,
    /// None if it cannot enter Warp.
    vantage: Option<Vantage>,
}

struct Vantage {
    start: Spot,
    /// With nothing in the way, as 15.3.1.1 measures.
    distances: Routes,
    nearest_first: Vec<(Distance, Spot)>,
    /// Round the Ships that block.
    routes: Routes,
    ships: Vec<bool>,
    blocked: Vec<bool>,
}

impl Lookout {
    pub(super) fn new(state: &State, cube: Sector) -> Self {
        Self::over(Chart::of(state), state, cube)
    }

    pub(super) fn over(chart: Chart, state: &State, cube: Sector) -> Self {
        let vantage =
            chart.spot(cube).filter(|_| !state.has_disc_rule(cube, DiscRule::NoWarp)).map(|start| {
                let mut blocked = chart.holding(state, |group| stops_cubes(state, group));
                blocked[start] = false;
                let (distances, routes) = (chart.distances(start), chart.routes(start, |spot| blocked[spot]));
                let (nearest_first, ships) = (distances.nearest_first(), chart.holding(state, |_| true));
                Vantage { start, distances, nearest_first, routes, ships, blocked }
            });
        Self { cube, chart, vantage }
    }

    /// How far off the Target is, if Step II reaches one. It is much quicker than a whole [`Plan`].
    pub(super) fn reach(&self, state: &State, heading: Heading) -> Option<Distance> {
        let mut planner = Planner::new(state, &self.chart, self.vantage.as_ref()?, heading.warp);
        Some(planner.reach(heading.target)?.1.first()?.target?.1)
    }
}

struct Planner<'a> {
    state: &'a State,
    chart: &'a Chart,
    from: &'a Vantage,
    warp: u8,
    /// The Sectors whose pieces the plan rests on.
    read: BTreeSet<Spot>,
    attempts: Vec<Attempt>,
}

impl<'a> Planner<'a> {
    fn new(state: &'a State, chart: &'a Chart, from: &'a Vantage, warp: u8) -> Self {
        Self { state, chart, from, warp, read: BTreeSet::new(), attempts: Vec::new() }
    }

    fn plan(mut self, target: Target) -> Plan {
        let (step, stops) = self.decide(target);
        let read = self.from.nearest_first.iter().filter(|(_, spot)| self.read.contains(spot));
        let rests_on: Vec<Sector> = read.map(|&(_, spot)| self.chart.sectors[spot]).collect();
        Plan { attempts: self.attempts, step, stops, rests_on }
    }

    fn decide(&mut self, target: Target) -> Course {
        let here = self.chart.sectors[self.from.start];
        let course = Heading { target, warp: self.warp }.resorts().find_map(|resort| match resort {
            Resort::Pursue(target) => self.pursue(target),
            Resort::Explore => self
                .can_explore(self.from.start)
                .then(|| (BorgStep::Exploring, vec![Stop::aimless(here, true)])),
            Resort::Relocate => self.relocate(),
        });
        course.unwrap_or_else(|| (BorgStep::Stuck, vec![Stop::aimless(here, false)]))
    }

    /// Steps I to III.
    fn pursue(&mut self, target: Target) -> Option<Course> {
        let on_record = self.from.nearest_first.iter().filter(|(_, spot)| self.is_target(target, *spot));
        let candidates = on_record.map(|&(distance, spot)| (self.chart.sectors[spot], distance)).collect();
        self.attempts.push(Attempt { target, candidates });
        self.reach(target).or_else(|| self.approach(target))
    }

    /// Step II.
    fn reach(&mut self, target: Target) -> Option<Course> {
        let stops = self.nearest(self.warp.into(), |planner, spot| {
            if planner.read_target(target, spot) { planner.stops_at(spot) } else { Vec::new() }
        });
        self.course(BorgStep::Reachable, stops)
    }

    /// Step III. The whole move is preferred to one that another Cube cuts short.
    fn approach(&mut self, target: Target) -> Option<Course> {
        let closest = self.nearest(u16::MAX, |planner, spot| {
            Vec::from_iter(planner.read_target(target, spot).then_some(spot))
        });
        let stops: Vec<(Stop, bool)> = closest.into_iter().flat_map(|it| self.stops_towards(it)).collect();
        let has_whole_move = stops.iter().any(|&(_, is_whole)| is_whole);
        let best = stops.into_iter().filter(|&(_, is_whole)| is_whole == has_whole_move);
        self.course(BorgStep::FarAway, best.map(|(stop, _)| stop).collect())
    }

    /// What `find` gives for the nearest Sectors that give anything.
    fn nearest<T>(&mut self, most_warp: u16, find: impl Fn(&mut Self, Spot) -> Vec<T>) -> Vec<T> {
        let order = &self.from.nearest_first;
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
        let mut beside = self.chart.links[target].to_vec();
        let least = beside.iter().filter_map(|&spot| self.from.distances.distance(spot)).min();
        beside.retain(|&spot| {
            self.from.distances.distance(spot) == least && self.can_arrive(spot) && self.can_stop(spot)
        });
        beside.into_iter().map(|spot| self.stop(spot, target)).collect()
    }

    /// Step III for one Target: where each clear shortest path ends the move, and whether that is the whole
    /// move or another Cube has cut it short.
    fn stops_towards(&mut self, target: Spot) -> Vec<(Stop, bool)> {
        let clear = self.clear_ways_to(target);
        let ways = Ways::new(self.chart, &self.from.distances);
        let flown = ways.onward(self.from.start, |from, to| clear.contains(&to) && !self.ends_move(from));
        let is_step_back =
            |from: Spot, to: Spot| self.has_other_cube(from) && flown.contains(&to) && !self.ends_move(to);
        let mut stops: Vec<(Stop, bool)> = Vec::new();
        for &end in flown.iter().filter(|&&spot| spot != target && self.ends_move(spot)) {
            let tried = ways.back(end, is_step_back);
            let free = tried.into_iter().filter(|&it| it != self.from.start && !self.has_other_cube(it));
            stops.extend(free.map(|spot| (self.stop(spot, target), spot == end)));
        }
        stops
    }

    /// The Sectors of every shortest path to a Target that no Ship blocks.
    fn clear_ways_to(&mut self, target: Spot) -> BTreeSet<Spot> {
        let ways = Ways::new(self.chart, &self.from.distances);
        let all = ways.back(target, |_, _| true);
        let reached = ways
            .onward(self.from.start, |_, to| all.contains(&to) && (to == target || !self.from.blocked[to]));
        let clear = ways.back(target, |_, to| reached.contains(&to));
        for spot in all {
            if spot != target && (clear.contains(&spot) || self.from.blocked[spot]) {
                self.read_blocking(spot);
            }
        }
        clear
    }

    /// Whether this is a System beyond which the Cube cannot fly.
    fn ends_move(&self, spot: Spot) -> bool {
        let is_last = self.from.distances.distance(spot).is_some_and(|it| it.warp >= self.warp.into());
        spot != self.from.start && self.system(spot).is_some() && (is_last || self.chart.halts[spot])
    }

    /// The nearest System within reach from which it can explore (15.3.6).
    fn relocate(&mut self) -> Option<Course> {
        let stops = self.nearest(self.warp.into(), |planner, spot| {
            let is_open = planner.can_explore(spot) && planner.can_arrive(spot) && planner.can_stop(spot);
            let explores = planner.from.routes.is_within(planner.warp.saturating_sub(1), spot)
                && !planner.chart.halts[spot];
            Vec::from_iter(is_open.then_some(Stop::aimless(planner.chart.sectors[spot], explores)))
        });
        (!stops.is_empty()).then_some((BorgStep::Relocating, stops))
    }

    fn can_explore(&self, spot: Spot) -> bool {
        self.chart.sectors[spot].system().is_some_and(|system| self.state.free_lane_slots(system) > 0)
    }

    /// Whether an unblocked way leads up to a Sector within the Warp move. It reads one such way, or else
    /// just enough blocking Ships to show that there is none.
    fn can_arrive(&mut self, to: Spot) -> bool {
        if self.from.routes.is_within(self.warp, to) {
            let path = self.from.routes.path(to);
            path.into_iter().filter(|&spot| spot != to).for_each(|spot| self.read_blocking(spot));
            return true;
        }
        loop {
            let is_sure = |spot: Spot| {
                let at = self.chart.sectors[spot];
                let blockers = if self.state.takes_a_fleet() { Value::Ships(at) } else { Value::Sector(at) };
                self.read.contains(&spot) || self.state.is_sure_of(blockers)
            };
            let hopeful = self.chart.routes(self.from.start, |spot| self.from.blocked[spot] && is_sure(spot));
            let doubted = hopeful.path(to).into_iter().find(|&spot| spot != to && self.from.blocked[spot]);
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
        !self.from.blocked[spot]
    }

    fn has_other_cube(&self, spot: Spot) -> bool {
        spot != self.from.start && self.state.has_cube(self.chart.sectors[spot])
    }

    fn read_blocking(&mut self, spot: Spot) {
        if spot != self.from.start && can_be_blocked(self.state, self.chart.sectors[spot]) {
            self.read.insert(spot);
        }
    }

    fn read_target(&mut self, target: Target, spot: Spot) -> bool {
        let rests_on_players = match target {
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
            Target::Ship => self.from.ships[spot],
            Target::Cube => self.has_other_cube(spot),
        }
    }

    fn system(&self, spot: Spot) -> Option<&'a System> {
        self.state.systems.get(&self.chart.sectors[spot].system()?)
    }

    fn stop(&self, to: Spot, target: Spot) -> Stop {
        let target =
            self.from.distances.distance(target).map(|distance| (self.chart.sectors[target], distance));
        Stop { to: self.chart.sectors[to], target, explores: false }
    }

    /// One stop for each Sector, the nearest first. With no stop, the Step has failed.
    fn course(&self, step: BorgStep, mut stops: Vec<Stop>) -> Option<Course> {
        stops.sort_by_key(|stop| {
            (self.chart.spot(stop.to).and_then(|it| self.from.distances.distance(it)), stop.to)
        });
        stops.dedup_by_key(|stop| stop.to);
        (!stops.is_empty()).then_some((step, stops))
    }
}

pub(super) struct Ways<'a> {
    chart: &'a Chart,
    distances: &'a Routes,
}

impl<'a> Ways<'a> {
    pub(super) fn new(chart: &'a Chart, distances: &'a Routes) -> Self {
        Self { chart, distances }
    }

    /// A Sector and those after it on shortest paths, by the steps `(from, to)` that are allowed.
    pub(super) fn onward(&self, first: Spot, allows: impl Fn(Spot, Spot) -> bool) -> BTreeSet<Spot> {
        self.gather(first, |from, to| self.is_shortest_step(from, to) && allows(from, to))
    }

    /// A Sector and those before it on shortest paths, by the steps back `(from, to)` that are allowed.
    pub(super) fn back(&self, last: Spot, allows: impl Fn(Spot, Spot) -> bool) -> BTreeSet<Spot> {
        self.gather(last, |from, to| self.is_shortest_step(to, from) && allows(from, to))
    }

    fn is_shortest_step(&self, from: Spot, to: Spot) -> bool {
        self.distances.distance(from).map(|it| self.chart.step(from, it)) == self.distances.distance(to)
    }

    fn gather(&self, first: Spot, is_step: impl Fn(Spot, Spot) -> bool) -> BTreeSet<Spot> {
        let (mut seen, mut open): (BTreeSet<Spot>, Vec<Spot>) = (BTreeSet::new(), vec![first]);
        while let Some(spot) = open.pop() {
            if seen.insert(spot) {
                open.extend(self.chart.links[spot].iter().filter(|&&next| is_step(spot, next)));
            }
        }
        seen
    }
}
