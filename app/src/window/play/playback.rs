//! A turn that the app has played, one cue at a time: what to do in large type, the move on the map, and Done.

use egui::{Rect, Ui, vec2};
use viewscreen_host::Deed;
use viewscreen_host::play::{Cue, Showing};

use super::{GUTTER, Playing, board, record, side_panel};
use crate::window::client::{CueScene, Outbox, UiState};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::map::{self, Overlay, Ring};

/// The first at which the tasks fit is used.
const TASK_SIZES: [f32; 7] = [44.0, 38.0, 32.0, 27.0, 22.0, 17.0, 13.0];
const PADDING: egui::Vec2 = vec2(18.0, 10.0);
/// Room for one task on two lines, so that the map stays still from cue to cue.
const LEAST_BANNER_HEIGHT: f32 = 136.0;
const TASK_GAP: f32 = 8.0;
const DONE_HEIGHT: f32 = 52.0;
/// Below this the cue's cards and dice give way to its tasks.
const LEAST_WIDTH_FOR_BOTH: f32 = 640.0;

/// Fills `rect`, with a console `console_width` wide. Gives the rectangle for notices.
pub(super) fn show(
    ui: &mut Ui,
    rect: Rect,
    console_width: f32,
    playing: Playing<'_>,
    shown: &CueScene,
    ui_state: &mut UiState,
    out: &mut Outbox,
) -> Rect {
    let (cue, showing) = (&*shown.cue, &playing.position.playback);
    if ui_state.cue_drawn.replace(cue.id) != Some(cue.id) {
        ui_state.entry_shown = None;
    }
    let is_wide = rect.width() >= LEAST_WIDTH_FOR_BOTH;
    let mut console = if is_wide { rect.with_min_x(rect.right() - console_width) } else { rect };
    console.max.y = buttons(ui, console, cue, showing, out);
    let stage = if is_wide { rect.with_max_x(console.left() - GUTTER) } else { console };
    if is_wide {
        widgets::region(ui, "tabs", console.with_max_y(console.top() + theme::TOUCH), |ui| {
            side_panel::tabs(ui, playing, ui_state, out)
        });
        console.min.y += theme::TOUCH + theme::GAP;
        side_panel::pane(ui, "cue", console, |ui| {
            ui.push_id(cue.id, |ui| widgets::scroll(ui, "cue", |ui| details(ui, playing, cue, showing)));
        });
    }
    let has_map = is_wide && cue.position.has_map() && cue.position.systems().next().is_some();
    let below = stage.with_min_y(banner(ui, stage, has_map, playing, cue, showing) + GUTTER);
    if has_map {
        let colour = playing.emblem(cue.by).colour;
        let ring = |&at| Ring::plain(at, if cue.is_battle { theme::BAD } else { colour });
        let overlay = Overlay {
            marks: cue.places.iter().map(ring).collect(),
            trails: &shown.trails,
            progress: board::progress(ui, playing, &shown.trails, ui_state),
            ..Overlay::default()
        };
        widgets::region(ui, "board", below, |ui| {
            map::show(ui, &cue.position, &shown.scene, &mut ui_state.map, &overlay)
        });
    }
    if has_map { below } else { stage.with_min_y(stage.center().y) }
}

/// Every task, in the largest type at which none is out of view. Gives its bottom.
fn banner(
    ui: &mut Ui,
    stage: Rect,
    has_map: bool,
    playing: Playing<'_>,
    cue: &Cue,
    showing: &Showing,
) -> f32 {
    let nothing = ["No piece is lost or moved.".to_owned()];
    let tasks = if cue.tasks.is_empty() { &nothing[..] } else { &cue.tasks };
    let height_at = |size: f32| {
        let width = stage.width() - 2.0 * PADDING.x;
        let height = |task: &String| {
            ui.painter().layout(task.clone(), theme::display(size), theme::TEXT, width).size().y + TASK_GAP
        };
        tasks.iter().map(height).sum::<f32>() - TASK_GAP + 2.0 * PADDING.y
    };
    let room = if has_map { stage.height() * 0.42 } else { stage.height() };
    let size = TASK_SIZES.into_iter().find(|&size| height_at(size) <= room).unwrap_or(TASK_SIZES[6]);
    let needed = height_at(size);
    let height = if has_map { needed.max(LEAST_BANNER_HEIGHT.min(room)) } else { stage.height() };
    let band = stage.with_max_y(stage.top() + height);
    let (colour, ink) = match showing.is_done {
        true => (theme::LINE, theme::DIM),
        false => (if cue.is_battle { theme::BAD } else { playing.emblem(cue.by).colour }, theme::TEXT),
    };
    ui.painter().rect_filled(band, theme::ROUND, theme::tint(theme::PANEL, colour, 0.16));
    let text = band.shrink2(PADDING).with_min_y(band.top() + PADDING.y + (height - needed).max(0.0) / 2.0);
    widgets::region(ui, "tasks", text, |ui| {
        ui.spacing_mut().item_spacing.y = TASK_GAP;
        tasks.iter().for_each(|task| _ = widgets::title(ui, task, size, ink));
    });
    band.bottom()
}

fn details(ui: &mut Ui, playing: Playing<'_>, cue: &Cue, showing: &Showing) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let done = if showing.is_done { " · done" } else { "" };
    let title = |ui: &mut Ui| {
        playing.emblem(cue.by).show(ui, 26.0);
        let text = format!("{} · Step {}{done}", playing.who(cue.by), showing.number);
        widgets::title(ui, &text, 20.0, playing.emblem(cue.by).text_colour());
    };
    record::with_reasons(ui, ("cue", cue.id), &cue.lines, title);
    cue.earlier.iter().for_each(|text| _ = widgets::hint(ui, &format!("Before this: {text}")));
    widgets::title(ui, &cue.heading, 24.0, theme::AMBER);
    cue.why.iter().for_each(|why| _ = widgets::title(ui, why, 20.0, theme::SKY));
    cue.points.iter().for_each(|point| record::point(ui, playing, point, 24.0));
}

/// Done where the big button stands, and Back beside it. Gives the bottom of the space left.
fn buttons(ui: &mut Ui, rect: Rect, cue: &Cue, showing: &Showing, out: &mut Outbox) -> f32 {
    let row = rect.with_min_y(rect.bottom() - DONE_HEIGHT);
    let (left, right) = row.split_left_right_at_fraction(0.32);
    let large = |label| Pill::new(label).wide().height(DONE_HEIGHT).keeping_height();
    let back = large("Back").icon(Icon::Back).enabled(showing.back.is_some());
    if widgets::region(ui, "back", left.with_max_x(left.right() - theme::GAP), |ui| back.pressed(ui)) {
        out.extend(showing.back.map(Deed::ShowCue));
    }
    let done = if showing.is_done { large("Next").icon(Icon::Next) } else { large("Done").icon(Icon::Tick) };
    let detail = if showing.is_watched { "or let the camera see it" } else { "" };
    if widgets::region(ui, "done", right, |ui| done.detail(detail).primary().pressed(ui)) {
        out.push(Deed::Done(cue.id));
    }
    row.top() - theme::GAP
}
