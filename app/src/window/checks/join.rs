//! Beginning to use the app in the middle of a game.

use egui::Ui;
use viewscreen_host::Deed;

use super::tools;
use crate::window::client::{Command, Intent, Outbox, Page, SheetContext, Tab};
use crate::window::edit;
use crate::window::look::{Icon, Pill, theme, widgets};

#[derive(Default)]
pub(crate) struct Join {
    round: Option<u16>,
}

impl Page for Join {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Join a game in progress".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(client) = context.client else { return };
        let (state, round) = (client.state(), self.round.get_or_insert(client.state().round().max(2)));
        if !state.has_map() {
            widgets::heading(ui, "The round");
            widgets::select(ui, round, (1..=12).map(|it| (it, it.to_string())));
            widgets::hint(
                ui,
                "Then set the consoles, the Node counts and the Borg's pieces on the next screen.",
            );
            return play_on(ui, *round, out);
        }
        widgets::heading(ui, "The map");
        let (discs, lanes) = (state.systems().count(), state.lanes().count());
        widgets::title(ui, &format!("Discs on the map: {discs}. Lanes: {lanes}."), 22.0, theme::TEXT);
        let readings: Vec<_> =
            state.sectors().filter_map(|at| client.host.assist().keeper().reading(at)).collect();
        if !readings.is_empty() {
            let pieces: usize = readings.iter().map(|reading| reading.pieces.len()).sum();
            let sure = readings.iter().filter(|reading| reading.trust.outline).count();
            let text = format!(
                "Pieces seen: {pieces}. The camera is sure of {sure} of {} Sectors.",
                state.sectors().count()
            );
            widgets::title(ui, &text, 22.0, theme::TEXT);
        }
        widgets::hint(
            ui,
            "One frame from the camera, or one photo, brings in the map and its pieces. The rest is asked for when it matters.",
        );
        widgets::row(ui, |ui| {
            Command::Camera.button(ui, Pill::new("Choose a camera or photo").icon(Icon::Camera), out)
        });
        widgets::heading(ui, "The round");
        widgets::select(ui, round, (1..=12).map(|it| (it, it.to_string())));
        widgets::heading(ui, "The Borg");
        edit::borg_counters(ui, state, out);
        if readings.is_empty() {
            widgets::hint(
                ui,
                "Without a picture, put any Cubes and Spires on the map afterwards, with Add or move one.",
            );
        }
        tools::tracking(ui, state, out);
        play_on(ui, *round, out);
    }
}

fn play_on(ui: &mut Ui, round: u16, out: &mut Outbox) {
    if Pill::new("Play on from here").icon(Icon::Next).primary().height(44.0).pressed(ui) {
        out.extend([Intent::CloseSheet, Deed::Join(round).into(), Intent::Tab(Tab::Play)]);
    }
}
