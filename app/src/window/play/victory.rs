//! The end of the game, above the map: who has won, and how everyone stood.

use egui::Ui;
use viewscreen_engine::Player;

use super::Playing;
use crate::window::client::{Command, Outbox};
use crate::window::look::{Pill, theme, widgets};

pub(super) fn show(ui: &mut Ui, playing: Playing<'_>, out: &mut Outbox) {
    let winners = playing.state.winners();
    let soloist = crate::solo::soloist(playing.state);
    let title = match soloist.map(|it| winners.contains(&it.into())) {
        Some(true) => "YOU HAVE WON",
        Some(false) => "YOU HAVE LOST",
        None if winners.is_empty() => "NOBODY HAS WON",
        None => "VICTORY",
    };
    widgets::title(ui, title, 28.0, theme::AMBER);
    for &side in winners {
        ui.horizontal(|ui| {
            playing.emblem(side).show(ui, 56.0);
            widgets::title(ui, &playing.who(side), 46.0, playing.emblem(side).text_colour());
        });
    }
    let mut players: Vec<&Player> = playing.state.players().iter().collect();
    players.sort_by_key(|it| {
        (!winners.contains(&it.faction.into()), std::cmp::Reverse(playing.state.ascendancy(it.faction)))
    });
    for faction in players.into_iter().map(|it| it.faction) {
        let (ascendancy, systems) =
            (playing.state.ascendancy(faction), playing.state.controlled_by(faction).count());
        let colour = if winners.contains(&faction.into()) { theme::TEXT } else { theme::DIM };
        ui.horizontal(|ui| {
            playing.emblem(faction).show(ui, 22.0);
            widgets::title(
                ui,
                &format!("{}: Ascendancy {ascendancy}, Systems {systems}", playing.who(faction)),
                20.0,
                colour,
            );
        });
    }
    widgets::row(ui, |ui| {
        Command::Audit.button(ui, Pill::new("Look back over the game").icon(Command::Audit.icon()), out);
        let again = if soloist.is_some() { Command::Solo } else { Command::NewGame };
        again.button(ui, again.pill(), out);
    });
}
