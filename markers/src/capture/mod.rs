//! Frames for the window: from a camera, from files, or supplied by the application.
//!
//! A camera's driver can hang or abort, so it runs in a child process that is watched and restarted.

mod child;
mod driver;
mod error;
#[cfg(test)]
mod fake;
mod feed;
mod files;
#[cfg(target_os = "linux")]
mod linux;
mod locks;
mod modes;
mod native;
mod pixels;
mod process;
mod supervisor;
#[cfg(test)]
mod tests;
mod trimmer;
mod wire;

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

pub use error::CaptureError;
use feed::Feed;
pub use locks::{LockState, LockStates, Locks};
use process::Launcher;
use serde::{Deserialize, Serialize};

use crate::Picture;

/// Given this as its only argument, the application must call [`run_child`].
pub const CHILD_SUBCOMMAND: &str = "capture-child";

/// Five frames a second, which is what the tracker expects.
const FRAME_INTERVAL: Duration = Duration::from_millis(200);

/// Serves the parent process over standard input and output.
pub fn run_child() -> ! {
    child::serve(native::Native)
}

/// The cameras now plugged in. This can take seconds, so keep it off the window's thread.
pub fn list_cameras() -> Result<Vec<ListedCamera>, CaptureError> {
    supervisor::list(&Launcher::this_program())
}

/// A camera is found again by its name, since its index can change when it is plugged back in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CameraId {
    pub name: String,
    /// Tells apart two cameras of one name.
    pub index: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedCamera {
    pub id: CameraId,
    /// Why it will not open, where that is known without trying.
    pub problem: Option<CaptureError>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CameraSettings {
    /// `None` takes the first camera, and then keeps to it.
    pub camera: Option<CameraId>,
    /// The largest picture no taller than this is preferred.
    pub max_height_px: u32,
    pub locks: Locks,
}

impl Default for CameraSettings {
    fn default() -> Self {
        Self { camera: None, max_height_px: 2160, locks: Locks::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Starting,
    /// The system is asking the user whether the camera may be used.
    AwaitingPermission,
    Live {
        camera: CameraId,
        resolution: [usize; 2],
        /// The camera's own rate, as measured. It drops in poor light.
        frames_per_second: f32,
    },
    /// Frames come from files, or from [`FrameSource::supply`].
    Playing,
    /// A camera is tried again until it works. Files are not.
    Trouble(CaptureError),
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub picture: Picture,
    pub at: Instant,
}

/// Five frames a second, of which only the newest is kept. Clones share one source, so the window can
/// show its status while another thread takes the frames; dropping the last clone releases the camera.
#[derive(Clone)]
pub struct FrameSource(Arc<Owner>);

struct Owner(Arc<Feed>);

impl Drop for Owner {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl FrameSource {
    pub fn camera(settings: CameraSettings) -> Self {
        Self::camera_through(Launcher::this_program(), settings)
    }

    /// A picture, or a folder of frames played in natural order with none skipped. The last one then repeats.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path: PathBuf = path.into();
        Self::supplied().fed_by(move |feed| files::play(&path, feed))
    }

    /// A source that repeats the last picture given to [`Self::supply`].
    pub fn supplied() -> Self {
        Self(Arc::new(Owner(Arc::default())))
    }

    pub fn supply(&self, picture: Picture) {
        self.feed().publish_still(picture);
    }

    /// Has a supplied source report what a camera would, to stand in for one.
    pub fn report(&self, status: Status, lock_states: LockStates) {
        let mut state = self.feed().state();
        (state.status, state.lock_states) = (status, lock_states);
    }

    /// Waits for a frame that has not been taken yet.
    pub fn next_frame(&self, timeout: Duration) -> Option<Frame> {
        self.feed().take(timeout)
    }

    pub fn status(&self) -> Status {
        self.feed().state().status.clone()
    }

    /// Why each picture of a folder that has been passed over so far could not be read.
    pub fn left_out(&self) -> Vec<CaptureError> {
        self.feed().state().left_out.clone()
    }

    /// Holds the focus or exposure where it now is. Locks are put back after a reconnection.
    pub fn set_locks(&self, locks: Locks) {
        self.feed().state().wanted_locks = locks;
    }

    pub fn lock_states(&self) -> LockStates {
        self.feed().state().lock_states
    }

    fn camera_through(launcher: Launcher, settings: CameraSettings) -> Self {
        let source = Self::supplied();
        source.set_locks(settings.locks);
        source.fed_by(move |feed| supervisor::run(&launcher, settings, feed))
    }

    fn fed_by(self, produce: impl FnOnce(&Feed) + Send + 'static) -> Self {
        let feed = Arc::clone(&self.0.0);
        if let Err(error) = thread::Builder::new().name("frame source".into()).spawn(move || produce(&feed)) {
            self.feed().set_status(Status::Trouble(CaptureError::CannotStart(error.to_string())));
        }
        self
    }

    fn feed(&self) -> &Feed {
        &self.0.0
    }
}
