//! A challenge under Ascendancy's two rulebooks.

use egui::Ui;
use viewscreen_engine::Game;
use viewscreen_host::audit::{Challenge, Remedy, Ruling, rewind_warning, warning_in_words};

use super::entry;
use crate::window::look::{theme, widgets};
use crate::window::timeline::{self, VerdictForm};

pub(super) fn opinions(ui: &mut Ui, challenge: &Challenge) {
    widgets::title(ui, &challenge.label, 22.0, theme::TEXT);
    widgets::columns_of(ui, 2, timeline::OPINION_WIDTH, |ui, column| {
        let opinion = &challenge.opinions[column];
        let colour = match opinion.ruling {
            Ruling::Legal => theme::GOOD,
            Ruling::Illegal(_) => theme::BAD,
            Ruling::LegalIf(_) | Ruling::IllegalUnless(..) => theme::AMBER,
        };
        timeline::opinion(ui, column, &opinion.book, (opinion.ruling.headline(), colour), |ui| {
            widgets::text(ui, &opinion.ruling.reason());
            if let Some(replay) = &opinion.replay {
                widgets::hint(ui, &replay.in_words());
                replay.lines().iter().for_each(|line| entry::line(ui, line));
            }
        });
    });
}

/// `rewind` is how far back a rewind goes.
pub(super) fn verdict(
    ui: &mut Ui,
    form: &mut VerdictForm,
    game: &Game,
    about: usize,
    rewind: Remedy,
) -> Option<(Remedy, String)> {
    form.show(ui, rewind, || {
        let entry = rewind.goes_back_to(game, about).unwrap_or(about);
        (entry, warning_in_words(&rewind_warning(game, entry)))
    })
}
