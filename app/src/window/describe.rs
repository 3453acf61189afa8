//! Cards and discs in a few words.

use egui::Ui;
use viewscreen_engine::{Card, CardKind, Catalogue, Disc, DiscKind};

use crate::window::look::{theme, widgets};

/// The numbers printed on a card.
fn figures(card: &Card) -> impl Iterator<Item = String> {
    let figures = [
        card.cost.filter(|cost| !cost.is_empty()).map(|cost| format!("Takes {cost}")),
        (card.warp > 0).then(|| format!("Warp +{}", card.warp)),
        card.command.then(|| "Command +1".to_owned()),
        (card.kind == CardKind::Fleet).then(|| format!("Up to {} Ships", card.size)),
        card.hazard.map(|level| format!("Hazard {level}")),
    ];
    figures.into_iter().flatten()
}

/// `Takes 3 Research · Warp +1 · Your Ships…`: enough to choose it by.
pub(super) fn card_in_brief(card: &Card) -> String {
    figures(card)
        .chain(Some(card.text.clone()).filter(|it| !it.is_empty()))
        .collect::<Vec<String>>()
        .join(" · ")
}

pub(super) fn card_summary(catalogue: &Catalogue, card: &Card) -> String {
    let kinds = [
        card.faction.and_then(|it| catalogue.faction(it)).map(|it| it.name.clone()),
        Some(card.kind.to_string()),
        Some(card.category.clone()).filter(|it| !it.is_empty()),
    ];
    kinds.into_iter().flatten().chain(figures(card)).collect::<Vec<String>>().join(" · ")
}

pub(super) fn caveat(card: &Card) -> String {
    let by_hand = (!card.is_automated()).then_some("Not automated: resolve it by hand.");
    card.doubt.as_deref().into_iter().chain(by_hand).collect::<Vec<_>>().join(" ")
}

/// What a card does, and whether the app does it.
pub(super) fn card_text(ui: &mut Ui, card: &Card) {
    widgets::text(ui, &card.text);
    let caveat = caveat(card);
    if !caveat.is_empty() {
        widgets::coloured(ui, &caveat, theme::AMBER);
    }
}

/// `Planet · Sites PRO · 4 lanes`.
pub(super) fn disc_summary(disc: &Disc) -> String {
    let kind = match disc.kind {
        DiscKind::Planet if disc.home.is_some() => "Home System",
        DiscKind::Planet => "Planet",
        DiscKind::Phenomenon => "Phenomenon",
        DiscKind::Hub => "Transwarp Hub",
    };
    let parts = [
        Some(kind.to_owned()),
        (disc.sites.total() > 0).then(|| format!("Sites {}", disc.sites.letters())),
        disc.hazard.map(|level| format!("Hazard {level}")),
        Some(format!("up to {} lanes", disc.lane_limit)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
