//! A patch's colours as numbers, and where two in the same light differ.

use glam::{Vec2, vec2};

use super::Patch;
use crate::vision::numeric::{best, mean, median, quantile};
use crate::vision::regions::steps;

/// How many cells two views of one place may be out of register.
const SLIP: isize = 2;
/// A cell this bright may really be any brighter.
pub(super) const CLIPPED: f32 = 246.0;

pub(super) struct Cells {
    pub side: usize,
    pub levels: Vec<[f32; 3]>,
}

impl Cells {
    /// Slightly smoothed, so that noise and a small change of focus count for little.
    pub(super) fn of(patch: &Patch) -> Self {
        let levels = patch.cells.iter().map(|colour| colour.map(f32::from)).collect();
        let raw = Self { side: patch.cells.len().isqrt(), levels };
        let smooth = |at, channel: usize| mean(raw.around(at).chain([raw.levels[at]; 3]).map(|c| c[channel]));
        raw.with(|at| std::array::from_fn(|channel| smooth(at, channel)))
    }

    /// Without this many cells along each edge.
    pub(super) fn inside(&self, margin: usize) -> Self {
        let side = self.side - 2 * margin;
        let rows = self.levels.chunks(self.side).skip(margin).take(side);
        Self { side, levels: rows.flat_map(|row| &row[margin..][..side]).copied().collect() }
    }

    pub(super) fn with(&self, level: impl Fn(usize) -> [f32; 3]) -> Self {
        Self { side: self.side, levels: (0..self.levels.len()).map(level).collect() }
    }

    /// From -1 to 1 each way.
    pub(super) fn place(&self, at: usize) -> Vec2 {
        let along = |index: usize| (2 * index + 1) as f32 / self.side as f32 - 1.0;
        vec2(along(at % self.side), along(at / self.side))
    }

    pub(super) fn circle(&self) -> impl Iterator<Item = usize> {
        (0..self.levels.len()).filter(|&at| self.place(at).length() < 1.0)
    }

    pub(super) fn step(&self, at: usize, (right, down): (isize, isize)) -> usize {
        let along = |index: usize, by| index.saturating_add_signed(by).min(self.side - 1);
        along(at / self.side, down) * self.side + along(at % self.side, right)
    }

    fn around(&self, at: usize) -> impl Iterator<Item = [f32; 3]> {
        steps(1).map(move |by| self.levels[self.step(at, by)])
    }

    pub(super) fn grey(&self, at: usize) -> f32 {
        mean(self.levels[at])
    }

    /// Shifted to where its edges best agree with the other's.
    pub(super) fn registered_with(&self, other: &Self) -> Self {
        let detail = |cells: &Self| -> Vec<f32> {
            let sharpen = |at| cells.grey(at) - mean(cells.around(at).map(mean));
            (0..cells.levels.len()).map(|at| sharpen(at).clamp(-6.0, 6.0)).collect()
        };
        let (mine, theirs, circle) = (detail(self), detail(other), other.circle().collect::<Vec<_>>());
        let agreement = |&by: &_| circle.iter().map(|&at| mine[self.step(at, by)] * theirs[at]).sum();
        let by = best(steps(SLIP), agreement).filter(|&(_, most)| most > 1.1 * agreement(&(0, 0)).abs());
        self.with(|at| self.levels[self.step(at, by.map_or((0, 0), |(by, _)| by))])
    }

    pub(super) fn brightness(&self) -> f32 {
        quantile(self.circle().map(|at| self.grey(at)), 0.95)
    }

    /// The darkest level as a share of the brightest, which glare raises.
    fn veil(&self) -> f32 {
        quantile(self.circle().map(|at| self.grey(at)), 0.03) / self.brightness().max(1.0)
    }

    /// The usual step in hue between nearby cells. In dim light the colours are far noisier than the greys.
    fn speckle(&self) -> f32 {
        let hue = |at: usize| self.levels[at][2] - self.levels[at][0];
        quantile(self.circle().map(|at| (hue(at) - hue(self.step(at, (2, 0)))).abs()), 0.3)
    }

    /// For each cell, whether it differs from the other's by more than noise, focus and ill-fitted light would make it.
    pub(super) fn differences_from(&self, other: &Self) -> Vec<bool> {
        // The light is fitted mostly to the patch's usual level, and is less sure the further a cell is from that.
        let usual = median(other.circle().map(|at| other.grey(at)));
        let noise = median(self.circle().map(|at| (self.grey(at) - other.grey(at)).abs()));
        let speckle = self.speckle().min(other.speckle());
        // Any more than this is no noise, but a light that could not be fitted.
        let noise = noise.min(6.0 + 2.0 * speckle);
        let brightest = other.brightness();
        // Under glare a piece stands out only as much as the print does, but beside clipped cells little is certain.
        let contrast = 1.0 - 0.9 * other.veil();
        let mut differs = vec![false; self.levels.len()];
        for at in self.circle() {
            let is_clipped = other.around(at).flatten().any(|level| level >= CLIPPED - 12.0);
            let least =
                (8.0 + 0.05 * brightest) * contrast.max(if is_clipped { 0.7 } else { 0.28 }) + 2.0 * noise;
            let excess = self.excess_over(other, at).max(other.excess_over(self, at));
            differs[at] = excess > least.max(11.0 * speckle) + 0.15 * (other.grey(at) - usual).abs();
        }
        differs
    }

    /// How far a cell's colour lies outside the range of the other's cells round that place.
    fn excess_over(&self, other: &Self, at: usize) -> f32 {
        let excess = |channel: usize| {
            let range = (f32::MAX, f32::MIN);
            let (low, high) =
                other.around(at).fold(range, |(l, h), c| (l.min(c[channel]), h.max(c[channel])));
            // Light is hardest to undo, and focus matters most, where the picture is busy.
            (low - self.levels[at][channel]).max(self.levels[at][channel] - high) - 0.2 * (high - low)
        };
        (0..3).map(excess).fold(0.0, f32::max)
    }
}
