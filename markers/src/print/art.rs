//! Vector artwork in millimetres, y down. The PDF writer and the rasteriser both draw from it.

use kurbo::Affine;
use tiny_skia::{Path, PathBuilder, Rect};

use super::text::Run;

pub(crate) type Rgb = [u8; 3];
pub(crate) type Point = [f32; 2];

pub(crate) const BLACK: Rgb = [0, 0, 0];
pub(crate) const WHITE: Rgb = [255, 255, 255];
pub(crate) const INK: Rgb = [22, 30, 52];
pub(crate) const GREY: Rgb = [112, 120, 136];

#[derive(Clone)]
pub(crate) enum Shape {
    Fill(Path),
    Line { path: Path, width_mm: f32, dash_mm: Option<[f32; 2]> },
    Text(Run),
}

#[derive(Clone)]
pub(crate) struct Mark {
    pub(crate) shape: Shape,
    pub(crate) colour: Rgb,
    pub(crate) place: Affine,
}

/// Opaque marks, back to front. An outline with no extent is `None`, and draws nothing.
#[derive(Clone, Default)]
pub(crate) struct Art {
    pub(crate) marks: Vec<Mark>,
}

impl Art {
    pub(crate) fn fill(&mut self, path: Option<Path>, colour: Rgb) {
        self.push(path.map(Shape::Fill), colour, Affine::IDENTITY);
    }

    pub(crate) fn line(&mut self, path: Option<Path>, width_mm: f32, colour: Rgb) {
        let shape = path.map(|path| Shape::Line { path, width_mm, dash_mm: None });
        self.push(shape, colour, Affine::IDENTITY);
    }

    pub(crate) fn dashes(&mut self, path: Option<Path>, width_mm: f32, dash_mm: [f32; 2], colour: Rgb) {
        let shape = path.map(|path| Shape::Line { path, width_mm, dash_mm: Some(dash_mm) });
        self.push(shape, colour, Affine::IDENTITY);
    }

    /// The hairline to cut along.
    pub(crate) fn cut_guide(&mut self, path: Option<Path>) {
        self.line(path, 0.15, INK);
    }

    pub(crate) fn add(&mut self, other: Self, place: Affine) {
        let placed = |mark: Mark| Mark { place: place * mark.place, ..mark };
        self.marks.extend(other.marks.into_iter().map(placed));
    }

    pub(crate) fn add_at(&mut self, other: Self, at: Point) {
        self.add(other, shift(at));
    }

    pub(crate) fn scaled(self, scale: f32) -> Self {
        let mut art = Self::default();
        art.add(self, Affine::scale(scale.into()));
        art
    }

    pub(super) fn push(&mut self, shape: Option<Shape>, colour: Rgb, place: Affine) {
        self.marks.extend(shape.map(|shape| Mark { shape, colour, place }));
    }
}

pub(super) fn shift([x, y]: Point) -> Affine {
    Affine::translate((f64::from(x), f64::from(y)))
}

/// `share` of `over` and the rest of `base`.
pub(crate) fn mix(base: Rgb, over: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|c| (f32::from(base[c]) * (1.0 - share) + f32::from(over[c]) * share).round() as u8)
}

/// The point at `radius` from the origin, `degrees` clockwise from the top.
pub(crate) fn on_dial(radius: f32, degrees: f32) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [radius * sin, -radius * cos]
}

pub(crate) fn circle([x, y]: Point, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}

pub(crate) fn rectangle([x, y]: Point, width: f32, height: f32) -> Option<Path> {
    Rect::from_xywh(x - width / 2.0, y - height / 2.0, width, height).map(PathBuilder::from_rect)
}

pub(crate) fn polyline(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    trace(points).finish()
}

pub(crate) fn polygon(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    let mut builder = trace(points);
    builder.close();
    builder.finish()
}

/// Points along an arc about `centre`, between two readings of [`on_dial`], close enough to look smooth.
pub(crate) fn arc([x, y]: Point, radius: f32, from_deg: f32, to_deg: f32) -> impl Iterator<Item = Point> {
    let steps = ((to_deg - from_deg).abs() / 3.0).ceil().clamp(1.0, 120.0) as u16;
    (0..=steps).map(move |step| {
        let [dx, dy] = on_dial(radius, from_deg + (to_deg - from_deg) * f32::from(step) / f32::from(steps));
        [x + dx, y + dy]
    })
}

/// The corners of a regular polygon, the first at `first_deg` on the dial.
pub(crate) fn corners([x, y]: Point, radius: f32, count: u8, first_deg: f32) -> impl Iterator<Item = Point> {
    (0..count).map(move |corner| {
        let [dx, dy] = on_dial(radius, first_deg + 360.0 * f32::from(corner) / f32::from(count));
        [x + dx, y + dy]
    })
}

fn trace(points: impl IntoIterator<Item = Point>) -> PathBuilder {
    let mut builder = PathBuilder::new();
    for [x, y] in points {
        if builder.is_empty() {
            builder.move_to(x, y);
        } else {
            builder.line_to(x, y);
        }
    }
    builder
}
