//! Reading text as terms: stems, with synonyms made one and filler left out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use rust_stemmers::{Algorithm, Stemmer};
use serde::Deserialize;
use viewscreen_engine::folded;

/// The words of a text in lower case, without accents or apostrophes.
pub fn words(text: &str) -> Vec<String> {
    let plain = folded(text).replace(['\'', '’'], "");
    plain.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

/// One for both -ise and -ize.
pub(crate) fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(&word.replace("iz", "is")).into_owned()
}

/// How many slips of the finger turn `word` into `typed`, if that is few enough to believe.
pub(crate) fn slips(typed: &str, word: &str) -> Option<usize> {
    let (length, other) = (typed.chars().count(), word.chars().count());
    let allowed = match length {
        0..4 => return None,
        4..7 => 1,
        _ => 2,
    };
    if length.abs_diff(other) > allowed {
        return None;
    }
    let slips = strsim::osa_distance(typed, word);
    // A new first letter, or any new letter in a short word, more likely makes another word: farm is not form.
    let is_swap = || strsim::levenshtein(typed, word) > slips;
    let is_doubtful = typed.chars().next() != word.chars().next() || (length, other) == (4, 4);
    (slips <= allowed && (!is_doubtful || (slips == 1 && (length > 6 || is_swap())))).then_some(slips)
}

/// A game's way of talking, as it is written down.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wording {
    filler: String,
    framing: String,
    synonyms: BTreeMap<String, Vec<String>>,
}

struct Synonym {
    /// Both are stems.
    said: Vec<String>,
    meant: Vec<String>,
}

pub(crate) struct Lexicon {
    filler: HashSet<String>,
    framing: HashSet<String>,
    /// By their first word, longest first.
    synonyms: HashMap<String, Vec<Synonym>>,
    /// Every word in the wording.
    pub(crate) vocabulary: Vec<String>,
}

/// One unit of meaning, and the word that it was read from.
pub(crate) struct Term<'a> {
    pub(crate) meaning: String,
    pub(crate) word: &'a str,
}

impl Lexicon {
    pub(crate) fn new(wording: &Wording) -> Self {
        let stems = |text: &str| -> Vec<String> { words(text).iter().map(|it| stem(it)).collect() };
        let mut vocabulary = [words(&wording.filler), words(&wording.framing)].concat();
        let mut synonyms: HashMap<String, Vec<Synonym>> = HashMap::new();
        let mut pairs: Vec<(&String, Vec<String>)> = Vec::new();
        for (meant, sayings) in &wording.synonyms {
            pairs.extend(sayings.iter().map(|saying| (meant, words(saying))));
        }
        pairs.sort_by_key(|(_, said)| Reverse(said.len()));
        for (meant, said) in pairs {
            vocabulary.extend(said.iter().cloned());
            let said: Vec<String> = said.iter().map(|it| stem(it)).collect();
            if let Some(first) = said.first().cloned() {
                synonyms.entry(first).or_default().push(Synonym { said, meant: stems(meant) });
            }
        }
        let filler = words(&wording.filler).into_iter().collect();
        Self { filler, framing: stems(&wording.framing).into_iter().collect(), synonyms, vocabulary }
    }

    pub(crate) fn terms<'a>(&self, words: &'a [String]) -> Vec<Term<'a>> {
        let stems: Vec<String> = words.iter().map(|it| stem(it)).collect();
        let (mut terms, mut at) = (Vec::new(), 0);
        while let Some(word) = words.get(at) {
            let mut known = self.synonyms.get(&stems[at]).into_iter().flatten();
            match known.find(|it| stems[at..].starts_with(&it.said)) {
                Some(synonym) => {
                    at += synonym.said.len();
                    let word = &words[at - 1];
                    terms.extend(synonym.meant.iter().map(|it| Term { meaning: it.clone(), word }));
                }
                None => {
                    if !self.filler.contains(word) {
                        terms.push(Term { meaning: stems[at].clone(), word });
                    }
                    at += 1;
                }
            }
        }
        terms
    }

    /// The stems by which a name is known, or asked for. Synonyms do not count: a name is its own words.
    pub(crate) fn naming_stems(&self, words: &[String]) -> Vec<String> {
        let stems = words.iter().filter(|it| !self.filler.contains(*it)).map(|it| stem(it));
        stems.filter(|it| !self.framing.contains(it)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_lose_case_accents_and_apostrophes() {
        assert_eq!(words("Son’a, ZETA Boötis-III?"), ["sona", "zeta", "bootis", "iii"]);
    }

    #[test]
    fn a_slip_is_forgiven_but_another_word_is_not() {
        for (typed, word) in
            [("wrap", "warp"), ("sheild", "shield"), ("hegomany", "hegemony"), ("lfeet", "fleet")]
        {
            assert!(slips(typed, word).is_some(), "{typed}");
        }
        for (typed, word) in [("farm", "form"), ("iza", "isa"), ("might", "fight"), ("planes", "lanes")] {
            assert_eq!(slips(typed, word), None, "{typed}");
        }
    }

    #[test]
    fn the_longest_synonym_is_read_and_filler_is_dropped() {
        let wording =
            "filler = 'a the'\nframing = ''\nsynonyms = { dice = ['a die'], destroy = ['die', 'a'] }";
        let lexicon = Lexicon::new(&toml::from_str(wording).unwrap());
        let words = words("Roll a die: the ships died");
        let meanings: Vec<String> = lexicon.terms(&words).into_iter().map(|it| it.meaning).collect();
        assert_eq!(meanings, ["roll", "dice", "ship", "destroy"]);
    }
}
