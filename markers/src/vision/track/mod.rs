//! The table as believed over a camera's frames.

mod camera;
mod discs;
mod footprint;
mod frame;
mod lanes;
mod motion;
mod pieces;

use std::time::Duration;

use camera::{Viewpoint, Witness};
use discs::{Discs, SAME_PLACE_MM, unique};
use frame::{GLANCE, Moment, REST};
use glam::{Vec2, vec2};
use lanes::Lanes;
use motion::Motion;
use pieces::Pieces;

use super::bearings::Bearings;
use super::pieces::is_obstructed;
use super::pyramid::{Area, Pyramid};
use super::read::{Faces, Reading, find_markers};
use super::retail::{Closely, Subject};
use super::scene::Scene;
use super::straighten::PaperWhite;
use super::survey::{Bounds, Circle, Survey};
use super::{Evidence, Mapping, Table, View};
use crate::bounds::bounds;
use crate::{MarkerId, Picture, PieceSizes};

/// A change is looked at for this long after it, since the frame that shows it is often blurred.
const SECOND_LOOK: Duration = Duration::from_millis(250);
/// If this share of the picture changes at once, the camera may have moved.
const WIDESPREAD: f32 = 0.3;
const WIDESPREAD_FOR: Duration = Duration::from_secs(1);
/// How long markers may be read without the map being recognised before the best guess is taken.
const LOST_FOR: Duration = Duration::from_secs(2);
/// A marker at the edge of legibility gets another chance: one band of the picture is searched each second.
const SWEEP_EVERY: Duration = Duration::from_secs(1);
const SWEEP_BANDS: usize = 8;
/// Seeking discs with no marker to go by is slow, so it is done no oftener than this while the picture is moving.
const SEEK_EVERY: Duration = Duration::from_secs(1);
/// Every wait for something to be confirmed is shorter than this.
const IDLE_AFTER: Duration = Duration::from_secs(2);

/// Follows one table through one camera's frames. Hidden pieces stay, and millimetres stay put when the camera moves.
///
/// A piece that is laid or moved is believed after 0.35 s, and one that is taken away after 0.55 s of bare table.
pub struct Tracker {
    sizes: PieceSizes,
    faces: Faces,
    clock: Clock,
    motion: Option<Motion>,
    camera: Option<Viewpoint>,
    discs: Discs,
    lanes: Lanes,
    /// `None` if they are not wanted.
    pieces: Option<Pieces>,
    /// Dropped when the map's coordinates change.
    survey: Option<Survey>,
    /// When anything last changed, in the picture or in what is believed.
    stirred_at: Duration,
    anchors: Vec<(MarkerId, [f32; 2])>,
    widespread_at: Duration,
    lost_since: Option<Duration>,
    swept: (Duration, usize),
    sought_at: Option<Duration>,
    /// Whether the discs that are not named have yet to be compared with the latest looks.
    are_faces_new: bool,
    camera_moves: u32,
    table: Table,
    view: Option<View>,
    settled: bool,
}

/// Time that always goes forward, whatever the frames' stamps do.
#[derive(Default)]
struct Clock {
    stamp: Option<Duration>,
    now: Duration,
    /// At the frame before.
    before: Duration,
}

impl Clock {
    fn advance(&mut self, stamp: Duration) {
        let passed = self.stamp.replace(stamp).map_or(Duration::MAX, |last| stamp.saturating_sub(last));
        self.before = self.now;
        self.now += passed.clamp(Duration::from_millis(1), Duration::from_secs(10));
    }
}

impl Tracker {
    pub fn new(sizes: PieceSizes, faces: Faces) -> Self {
        Self {
            sizes,
            faces,
            clock: Clock::default(),
            motion: None,
            camera: None,
            discs: Discs::default(),
            lanes: Lanes::default(),
            pieces: Some(Pieces::default()),
            survey: None,
            stirred_at: Duration::ZERO,
            anchors: Vec::new(),
            widespread_at: Duration::ZERO,
            lost_since: None,
            swept: (Duration::ZERO, 0),
            sought_at: None,
            are_faces_new: false,
            camera_moves: 0,
            table: Table::default(),
            view: None,
            settled: false,
        }
    }

    /// Follows only the discs and lanes, which is quicker.
    pub fn without_pieces(self) -> Self {
        Self { pieces: None, ..self }
    }

    /// With these, a disc can be named by its whole face when plastic hides its marker, or by its look.
    pub fn know_faces(&mut self, faces: Faces) {
        let (old, new) = (self.faces.album(), faces.album());
        self.discs.forget_taught(|id| new.continues(old, Subject::Disc(id)));
        self.are_faces_new |= old != new;
        self.table.clearer.clear();
        self.faces = faces;
    }

    /// Turns and shifts the map so that these discs lie where they were known to, from the first frame that shows
    /// two of them (or the only one). Any that have moved since are outvoted.
    pub fn anchor(&mut self, known_mm: &[(MarkerId, [f32; 2])]) {
        self.anchors =
            known_mm.iter().copied().filter(|(_, mm)| mm.iter().all(|mm| mm.is_finite())).collect();
    }

    /// Whether the map is in the coordinates last given to [`Self::anchor`]. True if none were.
    pub fn is_anchored(&self) -> bool {
        self.anchors.is_empty()
    }

    /// Takes the next frame, with its time since any fixed moment.
    pub fn update(&mut self, picture: &Picture, time: Duration) -> &Table {
        self.clock.advance(time);
        if Pyramid::of(picture).and_then(|pyramid| self.follow(picture, &pyramid)).is_none() {
            self.lose_sight();
        }
        &self.table
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Whether nothing is moving near the pieces and no change is waiting to be confirmed.
    pub fn is_settled(&self) -> bool {
        self.settled
    }

    /// Whether nothing at all has changed for a while, so that frames may be passed over.
    pub fn is_idle(&self) -> bool {
        let moved_at = self.motion.as_ref().map_or(self.clock.now, Motion::last_change_anywhere);
        self.settled && self.clock.now >= moved_at.max(self.stirred_at) + IDLE_AFTER
    }

    /// How many times the camera has been found to have moved.
    pub fn camera_moves(&self) -> u32 {
        self.camera_moves
    }

    /// The latest frame, for close-ups and patches. `None` while its place on the table is unknown.
    pub fn view(&self) -> Option<View> {
        self.view.clone()
    }

    /// `None` if the frame's place on the table is unknown.
    fn follow(&mut self, picture: &Picture, pyramid: &Pyramid) -> Option<()> {
        self.note_motion(pyramid);
        if self.discs.count() == 0 && self.widespread_at == self.clock.now {
            // With no named disc to go by, the table is measured afresh.
            (self.camera, self.survey, self.lost_since) = (None, None, None);
        }
        let (is_first, now) = (self.camera.is_none(), self.clock.now);
        let is_cold = is_first && self.widespread_at == now;
        let mut readings =
            if is_cold { picture.before_colours(|| self.read(pyramid)) } else { self.read(pyramid) }?;
        let mut closely = Closely::default();
        if is_first {
            if readings.is_empty() && !self.may_seek()? {
                return None;
            }
            let bearings = Bearings::find(picture, pyramid, &mut readings, &self.sizes, &self.faces)?;
            (self.camera, self.survey, closely) = (
                Some(Viewpoint::new(bearings.view.mapping, bearings.rims)),
                Some(bearings.survey),
                bearings.closely,
            );
        } else {
            if self.lost_since.is_some() && !self.discs.are_marked() && self.may_seek()? {
                Bearings::find(picture, pyramid, &mut readings, &self.sizes, &self.faces);
            }
            self.check_camera(pyramid, &readings)?;
        }
        self.check_anchors(pyramid, &readings);
        let view = View { picture: picture.clone(), mapping: self.camera.as_ref()?.mapping };
        let is_new = self.keep_survey(&view, &readings, is_first)?;
        if is_new {
            closely = Closely::default();
            self.table.unnamed.clear();
        }

        let (camera, motion) = (self.camera.as_mut()?, self.motion.as_ref()?);
        let scene = Scene::new(pyramid, &view, self.survey.as_ref()?, &self.sizes, &self.faces);
        let frame = Moment { scene, motion, now, is_first };
        let has_just_rested = |circle: &Circle| {
            let changed_at = frame.last_change(circle.centre, circle.centre, circle.diameter_mm / 2.0);
            let changed_at = changed_at.max(self.widespread_at);
            let is_due = is_new || self.are_faces_new || self.clock.before < changed_at + GLANCE;
            is_due && frame.has_lasted(changed_at, GLANCE)
        };
        let unread = scene.unread(&readings);
        let due = Vec::from_iter(unread.iter().copied().filter(has_just_rested));
        if is_new || !is_first {
            closely = scene.read_closely(&due, &mut readings);
        }
        self.are_faces_new = false;
        self.discs.observe(&frame, &readings, camera);
        let is_among =
            |circles: &[Circle], at: Vec2| circles.iter().any(|it| it.centre.distance(at) < SAME_PLACE_MM);
        self.table.unnamed.retain(|it| {
            let at = Vec2::from(it.mm);
            !is_among(&due, at) && (is_among(&unread, at) || is_obstructed(&scene, at))
        });
        self.table.unnamed.extend(closely.unnamed.into_iter().filter(|it| !self.discs.account_for(it)));
        self.table.clearer.retain(|(id, _)| closely.clearer.iter().all(|(other, _)| id != other));
        self.table.clearer.extend(closely.clearer);
        self.settled = self.discs.study(&frame, &self.table);
        self.table.mapping = Some(camera.mapping);
        self.table.discs = self.discs.discs(&camera.mapping);
        self.table.duplicates = self.discs.duplicates(&camera.mapping);
        self.settled &= self.lanes.observe(&frame, &mut self.table) && !is_first;
        if !self.settled {
            self.stirred_at = now;
        }
        if let Some(pieces) = self.pieces.as_mut().filter(|_| self.clock.before <= self.stirred_at + REST) {
            pieces.observe(&frame, closely.looks, &mut self.table);
        }
        self.view = Some(View { mapping: camera.mapping, ..view });
        Some(())
    }

    /// Whether to search the whole picture for discs: when a change comes to rest, and now and then until it does.
    fn may_seek(&mut self) -> Option<bool> {
        let (now, rested_at) = (self.clock.now, self.motion.as_ref()?.last_change_anywhere() + GLANCE);
        let may = self.sought_at.is_none_or(|last| {
            let has_news = last < rested_at;
            (has_news && rested_at <= now)
                || ((has_news || self.lost_since.is_some()) && last + SEEK_EVERY <= now)
        });
        self.sought_at = if may { Some(now) } else { self.sought_at };
        Some(may)
    }

    /// Surveys again wherever the picture has lately changed. Says whether the whole survey is new.
    fn keep_survey(&mut self, view: &View, readings: &[Reading], is_fresh: bool) -> Option<bool> {
        let (mapping, since) = (&view.mapping, self.clock.before.saturating_sub(GLANCE));
        let areas = if is_fresh { Vec::new() } else { self.motion.as_ref()?.areas_changed_since(since) };
        if areas.is_empty() && self.survey.is_some() {
            return Some(false);
        }
        let read = readings.iter().map(|reading| mapping.mm(reading.centre()));
        let centres =
            Vec::from_iter(read.chain(self.discs.discs(mapping).iter().map(|disc| Vec2::from(disc.mm))));
        let has_markers = self.discs.count() > 0 && self.discs.are_marked();
        let earlier = self.survey.as_ref().filter(|_| has_markers).map(|survey| survey.white);
        let white = PaperWhite::of(view, readings).or(earlier).unwrap_or_else(|| PaperWhite::guess(view));
        self.stirred_at = self.clock.now;
        let Some(survey) = &mut self.survey else {
            self.survey = Some(Survey::of(view, white, &centres));
            self.pieces = self.pieces.take().map(|_| Pieces::default());
            return Some(true);
        };
        let whole = survey.corners();
        survey.white = white;
        survey.refresh(view, areas.iter().map(|area| on_table(mapping, area).unwrap_or(whole)));
        survey.follow_the_map(view, &centres);
        Some(false)
    }

    fn note_motion(&mut self, pyramid: &Pyramid) {
        let now = self.clock.now;
        if let Some(motion) = self.motion.as_mut().filter(|motion| motion.fits(pyramid)) {
            if motion.update(pyramid, now) > WIDESPREAD {
                self.widespread_at = now;
            }
        } else {
            (self.motion, self.widespread_at) = (Some(Motion::new(pyramid, now)), now);
            self.lost_since = self.camera.as_ref().map(|_| now);
        }
    }

    /// Every marker in sight, reading only where something has changed.
    fn read(&mut self, pyramid: &Pyramid) -> Option<Vec<Reading>> {
        let (since, band) = (self.clock.now.saturating_sub(SECOND_LOOK), self.next_band(pyramid));
        let motion = self.motion.as_ref()?;
        let module_mm = self.camera.as_ref().map_or(self.sizes.module_mm, |camera| camera.mapping.module_mm);
        if self.lost_since.is_some() || self.widespread_at >= since {
            return Some(find_markers(pyramid, &[pyramid.whole()], None, module_mm, Vec::new()));
        }
        let mut areas = motion.areas_changed_since(since);
        areas.extend(band);
        let known = self.camera.as_ref().map(|camera| camera.mapping);
        Some(find_markers(pyramid, &areas, known, module_mm, self.discs.still_there(pyramid, motion, since)))
    }

    fn next_band(&mut self, pyramid: &Pyramid) -> Option<Area> {
        if self.clock.now < self.swept.0 + SWEEP_EVERY {
            return None;
        }
        self.swept = (self.clock.now, (self.swept.1 + 1) % SWEEP_BANDS);
        let edge = |band: usize| pyramid.full().height * band / SWEEP_BANDS;
        Some(Area { rows: edge(self.swept.1)..edge(self.swept.1 + 1), ..pyramid.whole() })
    }

    /// When everything moves together, the camera moved. `None` while it cannot be told where to.
    fn check_camera(&mut self, pyramid: &Pyramid, readings: &[Reading]) -> Option<()> {
        let (old, now) = (self.camera.as_ref()?, self.clock.now);
        let witnesses = self.discs.witnesses(readings, &old.mapping);
        let shifted =
            witnesses.iter().filter(|witness| self.discs.has_shifted(witness, &old.mapping)).count();
        let was_shaken = self.lost_since.is_some() || now < self.widespread_at + WIDESPREAD_FOR;
        let is_same_size = old.mapping.is_for(pyramid.full().width, pyramid.full().height);
        let is_still = 4 * shifted < 3 * witnesses.len() || (!was_shaken && shifted < 2);
        // With no disc named, a shake has already started the measuring afresh.
        if is_same_size && (is_still || self.discs.count() == 0) {
            self.lost_since = None;
            return Some(());
        }
        let located = Viewpoint::locate(pyramid.full(), readings, &witnesses, old.mapping.module_mm);
        let Some((new, agreed)) = located else {
            self.lost_since = Some(now);
            return None;
        };
        let needed: usize =
            if was_shaken { 2 } else { 3 }.min(self.discs.count()).max(witnesses.len().div_ceil(2).min(4));
        if agreed < needed && !was_shaken {
            return Some(());
        } else if agreed < needed && now < *self.lost_since.get_or_insert(now) + LOST_FOR {
            return None;
        }
        self.discs.follow(&old.mapping, &new.mapping);
        (self.camera, self.lost_since, self.survey) = (Some(new), None, None);
        self.camera_moves = self.camera_moves.saturating_add(1);
        Some(())
    }

    fn check_anchors(&mut self, pyramid: &Pyramid, readings: &[Reading]) {
        let Some(old) = self.camera.as_ref().filter(|_| !self.anchors.is_empty()) else { return };
        let witness = |reading: Reading| {
            let &(_, mm) = self.anchors.iter().find(|(id, _)| *id == reading.id)?;
            Some(Witness { reading, mm: mm.into(), degrees: None })
        };
        let witnesses: Vec<_> = unique(readings).filter_map(witness).collect();
        let needed = self.anchors.len().min(2);
        if witnesses.len() >= needed
            && let Some((new, agreed)) =
                Viewpoint::locate(pyramid.full(), readings, &witnesses, old.mapping.module_mm)
            && agreed >= needed
        {
            self.discs.rebase(&new.mapping);
            (self.camera, self.anchors, self.survey) = (Some(new), Vec::new(), None);
        }
    }

    fn lose_sight(&mut self) {
        self.discs.hide_all();
        self.table.unnamed.clear();
        self.table.discs.iter_mut().for_each(|disc| disc.hidden = true);
        self.table.lanes.iter_mut().for_each(|lane| lane.evidence = Evidence::Hidden);
        self.table.open_lanes.iter_mut().for_each(|lane| lane.evidence = Evidence::Hidden);
        self.table.certainties.iter_mut().for_each(|it| (it.exact, it.occupants) = (0.0, 0.0));
        (self.view, self.survey, self.settled) = (None, None, false);
    }
}

/// `None` if the area reaches the horizon.
fn on_table(mapping: &Mapping, area: &Area) -> Option<Bounds> {
    let steps = |span: &std::ops::Range<usize>| {
        [span.start, span.start.midpoint(span.end), span.end].map(|at| at as f32)
    };
    let pixels = steps(&area.rows).into_iter().flat_map(|y| steps(&area.columns).map(|x| vec2(x, y)));
    bounds(pixels.map(|pixel| mapping.to_mm(pixel.into()).map(Vec2::from)).collect::<Option<Vec<_>>>()?)
}
