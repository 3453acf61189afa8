//! Holding the focus and exposure still, so that a hand over the table does not set them hunting.

use serde::{Deserialize, Serialize};

use super::driver::{Platform, Stream};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Locks {
    pub focus: bool,
    pub exposure: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LockState {
    /// It cannot be locked from here. The camera's own utility may be able to.
    #[default]
    Unavailable,
    Automatic,
    Locked,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LockStates {
    pub focus: LockState,
    pub exposure: LockState,
}

/// A pair of Video4Linux controls. nokhwa's `Focus` and `Exposure` name others, which USB cameras lack.
#[derive(Clone, Copy)]
pub(super) struct Control {
    pub(super) mode_id: u32,
    pub(super) value_id: u32,
    pub(super) manual: i64,
    /// Cameras differ in which they have.
    automatic: &'static [i64],
}

pub(super) const FOCUS: Control =
    Control { mode_id: 0x9a090c, value_id: 0x9a090a, manual: 0, automatic: &[1] };
pub(super) const EXPOSURE: Control =
    Control { mode_id: 0x9a0901, value_id: 0x9a0902, manual: 1, automatic: &[3, 0] };

/// Undoes only the locks that were asked for here, so that settings made elsewhere are left alone.
pub(super) struct Locker {
    platform: Platform,
    held: Locks,
}

impl Locker {
    /// `inherited` are those that an earlier child process may have left on.
    pub(super) fn new(platform: Platform, inherited: Locks) -> Self {
        Self { platform, held: inherited }
    }

    pub(super) fn apply(&mut self, stream: &mut impl Stream, wanted: Locks) -> LockStates {
        // On Windows nokhwa cannot leave automatic mode. On macOS it sends `focusMode:` in place of
        // `setFocusMode:`, which would abort the process.
        if self.platform != Platform::Linux {
            return LockStates::default();
        }
        let held = std::mem::replace(&mut self.held, wanted);
        LockStates {
            focus: FOCUS.apply(stream, held.focus, wanted.focus),
            exposure: EXPOSURE.apply(stream, held.exposure, wanted.exposure),
        }
    }
}

impl Control {
    fn apply(self, stream: &mut impl Stream, held: bool, wanted: bool) -> LockState {
        let Some(mode) = stream.control(self.mode_id) else { return LockState::Unavailable };
        match (mode == self.manual, wanted) {
            (false, true) => self.lock(stream),
            (false, false) => LockState::Automatic,
            (true, false) if held && self.unlock(stream) => LockState::Automatic,
            (true, _) => LockState::Locked,
        }
    }

    /// Some cameras jump to their last manual value, so the automatic one is written back.
    fn lock(self, stream: &mut impl Stream) -> LockState {
        let value = stream.control(self.value_id);
        if !stream.set_control(self.mode_id, self.manual) {
            return LockState::Unavailable;
        }
        if let Some(value) = value {
            stream.set_control(self.value_id, value);
        }
        LockState::Locked
    }

    fn unlock(self, stream: &mut impl Stream) -> bool {
        self.automatic.iter().any(|&mode| stream.set_control(self.mode_id, mode))
    }
}
