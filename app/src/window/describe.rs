//! Cards in a few words.

use egui::Ui;
use viewscreen_engine::Card;
use viewscreen_search::card_figures;

use crate::window::look::{theme, widgets};

/// `Takes 3 Research · Warp +1 · Your Ships…`: enough to choose it by.
pub(super) fn card_in_brief(card: &Card) -> String {
    card_figures(card)
        .chain(Some(card.text.clone()).filter(|it| !it.is_empty()))
        .collect::<Vec<String>>()
        .join(" · ")
}

/// What a card does, and whether the app does it.
pub(super) fn card_text(ui: &mut Ui, card: &Card) {
    widgets::text(ui, &card.text);
    let by_hand = (!card.is_automated()).then_some("Not automated: resolve it by hand.");
    let caveat = card.doubt.as_deref().into_iter().chain(by_hand).collect::<Vec<_>>().join(" ");
    if !caveat.is_empty() {
        widgets::coloured(ui, &caveat, theme::AMBER);
    }
}
