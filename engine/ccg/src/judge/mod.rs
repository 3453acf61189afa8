//! What every chapter rules with: the cards named, who works with whom, and the reasons given so far.

mod answer;
mod ruling;
mod team;

use std::collections::BTreeMap;

pub use answer::{Answer, Counts, Fire};
pub use ruling::{Doubt, Line, Mistake, Refusal, Ruling, Verdict};
pub(crate) use ruling::{Halt, Judged, refuse};
pub(crate) use team::{Check, Team};

use crate::vocabulary::{Affiliation, Attribute, Card, CardType, Figure, Format, listed};

/// In one list of cards, repeats included.
pub(crate) const MOST_CARDS: usize = 2000;

pub(crate) struct Judge<'a> {
    pub(crate) format: Format,
    pub(crate) cards: &'a BTreeMap<String, Card>,
    pub(crate) treaty: &'a [Affiliation],
    pub(crate) stopped: &'a [String],
    /// The players' answers to earlier doubts.
    pub(crate) told: &'a BTreeMap<String, bool>,
    pub(crate) lines: Vec<Line>,
}

impl<'a> Judge<'a> {
    /// With no `types`, any card will do.
    pub(crate) fn card(&self, name: &str, types: &[CardType]) -> Result<&'a Card, Mistake> {
        let card = self.cards.get(name).ok_or_else(|| Mistake::new(format!("there is no card “{name}”")))?;
        if types.is_empty() || types.contains(&card.card_type) {
            Ok(card)
        } else {
            Err(Mistake::new(format!(
                "the type of “{name}” is {}, not {}",
                card.card_type,
                listed(types, "or")
            )))
        }
    }

    /// `30*Name` repeats a card.
    pub(crate) fn cards(&self, names: &[String], types: &[CardType]) -> Result<Vec<&'a Card>, Mistake> {
        let mut cards = Vec::new();
        for name in names {
            let repeat = name.split_once('*').filter(|_| !self.cards.contains_key(name));
            let repeat = repeat.and_then(|(count, name)| Some((count.trim().parse().ok()?, name.trim())));
            let (count, name): (usize, &str) = repeat.unwrap_or((1, name));
            if count > MOST_CARDS - cards.len() {
                return Err(Mistake::new(format!("a list may hold {MOST_CARDS} cards at most")));
            }
            cards.extend(std::iter::repeat_n(self.card(name, types)?, count));
        }
        Ok(cards)
    }

    pub(crate) fn tell(&mut self, rule: &str, text: impl Into<String>) {
        self.lines.push(Line::new(rule, text));
    }

    /// For a reason that gives away who is in a crew (12.12).
    pub(crate) fn tell_privately(&mut self, rule: &str, text: impl Into<String>) {
        self.lines.push(Line::new(rule, text).secret());
    }

    /// What the players say to a question that only a card's text can answer.
    pub(crate) fn whether(&self, question: String) -> Judged<bool> {
        self.told.get(&question).copied().ok_or_else(|| Halt::Unsure(vec![Doubt::Whether(question)]))
    }

    pub(crate) fn number(card: &Card, what: &str, figure: &Figure) -> Judged<u16> {
        let doubt =
            || Doubt::Other(format!("The {what} of {} is {figure}: give its present number.", card.name));
        figure.known().ok_or_else(|| Halt::Unsure(vec![doubt()]))
    }

    pub(crate) fn attribute(card: &Card, attribute: Attribute) -> Judged<u16> {
        Self::number(card, attribute.as_str(), card.attribute(attribute))
    }

    pub(crate) fn is_stopped(&self, card: &Card) -> bool {
        self.stopped.contains(&card.name)
    }

    /// Those who are not stopped (10.2.1).
    pub(crate) fn unstopped(&mut self, cards: &[&'a Card]) -> Vec<&'a Card> {
        let (stopped, rest): (Vec<&Card>, Vec<&Card>) = cards.iter().partition(|it| self.is_stopped(it));
        if !stopped.is_empty() {
            self.tell_privately("10.2.1", format!("Stopped, and so left out: {}.", names(&stopped)));
        }
        rest
    }

    /// Equipment has no affiliation, and goes with anyone (6.3).
    pub(crate) fn are_compatible(&self, one: &Card, other: &Card) -> bool {
        one.affiliation.zip(other.affiliation).is_none_or(|(one, other)| self.mix(one, other))
    }

    pub(crate) fn mix(&self, one: Affiliation, other: Affiliation) -> bool {
        let pair = [one, other];
        let is_allowed =
            pair.iter().any(|it| it.mixes_freely()) || pair.iter().all(|it| self.treaty.contains(it));
        one == other || (is_allowed && !pair.contains(&Affiliation::Borg))
    }

    /// The groups of cards that can work together, the largest first (7.0.1).
    pub(crate) fn groups(&self, cards: &[&'a Card]) -> Vec<Vec<&'a Card>> {
        let group_of = |anchor: Affiliation| {
            // Non-Aligned cards would otherwise join two affiliations that do not mix.
            let joins = |it: Affiliation| {
                if anchor.mixes_freely() { it.mixes_freely() } else { self.mix(anchor, it) }
            };
            Vec::from_iter(cards.iter().copied().filter(|it| it.affiliation.is_none_or(joins)))
        };
        let mut groups = Vec::from_iter(affiliations(cards).into_iter().map(group_of));
        groups.sort_by_key(|it| std::cmp::Reverse(it.len()));
        if groups.is_empty() { vec![cards.to_vec()] } else { groups }
    }

    /// Those aboard who are not under house arrest (10.2.10).
    pub(crate) fn at_liberty(&mut self, ship: &Card, aboard: &[&'a Card]) -> Vec<&'a Card> {
        let compatible = Vec::from_iter(aboard.iter().copied().filter(|it| self.are_compatible(ship, it)));
        let crew = self.groups(&compatible).swap_remove(0);
        if crew.len() < aboard.len() {
            let held = aboard.len() - crew.len();
            self.tell_privately(
                "10.2.10",
                format!("{held} aboard {} are incompatible, and take no part.", ship.name),
            );
        }
        crew
    }
}

/// Each affiliation among some cards, as first met.
pub(crate) fn affiliations(cards: &[&Card]) -> Vec<Affiliation> {
    let mut found = Vec::new();
    for affiliation in cards.iter().filter_map(|it| it.affiliation) {
        if !found.contains(&affiliation) {
            found.push(affiliation);
        }
    }
    found
}

pub(crate) fn personnel<'a>(cards: &[&'a Card]) -> Vec<&'a Card> {
    cards.iter().copied().filter(|it| it.is(CardType::Personnel)).collect()
}

/// Whether someone of the ship's own affiliation is in its crew.
pub(crate) fn has_matching(ship: &Card, crew: &[&Card]) -> bool {
    crew.iter().any(|it| it.is(CardType::Personnel) && it.affiliation == ship.affiliation)
}

pub(crate) fn no_matching(ship: &Card) -> String {
    let affiliation = ship.affiliation.map_or("matching", Affiliation::as_str);
    format!("{} needs an unstopped {affiliation} personnel aboard.", ship.name)
}

pub(crate) fn names(cards: &[&Card]) -> String {
    listed(cards.iter().map(|it| &it.name), "and")
}

pub(crate) fn titles(cards: &[&Card]) -> Vec<String> {
    cards.iter().map(|it| it.name.clone()).collect()
}
