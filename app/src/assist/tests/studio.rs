//! A rendered table, and the real tracker looking at it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use viewscreen_engine::{FactionId, Layout, PointMm, Resource, Sector, State};
use viewscreen_markers::render::{self, Camera, DiscLook, LaneLook, Piece, PieceShape, render};
use viewscreen_markers::{MarkerId, PieceSizes};

use crate::assist::Contents;
use crate::demo::scenery;
use crate::table::{Follower, Sight, table_mm};

/// By seat, and unlike the colours on screen, so that they have to be learnt. Two are those of Nodes.
const PLASTIC: [[u8; 3]; 4] = [[40, 96, 200], [200, 40, 36], [36, 150, 70], [150, 70, 180]];
const NODES: [[u8; 3]; 3] = [[205, 55, 50], [55, 110, 215], [230, 195, 50]];
const BORG: [u8; 3] = [52, 66, 56];
const CARDBOARD: [u8; 3] = [120, 100, 80];

pub(super) struct Studio {
    camera: Camera,
    follower: Follower,
    now: Duration,
    /// Stickers on dark, coloured discs and glowing lanes, in place of printed ones.
    pub(super) is_retail: bool,
}

impl Studio {
    /// A webcam with everyday faults over a 36-inch mat.
    pub(super) fn new(seed: u64) -> Self {
        Self::with(Camera::random(seed, &render::Layout::random(seed, 40)))
    }

    pub(super) fn with(camera: Camera) -> Self {
        Self { camera, follower: Follower::new(PieceSizes::default()), now: Duration::ZERO, is_retail: false }
    }

    pub(super) fn anchor(&mut self, known: &[(MarkerId, PointMm)]) {
        self.follower.anchor(known);
    }

    pub(super) fn anchor_to(&mut self, state: &State) {
        let known: Vec<_> =
            state.systems().filter_map(|it| Some((MarkerId(it.disc.marker?), it.mm?))).collect();
        self.anchor(&known);
    }

    /// The table once the tracker has come to rest on it. Each picture has fresh noise.
    pub(super) fn look(&mut self, table: &render::Layout) -> Arc<Sight> {
        self.camera.seed += 1;
        let mut table = table.clone();
        if self.is_retail {
            table.discs.iter_mut().for_each(|disc| disc.look = DiscLook::Sticker);
            table.lanes.iter_mut().for_each(|lane| lane.look = LaneLook::Retail);
        }
        let picture = render(&table, &self.camera).unwrap().picture;
        for frame in 0.. {
            self.now += Duration::from_millis(500);
            let sight = self.follower.see(picture.clone(), self.now);
            if frame == 12 || (frame >= 3 && sight.is_settled) {
                return Arc::new(sight);
            }
        }
        unreachable!()
    }
}

pub(super) fn bare(layout: &Layout) -> render::Layout {
    scenery(&State::default(), layout)
}

/// Each piece has a place of its own in its Sector, and keeps it for as long as it stays.
pub(super) fn dressed(state: &State) -> render::Layout {
    let layout = state.layout();
    let mut table = bare(&layout);
    let plastic =
        |owner: FactionId| PLASTIC[state.players().iter().position(|it| it.faction == owner).unwrap()];
    for at in state.sectors() {
        let (contents, centre) = (Contents::of(state, at), layout.sector_mm(at).unwrap());
        let mut loose: Vec<(PieceShape, [u8; 3], u16, String)> = Vec::new();
        for (group, count) in contents.groups().filter(|(group, _)| !group.is_at_warp()) {
            let (shape, count) = group.fleet.map_or((PieceShape::Ship, count), |_| (PieceShape::Fleet, 1));
            loose.push((shape, plastic(group.owner), count, format!("{group:?}")));
        }
        loose.push((PieceShape::Cube, BORG, contents.has_cube.into(), "cube".to_owned()));
        let disc = table.discs.iter().find(|disc| disc.centre_mm == table_mm(centre));
        if let Some((system, disc)) = contents.system.as_ref().zip(disc) {
            let stand = |shape, at_mm, colour| Piece { shape, at_mm, turn_deg: 0.0, colour };
            let colour = |kind| NODES[Resource::ALL.iter().position(|&it| it == kind).unwrap()];
            for (site, kind) in system.nodes.each().enumerate() {
                table.pieces.push(stand(
                    PieceShape::ResourceNode,
                    disc.site_mm(site, &table.sizes),
                    colour(kind),
                ));
            }
            let ruler = system.control.map(plastic).or(system.spire.map(|_| BORG));
            table
                .pieces
                .extend(ruler.map(|it| stand(PieceShape::ControlNode, disc.control_mm(&table.sizes), it)));
            loose.push((PieceShape::Starbase, [170; 3], system.starbase.is_some().into(), "base".to_owned()));
            let rest = format!("{:?}", (system.tokens, system.civilisation, system.card, system.unexplored));
            let has_rest = system.is_independent()
                || !system.tokens.is_empty()
                || system.card.is_some()
                || system.unexplored;
            loose.push((PieceShape::Token, CARDBOARD, has_rest.into(), rest));
            loose.extend(
                system
                    .agents
                    .iter()
                    .map(|(it, &count)| (PieceShape::Token, CARDBOARD, count, it.to_string())),
            );
        }
        for (shape, colour, count, name) in loose {
            table.pieces.extend((0..count).map(|index| put_down(shape, colour, at, centre, (&name, index))));
        }
    }
    table
}

fn put_down(shape: PieceShape, colour: [u8; 3], at: Sector, centre: PointMm, which: impl Hash) -> Piece {
    let mut hasher = DefaultHasher::new();
    (String::from(at), which).hash(&mut hasher);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(hasher.finish());
    let reach_mm: f64 = rng.random_range(if at.system().is_some() { 28.0..42.0 } else { 0.0..7.0 });
    let at_mm = table_mm(centre.towards(rng.random_range(0..360), reach_mm));
    Piece { shape, at_mm, turn_deg: rng.random_range(0.0..360.0), colour }
}
