//! The artwork of a Space Lane tile, lying along the x axis and centred on the origin.

use tiny_skia::Path;

use super::art::{Art, INK, Rgb, WHITE, arc, polygon, polyline};
use super::text::Pen;
use crate::PieceSizes;

/// A tile's measurements. Its ends are concave, to fit a disc.
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    pub(crate) sectors: u8,
    /// Along the middle, from rim to rim.
    pub(crate) length_mm: f32,
    pub(crate) width_mm: f32,
    disc_radius_mm: f32,
}

impl Tile {
    pub(crate) fn new(sectors: u8, sizes: &PieceSizes) -> Self {
        let sectors = sectors.clamp(2, 4);
        Self {
            sectors,
            length_mm: sizes.lane_spans_mm[usize::from(sectors - 2)] - sizes.disc_diameter_mm,
            width_mm: sizes.lane_width_mm,
            disc_radius_mm: sizes.disc_diameter_mm / 2.0,
        }
    }

    /// From corner to corner along an edge.
    pub(crate) fn edge_mm(&self) -> f32 {
        let radius = self.disc_radius_mm;
        self.length_mm + 2.0 * (radius - (radius.powi(2) - self.width_mm.powi(2) / 4.0).max(0.0).sqrt())
    }

    /// The strip between two distances from the middle line, cut to the ends.
    pub(crate) fn strip(&self, from_y: f32, to_y: f32) -> Option<Path> {
        let (radius, centre_x) = (self.disc_radius_mm, self.length_mm / 2.0 + self.disc_radius_mm);
        let [from, to] = [from_y, to_y].map(|y| (y / radius).clamp(-1.0, 1.0).asin().to_degrees());
        let left = arc([-centre_x, 0.0], radius, 90.0 + from, 90.0 + to);
        polygon(left.chain(arc([centre_x, 0.0], radius, 270.0 - to, 270.0 - from)))
    }

    pub(crate) fn outline(&self) -> Option<Path> {
        self.strip(-self.width_mm / 2.0, self.width_mm / 2.0)
    }

    /// The distance along the tile at which `sectors` Sectors have been passed.
    pub(crate) fn along_mm(&self, sectors: f32) -> f32 {
        self.length_mm * (sectors / f32::from(self.sectors) - 0.5)
    }

    pub(crate) fn ticks(&self, art: &mut Art, width_mm: f32, colour: Rgb) {
        for x in (1..self.sectors).map(|passed| self.along_mm(passed.into())) {
            art.line(polyline([[x, -self.width_mm / 2.0], [x, self.width_mm / 2.0]]), width_mm, colour);
        }
    }

    /// The bold centre line and the edge lines are what a camera sees on a pale cloth.
    pub(crate) fn art(&self) -> Art {
        let half = self.width_mm / 2.0;
        let mut art = Art::default();
        art.fill(self.outline(), WHITE);
        for (from_y, to_y) in [(-half, 1.4 - half), (-2.0, 2.0), (half - 1.4, half)] {
            art.fill(self.strip(from_y, to_y), INK);
        }
        self.ticks(&mut art, 1.2, INK);
        let pen = Pen::heading(4.6, [40, 104, 180]);
        art.text_centred(&self.sectors.to_string(), pen, [self.along_mm(0.0) + 4.0, half / 2.0 + 2.0]);
        art
    }
}
