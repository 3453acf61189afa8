//! The source of frames that is open, and its watcher.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use egui::Context;
use viewscreen_host::demo::Demo;
use viewscreen_host::watch::Watcher;
use viewscreen_markers::PieceSizes;
use viewscreen_markers::capture::{CameraSettings, CaptureError, FrameSource, ListedCamera};
use viewscreen_markers::vision::Album;
use viewscreen_phones::PhoneCamera;

use crate::settings::Settings;

/// Where cameras come from.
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

pub(crate) struct CameraLink {
    pub(crate) devices: Arc<dyn Cameras>,
    pub(crate) album: Album,
    /// A photo or a folder of frames, which stands in for any camera until the window closes.
    files: Option<PathBuf>,
    open: Option<OpenCamera>,
}

struct OpenCamera {
    choice: CameraChoice,
    watcher: Watcher,
    sizes: PieceSizes,
    demo: Option<Demo>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum CameraChoice {
    /// Without its locks, which change while it runs.
    Device(CameraSettings),
    Files(PathBuf),
    Phone(PhoneCamera),
    Demo,
}

impl CameraLink {
    pub(crate) fn with(files: Option<PathBuf>, album: Album) -> Self {
        Self { devices: Arc::new(PluggedIn), album, files, open: None }
    }

    pub(crate) fn files(&self) -> Option<&PathBuf> {
        self.files.as_ref()
    }

    /// Whether players have named a camera, or pictures to stand in for one.
    pub(crate) fn is_chosen(&self, settings: &Settings) -> bool {
        self.files().is_some() || settings.camera.device.is_some()
    }

    pub(crate) fn use_files(&mut self, files: Option<PathBuf>) {
        // A photo may have been taken again under the same name.
        self.open.take_if(|open| matches!(open.choice, CameraChoice::Files(_)));
        self.files = files;
    }

    pub(crate) fn watcher(&self) -> Option<&Watcher> {
        self.open.as_ref().map(|open| &open.watcher)
    }

    pub(crate) fn demo(&self) -> Option<&Demo> {
        self.open.as_ref()?.demo.as_ref()
    }

    pub(crate) fn demo_mut(&mut self) -> Option<&mut Demo> {
        self.open.as_mut()?.demo.as_mut()
    }

    pub(crate) fn close(&mut self) {
        self.open = None;
    }

    /// Opens what is wanted, unless it is open. Says whether earlier sights no longer hold.
    pub(crate) fn switch_to(
        &mut self,
        wanted: Option<CameraChoice>,
        sizes: PieceSizes,
        ctx: &Context,
    ) -> Result<bool> {
        let has_changed = self.open.as_ref().map(|open| (&open.choice, open.sizes))
            != wanted.as_ref().map(|it| (it, sizes));
        self.open.take_if(|open| Some(&open.choice) != wanted.as_ref());
        match (&mut self.open, wanted) {
            (Some(open), _) => open.sizes = sizes,
            (None, Some(choice)) => self.open = Some(self.start(choice, sizes, ctx.clone())?),
            (None, None) => {}
        }
        Ok(has_changed)
    }

    fn start(&self, choice: CameraChoice, sizes: PieceSizes, ctx: Context) -> Result<OpenCamera> {
        let frames = match &choice {
            CameraChoice::Device(settings) => self.devices.open(settings.clone()),
            CameraChoice::Files(path) => FrameSource::path(path),
            CameraChoice::Phone(camera) => camera.frames.clone(),
            CameraChoice::Demo => FrameSource::supplied(),
        };
        let demo = (choice == CameraChoice::Demo).then(|| Demo::start(frames.clone())).transpose()?;
        let watcher = Watcher::start(frames, sizes, move || ctx.request_repaint());
        Ok(OpenCamera { choice, watcher, sizes, demo })
    }
}
