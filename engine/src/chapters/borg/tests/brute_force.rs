//! Steps I to III again, by listing every path. It shares no code with the planner.

use std::collections::{BTreeMap, BTreeSet};

use super::maps::sample;
use super::seeds;
use crate::chapters::borg::plan::{BorgStep, Heading, Plan};
use crate::state::{BorgCounter, State};
use crate::vocabulary::{Sector, SystemId, Target};

type Path = Vec<Sector>;

fn every_path(state: &State, path: &mut Path, found: &mut Vec<Path>) {
    found.push(path.clone());
    for next in state.adjacent(*path.last().unwrap()) {
        if !path.contains(&next) {
            path.push(next);
            every_path(state, path, found);
            path.pop();
        }
    }
}

fn between(path: &[Sector]) -> &[Sector] {
    path.get(1..path.len() - 1).unwrap_or_default()
}

/// Warp tokens needed, then Sectors.
fn length(path: &[Sector]) -> (usize, usize) {
    let passed = between(path).iter().filter(|it| it.system().is_some()).count();
    if path.len() == 1 { (0, 0) } else { (passed + 1, path.len() - 1) }
}

fn is_named(at: Sector, name: &str) -> bool {
    at == SystemId::new(name).into()
}

pub(super) struct Search<'a> {
    state: &'a State,
    cube: Sector,
    heading: Heading,
    paths: BTreeMap<Sector, Vec<Path>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(state: &'a State, cube: Sector, heading: Heading) -> Self {
        let (mut all, mut paths) = (Vec::new(), BTreeMap::<Sector, Vec<Path>>::new());
        every_path(state, &mut vec![cube], &mut all);
        all.into_iter().for_each(|path| paths.entry(*path.last().unwrap()).or_default().push(path));
        Self { state, cube, heading, paths }
    }

    fn distance(&self, to: Sector) -> (usize, usize) {
        self.paths[&to].iter().map(|path| length(path)).min().unwrap()
    }

    fn closest(&self, sectors: Vec<Sector>) -> Vec<Sector> {
        let least = sectors.iter().map(|&it| self.distance(it)).min();
        sectors.into_iter().filter(|&it| Some(self.distance(it)) == least).collect()
    }

    fn has_blocker(&self, at: Sector) -> bool {
        let state = self.state;
        let is_late = state.borg_counter(BorgCounter::Reshuffles) > 1;
        let is_free =
            is_named(at, "Paulson Nebula") || state.system_at(at).is_some_and(|it| it.spire.is_some());
        at != self.cube && !is_free && state.groups_in(at).any(|(it, _)| !is_late || it.fleet.is_some())
    }

    fn has_other_cube(&self, at: Sector) -> bool {
        at != self.cube && self.state.has_cube(at)
    }

    pub(super) fn is_in_range(&self, to: Sector) -> bool {
        self.paths[&to].iter().any(|path| {
            length(path).0 <= self.heading.warp.into()
                && between(path).iter().all(|&it| !self.has_blocker(it) && !is_named(it, "The Badlands"))
        })
    }

    fn targets(&self) -> Vec<Sector> {
        let state = self.state;
        let is_target = |at: &Sector| match (self.heading.target, state.system_at(*at)) {
            (Target::Ship, _) => state.groups_in(*at).count() > 0,
            (Target::Cube, _) => self.has_other_cube(*at),
            (_, None) => false,
            (Target::BorgWorld, Some(system)) => system.spire.is_some(),
            (Target::Starbase, Some(system)) => system.starbase.is_some(),
            (Target::DevelopedSystem, Some(system)) => system.spire.is_none() && system.is_developed(),
            (Target::HomeSystem, Some(it)) => it.spire.is_none() && state.home_owner(it.id).is_some(),
        };
        self.paths.keys().copied().filter(is_target).collect()
    }

    fn can_end(&self, at: Sector) -> bool {
        self.is_in_range(at) && !self.has_blocker(at) && !self.has_other_cube(at)
    }

    /// The nearest Sectors of some kind in which the move can end.
    pub(super) fn nearest_where(&self, is_wanted: impl Fn(Sector) -> bool) -> BTreeSet<Sector> {
        let wanted = self.paths.keys().copied().filter(|&at| is_wanted(at) && self.can_end(at));
        self.closest(wanted.collect()).into_iter().collect()
    }

    pub(super) fn step_two(&self) -> BTreeSet<Sector> {
        let can_end = |at: &Sector| self.can_end(*at);
        let ends = |target: Sector| -> Vec<Sector> {
            match (self.is_in_range(target), can_end(&target)) {
                (false, _) => Vec::new(),
                (true, true) => vec![target],
                (true, false) => {
                    self.closest(self.state.adjacent(target).into_vec()).into_iter().filter(can_end).collect()
                }
            }
        };
        let reachable: Vec<Sector> = self.targets().into_iter().filter(|&it| !ends(it).is_empty()).collect();
        self.closest(reachable).into_iter().flat_map(ends).collect()
    }

    pub(super) fn step_three(&self) -> BTreeSet<Sector> {
        let (mut whole, mut short) = (BTreeSet::new(), BTreeSet::new());
        for target in self.closest(self.targets()) {
            for path in self.paths[&target].iter().filter(|path| length(path) == self.distance(target)) {
                let way = between(path);
                let mut systems = way.iter().enumerate().filter(|it| it.1.system().is_some()).zip(1..);
                let end = systems
                    .find(|((_, at), count)| *count == self.heading.warp || is_named(**at, "The Badlands"));
                let Some(((end, _), _)) = end.filter(|_| way.iter().all(|&it| !self.has_blocker(it))) else {
                    continue;
                };
                let last_free = way[..=end].iter().copied().rfind(|&it| !self.has_other_cube(it));
                if last_free == Some(way[end]) { &mut whole } else { &mut short }.extend(last_free);
            }
        }
        if whole.is_empty() { short } else { whole }
    }
}

#[test]
fn steps_one_to_three_agree_with_listing_every_path() {
    let mut seen: BTreeMap<&str, u32> = BTreeMap::new();
    for seed in seeds(400) {
        let sample = sample(seed);
        let search = Search::new(&sample.state, sample.cube, sample.heading);
        let (name, expected) = match (search.step_two(), search.step_three()) {
            (ends, _) if !ends.is_empty() => ("Step II", Some((BorgStep::Reachable, ends))),
            (_, ends) if !ends.is_empty() => ("Step III", Some((BorgStep::FarAway, ends))),
            _ if search.targets().is_empty() => ("Step I", None),
            _ => ("blocked", None),
        };
        let plan = Plan::new(&sample.state, sample.cube, sample.heading);
        let is_decided =
            plan.attempts.len() == 1 && matches!(plan.step, BorgStep::Reachable | BorgStep::FarAway);
        let planned = is_decided.then(|| (plan.step, plan.stops.iter().map(|it| it.to).collect()));
        assert_eq!(planned, expected, "seed {seed}");
        assert!(plan.stops.iter().all(|stop| !search.has_other_cube(stop.to)), "seed {seed}");
        *seen.entry(name).or_default() += 1;
        if is_decided && plan.stops.len() > 1 {
            *seen.entry("tie").or_default() += 1;
        }
    }
    println!("{seen:?}");
    assert_eq!(seen.len(), 5, "{seen:?}");
}
