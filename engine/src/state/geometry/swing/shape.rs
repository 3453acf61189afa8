//! A piece's outline, ready for many quick tests.

use kurbo::{Affine, Point};

use crate::state::geometry::clash::{Outline, Piece, overlap_mm};
use crate::vocabulary::{Area, SystemId};

/// The gap kept round whatever is laid or swung, so that rounding to whole millimetres makes no overlap.
const CLEARANCE_MM: f64 = 1.0;
/// Pieces measured by a camera can seem to overlap by this much, and may still be swung apart.
pub(super) const MOST_FORGIVEN_MM: f64 = 10.0;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) piece: Piece,
    /// For a lane, the discs that it is Attached to.
    ends: [Option<SystemId>; 2],
    outline: Outline,
    pub(super) centre: Point,
    pub(super) radius_mm: f64,
}

impl Shape {
    pub(super) fn new(piece: Piece, ends: [Option<SystemId>; 2], outline: Outline) -> Self {
        let (centre, radius_mm) = outline.bounds();
        Self { piece, ends, outline, centre, radius_mm }
    }

    pub(super) fn moved(&self, by: Affine) -> Self {
        Self { outline: self.outline.moved(by), centre: by * self.centre, ..*self }
    }

    pub(super) fn is_within(&self, reach_mm: f64, of: Point) -> bool {
        let (x, y) = (self.centre.x - of.x, self.centre.y - of.y);
        let apart_mm = reach_mm + self.radius_mm + CLEARANCE_MM;
        x * x + y * y < apart_mm * apart_mm
    }

    fn is_attached_to(&self, other: &Self) -> bool {
        matches!(other.piece, Piece::Disc(disc) if self.ends.contains(&Some(disc)))
    }
}

/// Room that a piece needs, where it ends up or on its way.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub(super) shape: Shape,
    /// Where the piece lay before it swung.
    start: Option<Outline>,
}

impl Claim {
    pub(super) fn new(shape: Shape) -> Self {
        Self { shape, start: None }
    }

    /// For a piece that has swung there from `start`.
    pub(super) fn swung(shape: Shape, start: Option<&Shape>) -> Self {
        Self { shape, start: start.map(|it| it.outline) }
    }

    /// How deeply `other` is in the way, if it is.
    #[inline]
    pub(super) fn blocked_by(&self, other: &Shape) -> Option<f64> {
        if self.shape.is_within(other.radius_mm, other.centre) { self.overlap_mm(other) } else { None }
    }

    fn overlap_mm(&self, other: &Shape) -> Option<f64> {
        if self.shape.is_attached_to(other) || other.is_attached_to(&self.shape) {
            return None;
        }
        self.depth_mm(|outline| overlap_mm(outline, other.outline))
    }

    pub(super) fn overhang_mm(&self, area: Option<Area>) -> Option<f64> {
        let is_near =
            |area: &Area| area.depth_mm(self.shape.centre.into()) < self.shape.radius_mm + 2.0 * CLEARANCE_MM;
        area.filter(is_near).and_then(|area| self.depth_mm(|outline| outline.overhang_mm(area)))
    }

    fn depth_mm(&self, measure: impl Fn(Outline) -> f64) -> Option<f64> {
        let depth_mm = measure(self.shape.outline);
        let is_no_worse = |start: Outline| depth_mm <= measure(start).min(MOST_FORGIVEN_MM) + 1e-6;
        (depth_mm > -CLEARANCE_MM && !self.start.is_some_and(is_no_worse)).then_some(depth_mm.max(0.0))
    }
}
