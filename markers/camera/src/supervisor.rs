//! Watches the child process, and starts another whenever it fails, stalls or dies.

use std::time::{Duration, Instant};

use viewscreen_markers::capture::{CameraSettings, CaptureError, Feed, ListedCamera, LockStates, Status};

use crate::faults::may_be_the_modes_fault;
use crate::modes::Mode;
use crate::pixels::RawFrame;
use crate::process::{Launcher, Process};
use crate::wire::{Order, Report, Request};

/// A mode is given up once its failures in a row add up to this. Starting up often fails once.
const MOST_STRIKES: u8 = 3;
/// How long the user may take over the system's question.
const PERMISSION_LIMIT: Duration = Duration::from_secs(120);

pub(crate) fn list(launcher: &Launcher) -> Result<Vec<ListedCamera>, CaptureError> {
    let mut process = launcher.launch(&Request::List)?;
    let mut deadline = Instant::now() + launcher.opening_limit;
    while Instant::now() < deadline {
        match process.poll()? {
            Some((Report::Cameras(cameras), _)) => return Ok(cameras),
            Some((Report::AwaitingPermission, _)) => deadline += PERMISSION_LIMIT,
            _ => {}
        }
    }
    Err(CaptureError::Driver("it did not answer".to_owned()))
}

/// Returns when the feed is closed.
pub(crate) fn run(launcher: &Launcher, settings: CameraSettings, feed: &Feed) {
    let (frame_interval, settling) = (launcher.frame_interval, launcher.settling);
    let order = Order { settings, avoid: Vec::new(), may_lock: true, frame_interval, settling };
    let mut supervisor =
        Supervisor { launcher, feed, order, trying: None, is_locking: false, proven: None, strikes: 0 };
    for attempt in (0_u64..).take_while(|_| !feed.is_closed()) {
        supervisor.connect(attempt == 0);
        feed.pause(launcher.retry_pause);
    }
}

struct Supervisor<'a> {
    launcher: &'a Launcher,
    feed: &'a Feed,
    order: Order,
    trying: Option<Mode>,
    is_locking: bool,
    /// Never avoided, so that a passing fault does not cost resolution for the rest of the evening.
    proven: Option<Mode>,
    strikes: u8,
}

impl Supervisor<'_> {
    /// The life of one child process.
    fn connect(&mut self, is_first: bool) {
        (self.trying, self.is_locking) = (None, false);
        let mut process = match self.launcher.launch(&Request::Open(self.order.clone())) {
            Ok(process) => process,
            Err(error) => return self.feed.set_status(Status::Trouble(error)),
        };
        if let Err(error) = self.watch(&mut process) {
            if self.is_locking {
                self.order.may_lock = false;
                self.feed.set_lock_states(LockStates::default());
            } else if may_be_the_modes_fault(&error) && self.trying != self.proven {
                // A silence has already been waited out for a long time.
                self.strikes += if error == CaptureError::Stalled { 2 } else { 1 };
                if self.strikes >= MOST_STRIKES {
                    self.order.avoid.extend(self.trying);
                    self.strikes = 0;
                }
            } else if error == CaptureError::Unplugged {
                // Another socket may carry what this one could not.
                self.order.avoid.clear();
            }
            // After a change of resolution, the previous child process takes a moment to let go of the camera.
            if !(is_first && error == CaptureError::Busy) {
                self.feed.set_status(Status::Trouble(error));
            }
        }
    }

    /// No backend has a read timeout, so a stall shows only as time passing without a good frame.
    fn watch(&mut self, process: &mut Process) -> Result<(), CaptureError> {
        let mut deadline = Instant::now() + self.launcher.opening_limit;
        let mut silence = CaptureError::Stalled;
        while !self.feed.is_closed() {
            self.pass_on_locks(process);
            let report = process.poll()?;
            // Something may already be waiting if it was this process that was held up.
            let overdue = Instant::now() > deadline;
            let limit = match report {
                Some((Report::Frame { .. }, bytes))
                    if silence != CaptureError::Garbled && !self.feed.wants(bytes.len()) =>
                {
                    Some(self.launcher.stall_limit)
                }
                Some((Report::Frame { packing, frames_per_second }, bytes)) => {
                    let shown = self.show(RawFrame { packing, bytes }, frames_per_second);
                    silence = if shown { CaptureError::Stalled } else { CaptureError::Garbled };
                    shown.then_some(self.launcher.stall_limit)
                }
                Some((Report::Trying(camera, mode), _)) => {
                    (self.order.settings.camera, self.trying) = (Some(camera), Some(mode));
                    Some(self.launcher.opening_limit)
                }
                Some((Report::AwaitingPermission, _)) => {
                    self.await_permission();
                    Some(PERMISSION_LIMIT)
                }
                Some((Report::Locking, _)) => {
                    self.is_locking = true;
                    Some(self.launcher.opening_limit)
                }
                Some((Report::Locks(states), _)) => {
                    self.is_locking = false;
                    self.feed.set_lock_states(states);
                    None
                }
                Some((Report::OutOfModes, _)) => {
                    self.order.avoid.clear();
                    return Ok(());
                }
                Some((Report::Cameras(_) | Report::Failed(_), _)) | None => None,
            };
            match limit {
                Some(limit) => deadline = Instant::now() + limit,
                None if overdue => return Err(silence),
                None => {}
            }
        }
        Ok(())
    }

    /// False for a damaged frame, which is dropped.
    fn show(&mut self, frame: RawFrame, frames_per_second: f32) -> bool {
        let Some((picture, camera)) = frame.decode().zip(self.order.settings.camera.clone()) else {
            return false;
        };
        let resolution = [picture.width(), picture.height()];
        self.feed.publish(picture, Status::Live { camera, resolution, frames_per_second });
        (self.proven, self.strikes) = (self.trying, 0);
        true
    }

    /// Once refused, the system answers at once without asking, and the notice should not flicker.
    fn await_permission(&self) {
        if self.feed.status() != Status::Trouble(CaptureError::Denied) {
            self.feed.set_status(Status::AwaitingPermission);
        }
    }

    fn pass_on_locks(&mut self, process: &mut Process) {
        let wanted = self.feed.wanted_locks();
        if wanted != self.order.settings.locks {
            self.order.settings.locks = wanted;
            process.send(&Request::Lock(wanted));
        }
    }
}
