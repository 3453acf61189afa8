//! Hidden is not gone: a piece leaves only when bare table is seen in its place.
//!
//! Nobody has seen the table under a piece, so it is bare when three things hold. The cloth round it is as
//! remembered, so no arm lies across it. Its place has the colours of that cloth. And no part of it is still there.

use std::f32::consts::TAU;

use super::frame::Frame;
use crate::vision::geometry::{Point, point};
use crate::vision::numeric::{best, mean, median, share};
use crate::vision::probes::Probes;

/// A disc's lanes may leave with it.
const LEAST_CLOTH_IN_SIGHT: f32 = 0.55;
const LEAST_BARE: f32 = 0.88;
/// How far beyond a piece's edge the cloth is looked at.
pub(super) const CLOTH_MM: f32 = 9.0;

type Colour = [f32; 3];

/// A piece and its surroundings as they last looked when it was in sight.
pub(super) struct Footprint {
    inside: Vec<Point>,
    cloth: Vec<(Point, Colour)>,
    /// Parts of the piece that could each be recognised alone, as points and their greys.
    parts: Vec<(Vec<Point>, Vec<f32>)>,
    /// The level of white paper nearby.
    white: f32,
}

impl Footprint {
    pub(super) fn of_disc(frame: &Frame, centre: Point, white: f32) -> Self {
        let radius = frame.scene.sizes.disc_diameter_mm / 2.0;
        let at = move |turns: f32, mm: f32| centre + Point::heading(turns * TAU) * mm;
        let ring = |count: usize, mm: f32| (0..count).map(move |k| at(k as f32 / count as f32, mm));
        let inside = ring(6, 0.22 * radius).chain(ring(14, 0.55 * radius)).chain(ring(22, 0.85 * radius));
        let octant = |octant: usize| {
            let place =
                |k: usize| at((8 * octant + k % 8) as f32 / 64.0, radius * (0.68 + 0.04 * (k / 8) as f32));
            (0..80).map(place).collect()
        };
        Self::new(
            frame,
            inside.collect(),
            ring(32, radius + CLOTH_MM).collect(),
            (0..8).map(octant).collect(),
            white,
        )
    }

    /// From one end of a tile to the other.
    pub(super) fn of_lane(frame: &Frame, from: Point, to: Point, white: f32) -> Self {
        let (half, along) = (frame.scene.sizes.lane_width_mm / 2.0, (to - from).unit());
        let stations = ((from.distance(to) / 9.0) as usize).clamp(3, 40);
        let stations = || (1..stations).map(move |k| from + (to - from) * (k as f32 / stations as f32));
        let across = |offsets: &[f32]| {
            stations().flat_map(|at| offsets.iter().map(move |&mm| at + along.normal() * mm)).collect()
        };
        let section = |at: Point| {
            let place = |k: usize| {
                at + point((k / 15) as f32 * 3.0 - 3.0, ((k % 15) as f32 / 7.0 - 1.0) * half).turned(along)
            };
            (0..45).map(place).collect()
        };
        let (inside, cloth) =
            (across(&[-0.55 * half, 0.0, 0.55 * half]), across(&[-half - CLOTH_MM, half + CLOTH_MM]));
        Self::new(frame, inside, cloth, stations().map(section).collect(), white)
    }

    fn new(frame: &Frame, inside: Vec<Point>, cloth: Vec<Point>, parts: Vec<Vec<Point>>, white: f32) -> Self {
        let cloth = cloth.iter().copied().zip(colours(frame, &cloth)).collect();
        let parts =
            parts.into_iter().map(|points| (greys(frame, &points), points)).map(|(g, p)| (p, g)).collect();
        Self { inside, cloth, parts, white }
    }

    /// `white` is the level of white paper nearby now.
    pub(super) fn is_bare(&self, frame: &Frame, white: f32) -> bool {
        let gain = white / self.white.max(1.0);
        if share(self.inside.iter().map(|&mm| frame.view.mapping.sees(mm.into()))) < LEAST_BARE
            || self.parts.iter().filter(|(points, then)| resembles(&greys(frame, points), then, gain)).count()
                > 1
        {
            return false;
        }
        let cloth = self.cloth_in_sight(frame, gain, white);
        let is_cloth = |colour: Colour| cloth.iter().any(|&cloth| is_alike(colour, cloth, 0.07 * white));
        cloth.len() as f32 >= LEAST_CLOTH_IN_SIGHT * self.cloth.len() as f32
            && share(colours(frame, &self.inside).into_iter().map(is_cloth)) >= LEAST_BARE
    }

    /// The present colours of the surroundings that are as remembered.
    fn cloth_in_sight(&self, frame: &Frame, gain: f32, white: f32) -> Vec<Colour> {
        let now = colours(frame, &self.cloth.iter().map(|&(mm, _)| mm).collect::<Vec<_>>());
        let unchanged = |gain: f32| {
            let kept = now
                .iter()
                .zip(&self.cloth)
                .filter(|&(&now, (_, then))| is_alike(now, then.map(|level| level * gain), 0.035 * white));
            kept.map(|(&now, _)| now).collect::<Vec<_>>()
        };
        // The light here need not have changed quite as it did at the nearest marker.
        let tries = [0.82, 0.91, 1.0, 1.1, 1.22].map(|share| unchanged(share * gain));
        best(tries, |kept| kept.len() as f32).map(|(kept, _)| kept).unwrap_or_default()
    }
}

fn is_alike(a: Colour, b: Colour, slack: f32) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() < 2.0 + slack + 0.08 * b)
}

/// Medians of five, so that a star or a speck counts for nothing.
fn colours(frame: &Frame, points: &[Point]) -> Vec<Colour> {
    let colour = frame.view.colours(points.first().copied().unwrap_or_default(), 1.5);
    let typical = |&at: &Point| {
        let five =
            [[0.0, 0.0], [2.0, 1.0], [-1.0, 2.0], [-2.0, -1.0], [1.0, -2.0]].map(|by| colour(at + by.into()));
        std::array::from_fn(|channel| median(five.map(|colour| colour[channel])))
    };
    points.iter().map(typical).collect()
}

fn greys(frame: &Frame, points: &[Point]) -> Vec<f32> {
    let near = points.first().copied().unwrap_or_default();
    let greys =
        Probes::new(points.iter().copied()).greys(frame.scene.level_at(near), &frame.view.mapping.near(near));
    let middle = mean(greys.iter().copied());
    greys.iter().map(|grey| grey - middle).collect()
}

/// The same pattern, at something like the same strength.
fn resembles(now: &[f32], then: &[f32], gain: f32) -> bool {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let shared = dot(now, then);
    shared > 0.7 * (dot(now, now) * dot(then, then)).sqrt() && shared > 0.45 * gain * dot(then, then)
}
