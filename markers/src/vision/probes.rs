//! Reading the greys at many points at once.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};
use glam::{Vec2, vec2};

use super::geometry::Homography;
use super::pyramid::Level;

/// How many batches are read together.
const BLOCK: usize = 8;
const LANES: usize = 16;

/// A fixed set of points, laid out for vector instructions.
pub(super) struct Probes {
    /// The x and y of a vector's worth of points each.
    batches: Vec<[[f32; LANES]; 2]>,
    count: usize,
}

/// Greys that can be read between their pixels.
pub(super) trait Greys {
    fn size(&self) -> [usize; 2];

    /// From the picture's pixels to its own.
    fn shrinking(&self) -> Homography {
        Homography::IDENTITY
    }

    /// Replaces each pixel's index with its grey, and those to its right, below it, and below that one.
    fn gather(&self, cells: &mut [i32]);
}

impl Greys for Level<'_> {
    fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    fn shrinking(&self) -> Homography {
        self.shrinking()
    }

    #[inline(always)]
    fn gather(&self, cells: &mut [i32]) {
        let lower = &self.pixels[self.width..];
        let (upper, Some(last)) = (&self.pixels[..lower.len()], lower.len().checked_sub(2)) else { return };
        for cell in cells {
            let at = (*cell as u32 as usize).min(last);
            let pair = |row: &[u8]| i32::from(u16::from_le_bytes([row[at], row[at + 1]]));
            *cell = pair(upper) | (pair(lower) << 16);
        }
    }
}

/// A small square of greys that is read hundreds of times, so each is kept with its three neighbours.
pub(super) struct Quads<const SIDE: usize>(Vec<i32>);

impl<const SIDE: usize> FromIterator<u8> for Quads<SIDE> {
    fn from_iter<I: IntoIterator<Item = u8>>(greys: I) -> Self {
        let mut greys = Vec::from_iter(greys);
        greys.resize(SIDE * SIDE + SIDE + 1, 0);
        let pairs = greys.array_windows::<2>().zip(greys[SIDE..].array_windows::<2>());
        Self(pairs.map(|(&[a, b], &[c, d])| i32::from_le_bytes([a, b, c, d])).collect())
    }
}

impl<const SIDE: usize> Greys for Quads<SIDE> {
    fn size(&self) -> [usize; 2] {
        [SIDE; 2]
    }

    #[inline(always)]
    fn gather(&self, cells: &mut [i32]) {
        let quads = &self.0[..SIDE * SIDE];
        cells.iter_mut().for_each(|cell| *cell = quads[*cell as u32 as usize % (SIDE * SIDE)]);
    }
}

impl Probes {
    pub(super) fn new(points: impl IntoIterator<Item = Vec2>) -> Self {
        let (mut batches, mut count) = (Vec::new(), 0);
        for p in points {
            batches.resize(count / LANES + 1, [[0.0; LANES]; 2]);
            (batches[count / LANES][0][count % LANES], batches[count / LANES][1][count % LANES]) = (p.x, p.y);
            count += 1;
        }
        Self { batches, count }
    }

    /// The points with whole coordinates, row by row.
    pub(super) fn grid(columns: usize, rows: usize) -> Self {
        Self::new((0..rows).flat_map(|y| (0..columns).map(move |x| vec2(x as f32, y as f32))))
    }

    /// Fills `greys` from the first points, which `to_picture` takes to the picture's pixels.
    /// Beyond the picture's edge, the edge goes on.
    pub(super) fn read(&self, level: &impl Greys, to_picture: &Homography, greys: &mut [f32]) {
        let (to_level, count) = (level.shrinking().after(to_picture), self.count.min(greys.len()));
        dispatch!(fearless_simd::Level::new(), simd => {
            for (batches, greys) in self.batches.chunks(BLOCK).zip(greys[..count].chunks_mut(LANES * BLOCK)) {
                let block = interpolate(simd, level, &to_level, &batches[..greys.len().div_ceil(LANES)]);
                greys.copy_from_slice(&block.as_flattened()[..greys.len()]);
            }
        });
    }

    pub(super) fn greys(&self, level: &impl Greys, to_picture: &Homography) -> Vec<f32> {
        let mut greys = vec![0.0; self.count];
        self.read(level, to_picture, &mut greys);
        greys
    }
}

/// Each stage covers the whole block, since a vector load would wait for single values that were only just stored.
#[inline(always)]
fn interpolate<S: Simd>(
    simd: S,
    level: &impl Greys,
    to_level: &Homography,
    batches: &[[[f32; LANES]; 2]],
) -> [[f32; LANES]; BLOCK] {
    let [to_x, to_y, to_depth] = to_level.0.transpose().to_cols_array_2d();
    let (mut cells, mut across, mut down) =
        ([[0; LANES]; BLOCK], [[0.0; LANES]; BLOCK], [[0.0; LANES]; BLOCK]);
    let (count, [width, height]) = (batches.len().min(BLOCK), level.size());
    for at in 0..count {
        let (x, y) = (f32x16::load_array(simd, batches[at][0]), f32x16::load_array(simd, batches[at][1]));
        let nearness = f32x16::splat(simd, 1.0) / (x * to_depth[0] + y * to_depth[1] + to_depth[2]);
        let (left, past_left) = split((x * to_x[0] + y * to_x[1] + to_x[2]) * nearness, width);
        let (top, past_top) = split((x * to_y[0] + y * to_y[1] + to_y[2]) * nearness, height);
        cells[at] = (top * width as i32 + left).to_array();
        (across[at], down[at]) = (past_left.to_array(), past_top.to_array());
    }
    level.gather(cells[..count].as_flattened_mut());
    for at in 0..count {
        let (fours, share) = (i32x16::load_array(simd, cells[at]), f32x16::load_array(simd, across[at]));
        let (upper, lower) = (mix(fours, share), mix(fours >> 16, share));
        down[at] = (lower - upper).mul_add(f32x16::load_array(simd, down[at]), upper).to_array();
    }
    down
}

/// The pixel before a position, kept inside the level, and how far past it the position is.
#[inline(always)]
fn split<S: Simd>(position: f32x16<S>, side: usize) -> (i32x16<S>, f32x16<S>) {
    let position = position.max_precise(0.0).min(side as f32 - 1.0);
    let pixel = position.min(side as f32 - 2.0).to_int();
    (pixel, position - pixel.to_float::<f32x16<S>>())
}

/// Between the greys in each lane's lowest two bytes.
#[inline(always)]
fn mix<S: Simd>(pairs: i32x16<S>, share: f32x16<S>) -> f32x16<S> {
    let (first, second): (f32x16<S>, f32x16<S>) = ((pairs & 255).to_float(), ((pairs >> 8) & 255).to_float());
    (second - first).mul_add(share, first)
}
