//! Frames to follow the table by: from files, from the application, or from whatever fills a [`Feed`].

mod camera;
mod doze;
mod error;
mod feed;
mod files;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

pub use camera::{CameraId, CameraSettings, ListedCamera, LockState, LockStates, Locks};
pub use doze::Doze;
pub use error::CaptureError;
pub use feed::Feed;

use crate::Picture;

/// Five frames a second, which is what the tracker expects.
pub const FRAME_INTERVAL: Duration = Duration::from_millis(200);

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
        self.feed().status()
    }

    /// Why each picture of a folder that has been passed over so far could not be read.
    pub fn left_out(&self) -> Vec<CaptureError> {
        self.feed().state().left_out.clone()
    }

    /// Holds the focus or exposure where it now is. Locks are put back after a reconnection.
    pub fn set_locks(&self, locks: Locks) {
        self.feed().state().wanted_locks = locks;
    }

    /// Lets a camera [doze](Doze) while its frames show nothing new.
    pub fn set_idle(&self, is_idle: bool) {
        self.feed().state().doze.is_idle = is_idle;
    }

    pub fn lock_states(&self) -> LockStates {
        self.feed().state().lock_states
    }

    /// Runs `produce` on a thread of its own. It should return once the feed is closed.
    pub fn fed_by(self, produce: impl FnOnce(&Feed) + Send + 'static) -> Self {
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
