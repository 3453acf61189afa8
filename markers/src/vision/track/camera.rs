//! Keeps the table's millimetres fixed while the camera, and what is known about it, changes.

use glam::{Vec2, vec2};

use crate::vision::Mapping;
use crate::vision::geometry::{Homography, Stretch, centroid, rotation};
use crate::vision::numeric::best;
use crate::vision::plane::{self, Landmark, rigid_motion};
use crate::vision::pyramid::Level;
use crate::vision::read::Reading;

/// Places where a disc once lay go on measuring the plane, up to this many.
const MOST_LANDMARKS: usize = 96;
/// How far a disc may be from where it was and still vouch for the camera.
const AGREEMENT_MM: f32 = 5.0;
/// Two readings of one table may differ in scale by this much: a page printed small, found out only by one.
const SCALE_DOUBT: f32 = 0.045;

pub(super) struct Viewpoint {
    pub mapping: Mapping,
    /// Every marker believed since the camera last moved.
    landmarks: Vec<Landmark>,
}

/// A marker just read, and where its disc was known to be.
#[derive(Clone, Copy)]
pub(super) struct Witness {
    pub reading: Reading,
    pub mm: Vec2,
    /// How its marker was turned, if that is known.
    pub degrees: Option<f32>,
}

impl Viewpoint {
    /// A camera whose markers are still to be added.
    pub(super) fn new(mapping: Mapping, rims: Vec<Landmark>) -> Self {
        Self { mapping, landmarks: rims }
    }

    /// Whether a marker is the size that it would be if it lay on the table. One in a hand looks larger.
    pub(super) fn is_on_table(&self, reading: &Reading) -> bool {
        let doubt = if self.landmarks.len() < 4 { 0.3 } else { 0.07 + 3.0 * self.mapping.relative_error };
        (reading.axes_on(&self.mapping).scale() / self.mapping.module_mm).ln().abs() < doubt
    }

    /// Measures the plane again with more markers, keeping the pixels in `fixed` as near their millimetres as it can.
    pub(super) fn refine(&mut self, picture: &Level, more: &[Reading], fixed: &[(Vec2, Vec2)]) {
        for landmark in more.iter().map(Landmark::new) {
            if self.landmarks.iter().all(|old| old.centre.distance(landmark.centre) > 3.0) {
                self.landmarks.push(landmark);
            }
        }
        self.landmarks.drain(..self.landmarks.len().saturating_sub(MOST_LANDMARKS));
        let Some(mapping) = plane::fit(picture, &self.landmarks, self.mapping.module_mm) else { return };
        // A lone disc cannot hold the map's turn, so a point beside each is held too.
        let beside = fixed
            .iter()
            .map(|&(pixel, mm)| (pixel + vec2(9.0, 0.0), mm + self.mapping.axes_from(pixel).x_axis * 9.0));
        let pairs: Vec<_> =
            fixed.iter().copied().chain(beside).map(|(pixel, mm)| (mapping.mm(pixel), mm)).collect();
        self.mapping = mapping.then(&rigid_motion(&pairs));
    }

    /// The camera that sees these markers, placed so that as many witnesses as possible are where they were known
    /// to be, and how many are.
    pub(super) fn locate(
        picture: &Level,
        readings: &[Reading],
        witnesses: &[Witness],
        module_mm: f32,
    ) -> Option<(Self, usize)> {
        let mut landmarks: Vec<_> = readings.iter().map(Landmark::new).collect();
        let free = plane::fit(picture, &landmarks, module_mm)?;
        let (agreed, scale) = agreeing(&free, witnesses);
        for landmark in &mut landmarks {
            let witness = agreed.iter().find(|witness| witness.reading.centre() == landmark.centre);
            landmark.pinned_mm = witness.map(|witness| witness.mm);
        }
        let module_mm = module_mm * scale;
        let mapping = plane::fit(picture, &landmarks, module_mm)?;
        let mapping = mapping.then(&motion_of(&mapping, &agreed));
        Some((Self { mapping, landmarks }, agreed.len()))
    }
}

/// The largest group of witnesses that have kept their places relative to each other, and the change of scale.
fn agreeing(mapping: &Mapping, witnesses: &[Witness]) -> (Vec<Witness>, f32) {
    let seen: Vec<Vec2> = witnesses.iter().map(|witness| mapping.mm(witness.reading.centre())).collect();
    let slack = witnesses
        .iter()
        .zip(&seen)
        .map(|(_, &mm)| AGREEMENT_MM + mapping.uncertainty_mm(mm.into()).min(AGREEMENT_MM));
    let slack: Vec<f32> = slack.collect();
    let group = |(a, b): (usize, usize)| {
        let (from, to) = (seen[b] - seen[a], witnesses[b].mm - witnesses[a].mm);
        let turn = vec2(from.dot(to), from.perp_dot(to)) * (1.0 / from.dot(from));
        let misfit = |k: usize| {
            (witnesses[a].mm + (seen[k] - seen[a]).rotate(turn)).distance(witnesses[k].mm) / slack[k]
        };
        let members: Vec<usize> = (0..seen.len()).filter(|&k| misfit(k) < 1.0).collect();
        // Any two points fit, even two that have changed places, so a pair must also lie as it did.
        let stands = members.len() > 2 || [a, b].iter().all(|&k| is_turned_by(mapping, &witnesses[k], turn));
        let worth = members.iter().map(|&k| 1.0 - 0.5 * misfit(k)).sum::<f32>() - (turn.length() - 1.0).abs();
        (stands && (turn.length() - 1.0).abs() < SCALE_DOUBT).then_some((members, worth))
    };
    let pairs = (0..seen.len()).flat_map(|b| (0..b).rev().take(16).map(move |a| (a, b)));
    let members = best(pairs.filter_map(group), |&(_, worth)| worth).map(|((members, _), _)| members);
    let members = members.unwrap_or_else(|| (0..seen.len().min(1)).collect());
    let spread = |place: &dyn Fn(usize) -> Vec2| {
        let middle = centroid(members.iter().map(|&k| place(k)));
        members.iter().map(|&k| place(k).distance(middle)).sum::<f32>()
    };
    let scale = if members.len() > 2 { spread(&|k| witnesses[k].mm) / spread(&|k| seen[k]) } else { 1.0 };
    (members.iter().map(|&k| witnesses[k]).collect(), scale)
}

fn is_turned_by(mapping: &Mapping, witness: &Witness, turn: Vec2) -> bool {
    turn_of(mapping, witness).is_none_or(|own| own.dot(turn.normalize_or_zero()) > 0.98)
}

/// The turn that would make a marker lie as it was known to.
fn turn_of(mapping: &Mapping, witness: &Witness) -> Option<Vec2> {
    Some(Vec2::from_angle(witness.degrees?.to_radians() - witness.reading.axes_on(mapping).x_axis.to_angle()))
}

fn motion_of(mapping: &Mapping, witnesses: &[Witness]) -> Homography {
    let pair = |witness: &Witness| (mapping.mm(witness.reading.centre()), witness.mm);
    match witnesses {
        [lone] => {
            let turn = rotation(turn_of(mapping, lone).unwrap_or(vec2(1.0, 0.0)));
            Homography::affine(turn, lone.mm - turn * pair(lone).0)
        }
        _ => rigid_motion(&witnesses.iter().map(pair).collect::<Vec<_>>()),
    }
}
