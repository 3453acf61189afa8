//! The cards about moving and discovery that the vocabulary cannot say.

use super::arrival::relocate;
use super::mover::{Mover, remnant, unit_name, unit_size};
use super::piloting::{execute, move_options, movement_options};
use super::travel::travel;
use super::warp::{add_tokens, groups_at_warp, judge_warp_from, put_at_warp};
use super::warp_reach;
use crate::cards::{Ability, Hooks, Moment, Source};
use crate::procedure::{Cx, Flow, Judged, Prompt, Timing, refuse, require};
use crate::{
    CardKind, Choice, Counter, FactionId, Group, Holding, Price, Resource, RuleOption, Sector, State, Use,
    economy,
};

pub(crate) const HOOKS: Hooks = Hooks {
    triggers: &[
        ("culture-for-discovery", culture_for_discovery),
        ("colonise-discovery", colonise_discovery),
        ("scatter-from-warp", scatter_from_warp),
    ],
    abilities: &[
        ("fleets-enter-warp", &FleetsEnterWarp),
        ("exit-warp-together", &ExitWarpTogether),
        ("warp-tokens-for-all", &WarpTokensForAll),
        ("warp-tokens-per-tech", &WarpTokensPerTech),
        ("move-partner", &MovePartner),
    ],
};

fn culture_for_discovery(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    match *moment {
        Moment::PhenomenonDiscovered { by, .. } | Moment::CivilisationDrawn { by, .. }
            if by == source.owner =>
        {
            cx.gain(source.rule, by, Resource::Culture.times(1))
        }
        _ => Ok(()),
    }
}

fn colonise_discovery(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let Moment::Explored { by, at } = *moment else { return Ok(()) };
    let is_free: bool = by == source.owner && crate::exploration::is_free_to_colonise(cx, by, at);
    let text: String = format!("Discard {} to Colonise {at} for free?", source.rule);
    if is_free && cx.confirm(source.prompt("colonise-discovery", text).at(at), false)? {
        economy::discard(cx, source.rule, by, source.card)?;
        economy::found_colony(cx, source.rule, by, at)?;
    }
    Ok(())
}

fn scatter_from_warp(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let Moment::Arrived { group, from_warp: true } = *moment else { return Ok(()) };
    let ships: u16 = if source.fleet == Some(group) { cx.group_size(group) } else { 0 };
    let loose: Group = Group { fleet: None, ..group };
    for _ in 0..ships {
        let Some(rest) = remnant(cx, group).filter(|it| it.at == group.at) else { break };
        let mover: Mover = Mover::new(cx, loose);
        let text: String = format!("Send a Ship of {} on at Impulse?", source.rule);
        let prompt: Prompt = Prompt::new(source.owner, "scatter-to", source.rule, text).at(group.at);
        let options = move_options(cx, &mover);
        let Some(goal) = cx.choose_or_decline(prompt, "No more", options)? else { break };
        cx.move_ships(source.rule, rest, loose, 1)?;
        travel(cx, mover, goal)?;
    }
    Ok(())
}

fn command_timing(state: &State) -> Timing {
    if state.is_official(RuleOption::AbilityTiming) { Timing::AnyTime } else { Timing::Command }
}

fn aimed_at(source: Source, sectors: impl Iterator<Item = Sector>) -> Vec<Use> {
    let mut sectors: Vec<Sector> = sectors.collect();
    sectors.sort();
    sectors.dedup();
    sectors.into_iter().map(|at| Use { at: Some(at), ..Use::of(source.card) }).collect()
}

fn group_option(state: &State, group: Group) -> (Choice, Group) {
    let (unit, place) = (unit_name(state, group.owner, group.fleet), state.sector_name(group.at));
    let mut key: String = group.fleet.map_or_else(|| state.sector_key(group.at), |side| side.to_string());
    let mut label: String = format!("{unit} in {place}");
    if group.is_at_warp() {
        key = if group.fleet.is_some() { key } else { format!("{key}+{}", group.warp) };
        label = format!("{unit} at Warp {} from {place}", group.warp);
    }
    (Choice::new(key, label).at(group.at), group)
}

struct FleetsEnterWarp;

fn fleets_in(state: &State, owner: FactionId, at: Option<Sector>) -> Vec<(Group, u16)> {
    let mut groups = at.and_then(Sector::system).map_or_else(Vec::new, |at| state.own_groups_in(owner, at));
    groups.retain(|(group, _)| group.fleet.is_some());
    groups
}

impl Ability for FleetsEnterWarp {
    fn timing(&self, state: &State) -> Timing {
        command_timing(state)
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1)
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        let fleets = state.groups_of(source.owner).filter(|(it, _)| it.fleet.is_some() && !it.is_at_warp());
        aimed_at(source, fleets.map(|(group, _)| group.at))
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let has_fleet: bool = !fleets_in(state, source.owner, aim.at).is_empty();
        require!(has_fleet, source.rule, "{} needs a System with one of your Fleets in it.", source.rule);
        aim.at.map_or(Ok(()), |at| judge_warp_from(state, at))
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let mut fleets = fleets_in(cx, source.owner, aim.at).into_iter();
        fleets.try_for_each(|(group, count)| put_at_warp(cx, source.rule, group, count).map(drop))
    }
}

struct ExitWarpTogether;

fn reaching(state: &State, owner: FactionId, at: Option<Sector>) -> Vec<(Group, u16)> {
    let mut groups: Vec<(Group, u16)> = groups_at_warp(state, owner);
    groups.retain(|&(group, _)| at.is_some_and(|at| warp_reach(state, group).contains(&at)));
    groups
}

impl Ability for ExitWarpTogether {
    fn timing(&self, state: &State) -> Timing {
        command_timing(state)
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1)
    }

    /// It is aimed at a Sector in `perform`, so that listing it takes no search.
    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        judge_any_at_warp(state, source)?;
        let is_in_reach: bool = aim.at.is_none() || !reaching(state, source.owner, aim.at).is_empty();
        require!(is_in_reach, source.rule, "None of your Ships at Warp can reach that Sector.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let reach = groups_at_warp(cx, source.owner).into_iter().flat_map(|(group, _)| warp_reach(cx, group));
        let sectors = aimed_at(source, reach).into_iter().filter_map(|it| it.at);
        let options = sectors.filter(|&at| aim.at.is_none_or(|it| it == at)).map(|at| cx.sector_option(at));
        let options: Vec<(Choice, Sector)> = options.collect();
        let prompt: Prompt = Prompt::new(source.owner, "exit-at", source.rule, "Exit Warp in which Sector?");
        let Some(at) = cx.choose(prompt, options)? else { return Ok(()) };
        let mut going: Vec<(Group, u16)> = Vec::new();
        for (group, count) in reaching(cx, source.owner, Some(at)) {
            let (ships, from) = (cx.ships_name(group, count), cx.sector_name(group.at));
            let ask =
                |text: String| Prompt::new(source.owner, "exit-together", source.rule, text).at(group.at);
            let count: u16 = match group.fleet {
                Some(_) => count * u16::from(cx.confirm(ask(format!("Bring {ships} from {from}?")), true)?),
                None => {
                    cx.number(ask(format!("Bring how many of the {ships} from {from}?")), 0..=count, count)?
                }
            };
            going.push((group, count));
        }
        relocate(cx, source.rule, &going, at)
    }
}

fn judge_any_at_warp(state: &State, source: Source) -> Judged {
    let is_any: bool = !groups_at_warp(state, source.owner).is_empty();
    require!(is_any, source.rule, "The {} have nothing at Warp.", state.side_name(source.owner));
    Ok(())
}

struct WarpTokensForAll;

impl Ability for WarpTokensForAll {
    fn timing(&self, _: &State) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, source: Source, _: &Use) -> Judged {
        judge_any_at_warp(state, source)
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, _: &Use) -> Flow {
        economy::discard(cx, source.rule, source.owner, source.card)?;
        let groups: Vec<(Group, u16)> = groups_at_warp(cx, source.owner);
        add_tokens(cx, source.rule, &groups, 2)
    }
}

struct WarpTokensPerTech;

impl Ability for WarpTokensPerTech {
    fn timing(&self, _: &State) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, source: Source, _: &Use) -> Judged {
        judge_any_at_warp(state, source)
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, _: &Use) -> Flow {
        let tech = cx.cards_in_force(source.owner).filter(|card| card.kind == CardKind::BorgTech);
        let tokens: u8 = tech.count().try_into().unwrap_or(u8::MAX);
        let options = groups_at_warp(cx, source.owner).iter().map(|it| group_option(cx, it.0)).collect();
        let prompt: Prompt =
            Prompt::new(source.owner, "warp-tokens-to", source.rule, "Which gains the tokens?");
        let Some(group) = cx.choose(prompt, options)? else { return Ok(()) };
        cx.hold(source.rule, source.owner, source.card, Some(Holding::Exhausted))?;
        let count: u16 = unit_size(cx, group);
        add_tokens(cx, source.rule, &[(group, count)], tokens)
    }
}

struct MovePartner;

impl Ability for MovePartner {
    fn timing(&self, _: &State) -> Timing {
        Timing::Command
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1)
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        let aim = |rival: FactionId| Use { rival: Some(rival), ..Use::of(source.card) };
        state.rivals(source.owner).into_iter().map(aim).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let Some(rival) = aim.rival.filter(|&it| state.rivals(source.owner).contains(&it)) else {
            return refuse(source.rule, "Name the player whose Ships are to move.");
        };
        let (name, is_partner) = (state.side_name(rival), state.is_at_peace(source.owner, rival));
        require!(is_partner, source.rule, "You hold no face-up Trade Agreement from the {name}.");
        require!(state.groups_of(rival).next().is_some(), source.rule, "The {name} have no Ships.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let (Some(rival), by, rule) = (aim.rival, source.owner, source.rule) else { return Ok(()) };
        let options = cx.groups_of(rival).map(|(group, _)| group_option(cx, group)).collect();
        let Some(group) = cx.choose(Prompt::new(by, "partner-ships", rule, "Move which?"), options)? else {
            return cx.count(rule, by, Counter::Commands, 1);
        };
        let options = movement_options(cx, group).into_iter().map(|it| (it.0.clone(), it)).collect();
        if let Some((choice, manoeuvre)) =
            cx.choose(Prompt::new(by, "partner-move", rule, "How?"), options)?
        {
            let (name, unit) = (cx.side_name(by), group_option(cx, group).0.label);
            let text: String = format!("The {name} ask to give {unit} an order: {}. Allow it?", choice.label);
            if cx.confirm(Prompt::new(rival, "permission", rule, text).at(group.at), true)? {
                return execute(cx, rule, by, group, manoeuvre).map(drop);
            }
        }
        cx.count(rule, by, Counter::Commands, 1)
    }
}
