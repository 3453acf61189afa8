//! A card list: tab-separated files, read by column name.

use std::collections::{BTreeSet, HashMap};

use super::names;
use super::row::{COLUMNS, Row};
use crate::judge::Mistake;
use crate::vocabulary::{Card, CardType};

#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    /// With any suffix.
    pub name: String,
    pub text: String,
    pub card: Card,
}

#[derive(Debug, Default)]
pub struct CardList {
    cards: Vec<Listed>,
    exact: HashMap<String, usize>,
    /// By each of the looser keys of a name.
    loose: [HashMap<String, usize>; 3],
}

impl CardList {
    /// Adds the cards of one file.
    pub fn add(&mut self, text: &str) -> Result<(), Mistake> {
        let mut lines =
            (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|it| !it.1.trim().is_empty());
        let (first, header) = lines.next().ok_or_else(|| Mistake::new("the card list is empty"))?;
        let mut places = [0; COLUMNS.len()];
        for (place, column) in places.iter_mut().zip(COLUMNS) {
            let is_it =
                |name: &str| name.replace([' ', '"'], "").eq_ignore_ascii_case(&column.replace(' ', ""));
            let missing =
                || Mistake::at(first, format!("this is not a Lackey card list: it has no column “{column}”"));
            *place = header.split('\t').position(is_it).ok_or_else(missing)?;
        }
        for (_, line) in lines {
            let cells = Vec::from_iter(line.split('\t'));
            let row = Row::new(places.map(|it| cells.get(it).map_or("", |cell| cell.trim())));
            if !row.name.is_empty() {
                self.insert(Listed {
                    name: row.name.to_owned(),
                    text: row.text.to_owned(),
                    card: row.card(),
                });
            }
        }
        self.split_combos();
        Ok(())
    }

    fn insert(&mut self, listed: Listed) {
        let place = self.cards.len();
        self.exact.entry(listed.name.clone()).or_insert(place);
        for (index, key) in self.loose.iter_mut().zip(names::keys(&listed.name)) {
            // The plainest name stands for the others.
            let held = index.entry(key).or_insert(place);
            if self.cards.get(*held).is_some_and(|it| it.name.len() > listed.name.len()) {
                *held = place;
            }
        }
        self.cards.push(listed);
    }

    /// A combo dilemma's title joins the titles, or their ends or starts, of two others.
    fn split_combos(&mut self) {
        let dilemmas = self.cards.iter().map(|it| &it.card).filter(|it| it.is(CardType::Dilemma));
        let singles =
            BTreeSet::from_iter(dilemmas.map(|it| it.name.clone()).filter(|it| !it.contains(" & ")));
        let single = |half: &str| {
            let mut holding = singles.iter().filter(|it| it.starts_with(half) || it.ends_with(half));
            singles.get(half).or_else(|| holding.next().filter(|_| holding.next().is_none())).cloned()
        };
        for Listed { card, .. } in self.cards.iter_mut().filter(|it| it.card.is(CardType::Dilemma)) {
            if let Some((first, second)) = card.name.split_once(" & ") {
                card.combines =
                    single(first).zip(single(second)).map_or(Vec::new(), |(one, other)| vec![one, other]);
            }
        }
    }

    /// Every row, printings included.
    pub fn cards(&self) -> &[Listed] {
        &self.cards
    }

    /// The card with that very name or, ignoring case, quotes and suffixes, the nearest.
    pub fn find(&self, name: &str) -> Option<&Listed> {
        let loosely = || self.loose.iter().zip(names::keys(name)).find_map(|(index, key)| index.get(&key));
        self.cards.get(*self.exact.get(name).or_else(loosely)?)
    }
}
