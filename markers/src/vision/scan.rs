//! One picture, read from cold.

use glam::Vec2;

use super::Table;
use super::bearings::Bearings;
use super::pieces::{take_census, windows};
use super::pyramid::Pyramid;
use super::read::{Faces, find_markers};
use super::scene::Scene;
use crate::{Picture, PieceSizes};

/// Reads the discs, lanes and pieces in one picture. The map's origin is the middle of the picture, and it is turned
/// as the picture is.
pub fn scan(picture: &Picture, sizes: &PieceSizes, faces: &Faces) -> Table {
    read(picture, sizes, faces, true).unwrap_or_default()
}

/// The same discs and lanes, without the pieces.
pub fn scan_map(picture: &Picture, sizes: &PieceSizes, faces: &Faces) -> Table {
    read(picture, sizes, faces, false).unwrap_or_default()
}

fn read(picture: &Picture, sizes: &PieceSizes, faces: &Faces, with_pieces: bool) -> Option<Table> {
    let (ref pyramid, mut readings) = picture.before_colours(|| {
        let pyramid = Pyramid::of(picture)?;
        let readings = find_markers(&pyramid, &[pyramid.whole()], None, sizes.module_mm, Vec::new());
        Some((pyramid, readings))
    })?;
    let Bearings { view, survey, closely, .. } = std::thread::scope(|scope| {
        if readings.is_empty() {
            // With no thread to be had, each look is prepared when it is first wanted.
            _ = std::thread::Builder::new().spawn_scoped(scope, || faces.album().prepare());
        }
        Bearings::find(picture, pyramid, &mut readings, sizes, faces)
    })?;
    if readings.is_empty() && closely.unnamed.is_empty() {
        return None;
    }
    let scene = &Scene::new(pyramid, &view, &survey, sizes, faces);
    let mut table = scene.lay_out(&readings);
    let mut looks = closely.looks;
    (table.unnamed, table.clearer) = (closely.unnamed, closely.clearer);
    let is_named = |at| table.discs.iter().any(|disc| Vec2::from(disc.mm).distance(at) < 10.0);
    looks.retain(|look| is_named(look.window.centre));
    let open_lanes = |disc| scene.open_lanes(disc, &table.discs, &table.lane_degrees(disc));
    table.open_lanes = table.discs.iter().flat_map(open_lanes).collect();
    if with_pieces {
        for window in windows(scene, &table) {
            if !looks.iter().any(|look| look.window.is_like(&window)) {
                looks.push(window.look(scene));
            }
        }
        take_census(scene, looks.iter(), |_, _| true, &mut table);
    }
    Some(table)
}
