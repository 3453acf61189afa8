//! Sheets: panels that open over the screen for one job, and close with Escape.

mod ask;
mod checklist;
mod component;
mod disc_form;
mod file;
pub(crate) mod house_rules;
mod menu;
mod player;
mod print;
mod reference;
pub(crate) mod rules;
mod ruling;
mod tray;

use std::path::Path;

pub(super) use component::ComponentPage;
use egui::{Align2, Color32, Id, Modal, ScrollArea, Stroke, Ui, vec2};
pub(crate) use file::PathField;
use viewscreen_engine::{Catalogue, FactionId, Order};

use super::command::Command;
use super::intent::{Intent, Outbox};
use super::look::{Icon, Pill, theme, widgets};
use super::table::Table;
use crate::settings::Settings;

/// What a sheet may read.
#[derive(Clone, Copy)]
pub(crate) struct Around<'a> {
    /// None away from a game.
    pub(crate) table: Option<&'a Table>,
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) settings: &'a Settings,
    pub(crate) folder: &'a Path,
    pub(crate) camera: &'a super::camera::Camera,
}

/// The contents of one kind of sheet.
pub(crate) trait Page {
    fn title(&self, around: Around<'_>) -> String;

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

    fn show(&mut self, ui: &mut Ui, around: Around<'_>, out: &mut Outbox);

    /// Whether it has buttons that stay in view under whatever scrolls.
    fn has_foot(&self) -> bool {
        false
    }

    fn foot(&mut self, _: &mut Ui, _: Around<'_>, _: &mut Outbox) {}
}

pub(crate) struct Sheet(Box<dyn Page>);

impl Sheet {
    pub(crate) fn of(page: impl Page + 'static) -> Self {
        Self(Box::new(page))
    }

    /// The judge's word on an order, with the way to overrule it or to check what it depends on.
    pub(crate) fn ruling(order: Order) -> Self {
        Self::of(ruling::Ruling::of(order))
    }

    /// The Reference, with these words looked up.
    pub(crate) fn reference(words: &str) -> Self {
        Self::of(reference::Reference::about(words))
    }

    pub(crate) fn player(faction: FactionId) -> Self {
        Self::of(player::PlayerPage::of(faction))
    }

    pub(super) fn shows_camera(&self) -> bool {
        self.0.shows_camera()
    }

    pub(super) fn lays_out_pieces(&self) -> bool {
        self.0.lays_out_pieces()
    }

    pub(super) fn show(&mut self, ui: &Ui, around: Around<'_>, out: &mut Outbox) {
        let (screen, title) = (ui.content_rect().size(), self.0.title(around));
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
            area.auto_shrink([false, !self.0.is_tall()]).show(ui, |ui| self.0.show(ui, around, out));
            if self.0.has_foot() {
                widgets::row(ui, |ui| self.0.foot(ui, around, out));
            }
            is_closed
        });
        if shown.inner || shown.backdrop_response.clicked() {
            out.push(Intent::CloseSheet);
        }
    }
}

/// The sheet that a command opens, if it opens one here.
pub(super) fn opened_by(command: Command, table: Option<&Table>) -> Option<Sheet> {
    Some(match command {
        Command::Menu => Sheet::of(menu::MainMenu),
        Command::Shortcuts => Sheet::of(menu::Shortcuts),
        Command::Preferences => Sheet::of(menu::Preferences),
        Command::Search => Sheet::of(reference::Reference::default()),
        Command::Camera => Sheet::of(super::camera::CameraPage::default()),
        Command::Print => Sheet::of(print::PrintPage::new()),
        Command::OpenFile => Sheet::of(file::FilePage::open()),
        Command::AddComponent => Sheet::of(ComponentPage::new(table)),
        Command::SaveAs => Sheet::of(file::FilePage::save_as(table?)),
        Command::Dice => table.map(|_| Sheet::of(tray::Tray))?,
        Command::Battle => Sheet::of(ask::AskPage::battles(table?.desk.actor)),
        Command::MayI => Sheet::of(ask::AskPage::anything(table?.desk.actor)),
        Command::GameRules => Sheet::of(rules::RulesPage::of(table?.state().config())),
        Command::PackAway => table.map(|_| Sheet::of(super::assist::PackAway::default()))?,
        Command::Join => table.map(|_| Sheet::of(super::assist::Join::default()))?,
        Command::Checklist => table.map(|_| Sheet::of(checklist::Checklist::default()))?,
        _ => return None,
    })
}
