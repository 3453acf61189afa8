//! The search for everywhere that a move can end.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::mover::{Drive, Mover};
use super::passage::Gate;
use crate::{DiscRule, Sector, State, economy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Explore {
    /// Lays a new lane from the System `to`; the procedure asks where, and how far to go.
    NewLane,
    /// Goes past the open end of the lane that `to` is the last Sector of, to a new System.
    NewSystem,
}

/// What a search stops for. Leaving things out tells which of them is at fault in a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heed {
    /// Ships and discs, with this many Resources for tolls.
    Everything(u16),
    Discs,
    Nothing,
}

/// One way of reaching a Sector.
#[derive(Clone, Copy, Debug)]
struct Step {
    at: Sector,
    previous: Option<usize>,
    spent: u8,
    toll: u16,
    permissions: u8,
    must_stop: bool,
}

impl Step {
    fn is_as_good_as(&self, other: &Self) -> bool {
        self.spent <= other.spent
            && self.toll <= other.toll
            && self.permissions <= other.permissions
            && self.must_stop <= other.must_stop
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    /// The Sectors entered, in order.
    pub(super) sectors: Vec<Sector>,
    pub(super) spent: u8,
    pub(super) toll: u16,
}

pub(super) struct Search {
    steps: Vec<Step>,
    by_sector: HashMap<Sector, Vec<usize>>,
    range: u8,
    /// Whether the move can end where it begins: only by leaving Warp.
    may_stay: bool,
}

impl Search {
    /// Under the rules, on the record as it stands.
    pub(super) fn legal(state: &State, mover: &Mover) -> Self {
        Self::legal_avoiding(state, mover, &[])
    }

    pub(super) fn legal_avoiding(state: &State, mover: &Mover, avoid: &[Sector]) -> Self {
        let funds = state.peek(|state| economy::purse(state, mover.owner()).total());
        Self::run(state, mover, Heed::Everything(funds), avoid)
    }

    pub(super) fn heeding(state: &State, mover: &Mover, heed: Heed) -> Self {
        Self::run(state, mover, heed, &[])
    }

    /// Breadth first, keeping each way to a Sector that no other beats on range, tolls and permissions.
    fn run(state: &State, mover: &Mover, heed: Heed, avoid: &[Sector]) -> Self {
        let at = mover.group.at;
        let start = Step { at, previous: None, spent: 0, toll: 0, permissions: 0, must_stop: false };
        state.peek(|state| {
            let may_stay = mover.drive == Drive::Warp && enter(state, mover, heed, start, at).is_some();
            let by_sector = HashMap::from([(at, vec![0])]);
            let mut search = Self { steps: vec![start], by_sector, range: mover.range, may_stay };
            let mut index: usize = 0;
            while let Some(&step) = search.steps.get(index) {
                if search.can_go_on(&step) {
                    let behind = step.previous.and_then(|it| search.steps.get(it)).map(|it| it.at);
                    for next in state.adjacent(step.at) {
                        if !avoid.contains(&next) && Some(next) != behind {
                            let from = Step { previous: Some(index), ..step };
                            search.offer(enter(state, mover, heed, from, next));
                        }
                    }
                }
                index += 1;
            }
            search
        })
    }

    fn offer(&mut self, step: Option<Step>) {
        let Some(step) = step else { return };
        let known = self.by_sector.entry(step.at).or_default();
        if !known.iter().filter_map(|&it| self.steps.get(it)).any(|it| it.is_as_good_as(&step)) {
            known.push(self.steps.len());
            self.steps.push(step);
        }
    }

    fn can_go_on(&self, step: &Step) -> bool {
        !step.must_stop && step.spent < self.range
    }

    fn ways_to(&self, at: Sector) -> impl Iterator<Item = &Step> {
        self.by_sector.get(&at).into_iter().flatten().filter_map(|&index| self.steps.get(index))
    }

    /// Every Sector reached, nearest first, beginning with the mover's own.
    pub(super) fn sectors(&self) -> impl Iterator<Item = Sector> {
        let is_first = |(index, step): &(usize, &Step)| {
            self.by_sector.get(&step.at).and_then(|ways| ways.first()) == Some(index)
        };
        self.steps.iter().enumerate().filter(is_first).map(|(_, step)| step.at)
    }

    /// Where the move can end, nearest first.
    pub(super) fn stops(&self) -> impl Iterator<Item = Sector> {
        self.sectors().skip(usize::from(!self.may_stay))
    }

    /// Whether the mover can reach a Sector with movement to spare.
    pub(super) fn goes_past(&self, at: Sector) -> bool {
        self.ways_to(at).any(|step| self.can_go_on(step))
    }

    /// Whether every way to a Sector has a toll.
    pub(super) fn takes_toll(&self, at: Sector) -> bool {
        self.ways_to(at).all(|step| step.toll > 0)
    }

    /// The cheapest way to stop in a Sector or, if `onward`, to pass on from it.
    pub(super) fn route(&self, to: Sector, onward: bool) -> Option<Route> {
        let serves = |step: &&Step| {
            if onward { self.can_go_on(step) } else { step.previous.is_some() || self.may_stay }
        };
        let last = self.ways_to(to).filter(serves).min_by_key(|it| (it.toll, it.permissions, it.spent))?;
        let back = std::iter::successors(Some(last), |step| self.steps.get(step.previous?));
        let mut sectors: Vec<Sector> =
            back.filter(|step| step.previous.is_some()).map(|step| step.at).collect();
        sectors.reverse();
        Some(Route { sectors, spent: last.spent, toll: last.toll })
    }
}

/// In a Dominion War, Ships cannot pass an Unexplored System either.
pub(super) fn stops_ships(state: &State, at: Sector) -> bool {
    state.has_disc_rule(at, DiscRule::StopsShips)
        || (state.config.dominion_war && state.system_at(at).is_some_and(|system| system.unexplored))
}

fn enter(state: &State, mover: &Mover, heed: Heed, from: Step, at: Sector) -> Option<Step> {
    let must_stop = heed != Heed::Nothing && stops_ships(state, at);
    let step = Step { at, spent: from.spent.saturating_add(mover.cost_of(at)), must_stop, ..from };
    let Heed::Everything(funds) = heed else { return Some(step) };
    let gate = Gate::of(state, mover, at);
    let toll = step.toll.saturating_add(gate.toll());
    if gate.blocker.is_some() || toll > funds {
        return gate.may_stop.then_some(Step { must_stop: true, ..step });
    }
    Some(Step {
        toll,
        permissions: step.permissions.saturating_add(u8::from(!gate.to_ask.is_empty())),
        ..step
    })
}
