//! What a Cube's new lane can reach, before anything is laid (15.3.5.1, 15.3.5.3, 15.3.5.4).

use super::chart::Distance;
use super::plan::{Heading, Plan, Step};
use crate::{Change, Ghost, Lane, Placement, PointMm, RuleOption, Sector, State, SystemId};

/// What a lane of one length in one direction can do, whatever the Cube is after.
pub(super) struct Survey {
    pub(super) ghost: Ghost,
    /// The lane as 15.3.5.1 lays it. If it has a far end, it fits exactly.
    pub(super) pointed: Placement,
    /// The position with the lane so laid.
    laid: State,
    /// Each with the degrees swung after the lane was laid, the least first.
    connections: Vec<(u32, Placement)>,
}

impl Survey {
    /// None if there is no room for the lane.
    pub(super) fn new(state: &State, from: SystemId, sectors: u8, degrees: i16) -> Option<Self> {
        let ghost = Ghost::bare(state.next_lane_id(), from, sectors, false);
        let pointed = exact_fit(state, &ghost, degrees).or_else(|| {
            let open = state.point_lane(&ghost, degrees, true)?;
            exact_fit(state, &ghost, open.degrees).or(Some(open))
        })?;
        let laid = after(state, &ghost, &pointed);
        let found = laid.connections_to(&ghost, |to| pointed.to.is_none() && may_join(state, from, to));
        let connections = found.into_iter().map(|(swung, it)| (swung, followed_by(&pointed, it))).collect();
        Some(Self { ghost, pointed, laid, connections })
    }

    /// The plan that the Cube would have with the lane Attached to `to`.
    pub(super) fn plan_through(&self, to: Option<SystemId>, cube: Sector, heading: Heading) -> Plan {
        let (mut joined, Ghost { id, from, sectors, .. }) = (self.laid.clone(), self.ghost.clone());
        joined.apply(&Change::LaneSet { id, lane: Lane { from, to, sectors, degrees: 0 } });
        Plan::new(&joined, cube, heading)
    }

    /// The Connections that the rules call for: an exact fit, or those that reach the closest Target with
    /// the least swinging (15.3.5.3). Without positions nobody can say that a lane fits, so there are none.
    pub(super) fn best_connections(&self, state: &State, cube: Sector, heading: Heading) -> Vec<Placement> {
        if self.pointed.to.is_some() {
            return vec![self.pointed.clone()];
        }
        let rank = |(swung, placement): &(u32, Placement)| {
            let plan = self.plan_through(placement.to, cube, heading).consulted(state);
            let (_, distance) = plan.stops.first()?.target?;
            let is_reached = plan.step == Step::Reachable && plan.target() == Some(heading.target);
            is_reached.then(|| ((distance, *swung), placement.clone()))
        };
        let ranked: Vec<((Distance, u32), Placement)> =
            self.connections.iter().filter(|_| state.has_geometry()).filter_map(rank).collect();
        let best = ranked.iter().map(|it| it.0).min();
        ranked.into_iter().filter(|it| Some(it.0) == best).map(|it| it.1).collect()
    }

    /// The lane to show: this placement, with every other Connection as an alternative.
    pub(super) fn suggesting(&self, suggestion: Placement, with_disc: bool) -> Ghost {
        let others = self.connections.iter().map(|it| it.1.clone()).filter(|it| it.to != suggestion.to);
        Ghost { with_disc, alternatives: others.collect(), suggestion, ..self.ghost.clone() }
    }

    /// The lane with room made for a new System (15.3.5.4).
    pub(super) fn with_system(&self) -> Option<Placement> {
        if !self.laid.has_disc_left(self.laid.stack_for(self.ghost.from)) {
            return None;
        }
        Some(followed_by(&self.pointed, self.laid.make_room(&self.ghost, self.pointed.degrees)?))
    }
}

fn may_join(state: &State, from: SystemId, to: SystemId) -> bool {
    let needs_floating = state.is_official(RuleOption::ConnectFrom);
    state.free_lane_slots(to) > 0 && (!needs_floating || state.is_floating(from) || state.is_floating(to))
}

fn exact_fit(state: &State, ghost: &Ghost, degrees: i16) -> Option<Placement> {
    let (from, sizes) = (state.system_mm(ghost.from).filter(|_| state.has_geometry())?, state.config.sizes);
    let is_met = |at: PointMm| {
        let apart_mm = from.distance_mm(at);
        sizes.spans(ghost.sectors, apart_mm)
            && from.towards(degrees, apart_mm).distance_mm(at) <= sizes.lane_slack_mm.into()
    };
    let to = state.systems().find(|it| it.mm.is_some_and(is_met) && may_join(state, ghost.from, it.id))?.id;
    let (_, placement) = state.connections_to(ghost, |it| it == to).pop()?;
    placement.swung_systems.iter().all(|it| it.0 != to && it.0 != ghost.from).then_some(placement)
}

fn after(state: &State, ghost: &Ghost, placement: &Placement) -> State {
    let mut after = state.clone();
    placement.changes(&state.layout(), ghost).iter().for_each(|change| after.apply(change));
    after
}

/// Two placements of one lane as one.
fn followed_by(first: &Placement, mut second: Placement) -> Placement {
    fn keep<K: PartialEq + Copy, V: Copy>(earlier: &[(K, V)], later: &mut Vec<(K, V)>) {
        let kept: Vec<(K, V)> =
            earlier.iter().filter(|it| later.iter().all(|new| new.0 != it.0)).copied().collect();
        later.splice(0..0, kept);
    }
    keep(&first.swung_systems, &mut second.swung_systems);
    keep(&first.swung_lanes, &mut second.swung_lanes);
    second
}
