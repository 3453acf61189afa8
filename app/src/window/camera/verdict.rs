//! What the camera reads, the test sheet's pass or fail, and the advice.

use egui::Ui;
use viewscreen_host::watch::Preview;
use viewscreen_markers::vision::SheetMarker;

use crate::window::client::{Command, Outbox};
use crate::window::look::{Pill, theme, widgets};

pub(super) fn show(ui: &mut Ui, preview: &Preview, is_before_game: bool, out: &mut Outbox) {
    let (table, sheet) = (&preview.sight.table, &preview.sheet);
    let graded = |grade| sheet.markers.iter().filter(|(_, it)| *it == grade).count();
    let is_testing = graded(SheetMarker::Missing) < sheet.markers.len();
    widgets::heading(ui, if is_testing { "Test sheet" } else { "What it reads" });
    if sheet.passed {
        widgets::card(ui, theme::GOOD, |ui| {
            widgets::title(ui, "Pass: all five are clear", 24.0, theme::GOOD)
        });
    } else if is_testing {
        let [clear, marginal, missing] =
            [SheetMarker::Clear, SheetMarker::Marginal, SheetMarker::Missing].map(graded);
        let text = format!("Fail: {clear} clear, {marginal} marginal, {missing} missing");
        widgets::card(ui, theme::BAD, |ui| widgets::title(ui, &text, 24.0, theme::BAD));
    } else {
        let lanes = table.laid_lanes().count() + table.open_lanes.len();
        widgets::title(ui, &format!("Discs {} · Lanes {lanes}", table.discs.len()), 24.0, theme::TEXT);
    }
    let mut said: Vec<String> = Vec::new();
    for advice in sheet.advice.iter().chain(&preview.advice).map(ToString::to_string) {
        if !said.contains(&advice) {
            widgets::coloured(ui, &advice, theme::AMBER);
            said.push(advice);
        }
    }
    if is_before_game && table.discs.is_empty() && table.unnamed.is_empty() {
        widgets::hint(
            ui,
            "Lay the test sheet's five markers in the corners and the middle of the Playing Area.",
        );
        Command::Print.button(ui, Pill::new("Print the test sheet"), out);
    }
}
