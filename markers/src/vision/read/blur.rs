//! A marker's modules as a camera blurs them, on a square grid of points.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use crate::MarkerGrid;
use crate::vision::simd::{load, store, vector_start};

pub(super) const MODULES: usize = MarkerGrid::MODULES;
/// Grids run from the middle of the border's first module on one side to that on the other.
pub(super) const REACH: f32 = 11.0;
/// A point to each module.
pub(super) const COARSE: usize = 23;
/// Two points to each module.
pub(super) const FINE: usize = 45;

/// No blur that leaves a marker legible carries ink further.
const SPREAD_MODULES: usize = 3;

pub(super) type Field<const N: usize> = [[f32; N]; N];
/// How much ink is on each module, by row.
pub(super) type Ink = Field<MODULES>;

/// A grid line's distance from the marker's centre, in modules.
pub(super) fn place<const N: usize>(index: usize) -> f32 {
    index as f32 * (2.0 * REACH / (N - 1) as f32) - REACH
}

/// A blurred step from 0 to 1, at this many standard deviations past it.
pub(super) fn edge(at: f32) -> f32 {
    edge_and_slopes(at)[0]
}

/// The step under the kernel (1 - t²)⁴, which is close to a Gaussian but ends, with its first two derivatives.
fn edge_and_slopes(at: f32) -> [f32; 3] {
    const WIDTH: f32 = 3.316_625;
    const PEAK: f32 = 315.0 / 256.0;
    let t = (at / WIDTH).clamp(-1.0, 1.0);
    let (s, hump) = (t * t, 1.0 - t * t);
    let integral = t * (1.0 + s * (-4.0 / 3.0 + s * (6.0 / 5.0 + s * (-4.0 / 7.0 + s / 9.0))));
    [0.5 + PEAK * integral, PEAK * hump.powi(4) / WIDTH, -8.0 * PEAK * t * hump.powi(3) / (WIDTH * WIDTH)]
}

/// Enough for a row of either grid.
const MOST_VECTORS: usize = FINE.div_ceil(8);

/// How a module spreads along one axis of a grid: the value, its slope and its curvature, with the module's centre
/// at index `N - 1`.
pub(super) struct Spread<const N: usize>([[f32; 2 * FINE]; 3]);

impl<const N: usize> Spread<N> {
    const PER_MODULE: usize = (N - 1) / (COARSE - 1);

    pub(super) fn new(blur_modules: f32) -> Self {
        let mut kernels: [[f32; 2 * FINE]; 3] = [[0.0; 2 * FINE]; 3];
        for steps in 0..=(SPREAD_MODULES + 2) * Self::PER_MODULE {
            let distance = steps as f32 / Self::PER_MODULE as f32;
            let [near, far] = [0.5, -0.5].map(|side| edge_and_slopes((distance + side) / blur_modules));
            for (order, kernel) in kernels.iter_mut().enumerate() {
                let value = (near[order] - far[order]) / blur_modules.powi(order as i32);
                (kernel[N - 1 - steps], kernel[N - 1 + steps]) =
                    (if order == 1 { -value } else { value }, value);
            }
        }
        Self(kernels)
    }

    /// What one module gives to each line of the grid.
    #[inline(always)]
    fn of(&self, module: usize, order: usize) -> &[f32] {
        &self.0[order][N - 1 - (module + 1) * Self::PER_MODULE..][..N]
    }

    /// Blurs each row of modules, taking the derivative of this order.
    pub(super) fn across(&self, ink: &Ink, order: usize) -> [[f32; N]; MODULES] {
        let mut rows: [[f32; N]; MODULES] = [[0.0; N]; MODULES];
        dispatch!(Level::new(), simd => for (row, ink) in rows.iter_mut().zip(ink) {
            let mut sum: Line<_, N> = Line::new(simd);
            for (module, &amount) in ink.iter().enumerate() {
                sum.add(simd, amount, self.of(module, order));
            }
            sum.store(row);
        });
        rows
    }

    /// Blurs those rows into each other.
    pub(super) fn down(&self, rows: &[[f32; N]; MODULES], order: usize, field: &mut Field<N>) {
        dispatch!(Level::new(), simd => for (y, line) in field.iter_mut().enumerate() {
            let (next, mut sum): (usize, Line<_, N>) = (y / Self::PER_MODULE, Line::new(simd));
            let near: Range<usize> = next.saturating_sub(SPREAD_MODULES + 1)..(next + SPREAD_MODULES + 1).min(MODULES);
            for (module, row) in near.clone().zip(&rows[near]) {
                sum.add(simd, self.of(module, order)[y], row);
            }
            sum.store(line);
        });
    }
}

/// A sum of rows of a grid, kept in registers.
struct Line<S: Simd, const N: usize>([f32x8<S>; MOST_VECTORS]);

impl<S: Simd, const N: usize> Line<S, N> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([f32x8::splat(simd, 0.0); MOST_VECTORS])
    }

    #[inline(always)]
    fn add(&mut self, simd: S, amount: f32, row: &[f32]) {
        for k in 0..N.div_ceil(8) {
            self.0[k] = load(simd, row, vector_start(k, N)).mul_add(amount, self.0[k]);
        }
    }

    #[inline(always)]
    fn store(&self, row: &mut [f32]) {
        for k in 0..N.div_ceil(8) {
            store(self.0[k], row, vector_start(k, N));
        }
    }
}

/// Combines two grids point by point.
#[inline(always)]
pub(super) fn zipped<const N: usize>(
    a: &Field<N>,
    b: &Field<N>,
    value: impl Fn(f32, f32) -> f32,
) -> Field<N> {
    let mut field: Field<N> = [[0.0; N]; N];
    let points = field.as_flattened_mut().iter_mut().zip(a.as_flattened()).zip(b.as_flattened());
    points.for_each(|((point, &a), &b)| *point = value(a, b));
    field
}

#[inline(always)]
pub(super) fn mapped<const N: usize>(values: &Field<N>, value: impl Fn(f32) -> f32) -> Field<N> {
    zipped(values, values, |a, _| value(a))
}

/// Fills a grid from a function of column and row.
#[inline(always)]
pub(super) fn field<const N: usize>(value: impl Fn(usize, usize) -> f32) -> Field<N> {
    let mut field = [[0.0; N]; N];
    for (y, row) in field.iter_mut().enumerate() {
        for (x, cell) in row.iter_mut().enumerate() {
            *cell = value(x, y);
        }
    }
    field
}

/// The mean over a square that reaches up to four points each way. Beyond the grid, its edge goes on.
pub(super) fn pooled<const N: usize>(values: &Field<N>, reach: usize) -> Field<N> {
    const MARGIN: usize = 4;
    let (mut columns, mut means) = ([[0.0; FINE + 2 * MARGIN]; N], [[0.0; N]; N]);
    let share = 1.0 / (2 * reach + 1) as f32;
    dispatch!(Level::new(), simd => {
        for (y, row) in columns.iter_mut().enumerate() {
            let mut sum: Line<_, N> = Line::new(simd);
            for other in y..y + 2 * reach + 1 {
                sum.add(simd, share, &values[other.saturating_sub(reach).min(N - 1)]);
            }
            sum.store(&mut row[MARGIN..]);
            let (first, last): (f32, f32) = (row[MARGIN], row[MARGIN + N - 1]);
            row[..MARGIN].fill(first);
            row[MARGIN + N..][..MARGIN].fill(last);
        }
        for (row, means) in columns.iter().zip(&mut means) {
            let mut sum: Line<_, N> = Line::new(simd);
            for start in MARGIN - reach..MARGIN + reach + 1 {
                sum.add(simd, share, &row[start..][..N]);
            }
            sum.store(means);
        }
    });
    means
}
