//! A phone's photos and frames, as a source for the table's watcher.

use std::time::{Duration, Instant};

use viewscreen_host::watch::{Sight, Watcher};
use viewscreen_markers::Picture;
use viewscreen_markers::capture::FrameSource;
use viewscreen_markers::vision::advise;

use crate::invitation::GuestId;

/// Long enough to begin a Borg turn on it. After that, a photo would vouch for pieces that may have moved.
const PHOTO_STANDS: Duration = Duration::from_secs(120);
/// A live camera that has sent nothing for this long has gone.
const FRAME_STANDS: Duration = Duration::from_secs(8);
/// The tracker believes only what it has seen for a while.
const READING_TAKES: Duration = Duration::from_secs(2);

/// One photo, or one run of a live camera. Another is another viewpoint, and needs a new watcher.
#[derive(Clone)]
pub struct PhoneCamera {
    pub frames: FrameSource,
    began: Instant,
}

impl PartialEq for PhoneCamera {
    fn eq(&self, other: &Self) -> bool {
        self.began == other.began
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shot {
    Photo,
    LiveFrame,
}

/// The phone that last sent a picture.
pub(crate) struct Sender {
    pub(crate) camera: PhoneCamera,
    pub(crate) shot: Shot,
    guest: GuestId,
    sent_at: Instant,
}

/// What has been made of the pictures.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reading {
    pub(crate) discs: usize,
    pub(crate) unnamed: usize,
    pub(crate) lanes: usize,
    pub(crate) pieces: usize,
    pub(crate) advice: Vec<String>,
}

impl Sender {
    pub(crate) fn has_lapsed(&self) -> bool {
        self.sent_at.elapsed() > if self.shot == Shot::Photo { PHOTO_STANDS } else { FRAME_STANDS }
    }

    /// False if another phone is the live camera.
    pub(crate) fn supply(slot: &mut Option<Self>, guest: GuestId, shot: Shot, picture: Picture) -> bool {
        let live = slot.as_ref().filter(|it| it.shot == Shot::LiveFrame && !it.has_lapsed());
        if live.is_some_and(|it| it.guest != guest) {
            return false;
        }
        let sent_at = Instant::now();
        let running = live.filter(|_| shot == Shot::LiveFrame).map(|it| it.camera.clone());
        let camera =
            running.unwrap_or_else(|| PhoneCamera { frames: FrameSource::supplied(), began: sent_at });
        camera.frames.supply(picture);
        *slot = Some(Self { camera, shot, guest, sent_at });
        true
    }
}

impl Reading {
    /// None until the watcher has had a good look.
    pub(crate) fn of(watcher: &Watcher) -> Option<Self> {
        let is_ready = |sight: &Sight| sight.is_settled || sight.time >= READING_TAKES;
        let sight = watcher.settled().or_else(|| watcher.latest().filter(|it| is_ready(it)))?;
        let table = &sight.table;
        let mut advice: Vec<_> =
            advise(&sight.picture, table, None).iter().map(ToString::to_string).collect();
        advice.dedup();
        Some(Self {
            discs: table.discs.len(),
            unnamed: table.unnamed.len(),
            lanes: table.laid_lanes().count(),
            pieces: table.pieces.len(),
            advice,
        })
    }
}
