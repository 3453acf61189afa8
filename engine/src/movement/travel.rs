//! Carrying out a move, leg by leg.

use super::arrival::{Arrival, arrive};
use super::charting::{Charted, chart};
use super::discovery::discover;
use super::lanes::open_end;
use super::mover::{Drive, Mover, remnant};
use super::range::Goal;
use super::route::{Explore, Heed, Route, Search};
use super::{MovementRule, passage, warp};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Change, Group, Sector};

/// Makes the whole move, with all that follows from where it ends. Gives what is left of the group.
pub(super) fn travel(cx: &mut Cx<'_>, mut mover: Mover, mut goal: Goal) -> Flow<Option<Group>> {
    if cx.group_size(mover.group) == 0 || !cx.is_on_map(goal.0) {
        return Ok(None);
    }
    if mover.drive == Drive::Warp {
        warp::note_exit(cx, mover.group)?;
    }
    let mut arrival = Arrival::of(&mover);
    let mut has_moved = mover.drive == Drive::Warp;
    // Each new lane is left from a System, and reaching another takes range, so this ends.
    loop {
        has_moved |= goal.0 != mover.group.at;
        let start = mover.group.at;
        if !walk(cx, &mut mover, goal, &mut arrival)? {
            let has_exited = mover.drive == Drive::Warp && !mover.group.is_at_warp();
            has_moved &= has_exited || mover.group.at != start;
            break;
        }
        match (goal.1, goal.0.system(), open_end(cx, goal.0)) {
            (Some(Explore::NewLane), Some(from), _) => match chart(cx, &mut mover, from)? {
                Charted::NoRoom => break,
                Charted::Onward(next) => (goal, has_moved) = (next, true),
            },
            (Some(Explore::NewSystem), _, Some(lane)) => {
                arrival.is_discovery = discover(cx, &mut mover, lane)?;
                has_moved |= arrival.is_discovery;
                break;
            }
            _ => break,
        }
    }
    finish(cx, &mover, arrival, has_moved)
}

fn finish(cx: &mut Cx<'_>, mover: &Mover, arrival: Arrival, has_moved: bool) -> Flow<Option<Group>> {
    cx.disband_if_too_small(mover.group)?;
    for (at, count) in arrival.left_behind.clone() {
        let dropped = vec![(Group::loose(mover.owner(), at), count)];
        arrive(cx, &dropped, &Arrival::default())?;
    }
    let Some(group) = remnant(cx, mover.group) else { return Ok(None) };
    if has_moved {
        arrive(cx, &[(group, mover.count)], &arrival)?;
    }
    Ok(remnant(cx, group))
}

/// Follows existing lanes to the goal. False if the mover was stopped short.
fn walk(cx: &mut Cx<'_>, mover: &mut Mover, (to, explore): Goal, arrival: &mut Arrival) -> Flow<bool> {
    let route = route_for(cx, mover, to, explore.is_some());
    let mut reached = mover.group.at;
    if route.sectors.is_empty() && explore.is_none() && mover.group.is_at_warp() {
        // Leaving Warp on the spot still enters that Sector.
        if !passage::pass(cx, mover, to, true)? {
            return Ok(false);
        }
    }
    for &at in &route.sectors {
        let is_last = at == to && explore.is_none();
        if !passage::pass(cx, mover, at, is_last)? {
            shift(cx, mover, reached)?;
            return Ok(false);
        }
        reached = at;
        if !is_last {
            drop_ships(cx, mover, at, arrival)?;
        }
    }
    mover.range = mover.range.saturating_sub(route.spent);
    shift(cx, mover, to).map(|()| true)
}

/// The legal route or, after an overruling, the nearest thing to one.
fn route_for(cx: &Cx<'_>, mover: &Mover, to: Sector, onward: bool) -> Route {
    let overruled = || Search::heeding(cx, mover, Heed::Nothing).route(to, onward);
    let spent = if to == mover.group.at { 0 } else { mover.range.saturating_sub(u8::from(onward)) };
    Search::legal(cx, mover)
        .route(to, onward)
        .or_else(overruled)
        .unwrap_or(Route { spent, ..Route::default() })
}

/// Puts the mover in a Sector, out of Warp. A Fleet that has dropped Ships stays one until the move ends.
pub(super) fn shift(cx: &mut Cx<'_>, mover: &mut Mover, at: Sector) -> Flow {
    let (from, to) = (mover.group, Group { at, warp: 0, ..mover.group });
    mover.group = to;
    if from == to {
        Ok(())
    } else {
        cx.record(mover.rule(), Change::ShipsMoved { from, to, count: mover.count })
    }
}

fn drop_ships(cx: &mut Cx<'_>, mover: &mut Mover, at: Sector, arrival: &mut Arrival) -> Flow {
    let (Some(source), Some(system)) = (mover.perks.source(MovementRule::DropsShips), at.system()) else {
        return Ok(());
    };
    let text = format!("Leave how many Ships in {system}?");
    let prompt = Prompt::new(mover.pilot, "drop-ships", source.rule, text).at(system);
    let count = cx.number(prompt, 0..=mover.count.saturating_sub(1), 0)?;
    if count > 0 {
        let to = Group::loose(mover.owner(), at);
        cx.record(source.rule, Change::ShipsMoved { from: mover.group, to, count })?;
        mover.count -= count;
        arrival.left_behind.push((at, count));
    }
    Ok(())
}
