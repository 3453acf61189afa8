//! Setting the camera up: as a page of a new game, and as a sheet at any time.

use std::sync::Arc;

use egui::{Align, Layout, Ui, vec2};
use viewscreen_engine::{Change, Config};
use viewscreen_markers::capture::{LockState, Status};
use viewscreen_markers::vision::{SheetMarker, measure_pieces};

use super::CameraIntent;
use super::source_list::SourceList;
use super::view::LiveView;
use crate::settings::{CameraPrefs, MARKER_PERCENT};
use crate::table::{Preview, Watcher, measured_sizes, piece_sizes};
use crate::window::command::Command;
use crate::window::intent::{Intent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::sheets::{Around, Page, rules};

const SIDE_WIDTH: f32 = 360.0;
const NO_CAMERA: &str = "With a camera over the table, discs and lanes appear on the map as you lay them. Without one, place them by hand.";

#[derive(Default)]
pub(crate) struct CameraPanel {
    sources: SourceList,
    view: LiveView,
    /// What the last measurement came to.
    measured: Option<&'static str>,
}

#[derive(Default)]
pub(crate) struct CameraPage(CameraPanel);

impl Page for CameraPage {
    fn title(&self, _: Around<'_>) -> String {
        "Camera".to_owned()
    }

    fn width(&self) -> f32 {
        1400.0
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn shows_camera(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, around: Around<'_>, out: &mut Outbox) {
        let before = around.table.map_or(&around.settings.group.config, |table| table.state().config());
        let mut config = before.clone();
        self.0.show(ui, around, &mut config, out);
        if config != *before && around.table.is_some() {
            out.push(Change::Configured(Box::new(config)));
        } else if config != *before {
            let mut settings = around.settings.clone();
            settings.group.config = config;
            out.push(Intent::Prefer(Box::new(settings)));
        }
    }
}

impl CameraPanel {
    /// Changes only the Playing Area and the sizes of `config`.
    pub(crate) fn show(&mut self, ui: &mut Ui, around: Around<'_>, config: &mut Config, out: &mut Outbox) {
        let preview = around.camera.watcher().and_then(Watcher::preview);
        let height = (ui.clip_rect().height().min(ui.content_rect().height() - 110.0) - 12.0).max(200.0);
        let mut prefs = around.settings.camera.clone();
        let picture_width = ui.available_width() - SIDE_WIDTH - 16.0;
        if picture_width < SIDE_WIDTH {
            self.picture(ui, around, preview.as_ref(), config, vec2(ui.available_width(), height * 0.6));
            self.side(ui, around, preview.as_deref(), (config, &mut prefs), out);
        } else {
            ui.horizontal_top(|ui| {
                self.picture(ui, around, preview.as_ref(), config, vec2(picture_width, height));
                ui.add_space(6.0);
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), height),
                    Layout::top_down(Align::Min),
                    |ui| {
                        widgets::scroll(ui, "camera", |ui| {
                            self.side(ui, around, preview.as_deref(), (config, &mut prefs), out)
                        });
                    },
                );
            });
        }
        if prefs != around.settings.camera {
            let mut settings = around.settings.clone();
            settings.camera = prefs;
            out.push(Intent::Prefer(Box::new(settings)));
        }
    }

    fn picture(
        &mut self,
        ui: &mut Ui,
        around: Around<'_>,
        preview: Option<&Arc<Preview>>,
        config: &mut Config,
        room: egui::Vec2,
    ) {
        let (text, colour) = match (around.camera.watcher().map(Watcher::status), preview) {
            (Some(Status::Trouble(error)), _) => (error.to_string(), theme::BAD),
            (_, Some(preview)) => {
                return self.view.show(
                    ui,
                    preview,
                    (around.catalogue, around.table.map(|it| it.game())),
                    config,
                    room,
                );
            }
            (Some(Status::AwaitingPermission), _) => {
                ("Allow Viewscreen to use the camera.".to_owned(), theme::AMBER)
            }
            (Some(_), _) => ("Waiting for a picture.".to_owned(), theme::DIM),
            (None, _) => (NO_CAMERA.to_owned(), theme::DIM),
        };
        let (rect, _) = ui.allocate_exact_size(room, egui::Sense::hover());
        ui.painter().rect_filled(rect, theme::ROUND, theme::SPACE);
        let middle = rect.shrink2(vec2(rect.width() * 0.15, 0.0)).with_min_y(rect.center().y - 50.0);
        widgets::region(ui, "no picture", middle, |ui| widgets::title(ui, &text, 24.0, colour));
    }

    fn side(
        &mut self,
        ui: &mut Ui,
        around: Around<'_>,
        preview: Option<&Preview>,
        (config, prefs): (&mut Config, &mut CameraPrefs),
        out: &mut Outbox,
    ) {
        widgets::heading(ui, "Source");
        if around.camera.is_demo() {
            widgets::text(ui, "The demo's rendered table.");
        } else {
            self.sources.show(ui, around.camera, prefs, out);
        }
        let Some(watcher) = around.camera.watcher() else { return };
        device(ui, watcher, prefs);
        if let Some(preview) = preview {
            verdict(ui, preview, around.table.is_none(), out);
            playing_area(ui, preview, around.table.is_none(), config, out);
        }
        widgets::heading(ui, "During play");
        widgets::row(ui, |ui| {
            widgets::toggle(ui, &mut prefs.keeps_photos, "Keep photos");
            if prefs.keeps_photos {
                widgets::toggle(ui, &mut prefs.with_consoles, "Consoles too");
            }
            prefs.is_muted ^= widgets::toggle(ui, &mut !prefs.is_muted, "Warnings");
            if around.table.is_some() && Pill::new("Look again").pressed(ui) {
                out.extend([Intent::CloseSheet, CameraIntent::LookAgain.into()]);
            }
        });
        widgets::fold(ui, "camera sizes", "Sizes", |ui| self.sizes(ui, preview, config, prefs));
    }

    fn sizes(
        &mut self,
        ui: &mut Ui,
        preview: Option<&Preview>,
        config: &mut Config,
        prefs: &mut CameraPrefs,
    ) {
        rules::sizes(ui, config);
        let label = "Markers printed at, %";
        let by = widgets::stepper(ui, label, label, (Icon::Fit, theme::SKY), prefs.marker_percent);
        prefs.marker_percent = widgets::stepped(prefs.marker_percent, by.unwrap_or(0), MARKER_PERCENT);
        let Some((sight, view)) = preview.and_then(|it| Some((&it.sight, it.sight.view.as_ref()?))) else {
            return;
        };
        let sizes = piece_sizes(config.sizes, prefs.module_mm());
        let measure = || measure_pieces(view, &sight.table, &sizes);
        let unclear =
            "No disc's edge stands out. Lay a few discs and lanes in view, on a cloth of another shade.";
        widgets::row(ui, |ui| {
            if Pill::new("Measure the pieces").pressed(ui) {
                let measured = measure();
                config.sizes = measured_sizes(measured.applied_to(sizes));
                self.measured = Some(
                    measured.disc_diameter_mm.map_or(unclear, |_| "Measured against the markers' size."),
                );
            }
            if Pill::new("Measure the markers").pressed(ui) {
                let module_mm = measure().module_mm(&sizes);
                module_mm.into_iter().for_each(|mm| prefs.set_module_mm(mm));
                self.measured = Some(module_mm.map_or(unclear, |_| "Measured against the disc diameter."));
            }
        });
        self.measured.map(|outcome| widgets::hint(ui, outcome));
    }
}

fn device(ui: &mut Ui, watcher: &Watcher, prefs: &mut CameraPrefs) {
    let (Status::Live { resolution: [width, height], frames_per_second, .. }, Some(device)) =
        (watcher.status(), &mut prefs.device)
    else {
        return;
    };
    widgets::hint(ui, &format!("{width} × {height} at {frames_per_second:.0} frames a second"));
    widgets::select(ui, &mut device.max_height_px, [(2160, "Up to 4K"), (1080, "1080p"), (720, "720p")]);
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
        widgets::hint(ui, "What cannot be locked from here may be in the camera's own utility.");
    }
}

fn verdict(ui: &mut Ui, preview: &Preview, is_before_game: bool, out: &mut Outbox) {
    let (table, sheet) = (&preview.sight.table, &preview.sheet);
    let graded = |grade| sheet.markers.iter().filter(|(_, it)| *it == grade).count();
    let is_testing = graded(SheetMarker::Missing) < sheet.markers.len();
    widgets::heading(ui, if is_testing { "Test sheet" } else { "What it reads" });
    if sheet.passed {
        widgets::card(ui, theme::GOOD, |ui| {
            widgets::title(ui, "Pass: all five are clear", 24.0, theme::GOOD)
        });
    } else if is_testing {
        let [clear, marginal, missing] =
            [SheetMarker::Clear, SheetMarker::Marginal, SheetMarker::Missing].map(graded);
        let text = format!("Fail: {clear} clear, {marginal} marginal, {missing} missing");
        widgets::card(ui, theme::BAD, |ui| widgets::title(ui, &text, 24.0, theme::BAD));
    } else {
        let lanes = table.laid_lanes().count() + table.open_lanes.len();
        widgets::title(ui, &format!("Discs {} · Lanes {lanes}", table.discs.len()), 24.0, theme::TEXT);
    }
    let mut said: Vec<String> = Vec::new();
    for advice in sheet.advice.iter().chain(&preview.advice).map(ToString::to_string) {
        if !said.contains(&advice) {
            widgets::coloured(ui, &advice, theme::AMBER);
            said.push(advice);
        }
    }
    if is_before_game && table.discs.is_empty() {
        widgets::hint(
            ui,
            "Lay the test sheet's five markers in the corners and the middle of the Playing Area.",
        );
        Command::Print.button(ui, Pill::new("Print the test sheet"), out);
    }
}

fn playing_area(ui: &mut Ui, preview: &Preview, is_before_game: bool, config: &mut Config, out: &mut Outbox) {
    if preview.sight.table.mapping.is_none() {
        return;
    }
    widgets::heading(ui, "Playing Area");
    if config.area.is_some() {
        widgets::hint(ui, "Drag its corners or its middle in the picture. Discs beside it are ignored.");
    } else if Pill::new("Give it an edge").pressed(ui) {
        config.area = Some(viewscreen_engine::Area::MAT);
    }
    let fitted = preview.sight.area_of_test_sheet().filter(|_| is_before_game);
    if let Some((area, anchors)) = fitted.filter(|_| Pill::new("Fit it to the test markers").pressed(ui)) {
        config.area = Some(area);
        out.push(CameraIntent::Anchor(anchors));
    }
}
