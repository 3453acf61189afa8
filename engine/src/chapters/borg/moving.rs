//! Carrying out a Cube's move.

use super::chart::{Chart, Distance};
use super::explaining::{explain, rule_of};
use super::exploring::{Explored, explore};
use super::plan::{Heading, Plan, Stop};
use crate::chapters::round;
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::Change;
use crate::vocabulary::{DiscRule, FactionId, Rule, Sector, SystemId, Target, Topic};

/// Each Connection restarts the Steps (15.3.5.1), and uses up one of a System's few Attachments.
pub(super) const MOST_RESTARTS: usize = 12;

pub(super) struct Moved {
    /// None if the move destroyed it.
    pub(super) at: Option<Sector>,
    /// The Cube that it has reached under Collective Efficiency (15.3.7).
    pub(super) beside: Option<Sector>,
    /// With no map: whether it is at a planet that it can Assimilate, if the players have said.
    pub(super) is_over_planet: Option<bool>,
}

impl Moved {
    pub(super) fn to(at: Option<Sector>) -> Self {
        Self { at, beside: None, is_over_planet: None }
    }
}

/// One Cube's whole move (15.3.1).
pub(super) fn move_cube(
    cx: &mut Cx<'_>,
    cube: Sector,
    heading: Heading,
    activator: FactionId,
) -> Flow<Moved> {
    for _ in 0..MOST_RESTARTS {
        let plan = Plan::new(cx, cube, heading).consulted(cx);
        explain(cx, cube, heading, &plan)?;
        let options: Vec<(Choice, Stop)> =
            plan.stops.iter().map(|it| (cx.sector_option(it.to).0, *it)).collect();
        let text = format!("A tie: where does the Cube at {} go?", cx.sector_name(cube));
        let tie = Prompt::new(activator, Topic::BorgTie, "15.3.1.2", text).at(cube);
        let Some(stop) = cx.choose(tie, options)? else { break };
        if let Some(from) = stop.to.system().filter(|_| stop.explores) {
            match explore(cx, cube, from, heading, activator)? {
                Explored::Connected => continue,
                Explored::Ended(at) => return Ok(Moved::to(at)),
            }
        }
        let at = travel(cx, rule_of(plan.step, cube), cube, stop.to)?;
        let other = stop.target.map(|it| it.0).filter(|_| plan.target() == Some(Target::Cube));
        let beside = other.filter(|other| at.is_some() && cx.adjacent(stop.to).contains(other));
        return Ok(Moved { beside, ..Moved::to(at) });
    }
    Ok(Moved::to(Some(cube)))
}

/// Moves a Cube, and gives where it then is. It stays put rather than join another.
pub(super) fn travel(cx: &mut Cx<'_>, rule: Rule, from: Sector, to: Sector) -> Flow<Option<Sector>> {
    let (origin, destination) = (cx.sector_name(from), cx.sector_name(to));
    if from == to || cx.has_cube(to) || !cx.is_on_map(to) {
        cx.instruct(rule, format!("Leave the Cube at {origin}."))?;
        return Ok(Some(from));
    }
    cx.instruct(rule, format!("Move the Cube from {origin} to {destination}."))?;
    cx.record(rule, Change::CubeMoved { from, to })?;
    match to.system().filter(|&system| cx.has_disc_rule(system, DiscRule::DestroysCubes)) {
        Some(system) => destroy_on_arrival(cx, system, to).map(|()| None),
        None => Ok(Some(to)),
    }
}

pub(super) fn destroy_on_arrival(cx: &mut Cx<'_>, system: SystemId, cube: Sector) -> Flow {
    cx.instruct(system, format!("Remove the Cube: ending its move at {system} destroys it."))?;
    round::keeping_contact(cx, |cx| cx.record(system, Change::CubeRemoved { at: cube }))
}

/// Places a Cube in a Sector, unless one is there.
pub(crate) fn place_cube(cx: &mut Cx<'_>, rule: Rule, at: Sector) -> Flow {
    if cx.has_cube(at) {
        return cx.note("15.3", format!("{} already holds a Cube, and cannot hold two.", cx.sector_name(at)));
    }
    cx.instruct(rule, format!("Place a new Cube at {}.", cx.sector_name(at)))?;
    record_cube(cx, rule, at)
}

/// Puts a new Cube on the record. With no map, the record does not say where.
pub(super) fn record_cube(cx: &mut Cx<'_>, rule: Rule, at: Sector) -> Flow {
    cx.record(rule, Change::CubePlaced { at: if cx.has_map() { at } else { cx.unmapped_cube_place() } })
}

/// Brings the nearest Connected Cube to a System, or a new one (15.3.1.1). `who` settles ties.
pub(crate) fn summon_cube(cx: &mut Cx<'_>, rule: Rule, who: FactionId, at: SystemId) -> Flow {
    if cx.has_cube(at.into()) {
        return Ok(());
    }
    let chart = Chart::of(cx);
    let distance =
        |cube: Sector| Some((chart.distances(chart.spot(cube)?).distance(chart.spot(at.into())?)?, cube));
    let cubes: Vec<(Distance, Sector)> = cx.cubes().filter_map(distance).collect();
    let least = cubes.iter().map(|it| it.0).min();
    let nearest = cubes.iter().filter(|it| Some(it.0) == least).map(|it| cx.sector_option(it.1)).collect();
    let tie = Prompt::new(who, Topic::BorgTie, "15.3.1.1", format!("A tie: which Cube comes to {at}?"));
    match cx.choose(tie.at(at), nearest)?.zip(least) {
        Some((cube, distance)) => {
            cx.trace(
                "15.3.1.1",
                format!("The nearest Connected Cube is at {} ({distance}).", cx.sector_name(cube)),
            )?;
            travel(cx, rule, cube, at.into()).map(drop)
        }
        None => place_cube(cx, rule, at.into()),
    }
}
