//! The record in words: what has just happened, and the log.

use std::fmt::Debug;
use std::hash::Hash;

use egui::cache::FramePublisher;
use egui::text::LayoutJob;
use egui::{Id, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use viewscreen_engine::{FactionId, Line, LineKind, Resource, Resources, Rule};
use viewscreen_host::Deed;
use viewscreen_host::play::StoryPoint;

use super::Playing;
use crate::window::client::{Intent, Outbox, Tab, UiState};
use crate::window::look::{Icon, Pill, theme, widgets};

const MOST_DICE_DRAWN: usize = 40;
/// Taller than any line of the record.
const FAR_POINTS: f32 = 600.0;

/// Keeps the end in view. Gives the height that it wants.
pub(super) fn latest(ui: &mut Ui, playing: Playing<'_>, out: &mut Outbox) -> f32 {
    let area =
        ScrollArea::vertical().id_salt(playing.position.entries).auto_shrink(false).min_scrolled_height(0.0);
    area.stick_to_bottom(true).animated(false).show(ui, |ui| stories(ui, playing, out)).content_size.y
}

pub(super) fn stories(ui: &mut Ui, playing: Playing<'_>, out: &mut Outbox) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for story in &playing.position.latest.stories {
        let title = |ui: &mut Ui| _ = widgets::title(ui, &story.headline, 18.0, theme::AMBER);
        with_reasons(ui, story.entry, &story.lines, title);
        story.points.iter().for_each(|it| point(ui, playing, it, 22.0));
    }
    let back = playing.position.playback.back.filter(|_| playing.position.latest.is_of_borg);
    let pill = Pill::new("Back to the last step").icon(Icon::Back).height(32.0);
    out.extend(back.filter(|_| pill.pressed(ui)).map(Deed::ShowCue));
}

/// A title, with the button that opens every line behind it.
pub(super) fn with_reasons(ui: &mut Ui, key: impl Hash + Debug, lines: &[Line], title: impl FnOnce(&mut Ui)) {
    let id = Id::unique(("why", key));
    let mut is_explained = ui.data(|data| data.get_temp(id).unwrap_or(false));
    let why =
        |ui: &mut Ui| !lines.is_empty() && Pill::new("Why?").selected(is_explained).height(32.0).pressed(ui);
    if widgets::split(ui, title, why).1 {
        is_explained = !is_explained;
        ui.data_mut(|data| data.insert_temp(id, is_explained));
    }
    if is_explained {
        widgets::card(ui, theme::LILAC, |ui| lines.iter().for_each(|line| cited(ui, line)));
    }
}

/// For the table view: only the cards and the pieces to move, in large type.
pub(super) fn across_the_table(ui: &mut Ui, playing: Playing<'_>) {
    for story in
        playing.position.latest.stories.iter().filter(|story| story.points.iter().any(StoryPoint::is_large))
    {
        widgets::title(ui, &story.headline, 24.0, theme::AMBER);
        story.points.iter().filter(|it| it.is_large()).for_each(|it| point(ui, playing, it, 28.0));
    }
}

/// `size` is that of an instruction's type.
pub(super) fn point(ui: &mut Ui, playing: Playing<'_>, point: &StoryPoint, size: f32) {
    match point {
        StoryPoint::Card { title, text } => widgets::card(ui, theme::LILAC, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::title(ui, title, size - 2.0, theme::LILAC);
            if !text.is_empty() {
                widgets::text(ui, text);
            }
        }),
        // Each has had its cue, and must not be carried out twice.
        StoryPoint::Instruction(text) if playing.position.latest.is_of_borg => {
            _ = widgets::coloured(ui, text, theme::DIM)
        }
        StoryPoint::Instruction(text) => {
            widgets::card(ui, theme::SKY, |ui| widgets::title(ui, text, size, theme::TEXT));
        }
        StoryPoint::Dice { roller, faces, hits_on, prompt } => {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                playing.emblem(*roller).show(ui, 26.0);
                for &face in faces.iter().take(MOST_DICE_DRAWN) {
                    let is_hit = hits_on.is_some_and(|least| face >= least);
                    widgets::die(ui, face, is_hit, 26.0, Sense::hover()).on_hover_text(prompt);
                }
                ui.add_space(4.0);
                widgets::hint(
                    ui,
                    &hits_on.map_or_else(|| prompt.clone(), |least| format!("{least}+ to hit")),
                );
            });
        }
        StoryPoint::Income(player, resources) => income(ui, playing, *player, *resources, size),
        StoryPoint::Line(line) => cited(ui, line),
    }
}

fn income(ui: &mut Ui, playing: Playing<'_>, player: FactionId, resources: Resources, size: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), size + 16.0), Sense::hover());
    let name = playing.state.side_name(player);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: take {resources}")));
    ui.painter().rect_filled(rect, 12, theme::tint(theme::PANEL, playing.emblem(player).colour, 0.16));
    playing.emblem(player).paint(ui.painter(), rect.left_center() + vec2(18.0, 0.0), 10.0);
    let mut cell = rect.with_min_x(rect.right() - 56.0);
    for kind in Resource::ALL.into_iter().rev() {
        let (what, gain) = (format!("{kind} for the {name}"), format!("+{}", resources[kind]));
        widgets::paint_count(ui, cell, &what, Icon::of_counter(kind.into()), &gain);
        cell = cell.translate(vec2(-cell.width(), 0.0));
    }
    let room = Rect::from_x_y_ranges(rect.left() + 36.0..=cell.right(), rect.y_range());
    widgets::paint_fitted(ui, room, playing.called(player), theme::display(size - 2.0), theme::TEXT);
}

pub(super) fn log(ui: &mut Ui, playing: Playing<'_>, ui_state: &mut UiState, out: &mut Outbox) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let mut earliest = 0;
    for entry in playing.log.latest_first(playing.game) {
        let headline = entry.headline.as_deref().unwrap_or("Answer");
        widgets::title(ui, &format!("{}  {headline}", entry.entry + 1), 18.0, theme::AMBER);
        entry.lines.iter().filter(|line| line.kind != LineKind::Trace).for_each(|line| cited(ui, line));
        ui.add_space(6.0);
        earliest = entry.entry;
    }
    if earliest > 0 && Pill::new("Earlier entries").icon(Icon::Down).pressed(ui) {
        ui_state.earlier_log_pages += 1;
        out.push(Intent::Tab(Tab::Log));
    }
}

/// A long record has hundreds of these, so one that is far out of view only takes up the height that it last had.
fn cited(ui: &mut Ui, line: &Line) {
    type Heights = FramePublisher<Id, f32>;
    let id = Id::unique((&line.text, line.rule.as_str(), ui.available_width().to_bits()));
    let is_far = !ui.clip_rect().y_range().expand(FAR_POINTS).contains(ui.cursor().top());
    let known = ui.memory_mut(|memory| memory.caches.cache::<Heights>().get(&id).copied());
    let height = match known.filter(|_| is_far) {
        Some(height) => ui.allocate_space(vec2(0.0, height)).1.height(),
        None => ui.add(egui::Label::new(with_rule(line)).wrap()).rect.height(),
    };
    ui.memory_mut(|memory| memory.caches.cache::<Heights>().set(id, height));
}

fn with_rule(line: &Line) -> LayoutJob {
    let colour =
        if matches!(line.kind, LineKind::Change | LineKind::Answer) { theme::DIM } else { theme::TEXT };
    let mut job = egui::text::LayoutJob::default();
    job.append(&line.text, 0.0, egui::TextFormat::simple(theme::body(15.0), colour));
    if line.rule != Rule::CORRECTION && line.rule != Rule::CASE {
        let faint = theme::tint(theme::PANEL, theme::LILAC, 0.75);
        job.append(line.rule.as_str(), 6.0, egui::TextFormat::simple(theme::display(14.0), faint));
    }
    job
}
