//! How a whole table has been turned and shifted.

use viewscreen_engine::PointMm;

/// A turn about one point, which then goes to another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub(super) from: PointMm,
    pub(super) to: PointMm,
    pub(super) radians: f64,
}

impl Motion {
    /// The one that takes the first of each pair nearest to the second.
    pub(super) fn fitting(pairs: &[(PointMm, PointMm)]) -> Self {
        let middle = |side: fn(&(PointMm, PointMm)) -> PointMm| {
            let mean = |axis: fn(PointMm) -> i32| {
                pairs.iter().map(|it| f64::from(axis(side(it)))).sum::<f64>() / pairs.len().max(1) as f64
            };
            PointMm::nearest(mean(|it| it.0), mean(|it| it.1))
        };
        let (from, to) = (middle(|it| it.0), middle(|it| it.1));
        let (cross, dot) = pairs.iter().fold((0.0_f64, 0.0), |(cross, dot), &(old, new)| {
            let ([x, y], [u, v]) = (offset(from, old), offset(to, new));
            (cross + x * v - y * u, dot + x * u + y * v)
        });
        Self { from, to, radians: cross.atan2(dot) }
    }

    pub(super) fn of(self, at: PointMm) -> PointMm {
        let ([x, y], (sin, cos)) = (offset(self.from, at), self.radians.sin_cos());
        PointMm::nearest(f64::from(self.to.0) + cos * x - sin * y, f64::from(self.to.1) + sin * x + cos * y)
    }

    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, radians: -self.radians }
    }

    pub(super) fn turned(self, degrees: impl Into<f64>) -> i16 {
        (degrees.into() + self.radians.to_degrees()).round().rem_euclid(360.0) as i16
    }
}

fn offset(from: PointMm, to: PointMm) -> [f64; 2] {
    [f64::from(to.0) - f64::from(from.0), f64::from(to.1) - f64::from(from.1)]
}
