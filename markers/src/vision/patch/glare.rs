//! What a patch would look like under the glare that another shows.
//!
//! Glare adds light, smoothly, until the sensor clips. It cannot be taken off again, so it is put on the other patch.

use glam::{Vec2, vec2};

use super::cells::{CLIPPED, Cells};
use crate::vision::numeric::{LeastSquares, quantile};

/// The glare is a sum of bells on a square grid. They are too wide to pass for a piece.
const BELLS_ACROSS: usize = 5;
const BELL_MM: f32 = 30.0;
/// A gain for each channel, and a slope each way.
const GAINS: usize = 5;
const TERMS: usize = GAINS + BELLS_ACROSS * BELLS_ACROSS;
/// In light, where 1 is white. With any less gain, a fit could explain a piece away as darkness.
const LEAST_GAIN: f64 = 0.03;
const LEAST_GLARE: f32 = 0.02;
/// How far a cell may be from the fit and still count in full, round by round.
const TOLERANCES: [f32; 5] = [30.0, 12.0, 6.0, 4.0, 4.0];

fn light(level: f32) -> f32 {
    (level / 255.0).powi(2)
}

fn level(light: f32) -> f32 {
    255.0 * light.clamp(0.0, 1.0).sqrt()
}

impl Cells {
    /// `None` unless glare is a likely part of the difference.
    pub(super) fn dazzled_like(&self, other: &Self, radius_mm: f32) -> Option<Self> {
        let circle: Vec<usize> = self.circle().collect();
        let some: Vec<usize> = circle.iter().copied().step_by((circle.len() / 600) | 1).collect();
        let terms = |at: usize, channel: usize| {
            terms(self.place(at), radius_mm, channel, light(self.levels[at][channel]))
        };
        let samples =
            some.iter().zip((0..3).cycle()).filter(|&(&at, channel)| self.levels[at][channel] < CLIPPED);
        let shape = fit(samples.map(|(&at, c)| (terms(at, c), other.levels[at][c])).collect())?;
        // The glare may have a colour of its own.
        let parts = |at: usize, channel: usize| {
            let terms = terms(at, channel);
            [0..GAINS, GAINS..TERMS].map(|part| part.map(|k| terms[k] * shape[k]).sum::<f64>())
        };
        let [least, most] =
            [0.02, 0.98].map(|share| quantile(some.iter().map(|&at| parts(at, 0)[1] as f32), share));
        if shape[1] < LEAST_GAIN || most < LEAST_GLARE.max(-2.0 * least) {
            return None;
        }
        let tints = [0, 1, 2].map(|channel| {
            let samples = some.iter().filter(|&&at| self.levels[at][channel] < CLIPPED);
            let tint = fit(samples.map(|&at| (parts(at, channel), other.levels[at][channel])).collect());
            tint.unwrap_or([1.0; 2]).map(|tint| tint.clamp(0.4, 1.8))
        });
        Some(self.with(|at| {
            std::array::from_fn(|channel| {
                let (dazzled, seen) =
                    (level(sum(parts(at, channel), tints[channel])), other.levels[at][channel]);
                if self.levels[at][channel] < CLIPPED { dazzled } else { dazzled.max(seen) }
            })
        }))
    }
}

fn terms(place: Vec2, radius_mm: f32, channel: usize, light: f32) -> [f64; TERMS] {
    let in_bells = place * (radius_mm / BELL_MM).min(2.0) + vec2(2.0, 2.0);
    let [across, down]: [[f32; BELLS_ACROSS]; 2] = [in_bells.x, in_bells.y]
        .map(|at| std::array::from_fn(|bell| (-0.6 * (at - bell as f32).powi(2)).exp()));
    let [red, green, blue] = [0, 1, 2].map(|own| if own == channel { light } else { 0.0 });
    let gains = [red, green, blue, 0.3 * light * place.x, 0.3 * light * place.y];
    std::array::from_fn(|term| match term.checked_sub(GAINS) {
        Some(bell) => (0.2 * across[bell % BELLS_ACROSS] * down[bell / BELLS_ACROSS]).into(),
        None => gains[term].into(),
    })
}

fn sum<const N: usize>(terms: [f64; N], amounts: [f64; N]) -> f32 {
    terms.iter().zip(amounts).map(|(term, amount)| term * amount).sum::<f64>() as f32
}

/// The amounts of the terms whose light best gives each sample's level. Samples that fit badly are pieces.
fn fit<const N: usize>(samples: Vec<([f64; N], f32)>) -> Option<[f64; N]> {
    let mut amounts: Option<[f64; N]> = None;
    for tolerance in TOLERANCES {
        let mut equations = LeastSquares::new();
        (0..N).for_each(|term| equations.matrix[term][term] = 1.0);
        for &(terms, seen) in &samples {
            let fitted = amounts.map_or(0.0, |amounts| sum(terms, amounts));
            let misfit = amounts.map_or(0.0, |_| (level(fitted) - seen) / tolerance);
            // In light, a few levels of noise count for more the brighter a cell is.
            let noise = 3.0 * (light(seen.max(40.0) + 4.0) - light(seen.max(40.0)));
            let wanted = if seen < CLIPPED { light(seen) } else { light(seen).max(fitted) };
            equations.add(terms, wanted.into(), (noise * (1.0 + misfit * misfit)).powi(-2).into());
        }
        amounts = Some(equations.solve()?);
    }
    amounts
}
