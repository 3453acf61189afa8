//! Impulse movement (8.1).

use serde::{Deserialize, Serialize};

use super::mover::{Mover, judge_present, move_price, unit_name};
use super::route::{Explore, Goal, candidate_goals, goal_name, goals_open_now, judge_move};
use super::travel::travel;
use crate::procedure::{Cx, Flow, Judged, Price, Procedure, Timing};
use crate::state::{Group, State};
use crate::vocabulary::{FactionId, FleetSide, Sector, is_default};

/// Moves one loose Ship or a Fleet at Impulse (8.1).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Impulse {
    pub from: Sector,
    pub to: Sector,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fleet: Option<FleetSide>,
    /// How the move goes on from `to` into the unknown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub explore: Option<Explore>,
}

impl Impulse {
    pub(super) fn group(&self, owner: FactionId) -> Group {
        Group { at: self.from, owner, fleet: self.fleet, warp: 0 }
    }

    fn list(state: &State, by: FactionId, goals: impl Fn(&Mover) -> Vec<Goal>) -> Vec<Self> {
        let moves = |group: Group| {
            let (from, fleet) = (group.at, group.fleet);
            let goals = goals(&Mover::new(state, group)).into_iter();
            goals.map(move |(to, explore)| Self { from, to, fleet, explore })
        };
        state
            .groups_of(by)
            .map(|(group, _)| group)
            .filter(|group| !group.is_at_warp())
            .flat_map(moves)
            .collect()
    }
}

impl Procedure for Impulse {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Command
    }

    fn price(&self, state: &State, by: FactionId) -> Price {
        move_price(state, self.group(by), "8.1")
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        judge_present(state, self.group(by), "8.1")?;
        judge_move(state, &Mover::new(state, self.group(by)), (self.to, self.explore))
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        travel(cx, Mover::new(cx, self.group(by)), (self.to, self.explore)).map(drop)
    }

    fn label(&self, state: &State, by: FactionId) -> String {
        let (unit, goal) = (unit_name(state, by, self.fleet), goal_name(state, (self.to, self.explore)));
        if self.from == self.to {
            format!("Move {unit} {goal}")
        } else {
            format!("Move {unit} from {} {goal}", state.sector_name(self.from))
        }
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
