//! Pieces with height, lit by the lamp, and their shadows.

use glam::Vec3;
use tiny_skia::Pixmap;

use super::camera::Projection;
use super::layout::distance;
use super::optics::blur;
use super::raster::Raster;
use super::sculpt::{Part, Vertex, parts};
use super::{Lamp, Piece, PieceShape};

/// The brightness of the lamp's reflection in plastic, where white paper is 1, and how tight it is.
const GLOSS: f32 = 0.14;
const GLOSS_POWER: i32 = 60;
/// The most of the room's light that a piece keeps from the table under it.
const OCCLUSION: f32 = 0.7;
const OCCLUSION_SPREAD_MM: f32 = 2.5;
const MOST_PENUMBRA_PX: f32 = 12.0;

/// Shadows go on `table`. The pieces go on a layer of their own, which tells what they hide.
pub(super) fn draw(
    table: &mut Pixmap,
    layer: &mut Pixmap,
    pieces: &[Piece],
    projection: &Projection,
    lamp: &Lamp,
) {
    let eye = projection.eye.truncate().into();
    let mut pieces: Vec<_> = pieces.iter().collect();
    pieces.sort_by(|a, b| distance(b.at_mm, eye).total_cmp(&distance(a.at_mm, eye)));
    pieces.sort_by_key(|piece| match piece.shape {
        PieceShape::Token | PieceShape::Starbase => 0,
        PieceShape::Fleet(_) | PieceShape::Spire { .. } => 2,
        PieceShape::Arm => 3,
        _ => 1,
    });
    for piece in pieces {
        let placed = parts(piece.shape).into_iter().map(|it| it.moved(piece.at_mm, piece.turn_deg, 0.0, 1.0));
        let solid = Solid { piece, parts: placed.collect(), projection, lamp };
        solid.cast_shadows(table);
        solid.paint(layer);
    }
}

struct Solid<'a> {
    piece: &'a Piece,
    parts: Vec<Part>,
    projection: &'a Projection,
    lamp: &'a Lamp,
}

impl Solid<'_> {
    /// Each part that is wholly in front of the camera, with the pixels of its vertices.
    fn seen(&self, place: impl Fn(Vertex) -> Vertex) -> Vec<(&Part, Vec<[f32; 2]>)> {
        let pixel = |&vertex: &Vertex| {
            let [x, y, z] = place(vertex);
            self.projection.pixel([x, y], z)
        };
        self.parts
            .iter()
            .filter_map(|it| Some((it, it.vertices.iter().map(pixel).collect::<Option<_>>()?)))
            .collect()
    }

    fn paint(&self, layer: &mut Pixmap) {
        let seen = self.seen(|vertex| vertex);
        let pixels = seen.iter().flat_map(|(_, pixels)| pixels).copied();
        let Some(mut raster) = Raster::<Option<(f32, [f32; 3])>>::round(pixels, 0.0, layer) else { return };
        for (part, pixels) in &seen {
            for triangle in part.triangles() {
                let corners = triangle.map(|index| part.vertices[index]);
                let light = self.light_from(corners, part.colour.unwrap_or(self.piece.colour));
                raster.fill(triangle.map(|index| pixels[index]), |sample, shares| {
                    // The camera is above everything, so what is higher on a line of sight is nearer.
                    let height_mm = Vec3::from(shares).dot(corners.map(|corner| corner[2]).into());
                    if sample.is_none_or(|(nearest_mm, _)| height_mm > nearest_mm) {
                        *sample = Some((height_mm, light));
                    }
                });
            }
        }
        let means = raster.means(|sample| sample.map_or([0.0; 4], |(_, [r, g, b])| [r, g, b, 1.0]));
        for (pixel, [red, green, blue, cover]) in raster.under(layer).zip(means) {
            // Light is the square of a level, and the layer's levels are multiplied by their cover.
            let levels = [red, green, blue, cover].map(|light| (light.min(cover) * cover).sqrt());
            for (old, level) in pixel.iter_mut().zip(levels) {
                *old = (255.0 * level + f32::from(*old) * (1.0 - cover) + 0.5) as u8;
            }
        }
    }

    /// What a facet sends to the camera. One that lies flat has its own colour.
    fn light_from(&self, corners: [Vertex; 3], colour: [u8; 3]) -> [f32; 3] {
        let [a, b, c] = corners.map(Vec3::from);
        let [to_eye, to_lamp] =
            [self.projection.eye, self.lamp.at_mm.into()].map(|it| (it - a).normalize_or_zero());
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let normal = normal * normal.dot(to_eye).signum();
        let direct = normal.dot(to_lamp).max(0.0) / to_lamp.z.max(0.3);
        let diffuse = (direct + self.lamp.ambient * (0.7 + 0.3 * normal.z)) / (1.0 + self.lamp.ambient);
        let halfway = (to_eye + to_lamp).normalize_or_zero();
        let is_plastic =
            !matches!(self.piece.shape, PieceShape::Arm | PieceShape::Starbase | PieceShape::Token);
        let sheen = if is_plastic { GLOSS * normal.dot(halfway).max(0.0).powi(GLOSS_POWER) } else { 0.0 };
        colour.map(|level| (f32::from(level) / 255.0).powi(2) * diffuse + sheen / (1.0 + self.lamp.ambient))
    }

    fn cast_shadows(&self, table: &mut Pixmap) {
        let [lamp_x, lamp_y, lamp_z] = self.lamp.at_mm;
        let top_mm = self.parts.iter().flat_map(|it| &it.vertices).fold(0.0, |top, it| it[2].max(top));
        let from_lamp = |[x, y, z]: Vertex| {
            let reach = z / (lamp_z - z).max(1.0);
            [x + (x - lamp_x) * reach, y + (y - lamp_y) * reach, 0.0]
        };
        let lamp_share = 1.0 / (1.0 + self.lamp.ambient);
        self.darken(table, from_lamp, 0.3 * top_mm * self.lamp.radius_mm / lamp_z, lamp_share);
        self.darken(table, |[x, y, _]| [x, y, 0.0], OCCLUSION_SPREAD_MM, OCCLUSION * (1.0 - lamp_share));
    }

    /// Takes a share of the light from wherever the piece falls on the table.
    fn darken(&self, table: &mut Pixmap, fall: impl Fn(Vertex) -> Vertex, penumbra_mm: f32, share: f32) {
        let seen = self.seen(fall);
        let sigma_px =
            (penumbra_mm * self.projection.pixels_per_mm(self.piece.at_mm)[1]).min(MOST_PENUMBRA_PX);
        let pixels = seen.iter().flat_map(|(_, pixels)| pixels).copied();
        let Some(mut raster) = Raster::<bool>::round(pixels, 3.0 * sigma_px, table) else { return };
        for (part, pixels) in &seen {
            part.triangles()
                .for_each(|it| raster.fill(it.map(|index| pixels[index]), |sample, _| *sample = true));
        }
        let mut cover = raster.means(|is_shaded| [f32::from(is_shaded)]).into_flattened();
        blur(&mut cover, raster.width(), sigma_px);
        for (pixel, cover) in raster.under(table).zip(cover) {
            let left = (1.0 - share * cover).max(0.0).sqrt();
            pixel[..3].iter_mut().for_each(|level| *level = (f32::from(*level) * left + 0.5) as u8);
        }
    }
}
