//! Frames from a webcam.
//!
//! A camera's driver can hang or abort, so it runs in a child process that is watched and restarted.

mod child;
mod driver;
#[cfg(test)]
mod fake;
mod faults;
#[cfg(target_os = "linux")]
mod linux;
mod locks;
#[cfg(any(test, target_os = "macos"))]
mod macos;
mod modes;
mod pixels;
mod process;
mod supervisor;
#[cfg(test)]
mod tests;
#[cfg(windows)]
mod windows;
mod wire;

use process::Launcher;
use viewscreen_markers::capture::{CameraSettings, CaptureError, FrameSource, ListedCamera};

/// Given this as its only argument, the application must call [`run_child`].
pub const CHILD_SUBCOMMAND: &str = "capture-child";

/// Serves the parent process over standard input and output.
pub fn run_child() -> ! {
    cfg_select! {
        target_os = "linux" => { child::serve(linux::Video4Linux) }
        target_os = "macos" => { child::serve(macos::AvFoundation) }
        windows => { child::serve(windows::MediaFoundation) }
    }
}

/// The cameras now plugged in. This can take seconds, so keep it off the window's thread.
pub fn list() -> Result<Vec<ListedCamera>, CaptureError> {
    supervisor::list(&Launcher::this_program())
}

/// Keeps trying the camera until it works. Dropping the source's last clone releases it.
pub fn open(settings: CameraSettings) -> FrameSource {
    open_through(Launcher::this_program(), settings)
}

fn open_through(launcher: Launcher, settings: CameraSettings) -> FrameSource {
    let source = FrameSource::supplied();
    source.set_locks(settings.locks);
    source.fed_by(move |feed| supervisor::run(&launcher, settings, feed))
}
