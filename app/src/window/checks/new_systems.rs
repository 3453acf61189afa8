//! The question that comes before any ruling on a map that is kept by hand.

use egui::Ui;
use viewscreen_engine::State;

use crate::window::client::{Intent, Outbox, Tab};
use crate::window::look::{Icon, Pill, theme, widgets};

pub(super) fn card(ui: &mut Ui, state: &State, out: &mut Outbox) {
    widgets::card(ui, theme::AMBER, |ui| {
        let question = |ui: &mut Ui| widgets::title(ui, "Any new Systems or lanes?", 24.0, theme::AMBER);
        let add = |ui: &mut Ui| Pill::new("Yes: enter them").icon(Icon::Plus).pressed(ui);
        if widgets::split(ui, question, add).1 {
            out.extend([Intent::CloseSheet, Intent::Tab(Tab::FreeHand)]);
        }
        let (discs, lanes) = (state.systems().count(), state.lanes().count());
        widgets::hint(
            ui,
            &format!("Systems on the app's map: {discs}. Lanes: {lanes}. It rules on these alone."),
        );
    });
}
