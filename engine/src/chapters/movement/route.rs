//! Everywhere that a move can end, and judging where one goes.

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::lanes::{judge_lane_slot, judge_new_system, open_end};
use super::mover::{Drive, Mover, move_price};
use super::passage::Gate;
use crate::chapters::economy;
use crate::procedure::{Judged, Refusal, Timing, refuse, require};
use crate::state::{State, Value};
use crate::vocabulary::{DiscRule, Sector};

/// Room for so many is made at once.
const USUAL_HOPS: usize = 48;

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
struct Hop {
    at: Sector,
    previous: Option<usize>,
    spent: u8,
    toll: u16,
    permissions: u8,
    must_stop: bool,
}

impl Hop {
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

pub(super) struct RouteSearch {
    steps: Vec<Hop>,
    by_sector: FxHashMap<Sector, SmallVec<[usize; 2]>>,
    range: u8,
    /// Whether the move can end where it begins: only by leaving Warp.
    may_stay: bool,
}

impl RouteSearch {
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
        let start = Hop { at, previous: None, spent: 0, toll: 0, permissions: 0, must_stop: false };
        state.peek(|state| {
            let may_stay = mover.drive == Drive::Warp && enter(state, mover, heed, start, at).is_some();
            let by_sector = FxHashMap::with_capacity_and_hasher(USUAL_HOPS, FxBuildHasher);
            let mut search =
                Self { steps: Vec::with_capacity(USUAL_HOPS), by_sector, range: mover.range, may_stay };
            search.offer(Some(start));
            let mut index: usize = 0;
            while let Some(&step) = search.steps.get(index) {
                if search.can_go_on(&step) {
                    let behind = step.previous.and_then(|it| search.steps.get(it)).map(|it| it.at);
                    for next in state.adjacent(step.at) {
                        if !avoid.contains(&next) && Some(next) != behind {
                            let from = Hop { previous: Some(index), ..step };
                            search.offer(enter(state, mover, heed, from, next));
                        }
                    }
                }
                index += 1;
            }
            search
        })
    }

    fn offer(&mut self, step: Option<Hop>) {
        let Some(step) = step else { return };
        let known = self.by_sector.entry(step.at).or_default();
        if !known.iter().filter_map(|&it| self.steps.get(it)).any(|it| it.is_as_good_as(&step)) {
            known.push(self.steps.len());
            self.steps.push(step);
        }
    }

    fn can_go_on(&self, step: &Hop) -> bool {
        !step.must_stop && step.spent < self.range
    }

    fn ways_to(&self, at: Sector) -> impl Iterator<Item = &Hop> {
        self.by_sector.get(&at).into_iter().flatten().filter_map(|&index| self.steps.get(index))
    }

    /// Every Sector reached, nearest first, beginning with the mover's own.
    pub(super) fn sectors(&self) -> impl Iterator<Item = Sector> {
        let is_first = |(index, step): &(usize, &Hop)| {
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

    /// The least range that it takes to stop in a Sector or, if `onward`, to be there with leave to go on.
    pub(super) fn spent_to(&self, at: Sector, onward: bool) -> Option<u8> {
        self.ways_to(at).filter(|step| !onward || self.can_go_on(step)).map(|step| step.spent).min()
    }

    /// Whether every way to a Sector has a toll.
    pub(super) fn takes_toll(&self, at: Sector) -> bool {
        self.ways_to(at).all(|step| step.toll > 0)
    }

    /// The cheapest way to stop in a Sector or, if `onward`, to pass on from it.
    pub(super) fn route(&self, to: Sector, onward: bool) -> Option<Route> {
        let serves = |step: &&Hop| {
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

fn enter(state: &State, mover: &Mover, heed: Heed, from: Hop, at: Sector) -> Option<Hop> {
    let must_stop = heed != Heed::Nothing && stops_ships(state, at);
    let step = Hop { at, spent: from.spent.saturating_add(mover.cost_of(at)), must_stop, ..from };
    let Heed::Everything(funds) = heed else { return Some(step) };
    let gate = Gate::of(state, mover, at);
    let toll = step.toll.saturating_add(gate.toll());
    if gate.blocker.is_some() || toll > funds {
        return gate.may_stop.then_some(Hop { must_stop: true, ..step });
    }
    Some(Hop {
        toll,
        permissions: step.permissions.saturating_add(u8::from(!gate.to_ask.is_empty())),
        ..step
    })
}

/// Where a move ends, or where it leaves the known map.
pub(super) type Goal = (Sector, Option<Explore>);

pub(super) fn judge_move(state: &State, mover: &Mover, (to, explore): Goal) -> Judged {
    require!(state.is_on_map(to), mover.rule(), "{} is not on the map.", state.sector_name(to));
    let stays_put = mover.drive == Drive::Impulse && to == mover.group.at && explore.is_none();
    require!(!stays_put, mover.rule(), "A move at Impulse has to leave {}.", state.sector_name(to));
    match RouteSearch::legal(state, mover).route(to, explore.is_some()) {
        Some(route) => consult_along(state, mover, &route, explore.is_some()),
        None => {
            state.consult(Value::Cards(mover.owner()));
            return Err(fault(state, mover, to, explore.is_some()));
        }
    }
    explore.map_or(Ok(()), |explore| judge_exploring(state, mover, to, explore))
}

/// A legal move rests on the Sectors that it enters, and on cards only where they made it legal.
fn consult_along(state: &State, mover: &Mover, route: &Route, onward: bool) {
    let meets_rivals = |at: Sector| {
        Gate::of(state, mover, at);
        state.has_cube(at) || state.owners_in(at).iter().any(|&it| it != mover.owner())
    };
    let met = route.sectors.iter().filter(|&&at| meets_rivals(at)).count();
    if met > 0 || route.spent.saturating_add(u8::from(onward)) > mover.plain_range() {
        state.consult(Value::Cards(mover.owner()));
    }
    if route.toll > 0 {
        economy::purse(state, mover.owner());
    }
}

fn judge_exploring(state: &State, mover: &Mover, at: Sector, explore: Explore) -> Judged {
    match (explore, at) {
        (Explore::NewLane, Sector::System(system)) => judge_lane_slot(state, mover.group, system),
        (Explore::NewLane, Sector::Lane(..)) => refuse("8.6.1", "A new Space Lane can only leave a System."),
        (Explore::NewSystem, _) => match open_end(state, at) {
            Some(lane) => judge_new_system(state, lane),
            None => refuse("8.6.2", "A new System can only go past the last Sector of an open Space Lane."),
        },
    }
}

/// Why a move cannot get there: Ships in the way, a disc that stops it, or distance.
fn fault(state: &State, mover: &Mover, to: Sector, onward: bool) -> Refusal {
    if let Some(route) = RouteSearch::heeding(state, mover, Heed::Discs).route(to, onward) {
        let sectors = if route.sectors.is_empty() { vec![to] } else { route.sectors };
        return blocked(state, mover, &sectors);
    }
    let route = RouteSearch::heeding(state, mover, Heed::Nothing).route(to, onward);
    let entered = route.iter().flat_map(|route| &route.sectors).filter_map(|at| at.system());
    if let Some(system) = entered.into_iter().find(|&it| stops_ships(state, it.into())) {
        return Refusal::new(system, format!("Ships that enter {system} must end their move there."));
    }
    too_far(state, mover, to, onward)
}

fn blocked(state: &State, mover: &Mover, sectors: &[Sector]) -> Refusal {
    let gates: Vec<(Sector, Gate)> = sectors.iter().map(|&at| (at, Gate::of(state, mover, at))).collect();
    if let Some((at, blocker)) = gates.iter().find_map(|(at, gate)| Some((*at, gate.blocker?))) {
        let (blocker, place) = (state.side_name(blocker), state.sector_name(at));
        return Refusal::new("8.3", format!("Hostile Ships of the {blocker} block the way in {place}."));
    }
    let toll: u16 = gates.iter().fold(0, |sum, (_, gate)| sum.saturating_add(gate.toll()));
    let held = economy::purse(state, mover.owner()).total();
    let reason = format!(
        "Hostile Ships block the way unless paid a toll of {toll}, and the {} have {held}; overrule if less is accepted.",
        state.side_name(mover.owner())
    );
    Refusal::new("8.3", reason)
}

fn too_far(state: &State, mover: &Mover, to: Sector, onward: bool) -> Refusal {
    let unlimited = Mover { range: u8::MAX, ..mover.clone() };
    let place = state.sector_name(to);
    let Some(route) = RouteSearch::heeding(state, &unlimited, Heed::Nothing).route(to, onward) else {
        let from = state.sector_name(mover.group.at);
        return Refusal::new(mover.rule(), format!("No Space Lanes lead from {from} to {place}."));
    };
    let is_past_a_system = onward || (mover.drive == Drive::Warp && to.lane().is_some());
    let needed = mover.distance(route.spent.saturating_add(u8::from(is_past_a_system)));
    let reason = format!(
        "{} {place} takes a range of {needed}, and this move has {}.",
        if onward { "Going on from" } else { "Reaching" },
        mover.range
    );
    Refusal::new(mover.rule(), reason)
}

/// The goals within a search that the rules allow.
pub(super) fn legal_goals(state: &State, mover: &Mover, search: &RouteSearch) -> Vec<Goal> {
    let mut goals = goals(state, search);
    state.peek(|state| {
        goals.retain(|&(at, explore)| explore.is_none_or(|it| judge_exploring(state, mover, at, it).is_ok()));
    });
    goals
}

/// The legal goals of a mover, or none unless its owner can Issue the Commands for it now.
pub(super) fn goals_open_now(state: &State, mover: &Mover) -> Vec<Goal> {
    let is_open = Timing::Command.judge(state, mover.owner()).is_ok()
        && economy::afford(state, mover.owner(), &move_price(state, mover.group, "8")).is_ok();
    if is_open { legal_goals(state, mover, &RouteSearch::legal(state, mover)) } else { Vec::new() }
}

/// The goals within range, those that are blocked or have no room included.
pub(super) fn candidate_goals(state: &State, mover: &Mover) -> Vec<Goal> {
    goals(state, &RouteSearch::heeding(state, mover, Heed::Nothing))
}

fn goals(state: &State, search: &RouteSearch) -> Vec<Goal> {
    let frontier = search.sectors().filter(|&at| search.goes_past(at)).filter_map(|at| match at {
        Sector::System(_) => Some((at, Some(Explore::NewLane))),
        Sector::Lane(..) => open_end(state, at).map(|_| (at, Some(Explore::NewSystem))),
    });
    search.stops().map(|at| (at, None)).chain(frontier).collect()
}

/// `to Risa`, `down a new lane from Risa`.
pub(super) fn goal_name(state: &State, (at, explore): Goal) -> String {
    match (explore, at.lane()) {
        (Some(Explore::NewSystem), Some(lane)) => format!("to a new System beyond {}", state.lane_name(lane)),
        (Some(_), _) => format!("down a new lane from {}", state.sector_name(at)),
        (None, _) => format!("to {}", state.sector_name(at)),
    }
}

/// A goal as the key of an option.
pub(super) fn goal_key(state: &State, (at, explore): Goal) -> String {
    match explore {
        Some(Explore::NewLane) => format!("new-lane@{}", state.sector_key(at)),
        Some(Explore::NewSystem) => format!("discover@{}", state.sector_key(at)),
        None => state.sector_key(at),
    }
}
