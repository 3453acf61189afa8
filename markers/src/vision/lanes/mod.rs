//! Lanes: a gap that one would fit, and the look of a tile in it.

mod strip;

use std::f32::consts::TAU;
use std::sync::LazyLock;

use strip::{LEAST_LINE, Likeness, Strip, ridge};

use super::geometry::{Axes, Homography, Point, point};
use super::numeric::{best, mean, quantile};
use super::probes::Probes;
use super::pyramid::{Level, Pyramid};
use super::{Disc, Evidence, Lane, Mapping, OpenLane};
use crate::PieceSizes;

/// Markers printed 3% small make every span seem that much longer.
const SCALE_DOUBT: f32 = 0.03;
/// Two lanes cannot leave a disc any closer together.
pub(super) const APART_DEGREES: f32 = 20.0;
const HEADINGS: usize = 144;

/// One picture whose place on the table is known.
pub(super) struct Scene<'a> {
    pub pyramid: &'a Pyramid<'a>,
    pub mapping: &'a Mapping,
    pub sizes: &'a PieceSizes,
}

/// Every pair of discs with a gap that a lane would fit and no other disc in it, as not yet looked at.
pub(super) fn gaps(discs: &[Disc], sizes: &PieceSizes) -> Vec<Lane> {
    let pairs = discs.iter().enumerate().flat_map(|(n, a)| discs[n + 1..].iter().map(move |b| (a, b)));
    let gap = |(a, b): (&Disc, &Disc)| {
        let (from, to) = (Point::from(a.mm), Point::from(b.mm));
        let span_mm: f32 = from.distance(to);
        let ((sectors, _), spare) = best((2..).zip(sizes.lane_spans_mm), |&(_, nominal)| {
            sizes.lane_slack_mm + SCALE_DOUBT * nominal - (span_mm - nominal).abs()
        })?;
        let blocks = |other: &Disc| {
            ![a.id, b.id].contains(&other.id)
                && Point::from(other.mm).distance_to_segment(from, to) < sizes.disc_diameter_mm / 2.0
        };
        let lane: Lane = Lane { a: a.id, b: b.id, sectors, span_mm, evidence: Evidence::Hidden, laid: false };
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
    pub(super) fn evidence(&self, a: &Disc, b: &Disc, sectors: u8) -> Evidence {
        let (from, to) = (Point::from(a.mm), Point::from(b.mm));
        let (length_mm, contrast) =
            (from.distance(to) - self.sizes.disc_diameter_mm, mean([a, b].map(contrast)));
        if !self.mapping.sees(((from + to) * 0.5).into()) {
            return Evidence::Hidden;
        }
        let strip: Strip = Strip::new(self, from, (to - from).unit(), length_mm, contrast);
        if strip.tile(length_mm, sectors) != Likeness::None {
            return Evidence::Present;
        }
        let (level, cloth) =
            (strip.level() * contrast, [self.cloth_round(from), self.cloth_round(to)].concat());
        let [darkest, palest] = [0.25, 0.75].map(|share| quantile(cloth.iter().copied(), share));
        let like_cloth: bool = (darkest - 0.12 * contrast..palest + 0.12 * contrast).contains(&level);
        if like_cloth && level < 250.0 { Evidence::Absent } else { Evidence::Hidden }
    }

    /// The tiles that leave a disc, other than in the directions that are already taken.
    pub(super) fn open_lanes(&self, disc: &Disc, others: &[Disc], taken_degrees: &[f32]) -> Vec<OpenLane> {
        let lines = self.lines_round(disc);
        let mut found: Vec<OpenLane> = Vec::new();
        for (index, &line) in lines.iter().enumerate() {
            let degrees: f32 = index as f32 * 360.0 / HEADINGS as f32;
            let is_peak: bool =
                (HEADINGS - 2..=HEADINGS + 2).all(|step| lines[(index + step) % HEADINGS] <= line);
            let mut taken = taken_degrees.iter().copied().chain(found.iter().map(|lane| lane.degrees));
            if line > 0.7 * LEAST_LINE
                && is_peak
                && taken.all(|other| degrees_apart(other, degrees) > APART_DEGREES)
            {
                found.extend(self.open_lane(disc, others, degrees));
            }
        }
        found
    }

    fn open_lane(&self, disc: &Disc, others: &[Disc], degrees: f32) -> Option<OpenLane> {
        const BEYOND_MM: f32 = 22.0;
        let heading: Point = Point::heading(degrees.to_radians());
        let has_room = |length_mm: f32| {
            let (centre, radius_mm) = (Point::from(disc.mm), self.sizes.disc_diameter_mm / 2.0);
            let line: [Point; 2] = [radius_mm, radius_mm + length_mm].map(|mm| centre + heading * mm);
            others
                .iter()
                .all(|other| Point::from(other.mm).distance_to_segment(line[0], line[1]) > 0.75 * radius_mm)
        };
        if !has_room(tile_mm(2, self.sizes)) {
            return None;
        }
        let reach_mm: f32 = tile_mm(4, self.sizes) + BEYOND_MM;
        let strip: Strip = Strip::new(self, disc.mm.into(), heading, reach_mm, contrast(disc));
        // A line that runs on past the longest tile is part of the cloth.
        let ends_there = |length_mm: f32| strip.lined(length_mm + 2.0, length_mm + BEYOND_MM) < 0.5;
        let fits =
            |length_mm: f32, sectors| has_room(length_mm) && strip.tile(length_mm, sectors) == Likeness::Sure;
        let sectors: u8 = [4, 3, 2].into_iter().find(|&sectors| {
            let length_mm: f32 = tile_mm(sectors, self.sizes);
            strip.lined(length_mm - 26.0, length_mm) > 0.2
                && ends_there(length_mm)
                && fits(length_mm, sectors)
        })?;
        let turn: f32 = (strip.far_slip_mm / (reach_mm + self.sizes.disc_diameter_mm / 2.0)).to_degrees();
        Some(OpenLane {
            from: disc.id,
            degrees: (degrees + turn).rem_euclid(360.0),
            sectors,
            evidence: Evidence::Present,
        })
    }

    /// For each heading from a disc, how clearly a line runs that way over the length of the shortest tile.
    fn lines_round(&self, disc: &Disc) -> [f32; HEADINGS] {
        const RINGS: usize = 6;
        let mut sums = [0.0; HEADINGS];
        let (centre, unit) = (Point::from(disc.mm), 1.0 / contrast(disc));
        for ring in 0..RINGS {
            let out_mm: f32 = tile_mm(2, self.sizes) * (ring as f32 + 0.5) / RINGS as f32;
            let radius_mm: f32 = self.sizes.disc_diameter_mm / 2.0 + out_mm;
            let greys: Vec<f32> = self.ring(centre, radius_mm);
            let aside: usize = (self.sizes.lane_width_mm * 0.27 / radius_mm * HEADINGS as f32 / TAU).round()
                as usize
                % HEADINGS;
            let twice: Vec<f32> = greys.repeat(2);
            let beside = twice[HEADINGS - aside..].iter().zip(&twice[aside..]);
            for ((sum, &grey), (&left, &right)) in sums.iter_mut().zip(&greys).zip(beside) {
                *sum += (unit * ridge(left, grey, right)).clamp(-0.25, 0.25) / RINGS as f32;
            }
        }
        sums.map(f32::abs)
    }

    fn cloth_round(&self, centre: Point) -> Vec<f32> {
        self.ring(centre, 0.7 * self.sizes.disc_diameter_mm).into_iter().step_by(8).collect()
    }

    /// The grey at each heading from a point.
    pub(super) fn ring(&self, centre: Point, radius_mm: f32) -> Vec<f32> {
        static CIRCLE: LazyLock<Probes> = LazyLock::new(|| {
            Probes::new((0..HEADINGS).map(|k| Point::heading(k as f32 * TAU / HEADINGS as f32)))
        });
        let to_table: Homography = Homography::affine(Axes::rotation(point(radius_mm, 0.0)), centre);
        CIRCLE.greys(self.level_at(centre), &self.mapping.near(centre).after(&to_table))
    }

    /// The level whose pixels are about a millimetre.
    pub(super) fn level_at(&self, mm: Point) -> &Level<'_> {
        self.pyramid.level_for(1.4 * self.mapping.pixels_per_mm(mm.into()))
    }
}

fn contrast(disc: &Disc) -> f32 {
    (disc.clarity.white - disc.clarity.black).max(8.0)
}
