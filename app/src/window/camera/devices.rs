//! Where cameras come from.

use std::sync::Arc;

use viewscreen_markers::capture::{CameraSettings, CaptureError, FrameSource, ListedCamera};

use crate::window::Window;

pub trait Cameras: Send + Sync {
    /// This can take seconds.
    fn list(&self) -> Result<Vec<ListedCamera>, CaptureError>;
    fn open(&self, settings: CameraSettings) -> FrameSource;
}

struct PluggedIn;

impl Cameras for PluggedIn {
    fn list(&self) -> Result<Vec<ListedCamera>, CaptureError> {
        viewscreen_camera::list()
    }

    fn open(&self, settings: CameraSettings) -> FrameSource {
        viewscreen_camera::open(settings)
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
