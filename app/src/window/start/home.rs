//! The first screen: what can be done, by what the visitor has.

use egui::{Align2, CornerRadius, Rect, Ui, vec2};
use viewscreen_engine::Catalogue;

use crate::settings::{Recent, Settings};
use crate::window::client::{Command, Intent, Outbox};
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};
use crate::window::map;

const GAMES_IN_A_ROW: usize = 3;
const NOTICE: &str = "An unofficial fan tool. Star Trek: Ascendancy and its marks belong to their owners.";

/// Gives the rectangle for notices.
pub(crate) fn home(ui: &mut Ui, settings: &Settings, catalogue: &Catalogue, out: &mut Outbox) -> Rect {
    let inside = bulkhead(ui);
    let size = vec2(inside.width().min(1100.0) - 32.0, inside.height().min(660.0) - 24.0);
    widgets::region(ui, "home", Rect::from_center_size(inside.center(), size), |ui| {
        widgets::scroll(ui, "home", |ui| {
            widgets::title(ui, "VIEWSCREEN", (size.y * 0.13).clamp(40.0, 80.0), theme::AMBER);
            widgets::title(ui, "A table companion for Star Trek: Ascendancy", 26.0, theme::TEXT);
            recent(ui, settings, catalogue, out);
            ui.add_space(8.0);
            widgets::columns_of(ui, 3, 260.0, |ui, column| match column {
                0 => with_the_box(ui, out),
                1 => with_a_phone(ui, out),
                _ => with_a_camera(ui, out),
            });
            ui.add_space(8.0);
            widgets::row(ui, |ui| {
                for command in [Command::OpenFile, Command::Preferences, Command::CardGame] {
                    command.button(ui, command.pill(), out);
                }
                Command::Shortcuts.button(ui, Command::Shortcuts.round(), out);
            });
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

fn offer<'a>(label: &'a str, detail: &'a str, icon: Icon) -> Pill<'a> {
    Pill::new(label).detail(detail).icon(icon).wide().height(48.0)
}

fn with_the_box(ui: &mut Ui, out: &mut Outbox) {
    widgets::heading(ui, "With just the box");
    let new_game = offer("New game", "Income, battles and the Borg's turn.", Icon::Plus);
    Command::NewGame.button(ui, new_game.primary(), out);
    Command::Solo.button(ui, offer("Solo game", "Against computer rivals or the Borg.", Icon::Ship), out);
    Command::Battle.button(ui, offer("Battle and odds", "Any two sides, with no game.", Icon::Weapons), out);
    Command::Search.button(ui, offer("Ask about a rule", "In your own words.", Icon::Search), out);
}

fn with_a_phone(ui: &mut Ui, out: &mut Outbox) {
    widgets::heading(ui, "With a phone");
    let with_phones = offer("Play with phones", "A private console for each player.", Icon::Phone);
    Command::NewPhoneGame.button(ui, with_phones, out);
    widgets::hint(
        ui,
        "Players scan a code, with no app or account. A photo from any of them brings in the map.",
    );
}

fn with_a_camera(ui: &mut Ui, out: &mut Outbox) {
    widgets::heading(ui, "With a camera");
    Command::Camera.button(ui, offer("Camera", "The map follows the table by itself.", Icon::Camera), out);
    Command::Teach.button(ui, offer("Teach discs", "Retail ones, with nothing printed.", Icon::Disc), out);
    Command::Print.button(ui, offer("Print discs", "Faces or stickers, with markers.", Icon::Disc), out);
    if offer("Try the demo", "A rendered table, in mid-game.", Icon::Ship).pressed(ui) {
        out.push(Intent::Demo);
    }
}

fn recent(ui: &mut Ui, settings: &Settings, catalogue: &Catalogue, out: &mut Outbox) {
    if settings.recent.is_empty() {
        return;
    }
    let mut list = |ui: &mut Ui, games: &[Recent]| {
        widgets::columns_of(ui, GAMES_IN_A_ROW, 260.0, |ui, column| {
            let Some(game) = games.get(column) else { return };
            let name = format!("Resume {}", game.title);
            let pill = Pill::new(&game.title).named(&name).detail(&game.detail).wide().height(44.0);
            let emblem = game.factions.first().map(|&it| Emblem::of(catalogue, it));
            if emblem.into_iter().fold(pill, Pill::emblem).pressed(ui) {
                out.push(Intent::Open(game.path.clone()));
            }
        })
    };
    widgets::heading(ui, "Resume");
    let mut rows = settings.recent.chunks(GAMES_IN_A_ROW);
    rows.next().into_iter().for_each(|games| list(ui, games));
    if rows.len() > 0 {
        widgets::fold(ui, "earlier", "Earlier games", |ui| {
            rows.enumerate().for_each(|(row, games)| _ = ui.push_id(row, |ui| list(ui, games)))
        });
    }
}
