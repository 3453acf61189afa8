//! The discs that players should be asked to name, and the names to offer.

use viewscreen_engine::{Catalogue, Deck, Disc, PointMm, State};
use viewscreen_markers::MarkerId;
use viewscreen_markers::vision::{Album, Portrait, Table, Unnamed};

use super::point_mm;

/// A disc that shows less than this could not be known again.
const LEAST_IN_SIGHT: f32 = 0.35;
/// Discs with no marker id are placed by eye.
const SAME_PLACE_MM: f64 = 40.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Stranger {
    pub mm: PointMm,
    pub portrait: Portrait,
    /// Every disc that it could be, likeliest first.
    pub names: Vec<MarkerId>,
    /// How many of those are worth showing before anything is typed.
    pub likely: usize,
}

/// With a game, only those that may be part of its map. Without, every one, as when a box is taught.
pub fn strangers(table: &Table, catalogue: &Catalogue, album: &Album, game: Option<&State>) -> Vec<Stranger> {
    let is_wanted = |it: &&Unnamed| {
        it.portrait.in_sight() > LEAST_IN_SIGHT
            && game.is_none_or(|state| may_be_on_map(it, table, album, state))
    };
    let wanted = Vec::from_iter(table.unnamed.iter().filter(is_wanted));
    if wanted.is_empty() {
        return Vec::new();
    }
    let in_stack =
        game.map(|state| [Deck::Discs, Deck::GammaDiscs].map(|deck| state.drawable(deck)).concat());
    let stranger = |unnamed: &Unnamed| {
        let mm = point_mm(unnamed.mm);
        let rank = |id: MarkerId, disc: &Disc| {
            // A seated Home System, or a disc that the game has drawn, which the camera has yet to find.
            let expected = game.filter(|state| state.is_on_map(disc.name));
            let distance_mm =
                expected.and_then(|it| it.system_mm(disc.name)).map(|at| at.distance_mm(mm) as u32);
            let is_likely = expected.is_some() || unnamed.resembles == Some(id);
            let is_boxed = in_stack.as_ref().is_some_and(|stack| !stack.contains(&disc.name.into()));
            (
                !is_likely,
                unnamed.resembles != Some(id),
                distance_mm,
                album.knows(id),
                is_boxed,
                disc.name.as_str(),
            )
        };
        let discs = catalogue.discs().filter_map(|disc| Some((MarkerId(disc.marker?), disc)));
        let mut ranked = Vec::from_iter(
            discs.filter(|&(id, _)| table.disc(id).is_none()).map(|(id, it)| (rank(id, it), id)),
        );
        ranked.sort();
        let likely = ranked.iter().filter(|(rank, _)| !rank.0).count();
        Stranger {
            mm,
            portrait: unnamed.portrait.clone(),
            names: ranked.into_iter().map(|it| it.1).collect(),
            likely,
        }
    };
    let mut strangers = Vec::from_iter(wanted.into_iter().map(stranger));
    // Row by row, as they would be read.
    strangers.sort_by_key(|it| (it.mm.1.div_euclid(100), it.mm.0));
    strangers
}

fn may_be_on_map(unnamed: &Unnamed, table: &Table, album: &Album, state: &State) -> bool {
    let mm = point_mm(unnamed.mm);
    let is_here = |at: PointMm| at.distance_mm(mm) < SAME_PLACE_MM;
    let is_marked_table = !table.discs.is_empty() && table.discs.iter().all(|disc| !album.knows(disc.id));
    let mut unseen =
        state.systems().filter(|it| it.disc.marker.is_none_or(|id| table.disc(MarkerId(id)).is_none()));
    // Its marker is under plastic, or it is a disc that has none.
    let is_placed =
        state.systems().any(|it| it.mm.is_some_and(is_here) && (is_marked_table || it.disc.marker.is_none()));
    !is_placed && (unnamed.has_lane || unseen.any(|it| it.disc.marker.is_some()))
}
