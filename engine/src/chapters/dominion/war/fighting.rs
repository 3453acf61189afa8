//! Who may attack whom in a Dominion War, and who fights beside them.

use super::cards::resisting_fleets;
use crate::chapters::economy::Errand;
use crate::procedure::{Cx, Flow, Judged, Prompt, refuse, require};
use crate::state::{Counter, Group, State};
use crate::vocabulary::{FactionId, Rule, Sector, Side, Topic, words};

/// Refuses an attack on a player, or an Invasion or Hegemony against their System, while there is a truce.
pub(crate) fn judge_hostility(state: &State, by: FactionId, target: FactionId) -> Judged {
    let (name, other) = (state.side_name(by), state.side_name(target));
    require!(!state.are_allied(by, target), "Alliances and Allies", "The {name} and the {other} are Allies.");
    if state.is_truce_between(by, target) {
        let conquered = if state.is_conquered(by) { name } else { other };
        return refuse(
            "Peace at a Price",
            format!("The {conquered} are Conquered, and at Peace with their Adversaries."),
        );
    }
    Ok(())
}

/// Whether `rival`'s Ships in a Sector fight when `by` attacks it.
pub(crate) fn may_attack(state: &State, by: FactionId, rival: FactionId, at: Sector) -> bool {
    let is_in_range = |it: Group| !it.is_at_warp() && (it.at == at || state.adjacent(at).contains(&it.at));
    !state.is_truce_between(by, rival)
        || (state.conqueror(by) == Some(rival) && resisting_fleets(state, by).any(is_in_range))
}

/// Refuses a Space Battle in a Sector whose Ships are all under a truce.
pub(crate) fn judge_battle(state: &State, by: FactionId, at: Sector) -> Judged {
    let mut others = state.owners_in(at);
    others.retain(|&owner| owner != by);
    match others.first() {
        Some(&first) if !state.has_cube(at) && !others.iter().any(|&it| may_attack(state, by, it, at)) => {
            judge_hostility(state, by, first)
        }
        _ => Ok(()),
    }
}

/// Whether a Rival's Ships in Orbit are no bar to a player. An Ally's never are; the Conquered's give way
/// only to Invasion and Hegemony (Peace at a Price).
pub(crate) fn stands_aside(state: &State, by: FactionId, rival: FactionId, errand: Errand) -> bool {
    let is_subdued = state.is_conquered(rival) && state.are_adversaries(by, rival);
    state.are_allied(by, rival) || (is_subdued && errand == Errand::Takeover)
}

/// The Allies who could be called into an attack, in Turn Order, with each of these Sectors that holds their Ships.
pub(crate) fn allies_in(
    state: &State,
    by: FactionId,
    sectors: &[Sector],
    is_able: impl Fn(&State, FactionId) -> bool,
) -> Vec<(Side, Sector)> {
    let is_free = |ally: FactionId| !state.is_conquered(by) && !state.is_conquered(ally);
    let allies = state.turn_order().into_iter().filter(|&it| state.are_allied(by, it) && is_free(it));
    let posts = allies.flat_map(|ally| sectors.iter().map(move |&at| (ally, at)));
    let posts = posts.filter(|&(ally, at)| state.ships_in(ally, at) > 0 && is_able(state, ally));
    posts.map(|(ally, at)| (ally.into(), at)).collect()
}

/// Offers to bring these Allied Ships into an attack, for a Command. Gives those who join.
pub(crate) fn call_allies(
    cx: &mut Cx<'_>,
    rule: &'static str,
    by: FactionId,
    posts: Vec<(Side, Sector)>,
) -> Flow<Vec<(Side, Sector)>> {
    if posts.is_empty() || cx.counter(by, Counter::Commands) == 0 {
        return Ok(Vec::new());
    }
    let mut names: Vec<&str> = posts.iter().map(|post| cx.side_name(post.0)).collect();
    names.dedup();
    let text = format!("Exhaust another Command to have the {} join the attack?", words::list(&names));
    if !cx.confirm(Prompt::new(by, Topic::CallAllies, Rule::from(rule), text), false)? {
        return Ok(Vec::new());
    }
    cx.exhaust_commands(rule, by, 1).map(|()| posts)
}

/// Whose Ships a System's Starbase supports, among the players fighting there on one side: its owner's, or else an Ally's.
pub(crate) fn supported_by_starbase(state: &State, at: Sector, fighting: &[FactionId]) -> Option<FactionId> {
    let owner = state.structures_at(at).filter(|system| system.starbase.is_some())?.control?;
    let present = || fighting.iter().copied().filter(|&it| state.ships_in(it, at) > 0);
    let is_helped = |&it: &FactionId| state.are_allied(owner, it) && !state.is_conquered(owner);
    present().find(|&it| it == owner).or_else(|| present().find(is_helped))
}
