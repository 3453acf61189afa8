//! What a sight says of each Sector, in the game's terms, and how far it can be relied on.

use std::collections::BTreeMap;

use viewscreen_engine::{DiscKind, Resource, Sector, State};
use viewscreen_markers::vision::{Certainty, Colour, Piece, PieceKind, Table};

use super::census::{Census, Item};
use super::palette::{Palette, is_players};
use super::places::sector_of;

/// A piece read with this confidence is there, however unsure the rest of its Sector is.
const CONFIDENT: f32 = 0.9;
/// A Cube this near to a Spire's middle stands on top of it, if the record has one there.
const SPIRE_TOP_MM: f32 = 16.0;

/// A Sector that is covered or out of view has none.
pub(super) type Readings = BTreeMap<Sector, Reading>;

#[derive(Clone, Debug)]
pub struct Reading {
    pub census: Census,
    pub pieces: Vec<(Piece, Item)>,
    pub trust: Trust,
}

/// Which of a Sector's values can be vouched for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trust {
    pub outline: bool,
    pub ships: bool,
    pub structures: bool,
}

impl Trust {
    pub(crate) const FULL: Self = Self { outline: true, ships: true, structures: true };
}

pub(super) fn read(state: &State, table: &Table, palette: &Palette) -> Readings {
    let layout = state.layout();
    let reading = |certainty: &Certainty| {
        let at = sector_of(state, &layout, table, certainty.place)?;
        let pieces: Vec<_> = table.pieces.iter().filter(|piece| piece.place == certainty.place).collect();
        Some((at, Reading::of(state, at, &pieces, certainty, palette)))
    };
    table.certainties.iter().filter(|certainty| certainty.occupants > 0.0).filter_map(reading).collect()
}

impl Reading {
    fn of(state: &State, at: Sector, pieces: &[&Piece], certainty: &Certainty, palette: &Palette) -> Self {
        let is_exact = certainty.is_sure();
        let trust =
            Trust { outline: certainty.is_sure_of_occupants(), ships: is_exact, structures: is_exact };
        let mut reading = Self { census: Census::default(), pieces: Vec::new(), trust };
        for &piece in pieces.iter().filter(|piece| !is_on_spire(state, at, piece, pieces)) {
            let ownership = is_players(piece).then(|| palette.owner_of(state, piece)).flatten();
            let (owner, is_at_warp) = (ownership.map(|it| it.owner), piece.is_at_warp);
            let item = match piece.kind {
                PieceKind::Ship => owner.map(|owner| Item::Ship { owner, is_at_warp }),
                PieceKind::Fleet => owner.map(|owner| Item::Fleet { owner, is_at_warp }),
                PieceKind::ControlNode => owner.map(Item::ControlNode),
                PieceKind::ResourceNode => resource_of(piece.colour).map(Item::Node),
                PieceKind::Cube => Some(Item::Cube),
                PieceKind::Spire => Some(Item::Spire),
                PieceKind::Starbase => Some(Item::Starbase),
            };
            if item.is_none() || ownership.is_some_and(|it| !it.is_sure) {
                reading.distrust(piece);
            }
            item.into_iter().for_each(|item| reading.census.add(item, 1));
            reading.pieces.extend(item.map(|item| (*piece, item)));
        }
        if !is_exact && state.disc_at(at).is_some_and(|disc| disc.kind == DiscKind::Planet) {
            reading.trust.outline &= reading.is_plainly_developed(state, at);
        }
        reading
    }

    /// The pieces that are there for sure, whatever else is.
    pub(super) fn certain(&self) -> Census {
        let mut census = Census::default();
        let certain = self
            .pieces
            .iter()
            .filter(|(piece, _)| self.trust == Trust::FULL || piece.confidence >= CONFIDENT);
        certain.for_each(|&(_, item)| census.add(item, 1));
        census
    }

    fn distrust(&mut self, piece: &Piece) {
        match piece.kind {
            PieceKind::Ship | PieceKind::Fleet if piece.is_at_warp => self.trust.ships = false,
            PieceKind::Ship | PieceKind::Fleet => self.trust = Trust::default(),
            _ => self.trust.structures = false,
        }
    }

    /// A Borg World won or lost takes a reading that is sure of everything.
    fn is_plainly_developed(&self, state: &State, at: Sector) -> bool {
        let has_spire = self.census.has(Item::Spire);
        let shows_it = |item| match item {
            Item::Spire => true,
            Item::ControlNode(_) | Item::Node(_) => !has_spire,
            _ => false,
        };
        has_spire == state.borg_worlds().any(|world| at == world.id.into())
            && self.pieces.iter().any(|&(piece, item)| shows_it(item) && piece.confidence >= CONFIDENT)
    }
}

fn is_on_spire(state: &State, at: Sector, piece: &Piece, all: &[&Piece]) -> bool {
    let is_under = |other: &&Piece| {
        other.kind == PieceKind::Spire
            && (other.mm[0] - piece.mm[0]).hypot(other.mm[1] - piece.mm[1]) < SPIRE_TOP_MM
    };
    piece.kind == PieceKind::Cube
        && state.borg_worlds().any(|world| at == world.id.into() && world.spire.is_some_and(|it| it.cube))
        && all.iter().any(is_under)
}

/// 3.6.6.
fn resource_of(colour: Colour) -> Option<Resource> {
    match colour {
        Colour::Red => Some(Resource::Production),
        Colour::Blue => Some(Resource::Research),
        Colour::Yellow => Some(Resource::Culture),
        _ => None,
    }
}
