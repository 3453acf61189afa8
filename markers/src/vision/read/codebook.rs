//! All 256 markers: what they share, and where they differ.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

use super::blur::{COARSE, Field, Ink, MODULES, field, mapped};
use crate::vision::simd::dot_i16;
use crate::{MarkerGrid, MarkerId};

pub(super) static CODEBOOK: LazyLock<Codebook> = LazyLock::new(Codebook::new);

pub(super) struct Codebook {
    /// The mean of all the markers.
    pub common: Ink,
    /// 1 on the modules that differ between markers, on the coarse grid.
    pub varies: Field<COARSE>,
    /// How far each point of the common pattern can be relied on: less on those modules.
    pub trust: Field<COARSE>,
    /// The column and row of each of those modules.
    places: Vec<(usize, usize)>,
    /// For each id, 1 at each of those places that is dark.
    codes: Vec<DataModules>,
}

/// Only a version 1 code's 208 data modules can differ between ids.
type DataModules = [i16; 208];

impl Codebook {
    fn new() -> Self {
        let grids: Vec<MarkerGrid> = (0..=u8::MAX).map(|id| MarkerId(id).grid()).collect();
        let common = field(|x, y| grids.iter().filter(|grid| grid.is_dark(x, y)).count() as f32 / 256.0);
        let modules = (0..MODULES).flat_map(|y| (0..MODULES).map(move |x| (x, y)));
        let places: Vec<(usize, usize)> = modules.filter(|&(x, y)| common[y][x].fract() != 0.0).collect();
        let codes: Vec<DataModules> =
            grids.iter().map(|grid| code(&places, |x, y| grid.is_dark(x, y).into())).collect();
        let mut varies: Field<COARSE> = [[0.0; COARSE]; COARSE];
        places.iter().for_each(|&(x, y)| varies[y + 1][x + 1] = 1.0);
        Self { common, varies, trust: mapped(&varies, |varies| 1.0 - 0.6 * varies), places, codes }
    }

    pub(super) fn ink(&self, id: MarkerId) -> Ink {
        let mut ink = self.common;
        for (&(x, y), &is_dark) in self.places.iter().zip(&self.codes[usize::from(id.0)]) {
            ink[y][x] = is_dark.into();
        }
        ink
    }

    /// The ids that best explain the ink left over after the common pattern, best first, with their scores.
    pub(super) fn likeliest<const N: usize>(&self, leftover: &Field<COARSE>) -> [(MarkerId, f32); N] {
        let seen = code(&self.places, |x, y| (leftover[y + 1][x + 1] * 1024.0) as i16);
        let mut products: [i32; 256] = [0; 256];
        dispatch!(Level::new(), simd => for (product, code) in products.iter_mut().zip(&self.codes) {
            *product = dot_i16(simd, &seen, code);
        });
        let usual = products.iter().sum::<i32>() as f32 / 256.0;
        let scores = products.into_iter().map(|product| product as f32 - usual);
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

fn code(places: &[(usize, usize)], value: impl Fn(usize, usize) -> i16) -> DataModules {
    std::array::from_fn(|at| places.get(at).map_or(0, |&(x, y)| value(x, y)))
}
