//! Runs the small convolutional networks that `markers/training` makes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use safetensors::SafeTensors;
use serde::Deserialize;

/// Every layer's channels are a multiple of this.
const LANES: usize = 16;

/// Values by row, column and channel, inside a border of zeros that is one cell wide.
#[derive(Clone)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    channels: usize,
    values: Vec<f32>,
}

impl Grid {
    pub(super) fn new(width: usize, height: usize, channels: usize) -> Self {
        Self { width, height, channels, values: vec![0.0; (width + 2) * (height + 2) * channels] }
    }

    #[inline(always)]
    pub(super) fn cell(&self, x: usize, y: usize) -> &[f32] {
        &self.values[self.start(x, y)..][..self.channels]
    }

    #[inline(always)]
    pub(super) fn cell_mut(&mut self, x: usize, y: usize) -> &mut [f32] {
        let start = self.start(x, y);
        &mut self.values[start..][..self.channels]
    }

    /// Left to right.
    pub(super) fn mirror(&mut self) {
        for row in self.values.chunks_exact_mut((self.width + 2) * self.channels) {
            let (left, right) = row.split_at_mut(row.len() / 2 / self.channels * self.channels);
            let pairs = left.chunks_exact_mut(self.channels).zip(right.rchunks_exact_mut(self.channels));
            pairs.for_each(|(left, right)| left.swap_with_slice(right));
        }
    }

    #[inline(always)]
    fn start(&self, x: usize, y: usize) -> usize {
        ((y + 1) * (self.width + 2) + x + 1) * self.channels
    }
}

pub(super) fn probability(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub(super) struct Network(Vec<Layer>);

/// A convolution of the layer before, with a kernel of 1, 3 or 4.
#[derive(Deserialize)]
struct Layer {
    channels: usize,
    kernel: usize,
    stride: usize,
    /// An earlier layer to add, which this one is first enlarged to match.
    plus: Option<usize>,
    /// By row, column, input and output.
    #[serde(skip)]
    weights: Vec<f32>,
    #[serde(skip)]
    biases: Vec<f32>,
}

impl Network {
    #[expect(clippy::expect_used, reason = "the weights are built in, and every reading test loads them")]
    pub(super) fn built_in(file: &[u8]) -> Self {
        Self::parse(file).expect("valid weights")
    }

    fn parse(file: &[u8]) -> Option<Self> {
        let (header, tensors) =
            (SafeTensors::read_metadata(file).ok()?.1, SafeTensors::deserialize(file).ok()?);
        let mut layers: Vec<Layer> = serde_json::from_str(header.metadata().as_ref()?.get("layers")?).ok()?;
        for (index, layer) in layers.iter_mut().enumerate() {
            let floats = |part: &str| {
                let tensor = tensors.tensor(&format!("{index}.{part}")).ok()?;
                Some(tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect())
            };
            (layer.weights, layer.biases) = (floats("weight")?, floats("bias")?);
        }
        Some(Self(layers))
    }

    /// The input's sides must be multiples of all the strides together.
    pub(super) fn run(&self, input: Grid) -> Grid {
        let mut earlier: Vec<Grid> = Vec::new();
        let mut latest = input;
        for (index, layer) in self.0.iter().enumerate() {
            let is_rectified = index + 1 < self.0.len() && layer.plus.is_none();
            let output = layer.convolve(&latest, if is_rectified { 0.0 } else { f32::MIN });
            earlier.push(latest);
            latest = match layer.plus {
                Some(other) => rectified_sum(&earlier[other + 1], &output),
                None => output,
            };
        }
        latest
    }
}

fn rectified_sum(fine: &Grid, coarse: &Grid) -> Grid {
    let (mut sum, halvings) = (fine.clone(), usize::from(coarse.width < fine.width));
    dispatch!(Level::new(), _simd => for y in 0..fine.height {
        for x in 0..fine.width {
            for (value, other) in sum.cell_mut(x, y).iter_mut().zip(coarse.cell(x >> halvings, y >> halvings)) {
                *value = (*value + other).max(0.0);
            }
        }
    });
    sum
}

impl Layer {
    fn convolve(&self, input: &Grid, floor: f32) -> Grid {
        let mut output = Grid::new(input.width / self.stride, input.height / self.stride, self.channels);
        dispatch!(Level::new(), simd => self.in_fitting_blocks(simd, input, floor, &mut output));
        output
    }

    /// A block's sums must all stay in registers.
    #[inline(always)]
    fn in_fitting_blocks<S: Simd>(&self, simd: S, input: &Grid, floor: f32, output: &mut Grid) {
        match (S::f32s::LEN, self.channels / LANES) {
            (16, vectors) if vectors % 3 == 0 => self.in_blocks::<S, 7, 3>(simd, input, floor, output),
            (16, vectors) if vectors % 2 == 0 => self.in_blocks::<S, 8, 2>(simd, input, floor, output),
            (16, _) => self.in_blocks::<S, 8, 1>(simd, input, floor, output),
            (8, _) => self.in_blocks::<S, 6, 1>(simd, input, floor, output),
            _ => self.in_blocks::<S, 3, 1>(simd, input, floor, output),
        }
    }

    #[inline(always)]
    fn in_blocks<S: Simd, const CELLS: usize, const VECTORS: usize>(
        &self,
        simd: S,
        input: &Grid,
        floor: f32,
        output: &mut Grid,
    ) {
        let (run, row_length) = (self.kernel * input.channels, (input.width + 2) * input.channels);
        let back = if self.kernel > 1 { row_length + input.channels } else { 0 };
        let mut places = Vec::with_capacity(output.width * output.height + CELLS);
        for y in 0..output.height {
            let place = |x| (input.start(x * self.stride, y * self.stride) - back, output.start(x, y));
            places.extend((0..output.width).map(place));
        }
        let Some(&last) = places.last() else { return };
        places.resize(places.len().next_multiple_of(CELLS), last);
        let mut weights: Vec<[f32x16<S>; VECTORS]> = Vec::with_capacity(self.kernel * run);
        for first in (0..self.channels).step_by(VECTORS * LANES) {
            weights.clear();
            for outputs in self.weights.chunks_exact(self.channels) {
                weights.push(load(simd, &outputs[first..]));
            }
            for block in places.as_chunks::<CELLS>().0 {
                let mut sums = [load::<S, VECTORS>(simd, &self.biases[first..]); CELLS];
                for (row, weights) in weights.chunks_exact(run).enumerate() {
                    let mut inputs = [&input.values[..run]; CELLS];
                    for cell in 0..CELLS {
                        inputs[cell] = &input.values[block[cell].0 + row * row_length..][..run];
                    }
                    for (k, weights) in (0..run).zip(weights) {
                        for cell in 0..CELLS {
                            let value = f32x16::splat(simd, inputs[cell][k]);
                            for vector in 0..VECTORS {
                                sums[cell][vector] = weights[vector].mul_add(value, sums[cell][vector]);
                            }
                        }
                    }
                }
                for (sums, (_, start)) in sums.into_iter().zip(block) {
                    let stored = output.values[start + first..][..VECTORS * LANES].chunks_exact_mut(LANES);
                    for (sum, stored) in sums.into_iter().zip(stored) {
                        sum.max(floor).store_slice(stored);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd, const VECTORS: usize>(simd: S, values: &[f32]) -> [f32x16<S>; VECTORS] {
    let mut vectors = [f32x16::splat(simd, 0.0); VECTORS];
    for (vector, values) in vectors.iter_mut().zip(values[..VECTORS * LANES].chunks_exact(LANES)) {
        *vector = f32x16::from_slice(simd, values);
    }
    vectors
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_of_layer_gives_the_plain_sums() {
        let noise = |count: usize| Vec::from_iter((0..count).map(|k| (k * 7919 % 101) as f32 / 50.0 - 1.0));
        let mut input = Grid::new(10, 6, 3);
        for (cell, values) in noise(180).chunks(3).enumerate() {
            input.cell_mut(cell % 10, cell / 10).copy_from_slice(values);
        }
        for (channels, kernel, stride) in [(16, 4, 2), (32, 3, 2), (48, 3, 1), (64, 1, 1)] {
            let (weights, biases) = (noise(kernel * kernel * 3 * channels), noise(channels));
            let layer = Layer { channels, kernel, stride, plus: None, weights, biases };
            let output = layer.convolve(&input, f32::MIN);
            for at in 0..output.width * output.height * channels {
                let (out, x, y) = (at % channels, at / channels % output.width, at / channels / output.width);
                let term = |tap: usize| {
                    let column = (x * stride + tap / 3 % kernel).checked_sub((kernel - 1) / 2)?;
                    let row = (y * stride + tap / 3 / kernel).checked_sub((kernel - 1) / 2)?;
                    Some(input.cell(column, row)[tap % 3] * layer.weights[tap * channels + out])
                };
                let sum = layer.biases[out] + (0..kernel * kernel * 3).filter_map(term).sum::<f32>();
                assert!((output.cell(x, y)[out] - sum).abs() < 1e-4, "{channels} channels, value {at}");
            }
        }
    }
}
