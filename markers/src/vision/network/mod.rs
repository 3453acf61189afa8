//! Runs the small convolutional networks that `markers/training` makes, in whole numbers.

mod grid;
mod layer;
mod products;

use fearless_simd::Level;
pub(super) use grid::Grid;
use layer::{Layer, Output};
use safetensors::SafeTensors;

/// What an input's border holds: middle grey, and no lean.
pub(super) const BLANK: [u8; 4] = [128, 128, 128, 0];

pub(super) fn probability(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub(super) struct Network {
    hidden: Vec<Layer>,
    last: Layer,
}

impl Network {
    #[expect(clippy::expect_used, reason = "the weights are built in, and every reading test loads them")]
    pub(super) fn built_in(file: &'static [u8]) -> Self {
        Self::parse(file).expect("valid weights")
    }

    fn parse(file: &'static [u8]) -> Option<Self> {
        let (header, tensors) =
            (SafeTensors::read_metadata(file).ok()?.1, SafeTensors::deserialize(file).ok()?);
        let mut layers: Vec<Layer> = serde_json::from_str(header.metadata().as_ref()?.get("layers")?).ok()?;
        for (index, layer) in layers.iter_mut().enumerate() {
            let bytes = |part: &str| Some(tensors.tensor(&format!("{index}.{part}")).ok()?.data());
            let floats =
                |part| Some(bytes(part)?.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect());
            layer.weights = bytes("weight")?;
            (layer.gains, layer.biases, layer.carries) = (floats("gain")?, floats("bias")?, floats("carry")?);
        }
        Some(Self { last: layers.pop()?, hidden: layers })
    }

    /// The input's sides must be multiples of all the strides together.
    pub(super) fn run(&self, input: &Grid<u8>) -> Grid<f32> {
        let level = Level::new();
        let mut outputs: Vec<Grid<u8>> = Vec::new();
        for layer in &self.hidden {
            let (input, plus) = (outputs.last().unwrap_or(input), layer.plus.map(|index| &outputs[index]));
            let mut grid =
                plus.map_or_else(|| layer.grid_for(input), |it| Grid::new(it.width, it.height, it.channels));
            layer.convolve(level, input, Output::Rectified { grid: &mut grid, plus });
            outputs.push(grid);
        }
        let input = outputs.last().unwrap_or(input);
        let mut grid = self.last.grid_for(input);
        self.last.convolve(level, input, Output::Plain(&mut grid));
        grid
    }
}
