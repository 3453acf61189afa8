//! Other ways to a Colony, and to a Home System.

use super::aiming::{aimed_at, aimed_system, station};
use crate::chapters::cards::{Ability, Moment, Use};
use crate::chapters::economy::building::colony::{found_colony, judge_colony_site};
use crate::chapters::economy::fleets::disband;
use crate::chapters::economy::payment::pay_now;
use crate::chapters::economy::peace::{Errand, ask_cooperation, judge_occupation};
use crate::chapters::economy::research::discard;
use crate::chapters::{borg, exploration, round};
use crate::procedure::{Cx, Flow, Judged, Price, Prompt, Timing, require};
use crate::state::{Change, Source, State, System};
use crate::vocabulary::{FactionId, RuleOption, SystemId, Topic};

/// A Fleet gives up a Ship and Disbands to Colonise without Culture.
pub(crate) struct ColoniseByFleet;

impl ColoniseByFleet {
    fn surcharge(state: &State, source: Source) -> Price {
        let terms = station(state, source)
            .and_then(|system| exploration::colony_terms(state, source.owner, system.id));
        Price::resources(source.rule, terms.map(|terms| terms.extra).unwrap_or_default())
    }
}

impl Ability for ColoniseByFleet {
    fn timing(&self, _: &State) -> Timing {
        Timing::OwnTurn
    }

    fn price(&self, state: &State, source: Source) -> Price {
        Self::surcharge(state, source).deferred()
    }

    fn judge(&self, state: &State, source: Source, _: &Use) -> Judged {
        let system = judge_colony_site(state, source.owner, station(state, source)?.id)?;
        let at = system.id;
        judge_occupation(state, source.owner, at.into(), Errand::Other, "7.2")?;
        require!(!system.unexplored, "8.7.1", "{at} is still Unexplored.");
        let terms = exploration::colony_terms(state, source.owner, at)?;
        require!(
            !terms.by_negotiation,
            source.rule,
            "The card on {at} allows a Colony only by its own roll."
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, _: &Use) -> Flow {
        let Some((fleet, at)) = source.fleet.and_then(|fleet| Some((fleet, fleet.at.system()?))) else {
            return Ok(());
        };
        if !ask_cooperation(cx, source.owner, fleet.at, Errand::Other)? {
            return Ok(());
        }
        let surcharge = Self::surcharge(cx, source);
        pay_now(cx, source.owner, &surcharge)?;
        cx.remove_ships(source.rule, fleet, 1)?;
        disband(cx, source.rule, fleet)?;
        found_colony(cx, source.rule, source.owner, at)
    }
}

/// Discards the card to declare another Home System.
pub(crate) struct MoveHome;

fn havens(state: &State, by: FactionId) -> impl Iterator<Item = SystemId> {
    let open = state.systems().filter(move |system| is_haven(state, by, system));
    open.map(|system| system.id).filter(|&at| state.home_owner(at).is_none())
}

/// The printed card says Uncontrolled, which takes in an Independent Civilisation.
fn is_haven(state: &State, by: FactionId, system: &System) -> bool {
    let is_free = if state.is_official(RuleOption::VulcanExodus) {
        system.control.is_none() && system.spire.is_none()
    } else {
        !system.is_developed()
    };
    system.control == Some(by) || (system.is_planet() && is_free)
}

fn may_move_home(state: &State, by: FactionId) -> bool {
    let ruler = || state.system(state.home(by)?)?.control;
    !state.is_official(RuleOption::VulcanExodus) || ruler().is_some_and(|ruler| ruler != by)
}

impl Ability for MoveHome {
    fn timing(&self, _: &State) -> Timing {
        Timing::AnyTime
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        havens(state, source.owner).map(|at| aimed_at(source, at)).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let system = aimed_system(state, source, aim)?;
        let at = system.id;
        require!(state.home_owner(at).is_none(), source.rule, "{at} is already a Home System.");
        require!(
            may_move_home(state, source.owner),
            RuleOption::VulcanExodus,
            "No Rival Controls the Home System of the {}.",
            state.side_name(source.owner)
        );
        require!(
            is_haven(state, source.owner, system),
            source.rule,
            "{at} is neither Undeveloped nor Controlled by the {}.",
            state.side_name(source.owner)
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let Ok(home) = aimed_system(cx, source, aim).map(|system| system.id) else { return Ok(()) };
        discard(cx, source.rule, source.owner, source.card)?;
        round::keeping_contact(cx, |cx| {
            cx.record(source.rule, Change::HomeMoved { player: source.owner, home })
        })
    }
}

pub(crate) fn flee_assimilation(cx: &mut Cx<'_>, source: Source, moment: &Moment) -> Flow {
    if !matches!(*moment, Moment::AssimilationImminent { at } if cx.home(source.owner) == Some(at))
        || !may_move_home(cx, source.owner)
    {
        return Ok(());
    }
    let ask = |text: &str| Prompt::new(source.owner, Topic::NewHome, source.rule, text);
    let prompt = ask("Your Home System is about to be Assimilated. Declare another?");
    let haven = if cx.has_map() {
        let options = havens(cx, source.owner).map(|at| cx.sector_option(at)).collect();
        cx.choose_or_decline(prompt, "No", options)?
    } else if cx.confirm(prompt, false)? {
        let planets = cx.nameable_planets().into_iter().filter(|&it| cx.home_owner(it).is_none()).collect();
        borg::name_planet(cx, &ask("Which System?"), planets)?
    } else {
        None
    };
    haven.map_or(Ok(()), |at| MoveHome.perform(cx, source, &aimed_at(source, at)))
}
