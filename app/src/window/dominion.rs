//! The Gamma Quadrant and the Dominion War in the window: their switches, and each player's part in the war.

use egui::{Color32, Ui};
use viewscreen_engine::{Alliance, Config, Deck, FEWEST_AT_WAR, FactionId, State};
use viewscreen_host::Deed;

use crate::window::client::Outbox;
use crate::window::look::{Icon, theme, widgets};

const MOST_CARDS_IN_HAND: u16 = 20;

pub(super) fn switches(ui: &mut Ui, config: &mut Config) {
    widgets::row(ui, |ui| {
        if widgets::toggle(ui, &mut config.gamma_quadrant, "Gamma Quadrant") {
            // The app could only draw among those that it has been told of.
            config.table_decks.insert(Deck::GammaDiscs);
        }
        widgets::toggle(ui, &mut config.dominion_war, "Dominion War");
    });
    if config.gamma_quadrant {
        widgets::hint(ui, "The app does not know the Gamma discs. Name each one as it is first drawn.");
    }
    if config.dominion_war {
        let text =
            format!("Two Alliances, of {FEWEST_AT_WAR} or more players in all. Five or more need two mats.");
        widgets::hint(ui, &text);
    }
}

fn colour(alliance: Alliance) -> Color32 {
    match alliance {
        Alliance::Red => theme::BAD,
        Alliance::Blue => theme::SKY,
    }
}

/// A player's Alliance and whether they are Conquered, short enough for their panel.
pub(super) fn badge(state: &State, faction: FactionId) -> Option<(String, Color32)> {
    let alliance = state.alliance(faction)?;
    let conquered = if state.conqueror(faction).is_some() { ", Conquered" } else { "" };
    Some((format!("{alliance}{conquered}"), colour(alliance)))
}

/// The war's part of a player's console, where the effects of cards are entered by hand.
pub(super) fn console(ui: &mut Ui, state: &State, faction: FactionId, out: &mut Outbox) {
    let Some(alliance) = state.alliance(faction) else { return };
    let conqueror = state.conqueror(faction);
    widgets::heading(ui, &format!("{alliance} Alliance"));
    let adversaries = state.playing().filter(|&it| state.alliance(it) != Some(alliance));
    let conquests = adversaries.map(|it| (Some(it), format!("Conquered by the {}", state.side_name(it))));
    let picked = widgets::choose(ui, &conqueror, std::iter::once((None, "Free".to_owned())).chain(conquests));
    out.extend(picked.map(|by| Deed::Correct(state.correct_conqueror(faction, by))));

    let label = if conqueror.is_some() { "Resistance cards in hand" } else { "Alliance cards in hand" };
    let held = state.cards_in_hand(faction);
    let by = widgets::stepper(ui, label, label, (Icon::Card, colour(alliance)), held);
    let counts = by.map(|by| widgets::stepped(held, by, 0..=MOST_CARDS_IN_HAND));
    out.extend(counts.map(|count| state.correct_cards_in_hand(faction, count)));
    for title in state.ongoing_cards(faction) {
        widgets::text(ui, &format!("In play: {title}"));
    }
    if conqueror.is_some() {
        widgets::hint(
            ui,
            "Half of each Resource, rounded up, goes in tribute. The next income is shown after it.",
        );
    }
}
