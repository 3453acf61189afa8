//! Where a hand sets a piece down: anywhere in its Sector with room, and often on the marker.

use std::hash::{DefaultHasher, Hash, Hasher};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use viewscreen_markers::render::{Layout, Piece, PieceShape};

const TRIES: usize = 48;
const NEIGHBOUR_MM: f32 = 14.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Berth {
    /// Exactly here, give or take a hand's slop.
    Site([f32; 2]),
    /// On the disc with this centre, turned by so many degrees. A careful player keeps off its marker.
    Disc {
        centre: [f32; 2],
        turn_deg: f32,
        care: f64,
    },
    Lane {
        centre: [f32; 2],
        turn_deg: f32,
    },
    /// Off the map, this far from a Sector's middle (8.2.1, 12.2.1).
    Beside {
        centre: [f32; 2],
        reach_mm: f32,
    },
}

/// A piece with the same `name` tries the same places, so it stays put while others come and go.
pub(super) fn set_down(
    table: &mut Layout,
    shape: PieceShape,
    colour: [u8; 3],
    berth: Berth,
    name: impl Hash,
) {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(hasher.finish());
    let (radius_mm, luck) = (table.sizes.disc_diameter_mm / 2.0, rng.random::<f64>());
    let mut tries: Vec<_> =
        (0..TRIES).map(|attempt| berth.try_out(shape, radius_mm, attempt, &mut rng)).collect();
    if let Berth::Disc { centre, turn_deg, care } = berth
        && luck < care
    {
        let off_marker = |at: [f32; 2]| {
            let [x, y] = turned([0.0; 2], -turn_deg, [at[0] - centre[0], at[1] - centre[1]]);
            x.abs().max(y.abs())
        };
        tries.sort_by(|a, b| off_marker(b.0).total_cmp(&off_marker(a.0)));
    }
    let host = if let Berth::Beside { centre, .. } = berth { Some(centre) } else { None };
    let room = |at| room_mm(table, shape, at, host);
    let roomiest = || tries.iter().max_by(|a, b| room(a.0).total_cmp(&room(b.0)));
    let chosen = tries.iter().find(|(at, _)| room(*at) >= 0.0).or_else(roomiest).copied();
    table.pieces.extend(chosen.map(|(at_mm, turn_deg)| Piece { shape, at_mm, turn_deg, colour }));
}

impl Berth {
    /// A place and a turn.
    fn try_out(
        self,
        shape: PieceShape,
        disc_mm: f32,
        attempt: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> ([f32; 2], f32) {
        let (any_turn, bearing) = (rng.random_range(0.0..360.0), rng.random_range(0.0..360.0));
        match self {
            Self::Site(at) => (turned(at, bearing, [rng.random_range(0.0..1.8), 0.0]), any_turn),
            Self::Disc { centre, .. } => {
                let reach_mm = (disc_mm - 0.6 * footprint_mm(shape)) * rng.random::<f32>().powf(0.6);
                (turned(centre, bearing, [reach_mm, 0.0]), any_turn)
            }
            // A crowded Sector spills over the lane's edges.
            Self::Lane { centre, turn_deg } => {
                let spread_mm = 7.0 + 0.6 * attempt as f32;
                let by = [rng.random_range(-4.0..4.0), rng.random_range(-spread_mm..spread_mm)];
                (turned(centre, turn_deg, by), turn_deg + rng.random_range(-25.0..25.0))
            }
            Self::Beside { centre, reach_mm } => (turned(centre, bearing, [reach_mm, 0.0]), bearing),
        }
    }
}

/// How far a piece here would be from touching another, or from touching the map if it stands beside a `host`.
fn room_mm(table: &Layout, shape: PieceShape, at: [f32; 2], host: Option<[f32; 2]>) -> f32 {
    let sizes = &table.sizes;
    let pieces = table.pieces.iter().map(|piece| (piece.at_mm, footprint_mm(piece.shape)));
    let discs = table.discs.iter().map(|disc| (disc.centre_mm, sizes.disc_diameter_mm / 2.0));
    let lanes = table.lanes.iter().flat_map(|lane| {
        (1..=lane.sectors).map(move |sector| (lane.sector_mm(sector, sizes), 0.55 * sizes.lane_width_mm))
    });
    // Players leave no doubt which System it belongs to.
    let discs =
        discs.map(|(at, radius_mm)| (at, radius_mm + if host == Some(at) { 0.0 } else { NEIGHBOUR_MM }));
    let others = pieces.chain(discs.chain(lanes).filter(|_| host.is_some()));
    let gaps = others.map(|([x, y], radius_mm)| (x - at[0]).hypot(y - at[1]) - radius_mm);
    gaps.fold(f32::MAX, f32::min) - footprint_mm(shape)
}

fn footprint_mm(shape: PieceShape) -> f32 {
    match shape {
        PieceShape::Starbase => 21.0,
        PieceShape::Spire { .. } => 19.0,
        PieceShape::Cube => 15.0,
        PieceShape::Fleet(_) => 14.0,
        PieceShape::ResourceNode | PieceShape::Token => 8.0,
        _ => 10.0,
    }
}

fn turned([x, y]: [f32; 2], degrees: f32, [along, across]: [f32; 2]) -> [f32; 2] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x + cos * along - sin * across, y + sin * along + cos * across]
}
