//! What each rulebook says, and what the table decides.

use egui::Ui;
use viewscreen_engine::Game;
use viewscreen_host::audit::{Challenge, Opinion, Remedy, Ruling, rewind_warning, warning_in_words};

use super::entry;
use crate::window::look::{Pill, theme, widgets};

pub(super) fn opinions(ui: &mut Ui, challenge: &Challenge) {
    widgets::title(ui, &challenge.label, 22.0, theme::TEXT);
    let [own, other] = &challenge.opinions;
    ui.columns_const(|[left, right]| {
        opinion(left, own, "This game's rules");
        opinion(right, other, "The other book");
    });
}

fn opinion(ui: &mut Ui, opinion: &Opinion, role: &str) {
    let colour = match opinion.ruling {
        Ruling::Legal => theme::GOOD,
        Ruling::Illegal(_) => theme::BAD,
        Ruling::LegalIf(_) | Ruling::IllegalUnless(..) => theme::AMBER,
    };
    widgets::card(ui, colour, |ui| {
        widgets::hint(ui, &format!("{role}:\n{}", opinion.book));
        widgets::title(ui, opinion.ruling.headline(), 28.0, colour);
        widgets::text(ui, &opinion.ruling.reason());
        if let Some(replay) = &opinion.replay {
            widgets::hint(ui, &replay.in_words());
            replay.lines().iter().for_each(|line| entry::line(ui, line));
        }
    });
}

#[derive(Default)]
pub(super) struct VerdictForm {
    note: String,
    /// What a rewind would take back, once one has been asked for.
    warning: Option<String>,
}

impl VerdictForm {
    /// Gives the remedy and the note, once the table has decided. `rewind` is how far back a rewind goes.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        about: usize,
        rewind: Remedy,
    ) -> Option<(Remedy, String)> {
        widgets::heading(ui, "The table's verdict");
        widgets::field(ui, &mut self.note, "A note for the record", f32::INFINITY);
        let remedies =
            [(Remedy::PlayOn, "Play goes on"), (Remedy::Correct, "Correct it"), (rewind, "Rewind")];
        let mut chosen = widgets::row(ui, |ui| {
            remedies
                .into_iter()
                .filter(|(_, label)| Pill::new(label).pressed(ui))
                .fold(None, |_, (it, _)| Some(it))
        });
        if let Some(entry) = chosen.and_then(|remedy| remedy.goes_back_to(game, about)) {
            (self.warning, chosen) = (Some(warning(game, entry)), None);
        }
        if let Some(warning) = &self.warning {
            widgets::card(ui, theme::AMBER, |ui| {
                widgets::text(ui, warning);
                chosen = Pill::new("Rewind the game").primary().pressed(ui).then_some(rewind).or(chosen);
            });
        }
        chosen.map(|remedy| (remedy, std::mem::take(self).note))
    }
}

fn warning(game: &Game, entry: usize) -> String {
    let seen = warning_in_words(&rewind_warning(game, entry));
    format!(
        "Play goes back to just after entry {}. {}",
        entry + 1,
        seen.as_deref().unwrap_or("Redo comes forward again.")
    )
}
