//! Check this computer.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::Ui;
use viewscreen_markers::capture::Status;

use super::PathField;
use crate::doctor::{self, Finding};
use crate::export::Export;
use crate::window::client::{Outbox, Page, SheetContext};
use crate::window::look::{Desktop, theme, widgets};

pub(super) struct DoctorPage {
    findings: Vec<Finding>,
    trying: Option<Receiver<Vec<Finding>>>,
    with_frames: bool,
    path: PathField,
    saved: Option<String>,
}

impl DoctorPage {
    pub(super) fn new() -> Self {
        let path = PathField::for_saving("viewscreen report.html");
        Self { findings: Vec::new(), trying: None, with_frames: false, path, saved: None }
    }

    fn begin(&mut self, ctx: egui::Context, context: SheetContext<'_>) {
        self.findings = vec![
            Finding::new("Graphics", Ok(Desktop::of(&ctx).graphics.unwrap_or("This window is drawn".into()))),
            doctor::data_folder(context.folder),
            doctor::network(&viewscreen_phones::local_addresses()),
        ];
        // The camera that watches the table cannot be opened twice, so it is asked how it does.
        let watched = context.camera.watcher().and_then(|watcher| match watcher.status() {
            ref status @ Status::Live { ref camera, .. } => {
                let frame = watcher.latest().map(|sight| sight.picture.clone());
                Some((
                    camera.clone(),
                    Finding { frame, ..Finding::new(&camera.name, doctor::health(status.clone())) },
                ))
            }
            _ => None,
        });
        let (in_use, finding): (Option<_>, Option<_>) = watched.unzip();
        self.findings.extend(finding);
        let ((sender, receiver), devices) = (channel(), context.camera.devices.clone());
        self.trying = Some(receiver);
        std::thread::spawn(move || {
            let mut listed = devices.list();
            listed.iter_mut().for_each(|listed| listed.retain(|it| Some(&it.id) != in_use.as_ref()));
            if in_use.is_none() || listed.as_ref().is_ok_and(|others| !others.is_empty()) {
                // The sheet may have been closed since.
                _ = sender.send(doctor::cameras(listed, |settings| devices.open(settings)));
            }
            drop(sender);
            ctx.request_repaint();
        });
    }
}

impl Page for DoctorPage {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Check this computer".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, _: &mut Outbox) {
        if self.findings.is_empty() {
            self.begin(ui.ctx().clone(), context);
        }
        match self.trying.as_ref().map(Receiver::try_recv) {
            Some(Ok(cameras)) => self.findings.extend(cameras),
            Some(Err(TryRecvError::Disconnected)) => self.trying = None,
            Some(Err(TryRecvError::Empty)) | None => {}
        }
        for Finding { topic, ok, text, .. } in &self.findings {
            let (verdict, colour) = if *ok { ("fine", theme::GOOD) } else { ("trouble", theme::AMBER) };
            widgets::title(ui, &format!("{topic}: {verdict}"), 20.0, colour);
            widgets::text(ui, text);
        }
        if self.trying.is_some() {
            ui.ctx().request_repaint_after_secs(0.2);
            widgets::hint(ui, "Trying the cameras…");
            return;
        }
        widgets::heading(ui, "Report for a bug");
        widgets::hint(ui, "One page, with these findings and the end of the log. Nothing is sent anywhere.");
        if self.findings.iter().any(|it| it.frame.is_some()) {
            widgets::toggle(ui, &mut self.with_frames, "Include a picture from each camera");
        }
        if let Some(path) = self.path.show(ui, "Save the report") {
            let page = doctor::report(&self.findings, self.with_frames, context.folder);
            let written = Export::Page.write(&path, page.as_bytes());
            self.saved =
                Some(written.map_or_else(|it| it.to_string(), |()| format!("Saved as {}", path.display())));
        }
        self.saved.iter().for_each(|text| _ = widgets::text(ui, text));
    }
}
