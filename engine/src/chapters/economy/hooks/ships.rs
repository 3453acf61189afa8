//! Abilities that put Ships in place without building or moving them.

use super::aiming::{aimed_at, aimed_system, command_timing, used_mark};
use crate::chapters::cards::{Ability, Use};
use crate::chapters::economy::building::pieces::judge_ship_supply;
use crate::procedure::{Cx, Flow, Judged, Price, Timing, require};
use crate::state::{Group, Source, State, System, Until};
use crate::vocabulary::{CardId, Rule, RuleOption, SystemId, tally};

/// Once in each Building Phase, a Ship at every System of a kind, or at the one aimed at.
pub(crate) enum FreeShips {
    AtStarbases,
    AtCultureNodes,
}

impl FreeShips {
    fn due(&self, state: &State, source: Source, aim: &Use) -> Vec<SystemId> {
        let qualifies = |system: &&System| match self {
            Self::AtStarbases => system.starbase.is_some(),
            Self::AtCultureNodes => system.nodes.culture > 0,
        };
        let is_due = |at: &SystemId| {
            state.marked(used_mark(source).on_system(*at)) == 0
                && aim.at.is_none_or(|aimed| aimed == (*at).into())
        };
        state.controlled_by(source.owner).filter(qualifies).map(|system| system.id).filter(is_due).collect()
    }
}

impl Ability for FreeShips {
    fn timing(&self, _: &State) -> Timing {
        Timing::Building
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        let everywhere = Use::of(source.card);
        let singly = self.due(state, source, &everywhere).into_iter().map(|at| aimed_at(source, at));
        std::iter::once(everywhere.clone()).chain(singly).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let due = tally(self.due(state, source, aim));
        require!(due > 0, source.rule, "No System is due a free Ship this turn.");
        judge_ship_supply(state, source.owner, due)
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        self.due(cx, source, aim).into_iter().try_for_each(|at| {
            cx.mark(source.rule, used_mark(source).on_system(at), Until::TurnEnds)?;
            cx.place_ships(source.rule, Group::loose(source.owner, at), 1)
        })
    }
}

/// A Command places a Ship in a System of yours that has none.
pub(crate) struct Conscript;

impl Ability for Conscript {
    fn timing(&self, state: &State) -> Timing {
        command_timing(state)
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1)
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        state.controlled_by(source.owner).map(|system| aimed_at(source, system.id)).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let (system, name) = (aimed_system(state, source, aim)?, state.side_name(source.owner));
        require!(
            system.control == Some(source.owner),
            source.rule,
            "The {name} do not Control {}.",
            system.id
        );
        require!(
            state.ships_in(source.owner, system.id) == 0,
            source.rule,
            "The {name} have Ships at {}.",
            system.id
        );
        judge_ship_supply(state, source.owner, 1)
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        aim.at.map_or(Ok(()), |at| cx.place_ships(source.rule, Group::loose(source.owner, at), 1))
    }
}

/// A Command has the Fleet change places with the one aimed at. Inside a Combat, `combat` offers this.
pub(crate) struct SwapFleets;

fn other_fleets(state: &State, source: Source) -> impl Iterator<Item = (CardId, Group)> {
    let fleets =
        state.groups_of(source.owner).filter_map(|(group, _)| Some((state.fleet_card(group)?.id, group)));
    fleets.filter(move |(card, _)| *card != source.card)
}

impl Ability for SwapFleets {
    fn timing(&self, state: &State) -> Timing {
        if state.is_official(RuleOption::AndorianSwap) { Timing::Command } else { Timing::AnyTime }
    }

    fn price(&self, _: &State, source: Source) -> Price {
        Price::commands(source.rule, 1)
    }

    fn aims(&self, state: &State, source: Source) -> Vec<Use> {
        other_fleets(state, source)
            .map(|(card, _)| Use { target: Some(card), ..Use::of(source.card) })
            .collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let is_in_play = other_fleets(state, source).any(|(card, _)| aim.target == Some(card));
        require!(is_in_play, source.rule, "Name another of your Fleets in play.");
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, source: Source, aim: &Use) -> Flow {
        let other = other_fleets(cx, source).find(|(card, _)| aim.target == Some(*card)).map(|it| it.1);
        source.fleet.zip(other).map_or(Ok(()), |(one, other)| swap_fleets(cx, source.rule, one, other))
    }
}

pub(crate) fn swap_fleets(cx: &mut Cx<'_>, rule: Rule, one: Group, other: Group) -> Flow {
    cx.move_ships(rule, one, Group { fleet: one.fleet, ..other }, u16::MAX)?;
    cx.move_ships(rule, other, Group { fleet: other.fleet, ..one }, u16::MAX)
}
