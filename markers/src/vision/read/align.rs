//! One Gauss-Newton step towards the pose and the light under which a pattern looks like the picture.

use std::sync::LazyLock;

use super::blur::{COARSE, FINE, Field, Ink, REACH, Spread, field, place, pooled};
use crate::vision::geometry::{Axes, Homography, Point, point};
use crate::vision::numeric::{LeastSquares, quantile};
use crate::vision::probes::Probes;
use crate::vision::pyramid::Level;
use crate::vision::simd::{dot, dots, widest};

/// The greys are regressed on these terms, in this order: the paper's level, the ink, the light's slope (2), the
/// pose's changes (8), and for a close fit only, the blur's changes (3), ink spread, and what lies beyond the border.
const INK: usize = 1;
const POSE: std::ops::Range<usize> = 4..12;
const BLUR: usize = 12;
pub(super) const ROUGH_TERMS: usize = 12;
pub(super) const CLOSE_TERMS: usize = 17;

/// A step is only trusted this far, at the marker's corners.
const LONGEST_STEP_MODULES: f32 = 0.9;
/// The usual change of depth across one module, as a share of the distance.
const USUAL_PERSPECTIVE: f32 = 0.003;

/// The greys on a grid over a marker. A pose takes modules, from the marker's centre, to pixels.
pub(super) fn sample<const N: usize>(level: &Level, pose: &Homography) -> Field<N> {
    static GRIDS: LazyLock<[Probes; 2]> =
        LazyLock::new(|| [COARSE, FINE].map(|side| Probes::grid(side, side)));
    let spacing = Axes::rotation(point(place::<N>(1) - place::<N>(0), 0.0));
    let to_picture = pose.after(&Homography::affine(spacing, point(-REACH, -REACH)));
    let mut greys = [[0.0; N]; N];
    GRIDS[usize::from(N == FINE)].read(level, &to_picture, greys.as_flattened_mut());
    greys
}

pub(super) struct Pattern<const N: usize, const TERMS: usize> {
    terms: Vec<Field<N>>,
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
    /// The standard error of the marker's size, as a share of it.
    pub size_error: f32,
}

impl<const N: usize, const TERMS: usize> Pattern<N, TERMS> {
    pub(super) fn new(ink: &Ink, blur_modules: [f32; 2]) -> Self {
        let [along_x, along_y] = blur_modules.map(Spread::<N>::new);
        let rows = [0, 1, 2].map(|order| along_x.across(ink, order));
        let derivative = |x: usize, y: usize| along_y.down(&rows[x], y);
        let (value, slope_x, slope_y) = (derivative(0, 0), derivative(1, 0), derivative(0, 1));
        let at: [f32; N] = std::array::from_fn(place::<N>);
        let outward: Field<N> = field(|x, y| slope_x[y][x] * at[x] + slope_y[y][x] * at[y]);
        let mut terms = Vec::with_capacity(TERMS);
        let with_moments = |terms: &mut Vec<Field<N>>, term: &Field<N>| {
            terms.push(field(|x, y| term[y][x] * at[x]));
            terms.push(field(|x, y| term[y][x] * at[y]));
        };
        terms.extend([[[1.0; N]; N], value]);
        with_moments(&mut terms, &[[1.0; N]; N]);
        for slope in [&slope_x, &slope_y] {
            with_moments(&mut terms, slope);
            terms.push(*slope);
        }
        with_moments(&mut terms, &outward);
        if TERMS == CLOSE_TERMS {
            terms.extend([derivative(2, 0), derivative(0, 2), derivative(1, 1)]);
            terms.push(field(|x, y| value[y][x] * (1.0 - value[y][x])));
            terms.push(field(|x, y| f32::from(x.min(y) == 0 || x.max(y) == N - 1)));
        }
        Self { terms }
    }

    pub(super) fn ink(&self) -> &Field<N> {
        &self.terms[INK]
    }

    /// `None` unless the greys are darker where the pattern has ink.
    pub(super) fn fit(&self, greys: &Field<N>, weights: &Field<N>, pose: &Homography) -> Option<Fit<N>> {
        let terms: Vec<&[f32]> = self.terms.iter().map(|term| term.as_flattened()).collect();
        let (mut equations, energy) =
            normal_equations::<TERMS>(&terms, greys.as_flattened(), weights.as_flattened());
        let free = equations.solve()?;
        let explained: f64 = free.iter().zip(equations.target).map(|(a, b)| a * b).sum();
        // Neighbouring points share their noise, so a module counts as about one measurement.
        let variance = (energy - explained).max(1e-4 * energy) / (COARSE * COARSE) as f64;
        for (term, perspective) in (POSE.end - 2..).zip(&pose.0[2][..2]) {
            let stiffness = variance / (free[INK] * f64::from(USUAL_PERSPECTIVE)).powi(2);
            equations.matrix[term][term] += stiffness;
            equations.target[term] -= stiffness * free[INK] * f64::from(perspective / pose.0[2][2]);
        }
        let amounts = equations.solve()?.map(|amount| amount as f32);
        let contrast = Some(-amounts[INK]).filter(|&contrast| contrast > 2.0)?;
        let (step, moved_modules) = step(std::array::from_fn(|k| amounts[POSE.start + k] / contrast));
        let stretch =
            equations.solve_for(std::array::from_fn(|term| f64::from(term == POSE.start)))?[POSE.start];
        let mut leftover = field(|x, y| -greys[y][x] / contrast);
        widest!(for (term, amount) in terms.iter().zip(amounts) {
            let amount = amount / contrast;
            leftover.as_flattened_mut().iter_mut().zip(*term).for_each(|(left, term)| *left += amount * term);
        });
        Some(Fit {
            pose: pose.after(&step),
            moved_modules,
            white: amounts[0],
            contrast,
            blur_change: [BLUR, BLUR + 1]
                .map(|term| amounts.get(term).map_or(0.0, |amount| -2.0 * amount / contrast)),
            leftover,
            size_error: (stretch * variance).sqrt() as f32 / contrast,
        })
    }
}

/// The equations, and the weighted sum of the squared greys.
fn normal_equations<const TERMS: usize>(
    terms: &[&[f32]],
    greys: &[f32],
    weights: &[f32],
) -> (LeastSquares<TERMS>, f64) {
    let (mut equations, mut weighted, mut products) = (LeastSquares::new(), weights.to_vec(), [0.0; TERMS]);
    for (row, term) in terms.iter().enumerate() {
        multiply(term, weights, &mut weighted);
        // Rounded up to whole fours, which cost no more than the odd ones would.
        let count = if row % 4 == 0 { row + 1 } else { (row + 1).next_multiple_of(4).min(TERMS) };
        dots(&weighted, &terms[..count], &mut products[..count]);
        equations.matrix[row] = products.map(f64::from);
    }
    multiply(greys, weights, &mut weighted);
    dots(&weighted, terms, &mut products);
    equations.target = products.map(f64::from);
    (equations, dot(&weighted, greys).into())
}

fn multiply(a: &[f32], b: &[f32], products: &mut [f32]) {
    widest!(products.iter_mut().zip(a).zip(b).for_each(|((product, a), b)| *product = a * b));
}

/// The change of pose for these amounts of its terms, shortened if need be, and how far it moves a corner.
fn step(amounts: [f32; 8]) -> (Homography, f32) {
    let change = |share: f32| {
        let [xx, xy, x, yx, yy, y, px, py] = amounts.map(|amount| amount * share);
        Homography([[1.0 + xx, xy, x], [yx, 1.0 + yy, y], [-px, -py, 1.0]])
    };
    let corners = [[-9.0, -9.0], [9.0, -9.0], [-9.0, 9.0], [9.0, 9.0]].map(Point::from);
    let moved = corners.iter().map(|&corner| change(1.0).apply(corner).distance(corner)).fold(0.0, f32::max);
    (change((LONGEST_STEP_MODULES / moved).min(1.0)), moved)
}

/// Near 1 where the fit is as good as it is on most of the marker, and near 0 where something covers it.
/// `trust` scales the squared leftovers, and `least` is the leftover that is never held against a place.
pub(super) fn uncovered<const N: usize>(leftover: &Field<N>, trust: &Field<N>, least: f32) -> Field<N> {
    // Capped, so that a very dark or bright piece does not spoil a wide margin round itself.
    let most = 12.0 * least * least;
    let misfit = pooled(
        &field::<N>(|x, y| (trust[y][x] * leftover[y][x].powi(2)).min(most)),
        N / COARSE + usize::from(N > COARSE),
    );
    let usual = quantile(misfit.as_flattened().iter().step_by(N / 3).copied(), 0.3);
    let scale = 1.0 / (3.5 * usual).max(least * least);
    field(|x, y| 1.0 / (1.0 + (misfit[y][x] * scale).powi(3)))
}
