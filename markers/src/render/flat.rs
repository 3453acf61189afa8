//! Draws a flat, perhaps curled, piece of artwork as the camera sees it.

use tiny_skia::Pixmap;

use super::camera::Projection;
use super::layout::offset;
use crate::bounds::bounds;
use crate::print::art::Art;

/// No paper is pure white and no ink pure black.
const INK_LEVEL: f32 = 0.08;
const PAPER_LEVEL: f32 = 0.97;
const MAX_TEXELS_PER_SIDE: f32 = 3000.0;
/// Where each pixel is sampled: a rotated grid, which suits the straight edges of modules.
const SAMPLES: [[f32; 2]; 4] = [[-0.375, -0.125], [0.125, -0.375], [0.375, 0.125], [-0.125, 0.375]];

pub(super) struct Flat {
    pub(super) art: Art,
    pub(super) half_mm: [f32; 2],
    pub(super) centre_mm: [f32; 2],
    pub(super) turn_deg: f32,
    pub(super) curl: Curl,
}

/// Paper rolls about one axis, so its middle stays on the table and two edges lift.
#[derive(Clone, Copy, Default)]
pub(super) struct Curl {
    pub(super) lift_mm: f32,
    /// The direction in which it rises, on the artwork's own axes.
    pub(super) towards_deg: f32,
}

impl Flat {
    pub(super) fn draw(&self, table: &mut Pixmap, projection: &Projection) {
        let Some([[left, top], [right, bottom]]) = self.pixel_bounds(table, projection) else { return };
        let Some(surface) = Surface::new(self, projection) else { return };
        let width = table.width() as usize;
        let pixels = table.data_mut().as_chunks_mut::<4>().0;
        for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
            let pixel = &mut pixels[y * width + x];
            // Light adds up, not grey levels: hence the squares.
            let mut light = [0.0; 3];
            for [dx, dy] in SAMPLES {
                let over = surface.seen_at([x as f32 + dx, y as f32 + dy], projection).unwrap_or_default();
                for c in 0..3 {
                    light[c] += (over[c] + f32::from(pixel[c]) * (1.0 - over[3])).powi(2);
                }
            }
            for c in 0..3 {
                pixel[c] = ((light[c] / SAMPLES.len() as f32).sqrt() + 0.5) as u8;
            }
        }
    }

    fn pixel_bounds(&self, table: &Pixmap, projection: &Projection) -> Option<[[usize; 2]; 2]> {
        let [half_x, half_y] = self.half_mm;
        let grid = [-half_x, 0.0, half_x].into_iter().flat_map(|x| [-half_y, 0.0, half_y].map(|y| [x, y]));
        let points = grid.map(|local| offset(self.centre_mm, self.turn_deg, local));
        let pixels = points.flat_map(|point| [0.0, self.curl.lift_mm].map(|up| projection.pixel(point, up)));
        let [least, most] = bounds(pixels.flatten())?;
        let size = [table.width() as usize, table.height() as usize];
        let from = [0, 1].map(|axis| (least[axis] - 2.0) as usize);
        let to = [0, 1].map(|axis| ((most[axis] + 3.0) as usize).min(size[axis]));
        (from[0] < to[0] && from[1] < to[1]).then_some([from, to])
    }
}

/// A flat made ready for sampling.
struct Surface {
    texture: Pixmap,
    texels_per_mm: f32,
    centre_mm: [f32; 2],
    /// The artwork's x axis on the table.
    axis: [f32; 2],
    /// The height is the square of a position's product with this.
    rise: [f32; 2],
}

impl Surface {
    fn new(flat: &Flat, projection: &Projection) -> Option<Self> {
        let reach_mm = flat.half_mm[0].max(flat.half_mm[1]);
        let wanted = 2.5 * projection.pixels_per_mm(flat.centre_mm)[1];
        let texels_per_mm = wanted.max(1.0).min(MAX_TEXELS_PER_SIDE / (2.0 * reach_mm));
        Some(Self {
            texture: flat.art.rasterise(flat.half_mm.map(|mm| mm + 2.0 / texels_per_mm), texels_per_mm)?,
            texels_per_mm,
            centre_mm: flat.centre_mm,
            axis: offset([0.0; 2], flat.turn_deg, [1.0, 0.0]),
            rise: offset(
                [0.0; 2],
                flat.curl.towards_deg,
                [flat.curl.lift_mm.max(0.0).sqrt() / reach_mm, 0.0],
            ),
        })
    }

    /// Red, green and blue from 0 to 255, already multiplied by the cover, which follows from 0 to 1.
    fn seen_at(&self, pixel: [f32; 2], projection: &Projection) -> Option<[f32; 4]> {
        let slope = projection.slope(pixel)?;
        let local = |height_mm: f32| {
            let [x, y] = projection.reach(slope, height_mm);
            let (dx, dy, [cos, sin]) = (x - self.centre_mm[0], y - self.centre_mm[1], self.axis);
            [cos * dx + sin * dy, cos * dy - sin * dx]
        };
        let root_height = |[x, y]: [f32; 2]| x * self.rise[0] + y * self.rise[1];
        let root = root_height(local(root_height(local(0.0)).powi(2)));
        let [red, green, blue, alpha] = self.texel(local(root * root))?;
        // One side of a curl faces the lamp and the other faces away.
        let shade = 1.0 + 0.02 * root;
        let level = |value: f32| shade * (INK_LEVEL * alpha + (PAPER_LEVEL - INK_LEVEL) * value);
        Some([level(red), level(green), level(blue), alpha / 255.0])
    }

    fn texel(&self, [x_mm, y_mm]: [f32; 2]) -> Option<[f32; 4]> {
        let (width, height) = (self.texture.width() as f32, self.texture.height() as f32);
        let x = x_mm * self.texels_per_mm + (width - 1.0) / 2.0;
        let y = y_mm * self.texels_per_mm + (height - 1.0) / 2.0;
        if !(x >= 0.0 && y >= 0.0 && x < width - 1.0 && y < height - 1.0) {
            return None;
        }
        let (column, row, stride) = (x as u32, y as u32, self.texture.width() as usize);
        let (across, down) = (x - column as f32, y - row as f32);
        let texels = self.texture.data().as_chunks::<4>().0.get(row as usize * stride + column as usize..)?;
        let mut sum = [0.0; 4];
        for (step, weight) in [
            (0, (1.0 - across) * (1.0 - down)),
            (1, across * (1.0 - down)),
            (stride, (1.0 - across) * down),
            (stride + 1, across * down),
        ] {
            for (sum, &value) in sum.iter_mut().zip(texels.get(step)?) {
                *sum += weight * f32::from(value);
            }
        }
        Some(sum)
    }
}
