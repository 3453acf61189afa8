//! Beginning a game of the card game.

use egui::Ui;
use viewscreen_ccg::{Format, Player, Setup, TIME_LIMIT_MINUTES};

use crate::window::client::{CardIntent, Command, Outbox, Page, SheetContext};
use crate::window::look::{Icon, Pill, widgets};

#[derive(Default)]
pub(crate) struct CardSetupPage(Option<Setup>);

impl Page for CardSetupPage {
    fn title(&self, _: SheetContext<'_>) -> String {
        Command::CardGame.label().to_owned()
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let first_by_lot = || Setup { is_first_by_lot: true, ..Setup::default() };
        let setup = self
            .0
            .get_or_insert_with(|| context.settings.card_game.setup.clone().unwrap_or_else(first_by_lot));
        widgets::text(
            ui,
            "The score, battles, deck checks and rulings for the Customizable Card Game, First Edition.",
        );
        for (seat, number) in setup.seats.iter_mut().zip(1..) {
            let name =
                |ui: &mut Ui| widgets::field(ui, &mut seat.name, &format!("Player {number}"), f32::INFINITY);
            widgets::split(ui, name, |ui| widgets::toggle(ui, &mut seat.is_borg, "Plays the Borg"));
        }
        widgets::heading(ui, "Rules");
        widgets::select(ui, &mut setup.format, Format::ALL.iter().map(|&it| (it, it.as_str())));
        widgets::heading(ui, "First turn");
        let options = [(None, "By lot"), (Some(Player::One), "Player 1"), (Some(Player::Two), "Player 2")];
        if let Some(first) = widgets::choose(ui, &(!setup.is_first_by_lot).then_some(setup.first), options) {
            (setup.first, setup.is_first_by_lot) = (first.unwrap_or_default(), first.is_none());
        }
        widgets::toggle(ui, &mut setup.has_clock, &format!("A limit of {TIME_LIMIT_MINUTES} minutes"));
        if Pill::new("Start the game").icon(Icon::Next).primary().height(44.0).pressed(ui) {
            out.push(CardIntent::Start(setup.clone()));
        }
    }
}
