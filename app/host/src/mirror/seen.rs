//! A sight in the game's terms: Systems and Space Lanes instead of markers and gaps.

use std::collections::BTreeMap;

use viewscreen_engine::{Lane, Layout, PointMm, State, SystemId};
use viewscreen_markers::MarkerId;
use viewscreen_markers::print::TEST_MARKERS;
use viewscreen_markers::vision::{Evidence, OpenLane, Table};

use crate::watch::point_mm;

/// A disc this near to its place in the game has only been nudged.
const NUDGE_MM: f64 = 14.0;
/// An open lane that ends this near to a disc with no readable marker leads to it. Such discs are placed by eye.
const UNMARKED_REACH_MM: f64 = 40.0;
/// From centre to centre. The piece has no published size, so this is generous.
const WORMHOLE_REACH_MM: f64 = 320.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Seen {
    pub(super) discs: BTreeMap<SystemId, SeenDisc>,
    pub(super) lanes: Vec<SeenLane>,
    /// Pairs of Systems that a lane would fit between, with bare table there.
    pub(super) bare_gaps: Vec<[SystemId; 2]>,
    /// Markers that no disc in the catalogue has, and those that lie in two places.
    pub(super) oddities: Vec<Spot>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SeenDisc {
    pub(super) mm: PointMm,
    pub(super) uncertainty_mm: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SeenLane {
    pub(super) lane: Lane,
    pub(super) spot: Spot,
    pub(super) is_in_sight: bool,
}

/// A piece at a place. When the piece moves, it is another spot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub(super) subject: SpotSubject,
    pub(super) mm: PointMm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SpotSubject {
    Disc(SystemId),
    /// The lesser end first.
    Lane(SystemId, SystemId),
    OpenLane(SystemId),
    Unknown(MarkerId),
    Duplicate(MarkerId),
}

impl Spot {
    pub(super) fn of_disc(system: SystemId, mm: PointMm) -> Self {
        Self { subject: SpotSubject::Disc(system), mm }
    }

    /// A lane's place is halfway between its ends.
    pub(super) fn of_lane(lane: &Lane, (from, to): (PointMm, PointMm)) -> Self {
        let subject = match lane.to {
            Some(to) => SpotSubject::Lane(lane.from.min(to), lane.from.max(to)),
            None => SpotSubject::OpenLane(lane.from),
        };
        Self { subject, mm: PointMm(from.0.midpoint(to.0), from.1.midpoint(to.1)) }
    }
}

impl SeenDisc {
    pub(super) fn lies_at(&self, mm: Option<PointMm>) -> bool {
        mm.is_some_and(|mm| mm.distance_mm(self.mm) <= NUDGE_MM + self.uncertainty_mm)
    }
}

impl Seen {
    pub(super) fn of(table: &Table, state: &State) -> Self {
        let named = |id: MarkerId| state.catalogue().disc_with_marker(id.0).map(|disc| disc.name);
        let mut seen = Self::default();
        for disc in table.discs.iter().filter(|disc| !TEST_MARKERS.contains(&disc.id)) {
            let mm = point_mm(disc.mm);
            let uncertainty_mm =
                table.mapping.map_or(0.0, |it| it.uncertainty_mm(disc.mm)).clamp(0.0, 20.0).into();
            match named(disc.id) {
                Some(system) => drop(seen.discs.insert(system, SeenDisc { mm, uncertainty_mm })),
                None => seen.oddities.push(Spot { subject: SpotSubject::Unknown(disc.id), mm }),
            }
        }
        seen.oddities.extend(table.duplicates.iter().filter_map(|twice| {
            Some(Spot { subject: SpotSubject::Duplicate(twice.id), mm: point_mm(twice.copies.last()?.mm) })
        }));
        let layout = seen.layout(state);
        for gap in &table.lanes {
            let (Some(from), Some(to)) = (named(gap.a), named(gap.b)) else { continue };
            if gap.laid {
                seen.add_lane(
                    &layout,
                    Lane { from, to: Some(to), sectors: gap.sectors, degrees: 0 },
                    gap.evidence,
                );
            } else if gap.evidence == Evidence::Absent {
                seen.bare_gaps.push([from, to]);
            }
        }
        for (from, open) in table.open_lanes.iter().filter_map(|open| Some((named(open.from)?, open))) {
            let lane = seen.followed(state, from, open);
            if lane.to.is_none_or(|to| seen.lane_between(from, to).is_none()) {
                seen.add_lane(&layout, lane, open.evidence);
            }
        }
        seen.lanes.retain(|it| !is_wormhole(state, &layout, &it.lane));
        seen
    }

    /// The game's map with each disc where the camera has it.
    pub(super) fn layout(&self, state: &State) -> Layout {
        let mut layout = state.layout();
        layout.discs.iter_mut().for_each(|(system, mm)| *mm = self.discs.get(system).map_or(*mm, |it| it.mm));
        layout
    }

    fn add_lane(&mut self, layout: &Layout, mut lane: Lane, evidence: Evidence) {
        let place = |system| self.discs.get(&system).map(|it| it.mm).or(layout.discs.get(&system).copied());
        let Some(from) = place(lane.from) else { return };
        let to = lane.to.and_then(place);
        lane.degrees = to.map_or(lane.degrees, |to| from.degrees_to(to));
        let to = to.unwrap_or_else(|| from.towards(lane.degrees, layout.sizes.span_mm(lane.sectors)));
        let spot = Spot::of_lane(&lane, (from, to));
        self.lanes.push(SeenLane { lane, spot, is_in_sight: evidence == Evidence::Present });
    }

    /// An open lane, or the lane to a disc that has no readable marker or has been knocked off its end.
    fn followed(&self, state: &State, from: SystemId, open: &OpenLane) -> Lane {
        let degrees = (open.degrees.round() as i16).rem_euclid(360);
        let span_mm = state.config().sizes.span_mm(open.sectors);
        let end = self.discs.get(&from).map(|disc| disc.mm.towards(degrees, span_mm));
        let is_at_end =
            |mm: Option<PointMm>| mm.zip(end).is_some_and(|(a, b)| a.distance_mm(b) < UNMARKED_REACH_MM);
        let has_left_it = |system: SystemId| {
            let is_this = |lane: &Lane| lane.other_end(from) == Some(system) && lane.sectors == open.sectors;
            self.is_astray(state, system) && state.lanes_at(from).any(|(_, lane)| is_this(lane))
        };
        let mut absent =
            state.systems().filter(|system| !self.discs.contains_key(&system.id) || has_left_it(system.id));
        let to = absent.find(|system| is_at_end(system.mm)).map(|system| system.id);
        Lane { from, to, sectors: open.sectors, degrees }
    }

    /// Whether a disc is seen, and not where the game has it.
    pub(super) fn is_astray(&self, state: &State, system: SystemId) -> bool {
        self.discs.get(&system).is_some_and(|disc| !disc.lies_at(state.system_mm(system)))
    }

    pub(super) fn disc_spot(&self, system: SystemId) -> Option<Spot> {
        Some(Spot::of_disc(system, self.discs.get(&system)?.mm))
    }

    pub(super) fn lanes_at(&self, system: SystemId) -> impl Iterator<Item = &SeenLane> {
        self.lanes.iter().filter(move |it| it.lane.is_attached_to(system))
    }

    pub(super) fn lane_between(&self, one: SystemId, other: SystemId) -> Option<&SeenLane> {
        self.lanes_at(one).find(|it| it.lane.other_end(one) == Some(other))
    }

    pub(super) fn uncertainty_mm(&self) -> f64 {
        self.discs.values().map(|disc| disc.uncertainty_mm).fold(0.0, f64::max)
    }
}

/// The Wormhole piece lies between its two Systems much as a lane would.
fn is_wormhole(state: &State, layout: &Layout, lane: &Lane) -> bool {
    let leads_to = |far: SystemId| match (lane.to, layout.discs.get(&lane.from), layout.discs.get(&far)) {
        (None, Some(&near), Some(&far)) => {
            near.distance_mm(far) < WORMHOLE_REACH_MM
                && degrees_apart(near.degrees_to(far), lane.degrees) < 15
        }
        (to, ..) => to == Some(far),
    };
    state.across_wormhole(lane.from).is_some_and(leads_to)
}

/// The same lane, counted from its end at `system`.
pub(super) fn leaving(lane: Lane, system: SystemId) -> Lane {
    if lane.from == system {
        return lane;
    }
    Lane { from: system, to: Some(lane.from), degrees: (lane.degrees + 180).rem_euclid(360), ..lane }
}

pub(super) fn degrees_apart(one: i16, other: i16) -> i16 {
    let turn = (one.rem_euclid(360) - other.rem_euclid(360)).abs();
    turn.min(360 - turn)
}
