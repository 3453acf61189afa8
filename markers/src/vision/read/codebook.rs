//! All 256 markers: what they share, and where they differ.

use std::sync::LazyLock;

use super::blur::{COARSE, Field, Ink, MODULES, field};
use crate::MarkerId;
use crate::vision::simd::dots;

pub(super) static CODEBOOK: LazyLock<Codebook> = LazyLock::new(Codebook::new);

pub(super) struct Codebook {
    /// The mean of all the markers.
    pub common: Ink,
    /// 1 on the modules that differ between markers, on the coarse grid.
    pub varies: Field<COARSE>,
    /// The column and row of each of those modules.
    places: Vec<(usize, usize)>,
    /// For each id, its ink at those places less the mean, padded to whole vectors.
    departures: Vec<Vec<f32>>,
}

impl Codebook {
    fn new() -> Self {
        let grids: Vec<_> = (0..=u8::MAX).map(|id| MarkerId(id).grid()).collect();
        let common: Ink = field(|x, y| grids.iter().filter(|grid| grid.is_dark(x, y)).count() as f32 / 256.0);
        let modules = (0..MODULES).flat_map(|y| (0..MODULES).map(move |x| (x, y)));
        let places: Vec<_> = modules.filter(|&(x, y)| common[y][x].fract() != 0.0).collect();
        let departures = grids
            .iter()
            .map(|grid| padded(places.iter().map(|&(x, y)| f32::from(grid.is_dark(x, y)) - common[y][x])))
            .collect();
        let mut varies = [[0.0; COARSE]; COARSE];
        places.iter().for_each(|&(x, y)| varies[y + 1][x + 1] = 1.0);
        Self { common, varies, places, departures }
    }

    pub(super) fn ink(&self, id: MarkerId) -> Ink {
        let mut ink = self.common;
        for (&(x, y), departure) in self.places.iter().zip(&self.departures[usize::from(id.0)]) {
            ink[y][x] += departure;
        }
        ink
    }

    /// The ids that best explain the ink left over after the common pattern, best first, with their scores.
    pub(super) fn likeliest<const N: usize>(&self, leftover: &Field<COARSE>) -> [(MarkerId, f32); N] {
        let seen = padded(self.places.iter().map(|&(x, y)| leftover[y + 1][x + 1]));
        let mut scores = [0.0; 256];
        dots(&seen, &self.departures.iter().map(Vec::as_slice).collect::<Vec<_>>(), &mut scores);
        let mut leaders = [(MarkerId(0), f32::MIN); N];
        for (id, score) in (0..=u8::MAX).zip(scores) {
            if score > leaders[N - 1].1 {
                leaders[N - 1] = (MarkerId(id), score);
                leaders.sort_by(|a, b| b.1.total_cmp(&a.1));
            }
        }
        leaders
    }
}

fn padded(values: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut values: Vec<f32> = values.collect();
    values.resize(values.len().next_multiple_of(16), 0.0);
    values
}
