//! The table's surface, worked out for each pixel.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tiny_skia::Pixmap;

use super::camera::Projection;
use super::{Cloth, Layout};

/// What a camera sees past the horizon.
const ROOM: [f32; 3] = [44.0, 41.0, 38.0];
const STAR_CELL_MM: f32 = 16.0;
const CHECK_MM: f32 = 22.0;

pub(super) fn draw(table: &mut Pixmap, layout: &Layout, projection: &Projection) {
    let noise = Noise::new(layout.seed);
    let on_cloth = |[x, y]: [f32; 2]| {
        layout.cloth_mm.is_none_or(|[from, to]| from[0] <= x && x <= to[0] && from[1] <= y && y <= to[1])
    };
    let width = table.width() as usize;
    for (y, row) in table.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            let colour = projection.slope([x as f32, y as f32]).map_or(ROOM, |slope| {
                let at = projection.reach(slope, 0.0);
                surface(if on_cloth(at) { layout.cloth } else { Cloth::Wood }, at, &noise)
            });
            *pixel = [colour[0] as u8, colour[1] as u8, colour[2] as u8, 255];
        }
    }
}

fn surface(cloth: Cloth, [x, y]: [f32; 2], noise: &Noise) -> [f32; 3] {
    let shaded = |[red, green, blue]: [f32; 3], by: f32| [red * by, green * by, blue * by];
    match cloth {
        Cloth::Wood => {
            let [grain, band, _] = noise.smooth(x / 260.0, y / 4.5);
            shaded([150.0, 106.0, 64.0], 0.72 + 0.3 * grain + 0.15 * band)
        }
        Cloth::Plain(colour) => {
            shaded(colour.map(f32::from), 0.92 + 0.08 * noise.smooth(x / 3.0, y / 3.0)[0])
        }
        Cloth::Checked(colour) => {
            let stripe = |mm: f32| {
                let from_middle = ((mm / (2.0 * CHECK_MM)).abs().fract() - 0.5).abs() * 2.0 * CHECK_MM;
                (from_middle - CHECK_MM / 2.0).clamp(-0.5, 0.5) + 0.5
            };
            let dyed = stripe(x).midpoint(stripe(y));
            colour.map(|dye| 236.0 + (f32::from(dye) - 236.0) * dyed)
        }
        Cloth::Starfield => {
            let [red, green, blue] = noise.smooth(x / 130.0, y / 130.0);
            let star = star(x / STAR_CELL_MM, y / STAR_CELL_MM, noise);
            [
                8.0 + 44.0 * red * red + star,
                8.0 + 30.0 * green * green + star,
                16.0 + 54.0 * blue * blue + star,
            ]
        }
    }
}

/// Each cell has one star, of any size down to nothing.
fn star(x: f32, y: f32, noise: &Noise) -> f32 {
    let ((column, across), (row, down)) = (split(x), split(y));
    let [star_x, star_y, size] = noise.at(column, row);
    let (dx, dy) = (across - 0.1 - 0.8 * star_x, down - 0.1 - 0.8 * star_y);
    (260.0 * size * size - 26_000.0 * (dx * dx + dy * dy)).max(0.0)
}

/// The whole and fractional parts, shifted to be positive: `floor` is a slow call on plain x86-64.
fn split(value: f32) -> (u32, f32) {
    let shifted = value + 2048.0;
    let whole = shifted as u32;
    (whole, shifted - whole as f32)
}

/// Three channels of values from 0 to 1 on a lattice that repeats.
struct Noise(Vec<[f32; 3]>);

impl Noise {
    const SIDE: u32 = 128;

    fn new(seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self((0..Self::SIDE * Self::SIDE).map(|_| [(); 3].map(|()| rng.random())).collect())
    }

    fn at(&self, column: u32, row: u32) -> [f32; 3] {
        self.0[(row % Self::SIDE * Self::SIDE + column % Self::SIDE) as usize]
    }

    fn smooth(&self, x: f32, y: f32) -> [f32; 3] {
        let ((column, across), (row, down)) = (split(x), split(y));
        let blend = |a: [f32; 3], b: [f32; 3], t: f32| {
            let t = t * t * (3.0 - 2.0 * t);
            [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t]
        };
        let along = |row| blend(self.at(column, row), self.at(column.wrapping_add(1), row), across);
        blend(along(row), along(row.wrapping_add(1)), down)
    }
}
