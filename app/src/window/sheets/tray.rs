//! The dice tray.

use egui::{Sense, Ui};
use viewscreen_host::Deed;

use crate::window::client::{Outbox, Page, SheetContext, UiState};
use crate::window::look::{Pill, widgets};

pub(super) struct TrayPage;

impl Page for TrayPage {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Dice tray".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(UiState { actor, tray: faces, .. }) = context.client.map(|it| &it.ui_state) else { return };
        widgets::heading(ui, "How many dice?");
        widgets::row(ui, |ui| {
            for count in 1..=12 {
                if Pill::new(&count.to_string()).named(&format!("Roll {count}")).height(45.0).pressed(ui) {
                    out.push(Deed::RollTray(*actor, count));
                }
            }
        });
        out.extend(
            widgets::digits(ui).into_iter().filter(|&it| it > 0).map(|it| Deed::RollTray(*actor, it.into())),
        );
        widgets::heading(ui, "The last roll");
        widgets::row(ui, |ui| {
            ui.set_min_height(45.0);
            faces.iter().for_each(|&face| drop(widgets::die(ui, face, false, 45.0, Sense::hover())));
        });
        let reaching =
            |least: u8| format!("{} on {least}+", faces.iter().filter(|&&face| face >= least).count());
        widgets::text(ui, &format!("Hits: {}", (2..=6).map(reaching).collect::<Vec<_>>().join("  ·  ")));
        widgets::hint(ui, "The keys 1 to 9 roll too. Every roll goes on the record.");
    }
}
