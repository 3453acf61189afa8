//! Bringing one patch into another's light, when lamps have been moved, dimmed or changed.

use glam::Vec2;

use super::cells::Cells;
use crate::vision::numeric::{LeastSquares, mean, median};

impl Cells {
    /// Relit channel by channel, with a gain and a veil that may both slope across the patch.
    pub(super) fn lit_like(&self, other: &Self) -> Self {
        let circle: Vec<usize> = self.circle().collect();
        let lights = [0, 1, 2].map(|channel| self.gain_and_veil(other, channel, &circle));
        let start = self.with(|at| std::array::from_fn(|c| self.levels[at][c] * lights[c].0 + lights[c].1));
        let terms = |at: usize, channel: usize| {
            let (Vec2 { x, y }, level) = (self.place(at), start.levels[at][channel]);
            [level, level * x, level * y, level * level / 128.0, 80.0, 80.0 * x, 80.0 * y].map(f64::from)
        };
        let mut relit = start.with(|at| start.levels[at]);
        for tolerance in [0.12, 0.08, 0.05, 0.05].map(|share| 1.0 + share * other.brightness()) {
            let misfit = |at: usize| mean((0..3).map(|c| (relit.levels[at][c] - other.levels[at][c]).abs()));
            let corrections = [0, 1, 2].map(|channel| {
                let mut fit = LeastSquares::<7>::new();
                for &at in circle.iter().step_by(1 + circle.len() / 800) {
                    let weight = (1.0 + (misfit(at) / tolerance).powi(2)).powi(-2);
                    let wanted = other.levels[at][channel] - start.levels[at][channel];
                    fit.add(terms(at, channel), wanted.into(), weight.into());
                }
                // A patch of one colour settles few of the terms; the rest must stay small.
                let stiffness = 1.0 + 1e-3 * fit.matrix[4][4];
                (0..7).for_each(|term| fit.matrix[term][term] += stiffness);
                fit.solve().unwrap_or_default()
            });
            let correction =
                |at, c: usize| terms(at, c).iter().zip(corrections[c]).map(|(t, k)| t * k).sum::<f64>();
            relit = start.with(|at| std::array::from_fn(|c| start.levels[at][c] + correction(at, c) as f32));
        }
        relit
    }

    /// A first guess at the light. Edges tell the gain whatever the veil; without any, no veil is assumed.
    fn gain_and_veil(&self, other: &Self, channel: usize, circle: &[usize]) -> (f32, f32) {
        let pair = |at: usize| (self.levels[at][channel], other.levels[at][channel]);
        let ends =
            circle.iter().flat_map(|&at| [(3, 0), (0, 3)].map(|by| (pair(at), pair(self.step(at, by)))));
        let least = 5.0 + 0.12 * other.brightness();
        let edges =
            ends.map(|(from, to)| (to.0 - from.0, to.1 - from.1)).filter(|(_, step)| step.abs() > least);
        let losses: Vec<f32> = edges.map(|(mine, theirs)| mine / theirs).collect();
        let loss = match median(losses.iter().copied()) {
            loss if loss > 0.12 && 20 * losses.len() > circle.len() => loss,
            _ => median(circle.iter().map(|&at| (pair(at).0 + 1.0) / (pair(at).1 + 1.0))),
        };
        (1.0 / loss, median(circle.iter().map(|&at| pair(at).1 - pair(at).0 / loss)))
    }
}
