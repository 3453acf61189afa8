//! Where Ships can be built (7.1).

use super::pieces::ships_in_supply;
use crate::cards::Source;
use crate::economy::lookup::{granted, on_map, rules_of};
use crate::economy::rules::EconomyRule;
use crate::procedure::{Cx, Flow, Judged, Prompt, refuse, require};
use crate::{Change, Choice, FactionId, Group, Mark, Rule, State, System, SystemId, Until, words};

/// Ships built in a System this turn.
pub(crate) fn built_mark(by: FactionId, at: SystemId) -> Mark {
    Mark::new(by, "ships-built").on_system(at)
}

/// Whether a System builds any number of a player's Ships, and Commissions their Fleets (7.1, 12.1).
pub(crate) fn is_shipyard(state: &State, by: FactionId, system: &System) -> bool {
    let by_agent = || system.agents_of(by) > 0 && granted(state, by, &EconomyRule::BuildsAtAgents).is_some();
    system.control == Some(by)
        && (state.home(by) == Some(system.id) || system.starbase.is_some() || by_agent())
}

fn covert_limit(state: &State, by: FactionId) -> Option<(Source, u16)> {
    rules_of(
        state,
        by,
        |rule| if let EconomyRule::BuildsInUncontrolled(most) = rule { Some(*most) } else { None },
    )
    .pop()
}

fn is_uncontrolled(system: &System) -> bool {
    system.control.is_none() && system.spire.is_none()
}

fn is_peaceful_starbase(state: &State, by: FactionId, system: &System) -> bool {
    system.starbase.is_some() && system.control.is_some_and(|host| state.is_at_peace(by, host))
}

/// The Systems where a player might build a Ship.
pub(crate) fn yards(state: &State, by: FactionId) -> Vec<SystemId> {
    let covert = covert_limit(state, by).is_some();
    let abroad = granted(state, by, &EconomyRule::BuildsAtPeacefulStarbases).is_some();
    let is_yard = |system: &&System| {
        is_shipyard(state, by, system)
            || (covert && is_uncontrolled(system))
            || (abroad && is_peaceful_starbase(state, by, system))
    };
    state.systems().filter(is_yard).map(|system| system.id).collect()
}

pub(crate) fn judge_yard(state: &State, by: FactionId, at: SystemId, count: u16) -> Judged {
    let system = on_map(state, at, "7.1")?;
    if is_shipyard(state, by, system) {
        return Ok(());
    }
    let built = state.marked(built_mark(by, at)).saturating_add(count);
    if is_uncontrolled(system)
        && let Some((source, most)) = covert_limit(state, by)
    {
        let used = |other: &&System| {
            other.id != at && is_uncontrolled(other) && state.marked(built_mark(by, other.id)) > 0
        };
        if let Some(other) = state.systems().find(used) {
            return refuse(source.rule, format!("It has already been used at {} this turn.", other.id));
        }
        require!(
            built <= most,
            source.rule,
            "It builds up to {most} Ships a turn, and that would make {built}."
        );
        return Ok(());
    }
    if is_peaceful_starbase(state, by, system)
        && let Some(source) = granted(state, by, &EconomyRule::BuildsAtPeacefulStarbases)
    {
        require!(state.ships_in(by, at) == 0, source.rule, "The {} already Orbit {at}.", state.side_name(by));
        require!(built == 1, source.rule, "It builds one Ship at each Starbase.");
        return Ok(());
    }
    refuse(
        "7.1",
        format!(
            "{at} is neither the Home System nor a Starbase under the Control of the {}.",
            state.side_name(by)
        ),
    )
}

/// How many of the next `count` Ships cost nothing.
pub(crate) fn free_ships(state: &State, by: FactionId, at: SystemId, count: u16) -> u16 {
    if !state.system(at).is_some_and(|system| system.starbase.is_some() && system.control == Some(by)) {
        return 0;
    }
    let batch = |rule: &EconomyRule| {
        if let EconomyRule::FreeShipAfter(paid) = rule { Some(paid.saturating_add(1)) } else { None }
    };
    let built = state.marked(built_mark(by, at));
    rules_of(state, by, batch)
        .first()
        .map_or(0, |(_, batch)| built.saturating_add(count) / batch - built / batch)
}

/// Places newly built Ships, which may yet form a bonus Fleet.
pub(crate) fn launch_ships(cx: &mut Cx<'_>, rule: Rule, by: FactionId, at: SystemId, count: u16) -> Flow {
    cx.place_ships(rule, Group::loose(by, at), count)?;
    let mark = built_mark(by, at);
    cx.record(
        rule,
        Change::Marked { mark, count: cx.marked(mark).saturating_add(count), until: Until::TurnEnds },
    )
}

/// Lets a card's owner build Ships at no cost in one of their shipyards.
pub(crate) fn offer_free_ships(cx: &mut Cx<'_>, source: Source, count: u16) -> Flow {
    let by = source.owner;
    let count = count.min(ships_in_supply(cx, by));
    let places = cx.controlled_by(by).filter(|system| is_shipyard(cx, by, system));
    let options: Vec<(Choice, SystemId)> = places.map(|system| cx.sector_option(system.id)).collect();
    let offer = source.prompt("free-ship", format!("Build {} for free?", words::count(count, "Ship")));
    if count == 0 || options.is_empty() || !cx.confirm(offer, false)? {
        return Ok(());
    }
    match cx.choose(Prompt::new(by, "shipyard", source.rule, "Build where?"), options)? {
        Some(at) => launch_ships(cx, source.rule, by, at, count),
        None => Ok(()),
    }
}
