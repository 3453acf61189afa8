//! The ellipse that a disc's rim makes. Its true shape and size are known, so it measures the table as a marker does.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Mat2, Vec2, mat2, vec2};

use crate::vision::geometry::Homography;
use crate::vision::numeric::best;
use crate::vision::plane::Landmark;
use crate::vision::probes::Probes;
use crate::vision::scene::Scene;
use crate::vision::simd::widest;
use crate::vision::survey::Circle;

pub(super) const SIZE_ERROR: f32 = 0.012;
const HEADINGS: usize = 64;
/// Each ray is read in this many steps, about the radius that the survey gave.
const STEPS: usize = 48;
/// As a share of the radius.
const STEP: f32 = 0.0125;
/// The steps over which the rays are compared: the rim's band of print, and its edge.
const BAND: usize = 16;
const BAND_START: f32 = 14.0;
/// A change of this many greys counts for half as much as any can, so that white plastic does not outvote the print.
const HALF_EDGE: f32 = 14.0;

static DIRECTIONS: LazyLock<[Vec2; HEADINGS]> =
    LazyLock::new(|| std::array::from_fn(|k| Vec2::from_angle(TAU * k as f32 / HEADINGS as f32)));
static RAYS: LazyLock<Probes> = LazyLock::new(|| {
    let radius = |step: usize| 1.0 + STEP * (step as f32 - (STEPS / 2) as f32);
    Probes::new(DIRECTIONS.iter().flat_map(|&way| (0..STEPS).map(move |step| way * radius(step))))
});

#[derive(Clone, Copy, Debug)]
pub(in crate::vision) struct Rim {
    pub centre: Vec2,
    /// Takes the unit circle to the rim, in millimetres.
    pub(super) axes: Mat2,
    /// How alike its edges are all the way round. It is low if the survey mistook the disc's size or place.
    pub agreement: f32,
}

/// In steps: the shift of the centre (2), the stretch and the shear.
type Shape = [f32; 4];

impl Rim {
    /// The shape along which all rays show the same edges. The size stays the survey's, which knows the outer edge
    /// from the print inside it.
    pub(in crate::vision) fn of(scene: &Scene, circle: &Circle) -> Self {
        Self::fit(scene, circle, [0.0, 0.0])
    }

    /// Once the plane is known the rim is round, and plastic on it must not drag it far from the survey's centre.
    pub(super) fn on_plane(scene: &Scene, circle: &Circle) -> Self {
        let axes = Mat2::IDENTITY * (scene.sizes.disc_diameter_mm / 2.0);
        Self { axes, ..Self::fit(scene, circle, [0.015, 9.0]) }
    }

    /// The costs are shares of the agreement, for each squared step of shift and of stretch.
    fn fit(scene: &Scene, circle: &Circle, [shift_cost, stretch_cost]: [f32; 2]) -> Self {
        let radius_mm = circle.diameter_mm / 2.0;
        let to_table = Homography::affine(Mat2::IDENTITY * radius_mm, circle.centre);
        let greys =
            RAYS.greys(scene.level_at(circle.centre), &scene.mapping().near(circle.centre).after(&to_table));
        let edges = |ray: &[f32; STEPS]| -> [f32; STEPS] {
            std::array::from_fn(|step| {
                let change = ray[(step + 1).min(STEPS - 1)] - ray[step.saturating_sub(1)];
                change / (change.abs() + HALF_EDGE)
            })
        };
        let edges = Vec::from_iter(greys.as_chunks().0.iter().map(edges));
        let agreement = |&shape @ [x, y, stretch, shear]: &Shape| {
            let cost = shift_cost * (x * x + y * y) + stretch_cost * (stretch * stretch + shear * shear);
            profile(&edges, shape).iter().map(|sum| sum * sum).sum::<f32>() / (1.0 + cost)
        };

        let stretches = [-7.5, -5.0, -2.5, 0.0, 2.5, 5.0, 7.5];
        let rough =
            stretches.into_iter().flat_map(|stretch| stretches.map(|shear| [0.0, 0.0, stretch, shear]));
        let (mut shape, mut most) = best(rough, agreement).unwrap_or_default();
        for step in [1.5, 1.5, 0.7, 0.7, 0.3, 0.3] {
            for (part, by) in (0..shape.len()).flat_map(|part| [(part, step), (part, -step)]) {
                let moved: Shape = std::array::from_fn(|k| shape[k] + if k == part { by } else { 0.0 });
                let agreed = agreement(&moved);
                if agreed > most {
                    (shape, most) = (moved, agreed);
                }
            }
        }
        let [x, y, stretch, shear] = shape.map(|steps| steps * STEP);
        let axes = mat2(vec2(1.0 + stretch, shear), vec2(shear, 1.0 - stretch)) * radius_mm;
        Self {
            centre: circle.centre + vec2(x, y) * radius_mm,
            axes,
            agreement: most.sqrt() / HEADINGS as f32,
        }
    }

    /// For an imagined marker in the disc's middle.
    pub(super) fn pixel_from_module(&self, scene: &Scene, turn: Mat2) -> Homography {
        let module = scene.mapping().module_mm / (scene.sizes.disc_diameter_mm / 2.0);
        scene.mapping().near(self.centre).after(&Homography::affine(self.axes * turn * module, self.centre))
    }

    pub(in crate::vision) fn landmark(&self, scene: &Scene) -> Landmark {
        Landmark::at(&self.pixel_from_module(scene, Mat2::IDENTITY), SIZE_ERROR)
    }
}

/// The rays' edges added up, each shifted as the shape says.
fn profile(edges: &[[f32; STEPS]], [x, y, stretch, shear]: Shape) -> [f32; BAND] {
    let mut sums = [0.0; BAND];
    widest!(for (ray, way) in edges.iter().zip(&*DIRECTIONS) {
        let start = BAND_START + way.dot(vec2(x, y)) + way.rotate(*way).dot(vec2(stretch, shear));
        let start = start.clamp(0.0, (STEPS - BAND - 1) as f32);
        let (first, past) = (start as usize, start - start as usize as f32);
        for ((sum, near), far) in
            sums.iter_mut().zip(&ray[first..first + BAND]).zip(&ray[first + 1..=first + BAND])
        {
            *sum += near + (far - near) * past;
        }
    });
    sums
}
