//! Distances on the map, and where it has room to grow.

use std::collections::{BTreeMap, VecDeque};

use viewscreen_engine::{Layout, PointMm, Sector, State, SystemId};

const AIM_STEP_DEGREES: usize = 20;
const LANE_LENGTHS: [u8; 3] = [2, 3, 4];

/// How many Space Lanes each Connected System is from one place.
pub(crate) struct Distances(BTreeMap<SystemId, u16>);

impl Distances {
    pub(crate) fn from(state: &State, from: impl IntoIterator<Item = SystemId>) -> Self {
        let mut open: VecDeque<(SystemId, u16)> = from.into_iter().map(|it| (it, 0)).collect();
        let mut lanes: BTreeMap<SystemId, u16> = open.iter().copied().collect();
        while let Some((at, count)) = open.pop_front() {
            for next in state.neighbouring_systems(at) {
                lanes.entry(next).or_insert_with(|| {
                    open.push_back((next, count + 1));
                    count + 1
                });
            }
        }
        Self(lanes)
    }

    /// The range at Warp that it takes to get here from a Sector.
    pub(crate) fn of(&self, state: &State, at: impl Into<Sector>) -> Option<u16> {
        match at.into() {
            Sector::System(system) => self.0.get(&system).copied(),
            lane => state.systems_touching(lane).iter().filter_map(|it| Some(self.0.get(it)? + 1)).min(),
        }
    }
}

/// The pieces on the table as circles, for a quick guess at where another fits without swinging anything.
pub(crate) struct Clutter {
    layout: Layout,
    /// Each centre and radius.
    circles: Vec<(PointMm, f64)>,
}

impl Clutter {
    pub(crate) fn of(state: &State) -> Self {
        let layout = state.layout();
        let discs = layout.discs.values().map(|&at| (at, layout.sizes.disc_radius_mm()));
        let sectors = state.sectors().filter(|at| at.lane().is_some()).filter_map(|at| layout.sector_mm(at));
        let half_width_mm = f64::from(layout.sizes.lane_width_mm) / 2.0;
        let circles = discs.chain(sectors.map(|at| (at, half_width_mm))).collect();
        Self { layout, circles }
    }

    fn is_clear(&self, at: PointMm, radius_mm: f64) -> bool {
        let is_apart = |&(other, other_mm): &(PointMm, f64)| {
            let (x, y) = (f64::from(at.0) - f64::from(other.0), f64::from(at.1) - f64::from(other.1));
            x * x + y * y >= (radius_mm + other_mm).powi(2)
        };
        self.layout.area.is_none_or(|it| it.depth_mm(at) >= radius_mm) && self.circles.iter().all(is_apart)
    }

    /// The chance that a lane rolled at a System has room for a new one at its end.
    pub(crate) fn room_beside(&self, system: SystemId) -> f64 {
        let (Some(&from), sizes) = (self.layout.discs.get(&system), self.layout.sizes) else { return 0.0 };
        let fits = |&sectors: &u8| {
            let span_mm = sizes.span_mm(sectors);
            (0..360).step_by(AIM_STEP_DEGREES).any(|degrees: i16| {
                self.is_clear(from.towards(degrees, span_mm), sizes.disc_radius_mm())
                    && self
                        .is_clear(from.towards(degrees, span_mm / 2.0), f64::from(sizes.lane_width_mm) / 2.0)
            })
        };
        LANE_LENGTHS.into_iter().filter(fits).count() as f64 / LANE_LENGTHS.len() as f64
    }

    /// How far a System lies from the nearest of some others, in lengths of the longest lane.
    pub(crate) fn gap(&self, system: SystemId, others: &[SystemId]) -> Option<f64> {
        let from = self.layout.discs.get(&system)?;
        let gaps_mm = others.iter().filter_map(|it| Some(self.layout.discs.get(it)?.distance_mm(*from)));
        Some(gaps_mm.reduce(f64::min)? / self.layout.sizes.span_mm(4))
    }
}
