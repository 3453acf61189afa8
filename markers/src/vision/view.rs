//! A picture whose place on the table is known: close-ups and patches.

use glam::{Vec2, vec2};

use super::{Mapping, Patch};
use crate::Picture;

const MAX_CLOSE_UP_PX: usize = 2048;

/// The table at one moment. Clones share their pixels.
///
/// Its methods need the picture's colours, so the first call belongs off the window's thread.
#[derive(Clone, Debug)]
pub struct View {
    pub picture: Picture,
    pub mapping: Mapping,
}

impl View {
    /// The square round a point as seen from straight above, turned as the map is, at up to 2048 pixels a side.
    /// `None` if its centre is out of view.
    pub fn close_up(&self, centre_mm: [f32; 2], radius_mm: f32, side_px: usize) -> Option<Picture> {
        let side = side_px.min(MAX_CLOSE_UP_PX);
        let colours = self.square(centre_mm, radius_mm, side)?;
        Picture::from_rgb(side, side, colours.into_flattened()).ok()
    }

    /// Remembers a circle of table, to compare with a later view. `None` if its centre is out of view.
    pub fn patch(&self, centre_mm: [f32; 2], radius_mm: f32) -> Option<Patch> {
        let side = Patch::side_for(radius_mm);
        let wide = side + 2 * Patch::margin_for(radius_mm);
        let cells = self.square(centre_mm, radius_mm * wide as f32 / side as f32, wide)?;
        Some(Patch { centre_mm, radius_mm, cells })
    }

    /// Whether anything in a patch was put down, moved or taken away since, whatever the light did.
    /// A patch that has left the view counts as changed.
    pub fn has_changed(&self, earlier: &Patch) -> bool {
        self.patch(earlier.centre_mm, earlier.radius_mm)
            .is_none_or(|now| !now.changes_since(earlier).is_empty())
    }

    fn square(&self, centre_mm: [f32; 2], radius_mm: f32, side: usize) -> Option<Vec<[u8; 3]>> {
        if !(self.mapping.sees(centre_mm) && radius_mm > 0.0 && radius_mm.is_finite()) {
            return None;
        }
        let cell_mm = 2.0 * radius_mm / side as f32;
        let offset = |index: usize| (index as f32 + 0.5) * cell_mm - radius_mm;
        let reader = self.colours(centre_mm.into(), cell_mm);
        let cell = |at: usize| Vec2::from(centre_mm) + vec2(offset(at % side), offset(at / side));
        Some((0..side * side).map(|at| reader(cell(at)).map(|level| (level + 0.5) as u8)).collect())
    }

    /// Reads the mean colour of cells of table near a point.
    pub(super) fn colours(&self, near: Vec2, cell_mm: f32) -> impl Fn(Vec2) -> [f32; 3] {
        let taps = (self.mapping.pixels_per_mm(near.into()) * cell_mm / 1.5).ceil().clamp(1.0, 6.0) as usize;
        let (rgb, across) = (self.picture.rgb().as_chunks().0, taps.max(1));
        move |mm| {
            let offset = |index: usize| ((index as f32 + 0.5) / across as f32 - 0.5) * cell_mm;
            let mut sum = [0.0; 3];
            for tap in 0..across * across {
                let pixel = self.mapping.pixel(mm + vec2(offset(tap % across), offset(tap / across)));
                let colour = bilinear(rgb, self.picture.width(), self.picture.height(), pixel);
                sum = std::array::from_fn(|channel| sum[channel] + colour[channel]);
            }
            sum.map(|total| total / (across * across) as f32)
        }
    }
}

fn bilinear(rgb: &[[u8; 3]], width: usize, height: usize, at: Vec2) -> [f32; 3] {
    let neighbours = |position: f32, side: usize| {
        let position = position.max(0.0).min((side - 1) as f32);
        let low = (position as usize).min(side - 1);
        (low, (low + 1).min(side - 1), position - low as f32)
    };
    let ((left, right, across), (top, bottom, down)) = (neighbours(at.x, width), neighbours(at.y, height));
    std::array::from_fn(|channel| {
        let level = |x: usize, y: usize| f32::from(rgb[y * width + x][channel]);
        let row = |y| level(left, y) + (level(right, y) - level(left, y)) * across;
        row(top) + (row(bottom) - row(top)) * down
    })
}
