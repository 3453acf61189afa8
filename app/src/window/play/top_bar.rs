//! Whose turn it is, and the tools that are always one click away.

use std::time::Duration;

use egui::{Align, Align2, CornerRadius, Layout, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use viewscreen_engine::{Action, Mode, Side, Stage};
use viewscreen_host::assist::is_free_play;

use super::Playing;
use crate::window::client::{Command, Outbox, UiState};
use crate::window::look::{theme, widgets};

/// From the right: each tool, the bar's width from which it is shown, and that from which it is named.
/// The menu has them all.
const TOOLS: [(Command, f32, f32); 7] = [
    (Command::Phones, 1100.0, 1700.0),
    (Command::Camera, 1100.0, f32::INFINITY),
    (Command::Search, 780.0, f32::INFINITY),
    (Command::Audit, 1100.0, 1500.0),
    (Command::MayI, 680.0, 1240.0),
    (Command::Battle, 680.0, 1240.0),
    (Command::Dice, 680.0, 1240.0),
];
const CLOCK_WIDTH: f32 = 64.0;

pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, ui_state: &mut UiState, out: &mut Outbox) {
    let rect = ui.max_rect();
    let spare = rect.width() - if playing.settings.turn_clock { CLOCK_WIDTH } else { 0.0 };
    let tools = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        Command::Menu.button(ui, Command::Menu.round(), out);
        Command::Redo.button(ui, Command::Redo.round().enabled(playing.game.can_redo()), out);
        Command::Undo.button(ui, Command::Undo.round().enabled(playing.game.next_undo().is_some()), out);
        for (command, round_from, named_from) in TOOLS {
            if spare >= round_from && command.suits(playing.state) {
                command.button(ui, if spare < named_from { command.round() } else { command.pill() }, out);
            }
        }
        if playing.settings.turn_clock {
            clock(ui, ui_state);
        }
        ui.min_rect().left()
    });
    let left = rect.with_max_x(tools.inner - super::GUTTER);
    let elbow = left.with_max_x(left.left() + if playing.is_narrow { 104.0 } else { super::PLAYERS_WIDTH });
    let round = match playing.state.round() {
        0 => "SET-UP".to_owned(),
        round => format!("ROUND {round}"),
    };
    paint_round(ui, elbow, playing, &round);
    let (side, headline, phase) = describe(playing);
    paint_turn(ui, left.with_min_x(elbow.right() + super::GUTTER), playing, side, &headline, &phase);
    let spoken = || WidgetInfo::labeled(Role::Label, true, format!("{round}: {headline}, {phase}"));
    ui.interact(left, ui.scope_id().with("banner"), Sense::hover()).widget_info(spoken);
}

fn clock(ui: &mut Ui, ui_state: &mut UiState) {
    let now = ui.input(|input| input.time);
    let taken = now - *ui_state.turn_began.get_or_insert(now);
    let seconds = taken as u64;
    ui.label(egui::RichText::new(format!("{}:{:02}", seconds / 60, seconds % 60)).font(theme::display(28.0)));
    ui.request_repaint_after(Duration::from_secs_f64(1.02 - taken.fract()));
}

fn paint_round(ui: &Ui, elbow: Rect, playing: Playing<'_>, round: &str) {
    widgets::paint_elbow(ui, elbow, theme::AMBER);
    let font = theme::display(if playing.is_narrow { 22.0 } else { 30.0 });
    ui.painter().text(
        elbow.right_center() - vec2(12.0, 1.0),
        Align2::RIGHT_CENTER,
        round,
        font,
        theme::GROUND,
    );
    if !playing.is_narrow {
        let mode = if playing.state.config().mode == Mode::Assist { "ASSIST" } else { "REFEREE" };
        let (at, ink) =
            (elbow.left_center() + vec2(22.0, 4.0), theme::tint(theme::AMBER, theme::GROUND, 0.7));
        ui.painter().text(at, Align2::LEFT_CENTER, mode, theme::display(16.0), ink);
    }
}

/// Short of room, the words are shortened and then set smaller. Only a player's own name is ever cut.
fn paint_turn(ui: &Ui, bar: Rect, playing: Playing<'_>, side: Option<Side>, headline: &str, phase: &str) {
    let colour = side.map_or(theme::LILAC, |side| playing.emblem(side).colour);
    let corners = CornerRadius { nw: 4, sw: 4, ne: 24, se: 24 };
    ui.painter().rect_filled(bar, corners, theme::tint(theme::PANEL, colour, 0.2));
    ui.painter().rect_filled(bar.with_max_x(bar.left() + 8.0), 4, colour);
    let mut room = bar.shrink2(vec2(16.0, 0.0)).translate(vec2(2.0, -1.0));
    if let Some(side) = side {
        playing.emblem(side).paint(ui.painter(), pos2(room.left() + 15.0, bar.center().y), 14.0);
        room.min.x += 40.0;
    }
    let (name, word) = (side.map_or(headline, |it| playing.called(it)), phase.trim_end_matches(" Phase"));
    let width = |text: &str, size: f32| {
        ui.painter().layout_no_wrap(text.to_owned(), theme::display(size), theme::TEXT).size().x
    };
    let forms = [
        (headline, phase, 30.0),
        (headline, word, 30.0),
        (headline, word, 26.0),
        (name, word, 30.0),
        (name, word, 24.0),
    ];
    let fits = |&(who, what, size): &(&str, &str, f32)| {
        width(who, size) + width(what, size) + size * 0.5 <= room.width()
    };
    let (who, what, size) = forms.into_iter().find(fits).unwrap_or((name, word, 20.0));
    let for_who = room.with_max_x(room.right() - width(what, size) - size * 0.4);
    let placed = widgets::paint_fitted(ui, for_who, who, theme::display(size), theme::TEXT);
    let at = pos2(placed.right() + size * 0.4, room.center().y);
    ui.painter().text(at, Align2::LEFT_CENTER, what, theme::display(size), theme::AMBER);
}

fn describe(playing: Playing<'_>) -> (Option<Side>, String, String) {
    let is_borg_order = playing
        .game
        .order_under_way()
        .is_some_and(|it| matches!(it.action, Action::BorgBuild(_) | Action::Activate(_)));
    let stage = |name: &str| (None, name.to_owned(), String::new());
    match playing.state.stage() {
        Stage::SetUp => stage("Laying out the table"),
        _ if (is_borg_order || viewscreen_host::assist::is_borg_turn_under_way(playing.game))
            && !playing.state.is_borg_turn() =>
        {
            (Some(Side::Borg), playing.who(Side::Borg), String::new())
        }
        _ if is_free_play(playing.state) && !playing.state.is_borg_turn() => stage("Free play"),
        Stage::Initiative => stage("Initiative Stage"),
        Stage::Recharge => stage("Recharge Stage"),
        Stage::Turn(side, phase) if playing.state.is_borg_turn() && side != Side::Borg => (
            Some(Side::Borg),
            format!("Borg, led by the {}", playing.state.side_name(side)),
            format!("{phase} Phase"),
        ),
        Stage::Turn(side, phase) => (Some(side), playing.who(side), format!("{phase} Phase")),
        Stage::Over => {
            let winners: Vec<String> =
                playing.state.winners().iter().map(|&side| playing.who(side)).collect();
            match playing.state.winners().first() {
                Some(&side) => (Some(side), winners.join(" and "), "Victory".to_owned()),
                None => stage("Nobody has won"),
            }
        }
    }
}
