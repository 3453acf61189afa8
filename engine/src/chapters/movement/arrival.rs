//! What happens where a move ends: mines, the Hazard, Research and the Exploration card (8.4, 8.7, 8.9).

use super::hazard;
use super::hazard::{brave_system, exposed};
use super::mover::{Drive, Mover, remnant};
use super::passage::Gate;
use super::perks::Perks;
use crate::chapters::cards::Moment;
use crate::chapters::{borg, cards, economy, exploration};
use crate::procedure::{Cx, Flow, Prompt};
use crate::state::{Feature, Group, Mark, Source, State, System, Until, Value};
use crate::vocabulary::{
    Disc, DiscRule, FactionId, MovementRule, Resource, Resources, Rule, RuleOption, Sector, Side, SystemId,
    Topic,
};

const CUBE_FACE: u8 = 6;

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
    let arrived = hazard::set_off(cx, at, arrived)?;
    let braving = exposed(cx, &arrived);
    let survivors = brave_system(cx, at, &braving, true)?;
    if is_phenomenon {
        return after_braving(cx, at, &braving, survivors);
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

/// What follows from Braving a Phenomenon with these groups of one player.
pub(super) fn after_braving(cx: &mut Cx<'_>, at: SystemId, braved: &[(Group, u16)], survivors: u16) -> Flow {
    let Some(by) = braved.first().map(|(group, _)| group.owner) else { return Ok(()) };
    let has_failed =
        |&&(group, count): &&(Group, u16)| studies_ship_by_ship(cx, group) && cx.group_size(group) < count;
    let onlookers: u16 = braved.iter().filter(has_failed).map(|(_, count)| count - 1).sum();
    let has_taken = survivors > onlookers && take_research(cx, by, at)?;
    if cx.has_disc_rule(at, DiscRule::RefreshesCommands) {
        let is_official = cx.is_official(RuleOption::TemporalAnomaly);
        if if is_official { spend_turn_use(cx, at, braved)? } else { has_taken } {
            refresh_commands(cx, by, at)?;
        }
    }
    if has_taken && cx.has_disc_rule(at, DiscRule::Conduit) {
        let text = format!("Roll for {at}: a {CUBE_FACE} brings a Borg Cube.");
        if cx.roll_one(Prompt::new(by, Topic::Conduit, at, text).at(at))? == CUBE_FACE {
            borg::place_cube(cx, at.into(), at.into())?;
        }
    }
    if cx.has_disc_rule(at, DiscRule::ExpelsSurvivors) { expel(cx, by, at) } else { Ok(()) }
}

/// Under the official rules a Fleet that rolls one die needs that Ship to survive, but may try again.
pub(super) fn studies_ship_by_ship(state: &State, group: Group) -> bool {
    state.is_official(RuleOption::ScienceFleet)
        && Perks::of_fleet(state, group).has(MovementRule::OneHazardDie)
}

fn take_research(cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow<bool> {
    let count = cx.system(at).map_or(0, |system| system.tokens.research);
    if count == 0 {
        return Ok(false);
    }
    cx.set("8.9.1", at, Feature::Tokens(Resources::NONE))?;
    economy::claim_research(cx, "8.9.1".into(), by, count)?;
    cards::fire(cx, &Moment::ResearchTaken { by, at, count }).map(|()| true)
}

/// Under the official rules each Ship or Fleet gains from the disc once a turn.
fn spend_turn_use(cx: &mut Cx<'_>, at: SystemId, braved: &[(Group, u16)]) -> Flow<bool> {
    let unused = |&(group, count): &(Group, u16)| {
        let mark = Mark::new(group.owner, "braved-this-turn").on_system(at);
        let (mark, uses) = cx.fleet_card(group).map_or((mark, count), |card| (mark.on_card(card.id), 1));
        (cx.marked(mark) < uses).then_some(mark)
    };
    match braved.iter().find_map(unused) {
        Some(mark) => cx.mark(RuleOption::TemporalAnomaly, mark, Until::TurnEnds).map(|()| true),
        None => Ok(false),
    }
}

fn refresh_commands(cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow {
    let text = "Roll the Space Lane die: 3 Refreshes a Command, and 4 two.";
    let face = cx.roll_lane_die(Prompt::new(by, Topic::RefreshRoll, at, text).at(at))?;
    cx.refresh_commands(at, by, face.saturating_sub(2).into())
}

fn expel(cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow {
    let groups = cx.own_groups_in(by, at);
    let is_open = |state: &State, to: Sector| {
        groups.iter().all(|&(group, _)| Gate::of(state, &Mover::new(state, group), to).blocker.is_none())
    };
    let exits = cx.adjacent(at.into()).into_vec();
    let open: Vec<Sector> = exits.iter().copied().filter(|&to| is_open(cx, to)).collect();
    let exits = if open.is_empty() { exits } else { open };
    let options = exits.into_iter().filter(|_| !groups.is_empty()).map(|to| cx.sector_option(to)).collect();
    let prompt = Prompt::new(by, Topic::ExpelledTo, at, format!("{at} expels the survivors. Where to?"));
    let Some(to) = cx.choose(prompt.at(at), options)? else { return Ok(()) };
    carry(cx, at.into(), &groups, to)?;
    cx.instruct(at, format!("Move the survivors from {at} to {}.", cx.sector_name(to)))
}

fn research_capacity(disc: &Disc) -> u16 {
    let printed = |rule: &DiscRule| if let DiscRule::HoldsResearch(most) = rule { Some(*most) } else { None };
    disc.rules.iter().find_map(printed).unwrap_or(1).into()
}

/// 6.3.3.4.
pub(super) fn resupply(cx: &mut Cx<'_>) -> Flow {
    let short =
        cx.systems().filter(|it| it.is_phenomenon() && it.tokens.research < research_capacity(&it.disc));
    let short: Vec<(SystemId, Resources)> = short.map(|system| (system.id, system.tokens)).collect();
    for (at, tokens) in short {
        cx.set("6.3.3.4", at, Feature::Tokens(tokens + Resource::Research.times(1)))?;
    }
    if !cx.has_map()
        || cx.systems().any(|it| it.is_phenomenon() && !cx.is_sure_of(Value::Tokens(it.id.into())))
    {
        cx.instruct("6.3.3.4", "Put a Research token on each Phenomenon that has room for one.")?;
    }
    Ok(())
}
