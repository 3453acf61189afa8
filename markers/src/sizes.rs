//! How big the physical pieces are.

use serde::{Deserialize, Serialize};

/// Piece sizes. The publisher gives none, so the defaults are estimates and a group can change them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PieceSizes {
    pub disc_diameter_mm: f32,
    pub lane_width_mm: f32,
    /// Disc centre to disc centre across a lane of 2, 3 and 4 Sectors.
    pub lane_spans_mm: [f32; 3],
    /// How far a laid lane's span may be from its nominal one.
    pub lane_slack_mm: f32,
    /// The side of one QR module as printed.
    pub module_mm: f32,
}

impl Default for PieceSizes {
    fn default() -> Self {
        Self {
            disc_diameter_mm: 90.0,
            lane_width_mm: 28.0,
            lane_spans_mm: [151.0, 183.0, 212.0],
            lane_slack_mm: 8.0,
            module_mm: 1.5,
        }
    }
}

impl PieceSizes {
    /// Disc centre to disc centre across a lane of 2, 3 or 4 Sectors.
    pub fn lane_span_mm(&self, sectors: u8) -> f32 {
        self.lane_spans_mm[usize::from(sectors.clamp(2, 4) - 2)]
    }
}
