//! Swinging Floating Systems and open lanes, and making a Connection that way (8.6.4, 8.6.5).

use serde::{Deserialize, Serialize};

use super::lanes::clash_name;
use super::laying::{NewLane, set_lane};
use super::perks::Perks;
use crate::chapters::dominion;
use crate::procedure::{Choice, Cx, Flow, Judged, Procedure, Prompt, Timing, refuse, require};
use crate::state::{Change, Lane, Placement, State, end_sealed_by_swing};
use crate::vocabulary::{FactionId, LaneId, Sector, SystemId, Topic, is_default};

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
            Ok(changes) => dominion::judge_access(end_sealed_by_swing(state, &changes)),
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

/// Joins the open lane that holds a player's Ships in this Sector to a System, with the least swinging.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attach {
    pub at: Sector,
    /// With none, the lane is tested (8.6.1.5) and each Connection found is offered. It is listed in this
    /// form, since the search is too slow to run for every list of actions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<SystemId>,
}

fn survey_of(state: &State, by: FactionId, at: Sector) -> Option<(LaneId, NewLane)> {
    let id = at.lane()?;
    let lane = state.lane(id).filter(|lane| lane.to.is_none())?;
    let own = state.own_groups_in(by, at).into_iter().map(|(group, _)| group);
    let group = own.max_by_key(|&it| state.peek(|state| Perks::of(state, it).extra_lanes()))?;
    let (from, sectors) = (lane.from, lane.sectors);
    Some((id, NewLane { pilot: by, group, from, sectors, with_disc: false, may_connect: true }))
}

fn placement(state: &State, id: LaneId, survey: &NewLane, to: SystemId) -> Option<Placement> {
    state.connections_to(&survey.bare_ghost(id, false), |it| it == to).pop().map(|(_, placement)| placement)
}

fn ask_connection(cx: &mut Cx<'_>, id: LaneId, survey: &NewLane) -> Flow<Option<Placement>> {
    let option = |place: Placement| place.to.map(|to| (cx.sector_option(to).0, Some(place)));
    let mut options: Vec<(Choice, Option<Placement>)> =
        survey.connections(cx, id).into_iter().filter_map(option).collect();
    if options.is_empty() {
        return cx.note("8.6.5", format!("No swing brings {} to a System.", cx.lane_name(id))).map(|()| None);
    }
    options.push((Choice::new("no", "Leave it open"), None));
    let prompt = Prompt::new(survey.pilot, Topic::AttachTo, "8.6.5", "Attach the lane to which System?");
    Ok(cx.choose(prompt.at(survey.from), options)?.flatten())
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
        let Some(to) = self.to else { return Ok(()) };
        survey.judge_end(state, to)?;
        let fits = placement(state, id, &survey, to).is_some();
        require!(fits, "8.6.5", "No swing brings {} to {to}.", state.lane_name(id));
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        let Some((id, survey)) = survey_of(cx, by, self.at) else { return Ok(()) };
        let place = match self.to {
            Some(to) => {
                placement(cx, id, &survey, to).or(Some(Placement { to: Some(to), ..Placement::default() }))
            }
            None => ask_connection(cx, id, &survey)?,
        };
        place.map_or(Ok(()), |place| set_lane(cx, "8.6.5", &survey.bare_ghost(id, false), &place))
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        let lane = self.at.lane().map_or_else(|| "a lane".to_owned(), |id| state.lane_name(id));
        self.to.map_or_else(
            || format!("Look for a Connection for {lane}"),
            |to| format!("Attach {lane} to {to}"),
        )
    }

    fn place(&self) -> Option<Sector> {
        Some(self.at)
    }

    fn candidates(state: &State, by: FactionId) -> Vec<Self> {
        let is_open =
            |at: &Sector| at.lane().and_then(|id| state.lane(id)).is_some_and(|lane| lane.to.is_none());
        let mut sectors: Vec<Sector> =
            state.groups_of(by).map(|(group, _)| group.at).filter(is_open).collect();
        sectors.dedup();
        sectors.into_iter().map(|at| Self { at, to: None }).collect()
    }
}
