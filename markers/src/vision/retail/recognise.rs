//! Which taught look a portrait shows, if any.
//!
//! Discs share their layout, so a stranger correlates well with every look. What counts is the likeness that is left
//! once the next best looks have explained all that they can.

use std::f32::consts::TAU;

use glam::{Mat2, Vec2, vec2};

use super::album::{Album, Portrait, Subject};
use super::features::{COARSE, FINE, Features, Plane, Points, zipped};
use crate::MarkerId;
use crate::vision::geometry::{Homography, rotation};
use crate::vision::numeric::LeastSquares;
use crate::vision::simd::dot;

/// How many looks are laid over the portrait closely.
const SHORT_LIST: usize = 16;
/// How many are tried about other centres.
const LONG_LIST: usize = 30;
const RIVALS: usize = 12;
const SHIFT_CELLS: f32 = 4.5;
/// A look that falls short of a name by less than this is offered first.
const WORTH_OFFERING: f32 = 5.0;
/// A mug, a plain coaster and a disc's back have less than this.
const LEAST_DETAIL: f32 = 0.17;
/// A pale mug in a dim room has noise for detail.
const CHINA_GREY: f32 = 125.0;

#[derive(Default)]
pub(super) struct Recognition {
    /// `None` in any doubt.
    pub subject: Option<Subject>,
    /// The best guess, if it is worth offering to the players.
    pub resembles: Option<MarkerId>,
    /// By how much the best look passes for the disc, in log odds.
    pub margin: f32,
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
    let stranger = Recognition {
        has_artwork: seen.detail() > LEAST_DETAIL && seen.outer_grey < CHINA_GREY,
        ..Recognition::default()
    };
    let turned = short_list(album, seen);
    if turned.is_empty() {
        return stranger;
    }

    let (soft, print) = (Template::of(&seen.soft, &COARSE), Template::of(&seen.print, &FINE));
    let colours = colours_of(seen, &Homography::IDENTITY);
    let overlay = |Candidate { subject, look, pose: rough, .. }| {
        let pose = print.align(&look.print, soft.align(&look.soft, rough, 6), 3);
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
    let by_print = Comparison::of(&fine, [&print.values, &first.print], rivals.iter().map(|it| &it.print));
    let by_colour = Comparison::of(&coarse, [&colours, &first.colours], rivals.iter().map(|it| &it.colours));
    let in_both = fine.iter().sum::<f32>() / fine.len() as f32;
    let margin = margin(&by_print, &by_colour, in_both, album.subjects().count());
    Recognition {
        subject: (margin > 0.0 && in_both > 0.25).then_some(first.subject),
        resembles: match first.subject {
            Subject::Disc(id) if margin > -WORTH_OFFERING => Some(id),
            _ => None,
        },
        margin,
        radians: -first.pose.axes_at(Vec2::ZERO).x_axis.to_angle(),
        ..stranger
    }
}

/// Log odds, less what naming a disc takes. The weights are a logistic regression's, on traced tables.
fn margin(print: &Comparison, colour: &Comparison, in_both: f32, looks: usize) -> f32 {
    // A ratio of gains, unlike a correlation, is not lowered by a dim picture's noise.
    let own_print = (print.own_gain / print.shared_gain.max(0.05)).clamp(0.0, 1.0);
    let likeness = 16.0 * own_print
        + 3.2 * colour.own_gain.clamp(-1.0, 1.0)
        + 12.4 * print.correlation
        + 7.5 * colour.correlation;
    // Among few looks, the only Home System or Phenomenon seems to own what all of its kind share.
    let rivals = looks.saturating_sub(1).min(RIVALS) as f32;
    let doubt = 23.2 / (2.0 + rivals) + 4.5 * ((28.0 - looks as f32) / 16.0).clamp(0.0, 1.0);
    let is_identical = print.correlation > 0.94 && colour.correlation > 0.85 && in_both > 0.6;
    (likeness - 4.8 * in_both - doubt - 19.3).max(if is_identical { 1.0 } else { f32::MIN })
}

/// A portrait against a look, in one feature.
struct Comparison {
    correlation: f32,
    /// How strongly the portrait shows the part of the look that no mixture of the rivals explains.
    own_gain: f32,
    /// How strongly it shows the rest.
    shared_gain: f32,
}

impl Comparison {
    /// Only where the mask is 1.
    fn of<'a>(mask: &[f32], pair: [&Vec<f32>; 2], rivals: impl Iterator<Item = &'a Vec<f32>>) -> Self {
        let masked = |values: &Vec<f32>| zipped(values, mask, |value, mask| value * mask);
        let ([seen, look], mut rivals) = (pair.map(masked), Vec::from_iter(rivals.map(masked)));
        let mut own = look.clone();
        while let Some(rival) = rivals.pop() {
            let energy = dot(&rival, &rival).max(1e-3);
            for values in rivals.iter_mut().chain([&mut own]) {
                let share = dot(values, &rival) / energy;
                values.iter_mut().zip(&rival).for_each(|(value, rival)| *value -= share * rival);
            }
        }
        let gain = |part: &[f32]| dot(&seen, part) / dot(part, part).max(1e-3);
        Self {
            correlation: cosine(&seen, &look),
            own_gain: gain(&own),
            shared_gain: gain(&zipped(&look, &own, |whole, own| whole - own)),
        }
    }
}

/// A look, roughly turned and shifted to the portrait.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    subject: Subject,
    look: &'a Features,
    pose: Homography,
    fit: f32,
}

/// Plastic at the rim can put the centre a few millimetres out, so the likelier looks are tried about other centres.
fn short_list<'a>(album: &'a Album, seen: &Features) -> Vec<Candidate<'a>> {
    let turn_about = |centre: Vec2, list: &mut Vec<Candidate>| {
        let rings = seen.rings_about(centre);
        for it in list {
            if let Some((radians, fit)) = rings.best_turn(&it.look.rings).filter(|&(_, fit)| fit > it.fit) {
                let turn = rotation(Vec2::from_angle(-radians));
                (it.pose, it.fit) = (Homography::affine(turn, turn * -centre), fit);
            }
        }
    };
    let keep = |count: usize, list: &mut Vec<Candidate>| {
        list.sort_by(|a, b| b.fit.total_cmp(&a.fit));
        list.truncate(count);
    };
    let mut list = Vec::from_iter(album.portraits().map(|(subject, portrait)| Candidate {
        subject,
        look: portrait.features(),
        pose: Homography::IDENTITY,
        fit: f32::MIN,
    }));
    turn_about(Vec2::ZERO, &mut list);
    keep(LONG_LIST, &mut list);
    for step in 0..6_u8 {
        turn_about(Vec2::from_angle(f32::from(step) * TAU / 6.0) * SHIFT_CELLS, &mut list);
    }
    keep(SHORT_LIST, &mut list);
    list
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
