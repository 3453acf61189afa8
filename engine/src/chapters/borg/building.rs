//! The Borg Building Phase (15.1).

use serde::{Deserialize, Serialize};

use super::unmapped::is_cube_at;
use super::{deck, moving, turn};
use crate::chapters::round;
use crate::procedure::{Cx, Flow, Judged, Procedure, Prompt, Timing};
use crate::state::{BorgCounter, Change, Feature, Phase, Spire, Stage, State, Value};
use crate::vocabulary::{FactionId, Rule, Side, SystemId, Topic, words};

pub(super) const MOST_NODES: u8 = 3;

/// The Borg Building Phase (15.1). In a Borg turn it moves on to the Command Phase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BorgBuild {}

impl Procedure for BorgBuild {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Table
    }

    fn judge(&self, state: &State, _: FactionId) -> Judged {
        turn::judge_phase(state, Phase::Building)
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        if !cx.is_borg_turn() && turn::is_under_way(cx) {
            turn::end(cx)?;
        }
        if let Some(hub) = cx.hub() {
            build_at_hub(cx, hub)?;
        }
        let holdings = cx.borg_worlds().map(|world| Value::Tokens(world.id.into()));
        // Only a camera doubts what a Spire holds, when it has seen players' Ships there.
        holdings.filter(|&value| !cx.is_known(value)).for_each(|value| cx.consult(value));
        for (world, spire) in worlds(cx) {
            build_at_world(cx, world, spire)?;
        }
        let step = begin_command_phase(cx);
        turn::conclude(cx, step)
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        "Build for the Borg".to_owned()
    }

    fn candidates(state: &State, _: FactionId) -> Vec<Self> {
        Vec::from_iter(state.is_borg_turn().then_some(Self {}))
    }
}

fn begin_command_phase(cx: &mut Cx<'_>) -> Flow {
    if let (true, Stage::Turn(side, Phase::Building)) = (cx.is_borg_turn(), cx.stage) {
        cx.record("15.2", Change::StageReached(Stage::Turn(side, Phase::Command)))?;
    }
    match turn::driver(cx) {
        Some(driver) => deck::deal(cx, driver),
        None if cx.cubes().count() > 1 => round::disclose_turn_order(cx).map(drop),
        None => Ok(()),
    }
}

fn build_at_hub(cx: &mut Cx<'_>, hub: SystemId) -> Flow {
    let (delay, tokens) = (cx.borg_counter(BorgCounter::Delay), cx.borg_counter(BorgCounter::Generation));
    if delay > 0 {
        cx.instruct("15.1.1", format!("Take a Delay token off the {hub}, leaving {}.", delay - 1))?;
        return cx.record("15.1.1", Change::BorgCounted { counter: BorgCounter::Delay, to: delay - 1 });
    }
    let count_tokens = |to: u16| Change::BorgCounted { counter: BorgCounter::Generation, to };
    if is_cube_at(cx, "15.1.1.1", hub)? {
        cx.note("15.1.1.1", format!("The {hub} already holds a Cube, so nobody rolls."))?;
    } else if roll_for_cube(cx, hub, tokens)? {
        moving::place_cube(cx, "15.1.1.2".into(), hub.into())?;
        if tokens > 0 {
            cx.instruct("15.1.1.2", format!("Take the Cube Generation tokens off the {hub}."))?;
            cx.record("15.1.1.2", count_tokens(0))?;
        }
        return Ok(());
    }
    cx.instruct("15.1.1.2", format!("Put a Cube Generation token on the {hub}."))?;
    cx.record("15.1.1.2", count_tokens(tokens.saturating_add(1)))
}

fn roll_for_cube(cx: &mut Cx<'_>, hub: SystemId, tokens: u16) -> Flow<bool> {
    let cubes: u16 = cx.cubes().count().try_into().unwrap_or(u16::MAX);
    let prompt =
        Prompt::new(Side::Borg, Topic::CubeGeneration, "15.1.1.2", "Roll for a new Cube at the Hub.");
    let face = cx.roll_one(prompt.at(hub))?;
    let is_made = tokens.saturating_add(face.into()) > cubes;
    let (tokens, cubes) = (words::count(tokens, "Cube Generation token"), words::count(cubes, "Cube"));
    let verb = if is_made { "beats" } else { "does not beat" };
    cx.note("15.1.1.2", format!("A {face} plus {tokens} {verb} the {cubes} on the map."))?;
    Ok(is_made)
}

fn build_at_world(cx: &mut Cx<'_>, world: SystemId, spire: Spire) -> Flow {
    if spire.cube && is_cube_at(cx, "15.1.2", world)? {
        cx.note("15.1.2", format!("A Cube Orbits {world}, so the one on its Spire waits."))
    } else if spire.cube {
        cx.instruct(
            "15.1.2",
            format!("Launch the Cube at {world} into Orbit, and take off the Assimilation Nodes."),
        )?;
        cx.set("15.1.2", world, Feature::Spire(Some(Spire::default())))?;
        moving::record_cube(cx, "15.1.2".into(), world.into())
    } else if spire.nodes >= MOST_NODES {
        cx.instruct("15.1.2", format!("Put a Cube on top of the Spire at {world}."))?;
        cx.set("15.1.2", world, Feature::Spire(Some(Spire { cube: true, ..spire })))
    } else {
        add_nodes(cx, "15.1.2".into(), world, 1)
    }
}

fn worlds(state: &State) -> Vec<(SystemId, Spire)> {
    state.borg_worlds().filter_map(|world| Some((world.id, world.spire?))).collect()
}

/// Adds Assimilation Nodes to a Borg World, as far as it has room (10.6.2).
pub(super) fn add_nodes(cx: &mut Cx<'_>, rule: Rule, world: SystemId, count: u8) -> Flow {
    let Some(spire) = cx.systems.get(&world).and_then(|system| system.spire) else { return Ok(()) };
    let added = count.min(MOST_NODES.saturating_sub(spire.nodes));
    if added > 0 {
        cx.instruct(rule, format!("Add {} at {world}.", words::count(added, "Assimilation Node")))?;
    }
    cx.set(rule, world, Feature::Spire(Some(Spire { nodes: spire.nodes + added, ..spire })))
}

pub(super) fn add_nodes_everywhere(cx: &mut Cx<'_>, rule: Rule, count: u8) -> Flow {
    worlds(cx).into_iter().try_for_each(|(world, _)| add_nodes(cx, rule, world, count))
}
