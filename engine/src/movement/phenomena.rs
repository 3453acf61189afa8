//! A Phenomenon's Research and its Special Rule (8.9).

use super::arrival::carry;
use super::mover::Mover;
use super::passage::Gate;
use super::{MovementRule, Perks};
use crate::cards::{self, Moment};
use crate::procedure::{Cx, Flow, Prompt};
use crate::{
    Disc, DiscRule, FactionId, Feature, Group, Mark, Resource, Resources, RuleOption, Sector, State,
    SystemId, Until, Value, borg, economy,
};

const CUBE_FACE: u8 = 6;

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
        if cx.roll_one(Prompt::new(by, "conduit", at, text).at(at))? == CUBE_FACE {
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
    let face = cx.roll_lane_die(Prompt::new(by, "refresh-roll", at, text).at(at))?;
    cx.refresh_commands(at, by, face.saturating_sub(2).into())
}

fn expel(cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow {
    let groups = cx.own_groups_in(by, at);
    let is_open = |state: &State, to: Sector| {
        groups.iter().all(|&(group, _)| Gate::of(state, &Mover::new(state, group), to).blocker.is_none())
    };
    let exits = cx.adjacent(at.into());
    let open: Vec<Sector> = exits.iter().copied().filter(|&to| is_open(cx, to)).collect();
    let exits = if open.is_empty() { exits } else { open };
    let options = exits.into_iter().filter(|_| !groups.is_empty()).map(|to| cx.sector_option(to)).collect();
    let prompt = Prompt::new(by, "expelled-to", at, format!("{at} expels the survivors. Where to?"));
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
    if cx.systems().any(|it| it.is_phenomenon() && !cx.is_sure_of(Value::Tokens(it.id.into()))) {
        cx.instruct("6.3.3.4", "Put a Research token on each Phenomenon that has room for one.")?;
    }
    Ok(())
}
