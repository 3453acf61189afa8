//! What follows when the Borg take a System (15.4.1 to 15.4.3), and their victory (2.3.4).

use super::building;
use super::building::MOST_NODES;
use crate::chapters::cards::Moment;
use crate::chapters::{cards, economy};
use crate::procedure::{Cx, Flow, Pause};
use crate::state::{Change, Feature, Group, Spire, Status, Value, Victory};
use crate::vocabulary::{FactionId, Resources, Rule, Side, SystemId, words};

const MOST_SPIRES: usize = 5;
const MOST_CIVILISATION_LEVEL: u16 = 4;

/// Places a Spire. A sixth ends the game (2.3.4) with `Pause::CutShort`.
pub(crate) fn found_world(cx: &mut Cx<'_>, rule: Rule, at: SystemId, nodes: u8) -> Flow {
    if cx.borg_worlds().filter(|world| world.id != at).count() >= MOST_SPIRES {
        return win(cx, &format!("The Borg need a sixth Spire, for {at}."));
    }
    let nodes = nodes.min(MOST_NODES);
    let with =
        if nodes > 0 { format!(" with {}", words::count(nodes, "Assimilation Node")) } else { String::new() };
    cx.instruct(rule, format!("Place a Borg Spire{with} at {at}."))?;
    cx.set(rule, at, Feature::Spire(Some(Spire { nodes, cube: false })))
}

fn win(cx: &mut Cx<'_>, why: &str) -> Flow {
    cx.note("2.3.4", format!("{why} They have conquered the Galaxy."))?;
    cx.record("2.3.4", Change::GameEnded { winners: vec![Side::Borg], victory: Victory::Borg })?;
    Err(Pause::CutShort)
}

/// A System's last Structure has fallen: the Spire, its Agents, and a Home System's player (15.4.1, 15.4.3).
pub(crate) fn assimilated(cx: &mut Cx<'_>, at: SystemId) -> Flow {
    cards::fire(cx, &Moment::AssimilationImminent { at })?;
    let agents: Vec<FactionId> =
        cx.systems.get(&at).iter().flat_map(|it| it.agents.keys().copied()).collect();
    for faction in agents {
        cx.instruct("12.3", format!("Take the Agents of the {} off {at}.", cx.side_name(faction)))?;
        cx.set("12.3", at, Feature::Agents(faction, 0))?;
    }
    let stripped = [
        Feature::Control(None),
        Feature::Nodes(Resources::NONE),
        Feature::Civilisation(0),
        Feature::Tokens(Resources::NONE),
        Feature::Ratings(None),
        Feature::Card(None),
    ];
    stripped.into_iter().try_for_each(|feature| cx.set("15.4.1", at, feature))?;
    found_world(cx, "15.4.1".into(), at, 0)?;
    let is_free =
        |it: &FactionId| cx.player(*it).is_some_and(|it| !matches!(it.status, Status::Assimilated { .. }));
    cx.home_owner(at).filter(is_free).map_or(Ok(()), |faction| absorb(cx, faction))
}

/// 15.4.3.1.
fn absorb(cx: &mut Cx<'_>, faction: FactionId) -> Flow {
    let name = cx.side_name(faction).to_owned();
    cx.note("15.4.3", format!("The {name} have lost their Home System, and join the Collective."))?;
    cx.instruct("15.4.3.1", format!("Take every Ship and Agent of the {name} off the map."))?;
    for (group, count) in cx.groups_of(faction).collect::<Vec<(Group, u16)>>() {
        cx.record("15.4.3.1", Change::ShipsRemoved { group, count })?;
    }
    // Stale Systems get the rule and no figure, which spares a check of the whole map. They stay stale.
    if !cx.has_map() || cx.systems().any(|system| !cx.is_sure_of(Value::Structures(system.id.into()))) {
        let tokens = format!("a Warp token per Resource Node, up to {MOST_CIVILISATION_LEVEL}");
        cx.instruct("15.4.3.1", format!("Replace every Control Node of the {name} with {tokens}."))?;
    }
    while let Some((system, nodes)) = next_colony(cx, faction) {
        let level = nodes.min(MOST_CIVILISATION_LEVEL) as u8;
        let tokens = if level > 0 {
            format!(", and put {} there", words::count(level, "Warp token"))
        } else {
            String::new()
        };
        if cx.has_map() && cx.is_sure_of(Value::Structures(system.into())) {
            cx.instruct("15.4.3.1", format!("Take the Control Node off {system}{tokens}."))?;
        }
        cx.set("15.4.3.1", system, Feature::Control(None))?;
        cx.set("15.4.3.1", system, Feature::Civilisation(level))?;
    }
    economy::retire(cx, "15.4.3.1".into(), faction)?;
    cx.record(
        "15.4.3",
        Change::StatusSet { player: faction, status: Status::Assimilated { round: cx.round } },
    )?;
    if cx.playing().next().is_none() { win(cx, "No player is left to resist the Borg.") } else { Ok(()) }
}

/// Read afresh each time, so that a check of the table takes effect.
fn next_colony(cx: &Cx<'_>, faction: FactionId) -> Option<(SystemId, u16)> {
    cx.peek(|state| state.controlled_by(faction).map(|system| (system.id, system.nodes.total())).min())
}

/// The Borg have destroyed a Starbase (15.4.2).
pub(crate) fn starbase_destroyed(cx: &mut Cx<'_>) -> Flow {
    building::add_nodes_everywhere(cx, "15.4.2".into(), 1)
}
