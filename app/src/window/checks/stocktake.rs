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
    /// None until first shown.
    grid: Option<CheckGrid>,
    /// Whether Fleets' sizes and cardboard are left until a ruling needs them.
    is_plastic_only: bool,
}

impl Stocktake {
    pub(super) fn of_plastic() -> Self {
        Self { grid: None, is_plastic_only: true }
    }

    pub(super) fn check(&self) -> Check {
        Check { consoles: Vec::new(), ..self.grid.as_ref().map(CheckGrid::check).unwrap_or_default() }
    }

    /// `consoles` are shown after the Sectors.
    pub(super) fn cards(&mut self, ui: &mut Ui, client: &Client, consoles: &[Value], out: &mut Outbox) {
        let (state, assist) = (client.state(), client.host.assist());
        let grid = self.grid.get_or_insert_with(|| {
            let stale = state.sectors().filter(|&at| !assist.is_sure_of(state, at, !self.is_plastic_only));
            let sectors = stale.map(|at| assist.suggest(state, at)).collect();
            let mut check = Check { consoles: consoles.to_vec(), ..Check::of_plastic(state, sectors) };
            check.left_out.retain(|_| self.is_plastic_only);
            CheckGrid::of(ui, state, assist, check)
        });
        if grid.len() == 0 {
            widgets::text(ui, "Every Sector is as the app has it.");
        }
        grid.show(ui, state, assist, out);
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
