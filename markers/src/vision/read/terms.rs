//! What a marker's greys are regressed on, and the sums of that regression: the reader's innermost loops.

use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::blur::{COARSE, FINE, Field, Ink, Spread, field, place};
use crate::vision::numeric::LeastSquares;
use crate::vision::simd::{load, store, vector_start};

/// The terms, in order: the paper's level, the ink, the light's slope (2), the pose's changes (8), and for a close
/// fit only, the blur's changes (3), ink spread, and what lies beyond the border.
pub(super) const INK: usize = 1;
pub(super) const POSE: Range<usize> = 4..12;
pub(super) const BLUR: usize = 12;
pub(super) const ROUGH_TERMS: usize = 12;
pub(super) const CLOSE_TERMS: usize = 17;

/// The orders in x and y of the blurred ink's derivatives. A rough fit needs the first three.
const DERIVATIVES: [(usize, usize); 6] = [(0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (1, 1)];
/// Products are summed in tiles of this many terms each way, which fill the registers.
const TILE: usize = 3;
/// The terms and the greys, in whole tiles.
const ROWS: usize = (CLOSE_TERMS + 1).next_multiple_of(TILE);
/// So many vectors of every row stay in the fastest cache.
const BLOCK: usize = 23;

/// Each point's x and y, and 1 on the grid's edge.
static PLACES: LazyLock<[[Vec<f32>; 3]; 2]> = LazyLock::new(|| [places::<COARSE>(), places::<FINE>()]);

fn places<const N: usize>() -> [Vec<f32>; 3] {
    let edge: Field<N> = field(|x, y| f32::from(x.min(y) == 0 || x.max(y) == N - 1));
    [field(|x, _| place::<N>(x)), field(|_, y| place::<N>(y)), edge]
        .map(|values| values.as_flattened().to_vec())
}

/// A pattern of ink under a blur. Its terms are worked out as they are needed, which is quicker than fetching them.
pub(super) struct Pattern<const N: usize, const TERMS: usize> {
    derivatives: Vec<Field<N>>,
}

impl<const N: usize, const TERMS: usize> Pattern<N, TERMS> {
    pub(super) fn new(ink: &Ink, blur_modules: [f32; 2]) -> Self {
        let [along_x, along_y] = blur_modules.map(Spread::<N>::new);
        let mut derivatives = vec![[[0.0; N]; N]; if TERMS == CLOSE_TERMS { 6 } else { 3 }];
        for order in 0..if TERMS == CLOSE_TERMS { 3 } else { 2 } {
            let rows = along_x.across(ink, order);
            let wanted = derivatives.iter_mut().zip(DERIVATIVES).filter(|(_, (x, _))| *x == order);
            wanted.for_each(|(derivative, (_, y))| along_y.down(&rows, y, derivative));
        }
        Self { derivatives }
    }

    pub(super) fn ink(&self) -> &Field<N> {
        &self.derivatives[0]
    }

    /// The equations, and the weighted sum of the squared greys. The grid's last corner is left out.
    pub(super) fn normal_equations(
        &self,
        greys: &Field<N>,
        weights: &Field<N>,
    ) -> (LeastSquares<TERMS>, f64) {
        let (greys, weights, sources) = (greys.as_flattened(), weights.as_flattened(), self.sources());
        let mut equations = LeastSquares::new();
        let energy = dispatch!(Level::new(), simd => {
            let (mut block, mut sums) = ([[f32x8::splat(simd, 0.0); ROWS]; BLOCK], [[f32x8::splat(simd, 0.0); ROWS]; ROWS]);
            for first in (0..N * N / 8).step_by(BLOCK) {
                let block = &mut block[..BLOCK.min(N * N / 8 - first)];
                for (vector, rows) in (first..).zip(block.iter_mut()) {
                    let (root, terms) = (load(simd, weights, 8 * vector).sqrt(), sources.terms(simd, 8 * vector));
                    for term in 0..TERMS {
                        rows[term] = terms[term] * root;
                    }
                    rows[TERMS] = load(simd, greys, 8 * vector) * root;
                }
                add_products(block, TERMS / TILE + 1, &mut sums);
            }
            for (row, cells) in equations.matrix.iter_mut().enumerate() {
                for (cell, sum) in cells.iter_mut().zip(&sums[row][..=row]) {
                    *cell = sum.reduce_sum().into();
                }
                equations.target[row] = sums[TERMS][row].reduce_sum().into();
            }
            sums[TERMS][TERMS].reduce_sum()
        });
        (equations, energy.into())
    }

    /// These amounts of the terms less the greys, in units of `contrast`.
    pub(super) fn leftover(&self, greys: &Field<N>, amounts: [f32; TERMS], contrast: f32) -> Field<N> {
        let (mut leftover, sources, unit) = ([[0.0; N]; N], self.sources(), 1.0 / contrast);
        dispatch!(Level::new(), simd => for vector in 0..(N * N).div_ceil(8) {
            let at: usize = vector_start(vector, N * N);
            let (terms, mut sum) = (sources.terms(simd, at), load(simd, greys.as_flattened(), at) * -1.0);
            for term in 0..TERMS {
                sum = terms[term].mul_add(amounts[term], sum);
            }
            store(sum * unit, leftover.as_flattened_mut(), at);
        });
        leftover
    }

    #[inline(always)]
    fn sources(&self) -> Sources<'_> {
        let derivative = |k: usize| self.derivatives.get(k).unwrap_or(self.ink()).as_flattened();
        let places = PLACES[usize::from(N == FINE)].each_ref().map(|values| &values[..N * N]);
        Sources { derivatives: std::array::from_fn(derivative), places }
    }
}

struct Sources<'a> {
    derivatives: [&'a [f32]; 6],
    places: [&'a [f32]; 3],
}

impl Sources<'_> {
    /// Every term at eight points.
    #[inline(always)]
    #[rustfmt::skip]
    fn terms<S: Simd>(&self, simd: S, at: usize) -> [f32x8<S>; CLOSE_TERMS] {
        let ([ink, dx, dy, dxx, dyy, dxy], [x, y, edge]) = (self.derivatives, self.places);
        let (one, x, y) = (f32x8::splat(simd, 1.0), load(simd, x, at), load(simd, y, at));
        let (ink, dx, dy) = (load(simd, ink, at), load(simd, dx, at), load(simd, dy, at));
        let outward = dx * x + dy * y;
        [
            one, ink, x, y,
            dx * x, dx * y, dx, dy * x, dy * y, dy, outward * x, outward * y,
            load(simd, dxx, at), load(simd, dyy, at), load(simd, dxy, at), ink * (one - ink), load(simd, edge, at),
        ]
    }
}

/// Adds the product of each two rows, for the lower triangle of so many tiles.
#[inline(always)]
fn add_products<S: Simd>(block: &[[f32x8<S>; ROWS]], tiles: usize, sums: &mut [[f32x8<S>; ROWS]; ROWS]) {
    for top in (0..tiles * TILE).step_by(TILE) {
        for left in (0..top + 1).step_by(TILE) {
            let mut tile = [[sums[0][0]; TILE]; TILE];
            for row in 0..TILE {
                tile[row].copy_from_slice(&sums[top + row][left..][..TILE]);
            }
            for rows in block {
                for row in 0..TILE {
                    for column in 0..TILE {
                        tile[row][column] = rows[top + row].mul_add(rows[left + column], tile[row][column]);
                    }
                }
            }
            for row in 0..TILE {
                sums[top + row][left..][..TILE].copy_from_slice(&tile[row]);
            }
        }
    }
}
