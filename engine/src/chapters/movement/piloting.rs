//! One player giving orders to another's Ships.

use super::brave::Brave;
use super::mover::{Mover, move_price, remnant, unit_name, unit_size};
use super::route::{Goal, RouteSearch, goal_key, goal_name, legal_goals};
use super::travel::travel;
use super::warp::{add_tokens, enter, judge_warp_from};
use crate::chapters::combat::{Battle, Invade};
use crate::chapters::economy::Hegemony;
use crate::chapters::{Action, Order};
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Counter, Group, Mark, State, Until};
use crate::vocabulary::{FactionId, Rule, Sector, Topic};

/// What one Command can have a Ship or Fleet do.
#[derive(Clone, Debug)]
pub(super) enum Manoeuvre {
    Move(Goal),
    EnterWarp,
    AddWarp,
    Act(Action),
}

/// A Ship or Fleet as an option.
pub(super) fn group_option(state: &State, group: Group) -> (Choice, Group) {
    let (unit, place) = (unit_name(state, group.owner, group.fleet), state.sector_name(group.at));
    let mut key = group.fleet.map_or_else(|| state.sector_key(group.at), |side| side.to_string());
    let mut label = format!("{unit} in {place}");
    if group.is_at_warp() {
        key = if group.fleet.is_some() { key } else { format!("{key}+{}", group.warp) };
        label = format!("{unit} at Warp {} from {place}", group.warp);
    }
    (Choice::new(key, label).at(group.at), group)
}

/// Every legal move of a group, as options.
pub(super) fn move_options(state: &State, mover: &Mover) -> Vec<(Choice, Goal)> {
    let option = |goal: Goal| {
        (Choice::new(goal_key(state, goal), format!("Move {}", goal_name(state, goal))).at(goal.0), goal)
    };
    legal_goals(state, mover, &RouteSearch::legal(state, mover)).into_iter().map(option).collect()
}

/// Moving, entering Warp or gathering a Warp token.
pub(super) fn movement_options(state: &State, group: Group) -> Vec<(Choice, Manoeuvre)> {
    let moves = move_options(state, &Mover::new(state, group)).into_iter();
    let warp = if group.is_at_warp() {
        Some((Choice::new("add-warp", "Add a Warp token"), Manoeuvre::AddWarp))
    } else {
        let option = (Choice::new("enter-warp", "Enter Warp"), Manoeuvre::EnterWarp);
        judge_warp_from(state, group.at).is_ok().then_some(option)
    };
    moves.map(|(choice, goal)| (choice, Manoeuvre::Move(goal))).chain(warp).collect()
}

/// Carries out a manoeuvre, paying nothing for a move, and gives what is left of the group.
pub(super) fn execute(
    cx: &mut Cx<'_>,
    rule: Rule,
    pilot: FactionId,
    group: Group,
    manoeuvre: Manoeuvre,
) -> Flow<Option<Group>> {
    let count = unit_size(cx, group);
    match manoeuvre {
        Manoeuvre::Move(goal) => travel(cx, Mover { pilot, ..Mover::new(cx, group) }, goal),
        Manoeuvre::EnterWarp => enter(cx, rule, group, count).map(Some),
        Manoeuvre::AddWarp => {
            add_tokens(cx, rule, &[(group, count)], 1)?;
            Ok(Some(Group { warp: group.warp.saturating_add(1), ..group }))
        }
        Manoeuvre::Act(action) => {
            Order { by: group.owner, action }.perform(cx)?;
            Ok(remnant(cx, group))
        }
    }
}

/// The manoeuvres that take no more than `commands`, each with the Commands that it takes.
pub(super) fn within(
    state: &State,
    group: Group,
    commands: u16,
    options: Vec<(Choice, Manoeuvre)>,
) -> Vec<(Choice, (Manoeuvre, u16))> {
    let priced = |(choice, manoeuvre): (Choice, Manoeuvre)| {
        let price = match manoeuvre {
            Manoeuvre::Move(_) => move_price(state, group, "8").commands,
            _ => 1,
        };
        (price <= commands).then_some((choice, (manoeuvre, price)))
    };
    options.into_iter().filter_map(priced).collect()
}

impl State {
    /// Who is Issuing a player's Commands, and so makes the choices that they lead to.
    pub(crate) fn commander(&self, owner: FactionId) -> FactionId {
        self.playing().find(|&pilot| self.marked(lent_mark(owner, pilot)) > 0).unwrap_or(owner)
    }
}

fn lent_mark(owner: FactionId, pilot: FactionId) -> Mark {
    Mark::new(owner, "commands-lent").on_rival(pilot)
}

/// Lets `pilot` Issue up to `commands` of the owner's Commands on one Ship or Fleet.
pub(crate) fn lend_commands(
    cx: &mut Cx<'_>,
    rule: Rule,
    pilot: FactionId,
    group: Group,
    commands: u8,
) -> Flow {
    let (owner, mut left): (FactionId, u16) = (group.owner, commands.into());
    cx.mark(rule, lent_mark(owner, pilot), Until::TurnEnds)?;
    let mut group = remnant(cx, group);
    while let Some(unit) = group.filter(|_| left > 0) {
        let options = [movement_options(cx, unit), action_options(cx, unit)].concat();
        let options = within(cx, unit, left.min(cx.counter(owner, Counter::Commands)), options);
        let text = format!(
            "Issue a Command of the {} to {} in {}? You have up to {left}.",
            cx.side_name(owner),
            unit_name(cx, owner, unit.fleet),
            cx.sector_name(unit.at)
        );
        let prompt = Prompt::new(pilot, Topic::BorrowedCommand, rule, text).at(unit.at);
        let Some((manoeuvre, price)) = cx.choose_or_decline(prompt, "No more", options)? else { break };
        if !matches!(manoeuvre, Manoeuvre::Act(_)) {
            cx.exhaust_commands(rule, owner, price)?;
        }
        left -= price;
        group = execute(cx, rule, pilot, unit, manoeuvre)?;
    }
    cx.unmark(rule, lent_mark(owner, pilot))
}

/// Lets `pilot` move another player's Ship or Fleet with their own Commands.
pub(crate) fn steer(cx: &mut Cx<'_>, rule: Rule, pilot: FactionId, group: Group) -> Flow {
    let mut group = Some(group);
    for _ in 0..cx.counter(pilot, Counter::Commands) {
        let Some(unit) = group else { break };
        let (name, owner) = (unit_name(cx, unit.owner, unit.fleet), cx.side_name(unit.owner));
        let text = format!("Spend a Command to move {name} of the {owner}?");
        let options = within(cx, unit, cx.counter(pilot, Counter::Commands), movement_options(cx, unit));
        let prompt = Prompt::new(pilot, Topic::Steer, rule, text).at(unit.at);
        let Some((manoeuvre, price)) = cx.choose_or_decline(prompt, "No more", options)? else { break };
        cx.exhaust_commands(rule, pilot, price)?;
        group = execute(cx, rule, pilot, unit, manoeuvre)?;
    }
    Ok(())
}

/// The Commands other than moves in which a group takes part.
fn action_options(state: &State, group: Group) -> Vec<(Choice, Manoeuvre)> {
    if group.is_at_warp() {
        return Vec::new();
    }
    let sectors = std::iter::once(group.at).chain(state.adjacent(group.at));
    let mut actions: Vec<(Sector, Action)> = sectors.map(|at| (at, Battle { at }.into())).collect();
    if let Some(at) = group.at.system() {
        let here: [Action; 3] =
            [Invade { at }.into(), Hegemony { at }.into(), Brave { at, fleet: None }.into()];
        actions.extend(here.map(|action| (group.at, action)));
    }
    let option = |(at, action): (Sector, Action)| {
        let order = Order { by: group.owner, action };
        state.peek(|state| order.check(state)).ok()?;
        let key = format!("{}@{}", order.action.name(), state.sector_key(at));
        Some((Choice::new(key, order.label(state)).at(at), Manoeuvre::Act(order.action)))
    };
    actions.into_iter().filter_map(option).collect()
}

/// Puts groups at Warp, and lets `pilot` bring each out again for no Command.
pub(crate) fn pilot_from_warp(
    cx: &mut Cx<'_>,
    rule: Rule,
    pilot: FactionId,
    groups: &[(Group, u16)],
) -> Flow {
    for &(group, count) in groups {
        let group = enter(cx, rule, group, count)?;
        let mover = Mover { pilot, count, ..Mover::new(cx, group) };
        let text =
            format!("Move {} of the {} at Warp?", cx.ships_name(group, count), cx.side_name(group.owner));
        let prompt = Prompt::new(pilot, Topic::PilotTo, rule, text).at(group.at);
        let options = move_options(cx, &mover);
        if let Some(goal) = cx.choose_or_decline(prompt, "Leave them at Warp", options)? {
            travel(cx, mover, goal)?;
        }
    }
    Ok(())
}
