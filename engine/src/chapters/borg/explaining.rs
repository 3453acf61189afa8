//! A plan in words, for "Why?".

use super::plan::{Attempt, BorgStep, Heading, Plan, Stop};
use crate::procedure::{Cx, Flow};
use crate::state::{State, Value};
use crate::vocabulary::{DiscRule, Rule, Sector, words};

const MOST_TARGETS_LISTED: usize = 8;

/// The rule under which a Step moves a Cube.
pub(super) fn rule_of(step: BorgStep, cube: Sector) -> Rule {
    match step {
        BorgStep::Reachable => "15.3.3".into(),
        BorgStep::FarAway => "15.3.4".into(),
        BorgStep::Exploring => "15.3.5".into(),
        BorgStep::Relocating | BorgStep::Stuck => "15.3.6".into(),
        BorgStep::Trapped => cube.system().map_or("15.3".into(), Rule::from),
    }
}

/// Traces each Target that was considered, and the Step that decided.
pub(super) fn explain(cx: &mut Cx<'_>, cube: Sector, heading: Heading, plan: &Plan) -> Flow {
    let found_target = matches!(plan.step, BorgStep::Reachable | BorgStep::FarAway);
    for (index, attempt) in plan.attempts.iter().enumerate() {
        if index > 0 {
            let text = format!(
                "Step V: it cannot explore here, so its Target is now the nearest {}.",
                attempt.target
            );
            cx.trace("15.3.6", text)?;
        }
        let Some((_, nearest)) = attempt.candidates.first() else {
            cx.trace("15.3.2", format!("Step I: no {} is Connected to the Cube.", attempt.target))?;
            continue;
        };
        cx.trace("15.3.1.1", list_targets(cx, attempt))?;
        if !found_target || index + 1 < plan.attempts.len() {
            let third = if nearest.warp <= heading.warp.into() {
                "the closest is blocked, not far away"
            } else {
                "the shortest path to the closest is blocked somewhere along its whole length"
            };
            cx.trace(
                "15.3.4",
                format!("Step II: none can be reached at Warp {}. Step III: {third}.", heading.warp),
            )?;
        }
    }
    for stop in &plan.stops {
        cx.trace(rule_of(plan.step, cube), verdict(cx, cube, heading, plan.step, stop))?;
    }
    Ok(())
}

fn list_targets(state: &State, attempt: &Attempt) -> String {
    let listed = attempt.candidates.iter().take(MOST_TARGETS_LISTED).map(|&(at, distance)| {
        let doubt = if state.is_known(Value::Sector(at)) { "" } else { ", as last recorded" };
        format!("{} ({distance}{doubt})", state.sector_name(at))
    });
    let rest = attempt.candidates.len().saturating_sub(MOST_TARGETS_LISTED);
    let all: Vec<String> = listed.chain((rest > 0).then(|| format!("{rest} further away"))).collect();
    format!("Each Connected {}, nearest first: {}.", attempt.target, words::list(&all))
}

fn verdict(state: &State, cube: Sector, heading: Heading, step: BorgStep, stop: &Stop) -> String {
    let (to, warp) = (state.sector_name(stop.to), heading.warp);
    let target = stop.target.map_or(stop.to, |(at, _)| at);
    let aim = state.sector_name(target);
    match step {
        BorgStep::Reachable if target == cube => format!("Step II: it is already at its Target, {aim}."),
        BorgStep::Reachable if target == stop.to => {
            format!("Step II: {aim} is the closest Target that it can reach at Warp {warp}.")
        }
        BorgStep::Reachable => {
            let occupant = if state.has_cube(target) { "another Cube" } else { "Ships" };
            format!(
                "Step II: {aim} is the closest Target within reach but holds {occupant}, so the closest Adjacent Sector stands in for it: {to}."
            )
        }
        BorgStep::FarAway => {
            let cut = if stop.to.lane().is_some() {
                " It stops short of another Cube."
            } else if state.has_disc_rule(stop.to, DiscRule::StopsShips) {
                " Every move ends there."
            } else {
                ""
            };
            format!(
                "Step III: {aim} is the closest Target, out of reach along a clear path. Warp {warp} towards it ends at {to}.{cut}"
            )
        }
        BorgStep::Exploring => format!("Step IV: {to} can take another Space Lane, so the Cube explores."),
        BorgStep::Relocating if stop.explores => {
            format!(
                "Step V: {to} is the nearest System from which it can explore. It goes there, and on to Step IV."
            )
        }
        BorgStep::Relocating => {
            format!(
                "Step V: {to} is the nearest System from which it can explore, and getting there uses up its move."
            )
        }
        BorgStep::Stuck => "Step V: it can reach no Target, and no System from which to explore.".to_owned(),
        BorgStep::Trapped => format!("Cubes move only at Warp, and nothing enters Warp at {to}."),
    }
}
