//! The screen for a game in play: the players on the left, the map, and the console on the right.

mod board;
mod fight;
mod free_hand;
mod hint;
mod lane_trial;
mod no_map;
pub(crate) mod orders;
mod playback;
mod players;
mod practice;
mod purchases;
mod question;
mod record;
mod selection;
mod side_panel;
mod threat;
mod top_bar;
mod victory;

use egui::{Rect, Ui, vec2};
pub(super) use practice::Practice;
use viewscreen_engine::{Game, Question, Side, Stage, State};
use viewscreen_host::Position;
use viewscreen_host::assist::Assist;
use viewscreen_host::play::{Log, Menu, NextStep, StoryPoint};

use crate::settings::Settings;
use crate::window::client::{AnswerDraft, Client, Outbox, Snapshot, Tab, UiState};
use crate::window::look::{Emblem, theme, widgets};
use crate::window::map::Underlay;

const BAR_HEIGHT: f32 = 48.0;
const LEAST_BAND_HEIGHT: f32 = 150.0;
const GUTTER: f32 = 8.0;
const PLAYERS_WIDTH: f32 = 264.0;
/// Below this the players go into a tab of the console.
pub(super) const WIDE_ENOUGH: f32 = 980.0;

/// Everything that the views of a game may read.
#[derive(Clone, Copy)]
pub(crate) struct Playing<'a> {
    pub(crate) game: &'a Game,
    pub(crate) state: &'a State,
    pub(crate) now: &'a Snapshot,
    pub(crate) menu: &'a Menu,
    pub(crate) assist: &'a Assist,
    pub(crate) position: &'a Position,
    pub(crate) log: &'a Log,
    pub(crate) settings: &'a Settings,
    pub(crate) underlay: Option<Underlay>,
    /// False while a sheet has the keyboard.
    pub(crate) has_keys: bool,
    pub(crate) is_narrow: bool,
}

impl<'a> Playing<'a> {
    /// With the part of the client that views may change.
    fn of(
        client: &'a mut Client,
        settings: &'a Settings,
        underlay: Option<Underlay>,
        has_keys: bool,
        is_narrow: bool,
    ) -> (Self, &'a mut UiState) {
        let Client { host, ui_state, now, menu, log, .. } = client;
        let (game, assist, position) = (host.game(), host.assist(), &now.position);
        let state = game.state();
        (
            Self { game, state, now, menu, position, log, assist, settings, underlay, has_keys, is_narrow },
            ui_state,
        )
    }

    /// Whether the shared screen shows a question: a secret one, only once its player has asked.
    fn shows(&self, question: &Question, draft: &AnswerDraft) -> bool {
        draft.is_revealed || self.state.onlooker(None).sees_question(question)
    }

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
            None if side.player().is_some_and(|it| self.state.config().computer(it).is_some()) => {
                format!("{} · computer", self.state.side_name(side))
            }
            None => self.state.side_name(side).to_owned(),
        }
    }
}

/// Gives the map's rectangle.
pub(super) fn show(
    ui: &mut Ui,
    client: &mut Client,
    settings: &Settings,
    has_keys: bool,
    out: &mut Outbox,
) -> Rect {
    let underlay = client.underlay(ui.ctx());
    let steps = client.now.position.steps.ranked(settings.borg_turn_at_once).map(Option::<&NextStep>::cloned);
    let whole = ui.max_rect();
    let (playing, ui_state) = Playing::of(client, settings, underlay, has_keys, whole.width() < WIDE_ENOUGH);
    let Playing { game, now, is_narrow, .. } = playing;

    if ui_state.shows_threat {
        now.threats.start(ui.ctx(), playing.state, State::threats);
    }
    let bar = whole.with_max_y(whole.top() + BAR_HEIGHT);
    let mut map = whole.with_min_y(bar.bottom() + GUTTER);
    widgets::region(ui, "bar", bar, |ui| top_bar::show(ui, playing, ui_state, out));
    if !is_narrow
        && !is_checking(playing)
        && !crate::window::checks::tools::is_borg_alone(game.state().config())
    {
        let column = map.with_max_x(map.left() + PLAYERS_WIDTH);
        widgets::region(ui, "players", column, |ui| players::show(ui, playing, ui_state, out));
        map.min.x = column.right() + GUTTER;
    }
    if let Some(cue) = now.cue.as_ref().filter(|_| ui_state.tab == Tab::Play) {
        return playback::show(ui, map, console_width(whole.width()), playing, cue, ui_state, out);
    }
    ui_state.cue_drawn = None;
    if !playing.state.has_map() {
        return no_map::show(ui, (map, console_width(whole.width())), playing, ui_state, &steps, out);
    }
    map.max.x = right_column(ui, map, playing, ui_state, &steps, out);
    let board = map.with_min_y(band(ui, map, playing, ui_state, out));
    widgets::region(ui, "board", board, |ui| board::show(ui, playing, ui_state, out));
    map
}

/// Whether a check of the table takes the players' room too.
fn is_checking(playing: Playing<'_>) -> bool {
    !playing.is_narrow && playing.now.cue.is_none() && crate::window::checks::check::needs_room(playing.game)
}

fn console_width(whole_width: f32) -> f32 {
    (whole_width * 0.27).clamp(330.0, 440.0).min(whole_width * 0.6)
}

/// The console or, in the table view, only what the table has to do. Gives the right of the space left.
fn right_column(
    ui: &mut Ui,
    rect: Rect,
    playing: Playing<'_>,
    ui_state: &mut UiState,
    steps: &[Option<NextStep>; 2],
    out: &mut Outbox,
) -> f32 {
    let whole_width = ui.max_rect().width();
    let width = match is_checking(playing) {
        true => crate::window::checks::check::width(ui.ctx(), whole_width),
        false => console_width(whole_width),
    };
    let column = rect.with_min_x(rect.right() - width);
    let is_wanted =
        playing.game.waiting().is_some() || ui_state.selected.is_some() || ui_state.lane_trial.is_some();
    if !ui_state.is_table_view || is_wanted || ui_state.tab != Tab::Play {
        widgets::region(ui, "console", column, |ui| side_panel::show(ui, playing, ui_state, steps, out));
    } else if playing.position.latest.stories.iter().flat_map(|story| &story.points).any(StoryPoint::is_large)
    {
        let list = column.with_max_y(side_panel::next_steps(ui, column, steps, false, out));
        widgets::region(ui, "steps", list, |ui| {
            widgets::scroll(ui, "steps", |ui| record::across_the_table(ui, playing))
        });
    } else {
        return rect.right();
    }
    column.left() - GUTTER
}

/// A Combat or the victory, above the map so that it covers nothing. Gives the top of the space left.
fn band(ui: &mut Ui, rect: Rect, playing: Playing<'_>, ui_state: &mut UiState, out: &mut Outbox) -> f32 {
    if playing.game.fight().is_none() && playing.state.stage() != Stage::Over {
        ui_state.band_height = LEAST_BAND_HEIGHT;
        return rect.top();
    }
    let band = rect.with_max_y(rect.top() + ui_state.band_height.min(rect.height() * 0.6));
    ui.painter().rect_filled(band, theme::ROUND, theme::PANEL);
    let height = widgets::region(ui, "band", band.shrink2(vec2(14.0, 8.0)), |ui| {
        widgets::scroll(ui, "band", |ui| {
            match playing.game.fight() {
                Some(fight) => fight::show(ui, playing, fight),
                None => victory::show(ui, playing, out),
            }
            ui.min_rect().height() + 20.0
        })
    });
    // It only grows, so that the map stays still from round to round.
    if height > ui_state.band_height {
        ui_state.band_height = height;
        ui.request_repaint();
    }
    band.bottom() + GUTTER
}
