//! Printing discs, lanes and the test sheet.

use std::collections::BTreeSet;

use egui::Ui;
use viewscreen_engine::{Catalogue, SetId};
use viewscreen_markers::print::{DiscStyle, Ground, Paper, PrintJob};

use super::file::PathField;
use crate::printing;
use crate::window::client::{Intent, Outbox, Page, SheetContext};
use crate::window::look::{theme, widgets};

const LANES_OF_EACH_LENGTH: u8 = 18;

pub(super) struct PrintPage {
    job: PrintJob,
    sets: BTreeSet<SetId>,
    has_gamma_blanks: bool,
    path: PathField,
}

impl PrintPage {
    pub(super) fn new() -> Self {
        let job = PrintJob { test_sheet: true, ..PrintJob::default() };
        Self {
            job,
            sets: BTreeSet::new(),
            has_gamma_blanks: false,
            path: PathField::for_saving("viewscreen.pdf"),
        }
    }

    fn contents(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        widgets::toggle(ui, &mut self.job.test_sheet, "Test sheet");
        if widgets::toggle(ui, &mut (self.job.lanes_of_each_length > 0), "Space Lanes") {
            self.job.lanes_of_each_length = LANES_OF_EACH_LENGTH - self.job.lanes_of_each_length;
        }
        let mut has_changed = false;
        for set in printing::sets(catalogue) {
            let name = if set == "" || set == "own" {
                "Your own".to_owned()
            } else {
                widgets::capitalised(set.as_str())
            };
            has_changed |= widgets::toggle_member(ui, &mut self.sets, set, &format!("{name} discs"));
        }
        has_changed |= widgets::toggle(ui, &mut self.has_gamma_blanks, "Blank Gamma discs");
        if has_changed {
            self.job.discs = printing::faces_of(catalogue, &Vec::from_iter(self.sets.iter().copied()));
            let blanks = printing::gamma_blanks(if self.has_gamma_blanks { u8::MAX } else { 0 }).into_iter();
            self.job.discs.extend(blanks.filter(|it| catalogue.disc_with_marker(it.marker.0).is_none()));
        }
    }
}

impl Page for PrintPage {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Print".to_owned()
    }

    fn width(&self) -> f32 {
        700.0
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        widgets::text(
            ui,
            "Print the test sheet first: it shows whether your camera will do before you cut any discs.",
        );
        widgets::heading(ui, "What to print");
        widgets::row(ui, |ui| self.contents(ui, context.catalogue));
        let job = &mut self.job;
        widgets::heading(ui, "Discs as");
        let styles = [
            (DiscStyle::Faces, "Faces"),
            (DiscStyle::FacesAndBacks, "Faces and backs"),
            (DiscStyle::Stickers, "Stickers"),
        ];
        widgets::select(ui, &mut job.style, styles);
        if job.style != DiscStyle::Stickers {
            let grounds = [(Ground::Illustrated, "Illustrated"), (Ground::White, "White, to save ink")];
            widgets::select(ui, &mut job.ground, grounds);
        }
        widgets::heading(ui, "Paper");
        widgets::select(ui, &mut job.paper, [(Paper::A4, "A4"), (Paper::Letter, "Letter")]);
        widgets::heading(ui, "Where to save it");
        out.extend(
            self.path.show(ui, "Write the PDF").map(|path| Intent::Print(Box::new(job.clone()), path)),
        );
        for caution in printing::cautions(context.catalogue, job) {
            widgets::coloured(ui, &caution, theme::AMBER);
        }
    }
}
