//! Places and sizes on the table, in millimetres seen from above: x to the right, y down.

use kurbo::{Point, Vec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PointMm(pub i32, pub i32);

impl PointMm {
    pub fn nearest(x_mm: f64, y_mm: f64) -> Self {
        Self(x_mm.round() as i32, y_mm.round() as i32)
    }

    pub fn distance_mm(self, other: Self) -> f64 {
        self.point().distance(other.point())
    }

    /// The direction of `other`, from 0 to 359, clockwise from the x axis.
    pub fn degrees_to(self, other: Self) -> i16 {
        ((other.point() - self.point()).atan2().to_degrees().round() as i16).rem_euclid(360)
    }

    pub fn towards(self, degrees: impl Into<f64>, distance_mm: impl Into<f64>) -> Self {
        (self.point() + Vec2::from_angle(degrees.into().to_radians()) * distance_mm.into()).into()
    }

    pub(crate) fn point(self) -> Point {
        Point::new(self.0.into(), self.1.into())
    }
}

impl From<Point> for PointMm {
    fn from(point: Point) -> Self {
        Self::nearest(point.x, point.y)
    }
}

/// The Playing Area (5.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Area {
    Rectangle { centre: PointMm, width_mm: u16, height_mm: u16 },
    Circle { centre: PointMm, diameter_mm: u16 },
}

impl Area {
    /// The 36-inch play mat.
    pub const MAT: Self = Self::Rectangle { centre: PointMm(0, 0), width_mm: 914, height_mm: 914 };
    /// A 40-inch round table.
    pub const ROUND: Self = Self::Circle { centre: PointMm(0, 0), diameter_mm: 1016 };
    pub const TWO_MATS: Self = Self::Rectangle { centre: PointMm(0, 0), width_mm: 1828, height_mm: 914 };

    pub fn centre(self) -> PointMm {
        match self {
            Self::Rectangle { centre, .. } | Self::Circle { centre, .. } => centre,
        }
    }

    /// How far inside the edge a point is; negative outside.
    pub fn depth_mm(self, at: PointMm) -> f64 {
        let offset = at.point() - self.centre().point();
        match self {
            Self::Rectangle { width_mm, height_mm, .. } => {
                (f64::from(width_mm) / 2.0 - offset.x.abs()).min(f64::from(height_mm) / 2.0 - offset.y.abs())
            }
            Self::Circle { diameter_mm, .. } => f64::from(diameter_mm) / 2.0 - offset.length(),
        }
    }
}

/// Piece sizes. The publisher gives none, so the defaults are estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sizes {
    pub disc_diameter_mm: u16,
    pub lane_width_mm: u16,
    /// Disc centre to disc centre across a lane of 2, 3 and 4 Sectors.
    pub lane_spans_mm: [u16; 3],
    /// How far a laid lane's span may be from its nominal one.
    pub lane_slack_mm: u16,
}

impl Default for Sizes {
    fn default() -> Self {
        Self { disc_diameter_mm: 90, lane_width_mm: 28, lane_spans_mm: [151, 183, 212], lane_slack_mm: 8 }
    }
}

impl Sizes {
    pub fn disc_radius_mm(self) -> f64 {
        f64::from(self.disc_diameter_mm) / 2.0
    }

    /// An overlap up to this is within what the sizes and the camera can tell, so it is never refused.
    pub(crate) fn tolerance_mm(self) -> f64 {
        f64::from(self.lane_slack_mm) / 2.0
    }

    pub fn span_mm(self, sectors: u8) -> f64 {
        self.lane_spans_mm[usize::from(sectors.clamp(2, 4) - 2)].into()
    }

    /// Whether a lane of this length reaches between two disc centres so far apart.
    pub fn spans(self, sectors: u8, distance_mm: f64) -> bool {
        (distance_mm - self.span_mm(sectors)).abs() <= self.lane_slack_mm.into()
    }
}
