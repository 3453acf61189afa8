//! Every stale Sector on one screen, each filled in with its likeliest answer.

use egui::Ui;
use viewscreen_engine::Value;
use viewscreen_host::Deed;
use viewscreen_host::assist::Check;

use super::check::accept_bar;
use super::grid::CheckGrid;
use crate::window::client::{Client, Intent, Outbox, Page, SheetContext};
use crate::window::look::widgets;

#[derive(Default)]
pub(crate) struct Stocktake {
    /// The Sectors that seem to hold anything or are Systems, then the lanes' empty ones. None until first shown.
    grids: Option<(CheckGrid, CheckGrid)>,
    /// Whether Fleets' sizes and cardboard are left until a ruling needs them.
    is_plastic_only: bool,
}

impl Stocktake {
    pub(super) fn of_plastic() -> Self {
        Self { grids: None, is_plastic_only: true }
    }

    pub(super) fn check(&self) -> Check {
        let Some((listed, empty)) = &self.grids else { return Check::default() };
        let (listed, empty) = (listed.check(), empty.check());
        let left_out = [listed.left_out, empty.left_out].concat();
        Check { sectors: [listed.sectors, empty.sectors].concat(), left_out, consoles: Vec::new() }
    }

    /// `consoles` are shown after the Sectors.
    pub(super) fn cards(&mut self, ui: &mut Ui, client: &Client, consoles: &[Value], out: &mut Outbox) {
        let (state, assist) = (client.state(), client.host.assist());
        let (listed, empty) = self.grids.get_or_insert_with(|| {
            let stale = state.sectors().filter(|&at| !assist.is_sure_of(state, at, !self.is_plastic_only));
            let guesses = stale.map(|at| assist.suggest(state, at));
            let (listed, empty) =
                guesses.partition(|it| it.system.is_some() || !it.phrases(state).is_empty());
            let grid = |sectors, consoles: &[Value]| {
                let mut check = Check { consoles: consoles.to_vec(), ..Check::of_plastic(state, sectors) };
                check.left_out.retain(|_| self.is_plastic_only);
                CheckGrid::of(ui, state, assist, check)
            };
            (grid(listed, consoles), grid(empty, &[]))
        });
        if listed.len() + empty.len() == 0 {
            widgets::text(ui, "Every Sector is as the app has it.");
        }
        listed.show(ui, state, assist, out);
        if empty.len() > 0 {
            widgets::fold(ui, "empty", &format!("Lane Sectors that seem empty: {}", empty.len()), |ui| {
                ui.push_id("empty", |ui| empty.show(ui, state, assist, out));
            });
        }
    }
}

impl Page for Stocktake {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Check the table".to_owned()
    }

    fn width(&self) -> f32 {
        super::SHEET_WIDTH
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(client) = context.client else { return };
        let is_accepted = accept_bar(ui, "Put right what is wrong.", "They are all right", true);
        self.cards(ui, client, &[], out);
        if is_accepted {
            out.extend([Intent::CloseSheet, Deed::Confirm(self.check().checked(client.state())).into()]);
        }
    }
}
