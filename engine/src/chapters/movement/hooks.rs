//! The cards about moving and discovery that the vocabulary cannot say.

use super::convoy::{Convoy, free_reach};
use super::mover::{Mover, remnant, unit_size};
use super::piloting::{execute, group_option, move_options, movement_options, within};
use super::roll_call::RollCall;
use super::travel::travel;
use super::warp::{add_tokens, groups_at_warp, judge_warp_from, put_at_warp};
use crate::chapters::cards::{Ability, Hooks, Moment, Use};
use crate::chapters::{economy, exploration};
use crate::procedure::{Choice, Cx, Flow, Judged, Price, Prompt, Timing, refuse, require};
use crate::state::{Counter, Group, Holding, Source, State};
use crate::vocabulary::{CardKind, FactionId, Hook, Resource, RuleOption, Sector, Topic};

pub(crate) const HOOKS: Hooks = Hooks {
    triggers: &[
        (Hook::CultureForDiscovery, culture_for_discovery),
        (Hook::ColoniseDiscovery, colonise_discovery),
        (Hook::ScatterFromWarp, scatter_from_warp),
    ],
    abilities: &[
        (Hook::FleetsEnterWarp, &FleetsEnterWarp),
        (Hook::ExitWarpTogether, &ExitWarpTogether),
        (Hook::WarpTokensForAll, &WarpTokensForAll),
        (Hook::WarpTokensPerTech, &WarpTokensPerTech),
        (Hook::MovePartner, &MovePartner),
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
    let is_free = by == source.owner && exploration::is_free_to_colonise(cx, by, at);
    let text = format!("Discard {} to Colonise {at} for free?", source.rule);
    if is_free && cx.confirm(source.prompt(Topic::ColoniseDiscovery, text).at(at), false)? {
        match cx.is_official(RuleOption::Reliquary) {
            // A card that nobody holds, and that was not put underneath, is anywhere in its deck.
            true => cx.hold(source.rule, by, source.card, None)?,
            false => economy::discard(cx, source.rule, by, source.card)?,
        }
        economy::found_colony(cx, source.rule, by, at)?;
    }
    Ok(())
}

fn scatter_from_warp(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let Moment::Arrived { group, from_warp: true } = *moment else { return Ok(()) };
    let ships = if source.fleet == Some(group) { cx.group_size(group) } else { 0 };
    let loose = Group { fleet: None, ..group };
    for _ in 0..ships {
        let Some(rest) = remnant(cx, group).filter(|it| it.at == group.at) else { break };
        let mover = Mover::new(cx, loose);
        let text = format!("Send a Ship of {} on at Impulse?", source.rule);
        let prompt = Prompt::new(source.owner, Topic::ScatterTo, source.rule, text).at(group.at);
        let options = move_options(cx, &mover);
        let Some(goal) = cx.choose_or_decline(prompt, "No more", options)? else { break };
        cx.move_ships(source.rule, rest, loose, 1)?;
        travel(cx, mover, goal)?;
    }
    Ok(())
}

fn aimed_at(source: Source, sectors: impl Iterator<Item = Sector>) -> Vec<Use> {
    let mut sectors: Vec<Sector> = sectors.collect();
    sectors.sort();
    sectors.dedup();
    sectors.into_iter().map(|at| Use { at: Some(at), ..Use::of(source.card) }).collect()
}

pub(super) struct FleetsEnterWarp;

fn fleets_in(state: &State, owner: FactionId, at: Option<Sector>) -> Vec<(Group, u16)> {
    let mut groups = at.and_then(Sector::system).map_or_else(Vec::new, |at| state.own_groups_in(owner, at));
    groups.retain(|(group, _)| group.fleet.is_some());
    groups
}

impl Ability for FleetsEnterWarp {
    fn timing(&self, state: &State) -> Timing {
        economy::command_timing(state)
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1)
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        let fleets = state.groups_of(source.owner).filter(|(it, _)| it.fleet.is_some() && !it.is_at_warp());
        aimed_at(source, fleets.map(|(group, _)| group.at))
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let has_fleet = !fleets_in(state, source.owner, aim.at).is_empty();
        require!(has_fleet, source.rule, "{} needs a System with one of your Fleets in it.", source.rule);
        aim.at.map_or(Ok(()), |at| judge_warp_from(state, at))
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let mut fleets = fleets_in(cx, source.owner, aim.at).into_iter();
        fleets.try_for_each(|(group, count)| put_at_warp(cx, source.rule, group, count).map(drop))
    }
}

pub(super) struct ExitWarpTogether;

fn reaching(state: &State, owner: FactionId, at: Option<Sector>) -> Vec<(Group, u16)> {
    let mut groups = groups_at_warp(state, owner);
    groups.retain(|&(group, _)| at.is_some_and(|at| free_reach(state, group, &[]).contains(&at)));
    groups
}

impl Ability for ExitWarpTogether {
    fn timing(&self, state: &State) -> Timing {
        economy::command_timing(state)
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1)
    }

    /// It is aimed at a Sector in `perform`, so that listing it takes no search.
    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        judge_any_at_warp(state, source)?;
        let is_in_reach = aim.at.is_none() || !reaching(state, source.owner, aim.at).is_empty();
        require!(is_in_reach, source.rule, "None of your Ships at Warp can reach that Sector.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let reach =
            groups_at_warp(cx, source.owner).into_iter().flat_map(|(group, _)| free_reach(cx, group, &[]));
        let sectors = aimed_at(source, reach).into_iter().filter_map(|it| it.at);
        let options = sectors.filter(|&at| aim.at.is_none_or(|it| it == at)).map(|at| cx.sector_option(at));
        let options: Vec<(Choice, Sector)> = options.collect();
        let prompt = Prompt::new(source.owner, Topic::ExitAt, source.rule, "Exit Warp in which Sector?");
        let Some(at) = cx.choose(prompt, options)? else { return Ok(()) };
        let able = reaching(cx, source.owner, Some(at));
        let going = RollCall::new(source.owner, Topic::ExitTogether, source.rule).units(cx, able)?;
        Convoy::plan(cx, &going, at, &[]).travel(cx, source.rule).map(drop)
    }
}

fn judge_any_at_warp(state: &State, source: Source) -> Judged {
    let is_any = !groups_at_warp(state, source.owner).is_empty();
    require!(is_any, source.rule, "The {} have nothing at Warp.", state.side_name(source.owner));
    Ok(())
}

pub(super) struct WarpTokensForAll;

impl Ability for WarpTokensForAll {
    fn timing(&self, _: &State) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, source: Source, _: &Use) -> Judged {
        judge_any_at_warp(state, source)
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, _: &Use) -> Flow {
        economy::discard(cx, source.rule, source.owner, source.card)?;
        let groups = groups_at_warp(cx, source.owner);
        add_tokens(cx, source.rule, &groups, 2)
    }
}

pub(super) struct WarpTokensPerTech;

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
        let prompt = Prompt::new(source.owner, Topic::WarpTokensTo, source.rule, "Which gains the tokens?");
        let Some(group) = cx.choose(prompt, options)? else { return Ok(()) };
        cx.hold(source.rule, source.owner, source.card, Some(Holding::Exhausted))?;
        let count = unit_size(cx, group);
        add_tokens(cx, source.rule, &[(group, count)], tokens)
    }
}

pub(super) struct MovePartner;

impl Ability for MovePartner {
    fn timing(&self, _: &State) -> Timing {
        Timing::Command
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1).deferred()
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        let aim = |rival: FactionId| Use { rival: Some(rival), ..Use::of(source.card) };
        state.rivals(source.owner).into_iter().map(aim).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let Some(rival) = aim.rival.filter(|&it| state.rivals(source.owner).contains(&it)) else {
            return refuse(source.rule, "Name the player whose Ships are to move.");
        };
        let (name, is_partner) = (state.side_name(rival), state.trades_with(source.owner, rival));
        require!(is_partner, source.rule, "You hold no face-up Trade Agreement from the {name}.");
        require!(state.groups_of(rival).next().is_some(), source.rule, "The {name} have no Ships.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let (Some(rival), by, rule) = (aim.rival, source.owner, source.rule) else { return Ok(()) };
        let options = cx.groups_of(rival).map(|(group, _)| group_option(cx, group)).collect();
        let Some(group) = cx.choose(Prompt::new(by, Topic::PartnerShips, rule, "Move which?"), options)?
        else {
            return Ok(());
        };
        let options =
            within(cx, group, cx.counter(by, Counter::Commands).max(1), movement_options(cx, group));
        let options = options.into_iter().map(|it| (it.0.clone(), it)).collect();
        let prompt = Prompt::new(by, Topic::PartnerMove, rule, "How?");
        let Some((choice, (manoeuvre, price))) = cx.choose(prompt, options)? else { return Ok(()) };
        let (name, unit) = (cx.side_name(by), group_option(cx, group).0.label);
        let text = format!("The {name} ask to give {unit} an order: {}. Allow it?", choice.label);
        if cx.confirm(Prompt::new(rival, Topic::Permission, rule, text).at(group.at), true)? {
            cx.exhaust_commands(rule, by, price)?;
            execute(cx, rule, by, group, manoeuvre)?;
        }
        Ok(())
    }
}
