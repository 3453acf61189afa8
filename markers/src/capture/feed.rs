//! The one-frame slot between whatever makes frames and whoever takes them.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{CaptureError, Doze, FRAME_INTERVAL, Frame, LockStates, Locks, Status};
use crate::Picture;

#[derive(Default)]
pub struct Feed {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) status: Status,
    pub(super) wanted_locks: Locks,
    pub(super) lock_states: LockStates,
    pub(super) left_out: Vec<CaptureError>,
    pub(super) doze: Doze,
    newest: Option<Frame>,
    /// Handed out again at the frame rate, since the tracker believes only what it has seen for a while.
    still: Option<Picture>,
    last_taken: Option<Instant>,
    closed: bool,
}

impl Feed {
    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn status(&self) -> Status {
        self.state().status.clone()
    }

    pub fn set_status(&self, status: Status) {
        self.state().status = status;
    }

    pub fn wanted_locks(&self) -> Locks {
        self.state().wanted_locks
    }

    pub fn set_lock_states(&self, lock_states: LockStates) {
        self.state().lock_states = lock_states;
    }

    /// Whether a frame of this length is worth decoding now.
    pub fn wants(&self, bytes: usize) -> bool {
        self.state().doze.wants(Instant::now(), bytes)
    }

    pub fn publish(&self, picture: Picture, status: Status) {
        let mut state = self.state();
        state.newest = Some(Frame { picture, at: Instant::now() });
        state.status = status;
        self.changed.notify_all();
    }

    pub(super) fn publish_still(&self, picture: Picture) {
        self.state().still = Some(picture.clone());
        self.publish(picture, Status::Playing);
    }

    pub(super) fn take(&self, timeout: Duration) -> Option<Frame> {
        let began = Instant::now();
        let mut state = self.state();
        loop {
            let rested = state.last_taken.map_or(FRAME_INTERVAL, |at| at.elapsed());
            let repeat = state.still.clone().filter(|_| rested >= FRAME_INTERVAL);
            let frame = state.newest.take().or(repeat.map(|picture| Frame { picture, at: Instant::now() }));
            if frame.is_some() {
                state.last_taken = Some(Instant::now());
                self.changed.notify_all();
                return frame;
            }
            let mut wait = timeout.checked_sub(began.elapsed())?;
            if state.still.is_some() {
                wait = wait.min(FRAME_INTERVAL.saturating_sub(rested));
            }
            state = self.changed.wait_timeout(state, wait).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    pub(super) fn close(&self) {
        self.state().closed = true;
        self.changed.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        self.state().closed
    }

    /// Cut short if the feed is closed.
    pub fn pause(&self, time: Duration) {
        drop(self.changed.wait_timeout_while(self.state(), time, |state| !state.closed));
    }

    /// Cut short if the feed is closed.
    pub(super) fn wait_until_taken(&self) {
        drop(self.changed.wait_while(self.state(), |state| state.newest.is_some() && !state.closed));
    }
}
