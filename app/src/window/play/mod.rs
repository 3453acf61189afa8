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
mod victory;

use egui::{Rect, Ui, vec2};
use viewscreen_engine::{Game, Side, Stage, State};

use super::intent::Outbox;
use super::look::{Emblem, theme, widgets};
use super::map::Underlay;
use super::table::{Desk, Menu, NextStep, Now, Point, Tab, Table};
use crate::settings::Settings;

const BAR_HEIGHT: f32 = 48.0;
const LEAST_BAND_HEIGHT: f32 = 150.0;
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

impl<'a> Seen<'a> {
    /// A player's own name or, if they gave none, their Faction's.
    pub(crate) fn called(&self, side: impl Into<Side>) -> &'a str {
        let side: Side = side.into();
        let own = side.player().and_then(|it| self.state.player(it)).map(|it| it.name.as_str());
        own.filter(|name| !name.is_empty()).unwrap_or(self.state.side_name(side))
    }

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
    let steps = table.next_steps(settings).map(Option::<&NextStep>::cloned);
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
    if !is_narrow && !is_checking(seen) && !super::assist::tools::is_borg_alone(game.state().config()) {
        let column = map.with_max_x(map.left() + PLAYERS_WIDTH);
        widgets::region(ui, "players", column, |ui| players::show(ui, seen, desk, out));
        map.min.x = column.right() + GUTTER;
    }
    map.max.x = right_column(ui, map, seen, desk, &steps, out);
    let board = map.with_min_y(band(ui, map, seen, desk, out));
    widgets::region(ui, "board", board, |ui| board::show(ui, seen, desk, out));
    map
}

/// Whether a check of the table takes the players' room too.
fn is_checking(seen: Seen<'_>) -> bool {
    !seen.is_narrow && super::assist::check::needs_room(seen.game)
}

/// The console or, in the table view, only what the table has to do. Gives the right of the space left.
fn right_column(
    ui: &mut Ui,
    rect: Rect,
    seen: Seen<'_>,
    desk: &mut Desk,
    steps: &[Option<NextStep>; 2],
    out: &mut Outbox,
) -> f32 {
    let whole_width = ui.max_rect().width();
    let width = match is_checking(seen) {
        true => (whole_width * 0.65).min(1180.0),
        false => (whole_width * 0.27).clamp(330.0, 440.0).min(whole_width * 0.6),
    };
    let column = rect.with_min_x(rect.right() - width);
    let is_wanted = seen.game.waiting().is_some() || desk.selected.is_some() || desk.lane_trial.is_some();
    if !desk.is_table_view || is_wanted || desk.tab != Tab::Play {
        widgets::region(ui, "console", column, |ui| console::show(ui, seen, desk, steps, out));
    } else if seen.now.feed.stories.iter().flat_map(|story| &story.points).any(Point::is_large) {
        let list = column.with_max_y(console::next_steps(ui, column, steps, false, out));
        widgets::region(ui, "steps", list, |ui| {
            widgets::scroll(ui, "steps", |ui| feed::across_the_table(ui, seen))
        });
    } else {
        return rect.right();
    }
    column.left() - GUTTER
}

/// A Combat or the victory, above the map so that it covers nothing. Gives the top of the space left.
fn band(ui: &mut Ui, rect: Rect, seen: Seen<'_>, desk: &mut Desk, out: &mut Outbox) -> f32 {
    if seen.game.fight().is_none() && seen.state.stage() != Stage::Over {
        desk.band_height = LEAST_BAND_HEIGHT;
        return rect.top();
    }
    let band = rect.with_max_y(rect.top() + desk.band_height.min(rect.height() * 0.6));
    ui.painter().rect_filled(band, theme::ROUND, theme::PANEL);
    let height = widgets::region(ui, "band", band.shrink2(vec2(14.0, 8.0)), |ui| {
        widgets::scroll(ui, "band", |ui| {
            match seen.game.fight() {
                Some(fight) => fight::show(ui, seen, fight),
                None => victory::show(ui, seen, out),
            }
            ui.min_rect().height() + 20.0
        })
    });
    // It only grows, so that the map stays still from round to round.
    if height > desk.band_height {
        desk.band_height = height;
        ui.request_repaint();
    }
    band.bottom() + GUTTER
}
