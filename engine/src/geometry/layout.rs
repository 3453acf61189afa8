//! A position for every piece, for drawing and for trying placements.

use std::collections::{BTreeMap, VecDeque};

use super::{Area, PointMm, Sizes};
use crate::{Lane, LaneId, Sector, State, SystemId};

const TRIAL_STEP_DEGREES: usize = 15;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    pub sizes: Sizes,
    pub area: Option<Area>,
    pub discs: BTreeMap<SystemId, PointMm>,
    pub lanes: BTreeMap<LaneId, Lane>,
}

impl State {
    /// The table as it lies. Systems entered without a position are laid out automatically.
    pub fn layout(&self) -> Layout {
        let mut layout: Layout = Layout {
            sizes: self.config.sizes,
            area: self.config.area,
            discs: self.systems().filter_map(|system| Some((system.id, system.mm?))).collect(),
            lanes: self.lanes.clone(),
        };
        if !self.has_geometry() {
            layout.spread_from(layout.discs.keys().copied().collect());
            for &system in self.systems.keys() {
                if !layout.discs.contains_key(&system) {
                    let right_mm: i32 =
                        layout.discs.values().map(|at| at.0.saturating_add(300)).max().unwrap_or(0);
                    layout.discs.insert(system, PointMm(right_mm, 0));
                    layout.spread_from([system].into());
                }
            }
        }
        layout
    }
}

impl Layout {
    /// The centres of the discs at a lane's ends; at an open end, of where a disc would go.
    pub fn lane_ends(&self, lane: &Lane) -> Option<(PointMm, PointMm)> {
        let from: PointMm = *self.discs.get(&lane.from)?;
        match lane.to {
            Some(to) => Some((from, *self.discs.get(&to)?)),
            None => Some((from, from.towards(lane.degrees, self.sizes.span_mm(lane.sectors)))),
        }
    }

    /// The middle of a Sector.
    pub fn sector_mm(&self, at: Sector) -> Option<PointMm> {
        let (lane, index): (&Lane, u8) = match at {
            Sector::System(system) => return self.discs.get(&system).copied(),
            Sector::Lane(id, index) => (self.lanes.get(&id)?, index),
        };
        let (from, to) = self.lane_ends(lane)?;
        let (span_mm, radius_mm) = (from.distance_mm(to).max(1.0), self.sizes.disc_radius_mm());
        let along_mm: f64 =
            radius_mm + (span_mm - 2.0 * radius_mm) * (f64::from(index) - 0.5) / f64::from(lane.sectors);
        Some(from.point().lerp(to.point(), along_mm / span_mm).into())
    }

    /// Gives each System Connected to these a place, as far from the others as its lanes allow.
    fn spread_from(&mut self, mut open: VecDeque<SystemId>) {
        while let Some(system) = open.pop_front() {
            let lanes: Vec<Lane> =
                self.lanes.values().filter(|lane| lane.is_attached_to(system)).copied().collect();
            for lane in lanes {
                let next: Option<SystemId> =
                    lane.other_end(system).filter(|next| !self.discs.contains_key(next));
                let (Some(next), Some(&from)) = (next, self.discs.get(&system)) else { continue };
                let trials = (0..360_i16)
                    .step_by(TRIAL_STEP_DEGREES)
                    .map(|it| from.towards(it, self.sizes.span_mm(lane.sectors)));
                let best: Option<PointMm> = trials.min_by_key(|&at| self.awkwardness(next, at) as i64);
                self.discs.extend(best.map(|at| (next, at)));
                open.push_back(next);
            }
        }
    }

    fn awkwardness(&self, system: SystemId, at: PointMm) -> f64 {
        let crowding: f64 =
            self.discs.values().map(|other| 1e9 / (1.0 + at.distance_mm(*other).powi(3))).sum();
        let stretch = |lane: &Lane| {
            let other: PointMm = *self.discs.get(&lane.other_end(system)?)?;
            Some((at.distance_mm(other) - self.sizes.span_mm(lane.sectors)).abs())
        };
        crowding
            + 5.0
                * self
                    .lanes
                    .values()
                    .filter(|lane| lane.is_attached_to(system))
                    .filter_map(stretch)
                    .sum::<f64>()
    }
}
