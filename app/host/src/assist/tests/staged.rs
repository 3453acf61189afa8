//! Sights as a faultless reader would give them, for tests of what the game makes of a reading.

use std::sync::Arc;
use std::time::Duration;

use viewscreen_engine::{FactionId, Resource, Sector, State};
use viewscreen_markers::vision::{
    Certainty, Colour, Disc, Evidence, Lane, Mapping, OpenLane, Piece, PieceKind, Place, Table, View,
};
use viewscreen_markers::{MarkerId, Picture};

use crate::assist::{Census, Contents, Item};
use crate::demo::plastic;
use crate::watch::{Sight, table_mm};

pub(crate) struct Staged {
    pub(crate) table: Table,
    places: Vec<(Sector, Place)>,
}

impl Staged {
    pub(crate) fn of(state: &State) -> Self {
        let layout = state.layout();
        // A disc with no marker is not seen, and its lanes seem open.
        let marker = |system| state.disc_at(system).unwrap().marker.map(MarkerId);
        let mut staged = Self { table: Table::default(), places: Vec::new() };
        for (&system, &mm) in &layout.discs {
            staged.table.discs.extend(marker(system).map(|id| Disc::at(id, table_mm(mm))));
            staged.places.extend(marker(system).map(|id| (system.into(), Place::Disc(id))));
        }
        for (id, lane) in state.lanes() {
            let (start, end) = layout.lane_ends(lane).unwrap();
            let (near, far, is_reversed) = match (marker(lane.from), lane.to.and_then(marker)) {
                (Some(from), Some(to)) => (from.min(to), Some(from.max(to)), to < from),
                (Some(from), None) => (from, None, false),
                (None, Some(to)) => (to, None, true),
                (None, None) => continue,
            };
            let (sectors, evidence, table) = (lane.sectors, Evidence::Present, &mut staged.table);
            staged.places.extend((1..=sectors).map(|index| {
                let sector = if is_reversed { sectors + 1 - index } else { index };
                let open = Place::OpenLane { lane: table.open_lanes.len(), sector };
                (Sector::Lane(id, index), far.map_or(open, |b| Place::Lane { a: near, b, sector }))
            }));
            let degrees = if is_reversed { end.degrees_to(start) } else { start.degrees_to(end) }.into();
            match far {
                Some(b) => table.lanes.push(Lane { a: near, b, sectors, span_mm: 0.0, evidence, laid: true }),
                None => table.open_lanes.push(OpenLane { from: near, degrees, sectors, evidence }),
            }
        }
        for (at, place) in staged.places.clone() {
            staged.table.certainties.push(Certainty { place, exact: 1.0, occupants: 1.0 });
            for (item, count) in Census::of(&Contents::of(state, at)).items() {
                (0..count).for_each(|_| staged.put(state, at, item));
            }
        }
        staged
    }

    pub(crate) fn put(&mut self, state: &State, at: Sector, item: Item) {
        let of = |owner| (colour_of(owner), plastic(state, owner).0);
        let plain = |colour| (colour, [100; 3]);
        let (kind, (colour, shade), is_at_warp) = match item {
            Item::Ship { owner, is_at_warp } => (PieceKind::Ship, of(owner), is_at_warp),
            Item::Fleet { owner, is_at_warp } => (PieceKind::Fleet, of(owner), is_at_warp),
            Item::ControlNode(owner) => (PieceKind::ControlNode, of(owner), false),
            Item::Node(Resource::Production) => (PieceKind::ResourceNode, plain(Colour::Red), false),
            Item::Node(Resource::Research) => (PieceKind::ResourceNode, plain(Colour::Blue), false),
            Item::Node(Resource::Culture) => (PieceKind::ResourceNode, plain(Colour::Yellow), false),
            Item::Cube => (PieceKind::Cube, plain(Colour::Black), false),
            Item::Spire => (PieceKind::Spire, plain(Colour::Black), false),
            Item::Starbase => (PieceKind::Starbase, plain(Colour::Grey), false),
        };
        let [x, y] = table_mm(state.layout().sector_mm(at).unwrap());
        let mm = if kind == PieceKind::Spire { [x, y + 25.0] } else { [x, y] };
        let place = self.place(at);
        self.table.pieces.push(Piece {
            kind,
            colour,
            shade,
            place,
            is_at_warp,
            mm,
            pixel: mm,
            confidence: 1.0,
        });
    }

    pub(crate) fn place(&self, at: Sector) -> Place {
        self.places.iter().find(|it| it.0 == at).unwrap().1
    }

    pub(crate) fn unsure(mut self, at: Sector, exact: f32, occupants: f32) -> Self {
        let place = self.place(at);
        *self.table.certainties.iter_mut().find(|it| it.place == place).unwrap() =
            Certainty { place, exact, occupants };
        self
    }

    /// Its picture is blank, so nothing ever looks changed in it.
    pub(crate) fn sight(self) -> Arc<Sight> {
        let sight = self.unpictured();
        let view = View { picture: sight.picture.clone(), mapping: Mapping::overhead(100, 100, 0.1) };
        Arc::new(Sight { view: Some(view), ..sight })
    }

    pub(crate) fn unpictured(self) -> Sight {
        let picture = Picture::from_rgb(100, 100, vec![90; 30_000]).unwrap();
        Sight {
            time: Duration::ZERO,
            picture,
            table: self.table,
            view: None,
            is_settled: true,
            is_anchored: true,
        }
    }
}

fn colour_of(owner: FactionId) -> Colour {
    match owner.as_str() {
        "federation" => Colour::White,
        "klingon" => Colour::Red,
        "romulan" => Colour::Green,
        "andorian" => Colour::Blue,
        "vulcan" => Colour::Orange,
        "cardassian" => Colour::Yellow,
        "ferengi" => Colour::Brown,
        "dominion" => Colour::Purple,
        "breen" => Colour::Teal,
        "orion" => Colour::Lime,
        _ => Colour::Grey,
    }
}
