//! The markers are squares of known size on one plane, so they are their own calibration target.

use glam::{Mat2, Vec2, vec2};

use super::Mapping;
use super::geometry::{Homography, Stretch, centroid, rotation};
use super::mapping::{Lens, USUAL_FOCAL};
use super::numeric::{LeastSquares, best, median};
use super::pyramid::Level;
use super::read::Reading;

/// The log of the scale, the perspective (2), the foreshortening (2) and the lens's bend.
type Unknowns = [f32; 6];

/// How far each of those usually is from what is expected, which settles them when markers are few.
const USUAL: Unknowns = [100.0, 0.4, 0.6, 0.03, 0.03, 0.04];
/// No print is flatter or more exact than this.
const LEAST_SIZE_ERROR: f32 = 0.0005;
const PIN_ERROR_MM: f32 = 0.5;
const SPAN_ERROR_MM: f32 = 1.5;

/// A marker as a measure of the plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landmark {
    pub centre: Vec2,
    axes: Mat2,
    size_error: f32,
    /// Where it is known to lie, up to a turn and shift shared with the others.
    pub pinned_mm: Option<Vec2>,
}

impl Landmark {
    pub(super) fn new(reading: &Reading) -> Self {
        Self::at(&reading.pose, reading.size_error)
    }

    /// The same, if distances on the table are really this share of what it made them.
    pub(super) fn rescaled(self, scale: f32) -> Self {
        Self { axes: self.axes * scale.recip(), ..self }
    }

    /// `pose` takes modules to pixels.
    pub(super) fn at(pose: &Homography, size_error: f32) -> Self {
        let size_error = size_error.hypot(LEAST_SIZE_ERROR);
        Self { centre: pose.origin(), axes: pose.axes_at(Vec2::ZERO), size_error, pinned_mm: None }
    }
}

/// The mapping under which the landmarks are most nearly squares of the right size, with its origin in the middle
/// of the picture. Landmarks that disagree with the rest, such as a disc in someone's hand, count for little.
pub(super) fn fit(picture: &Level, landmarks: &[Landmark], module_mm: f32) -> Option<Mapping> {
    fit_with_spans(picture, landmarks, &[], module_mm)
}

/// Two pixels that a lane puts a known distance apart.
pub(super) struct Span {
    pub ends: [Vec2; 2],
    pub mm: f32,
}

pub(super) fn fit_with_spans(
    picture: &Level,
    landmarks: &[Landmark],
    spans: &[Span],
    module_mm: f32,
) -> Option<Mapping> {
    let mirrored =
        2 * landmarks.iter().filter(|mark| mark.axes.determinant() < 0.0).count() > landmarks.len();
    let problem = Problem {
        lens: Lens::straight(picture.width, picture.height),
        landmarks,
        spans,
        module_mm,
        mirrored,
    };
    let mut camera = problem.first_guess()?;
    let mut equations = LeastSquares::new();
    for round in 0..20 {
        equations = problem.linearised(camera);
        let step = equations.solve()?.map(|change| change as f32);
        let stepped = [1.0, 0.5, 0.2, 0.0].map(|share| std::array::from_fn(|k| camera[k] + share * step[k]));
        camera = stepped.into_iter().find(|&camera| problem.is_possible(camera))?;
        if round > 2 && step.iter().all(|change| change.abs() < 1e-4) {
            break;
        }
    }
    let mut mapping = problem.mapping(camera);
    mapping.hub = centroid(landmarks.iter().map(|mark| mark.centre));
    mapping.relative_error = problem.relative_error(camera, &equations, mapping.hub)?;
    Some(mapping)
}

struct Problem<'a> {
    lens: Lens,
    landmarks: &'a [Landmark],
    spans: &'a [Span],
    module_mm: f32,
    mirrored: bool,
}

impl Problem<'_> {
    fn mapping(&self, [log_scale, tilt_x, tilt_y, stretch, shear, bend]: Unknowns) -> Mapping {
        let (scale, flip) = (log_scale.exp(), if self.mirrored { -1.0 } else { 1.0 });
        let x = [flip * scale * (1.0 + stretch), flip * scale * shear, 0.0];
        let y = [scale * shear, scale * (1.0 - stretch), 0.0];
        Mapping::new(
            Lens { bend, ..self.lens },
            Homography::from_rows([x, y, [tilt_x, tilt_y, 1.0]]),
            self.module_mm,
        )
    }

    /// A tilted camera is nearly always held upright, so only its tilt is tried.
    fn first_guess(&self) -> Option<Unknowns> {
        let upright = |tens: u8| {
            let (sin, cos) = (10.0 * f32::from(tens)).to_radians().sin_cos();
            let mut camera = [0.0, 0.0, sin / cos / USUAL_FOCAL, (cos - 1.0) / (cos + 1.0), 0.0, 0.0];
            let errors = self.errors(camera).into_iter().zip(self.landmarks);
            camera[0] = -median(errors.map(|(errors, mark)| errors[0] * mark.size_error));
            camera
        };
        let fit = |&camera: &Unknowns| {
            let errors = self.errors(camera).into_iter().take(self.landmarks.len());
            -errors.flatten().map(f32::abs).sum::<f32>()
        };
        let possible = (0..8).map(upright).filter(|&camera| self.is_possible(camera));
        best(possible, fit).filter(|_| !self.landmarks.is_empty()).map(|(camera, _)| camera)
    }

    fn is_possible(&self, camera: Unknowns) -> bool {
        let [.., stretch, shear, bend] = camera;
        let mapping = self.mapping(camera);
        stretch.hypot(shear) < 0.7
            && bend.abs() < 0.5
            && self.landmarks.iter().all(|mark| mapping.to_mm(mark.centre.into()).is_some())
    }

    /// In standard errors: three for each landmark's shape, then three for each pin and span, some unused.
    fn errors(&self, camera: Unknowns) -> Vec<[f32; 3]> {
        let mapping = self.mapping(camera);
        let shapes = self.landmarks.iter().map(|mark| {
            let on_table = mapping.axes_from(mark.centre) * mark.axes;
            let [x, y] = [0, 1].map(|axis| on_table.col(axis) / on_table.scale());
            let errors =
                [(on_table.scale() / self.module_mm).ln(), (x.dot(x) - y.dot(y)) / 4.0, x.dot(y) / 2.0];
            errors.map(|error| error / mark.size_error)
        });
        let pins: Vec<_> = self
            .landmarks
            .iter()
            .filter_map(|mark| Some((mapping.mm(mark.centre), mark.pinned_mm?)))
            .collect();
        let motion = rigid_motion(&pins);
        let slips = pins.iter().map(|&(seen, known)| (motion.apply(seen) - known) * (1.0 / PIN_ERROR_MM));
        let spans = self.spans.iter().map(|&Span { ends: [from, to], mm }| {
            [(mapping.mm(from).distance(mapping.mm(to)) - mm) / SPAN_ERROR_MM, 0.0, 0.0]
        });
        shapes.chain(slips.map(|slip| [slip.x, slip.y, 0.0])).chain(spans).collect()
    }

    fn linearised(&self, camera: Unknowns) -> LeastSquares<6> {
        let errors = self.errors(camera);
        let nudged = nudges(camera).map(|camera| self.errors(camera));
        let size = |errors: &[f32; 3]| errors.iter().map(|error| error * error).sum::<f32>() / 3.0;
        // Curled paper makes every landmark worse than its own fit suggests.
        let usual = median(errors.iter().map(size)).max(1.0);
        let mut equations = LeastSquares::new();
        for (index, errors) in errors.iter().enumerate() {
            let weight = 1.0 / (usual + size(errors) / 4.0);
            for (part, error) in errors.iter().enumerate() {
                let slopes = nudged.each_ref().map(|nudged| f64::from((nudged[index][part] - error) / NUDGE));
                equations.add(slopes, (-error).into(), weight.into());
            }
        }
        let (surprises, nudged) = (surprises(camera), nudges(camera).map(surprises));
        for (k, surprise) in surprises.into_iter().enumerate() {
            equations.add(
                nudged.map(|nudged| f64::from((nudged[k] - surprise) / NUDGE)),
                (-surprise).into(),
                1.0,
            );
        }
        equations
    }

    /// Twice the worst standard error of a landmark's distance from the hub, as a share of that distance.
    fn relative_error(&self, camera: Unknowns, equations: &LeastSquares<6>, hub: Vec2) -> Option<f32> {
        let (mapping, nudged) = (self.mapping(camera), nudges(camera).map(|camera| self.mapping(camera)));
        let equations = equations.factored()?;
        let beside = hub + vec2(0.1 * self.lens.unit_px, 0.0);
        let places = self.landmarks.iter().map(|mark| mark.centre).filter(|at| at.distance(hub) > 20.0);
        let variance = |&at: &Vec2| {
            let reach = |mapping: &Mapping| mapping.mm(at).distance(mapping.mm(hub));
            let slopes = nudged.map(|nudged| f64::from((reach(&nudged) / reach(&mapping)).ln() / NUDGE));
            equations
                .solve_for(slopes)
                .map_or(f32::NAN, |x| x.iter().zip(slopes).map(|(a, b)| (a * b) as f32).sum())
        };
        best(places.chain([beside]), variance).map(|(_, variance)| 2.0 * variance.sqrt())
    }
}

/// How unusual each of a camera's numbers is, in standard deviations. The tilt that gives it its perspective also
/// foreshortens, by an amount that depends on its lens.
fn surprises(camera: Unknowns) -> Unknowns {
    let perspective = vec2(camera[1], camera[2]);
    let cos = 1.0 / (USUAL_FOCAL * perspective.length()).hypot(1.0);
    let expected =
        perspective.normalize_or_zero().rotate(perspective.normalize_or_zero()) * ((1.0 - cos) / (1.0 + cos));
    let mut surprises: Unknowns = std::array::from_fn(|k| camera[k] / USUAL[k]);
    for (k, expected) in [(3, expected.x), (4, expected.y)] {
        surprises[k] = (camera[k] - expected) / (USUAL[k] + 0.3 * (1.0 - cos));
    }
    // A cropped or straightened picture obeys no such law, and its markers must then have the last word.
    surprises.map(f32::asinh)
}

const NUDGE: f32 = 1e-3;

fn nudges(camera: Unknowns) -> [Unknowns; 6] {
    std::array::from_fn(|k| std::array::from_fn(|j| camera[j] + if j == k { NUDGE } else { 0.0 }))
}

/// The turn and shift that best takes the first of each pair to the second. One pair gives only a shift.
pub(super) fn rigid_motion(pairs: &[(Vec2, Vec2)]) -> Homography {
    let (from, to) = (centroid(pairs.iter().map(|pair| pair.0)), centroid(pairs.iter().map(|pair| pair.1)));
    let turn =
        centroid(pairs.iter().map(|&(a, b)| vec2((a - from).dot(b - to), (a - from).perp_dot(b - to))));
    let turn = rotation(Vec2::from_angle(turn.to_angle()));
    Homography::affine(turn, to - turn * from)
}
