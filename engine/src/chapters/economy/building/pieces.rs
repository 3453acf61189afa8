//! The official limits on Ships and Control Nodes.

use serde::{Deserialize, Serialize};

use crate::chapters::economy::fleets::fleet_name;
use crate::procedure::{Choice, Cx, Flow, Judged, Procedure, Prompt, Timing, require};
use crate::state::{Feature, Group, State, System};
use crate::vocabulary::{FactionId, Resources, Rule, RuleOption, Sector, SystemId, Topic, tally};

pub(crate) const SHIPS_IN_BOX: u16 = 30;
const CONTROL_NODES_IN_BOX: u16 = 10;

/// Takes a piece off the map to use it elsewhere, under the `piece-limit` option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scrap {
    pub what: Scrappable,
    pub at: Sector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scrappable {
    Ship,
    ControlNode,
}

pub(crate) fn ships_in_supply(state: &State, by: FactionId) -> u16 {
    if !state.is_official(RuleOption::PieceLimit) {
        return u16::MAX;
    }
    state.groups_of(by).fold(SHIPS_IN_BOX, |left, (_, count)| left.saturating_sub(count))
}

pub(crate) fn judge_ship_supply(state: &State, by: FactionId, count: u16) -> Judged {
    let left = ships_in_supply(state, by);
    require!(
        count <= left,
        RuleOption::PieceLimit,
        "The {} have {left} of their {SHIPS_IN_BOX} Ships left; scrap one to use it again.",
        state.side_name(by)
    );
    Ok(())
}

pub(crate) fn judge_control_supply(state: &State, by: FactionId) -> Judged {
    require!(
        !state.is_official(RuleOption::PieceLimit) || tally(state.controlled_by(by)) < CONTROL_NODES_IN_BOX,
        RuleOption::PieceLimit,
        "All {CONTROL_NODES_IN_BOX} Control Nodes of the {} are in play; scrap one to use it again.",
        state.side_name(by)
    );
    Ok(())
}

/// Frees a Control Node for a System that is about to be gained, if none is left.
pub(crate) fn free_control_node(cx: &mut Cx<'_>, by: FactionId) -> Flow {
    if judge_control_supply(cx, by).is_ok() {
        return Ok(());
    }
    let mut systems: Vec<&System> = cx.controlled_by(by).collect();
    systems.sort_by_key(|system| (cx.home(by) == Some(system.id), system.structure_count()));
    let options: Vec<(Choice, SystemId)> = systems.iter().map(|system| cx.sector_option(system.id)).collect();
    let prompt =
        Prompt::new(by, Topic::Scrap, RuleOption::PieceLimit, "No Control Node is left. Scrap which?");
    cx.choose(prompt, options)?.map_or(Ok(()), |at| scrap_control_node(cx, at))
}

fn scrap_control_node(cx: &mut Cx<'_>, at: SystemId) -> Flow {
    cx.set(RuleOption::PieceLimit, at, Feature::Control(None))?;
    cx.set(RuleOption::PieceLimit, at, Feature::Nodes(Resources::NONE))
}

/// Gives up one of a player's Ships in a Sector: a loose one, or else one from a Fleet of their choice.
pub(crate) fn give_up_ship(cx: &mut Cx<'_>, rule: Rule, by: FactionId, at: Sector) -> Flow {
    let own: Vec<Group> =
        cx.groups_in(at).map(|(group, _)| group).filter(|group| group.owner == by).collect();
    let group = match own.iter().find(|group| group.fleet.is_none()) {
        Some(&loose) => Some(loose),
        None => {
            let options = own.iter().map(|&group| group_option(cx, group)).collect();
            cx.choose(
                Prompt::new(by, Topic::GiveUpShip, rule, "Which Fleet gives up a Ship?").at(at),
                options,
            )?
        }
    };
    group.map_or(Ok(()), |group| cx.remove_ships(rule, group, 1))
}

pub(crate) fn group_option(state: &State, group: Group) -> (Choice, Group) {
    let choice = match group.fleet {
        Some(side) => Choice::new(side, fleet_name(state, group.owner, side)),
        None => Choice::new("loose", "A loose Ship"),
    };
    (choice, group)
}

impl Procedure for Scrap {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let (is_there, has_run_out) = match self.what {
            Scrappable::Ship => (state.ships_in(by, self.at) > 0, ships_in_supply(state, by) == 0),
            Scrappable::ControlNode => {
                (state.controls(by, self.at), judge_control_supply(state, by).is_err())
            }
        };
        require!(
            has_run_out,
            RuleOption::PieceLimit,
            "A piece is scrapped only when none is left in the box."
        );
        require!(
            is_there,
            RuleOption::PieceLimit,
            "The {} have no such piece in {}.",
            state.side_name(by),
            state.sector_name(self.at)
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        match (self.what, self.at.system()) {
            (Scrappable::Ship, _) => give_up_ship(cx, RuleOption::PieceLimit.into(), by, self.at),
            (Scrappable::ControlNode, Some(at)) => scrap_control_node(cx, at),
            (Scrappable::ControlNode, None) => Ok(()),
        }
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        let piece = if self.what == Scrappable::Ship { "a Ship" } else { "the Control Node" };
        format!("Scrap {piece} in {}", state.sector_name(self.at))
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at)
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let mut orders: Vec<Self> = Vec::new();
        if ships_in_supply(state, by) == 0 {
            orders
                .extend(state.groups_of(by).map(|(group, _)| Self { what: Scrappable::Ship, at: group.at }));
            orders.dedup();
        }
        if judge_control_supply(state, by).is_err() {
            orders.extend(
                state.controlled_by(by).map(|it| Self { what: Scrappable::ControlNode, at: it.id.into() }),
            );
        }
        orders
    }
}
