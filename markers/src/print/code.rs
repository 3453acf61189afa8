//! The artwork of a QR code.

use tiny_skia::{PathBuilder, Rect};

use super::art::{Art, BLACK, WHITE, rectangle};
use crate::{MarkerGrid, MarkerId};

/// A marker's side, white border included.
pub(crate) fn side_mm(module_mm: f32) -> f32 {
    (MarkerGrid::MODULES + 2 * MarkerGrid::BORDER_MODULES) as f32 * module_mm
}

pub(crate) fn marker(id: MarkerId, module_mm: f32) -> Art {
    let grid = id.grid();
    modules(MarkerGrid::MODULES, module_mm, |x, y| grid.is_dark(x, y))
}

/// One path for all the dark modules, so that no seam shows between neighbours.
pub(crate) fn modules(count: usize, module_mm: f32, is_dark: impl Fn(usize, usize) -> bool) -> Art {
    let edge = |index: usize| (index as f32 - count as f32 / 2.0) * module_mm;
    let mut dark = PathBuilder::new();
    for y in 0..count {
        for start in (0..count).filter(|&x| is_dark(x, y) && (x == 0 || !is_dark(x - 1, y))) {
            let end = (start..count).find(|&x| !is_dark(x, y)).unwrap_or(count);
            if let Some(stretch) = Rect::from_ltrb(edge(start), edge(y), edge(end), edge(y + 1)) {
                dark.push_rect(stretch);
            }
        }
    }
    let side = (count + 2 * MarkerGrid::BORDER_MODULES) as f32 * module_mm;
    let mut art = Art::default();
    art.fill(rectangle([0.0, 0.0], side, side), WHITE);
    art.fill(dark.finish(), BLACK);
    art
}
