//! The one screen between Assist and Referee play.

use egui::Ui;
use viewscreen_engine::{Config, Phase, Side, Stage, State, Value};
use viewscreen_host::Deed;
use viewscreen_host::assist::{Resumption, consoles, is_tracked, to_referee};

use super::check::accept_bar;
use super::stocktake::Stocktake;
use crate::window::client::{Intent, Outbox, Page, SheetContext};
use crate::window::look::widgets;

pub(crate) struct CatchUp {
    config: Config,
    resumption: Resumption,
    stocktake: Stocktake,
}

impl CatchUp {
    /// `config` holds any other changes to the rules, which are made at the same time.
    pub(crate) fn of(state: &State, config: Config) -> Self {
        Self { config, resumption: Resumption::of(state), stocktake: Stocktake::default() }
    }

    fn round(&mut self, ui: &mut Ui, state: &State) {
        let Resumption { stage, played } = &mut self.resumption;
        widgets::heading(ui, "Whose turn is it?");
        let phase = if let Stage::Turn(_, phase) = *stage { phase } else { Phase::Building };
        let turns =
            Resumption::sides(state).into_iter().map(|it| (Stage::Turn(it, phase), state.side_name(it)));
        let between = [(Stage::Initiative, "A round is about to begin"), (Stage::Recharge, "Income is next")];
        widgets::select(ui, stage, turns.chain(between));
        let Stage::Turn(current, phase) = stage else { return };
        widgets::select(ui, phase, [Phase::Building, Phase::Command].map(|it| (it, format!("{it} Phase"))));
        widgets::heading(ui, "Who has had a turn this round?");
        widgets::row(ui, |ui| {
            for side in Resumption::sides(state).into_iter().filter(|it: &Side| it != current) {
                if widgets::toggle(ui, &mut played.contains(&side), state.side_name(side))
                    && !played.remove(&side)
                {
                    played.insert(side);
                }
            }
        });
    }
}

impl Page for CatchUp {
    fn title(&self, _: SheetContext<'_>) -> String {
        "Catch up for Referee play".to_owned()
    }

    fn width(&self) -> f32 {
        super::SHEET_WIDTH
    }

    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(client) = context.client else { return };
        let state = client.state();
        let advice = "A referee must know everything. Put right what is wrong.";
        if accept_bar(ui, advice, "All right: switch to Referee", false) {
            let changes = to_referee(state, self.config.clone(), &self.resumption);
            let mut checked = self.stocktake.check().checked(state);
            checked.changes.extend(changes);
            out.extend([Intent::CloseSheet, Deed::Confirm(checked).into()]);
        }
        if state.stage() != Stage::SetUp {
            self.round(ui, state);
        }
        widgets::heading(ui, "The map and the consoles");
        // The players' cards include their Borg Tech.
        let is_unsure =
            |&it: &Value| it != Value::BorgTech && (!state.is_known(it) || !is_tracked(state.config(), it));
        self.stocktake.cards(ui, client, &consoles(state).filter(is_unsure).collect::<Vec<Value>>(), out);
    }
}
