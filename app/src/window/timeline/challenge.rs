//! What each rulebook says, and what the table decides.

use egui::{Color32, Ui};
use viewscreen_host::audit::Remedy;

use crate::window::look::{Pill, theme, widgets};

/// Any narrower, and one goes under the other.
pub(in crate::window) const OPINION_WIDTH: f32 = 200.0;

/// One book's column: this game's own is the first.
pub(in crate::window) fn opinion(
    ui: &mut Ui,
    column: usize,
    book: &str,
    (headline, colour): (&str, Color32),
    reasons: impl FnOnce(&mut Ui),
) {
    widgets::card(ui, colour, |ui| {
        widgets::hint(
            ui,
            &format!("{}:\n{book}", if column == 0 { "This game's rules" } else { "The other book" }),
        );
        widgets::title(ui, headline, 28.0, colour);
        reasons(ui);
    });
}

#[derive(Default)]
pub(in crate::window) struct VerdictForm {
    note: String,
    /// What a rewind would take back, once one has been asked for.
    warning: Option<String>,
}

impl VerdictForm {
    /// Gives the remedy and the note, once the table has decided. `rewound` gives the entry that a `rewind` goes
    /// back to, and a warning if it would take back what players have seen.
    pub(in crate::window) fn show(
        &mut self,
        ui: &mut Ui,
        rewind: Remedy,
        rewound: impl FnOnce() -> (usize, Option<String>),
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
        if chosen.take_if(|it| *it == rewind).is_some() {
            let (entry, seen) = rewound();
            let seen = seen.as_deref().unwrap_or("Redo comes forward again.");
            self.warning = Some(format!("Play goes back to just after entry {}. {seen}", entry + 1));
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
