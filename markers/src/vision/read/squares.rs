//! Where a marker might lie, given three, two or one of its finder patterns.

use std::f32::consts::{SQRT_2, TAU};

use super::finder::Finder;
use crate::vision::geometry::{Axes, Homography, Point, point};
use crate::vision::pyramid::Pyramid;

/// From one finder's centre to the next.
const SPAN_MODULES: f32 = 14.0;
const LEAST_OUTLINE: f32 = 0.5;
const TURNS: usize = 72;
/// Bounds the work on a picture that is full of things like finders.
const MOST_PARTNERS: usize = 8;

/// A pose up to turns and flips, with how much its outline looks like a marker's.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub pose: Homography,
    pub outline: f32,
}

impl Square {
    /// The square with this finder in its top left corner.
    fn new(pyramid: &Pyramid, corner: &Finder, axes: Axes) -> Self {
        let centre = corner.centre + axes.apply(point(7.0, 7.0));
        let level = pyramid.level_for(corner.module_px / 1.1);
        let grey = |p: Point| level.grey(centre + axes.apply(p));
        let [a, b, c] = [point(7.0, -7.0), point(-7.0, 7.0), point(7.0, 7.0)].map(grey);
        let cores = (a + b + c - a.max(b).max(c)) / 2.0;
        let sides = [point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0), point(0.0, -1.0)];
        let frame = |reach: f32, along: &[f32]| {
            let side =
                |out: &Point| along.iter().map(|&at| grey(*out * reach + out.normal() * at)).sum::<f32>();
            sides.iter().map(side).sum::<f32>() / (4 * along.len()) as f32
        };
        // Most squares fail on a few points, so those come first.
        let mut outline = (frame(11.3, &[0.0]) - cores) / corner.contrast;
        outline = if outline > 1.0 {
            (frame(11.3, &[-9.0, -5.0, 5.0, 9.0]) - (frame(9.9, &[-8.0, -5.5, 5.5, 8.0]) + cores) / 2.0)
                / corner.contrast
        } else {
            0.0
        };
        Self { pose: Homography::affine(axes, centre), outline }
    }

    fn is_plausible(&self) -> bool {
        self.outline >= LEAST_OUTLINE
    }
}

fn best_first(mut squares: Vec<Square>, most: usize) -> Vec<Square> {
    squares.retain(Square::is_plausible);
    squares.sort_by(|a, b| b.outline.total_cmp(&a.outline));
    squares.truncate(most);
    squares
}

/// The best finders that could be on the same marker as this one. `others` is sorted best first.
fn partners<'a>(finder: &Finder, others: &'a [Finder]) -> Vec<&'a Finder> {
    let fits = |other: &&Finder| {
        let modules = (other.centre - finder.centre) * (2.0 / (finder.module_px + other.module_px));
        (81.0..625.0).contains(&modules.dot(modules))
            && is_near(other.module_px, finder.module_px, 1.45)
            && is_near(other.contrast, finder.contrast, 2.0)
    };
    others.iter().filter(fits).take(MOST_PARTNERS).collect()
}

pub(super) fn is_near(a: f32, b: f32, ratio: f32) -> bool {
    a < b * ratio && b < a * ratio
}

/// Three finders give the whole pose, at any tilt.
pub(super) fn from_three(pyramid: &Pyramid, corner: &Finder, others: &[Finder]) -> Vec<Square> {
    let partners = partners(corner, others);
    let pairs = partners.iter().enumerate().flat_map(|(n, a)| partners[..n].iter().map(move |b| (a, b)));
    let squares = pairs.filter_map(|(a, b)| {
        let axes =
            Axes { x: a.centre - corner.centre, y: b.centre - corner.centre }.scaled(1.0 / SPAN_MODULES);
        let (least, greatest) = axes.stretches();
        let module_px = (corner.module_px + a.module_px + b.module_px) / 3.0;
        (least > 0.42 * greatest && is_near(axes.scale(), module_px, 1.25))
            .then(|| Square::new(pyramid, corner, axes))
    });
    best_first(squares.collect(), 2)
}

/// Two finders give a side or a diagonal; the foreshortening is guessed.
pub(super) fn from_two(pyramid: &Pyramid, corner: &Finder, others: &[Finder]) -> Vec<Square> {
    let mut squares = Vec::new();
    for other in partners(corner, others) {
        let squashed = |ratio: f32| Axes { x: point(1.0, 0.0), y: point(0.0, ratio) };
        for shape in [squashed(1.0), squashed(0.87), squashed(0.75), corner.axes, other.axes] {
            let span = shape.inverse().apply(other.centre - corner.centre) * (1.0 / SPAN_MODULES);
            let diagonal = span.turned(point(1.0, -1.0).unit()) * (1.0 / SQRT_2);
            let poses = [span, -span.normal(), diagonal].map(|heading| shape.after(Axes::rotation(heading)));
            let sized = poses.into_iter().filter(|axes| is_near(axes.scale(), corner.module_px, 1.25));
            squares.extend(sized.map(|axes| Square::new(pyramid, corner, axes)));
        }
    }
    best_first(squares, 3)
}

/// One finder is enough once the table's plane gives a module's shape there: only the turn is unknown.
pub(super) fn from_one(pyramid: &Pyramid, corner: &Finder, module: Axes) -> Vec<Square> {
    let turned = |turn: f32| {
        Square::new(pyramid, corner, module.after(Axes::rotation(Point::heading(turn * TAU / TURNS as f32))))
    };
    let outlines: [f32; TURNS] = std::array::from_fn(|turn| turned(turn as f32).outline);
    let peaks = (0..TURNS).filter_map(|turn| {
        let [before, at, after] = [TURNS - 1, 0, 1].map(|step| outlines[(turn + step) % TURNS]);
        let shift = 0.5 * (after - before) / (2.0 * at - before - after);
        (at >= LEAST_OUTLINE && at > before && at >= after)
            .then(|| Square { outline: at, ..turned(turn as f32 + shift) })
    });
    best_first(peaks.collect(), 2)
}
