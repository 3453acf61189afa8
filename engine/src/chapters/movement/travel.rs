//! Carrying out a move leg by leg, down a new Space Lane if it explores (8.6.1.3, 8.6.5, 8.6.7).

use super::arrival::{Arrival, arrive};
use super::discovery::discover;
use super::lanes::{judge_new_system, open_end};
use super::laying::{NewLane, lay_lane};
use super::mover::{Drive, Mover, remnant};
use super::passage::Gate;
use super::route::{Explore, Goal, Heed, Route, RouteSearch, goal_key, goal_name, legal_goals};
use super::{passage, warp};
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Change, Ghost, Group, Lane, State, unjoined_ends};
use crate::vocabulary::{LaneId, MovementRule, RuleOption, Sector, SystemId, Topic, words};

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
    let overruled = || RouteSearch::heeding(cx, mover, Heed::Nothing).route(to, onward);
    let spent = if to == mover.group.at { 0 } else { mover.range.saturating_sub(u8::from(onward)) };
    RouteSearch::legal(cx, mover)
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
    let prompt = Prompt::new(mover.pilot, Topic::DropShips, source.rule, text).at(system);
    let count = cx.number(prompt, 0..=mover.count.saturating_sub(1), 0)?;
    if count > 0 {
        let to = Group::loose(mover.owner(), at);
        cx.record(source.rule, Change::ShipsMoved { from: mover.group, to, count })?;
        mover.count -= count;
        arrival.left_behind.push((at, count));
    }
    Ok(())
}

pub(super) enum Charted {
    NoRoom,
    /// The mover is in the new lane, bound for this goal.
    Onward(Goal),
}

pub(super) fn chart(cx: &mut Cx<'_>, mover: &mut Mover, from: SystemId) -> Flow<Charted> {
    let prompt =
        Prompt::new(mover.pilot, Topic::LaneDie, "8.6.1.2", format!("Roll the Space Lane die for {from}."));
    let sectors = cx.roll_lane_die(prompt.at(from))?;
    let reaches_end = mover.drive == Drive::Warp || mover.range > sectors;
    let survey = NewLane {
        pilot: mover.pilot,
        group: mover.group,
        from,
        sectors,
        with_disc: reaches_end,
        may_connect: true,
    };
    let Some(Ghost { id, with_disc: had_room, .. }) = lay_lane(cx, &survey)? else {
        let ends: Vec<&str> = unjoined_ends(cx).into_iter().map(SystemId::as_str).collect();
        let proviso = match ends.is_empty() {
            true => String::new(),
            false => format!(" that leaves a way to Connect {}", words::list(&ends)),
        };
        cx.note(
            "8.6.7",
            format!("A lane of {sectors} has no room at {from}{proviso}, so the move ends there."),
        )?;
        return Ok(Charted::NoRoom);
    };
    let first = Sector::Lane(id, 1);
    mover.range = mover.range.saturating_sub(mover.cost_of(first));
    shift(cx, mover, first)?;
    let is_open = cx.lane(id).is_some_and(|lane| lane.to.is_none());
    if is_open
        && reaches_end
        && let Err(refusal) = judge_new_system(cx, id)
    {
        cx.note(refusal.rule, refusal.reason.as_str())?;
        // The players chose a tighter place than was offered, and can see the table better than the app.
        let text = format!("{} Overrule, and place it anyway?", refusal.reason);
        let prompt = Prompt::new(mover.pilot, Topic::DiscClash, refusal.rule, text).at(first);
        if had_room && refusal.rule != "8.6.8".into() && cx.confirm(prompt, false)? {
            return Ok(Charted::Onward((Sector::Lane(id, sectors), Some(Explore::NewSystem))));
        }
        if cx.is_official(RuleOption::NoRoom) {
            cx.note(RuleOption::NoRoom, format!("The lane is abandoned, and the move ends in {from}."))?;
            return Ok(Charted::Onward((from.into(), None)));
        }
    }
    go_on(cx, mover, id, from).map(Charted::Onward)
}

/// Asks where the move goes from the new lane's first Sector. By default it goes as far along as it can.
fn go_on(cx: &mut Cx<'_>, mover: &Mover, id: LaneId, from: SystemId) -> Flow<Goal> {
    let here: Goal = (mover.group.at, None);
    let mut goals = legal_goals(cx, mover, &RouteSearch::legal_avoiding(cx, mover, &[from.into()]));
    goals.retain(|&goal| goal != here);
    goals.push(here);
    let lane = cx.lane(id).copied();
    goals.sort_by_key(|&goal| std::cmp::Reverse(progress(id, lane, goal)));
    let is_way_back_open = |state: &State| Gate::of(state, mover, from.into()).blocker.is_none();
    if mover.drive == Drive::Impulse && mover.range > 0 && is_way_back_open(cx) {
        goals.push((from.into(), None));
    }
    let option = |goal: Goal| {
        let (key, label) = match goal {
            (at, Some(Explore::NewSystem)) if at.lane() == Some(id) => {
                ("discover".to_owned(), "Go on and discover a System".to_owned())
            }
            (Sector::Lane(lane, index), None) if lane == id => {
                (format!("sector-{index}"), format!("Stop in Sector {index} of the new lane"))
            }
            (at, None) if at == from.into() => ("back".to_owned(), format!("Turn back to {from}")),
            _ => (goal_key(cx, goal), format!("Go on {}", goal_name(cx, goal))),
        };
        (Choice::new(key, label).at(goal.0), goal)
    };
    let options: Vec<(Choice, Goal)> = goals.into_iter().map(option).collect();
    let prompt = Prompt::new(mover.pilot, Topic::GoOn, "8.6.1.3", "How far does the move go?").at(here.0);
    Ok(cx.choose(prompt, options)?.unwrap_or(here))
}

/// How far along the new lane a goal is; nothing for those that lie beyond its far System.
fn progress(id: LaneId, lane: Option<Lane>, goal: Goal) -> u8 {
    match goal {
        (Sector::Lane(other, index), None) if other == id => index,
        (Sector::Lane(other, _), Some(_)) if other == id => u8::MAX,
        (Sector::System(system), None) if lane.is_some_and(|lane| lane.to == Some(system)) => u8::MAX,
        _ => 0,
    }
}
