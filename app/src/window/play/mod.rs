//! The screen for a game in play: the players on the left, the map, and the console on the right.

mod board;
mod console;
mod feed;
mod fight;
mod free_hand;
mod lane_trial;
pub(crate) mod orders;
mod players;
mod question;
mod selection;
mod threat;
mod top_bar;

use egui::{Rect, Ui};
use viewscreen_engine::{Game, Side, State};

use super::intent::Outbox;
use super::look::{Emblem, theme, widgets};
use super::map::Underlay;
use super::table::{Menu, NextStep, Now, Point, Table};
use crate::settings::Settings;

const BAR_HEIGHT: f32 = 48.0;
const GUTTER: f32 = 8.0;
const PLAYERS_WIDTH: f32 = 264.0;
/// Below this the players go into a tab of the console.
const WIDE_ENOUGH: f32 = 980.0;

/// Everything that the views of a game may read.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    pub(crate) game: &'a Game,
    pub(crate) state: &'a State,
    pub(crate) now: &'a Now,
    pub(crate) menu: &'a Menu,
    pub(crate) assist: &'a super::assist::Assist,
    pub(crate) settings: &'a Settings,
    pub(crate) underlay: Option<Underlay>,
    /// False while a sheet has the keyboard.
    pub(crate) has_keys: bool,
    pub(crate) is_narrow: bool,
}

impl Seen<'_> {
    pub(crate) fn emblem(&self, side: impl Into<Side>) -> Emblem {
        Emblem::of(self.state.catalogue(), side)
    }

    /// `Klingons`, or `Klingons · Sam` for a player who gave a name.
    pub(crate) fn who(&self, side: impl Into<Side>) -> String {
        let side: Side = side.into();
        match side.player().and_then(|it| self.state.player(it)).filter(|it| !it.name.is_empty()) {
            Some(player) => format!("{} · {}", self.state.side_name(side), player.name),
            None => self.state.side_name(side).to_owned(),
        }
    }
}

/// Gives the map's rectangle.
pub(super) fn show(
    ui: &mut Ui,
    table: &mut Table,
    settings: &Settings,
    has_keys: bool,
    out: &mut Outbox,
) -> Rect {
    let steps: [Option<NextStep>; 2] = table.next_steps(settings).map(Option::<&NextStep>::cloned);
    let Table { session, desk, now, menu, underlay, assist, .. } = table;
    let (game, whole) = (session.game(), ui.max_rect());
    let is_narrow = whole.width() < WIDE_ENOUGH;
    let seen = Seen {
        game,
        state: game.state(),
        now,
        menu,
        assist,
        settings,
        underlay: *underlay,
        has_keys,
        is_narrow,
    };

    if desk.shows_threat {
        now.threats.start(ui.ctx(), seen.state, State::threats);
    }
    let bar = whole.with_max_y(whole.top() + BAR_HEIGHT);
    let mut map = whole.with_min_y(bar.bottom() + GUTTER);
    widgets::region(ui, "bar", bar, |ui| top_bar::show(ui, seen, desk, out));
    let is_checking: bool = !is_narrow && super::assist::check::needs_room(game);
    if !is_narrow && !is_checking && !super::assist::tools::is_borg_alone(game.state().config()) {
        let column = map.with_max_x(map.left() + PLAYERS_WIDTH);
        widgets::region(ui, "players", column, |ui| players::show(ui, seen, desk, out));
        map.min.x = column.right() + GUTTER;
    }
    let has_console = !desk.is_table_view
        || game.waiting().is_some()
        || desk.selected.is_some()
        || desk.lane_trial.is_some();
    if has_console || now.feed.stories.iter().flat_map(|story| &story.points).any(Point::is_large) {
        let width = (whole.width() * 0.27).clamp(330.0, 440.0).min(whole.width() * 0.6);
        let width: f32 = if is_checking { (whole.width() * 0.65).min(1180.0) } else { width };
        let column = map.with_min_x(map.right() - width);
        widgets::region(ui, "console", column, |ui| match has_console {
            true => console::show(ui, seen, desk, &steps, out),
            false => widgets::scroll(ui, "steps", |ui| feed::across_the_table(ui, seen)),
        });
        map.max.x = column.left() - GUTTER;
    }
    let mut board = map;
    if let Some(fight) = game.fight() {
        // As tall as it was last frame, so that it sits above the map and covers nothing.
        let band = map.with_max_y(map.top() + desk.fight_height.min(map.height() * 0.6));
        ui.painter().rect_filled(band, theme::ROUND, theme::PANEL);
        let height = widgets::region(ui, "fight", band.shrink2(egui::vec2(14.0, 8.0)), |ui| {
            let area = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
            area.show(ui, |ui| fight::show(ui, seen, fight)).content_size.y + 18.0
        });
        if height > desk.fight_height {
            desk.fight_height = height;
            ui.request_repaint();
        }
        board.min.y = band.bottom() + GUTTER;
    } else {
        desk.fight_height = 150.0;
    }
    widgets::region(ui, "board", board, |ui| board::show(ui, seen, desk, out));
    map
}
