//! Which Sector a point of the table belongs to.

use glam::Vec2;

use super::Place;
use crate::PieceSizes;
use crate::vision::lanes::tile_mm;
use crate::vision::network::probability;
use crate::vision::numeric::best;
use crate::vision::{Disc, Table};

/// A Ship that stands this far over a rim onto a lane is still on the disc.
const OVER_RIM_MM: f32 = 1.0;
/// One that stands this far off the map is still on it.
const OVER_EDGE_MM: f32 = 9.0;
/// How well a piece's foot is placed.
const FOOT_DOUBT_MM: f32 = 0.9;

pub(super) struct Sector {
    pub place: Place,
    pub centre: Vec2,
    /// Half its length and half its width. A disc's are both its radius.
    pub half_mm: [f32; 2],
    /// The way that a lane runs.
    heading: Option<Vec2>,
}

impl Sector {
    pub(super) fn is_disc(&self) -> bool {
        self.heading.is_none()
    }

    /// How far outside it a point is. Negative inside.
    pub(super) fn distance_mm(&self, at: Vec2) -> f32 {
        let (way, [length, width]) = (at - self.centre, self.half_mm);
        match self.heading {
            Some(heading) => (way.dot(heading).abs() - length).max(way.perp_dot(heading).abs() - width),
            None => way.length() - length,
        }
    }

    /// Greatest for the Sector that holds a point, and negative if it is too far off to.
    fn claim_mm(&self, at: Vec2) -> f32 {
        OVER_EDGE_MM - self.distance_mm(at) + if self.is_disc() { 2.0 * OVER_RIM_MM } else { 0.0 }
    }
}

pub(super) fn sectors(table: &Table, sizes: &PieceSizes) -> Vec<Sector> {
    let radius_mm = sizes.disc_diameter_mm / 2.0;
    let disc = |disc: &Disc| Sector {
        place: Place::Disc(disc.id),
        centre: disc.mm.into(),
        half_mm: [radius_mm; 2],
        heading: None,
    };
    let mut sectors = Vec::from_iter(table.discs.iter().map(disc));
    let mut add = |from: Vec2, heading: Vec2, length_mm: f32, count: u8, place: &dyn Fn(u8) -> Place| {
        let half_mm = [length_mm / f32::from(count) / 2.0, sizes.lane_width_mm / 2.0];
        let centre = |sector: u8| from + heading * (radius_mm + half_mm[0] * f32::from(2 * sector - 1));
        sectors.extend((1..=count).map(|sector| Sector {
            place: place(sector),
            centre: centre(sector),
            half_mm,
            heading: Some(heading),
        }));
    };
    let centre = |id| table.disc(id).map(|disc| Vec2::from(disc.mm));
    for lane in table.laid_lanes() {
        if let Some((from, to)) = centre(lane.a).zip(centre(lane.b)) {
            let place = |sector| Place::Lane { a: lane.a, b: lane.b, sector };
            add(
                from,
                (to - from).normalize_or_zero(),
                from.distance(to) - 2.0 * radius_mm,
                lane.sectors,
                &place,
            );
        }
    }
    for (index, lane) in table.open_lanes.iter().enumerate() {
        if let Some(from) = centre(lane.from) {
            let (heading, place) = (Vec2::from_angle(lane.degrees.to_radians()), |sector| Place::OpenLane {
                lane: index,
                sector,
            });
            add(from, heading, tile_mm(lane.sectors, sizes) + 1.0, lane.sectors, &place);
        }
    }
    sectors
}

/// The index of each Sector that may hold a piece standing at a point, or `None` for off the map, with its chance.
/// The likelier comes first.
pub(super) fn holders(sectors: &[Sector], at: Vec2) -> [(Option<usize>, f32); 2] {
    let claims = || {
        sectors
            .iter()
            .enumerate()
            .map(|(index, sector)| (Some(index), sector.claim_mm(at)))
            .chain([(None, 0.0)])
    };
    let strongest = |but: Option<Option<usize>>| {
        best(claims().filter(|&(index, _)| Some(index) != but), |&(_, claim)| claim)
            .map_or((None, f32::MIN), |(it, _)| it)
    };
    let first = strongest(None);
    let second = strongest(Some(first.0));
    let chance = probability((first.1 - second.1) / (2.0 * FOOT_DOUBT_MM));
    [(first.0, chance), (second.0, 1.0 - chance)]
}
