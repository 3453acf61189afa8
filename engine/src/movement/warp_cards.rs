//! The abilities that send Ships to Warp, speed them, or bring them out.

use super::mover::unit_size;
use super::piloting::group_option;
use super::warp::{add_tokens, groups_at_warp, judge_warp_from, put_at_warp};
use super::{Convoy, RollCall, free_reach};
use crate::cards::{Ability, Source};
use crate::procedure::{Cx, Flow, Judged, Prompt, Timing, require};
use crate::{CardKind, Choice, FactionId, Group, Holding, Price, Sector, State, Use, economy};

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
        let prompt = Prompt::new(source.owner, "exit-at", source.rule, "Exit Warp in which Sector?");
        let Some(at) = cx.choose(prompt, options)? else { return Ok(()) };
        let able = reaching(cx, source.owner, Some(at));
        let going = RollCall::new(source.owner, "exit-together", source.rule).units(cx, able)?;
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
        let prompt = Prompt::new(source.owner, "warp-tokens-to", source.rule, "Which gains the tokens?");
        let Some(group) = cx.choose(prompt, options)? else { return Ok(()) };
        cx.hold(source.rule, source.owner, source.card, Some(Holding::Exhausted))?;
        let count = unit_size(cx, group);
        add_tokens(cx, source.rule, &[(group, count)], tokens)
    }
}
