//! Lanes: a gap that one would fit, and a tile that the survey shows in it.

use glam::{Vec2, vec2};

use super::advice::MOST_TILT_DEGREES;
use super::geometry::{Stretch, centroid, distance_to_segment};
use super::numeric::{best, mean, share};
use super::scene::Scene;
use super::{Disc, Evidence, Lane, OpenLane};
use crate::PieceSizes;

/// Markers printed 3% small make every span seem that much longer.
const SCALE_DOUBT: f32 = 0.03;
/// Two lanes cannot leave a disc any closer together.
pub(super) const APART_DEGREES: f32 = 20.0;
const HEADINGS: usize = 90;
/// In a picture any coarser, a streak from a tall piece can pass for an open lane.
const LEAST_PIXELS_PER_MM: f32 = 0.5;
const MOST_SKEW_DEGREES: f32 = 11.0;
const STEP_MM: f32 = 4.0;

/// Every pair of discs with a gap that a lane would fit and no other disc in it, as not yet looked at.
pub(super) fn gaps(discs: &[Disc], sizes: &PieceSizes) -> Vec<Lane> {
    let pairs = discs.iter().enumerate().flat_map(|(n, a)| discs[n + 1..].iter().map(move |b| (a, b)));
    let gap = |(a, b): (&Disc, &Disc)| {
        let (from, to) = (Vec2::from(a.mm), Vec2::from(b.mm));
        let span_mm = from.distance(to);
        let ((sectors, _), spare) = best((2..).zip(sizes.lane_spans_mm), |&(_, nominal)| {
            sizes.lane_slack_mm + SCALE_DOUBT * nominal - (span_mm - nominal).abs()
        })?;
        let blocks = |other: &Disc| {
            ![a.id, b.id].contains(&other.id)
                && distance_to_segment(Vec2::from(other.mm), from, to) < sizes.disc_diameter_mm / 2.0
        };
        let lane = Lane { a: a.id, b: b.id, sectors, span_mm, evidence: Evidence::Hidden, laid: false };
        (spare >= 0.0 && !discs.iter().any(blocks)).then_some(lane)
    };
    pairs.filter_map(gap).collect()
}

pub(super) fn degrees_apart(a: f32, b: f32) -> f32 {
    ((a - b + 180.0).rem_euclid(360.0) - 180.0).abs()
}

/// The length of a tile, from rim to rim.
pub(super) fn tile_mm(sectors: u8, sizes: &PieceSizes) -> f32 {
    sizes.lane_span_mm(sectors) - sizes.disc_diameter_mm
}

impl Scene<'_> {
    /// What lies in the gap between two discs.
    pub(super) fn evidence(&self, a: &Disc, b: &Disc) -> Evidence {
        self.evidence_between(a.mm.into(), b.mm.into())
    }

    pub(super) fn evidence_between(&self, from: Vec2, to: Vec2) -> Evidence {
        let (heading, length_mm) =
            ((to - from).normalize_or_zero(), from.distance(to) - self.sizes.disc_diameter_mm);
        let places = Vec::from_iter(self.spine(from, heading, 8.0, length_mm - 7.0));
        let is_hidden = |&at: &Vec2| self.survey.at(at, |cell| cell.obstacle) > 0.5;
        let tile = |places: &[Vec2]| {
            let tiled =
                |&at: &Vec2| best([-4.0, 0.0, 4.0], |&mm| self.tile_at(at + heading.perp() * mm, heading));
            let seen = Vec::from_iter(places.iter().filter(|at| !is_hidden(at)).filter_map(tiled));
            (!seen.is_empty()).then(|| mean(seen.into_iter().map(|(_, tile)| tile)))
        };
        // A shorter tile may lie open in the gap, so both ends count.
        let ends = places.len().min(4);
        let shown = [(&places[..], 0.6), (&places[..ends], 0.35), (&places[places.len() - ends..], 0.35)];
        let shown = shown.map(|(places, least)| tile(places).map(|tile| tile > least));
        if shown == [Some(true); 3] {
            Evidence::Present
        } else if shown.contains(&Some(false)) && share(places.iter().map(is_hidden)) < 0.2 {
            Evidence::Absent
        } else {
            Evidence::Hidden
        }
    }

    /// The tiles that leave a disc, other than in the directions that are already taken.
    pub(super) fn open_lanes(&self, disc: &Disc, others: &[Disc], taken_degrees: &[f32]) -> Vec<OpenLane> {
        let stub = |step: usize| {
            let degrees = step as f32 * 360.0 / HEADINGS as f32;
            let heading = Vec2::from_angle(degrees.to_radians());
            let tile =
                self.spine(disc.mm.into(), heading, 6.0, 44.0).step_by(2).map(|at| self.tile_at(at, heading));
            (degrees, mean(tile))
        };
        let mut stubs = Vec::from_iter((0..HEADINGS).map(stub).filter(|&(_, tile)| tile > 0.55));
        stubs.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut tried, mut found) = (taken_degrees.to_vec(), Vec::new());
        for (degrees, _) in stubs {
            if tried.iter().all(|&other| degrees_apart(other, degrees) > APART_DEGREES) {
                tried.push(degrees);
                found.extend(self.open_lane(disc, others, degrees));
            }
        }
        found
    }

    fn open_lane(&self, disc: &Disc, others: &[Disc], rough_degrees: f32) -> Option<OpenLane> {
        let (centre, radius_mm) = (Vec2::from(disc.mm), self.sizes.disc_diameter_mm / 2.0);
        let heading = self.along_tile(centre, Vec2::from_angle(rough_degrees.to_radians()));
        let out = |mm: f32| centre + heading * (radius_mm + mm);
        let tile =
            |from_mm, to_mm| self.spine(centre, heading, from_mm, to_mm).map(|at| self.tile_at(at, heading));
        let worth = |&sectors: &u8| {
            let length_mm = tile_mm(sectors, &self.sizes);
            let end = self.tile_end_at(out(length_mm + 1.0));
            let meets_disc =
                self.survey.circles().iter().any(|it| it.centre.distance(out(length_mm + radius_mm)) < 15.0);
            tile(8.0, length_mm).map(|tile| tile - 0.5).sum::<f32>() + 3.0 * end + 3.0 * f32::from(meets_disc)
        };
        let (sectors, most) = best(2..=4, worth)?;
        let (_, next) = best((2..=4).filter(|&other| other != sectors), worth)?;
        let length_mm = tile_mm(sectors, &self.sizes);
        let is_whole =
            mean(tile(8.0, length_mm - 6.0)) > 0.65 && mean(tile(length_mm + 10.0, length_mm + 24.0)) < 0.5;
        let has_room = others.iter().all(|other| {
            distance_to_segment(Vec2::from(other.mm), out(0.0), out(length_mm)) > 0.75 * radius_mm
        });
        // A tile that only passes the disc, as when the disc is knocked aside, does not point at its centre.
        let own = |at| {
            vec2(
                self.survey.at(at, |cell| cell.lane_heading.x),
                self.survey.at(at, |cell| cell.lane_heading.y),
            )
        };
        let own = centroid(self.spine(centre, heading, 8.0, length_mm - 6.0).map(own)).normalize_or_zero();
        let points_at_disc = own.dot(heading.rotate(heading)) > (2.0 * MOST_SKEW_DEGREES).to_radians().cos();
        let degrees = heading.to_angle().to_degrees().rem_euclid(360.0);
        let lane = OpenLane { from: disc.id, degrees, sectors, evidence: Evidence::Present };
        (is_whole
            && self.shows_end(centre, heading, sectors)
            && has_room
            && points_at_disc
            && most > next + 1.0)
            .then_some(lane)
    }

    /// Whether an open tile can be seen to end after so many Sectors.
    fn shows_end(&self, centre: Vec2, heading: Vec2, sectors: u8) -> bool {
        let length_mm = tile_mm(sectors, &self.sizes);
        let out = |mm: f32| centre + heading * (self.sizes.disc_diameter_mm / 2.0 + mm);
        // A tile whose last Sector is out of sight, or behind its pieces in a steep picture, looks like a shorter one.
        let is_steep = self.mapping().tilt_degrees() > MOST_TILT_DEGREES;
        let end_is_plain = self.tile_end_at(out(length_mm + 1.0)) > 0.95;
        let beyond_mm = match () {
            () if is_steep && sectors < 4 => 42.0,
            () if end_is_plain => 8.0,
            () => 18.0,
        };
        let is_in_sight = |at| self.survey.at(at, |cell| cell.obstacle) < 0.5;
        let end_is_seen = self.spine(centre, heading, length_mm, length_mm + beyond_mm).all(is_in_sight)
            && self.mapping().axes_at(out(length_mm / 2.0)).stretches().0 > LEAST_PIXELS_PER_MM;
        // So does one whose last Sector is under a Cube, on a dark mat.
        let plastic = |from_mm, to_mm| {
            self.spine(centre, heading, from_mm, to_mm)
                .map(|at| self.survey.at(at, |cell| cell.piece))
                .fold(0.0, f32::max)
        };
        let end_is_clear = end_is_plain
            || sectors == 4
            || plastic(length_mm + 11.0, length_mm + 23.0) < plastic(8.0, length_mm).max(0.3);
        end_is_seen && end_is_clear
    }

    fn tile_end_at(&self, at: Vec2) -> f32 {
        self.survey.most_near(at, 9.0, |cell| cell.lane_end)
    }

    /// Turns a rough heading onto the middle of the tile that lies along it.
    fn along_tile(&self, centre: Vec2, rough: Vec2) -> Vec2 {
        (0..2).fold(rough, |heading, _| {
            let mut sum = Vec2::ZERO;
            for at in self.spine(centre, heading, 10.0, tile_mm(4, &self.sizes)) {
                let across = [-12.0, -8.0, -4.0, 0.0, 4.0, 8.0, 12.0].map(|mm| at + heading.perp() * mm);
                let tiles = across.map(|at| self.tile_at(at, heading));
                if tiles.iter().sum::<f32>() < 1.0 && sum != Vec2::ZERO {
                    break;
                }
                sum = across.into_iter().zip(tiles).fold(sum, |sum, (at, tile)| sum + (at - centre) * tile);
            }
            sum.normalize_or_zero()
        })
    }

    /// How surely a tile that runs this way lies at a point.
    fn tile_at(&self, at: Vec2, heading: Vec2) -> f32 {
        let doubled = heading.rotate(heading);
        self.survey.at(at, |cell| cell.lane * (0.6 + cell.lane_heading.dot(doubled)).clamp(0.0, 1.0))
    }

    /// Points between two distances from a disc's rim.
    fn spine(
        &self,
        centre: Vec2,
        heading: Vec2,
        from_mm: f32,
        to_mm: f32,
    ) -> impl Iterator<Item = Vec2> + use<> {
        let start_mm = self.sizes.disc_diameter_mm / 2.0 + from_mm;
        let steps = ((to_mm - from_mm) / STEP_MM).min(200.0) as u8;
        (0..=steps).map(move |step| centre + heading * (start_mm + STEP_MM * f32::from(step)))
    }
}
