//! Piece sizes, measured from the table against the markers' known size.

use std::f32::consts::TAU;

use glam::Vec2;

use super::numeric::{best, median};
use super::{Evidence, Lane, Table, View};
use crate::PieceSizes;

const STEP_MM: f32 = 0.5;

/// Each size is `None` where the table has no such piece, or its edge does not stand out from the cloth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MeasuredSizes {
    pub disc_diameter_mm: Option<f32>,
    pub lane_width_mm: Option<f32>,
    pub lane_spans_mm: [Option<f32>; 3],
    against_module_mm: f32,
}

impl MeasuredSizes {
    /// `sizes`, with whatever was measured put in.
    pub fn applied_to(&self, sizes: PieceSizes) -> PieceSizes {
        PieceSizes {
            disc_diameter_mm: self.disc_diameter_mm.unwrap_or(sizes.disc_diameter_mm),
            lane_width_mm: self.lane_width_mm.unwrap_or(sizes.lane_width_mm),
            lane_spans_mm: std::array::from_fn(|n| self.lane_spans_mm[n].unwrap_or(sizes.lane_spans_mm[n])),
            ..sizes
        }
    }

    /// The other way about: the markers' module, if the discs really are the size that `sizes` says.
    pub fn module_mm(&self, sizes: &PieceSizes) -> Option<f32> {
        Some(self.against_module_mm * sizes.disc_diameter_mm / self.disc_diameter_mm?)
    }
}

/// Measures the pieces of a table that was read from this view with `sizes`. Edges are sought within a fifth of those.
pub fn measure_pieces(view: &View, table: &Table, sizes: &PieceSizes) -> MeasuredSizes {
    let lanes = || table.lanes.iter().filter(|lane| lane.evidence == Evidence::Present);
    let spokes = table.discs.iter().filter(|disc| !disc.hidden).flat_map(|disc| {
        (0..24).map(|spoke| (Vec2::from(disc.mm), Vec2::from_angle(spoke as f32 * TAU / 24.0)))
    });
    let ribs = lanes().filter_map(|lane| ribs(table, lane, sizes)).flatten();
    MeasuredSizes {
        against_module_mm: view.mapping.module_mm,
        disc_diameter_mm: width_mm(view, spokes.collect(), sizes.disc_diameter_mm),
        lane_width_mm: width_mm(view, ribs.collect(), sizes.lane_width_mm),
        lane_spans_mm: [2, 3, 4].map(|sectors| {
            let spans = lanes().filter(|lane| lane.sectors == sectors).map(|lane| lane.span_mm);
            Some(median(spans)).filter(|&span| span > 0.0)
        }),
    }
}

/// Rays from a lane's middle line out to both sides.
fn ribs(
    table: &Table,
    lane: &Lane,
    sizes: &PieceSizes,
) -> Option<impl Iterator<Item = (Vec2, Vec2)> + use<>> {
    let (from, to) = (Vec2::from(table.disc(lane.a)?.mm), Vec2::from(table.disc(lane.b)?.mm));
    let (along, gap) = ((to - from).normalize_or_zero(), lane.span_mm - sizes.disc_diameter_mm);
    let start = from + along * (sizes.disc_diameter_mm / 2.0);
    let places = (2..10).map(move |rib| start + along * (gap * rib as f32 / 11.0));
    Some(places.flat_map(move |at| [(at, along.perp()), (at, -along.perp())]))
}

/// Twice the outermost distance at which most rays cross a clear change of colour.
fn width_mm(view: &View, rays: Vec<(Vec2, Vec2)>, expected_mm: f32) -> Option<f32> {
    let colour = view.colours(rays.first()?.0, STEP_MM);
    let jump = |inner_mm: f32, outer_mm: f32| {
        median(rays.iter().map(|&(origin, heading)| {
            let [inner, outer] = [inner_mm, outer_mm].map(|mm| colour(origin + heading * mm));
            inner.iter().zip(outer).map(|(a, b)| (a - b).abs()).sum::<f32>()
        }))
    };
    Some(2.0 * outer_edge(jump, expected_mm / 2.0)?)
}

/// The outermost clear edge, given how much the picture changes between two distances. Artwork has edges further in.
pub(super) fn outer_edge(jump: impl Fn(f32, f32) -> f32, expected_mm: f32) -> Option<f32> {
    let distance = |step: usize| 0.8 * expected_mm + step as f32 * STEP_MM;
    let steps = ((0.4 * expected_mm / STEP_MM) as usize).min(200);
    let jumps: Vec<f32> = (0..=steps).map(distance).map(|mm| jump(mm - STEP_MM, mm + STEP_MM)).collect();
    let (_, strongest) = best(&jumps, |&&jump| jump)?;
    let floor = jumps.iter().copied().fold(strongest, f32::min);
    let least = (floor + 0.15 * (strongest - floor)).max(1.5 * floor + 3.0);
    jumps.array_windows().enumerate().rev().find_map(|(step, &[before, peak, after])| {
        let shift = 0.5 * (after - before) / (2.0 * peak - before - after);
        (peak > least && peak > before && peak >= after).then(|| distance(step + 1) + shift * STEP_MM)
    })
}
