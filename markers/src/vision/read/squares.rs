//! Where a marker might lie, given three, two or one of its finder patterns.

use std::f32::consts::{SQRT_2, TAU};
use std::sync::LazyLock;

use glam::{Mat2, Vec2, mat2, vec2};

use super::finder::Finder;
use crate::vision::geometry::{Homography, Stretch, rotation};
use crate::vision::probes::Probes;
use crate::vision::pyramid::{Level, Pyramid};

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

/// Points on a square with a finder at the origin: the other three corners' cores, the middle of each side's
/// border, more of the border, and the modules just inside it.
fn outline_points() -> impl Iterator<Item = Vec2> {
    let frame = |reach: f32, along: &'static [f32]| {
        let sides = [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)];
        sides.into_iter().flat_map(move |out| along.iter().map(move |&at| out * reach + out.perp() * at))
    };
    let cores = [vec2(7.0, -7.0), vec2(-7.0, 7.0), vec2(7.0, 7.0)].into_iter();
    let border = frame(11.3, &[0.0]).chain(frame(11.3, &[-9.0, -5.0, 5.0, 9.0]));
    cores.chain(border).chain(frame(9.9, &[-8.0, -5.5, 5.5, 8.0])).map(|p| p + vec2(7.0, 7.0))
}

/// Most squares fail on this many of those points.
const GLANCE: usize = 7;

static OUTLINE: LazyLock<Probes> = LazyLock::new(|| Probes::new(outline_points()));
static GLANCES: LazyLock<Probes> = LazyLock::new(|| {
    let glance = |turn| outline_points().take(GLANCE).map(move |p| p.rotate(heading(turn as f32)));
    Probes::new((0..TURNS).flat_map(glance))
});

fn heading(turn: f32) -> Vec2 {
    Vec2::from_angle(turn * TAU / TURNS as f32)
}

/// The mean of the darker two cores: the third corner has none.
fn cores(greys: &[f32]) -> f32 {
    (greys[0] + greys[1] + greys[2] - greys[0].max(greys[1]).max(greys[2])) / 2.0
}

fn passes_glance(greys: &[f32], corner: &Finder) -> bool {
    greys[3..GLANCE].iter().sum::<f32>() / 4.0 - cores(greys) > corner.contrast
}

fn level_for<'a>(pyramid: &'a Pyramid, finder: &Finder) -> &'a Level<'a> {
    pyramid.level_for(finder.module_px / 1.1)
}

impl Square {
    /// The square with this finder in its top left corner.
    fn new(pyramid: &Pyramid, corner: &Finder, axes: Mat2) -> Self {
        let mut greys = [0.0; GLANCE + 32];
        OUTLINE.read(level_for(pyramid, corner), &Homography::affine(axes, corner.centre), &mut greys);
        let [border, inside] =
            [GLANCE, GLANCE + 16].map(|start| greys[start..start + 16].iter().sum::<f32>() / 16.0);
        let outline = (border - (inside + cores(&greys)) / 2.0) / corner.contrast;
        Self {
            pose: Homography::affine(axes, corner.centre + axes * Vec2::splat(7.0)),
            outline: if passes_glance(&greys, corner) { outline } else { 0.0 },
        }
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
        let axes = mat2(a.centre - corner.centre, b.centre - corner.centre) / SPAN_MODULES;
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
        let squashed = |ratio: f32| mat2(vec2(1.0, 0.0), vec2(0.0, ratio));
        for shape in [squashed(1.0), squashed(0.87), squashed(0.75), corner.axes, other.axes] {
            let span = shape.inverse() * (other.centre - corner.centre) / SPAN_MODULES;
            let diagonal = span.rotate(vec2(1.0, -1.0).normalize_or_zero()) * (1.0 / SQRT_2);
            let poses = [span, -span.perp(), diagonal].map(|heading| shape * rotation(heading));
            let sized = poses.into_iter().filter(|axes| is_near(axes.scale(), corner.module_px, 1.25));
            squares.extend(sized.map(|axes| Square::new(pyramid, corner, axes)));
        }
    }
    best_first(squares, 3)
}

/// One finder is enough once the table's plane gives a module's shape there: only the turn is unknown.
pub(super) fn from_one(pyramid: &Pyramid, corner: &Finder, module: Mat2) -> Vec<Square> {
    let turned = |turn: f32| Square::new(pyramid, corner, module * rotation(heading(turn)));
    let glances = GLANCES.greys(level_for(pyramid, corner), &Homography::affine(module, corner.centre));
    let outlines: [f32; TURNS] = std::array::from_fn(|turn| {
        if passes_glance(&glances[turn * GLANCE..], corner) { turned(turn as f32).outline } else { 0.0 }
    });
    let peaks = (0..TURNS).filter_map(|turn| {
        let [before, at, after] = [TURNS - 1, 0, 1].map(|step| outlines[(turn + step) % TURNS]);
        let shift = 0.5 * (after - before) / (2.0 * at - before - after);
        (at >= LEAST_OUTLINE && at > before && at >= after)
            .then(|| Square { outline: at, ..turned(turn as f32 + shift) })
    });
    best_first(peaks.collect(), 2)
}
