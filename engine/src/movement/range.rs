//! Judging where a move goes, and listing where it could.

use super::lanes::{judge_lane_slot, judge_new_system, open_end};
use super::mover::{Drive, Mover, move_price};
use super::passage::Gate;
use super::route::{Explore, Heed, Route, Search, stops_ships};
use crate::procedure::{Judged, Timing, refuse, require};
use crate::{Refusal, Sector, State, Value, economy};

/// Where a move ends, or where it leaves the known map.
pub(super) type Goal = (Sector, Option<Explore>);

pub(super) fn judge_move(state: &State, mover: &Mover, (to, explore): Goal) -> Judged {
    require!(state.is_on_map(to), mover.rule(), "{} is not on the map.", state.sector_name(to));
    let stays_put = mover.drive == Drive::Impulse && to == mover.group.at && explore.is_none();
    require!(!stays_put, mover.rule(), "A move at Impulse has to leave {}.", state.sector_name(to));
    match Search::legal(state, mover).route(to, explore.is_some()) {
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
    if let Some(route) = Search::heeding(state, mover, Heed::Discs).route(to, onward) {
        let sectors = if route.sectors.is_empty() { vec![to] } else { route.sectors };
        return blocked(state, mover, &sectors);
    }
    let route = Search::heeding(state, mover, Heed::Nothing).route(to, onward);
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
    let Some(route) = Search::heeding(state, &unlimited, Heed::Nothing).route(to, onward) else {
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
pub(super) fn legal_goals(state: &State, mover: &Mover, search: &Search) -> Vec<Goal> {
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
    if is_open { legal_goals(state, mover, &Search::legal(state, mover)) } else { Vec::new() }
}

/// The goals within range, those that are blocked or have no room included.
pub(super) fn candidate_goals(state: &State, mover: &Mover) -> Vec<Goal> {
    goals(state, &Search::heeding(state, mover, Heed::Nothing))
}

fn goals(state: &State, search: &Search) -> Vec<Goal> {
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
