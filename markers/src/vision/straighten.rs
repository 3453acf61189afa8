//! The table from straight above and in a standard light, as the networks take it.

use super::View;
use super::geometry::{Homography, Point, point};
use super::network::Grid;
use super::numeric::{mean, median, quantile};
use super::read::Reading;
use super::simd::widest;

/// What the markers' paper is brought to, out of 255. The networks were trained at this level.
const PAPER_LEVEL: f32 = 215.0;
/// The lens is as good as straight over this many cells.
const STRETCH: usize = 16;
const MOST_TAPS: usize = 5;

/// The colour of white paper in one picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paper([f32; 3]);

impl Paper {
    /// For a picture in which no marker has been read.
    pub(super) fn guess(view: &View) -> Self {
        Self(
            [quantile(view.picture.luma().iter().step_by(61).map(|&level| f32::from(level)), 0.998).max(20.0);
                3],
        )
    }

    /// From the markers' white borders. Most of them must be clear of plastic and glare.
    pub(super) fn of(view: &View, readings: &[Reading]) -> Option<Self> {
        let rgb = view.picture.rgb().as_chunks::<3>().0;
        let border = |reading: &Reading| {
            let places = (-5..5_i8).map(|step| point(2.3 * f32::from(step), 11.4));
            let sides = places.flat_map(|at| [at, at.normal(), -at, -at.normal()]);
            let colours =
                Vec::from_iter(sides.map(|at| rgb[nearest(view, reading.pose.apply(at))].map(f32::from)));
            let tint = [0, 1, 2]
                .map(|k| median(colours.iter().map(|colour| (colour[k] + 1.0) / (mean(*colour) + 1.0))));
            tint.map(|share| share * reading.clarity.white)
        };
        let borders = Vec::from_iter(readings.iter().map(border));
        let level = |k: usize| median(borders.iter().map(|border| border[k])).clamp(20.0, 255.0);
        (!borders.is_empty()).then(|| Self([0, 1, 2].map(level)))
    }
}

/// Fills a grid's first three channels with levels from -1 to about 1. What is out of view is black.
pub(super) fn straighten(view: &View, paper: Paper, mm_from_cell: &Homography, grid: &mut Grid) {
    let (rgb, mapping) = (view.picture.rgb().as_chunks::<3>().0, &view.mapping);
    let gains = paper.0.map(|level| PAPER_LEVEL / level / 127.5);
    let pixel = |x: usize, y: usize| mapping.to_pixel(mm_from_cell.apply(point(x as f32, y as f32)).into());
    let width = view.picture.width();
    let last = fixed(point(width as f32 - 1.0, view.picture.height() as f32 - 1.0));
    let (columns, rows) = (grid.width, grid.height);
    let blocks =
        (0..rows).step_by(STRETCH).flat_map(|top| (0..columns).step_by(STRETCH).map(move |left| (top, left)));
    for (top, left) in blocks {
        let corners =
            [(0, 0), (STRETCH, 0), (0, STRETCH), (STRETCH, STRETCH)].map(|(x, y)| pixel(left + x, top + y));
        let [a, b, c, d] = corners.map(|corner| corner.map_or(point(-1e6, -1e6), Point::from));
        let (across, down) = ((b - a) * (1.0 / STRETCH as f32), (c - a) * (1.0 / STRETCH as f32));
        let twist = (d - c - (b - a)) * (1.0 / (STRETCH * STRETCH) as f32);
        let taps = [across, down].map(|step| ((step.length() + 0.55) as usize).clamp(1, MOST_TAPS));
        let aside = |tap: usize, count: usize| (tap as f32 + 0.5) / count as f32 - 0.5;
        let offset =
            |tap: usize| across * aside(tap % taps[0], taps[0]) + down * aside(tap / taps[0], taps[1]);
        let offsets = Vec::from_iter((0..taps[0] * taps[1]).map(|tap| fixed(offset(tap) + point(0.5, 0.5))));
        let share = if offsets.len() == 1 { 1.0 / 65_536.0 } else { 1.0 / offsets.len() as f32 };
        let gains = gains.map(|gain| gain * share);
        widest!(for row in 0..STRETCH.min(grid.height - top) {
            let (mut at, step) = (fixed(a + down * row as f32), fixed(across + twist * row as f32));
            for column in 0..STRETCH.min(grid.width - left) {
                let mut sums = [0_u32; 3];
                let mut add = |index: usize, weight: u32| {
                    let colour = rgb[index.min(rgb.len() - 1)];
                    sums = [0, 1, 2].map(|k| sums[k].wrapping_add(weight.wrapping_mul(colour[k].into())));
                };
                let index = |[x, y]: [i64; 2]| {
                    ((y >> 16) as usize).wrapping_mul(width).wrapping_add((x >> 16) as usize)
                };
                if (0..2).all(|axis| (0..last[axis]).contains(&at[axis])) {
                    if offsets.len() == 1 {
                        let ([right, below], first) = (at.map(|at| (at >> 8 & 255) as u32), index(at));
                        add(first, (256 - right) * (256 - below));
                        add(first + 1, right * (256 - below));
                        add(first + width, (256 - right) * below);
                        add(first + width + 1, right * below);
                    } else {
                        offsets
                            .iter()
                            .for_each(|by| add(index([0, 1].map(|axis| at[axis].wrapping_add(by[axis]))), 1));
                    }
                }
                for (k, value) in grid.cell_mut(left + column, top + row)[..3].iter_mut().enumerate() {
                    *value = (sums[k] as i32 as f32 * gains[k] - 1.0).min(1.0);
                }
                at = [0, 1].map(|axis| at[axis].wrapping_add(step[axis]));
            }
        });
    }
}

/// In 65,536ths of a pixel.
#[inline(always)]
fn fixed(pixel: Point) -> [i64; 2] {
    [pixel.x, pixel.y].map(|at| (at * 65_536.0) as i64)
}

fn nearest(view: &View, pixel: Point) -> usize {
    let index = |at: f32, side: usize| ((at + 0.5) as usize).min(side - 1);
    index(pixel.y, view.picture.height()) * view.picture.width() + index(pixel.x, view.picture.width())
}
