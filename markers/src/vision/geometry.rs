//! Points, linear maps and homographies in the plane.

use std::ops::{Add, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(super) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit vector at an angle from x towards y.
    pub(super) fn heading(radians: f32) -> Self {
        let (sin, cos) = radians.sin_cos();
        point(cos, sin)
    }

    pub(super) fn mean(points: impl IntoIterator<Item = Self>) -> Self {
        let (sum, count) = points.into_iter().fold((Self::default(), 0.0), |(sum, n), p| (sum + p, n + 1.0));
        sum * (1.0 / f32::max(count, 1.0))
    }

    pub(super) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub(super) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub(super) fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    /// Distance to the nearest point of the segment between two others.
    pub(super) fn distance_to_segment(self, from: Self, to: Self) -> f32 {
        let along = to - from;
        let share = (self - from).dot(along) / along.dot(along).max(f32::EPSILON);
        self.distance(from + along * share.clamp(0.0, 1.0))
    }

    pub(super) fn radians(self) -> f32 {
        self.y.atan2(self.x)
    }

    pub(super) fn unit(self) -> Self {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    /// A quarter turn from x towards y.
    pub(super) fn normal(self) -> Self {
        point(-self.y, self.x)
    }

    /// Turned and scaled as `by` is from the x axis.
    pub(super) fn turned(self, by: Self) -> Self {
        self * by.x + self.normal() * by.y
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f32; 2] {
    fn from(p: Point) -> Self {
        [p.x, p.y]
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        point(-self.x, -self.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// A linear map, as the images of the two unit vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axes {
    pub x: Point,
    pub y: Point,
}

impl Axes {
    pub(super) fn rotation(heading: Point) -> Self {
        Self { x: heading, y: heading.normal() }
    }

    pub(super) fn apply(self, p: Point) -> Point {
        self.x * p.x + self.y * p.y
    }

    /// This map applied after `first`.
    pub(super) fn after(self, first: Self) -> Self {
        Self { x: self.apply(first.x), y: self.apply(first.y) }
    }

    pub(super) fn scaled(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    pub(super) fn determinant(self) -> f32 {
        self.x.cross(self.y)
    }

    pub(super) fn inverse(self) -> Self {
        Self { x: point(self.y.y, -self.x.y), y: point(-self.y.x, self.x.x) }.scaled(1.0 / self.determinant())
    }

    /// The geometric mean of the two stretches.
    pub(super) fn scale(self) -> f32 {
        self.determinant().abs().sqrt()
    }

    /// The least and the greatest stretch in any direction.
    pub(super) fn stretches(self) -> (f32, f32) {
        let (turning, flipping) = ((self.x - self.y.normal()).length(), (self.x + self.y.normal()).length());
        ((turning - flipping).abs() / 2.0, (turning + flipping) / 2.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Homography(pub [[f32; 3]; 3]);

impl Homography {
    pub(super) fn affine(axes: Axes, origin: Point) -> Self {
        Self([[axes.x.x, axes.y.x, origin.x], [axes.x.y, axes.y.y, origin.y], [0.0, 0.0, 1.0]])
    }

    /// Not positive at or beyond the horizon.
    pub(super) fn depth(&self, p: Point) -> f32 {
        self.0[2][0] * p.x + self.0[2][1] * p.y + self.0[2][2]
    }

    #[inline(always)]
    pub(super) fn apply(&self, p: Point) -> Point {
        let [x, y, depth] = self.0;
        let row = |[a, b, c]: [f32; 3]| a * p.x + b * p.y + c;
        point(row(x), row(y)) * (1.0 / row(depth))
    }

    /// Where (0, 0) lands.
    pub(super) fn origin(&self) -> Point {
        self.apply(Point::default())
    }

    /// The linear map that this one resembles near `p`.
    pub(super) fn axes_at(&self, p: Point) -> Axes {
        let (image, m) = (self.apply(p), &self.0);
        let column = |k: usize| point(m[0][k], m[1][k]) - image * m[2][k];
        Axes { x: column(0), y: column(1) }.scaled(1.0 / self.depth(p))
    }

    /// This map applied after `first`.
    pub(super) fn after(&self, first: &Self) -> Self {
        Self(self.0.map(|row| std::array::from_fn(|c| (0..3).map(|k| row[k] * first.0[k][c]).sum())))
    }

    pub(super) fn inverse(&self) -> Self {
        let at = |r: usize, c: usize| f64::from(self.0[r % 3][c % 3]);
        let cofactor = |r, c| at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1);
        let determinant: f64 = (0..3).map(|c| at(0, c) * cofactor(0, c)).sum();
        Self(std::array::from_fn(|r| std::array::from_fn(|c| (cofactor(c, r) / determinant) as f32)))
    }
}
