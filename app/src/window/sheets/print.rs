//! Printing discs, lanes and the test sheet.

use std::collections::BTreeSet;

use egui::Ui;
use viewscreen_engine::SetId;
use viewscreen_markers::print::{DiscStyle, Paper, PrintJob};

use super::file::PathField;
use super::rules::capitalised;
use super::{Around, Page};
use crate::printing;
use crate::window::intent::{Intent, Outbox};
use crate::window::look::{theme, widgets};

const LANES_OF_EACH_LENGTH: u8 = 18;

pub(super) struct PrintPage {
    job: PrintJob,
    sets: BTreeSet<SetId>,
    path: PathField,
}

impl PrintPage {
    pub(super) fn new() -> Self {
        let job = PrintJob { test_sheet: true, ..PrintJob::default() };
        Self { job, sets: BTreeSet::new(), path: PathField::for_saving("viewscreen.pdf") }
    }
}

impl Page for PrintPage {
    fn title(&self, _: Around<'_>) -> String {
        "Print".to_owned()
    }

    fn width(&self) -> f32 {
        700.0
    }

    fn show(&mut self, ui: &mut Ui, around: Around<'_>, out: &mut Outbox) {
        let job = &mut self.job;
        widgets::text(
            ui,
            "Print the test sheet first: it shows whether your camera will do before you cut any discs.",
        );
        widgets::heading(ui, "What to print");
        widgets::row(ui, |ui| {
            widgets::toggle(ui, &mut job.test_sheet, "Test sheet");
            if widgets::toggle(ui, &mut (job.lanes_of_each_length > 0), "Space Lanes") {
                job.lanes_of_each_length = LANES_OF_EACH_LENGTH - job.lanes_of_each_length;
            }
            for set in printing::sets(around.catalogue) {
                let name = if set == "" { "Your own".to_owned() } else { capitalised(set.as_str()) };
                if widgets::toggle(ui, &mut self.sets.contains(&set), &format!("{name} discs")) {
                    if !self.sets.remove(&set) {
                        self.sets.insert(set);
                    }
                    job.discs =
                        printing::faces_of(around.catalogue, &Vec::from_iter(self.sets.iter().copied()));
                }
            }
        });
        widgets::heading(ui, "Discs as");
        let styles = [
            (DiscStyle::Faces, "Faces"),
            (DiscStyle::FacesAndBacks, "Faces and backs"),
            (DiscStyle::Stickers, "Stickers"),
        ];
        widgets::select(ui, &mut job.style, styles);
        widgets::heading(ui, "Paper");
        widgets::select(ui, &mut job.paper, [(Paper::A4, "A4"), (Paper::Letter, "Letter")]);
        widgets::heading(ui, "Where to save it");
        out.extend(
            self.path.show(ui, "Write the PDF").map(|path| Intent::Print(Box::new(job.clone()), path)),
        );
        for caution in printing::cautions(around.catalogue, job) {
            widgets::coloured(ui, &caution, theme::AMBER);
        }
    }
}
