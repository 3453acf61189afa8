//! The thread that follows the table, and the window's handle on it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use viewscreen_engine::{Area, Catalogue, PointMm};
use viewscreen_markers::capture::{CaptureError, Frame, FrameSource, Status};
use viewscreen_markers::vision::{Advice, Album, Portrait, SheetCheck, advise, check_test_sheet};
use viewscreen_markers::{MarkerId, Picture, PieceSizes};

use super::{Follower, Overhead, Sight, area_corners};
use crate::store::{Subject, Time};

/// How soon the thread notices that the camera is in trouble, or that it is no longer wanted.
const PATIENCE: Duration = Duration::from_millis(300);
const MOST_PREVIEW_WIDTH_PX: usize = 1280;
const CONSOLES_JPEG_QUALITY: u8 = 75;

/// Follows one source of frames until it is dropped. No method waits for the thread.
pub struct Watcher {
    source: FrameSource,
    shared: Arc<Mutex<Shared>>,
}

/// A frame made small for the camera view, with what is wrong with it.
#[derive(Debug)]
pub struct Preview {
    pub sight: Arc<Sight>,
    pub small: Picture,
    pub advice: Vec<Advice>,
    pub sheet: SheetCheck,
}

#[derive(Default)]
struct Shared {
    wishes: Wishes,
    /// Waiting to be taken up by the thread.
    anchors: Option<Vec<(MarkerId, PointMm)>>,
    /// The discs in play, their taught looks, and whether the thread has yet to learn them.
    discs: Option<(Arc<Catalogue>, Album, bool)>,
    /// Handed over already, or waiting to be.
    clearer: Vec<(MarkerId, Portrait, bool)>,
    is_preview_wanted: bool,
    is_area_new: bool,
    latest: Option<Arc<Sight>>,
    settled: Option<Arc<Sight>>,
    overhead: Option<Arc<Overhead>>,
    preview: Option<Arc<Preview>>,
    photos: Vec<(Subject, Time, Vec<u8>)>,
    failure: Option<CaptureError>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Wishes {
    sizes: PieceSizes,
    area: Option<Area>,
    keeps_photos: bool,
    with_consoles: bool,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watcher {
    /// `wake` is called, from the thread, only when there is something new to show.
    pub fn start(source: FrameSource, sizes: PieceSizes, wake: impl Fn() + Send + 'static) -> Self {
        let wishes = Wishes { sizes, ..Wishes::default() };
        let shared = Arc::new(Mutex::new(Shared { wishes, ..Shared::default() }));
        let (frames, weak) = (source.clone(), Arc::downgrade(&shared));
        let work = move || watch(&frames, &weak, Follower::new(sizes), &wake);
        if let Err(error) = thread::Builder::new().name("table watcher".into()).spawn(work) {
            lock(&shared).failure = Some(CaptureError::CannotStart(error.to_string()));
        }
        Self { source, shared }
    }

    pub fn source(&self) -> &FrameSource {
        &self.source
    }

    pub fn status(&self) -> Status {
        lock(&self.shared).failure.clone().map_or_else(|| self.source.status(), Status::Trouble)
    }

    pub fn configure(&self, sizes: PieceSizes, area: Option<Area>, photos: &[Subject]) {
        let mut shared = lock(&self.shared);
        shared.is_area_new |= shared.wishes.area != area;
        let (keeps_photos, with_consoles) =
            (photos.contains(&Subject::PlayingArea), photos.contains(&Subject::Consoles));
        shared.wishes = Wishes { sizes, area, keeps_photos, with_consoles };
    }

    /// Lets a pack's discs be known by their faces, and retail discs by their looks.
    pub fn know_discs(&self, catalogue: &Arc<Catalogue>, album: &Album) {
        let known = &mut lock(&self.shared).discs;
        if known.as_ref().is_none_or(|known| !Arc::ptr_eq(&known.0, catalogue) || known.1 != *album) {
            *known = Some((Arc::clone(catalogue), album.clone(), true));
            self.source.set_idle(false);
        }
    }

    /// New portraits that would improve the taught looks.
    pub fn take_clearer(&self) -> Vec<(MarkerId, Portrait)> {
        let take = |(id, portrait, is_taken): &mut (MarkerId, Portrait, bool)| {
            (!std::mem::replace(is_taken, true)).then(|| (*id, portrait.clone()))
        };
        lock(&self.shared).clearer.iter_mut().filter_map(take).collect()
    }

    /// Puts later sights in a game's millimetres, and forgets those that were not.
    pub fn anchor(&self, known: Vec<(MarkerId, PointMm)>) {
        let mut shared = lock(&self.shared);
        (shared.anchors, shared.latest, shared.settled, shared.overhead) = (Some(known), None, None, None);
        shared.photos.clear();
    }

    /// The newest frame, hands and all.
    pub fn latest(&self) -> Option<Arc<Sight>> {
        lock(&self.shared).latest.clone()
    }

    /// The table as it last came to rest. A new `Arc` means that something may have changed.
    pub fn settled(&self) -> Option<Arc<Sight>> {
        lock(&self.shared).settled.clone()
    }

    /// The Playing Area after the last change.
    pub fn overhead(&self) -> Option<Arc<Overhead>> {
        lock(&self.shared).overhead.clone()
    }

    /// The latest preview. Asking also has the next frame made into one, and wakes the caller for it.
    pub fn preview(&self) -> Option<Arc<Preview>> {
        let mut shared = lock(&self.shared);
        shared.is_preview_wanted = true;
        self.source.set_idle(false);
        shared.preview.clone()
    }

    /// The JPEGs from each time that the table has settled after a change, oldest first.
    pub fn take_photos(&self) -> Vec<(Subject, Time, Vec<u8>)> {
        std::mem::take(&mut lock(&self.shared).photos)
    }
}

fn watch(source: &FrameSource, shared: &Weak<Mutex<Shared>>, mut follower: Follower, wake: &dyn Fn()) {
    let (began, mut status) = (Instant::now(), Status::Starting);
    loop {
        let frame = source.next_frame(PATIENCE);
        let Some(shared) = shared.upgrade() else { return };
        let mut is_news = is_other(&std::mem::replace(&mut status, source.status()), &status);
        if let Some(frame) = frame {
            // A frame that the reader cannot cope with must not end the evening's tracking.
            match catch_unwind(AssertUnwindSafe(|| take_frame(&mut follower, &shared, frame, began))) {
                Ok(has_changed) => is_news |= has_changed,
                Err(_) => follower.restart(follower.sizes()),
            }
            source.set_idle(follower.is_idle() && !is_news);
        }
        if is_news {
            wake();
        }
    }
}

/// A live camera's measured rate wavers, which is no news.
fn is_other(old: &Status, new: &Status) -> bool {
    old != new && !matches!((old, new), (Status::Live { .. }, Status::Live { .. }))
}

/// Says whether the window has anything new to show.
fn take_frame(follower: &mut Follower, shared: &Mutex<Shared>, frame: Frame, began: Instant) -> bool {
    let (wishes, anchors, is_preview_wanted, before) = {
        let mut shared = lock(shared);
        if std::mem::take(&mut shared.is_area_new) {
            (shared.overhead, shared.latest) = (None, None);
        }
        if let Some((catalogue, album, is_new @ true)) = &mut shared.discs {
            *is_new = false;
            follower.know_discs(catalogue, album.clone());
        }
        let is_preview_wanted = std::mem::take(&mut shared.is_preview_wanted);
        (shared.wishes, shared.anchors.take(), is_preview_wanted, shared.latest.clone())
    };
    if wishes.sizes != follower.sizes() {
        follower.restart(wishes.sizes);
    }
    anchors.iter().for_each(|known| follower.anchor(known));
    let sight = Arc::new(follower.see(frame.picture, frame.at.saturating_duration_since(began)));
    let differs = before.is_none_or(|before| outline(&before) != outline(&sight));
    let has_settled = differs && sight.is_settled && sight.is_anchored;
    let has_changed = has_settled && follower.note_change(&sight);
    let needs_overhead = has_changed || (has_settled && lock(shared).overhead.is_none());
    let overhead = needs_overhead.then(|| sight.overhead(wishes.area)).flatten();
    let photo = overhead.as_ref().filter(|_| has_changed && wishes.keeps_photos).and_then(Overhead::to_jpeg);
    // The consoles lie round the Playing Area, so their photo is the camera's whole picture.
    let whole = (has_changed && wishes.with_consoles).then(|| shrunk(&sight.picture)).flatten();
    let consoles = whole.and_then(|picture| picture.to_jpeg(CONSOLES_JPEG_QUALITY).ok());
    let photos = [(Subject::PlayingArea, photo), (Subject::Consoles, consoles)];
    if has_settled {
        sight.picture.rgb();
    }
    let preview = is_preview_wanted.then(|| preview(&sight, wishes.area)).flatten();

    let mut shared = lock(shared);
    let is_taken = |portrait: &Portrait| shared.clearer.iter().any(|it| it.1 == *portrait && it.2);
    shared.clearer = sight.table.clearer.iter().map(|(id, it)| (*id, it.clone(), is_taken(it))).collect();
    if shared.anchors.is_none() {
        shared.settled = has_settled.then(|| Arc::clone(&sight)).or(shared.settled.take());
        shared.overhead = overhead.map(Arc::new).or(shared.overhead.take());
        shared.preview = preview.map(Arc::new).or(shared.preview.take());
        shared.latest = Some(sight);
        shared
            .photos
            .extend(photos.into_iter().filter_map(|(subject, jpeg)| Some((subject, Time::now(), jpeg?))));
    }
    differs || is_preview_wanted
}

/// All that the game cares about in a sight.
fn outline(sight: &Sight) -> impl PartialEq + use<> {
    let table = &sight.table;
    let discs: Vec<_> = table.discs.iter().map(|disc| (disc.id, disc.mm)).collect();
    let lanes: Vec<_> = table.laid_lanes().map(|lane| (lane.a, lane.b, lane.sectors)).collect();
    let open: Vec<_> = table.open_lanes.iter().map(|lane| (lane.from, lane.sectors, lane.degrees)).collect();
    let pieces: Vec<_> =
        table.pieces.iter().map(|it| (it.place, it.kind, it.colour, it.is_at_warp)).collect();
    let trust: Vec<_> = table
        .certainties
        .iter()
        .map(|it| (it.is_sure(), it.is_sure_of_occupants(), it.occupants > 0.0))
        .collect();
    let unnamed: Vec<_> = table.unnamed.iter().map(|it| it.portrait.clone()).collect();
    (discs, unnamed, lanes, open, pieces, trust, table.duplicates.len(), sight.is_settled, sight.is_anchored)
}

fn preview(sight: &Arc<Sight>, area: Option<Area>) -> Option<Preview> {
    Some(Preview {
        sight: Arc::clone(sight),
        small: shrunk(&sight.picture)?,
        advice: advise(&sight.picture, &sight.table, area.map(area_corners)),
        sheet: check_test_sheet(&sight.picture, &sight.table),
    })
}

/// Averages square blocks of pixels, so that markers do not shimmer.
fn shrunk(picture: &Picture) -> Option<Picture> {
    let block = picture.width().max(picture.height()).div_ceil(MOST_PREVIEW_WIDTH_PX);
    let (width, height) = (picture.width() / block, picture.height() / block);
    let mut rgb = Vec::with_capacity(3 * width * height);
    for band in picture.rgb().as_chunks::<3>().0.chunks_exact(block * picture.width()) {
        let mut sums = vec![[0_usize; 3]; width];
        for row in band.chunks_exact(picture.width()) {
            for (sum, pixels) in sums.iter_mut().zip(row.chunks_exact(block)) {
                for &[red, green, blue] in pixels {
                    *sum =
                        [sum[0] + usize::from(red), sum[1] + usize::from(green), sum[2] + usize::from(blue)];
                }
            }
        }
        rgb.extend(sums.as_flattened().iter().map(|sum| (sum / (block * block)) as u8));
    }
    Picture::from_rgb(width, height, rgb).ok()
}
