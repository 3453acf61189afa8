//! Whether a circle of table has changed, whatever the light did.

use super::geometry::{Point, point};
use super::numeric::{LeastSquares, best, mean, median, quantile};

const CELL_MM: f32 = 1.5;
const FORMAT_VERSION: u8 = 1;
/// Less than a third of the smallest piece, a Node.
const LEAST_CHANGE_MM2: f32 = 24.0;
/// How many cells two views of one place may be out of register.
const SLIP: isize = 2;

/// The colours of a circle of table at one moment: about 11 kB for a disc.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub(super) centre_mm: [f32; 2],
    pub(super) radius_mm: f32,
    /// The square round the circle, `side_for` cells each way.
    pub(super) cells: Vec<[u8; 3]>,
}

/// One connected region that differs between two patches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub mm: [f32; 2],
    pub area_mm2: f32,
    /// Its typical colour now, as it would look in the earlier light.
    pub rgb: [u8; 3],
    /// Its typical colour before.
    pub earlier_rgb: [u8; 3],
}

impl Patch {
    pub fn centre_mm(&self) -> [f32; 2] {
        self.centre_mm
    }

    pub fn radius_mm(&self) -> f32 {
        self.radius_mm
    }

    /// The regions that differ from an earlier patch of the same radius, largest first.
    /// Patches of different sizes differ all over.
    pub fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        let (now, before) = (Cells::of(self), Cells::of(earlier));
        if now.side != before.side {
            return vec![self.change(&now, &before, &now.circle().collect::<Vec<_>>())];
        }
        let now = now.registered_with(&before).lit_like(&before);
        // The light is fitted mostly to the patch's usual level, and is less sure the further a cell is from that.
        let usual = median(before.circle().map(|at| before.grey(at)));
        let noise = median(now.circle().map(|at| (now.grey(at) - before.grey(at)).abs()));
        let least = 8.0 + 0.05 * before.brightness() + 2.0 * noise;
        let mut differs = vec![false; now.levels.len()];
        for at in now.circle() {
            let excess = now.excess_over(&before, at).max(before.excess_over(&now, at));
            differs[at] = excess > least + 0.15 * (before.grey(at) - usual).abs();
        }
        let mut changes: Vec<Change> =
            regions(differs, now.side).iter().map(|region| self.change(&now, &before, region)).collect();
        changes.retain(|change| change.area_mm2 >= LEAST_CHANGE_MM2);
        changes.sort_by(|a, b| b.area_mm2.total_cmp(&a.area_mm2));
        changes
    }

    /// A versioned form for storing.
    pub fn to_bytes(&self) -> Vec<u8> {
        let place = [self.centre_mm[0], self.centre_mm[1], self.radius_mm].map(f32::to_le_bytes);
        [&[FORMAT_VERSION], place.as_flattened(), self.cells.as_flattened()].concat()
    }

    /// `None` unless the bytes came from [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (place, cells) = bytes.strip_prefix(&[FORMAT_VERSION])?.split_at_checked(12)?;
        let &[x, y, radius] = place.as_chunks().0 else { return None };
        let [x, y, radius_mm] = [x, y, radius].map(f32::from_le_bytes);
        (cells.len() == 3 * Self::side_for(radius_mm).pow(2)).then(|| Self {
            centre_mm: [x, y],
            radius_mm,
            cells: cells.as_chunks().0.to_vec(),
        })
    }

    pub(super) fn side_for(radius_mm: f32) -> usize {
        ((2.0 * radius_mm / CELL_MM) as usize).clamp(8, 192)
    }

    fn change(&self, now: &Cells, before: &Cells, region: &[usize]) -> Change {
        let typical = |cells: &Cells| {
            let levels = || region.iter().filter_map(|&at| cells.levels.get(at));
            std::array::from_fn(|channel| median(levels().map(|colour| colour[channel])) as u8)
        };
        let middle = Point::mean(region.iter().map(|&at| now.place(at)));
        Change {
            mm: (Point::from(self.centre_mm) + middle * self.radius_mm).into(),
            area_mm2: region.len() as f32 * (2.0 * self.radius_mm / now.side as f32).powi(2),
            rgb: typical(now),
            earlier_rgb: typical(before),
        }
    }
}

struct Cells {
    side: usize,
    levels: Vec<[f32; 3]>,
}

impl Cells {
    /// Slightly smoothed, so that noise and a small change of focus count for little.
    fn of(patch: &Patch) -> Self {
        let levels = patch.cells.iter().map(|colour| colour.map(f32::from)).collect();
        let raw = Self { side: Patch::side_for(patch.radius_mm), levels };
        let smooth = |at, channel: usize| mean(raw.around(at).chain([raw.levels[at]; 3]).map(|c| c[channel]));
        raw.with(|at| std::array::from_fn(|channel| smooth(at, channel)))
    }

    fn with(&self, level: impl Fn(usize) -> [f32; 3]) -> Self {
        Self { side: self.side, levels: (0..self.levels.len()).map(level).collect() }
    }

    /// From -1 to 1 each way.
    fn place(&self, at: usize) -> Point {
        let along = |index: usize| (2 * index + 1) as f32 / self.side as f32 - 1.0;
        point(along(at % self.side), along(at / self.side))
    }

    fn circle(&self) -> impl Iterator<Item = usize> {
        (0..self.levels.len()).filter(|&at| self.place(at).length() < 1.0)
    }

    fn step(&self, at: usize, (right, down): (isize, isize)) -> usize {
        let along = |index: usize, by| index.saturating_add_signed(by).min(self.side - 1);
        along(at / self.side, down) * self.side + along(at % self.side, right)
    }

    fn around(&self, at: usize) -> impl Iterator<Item = [f32; 3]> {
        steps(1).map(move |by| self.levels[self.step(at, by)])
    }

    fn grey(&self, at: usize) -> f32 {
        mean(self.levels[at])
    }

    /// Shifted to where its edges best agree with the other's.
    fn registered_with(&self, other: &Self) -> Self {
        let detail = |cells: &Self| -> Vec<f32> {
            let sharpen = |at| cells.grey(at) - mean(cells.around(at).map(mean));
            (0..cells.levels.len()).map(|at| sharpen(at).clamp(-6.0, 6.0)).collect()
        };
        let (mine, theirs, circle) = (detail(self), detail(other), other.circle().collect::<Vec<_>>());
        let agreement = |&by: &_| circle.iter().map(|&at| mine[self.step(at, by)] * theirs[at]).sum();
        let by = best(steps(SLIP), agreement).filter(|&(_, most)| most > 1.1 * agreement(&(0, 0)).abs());
        self.with(|at| self.levels[self.step(at, by.map_or((0, 0), |(by, _)| by))])
    }

    /// Relit channel by channel, with a gain and a veil that may both slope across the patch.
    fn lit_like(&self, other: &Self) -> Self {
        let circle: Vec<usize> = self.circle().collect();
        let lights = [0, 1, 2].map(|channel| self.gain_and_veil(other, channel, &circle));
        let start = self.with(|at| std::array::from_fn(|c| self.levels[at][c] * lights[c].0 + lights[c].1));
        let terms = |at: usize, channel: usize| {
            let (Point { x, y }, level) = (self.place(at), start.levels[at][channel]);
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

    fn brightness(&self) -> f32 {
        quantile(self.circle().map(|at| self.grey(at)), 0.95)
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

fn steps(reach: isize) -> impl Iterator<Item = (isize, isize)> {
    (-reach..=reach).flat_map(move |down| (-reach..=reach).map(move |right| (right, down)))
}

/// The groups of marked cells that touch, in a grid of this width.
pub(super) fn regions(mut marked: Vec<bool>, width: usize) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    for start in 0..marked.len() {
        if !std::mem::take(&mut marked[start]) {
            continue;
        }
        let (mut region, mut next) = (vec![start], 0);
        while let Some(&at) = region.get(next) {
            next += 1;
            region.extend(steps(1).filter_map(|(right, down)| {
                let x = (at % width).checked_add_signed(right).filter(|&x| x < width)?;
                let neighbour = (at / width).checked_add_signed(down)? * width + x;
                std::mem::take(marked.get_mut(neighbour)?).then_some(neighbour)
            }));
        }
        found.push(region);
    }
    found
}
