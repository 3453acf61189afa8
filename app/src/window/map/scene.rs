//! Where everything in a position is drawn, worked out once per position.

use std::collections::BTreeMap;

use viewscreen_engine::{Layout, PointMm, Sector, State, SystemId, Value};
use viewscreen_host::play::Token;

use crate::window::look::Emblem;

pub(crate) struct MapScene {
    pub(crate) layout: Layout,
    pub(super) sectors: BTreeMap<Sector, MapSector>,
    pub(super) pieces: Vec<MapPiece>,
    /// The discs and the open ends of lanes.
    pub(super) extent: Vec<PointMm>,
}

pub(super) struct MapSector {
    pub(super) mm: PointMm,
    pub(super) name: String,
    /// For a Floating System or an open lane, which can be swung.
    pub(super) pivot: Option<Pivot>,
    /// For a System, a direction in which to mark each free lane slot.
    pub(super) free_slots: Vec<f32>,
}

/// What a piece swings round, and the lane that it swings on.
#[derive(Clone, Copy)]
pub(super) struct Pivot {
    pub(super) mm: PointMm,
    pub(super) span_mm: f64,
    pub(super) sectors: u8,
}

pub(super) struct MapPiece {
    pub(super) token: Token,
    pub(super) name: String,
    pub(super) emblem: Emblem,
    pub(super) count: u16,
    pub(super) mm: PointMm,
    /// Which way it stands from the middle of its Sector, and how many places out.
    pub(super) degrees: f32,
    pub(super) rank: f32,
}

/// How many pieces stand round a disc before a second ring is begun.
const BERTHS: usize = 6;

impl MapScene {
    pub(crate) fn of(state: &State) -> Self {
        let layout = state.layout();
        let mut tokens: BTreeMap<Sector, Vec<(Token, u16)>> = BTreeMap::new();
        let cubes = state.cubes().map(|at| (Token::Cube(at), 1));
        for (token, count) in cubes.chain(state.groups().map(|(group, count)| (Token::Ships(group), count))) {
            tokens.entry(token.at()).or_default().push((token, count));
        }
        let open_ends = layout.lanes.values().filter_map(|lane| Some(layout.lane_ends(lane)?.1));
        let extent = layout.discs.values().copied().chain(open_ends).collect();
        let mut scene = Self { layout, sectors: BTreeMap::new(), pieces: Vec::new(), extent };
        for at in state.sectors() {
            scene.add_sector(state, at, tokens.get(&at).map_or(&[], Vec::as_slice));
        }
        scene
    }

    /// With no Cube faded for having been Activated.
    pub(crate) fn with_cubes_lit(mut self) -> Self {
        let cubes = self.pieces.iter_mut().filter(|piece| matches!(piece.token, Token::Cube(_)));
        cubes.for_each(|cube| cube.emblem = Emblem::BORG);
        self
    }

    pub(crate) fn sector_mm(&self, at: Sector) -> Option<PointMm> {
        self.sectors.get(&at).map(|spot| spot.mm)
    }

    /// The point that a Floating System or an open lane swings round.
    pub(crate) fn pivot_mm(&self, at: Sector) -> Option<PointMm> {
        Some(self.sectors.get(&at)?.pivot?.mm)
    }

    /// The Sector under a point of the table.
    pub(crate) fn sector_near(&self, mm: PointMm) -> Option<Sector> {
        let radius_mm = self.layout.sizes.disc_radius_mm();
        let gap_mm = |(at, spot): (&Sector, &MapSector)| {
            (*at, spot.mm.distance_mm(mm) - if at.system().is_some() { radius_mm } else { 15.0 })
        };
        let nearest = self.sectors.iter().map(gap_mm).min_by(|one, other| one.1.total_cmp(&other.1));
        nearest.filter(|(_, gap_mm)| *gap_mm < 20.0).map(|(at, _)| at)
    }

    /// A point just off a System where there is room for a new lane, on the side that faces the other discs.
    pub(crate) fn free_slot_mm(&self, system: SystemId) -> Option<PointMm> {
        let spot = self.sectors.get(&system.into())?;
        let points =
            spot.free_slots.iter().map(|&degrees| spot.mm.towards(degrees, self.disc_radius_mm() * 1.75));
        points
            .min_by_key(|&point| self.extent.iter().map(|other| other.distance_mm(point)).sum::<f64>() as i64)
    }

    pub(super) fn disc_radius_mm(&self) -> f32 {
        self.layout.sizes.disc_radius_mm() as f32
    }

    fn add_sector(&mut self, state: &State, at: Sector, tokens: &[(Token, u16)]) {
        let Some(mm) = self.layout.sector_mm(at) else { return };
        let mut spot = MapSector {
            mm,
            name: state.sector_name(at),
            pivot: self.pivot(state, at),
            free_slots: Vec::new(),
        };
        let places: Vec<(f32, f32)> = match at {
            Sector::System(system) => {
                let mut taken = self.lane_directions(system, mm);
                taken.extend(self.crowded_directions(mm));
                let berths: Vec<f32> = (0..tokens.len().min(BERTHS)).map(|_| roomiest(&mut taken)).collect();
                spot.free_slots =
                    (0..state.free_lane_slots(system).min(8)).map(|_| roomiest(&mut taken)).collect();
                let rings = (0..).flat_map(|ring: u16| berths.iter().map(move |&it| (it, f32::from(ring))));
                rings.take(tokens.len()).collect()
            }
            Sector::Lane(id, _) => {
                let ends = state.lane(id).and_then(|lane| self.layout.lane_ends(lane));
                let across = ends.map_or(0.0, |(from, to)| f32::from(from.degrees_to(to)) + 90.0);
                (0..tokens.len())
                    .map(|index| (across, index as f32 - (tokens.len() - 1) as f32 / 2.0))
                    .collect()
            }
        };
        for (&(token, count), (degrees, rank)) in tokens.iter().zip(places) {
            let (emblem, name) = describe(state, token, count, &spot.name);
            self.pieces.push(MapPiece { token, name, emblem, count, mm, degrees, rank });
        }
        self.sectors.insert(at, spot);
    }

    fn pivot(&self, state: &State, at: Sector) -> Option<Pivot> {
        let (system, lane) = match at {
            Sector::System(system) => {
                state.pivot_of(system).and_then(|(pivot, id)| Some((pivot, state.lane(id)?)))?
            }
            Sector::Lane(id, _) => {
                state.lane(id).filter(|lane| lane.to.is_none()).map(|lane| (lane.from, lane))?
            }
        };
        let span_mm = self.layout.sizes.span_mm(lane.sectors);
        Some(Pivot { mm: *self.layout.discs.get(&system)?, span_mm, sectors: lane.sectors })
    }

    /// Towards each disc so near that a piece standing on that side would seem to be in it.
    fn crowded_directions(&self, centre: PointMm) -> impl Iterator<Item = f32> {
        let too_near_mm = 3.0 * self.layout.sizes.disc_radius_mm();
        let near = self
            .layout
            .discs
            .values()
            .filter(move |&&it| it != centre && it.distance_mm(centre) < too_near_mm);
        near.flat_map(move |&it| [-25.0, 25.0].map(|spread: f32| f32::from(centre.degrees_to(it)) + spread))
    }

    fn lane_directions(&self, system: SystemId, centre: PointMm) -> Vec<f32> {
        let attached = self.layout.lanes.values().filter(|lane| lane.is_attached_to(system));
        let ends = attached.filter_map(|lane| self.layout.lane_ends(lane));
        ends.map(|(from, to)| f32::from(centre.degrees_to(if from == centre { to } else { from }))).collect()
    }
}

fn describe(state: &State, token: Token, count: u16, place: &str) -> (Emblem, String) {
    match token {
        Token::Cube(at) => {
            let is_spent = state.is_borg_turn() && !state.waiting_cubes().any(|cube| cube == at);
            (if is_spent { Emblem::BORG.faded() } else { Emblem::BORG }, format!("Cube at {place}"))
        }
        Token::Ships(group) => {
            let is_unsized = group.fleet.is_some() && !state.is_known(Value::Ships(group.at));
            let ships = if is_unsized { "a Fleet".to_owned() } else { state.ships_name(group, count) };
            let owner = state.side_name(group.owner);
            let at =
                if group.is_at_warp() { format!("at Warp {} from", group.warp) } else { "at".to_owned() };
            (Emblem::of(state.catalogue(), group.owner), format!("{owner}: {ships} {at} {place}"))
        }
    }
}

/// Takes the direction that is furthest from those already taken.
fn roomiest(taken: &mut Vec<f32>) -> f32 {
    let room = |degrees: f32| {
        let apart = |other: &f32| 180.0 - ((degrees - other).rem_euclid(360.0) - 180.0).abs();
        taken.iter().map(apart).fold(180.0, f32::min)
    };
    let trials = (0..24_u8).map(|step| 330.0 + f32::from(step) * 15.0);
    let best = trials.min_by(|&one, &other| room(other).total_cmp(&room(one))).unwrap_or(0.0);
    taken.push(best);
    best
}

#[cfg(test)]
mod tests {
    use viewscreen_engine::Case;

    use super::*;

    #[test]
    fn a_piece_stands_on_the_side_away_from_a_close_neighbour() {
        let case = r#"
            turn = "federation"
            players = [{ faction = "federation" }]
            systems = [{ name = "Earth", mm = [0, 0] }, { name = "Risa", mm = [85, -50] }]
            ships = [{ owner = "federation", at = "Earth" }]
        "#;
        let scene = MapScene::of(Case::parse(case).unwrap().into_game().state());
        assert!(PointMm(0, 0).towards(scene.pieces[0].degrees, 55).distance_mm(PointMm(85, -50)) > 120.0);
    }
}
