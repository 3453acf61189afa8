//! Hard shadows, such as a window bar's or a boom's. They run right across a patch, which no piece does.

use super::cells::Cells;
use crate::vision::geometry::Point;
use crate::vision::numeric::{best, mean, median, quantile};

/// The logarithms of the faintest and the deepest shadow, in grey levels.
const LEAST_DEPTH: f32 = 0.08;
const MOST_DEPTH: f32 = 1.2;
/// Skylight may tint a shadow by this share of its depth.
const MOST_TINT: f32 = 0.3;

impl Cells {
    /// With the straight-edged shadows that make it most like the other. `None` if there are none.
    pub(super) fn shaded_like(&self, other: &Self) -> Option<Self> {
        let ratio =
            |at: usize| [0, 1, 2].map(|c| ((other.levels[at][c] + 4.0) / (self.levels[at][c] + 4.0)).ln());
        let ratios = Vec::from_iter((0..self.levels.len()).map(ratio));
        let depths = Vec::from_iter(ratios.iter().map(|&ratio| mean(ratio)));
        let evenness = |&degrees: &f32| {
            let unevenness = |line: &Vec<usize>| {
                let middle = mean(line.iter().map(|&at| depths[at]));
                line.iter().map(|&at| (depths[at] - middle).abs()).sum::<f32>()
            };
            -self.lines(degrees).iter().map(unevenness).sum::<f32>()
        };
        let (rough, _) = best((0..18_u8).map(|step| 10.0 * f32::from(step)), evenness)?;
        let (degrees, _) = best((-3..=3_i8).map(|step| rough + 1.5 * f32::from(step)), evenness)?;

        let usual = [0, 1, 2].map(|c| median(ratios.iter().map(|ratio| ratio[c])));
        let (mut shaded, mut has_shadow) = (self.with(|at| self.levels[at]), false);
        for line in self.lines(degrees) {
            let [low, depth, high] =
                [0.1, 0.5, 0.9].map(|share| quantile(line.iter().map(|&at| depths[at] - mean(usual)), share));
            if low * high > 0.0 && (LEAST_DEPTH..MOST_DEPTH).contains(&depth.abs()) {
                let tint = |c: usize| median(line.iter().map(|&at| ratios[at][c] - usual[c])) - depth;
                let gains = [0, 1, 2].map(|c| {
                    (depth + tint(c).clamp(-MOST_TINT * depth.abs(), MOST_TINT * depth.abs())).exp()
                });
                for &at in &line {
                    shaded.levels[at] = [0, 1, 2].map(|c| (self.levels[at][c] + 4.0) * gains[c] - 4.0);
                }
                has_shadow = true;
            }
        }
        has_shadow.then_some(shaded)
    }

    /// The cells, in lines that are square to a direction.
    fn lines(&self, degrees: f32) -> Vec<Vec<usize>> {
        let (across, mut lines) =
            (Point::heading(degrees.to_radians()), vec![Vec::new(); 3 * self.side / 2 + 1]);
        for at in 0..self.levels.len() {
            lines[((self.place(at).dot(across) + 1.5) * self.side as f32 / 2.0) as usize].push(at);
        }
        lines
    }
}
