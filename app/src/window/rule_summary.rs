//! What each rule says, in brief.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Default, Deserialize)]
pub(super) struct Summaries {
    /// By the rule's number.
    pub(super) rules: BTreeMap<String, String>,
    pub(super) glossary: BTreeMap<String, String>,
}

pub(super) static SUMMARIES: LazyLock<Summaries> =
    LazyLock::new(|| toml::from_str(include_str!("../../../assets/rules.toml")).unwrap_or_default());

/// The number and summary of this rule, or else of the nearest one that it comes under.
pub(super) fn covering(rule: &str) -> Option<(&'static str, &'static str)> {
    let mut outwards = std::iter::successors(Some(rule), |it| Some(it.rsplit_once('.')?.0));
    outwards
        .find_map(|it| SUMMARIES.rules.get_key_value(it))
        .map(|(number, text)| (number.as_str(), text.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_with_no_summary_takes_the_one_above_it() {
        let number = |rule| covering(rule).map(|it| it.0);
        assert_eq!(
            [number("8.6.1.2"), number("8.10"), number("Marauders")],
            [Some("8.6.1"), Some("8.10"), None]
        );
    }
}
