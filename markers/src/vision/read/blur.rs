//! A marker's modules as a camera blurs them, on a square grid of points.

use std::ops::Range;

use crate::MarkerGrid;
use crate::vision::simd::widest;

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

/// How each module spreads along one axis of a grid: the value, its slope and its curvature.
pub(super) struct Spread<const N: usize>([[[f32; N]; MODULES]; 3]);

impl<const N: usize> Spread<N> {
    pub(super) fn new(blur_modules: f32) -> Self {
        let per_module = (N - 1) / (COARSE - 1);
        let by_distance: [[f32; 3]; N] = std::array::from_fn(|steps| {
            let distance = steps as f32 / per_module as f32;
            let [near, far] = [0.5, -0.5].map(|side| edge_and_slopes((distance + side) / blur_modules));
            std::array::from_fn(|order| (near[order] - far[order]) / blur_modules.powi(order as i32))
        });
        let mut spread = [[[0.0; N]; MODULES]; 3];
        for (order, modules) in spread.iter_mut().enumerate() {
            for (module, line) in modules.iter_mut().enumerate() {
                let middle = (module + 1) * per_module;
                for (index, value) in line.iter_mut().enumerate() {
                    let sign = if order == 1 && index < middle { -1.0 } else { 1.0 };
                    *value = sign * by_distance[index.abs_diff(middle)][order];
                }
            }
        }
        Self(spread)
    }

    /// Blurs each row of modules, taking the derivative of this order.
    pub(super) fn across(&self, ink: &Ink, order: usize) -> [[f32; N]; MODULES] {
        let mut rows = [[0.0; N]; MODULES];
        widest!(for (row, ink) in rows.iter_mut().zip(ink) {
            *row = blend(0..MODULES, |module| ink[module], &self.0[order]);
        });
        rows
    }

    /// Blurs those rows into each other.
    pub(super) fn down(&self, rows: &[[f32; N]; MODULES], order: usize) -> Field<N> {
        let mut field = [[0.0; N]; N];
        widest!(for (y, line) in field.iter_mut().enumerate() {
            let next = y * (COARSE - 1) / (N - 1);
            let near = next.saturating_sub(SPREAD_MODULES + 1)..(next + SPREAD_MODULES + 1).min(MODULES);
            *line = blend(near, |module| self.0[order][module][y], rows);
        });
        field
    }
}

#[inline(always)]
fn blend<const N: usize>(
    modules: Range<usize>,
    amount: impl Fn(usize) -> f32,
    lines: &[[f32; N]; MODULES],
) -> [f32; N] {
    let mut sum = [0.0; N];
    for module in modules {
        let (amount, line) = (amount(module), &lines[module]);
        for x in 0..N {
            sum[x] += amount * line[x];
        }
    }
    sum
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

/// The mean over a square that reaches this many points each way. Beyond the grid, its edge goes on.
pub(super) fn pooled<const N: usize>(values: &Field<N>, reach: usize) -> Field<N> {
    let down_and_transposed = |values: &Field<N>| {
        let mut sums = [[0.0; N]; N];
        for (y, sum) in sums.iter_mut().enumerate() {
            for other in y..=y + 2 * reach {
                let row = &values[other.saturating_sub(reach).min(N - 1)];
                sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
            }
        }
        let share = 1.0 / (2 * reach + 1) as f32;
        field(|x, y| sums[x][y] * share)
    };
    down_and_transposed(&down_and_transposed(values))
}
