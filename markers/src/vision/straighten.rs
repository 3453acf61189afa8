//! The table from straight above and in a standard light, as the networks take it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x16};
use glam::{Vec2, vec2};

use super::View;
use super::geometry::Homography;
use super::network::{BLANK, Grid};
use super::numeric::{mean, median, quantile};
use super::read::Reading;
use crate::Picture;

/// What the markers' paper is brought to, out of 255. The networks were trained at this level.
const PAPER_LEVEL: f32 = 215.0;
/// The lens is as good as straight over this many cells, which also fill a vector.
const BLOCK: usize = 16;
const MOST_TAPS: usize = 5;

/// The colour of white paper in one picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct PaperWhite([f32; 3]);

impl PaperWhite {
    /// For a picture in which no marker has been read.
    pub(super) fn guess(view: &View) -> Self {
        Self(
            [quantile(view.picture.luma().iter().step_by(61).map(|&level| f32::from(level)), 0.998).max(20.0);
                3],
        )
    }

    pub(super) fn level(self) -> f32 {
        mean(self.0)
    }

    /// From the markers' white borders. Most of them must be clear of plastic and glare.
    pub(super) fn of(view: &View, readings: &[Reading]) -> Option<Self> {
        let rgb = view.picture.rgb().as_chunks::<3>().0;
        let border = |reading: &Reading| {
            let places = (-5..5_i8).map(|step| vec2(2.3 * f32::from(step), 11.4));
            let sides = places.flat_map(|at| [at, at.perp(), -at, -at.perp()]);
            let colours =
                Vec::from_iter(sides.map(|at| rgb[nearest(view, reading.pose.apply(at))].map(f32::from)));
            let tint = [0, 1, 2]
                .map(|k| median(colours.iter().map(|colour| (colour[k] + 1.0) / (mean(*colour) + 1.0))));
            tint.map(|share| share * reading.clarity.white)
        };
        let borders = Vec::from_iter(readings.iter().filter(|it| it.is_marked).map(border));
        let level = |k: usize| median(borders.iter().map(|border| border[k])).clamp(20.0, 255.0);
        (!borders.is_empty()).then(|| Self([0, 1, 2].map(level)))
    }
}

/// A part of the table as a network takes it: red, green, blue and `lean`. What is out of view is black.
pub(super) fn straighten(
    view: &View,
    white: PaperWhite,
    mm_from_cell: &Homography,
    [width, height]: [usize; 2],
    lean: f32,
) -> Grid<u8> {
    let mut grid = Grid::filled(width, height, &BLANK);
    let pixel = |x: usize, y: usize| {
        let mm = mm_from_cell.apply(vec2(x as f32, y as f32));
        view.mapping.to_pixel(mm.into()).map_or(vec2(-1e6, -1e6), Vec2::from)
    };
    let (gains, lean) = (white.0.map(|level| PAPER_LEVEL / level), (100.0 * lean.min(2.5)).round() as i32);
    dispatch!(Level::new(), simd => for top in (0..height).step_by(BLOCK) {
        for left in (0..width).step_by(BLOCK) {
            let corners = [(0, 0), (BLOCK, 0), (0, BLOCK), (BLOCK, BLOCK)].map(|(x, y)| pixel(left + x, top + y));
            for (y, colours) in (top..height).zip(&sample(simd, &view.picture, corners)) {
                let mut cells = i32x16::splat(simd, lean << 24);
                for k in 0..3 {
                    cells |= (colours[k] * gains[k] + 0.5).min(255.0).to_int::<i32x16<_>>() << (8 * k as u32);
                }
                let stored = grid.cells_mut(left, y, BLOCK.min(width - left)).as_chunks_mut().0;
                for (stored, cell) in stored.iter_mut().zip(cells.to_array()) {
                    *stored = cell.to_le_bytes();
                }
            }
        }
    });
    grid
}

/// The red, green and blue of each row of a block of cells, given the pixels at its corners. A cell that is smaller
/// than a pixel is interpolated, and a larger one is the mean of several.
#[inline(always)]
fn sample<S: Simd>(simd: S, picture: &Picture, [a, b, c, d]: [Vec2; 4]) -> [[f32x16<S>; 3]; BLOCK] {
    let (across, down) = ((b - a) * (1.0 / BLOCK as f32), (c - a) * (1.0 / BLOCK as f32));
    let twist = (d - c - (b - a)) * (1.0 / (BLOCK * BLOCK) as f32);
    let taps = [across, down].map(|step| ((step.length() + 0.55) as usize).clamp(1, MOST_TAPS));
    let (is_interpolated, zero) = (taps == [1, 1], f32x16::splat(simd, 0.0));
    let (rgb, last) = (picture.rgb(), vec2(picture.width() as f32 - 1.0, picture.height() as f32 - 1.0));
    let (mut sums, Some(last_word)) = ([[zero; 3]; BLOCK], rgb.len().checked_sub(4)) else {
        return [[zero; 3]; BLOCK];
    };
    let columns = f32x16::load_array(simd, std::array::from_fn(|column| column as f32));
    let [taps_across, taps_down] = if is_interpolated { [2, 2] } else { taps };
    for tap in 0..taps_across * taps_down {
        let tap = vec2((tap % taps_across) as f32, (tap / taps_across) as f32);
        let aside = |tap: f32, count: usize| (tap + 0.5) / count as f32 - 0.5;
        let offset = if is_interpolated {
            tap
        } else {
            across * aside(tap.x, taps_across) + down * aside(tap.y, taps_down) + Vec2::splat(0.5)
        };
        // Each stage covers the whole block, since a vector load would wait for single values that were only just stored.
        let (mut words, mut weights) = ([[0; BLOCK]; BLOCK], [zero; BLOCK]);
        for row in 0..BLOCK {
            let (start, step) = (a + down * row as f32, across + twist * row as f32);
            let (x, y) = (columns.mul_add(step.x, start.x), columns.mul_add(step.y, start.y));
            let is_inside = x.simd_ge(0.0) & y.simd_ge(0.0) & x.simd_lt(last.x) & y.simd_lt(last.y);
            let left = (x + offset.x).max_precise(0.0).min(last.x).trunc();
            let top = (y + offset.y).max_precise(0.0).min(last.y).trunc();
            let weight = if is_interpolated {
                ((x - left).abs() - 1.0) * ((y - top).abs() - 1.0)
            } else {
                zero + 1.0 / (taps_across * taps_down) as f32
            };
            weights[row] = is_inside.select(weight, zero);
            words[row] = ((top.to_int::<i32x16<S>>() * picture.width() as i32 + left.to_int::<i32x16<S>>())
                * 3)
            .to_array();
        }
        for word in words.as_flattened_mut() {
            let at = (*word as u32 as usize).min(last_word);
            *word = rgb[at..].first_chunk().map_or(0, |&bytes| i32::from_le_bytes(bytes));
        }
        for row in 0..BLOCK {
            for (k, sum) in sums[row].iter_mut().enumerate() {
                let levels: f32x16<S> =
                    ((i32x16::load_array(simd, words[row]) >> (8 * k as u32)) & 255).to_float();
                *sum = levels.mul_add(weights[row], *sum);
            }
        }
    }
    sums
}

fn nearest(view: &View, pixel: Vec2) -> usize {
    let index = |at: f32, side: usize| ((at + 0.5) as usize).min(side - 1);
    index(pixel.y, view.picture.height()) * view.picture.width() + index(pixel.x, view.picture.width())
}
