//! Holding the focus and exposure still, so that a hand over the table does not set them hunting.
//!
//! nokhwa cannot do this. On Windows it keeps a control automatic whatever it is set to, on macOS it sends
//! `focusMode:` for `setFocusMode:`, and on Linux it reads every control to get at one. So each system is asked directly.

#[cfg(target_os = "macos")]
pub(crate) mod av_foundation;
#[cfg(windows)]
pub(crate) mod media_foundation;
#[cfg(any(test, target_os = "linux"))]
pub(crate) mod video4linux;

use viewscreen_markers::capture::{LockState, LockStates, Locks};

#[derive(Clone, Copy)]
pub(crate) enum Setting {
    Focus,
    Exposure,
}

/// One camera's automatic settings. Any call may hang, panic or abort.
pub(crate) trait Controls {
    /// `None` if the camera cannot hold it.
    fn is_locked(&self, setting: Setting) -> Option<bool>;
    /// Holds it at its present value, or lets it go. `None` if the camera refuses.
    fn set_locked(&self, setting: Setting, is_locked: bool) -> Option<()>;
}

/// Undoes only the locks that were asked for here, so that settings made elsewhere are left alone.
pub(crate) struct Locker {
    held: Locks,
}

impl Locker {
    /// `inherited` are those that an earlier child process may have left on.
    pub(crate) fn new(inherited: Locks) -> Self {
        Self { held: inherited }
    }

    pub(crate) fn apply(&mut self, controls: Option<&dyn Controls>, wanted: Locks) -> LockStates {
        let held = std::mem::replace(&mut self.held, wanted);
        controls.map_or_else(LockStates::default, |controls| LockStates {
            focus: switch(controls, Setting::Focus, held.focus, wanted.focus),
            exposure: switch(controls, Setting::Exposure, held.exposure, wanted.exposure),
        })
    }
}

fn switch(controls: &dyn Controls, setting: Setting, is_held: bool, is_wanted: bool) -> LockState {
    match (controls.is_locked(setting), is_wanted) {
        (Some(false), true) if controls.set_locked(setting, true).is_some() => LockState::Locked,
        (None, _) | (Some(false), true) => LockState::Unavailable,
        (Some(false), false) => LockState::Automatic,
        (Some(true), false) if is_held && controls.set_locked(setting, false).is_some() => {
            LockState::Automatic
        }
        (Some(true), _) => LockState::Locked,
    }
}
