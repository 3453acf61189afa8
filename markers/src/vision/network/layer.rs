//! One convolution.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x16, u8x64};
use serde::Deserialize;

use super::Grid;
use super::products::add_products;

/// Every layer's outputs are a multiple of this.
const LANES: usize = 16;
/// Its inputs are taken so many at a time.
const GROUP: usize = 4;

/// A convolution of the layer before, with a kernel of 1, 3 or 4.
#[derive(Deserialize)]
pub(super) struct Layer {
    channels: usize,
    kernel: usize,
    stride: usize,
    /// An earlier layer to add, which this one is first enlarged to match.
    pub plus: Option<usize>,
    /// Signed bytes by row, column, group of inputs, output, and input in its group.
    #[serde(skip)]
    pub weights: &'static [u8],
    /// For each output, what its sum of products is multiplied by.
    #[serde(skip)]
    pub gains: Vec<f32>,
    #[serde(skip)]
    pub biases: Vec<f32>,
    /// For each output, what the earlier layer's is multiplied by.
    #[serde(skip)]
    pub carries: Vec<f32>,
}

pub(super) enum Output<'a> {
    /// Rounded, and kept from 0 to 255. The two grids are of one size, which may be twice the layer's.
    Rectified {
        grid: &'a mut Grid<u8>,
        plus: Option<&'a Grid<u8>>,
    },
    Plain(&'a mut Grid<f32>),
}

/// Where a convolution reads and writes.
struct Places {
    /// For each cell, its first input and first output.
    starts: Vec<[u32; 2]>,
    /// From a cell's outputs to each copy of them.
    copies: Vec<usize>,
}

impl Layer {
    pub(super) fn grid_for<T: Copy + Default>(&self, input: &Grid<u8>) -> Grid<T> {
        Grid::new(input.width / self.stride, input.height / self.stride, self.channels)
    }

    pub(super) fn convolve(&self, level: Level, input: &Grid<u8>, mut output: Output) {
        let places = match &output {
            Output::Rectified { grid, .. } => self.places(input, grid),
            Output::Plain(grid) => self.places(input, grid),
        };
        dispatch!(level, simd => self.in_fitting_blocks(simd, input, &places, &mut output));
    }

    fn places<T: Copy + Default>(&self, input: &Grid<u8>, output: &Grid<T>) -> Places {
        let (width, height) = (input.width / self.stride, input.height / self.stride);
        let growth = output.width / width.max(1);
        let back = if self.kernel > 1 { input.start(0, 0) } else { 0 };
        let mut starts = Vec::with_capacity(width * height);
        for y in 0..height {
            starts.extend((0..width).map(|x| {
                [input.start(x * self.stride, y * self.stride) - back, output.start(x * growth, y * growth)]
                    .map(|at| at as u32)
            }));
        }
        let copies = (0..growth * growth).map(|k| output.start(k % growth, k / growth) - output.start(0, 0));
        Places { starts, copies: copies.collect() }
    }

    /// A block's sums must all stay in registers.
    #[inline(always)]
    fn in_fitting_blocks<S: Simd>(&self, simd: S, input: &Grid<u8>, places: &Places, output: &mut Output) {
        match (S::f32s::LEN, self.channels / LANES) {
            (16, vectors) if vectors % 3 == 0 => self.in_blocks::<S, 7, 3>(simd, input, places, output),
            (16, vectors) if vectors % 2 == 0 => self.in_blocks::<S, 8, 2>(simd, input, places, output),
            (16, _) => self.in_blocks::<S, 8, 1>(simd, input, places, output),
            (8, _) => self.in_blocks::<S, 5, 1>(simd, input, places, output),
            _ => self.in_blocks::<S, 3, 1>(simd, input, places, output),
        }
    }

    #[inline(always)]
    fn in_blocks<S: Simd, const CELLS: usize, const VECTORS: usize>(
        &self,
        simd: S,
        input: &Grid<u8>,
        places: &Places,
        output: &mut Output,
    ) {
        let groups = input.values.as_chunks::<GROUP>().0;
        let (run, row_length) =
            (self.kernel * input.channels / GROUP, (input.width + 2) * input.channels / GROUP);
        let zero = i32x16::splat(simd, 0);
        let mut weights = vec![[zero; VECTORS]; self.kernel * run];
        for first in (0..self.channels).step_by(VECTORS * LANES) {
            for (vectors, stored) in weights.iter_mut().zip(self.weights.chunks_exact(GROUP * self.channels))
            {
                for (vector, bytes) in vectors.iter_mut().zip(stored[GROUP * first..].as_chunks().0) {
                    *vector = u8x64::load_array_ref(simd, bytes).bitcast();
                }
            }
            for block in places.starts.chunks(CELLS) {
                let mut sums = [[zero; VECTORS]; CELLS];
                for (row, weights) in weights.chunks_exact(run).enumerate() {
                    let mut inputs = [&groups[..run]; CELLS];
                    for cell in 0..CELLS {
                        let start = block[cell.min(block.len() - 1)][0] as usize / GROUP;
                        inputs[cell] = &groups[start + row * row_length..][..run];
                    }
                    for (k, weights) in (0..run).zip(weights) {
                        for cell in 0..CELLS {
                            let group = i32x16::splat(simd, i32::from_ne_bytes(inputs[cell][k]));
                            for vector in 0..VECTORS {
                                sums[cell][vector] =
                                    add_products(simd, sums[cell][vector], group, weights[vector]);
                            }
                        }
                    }
                }
                self.store(simd, sums, block, first, &places.copies, output);
            }
        }
    }

    #[inline(always)]
    fn store<S: Simd, const CELLS: usize, const VECTORS: usize>(
        &self,
        simd: S,
        sums: [[i32x16<S>; VECTORS]; CELLS],
        block: &[[u32; 2]],
        first: usize,
        copies: &[usize],
        output: &mut Output,
    ) {
        for (vector, first) in (0..VECTORS).zip((first..).step_by(LANES)) {
            let gain = f32x16::from_slice(simd, &self.gains[first..][..LANES]);
            let bias = f32x16::from_slice(simd, &self.biases[first..][..LANES]);
            let mut values = [bias; CELLS];
            for cell in 0..CELLS {
                values[cell] = sums[cell][vector].to_float::<f32x16<S>>().mul_add(gain, bias);
            }
            let values =
                values.iter().zip(block).map(|(&value, &[_, start])| (value, start as usize + first));
            match output {
                Output::Plain(grid) => {
                    for (value, at) in values {
                        value.store_slice(&mut grid.values[at..][..LANES]);
                    }
                }
                Output::Rectified { grid, plus: None } => {
                    let stored = &mut grid.values[..];
                    for (value, at) in values {
                        stored[at..at + LANES].copy_from_slice(&rectified(value));
                    }
                }
                Output::Rectified { grid, plus: Some(plus) } => {
                    let carry = f32x16::from_slice(simd, &self.carries[first..][..LANES]);
                    let (stored, earlier) = (&mut grid.values[..], &plus.values[..]);
                    for (value, at) in values {
                        for at in copies.iter().map(|copy| at + copy) {
                            let mut wide = [0; LANES];
                            for (wide, &byte) in wide.iter_mut().zip(&earlier[at..at + LANES]) {
                                *wide = i32::from(byte);
                            }
                            let earlier: f32x16<S> = i32x16::load_array(simd, wide).to_float();
                            stored[at..at + LANES].copy_from_slice(&rectified(earlier.mul_add(carry, value)));
                        }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn rectified<S: Simd>(values: f32x16<S>) -> [u8; LANES] {
    let whole: i32x16<S> = (values.max(0.0).min(255.0) + 0.5).to_int();
    let mut bytes = [0; LANES];
    for (byte, whole) in bytes.iter_mut().zip(whole.to_array()) {
        *byte = whole as u8;
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn levels() -> Vec<Level> {
        let mut levels = vec![Level::new(), Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Simd::level));
        levels
    }

    /// Often 0 or 255, so that the largest products meet.
    fn noise(count: usize) -> Vec<u8> {
        Vec::from_iter((0..count).map(|k| (k * 7919 % 401).saturating_sub(70).min(255) as u8))
    }

    fn noisy_grid(width: usize, height: usize, channels: usize) -> Grid<u8> {
        Grid { width, height, channels, values: noise((width + 2) * (height + 2) * channels) }
    }

    #[test]
    fn every_shape_of_layer_gives_the_plain_sums_with_every_instruction_set() {
        let input = noisy_grid(10, 6, 8);
        for (channels, kernel, stride) in [(16, 4, 2), (32, 3, 2), (48, 3, 1), (64, 1, 1)] {
            let weights = noise(kernel * kernel * 8 * channels)
                .into_iter()
                .map(|it| ((it / 2).min(126) as i8 - 63) as u8);
            let each = |step: f32| Vec::from_iter((0..channels).map(|k| step * (1 + k % 5) as f32));
            let (weights, gains, biases, carries) =
                (Vec::from_iter(weights).leak(), each(1e-3), each(9.0), each(0.1));
            let layer = Layer { channels, kernel, stride, plus: None, weights, gains, biases, carries };
            let exact = |x: usize, y: usize, out: usize| {
                let corner =
                    input.start(x * stride, y * stride) - if kernel > 1 { input.start(0, 0) } else { 0 };
                let product = |tap: usize| {
                    let byte = input.values[corner + tap / (8 * kernel) * 12 * 8 + tap % (8 * kernel)];
                    i32::from(byte)
                        * i32::from(layer.weights[(tap / GROUP * channels + out) * GROUP + tap % GROUP] as i8)
                };
                (0..kernel * kernel * 8).map(product).sum::<i32>() as f32 * layer.gains[out]
                    + layer.biases[out]
            };
            for level in levels() {
                let mut plain = layer.grid_for(&input);
                layer.convolve(level, &input, Output::Plain(&mut plain));
                let earlier = noisy_grid(2 * plain.width, 2 * plain.height, channels);
                let mut summed = Grid::new(earlier.width, earlier.height, channels);
                layer.convolve(level, &input, Output::Rectified { grid: &mut summed, plus: Some(&earlier) });
                for at in 0..summed.width * summed.height * channels {
                    let (out, x, y) =
                        (at % channels, at / channels % summed.width, at / channels / summed.width);
                    let own = exact(x / 2, y / 2, out);
                    assert!(
                        (plain.cell(x / 2, y / 2)[out] - own).abs() < 1e-3,
                        "{level:?}, {channels}, {at}"
                    );
                    let sum =
                        (own + f32::from(earlier.cell(x, y)[out]) * layer.carries[out]).clamp(0.0, 255.0);
                    assert!(
                        (f32::from(summed.cell(x, y)[out]) - sum).abs() < 0.501,
                        "{level:?}, {channels}, {at}"
                    );
                }
            }
        }
    }
}
