//! The line in which the map is typed, with how it is understood so far.

use egui::Ui;
use egui::text::{CCursor, CCursorRange};
use viewscreen_engine::{State, Value};
use viewscreen_host::Deed;
use viewscreen_host::play::{MapLine, StoryPoint};

use crate::window::client::{Outbox, UiState};
use crate::window::look::{Pill, theme, widgets};
use crate::window::play::{Playing, record};

const EXAMPLES: [(&str, &str); 6] = [
    ("earth 3 risa", "a lane, and its disc"),
    ("risa fed PC", "Control and Nodes"),
    ("2 klingon ships risa", "Ships"),
    ("cube earth risa 1", "in a lane"),
    ("risa starbase", "or civ 2, spire, empty"),
    ("remove risa", "or a lane's two ends"),
];

pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, ui_state: &mut UiState, out: &mut Outbox) {
    let typed = &mut ui_state.map_line;
    let field = widgets::field(ui, typed, "Type the map", f32::INFINITY);
    if typed.trim().is_empty() {
        let points = playing.position.latest.stories.iter().flat_map(|story| &story.points);
        for point in points
            .filter(|it| matches!(it, StoryPoint::Instruction(_)) && !playing.state.is_known(Value::Map))
        {
            record::point(ui, playing, point, 20.0);
        }
        examples(ui);
    } else if let Some(line) = understood(ui, playing.state, typed).filter(|_| widgets::entered(&field)) {
        out.extend((!line.changes.is_empty()).then_some(Deed::Correct(line.changes)));
        typed.clear();
        ui_state.map.fit();
    }
    let completions = MapLine::completions(playing.state, typed);
    let offer = |ui: &mut Ui| {
        let pressed = completions.iter().filter(|it| Pill::new(it.0.as_str()).height(32.0).pressed(ui));
        Vec::from_iter(pressed).first().map(|it| it.1.clone())
    };
    if let Some(line) = (completions.len() > 1).then(|| widgets::row(ui, offer)).flatten() {
        let mut edit = egui::TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
        edit.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(line.chars().count()))));
        edit.store(ui.ctx(), field.id);
        *typed = line;
    }
    if widgets::entered(&field) {
        field.request_focus();
    } else if playing.has_keys {
        widgets::keep_focus(&field);
    }
}

fn understood(ui: &mut Ui, state: &State, typed: &str) -> Option<MapLine> {
    let line = MapLine::read(state, typed);
    match &line {
        Ok(line) => _ = widgets::title(ui, &line.reading.join("\n"), 20.0, theme::GOOD),
        Err(error) => _ = widgets::title(ui, &error.to_string(), 20.0, theme::AMBER),
    }
    line.ok()
}

fn examples(ui: &mut Ui) {
    let mut job = egui::text::LayoutJob::default();
    for (index, (line, meaning)) in EXAMPLES.into_iter().enumerate() {
        let line = if index == 0 { line.to_owned() } else { format!("\n{line}") };
        job.append(&line, 0.0, egui::TextFormat::simple(theme::body(14.0), theme::SKY));
        job.append(meaning, 10.0, egui::TextFormat::simple(theme::body(14.0), theme::DIM));
    }
    ui.add(egui::Label::new(job).wrap());
}
