//! Whose turn it is, and the tools that are always one click away.

use std::time::Duration;

use egui::{Align2, Color32, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use viewscreen_engine::{Action, Mode, Side, Stage};

use super::Seen;
use crate::window::command::Command;
use crate::window::intent::Outbox;
use crate::window::look::{theme, widgets};
use crate::window::table::Desk;

pub(super) fn show(ui: &mut Ui, seen: Seen<'_>, desk: &mut Desk, out: &mut Outbox) {
    let rect = ui.max_rect();
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    let tools = ui.with_layout(layout, |ui| {
        Command::Menu.button(ui, Command::Menu.round(), out);
        Command::Redo.button(ui, Command::Redo.round().enabled(seen.game.can_redo()), out);
        Command::Undo.button(ui, Command::Undo.round().enabled(seen.game.next_undo().is_some()), out);
        let tools =
            [Command::Camera, Command::Search, Command::Audit, Command::MayI, Command::Battle, Command::Dice];
        for command in tools.into_iter().filter(|_| rect.width() > 700.0) {
            let is_round = rect.width() < 1240.0
                || [Command::Search, Command::Camera].contains(&command)
                || (command == Command::Audit && rect.width() < 1500.0);
            command.button(ui, if is_round { command.round() } else { command.pill() }, out);
        }
        if seen.settings.turn_clock {
            clock(ui, desk);
        }
        ui.min_rect().left()
    });
    banner(ui, rect.with_max_x(tools.inner - 8.0), seen);
}

fn clock(ui: &mut Ui, desk: &mut Desk) {
    let now = ui.input(|input| input.time);
    let taken = now - *desk.turn_began.get_or_insert(now);
    let seconds = taken as u64;
    ui.label(egui::RichText::new(format!("{}:{:02}", seconds / 60, seconds % 60)).font(theme::display(28.0)));
    ui.request_repaint_after(Duration::from_secs_f64(1.02 - taken.fract()));
}

fn banner(ui: &mut Ui, rect: Rect, seen: Seen<'_>) {
    let (side, headline, phase) = describe(seen);
    let colour: Color32 = side.map_or(theme::LILAC, |side| seen.emblem(side).colour);
    let round = match seen.state.round() {
        0 => "SET-UP".to_owned(),
        round => format!("ROUND {round}"),
    };
    let elbow = rect.with_max_x(rect.left() + if seen.is_narrow { 104.0 } else { super::PLAYERS_WIDTH });
    widgets::paint_elbow(ui, elbow, theme::AMBER);
    let painter = ui.painter();
    painter.text(
        elbow.right_center() - vec2(12.0, 1.0),
        Align2::RIGHT_CENTER,
        &round,
        theme::display(if seen.is_narrow { 22.0 } else { 30.0 }),
        theme::GROUND,
    );
    if !seen.is_narrow {
        let mode = if seen.state.config().mode == Mode::Assist { "ASSIST" } else { "REFEREE" };
        painter.text(
            elbow.left_center() + vec2(22.0, 4.0),
            Align2::LEFT_CENTER,
            mode,
            theme::display(16.0),
            theme::tint(theme::AMBER, theme::GROUND, 0.7),
        );
    }

    let bar = rect.with_min_x(elbow.right() + super::GUTTER);
    let corners = egui::CornerRadius { nw: 4, sw: 4, ne: 24, se: 24 };
    painter.rect_filled(bar, corners, theme::tint(theme::PANEL, colour, 0.2));
    painter.rect_filled(bar.with_max_x(bar.left() + 8.0), 4, colour);
    let mut room = bar.shrink2(vec2(20.0, 0.0)).translate(vec2(0.0, -1.0));
    if let Some(side) = side {
        seen.emblem(side).paint(painter, pos2(room.left() + 15.0, bar.center().y), 14.0);
        room.min.x += 42.0;
    }
    let size = if seen.is_narrow { 22.0 } else { 30.0 };
    let width =
        |text: &str| painter.layout_no_wrap(text.to_owned(), theme::display(size), theme::AMBER).size().x;
    let is_tight = width(&headline) + width(&phase) + 16.0 > room.width();
    let phase = if is_tight { phase.trim_end_matches(" Phase") } else { &phase };
    let phase_width = width(phase) + 16.0;
    let name_room = room.with_max_x((room.right() - phase_width).max(room.center().x));
    let name = widgets::paint_fitted(ui, name_room, &headline, theme::display(size), theme::TEXT);
    widgets::paint_fitted(
        ui,
        room.with_min_x(name.right() + 14.0),
        phase,
        theme::display(size),
        theme::AMBER,
    );
    let spoken = || WidgetInfo::labeled(Role::Label, true, format!("{round}: {headline}, {phase}"));
    ui.interact(rect, ui.scope_id().with("banner"), Sense::hover()).widget_info(spoken);
}

fn describe(seen: Seen<'_>) -> (Option<Side>, String, String) {
    let is_borg_order = seen
        .game
        .order_under_way()
        .is_some_and(|it| matches!(it.action, Action::BorgBuild(_) | Action::Activate(_)));
    let stage = |name: &str| (None, name.to_owned(), String::new());
    match seen.state.stage() {
        Stage::SetUp => stage("Laying out the table"),
        _ if (is_borg_order || crate::assist::is_borg_turn_under_way(seen.game))
            && !seen.state.is_borg_turn() =>
        {
            (Some(Side::Borg), seen.who(Side::Borg), String::new())
        }
        _ if crate::window::assist::tools::is_free_play(seen.state) && !seen.state.is_borg_turn() => {
            stage("Free play")
        }
        Stage::Initiative => stage("Initiative Stage"),
        Stage::Recharge => stage("Recharge Stage"),
        Stage::Turn(side, phase) if seen.state.is_borg_turn() && side != Side::Borg => (
            Some(Side::Borg),
            format!("Borg, led by the {}", seen.state.side_name(side)),
            format!("{phase} Phase"),
        ),
        Stage::Turn(side, phase) => (Some(side), seen.who(side), format!("{phase} Phase")),
        Stage::Over => {
            let winners: Vec<String> = seen.state.winners().iter().map(|&side| seen.who(side)).collect();
            match seen.state.winners().first() {
                Some(&side) => (Some(side), winners.join(" and "), "Victory".to_owned()),
                None => stage("The game is over, and nobody has won"),
            }
        }
    }
}
