//! Swinging Floating Systems and open lanes, and Attaching an open lane by a swing (8.6.4, 8.6.5).

use serde::{Deserialize, Serialize};

use super::lanes::clash_name;
use super::laying::{Survey, set_lane};
use crate::procedure::{Cx, Flow, Judged, Procedure, Timing, refuse, require};
use crate::{Change, FactionId, Ghost, Group, Lane, LaneId, Placement, Sector, State, SystemId};

/// Swings a Floating System, or the open lane that holds this Sector, to point this way from its pivot (8.6.4).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swing {
    pub at: Sector,
    pub degrees: i16,
}

/// Joins the open lane that holds a player's Ships in this Sector to a System, with the least swinging (8.6.5).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attach {
    pub at: Sector,
    pub to: SystemId,
}

impl Swing {
    /// What it takes to get there, whatever is in the way.
    fn forced(&self, state: &State) -> Option<Change> {
        let degrees: i16 = self.degrees.rem_euclid(360);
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
                require!(
                    state.is_floating(system),
                    "8.6.3.3",
                    "{system} has no Fixed System to swing round."
                );
            }
            Sector::Lane(id, _) => {
                let is_open: bool = state.lane(id).is_some_and(|lane| lane.to.is_none());
                require!(is_open, "8.6.4.2", "A lane with a System at each end cannot be swung by itself.");
            }
        }
        match state.layout().swing(state, self.at, self.degrees) {
            Ok(_) => Ok(()),
            Err(clash) => refuse("8.6.4", format!("On the way it would {}.", clash_name(state, &clash))),
        }
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        let changes: Vec<Change> = match cx.layout().swing(cx, self.at, self.degrees) {
            Ok(changes) if !changes.is_empty() => changes,
            _ => Vec::from_iter(self.forced(cx)),
        };
        changes.into_iter().try_for_each(|change| cx.record("8.6.4", change))
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        let piece: String =
            self.at.lane().map_or_else(|| state.sector_name(self.at), |id| state.lane_name(id));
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

fn survey_of(state: &State, by: FactionId, at: Sector) -> Option<(LaneId, Survey)> {
    let id: LaneId = at.lane()?;
    let lane: &Lane = state.lane(id).filter(|lane| lane.to.is_none())?;
    let own = state.own_groups_in(by, at).into_iter().map(|(group, _)| group);
    let group: Group = own.max_by_key(|&it| state.peek(|state| super::Perks::of(state, it).extra_lanes()))?;
    let (from, sectors) = (lane.from, lane.sectors);
    Some((id, Survey { pilot: by, group, from, sectors, with_disc: false, may_connect: true }))
}

impl Attach {
    fn placement(&self, state: &State, ghost: &Ghost) -> Option<Placement> {
        state.connections_to(ghost, |it| it == self.to).pop().map(|(_, placement)| placement)
    }
}

impl Procedure for Attach {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::OwnTurn
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        let Some((id, survey)) = survey_of(state, by, self.at) else {
            return refuse(
                "8.6.5",
                format!("The {} have no Ship in an open lane there.", state.side_name(by)),
            );
        };
        survey.judge_end(state, self.to)?;
        let fits: bool = self.placement(state, &survey.bare_ghost(id, false)).is_some();
        require!(fits, "8.6.5", "No swing brings {} to {}.", state.lane_name(id), self.to);
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let Some((id, survey)) = survey_of(cx, by, self.at) else { return Ok(()) };
        let ghost: Ghost = survey.bare_ghost(id, false);
        let forced: Placement = Placement { to: Some(self.to), ..Placement::default() };
        let placement: Placement = self.placement(cx, &ghost).unwrap_or(forced);
        set_lane(cx, "8.6.5", &ghost, &placement)
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        let lane: String = self.at.lane().map_or_else(|| "a lane".to_owned(), |id| state.lane_name(id));
        format!("Attach {lane} to {}", self.to)
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at)
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let mut sectors: Vec<Sector> = state.groups_of(by).map(|(group, _)| group.at).collect();
        sectors.dedup();
        let ends = |at: Sector| {
            let places = survey_of(state, by, at).map(|(id, survey)| survey.connections(state, id));
            places.into_iter().flatten().filter_map(move |place| Some(Self { at, to: place.to? }))
        };
        sectors.into_iter().flat_map(ends).collect()
    }

    fn legal(state: &State, by: FactionId) -> Option<Vec<Self>> {
        Some(if Timing::OwnTurn.judge(state, by).is_ok() { Self::candidates(state, by) } else { Vec::new() })
    }
}
