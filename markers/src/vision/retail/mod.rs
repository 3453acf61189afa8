//! Discs with no marker: their rims measure the table, and their artwork is known from being taught.

mod album;
mod features;
mod recognise;
mod rim;
mod rings;

pub use album::{Album, AlbumError, Portrait, Subject};
use glam::{Vec2, vec2};
pub(super) use rim::Rim;

use super::geometry::{Stretch, rotation};
use super::network::probability;
use super::numeric::mean;
use super::pieces::{Look, Window};
use super::read::{Reading, read_covered};
use super::scene::Scene;
use super::survey::Circle;
use super::{Clarity, Unnamed};
use crate::MarkerId;
use crate::threads::shared_out;
use recognise::{Recognition, recognise};

/// One id on two discs goes to the likelier only if it leads by this much.
const CLEAR_LEAD: f32 = 4.0;
/// A portrait that shows this much more of a disc than any that is kept is worth keeping.
const CLEARER_BY: f32 = 0.12;
/// With so many known by their looks and no marker in sight, the rest are not searched for covered markers.
const RETAIL_TABLE_DISCS: usize = 8;
/// A foreign QR code can pass for a disc's middle, but has no rim.
const LEAST_AGREEMENT: f32 = 0.55;
/// A plain coaster and a disc's back have less than this.
const LEAST_DETAIL: f32 = 0.17;
/// The survey takes a mug for a circle and for an obstacle at once.
const MOST_OBSTRUCTED: f32 = 0.25;
/// Only a match this good may add to what was taught.
const BEYOND_DOUBT: f32 = 4.0;

/// What close looks at the unread discs showed, besides the readings.
#[derive(Default)]
pub(super) struct Closely {
    pub looks: Vec<Look>,
    pub unnamed: Vec<Unnamed>,
    pub clearer: Vec<(MarkerId, Portrait)>,
}

impl Scene<'_> {
    /// Names what it can of these discs, by their taught looks or what shows of their markers.
    pub(super) fn read_closely(&self, circles: &[Circle], readings: &mut Vec<Reading>) -> Closely {
        let (mut found, mut known, mut unknown) = (Closely::default(), Vec::new(), Vec::new());
        let study = |circle: &Circle| {
            let look = Window::on_disc(circle.centre, self.sizes.disc_diameter_mm).look(self);
            let rim = Rim::on_plane(self, circle);
            let portrait = Portrait::take(self, &rim, &look);
            (recognise(self.faces.album(), &portrait), look, rim, portrait)
        };
        for (recognition, look, rim, portrait) in shared_out(circles, RETAIL_TABLE_DISCS, study) {
            match recognition.subject {
                Some(Subject::Other(_)) => {}
                Some(Subject::Disc(id)) => known.push((id, rim, portrait, recognition)),
                None => unknown.push((found.looks.len(), rim, portrait, recognition)),
            }
            found.looks.push(look);
        }
        let may_be_marked = known.len() < RETAIL_TABLE_DISCS || readings.iter().any(|it| it.is_marked);
        for (at, rim, portrait, recognition) in unknown {
            match may_be_marked
                .then(|| read_covered(self, &circles[at], &found.looks[at], readings))
                .flatten()
            {
                Some(reading) => readings.push(reading),
                None => found.unnamed.extend(self.unnamed(&rim, portrait, &recognition)),
            }
        }
        let claims = Vec::from_iter(known.iter().map(|(id, .., it)| (*id, it.margin)));
        let taken = Vec::from_iter(readings.iter().map(|reading| reading.id));
        for (id, rim, portrait, recognition) in known {
            let contends =
                |claim: &&(MarkerId, f32)| claim.0 == id && claim.1 > recognition.margin - CLEAR_LEAD;
            if taken.contains(&id) || claims.iter().filter(contends).count() > 1 {
                found.unnamed.extend(self.unnamed(&rim, portrait, &recognition));
                continue;
            }
            readings.push(self.reading(id, &rim, &recognition));
            let kept = self.faces.album().clearest(Subject::Disc(id)).map_or(0.0, Portrait::in_sight);
            if recognition.margin > BEYOND_DOUBT && portrait.in_sight() > kept + CLEARER_BY {
                found.clearer.push((id, portrait));
            }
        }
        found
    }

    /// `None` for a round thing that does not look like a disc.
    fn unnamed(&self, rim: &Rim, portrait: Portrait, recognition: &Recognition) -> Option<Unnamed> {
        let (pixel, mm) = (self.mapping().pixel(rim.centre).into(), rim.centre.into());
        let has_lane =
            self.survey.most_near(rim.centre, 0.75 * self.sizes.disc_diameter_mm, |cell| cell.lane) > 0.7;
        let has_artwork = || rim.agreement > LEAST_AGREEMENT && portrait.features().detail() > LEAST_DETAIL;
        (self.obstructed_share(rim) < MOST_OBSTRUCTED && (has_lane || has_artwork())).then(|| Unnamed {
            pixel,
            mm,
            portrait,
            resembles: recognition.resembles,
            has_lane,
        })
    }

    fn obstructed_share(&self, rim: &Rim) -> f32 {
        let grid = (-4..=4_i8).flat_map(|y| (-4..=4_i8).map(move |x| vec2(x.into(), y.into()) / 4.5));
        let within = grid.filter(|at| at.length() < 1.0).map(|at| rim.centre + rim.axes * at);
        mean(within.map(|mm| self.survey.at(mm, |cell| cell.obstacle)))
    }

    /// As if the disc had a marker in its middle.
    fn reading(&self, id: MarkerId, rim: &Rim, recognition: &Recognition) -> Reading {
        let pose = rim.pixel_from_module(self, rotation(Vec2::from_angle(recognition.radians)));
        let (white, module_px) = (self.survey.white.level(), pose.axes_at(Vec2::ZERO).stretches().0);
        Reading {
            id,
            pose,
            confidence: probability(recognition.margin),
            clarity: Clarity { module_px, blur_modules: 0.55, black: white / 5.0, white },
            size_error: rim::SIZE_ERROR,
            is_marked: false,
        }
    }
}
