//! Setting the camera up: as a page of a new game, and as a sheet at any time.

use std::sync::Arc;

use egui::{Align, Layout, Ui, vec2};
use viewscreen_engine::{Change, Config};
use viewscreen_host::watch::{Preview, Watcher};
use viewscreen_markers::capture::Status;

use super::sizes::SizesForm;
use super::source_list::SourceList;
use super::verdict;
use super::view::LiveView;
use crate::settings::CameraPrefs;
use crate::window::client::{CameraIntent, Command, Intent, Outbox, Page, SheetContext};
use crate::window::look::{Pill, theme, widgets};

const SIDE_WIDTH: f32 = 360.0;
const NO_CAMERA: &str = "With a camera over the table, discs and lanes appear on the map as you lay them. Without one, place them by hand.";

#[derive(Default)]
pub(crate) struct CameraPanel {
    sources: SourceList,
    view: LiveView,
    sizes: SizesForm,
}

#[derive(Default)]
pub(crate) struct CameraPage(CameraPanel);

impl Page for CameraPage {
    fn title(&self, _: SheetContext<'_>) -> String {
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

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let before = context.client.map_or(&context.settings.group.config, |table| table.state().config());
        let mut config = before.clone();
        self.0.show(ui, context, &mut config, out);
        if config != *before && context.client.is_some() {
            out.push(Change::Configured(Box::new(config)));
        } else if config != *before {
            let mut settings = context.settings.clone();
            settings.group.config = config;
            out.push(Intent::Prefer(Box::new(settings)));
        }
    }
}

impl CameraPanel {
    /// Changes only the Playing Area and the sizes of `config`.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        context: SheetContext<'_>,
        config: &mut Config,
        out: &mut Outbox,
    ) {
        let preview = context.camera.watcher().and_then(Watcher::preview);
        let height = (ui.clip_rect().height().min(ui.content_rect().height() - 110.0) - 12.0).max(200.0);
        let mut prefs = context.settings.camera.clone();
        let picture_width = ui.available_width() - SIDE_WIDTH - 16.0;
        if picture_width < SIDE_WIDTH {
            self.picture(ui, context, preview.as_ref(), config, vec2(ui.available_width(), height * 0.6));
            self.side(ui, context, preview.as_deref(), (config, &mut prefs), out);
        } else {
            ui.horizontal_top(|ui| {
                self.picture(ui, context, preview.as_ref(), config, vec2(picture_width, height));
                ui.add_space(6.0);
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), height),
                    Layout::top_down(Align::Min),
                    |ui| {
                        widgets::scroll(ui, "camera", |ui| {
                            self.side(ui, context, preview.as_deref(), (config, &mut prefs), out)
                        });
                    },
                );
            });
        }
        if prefs != context.settings.camera {
            let mut settings = context.settings.clone();
            settings.camera = prefs;
            out.push(Intent::Prefer(Box::new(settings)));
        }
    }

    fn picture(
        &mut self,
        ui: &mut Ui,
        context: SheetContext<'_>,
        preview: Option<&Arc<Preview>>,
        config: &mut Config,
        room: egui::Vec2,
    ) {
        let (text, colour) = match (context.camera.watcher().map(Watcher::status), preview) {
            (Some(Status::Trouble(error)), _) => (error.to_string(), theme::BAD),
            (_, Some(preview)) => {
                return self.view.show(
                    ui,
                    preview,
                    (context.catalogue, context.client.map(|it| it.game())),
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
        context: SheetContext<'_>,
        preview: Option<&Preview>,
        (config, prefs): (&mut Config, &mut CameraPrefs),
        out: &mut Outbox,
    ) {
        widgets::heading(ui, "Source");
        if context.camera.demo().is_some() {
            widgets::text(ui, "The demo's rendered table.");
        } else {
            self.sources.show(ui, context.camera, prefs, out);
        }
        let Some(watcher) = context.camera.watcher() else { return };
        let preview = preview.filter(|_| !matches!(watcher.status(), Status::Trouble(_)));
        if let Some(preview) = preview {
            let unnamed = preview.sight.table.unnamed.len();
            if unnamed > 0 {
                Command::Teach.button(
                    ui,
                    Pill::new(&format!("Name the unknown discs ({unnamed})")).primary(),
                    out,
                );
            }
            verdict::show(ui, preview, context.client.is_none(), out);
            playing_area(ui, preview, context.client.is_none(), config, out);
        }
        widgets::heading(ui, "During play");
        widgets::row(ui, |ui| {
            widgets::toggle(ui, &mut prefs.keeps_photos, "Keep photos");
            if prefs.keeps_photos {
                widgets::toggle(ui, &mut prefs.with_consoles, "Consoles too");
            }
            prefs.is_muted ^= widgets::toggle(ui, &mut !prefs.is_muted, "Warnings");
            if context.client.is_some() && Pill::new("Look again").pressed(ui) {
                out.extend([Intent::CloseSheet, CameraIntent::LookAgain.into()]);
            }
        });
        widgets::fold(ui, "camera sizes", "Sizes", |ui| self.sizes.show(ui, preview, config, prefs));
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
