//! Fleets that leave a token or an Agent behind, and what listens through the tokens.

use super::aiming::{aimed_at, aimed_system, command_timing, station, stationed};
use crate::chapters::cards::{Ability, Moment, Use};
use crate::chapters::economy::agents::{add_agents, judge_agent_supply};
use crate::procedure::{Cx, Flow, Judged, Price, Prompt, Timing, require};
use crate::state::{Mark, Source, State, Until, named_faction};
use crate::vocabulary::{CardKind, FactionId, Hook, Resource, RuleOption, SystemId, Topic, tally, words};

const TOKEN: &str = "andorian-token";

fn token(owner: FactionId, at: SystemId) -> Mark {
    Mark::new(owner, TOKEN).on_system(at)
}

/// The mark for a player's token on a System, if one of their Fleets places tokens.
pub(crate) fn token_for(state: &State, owner: FactionId, at: SystemId) -> Option<Mark> {
    let mut hooks = state.catalogue.cards_of(owner, CardKind::Fleet).flat_map(|card| &card.hooks);
    hooks.any(|&hook| hook == Hook::PlaceToken).then(|| token(owner, at))
}

fn tokens_of(state: &State, owner: FactionId) -> impl Iterator<Item = SystemId> {
    let own = state.marks().filter(move |(mark, _)| mark.owner == owner.into() && mark.name == TOKEN);
    own.filter_map(|(mark, _)| mark.system)
}

pub(crate) fn is_under_surveillance(state: &State, at: SystemId) -> bool {
    state.marks().any(|(mark, _)| mark.name == TOKEN && mark.system == Some(at))
}

/// A Command marks a System that the Fleet Orbits, or that its Space Lane touches.
pub(crate) struct PlaceToken;

fn within_sight(state: &State, source: Source) -> Vec<SystemId> {
    stationed(source).map(|fleet| state.systems_touching(fleet.at)).unwrap_or_default()
}

impl Ability for PlaceToken {
    fn timing(&self, state: &State) -> Timing {
        command_timing(state)
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1)
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        within_sight(state, source).into_iter().map(|at| aimed_at(source, at)).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let (system, by) = (aimed_system(state, source, aim)?, source.owner);
        let at = system.id;
        require!(
            within_sight(state, source).contains(&at),
            source.rule,
            "The Fleet is neither at {at} nor in one of its lanes."
        );
        require!(state.marked(token(by, at)) == 0, source.rule, "{at} already has a token.");
        if state.is_official(RuleOption::AndorianTokens) {
            require!(
                !system.is_phenomenon(),
                RuleOption::AndorianTokens,
                "A Phenomenon cannot take a token."
            );
            let (placed, most) = (tally(tokens_of(state, by)), state.ascendancy(by));
            require!(
                placed < most,
                RuleOption::AndorianTokens,
                "Ascendancy {most} allows no more than {}.",
                words::count(most, "token")
            );
        } else {
            let is_rival = system.spire.is_some() || system.control.is_some_and(|it| it != by);
            require!(is_rival, source.rule, "No Rival Controls {at}.");
        }
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let Ok(at) = aimed_system(cx, source, aim).map(|system| system.id) else { return Ok(()) };
        cx.mark(source.rule, token(source.owner, at), Until::Removed)?;
        cx.instruct(source.rule, format!("Put a token of the {} on {at}.", cx.side_name(source.owner)))
    }
}

pub(crate) struct RemoveToken;

impl Ability for RemoveToken {
    fn timing(&self, _: &State) -> Timing {
        Timing::AnyTime
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        tokens_of(state, source.owner).map(|at| aimed_at(source, at)).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let at = aimed_system(state, source, aim)?.id;
        require!(state.marked(token(source.owner, at)) > 0, source.rule, "{at} has no token to take back.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let Ok(at) = aimed_system(cx, source, aim).map(|system| system.id) else { return Ok(()) };
        cx.unmark(source.rule, token(source.owner, at))?;
        cx.instruct(source.rule, format!("Take the token off {at}."))
    }
}

/// On a 4 or more, takes one of the Research that a Rival draws from a marked System.
pub(crate) fn intercept_research(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    let &Moment::ResearchTaken { by, at, count: 1.. } = moment else { return Ok(()) };
    if by == source.owner || cx.marked(token(named_faction(cx, source), at)) == 0 {
        return Ok(());
    }
    let prompt = Prompt::new(
        source.owner,
        Topic::Intercept,
        source.rule,
        format!("Intercept Research from {at}: 4+."),
    );
    if cx.roll_one(prompt.at(at))? >= 4 {
        cx.spend(source.rule, by, Resource::Research.times(1))?;
        cx.gain(source.rule, source.owner, Resource::Research.times(1))?;
    }
    Ok(())
}

/// A Fleet places an Agent where it Orbits, or takes back the one that is there.
pub(crate) struct PostAgent;

impl Ability for PostAgent {
    fn timing(&self, _: &State) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, source: Source, _: &Use) -> Judged {
        let (system, by) = (station(state, source)?, source.owner);
        require!(
            system.is_independent() || system.control.is_some_and(|host| state.trades_with(by, host)),
            source.rule,
            "{} is neither Independent nor Controlled by a Rival whose Trade Agreement you hold.",
            system.id
        );
        if system.agents_of(by) == 0 { judge_agent_supply(state, by) } else { Ok(()) }
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, _: &Use) -> Flow {
        let Ok((at, present)) = station(cx, source).map(|it| (it.id, it.agents_of(source.owner))) else {
            return Ok(());
        };
        add_agents(cx, source.rule, source.owner, at, if present > 0 { -1 } else { 1 })
    }
}
