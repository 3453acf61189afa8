//! The shapes of the pieces, as convex parts. Sizes are judged from photographs, since the publisher gives none.

use std::f32::consts::{PI, TAU};

use super::layout::offset;
use super::{Hull, PieceShape};
use crate::print::art::{Point, Rgb};

/// On the table, and then above it.
pub(super) type Vertex = [f32; 3];

const ASSIMILATION_NODE: Rgb = [97, 172, 43];

/// Rings of equally many points, stacked and capped.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) vertices: Vec<Vertex>,
    around: usize,
    /// If it is not the piece's.
    pub(super) colour: Option<Rgb>,
}

impl Part {
    pub(super) fn moved(mut self, to: Point, turn_deg: f32, lift_mm: f32, scale: f32) -> Self {
        for vertex in &mut self.vertices {
            let [x, y] = offset(to, turn_deg, [vertex[0] * scale, vertex[1] * scale]);
            *vertex = [x, y, vertex[2] * scale + lift_mm];
        }
        self
    }

    /// Indices into its vertices.
    pub(super) fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let (around, top) = (self.around, self.vertices.len() - self.around);
        let skin = (0..top).flat_map(move |here| {
            let next = here - here % around + (here + 1) % around;
            [[here, next, next + around], [here, next + around, here + around]]
        });
        let cap = move |first: usize| (1..around - 1).map(move |it| [first, first + it, first + it + 1]);
        skin.chain(cap(0)).chain(cap(top))
    }

    fn painted(self, colour: Rgb) -> Self {
        Self { colour: Some(colour), ..self }
    }

    fn with_mirror_image(self) -> [Self; 2] {
        let vertices = self.vertices.iter().map(|&[x, y, z]| [x, -y, z]).collect();
        [Self { vertices, ..self }, self]
    }
}

fn loft(levels: &[(Vec<Point>, f32)]) -> Part {
    let vertices = levels.iter().flat_map(|(ring, z)| ring.iter().map(|&[x, y]| [x, y, *z])).collect();
    Part { vertices, around: levels[0].0.len(), colour: None }
}

fn oval([x, y]: Point, [long, wide]: [f32; 2], sides: u8) -> Vec<Point> {
    let turns = (0..sides).map(|side| (TAU * f32::from(side) / f32::from(sides)).sin_cos());
    turns.map(|(sin, cos)| [x + long * cos, y + wide * sin]).collect()
}

/// Turned about the upright axis, through each radius and height.
fn turned(sides: u8, profile: &[[f32; 2]]) -> Part {
    loft(&profile.iter().map(|&[radius, z]| (oval([0.0; 2], [radius; 2], sides), z)).collect::<Vec<_>>())
}

fn blob([x, y, z]: Vertex, [long, wide, high]: [f32; 3]) -> Part {
    let level = |latitude: f32| {
        (oval([x, y], [long, wide].map(|it| it * latitude.cos()), 12), z + high * latitude.sin())
    };
    loft(&[-1.35, -0.7, 0.0, 0.45, 0.9, 1.35].map(level))
}

fn prism(outline: &[Point], [low, high]: [f32; 2]) -> Part {
    loft(&[(outline.to_vec(), low), (outline.to_vec(), high)])
}

/// From the middle of its underside.
fn block([x, y, z]: Vertex, [long, wide, high]: [f32; 3]) -> Part {
    let corners = [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]];
    prism(&corners.map(|[along, across]| [x + along * long, y + across * wide]), [z, z + high])
}

fn pair(centre: Vertex, radii: [f32; 3]) -> [Part; 2] {
    blob(centre, radii).with_mirror_image()
}

fn wings(outline: &[Point], root_mm: f32, droop: f32) -> [Part; 2] {
    let mut wing = prism(outline, [root_mm, root_mm + 1.4]);
    wing.vertices.iter_mut().for_each(|vertex| vertex[2] -= droop * vertex[1].abs());
    wing.with_mirror_image()
}

/// About 26 mm long, with its nose along x.
fn ship(hull: Hull) -> Vec<Part> {
    let (body, pairs) = match hull {
        Hull::Saucer => (
            vec![
                blob([6.0, 0.0, 6.0], [7.0, 8.3, 1.5]),
                blob([-3.0, 0.0, 2.4], [8.0, 2.8, 2.4]),
                block([-7.0, 0.0, 3.0], [3.0, 10.0, 1.2]),
            ],
            vec![pair([-8.0, 5.2, 4.8], [5.2, 1.4, 1.2])],
        ),
        Hull::Raptor => (
            vec![
                blob([10.0, 0.0, 5.0], [3.0, 2.8, 1.8]),
                blob([3.0, 0.0, 5.0], [7.0, 1.5, 1.4]),
                blob([-6.0, 0.0, 5.0], [6.0, 4.5, 2.6]),
            ],
            vec![wings(&[[0.0, 0.0], [-3.0, 12.0], [-7.0, 12.0], [-11.0, 0.0]], 5.0, 0.4)],
        ),
        Hull::Warbird => (
            vec![blob([9.5, 0.0, 3.5], [4.5, 2.6, 3.4]), blob([-2.0, 0.0, 6.0], [12.0, 2.0, 1.6])],
            vec![
                wings(&[[6.0, 0.0], [2.0, 9.0], [-5.0, 9.0], [-12.0, 0.0]], 5.5, 0.3),
                pair([-1.0, 9.0, 2.4], [5.0, 1.3, 2.2]),
            ],
        ),
        Hull::Dart => (
            vec![blob([0.0, 0.0, 2.8], [14.0, 2.8, 2.8])],
            vec![
                wings(&[[1.0, 0.0], [2.0, 9.0], [-2.0, 9.0], [-6.0, 0.0]], 2.4, 0.0),
                pair([1.0, 9.0, 3.0], [4.0, 1.0, 1.0]),
                pair([-10.0, 3.0, 3.0], [4.0, 1.6, 1.6]),
            ],
        ),
        Hull::Hoop => {
            let hoop = oval([0.0, 5.5], [6.0, 5.5], 20).into_iter();
            let hoop = hoop.map(|[y, z]| block([-5.0, y, z], [4.0, 1.9, 1.9]));
            (hoop.chain([blob([0.0, 0.0, 6.0], [14.5, 2.6, 2.2])]).collect(), Vec::new())
        }
        Hull::Ankh => (
            vec![blob([7.0, 0.0, 3.0], [5.0, 4.0, 3.0]), blob([-4.0, 0.0, 2.4], [10.0, 2.2, 2.2])],
            vec![
                wings(&[[10.0, 0.0], [4.0, 9.0], [1.0, 9.0], [2.0, 0.0]], 2.4, 0.1),
                wings(&[[-9.0, 0.0], [-14.0, 3.0], [-12.0, 0.0]], 2.0, 0.0),
            ],
        ),
    };
    body.into_iter().chain(pairs.into_iter().flatten()).collect()
}

/// A tower on three fins, with room for a Node between each two.
fn tripod(reach_mm: f32, height_mm: f32) -> Vec<Part> {
    let half = reach_mm / 9.0;
    let level = |(reach, share): (f32, f32)| {
        let tip = reach * reach_mm;
        (vec![[tip, -half], [tip, half], [0.0, half], [0.0, -half]], share * height_mm)
    };
    let fin = loft(&[(1.0, 0.0), (1.0, 0.12), (0.25, 0.6)].map(level));
    let fins = [0.0, 120.0, 240.0].map(|turn_deg| fin.clone().moved([0.0; 2], turn_deg, 0.0, 1.0));
    fins.into_iter().chain([turned(6, &[[0.3 * reach_mm, 0.0], [0.14 * reach_mm, height_mm]])]).collect()
}

/// With plating on top, which catches the light.
fn cube() -> Vec<Part> {
    let plate = |index: u8| {
        let scatter = |step: f32| (f32::from(index) * step * PI).sin();
        let size = [4.0 + 2.0 * scatter(2.9), 4.0 + 2.0 * scatter(4.3), 0.6 + 0.3 * scatter(5.7)];
        block([9.0 * scatter(0.77), 9.0 * scatter(1.39), 24.0], size)
    };
    (1..=12).map(plate).chain([block([0.0; 3], [24.0; 3])]).collect()
}

fn spire(nodes: u8, has_cube: bool) -> Vec<Part> {
    let node = loft(&[(oval([14.0, 0.0], [9.0; 2], 5), 0.0), (oval([11.0, 0.0], [5.0; 2], 5), 14.0)]);
    let between_fins = [60.0, 180.0, 300.0].into_iter().take(nodes.into());
    let nodes =
        between_fins.map(|turn| node.clone().painted(ASSIMILATION_NODE).moved([0.0; 2], turn, 0.0, 1.0));
    let on_top = cube().into_iter().filter(|_| has_cube).map(|part| part.moved([0.0; 2], 0.0, 40.0, 1.0));
    tripod(25.0, 44.0).into_iter().chain(nodes).chain(on_top).collect()
}

/// A cardboard token: a pale rim round black space, and a station in the piece's colour.
fn starbase() -> Vec<Part> {
    let (rim, space, deck) = (Some([97, 97, 140]), Some([14, 14, 26]), Some([112, 118, 130]));
    let rings =
        [(21.0, rim), (18.5, space), (11.0, None), (9.5, deck), (7.8, None), (5.8, deck), (4.0, None)];
    let ring = |(index, (radius, colour)): (usize, (f32, Option<Rgb>))| Part {
        colour,
        ..turned(28, &[[radius, 0.0], [radius, 2.0 + 0.02 * index as f32]])
    };
    rings.into_iter().enumerate().map(ring).collect()
}

fn arm() -> Vec<Part> {
    let finger = |(y, tip): (f32, f32)| block([(tip - 40.0) / 2.0, y, 30.0], [tip + 40.0, 17.0, 16.0]);
    let fingers = [(-30.0, 18.0), (-10.0, 34.0), (10.0, 38.0), (30.0, 28.0)].map(finger);
    let thumb = block([-55.0, 51.0, 30.0], [60.0, 18.0, 18.0]);
    let palm = prism(&oval([-72.0, 0.0], [50.0; 2], 14), [34.0, 60.0]);
    let forearm =
        [[-800.0, -50.0], [-300.0, -44.0], [-100.0, -30.0], [-100.0, 30.0], [-300.0, 44.0], [-800.0, 50.0]];
    fingers.into_iter().chain([thumb, palm, prism(&forearm, [36.0, 64.0])]).collect()
}

/// On the piece's own axes.
pub(super) fn parts(shape: PieceShape) -> Vec<Part> {
    match shape {
        PieceShape::Ship(hull) => ship(hull),
        PieceShape::Fleet(hull) => {
            let flagship = ship(hull).into_iter().map(|part| part.moved([0.0; 2], 0.0, 13.0, 1.4));
            flagship.chain([turned(3, &[[13.0, 0.0], [13.0, 2.0], [2.0, 16.0]])]).collect()
        }
        PieceShape::ResourceNode => {
            vec![turned(14, &[[8.0, 0.0], [7.5, 2.5]]), turned(6, &[[6.0, 2.5], [4.5, 7.0], [1.5, 11.0]])]
        }
        PieceShape::ControlNode => tripod(13.0, 22.0),
        PieceShape::Starbase => starbase(),
        PieceShape::Cube => cube(),
        PieceShape::Spire { nodes, has_cube } => spire(nodes, has_cube),
        PieceShape::Token => vec![turned(14, &[[8.0, 0.0], [8.0, 2.0]])],
        PieceShape::Arm => arm(),
        PieceShape::Block { size_mm } => vec![block([0.0; 3], size_mm)],
    }
}
