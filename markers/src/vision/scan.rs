//! One picture, read from cold.

use super::geometry::{Axes, Homography, Point, point};
use super::lanes::{Scene, gaps};
use super::numeric::{mean, median};
use super::plane::{self, Landmark};
use super::pyramid::Pyramid;
use super::read::{Reading, find_markers};
use super::{Duplicate, Evidence, Lane, Table};
use crate::{Picture, PieceSizes};

/// Reads the discs and lanes in one picture. The map's origin is the middle of the picture, and it is turned as
/// the picture is.
pub fn scan(picture: &Picture, sizes: &PieceSizes) -> Table {
    let Some(pyramid) = &Pyramid::of(picture) else { return Table::default() };
    let readings = find_markers(pyramid, &[pyramid.whole()], None, sizes.module_mm, Vec::new());
    let mut table = survey(pyramid, readings, sizes).map(|(table, _)| table).unwrap_or_default();
    if let Some(mapping) = &table.mapping {
        let scene = Scene { pyramid, mapping, sizes };
        let open_lanes = |disc| scene.open_lanes(disc, &table.discs, &table.lane_degrees(disc));
        table.open_lanes = table.discs.iter().flat_map(open_lanes).collect();
    }
    table
}

/// The discs and the lanes between them, and the size that the markers were printed at as a share of the right one.
pub(super) fn survey(
    pyramid: &Pyramid,
    mut readings: Vec<Reading>,
    sizes: &PieceSizes,
) -> Option<(Table, f32)> {
    readings.sort_by_key(|reading| reading.id);
    let landmarks: Vec<_> = readings.iter().map(Landmark::new).collect();
    let mapping = plane::fit(pyramid.full(), &landmarks, sizes.module_mm)?;
    let place = |mapping| {
        let mut table = Table { mapping: Some(mapping), ..Table::default() };
        for same in readings.chunk_by(|a, b| a.id == b.id) {
            match same {
                [only] => table.discs.push(only.disc(&mapping)),
                _ => table.duplicates.push(Duplicate {
                    id: same[0].id,
                    copies: same.iter().map(|copy| copy.disc(&mapping)).collect(),
                }),
            }
        }
        table.lanes = look_at_gaps(&Scene { pyramid, mapping: &mapping, sizes }, &table);
        table
    };
    let table = place(mapping);
    let Some(scale) = print_scale(&table.lanes, sizes) else { return Some((table, 1.0)) };
    let rescale = Homography::affine(Axes::rotation(point(scale, 0.0)), Point::default());
    Some((place(mapping.then(&rescale)), scale))
}

fn look_at_gaps(scene: &Scene, table: &Table) -> Vec<Lane> {
    let look = |gap: Lane| {
        let evidence = scene.evidence(table.disc(gap.a)?, table.disc(gap.b)?, gap.sectors);
        Some(Lane { evidence, laid: evidence == Evidence::Present, ..gap })
    };
    gaps(&table.discs, scene.sizes).into_iter().filter_map(look).collect()
}

/// The size that the markers were printed at, as a share of the right one, if the lanes clearly show it to be wrong.
fn print_scale(lanes: &[Lane], sizes: &PieceSizes) -> Option<f32> {
    const LEAST_LANES: usize = 4;
    const LEAST_ERROR: f32 = 0.012;
    let ratio = |lane: &Lane| sizes.lane_spans_mm[usize::from(lane.sectors - 2)] / lane.span_mm;
    let ratios: Vec<f32> = lanes.iter().filter(|lane| lane.laid).map(ratio).collect();
    let middle = median(ratios.iter().copied());
    let kept = || ratios.iter().map(|ratio| ratio.clamp(middle - 0.025, middle + 0.025));
    let scale = mean(kept());
    // Players lay lanes a few millimetres out, however well a few of them happen to agree.
    let scatter = mean(kept().map(|ratio| (ratio - scale).powi(2))).sqrt().max(0.01);
    let least_error = LEAST_ERROR.max(4.0 * scatter / (ratios.len() as f32).sqrt());
    (ratios.len() >= LEAST_LANES && (scale - 1.0).abs() > least_error).then_some(scale)
}
