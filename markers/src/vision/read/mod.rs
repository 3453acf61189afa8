//! Finding and naming markers.
//!
//! There are only 256, so they are recognised rather than decoded, which works at little over a pixel to a module.

mod align;
mod blur;
mod codebook;
mod covered;
mod finder;
mod identify;
mod spots;
mod squares;
mod terms;
mod verdict;

pub use covered::Faces;
pub(super) use covered::read_covered;
use finder::{Finder, MODULES_PX, finders};
use glam::{Mat2, Vec2};
pub(super) use identify::reread;
use squares::{Square, is_near};

use super::numeric::median;
use super::plane::{self, Landmark};
use super::pyramid::{Area, Level, Pyramid};
use super::{Clarity, Disc, Mapping};
use crate::MarkerId;
use crate::vision::geometry::{Homography, Stretch};

/// Finders at least this good are tried in twos and threes, before anything is known about the table.
const STRONG_FINDER: f32 = 0.6;
/// Those this good are tried even on a disc, where a sheet of stickers would have the next marker.
const CLEAR_FINDER: f32 = 0.72;
const DISC_MODULES: f32 = 30.0;
/// Bounds the work on a picture that is full of things like finders. 256 markers have 768.
const MOST_FINDERS: usize = 3000;
const MOST_FAILURES: usize = 300;
/// With this many markers the table's plane is known well enough to say what size the others must be.
const ENOUGH_FOR_A_PLANE: usize = 4;

/// One marker in one picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub id: MarkerId,
    /// From modules, counted from the marker's centre, to pixels.
    pub pose: Homography,
    pub confidence: f32,
    pub clarity: Clarity,
    /// The standard error of the marker's size, as a share of it.
    pub size_error: f32,
    /// False for a disc that is known by its look, and has only an imagined marker.
    pub is_marked: bool,
}

impl Reading {
    pub(super) fn centre(&self) -> Vec2 {
        self.pose.origin()
    }

    pub(super) fn axes(&self) -> Mat2 {
        self.pose.axes_at(Vec2::ZERO)
    }

    fn blur_px(&self) -> f32 {
        self.clarity.blur_modules * self.axes().scale()
    }

    /// Tells whether a pixel is on the marker or its border.
    fn outline(&self) -> impl Fn(Vec2) -> bool + use<> {
        let (centre, to_modules) = (self.centre(), self.axes().inverse());
        move |pixel| {
            let modules = to_modules * (pixel - centre);
            modules.abs().max_element() < 13.0
        }
    }

    pub(super) fn covers(&self, pixel: Vec2) -> bool {
        self.outline()(pixel)
    }

    /// A module's sides on the table, in millimetres.
    pub(super) fn axes_on(&self, mapping: &Mapping) -> Mat2 {
        mapping.axes_from(self.centre()) * self.axes()
    }

    pub(super) fn disc(&self, mapping: &Mapping) -> Disc {
        Disc {
            id: self.id,
            pixel: self.centre().into(),
            mm: mapping.mm(self.centre()).into(),
            degrees: self.axes_on(mapping).x_axis.to_angle().to_degrees().rem_euclid(360.0),
            confidence: self.confidence,
            hidden: false,
            clarity: self.clarity,
        }
    }
}

/// Adds the markers in some areas of a picture to those already read from it. A known mapping saves work.
pub(super) fn find_markers(
    pyramid: &Pyramid,
    areas: &[Area],
    known: Option<Mapping>,
    module_mm: f32,
    read: Vec<Reading>,
) -> Vec<Reading> {
    let mut search = Search { pyramid, known, module_mm, read, finders: Vec::new(), failures: 0 };
    // Coarse levels come first: they are cheap, and can show that the fine ones hold nothing.
    for level in pyramid.levels.iter().rev() {
        if search.could_hold_markers(level) {
            search.add(areas.iter().flat_map(|area| finders(level, area)));
            search.try_each(STRONG_FINDER, |finder, others| squares::from_three(pyramid, finder, others));
        }
    }
    if known.is_none() && search.read.len() < ENOUGH_FOR_A_PLANE {
        search.try_each(STRONG_FINDER, |finder, others| squares::from_two(pyramid, finder, others));
    }
    loop {
        let before = search.read.len();
        search.try_on_the_plane();
        if known.is_some() || search.read.len() * 2 <= before * 3 {
            return search.read;
        }
    }
}

struct Search<'a> {
    pyramid: &'a Pyramid<'a>,
    known: Option<Mapping>,
    module_mm: f32,
    read: Vec<Reading>,
    /// Those on no marker read so far, best first.
    finders: Vec<Finder>,
    failures: usize,
}

impl Search<'_> {
    fn mapping(&self) -> Option<Mapping> {
        let landmarks = || self.read.iter().map(Landmark::new).collect::<Vec<_>>();
        self.known.or_else(|| plane::fit(self.pyramid.full(), &landmarks(), self.module_mm))
    }

    /// One picture is about equally blurred all over, so a fit that starts from this needs fewer steps.
    fn blur_px(&self) -> Option<f32> {
        (!self.read.is_empty()).then(|| median(self.read.iter().rev().take(5).map(Reading::blur_px)))
    }

    fn could_hold_markers(&self, level: &Level) -> bool {
        let trusted = self.known.is_some() || self.read.len() >= ENOUGH_FOR_A_PLANE;
        let Some(mapping) = self.mapping().filter(|_| trusted) else { return true };
        let least_px = 0.9 * mapping.least_pixels_per_mm() * self.module_mm;
        least_px < MODULES_PX[MODULES_PX.len() - 1] * level.step as f32
            || self.read.iter().any(|reading| reading.axes().scale() < least_px)
    }

    fn add(&mut self, found: impl Iterator<Item = Finder>) {
        self.finders.extend(found);
        for reading in &self.read {
            let is_on = reading.outline();
            self.finders.retain(|finder| !is_on(finder.centre));
        }
        self.finders.sort_by(|a, b| b.score.total_cmp(&a.score));
        self.finders.truncate(MOST_FINDERS);
    }

    fn try_on_the_plane(&mut self) {
        let Some(mapping) = self.mapping() else { return };
        let (pyramid, module_mm) = (self.pyramid, self.module_mm);
        // The print and the pieces on a disc that has been read make many faint finders.
        let discs: Vec<_> = self
            .read
            .iter()
            .map(|reading| (reading.centre(), DISC_MODULES * reading.clarity.module_px))
            .collect();
        let is_on_a_disc =
            |finder: &Finder| discs.iter().any(|&(centre, radius)| finder.centre.distance(centre) < radius);
        self.finders.retain(|finder| finder.score > CLEAR_FINDER || !is_on_a_disc(finder));
        self.try_each(0.0, |finder, _| {
            let module = mapping.axes_from(finder.centre).inverse() * module_mm;
            if is_near(module.scale(), finder.module_px, 1.3) {
                squares::from_one(pyramid, finder, module)
            } else {
                vec![]
            }
        });
    }

    /// Tries the squares that each finder of at least this score suggests, given all of those finders.
    fn try_each(&mut self, least_score: f32, suggest: impl Fn(&Finder, &[Finder]) -> Vec<Square>) {
        let count = |finders: &[Finder]| finders.partition_point(|finder| finder.score >= least_score);
        let mut next = 0;
        self.failures = 0;
        while next < count(&self.finders) && self.failures < MOST_FAILURES {
            let finder = self.finders[next];
            let squares = suggest(&finder, &self.finders[..count(&self.finders)]);
            let reading = squares
                .iter()
                .find_map(|square| identify::identify(self.pyramid, &square.pose, self.blur_px()));
            match reading.filter(|new| !self.read.iter().any(|old| old.covers(new.centre()))) {
                Some(reading) => {
                    let is_on = reading.outline();
                    next -= self.finders[..next].iter().filter(|finder| is_on(finder.centre)).count();
                    self.finders.retain(|finder| !is_on(finder.centre));
                    self.read.push(reading);
                }
                None => (next, self.failures) = (next + 1, self.failures + squares.len()),
            }
        }
    }
}
