//! The Playing Area as if photographed from straight above.

use viewscreen_engine::{Area, PointMm};
use viewscreen_markers::Picture;

use super::{Sight, area_corners, point_mm};

/// Enough to count the Ships on a disc. Every photo is kept, so a sharper camera does not make larger ones.
const MOST_PIXELS_PER_MM: f32 = 1.0;
const MOST_SIDE_PX: f32 = 1400.0;
const JPEG_QUALITY: u8 = 72;
const MARGIN_MM: f32 = 25.0;
/// With no Playing Area, the photo reaches this far past the outermost disc centres.
const REACH_MM: f32 = 180.0;

#[derive(Clone, Debug)]
pub struct Overhead {
    pub picture: Picture,
    /// Clockwise from the top left.
    pub corners: [PointMm; 4],
}

impl Overhead {
    pub fn to_jpeg(&self) -> Option<Vec<u8>> {
        self.picture.to_jpeg(JPEG_QUALITY).ok()
    }
}

impl Sight {
    /// Shows nothing of the room round the Playing Area. Too slow for the window's thread.
    pub fn overhead(&self, area: Option<Area>) -> Option<Overhead> {
        let view = self.anchored_view()?;
        let [[left, top], [right, bottom]] = match area {
            Some(area) => bounds(area_corners(area).into_iter(), MARGIN_MM),
            None => bounds(self.table.discs.iter().map(|disc| disc.mm), REACH_MM),
        }?;
        let (centre, side_mm) =
            ([left.midpoint(right), top.midpoint(bottom)], (right - left).max(bottom - top));
        let pixels_per_mm = view.mapping.pixels_per_mm(centre).min(MOST_PIXELS_PER_MM);
        let side = (side_mm * pixels_per_mm).clamp(64.0, MOST_SIDE_PX) as usize;
        let square = view.close_up(centre, side_mm / 2.0, side)?;
        let cell_mm = side_mm / side as f32;
        let [width, height] = [right - left, bottom - top].map(|mm| ((mm / cell_mm) as usize).min(side));
        let rows = square.rgb().as_chunks::<3>().0.chunks(side).skip((side - height) / 2).take(height);
        let mut rgb = Vec::with_capacity(3 * width * height);
        for (y, row) in rows.enumerate() {
            for (x, colour) in row.iter().skip((side - width) / 2).take(width).enumerate() {
                let is_seen = view.mapping.sees([left + x as f32 * cell_mm, top + y as f32 * cell_mm]);
                rgb.extend(if is_seen { *colour } else { [0; 3] });
            }
        }
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]].map(point_mm);
        Some(Overhead { picture: Picture::from_rgb(width, height, rgb).ok()?, corners })
    }
}

fn bounds(points: impl Iterator<Item = [f32; 2]>, margin_mm: f32) -> Option<[[f32; 2]; 2]> {
    let boxes = points.map(|at| [at.map(|mm| mm - margin_mm), at.map(|mm| mm + margin_mm)]);
    boxes.reduce(|[least, most], [low, high]| {
        [[0, 1].map(|axis| least[axis].min(low[axis])), [0, 1].map(|axis| most[axis].max(high[axis]))]
    })
}
