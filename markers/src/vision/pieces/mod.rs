//! Reading the plastic: close looks wherever the survey shows any, then a census of what they found.

mod census;
mod piece;
mod sectors;
mod window;

pub(super) use census::take_census;
use glam::Vec2;
pub use piece::{Certainty, Colour, Piece, PieceKind, Place};
pub(super) use window::{Look, Window, is_obstructed};
use window::{RIM_MM, SPOT_REACH_MM};

use super::Table;
use super::scene::Scene;
use crate::vision::geometry::centroid;

/// The survey's faintest hint of a piece that earns a close look.
const LEAST_HINT: f32 = 0.035;
/// A Starbase or a Ship at Warp stands within this distance of its Sector. Anything further off is a spare.
const BESIDE_MM: f32 = 48.0;

/// A window on each disc that may hold plastic, and small ones on whatever else is on or beside the map.
pub(super) fn windows(scene: &Scene, table: &Table) -> Vec<Window> {
    let (diameter_mm, sectors) = (scene.sizes.disc_diameter_mm, sectors::sectors(table, &scene.sizes));
    let hints = scene.survey.places(LEAST_HINT, |cell| cell.piece * (1.0 - cell.obstacle));
    let discs = table.discs.iter().map(|disc| Window::on_disc(disc.mm.into(), diameter_mm));
    let is_held = |window: &Window| hints.iter().any(|(at, _)| at.distance(window.centre) < window.reach_mm);
    let mut windows = Vec::from_iter(discs.filter(is_held));

    let centres = table.discs.iter().map(|disc| disc.mm.into());
    let centres: Vec<Vec2> =
        centres.chain(scene.survey.circles().iter().map(|circle| circle.centre)).collect();
    let is_loose = |at: &Vec2| {
        centres.iter().all(|centre| centre.distance(*at) > diameter_mm / 2.0 + RIM_MM)
            && sectors.iter().any(|sector| sector.distance_mm(*at) < BESIDE_MM)
    };
    let mut loose = Vec::from_iter(hints.iter().map(|&(at, _)| at).filter(is_loose));
    while let Some(&first) = loose.first() {
        let near = loose.iter().copied().filter(|at| at.distance(first) < 1.5 * SPOT_REACH_MM);
        let centre = first + (centroid(near) - first) * 0.8;
        loose.retain(|&at| at != first && at.distance(centre) > SPOT_REACH_MM);
        windows.push(Window::on_spot(centre));
    }
    windows
}
