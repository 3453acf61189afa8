//! What an exploring Cube's lane can reach, and which Connection the rules call for (15.3.5.1, 15.3.5.3).

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::chart::{Chart, Distance};
use super::plan::{Heading, Lookout, Plan};
use crate::state::{Change, Connections, Ghost, Lane, Placement, State};
use crate::vocabulary::{PointMm, RuleOption, Sector, SystemId};

/// The map as a Cube would see it with each lane that it might lay. A lane's direction makes no difference.
pub(super) struct Prospects {
    cube: Sector,
    /// By the lane's ends and length.
    joined: BTreeMap<(SystemId, Option<SystemId>, u8), Lookout>,
}

impl Prospects {
    pub(super) fn new(cube: Sector) -> Self {
        Self { cube, joined: BTreeMap::new() }
    }

    /// The plan with the surveyed lane Attached to `to`.
    pub(super) fn through(&mut self, survey: &Survey, to: Option<SystemId>, heading: Heading) -> Plan {
        let Ghost { id, from, sectors, .. } = survey.ghost;
        let mut state = survey.laid.clone();
        state.apply(&Change::LaneSet { id, lane: Lane { from, to, sectors, degrees: 0 } });
        Plan::seen_from(self.joined(survey, to), &state, heading)
    }

    fn joined(&mut self, survey: &Survey, to: Option<SystemId>) -> &Lookout {
        let Ghost { id, from, sectors, .. } = survey.ghost;
        self.joined.entry((from, to, sectors)).or_insert_with(|| {
            let chart = survey.chart.get_or_init(|| Chart::of(&survey.laid));
            let end = to.filter(|_| survey.pointed.to.is_none());
            let chart =
                end.map_or_else(|| chart.clone(), |to| chart.joining(Sector::Lane(id, sectors), to.into()));
            Lookout::over(chart, &survey.laid, self.cube)
        })
    }
}

/// What a lane of one length in one direction can do, whatever the Cube is after.
pub(super) struct Survey {
    pub(super) ghost: Ghost,
    /// The lane as 15.3.5.1 lays it. If it has a far end, it fits exactly.
    pub(super) pointed: Placement,
    /// The position with the lane so laid.
    laid: State,
    chart: OnceCell<Chart>,
    /// From where the lane was laid.
    connections: Connections,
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
        let connections =
            Connections::new(&laid, &ghost, |to| pointed.to.is_none() && may_join(state, from, to));
        Some(Self { ghost, pointed, laid, chart: OnceCell::new(), connections })
    }

    /// The Connections that the rules call for: an exact fit, or those that reach the closest Target with
    /// the least swinging (15.3.5.3). Without positions nobody can say that a lane fits, so there are none.
    pub(super) fn best_connections(
        &self,
        state: &State,
        prospects: &mut Prospects,
        heading: Heading,
    ) -> Vec<Placement> {
        if self.pointed.to.is_some() {
            return vec![self.pointed.clone()];
        }
        if !state.has_geometry() {
            return Vec::new();
        }
        if state.unknown().any(|value| value.sector().is_some()) {
            for (_, connection) in self.connections.all() {
                prospects.through(self, connection.to, heading).consulted(state);
            }
        }
        let mut reaching: BTreeMap<Distance, Vec<SystemId>> = BTreeMap::new();
        for to in self.connections.hopeful() {
            if let Some(distance) = prospects.joined(self, Some(to)).reach(&self.laid, heading) {
                reaching.entry(distance).or_default().push(to);
            }
        }
        // Searching for a swing is slow, so the closest Targets are tried first.
        let joined =
            |ends: Vec<SystemId>| Vec::from_iter(ends.into_iter().filter_map(|to| self.connections.to(to)));
        let closest = reaching.into_values().map(joined).find(|it| !it.is_empty()).unwrap_or_default();
        let least = closest.iter().map(|it| it.0).min();
        let best = closest.into_iter().filter(|it| Some(it.0) == least);
        best.map(|it| followed_by(&self.pointed, it.1.clone())).collect()
    }

    /// The lane to show: this placement, with every other Connection as an alternative.
    pub(super) fn suggesting(&self, suggestion: Placement, with_disc: bool) -> Ghost {
        let others = self.connections.all().into_iter().filter(|it| it.1.to != suggestion.to);
        let alternatives = others.map(|it| followed_by(&self.pointed, it.1)).collect();
        Ghost { with_disc, alternatives, suggestion, ..self.ghost.clone() }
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
