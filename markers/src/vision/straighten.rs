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
    let (width, last) =
        (view.picture.width(), point(view.picture.width() as f32, view.picture.height() as f32));
    let is_inside = |at: Point| at.x >= 0.0 && at.y >= 0.0 && at.x < last.x - 1.0 && at.y < last.y - 1.0;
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
        let offsets = Vec::from_iter((0..taps[0] * taps[1]).map(|tap| offset(tap) + point(0.5, 0.5)));
        let gains = gains.map(|gain| gain / offsets.len() as f32);
        widest!(for row in 0..STRETCH.min(grid.height - top) {
            let (start, step) = (a + down * row as f32, across + twist * row as f32);
            for column in 0..STRETCH.min(grid.width - left) {
                let at = start + step * column as f32;
                let mut sum = [0.0; 3];
                if offsets.len() == 1 && is_inside(at) {
                    let (x, y) = (at.x as u32, at.y as u32);
                    let (right, below) = (at.x - x as f32, at.y - y as f32);
                    let first = y as usize * width + x as usize;
                    for (index, share) in [(first, 1.0 - below), (first + width, below)] {
                        for (k, sum) in sum.iter_mut().enumerate() {
                            let (near, far) = (f32::from(rgb[index][k]), f32::from(rgb[index + 1][k]));
                            *sum += share * (near + (far - near) * right);
                        }
                    }
                } else if is_inside(at) {
                    let mut levels = [0_u32; 3];
                    for &offset in &offsets {
                        let index =
                            (at.y + offset.y) as u32 as usize * width + (at.x + offset.x) as u32 as usize;
                        let colour = rgb[index.min(rgb.len() - 1)];
                        levels = [0, 1, 2].map(|k| levels[k].wrapping_add(colour[k].into()));
                    }
                    sum = levels.map(|level| level as f32);
                }
                for (k, value) in grid.cell_mut(left + column, top + row)[..3].iter_mut().enumerate() {
                    *value = (sum[k] * gains[k] - 1.0).min(1.0);
                }
            }
        });
    }
}

fn nearest(view: &View, pixel: Point) -> usize {
    let index = |at: f32, side: usize| ((at + 0.5) as usize).min(side - 1);
    index(pixel.y, view.picture.height()) * view.picture.width() + index(pixel.x, view.picture.width())
}
