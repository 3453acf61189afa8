//! Hard shadows, such as a window bar's or a boom's. They run right across a patch, which no piece does.

use glam::Vec2;

use super::cells::Cells;
use crate::vision::numeric::{best, mean, median, quantile};

/// The logarithms of the faintest and the deepest shadow, in grey levels.
const LEAST_DEPTH: f32 = 0.08;
const MOST_DEPTH: f32 = 1.2;
/// From one line of cells to the next.
const EDGE_STEP: f32 = 0.15;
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
        let shade = |line: &Vec<usize>| {
            let [low, depth, high] =
                [0.1, 0.5, 0.9].map(|share| quantile(line.iter().map(|&at| depths[at] - mean(usual)), share));
            let most_tint = MOST_TINT * depth.abs();
            let tint = |c: usize| {
                (median(line.iter().map(|&at| ratios[at][c] - usual[c])) - depth).clamp(-most_tint, most_tint)
            };
            let is_shadow = low * high > 0.0 && (LEAST_DEPTH..MOST_DEPTH).contains(&depth.abs());
            [0, 1, 2].map(|c| if is_shadow { depth + tint(c) } else { 0.0 })
        };
        let lines = self.lines(degrees);
        let shades = Vec::from_iter(lines.iter().map(shade));
        let mut shaded = self.with(|at| self.levels[at]);
        for (index, line) in lines.iter().enumerate() {
            // A shadow's very edge cannot be placed exactly, so it is not judged.
            let beside = &shades[index.saturating_sub(1)..shades.len().min(index + 2)];
            let is_edge = beside.iter().any(|&other| (mean(other) - mean(shades[index])).abs() > EDGE_STEP);
            for &at in line {
                let darkened = [0, 1, 2].map(|c| (self.levels[at][c] + 4.0) * shades[index][c].exp() - 4.0);
                let is_between =
                    |c: usize| (ratios[at][c] - usual[c] - shades[index][c]).abs() < 3.0 * EDGE_STEP;
                let is_excused = is_edge && (0..3).all(is_between);
                shaded.levels[at] = if is_excused {
                    [0, 1, 2].map(|c| other.levels[at][c] / usual[c].exp())
                } else {
                    darkened
                };
            }
        }
        // The corners' lines are too short to go by.
        let profile =
            Vec::from_iter(shades[shades.len() / 6..5 * shades.len() / 6].iter().map(|&shade| mean(shade)));
        let is_hard =
            profile.array_windows().any(|&[one, _, _, _, other]| (one - other).abs() > 1.5 * EDGE_STEP);
        // A lane runs right across too, and glare alters each of its stripes differently. A shadow has two edges.
        let climb: f32 = profile.array_windows().map(|[one, other]| (one - other).abs()).sum();
        let range = quantile(profile.iter().copied(), 1.0) - quantile(profile.iter().copied(), 0.0);
        (is_hard && climb < 2.6 * range).then_some(shaded)
    }

    /// The cells, in lines that are square to a direction.
    fn lines(&self, degrees: f32) -> Vec<Vec<usize>> {
        let (across, mut lines) =
            (Vec2::from_angle(degrees.to_radians()), vec![Vec::new(); 3 * self.side / 2 + 1]);
        for at in 0..self.levels.len() {
            lines[((self.place(at).dot(across) + 1.5) * self.side as f32 / 2.0) as usize].push(at);
        }
        lines
    }
}
