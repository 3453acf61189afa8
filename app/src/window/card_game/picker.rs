//! Finding a card from a few letters of its name.

use std::collections::HashSet;

use egui::Ui;
use viewscreen_ccg::{Card, CardList, CardType, Listed};
use viewscreen_search::complete;

use crate::window::look::{Pill, widgets};

const MOST_SHOWN: usize = 6;
const LEAST_LETTERS: usize = 2;

#[derive(Default)]
pub(super) struct CardPicker {
    typed: String,
    /// Places in the list.
    found: Vec<usize>,
}

impl CardPicker {
    /// With no `types`, any card will do. Enter takes the first, and leaves the field ready for the next.
    pub(super) fn show<'a>(
        &mut self,
        ui: &mut Ui,
        list: &'a CardList,
        types: &[CardType],
        hint: &str,
    ) -> Option<&'a Listed> {
        let field = widgets::field(ui, &mut self.typed, hint, f32::INFINITY);
        if field.changed() {
            self.found = if self.typed.trim().chars().count() < LEAST_LETTERS {
                Vec::new()
            } else {
                find(list, types, &self.typed)
            };
        }
        let found = Vec::from_iter(self.found.iter().filter_map(|&place| list.cards().get(place)));
        let mut chosen = found.first().copied().filter(|_| widgets::entered(&field));
        for (place, listed) in found.into_iter().enumerate() {
            let pill = Pill::new(&listed.name).wide().height(32.0).selected(place == 0);
            chosen = pill.detail(&figures(&listed.card)).pressed(ui).then_some(listed).or(chosen);
        }
        if chosen.is_some() {
            *self = Self::default();
            field.request_focus();
        }
        chosen
    }
}

/// Printings that play alike are offered once.
fn find(list: &CardList, types: &[CardType], typed: &str) -> Vec<usize> {
    let fitting = list
        .cards()
        .iter()
        .enumerate()
        .filter(|(_, it)| types.is_empty() || types.contains(&it.card.card_type));
    let mut seen = HashSet::new();
    let found = complete(typed, fitting, |(_, it)| it.card.name.as_str()).into_iter();
    found.filter(|(_, it)| seen.insert((&it.card.name, &it.text))).take(MOST_SHOWN).map(|it| it.0).collect()
}

/// What it is, and the numbers on it.
pub(super) fn figures(card: &Card) -> String {
    let mut parts = Vec::from_iter(card.affiliation.map(|it| it.to_string()));
    parts.extend(card.kind.map(|it| it.to_string()));
    parts.push(card.card_type.to_string());
    parts.extend(Some(card.class.clone()).filter(|it| !it.is_empty()));
    match card.card_type {
        CardType::Personnel | CardType::Ship | CardType::Facility => {
            parts.push(card.attributes.each_ref().map(ToString::to_string).join("-"))
        }
        CardType::Mission => parts.push(format!("{} · span {}", card.quadrant, card.span)),
        _ => {}
    }
    parts.extend(card.has_point_box().then(|| {
        format!("{} points{}", card.points, if card.points_vary { ", or as its text says" } else { "" })
    }));
    parts.join(" · ")
}

pub(super) fn needs_list(ui: &mut Ui) {
    widgets::hint(ui, "Naming cards needs your card list. Choose it under Cards and decks.");
}
