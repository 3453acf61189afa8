//! Hidden is not gone: a piece leaves only when bare table is seen in its place.
//!
//! Nobody has seen the table under a piece, so it is bare when three things hold. The cloth round it is as
//! remembered, so no arm lies across it. Its place has the colours of that cloth. And no part of it is still there.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::frame::Moment;
use crate::vision::lanes::{APART_DEGREES, degrees_apart};
use crate::vision::numeric::{best, mean, median, quantile, share};
use crate::vision::probes::Probes;

/// Pieces beside it may have moved too.
const LEAST_CLOTH_IN_SIGHT: f32 = 0.65;
const LEAST_BARE: f32 = 0.88;
/// How far beyond a piece's edge the cloth is looked at.
pub(super) const CLOTH_MM: f32 = 9.0;

type Shade = [f32; 3];

/// A piece and its surroundings as they last looked when it was in sight.
pub(super) struct Footprint {
    inside: Vec<Vec2>,
    cloth: Vec<(Vec2, Shade)>,
    /// Parts of the piece that could each be recognised alone, as points and their greys.
    parts: Vec<(Vec<Vec2>, Vec<f32>)>,
    /// The level of white paper nearby.
    white: f32,
}

impl Footprint {
    /// The lanes that leave it in these directions are no part of the cloth.
    pub(super) fn of_disc(frame: &Moment, centre: Vec2, lane_degrees: &[f32], white: f32) -> Self {
        let radius = frame.scene.sizes.disc_diameter_mm / 2.0;
        let at = move |turns: f32, mm: f32| centre + Vec2::from_angle(turns * TAU) * mm;
        let ring = |count: usize, mm: f32| (0..count).map(move |k| at(k as f32 / count as f32, mm));
        let inside = ring(6, 0.22 * radius).chain(ring(14, 0.55 * radius)).chain(ring(22, 0.85 * radius));
        let is_cloth = |at: &Vec2| {
            let degrees = (*at - centre).to_angle().to_degrees();
            lane_degrees.iter().all(|&lane| degrees_apart(lane, degrees) > 1.1 * APART_DEGREES)
        };
        let octant = |octant: usize| {
            let place =
                |k: usize| at((8 * octant + k % 8) as f32 / 64.0, radius * (0.68 + 0.04 * (k / 8) as f32));
            (0..80).map(place).collect()
        };
        Self::new(
            frame,
            inside.collect(),
            ring(40, radius + CLOTH_MM).filter(is_cloth).collect(),
            (0..8).map(octant).collect(),
            white,
        )
    }

    /// From one end of a tile to the other.
    pub(super) fn of_lane(frame: &Moment, from: Vec2, to: Vec2, white: f32) -> Self {
        let (half, along) = (frame.scene.sizes.lane_width_mm / 2.0, (to - from).normalize_or_zero());
        let stations = ((from.distance(to) / 9.0) as usize).clamp(3, 40);
        let stations = || (1..stations).map(move |k| from + (to - from) * (k as f32 / stations as f32));
        let across = |offsets: &[f32]| {
            stations().flat_map(|at| offsets.iter().map(move |&mm| at + along.perp() * mm)).collect()
        };
        let section = |at: Vec2| {
            let place = |k: usize| {
                at + vec2((k / 15) as f32 * 3.0 - 3.0, ((k % 15) as f32 / 7.0 - 1.0) * half).rotate(along)
            };
            (0..45).map(place).collect()
        };
        let (inside, cloth) =
            (across(&[-0.55 * half, 0.0, 0.55 * half]), across(&[-half - CLOTH_MM, half + CLOTH_MM]));
        Self::new(frame, inside, cloth, stations().map(section).collect(), white)
    }

    fn new(frame: &Moment, inside: Vec<Vec2>, cloth: Vec<Vec2>, parts: Vec<Vec<Vec2>>, white: f32) -> Self {
        let cloth = cloth.iter().copied().zip(colours(frame, &cloth)).collect();
        let parts =
            parts.into_iter().map(|points| (greys(frame, &points), points)).map(|(g, p)| (p, g)).collect();
        Self { inside, cloth, parts, white }
    }

    /// Keeps an earlier memory of the cloth if it is of the same places in the same light. A hand that has come to
    /// rest beside the piece is then not taken for cloth.
    pub(super) fn with_cloth_of(self, earlier: Self) -> Self {
        let is_same = is_same_light(self.white / earlier.white) && self.cloth.len() == earlier.cloth.len();
        if is_same { Self { cloth: earlier.cloth, white: earlier.white, ..self } } else { self }
    }

    /// Looks at the place of a piece that cannot be read. `white` is the level of white paper nearby now.
    pub(super) fn finds_bare(&mut self, frame: &Moment, white: f32) -> bool {
        let gain = white / self.white.max(1.0);
        let parts_left =
            self.parts.iter().filter(|(points, then)| resembles(&greys(frame, points), then, gain)).count();
        let now = || colours(frame, &self.cloth.iter().map(|&(mm, _)| mm).collect::<Vec<_>>());
        if parts_left <= 1 {
            return share(self.inside.iter().map(|&mm| frame.scene.view.mapping.sees(mm.into())))
                >= LEAST_BARE
                && self.is_all_cloth(frame, &now(), gain, white);
        }
        // A Cube can stand on a marker for hours, so the cloth is learnt again when the light changes.
        if 2 * parts_left > self.parts.len() && !is_same_light(gain) {
            let now = now();
            self.cloth.iter_mut().zip(now).for_each(|((_, then), now)| *then = now);
            self.parts.iter_mut().flat_map(|(_, greys)| greys).for_each(|grey| *grey *= gain);
            self.white = white;
        }
        false
    }

    fn is_all_cloth(&self, frame: &Moment, now: &[Shade], gain: f32, white: f32) -> bool {
        let in_sight = self.cloth_in_sight(now, gain, white);
        // A patterned cloth may have other shades under the piece; a plain one has not.
        let variety = (0..3).map(|channel| {
            let [low, high] =
                [0.1, 0.9].map(|share| quantile(in_sight.iter().map(|&at| now[at][channel]), share));
            high - low
        });
        let slack = (0.02 * white + variety.fold(0.0, f32::max)).min(0.08 * white);
        let is_cloth =
            |colour: Shade| in_sight.iter().filter(|&&at| is_alike(colour, now[at], slack)).count() > 1;
        in_sight.len() as f32 >= LEAST_CLOTH_IN_SIGHT * self.cloth.len() as f32
            && self.has_its_grain(now, &in_sight, (3.0 + 2.0 * frame.motion.noise()) / gain.min(1.0))
            && share(colours(frame, &self.inside).into_iter().map(is_cloth)) >= LEAST_BARE
    }

    /// Which of the surroundings have their remembered colours.
    fn cloth_in_sight(&self, now: &[Shade], gain: f32, white: f32) -> Vec<usize> {
        let unchanged = |gain: f32| {
            let is_kept =
                |&at: &usize| is_alike(now[at], self.cloth[at].1.map(|level| level * gain), 0.035 * white);
            (0..now.len()).filter(is_kept).collect::<Vec<_>>()
        };
        // The light here need not have changed quite as it did at the nearest marker.
        let tries = [0.82, 0.91, 1.0, 1.1, 1.22].map(|share| unchanged(share * gain));
        best(tries, |kept| kept.len() as f32).map(|(kept, _)| kept).unwrap_or_default()
    }

    /// A hand can be the colour of a wooden table, but it does not get lighter and darker in the same places.
    fn has_its_grain(&self, now: &[Shade], in_sight: &[usize], least_step: f32) -> bool {
        let steps = in_sight.array_windows().filter_map(|&[a, b]| {
            let then = mean(self.cloth[b].1) - mean(self.cloth[a].1);
            (then.abs() > least_step).then(|| (mean(now[b]) - mean(now[a])) / then > 0.2)
        });
        let agreements: Vec<bool> = steps.collect();
        3 * agreements.len() < in_sight.len() || share(agreements) > 0.6
    }
}

fn is_same_light(gain: f32) -> bool {
    (0.9..1.1).contains(&gain)
}

fn is_alike(a: Shade, b: Shade, slack: f32) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() < 2.0 + slack + 0.08 * b)
}

/// Medians of five, so that a star or a speck counts for nothing.
fn colours(frame: &Moment, points: &[Vec2]) -> Vec<Shade> {
    let colour = frame.scene.view.colours(points.first().copied().unwrap_or_default(), 1.5);
    let typical = |&at: &Vec2| {
        let five = [[0.0, 0.0], [2.0, 1.0], [-1.0, 2.0], [-2.0, -1.0], [1.0, -2.0]]
            .map(|by| colour(at + Vec2::from(by)));
        std::array::from_fn(|channel| median(five.map(|colour| colour[channel])))
    };
    points.iter().map(typical).collect()
}

fn greys(frame: &Moment, points: &[Vec2]) -> Vec<f32> {
    let near = points.first().copied().unwrap_or_default();
    let greys = Probes::new(points.iter().copied())
        .greys(frame.scene.level_at(near), &frame.scene.view.mapping.near(near));
    let middle = mean(greys.iter().copied());
    greys.iter().map(|grey| grey - middle).collect()
}

/// The same pattern, at something like the same strength.
fn resembles(now: &[f32], then: &[f32], gain: f32) -> bool {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let shared = dot(now, then);
    shared > 0.7 * (dot(now, now) * dot(then, then)).sqrt() && shared > 0.45 * gain * dot(then, then)
}
