//! What happens where a move ends: mines, the Hazard, Research and the Exploration card (8.4, 8.7, 8.9).

use super::hazard::{brave_system, exposed};
use super::mover::{Drive, Mover, remnant};
use super::{MovementRule, mines, phenomena};
use crate::cards::{self, Moment, Source};
use crate::procedure::{Cx, Flow};
use crate::{
    DiscRule, FactionId, Feature, Group, Mark, Resource, Rule, Sector, Side, State, System, SystemId, Until,
    exploration,
};

/// How Ships came to a Sector.
#[derive(Clone, Debug, Default)]
pub(super) struct Arrival {
    pub(super) from_warp: bool,
    /// Whether the System has just been placed.
    pub(super) is_discovery: bool,
    /// The card that allows a second draw from the Exploration deck.
    pub(super) redraw: Option<Source>,
    /// Ships dropped on the way, whose own move has ended there.
    pub(super) left_behind: Vec<(Sector, u16)>,
}

impl Arrival {
    pub(super) fn of(mover: &Mover) -> Self {
        let from_warp = mover.drive == Drive::Warp;
        let redraw = mover.perks.source(MovementRule::RedrawsAtImpulse).filter(|_| !from_warp);
        Self { from_warp, redraw, ..Self::default() }
    }
}

/// Moves one player's groups to a Sector with no Command, as in a Retreat, and Braves any Hazard there once.
pub(crate) fn relocate(cx: &mut Cx<'_>, rule: Rule, groups: &[(Group, u16)], to: Sector) -> Flow {
    let from_warp = groups.iter().any(|(group, _)| group.is_at_warp());
    let arrived: Vec<(Group, u16)> = carry(cx, rule, groups, to)?;
    arrive(cx, &arrived, &Arrival { from_warp, ..Arrival::default() })
}

/// Puts groups in a Sector and gives them as they then stand.
pub(super) fn carry(
    cx: &mut Cx<'_>,
    rule: Rule,
    groups: &[(Group, u16)],
    to: Sector,
) -> Flow<Vec<(Group, u16)>> {
    let mut arrived: Vec<(Group, u16)> = Vec::new();
    for &(from, count) in groups {
        let count: u16 = count.min(cx.group_size(from));
        let fleet = from.fleet.filter(|_| count == cx.group_size(from));
        let group = Group { at: to, owner: from.owner, fleet, warp: 0 };
        if count == 0 || group == from {
            continue;
        }
        let count: u16 = cx.move_ships_counting(rule, from, group, count)?;
        match arrived.iter_mut().find(|(earlier, _)| *earlier == group) {
            Some((_, total)) => *total = total.saturating_add(count),
            None => arrived.push((group, count)),
        }
    }
    Ok(arrived)
}

/// `arrived` are one player's groups, all in one Sector, with how many of each have just come.
pub(super) fn arrive(cx: &mut Cx<'_>, arrived: &[(Group, u16)], arrival: &Arrival) -> Flow {
    let Some(&(first, _)) = arrived.first() else { return Ok(()) };
    if let Some(at) = first.at.system() {
        enter_system(cx, first.owner, at, arrived, arrival)?;
    }
    for &(group, _) in arrived {
        if let Some(group) = remnant(cx, group).filter(|it| it.at == group.at && !it.is_at_warp()) {
            cards::fire(cx, &Moment::Arrived { group, from_warp: arrival.from_warp })?;
        }
    }
    Ok(())
}

fn enter_system(
    cx: &mut Cx<'_>,
    by: FactionId,
    at: SystemId,
    arrived: &[(Group, u16)],
    arrival: &Arrival,
) -> Flow {
    let Some(system) = cx.system(at) else { return Ok(()) };
    let (is_phenomenon, needs_card) = (
        system.is_phenomenon(),
        system.is_planet()
            && (arrival.is_discovery || system.unexplored)
            && !system.disc.has(DiscRule::Wormhole),
    );
    if arrival.is_discovery || awaits_discovery(cx, system) {
        reward_discovery(cx, by, at, is_phenomenon)?;
    }
    let newcomers: u16 = arrived.iter().fold(0, |sum, (_, count)| sum.saturating_add(*count));
    if is_phenomenon && cx.ships_in(by, at) <= newcomers {
        cx.mark("8.10", newcomer_mark(by, at), Until::TurnEnds)?;
    }
    let arrived = mines::set_off(cx, at, arrived)?;
    let braving = exposed(cx, &arrived);
    let survivors = brave_system(cx, at, &braving, true)?;
    if is_phenomenon {
        return phenomena::after_braving(cx, at, &braving, survivors);
    }
    match (needs_card, survivors) {
        (false, _) => Ok(()),
        (true, 0) => {
            cx.set("8.7.1", at, Feature::Unexplored(true))?;
            if cx.has_disc_rule(at, DiscRule::CultureOnDiscovery) && cx.marked(discovered_mark(at)) == 0 {
                cx.mark("8.7.1", discovered_mark(at), Until::Removed)?;
            }
            cx.instruct("8.7.1", format!("{at} stays Unexplored, with an Exploration card face down on it."))
        }
        (true, _) => {
            cx.set("8.7.1", at, Feature::Unexplored(false))?;
            cx.unmark("8.7.1", discovered_mark(at))?;
            let fleet = arrived.first().and_then(|(group, _)| group.fleet);
            exploration::explore(cx, Group { fleet, ..Group::loose(by, at) }, arrival.redraw)
        }
    }
}

/// On a planet that has paid for its discovery and is still Unexplored, since no Ship survived it.
fn discovered_mark(at: SystemId) -> Mark {
    Mark::new(Side::Independent, "discovered").on_system(at)
}

/// Whether a System lies Unexplored with nobody having reached it, as in a Dominion War (Connecting Each Alliance).
/// In any other game, a card lies face down on a Hazardous planet because its discoverers died there (8.7.1).
fn awaits_discovery(state: &State, system: &System) -> bool {
    let has_killed = !state.config.dominion_war && system.is_planet() && system.disc.hazard.is_some();
    system.unexplored && !has_killed && state.marked(discovered_mark(system.id)) == 0
}

fn reward_discovery(cx: &mut Cx<'_>, by: FactionId, at: SystemId, is_phenomenon: bool) -> Flow {
    if is_phenomenon {
        cx.set("8.9", at, Feature::Unexplored(false))?;
    }
    if cx.has_disc_rule(at, DiscRule::CultureOnDiscovery) {
        cx.gain(at, by, Resource::Culture.times(1))?;
    }
    if is_phenomenon { cards::fire(cx, &Moment::PhenomenonDiscovered { by, at }) } else { Ok(()) }
}

fn newcomer_mark(by: FactionId, at: SystemId) -> Mark {
    Mark::new(by, "arrived-this-turn").on_system(at)
}

/// Whether all of a player's Ships in a Phenomenon came there this turn.
pub(super) fn is_newcomer(state: &State, by: FactionId, at: SystemId) -> bool {
    state.marked(newcomer_mark(by, at)) > 0
}
