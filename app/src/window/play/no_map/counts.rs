//! Each player's Nodes, and whatever else their income and victory rest on.

use egui::{Color32, Rect, Sense, Ui, vec2};
use viewscreen_engine::{Change, Counter, FactionId, Tally};

use crate::window::client::Outbox;
use crate::window::look::{Icon, theme, widgets};
use crate::window::play::Playing;

/// Everyone counts as many things as this. What a player's cards add has longer names, and goes under them.
const COLUMNS: usize = 5;
const NAME_WIDTH: f32 = 136.0;
const EXTRA_HEIGHT: f32 = 46.0;

pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, out: &mut Outbox) {
    let players: Vec<FactionId> = playing.state.playing().collect();
    let height = if players.len() > 4 { 50.0 } else { 68.0 };
    for player in players {
        let Some(console) = playing.position.consoles.get(&player) else { continue };
        let row = |ui: &mut Ui, height: f32| {
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover()).0
        };
        let is_named_above = ui.available_width() < 600.0;
        let first = row(ui, if is_named_above { 28.0 } else { height });
        name(
            ui,
            playing,
            player,
            if is_named_above { first } else { first.with_max_x(first.left() + NAME_WIDTH) },
        );
        let indent = |row: Rect| row.with_min_x(row.left() + if is_named_above { 0.0 } else { NAME_WIDTH });
        let (common, extra) = console.tallies.split_at(COLUMNS.min(console.tallies.len()));
        let common_row = if is_named_above { row(ui, height) } else { indent(first) };
        steppers(ui, playing, player, (common_row, COLUMNS), common, out);
        for pair in extra.chunks(2) {
            let place = indent(row(ui, EXTRA_HEIGHT));
            steppers(ui, playing, player, (place, 2), pair, out);
        }
    }
}

fn name(ui: &Ui, playing: Playing<'_>, player: FactionId, rect: Rect) {
    playing.emblem(player).paint(ui.painter(), rect.left_center() + vec2(13.0, 0.0), 12.0);
    let room = rect.with_min_x(rect.left() + 32.0);
    widgets::paint_fitted(ui, room, playing.called(player), theme::display(24.0), theme::TEXT);
}

fn steppers(
    ui: &Ui,
    playing: Playing<'_>,
    player: FactionId,
    (row, columns): (Rect, usize),
    tallies: &[(Tally, u16)],
    out: &mut Outbox,
) {
    let width = (row.width() + theme::GAP) / columns as f32;
    for (column, &(tally, count)) in tallies.iter().enumerate() {
        let cell = Rect::from_min_size(
            row.min + vec2(column as f32 * width, 0.0),
            vec2(width - theme::GAP, row.height()),
        );
        let caption = playing.state.tally_name(tally);
        let name = format!("{} {caption}", playing.state.side_name(player));
        let by = widgets::captioned_stepper_in(ui, cell, &name, mark(tally), &count.to_string(), &caption);
        let by = by.filter(|&by| widgets::stepped(count, by, 0..=Tally::MOST) != count);
        out.extend(by.map(|by| Change::Tallied { player, tally, by }));
    }
}

fn mark(tally: Tally) -> (Icon, Color32) {
    match tally {
        Tally::Nodes(kind)
        | Tally::UnorbitedNodes(kind)
        | Tally::RichSystems(kind)
        | Tally::Doubled(kind) => Icon::of_counter(Counter::from(kind)),
        Tally::Starbases => (Icon::Starbase, theme::LILAC),
        _ => (Icon::Disc, theme::PEACH),
    }
}
