//! Moving down a new Space Lane, and deciding how far to go (8.6.1.3, 8.6.5, 8.6.7).

use super::lanes::judge_new_system;
use super::laying::{Survey, lay_lane};
use super::mover::{Drive, Mover};
use super::passage::Gate;
use super::range::{Goal, goal_key, goal_name, legal_goals};
use super::route::{Explore, Search};
use super::travel::shift;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Choice, Ghost, Lane, LaneId, RuleOption, Sector, State, SystemId, dominion, words};

pub(super) enum Charted {
    NoRoom,
    /// The mover is in the new lane, bound for this goal.
    Onward(Goal),
}

pub(super) fn chart(cx: &mut Cx<'_>, mover: &mut Mover, from: SystemId) -> Flow<Charted> {
    let prompt =
        Prompt::new(mover.pilot, "lane-die", "8.6.1.2", format!("Roll the Space Lane die for {from}."));
    let sectors = cx.roll_lane_die(prompt.at(from))?;
    let reaches_end = mover.drive == Drive::Warp || mover.range > sectors;
    let survey = Survey {
        pilot: mover.pilot,
        group: mover.group,
        from,
        sectors,
        with_disc: reaches_end,
        may_connect: true,
    };
    let Some(Ghost { id, with_disc: had_room, .. }) = lay_lane(cx, &survey)? else {
        let ends: Vec<&str> = dominion::unjoined_ends(cx).into_iter().map(SystemId::as_str).collect();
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
        let prompt = Prompt::new(mover.pilot, "disc-clash", refusal.rule, text).at(first);
        if had_room && refusal.rule != "8.6.8" && cx.confirm(prompt, false)? {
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
    let mut goals = legal_goals(cx, mover, &Search::legal_avoiding(cx, mover, &[from.into()]));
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
    let prompt = Prompt::new(mover.pilot, "go-on", "8.6.1.3", "How far does the move go?").at(here.0);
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
