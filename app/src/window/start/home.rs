//! The first screen.

use egui::{Align2, CornerRadius, Rect, Ui, vec2};
use viewscreen_engine::Catalogue;

use crate::settings::Settings;
use crate::window::client::{Command, Intent, Outbox};
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};
use crate::window::map;

const NOTICE: &str = "An unofficial fan tool. Star Trek: Ascendancy and its marks belong to their owners.";

/// Gives the rectangle for notices.
pub(crate) fn home(ui: &mut Ui, settings: &Settings, catalogue: &Catalogue, out: &mut Outbox) -> Rect {
    let inside = bulkhead(ui);
    let size = vec2(inside.width().min(900.0) - 32.0, inside.height().min(560.0) - 24.0);
    widgets::region(ui, "home", Rect::from_center_size(inside.center(), size), |ui| {
        widgets::scroll(ui, "home", |ui| {
            widgets::title(ui, "VIEWSCREEN", (size.y * 0.17).clamp(40.0, 92.0), theme::AMBER);
            widgets::title(ui, "A table companion for Star Trek: Ascendancy", 26.0, theme::TEXT);
            ui.add_space(18.0);
            widgets::columns(ui, 2, |ui, column| match column {
                0 => actions(ui, out),
                _ => recent(ui, settings, catalogue, out),
            });
            ui.add_space(18.0);
            widgets::hint(ui, NOTICE);
        });
    });
    inside
}

/// The frame round the screen. Gives the window onto the stars inside it.
fn bulkhead(ui: &Ui) -> Rect {
    let (whole, painter) = (ui.max_rect(), ui.painter());
    let (side, top) = ((whole.width() * 0.1).min(150.0), (whole.height() * 0.04).min(28.0));
    let inside = Rect::from_min_max(whole.min + vec2(side + 6.0, top + 6.0), whole.max);
    let elbow = Rect::from_min_size(whole.min, vec2(whole.width() * 0.45, whole.height() * 0.34));
    painter.rect_filled(elbow, CornerRadius { nw: 70, ..CornerRadius::same(3) }, theme::AMBER);
    let hollow = Rect::from_min_max(inside.min - vec2(6.0, 6.0), elbow.max + vec2(2.0, 2.0));
    painter.rect_filled(hollow, CornerRadius { nw: 20, ..CornerRadius::ZERO }, theme::GROUND);
    for (from, to, colour) in
        [(0.45, 0.53, theme::PEACH), (0.53, 0.88, theme::LILAC), (0.88, 1.0, theme::SKY)]
    {
        let x = |share: f32| whole.left() + whole.width() * share;
        let end = if to == 1.0 { 14 } else { 3 };
        let block = Rect::from_x_y_ranges(x(from) + 6.0..=x(to), whole.top()..=whole.top() + top);
        painter.rect_filled(block, CornerRadius { nw: 3, sw: 3, ne: end, se: end }, colour);
    }
    for (from, to, colour) in
        [(0.34, 0.46, theme::PEACH), (0.46, 0.82, theme::LILAC), (0.82, 1.0, theme::SKY)]
    {
        let y = |share: f32| whole.top() + whole.height() * share;
        let block = Rect::from_x_y_ranges(whole.left()..=whole.left() + side, y(from) + 6.0..=y(to));
        painter.rect_filled(
            block,
            CornerRadius { sw: if to == 1.0 { 40 } else { 3 }, ..CornerRadius::same(3) },
            colour,
        );
    }
    let corner = whole.left_bottom() + vec2(side - 8.0, -6.0);
    painter.text(
        corner,
        Align2::RIGHT_BOTTOM,
        env!("CARGO_PKG_VERSION"),
        theme::display(16.0),
        theme::GROUND,
    );
    map::paint_stars(painter, inside);
    inside
}

fn actions(ui: &mut Ui, out: &mut Outbox) {
    widgets::heading(ui, "Begin");
    Command::NewGame.button(ui, Command::NewGame.pill().primary().wide().height(56.0), out);
    let demo = Pill::new("Try the demo").detail("A game in progress. Needs no camera or printed discs.");
    if demo.icon(Icon::Ship).wide().height(44.0).pressed(ui) {
        out.push(Intent::Demo);
    }
    for command in [Command::Print, Command::OpenFile] {
        command.button(ui, command.pill().wide().height(44.0), out);
    }
    widgets::row(ui, |ui| {
        for command in [Command::Camera, Command::Search, Command::Preferences] {
            command.button(ui, command.pill(), out);
        }
        Command::Shortcuts.button(ui, Command::Shortcuts.round(), out);
    });
}

fn recent(ui: &mut Ui, settings: &Settings, catalogue: &Catalogue, out: &mut Outbox) {
    widgets::heading(ui, "Resume");
    if settings.recent.is_empty() {
        widgets::coloured(ui, "Games are saved entry by entry, and will be listed here.", theme::DIM);
    }
    for game in &settings.recent {
        let name = format!("Resume {}", game.title);
        let pill = Pill::new(&game.title).named(&name).detail(&game.detail).wide().height(44.0);
        let emblem = game.factions.first().map(|&it| Emblem::of(catalogue, it));
        if emblem.into_iter().fold(pill, Pill::emblem).pressed(ui) {
            out.push(Intent::Open(game.path.clone()));
        }
    }
}
