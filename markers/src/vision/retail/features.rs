//! What is left of a portrait when the light is taken out: its fine print, and its patches of colour.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Mat2, Vec2, vec2};

use super::rings::{Rings, SPOKES};
use crate::vision::geometry::Homography;
use crate::vision::numeric::blurred;
use crate::vision::probes::Probes;
use crate::vision::pyramid::Level;
use crate::vision::simd::widest;

pub(super) const SIDE: usize = 96;
/// A disc spans this many cells, so that a cell is about a millimetre.
pub(super) const DISC_CELLS: f32 = 90.0;
/// Clear of the cloth, even if the centre is a little out.
const REACH_CELLS: f32 = 43.5;
/// Levels to one unit, where a feature is stored as a picture.
const LEVELS: f32 = 40.0;

static RINGS: LazyLock<[Probes; 2]> = LazyLock::new(|| [rings(14), rings(7)]);
pub(super) static FINE: LazyLock<Points> = LazyLock::new(|| Points::spaced(1.3));
pub(super) static COARSE: LazyLock<Points> = LazyLock::new(|| Points::spaced(2.4));

/// A square grid over a disc, in cells from its centre.
pub(super) struct Points {
    pub places: Vec<Vec2>,
    probes: Probes,
}

/// One number for each cell, from -3 to 3. It is 0 where the disc is hidden.
pub(super) struct Plane(Level<'static>);

pub(super) struct Features {
    /// Paler or darker than the few millimetres round it.
    pub print: Plane,
    /// The same, blurred, so that it can be matched from a rough turn.
    pub soft: Plane,
    /// Redder, and bluer, than its part of the disc.
    pub colours: [Plane; 2],
    /// From 0 for hidden to 1.
    pub weights: Plane,
    /// Rings of `soft` and of the colours.
    pub rings: Rings,
    pub in_sight: f32,
}

impl Points {
    fn spaced(cells: f32) -> Self {
        let grid = (-40..=40_i8).flat_map(|y| (-40..=40_i8).map(move |x| vec2(x.into(), y.into()) * cells));
        let places = Vec::from_iter(grid.filter(|at| at.length() < REACH_CELLS));
        Self { probes: Probes::new(places.iter().copied()), places }
    }
}

impl Plane {
    fn of(values: impl Iterator<Item = f32>) -> Self {
        let pixels = widest!(Vec::from_iter(values.map(|value| (128.5 + LEVELS * value) as u8)));
        Self(Level { width: SIDE, height: SIDE, pixels: pixels.into(), step: 1 })
    }

    /// `pose` takes the points to cells, counted from the disc's centre.
    pub(super) fn at(&self, points: &Points, pose: &Homography) -> Vec<f32> {
        self.read(&points.probes, pose)
    }

    fn read(&self, probes: &Probes, pose: &Homography) -> Vec<f32> {
        let to_picture = Homography::affine(Mat2::IDENTITY, -centred(Vec2::ZERO)).after(pose);
        let mut values = probes.greys(&self.0, &to_picture);
        values.iter_mut().for_each(|level| *level = (*level - 128.0) * (1.0 / LEVELS));
        values
    }
}

impl Features {
    pub(super) fn of(cells: &[[u8; 4]]) -> Self {
        static INSIDE: LazyLock<Vec<f32>> = LazyLock::new(|| {
            (0..SIDE * SIDE).map(|at| (REACH_CELLS + 1.0 - from_centre(at)).clamp(0.0, 1.0)).collect()
        });
        let channel = |mix: [f32; 4]| {
            Vec::from_iter(cells.iter().map(|it| (0..4).map(|k| mix[k] * f32::from(it[k])).sum::<f32>()))
        };
        let smooth =
            |values: &[f32]| zipped(&blurred(values, SIDE, 1), values, |sum, own| (sum + 3.0 * own) / 12.0);
        // Plastic casts a shadow and a glow just beyond itself.
        let covered = blurred(
            &channel([0.0, 0.0, 0.0, 1.0 / 255.0]).iter().map(|it| 1.0 - it).collect::<Vec<_>>(),
            SIDE,
            1,
        );
        let weights =
            zipped(&covered, &INSIDE, |covered, inside| inside * (1.1 - covered / 4.0).clamp(0.0, 1.0));
        let local_mean = |reach: usize| {
            let (weights, totals) = (&weights, blurred(&weights, SIDE, reach));
            move |values: &[f32]| {
                zipped(
                    &blurred(&zipped(values, weights, |a, b| a * b), SIDE, reach),
                    &totals,
                    |sum, total| sum / (total + 1e-2),
                )
            }
        };
        let [close, near, wide] = [2, 6, 16].map(local_mean);

        let greys = smooth(&channel([0.3, 0.59, 0.11, 0.0]));
        let ground = near(&greys);
        let ink = zipped(&greys, &ground, |grey, ground| grey - ground);
        let energy = near(&zipped(&ink, &ink, |a, b| a * b));
        // A plain part has no contrast to be measured against.
        let contrast =
            zipped(&energy, &ground, |energy, ground| (energy + (4.0 + 0.04 * ground).powi(2)).sqrt());
        let print = zipped(&zipped(&ink, &contrast, |ink, contrast| ink / contrast), &weights, |a, b| a * b);

        let tints = [[0.7, -0.59, -0.11, 0.0], [-0.3, -0.59, 0.89, 0.0]].map(|mix| {
            let tint = close(&channel(mix));
            zipped(&tint, &wide(&tint), |tint, usual| tint - usual)
        });
        let strength = wide(&zipped(&tints[0], &tints[1], |red, blue| red * red + blue * blue));
        let gain = zipped(&strength, &weights, |strength, weight| weight / (strength + 36.0).sqrt());

        let seen: f32 = weights.iter().sum();
        let mut features = Self {
            soft: Plane::of(blurred(&smooth(&print), SIDE, 1).into_iter().map(|sum| sum / 6.0)),
            print: Plane::of(print.into_iter()),
            colours: tints.map(|tint| Plane::of(tint.iter().zip(&gain).map(|(tint, gain)| tint * gain))),
            in_sight: seen / INSIDE.iter().sum::<f32>(),
            weights: Plane::of(weights.into_iter()),
            rings: Rings::default(),
        };
        features.rings = features.rings_about(Vec2::ZERO);
        features
    }

    /// How much the print changes on the way round the centre. A mug's edges are all circles, and a coaster has none.
    pub(super) fn detail(&self) -> f32 {
        let values = self.soft.read(&RINGS[0], &Homography::IDENTITY);
        let bends = values.as_chunks::<SPOKES>().0.iter().flat_map(|ring| ring.array_windows());
        let strong = bends.filter(|[before, here, after]| (2.0 * here - before - after).abs() > 0.5);
        strong.count() as f32 / values.len() as f32 / self.in_sight.max(0.1)
    }

    /// `centre` is in cells from the middle.
    pub(super) fn rings_about(&self, centre: Vec2) -> Rings {
        let planes = [(&self.soft, &RINGS[0]), (&self.colours[0], &RINGS[1]), (&self.colours[1], &RINGS[1])];
        let pose = Homography::affine(Mat2::IDENTITY, centre);
        Rings::of(planes.map(|(plane, rings)| plane.read(rings, &pose)).concat())
    }
}

/// Each stands for as much of the disc as any other.
fn rings(count: u8) -> Probes {
    let ring = |ring: u8| {
        let radius = (REACH_CELLS - 0.5) * ((f32::from(ring) + 0.5) / f32::from(count)).sqrt();
        (0..SPOKES).map(move |spoke| Vec2::from_angle(TAU * spoke as f32 / SPOKES as f32) * radius)
    };
    Probes::new((0..count).flat_map(ring))
}

fn from_centre(cell: usize) -> f32 {
    centred(vec2((cell % SIDE) as f32, (cell / SIDE) as f32)).length()
}

pub(super) fn centred(cell: Vec2) -> Vec2 {
    cell - (SIDE - 1) as f32 / 2.0
}

#[inline(always)]
pub(super) fn zipped(a: &[f32], b: &[f32], each: impl Fn(f32, f32) -> f32) -> Vec<f32> {
    let mut values = a[..a.len().min(b.len())].to_vec();
    widest!(for (a, &b) in values.iter_mut().zip(b) {
        *a = each(*a, b);
    });
    values
}
