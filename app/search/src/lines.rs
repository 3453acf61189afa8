//! Narrowing a list of sentences, such as a player's possible orders, by a few words.

use std::collections::BTreeSet;

use crate::lexicon::{Term, slips, words};
use crate::rulebook::LEXICON;

pub struct Narrowed<T> {
    /// Those that have the most of the words, in their own order.
    pub items: Vec<T>,
    pub has_every_word: bool,
}

impl<T> Narrowed<T> {
    /// The items, unless they are only the nearest.
    pub fn exact(self) -> Vec<T> {
        if self.has_every_word { self.items } else { Vec::new() }
    }
}

struct Line {
    words: Vec<String>,
    meanings: Vec<String>,
}

impl Line {
    fn has(&self, term: &Term<'_>) -> bool {
        // A number is never the start of a longer one.
        let may_be_unfinished = !term.word.starts_with(char::is_numeric);
        self.meanings.contains(&term.meaning)
            || (may_be_unfinished && self.words.iter().any(|word| word.starts_with(term.word)))
    }
}

/// The items whose line has the typed words, in any order.
///
/// A word may be unfinished, a synonym or slightly misspelt, but is never found in the middle of another.
/// Words such as "may", "I" and "the" are passed over.
pub fn narrow<T>(
    typed: &str,
    items: impl IntoIterator<Item = T>,
    line: impl Fn(&T) -> String,
) -> Narrowed<T> {
    let typed = words(typed);
    if LEXICON.terms(&typed).is_empty() {
        return Narrowed { items: items.into_iter().collect(), has_every_word: true };
    }
    let read = |item: T| {
        let words = words(&line(&item));
        let meanings = LEXICON.terms(&words).into_iter().map(|term| term.meaning).collect();
        (Line { words, meanings }, item)
    };
    let lines: Vec<(Line, T)> = items.into_iter().map(read).collect();
    let known = lines.iter().flat_map(|(line, _)| &line.words).chain(&LEXICON.vocabulary);
    let known: BTreeSet<&String> = known.collect();
    let typed: Vec<String> = typed.iter().map(|word| respelt(word, &known).clone()).collect();
    let terms = LEXICON.terms(&typed);

    let counts: Vec<usize> =
        lines.iter().map(|(line, _)| terms.iter().filter(|it| line.has(it)).count()).collect();
    let most = counts.iter().copied().max().unwrap_or(0);
    let best = lines.into_iter().zip(counts).filter(|&(_, count)| count == most && count > 0);
    Narrowed { items: best.map(|((_, item), _)| item).collect(), has_every_word: most == terms.len() }
}

fn respelt<'a>(word: &'a String, known: &BTreeSet<&'a String>) -> &'a String {
    if known.iter().any(|it| it.starts_with(word)) {
        return word;
    }
    known.iter().filter_map(|&it| Some((slips(word, it)?, it))).min().map_or(word, |(_, it)| it)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORDERS: [&str; 5] = [
        "Colonise Risa",
        "Colonise Izar",
        "Attack the Ships at Izar",
        "Build 1 Ship at Earth",
        "Build 10 Ships at Earth",
    ];

    fn narrowed(typed: &str) -> (Vec<&'static str>, bool) {
        let found = narrow(typed, ORDERS, |line| (*line).to_owned());
        (found.items, found.has_every_word)
    }

    #[test]
    fn a_word_is_found_only_from_its_start() {
        assert_eq!(narrowed("iza"), (vec![ORDERS[1], ORDERS[2]], true));
        assert_eq!(narrowed("isa"), (vec![], false));
    }

    #[test]
    fn slang_slips_and_filler_are_understood() {
        for typed in ["may I settle on Risa?", "colonize risa", "risa colonsie", "col ri"] {
            assert_eq!(narrowed(typed), (vec![ORDERS[0]], true), "{typed}");
        }
        assert_eq!(narrowed("buy one ship"), (vec![ORDERS[3]], true));
    }

    #[test]
    fn with_no_line_that_has_every_word_the_nearest_are_given() {
        assert_eq!(narrowed("fight izar tomorrow"), (vec![ORDERS[2]], false));
    }

    #[test]
    fn filler_alone_narrows_nothing() {
        assert_eq!(narrowed("may I"), (ORDERS.to_vec(), true));
    }
}
