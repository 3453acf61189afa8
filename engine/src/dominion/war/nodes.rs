//! The Resource Nodes that each player starts a Dominion War with.

use super::frontier::draw_planet;
use crate::procedure::{Cx, Flow, Prompt};
use crate::{Change, Choice, FactionId, Feature, Lane, LaneId, Resource, State, SystemId, economy, words};

const RULE: &str = "Building Nodes";
const AT_HOME: u16 = 3;
const ABROAD: u16 = 9;

/// The larger Alliance shares out as many Nodes as the smaller one builds.
fn nodes_abroad(state: &State, player: FactionId) -> u16 {
    let Some(alliance) = state.alliance(player) else { return ABROAD };
    let [own, other] = [alliance, alliance.other()].map(|side| economy::tally(state.members(side)).max(1));
    ((AT_HOME + ABROAD) * own.min(other) / own).saturating_sub(AT_HOME)
}

pub(super) fn build_starting_nodes(cx: &mut Cx<'_>, player: FactionId) -> Flow {
    let colonies: Vec<SystemId> =
        cx.controlled_by(player).map(|system| system.id).filter(|&it| cx.home(player) != Some(it)).collect();
    let count = nodes_abroad(cx, player);
    let text = format!(
        "The {} build {} beside their Home System.",
        cx.side_name(player),
        words::count(count, "Node")
    );
    cx.note(RULE, text)?;
    let left = build(cx, player, &colonies, count)?;
    if left > 0
        && let Some(annexed) = annex(cx, player, &colonies)?
    {
        build(cx, player, &[annexed], left)?;
    }
    Ok(())
}

/// Gives the number that found no Site.
fn build(cx: &mut Cx<'_>, player: FactionId, systems: &[SystemId], count: u16) -> Flow<u16> {
    let sites = systems.iter().filter_map(|&it| Some(cx.disc_at(it)?.sites.total()));
    let fills_every_site = sites.fold(0, u16::saturating_add) <= count;
    for left in (1..=count).rev() {
        let pairs = Resource::ALL.into_iter().flat_map(|kind| systems.iter().map(move |&at| (at, kind)));
        let mut fitting: Vec<(SystemId, Resource)> =
            pairs.filter(|&(at, kind)| economy::has_site_for(cx, player, at, kind)).collect();
        let has_own_site = |&(at, kind): &(SystemId, Resource)| {
            cx.system(at).is_some_and(|system| system.nodes[kind] < system.disc.sites.typed[kind])
        };
        // A Site that takes only one kind, and is sure to be filled, is not worth a question.
        if let Some(&forced) = fitting.iter().find(|it| fills_every_site && has_own_site(it)) {
            fitting = vec![forced];
        }
        let option = |(at, kind): (SystemId, Resource)| {
            (Choice::new(format!("{kind} at {at}"), format!("{kind} Node at {at}")).at(at), (at, kind))
        };
        let prompt = Prompt::new(player, "starting-node", RULE, format!("Place a Node: {left} left."));
        let Some((at, kind)) = cx.choose(prompt, fitting.into_iter().map(option).collect())? else {
            return Ok(left);
        };
        economy::add_node(cx, RULE.into(), at, kind, None)?;
    }
    Ok(0)
}

/// Takes an Unexplored System next to the player's own, for the Nodes left over.
fn annex(cx: &mut Cx<'_>, player: FactionId, colonies: &[SystemId]) -> Flow<Option<SystemId>> {
    let mut beside: Vec<SystemId> = colonies.iter().flat_map(|&it| cx.neighbouring_systems(it)).collect();
    beside.retain(|&it| cx.system(it).is_some_and(|system| system.unexplored));
    beside.sort();
    beside.dedup();
    let options = beside.into_iter().map(|system| cx.sector_option(system)).collect();
    let prompt = Prompt::new(player, "annex", RULE, "Which Unexplored System takes your other Nodes?");
    let annexed = match cx.choose(prompt, options)? {
        Some(chosen) if cx.system(chosen).is_some_and(|it| !it.is_planet()) => {
            replace_with_planet(cx, player, chosen)?
        }
        chosen => chosen,
    };
    let Some(system) = annexed else {
        let text = format!("The {} have nowhere to put their other Nodes.", cx.side_name(player));
        return cx.note(RULE, text).map(|()| None);
    };
    cx.set(RULE, system, Feature::Unexplored(false))?;
    cx.set(RULE, system, Feature::Control(Some(player)))?;
    Ok(annexed)
}

fn replace_with_planet(cx: &mut Cx<'_>, player: FactionId, old: SystemId) -> Flow<Option<SystemId>> {
    let Some(new) = draw_planet(cx, RULE.into(), player, old)? else { return Ok(None) };
    let lanes: Vec<(LaneId, Lane)> = cx.lanes_at(old).map(|(id, lane)| (id, *lane)).collect();
    cx.instruct(RULE, format!("Replace {old} with {new}."))?;
    cx.record(RULE, Change::SystemPlaced { system: new, mm: cx.system_mm(old) })?;
    let renamed = |end: SystemId| if end == old { new } else { end };
    for (id, lane) in lanes {
        let lane = Lane { from: renamed(lane.from), to: lane.to.map(renamed), ..lane };
        cx.record(RULE, Change::LaneSet { id, lane })?;
    }
    cx.record(RULE, Change::SystemRemoved { system: old }).map(|()| Some(new))
}
