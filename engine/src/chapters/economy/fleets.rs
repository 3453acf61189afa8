//! Forming, Reinforcing and Disbanding Fleets (12.1).

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::claimed::take_claimed;
use crate::chapters::economy::building::build::{built_mark, is_shipyard, yards};
use crate::chapters::economy::building::pieces::group_option;
use crate::procedure::{
    Cx, ENLISTED, Flow, Judged, Origins, Price, Procedure, Prompt, SMALLEST_FLEET, Timing, crew, refuse,
    require, roster,
};
use crate::state::{Change, Counter, Group, Mark, State, System, Until, granted, rules_of};
use crate::vocabulary::{
    Card, CardKind, EconomyRule, FactionId, FleetSide, Rule, RuleOption, Sector, SystemId, Topic, is_default,
    tally, words,
};

/// 12.1. It is free for Ships built this Building Phase (12.1.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommissionFleet {
    pub at: Sector,
    pub fleet: FleetSide,
    /// As many as fit, unless given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ships: Option<u16>,
}

pub(crate) fn fleet_cards(state: &State, by: FactionId) -> impl Iterator<Item = (FleetSide, &Card)> {
    state.catalogue.cards_of(by, CardKind::Fleet).filter_map(|card| Some((card.side?, card)))
}

pub(crate) fn fleet_name(state: &State, by: FactionId, side: FleetSide) -> String {
    state.catalogue.fleet(by, side).map_or_else(|| format!("Fleet {side}"), Card::title)
}

/// The Commands that Commissioning a Fleet or a Starbase takes.
pub(crate) fn commission_price(state: &State, by: FactionId, rule: &'static str) -> Price {
    let dearer =
        |rule: &EconomyRule| if let EconomyRule::CommissionCommands(it) = rule { Some(*it) } else { None };
    match rules_of(state, by, dearer).pop() {
        Some((source, commands)) => Price::commands(source.rule, commands),
        None => Price::commands(rule, 1),
    }
}

fn counts_against_limit(card: &Card) -> bool {
    !card.economy.contains(&EconomyRule::OutsideFleetLimit)
}

fn limited_fleets(state: &State, by: FactionId) -> Vec<Group> {
    state
        .groups_of(by)
        .map(|(group, _)| group)
        .filter(|&it| state.fleet_card(it).is_some_and(counts_against_limit))
        .collect()
}

/// The Fleet's card, if it is free and the Fleet Limit allows it (12.1.1, 12.1.2).
pub(crate) fn judge_new_fleet(state: &State, by: FactionId, side: FleetSide) -> Judged<&Card> {
    let name = state.side_name(by);
    let Some(card) = state.catalogue.fleet(by, side) else {
        return refuse("12.1.1", format!("The {name} have no Fleet card {side}."));
    };
    let mut in_play = state.groups_of(by).filter_map(|(group, _)| group.fleet);
    if let Some(used) = in_play.find(|used| used.card_number() == side.card_number()) {
        return refuse("12.1.1", format!("That card is already in play as {}.", fleet_name(state, by, used)));
    }
    if counts_against_limit(card) {
        let (fleets, limit) = (tally(limited_fleets(state, by)), state.commission_limit(by));
        require!(
            fleets < limit,
            "12.1.2",
            "The {name} have {} and Ascendancy {limit}.",
            words::count(fleets, "Fleet")
        );
    }
    Ok(card)
}

/// Whether a player can Commission Fleets here in either Phase.
pub(crate) fn has_fleet_facilities(state: &State, by: FactionId, at: Sector) -> bool {
    let is_allied_base = |system: &System| {
        system.starbase.is_some() && system.control.is_some_and(|host| state.are_allied(by, host))
    };
    state.system_at(at).is_some_and(|system| is_shipyard(state, by, system) || is_allied_base(system))
        || granted(state, by, &EconomyRule::CommissionsAnywhere).is_some()
}

pub(crate) fn judge_bonus_place(state: &State, by: FactionId, at: SystemId) -> Judged {
    require!(
        state.is_official(RuleOption::BonusFleet) || has_fleet_facilities(state, by, at.into()),
        "7.1.1",
        "The {} cannot Commission Fleets at {at}.",
        state.side_name(by)
    );
    Ok(())
}

/// Ships built in a System this turn that have been put in a bonus Fleet.
fn grouped_mark(by: FactionId, at: SystemId) -> Mark {
    Mark::new(by, "ships-grouped").on_system(at)
}

fn form_fleet(
    cx: &mut Cx<'_>,
    rule: &'static str,
    by: FactionId,
    at: Sector,
    side: FleetSide,
    ships: u16,
) -> Flow<u16> {
    let loose = Group::loose(by, at);
    let ships = ships.min(cx.group_size(loose)).min(cx.catalogue.fleet(by, side).map_or(0, |card| card.size));
    if ships < SMALLEST_FLEET {
        return Ok(0);
    }
    // After an overruling, the card may still be in use.
    let same_card = |group: &Group| group.fleet.is_some_and(|it| it.card_number() == side.card_number());
    let in_use: Vec<Group> = cx.groups_of(by).map(|(group, _)| group).filter(same_card).collect();
    in_use.into_iter().try_for_each(|group| disband(cx, "12.1.1".into(), group))?;
    cx.move_ships(rule, loose, Group { fleet: Some(side), ..loose }, ships)?;
    Ok(ships)
}

pub(crate) fn form_bonus_fleet(
    cx: &mut Cx<'_>,
    by: FactionId,
    at: SystemId,
    side: FleetSide,
    ships: u16,
) -> Flow {
    let mark = grouped_mark(by, at);
    let count = form_fleet(cx, "7.1.1", by, at.into(), side, ships)?.saturating_add(cx.marked(mark));
    cx.record("7.1.1", Change::Marked { mark, count, until: Until::TurnEnds })
}

/// Under the official rules, Fleets beyond a lowered Ascendancy Disband.
pub(crate) fn disband_excess_fleets(cx: &mut Cx<'_>, by: FactionId) -> Flow {
    if !cx.is_official(RuleOption::FleetExcess) {
        return Ok(());
    }
    for _ in cx.commission_limit(by)..tally(limited_fleets(cx, by)) {
        let options = limited_fleets(cx, by).into_iter().map(|group| group_option(cx, group)).collect();
        let prompt = Prompt::new(
            by,
            Topic::Disband,
            RuleOption::FleetExcess,
            "You have a Fleet too many. Disband which?",
        );
        if let Some(group) = cx.choose(prompt, options)? {
            disband(cx, RuleOption::FleetExcess.into(), group)?;
        }
    }
    Ok(())
}

/// How a Fleet comes to be formed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Formation {
    Command,
    /// From this many Ships just built in the System.
    Bonus(SystemId, u16),
    /// From this many claimed Ships.
    Claimed(u16),
}

impl CommissionFleet {
    fn formation(&self, state: &State, by: FactionId) -> Formation {
        let Some(at) = self.at.system().filter(|_| Timing::Building.judge(state, by).is_ok()) else {
            return Formation::Command;
        };
        let new = state.marked(built_mark(by, at)).saturating_sub(state.marked(grouped_mark(by, at)));
        let new = new.min(state.group_size(Group::loose(by, at)));
        let takes_claimed = |card: &Card| card.economy.contains(&EconomyRule::TakesClaimedShips);
        if new >= SMALLEST_FLEET {
            Formation::Bonus(at, new)
        } else if state.catalogue.fleet(by, self.fleet).is_some_and(takes_claimed)
            && let claimed @ SMALLEST_FLEET.. = state.counter(by, Counter::ClaimedShips)
        {
            Formation::Claimed(claimed)
        } else {
            Formation::Command
        }
    }

    fn available(&self, state: &State, by: FactionId) -> u16 {
        match self.formation(state, by) {
            Formation::Bonus(_, ships) | Formation::Claimed(ships) => ships,
            Formation::Command => state.group_size(Group::loose(by, self.at)),
        }
    }

    fn judge_place(&self, state: &State, by: FactionId) -> Judged {
        let by_command = || {
            state.controls(by, self.at) && granted(state, by, &EconomyRule::CommissionsInControlled).is_some()
        };
        let formation = self.formation(state, by);
        if let Formation::Bonus(at, _) = formation {
            return judge_bonus_place(state, by, at);
        }
        require!(
            state.is_on_map(self.at)
                && (has_fleet_facilities(state, by, self.at)
                    || (formation == Formation::Command && by_command())),
            "12.1",
            "{} is neither the Home System nor a Starbase under the Control of the {}.",
            state.sector_name(self.at),
            state.side_name(by)
        );
        Ok(())
    }
}

impl Procedure for CommissionFleet {
    fn timing(&self, state: &State, by: FactionId) -> Timing {
        if self.formation(state, by) == Formation::Command { Timing::Command } else { Timing::Building }
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        if self.formation(state, by) == Formation::Command {
            commission_price(state, by, "12.1")
        } else {
            Price::default()
        }
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        self.judge_place(state, by)?;
        let card = judge_new_fleet(state, by, self.fleet)?;
        let available = self.available(state, by);
        let ships = self.ships.unwrap_or(available.min(card.size));
        require!(ships >= SMALLEST_FLEET, "12.1.5", "A Fleet takes at least 3 Ships, not {ships}.");
        require!(ships <= card.size, "12.1.4", "{} holds at most {} Ships.", card.title(), card.size);
        require!(ships <= available, "12.1", "Only {} can join it there.", words::count(available, "Ship"));
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let ships = self.ships.unwrap_or_else(|| self.available(cx, by));
        match self.formation(cx, by) {
            Formation::Command => form_fleet(cx, "12.1", by, self.at, self.fleet, ships).map(drop),
            Formation::Bonus(at, _) => form_bonus_fleet(cx, by, at, self.fleet, ships),
            Formation::Claimed(_) => {
                let fleet = Group { fleet: Some(self.fleet), ..Group::loose(by, self.at) };
                enlist_claimed_ships(cx, fleet, ships)?;
                cx.disband_if_too_small(fleet)
            }
        }
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        format!("Commission {} in {}", fleet_name(state, by, self.fleet), state.sector_name(self.at))
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at)
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let enough = state
            .groups_of(by)
            .filter(|&(it, ships)| it == Group::loose(by, it.at) && ships >= SMALLEST_FLEET);
        let mut places: BTreeSet<Sector> = enough.map(|(group, _)| group.at).collect();
        if state.counter(by, Counter::ClaimedShips) >= SMALLEST_FLEET {
            places.extend(yards(state, by).into_iter().map(Sector::from));
        }
        let sides: Vec<FleetSide> = fleet_cards(state, by).map(|(side, _)| side).collect();
        places
            .into_iter()
            .flat_map(|at| sides.iter().map(move |&fleet| Self { at, fleet, ships: None }))
            .collect()
    }
}

/// Adds Ships to a Fleet, or with a negative number takes them out (12.1.4).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reinforce {
    pub fleet: FleetSide,
    pub ships: i16,
}

/// 12.1.5.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disband {
    pub fleet: FleetSide,
}

fn fleet_on_map(state: &State, by: FactionId, side: FleetSide, rule: &'static str) -> Judged<Group> {
    let Some(group) = state.fleet(by, side) else {
        return refuse(rule, format!("{} is not in play.", fleet_name(state, by, side)));
    };
    require!(!group.is_at_warp(), rule, "{} is at Warp.", fleet_name(state, by, side));
    Ok(group)
}

fn beside(fleet: Group) -> Group {
    Group { fleet: None, ..fleet }
}

/// How many more Ships a Fleet's card holds.
pub(crate) fn room_in(state: &State, fleet: Group) -> u16 {
    state.fleet_card(fleet).map_or(0, |card| card.size).saturating_sub(state.group_size(fleet))
}

pub(crate) fn disband(cx: &mut Cx<'_>, rule: Rule, fleet: Group) -> Flow {
    cx.move_ships(rule, fleet, beside(fleet), u16::MAX)
}

impl Procedure for Reinforce {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let fleet = fleet_on_map(state, by, self.fleet, "12.1.4")?;
        let ships = self.ships.unsigned_abs();
        require!(ships > 0, "12.1.4", "Add or remove at least one Ship.");
        if self.ships < 0 {
            let size = state.group_size(fleet);
            require!(ships <= size, "12.1.4", "The Fleet has only {}.", words::count(size, "Ship"));
        } else {
            let (loose, room) = (state.group_size(beside(fleet)), room_in(state, fleet));
            require!(ships <= loose, "12.1.4", "Its Sector holds {}.", words::count(loose, "loose Ship"));
            require!(ships <= room, "12.1.4", "The Fleet has room for {}.", words::count(room, "more Ship"));
        }
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let Some(fleet) = cx.fleet(by, self.fleet) else { return Ok(()) };
        let (rule, ships): (Rule, u16) = ("12.1.4".into(), self.ships.unsigned_abs());
        if self.ships < 0 {
            cx.move_ships(rule, fleet, beside(fleet), ships)
        } else {
            cx.move_ships(rule, beside(fleet), fleet, ships)
        }
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        let (ships, fleet) =
            (words::count(self.ships.unsigned_abs(), "Ship"), fleet_name(state, by, self.fleet));
        if self.ships < 0 {
            format!("Take {ships} out of {fleet}")
        } else {
            format!("Add {ships} to {fleet}")
        }
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let mut orders: Vec<Self> = Vec::new();
        for (group, size) in state.groups_of(by).filter(|(group, _)| !group.is_at_warp()) {
            let Some(fleet) = group.fleet else { continue };
            let most: i32 = state.group_size(beside(group)).min(room_in(state, group)).into();
            let changes = (1..=most).chain((1..=i32::from(size)).map(|ships| -ships));
            orders.extend(changes.filter_map(|ships| Some(Self { fleet, ships: ships.try_into().ok()? })));
        }
        orders
    }
}

impl Procedure for Disband {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        fleet_on_map(state, by, self.fleet, "12.1.5").map(drop)
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        cx.fleet(by, self.fleet).map_or(Ok(()), |fleet| disband(cx, "12.1.5".into(), fleet))
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        format!("Disband {}", fleet_name(state, by, self.fleet))
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        state.groups_of(by).filter_map(|(group, _)| Some(Self { fleet: group.fleet? })).collect()
    }
}

/// Moves claimed Ships from the console into a Fleet.
pub(crate) fn enlist_claimed_ships(cx: &mut Cx<'_>, fleet: Group, ships: u16) -> Flow {
    let Some((rule, mark)) = roster(cx, fleet) else { return Ok(()) };
    let ships = ships.min(room_in(cx, fleet)).min(cx.counter(fleet.owner, Counter::ClaimedShips));
    let before = crew(cx, fleet);
    let after = take_claimed(cx, rule, fleet.owner, ships, before)?;
    cx.place_ships(rule, fleet, ships)?;
    after.write(cx, rule, mark)?;
    cx.note(rule, format!("The Fleet holds {}.", after.in_words(cx)))
}

/// Has a Fleet's owner confirm whose Ships it holds, or say afresh.
pub(crate) fn check_crew(cx: &mut Cx<'_>, fleet: Group) -> Flow {
    let Some((rule, mark)) = roster(cx, fleet) else { return Ok(()) };
    let ask = |topic: Topic, text: String| Prompt::new(fleet.owner, topic, rule, text).at(fleet.at);
    let recorded = crew(cx, fleet);
    let text = format!("Does the {rule} hold {}?", recorded.in_words(cx));
    if cx.confirm(ask(Topic::CrewIsRight, text), true)? {
        return Ok(());
    }
    let mut rivals = Origins::default();
    for rival in
        cx.players().iter().map(|it| it.faction).filter(|&it| it != fleet.owner).collect::<Vec<FactionId>>()
    {
        let text = format!("How many of its Ships come from the {}?", cx.side_name(rival));
        let count = cx.number(
            ask(Topic::Enlisted, text),
            0..=recorded.total() - rivals.total(),
            recorded.count(rival),
        )?;
        rivals = rivals.with(rival, count);
    }
    rivals.write(cx, rule, mark)
}

/// Forgets whose Ships were in a Fleet that a correction has taken off the map.
pub(crate) fn forget_lost_crews(cx: &mut Cx<'_>, owner: FactionId) -> Flow {
    let is_in_play =
        |mark: &Mark| cx.groups_of(owner).any(|(it, _)| cx.fleet_card(it).map(|it| it.id) == mark.card);
    let own = cx.marks().map(|(mark, _)| mark).filter(|it| it.name == ENLISTED && it.owner == owner.into());
    let lost: Vec<Mark> = own.filter(|mark| !is_in_play(mark)).collect();
    lost.into_iter().try_for_each(|mark| cx.unmark("12.1.5", mark))
}
