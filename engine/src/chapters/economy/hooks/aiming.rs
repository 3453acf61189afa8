//! What abilities have in common: their terms, their timing and their aim.

use crate::chapters::cards::{Ability, Use};
use crate::chapters::economy::lookup::card_rules;
use crate::chapters::economy::payment::{afford, pay};
use crate::chapters::economy::research::discard;
use crate::procedure::{Cx, Flow, Judged, Price, Refusal, Timing, require};
use crate::state::{Group, Holding, Mark, Source, State, System, Until};
use crate::vocabulary::{EconomyRule, FactionId, RuleOption, SystemId, Terms, Topic};

pub(crate) fn terms_of(state: &State, source: Source) -> Terms {
    let terms =
        |rule: &EconomyRule| if let EconomyRule::Terms(terms) = rule { Some(terms.clone()) } else { None };
    card_rules(state, source.card).iter().find_map(terms).unwrap_or_default()
}

impl Terms {
    pub(crate) fn price(&self, source: Source) -> Price {
        Price { commands: self.commands, ..Price::resources(source.rule, self.cost) }
    }

    pub(crate) fn judge_unused(&self, state: &State, source: Source) -> Judged {
        require!(
            !self.once_a_turn || state.marked(used_mark(source)) == 0,
            source.rule,
            "It has been used this turn."
        );
        Ok(())
    }

    /// Exhausts, discards or marks the card, as its terms say.
    pub(crate) fn use_up(&self, cx: &mut Cx<'_>, source: Source) -> Flow {
        if self.discards {
            discard(cx, source.rule, source.owner, source.card)
        } else if self.exhausts {
            cx.hold(source.rule, source.owner, source.card, Some(Holding::Exhausted))
        } else if self.once_a_turn {
            cx.mark(source.rule, used_mark(source), Until::TurnEnds)
        } else {
            Ok(())
        }
    }
}

pub(crate) fn used_mark(source: Source) -> Mark {
    Mark::new(source.owner, "ability-used").on_card(source.card)
}

/// When a card that takes a Command, and names no moment, can be used.
pub(crate) fn command_timing(state: &State) -> Timing {
    if state.is_official(RuleOption::AbilityTiming) { Timing::AnyTime } else { Timing::Command }
}

pub(crate) fn aimed_at(source: Source, at: SystemId) -> Use {
    Use { at: Some(at.into()), ..Use::of(source.card) }
}

pub(crate) fn aimed_system<'a>(state: &'a State, source: Source, aim: &Use) -> Judged<&'a System> {
    aim.at
        .and_then(|at| state.system_at(at))
        .ok_or_else(|| Refusal::new(source.rule, "Name a System on the map."))
}

pub(crate) fn aimed_rival(state: &State, source: Source, aim: &Use) -> Judged<FactionId> {
    let rival = aim.rival.or_else(|| state.holder(aim.target?));
    rival
        .filter(|&it| it != source.owner && state.is_playing(it))
        .ok_or_else(|| Refusal::new(source.rule, "Name a Rival."))
}

/// The Fleet whose card this is, unless it is at Warp.
pub(crate) fn stationed(source: Source) -> Judged<Group> {
    source
        .fleet
        .filter(|fleet| !fleet.is_at_warp())
        .ok_or_else(|| Refusal::new(source.rule, "The Fleet is not on the map."))
}

/// The System that a Fleet is in.
pub(crate) fn station(state: &State, source: Source) -> Judged<&System> {
    state
        .system_at(stationed(source)?.at)
        .ok_or_else(|| Refusal::new(source.rule, "The Fleet is not in a System."))
}

/// Asks whether to use an ability now, if it can be used, and uses it.
pub(crate) fn offer_ability(
    cx: &mut Cx<'_>,
    source: Source,
    ability: &dyn Ability,
    topic: Topic,
    text: &str,
) -> Flow {
    let (aim, price) = (Use::of(source.card), ability.price(cx, source));
    let is_open =
        cx.peek(|state| ability.judge(state, source, &aim).and(afford(state, source.owner, &price)).is_ok());
    if is_open && cx.confirm(source.prompt(topic, text), false)? {
        pay(cx, source.owner, &price)?;
        ability.perform(cx, source, &aim)?;
    }
    Ok(())
}
