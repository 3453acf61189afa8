//! Pieces with height, built from upright prisms, and their shadows.

use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Transform};

use super::camera::Projection;
use super::layout::{bearing_deg, distance, offset};
use super::{Piece, PieceShape};
use crate::print::art::{BLACK, Point, Rgb, WHITE, corners, mix, polygon};

/// How far a shadow falls for each millimetre of height.
const SHADOW_SLOPE: Point = [0.22, 0.3];

/// A convex outline, clockwise, between two heights.
struct Prism {
    outline: Vec<Point>,
    heights_mm: [f32; 2],
}

fn round(x: f32, radius: f32, sides: u8, heights_mm: [f32; 2]) -> Prism {
    Prism { outline: corners([x, 0.0], radius, sides, 0.0).collect(), heights_mm }
}

fn slab([x0, x1]: [f32; 2], [y0, y1]: [f32; 2], heights_mm: [f32; 2]) -> Prism {
    Prism { outline: vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]], heights_mm }
}

fn ship(size: f32, base_mm: f32) -> Vec<Prism> {
    let up = |from: f32, to: f32| [base_mm + from * size, base_mm + to * size];
    let part = |x: [f32; 2], y: [f32; 2], heights| slab(x.map(|x| x * size), y.map(|y| y * size), heights);
    vec![
        part([-8.0, 3.0], [-2.0, 2.0], up(0.0, 4.0)),
        part([-11.0, -2.0], [-5.5, -3.0], up(3.0, 6.0)),
        part([-11.0, -2.0], [3.0, 5.5], up(3.0, 6.0)),
        round(5.0 * size, 6.0 * size, 12, up(4.0, 6.5)),
    ]
}

fn arm() -> Vec<Prism> {
    let fingers = [(-30.0, 18.0), (-10.0, 34.0), (10.0, 38.0), (30.0, 28.0)];
    let mut prisms: Vec<Prism> =
        Vec::from(fingers.map(|(y, tip)| slab([-40.0, tip], [y - 8.5, y + 8.5], [30.0, 46.0])));
    prisms.push(slab([-85.0, -25.0], [42.0, 60.0], [30.0, 48.0]));
    prisms.push(round(-72.0, 50.0, 14, [34.0, 60.0]));
    let forearm = vec![
        [-800.0, -50.0],
        [-300.0, -44.0],
        [-100.0, -30.0],
        [-100.0, 30.0],
        [-300.0, 44.0],
        [-800.0, 50.0],
    ];
    prisms.push(Prism { outline: forearm, heights_mm: [36.0, 64.0] });
    prisms
}

/// From the bottom up, on the piece's own axes.
fn prisms(shape: PieceShape) -> Vec<Prism> {
    match shape {
        PieceShape::Ship => ship(1.0, 0.0),
        PieceShape::Fleet => {
            let stand: [Prism; 2] = [round(0.0, 11.0, 14, [0.0, 2.0]), round(0.0, 1.5, 6, [2.0, 20.0])];
            stand.into_iter().chain(ship(1.5, 20.0)).collect()
        }
        PieceShape::ResourceNode => vec![round(0.0, 6.5, 12, [0.0, 4.0]), round(0.0, 3.5, 6, [4.0, 13.0])],
        PieceShape::ControlNode => vec![round(0.0, 9.0, 8, [0.0, 4.0]), round(0.0, 4.5, 8, [4.0, 22.0])],
        PieceShape::Starbase => vec![round(0.0, 4.0, 8, [0.0, 16.0]), round(0.0, 11.0, 14, [16.0, 21.0])],
        PieceShape::Cube => vec![slab([-16.0, 16.0], [-16.0, 16.0], [0.0, 32.0])],
        PieceShape::Token => vec![round(0.0, 8.0, 14, [0.0, 2.0])],
        PieceShape::Arm => arm(),
        PieceShape::Block { size_mm: [x, y, z] } => {
            vec![slab([-x / 2.0, x / 2.0], [-y / 2.0, y / 2.0], [0.0, z])]
        }
    }
}

/// Shadows go on `table`. The pieces go on a layer of their own, which tells what they hide.
pub(super) fn draw(table: &mut Pixmap, layer: &mut Pixmap, pieces: &[Piece], projection: &Projection) {
    let eye: [f32; 2] = [projection.eye[0], projection.eye[1]];
    let mut pieces: Vec<_> = pieces.iter().collect();
    pieces.sort_by(|a, b| distance(b.at_mm, eye).total_cmp(&distance(a.at_mm, eye)));
    pieces.sort_by_key(|piece| piece.shape == PieceShape::Arm);
    for piece in pieces {
        let mut shadow: PathBuilder = PathBuilder::new();
        for mut prism in prisms(piece.shape) {
            prism.outline.iter_mut().for_each(|point| *point = offset(piece.at_mm, piece.turn_deg, *point));
            prism.draw(layer, piece.colour, projection);
            prism.shadows(projection).for_each(|path| shadow.push_path(&path));
        }
        fill(table, shadow.finish(), BLACK, 56);
    }
}

impl Prism {
    fn draw(&self, layer: &mut Pixmap, colour: Rgb, projection: &Projection) {
        let [low, high] = self.heights_mm;
        let [eye_x, eye_y, _] = projection.eye;
        for (&a, &b) in self.outline.iter().zip(self.outline.iter().cycle().skip(1)) {
            if (b[1] - a[1]) * (eye_x - a[0]) > (b[0] - a[0]) * (eye_y - a[1]) {
                let shade: f32 = 0.35 + 0.15 * bearing_deg(a, b).to_radians().sin();
                let side: Option<Path> = project([(a, low), (b, low), (b, high), (a, high)], projection);
                fill(layer, side, mix(colour, BLACK, shade), 255);
            }
        }
        let top: Option<Path> = project(self.outline.iter().map(|&point| (point, high)), projection);
        fill(layer, top, mix(colour, WHITE, (high / 200.0).min(0.08)), 255);
    }

    fn shadows(&self, projection: &Projection) -> impl Iterator<Item = Path> {
        let [low, high] = self.heights_mm;
        [low, low.midpoint(high), high].into_iter().filter_map(|height| {
            let cast = |&[x, y]: &Point| ([x + SHADOW_SLOPE[0] * height, y + SHADOW_SLOPE[1] * height], 0.0);
            project(self.outline.iter().map(cast), projection)
        })
    }
}

fn project(points: impl IntoIterator<Item = (Point, f32)>, projection: &Projection) -> Option<Path> {
    let pixels = points.into_iter().map(|(point, height_mm)| projection.pixel(point, height_mm));
    polygon(pixels.collect::<Option<Vec<_>>>()?)
}

fn fill(pixmap: &mut Pixmap, path: Option<Path>, [red, green, blue]: Rgb, alpha: u8) {
    let Some(path) = path else { return };
    let mut paint: Paint<'_> = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    // tiny-skia's origin is the corner of the first pixel, not its centre.
    pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::from_translate(0.5, 0.5), None);
}
