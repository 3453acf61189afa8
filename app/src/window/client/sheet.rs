//! Sheets: panels that open over the screen for one job, and close with Escape.

use std::path::Path;

use egui::{Align2, Color32, Id, Modal, ScrollArea, Stroke, Ui, vec2};
use viewscreen_engine::Catalogue;

use super::{CameraLink, Client, Intent, Outbox};
use crate::settings::Settings;
use crate::window::look::{Icon, Pill, theme, widgets};

/// What a sheet may read.
#[derive(Clone, Copy)]
pub(crate) struct SheetContext<'a> {
    /// None away from a game.
    pub(crate) client: Option<&'a Client>,
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) settings: &'a Settings,
    pub(crate) folder: &'a Path,
    pub(crate) camera: &'a CameraLink,
}

/// The contents of one kind of sheet.
pub(crate) trait Page: Send {
    fn title(&self, context: SheetContext<'_>) -> String;

    fn width(&self) -> f32 {
        620.0
    }

    /// Whether it takes the whole height, so that it does not jump as its contents change.
    fn is_tall(&self) -> bool {
        false
    }

    /// Whether the camera must be on for it, even away from a game.
    fn shows_camera(&self) -> bool {
        false
    }

    /// Whether players put pieces on the table from it, so that the map must not follow the table meanwhile.
    fn lays_out_pieces(&self) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox);

    /// Whether it has buttons that stay in view under whatever scrolls.
    fn has_foot(&self) -> bool {
        false
    }

    fn foot(&mut self, _: &mut Ui, _: SheetContext<'_>, _: &mut Outbox) {}
}

pub(crate) struct Sheet(Box<dyn Page>);

impl Sheet {
    pub(crate) fn of(page: impl Page + 'static) -> Self {
        Self(Box::new(page))
    }

    pub(crate) fn shows_camera(&self) -> bool {
        self.0.shows_camera()
    }

    pub(crate) fn lays_out_pieces(&self) -> bool {
        self.0.lays_out_pieces()
    }

    pub(crate) fn show(&mut self, ui: &Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let (screen, title) = (ui.content_rect().size(), self.0.title(context));
        let frame = widgets::panel().inner_margin(16).corner_radius(20).stroke(Stroke::new(1.0, theme::LINE));
        let id = Id::unique(("sheet", &title));
        // Hung from the top, so that its buttons stay put as it grows.
        let top = if self.0.is_tall() || screen.y < 700.0 { 14.0 } else { screen.y * 0.06 };
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, top));
        let modal = Modal::new(id).area(area.fade_in(false).accessible_name(title.clone()));
        let shown = modal.frame(frame).backdrop_color(Color32::from_black_alpha(170)).show(ui, |ui| {
            ui.set_width(self.0.width().min(screen.x - 56.0));
            let close = |ui: &mut Ui| Pill::round(Icon::Close, "Close").pressed(ui);
            let (_, is_closed) =
                widgets::split(ui, |ui| widgets::title(ui, &title, 30.0, theme::AMBER), close);
            let height = (screen.y - top - if self.0.has_foot() { 140.0 } else { 94.0 }).max(80.0);
            let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            area.auto_shrink([false, !self.0.is_tall()]).show(ui, |ui| self.0.show(ui, context, out));
            if self.0.has_foot() {
                widgets::row(ui, |ui| self.0.foot(ui, context, out));
            }
            is_closed
        });
        if shown.inner || shown.backdrop_response.clicked() {
            out.push(Intent::CloseSheet);
        }
    }
}
