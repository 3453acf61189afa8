//! Abilities that place free Ships.

use super::aiming::{aimed_at, aimed_system, command_timing, used_mark};
use crate::cards::{Ability, Source};
use crate::economy::building::pieces::judge_ship_supply;
use crate::economy::lookup::tally;
use crate::economy::payment::Price;
use crate::procedure::{Cx, Flow, Judged, Timing, require};
use crate::{Group, State, System, SystemId, Until, Use};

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
        let everywhere: Use = Use::of(source.card);
        let singly = self.due(state, source, &everywhere).into_iter().map(|at| aimed_at(source, at));
        std::iter::once(everywhere.clone()).chain(singly).collect()
    }

    fn judge(&self, state: &State, source: Source, aim: &Use) -> Judged {
        let due: u16 = tally(self.due(state, source, aim));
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
