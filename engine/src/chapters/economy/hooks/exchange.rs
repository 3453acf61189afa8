//! Abilities that turn one thing into another.

use super::aiming::{command_timing, station, terms_of};
use crate::chapters::cards::{Ability, Moment, Use};
use crate::chapters::economy::payment::pay_now;
use crate::chapters::economy::peace::{Errand, ask_cooperation, judge_occupation};
use crate::chapters::economy::research::{claim_research, discard_project, is_foreign};
use crate::procedure::{Cx, Flow, Judged, Price, Prompt, Timing, require};
use crate::state::{Counter, Source, State};
use crate::vocabulary::{Ground, Resource, RuleOption, Topic};

/// Pays a card's terms for what they give.
pub(crate) enum Exchange {
    OnTurn,
    ByCommand,
    /// Officially, in the Recharge Stage.
    InBuilding,
}

fn judge_ground(state: &State, source: Source, ground: Ground) -> Judged {
    let system = station(state, source)?;
    let (suits, wanted) = match ground {
        Ground::UndevelopedOrPhenomenon => (
            system.is_phenomenon() || (system.is_planet() && !system.is_developed()),
            "an Undeveloped System or a Phenomenon",
        ),
        Ground::RivalResearchNode => (
            system.nodes.research > 0 && system.control.is_some_and(|it| it != source.owner),
            "a Rival's System with a Research Node",
        ),
    };
    require!(suits, source.rule, "{} is not {wanted}.", system.id);
    judge_occupation(state, source.owner, system.id.into(), Errand::Other, source.rule)
}

impl Ability for Exchange {
    fn timing(&self, state: &State) -> Timing {
        match self {
            Self::OnTurn => Timing::OwnTurn,
            Self::ByCommand => command_timing(state),
            Self::InBuilding if state.is_official(RuleOption::FerengiCulture) => Timing::Recharge,
            Self::InBuilding => Timing::Building,
        }
    }

    fn price(&self, state: &State, source: Source) -> Price {
        terms_of(state, source).price(source).deferred()
    }

    fn judge(&self, state: &State, source: Source, _: &Use) -> Judged {
        let (terms, by) = (terms_of(state, source), source.owner);
        terms.judge_unused(state, source)?;
        require!(
            terms.gain.culture == 0 || !state.is_stolen_research(by, source.card),
            "Stolen Research",
            "A Conqueror gains no Culture from the Advancements of the Conquered."
        );
        require!(
            terms.refreshes == 0 || state.counter(by, Counter::Commands) < state.command_total(by),
            source.rule,
            "The {} have no Exhausted Command.",
            state.side_name(by)
        );
        terms.occupying.map_or(Ok(()), |ground| judge_ground(state, source, ground))
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, _: &Use) -> Flow {
        let (terms, by, rule) = (terms_of(cx, source), source.owner, source.rule);
        if let Some(fleet) = source.fleet.filter(|_| terms.occupying.is_some())
            && !ask_cooperation(cx, by, fleet.at, Errand::Other)?
        {
            return Ok(());
        }
        pay_now(cx, by, &terms.price(source))?;
        terms.use_up(cx, source)?;
        cx.gain(rule, by, terms.gain)?;
        cx.refresh_commands(rule, by, terms.refreshes)?;
        cx.grant_extra_commands(rule, by, terms.extra_commands)?;
        claim_research(cx, rule, by, terms.project_research)
    }
}

/// The Recharge Stage is one step, so a purchase that belongs to it is offered once income is in.
pub(crate) fn offer_after_income(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    if *moment != Moment::ResourcesGenerated || !cx.is_official(RuleOption::FerengiCulture) {
        return Ok(());
    }
    let (terms, by) = (terms_of(cx, source), source.owner);
    let affordable = |kind: Resource| cx.peek(|state| state.counter(by, kind.into())) / terms.cost[kind];
    let most = terms.cost.kinds().map(affordable).min().unwrap_or(0);
    let text = format!("Buy {} for {} how many times?", terms.gain, terms.cost);
    let times = cx.number(Prompt::new(by, Topic::Buy, source.rule, text), 0..=most, 0)?;
    cx.spend(source.rule, by, terms.cost * times)?;
    cx.gain(source.rule, by, terms.gain * times)
}

/// Discards a Rival's Project for Research.
pub(crate) struct SalvageProject;

impl Ability for SalvageProject {
    fn timing(&self, _: &State) -> Timing {
        Timing::AnyTime
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        let foreign = state.projects(source.owner).filter(|(card, _)| is_foreign(card, source.owner));
        foreign.map(|(card, _)| Use { target: Some(card.id), ..Use::of(source.card) }).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let is_aimed = self.aims(state, source).iter().any(|it| it.target == aim.target);
        require!(is_aimed, source.rule, "Name a Project of yours that came from a Rival's deck.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        aim.target.map_or(Ok(()), |card| discard_project(cx, source.rule, source.owner, card))
    }
}
