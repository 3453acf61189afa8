//! A turn that the app has played, shown one cue at a time. A cue stays until it is done, or undone.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use viewscreen_engine::{Entry, Game};

use super::cue::Cue;
use super::script::{action_of, cues_after};
use crate::assist::Keeper;
use crate::deed::CueId;

/// Time to read a cue, before the camera may end it.
const LEAST_SHOWN: Duration = Duration::from_secs(4);
/// A Done that comes this soon after the camera has gone on was meant for the cue before.
const LATE_DONE: Duration = Duration::from_millis(1500);

#[derive(Debug, Default)]
pub(crate) struct Playback {
    /// This round's.
    cues: Vec<Arc<Cue>>,
    /// How many have been carried out.
    done: usize,
    /// The one on show, which is an earlier one after Back. Past the last, none is.
    shown: usize,
    entries_read: usize,
    read_to: CueId,
    watch: Watch,
}

/// What the camera has made of the cue on show.
#[derive(Debug, Default)]
struct Watch {
    /// When the cue was first shown, and the last tick.
    times: Option<(Duration, Duration)>,
    /// A table that always looked done is misread, so the camera must have seen it change.
    has_seen_undone: bool,
    has_ended_last: bool,
}

/// How far the playback has got, for a view.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Showing {
    /// While there is one, it comes before any question or next step.
    pub cue: Option<Arc<Cue>>,
    /// Its place in this round, from 1.
    pub number: usize,
    /// Whether it was carried out, and is only being looked at again.
    pub is_done: bool,
    /// Whether the camera will go on by itself once it sees it done.
    pub is_watched: bool,
    /// The cue that Back shows.
    pub back: Option<CueId>,
}

impl Playback {
    /// The file does not say which cues were done, so those of its last step are shown again.
    pub(crate) fn of(game: &Game) -> Self {
        let mut playback = Self { entries_read: game.entries().len(), ..Self::default() };
        playback.take_up(game, true);
        playback
    }

    pub(crate) fn catch_up(&mut self, game: &Game) {
        let known = std::mem::replace(&mut self.entries_read, game.entries().len());
        let new = game.entries().get(known..).unwrap_or_default();
        match new.iter().rfind(|it| matches!(it, Entry::Undo | Entry::Redo | Entry::Rewind(_))) {
            Some(entry) => self.take_up(game, *entry == Entry::Redo),
            None if new.is_empty() => {}
            None => self.read(game),
        }
    }

    /// Goes on from wherever the record now stands.
    fn take_up(&mut self, game: &Game, is_last_step_new: bool) {
        let head = game.steps_in_effect().next().map_or(0, |(entry, _)| entry);
        self.cues.retain(|cue| game.steps_in_effect().any(|(entry, _)| entry == cue.id.entry));
        let was_up_to_date = self.done >= self.cues.len();
        let action = CueId { entry: action_of(game, head).map_or(head, |(first, _)| first), fact: 0 };
        self.read_to = self.cues.last().map_or(action, |cue| cue.id.max(action));
        self.read(game);
        if was_up_to_date {
            self.done = self.cues.iter().filter(|cue| !is_last_step_new || cue.id.entry < head).count();
        }
        self.show_next();
    }

    fn read(&mut self, game: &Game) {
        let (new, read_to) = cues_after(game, self.read_to);
        self.read_to = read_to;
        if !self.is_showing()
            && new.first().zip(self.cues.last()).is_some_and(|(new, old)| new.round != old.round)
        {
            (self.cues, self.done, self.shown) = Default::default();
        }
        self.cues.extend(new.into_iter().map(Arc::new));
    }

    fn show_next(&mut self) {
        (self.shown, self.watch) = (self.done, Watch::default());
    }

    pub(crate) fn is_showing(&self) -> bool {
        self.shown < self.cues.len()
    }

    /// The first cue that has yet to be carried out.
    pub(crate) fn due(&self) -> Option<&Arc<Cue>> {
        self.cues.get(self.done)
    }

    /// Goes on from the cue on show, if it is this one. Says whether that left nothing more to do.
    pub(crate) fn finish(&mut self, id: CueId) -> bool {
        let is_late =
            self.watch.has_ended_last && self.watch.times.is_none_or(|(since, now)| now < since + LATE_DONE);
        if is_late || self.cues.get(self.shown).is_none_or(|cue| cue.id != id) {
            return false;
        }
        let was_due = self.shown == self.done;
        (self.shown, self.watch) = (self.shown + 1, Watch::default());
        self.done = self.done.max(self.shown);
        was_due && self.due().is_none()
    }

    /// For a game that is played in another window.
    pub(crate) fn finish_all(&mut self) {
        self.done = self.cues.len();
        self.show_next();
    }

    /// Shows a cue that has been shown before.
    pub(crate) fn show(&mut self, id: CueId) {
        if let Some(index) = self.cues.iter().take(self.done + 1).position(|cue| cue.id == id) {
            (self.shown, self.watch) = (index, Watch::default());
        }
    }

    /// The cue on show, once the camera has seen it done, and how long it must still be left up.
    pub(crate) fn watch(&mut self, keeper: &Keeper, now: Duration) -> Option<(CueId, Duration)> {
        let cue = self.cues.get(self.shown).filter(|_| self.shown == self.done)?;
        let since = self.watch.times.map_or(now, |(since, _)| since);
        self.watch.times = Some((since, now));
        let is_done = cue.is_seen_done(keeper)?;
        self.watch.has_seen_undone |= !is_done;
        (is_done && self.watch.has_seen_undone).then(|| (cue.id, (since + LEAST_SHOWN).saturating_sub(now)))
    }

    /// The camera, and no player, has just finished a cue. Whatever is now on show has only just appeared.
    pub(crate) fn note_seen(&mut self) {
        self.watch.has_ended_last = self.is_showing();
    }

    pub(crate) fn showing(&self, keeper: &Keeper) -> Showing {
        let (cue, is_done) = (self.cues.get(self.shown).cloned(), self.shown < self.done);
        Showing {
            is_watched: !is_done
                && keeper.is_reading()
                && cue.as_ref().is_some_and(|cue| !cue.signs.is_empty()),
            back: self.shown.checked_sub(1).and_then(|it| self.cues.get(it)).map(|cue| cue.id),
            number: self.shown + 1,
            cue,
            is_done,
        }
    }
}
