//! From a rough pose to a marker's id and exact pose, or to nothing.

use std::ops::{Mul, Sub};
use std::sync::LazyLock;

use glam::{Vec2, mat2, vec2};

use super::Reading;
use super::align::{Fit, sample, uncovered};
use super::blur::{COARSE, FINE, Field, Spread, field, mapped, pooled, zipped};
use super::codebook::CODEBOOK;
use super::terms::{CLOSE_TERMS, Pattern, ROUGH_TERMS};
use super::verdict::{departure, detail, judge};
use crate::MarkerId;
use crate::vision::Clarity;
use crate::vision::geometry::{Homography, Stretch, rotation};
use crate::vision::numeric::{best, mean};
use crate::vision::pyramid::Pyramid;
use crate::vision::simd::dot;

/// Correlations with the common pattern below which a pose is given up, before and after aligning.
const LEAST_FIRST_LOOK: f32 = 0.25;
const LEAST_ALIGNED_LOOK: f32 = 0.4;
/// A close fit that is any worse is judged early, in case it is hopeless.
const PROMISING_MISFIT: f32 = 0.08;
/// In modules.
const ROUGH_BLUR: f32 = 0.6;

struct Common {
    pattern: Pattern<COARSE, ROUGH_TERMS>,
    spread: Spread<COARSE>,
    /// The eight ways that a marker can lie in a square, each with its pattern at no mean and unit length.
    ways: Vec<(Homography, Field<COARSE>)>,
}

static COMMON: LazyLock<Common> = LazyLock::new(|| {
    let pattern = Pattern::new(&CODEBOOK.common, [ROUGH_BLUR; 2]);
    let ink = standardised(pattern.ink());
    let turns = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(|heading| rotation(heading.into()));
    let ways = turns.into_iter().flat_map(|turn| [turn, mat2(turn.y_axis, turn.x_axis)]).map(|way| {
        let source = |x: usize, y: usize| way.inverse() * vec2(x as f32 - 11.0, y as f32 - 11.0);
        let turned = field(|x, y| ink[(source(x, y).y + 11.0) as usize][(source(x, y).x + 11.0) as usize]);
        (Homography::affine(way, Vec2::ZERO), turned)
    });
    Common { ways: ways.collect(), spread: Spread::new(ROUGH_BLUR), pattern }
});

/// Reads the marker that lies within a module or so of a square, whichever way round it is.
/// `blur_px` is a guess at the blur, if there is one.
pub(super) fn identify(pyramid: &Pyramid, square: &Homography, blur_px: Option<f32>) -> Option<Reading> {
    let (fit, weights) = align_roughly(pyramid, square)?;
    let (id, weights) = likeliest(&fit.leftover, &weights)?;
    let cover = field(|x, y| weights[y / 2][x / 2]);
    // A piece can lead the fit astray from one guess at the blur and not from another.
    let again = |rival: Option<MarkerId>| {
        examine(pyramid, rival.or(blur_px.and(Some(id)))?, fit.pose, &cover, None, Name::InDoubt).ok()
    };
    examine(pyramid, id, fit.pose, &cover, blur_px, Name::InDoubt).map_or_else(again, Some)
}

/// Reads a marker again where it was, or very nearly.
pub(in crate::vision) fn reread(pyramid: &Pyramid, earlier: &Reading) -> Option<Reading> {
    let earlier = Some(earlier).filter(|it| it.is_marked)?;
    identify(pyramid, &earlier.pose, Some(earlier.blur_px())).filter(|reading| reading.id == earlier.id)
}

/// The id that explains most of the marker well, and the part that it explains. A piece spoils plain correlation, so
/// that only draws up a short list.
fn likeliest(leftover: &Field<COARSE>, weights: &Field<COARSE>) -> Option<(MarkerId, Field<COARSE>)> {
    const COVERED: f32 = 0.09;
    let fine = detail(leftover);
    let ids: [_; 8] = CODEBOOK.likeliest(&zipped(weights, &fine, f32::mul));
    let contenders = ids.into_iter().filter(|&(_, score)| score >= ids[0].1.min(0.6 * ids[0].1));
    let unexplained = contenders.map(|(id, _)| {
        let own = departure(id, [&COMMON.spread; 2]);
        (id, zipped(leftover, &own, f32::sub))
    });
    let misfit = |rest: &Field<COARSE>| {
        let pooled = pooled(&mapped(rest, |rest| rest * rest), 1);
        dot(mapped(&pooled, |misfit| misfit.min(COVERED)).as_flattened(), CODEBOOK.varies.as_flattened())
    };
    let ((id, rest), _) = best(unexplained, |(_, rest)| -misfit(rest))?;
    Some((id, uncovered(&rest, &[[1.0; COARSE]; COARSE], 0.25)))
}

/// Near 0 on and beside anything plain, such as a Ship, and near 1 among modules.
fn textured(greys: &Field<COARSE>) -> Field<COARSE> {
    let fine = detail(greys);
    let energy = pooled(&mapped(&fine, f32::abs), 1);
    let usual = dot(energy.as_flattened(), &[1.0 / (COARSE * COARSE) as f32; COARSE * COARSE]);
    let plain = pooled(&mapped(&energy, |energy| f32::from(energy < 0.4 * usual)), 2);
    mapped(&plain, |plain| (1.0 - 5.0 * plain).max(0.05))
}

fn standardised(values: &Field<COARSE>) -> Field<COARSE> {
    let middle = dot(values.as_flattened(), &[1.0 / (COARSE * COARSE) as f32; COARSE * COARSE]);
    let centred = mapped(values, |value| value - middle);
    let gain = dot(centred.as_flattened(), centred.as_flattened()).max(1e-6).sqrt().recip();
    mapped(&centred, |value| value * gain)
}

/// Aligns to the pattern that all markers share, and finds what covers the marker.
fn align_roughly(pyramid: &Pyramid, square: &Homography) -> Option<(Fit<COARSE>, Field<COARSE>)> {
    const STEPS: usize = 7;
    let common = &*COMMON;
    let level = pyramid.level_for(square.axes_at(Vec2::ZERO).scale() / 1.3);
    let (mut pose, mut weights) = (*square, [[1.0; COARSE]; COARSE]);
    for step in 0..STEPS {
        let mut greys = sample(level, &pose);
        let seen = standardised(&greys);
        let likeness = |way: &(_, Field<COARSE>)| -dot(seen.as_flattened(), way.1.as_flattened());
        let ((way, _), look) = best(&common.ways, |way| likeness(way))?;
        if look < LEAST_FIRST_LOOK + (LEAST_ALIGNED_LOOK - LEAST_FIRST_LOOK) * (step as f32 / 4.0).min(1.0) {
            return None;
        }
        if *way != common.ways[0].0 {
            pose = pose.after(way);
            (greys, weights) = (sample(level, &pose), [[1.0; COARSE]; COARSE]);
        }
        let fit = common.pattern.fit(&greys, &zipped(&weights, &CODEBOOK.trust, f32::mul), &pose)?;
        let (fitting, textured) = (uncovered(&fit.leftover, &CODEBOOK.trust, 0.3), textured(&greys));
        (pose, weights) = (fit.pose, zipped(&fitting, &textured, f32::mul));
        if (step > 0 && fit.moved_modules < 0.25) || step == STEPS - 1 {
            return Some((fit, weights));
        }
    }
    None
}

#[derive(Clone, Copy, PartialEq)]
enum Name {
    InDoubt,
    Known,
}

/// Fits a marker whose id is known by other means, given which of it is in sight. `None` if the fit wanders off.
pub(super) fn measure(pyramid: &Pyramid, rough: &Reading, in_sight: &Field<FINE>) -> Option<Reading> {
    let close = examine(pyramid, rough.id, rough.pose, in_sight, Some(rough.blur_px()), Name::Known).ok()?;
    let corners = [[-9.0, -9.0], [9.0, -9.0], [-9.0, 9.0], [9.0, 9.0]].map(Vec2::from);
    let stayed = corners
        .iter()
        .all(|&at| close.pose.apply(at).distance(rough.pose.apply(at)) < 1.2 * rough.axes().scale());
    stayed.then_some(Reading { confidence: rough.confidence, ..close })
}

/// Fits one id closely and judges it. A refusal names the rival that did better, if one did.
fn examine(
    pyramid: &Pyramid,
    id: MarkerId,
    mut pose: Homography,
    cover: &Field<FINE>,
    blur_px: Option<f32>,
    name: Name,
) -> Result<Reading, Option<MarkerId>> {
    let (ink, axes) = (CODEBOOK.ink(id), pose.axes_at(Vec2::ZERO));
    let level = pyramid.level_for(axes.scale() / 1.6);
    let blur_px = blur_px.unwrap_or(0.8 * level.step as f32);
    let mut blur = [axes.x_axis, axes.y_axis].map(|axis| (blur_px / axis.length()).clamp(0.3, 0.8));
    let mut pattern = Pattern::<FINE, CLOSE_TERMS>::new(&ink, blur);
    let (mut weights, mut steps): (Field<FINE>, usize) = (*cover, 0);
    loop {
        let greys = sample(level, &pose);
        let fit = pattern.fit(&greys, &weights, &pose).ok_or(None)?;
        pose = fit.pose;
        weights = uncovered(&fit.leftover, &[[1.0; FINE]; FINE], 0.1);
        if name == Name::Known {
            weights = zipped(&weights, cover, f32::mul);
        }
        let refocused = [0, 1].map(|k| (blur[k].powi(2) + fit.blur_change[k]).clamp(0.08, 1.7).sqrt());
        let in_focus = (0..2).all(|k| (refocused[k] / blur[k] - 1.0).abs() < 0.15);
        steps += 1;
        let done = steps == 5 || (steps > 1 && in_focus && fit.moved_modules < 0.06);
        if name == Name::Known && done {
            return Ok(reading(id, &fit, 1.0, refocused));
        } else if name == Name::InDoubt && (done || (steps == 2 && fit.misfit > PROMISING_MISFIT)) {
            let verdict = judge(id, &greys, &weights, &pose, blur).ok_or(None)?;
            if verdict.is_hopeless() || (done && !verdict.stands(id, &fit)) {
                return Err(verdict.better());
            } else if done {
                return Ok(reading(id, &fit, verdict.confidence, refocused));
            }
        }
        if !in_focus {
            (blur, pattern) = (refocused, Pattern::new(&ink, refocused));
        }
    }
}

fn reading(id: MarkerId, fit: &Fit<FINE>, confidence: f32, blur: [f32; 2]) -> Reading {
    let clarity = Clarity {
        module_px: fit.pose.axes_at(Vec2::ZERO).stretches().0,
        blur_modules: mean(blur),
        black: (fit.white - fit.contrast).clamp(0.0, 255.0),
        white: fit.white.clamp(0.0, 255.0),
    };
    Reading { id, pose: fit.pose, confidence, clarity, size_error: fit.size_error, is_marked: true }
}
