//! The size that the markers were printed at.
//!
//! Markers that a printer shrank make the whole table seem larger. Only something that was not shrunk with them
//! can show it: a retail lane, or the retail disc under a sticker.

use glam::{Vec2, mat2, vec2};

use super::geometry::Homography;
use super::lanes::tile_mm;
use super::measure::outer_edge;
use super::numeric::{best, mean, median};
use super::probes::Probes;
use super::scene::Scene;
use super::{Disc, Lane, Table};

/// Less than this is left alone, since the sizes of retail pieces are estimates.
const LEAST_ERROR: f32 = 0.012;
const LEAST_SPANS: usize = 4;
const MOST_RIMS: usize = 8;
/// How far apart pieces that were laid touching seem to lie, on most lanes.
const USUAL_GAP_MM: std::ops::Range<f32> = -1.0..3.0;

/// As a share of the size that the table was read with, if the table clearly shows that to be wrong.
pub(super) fn print_scale(scene: &Scene, table: &Table) -> Option<f32> {
    let lanes: Vec<&Lane> = table.laid_lanes().collect();
    let is_wrong = |scale: &f32| (scale - 1.0).abs() > LEAST_ERROR;
    // Only half of a span may be retail, so it shows as little as half of the error.
    if lanes.len() >= LEAST_SPANS && !is_wrong(&median(span_ratios(scene, &lanes)).powi(2)) {
        return None;
    }
    let retail: Vec<&Disc> = table.discs.iter().filter(|disc| is_dark(scene, disc)).collect();
    let touches = |scale: f32, disc_scale: f32, tile_scale: f32| {
        let pieces_mm = |sectors: u8| {
            scene.sizes.disc_diameter_mm * disc_scale + tile_mm(sectors, &scene.sizes) * tile_scale
        };
        USUAL_GAP_MM
            .contains(&median(lanes.iter().map(|lane| lane.span_mm * scale - pieces_mm(lane.sectors))))
    };
    let rims = || by_rims(scene, &retail).filter(is_wrong);
    match by_ticks(scene, table) {
        // The lanes were printed with the markers, if they were printed at all.
        Some(scale) if !is_wrong(&scale) => rims().filter(|&scale| touches(scale, 1.0, scale)),
        // A printed face may lie by itself or on its retail twin.
        Some(scale) if touches(scale, 1.0, 1.0) || touches(scale, scale, 1.0) => Some(scale),
        _ if lanes.len() >= LEAST_SPANS => by_spans(scene, &lanes),
        _ => rims(),
    }
}

/// Retail discs are. So are illustrated faces, whose rims show no error unless they lie on retail discs.
fn is_dark(scene: &Scene, disc: &Disc) -> bool {
    let near_rim = scene.ring(disc.mm.into(), 0.45 * scene.sizes.disc_diameter_mm);
    median(near_rim) < disc.clarity.black.midpoint(disc.clarity.white)
}

fn span_ratios(scene: &Scene, lanes: &[&Lane]) -> Vec<f32> {
    lanes.iter().map(|lane| scene.sizes.lane_span_mm(lane.sectors) / lane.span_mm).collect()
}

/// Good to 1 or 2%: players lay lanes a few millimetres out, however well some happen to agree.
fn by_spans(scene: &Scene, lanes: &[&Lane]) -> Option<f32> {
    let ratios = span_ratios(scene, lanes);
    let middle = median(ratios.iter().copied());
    let kept = || ratios.iter().map(|ratio| ratio.clamp(middle - 0.025, middle + 0.025));
    let scale = mean(kept());
    let scatter = mean(kept().map(|ratio| (ratio - scale).powi(2))).sqrt().max(0.01);
    let least_error = LEAST_ERROR.max(4.0 * scatter / (ratios.len() as f32).sqrt());
    ((scale - 1.0).abs() > least_error).then_some(scale)
}

/// The ticks between a tile's Sectors are a ruler, however loosely the tile was laid. They are taken to divide it
/// evenly from rim to rim, which may not hold for retail tiles, so the spans must bear the result out.
fn by_ticks(scene: &Scene, table: &Table) -> Option<f32> {
    let scales: Vec<f32> = table.laid_lanes().filter_map(|lane| tile_scale(scene, table, lane)).collect();
    let middle = median(scales.iter().copied());
    let agreed: Vec<f32> = scales.iter().copied().filter(|scale| (scale - middle).abs() < 0.01).collect();
    (2 * agreed.len() > scales.len()).then(|| mean(agreed))
}

fn tile_scale(scene: &Scene, table: &Table, lane: &Lane) -> Option<f32> {
    let (from, to): (Vec2, Vec2) = (table.disc(lane.a)?.mm.into(), table.disc(lane.b)?.mm.into());
    let sectors: f32 = lane.sectors.checked_sub(3).map(|_| lane.sectors.into())?;
    let (middle, along) = ((from + to) * 0.5, (to - from).normalize_or_zero());
    let reach_mm: f32 = tile_mm(lane.sectors, &scene.sizes) * (0.5 - 1.0 / sectors);
    let [first, last] = [-reach_mm, reach_mm].map(|mm| tick_offset_mm(scene, middle + along * mm, along));
    Some(2.0 * reach_mm / (2.0 * reach_mm + last? - first?))
}

/// How far along a tile the tick near a point lies. It must show on both sides of the middle line.
fn tick_offset_mm(scene: &Scene, near: Vec2, along: Vec2) -> Option<f32> {
    const STEP_MM: f32 = 0.5;
    const STEPS: usize = 33;
    /// In steps: just clear of a blurred tick.
    const ASIDE: usize = 4;
    let axes = mat2(along.perp() * (scene.sizes.lane_width_mm / 31.0), along * STEP_MM);
    let columns: [f32; 12] = [-11.0, -10.0, -9.0, -8.0, -7.0, -6.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0];
    let points =
        (0..STEPS).flat_map(|step| columns.map(|column| vec2(column, step as f32 - (STEPS / 2) as f32)));
    let to_picture = scene.mapping().near(near).after(&Homography::affine(axes, near));
    let greys = Probes::new(points).greys(scene.level_at(near), &to_picture);
    let sides: Vec<f32> = greys.as_chunks::<6>().0.iter().map(|&side| mean(side)).collect();
    let ridge = |step: usize, side: usize| {
        let at = |step: usize| sides[2 * step + side];
        at(step) - at(step - ASIDE).midpoint(at(step + ASIDE))
    };
    let steps = ASIDE + 1..STEPS - ASIDE - 1;
    let (step, _) = best(steps, |&step| ridge(step, 0) * ridge(step, 1)).filter(|&(_, both)| both > 9.0)?;
    let [before, at, after] = [step - 1, step, step + 1].map(|step| ridge(step, 0) + ridge(step, 1));
    let shift =
        Some(0.5 * (after - before) / (2.0 * at - before - after)).filter(|shift| shift.abs() < 1.0)?;
    Some((step as f32 + shift - (STEPS / 2) as f32) * STEP_MM)
}

/// Good to about 1%, for a table with too few lanes. A faint rim is mistaken for the artwork inside it, so only
/// discs that look too large count; printers do not enlarge.
fn by_rims(scene: &Scene, retail: &[&Disc]) -> Option<f32> {
    let radius_mm = Some(scene.sizes.disc_diameter_mm / 2.0).filter(|_| retail.len() >= 2)?;
    let rings = |mm: f32| {
        retail.iter().take(MOST_RIMS).flat_map(move |disc| scene.ring(disc.mm.into(), mm)).step_by(3)
    };
    let jump = |inner: f32, outer: f32| median(rings(inner).zip(rings(outer)).map(|(a, b)| (a - b).abs()));
    // Blur carries a pale rim outwards.
    let blur_mm = scene.sizes.module_mm * median(retail.iter().map(|disc| disc.clarity.blur_modules));
    Some(radius_mm / (outer_edge(jump, radius_mm)? - 0.5 * blur_mm)).filter(|&scale| scale < 1.0)
}
