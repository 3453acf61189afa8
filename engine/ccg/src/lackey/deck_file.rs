//! A deck file: `COUNT<tab>NAME` lines, the draw deck first and then named sections.

use serde::Serialize;

use super::CardList;
use crate::chapters::{Deck, Pile};
use crate::judge::{Counts, MOST_CARDS, Mistake, Refusal};
use crate::vocabulary::Format;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckFile(Vec<(Pile, usize, String)>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DeckReport {
    /// None if nothing is wrong but some names are unknown.
    pub legal: Option<bool>,
    pub counts: Counts,
    pub problems: Vec<Refusal>,
    pub unknown: Vec<String>,
    /// What the list cannot tell, and each name that was matched loosely.
    pub unchecked: Vec<String>,
}

impl DeckReport {
    pub fn headline(&self, format: Format) -> String {
        match self.legal {
            Some(true) => format!("Legal under {format} rules."),
            Some(false) => format!("Not legal under {format} rules."),
            None => format!("No fault under {format} rules, but some cards are unknown."),
        }
    }
}

impl DeckFile {
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        let (mut cards, mut pile, mut total) = (Vec::new(), Some(Pile::Draw), 0);
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        for (number, line) in lines.filter(|it| !it.1.is_empty()) {
            let entry = line.split_once(char::is_whitespace);
            match (
                entry.and_then(|(count, name)| Some((count.parse::<usize>().ok()?, name.trim()))),
                line.strip_suffix(':'),
            ) {
                (Some((count, _)), _) if count > MOST_CARDS - total => {
                    return Err(Mistake::at(number, format!("a deck may hold {MOST_CARDS} cards at most")));
                }
                (Some((count, name)), _) => {
                    total += count;
                    cards.extend(pile.filter(|_| count > 0).map(|pile| (pile, count, name.to_owned())));
                }
                (None, Some(section)) => pile = pile_of(section),
                (None, None) => {
                    return Err(Mistake::at(
                        number,
                        "expected a count and a card's name, or a section such as “Missions:”",
                    ));
                }
            }
        }
        if cards.is_empty() { Err(Mistake::new("the deck holds no cards")) } else { Ok(Self(cards)) }
    }

    pub fn check(&self, list: &CardList, format: Format) -> DeckReport {
        let (mut deck, mut unknown) = (Deck::default(), Vec::new());
        let mut unchecked = vec!["mission locations".to_owned()];
        let note =
            |notes: &mut Vec<String>, note: String| notes.extend((!notes.contains(&note)).then_some(note));
        for (pile, count, name) in &self.0 {
            let found = list.find(name);
            (0..*count).for_each(|_| deck.add(*pile, found.map(|it| &it.card)));
            match found {
                None => note(&mut unknown, name.clone()),
                Some(it) if it.name != *name => {
                    note(&mut unchecked, format!("“{name}” was taken as “{}”", it.name))
                }
                Some(_) => {}
            }
        }
        let (counts, problems) = (deck.counts(), deck.problems(format));
        if counts.side > 0 {
            unchecked.insert(1, "what the side decks' doorways allow".to_owned());
        }
        let legal = if problems.is_empty() { unknown.is_empty().then_some(true) } else { Some(false) };
        DeckReport { legal, counts, problems, unknown, unchecked }
    }
}

/// None for cards that are not part of the deck.
fn pile_of(section: &str) -> Option<Pile> {
    match section.trim().to_lowercase().as_str() {
        "aside" | "outside" => None,
        "deck" => Some(Pile::Draw),
        "missions" => Some(Pile::Missions),
        "seed+dil" => Some(Pile::Seed),
        "sites" => Some(Pile::Sites),
        _ => Some(Pile::Side),
    }
}
