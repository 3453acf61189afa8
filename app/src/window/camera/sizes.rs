//! The sizes of the pieces and the markers, set by hand or measured from the table.

use egui::Ui;
use viewscreen_engine::Config;
use viewscreen_host::watch::{Preview, measured_sizes, piece_sizes};
use viewscreen_markers::vision::{Table, View, measure_pieces};

use crate::settings::{CameraPrefs, MARKER_PERCENT};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::sheets::rules;

const UNCLEAR: &str =
    "No disc's edge stands out. Lay a few discs and lanes in view, on a cloth of another shade.";

#[derive(Default)]
pub(super) struct SizesForm {
    /// What the last measurement came to.
    outcome: Option<String>,
}

impl SizesForm {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        preview: Option<&Preview>,
        config: &mut Config,
        prefs: &mut CameraPrefs,
    ) {
        let label = "Markers printed at, %";
        let by = widgets::stepper(ui, label, label, (Icon::Fit, theme::SKY), prefs.marker_percent);
        prefs.marker_percent = widgets::stepped(prefs.marker_percent, by.unwrap_or(0), MARKER_PERCENT);
        widgets::hint(ui, "Enter what the 100 mm ruler on your printed pages really measures.");
        if let Some((view, table)) = preview.and_then(|it| Some((it.sight.view.as_ref()?, &it.sight.table))) {
            self.measure(ui, (view, table), config, prefs);
        }
        rules::sizes(ui, config);
    }

    fn measure(
        &mut self,
        ui: &mut Ui,
        (view, table): (&View, &Table),
        config: &mut Config,
        prefs: &mut CameraPrefs,
    ) {
        let sizes = piece_sizes(config.sizes, prefs.module_mm());
        widgets::row(ui, |ui| {
            if Pill::new("Measure the markers").pressed(ui) {
                let module_mm = measure_pieces(view, table, &sizes).module_mm(&sizes);
                module_mm.into_iter().for_each(|mm| prefs.set_module_mm(mm));
                let (disc_mm, percent) = (config.sizes.disc_diameter_mm, prefs.marker_percent);
                self.tell(module_mm.map(|_| {
                    format!("If the discs are {disc_mm} mm across, the markers are at {percent}%.")
                }));
            }
            if Pill::new("Measure the pieces").pressed(ui) {
                let measured = measure_pieces(view, table, &sizes);
                config.sizes = measured_sizes(measured.applied_to(sizes));
                let found = |mm: f32| format!("Going by the markers, the discs are {mm:.0} mm across.");
                self.tell(measured.disc_diameter_mm.map(found));
            }
        });
        self.outcome.as_ref().map(|outcome| widgets::coloured(ui, outcome, theme::SKY));
    }

    fn tell(&mut self, found: Option<String>) {
        self.outcome = found.or_else(|| Some(UNCLEAR.to_owned()));
    }
}
