//! Where cameras come from.

use std::sync::Arc;

use viewscreen_markers::capture::{self, CameraSettings, CaptureError, FrameSource, ListedCamera};

use crate::window::Window;

pub trait Cameras: Send + Sync {
    /// This can take seconds.
    fn list(&self) -> Result<Vec<ListedCamera>, CaptureError>;
    fn open(&self, settings: CameraSettings) -> FrameSource;
}

struct PluggedIn;

impl Cameras for PluggedIn {
    fn list(&self) -> Result<Vec<ListedCamera>, CaptureError> {
        capture::list_cameras()
    }

    fn open(&self, settings: CameraSettings) -> FrameSource {
        FrameSource::camera(settings)
    }
}

pub(super) fn plugged_in() -> Arc<dyn Cameras> {
    Arc::new(PluggedIn)
}

impl Window {
    /// Offers these in place of the cameras that are plugged in.
    pub fn use_cameras(&mut self, cameras: Arc<dyn Cameras>) {
        self.camera.devices = cameras;
    }
}
