//! Whether an aligned marker really is the id that it is taken for.

use super::align::{Fit, Pattern, ROUGH_TERMS};
use super::blur::{COARSE, FINE, Field, Ink, MODULES, Spread, field, pooled};
use super::codebook::CODEBOOK;
use crate::MarkerId;
use crate::vision::geometry::Homography;
use crate::vision::numeric::best;
use crate::vision::simd::dot;

const LEAST_CONFIDENCE: f32 = 0.8;
const LEAST_LIKENESS: f32 = 0.8;
const LEAST_MARGIN: f32 = 0.6;
/// Standard deviations above chance. The best of 256 ids seldom passes 6 on a foreign code.
const LEAST_SIGNIFICANCE: f32 = 7.2;
/// No other code could match so well, since any two differ in 18 of their 26 codewords.
const BEYOND_DOUBT: f32 = 12.0;

pub(super) struct Verdict {
    /// Correlation with the id, over what is in sight of the modules that tell ids apart.
    pub confidence: f32,
    /// Correlation with the finders and the rest of the common pattern, in fine detail.
    likeness: f32,
    rival: MarkerId,
    /// Where the picture lies between the id (1) and its nearest rival (-1).
    margin: f32,
    /// The confidence in standard deviations, given how little may be in sight and how blurred it is.
    significance: f32,
}

/// Works from a fit of the common pattern alone, so that no id has shaped the evidence.
pub(super) fn judge(
    id: MarkerId,
    greys: &Field<FINE>,
    weights: &Field<FINE>,
    pose: &Homography,
    blur: [f32; 2],
) -> Option<Verdict> {
    let spreads = blur.map(Spread::new);
    let departure = |id| departure(id, spreads.each_ref());
    let own = departure(id);
    let trusted = field(|x, y| weights[2 * y][2 * x] * trust(x, y).powi(2));
    let common = Pattern::<COARSE, ROUGH_TERMS>::new(&CODEBOOK.common, blur);
    let seen = common.fit(&field(|x, y| greys[2 * y][2 * x]), &trusted, pose)?.leftover;
    let expected = detail(common.ink());
    let shared = field(|x, y| weights[2 * y][2 * x] * (1.0 - CODEBOOK.varies[y][x]));
    let ink = field(|x, y| seen[y][x] + common.ink()[y][x] - own[y][x]);
    let likeness = correlation(&detail(&ink), &expected, &shared);
    let weights: Field<COARSE> = field(|x, y| weights[2 * y][2 * x] * CODEBOOK.varies[y][x]);
    let margin_over = |rival| {
        let other = departure(rival);
        let difference = field(|x, y| own[y][x] - other[y][x]);
        product(&field(|x, y| 2.0 * seen[y][x] - own[y][x] - other[y][x]), &difference, &weights)
            / product(&difference, &difference, &weights)
    };
    let rivals: [_; 3] = CODEBOOK.likeliest(&field(|x, y| weights[y][x] * seen[y][x]));
    let nearest =
        best(rivals.into_iter().map(|(id, _)| id).filter(|&rival| rival != id), |&rival| -margin_over(rival));
    let (rival, shortfall) = nearest?;
    let confidence = correlation(&seen, &own, &weights);
    let measurements = weights.as_flattened().iter().sum::<f32>() / (0.5 + 5.0 * blur[0] * blur[1]);
    let significance = confidence.min(0.99).atanh() * measurements.sqrt();
    Some(Verdict { confidence, likeness, rival, margin: -shortfall, significance })
}

/// What is left when the local mean is taken away.
pub(super) fn detail(values: &Field<COARSE>) -> Field<COARSE> {
    let local = pooled(values, 1);
    field(|x, y| values[y][x] - local[y][x])
}

fn product(a: &Field<COARSE>, b: &Field<COARSE>, weights: &Field<COARSE>) -> f32 {
    dot(field::<COARSE>(|x, y| weights[y][x] * a[y][x]).as_flattened(), b.as_flattened())
}

fn correlation(a: &Field<COARSE>, b: &Field<COARSE>, weights: &Field<COARSE>) -> f32 {
    product(a, b, weights) / (product(a, a, weights) * product(b, b, weights)).max(1e-9).sqrt()
}

impl Verdict {
    /// Whether fitting any more closely would be wasted.
    pub(super) fn is_hopeless(&self) -> bool {
        self.margin < 0.0 || self.confidence < 0.45
    }

    /// The rival, if it matches better.
    pub(super) fn better(&self) -> Option<MarkerId> {
        (self.margin < 0.0).then_some(self.rival)
    }

    pub(super) fn stands(&self, id: MarkerId, fit: &Fit<FINE>) -> bool {
        self.confidence >= LEAST_CONFIDENCE
            && self.likeness >= LEAST_LIKENESS
            && self.margin >= LEAST_MARGIN
            && self.significance >= LEAST_SIGNIFICANCE
            && (self.significance >= BEYOND_DOUBT || !is_foreign(id, &CODEBOOK.ink(id), &fit.leftover))
    }
}

/// The second opinion: whether the modules, with the fitted blur taken out, decode to some other text.
fn is_foreign(id: MarkerId, ink: &Ink, leftover: &Field<FINE>) -> bool {
    let is_dark = |x: usize, y: usize| ink[y][x] + leftover[2 * y + 2][2 * x + 2] > 0.5;
    let grid = rqrr::Grid::new(rqrr::SimpleGrid::from_func(MODULES, is_dark));
    grid.decode().is_ok_and(|(_, text)| text != id.text())
}

/// How far a point of the common pattern can be relied on: less on the modules that differ between ids.
pub(super) fn trust(x: usize, y: usize) -> f32 {
    1.0 - 0.6 * CODEBOOK.varies[y][x]
}

/// How an id's ink differs from the common pattern's, once blurred.
pub(super) fn departure(id: MarkerId, [along_x, along_y]: [&Spread<COARSE>; 2]) -> Field<COARSE> {
    let ink = CODEBOOK.ink(id);
    along_y.down(&along_x.across(&field(|x, y| ink[y][x] - CODEBOOK.common[y][x]), 0), 0)
}
