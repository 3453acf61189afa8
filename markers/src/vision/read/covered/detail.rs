//! The fine print on a disc, with the light taken out and the plastic left out.

use glam::{Vec2, vec2};

use crate::vision::geometry::{Homography, rotation};
use crate::vision::numeric::blurred;
use crate::vision::probes::{Probes, Quads};
use crate::vision::simd::{dot, widest};

pub(super) const SIDE: usize = 128;
/// A disc spans this many of the cells each way, whatever its size.
pub(super) const DISC_CELLS: f32 = 120.0;
/// The light is taken as even for this many cells each way.
const LOCAL_CELLS: usize = 5;
/// Greys to one unit of ink, where the detail is stored as a picture.
const GREYS: f32 = 48.0;

/// A square of cells about a disc's centre, turned as the map is.
pub(super) struct Detail {
    /// Darker than its surroundings is above 128.
    ink: Quads<SIDE>,
    in_sight: Quads<SIDE>,
    /// The two multiplied.
    ink_in_sight: Quads<SIDE>,
}

/// What a [`Detail`] shows at some points.
pub(super) struct Sample {
    /// Already multiplied by the weights.
    ink: Vec<f32>,
    weights: Vec<f32>,
    energy: f32,
}

impl Detail {
    /// Weights are from 0 for hidden to 1. Everything beyond the rim counts as hidden.
    pub(super) fn new(greys: &[f32], mut weights: Vec<f32>) -> Self {
        for (at, weight) in weights.iter_mut().enumerate() {
            let from_centre = centred(vec2((at % SIDE) as f32, (at / SIDE) as f32)).length();
            *weight *= (DISC_CELLS / 2.0 - 0.5 - from_centre).clamp(0.0, 1.0);
        }
        let totals = blurred(&weights, SIDE, LOCAL_CELLS);
        let local_mean = |values: &[f32]| {
            let sums = blurred(&product(values, &weights), SIDE, LOCAL_CELLS);
            Vec::from_iter(sums.iter().zip(&totals).map(|(sum, total)| sum / (total + 1e-3)))
        };
        let ground = local_mean(greys);
        let ink = Vec::from_iter(ground.iter().zip(greys).map(|(ground, grey)| ground - grey));
        let spread = local_mean(&product(&ink, &ink));
        // Plain paper has no contrast to be measured against.
        let level =
            |at: usize| 128.5 + GREYS * ink[at] / (spread[at] + (3.0 + 0.06 * ground[at]).powi(2)).sqrt();
        let levels = Vec::from_iter((0..SIDE * SIDE).map(|at| level(at).clamp(0.0, 255.0)));
        Self {
            ink: levels.iter().map(|&level| level as u8).collect(),
            ink_in_sight: levels
                .iter()
                .zip(&weights)
                .map(|(level, it)| (128.5 + (level - 128.5) * it) as u8)
                .collect(),
            in_sight: weights.iter().map(|weight| (255.0 * weight) as u8).collect(),
        }
    }

    /// The ink that is in sight at some points. `pose` takes them to cells, counted from the disc's centre.
    pub(super) fn ink_at(&self, points: &Probes, pose: &Homography) -> Vec<f32> {
        let mut ink = self.levels_at(points, pose);
        widest!(ink.iter_mut().for_each(|level| *level = ink_of(*level)));
        ink
    }

    /// The same, from 0 to 255.
    pub(super) fn levels_at(&self, points: &Probes, pose: &Homography) -> Vec<f32> {
        points.greys(&self.ink_in_sight, &to_picture(pose))
    }

    /// The same, with what a correlation needs.
    pub(super) fn sample(&self, points: &Probes, pose: &Homography) -> Sample {
        let to_picture = to_picture(pose);
        let (mut ink, mut weights) =
            (points.greys(&self.ink, &to_picture), points.greys(&self.in_sight, &to_picture));
        ink.iter_mut().for_each(|level| *level = ink_of(*level));
        weights.iter_mut().for_each(|weight| *weight *= 1.0 / 255.0);
        let weighted = product(&ink, &weights);
        Sample { energy: dot(&weighted, &ink), ink: weighted, weights }
    }
}

impl Sample {
    /// Its correlation with a pattern, over what is in sight.
    pub(super) fn likeness(&self, pattern: &[f32]) -> f32 {
        dot(&self.ink, pattern)
            / (self.energy * dot(&product(pattern, &self.weights), pattern)).sqrt().max(1e-3)
    }

    pub(super) fn points_in_sight(&self) -> f32 {
        self.weights.iter().sum()
    }
}

#[inline(always)]
pub(super) fn ink_of(level: f32) -> f32 {
    (level - 128.0) * (1.0 / GREYS)
}

fn to_picture(pose: &Homography) -> Homography {
    Homography::affine(rotation(vec2(1.0, 0.0)), -centred(Vec2::ZERO)).after(pose)
}

pub(super) fn centred(cell: Vec2) -> Vec2 {
    cell - (SIDE - 1) as f32 / 2.0
}

fn product(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}
