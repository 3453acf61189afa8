//! Executing a Command card (15.2.4).

use std::collections::BTreeSet;

use super::activation::Activation;
use super::moving::move_cube;
use super::plan::{BorgStep, Heading, Plan};
use super::{building, turn, unmapped};
use crate::procedure::{Cx, Flow, Pause, Prompt};
use crate::state::{Change, State};
use crate::vocabulary::{BorgRule, Card, Sector, Side, SystemId, Topic};

impl BorgRule {
    fn heading(&self, card: &Card) -> Option<Heading> {
        match *self {
            Self::Move(target) | Self::MoveAll(target) if card.warp > 0 => {
                Some(Heading { target, warp: card.warp })
            }
            _ => None,
        }
    }
}

/// Where a card sends the Cube that drew it.
pub(super) fn heading_of(card: &Card) -> Option<Heading> {
    card.borg.iter().find_map(|rule| rule.heading(card))
}

pub(super) fn execute(cx: &mut Cx<'_>, activation: &mut Activation, card: &Card) -> Flow {
    if card.borg.is_empty() {
        return cx.instruct("15.2.4", format!("Resolve {} by hand.", card.title()));
    }
    card.borg.iter().try_for_each(|rule| obey(cx, activation, card, rule))
}

fn obey(cx: &mut Cx<'_>, activation: &mut Activation, card: &Card, rule: &BorgRule) -> Flow {
    match *rule {
        BorgRule::Move(_) | BorgRule::MoveAll(_) => {
            let Some(heading) = rule.heading(card) else { return Ok(()) };
            let others: Vec<Sector> = cx.cubes().filter(|&it| Some(it) != activation.cube).collect();
            activation.cube.map_or(Ok(()), |cube| move_one(cx, activation, cube, heading))?;
            if matches!(rule, BorgRule::MoveAll(_)) {
                move_others(cx, activation, others, heading)
            } else {
                Ok(())
            }
        }
        BorgRule::BuildEverywhere(count) => building::add_nodes_everywhere(cx, card.rule(), count),
        BorgRule::BuildWhereReached(count) => {
            for world in cx.borg_worlds().map(|world| world.id).collect::<Vec<SystemId>>() {
                if unmapped::is_cube_at(cx, card.rule(), world)? {
                    building::add_nodes(cx, card.rule(), world, count)?;
                }
            }
            Ok(())
        }
        BorgRule::Attack => {
            activation.is_slow = !cx.borg_attack_twice();
            activation.attack(cx, true)
        }
        BorgRule::ExtraTurn => turn::add_extra(cx, card.rule()),
        BorgRule::EndTurn => turn::announce_early_end(cx, card.rule()).and(Err(Pause::CutShort)),
        BorgRule::Redraw | BorgRule::Interrupt | BorgRule::Steer(_) => Ok(()),
    }
}

fn move_one(cx: &mut Cx<'_>, activation: &mut Activation, cube: Sector, heading: Heading) -> Flow {
    let moved = match cx.has_map() {
        true => move_cube(cx, cube, heading, activation.activator)?,
        false => unmapped::move_cube(cx, activation, cube, heading)?,
    };
    activation.follow(cx, cube, &moved)
}

fn move_others(
    cx: &mut Cx<'_>,
    activation: &mut Activation,
    mut cubes: Vec<Sector>,
    heading: Heading,
) -> Flow {
    let mut is_order_open = true;
    while let Some(&first) = cubes.first() {
        let (who, topic, options): (Side, _, _) = if cx.has_map() {
            is_order_open = is_order_open && order_matters(cx, &cubes, heading);
            let options = cubes.iter().filter(|_| is_order_open).map(|&cube| cx.sector_option(cube));
            (activation.activator.into(), Topic::BorgTie, options.collect())
        } else {
            (Side::Borg, Topic::WhichCube, unmapped::which_cube(cx, activation, &cubes))
        };
        let prompt = Prompt::new(who, topic, "15.2.4.1", "Which Cube moves next?");
        let cube = cx.choose(prompt, options)?.unwrap_or(first);
        cubes.retain(|&it| it != cube);
        if cx.has_cube(cube) {
            cx.trace("15.2.4.1", format!("The card also moves the {}.", cx.cube_name(cube)))?;
            move_one(cx, activation, cube, heading)?;
        }
    }
    Ok(())
}

/// Whether one of these Cubes' moves could change another's.
fn order_matters(state: &State, cubes: &[Sector], heading: Heading) -> bool {
    let mut alone = state.clone();
    cubes.iter().for_each(|&at| alone.apply(&Change::CubeRemoved { at }));
    let mut taken: BTreeSet<Sector> = BTreeSet::new();
    cubes.len() > 1
        && cubes.iter().any(|&cube| {
            let plan = Plan::new(&alone, cube, heading).consulted(state);
            let is_settled = plan.attempts.len() <= 1
                && matches!(plan.step, BorgStep::Reachable | BorgStep::FarAway | BorgStep::Trapped);
            let mut ends = plan.stops.iter().map(|stop| stop.to);
            !is_settled || ends.any(|to| (to != cube && cubes.contains(&to)) || !taken.insert(to))
        })
}
