//! Swinging Floating Systems and open lanes (8.6.4).

use serde::{Deserialize, Serialize};

use super::lanes::clash_name;
use crate::procedure::{Cx, Flow, Judged, Procedure, Timing, refuse, require};
use crate::{Change, FactionId, Lane, Sector, State, dominion};

/// Swings a Floating System, or the open lane that holds this Sector, to point this way from its pivot (8.6.4).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swing {
    pub at: Sector,
    pub degrees: i16,
}

impl Swing {
    /// What it takes to get there, whatever is in the way.
    fn forced(&self, state: &State) -> Option<Change> {
        let degrees = self.degrees.rem_euclid(360);
        match self.at {
            Sector::Lane(id, _) => Some(Change::LaneSet { id, lane: Lane { degrees, ..*state.lane(id)? } }),
            Sector::System(system) => {
                let pivot = state.lanes_at(system).find_map(|(_, lane)| lane.other_end(system))?;
                let (centre, old) = (state.system_mm(pivot)?, state.system_mm(system)?);
                Some(Change::SystemMoved { system, mm: centre.towards(degrees, centre.distance_mm(old)) })
            }
        }
    }
}

impl Procedure for Swing {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, _: FactionId) -> Judged {
        require!(state.is_on_map(self.at), "8.6.4", "{} is not on the map.", state.sector_name(self.at));
        match self.at {
            Sector::System(system) => {
                require!(!state.is_fixed(system), "8.6.3.1", "{system} is Fixed, so it cannot be swung.");
                if let Some(twin) = state.on_same_piece(system).filter(|&it| state.is_floating(it)) {
                    return refuse("8.6.4", format!("{system} moves with {twin}, so swing that."));
                }
                require!(
                    state.is_floating(system),
                    "8.6.3.3",
                    "{system} has no Fixed System to swing round."
                );
            }
            Sector::Lane(id, _) => {
                let is_open = state.lane(id).is_some_and(|lane| lane.to.is_none());
                require!(is_open, "8.6.4.2", "A lane with a System at each end cannot be swung by itself.");
            }
        }
        match state.layout().swing(state, self.at, self.degrees) {
            Ok(changes) => dominion::judge_access_after(state, &changes),
            Err(clash) => refuse("8.6.4", format!("On the way it would {}.", clash_name(state, &clash))),
        }
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        let changes = match cx.layout().swing(cx, self.at, self.degrees) {
            Ok(changes) if !changes.is_empty() => changes,
            _ => Vec::from_iter(self.forced(cx)),
        };
        changes.into_iter().try_for_each(|change| cx.record("8.6.4", change))
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        let piece = self.at.lane().map_or_else(|| state.sector_name(self.at), |id| state.lane_name(id));
        format!("Swing {piece} to {}°", self.degrees.rem_euclid(360))
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at)
    }

    /// A swing can go to any angle, so it is dragged and not listed.
    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        Vec::new()
    }
}
