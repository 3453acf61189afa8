//! Where a new Space Lane goes, and what is swung to let it.

use serde::{Deserialize, Serialize};

use super::layout::Layout;
use crate::state::{Change, Lane};
use crate::vocabulary::{LaneId, PointMm, SystemId};

/// A lane waiting to be laid, to be drawn on the map and over the camera's picture.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ghost {
    pub id: LaneId,
    pub from: SystemId,
    pub sectors: u8,
    /// Whether a new System is to follow at its far end.
    pub with_disc: bool,
    pub suggestion: Placement,
    /// Other placements worth a click, such as each Connection that this length can make.
    pub alternatives: Vec<Placement>,
}

impl Ghost {
    /// A lane for which no place has been found yet.
    pub(crate) fn bare(id: LaneId, from: SystemId, sectors: u8, with_disc: bool) -> Self {
        Self { id, from, sectors, with_disc, suggestion: Placement::default(), alternatives: Vec::new() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Placement {
    /// Where the lane points, clockwise from the x axis.
    pub degrees: i16,
    /// The System already on the map that it Attaches to.
    pub to: Option<SystemId>,
    /// Floating Systems and where they end up.
    pub swung_systems: Vec<(SystemId, PointMm)>,
    /// Other open lanes and where they end up pointing.
    pub swung_lanes: Vec<(LaneId, i16)>,
}

impl Placement {
    /// The swings, then the lane.
    pub fn changes(&self, layout: &Layout, ghost: &Ghost) -> Vec<Change> {
        let systems = self.swung_systems.iter().map(|&(system, mm)| Change::SystemMoved { system, mm });
        let lanes = self
            .swung_lanes
            .iter()
            .filter_map(|&(id, degrees)| Some((id, Lane { degrees, ..*layout.lanes.get(&id)? })));
        let new = Lane { from: ghost.from, to: self.to, sectors: ghost.sectors, degrees: self.degrees };
        systems.chain(lanes.chain([(ghost.id, new)]).map(|(id, lane)| Change::LaneSet { id, lane })).collect()
    }
}

impl Layout {
    /// The table after a placement, without the disc that may follow.
    pub fn with(&self, ghost: &Ghost, placement: &Placement) -> Self {
        let mut after = self.clone();
        for change in placement.changes(self, ghost) {
            match change {
                Change::SystemMoved { system, mm } => drop(after.discs.insert(system, mm)),
                Change::LaneSet { id, lane } => drop(after.lanes.insert(id, lane)),
                _ => {}
            }
        }
        after
    }
}
