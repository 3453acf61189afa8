//! Small statistics and linear algebra.

use super::simd::widest;

/// The value that this share of the others lies below, or 0 if there are none.
pub(super) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    // Floats that are not NaN sort as integers do once the negative ones' other bits are flipped, and far faster.
    let flip = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
    let mut values: Vec<i32> = values.into_iter().map(|value| flip(value.to_bits() as i32)).collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let rank = ((values.len() as f32 * share) as usize).min(last);
    f32::from_bits(flip(*values.select_nth_unstable(rank).1) as u32)
}

pub(super) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

/// The mean, or 0 if there are no values.
pub(super) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}

/// The share of the answers that are yes, or 0 if there are none.
pub(super) fn share(answers: impl IntoIterator<Item = bool>) -> f32 {
    mean(answers.into_iter().map(f32::from))
}

/// The item with the highest score, and that score.
pub(super) fn best<T>(
    items: impl IntoIterator<Item = T>,
    mut score: impl FnMut(&T) -> f32,
) -> Option<(T, f32)> {
    let scored = items.into_iter().map(|item| (score(&item), item)).filter(|(score, _)| !score.is_nan());
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(score, item)| (item, score))
}

/// The normal equations of a weighted least-squares fit. Only the lower triangle of `matrix` is used.
#[derive(Clone)]
pub(super) struct LeastSquares<const N: usize> {
    pub matrix: [[f64; N]; N],
    pub target: [f64; N],
}

impl<const N: usize> LeastSquares<N> {
    pub(super) fn new() -> Self {
        Self { matrix: [[0.0; N]; N], target: [0.0; N] }
    }

    /// Asks that `terms` times the unknowns come to `value`.
    pub(super) fn add(&mut self, terms: [f64; N], value: f64, weight: f64) {
        for (row, term) in terms.iter().enumerate() {
            self.target[row] += weight * term * value;
            for (cell, other) in self.matrix[row][..=row].iter_mut().zip(terms) {
                *cell += weight * term * other;
            }
        }
    }

    /// `None` when the equations do not settle every unknown.
    pub(super) fn solve(&self) -> Option<[f64; N]> {
        self.factored()?.solve_for(self.target)
    }

    /// By elimination without pivoting, which is stable for a positive definite matrix. `None` for any other.
    pub(super) fn factored(&self) -> Option<Factored<N>> {
        let mut upper: [[f64; N]; N] = [[0.0; N]; N];
        for (row, cells) in self.matrix.iter().enumerate() {
            (0..=row).for_each(|column| upper[column][row] = cells[column]);
        }
        let mut reciprocals: [f64; N] = [0.0; N];
        widest!(for pivot in 0..N {
            let above: [f64; N] = upper[pivot];
            reciprocals[pivot] = 1.0 / above[pivot];
            for row in pivot + 1..N {
                // Whole rows are quicker than their upper parts, and the rest is never read.
                let share: f64 = above[row] * reciprocals[pivot];
                upper[row].iter_mut().zip(&above).for_each(|(cell, above)| *cell -= share * above);
            }
        });
        reciprocals.iter().all(|&reciprocal| reciprocal > 0.0).then_some(Factored { upper, reciprocals })
    }
}

/// A matrix made ready for any number of right-hand sides.
pub(super) struct Factored<const N: usize> {
    upper: [[f64; N]; N],
    /// Of its diagonal.
    reciprocals: [f64; N],
}

impl<const N: usize> Factored<N> {
    pub(super) fn solve_for(&self, mut x: [f64; N]) -> Option<[f64; N]> {
        for pivot in 0..N {
            let share = x[pivot] * self.reciprocals[pivot];
            (pivot + 1..N).for_each(|row| x[row] -= share * self.upper[pivot][row]);
        }
        for pivot in (0..N).rev() {
            x[pivot] *= self.reciprocals[pivot];
            (0..pivot).for_each(|row| x[row] -= x[pivot] * self.upper[row][pivot]);
        }
        x.iter().all(|value| value.is_finite()).then_some(x)
    }
}

/// For each cell of a square picture, the sum over the square that reaches this far each way.
pub(super) fn blurred(values: &[f32], side: usize, reach: usize) -> Vec<f32> {
    let (width, count) = (side + 2 * reach, 2 * reach + 1);
    let mut padded = vec![0.0; width * width + count];
    for (row, values) in padded.chunks_exact_mut(width).skip(reach).zip(values.chunks_exact(side)) {
        row[reach..][..side].copy_from_slice(values);
    }
    let squares = running_sums(running_sums(padded, count, width), count, 1);
    Vec::from_iter(squares.chunks(width).take(side).map(|row| &row[..side])).concat()
}

/// The sum of `count` values `step` apart, from each place that has so many. Runs are doubled, and added as the
/// bits of the count say, which is odd.
fn running_sums(mut runs: Vec<f32>, count: usize, step: usize) -> Vec<f32> {
    let (mut sums, mut summed) = (runs[..runs.len() - (count - 1) * step].to_vec(), 1);
    let mut doubled = vec![0.0; runs.len()];
    widest!(for length in (1..=count.ilog2()).map(|bit| 1 << bit) {
        for ((both, first), second) in doubled.iter_mut().zip(&runs).zip(&runs[length / 2 * step..]) {
            *both = first + second;
        }
        std::mem::swap(&mut runs, &mut doubled);
        if count & length != 0 {
            sums.iter_mut().zip(&runs[summed * step..]).for_each(|(sum, run)| *sum += run);
            summed += length;
        }
    });
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blur_is_the_sum_of_each_square() {
        let values = Vec::from_iter((0..81_u16).map(|at| f32::from(at * 37 % 11)));
        for reach in [1, 2, 5, 6, 16] {
            let is_near = |a: usize, b: usize| (a % 9).abs_diff(b % 9).max((a / 9).abs_diff(b / 9)) <= reach;
            let sum = |at| (0..81).filter(|&it| is_near(at, it)).map(|it| values[it]).sum::<f32>();
            assert_eq!(blurred(&values, 9, reach), Vec::from_iter((0..81).map(sum)));
        }
    }
}
