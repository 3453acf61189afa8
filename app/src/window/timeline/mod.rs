//! What both games' records are shown with: the list of entries, an entry's heading, and a challenge to it.

mod challenge;
mod list;

pub(super) use challenge::{OPINION_WIDTH, VerdictForm, opinion};
use egui::{Key, Modifiers, Ui};
pub(super) use list::EntryList;
use viewscreen_host::audit::{Row, Timeline};
use viewscreen_host::store::Time;

use crate::window::look::{theme, widgets};

/// When an entry was made, and its title or that of the episode that it leads.
pub(super) fn heading(ui: &mut Ui, timeline: &Timeline, times: &[Time], row: &Row) {
    let time = times.get(row.entry).map(|time| time.clock()).unwrap_or_default();
    widgets::hint(ui, &format!("Entry {} · {} · {time}", row.entry + 1, row.heading));
    match timeline.episode_of(row.entry) {
        Some(episode) if episode.lead == row.entry => {
            widgets::title(ui, &episode.title, 22.0, theme::TEXT);
            if !episode.outcome.is_empty() {
                widgets::coloured(ui, &widgets::capitalised(&episode.outcome), theme::SKY);
            }
        }
        episode => {
            widgets::title(ui, &row.title, 22.0, theme::TEXT);
            episode.iter().for_each(|it| {
                _ = widgets::hint(ui, &format!("Part of entry {}: {}", it.lead + 1, it.title))
            });
        }
    }
    if timeline.is_undone(row.entry) {
        widgets::coloured(ui, "This was undone.", theme::AMBER);
    }
}

/// The refusal that was overruled, dice that were thrown again, and the table's verdicts.
pub(super) fn asides(ui: &mut Ui, timeline: &Timeline, row: &Row) {
    row.refusal.iter().for_each(|refusal| _ = widgets::coloured(ui, refusal, theme::BAD));
    let retakes = timeline.retakes_at(row.entry).map(|retake| retake.in_words());
    for aside in retakes.chain(timeline.remarks_on(row.entry).map(|remark| remark.title.clone())) {
        widgets::card(ui, theme::AMBER, |ui| widgets::text(ui, &aside));
    }
}

/// One step back or on, if one of two keys has been pressed.
pub(super) fn step_by_keys(ui: &Ui, back: Key, on: Key) -> Option<isize> {
    let is_pressed = |key: Key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let step = [(back, -1), (on, 1)].into_iter().find(|(key, _)| is_pressed(*key))?.1;
    // Otherwise an arrow key also moves the focus.
    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    Some(step)
}
