//! The discs believed to be on the table, and the sightings that are not believed yet.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::Vec2;

use super::camera::{Viewpoint, Witness};
use super::footprint::{CLOTH_MM, Footprint};
use super::frame::{CONFIRM, Moment, REST, nearest_in_sight};
use super::motion::Motion;
use crate::MarkerId;
use crate::vision::geometry::{Homography, Stretch};
use crate::vision::pyramid::Pyramid;
use crate::vision::read::{Reading, reread};
use crate::vision::{Disc, Duplicate, Mapping, Table, Unnamed};

/// A disc's millimetres are left alone until they are this far out.
const STEADY_MM: f32 = 2.0;
/// Less than that, so that a creeping camera is noticed before the discs seem to move.
const SHIFTED_MM: f32 = 1.0;

/// Two discs cannot lie this close.
pub(super) const SAME_PLACE_MM: f32 = 30.0;

/// What lies beside a disc for this long is taken to be part of the table.
const LONG_REST: Duration = Duration::from_secs(20);

#[derive(Default)]
pub(super) struct Discs {
    known: BTreeMap<MarkerId, KnownDisc>,
    sightings: Vec<Sighting>,
}

struct KnownDisc {
    mm: Vec2,
    /// Its pixel when `mm` was settled.
    rest: Vec2,
    latest: Reading,
    hidden: bool,
    footprint: Option<Footprint>,
    /// When its place was last remembered or judged.
    studied_at: Duration,
}

impl KnownDisc {
    fn remember(&mut self, frame: &Moment, table: &Table, keep_cloth: bool) {
        let disc = self.latest.disc(&frame.scene.view.mapping);
        let mut lanes = table.lane_degrees(&disc);
        lanes.extend(table.open_lanes.iter().filter(|lane| lane.from == disc.id).map(|lane| lane.degrees));
        let footprint = Footprint::of_disc(frame, self.mm, &lanes, disc.clarity.white);
        self.footprint = Some(match self.footprint.take().filter(|_| keep_cloth) {
            Some(earlier) => footprint.with_cloth_of(earlier),
            None => footprint,
        });
    }
}

/// A marker where none is believed to be.
struct Sighting {
    reading: Reading,
    since: Duration,
    /// Its id has lain in two places at once.
    is_copy: bool,
}

impl Discs {
    pub(super) fn count(&self) -> usize {
        self.known.len()
    }

    /// Whether every disc has a marker, by which it can be found again.
    pub(super) fn are_marked(&self) -> bool {
        self.known.values().all(|known| known.latest.is_marked)
    }

    /// Whether a disc that cannot be named is one that is believed to lie there. A taught disc is let go if this one
    /// is in plain sight and nothing like it.
    pub(super) fn account_for(&mut self, unnamed: &Unnamed) -> bool {
        const PLAIN_SIGHT: f32 = 0.85;
        let is_there = |known: &KnownDisc| known.mm.distance(unnamed.mm.into()) < SAME_PLACE_MM;
        let is_other =
            |id: MarkerId| unnamed.portrait.in_sight() > PLAIN_SIGHT && unnamed.resembles != Some(id);
        self.known.retain(|&id, known| {
            !(is_there(known) && known.hidden && !known.latest.is_marked && is_other(id))
        });
        self.known.values().any(is_there)
    }

    /// Lets go of the discs whose looks were forgotten or corrected.
    pub(super) fn forget_taught(&mut self, is_still_known: impl Fn(MarkerId) -> bool) {
        self.known.retain(|&id, known| known.latest.is_marked || is_still_known(id));
    }

    /// The markers that are still where they were last read. Those whose pixels are unchanged are taken on trust.
    pub(super) fn still_there(&self, pyramid: &Pyramid, motion: &Motion, since: Duration) -> Vec<Reading> {
        let confirm = |reading: &Reading, trusted: bool| {
            let changed =
                motion.last_change(reading.centre(), reading.centre(), 14.0 * reading.axes().scale())
                    >= since;
            if changed { reread(pyramid, reading) } else { trusted.then_some(*reading) }
        };
        let mut readings: Vec<_> =
            self.known.values().filter_map(|known| confirm(&known.latest, !known.hidden)).collect();
        for sighting in self.sightings.iter().filter_map(|sighting| confirm(&sighting.reading, true)) {
            if !readings.iter().any(|other| other.covers(sighting.centre())) {
                readings.push(sighting);
            }
        }
        readings
    }

    /// The readings of believed discs, leaving out ids that were read twice.
    pub(super) fn witnesses(&self, readings: &[Reading], mapping: &Mapping) -> Vec<Witness> {
        let witness = |reading: Reading| {
            let known = self.known.get(&reading.id)?;
            Some(Witness { reading, mm: known.mm, degrees: Some(known.latest.disc(mapping).degrees) })
        };
        unique(readings).filter_map(witness).collect()
    }

    pub(super) fn has_shifted(&self, witness: &Witness, mapping: &Mapping) -> bool {
        self.offset_mm(&witness.reading, mapping) > SHIFTED_MM
    }

    fn offset_mm(&self, reading: &Reading, mapping: &Mapping) -> f32 {
        let offset = |known: &KnownDisc| mapping.mm(known.rest).distance(mapping.mm(reading.centre()));
        self.known.get(&reading.id).map_or(f32::INFINITY, offset)
    }

    /// Moves what is remembered in pixels to where another camera sees it.
    pub(super) fn follow(&mut self, from: &Mapping, to: &Mapping) {
        for known in self.known.values_mut() {
            let on_table = Homography::affine(known.latest.axes_on(from), known.mm);
            (known.latest.pose, known.rest) = (to.near(known.mm).after(&on_table), to.pixel(known.mm));
        }
        self.sightings.clear();
    }

    /// Gives the discs new millimetres when the same camera has new coordinates.
    pub(super) fn rebase(&mut self, mapping: &Mapping) {
        for known in self.known.values_mut() {
            (known.mm, known.footprint) = (mapping.mm(known.rest), None);
        }
    }

    pub(super) fn hide_all(&mut self) {
        self.known.values_mut().for_each(|known| known.hidden = true);
        self.sightings.clear();
    }

    /// Takes in every marker in sight.
    pub(super) fn observe(&mut self, frame: &Moment, readings: &[Reading], camera: &mut Viewpoint) {
        let (earlier, mapping) = (std::mem::take(&mut self.sightings), &frame.scene.view.mapping);
        self.hide_all();
        for &reading in readings {
            let at_rest = self.offset_mm(&reading, mapping) < STEADY_MM;
            if let Some(known) = self.known.get_mut(&reading.id).filter(|_| at_rest) {
                (known.latest, known.hidden) = (reading, false);
            } else if camera.is_on_table(&reading) {
                let moved_mm =
                    |other: &Reading| mapping.mm(other.centre()).distance(mapping.mm(reading.centre()));
                let same = earlier
                    .iter()
                    .find(|old| old.reading.id == reading.id && moved_mm(&old.reading) < SHIFTED_MM);
                let (since, is_copy) = same.map_or((frame.now, false), |old| (old.since, old.is_copy));
                self.sightings.push(Sighting { reading, since, is_copy });
            }
        }
        let believed = self.confirm_sightings(frame, readings);
        if !believed.is_empty() {
            let fixed: Vec<_> = self.known.values().map(|known| (known.rest, known.mm)).collect();
            camera.refine(frame.scene.pyramid.full(), &believed, &fixed);
            for known in self.known.values_mut() {
                let mm = camera.mapping.mm(known.rest);
                if mm.distance(known.mm) > STEADY_MM || believed.iter().any(|new| new.id == known.latest.id) {
                    known.mm = mm;
                }
            }
        }
    }

    fn confirm_sightings(&mut self, frame: &Moment, readings: &[Reading]) -> Vec<Reading> {
        let mut believed = Vec::new();
        self.sightings.retain_mut(|Sighting { reading, since, is_copy }| {
            if !frame.has_lasted(*since, CONFIRM) {
                return true;
            }
            // A copy stays one while the believed disc is merely hidden.
            *is_copy = readings.iter().filter(|other| other.id == reading.id).count() > 1
                || (*is_copy && self.known.contains_key(&reading.id));
            if !*is_copy {
                believed.push(*reading);
            }
            *is_copy
        });
        for &latest in &believed {
            let (rest, mm) = (latest.centre(), frame.scene.view.mapping.mm(latest.centre()));
            let room_mm = 0.5 * frame.scene.sizes.disc_diameter_mm;
            self.known.retain(|_, known| !known.hidden || known.mm.distance(mm) > room_mm);
            self.known.insert(
                latest.id,
                KnownDisc { mm, rest, latest, hidden: false, footprint: None, studied_at: Duration::ZERO },
            );
        }
        believed
    }

    /// Where things have come to rest, remembers the discs in sight and lets go of those that have left bare table.
    /// Returns whether every disc's place is at rest.
    pub(super) fn study(&mut self, frame: &Moment, table: &Table) -> bool {
        let (discs, mut at_rest) = (self.discs(&frame.scene.view.mapping), true);
        let reach_mm = frame.scene.sizes.disc_diameter_mm / 2.0 + CLOTH_MM;
        self.known.retain(|_, known| {
            let changed_at = frame.last_change(known.mm, known.mm, reach_mm);
            at_rest &= frame.has_lasted(changed_at, REST);
            let has_rested = |wait| (known.studied_at..=frame.now).contains(&(changed_at + wait));
            let (is_due, is_long_due) = (has_rested(REST), has_rested(LONG_REST));
            // A disc's first footprint is taken at once, perhaps with a hand still beside it.
            let is_sure = known.studied_at > Duration::ZERO && !is_long_due;
            if is_due || is_long_due {
                known.studied_at = frame.now + Duration::from_nanos(1);
            }
            if !known.hidden && (is_due || is_long_due || known.footprint.is_none()) {
                known.remember(frame, table, is_sure);
            }
            // With no other marker in sight, the camera may be looking at something else altogether.
            let light = || nearest_in_sight(&discs, known.mm).or(discs.first().filter(|_| discs.len() == 1));
            let finds_bare = |footprint: &mut Footprint| {
                light().is_some_and(|disc| footprint.finds_bare(frame, disc.clarity.white))
            };
            !(known.hidden && is_due && known.footprint.as_mut().is_some_and(finds_bare))
        });
        at_rest && self.sightings.iter().all(|sighting| sighting.is_copy)
    }

    pub(super) fn discs(&self, mapping: &Mapping) -> Vec<Disc> {
        let disc = |known: &KnownDisc| Disc {
            mm: known.mm.into(),
            hidden: known.hidden,
            ..known.latest.disc(mapping)
        };
        self.known.values().map(disc).collect()
    }

    pub(super) fn duplicates(&self, mapping: &Mapping) -> Vec<Duplicate> {
        let mut copies = BTreeMap::<MarkerId, Vec<Disc>>::new();
        for sighting in self.sightings.iter().filter(|sighting| sighting.is_copy) {
            let id = sighting.reading.id;
            let believed = || self.discs(mapping).into_iter().filter(|disc| disc.id == id).collect();
            copies.entry(id).or_insert_with(believed).push(sighting.reading.disc(mapping));
        }
        copies.into_iter().map(|(id, copies)| Duplicate { id, copies }).collect()
    }
}

/// The readings whose id was read only once.
pub(super) fn unique(readings: &[Reading]) -> impl Iterator<Item = Reading> {
    readings
        .iter()
        .copied()
        .filter(|reading| readings.iter().filter(|other| other.id == reading.id).count() == 1)
}
