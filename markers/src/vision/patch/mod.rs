//! Whether a circle of table has changed, whatever the light did.

mod cells;
mod glare;
mod light;
mod shadow;

use cells::Cells;
use glam::Vec2;

use super::numeric::median;
use super::regions::regions;
use crate::vision::geometry::centroid;

const CELL_MM: f32 = 1.5;
const LEAST_VIEW_MM: f32 = 72.0;
/// Less than a third of the smallest piece, a Node.
const LEAST_CHANGE_MM2: f32 = 24.0;

/// The colours of a circle of table at one moment: about 11 kB for a disc.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub(super) centre_mm: [f32; 2],
    pub(super) radius_mm: f32,
    /// The square round the circle, `side_for` cells each way, inside a margin of `margin_for`.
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
    /// The regions that differ from an earlier patch of the same radius, largest first.
    /// Patches of different sizes differ all over.
    pub fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        let (wide_now, wide_before) = (Cells::of(self), Cells::of(earlier));
        let margin = Self::margin_for(self.radius_mm);
        let (now, before) =
            (wide_now.inside(margin), wide_before.inside(Self::margin_for(earlier.radius_mm)));
        if now.side != before.side {
            return vec![self.change(&now, &before, &now.circle().collect::<Vec<_>>())];
        }
        let now = now.registered_with(&before);
        let relit = now.lit_like(&before);
        let mut found = self.large_regions(relit.differences_from(&before));
        // Glare may have come, gone or moved.
        let under_glare = |(clear, dazzled): (&Cells, &Cells)| {
            Some(self.large_regions(clear.dazzled_like(dazzled, self.radius_mm)?.differences_from(dazzled)))
        };
        if !found.is_empty() {
            let left = [(&before, &now), (&now, &before)].into_iter().filter_map(under_glare);
            found = left.min_by_key(|regions| regions.concat().len()).unwrap_or(found);
        }
        if let Some(shaded) = (!found.is_empty()).then(|| wide_now.shaded_like(&wide_before)).flatten() {
            let shaded = shaded.inside(margin).registered_with(&before);
            let left = self.large_regions(shaded.lit_like(&before).differences_from(&before));
            found = std::cmp::min_by_key(found, left, |regions| regions.concat().len());
        }
        found.sort_by_key(|region| std::cmp::Reverse(region.len()));
        found.iter().map(|region| self.change(&relit, &before, region)).collect()
    }

    pub(super) fn side_for(radius_mm: f32) -> usize {
        ((2.0 * radius_mm / CELL_MM) as usize).clamp(8, 192)
    }

    /// A small patch keeps its surroundings, or a piece that filled it could not be told from a shadow.
    pub(super) fn margin_for(radius_mm: f32) -> usize {
        Self::side_for(LEAST_VIEW_MM / 2.0).saturating_sub(Self::side_for(radius_mm)) / 2
    }

    fn area_mm2(&self, region: &[usize]) -> f32 {
        region.len() as f32 * (2.0 * self.radius_mm / Self::side_for(self.radius_mm) as f32).powi(2)
    }

    fn large_regions(&self, differs: Vec<bool>) -> Vec<Vec<usize>> {
        let all = regions(differs, Self::side_for(self.radius_mm)).into_iter();
        all.filter(|region| self.area_mm2(region) >= LEAST_CHANGE_MM2).collect()
    }

    fn change(&self, now: &Cells, before: &Cells, region: &[usize]) -> Change {
        let typical = |cells: &Cells| {
            let levels = || region.iter().filter_map(|&at| cells.levels.get(at));
            std::array::from_fn(|channel| median(levels().map(|colour| colour[channel])) as u8)
        };
        let middle = centroid(region.iter().map(|&at| now.place(at)));
        Change {
            mm: (Vec2::from(self.centre_mm) + middle * self.radius_mm).into(),
            area_mm2: self.area_mm2(region),
            rgb: typical(now),
            earlier_rgb: typical(before),
        }
    }
}
