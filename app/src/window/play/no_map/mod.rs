//! The play screen of a game with no map: the open question in large type or, with none, what the table keeps count of.

mod borg;
mod counts;

use egui::{Rect, Ui, vec2};
use viewscreen_engine::{BorgLevel, Question, Stage, Topic, Tracked, Waiting};
use viewscreen_host::play::{NextStep, StoryPoint};

use super::{GUTTER, Playing, fight, question, record, side_panel, victory};
use crate::window::client::{Command, Outbox, Tab, UiState};
use crate::window::look::{Icon, Pill, theme, widgets};

/// Below this, what has just happened goes under the rest.
const LEAST_WIDTH_FOR_BOTH: f32 = 760.0;

/// Fills `rect`, with a console `console_width` wide. Gives the rectangle for notices.
pub(super) fn show(
    ui: &mut Ui,
    (rect, console_width): (Rect, f32),
    playing: Playing<'_>,
    ui_state: &mut UiState,
    steps: &[Option<NextStep>; 2],
    out: &mut Outbox,
) -> Rect {
    let is_wide = rect.width() >= LEAST_WIDTH_FOR_BOTH;
    let mut console = if is_wide { rect.with_min_x(rect.right() - console_width) } else { rect };
    if ui_state.tab == Tab::Play {
        console.max.y = side_panel::next_steps(ui, console, steps, rect.height() < 420.0, out);
        let tabs = console.with_max_y(console.top() + theme::TOUCH);
        widgets::region(ui, "tabs", tabs, |ui| side_panel::tabs(ui, playing, ui_state, out));
        console.min.y = tabs.bottom() + theme::GAP;
        if is_wide {
            side_panel::pane(ui, "latest", console, |ui| _ = record::latest(ui, playing, out));
        }
    } else {
        widgets::region(ui, "console", console, |ui| side_panel::show(ui, playing, ui_state, steps, out));
    }
    let stage = if is_wide { rect.with_max_x(console.left() - GUTTER) } else { console };
    if is_wide || ui_state.tab == Tab::Play {
        ui.painter().rect_filled(stage, theme::ROUND, theme::PANEL);
        // Each question starts at the top.
        let salt = format!("{:?}", playing.game.question().map(|it| it.topic));
        widgets::region(ui, "stage", stage.shrink2(vec2(16.0, 10.0)), |ui| {
            widgets::scroll(ui, &salt, |ui| {
                contents(ui, playing, ui_state, out);
                if !is_wide {
                    record::stories(ui, playing, out);
                }
            })
        });
    }
    stage
}

fn contents(ui: &mut Ui, playing: Playing<'_>, ui_state: &mut UiState, out: &mut Outbox) {
    match playing.game.waiting() {
        Some(Waiting::Question(asked)) if asked.topic == Topic::Tallies => {
            question::header(ui, playing, asked, out);
            widgets::title(ui, "Are these counts right?", 36.0, theme::AMBER);
            counts::show(ui, playing, out);
            out.extend(asked.default_answer().filter(|_| question::is_entered(ui, playing)));
        }
        Some(Waiting::Question(asked)) => ask(ui, playing, asked, ui_state, out),
        Some(Waiting::Diverged) => side_panel::diverged(ui),
        None if playing.state.stage() == Stage::Over => victory::show(ui, playing, out),
        None => at_rest(ui, playing, &mut ui_state.draft.typed, out),
    }
}

fn ask(ui: &mut Ui, playing: Playing<'_>, asked: &Question, ui_state: &mut UiState, out: &mut Outbox) {
    if let Some(fight) = playing.game.fight() {
        fight::show(ui, playing, fight);
        ui.separator();
    } else if playing.position.latest.is_of_borg {
        let points = playing.position.latest.stories.last().into_iter().flat_map(|story| &story.points);
        let card = points.rev().find(|it| matches!(it, StoryPoint::Card { .. }));
        card.into_iter().for_each(|card| record::point(ui, playing, card, 28.0));
    }
    question::show(ui, playing, asked, &mut ui_state.draft, out);
}

fn at_rest(ui: &mut Ui, playing: Playing<'_>, typed: &mut String, out: &mut Outbox) {
    let config = playing.state.config();
    if config.tracks(Tracked::Resources) {
        widgets::heading(ui, "What each player Controls, for income");
        counts::show(ui, playing, out);
    }
    if config.borg > BorgLevel::NoBorg {
        widgets::heading(ui, "The Borg on the table");
        borg::show(ui, playing.state, typed, out);
    }
    widgets::heading(ui, "The map");
    widgets::split(
        ui,
        |ui| widgets::hint(ui, "This game keeps none, so the app asks for what it needs to know."),
        |ui| Command::Map.button(ui, Pill::new("Take up a map").icon(Icon::Disc).height(32.0), out),
    );
}
