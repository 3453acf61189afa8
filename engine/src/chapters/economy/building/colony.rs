//! Colonising.

use serde::{Deserialize, Serialize};

use super::build::{add_node, has_site_for};
use super::pieces::{give_up_ship, judge_control_supply};
use crate::chapters::cards::{Moment, fire};
use crate::chapters::economy::fleets::disband_excess_fleets;
use crate::chapters::economy::hegemony::take_control;
use crate::chapters::economy::lookup::{on_map, orbited, resource_option};
use crate::chapters::economy::payment::pay_now;
use crate::chapters::economy::peace::{Errand, ask_cooperation, judge_occupation};
use crate::chapters::exploration;
use crate::procedure::{Choice, Cx, Flow, Judged, Price, Procedure, Prompt, Timing, refuse, require};
use crate::state::{Counter, Feature, Source, State, System, granted, rules_of};
use crate::vocabulary::{
    EconomyRule, FactionId, Purchase, Resource, Resources, Rule, RuleOption, Sector, SystemId, Topic,
};

/// 7.2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colonise {
    pub at: SystemId,
}

pub(super) fn by_ascendancy(state: &State, by: FactionId) -> Option<Source> {
    granted(state, by, &EconomyRule::ColonisesByAscendancy)
}

/// Whether a Faction that pays for its Colonies in Ascendancy has any.
pub(super) fn judge_ancient_colony(state: &State, by: FactionId) -> Judged {
    let Some(source) = by_ascendancy(state, by) else { return Ok(()) };
    let name = state.side_name(by);
    require!(state.ascendancy(by) > 0, source.rule, "A Colony costs 1 Ascendancy, and the {name} have none.");
    Ok(())
}

/// Whether a System is one that this player may Colonise, by whatever means.
pub(crate) fn judge_colony_site(state: &State, by: FactionId, at: SystemId) -> Judged<&System> {
    let system = on_map(state, at, "7.2")?;
    require!(system.is_planet(), "7.2", "{at} is not a Planetary System.");
    require!(
        !system.is_developed(),
        "7.2.1",
        "{at} is already Developed; only Invasion or Hegemony can take it."
    );
    if system.is_pre_warp()
        && let Some(source) = granted(state, by, &EconomyRule::NoPreWarpColonies)
    {
        let name = state.side_name(by);
        return refuse(
            source.rule,
            format!("The {name} may not Colonise the Pre-Warp Civilisation of {at}."),
        );
    }
    judge_control_supply(state, by)?;
    Ok(system)
}

impl Procedure for Colonise {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Building
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        let terms = exploration::colony_terms(state, by, self.at).unwrap_or_default();
        let culture = u16::from(!terms.by_negotiation && by_ascendancy(state, by).is_none());
        Price::resources("7.2", Resource::Culture.times(culture) + terms.extra)
            .buying(Purchase::Colony)
            .deferred()
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let (at, system) = (self.at, judge_colony_site(state, by, self.at)?);
        if let Some(source) = by_ascendancy(state, by) {
            let has_card = system.card.is_some() || system.unexplored;
            require!(
                !has_card || state.is_official(RuleOption::VulcanColony),
                source.rule,
                "An Exploration card still lies on {at}."
            );
            judge_ancient_colony(state, by)?;
        } else {
            judge_occupation(state, by, at.into(), Errand::Other, "7.2")?;
            require!(!system.unexplored, "8.7.1", "{at} is still Unexplored.");
        }
        exploration::colony_terms(state, by, at).map(drop)
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let (at, price, ancient) = (self.at, self.price(cx, by), by_ascendancy(cx, by));
        if ancient.is_none() && !ask_cooperation(cx, by, at.into(), Errand::Other)? {
            return Ok(());
        }
        let negotiated = exploration::colony_terms(cx, by, at).is_ok_and(|terms| terms.by_negotiation);
        if negotiated && !exploration::negotiate_colony(cx, by, at)? {
            return Ok(());
        }
        pay_now(cx, by, &price)?;
        match ancient {
            _ if negotiated => {}
            Some(source) => {
                cx.count(source.rule, by, Counter::Ascendancy, -1)?;
                disband_excess_fleets(cx, by)?;
            }
            None => give_up_ship(cx, price.rule, by, at.into())?,
        }
        found_colony(cx, price.rule, by, at)
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        let cost = if by_ascendancy(state, by).is_some() { " for 1 Ascendancy" } else { "" };
        format!("Colonise {}{cost}", self.at)
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at.into())
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let within_reach =
            if by_ascendancy(state, by).is_some() { state.systems().collect() } else { orbited(state, by) };
        let open = within_reach.into_iter().filter(|system| system.is_planet() && !system.is_developed());
        open.map(|system| Self { at: system.id }).collect()
    }
}

/// Places a Control Node at no cost, with all that follows from Colonising (7.2, 8.8).
pub(crate) fn found_colony(cx: &mut Cx<'_>, rule: Rule, by: FactionId, at: SystemId) -> Flow {
    let Some(tokens) = cx.system(at).map(|system| system.tokens) else { return Ok(()) };
    take_control(cx, rule, by, at)?;
    cx.set("8.8.5.1", at, Feature::Tokens(Resources::NONE))?;
    cx.gain("8.8.5.1", by, tokens)?;
    exploration::after_colonising(cx, by, at)?;
    offer_colony_nodes(cx, by, at)?;
    fire(cx, &Moment::Colonised { by, at })
}

fn offer_colony_nodes(cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow {
    let kinds = |rule: &EconomyRule| {
        if let EconomyRule::ColonyNode(kinds) = rule { Some(kinds.clone()) } else { None }
    };
    for (source, kinds) in rules_of(cx, by, kinds) {
        let fitting = kinds.into_iter().filter(|&kind| has_site_for(cx, by, at, kind));
        let options: Vec<(Choice, Resource)> =
            fitting.map(|kind| resource_option(kind, format!("{kind} Node"))).collect();
        if options.is_empty()
            || !cx.confirm(source.prompt(Topic::FreeNode, format!("Build a free Node at {at}?")), false)?
        {
            continue;
        }
        if let Some(node) =
            cx.choose(Prompt::new(by, Topic::Node, source.rule, "Which Node?").at(at), options)?
        {
            add_node(cx, source.rule, at, node, None)?;
        }
    }
    Ok(())
}
