//! Ascendancy's rules in brief, and the ways in which players ask about them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use viewscreen_engine::RuleOption;

use crate::lexicon::Lexicon;

/// A numbered rule or a glossary term.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summary {
    /// Empty for a glossary term.
    #[serde(default)]
    pub number: String,
    pub title: String,
    pub text: String,
    /// The points on which the official rules differ.
    #[serde(default)]
    pub(crate) options: Vec<RuleOption>,
    #[serde(default)]
    pub(crate) asked: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Summaries {
    #[serde(alias = "term")]
    rule: Vec<Summary>,
}

macro_rules! asset {
    ($name:literal) => {
        parse($name, include_str!(concat!("../../../assets/reference/", $name)))
    };
}

#[expect(clippy::panic, reason = "the assets are fixed at build time, and the tests load them")]
pub(crate) fn parse<T: DeserializeOwned>(name: &str, text: &str) -> T {
    toml::from_str(text).unwrap_or_else(|error| panic!("{name}: {error}"))
}

pub(crate) static RULES: LazyLock<Vec<Summary>> = LazyLock::new(|| Summaries::list(asset!("rules.toml")));
pub(crate) static GLOSSARY: LazyLock<Vec<Summary>> =
    LazyLock::new(|| Summaries::list(asset!("glossary.toml")));
/// By the card's name.
pub(crate) static ASKED_OF_CARDS: LazyLock<BTreeMap<String, Vec<String>>> =
    LazyLock::new(|| asset!("cards.toml"));
pub(crate) static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::new(&asset!("words.toml")));

impl Summaries {
    pub(crate) fn list(self) -> Vec<Summary> {
        self.rule
    }
}

/// The summary of the rule with this number, or else of the nearest one that it comes under.
pub fn covering(number: &str) -> Option<&'static Summary> {
    let mut outwards = std::iter::successors(Some(number), |it| Some(it.rsplit_once('.')?.0));
    outwards.find_map(|number| RULES.iter().find(|rule| rule.number == number))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use viewscreen_engine::Catalogue;

    use super::*;

    #[test]
    fn a_rule_with_no_summary_takes_the_one_above_it() {
        let number = |rule| covering(rule).map(|it| it.number.as_str());
        assert_eq!(
            [number("5.8.2.4"), number("8.10"), number("Marauders")],
            [Some("5.8.2"), Some("8.10"), None]
        );
    }

    #[test]
    fn summaries_follow_the_rulebook_and_cover_its_rules_of_play() {
        let numbers: Vec<&str> =
            include_str!("../../../tests/fixtures/rule-numbers.txt").split_whitespace().collect();
        let summarised: Vec<&str> = RULES.iter().map(|rule| rule.number.as_str()).collect();
        assert_eq!(summarised, Vec::from_iter(numbers.iter().copied().filter(|it| summarised.contains(it))));
        // Chapter 3 lists components, and chapter 4 is the glossary.
        let of_play = numbers.iter().filter(|it| !it.starts_with(['3', '4']));
        assert_eq!(Vec::from_iter(of_play.filter(|it| covering(it).is_none())), [] as [&&str; 0]);
    }

    #[test]
    fn every_card_that_is_asked_about_exists() {
        let catalogue = Catalogue::built_in();
        let names: BTreeSet<&String> = catalogue.cards().iter().map(|card| &card.name).collect();
        assert_eq!(ASKED_OF_CARDS.keys().find(|name| !names.contains(name)), None);
    }

    #[test]
    fn no_test_question_is_also_a_way_of_asking() {
        let plain = |text: &str| crate::lexicon::words(text).join(" ");
        let asked =
            RULES.iter().chain(&*GLOSSARY).flat_map(|it| &it.asked).chain(ASKED_OF_CARDS.values().flatten());
        let asked: BTreeSet<String> = asked.map(|it| plain(it)).collect();
        let files = [include_str!("../tests/tuning.tsv"), include_str!("../tests/held-out.tsv")];
        let questions = files.into_iter().flat_map(str::lines).filter_map(|line| line.split('\t').next());
        assert_eq!(Vec::from_iter(questions.filter(|it| asked.contains(&plain(it)))), [] as [&str; 0]);
    }
}
