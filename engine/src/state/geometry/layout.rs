//! A position for every piece, for drawing and for trying placements.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::state::{Lane, State};
use crate::vocabulary::{Area, LaneId, PointMm, Sector, Sizes, SystemId};

#[derive(Clone, Debug, PartialEq, Serialize)]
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
        let mut layout = Layout {
            sizes: self.config.sizes,
            area: self.config.area,
            discs: self.systems().filter_map(|system| Some((system.id, system.mm?))).collect(),
            lanes: self.lanes().map(|(id, lane)| (id, *lane)).collect(),
        };
        if !self.has_geometry() {
            layout.arrange(self.systems.keys().copied());
        }
        layout
    }
}

impl Layout {
    /// The centres of the discs at a lane's ends; at an open end, of where a disc would go.
    pub fn lane_ends(&self, lane: &Lane) -> Option<(PointMm, PointMm)> {
        let from = *self.discs.get(&lane.from)?;
        match lane.to {
            Some(to) => Some((from, *self.discs.get(&to)?)),
            None => Some((from, from.towards(lane.degrees, self.sizes.span_mm(lane.sectors)))),
        }
    }

    /// The middle of a Sector.
    pub fn sector_mm(&self, at: Sector) -> Option<PointMm> {
        let (lane, index) = match at {
            Sector::System(system) => return self.discs.get(&system).copied(),
            Sector::Lane(id, index) => (self.lanes.get(&id)?, index),
        };
        let (from, to) = self.lane_ends(lane)?;
        let (span_mm, radius_mm) = (from.distance_mm(to).max(1.0), self.sizes.disc_radius_mm());
        let along_mm =
            radius_mm + (span_mm - 2.0 * radius_mm) * (f64::from(index) - 0.5) / f64::from(lane.sectors);
        Some(from.point().lerp(to.point(), along_mm / span_mm).into())
    }
}
