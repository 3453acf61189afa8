//! Which Resource Nodes a System has room for (7.3.1, 7.3.2).

use crate::economy::lookup::{granted, tally};
use crate::economy::rules::EconomyRule;
use crate::procedure::{Cx, Flow, Judged, refuse, require};
use crate::{FactionId, Feature, Resource, Resources, Rule, RuleOption, State, System, SystemId};

fn fits_any_site(state: &State, by: FactionId, node: Resource) -> bool {
    granted(state, by, &EconomyRule::FitsAnySite(node)).is_some()
}

/// The record does not say which Site a Node stands on, so each is taken to stand where it is least in the way.
fn has_room(state: &State, by: FactionId, system: &System, node: Resource) -> bool {
    let (sites, nodes) = (system.disc.sites, system.nodes);
    if nodes.total() >= sites.total() {
        return false;
    }
    let on_open_sites = || {
        let beyond = nodes - sites.typed;
        tally(beyond.each().filter(|&kind| !fits_any_site(state, by, kind)))
    };
    nodes[node] < sites.typed[node] || fits_any_site(state, by, node) || on_open_sites() < sites.open
}

fn is_on_open_site(system: &System, node: Resource) -> bool {
    system.disc.sites.open > 0 && system.nodes[node] > system.disc.sites.typed[node]
}

/// Whether `node` could stand where a Node of another kind now does.
pub(crate) fn suits_site_of(
    state: &State,
    by: FactionId,
    system: &System,
    node: Resource,
    old: Resource,
) -> bool {
    let typed = system.disc.sites.typed;
    let is_squatting = system.nodes[old] > typed[old] && system.nodes[node] < typed[node];
    node != old && (is_on_open_site(system, old) || is_squatting || fits_any_site(state, by, node))
}

pub(crate) fn judge_site(
    state: &State,
    by: FactionId,
    system: &System,
    node: Resource,
    replacing: Option<Resource>,
) -> Judged {
    let at = system.id;
    if let Some(source) = granted(state, by, &EconomyRule::NeverBuilds(node)) {
        return refuse(source.rule, format!("The {} never build {node} Nodes.", state.side_name(by)));
    }
    let Some(old) = replacing else {
        require!(has_room(state, by, system, node), "7.3.1", "{at} has no free Site for a {node} Node.");
        return Ok(());
    };
    require!(system.nodes[old] > 0, "7.3.2.1", "{at} has no {old} Node to replace.");
    require!(
        suits_site_of(state, by, system, node, old),
        "7.3.2.1",
        "A {node} Node cannot take the Site of the {old} Node at {at}."
    );
    require!(
        is_on_open_site(system, old) || !state.is_official(RuleOption::ReplaceNodes),
        RuleOption::ReplaceNodes,
        "Only a Node on an Open Site can be replaced."
    );
    Ok(())
}

/// Whether a player could build this Node here, cost aside (7.3.1).
pub(crate) fn has_site_for(state: &State, by: FactionId, at: SystemId, node: Resource) -> bool {
    state.system(at).is_some_and(|system| judge_site(state, by, system, node, None).is_ok())
}

pub(crate) fn add_node(
    cx: &mut Cx<'_>,
    rule: Rule,
    at: SystemId,
    node: Resource,
    replacing: Option<Resource>,
) -> Flow {
    let Some(nodes) = cx.system(at).map(|system| system.nodes) else { return Ok(()) };
    let removed = replacing.map_or(Resources::NONE, |old| old.times(1));
    cx.set(rule, at, Feature::Nodes(nodes - removed + node.times(1)))
}
