//! Exiting Warp (8.2.2).

use serde::{Deserialize, Serialize};

use super::mover::{Mover, judge_present, move_price, unit_name};
use super::range::{Goal, candidate_goals, goal_name, goals_open_now, judge_move};
use super::route::Explore;
use super::travel::travel;
use super::warp::{at_warp, groups_at_warp, tokens_to_name};
use crate::procedure::{Cx, Flow, Judged, Procedure, Timing};
use crate::{FactionId, FleetSide, Group, Price, Sector, State};

/// 8.2.2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExitWarp {
    pub from: Sector,
    pub to: Sector,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fleet: Option<FleetSide>,
    /// The Warp tokens that the Ship holds, if several are at Warp from one Sector. The most, unless given.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub warp: Option<u8>,
    /// How the move goes on from `to` into the unknown.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub explore: Option<Explore>,
}

impl ExitWarp {
    pub(super) fn group(&self, state: &State, owner: FactionId) -> Group {
        at_warp(state, owner, self.from, self.fleet, self.warp)
    }

    fn list(state: &State, by: FactionId, goals: impl Fn(&Mover) -> Vec<Goal>) -> Vec<Self> {
        let moves = |group: Group| {
            let (from, fleet, warp) = (group.at, group.fleet, tokens_to_name(state, group));
            let goals = goals(&Mover::new(state, group)).into_iter();
            goals.map(move |(to, explore)| Self { from, to, fleet, warp, explore })
        };
        groups_at_warp(state, by).into_iter().flat_map(|(group, _)| moves(group)).collect()
    }
}

impl Procedure for ExitWarp {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        move_price(state, self.group(state, by), "8.2.2")
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let group = self.group(state, by);
        judge_present(state, group, "8.2.2")?;
        judge_move(state, &Mover::new(state, group), (self.to, self.explore))
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let group = self.group(cx, by);
        // Overruled, a Ship that the record does not have at Warp makes the move all the same.
        let moving = if cx.group_size(group) > 0 { group } else { Group { warp: 0, ..group } };
        let mover = Mover { group: moving, count: Mover::new(cx, moving).count, ..Mover::new(cx, group) };
        travel(cx, mover, (self.to, self.explore)).map(drop)
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        format!(
            "Bring {} out of Warp from {} {}",
            unit_name(state, by, self.fleet),
            state.sector_name(self.from),
            goal_name(state, (self.to, self.explore))
        )
    }

    fn place(&self) -> Option<Sector> {
        Some(self.to)
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        Self::list(state, by, |mover| candidate_goals(state, mover))
    }

    fn legal(state: &State, by: FactionId) -> Option<Vec<Self>> {
        Some(Self::list(state, by, |mover| goals_open_now(state, mover)))
    }
}
