//! Braving a Hazard (8.4), and mines.

use super::mover::{remnant, unit_size};
use super::perks::Perks;
use crate::chapters::{Action, Order};
use crate::procedure::{Choice, Cx, Flow, Prompt};
use crate::state::{Change, Counter, Group, Mark, Source, State, Until};
use crate::vocabulary::{
    DiscRule, FactionId, MovementRule, Rule, RuleOption, Sector, Side, SystemId, Topic, words,
};

#[derive(Clone, Copy, Debug)]
struct Hazard {
    level: u8,
    rule: Rule,
    /// Whether a card that Re-Rolls a System's Hazard may be used.
    allows_rerolls: bool,
}

/// One group's roll against a Hazard.
struct HazardRoll {
    dice: u16,
    /// The lowest face that destroys a Ship.
    destroys_on: u8,
    reroll: Option<Rule>,
    arithmetic: String,
}

impl HazardRoll {
    fn of(state: &State, hazard: Hazard, group: Group, count: u16) -> Self {
        let perks = Perks::of(state, group);
        let mut parts = vec![format!("level {}", hazard.level)];
        let mut destroys_on = hazard.level;
        if state.has_disc_rule(group.at, DiscRule::NoShields) {
            parts.push(format!("no Shields in {}", state.sector_name(group.at)));
        } else {
            for (name, bonus) in shields(state, &perks, group).into_iter().filter(|part| part.1 > 0) {
                parts.push(format!("{name} +{bonus}"));
                destroys_on = destroys_on.saturating_add(bonus);
            }
        }
        let one_die = perks.source(MovementRule::OneHazardDie);
        parts.extend(one_die.map(|source| format!("one die for {}", source.rule)));
        let reroll = perks.source(MovementRule::RerollsHazards).filter(|_| hazard.allows_rerolls);
        Self {
            dice: if one_die.is_some() { count.min(1) } else { count },
            destroys_on,
            reroll: reroll.map(|source| source.rule),
            arithmetic: parts.join(", "),
        }
    }

    fn chance_per_die(&self) -> f64 {
        let once = f64::from(7 - self.destroys_on.clamp(1, 7)) / 6.0;
        if self.reroll.is_some() { once * once } else { once }
    }
}

fn shields(state: &State, perks: &Perks, group: Group) -> Vec<(Rule, u8)> {
    let is_over_culture = || {
        state.system_at(group.at).is_some_and(|it| it.control == Some(group.owner) && it.nodes.culture > 0)
            && (group.fleet.is_some() || !state.is_official(RuleOption::ImperialGuard))
    };
    let bonuses = perks.iter().filter_map(|perk| match perk.rule {
        MovementRule::HazardShields(bonus) => Some((perk.source.rule, bonus)),
        MovementRule::HazardShieldsOverCulture(bonus) if is_over_culture() => Some((perk.source.rule, bonus)),
        _ => None,
    });
    let level: u8 = state.counter(group.owner, Counter::Shields).try_into().unwrap_or(u8::MAX);
    std::iter::once((Rule::from("Shields"), level)).chain(bonuses).collect()
}

/// The most dangerous of a System's Hazards to a player's Ships (8.4.2).
fn system_hazard(state: &State, at: SystemId, owner: FactionId, allows_rerolls: bool) -> Option<Hazard> {
    let system = state.system(at)?;
    let printed = system.disc.hazard.filter(|_| !system.disc.has(DiscRule::HarmlessTo(owner)));
    let mut levels = Vec::from_iter(printed.map(|level| (level, Rule::from("8.4.1"))));
    if let Some(controller) = system.control.filter(|&it| it != owner) {
        for perk in state.peek(|state| Perks::of_player(state, controller)).iter() {
            match perk.rule {
                MovementRule::Minefield(level) if !state.is_at_peace(controller, owner) => {
                    levels.push((level, perk.source.rule));
                }
                _ => {}
            }
        }
    }
    levels.into_iter().min_by_key(|it| it.0).map(|(level, rule)| Hazard { level, rule, allows_rerolls })
}

/// The Ships that Brave the Hazard when these arrive (8.4).
pub(super) fn exposed(state: &State, arrived: &[(Group, u16)]) -> Vec<(Group, u16)> {
    match arrived.first() {
        Some((group, _)) if !state.is_official(RuleOption::HazardScope) => {
            state.own_groups_in(group.owner, group.at)
        }
        _ => arrived.to_vec(),
    }
}

/// Braves a System's Hazard, if it has one, with one player's groups. Gives the survivors.
pub(crate) fn brave_system(
    cx: &mut Cx<'_>,
    at: SystemId,
    groups: &[(Group, u16)],
    rerolls: bool,
) -> Flow<u16> {
    let ships: u16 = groups.iter().fold(0, |sum, (_, count)| sum.saturating_add(*count));
    match groups.first().and_then(|(group, _)| system_hazard(cx, at, group.owner, rerolls)) {
        Some(hazard) => Ok(ships.saturating_sub(brave(cx, hazard, groups)?)),
        None => Ok(ships),
    }
}

/// Braves an Exploration card's Hazard with all of a player's Ships in a System. Gives the losses.
pub(crate) fn brave_card_hazard(
    cx: &mut Cx<'_>,
    rule: Rule,
    level: u8,
    by: FactionId,
    at: SystemId,
) -> Flow<u16> {
    let groups = cx.own_groups_in(by, at);
    brave(cx, Hazard { level, rule, allows_rerolls: false }, &groups)
}

fn brave(cx: &mut Cx<'_>, hazard: Hazard, groups: &[(Group, u16)]) -> Flow<u16> {
    let mut total: u16 = 0;
    for &(group, count) in groups {
        let test = HazardRoll::of(cx, hazard, group, count);
        let text = format!(
            "{} of the {} in {}: each {}+ destroys a Ship ({}).",
            cx.ships_name(group, count),
            cx.side_name(group.owner),
            cx.sector_name(group.at),
            test.destroys_on,
            test.arithmetic
        );
        let prompt = Prompt::new(group.owner, Topic::Hazard, hazard.rule, format!("Hazard for {text}"));
        let mut lost = cx.roll_hits(prompt.at(group.at), test.dice, test.destroys_on)?;
        if let Some(rule) = test.reroll {
            let text = format!("Re-Roll the failures: each {}+ destroys a Ship.", test.destroys_on);
            let prompt = Prompt::new(group.owner, Topic::HazardReroll, rule, text).at(group.at);
            lost = cx.roll_hits(prompt, lost, test.destroys_on)?;
        }
        let outcome = if lost == 0 { "no Ship".to_owned() } else { words::count(lost, "Ship") };
        cx.note(hazard.rule, format!("The Hazard destroys {outcome}."))?;
        cx.remove_ships(hazard.rule, group, lost)?;
        total = total.saturating_add(lost);
    }
    Ok(total)
}

/// What the Ships that an order exposes to a Hazard stand to lose.
pub(crate) struct Risk {
    pub(crate) at: SystemId,
    /// For each group: its Ships, its dice, and the chance that each destroys a Ship.
    pub(crate) groups: Vec<(u16, u16, f64)>,
    /// Each group's roll, in words.
    pub(crate) working: Vec<String>,
    pub(crate) mines: Option<Rule>,
}

pub(crate) fn hazard_risk(state: &State, order: &Order) -> Option<Risk> {
    let (groups, allows_rerolls) = match &order.action {
        Action::Impulse(it) if it.explore.is_none() => (after_move(state, it.group(order.by), it.to), true),
        Action::ExitWarp(it) if it.explore.is_none() => {
            (after_move(state, it.group(state, order.by), it.to), true)
        }
        Action::CrossWormhole(it) => {
            (after_move(state, it.group(order.by), state.across_wormhole(it.from)?.into()), true)
        }
        Action::Brave(it) => (it.students(state, order.by), it.fleet.is_none()),
        _ => return None,
    };
    let first = groups.iter().find(|it| it.1 > 0)?.0;
    let at = first.at.system()?;
    let hazard = system_hazard(state, at, order.by, allows_rerolls)?;
    let mines = mines_against(state, at, first).filter(|_| !matches!(order.action, Action::Brave(_)));
    let mut risk = Risk { at, groups: Vec::new(), working: Vec::new(), mines: mines.map(|it| it.rule) };
    for (group, count) in groups {
        let test = HazardRoll::of(state, hazard, group, count);
        risk.groups.push((count, test.dice, test.chance_per_die()));
        risk.working.push(format!("Each {}+ destroys a Ship ({}).", test.destroys_on, test.arithmetic));
        risk.working.extend(test.reroll.map(|rule| format!("{rule} Re-Rolls the failures.")));
    }
    risk.working.sort();
    risk.working.dedup();
    Some(risk)
}

fn after_move(state: &State, group: Group, to: Sector) -> Vec<(Group, u16)> {
    let arrived = (Group { at: to, warp: 0, ..group }, unit_size(state, group));
    let mut groups = vec![arrived];
    if !state.is_official(RuleOption::HazardScope) {
        groups.extend(state.own_groups_in(group.owner, to));
    }
    groups
}

/// Rolls for Hostile Ships that have stopped in a mined System, and gives those that are left.
pub(super) fn set_off(cx: &mut Cx<'_>, at: SystemId, arrived: &[(Group, u16)]) -> Flow<Vec<(Group, u16)>> {
    let mut left: Vec<(Group, u16)> = Vec::new();
    for &(group, count) in arrived {
        let lost = match mines_against(cx, at, group) {
            Some(source) => strike(cx, source, group, count)?,
            None => 0,
        };
        left.extend(remnant(cx, group).filter(|_| lost < count).map(|group| (group, count - lost)));
    }
    Ok(left)
}

pub(super) fn mines_against(state: &State, at: SystemId, group: Group) -> Option<Source> {
    let controller = state.system(at)?.control.filter(|&it| it != group.owner)?;
    let source = state.peek(|state| Perks::of_player(state, controller)).source(MovementRule::Mines)?;
    (!state.is_at_peace(controller, group.owner)).then_some(source)
}

fn strike(cx: &mut Cx<'_>, source: Source, group: Group, count: u16) -> Flow<u16> {
    let ships = cx.ships_name(group, count);
    let lost = match threshold(cx, source)? {
        Some(face) => {
            let text = format!("{ships} meet {}: each {face}+ destroys one.", source.rule);
            cx.roll_hits(Prompt::new(group.owner, Topic::Mines, source.rule, text).at(group.at), count, face)?
        }
        None => {
            let text = format!("Resolve {} against {ships}. How many are destroyed?", source.rule);
            cx.number(
                Prompt::new(source.owner, Topic::MineLosses, source.rule, text).at(group.at),
                0..=count,
                0,
            )?
        }
    };
    cx.remove_ships(source.rule, group, lost)?;
    Ok(lost)
}

/// The number on the card, asked for until it is given and then remembered.
fn threshold(cx: &mut Cx<'_>, source: Source) -> Flow<Option<u8>> {
    let mark = Mark::new(Side::Independent, "mine-roll").on_card(source.card);
    if let Ok(face @ 1..=6) = u8::try_from(cx.marked(mark)) {
        return Ok(Some(face));
    }
    let text = format!("Read {}: with a die for each Ship, what destroys one?", source.rule);
    let options = (1..=6_u8).map(|face| (Choice::new(face, format!("{face}+")), face)).collect();
    let prompt = Prompt::new(source.owner, Topic::MineRoll, source.rule, text);
    let face = cx.choose_or_decline(prompt, "Resolve it by hand", options)?;
    if let Some(face) = face {
        cx.record(source.rule, Change::Marked { mark, count: face.into(), until: Until::Removed })?;
    }
    Ok(face)
}
