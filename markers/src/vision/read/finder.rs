//! Tells which dark spots look like a QR finder pattern, and of what size.

use std::f32::consts::{FRAC_PI_4, FRAC_PI_8};
use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x16, i32x8};
use glam::{Mat2, Vec2, vec2};

use super::blur::edge;
use super::spots::dark_spots;
use crate::vision::geometry::{Stretch, rotation};
use crate::vision::pyramid::{Area, Level};
use crate::vision::simd::dot_i16;

const SIDE: usize = 16;
/// One octave and a little more, so that the pyramid's levels overlap.
pub(super) const MODULES_PX: [f32; 6] = [0.95, 1.12, 1.32, 1.55, 1.83, 2.15];
const BLUR_PX: f32 = 0.65;
/// Nested squares, as half their side in modules and the light that they add.
const FINDER: &[(f32, f32)] = &[(3.5, -1.0), (2.5, 1.0), (1.5, -1.0)];
const BLOT: &[(f32, f32)] = &[(2.9, -1.0)];
/// A spot loses score unless it is this much more like a finder than like a blot.
const CLEAR_RING: f32 = 0.1;
/// The pattern and most of its light surround.
const REACH_MODULES: f32 = 4.4;
/// Stencils have this length, as vectors.
const UNIT: f32 = 4096.0;
const LEAST_ROUND_SCORE: f32 = 0.35;
const LEAST_SCORE: f32 = 0.5;

type Window = [i16; SIDE * SIDE];

#[derive(Clone, Copy, Debug)]
pub(super) struct Finder {
    /// In the picture's pixels.
    pub centre: Vec2,
    /// Roughly what a module looks like, give or take a quarter turn.
    pub axes: Mat2,
    pub module_px: f32,
    /// Correlation with the best stencil, less if its ring is faint.
    pub score: f32,
    /// The standard deviation of its greys.
    pub contrast: f32,
}

/// The stencils for one size of module.
struct Size {
    mask: Window,
    area: f32,
    /// The whole rows that the mask touches.
    within: Range<usize>,
    /// The mean over all turns, as a cheap first test.
    round: Window,
    solid: Window,
    posed: Vec<(Mat2, Window)>,
}

static SIZES: LazyLock<[Size; 6]> = LazyLock::new(|| MODULES_PX.map(Size::new));

pub(super) fn finders(level: &Level, area: &Area) -> Vec<Finder> {
    // The smallest size is better seen on the level below, if there is one.
    let (spots, sizes, mut found) =
        (dark_spots(level, area), &SIZES[usize::from(level.step > 1)..], Vec::new());
    dispatch!(fearless_simd::Level::new(), simd => for &spot in &spots {
        if let Some((axes, score, contrast)) = best_stencil(simd, sizes, &window(level, spot)) {
            let axes = axes * level.step as f32;
            found.push(Finder {
                centre: level.enlarge(spot),
                axes,
                module_px: axes.scale(),
                score,
                contrast,
            });
        }
    });
    found
}

/// The greys round a spot, interpolated so that it is exactly in the middle.
#[inline(always)]
fn window(level: &Level, spot: Vec2) -> Window {
    let corner = spot - vec2(7.5, 7.5);
    let (left, top) = (corner.x.floor(), corner.y.floor());
    let (across, down) = (((corner.x - left) * 16.0) as u16, ((corner.y - top) * 16.0) as u16);
    let mix =
        |a: u16, b: u16, at: u16| a.wrapping_mul(16u16.wrapping_sub(at)).wrapping_add(b.wrapping_mul(at));
    let (left, mut rows) = (left as isize, [[0; SIDE]; SIDE + 1]);
    for (y, mixed) in (top as isize..).zip(&mut rows) {
        let row = level.row(y.clamp(0, level.height as isize - 1) as usize);
        let clamped: [u8; SIDE + 1];
        let pixels = match row.get(left as usize..).and_then(<[u8]>::first_chunk) {
            Some(pixels) => pixels,
            None => {
                clamped = std::array::from_fn(|x| {
                    row[(left + x as isize).clamp(0, row.len() as isize - 1) as usize]
                });
                &clamped
            }
        };
        for x in 0..SIDE {
            mixed[x] = mix(pixels[x].into(), pixels[x + 1].into(), across);
        }
    }
    let (rows, mut window) = (rows.as_flattened(), [0; SIDE * SIDE]);
    for ((grey, &upper), &lower) in window.iter_mut().zip(rows).zip(&rows[SIDE..]) {
        *grey = (mix(upper, lower, down) >> 6) as i16;
    }
    window
}

/// The best stencil's axes, its score, and the window's contrast.
#[inline(always)]
fn best_stencil<S: Simd>(simd: S, sizes: &[Size], window: &Window) -> Option<(Mat2, f32, f32)> {
    let (mut lengths, mut round_scores, mut ring_scores) = ([0.0; 6], [0.0; 6], [0.0; 6]);
    for (index, size) in sizes.iter().enumerate() {
        let [sum, squares, round, solid] = size.sums(simd, window);
        lengths[index] = (squares - sum * sum / size.area).max(1.0).sqrt();
        round_scores[index] = round / (UNIT * lengths[index]);
        let solid_score = solid / (UNIT * lengths[index]);
        ring_scores[index] = (round_scores[index] - solid_score).min(CLEAR_RING) - CLEAR_RING;
        round_scores[index] += ring_scores[index];
    }
    let bar = round_scores.iter().fold(LEAST_ROUND_SCORE, |bar, score| bar.max(score - 0.12));
    let (mut best, mut best_score) = (None, LEAST_SCORE);
    for (index, size) in sizes.iter().enumerate().filter(|&(index, _)| round_scores[index] >= bar) {
        let (mut likest, mut most): (usize, i32) = (0, i32::MIN);
        for (pose, (_, stencil)) in size.posed.iter().enumerate() {
            let product = dot_i16(simd, &window[size.within.clone()], &stencil[size.within.clone()]);
            (likest, most) = if product > most { (pose, product) } else { (likest, most) };
        }
        let score = most as f32 / (UNIT * lengths[index]) + ring_scores[index];
        if score > best_score {
            (best, best_score) =
                (Some((size.posed[likest].0, score, lengths[index] / size.area.sqrt() / 4.0)), score);
        }
    }
    best
}

impl Size {
    /// In one pass: the sum of the greys inside the mask, of their squares, and their products with two stencils.
    #[inline(always)]
    fn sums<S: Simd>(&self, simd: S, window: &Window) -> [f32; 4] {
        let [mut sum, mut squares, mut round, mut solid] = [i32x8::splat(simd, 0); 4];
        for y in self.within.start / SIDE..(self.within.end / SIDE).min(SIDE) {
            let (greys, mask) = (row(simd, window, y), row(simd, &self.mask, y));
            sum += simd.pairwise_dot_product_i16x16(greys, mask);
            squares += simd.pairwise_dot_product_i16x16(greys, greys * mask);
            round += simd.pairwise_dot_product_i16x16(greys, row(simd, &self.round, y));
            solid += simd.pairwise_dot_product_i16x16(greys, row(simd, &self.solid, y));
        }
        [sum.reduce_sum(), squares.reduce_sum(), round.reduce_sum(), solid.reduce_sum()]
            .map(|total| total as f32)
    }

    fn new(module_px: f32) -> Self {
        let mask = std::array::from_fn(|at| i16::from(offset(at).length() <= REACH_MODULES * module_px));
        let turns = [0.0, 1.0, 2.0, 3.0].map(|turn| rotation(Vec2::from_angle(turn * FRAC_PI_8)) * module_px);
        let rounded = |squares| {
            let drawn = turns.map(|axes| draw(axes, squares));
            stencil(std::array::from_fn(|at| drawn.iter().map(|greys| greys[at]).sum()), &mask)
        };
        let tilted =
            [0.0, 1.0, 2.0, 3.0].into_iter().flat_map(|way| turns.map(|turn| squash(way * FRAC_PI_4) * turn));
        let posed =
            turns.into_iter().chain(tilted).map(|axes| (axes, stencil(draw(axes, FINDER), &mask))).collect();
        let area = mask.iter().map(|&inside| f32::from(inside)).sum();
        let blank = mask.iter().take_while(|&&inside| inside == 0).count() / SIDE * SIDE;
        Self {
            mask,
            area,
            within: blank..SIDE * SIDE - blank,
            round: rounded(FINDER),
            solid: rounded(BLOT),
            posed,
        }
    }
}

#[inline(always)]
fn row<S: Simd>(simd: S, window: &Window, y: usize) -> i16x16<S> {
    i16x16::load_array(simd, window.as_chunks().0[y])
}

/// The foreshortening of a table seen at about 45 degrees, keeping area.
fn squash(radians: f32) -> Mat2 {
    let turn = rotation(Vec2::from_angle(radians));
    turn * Mat2::from_diagonal(vec2(0.84, 1.0 / 0.84)) * turn.inverse()
}

fn offset(at: usize) -> Vec2 {
    vec2((at % SIDE) as f32 - 7.5, (at / SIDE) as f32 - 7.5)
}

/// A square blurs separately in x and y.
fn draw(axes: Mat2, squares: &[(f32, f32)]) -> [f32; SIDE * SIDE] {
    let (to_modules, blur) = (axes.inverse(), BLUR_PX / axes.scale());
    std::array::from_fn(|at| {
        let p = to_modules * offset(at);
        let square = |half: f32| edge((half - p.x.abs()) / blur) * edge((half - p.y.abs()) / blur);
        squares.iter().map(|&(half, light)| light * square(half)).sum()
    })
}

/// Zero outside the mask, with no mean and a fixed length.
fn stencil(greys: [f32; SIDE * SIDE], mask: &Window) -> Window {
    let inside = || greys.iter().zip(mask).filter(|&(_, &inside)| inside == 1).map(|(&grey, _)| grey);
    let mean = inside().sum::<f32>() / inside().count() as f32;
    let gain = UNIT / inside().map(|grey| (grey - mean).powi(2)).sum::<f32>().sqrt();
    let mut carry = 0.0;
    std::array::from_fn(|at| {
        // Rounding errors are carried along, so that a bright window adds nothing to a score.
        let exact = (greys[at] - mean) * gain + carry;
        let rounded = (exact + 0.5f32.copysign(exact)) as i16 * mask[at];
        carry = if mask[at] == 1 { exact - f32::from(rounded) } else { carry };
        rounded
    })
}
