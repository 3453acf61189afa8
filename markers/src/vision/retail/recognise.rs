//! Which taught look a portrait shows, if any.
//!
//! Discs share their layout, so a stranger correlates well with every look. What counts is the likeness that is left
//! once the next best looks have explained all that they can.

use std::f32::consts::TAU;

use glam::{Mat2, Vec2, vec2};

use super::album::{Album, Portrait, Subject};
use super::features::{COARSE, FINE, Features, Plane, Points, SPOKES, zipped};
use crate::MarkerId;
use crate::vision::geometry::{Homography, rotation};
use crate::vision::numeric::{LeastSquares, best};
use crate::vision::simd::{dot, widest};

/// How many looks are laid over the portrait closely.
const SHORT_LIST: usize = 12;
const RIVALS: usize = 6;
/// A mug, a plain coaster and a disc's back have print on less of them than this.
const LEAST_PRINTED: f32 = 0.4;

#[derive(Default)]
pub(super) struct Recognition {
    /// `None` in any doubt.
    pub subject: Option<Subject>,
    /// The best guess, if it is worth offering to the players.
    pub resembles: Option<MarkerId>,
    /// In what sets the best look apart from its rivals, up to 1.
    pub likeness: f32,
    /// How the disc is turned from that look.
    pub radians: f32,
    pub has_artwork: bool,
}

/// A look, laid over the portrait.
struct Overlay<'a> {
    subject: Subject,
    look: &'a Features,
    /// From the portrait's cells to the look's.
    pose: Homography,
    print: Vec<f32>,
    colours: Vec<f32>,
    correlation: f32,
}

pub(super) fn recognise(album: &Album, portrait: &Portrait) -> Recognition {
    let seen = portrait.features();
    let stranger = Recognition { has_artwork: seen.printed > LEAST_PRINTED, ..Recognition::default() };
    let mut turned = Vec::new();
    let doubled = Vec::from_iter(seen.rings.iter().map(|ring| ring.repeat(2)));
    for (subject, look) in album.portraits() {
        turned.extend(
            best_turn(&doubled, look.features())
                .map(|(radians, fit)| (fit, subject, look.features(), radians)),
        );
    }
    if turned.is_empty() {
        return stranger;
    }
    turned.sort_by(|a, b| b.0.total_cmp(&a.0));
    turned.truncate(SHORT_LIST);

    let (soft, print) = (Template::of(&seen.soft, &COARSE), Template::of(&seen.print, &FINE));
    let colours = colours_of(seen, &Homography::IDENTITY);
    let overlay = |(_, subject, look, radians): (f32, Subject, _, f32)| {
        let (look, rough): (&Features, _) =
            (look, Homography::affine(rotation(Vec2::from_angle(-radians)), Vec2::ZERO));
        let pose = print.align(&look.print, soft.align(&look.soft, rough, 4), 3);
        let (own_print, own_colours) = (look.print.at(&FINE, &pose), colours_of(look, &pose));
        let correlation = cosine(&print.values, &own_print) + 0.5 * cosine(&colours, &own_colours);
        Overlay { subject, look, pose, print: own_print, colours: own_colours, correlation }
    };
    let mut overlays = Vec::from_iter(turned.into_iter().map(overlay));
    overlays.sort_by(|a, b| b.correlation.total_cmp(&a.correlation));
    let first = &overlays[0];
    let rivals = Vec::from_iter(overlays.iter().filter(|it| it.subject != first.subject).take(RIVALS));

    let shared = |points: &Points| {
        let weights =
            [seen.weights.at(points, &Homography::IDENTITY), first.look.weights.at(points, &first.pose)];
        zipped(&weights[0], &weights[1], |a, b| f32::from(a > 0.6 && b > 0.6))
    };
    let (fine, coarse) = (shared(&FINE), shared(&COARSE).repeat(2));
    let own_print = own_parts(&fine, [&print.values, &first.print], rivals.iter().map(|it| &it.print));
    let own_colours = own_parts(&coarse, [&colours, &first.colours], rivals.iter().map(|it| &it.colours));
    let [by_print, by_colour] = [&own_print, &own_colours].map(|[seen, look]| cosine(seen, look));
    let likeness = 0.7 * by_print + 0.3 * by_colour;
    let in_both = fine.iter().sum::<f32>() / fine.len() as f32;
    let missing = missing(&own_print);
    if std::env::var_os("VS_DEBUG").is_some() {
        let raw =
            cosine(&zipped(&fine, &print.values, |a, b| a * b), &zipped(&fine, &first.print, |a, b| a * b));
        eprintln!(
            "MATCH {:?} {raw} {by_print} {by_colour} {in_both} {missing} {} {}",
            first.subject,
            rivals.len(),
            seen.printed
        );
    }

    // With few rivals, some of what all discs share is left in.
    let least = 0.4 + 0.4 / (1 + rivals.len().pow(2)) as f32;
    let resembles = match first.subject {
        Subject::Disc(id) if likeness > least - 0.12 => Some(id),
        _ => None,
    };
    Recognition {
        subject: (likeness > least && in_both > 0.25).then_some(first.subject),
        resembles,
        likeness,
        radians: -first.pose.axes_at(Vec2::ZERO).x_axis.to_angle(),
        ..stranger
    }
}

/// The turn of a look that fits best, and how well. The portrait's rings are given twice over, so that any turn is a slice.
fn best_turn(doubled: &[Vec<f32>], look: &Features) -> Option<(f32, f32)> {
    let mut fits = [0.0; SPOKES];
    widest!(for (ring, own) in doubled.iter().zip(&look.rings) {
        for (turned, value) in ring.array_windows::<SPOKES>().zip(own) {
            fits.iter_mut().zip(turned).for_each(|(fit, seen)| *fit += value * seen);
        }
    });
    let (spoke, fit) = best(0..SPOKES, |&spoke| fits[spoke])?;
    let (before, after) = (fits[(spoke + SPOKES - 1) % SPOKES], fits[(spoke + 1) % SPOKES]);
    let past = 0.5 * (after - before) / (2.0 * fit - before - after).max(1e-6);
    Some((TAU * (spoke as f32 + past) / SPOKES as f32, fit))
}

/// One plane of the portrait, ready to have looks aligned to it by inverse-compositional Lucas-Kanade.
struct Template {
    points: &'static Points,
    values: Vec<f32>,
    /// How the values change with each of an affine map's six numbers.
    slopes: [Vec<f32>; 6],
    equations: LeastSquares<6>,
}

impl Template {
    /// Keeps the numbers of one size: each moves the rim by about a cell.
    const PER_CELL: f32 = 1.0 / 40.0;

    fn of(plane: &Plane, points: &'static Points) -> Self {
        let shifted = |by: Vec2| plane.at(points, &Homography::affine(Mat2::IDENTITY, by));
        let [across, down] =
            [Vec2::X, Vec2::Y].map(|way| zipped(&shifted(way * 0.5), &shifted(way * -0.5), |a, b| a - b));
        let [x, y] =
            [0, 1].map(|axis| Vec::from_iter(points.places.iter().map(|at| at[axis] * Self::PER_CELL)));
        let times = |a: &[f32], b: &[f32]| zipped(a, b, |a, b| a * b);
        let slopes =
            [times(&across, &x), times(&down, &x), times(&across, &y), times(&down, &y), across, down];
        let mut equations = LeastSquares::new();
        equations.matrix = slopes.each_ref().map(|a| slopes.each_ref().map(|b| dot(a, b).into()));
        Self { points, values: shifted(Vec2::ZERO), slopes, equations }
    }

    fn align(&self, look: &Plane, pose: Homography, steps: usize) -> Homography {
        let Some(equations) = self.equations.factored() else { return pose };
        (0..steps).fold(pose, |pose, _| {
            let errors = zipped(&look.at(self.points, &pose), &self.values, |own, seen| own - seen);
            let step = equations.solve_for(self.slopes.each_ref().map(|slopes| dot(slopes, &errors).into()));
            // Noise in the portrait flattens its slopes, so each step falls short.
            let [a, b, c, d, x, y] = step.unwrap_or_default().map(|it| (1.5 * it as f32).clamp(-1.5, 1.5));
            let axes = Mat2::IDENTITY + Mat2::from_cols(vec2(a, b), vec2(c, d)) * Self::PER_CELL;
            pose.after(&Homography::affine(axes, vec2(x, y)).inverse())
        })
    }
}

fn colours_of(features: &Features, pose: &Homography) -> Vec<f32> {
    features.colours.each_ref().map(|plane| plane.at(&COARSE, pose)).concat()
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1e-3)
}

/// What no mixture of the rivals explains in each of two pictures, where the mask is 1.
fn own_parts<'a>(
    mask: &[f32],
    pair: [&Vec<f32>; 2],
    rivals: impl Iterator<Item = &'a Vec<f32>>,
) -> [Vec<f32>; 2] {
    let masked = |values: &Vec<f32>| zipped(values, mask, |value, mask| value * mask);
    let (mut pair, mut rivals) = (pair.map(masked), Vec::from_iter(rivals.map(masked)));
    while let Some(rival) = rivals.pop() {
        let energy = dot(&rival, &rival).max(1e-3);
        for values in pair.iter_mut().chain(&mut rivals) {
            let share = dot(values, &rival) / energy;
            values.iter_mut().zip(&rival).for_each(|(value, rival)| *value -= share * rival);
        }
    }
    pair
}

/// The share of the look's own print that lies in squares where the portrait does not bear it out.
fn missing([seen, look]: &[Vec<f32>; 2]) -> f32 {
    const SQUARE_CELLS: f32 = 11.0;
    let mut squares = [[[0.0_f32; 3]; 8]; 8];
    for ((at, seen), look) in FINE.places.iter().zip(seen).zip(look) {
        let [x, y] = (*at / SQUARE_CELLS + 4.0).to_array().map(|it| (it as usize).min(7));
        let sums = &mut squares[y][x];
        *sums = [sums[0] + seen * look, sums[1] + seen * seen, sums[2] + look * look];
    }
    let squares = squares.as_flattened();
    let unlike = squares.iter().filter(|[both, seen, look]| *both < 0.3 * (seen * look).sqrt());
    unlike.map(|it| it[2]).sum::<f32>() / squares.iter().map(|it| it[2]).sum::<f32>().max(1e-3)
}
