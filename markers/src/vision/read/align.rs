//! One Gauss-Newton step towards the pose and the light under which a pattern looks like the picture.

use std::sync::LazyLock;

use glam::{Vec2, vec2};

use super::blur::{COARSE, FINE, Field, REACH, mapped, place, pooled, zipped};
use super::terms::{BLUR, INK, POSE, Pattern};
use crate::vision::geometry::{Homography, rotation};
use crate::vision::numeric::quantile;
use crate::vision::probes::Probes;
use crate::vision::pyramid::Level;

/// A step is only trusted this far, at the marker's corners.
const LONGEST_STEP_MODULES: f32 = 0.9;
/// The usual change of depth across one module, as a share of the distance.
const USUAL_PERSPECTIVE: f32 = 0.003;

/// The greys on a grid over a marker. A pose takes modules, from the marker's centre, to pixels.
pub(super) fn sample<const N: usize>(level: &Level, pose: &Homography) -> Field<N> {
    static GRIDS: LazyLock<[Probes; 2]> =
        LazyLock::new(|| [COARSE, FINE].map(|side| Probes::grid(side, side)));
    let spacing = rotation(vec2(place::<N>(1) - place::<N>(0), 0.0));
    let to_picture = pose.after(&Homography::affine(spacing, vec2(-REACH, -REACH)));
    let mut greys = [[0.0; N]; N];
    GRIDS[usize::from(N == FINE)].read(level, &to_picture, greys.as_flattened_mut());
    greys
}

pub(super) struct Fit<const N: usize> {
    pub pose: Homography,
    /// How far the step moved the marker's corners.
    pub moved_modules: f32,
    pub white: f32,
    /// The paper's level less the ink's.
    pub contrast: f32,
    /// What to add to the square of the blur, along x and y.
    pub blur_change: [f32; 2],
    /// Ink that the fit does not explain, where 1 is a black module.
    pub leftover: Field<N>,
    /// The typical size of that, where nothing covers the marker.
    pub misfit: f32,
    /// The standard error of the marker's size, as a share of it.
    pub size_error: f32,
}

impl<const N: usize, const TERMS: usize> Pattern<N, TERMS> {
    /// `None` unless the greys are darker where the pattern has ink.
    pub(super) fn fit(&self, greys: &Field<N>, weights: &Field<N>, pose: &Homography) -> Option<Fit<N>> {
        let (mut equations, energy) = self.normal_equations(greys, weights);
        let free = equations.solve()?;
        let explained: f64 = free.iter().zip(equations.target).map(|(a, b)| a * b).sum();
        // Neighbouring points share their noise, so a module counts as about one measurement.
        let variance = (energy - explained).max(1e-4 * energy) / (COARSE * COARSE) as f64;
        for (term, perspective) in (POSE.end - 2..).zip([pose.0.x_axis.z, pose.0.y_axis.z]) {
            let stiffness = variance / (free[INK] * f64::from(USUAL_PERSPECTIVE)).powi(2);
            equations.matrix[term][term] += stiffness;
            equations.target[term] -= stiffness * free[INK] * f64::from(perspective / pose.0.z_axis.z);
        }
        let factored = equations.factored()?;
        let amounts = factored.solve_for(equations.target)?.map(|amount| amount as f32);
        let contrast = Some(-amounts[INK]).filter(|&contrast| contrast > 2.0)?;
        let (step, moved_modules) = step(std::array::from_fn(|k| amounts[POSE.start + k] / contrast));
        let stretch =
            factored.solve_for(std::array::from_fn(|term| f64::from(term == POSE.start)))?[POSE.start];
        Some(Fit {
            pose: pose.after(&step),
            moved_modules,
            white: amounts[0],
            contrast,
            blur_change: [BLUR, BLUR + 1]
                .map(|term| amounts.get(term).map_or(0.0, |amount| -2.0 * amount / contrast)),
            leftover: self.leftover(greys, amounts, contrast),
            misfit: (variance.sqrt() * (COARSE as f64 / N as f64)) as f32 / contrast,
            size_error: (stretch * variance).sqrt() as f32 / contrast,
        })
    }
}

/// The change of pose for these amounts of its terms, shortened if need be, and how far it moves a corner.
fn step(amounts: [f32; 8]) -> (Homography, f32) {
    let change = |share: f32| {
        let [xx, xy, x, yx, yy, y, px, py] = amounts.map(|amount| amount * share);
        Homography::from_rows([[1.0 + xx, xy, x], [yx, 1.0 + yy, y], [-px, -py, 1.0]])
    };
    let corners = [[-9.0, -9.0], [9.0, -9.0], [-9.0, 9.0], [9.0, 9.0]].map(Vec2::from);
    let moved = corners.iter().map(|&corner| change(1.0).apply(corner).distance(corner)).fold(0.0, f32::max);
    (change((LONGEST_STEP_MODULES / moved).min(1.0)), moved)
}

/// Near 1 where the fit is as good as it is on most of the marker, and near 0 where something covers it.
/// `trust` scales the squared leftovers, and `least` is the leftover that is never held against a place.
pub(super) fn uncovered<const N: usize>(leftover: &Field<N>, trust: &Field<N>, least: f32) -> Field<N> {
    // Capped, so that a very dark or bright piece does not spoil a wide margin round itself.
    let most = 12.0 * least * least;
    let misfit = pooled(
        &zipped(trust, leftover, |trust, left| (trust * left * left).min(most)),
        N / COARSE + usize::from(N > COARSE),
    );
    let usual = quantile(misfit.as_flattened().iter().step_by(N / 3).copied(), 0.3);
    let scale = 1.0 / (3.5 * usual).max(least * least);
    mapped(&misfit, |misfit| 1.0 / (1.0 + (misfit * scale).powi(3)))
}
