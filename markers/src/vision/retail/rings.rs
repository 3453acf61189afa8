//! Rings round a disc's centre, kept as spectra so that one product tries two discs at every turn.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use crate::vision::numeric::best;
use crate::vision::simd::widest;

pub(super) const SPOKES: usize = 64;
const HARMONICS: usize = SPOKES / 2;

/// For each spoke, the cosine of each harmonic and then its sine.
static WAVES: LazyLock<[[f32; SPOKES]; SPOKES]> = LazyLock::new(|| {
    std::array::from_fn(|spoke| {
        std::array::from_fn(|wave| {
            let (sin, cos) = (TAU * (spoke * (wave % HARMONICS)) as f32 / SPOKES as f32).sin_cos();
            if wave < HARMONICS { cos } else { sin }
        })
    })
});
static BY_WAVE: LazyLock<[[f32; SPOKES]; SPOKES]> =
    LazyLock::new(|| std::array::from_fn(|wave| std::array::from_fn(|spoke| WAVES[spoke][wave])));

#[derive(Default)]
pub(super) struct Rings(Vec<[f32; SPOKES]>);

impl Rings {
    /// From [`SPOKES`] values for each ring.
    pub(super) fn of(mut values: Vec<f32>) -> Self {
        let rings = values.as_chunks_mut::<SPOKES>().0;
        // Every disc has a rim, and that says nothing of its name or its turn.
        for ring in &mut *rings {
            let mean = ring.iter().sum::<f32>() / SPOKES as f32;
            ring.iter_mut().for_each(|value| *value -= 0.5 * mean);
        }
        let length = rings.as_flattened().iter().map(|value| value * value).sum::<f32>().sqrt().max(1e-3);
        Self(rings.iter().map(|ring| mixed(&WAVES, ring).map(|it| it / length)).collect())
    }

    /// The turn of a look that fits these best, in radians, and its correlation.
    pub(super) fn best_turn(&self, look: &Self) -> Option<(f32, f32)> {
        let mut cross = [0.0; SPOKES];
        widest!(for (seen, own) in self.0.iter().zip(&look.0) {
            for k in 0..HARMONICS {
                let sine = k + HARMONICS;
                cross[k] += seen[k] * own[k] + seen[sine] * own[sine];
                cross[sine] += seen[sine] * own[k] - seen[k] * own[sine];
            }
        });
        cross[0] /= 2.0;
        let fits = mixed(&BY_WAVE, &cross);
        let (spoke, fit) = best(0..SPOKES, |&spoke| fits[spoke])?;
        let (before, after) = (fits[(spoke + SPOKES - 1) % SPOKES], fits[(spoke + 1) % SPOKES]);
        let past = 0.5 * (after - before) / (2.0 * fit - before - after).max(1e-6);
        Some((TAU * (spoke as f32 + past) / SPOKES as f32, fit / HARMONICS as f32))
    }
}

fn mixed(rows: &[[f32; SPOKES]; SPOKES], shares: &[f32; SPOKES]) -> [f32; SPOKES] {
    let mut sums = [0.0; SPOKES];
    widest!(for (row, share) in rows.iter().zip(shares) {
        sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += share * value);
    });
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turned_copy_fits_wholly_at_its_turn() {
        let ring = |turn: usize| {
            let angles = (0..SPOKES).map(|spoke| TAU * (spoke + SPOKES - turn) as f32 / SPOKES as f32);
            Rings::of(angles.map(|it| 1.0 + it.sin() + (3.0 * it + 1.0).cos() + (7.0 * it).sin()).collect())
        };
        let (radians, fit) = ring(10).best_turn(&ring(0)).unwrap();
        assert!((radians - TAU * 10.0 / 64.0).abs() < 1e-3 && (fit - 1.0).abs() < 1e-3, "{radians} {fit}");
    }
}
