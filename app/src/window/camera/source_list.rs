//! Choosing a camera, a photo or neither, and the camera's own settings.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use egui::Ui;
use viewscreen_host::watch::Watcher;
use viewscreen_markers::capture::{CameraSettings, CaptureError, ListedCamera, LockState, Status};

use crate::settings::CameraPrefs;
use crate::window::client::{CameraIntent, CameraLink, Cameras, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::sheets::PathField;

type Listing = Result<Vec<ListedCamera>, CaptureError>;

#[derive(Default)]
pub(super) struct SourceList {
    asked: Option<Receiver<Listing>>,
    listing: Option<Listing>,
    photo: Option<PathField>,
}

impl SourceList {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        camera: &CameraLink,
        prefs: &mut CameraPrefs,
        out: &mut Outbox,
    ) {
        let asked = self.asked.get_or_insert_with(|| ask(Arc::clone(&camera.devices), ui.ctx().clone()));
        self.listing = asked.try_recv().ok().or(self.listing.take());
        let (has_files, mut device) = (camera.files().is_some(), None);
        let chosen = prefs.device.clone().filter(|_| !has_files);
        widgets::row(ui, |ui| {
            for listed in self.listing.iter().flatten().flatten() {
                let is_chosen = chosen.as_ref().and_then(|it| it.camera.as_ref()) == Some(&listed.id);
                if ui
                    .push_id(listed.id.index, |ui| Pill::new(&listed.id.name).selected(is_chosen).pressed(ui))
                    .inner
                {
                    let camera = Some(listed.id.clone());
                    device = Some(Some(CameraSettings { camera, ..chosen.clone().unwrap_or_default() }));
                }
            }
            if Pill::new("A photo").selected(has_files).pressed(ui) {
                self.photo = Some(PathField::for_opening());
            }
            if Pill::new("No camera").selected(!has_files && chosen.is_none()).pressed(ui) {
                device = Some(None);
            }
            if Pill::round(Icon::Turn, "Look for cameras again").enabled(self.listing.is_some()).pressed(ui) {
                (self.asked, self.listing) = (None, None);
                ui.request_repaint();
            }
        });
        if let Some(device) = device {
            (prefs.device, self.photo) = (device, None);
            out.push(CameraIntent::UseFiles(None));
        }
        if let Some(path) = self.photo.as_mut().and_then(|field| field.show(ui, "Use this photo")) {
            self.photo = None;
            out.push(CameraIntent::UseFiles(Some(path)));
        }
        match (camera.watcher(), prefs.device.as_mut().filter(|_| !has_files)) {
            (Some(watcher), Some(device)) => settings(ui, watcher, device),
            (Some(_), None) => {}
            (None, _) => self.tell_of_listing(ui),
        }
    }

    fn tell_of_listing(&self, ui: &mut Ui) {
        match &self.listing {
            None => _ = widgets::hint(ui, "Looking for cameras."),
            Some(Err(error)) => _ = widgets::coloured(ui, &error.to_string(), theme::AMBER),
            Some(Ok(cameras)) if cameras.is_empty() => {
                _ = widgets::hint(ui, &CaptureError::NoCamera.to_string())
            }
            Some(Ok(cameras)) => {
                for (name, problem) in
                    cameras.iter().filter_map(|it| Some((&it.id.name, it.problem.as_ref()?)))
                {
                    widgets::coloured(ui, &format!("{name}: {problem}"), theme::AMBER);
                }
            }
        }
    }
}

/// The resolution is on offer while the camera is in trouble too, since a lower one may be the cure.
fn settings(ui: &mut Ui, watcher: &Watcher, device: &mut CameraSettings) {
    widgets::select(ui, &mut device.max_height_px, [(2160, "Up to 4K"), (1080, "1080p"), (720, "720p")]);
    let Status::Live { resolution: [width, height], frames_per_second, .. } = watcher.status() else {
        return;
    };
    widgets::hint(ui, &format!("{width} × {height} at {frames_per_second:.0} frames a second"));
    let states = watcher.source().lock_states();
    let locks = [
        (states.focus, &mut device.locks.focus, "Lock focus"),
        (states.exposure, &mut device.locks.exposure, "Lock exposure"),
    ];
    widgets::row(ui, |ui| {
        for (_, is_locked, label) in locks.into_iter().filter(|(state, ..)| *state != LockState::Unavailable)
        {
            widgets::toggle(ui, is_locked, label);
        }
    });
    if [states.focus, states.exposure].contains(&LockState::Unavailable) {
        widgets::hint(ui, "A lock that is not offered here may be in the camera's own utility.");
    }
}

fn ask(devices: Arc<dyn Cameras>, ctx: egui::Context) -> Receiver<Listing> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        if sender.send(devices.list()).is_ok() {
            ctx.request_repaint();
        }
    });
    receiver
}
