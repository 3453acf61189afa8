//! Keeping the game in step with what the camera sees.

use std::sync::{Arc, Weak};
use std::time::Duration;

use viewscreen_engine::Stage;
use viewscreen_markers::capture::Status;

use super::Host;
use crate::assist::is_packed;
use crate::deed::{Deed, DeedError};
use crate::mirror::{Mirror, TableNotice};
use crate::session::Saving;
use crate::watch::{Overhead, Sight, Watcher};

/// How often the mirror is asked again while it waits to see whether a piece stays.
const COUNTING_STEP: Duration = Duration::from_millis(500);
const COMPARING_STEP: Duration = Duration::from_millis(100);

/// What has come of the present camera.
#[derive(Default)]
pub(super) struct Watched {
    /// None without a camera.
    pub(super) mirror: Option<Mirror>,
    /// The sight, and the number of entries, that the mirror last saw.
    pub(super) mirrored: Option<(Weak<Sight>, usize)>,
    overhead: Option<Arc<Overhead>>,
    is_vouched_for: bool,
    was_packed: bool,
}

impl Host {
    /// Says that the game's map is the table's, though no camera put it there.
    pub fn vouch_for_table(&mut self) {
        self.watched.is_vouched_for = true;
    }

    /// To be called when the camera, or the size of what it looks for, has changed.
    pub fn forget_camera(&mut self) {
        (self.watched.mirror, self.watched.mirrored, self.watched.overhead) = (None, None, None);
    }

    /// While players lay out pieces from a list, the record must not follow the table.
    pub fn hold_pieces(&mut self, is_held: bool) {
        self.assist.is_held = is_held;
    }

    /// What the camera has to tell the players about the discs and lanes.
    pub fn table_notices(&self) -> impl Iterator<Item = &TableNotice> {
        self.watched.mirror.iter().flat_map(Mirror::notices)
    }

    /// The Playing Area from above, after its last change.
    pub fn overhead(&self) -> Option<&Arc<Overhead>> {
        self.watched.overhead.as_ref()
    }

    /// Whether what the camera sees belongs in this game. A finished game takes nothing more.
    fn is_in_view(&self) -> bool {
        self.game().state().stage() != Stage::Over
            && self.watched.mirror.as_ref().is_some_and(Mirror::is_at_own_table)
    }

    /// Enters the discs and lanes, and keeps the photos. Says how soon to look again.
    pub(super) fn mirror_table(&mut self, watcher: &Watcher) -> Result<Option<Duration>, DeedError> {
        if is_packed(self.game().state()) {
            return Ok(None);
        }
        let start = match (self.watched.is_vouched_for, self.session.is_resumed()) {
            (true, _) => Mirror::of_known_table,
            (_, true) => Mirror::of_resumed_game,
            _ => Mirror::new,
        };
        let mirror = self.watched.mirror.get_or_insert_with(|| start(self.session.game()));
        mirror.take_anchors().into_iter().for_each(|anchors| watcher.anchor(anchors));

        // Taken before the sight, so that the mirror has judged a table no older than theirs.
        let photos = watcher.take_photos();
        let (entries, can_edit) = (self.game().entries().len(), *self.session.saving() != Saving::ReadOnly);
        let is_new = |sight: &Arc<Sight>| {
            self.watched
                .mirrored
                .as_ref()
                .is_none_or(|(old, at)| old.as_ptr() != Arc::as_ptr(sight) || *at != entries)
        };
        if let Some(sight) = watcher.latest().filter(|sight| can_edit && is_new(sight)) {
            let kept = self.with_mirror(|mirror, game, chance| mirror.keep_up(game, &sight, chance));
            self.watched.mirrored = Some((Arc::downgrade(&sight), self.game().entries().len()));
            kept?;
        }
        self.watched.overhead = watcher.overhead().filter(|_| self.is_in_view());
        if can_edit && self.is_in_view() {
            for (subject, time, jpeg) in photos {
                self.session.add_photo_of(subject, time, jpeg)?;
            }
        }
        let is_live = matches!(watcher.status(), Status::Live { .. } | Status::Playing);
        let is_counting = self.watched.mirror.as_ref().is_some_and(Mirror::is_counting);
        Ok((is_live && is_counting && self.watched.mirrored.is_some()).then_some(COUNTING_STEP))
    }

    /// Goes on from a cue that the camera has seen done. Says how soon to look again.
    pub(super) fn watch_cue(&mut self, now: Duration) -> Result<Option<Duration>, DeedError> {
        let Some((id, wait)) = self.playback.watch(&self.assist.keeper, now) else { return Ok(None) };
        if wait.is_zero() {
            let outcome = self.carry_out(Deed::Done(id));
            self.catch_up();
            self.playback.note_seen();
            outcome?;
        }
        Ok(Some(wait))
    }

    /// Shows Assist the pieces. Says how soon to look again.
    pub(super) fn follow_pieces(&mut self, now: Duration, watcher: Option<&Watcher>) -> Option<Duration> {
        let is_packed = is_packed(self.game().state());
        let was_packed = std::mem::replace(&mut self.watched.was_packed, is_packed);
        if is_packed {
            // The next table will have millimetres of its own.
            watcher.filter(|_| !was_packed).into_iter().for_each(|it| it.anchor(Vec::new()));
            drop(watcher.map(Watcher::take_photos));
            self.forget_camera();
            self.assist.see(None);
            return None;
        }
        self.assist.follow(self.session.game(), watcher.filter(|_| self.is_in_view()), now);
        self.assist.keeper.is_comparing().then_some(COMPARING_STEP)
    }
}
