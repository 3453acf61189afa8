//! Drawing and placing new Systems (8.6.2, 8.6.8).

use super::arrival::{Arrival, arrive, carry};
use super::lanes::judge_lane_slot;
use super::laying::{NewLane, lay_lane};
use super::mover::Mover;
use super::mulligan::offer_mulligan;
use super::perks::Perks;
use super::travel::shift;
use crate::chapters::dominion;
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Change, Feature, Group, Lane};
use crate::vocabulary::{Deck, FactionId, LaneId, MovementRule, Resource, Rule, Side, SystemId, Topic};

/// Lays a disc at the open end of a lane, with a Phenomenon's Research on it.
pub(crate) fn lay_disc(cx: &mut Cx<'_>, rule: Rule, id: LaneId, system: SystemId) -> Flow {
    let Some(&lane) = cx.lane(id) else { return Ok(()) };
    let mm =
        cx.system_mm(lane.from).map(|from| from.towards(lane.degrees, cx.config.sizes.span_mm(lane.sectors)));
    cx.record(rule, Change::SystemPlaced { system, mm })?;
    cx.record(rule, Change::LaneSet { id, lane: Lane { to: Some(system), ..lane } })?;
    if cx.system(system).is_some_and(|it| it.is_phenomenon()) {
        cx.set("8.9", system, Feature::Tokens(Resource::Research.times(1)))?;
    }
    dominion::open_wormhole(cx, system, lane.degrees)?;
    dominion::point_out_sealed_ends(cx)
}

/// Draws the next disc for a lane that leaves `from`, or none if the stack is empty (8.6.2, 8.6.8).
pub(crate) fn draw_disc(cx: &mut Cx<'_>, who: Side, from: SystemId) -> Flow<Option<SystemId>> {
    let deck = cx.stack_for(from);
    let quadrant = if deck == Deck::GammaDiscs { "Gamma Quadrant " } else { "" };
    let prompt = Prompt::new(who, Topic::Disc, "8.6.2", format!("Draw a {quadrant}System disc."));
    dominion::draw_from_stack(cx, prompt.at(from), deck, |_| true)
}

/// Places a System past the mover's open lane and enters it. False if no disc is left.
pub(super) fn discover(cx: &mut Cx<'_>, mover: &mut Mover, id: LaneId) -> Flow<bool> {
    let Some(from) = cx.lane(id).map(|lane| lane.from) else { return Ok(false) };
    let Some(system) = draw_wanted_disc(cx, mover.owner(), &mover.perks, from)? else { return Ok(false) };
    let system = dominion::wormhole_in_place_of(cx, mover.owner(), system)?;
    lay_disc(cx, "8.6.2".into(), id, system)?;
    shift(cx, mover, system.into()).map(|()| true)
}

/// A player's draw, with their cards and Mulligans. At the table they lay only the disc that they keep.
fn draw_wanted_disc(cx: &mut Cx<'_>, by: FactionId, perks: &Perks, from: SystemId) -> Flow<Option<SystemId>> {
    let deck = cx.stack_for(from);
    let is_at_table = cx.config.table_decks.contains(&deck);
    // Each redraw costs a Mulligan, so this ends.
    loop {
        let Some(system) = draw_best_disc(cx, by, perks, from, is_at_table)? else {
            return cx.note("8.6.8", "No System disc is left, so the map cannot grow.").map(|()| None);
        };
        if is_at_table || !offer_mulligan(cx, by, system.as_str())? {
            return Ok(Some(system));
        }
        cx.record("5.8.1.6", Change::MixedIn { deck, name: system.into() })?;
    }
}

fn draw_best_disc(
    cx: &mut Cx<'_>,
    by: FactionId,
    perks: &Perks,
    from: SystemId,
    is_at_table: bool,
) -> Flow<Option<SystemId>> {
    let several = perks.iter().filter_map(|perk| match perk.rule {
        MovementRule::DrawsDiscs(count) => Some((count, perk.source.rule)),
        _ => None,
    });
    let Some((count, rule)) = several.max() else { return draw_disc(cx, by.into(), from) };
    if is_at_table {
        cx.instruct(rule, format!("Draw {count} discs, lay one and put the rest under the stack."))?;
        return draw_disc(cx, by.into(), from);
    }
    let mut drawn: Vec<SystemId> = Vec::new();
    for _ in 0..count.max(1) {
        drawn.extend(draw_disc(cx, by.into(), from)?.filter(|system| !drawn.contains(system)));
    }
    let options = drawn.iter().map(|&system| (Choice::new(system, system.as_str()), system)).collect();
    let kept = cx.choose(Prompt::new(by, Topic::KeepDisc, rule, "Keep which System?"), options)?;
    for system in drawn.into_iter().filter(|&it| Some(it) != kept) {
        cx.record(rule, Change::PutUnderneath { deck: cx.stack_for(from), name: system.into() })?;
    }
    Ok(kept)
}

/// `pilot` joins a new System to any other by a new lane, and these groups of one player discover it.
pub(crate) fn fling(cx: &mut Cx<'_>, rule: Rule, pilot: FactionId, groups: &[(Group, u16)]) -> Flow {
    let Some(&(group, _)) = groups.first() else { return Ok(()) };
    let Some(here) = group.at.system() else { return Ok(()) };
    let deck = cx.stack_for(here);
    let draw = |cx: &mut Cx<'_>| {
        if pilot != group.owner {
            return draw_disc(cx, pilot.into(), here);
        }
        let perks = Perks::of_player(cx, pilot);
        draw_wanted_disc(cx, pilot, &perks, here)
    };
    // The pilot sees the disc before choosing its place. At the table they hold it, and name it once laid.
    let seen = if cx.config.table_decks.contains(&deck) { None } else { draw(cx)? };
    if seen.is_none() && !cx.has_disc_left(deck) {
        return Ok(());
    }
    let Some(id) = lay_lane_anywhere(cx, rule, pilot, group, deck)? else {
        cx.note("8.6.7", "No System has room for a new one beside it.")?;
        return seen.map_or(Ok(()), |it| cx.record("8.6.7", Change::MixedIn { deck, name: it.into() }));
    };
    let Some(system) = (if seen.is_some() { seen } else { draw(cx)? }) else { return Ok(()) };
    let system = dominion::wormhole_in_place_of(cx, pilot, system)?;
    lay_disc(cx, rule, id, system)?;
    let arrived = carry(cx, rule, groups, system.into())?;
    cx.instruct(rule, format!("Move the Ships from {} to {system}.", cx.sector_name(group.at)))?;
    arrive(cx, &arrived, &Arrival { is_discovery: true, ..Arrival::default() })
}

fn lay_lane_anywhere(
    cx: &mut Cx<'_>,
    rule: Rule,
    pilot: FactionId,
    group: Group,
    deck: Deck,
) -> Flow<Option<LaneId>> {
    let builder = Group::loose(pilot, group.at);
    let can_host = |&it: &SystemId| {
        cx.stack_for(it) == deck && cx.peek(|state| judge_lane_slot(state, builder, it)).is_ok()
    };
    let mut hosts: Vec<SystemId> = cx.systems().map(|system| system.id).filter(can_host).collect();
    if hosts.is_empty() {
        return Ok(None);
    }
    let sectors =
        cx.roll_lane_die(Prompt::new(pilot, Topic::LaneDie, "8.6.1.2", "Roll the Space Lane die."))?;
    let survey = |from: SystemId| NewLane {
        pilot,
        group: builder,
        from,
        sectors,
        with_disc: true,
        may_connect: false,
    };
    hosts.retain(|&from| survey(from).has_room_for_disc(cx));
    hosts.sort_by_key(|&it| Some(it) != group.at.system());
    let options = hosts.into_iter().map(|system| cx.sector_option(system)).collect();
    let prompt = Prompt::new(pilot, Topic::AttachTo, rule, "Join the new System to which System?");
    let Some(from) = cx.choose(prompt, options)? else { return Ok(None) };
    Ok(lay_lane(cx, &survey(from))?.map(|ghost| ghost.id))
}
