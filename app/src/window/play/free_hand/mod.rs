//! The free hand's panel: the typed map, stamps, and the editor for one Sector. Nothing that it does is judged.

mod gestures;
mod typing;

use egui::Ui;
pub(super) use gestures::handle;
use viewscreen_engine::{MOST_PLAYERS, Resource, Side};
use viewscreen_host::Deed;
use viewscreen_search::complete;

use super::{Playing, selection};
use crate::window::client::{Intent, Outbox, Stamp, UiState};
use crate::window::edit;
use crate::window::look::{Icon, Pill, theme, widgets};

const STAMPS: [(Stamp, &str, Icon); 12] = [
    (Stamp::Ship, "Ship", Icon::Ship),
    (Stamp::Control, "Control", Icon::Ascendancy),
    (Stamp::Starbase, "Starbase", Icon::Starbase),
    (Stamp::Node(Resource::Production), "Production", Icon::Resource(Resource::Production)),
    (Stamp::Node(Resource::Research), "Research", Icon::Resource(Resource::Research)),
    (Stamp::Node(Resource::Culture), "Culture", Icon::Resource(Resource::Culture)),
    (Stamp::Cube, "Cube", Icon::Cube),
    (Stamp::Disc(None), "Disc", Icon::Disc),
    (Stamp::Lane(2), "Lane of 2", Icon::Minus),
    (Stamp::Lane(3), "Lane of 3", Icon::Minus),
    (Stamp::Lane(4), "Lane of 4", Icon::Minus),
    (Stamp::Erase, "Erase", Icon::Close),
];

pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, ui_state: &mut UiState, out: &mut Outbox) {
    if let (Some(target), None) = (ui_state.selected, ui_state.stamp) {
        let name =
            |ui: &mut Ui| widgets::title(ui, &playing.state.sector_name(target.at()), 24.0, theme::TEXT);
        if widgets::split(ui, name, |ui| Pill::round(Icon::Close, "Deselect").pressed(ui)).1 {
            out.push(Intent::Select(None));
        }
        edit::sector(ui, playing.state, target.at(), out);
        return edit::map_piece(ui, playing.state, target.at(), out);
    }
    match ui_state.stamp {
        Some(stamp) => _ = widgets::title(ui, advice(stamp, ui_state), 21.0, theme::TEXT),
        None => typing::show(ui, playing, ui_state, out),
    }
    if matches!(ui_state.stamp, Some(Stamp::Disc(_))) {
        disc_picker(ui, playing, ui_state);
    }
    widgets::heading(ui, "Or drag, click a Sector, or stamp");
    widgets::row(ui, |ui| {
        for (stamp, label, icon) in STAMPS {
            let is_held = ui_state
                .stamp
                .is_some_and(|it| it == stamp || matches!((it, stamp), (Stamp::Disc(_), Stamp::Disc(_))));
            if Pill::new(label).named(&format!("{label} stamp")).icon(icon).selected(is_held).pressed(ui) {
                ui_state.stamp = (!is_held).then_some(stamp);
                out.push(Intent::Select(None));
            }
        }
    });
    widgets::heading(ui, "Whose pieces");
    selection::actors(ui, playing, ui_state, out);
    widgets::heading(ui, "The Borg");
    edit::borg_counters(ui, playing.state, out);
    widgets::heading(ui, "The game");
    widgets::fold(ui, "turn", "Round and turn", |ui| edit::turn(ui, playing.state, out));
    widgets::fold(ui, "decks", "Decks and discards", |ui| edit::decks(ui, playing.state, out));
    edit::memos(ui, playing.state, &[Side::Borg, Side::Independent], out);
    if playing.state.players().len() < MOST_PLAYERS {
        widgets::fold(ui, "seat", "Seat another player", |ui| widgets::row(ui, |ui| seat(ui, playing, out)));
    }
}

/// Their Home System goes where there is most room, to be dragged into place.
fn seat(ui: &mut Ui, playing: Playing<'_>, out: &mut Outbox) {
    for faction in
        playing.state.catalogue().factions().iter().filter(|it| playing.state.player(it.id).is_none())
    {
        let name = format!("Seat the {}", faction.name);
        if Pill::new(&faction.name).named(&name).emblem(playing.emblem(faction.id)).pressed(ui) {
            out.push(Deed::Correct(playing.state.seat_latecomer(faction)));
        }
    }
}

fn advice(stamp: Stamp, ui_state: &UiState) -> &'static str {
    match stamp {
        Stamp::Disc(None) => "Type the disc's name.",
        Stamp::Disc(_) => "Click where the disc lies.",
        Stamp::Lane(_) if ui_state.selected.is_none() => "Click the System that the lane starts from.",
        Stamp::Lane(_) => "Click the System at the other end, or open space.",
        Stamp::Erase => "Click a piece, lane or disc to take it off.",
        _ => "Click the map once for each.",
    }
}

fn disc_picker(ui: &mut Ui, playing: Playing<'_>, ui_state: &mut UiState) {
    let field = widgets::field(ui, &mut ui_state.draft.typed, "Name of the disc", f32::INFINITY);
    if playing.has_keys && ui_state.stamp == Some(Stamp::Disc(None)) {
        widgets::keep_focus(&field);
    }
    let spare =
        playing.state.catalogue().discs().map(|disc| disc.name).filter(|&it| !playing.state.is_on_map(it));
    let found = complete(&ui_state.draft.typed, spare, ToString::to_string);
    let typed = found.first().map(|&it| Stamp::Disc(Some(it))).filter(|_| widgets::entered(&field));
    let options = found.iter().take(6).map(|&it| (Some(Stamp::Disc(Some(it))), it.as_str()));
    ui_state.stamp = widgets::choose(ui, &ui_state.stamp, options).flatten().or(typed).or(ui_state.stamp);
}
