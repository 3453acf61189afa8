//! What glam lacks for points, linear maps and homographies in the plane.

use glam::{Mat2, Mat3, Vec2, mat2, mat3};

/// The origin, if there are none.
pub(super) fn centroid(points: impl IntoIterator<Item = Vec2>) -> Vec2 {
    let (sum, count) = points.into_iter().fold((Vec2::ZERO, 0.0), |(sum, n), p| (sum + p, n + 1.0));
    sum / f32::max(count, 1.0)
}

/// Distance to the nearest point of the segment between two others.
pub(super) fn distance_to_segment(at: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = to - from;
    let share = (at - from).dot(along) / along.length_squared().max(f32::EPSILON);
    at.distance(from + along * share.clamp(0.0, 1.0))
}

/// The turn and enlargement that takes the x axis to `heading`.
pub(super) fn rotation(heading: Vec2) -> Mat2 {
    mat2(heading, heading.perp())
}

pub(super) trait Stretch {
    /// The geometric mean of the two stretches.
    fn scale(self) -> f32;
    /// The least and the greatest stretch in any direction.
    fn stretches(self) -> (f32, f32);
}

impl Stretch for Mat2 {
    fn scale(self) -> f32 {
        self.determinant().abs().sqrt()
    }

    fn stretches(self) -> (f32, f32) {
        let (x, y) = (self.x_axis, self.y_axis.perp());
        let (turning, flipping) = ((x - y).length(), (x + y).length());
        ((turning - flipping).abs() / 2.0, (turning + flipping) / 2.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Homography(pub Mat3);

impl Homography {
    pub(super) const IDENTITY: Self = Self(Mat3::IDENTITY);

    pub(super) fn from_rows(rows: [[f32; 3]; 3]) -> Self {
        Self(Mat3::from_cols_array_2d(&rows).transpose())
    }

    pub(super) fn affine(axes: Mat2, origin: Vec2) -> Self {
        Self(mat3(axes.x_axis.extend(0.0), axes.y_axis.extend(0.0), origin.extend(1.0)))
    }

    /// Not positive at or beyond the horizon.
    pub(super) fn depth(&self, p: Vec2) -> f32 {
        self.0.row(2).dot(p.extend(1.0))
    }

    #[inline(always)]
    pub(super) fn apply(&self, p: Vec2) -> Vec2 {
        let image = self.0 * p.extend(1.0);
        image.truncate() / image.z
    }

    /// Where (0, 0) lands.
    pub(super) fn origin(&self) -> Vec2 {
        self.apply(Vec2::ZERO)
    }

    /// The linear map that this one resembles near `p`.
    pub(super) fn axes_at(&self, p: Vec2) -> Mat2 {
        let image = self.apply(p);
        let [x, y] = [self.0.x_axis, self.0.y_axis].map(|column| column.truncate() - image * column.z);
        mat2(x, y) / self.depth(p)
    }

    /// This map applied after `first`.
    pub(super) fn after(&self, first: &Self) -> Self {
        Self(self.0 * first.0)
    }

    /// In double precision, since its entries differ in size by many orders.
    pub(super) fn inverse(&self) -> Self {
        Self(self.0.as_dmat3().inverse().as_mat3())
    }
}
