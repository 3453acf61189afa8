//! Whose turn it is, and the actions that end a Phase or a turn (6.2).

use serde::{Deserialize, Serialize};

use super::initiative::Initiative;
use super::sequence::{end_turn, fire_for_turn, is_building_apart};
use super::set_up::SetUp;
use crate::chapters::borg::{Activate, BorgBuild};
use crate::chapters::cards::Moment;
use crate::chapters::economy::Recharge;
use crate::chapters::{Action, Order};
use crate::procedure::{Cx, Flow, Judged, Procedure, Timing, require};
use crate::state::{Change, Phase, Stage, State};
use crate::vocabulary::{FactionId, Sector};

/// Ends the Building Phase (7.7).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndPhase {}

/// Ends the turn under way and begins the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndTurn {}

impl Procedure for EndPhase {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Building
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        require!(
            state.phase_of(by) == Some(Phase::Building),
            "7.7",
            "The {} are not in their Building Phase.",
            state.side_name(by)
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        if is_building_apart(cx) {
            return end_turn(cx);
        }
        let side = if let Stage::Turn(side, _) = cx.stage { side } else { by.into() };
        fire_for_turn(cx, Moment::BuildingPhaseEnds)?;
        cx.record("7.7", Change::StageReached(Stage::Turn(side, Phase::Command)))
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        "Finish building".to_owned()
    }

    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        vec![Self {}]
    }
}

impl Procedure for EndTurn {
    fn timing(&self, state: &State, _: FactionId) -> Timing {
        if state.is_borg_turn() { Timing::Table } else { Timing::OwnTurn }
    }

    fn judge(&self, state: &State, _: FactionId) -> Judged {
        require!(matches!(state.stage, Stage::Turn(..)), "6.2", "No turn is under way.");
        if state.is_borg_turn() {
            require!(
                matches!(state.stage, Stage::Turn(_, Phase::Command)),
                "15.1",
                "The Borg have not built yet."
            );
            require!(
                state.waiting_cubes().next().is_none(),
                "15.2.4.1",
                "Every Cube must be Activated first."
            );
        }
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        end_turn(cx)
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        if is_building_apart(state) { "Finish building" } else { "End the turn" }.to_owned()
    }

    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        vec![Self {}]
    }
}

impl State {
    /// The step that the game itself takes next, when no player has anything to decide first.
    pub fn next_table_order(&self) -> Option<Order> {
        let waiting: Vec<Sector> = self.waiting_cubes().collect();
        let action: Action = match (self.stage, waiting.as_slice()) {
            (Stage::SetUp, _) => SetUp {}.into(),
            (Stage::Initiative, _) => Initiative {}.into(),
            (Stage::Recharge, _) => Recharge {}.into(),
            _ if !self.is_borg_turn() => return None,
            (Stage::Turn(_, Phase::Building), _) => BorgBuild {}.into(),
            (_, []) => EndTurn {}.into(),
            (_, [cube]) => Activate { cube: *cube }.into(),
            _ => return None,
        };
        Some(Order::new(self.acting_player(), action))
    }
}
