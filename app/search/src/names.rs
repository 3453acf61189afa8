//! Completing a name as it is typed.

use std::cmp::Reverse;

use nucleo_matcher::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo_matcher::{Config, Matcher, Utf32String};

use crate::lexicon::{slips, words};

/// The items whose name `typed` could stand for, best first and otherwise in their own order.
///
/// Any part of a name will do, or the starts of its words, and its own start does best. Case, accents and
/// punctuation do not count. Only if nothing fits is a slip of the finger supposed. With nothing typed, every item fits.
///
/// ```
/// let systems = ["Risa", "Izar", "Rura Penthe"];
/// assert_eq!(viewscreen_search::complete("iza", systems, |name| *name), ["Izar"]);
/// assert_eq!(viewscreen_search::complete("rp", systems, |name| *name), ["Rura Penthe"]);
/// ```
pub fn complete<T, N: AsRef<str>>(
    typed: &str,
    items: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> N,
) -> Vec<T> {
    let typed = words(typed).join(" ");
    if typed.is_empty() {
        return items.into_iter().collect();
    }
    let atom = |word| Atom::new(word, CaseMatching::Ignore, Normalization::Never, AtomKind::Fuzzy, false);
    let atoms: Vec<Atom> = typed.split(' ').map(atom).collect();
    let mut matcher = Matcher::new(Config::DEFAULT);
    let (mut fitting, mut misspelt) = (Vec::new(), Vec::new());
    for item in items {
        let name = words(name(&item).as_ref()).join(" ");
        let bare = name.strip_prefix("the ").unwrap_or(&name);
        if let Some(score) = atoms.iter().map(|atom| fit(atom, &name, &mut matcher)).sum::<Option<u32>>() {
            let is_whole = [&name, bare].contains(&typed.as_str());
            let is_start = name.starts_with(&typed) || bare.starts_with(&typed);
            fitting.push((Reverse((is_whole, is_start, score)), item));
        } else if let Some(slips) = slips_in_name(&typed, &name) {
            misspelt.push((slips, item));
        }
    }
    if fitting.is_empty() { in_order(misspelt) } else { in_order(fitting) }
}

fn in_order<K: Ord + Copy, T>(mut ranked: Vec<(K, T)>) -> Vec<T> {
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, item)| item).collect()
}

/// The matcher's score, unless the letters are merely scattered: after a gap they must begin a word.
fn fit(atom: &Atom, name: &str, matcher: &mut Matcher) -> Option<u32> {
    let (letters, mut places) = (Utf32String::from(name), Vec::new());
    let score = atom.indices(letters.slice(..), matcher, &mut places)?;
    let begins_word = |place: u32| place == 0 || letters.slice(..).get(place - 1) == ' ';
    let mut resumed = places.windows(2).filter(|pair| pair[1] > pair[0] + 1).map(|pair| pair[1]).peekable();
    let is_whole_run = resumed.peek().is_none();
    (is_whole_run || places.first().copied().into_iter().chain(resumed).all(begins_word))
        .then_some(score.into())
}

/// The fewest slips between `typed` and any run of the name that begins with one of its words.
fn slips_in_name(typed: &str, name: &str) -> Option<usize> {
    let starts = [0].into_iter().chain(name.match_indices(' ').map(|(at, _)| at + 1));
    let runs = starts.flat_map(|start| {
        let rest = &name[start..];
        rest.char_indices().map(move |(at, letter)| &rest[..at + letter.len_utf8()])
    });
    runs.filter_map(|run| slips(typed, run)).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn completed<'a>(typed: &str, names: &[&'a str]) -> Vec<&'a str> {
        complete(typed, names.iter().copied(), |name| *name)
    }

    #[test]
    fn the_start_of_a_name_beats_a_later_word_and_initials() {
        let names = ["Lost Star", "Some Tiny Anomaly", "Crystal", "Star Nursery", "Risa"];
        assert_eq!(completed("sta", &names), ["Star Nursery", "Lost Star", "Some Tiny Anomaly", "Crystal"]);
    }

    #[test]
    fn a_whole_name_beats_a_longer_one() {
        assert_eq!(completed("andor", &["Andorian Ale", "Andor"]), ["Andor", "Andorian Ale"]);
    }

    #[test]
    fn a_leading_the_may_be_typed_or_not() {
        for typed in ["the bad", "bad", "BADLANDS"] {
            assert_eq!(completed(typed, &["Not Bad Lands", "The Badlands"])[0], "The Badlands");
        }
    }

    #[test]
    fn accents_and_punctuation_do_not_count() {
        let names = ["Son'a Prime", "Zeta Boötis III", "Beta XII-A", "\"Q\"", "Ώρα"];
        for (typed, name) in ["sona", "bootis", "xii-a", "q", "ωρ"].into_iter().zip(names) {
            assert_eq!(completed(typed, &names), [name]);
        }
    }

    #[test]
    fn a_slip_is_supposed_only_when_nothing_fits() {
        let names = ["Kronos", "Romulus", "Risa", "Izar", "Colonisation Fleet"];
        assert_eq!(completed("rmoulus", &names), ["Romulus"]);
        assert_eq!(completed("coloniz", &names), ["Colonisation Fleet"]);
        assert_eq!(completed("iza", &["Risa"]), [] as [&str; 0]);
        assert_eq!(completed("cron", &["Kronos", "Cronus"]), ["Cronus"]);
    }

    #[test]
    fn scattered_letters_are_another_name() {
        assert_eq!(
            completed("meri", &["Murasaki 312", "Mutara Nebula", "Mirror Earth", "Medusa Prime"]),
            [""; 0]
        );
    }

    #[test]
    fn nothing_typed_keeps_every_name_in_order() {
        assert_eq!(completed(" ", &["Risa", "Izar"]), ["Risa", "Izar"]);
    }
}
