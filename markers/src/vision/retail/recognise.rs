//! Which taught look a portrait shows, if any.
//!
//! Discs share their layout, so a stranger correlates well with every look. What counts is the likeness that is left
//! once the next best looks have explained all that they can.

use std::f32::consts::TAU;

use glam::{Mat2, Vec2, vec2};

use super::album::{Album, Portrait, Subject};
use super::features::{COARSE, FINE, Features, Plane, Points, zipped};
use super::rings::Rings;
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
    if album.portraits().next().is_none() {
        return Recognition::default();
    }
    let seen = portrait.features();
    let (soft, print) = (Template::of(&seen.soft, &COARSE), Template::of(&seen.print, &FINE));
    let colours = colours_of(seen, &Homography::IDENTITY);
    let overlay = |Candidate { subject, look, pose: rough, .. }| {
        let pose = print.align(&look.print, soft.align(&look.soft, rough, 6), 3);
        let (own_print, own_colours) = (look.print.at(&FINE, &pose), colours_of(look, &pose));
        let correlation = cosine(&print.values, &own_print) + 0.5 * cosine(&colours, &own_colours);
        Overlay { subject, look, pose, print: own_print, colours: own_colours, correlation }
    };
    let mut overlays = Vec::from_iter(short_list(album, seen).into_iter().map(overlay));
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
    let hue_radians = hue_between(&zipped(&colours, &coarse, |tint, mask| tint * mask), &first.colours);
    let sighting = Sighting { in_both, detail: seen.detail(), hue_radians };
    let margin = margin(&by_print, &by_colour, sighting, album.subjects().count());
    Recognition {
        subject: (margin > 0.0 && in_both > 0.25).then_some(first.subject),
        resembles: match first.subject {
            Subject::Disc(id) if margin > -WORTH_OFFERING => Some(id),
            _ => None,
        },
        margin,
        radians: -first.pose.axes_at(Vec2::ZERO).x_axis.to_angle(),
    }
}

struct Sighting {
    /// The share of the disc that both the portrait and the look show.
    in_both: f32,
    detail: f32,
    /// Under plastic, two Home Systems may differ in little but the hue of their rims.
    hue_radians: f32,
}

/// Log odds, less what naming a disc takes. The weights are a logistic regression's, on traced tables.
///
/// A dim picture lowers every correlation, so those of the rivals count against, and the noise in its detail for.
fn margin(print: &Comparison, colour: &Comparison, sighting: Sighting, looks: usize) -> f32 {
    let (Sighting { in_both, detail, hue_radians }, gain) = (sighting, |gain: f32| gain.clamp(0.0, 1.5));
    let by_print = 5.0 * (print.own_gain / print.shared_gain.max(0.05)).clamp(0.0, 1.0)
        + 18.4 * gain(print.own_gain)
        - 11.9 * gain(print.shared_gain)
        + 19.1 * print.correlation
        - 9.1 * print.best_rival
        - 1.5 * print.usual_rival;
    let by_colour = -4.2 * colour.own_gain.clamp(-1.0, 1.0) - 7.0 * gain(colour.shared_gain)
        + 32.7 * colour.correlation
        - 18.0 * colour.best_rival
        - 14.6 * hue_radians.abs().min(0.6);
    let likeness = by_print + by_colour - 2.7 * in_both + 9.4 * detail.min(0.7);
    // Among few looks, the only Home System or Phenomenon seems to own what all of its kind share.
    let rivals = looks.saturating_sub(1).min(RIVALS) as f32;
    let doubt = 48.0 / (2.0 + rivals) + 4.5 * ((28.0 - looks as f32) / 16.0).clamp(0.0, 1.0);
    let is_identical = print.correlation > 0.94 && colour.correlation > 0.85 && in_both > 0.6;
    (likeness - doubt - 10.2).max(if is_identical { 1.0 } else { f32::MIN })
}

/// A portrait against a look, in one feature.
struct Comparison {
    correlation: f32,
    /// How strongly the portrait shows the part of the look that no mixture of the rivals explains.
    own_gain: f32,
    /// How strongly it shows the rest.
    shared_gain: f32,
    /// The rivals' correlations. With none, the look's own stands in.
    best_rival: f32,
    usual_rival: f32,
}

impl Comparison {
    /// Only where the mask is 1.
    fn of<'a>(mask: &[f32], pair: [&Vec<f32>; 2], rivals: impl Iterator<Item = &'a Vec<f32>>) -> Self {
        let masked = |values: &Vec<f32>| zipped(values, mask, |value, mask| value * mask);
        let ([seen, look], mut rivals) = (pair.map(masked), Vec::from_iter(rivals.map(masked)));
        let (mut own, correlation) = (look.clone(), cosine(&seen, &look));
        let mut others = Vec::from_iter(rivals.iter().map(|rival| cosine(&seen, rival)));
        others.sort_by(|a, b| b.total_cmp(a));
        let [best_rival, usual_rival] =
            [0, others.len() / 2].map(|at| others.get(at).copied().unwrap_or(correlation));
        while let Some(rival) = rivals.pop() {
            let energy = dot(&rival, &rival).max(1e-3);
            for values in rivals.iter_mut().chain([&mut own]) {
                let share = dot(values, &rival) / energy;
                values.iter_mut().zip(&rival).for_each(|(value, rival)| *value -= share * rival);
            }
        }
        let gain = |part: &[f32]| dot(&seen, part) / dot(part, part).max(1e-3);
        Self {
            correlation,
            best_rival,
            usual_rival,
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
    let turn_about = |centre: Vec2, rings: &Rings, list: &mut Vec<Candidate>| {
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
    turn_about(Vec2::ZERO, &seen.rings, &mut list);
    keep(LONG_LIST, &mut list);
    for step in 0..6_u8 {
        let centre = Vec2::from_angle(f32::from(step) * TAU / 6.0) * SHIFT_CELLS;
        turn_about(centre, &seen.rings_about(centre), &mut list);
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

/// How far round the colour wheel one set of [`colours_of`] is from another.
fn hue_between(one: &[f32], other: &[f32]) -> f32 {
    let ((red, blue), (other_red, other_blue)) =
        (one.split_at(one.len() / 2), other.split_at(other.len() / 2));
    (dot(red, other_blue) - dot(blue, other_red)).atan2(dot(one, other))
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1e-3)
}
