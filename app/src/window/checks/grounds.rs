//! The one screen before a ruling: what it rests on, drawn on the picture, and a card for each doubt.

use egui::{Ui, vec2};
use viewscreen_engine::{Action, IncomeItem, Order, State};
use viewscreen_host::Deed;
use viewscreen_host::assist::{Check, Grounds};

use super::check::is_accept_keyed;
use super::evidence::Evidence;
use super::grid::CheckGrid;
use crate::window::client::{Client, Intent, Outbox, Page, SheetContext};
use crate::window::look::{Emblem, Icon, Pill, theme, widgets};

const MOST_IN_TWO_COLUMNS: usize = 6;
/// What the sheet's title, foot and margins leave of the window's height.
const FRAME_HEIGHT: f32 = 162.0;

pub(crate) struct GroundsPage {
    order: Order,
    grounds: Grounds,
    /// Made when first shown.
    shown: Option<(Option<Evidence>, CheckGrid)>,
}

impl GroundsPage {
    pub(crate) fn of(order: Order, grounds: Grounds) -> Self {
        Self { order, grounds, shown: None }
    }

    fn is_borg_turn(&self) -> bool {
        matches!(self.order.action, Action::BorgBuild(_))
    }

    fn preview(&self, ui: &mut Ui, state: &State) {
        if self.is_borg_turn() {
            let cubes: Vec<_> = state.cubes().map(|at| state.sector_name(at)).collect();
            let text = if cubes.is_empty() {
                "No Cube is on the map.".to_owned()
            } else {
                format!("Cubes: {}.", cubes.join("; "))
            };
            widgets::coloured(ui, &text, theme::BORG);
            widgets::hint(
                ui,
                "The Borg go by whose Ships are where, by Developed Systems (an amber ring in the caption) and by Starbases.",
            );
        } else if matches!(self.order.action, Action::Recharge(_)) {
            for player in state.playing() {
                let text = format!("{}: {}", state.side_name(player), IncomeItem::net(&state.income(player)));
                widgets::coloured(ui, &text, Emblem::of(state.catalogue(), player).text_colour());
            }
        }
    }

    fn accept(&self, state: &State, is_whole_turn: bool, out: &mut Outbox) {
        let check = self.shown.as_ref().map(|(_, grid)| grid.check()).unwrap_or_default();
        out.extend([
            Intent::CloseSheet,
            Deed::AcceptGrounds(check.checked(state), self.order.clone()).into(),
        ]);
        out.extend(is_whole_turn.then_some(Deed::RunBorgTurn));
    }
}

impl Page for GroundsPage {
    fn title(&self, context: SheetContext<'_>) -> String {
        match (&self.order.action, context.client.map(Client::state)) {
            (Action::Recharge(_), _) => "Income, from the Nodes seen".to_owned(),
            (Action::BorgBuild(_), _) | (_, None) => "The Borg turn, from the pieces seen".to_owned(),
            (_, Some(state)) => format!("{}: {}", state.side_name(self.order.by), self.order.label(state)),
        }
    }

    fn width(&self) -> f32 {
        super::SHEET_WIDTH + 60.0
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(client) = context.client else { return };
        let (state, assist) = (client.state(), client.host.assist());
        self.shown.get_or_insert_with(|| {
            let evidence = Evidence::of(ui, client, &self.order, &self.grounds.sectors);
            (evidence, CheckGrid::of(ui, state, assist, self.grounds.check.clone()).shut())
        });
        // The picture makes room for a third column, so that no card is accepted unseen.
        let share = if self.shown.as_ref().is_some_and(|(_, grid)| grid.len() > MOST_IN_TWO_COLUMNS) {
            0.35
        } else {
            0.55
        };
        let height = (ui.content_rect().height() - FRAME_HEIGHT).max(120.0);
        let side = height.min(ui.available_width() * share);
        ui.horizontal_top(|ui| {
            let pressed = self.shown.as_ref().and_then(|(evidence, grid)| evidence.as_ref()?.show(ui, client, side, &grid.check().sectors));
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), height),
                egui::Layout::top_down(egui::Align::Min),
                |ui| {
                    widgets::scroll(ui, "doubts", |ui| {
                        self.preview(ui, state);
                        let Some((_, grid)) = &mut self.shown else { return };
                        if let Some(at) = pressed {
                            grid.add(
                                ui,
                                state,
                                assist,
                                Check::of_plastic(state, vec![assist.suggest(state, at)]),
                            );
                        }
                        match grid.len() {
                            0 => widgets::title(
                                ui,
                                "Nothing that this rests on is in doubt.",
                                22.0,
                                theme::GOOD,
                            ),
                            _ => widgets::title(
                                ui,
                                "Check these, and put right what is wrong.",
                                22.0,
                                theme::AMBER,
                            ),
                        };
                        grid.show(ui, state, assist, out);
                        widgets::hint(
                            ui,
                            "If a caption is wrong or missing, press its Sector in the picture. Enter accepts.",
                        );
                    });
                },
            );
        });
    }

    fn has_foot(&self) -> bool {
        true
    }

    fn foot(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(state) = context.client.map(Client::state) else { return };
        let label = match self.order.action {
            Action::BorgBuild(_) => "All right: run the Borg turn",
            Action::Recharge(_) => "All right: take the income",
            _ => "All right: go on",
        };
        if Pill::new(label).icon(Icon::Tick).primary().height(40.0).pressed(ui) || is_accept_keyed(ui) {
            self.accept(state, self.is_borg_turn(), out);
        } else if self.is_borg_turn() && Pill::new("All right: one Cube at a time").height(40.0).pressed(ui) {
            self.accept(state, false, out);
        }
    }
}
