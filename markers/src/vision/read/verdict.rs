//! Whether an aligned marker really is the id that it is taken for.

use std::ops::{Add, Mul, Sub};

use super::align::Fit;
use super::blur::{COARSE, FINE, Field, Ink, MODULES, Spread, field, pooled, zipped};
use super::codebook::CODEBOOK;
use super::terms::{Pattern, ROUGH_TERMS};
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
    let in_sight = field(|x, y| weights[2 * y][2 * x]);
    let trusted = zipped(&in_sight, &CODEBOOK.trust, |weight, trust| weight * trust * trust);
    let common = Pattern::<COARSE, ROUGH_TERMS>::new(&CODEBOOK.common, blur);
    let seen = common.fit(&field(|x, y| greys[2 * y][2 * x]), &trusted, pose)?.leftover;
    let unexplained = zipped(&seen, &own, f32::sub);
    let weights = zipped(&in_sight, &CODEBOOK.varies, f32::mul);
    let ink = zipped(&unexplained, common.ink(), f32::add);
    let likeness = correlation(&detail(&ink), &detail(common.ink()), &zipped(&in_sight, &weights, f32::sub));
    let margin_over = |rival| {
        let difference = zipped(&own, &departure(rival), f32::sub);
        1.0 + 2.0 * product(&unexplained, &difference, &weights) / product(&difference, &difference, &weights)
    };
    let rivals: [_; 3] = CODEBOOK.likeliest(&zipped(&weights, &seen, f32::mul));
    let nearest =
        best(rivals.into_iter().map(|(id, _)| id).filter(|&rival| rival != id), |&rival| -margin_over(rival));
    let (rival, shortfall) = nearest?;
    let confidence = correlation(&seen, &own, &weights);
    let measurements =
        dot(weights.as_flattened(), CODEBOOK.varies.as_flattened()) / (0.5 + 5.0 * blur[0] * blur[1]);
    let significance = confidence.min(0.99).atanh() * measurements.sqrt();
    Some(Verdict { confidence, likeness, rival, margin: -shortfall, significance })
}

/// What is left when the local mean is taken away.
pub(super) fn detail(values: &Field<COARSE>) -> Field<COARSE> {
    zipped(values, &pooled(values, 1), f32::sub)
}

fn product(a: &Field<COARSE>, b: &Field<COARSE>, weights: &Field<COARSE>) -> f32 {
    dot(zipped(weights, a, f32::mul).as_flattened(), b.as_flattened())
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
    // As bytes, since `decode` takes a payload that is not UTF-8 for a failure.
    let mut payload: Vec<u8> = Vec::new();
    grid.decode_to(&mut payload).is_ok() && payload != id.text().as_bytes()
}

/// How an id's ink differs from the common pattern's, once blurred.
pub(super) fn departure(id: MarkerId, [along_x, along_y]: [&Spread<COARSE>; 2]) -> Field<COARSE> {
    let mut blurred: Field<COARSE> = [[0.0; COARSE]; COARSE];
    along_y.down(&along_x.across(&zipped(&CODEBOOK.ink(id), &CODEBOOK.common, f32::sub), 0), 0, &mut blurred);
    blurred
}
