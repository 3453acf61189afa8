//! The Borg turn in a game with no map. The turn is the same one; here it asks the players for what it would
//! otherwise read off the map.

mod invasion;
mod moving;
mod muster;

pub(super) use invasion::assimilate;
pub(crate) use invasion::name_planet;
pub(super) use moving::{move_cube, which_cube};
pub(super) use muster::attack;

use crate::procedure::{Cx, Flow, Prompt};
use crate::vocabulary::{Rule, Side, SystemId, Topic};

/// A question about the table, which anyone may answer.
fn look(topic: Topic, rule: impl Into<Rule>, text: impl Into<String>) -> Prompt {
    Prompt::new(Side::Borg, topic, rule, text)
}

/// Whether a Cube Orbits the Hub or a Borg World.
pub(super) fn is_cube_at(cx: &mut Cx<'_>, rule: impl Into<Rule>, at: SystemId) -> Flow<bool> {
    if cx.has_map() || cx.cubes().next().is_none() {
        return Ok(cx.has_cube(at.into()));
    }
    cx.confirm(look(Topic::CubeInOrbit, rule, format!("Is a Cube in Orbit at {at}?")).at(at), false)
}

/// Takes off the record a planet that was named for an Invasion.
pub(crate) fn clear_scene(cx: &mut Cx<'_>) -> Flow {
    let changes = if cx.has_map() { Vec::new() } else { cx.clearing_map() };
    changes.into_iter().try_for_each(|change| cx.record(Rule::TOLD, change))
}
