//! One picture, read from cold.

use super::lanes::{Scene, gaps};
use super::plane::{self, Landmark};
use super::pyramid::Pyramid;
use super::read::{Reading, find_markers};
use super::scale::print_scale;
use super::{Disc, Duplicate, Evidence, Lane, Mapping, Table};
use crate::{Picture, PieceSizes};

/// Reads the discs and lanes in one picture. The map's origin is the middle of the picture, and it is turned as
/// the picture is.
pub fn scan(picture: &Picture, sizes: &PieceSizes) -> Table {
    let Some(pyramid) = &Pyramid::of(picture) else { return Table::default() };
    let readings: Vec<Reading> = find_markers(pyramid, &[pyramid.whole()], None, sizes.module_mm, Vec::new());
    let mut table: Table = survey(pyramid, readings, sizes).unwrap_or_default();
    if let Some(mapping) = &table.mapping {
        let scene: Scene<'_> = Scene { pyramid, mapping, sizes };
        let open_lanes = |disc| scene.open_lanes(disc, &table.discs, &table.lane_degrees(disc));
        table.open_lanes = table.discs.iter().flat_map(open_lanes).collect();
    }
    table
}

/// The discs and the lanes between them. A marker size other than the standard one was set on purpose, and stands.
pub(super) fn survey(pyramid: &Pyramid, mut readings: Vec<Reading>, sizes: &PieceSizes) -> Option<Table> {
    readings.sort_by_key(|reading| reading.id);
    let landmarks: Vec<Landmark> = readings.iter().map(Landmark::new).collect();
    let mapping: Mapping = plane::fit(pyramid.full(), &landmarks, sizes.module_mm)?;
    let scene: Scene = Scene { pyramid, mapping: &mapping, sizes };
    let table: Table = lay_out(&scene, &readings);
    let is_standard: bool = sizes.module_mm == PieceSizes::default().module_mm;
    Some(match is_standard.then(|| print_scale(&scene, &table)).flatten() {
        Some(scale) => lay_out(&Scene { mapping: &mapping.rescaled(scale), ..scene }, &readings),
        None => table,
    })
}

/// The readings are in id order.
fn lay_out(scene: &Scene, readings: &[Reading]) -> Table {
    let mut table: Table = Table { mapping: Some(*scene.mapping), ..Table::default() };
    for same in readings.chunk_by(|a, b| a.id == b.id) {
        let copies: Vec<Disc> = same.iter().map(|copy| copy.disc(scene.mapping)).collect();
        match copies[..] {
            [only] => table.discs.push(only),
            _ => table.duplicates.push(Duplicate { id: same[0].id, copies }),
        }
    }
    table.lanes = look_at_gaps(scene, &table);
    table
}

fn look_at_gaps(scene: &Scene, table: &Table) -> Vec<Lane> {
    let look = |gap: Lane| {
        let evidence: Evidence = scene.evidence(table.disc(gap.a)?, table.disc(gap.b)?, gap.sectors);
        Some(Lane { evidence, laid: evidence == Evidence::Present, ..gap })
    };
    gaps(&table.discs, scene.sizes).into_iter().filter_map(look).collect()
}
