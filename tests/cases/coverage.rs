//! Which rules lack a legal case, or an illegal or boundary one. docs/formats.md describes how a case names its rules.

use std::collections::BTreeMap;
use std::path::Path;

use crate::Sample;

/// Rules whose text only introduces those under them, whose cases cover them.
const INTRODUCTIONS: [&str; 16] = [
    "3.5.3", "5.3", "5.3.3", "5.4", "5.7", "5.8", "5.8.1", "5.8.2", "5.8.3", "8.2", "9.8", "11.2", "12",
    "15.2", "15.2.1", "15.5",
];
const BOUNDARY: &str = "(boundary)";

/// What a case's first line says of it.
struct Label {
    names: Vec<String>,
    is_edge: bool,
}

impl Label {
    fn of(sample: &Sample) -> Option<Self> {
        let (prefix, _) = sample.text.trim().lines().next()?.strip_prefix("# ")?.split_once(':')?;
        let is_refused =
            sample.expect.get("refused").or(sample.expect.get("invalid")).is_some_and(|it| *it != false);
        Some(Self {
            names: prefix.replace(BOUNDARY, "").split(',').map(|name| name.trim().to_owned()).collect(),
            is_edge: is_refused || prefix.contains(BOUNDARY),
        })
    }

    fn names(&self, rule: &str) -> bool {
        // "Domination Fleet" is a card, and does not name the heading "Domination".
        let is_remark =
            |rest: &str| rest.strip_prefix(' ').is_some_and(|it| !it.starts_with(char::is_uppercase));
        self.names
            .iter()
            .filter_map(|name| name.strip_prefix(rule))
            .any(|rest| rest.is_empty() || is_remark(rest))
    }
}

/// The rule numbers and Dominion headings that the rules pages list as enforced or prompted.
fn handled_rules() -> Vec<String> {
    let pages = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/rules")).unwrap();
    let text: String = pages.map(|page| std::fs::read_to_string(page.unwrap().path()).unwrap()).collect();
    text.lines()
        .map(|line| line.split('|').map(str::trim).collect::<Vec<_>>())
        .filter(|cells| cells.iter().any(|cell| ["enforced", "prompted"].contains(cell)))
        .flat_map(|cells| cells[1].split(", "))
        .map(str::to_owned)
        .collect()
}

/// The Dominion's headings sort after the last chapter.
fn chapter(rule: &str) -> u8 {
    rule.split('.').next().and_then(|number| number.parse().ok()).unwrap_or(u8::MAX)
}

/// A line for each chapter and kind of case with something missing.
pub(crate) fn gaps(samples: &[Sample]) -> Vec<String> {
    let labels: Vec<Label> = samples.iter().filter_map(Label::of).collect();
    let rules = handled_rules();
    assert!(INTRODUCTIONS.iter().all(|it| rules.iter().any(|rule| rule.starts_with(&format!("{it}.")))));
    let mut missing: BTreeMap<(u8, &str), Vec<&str>> = BTreeMap::new();
    for rule in rules.iter().filter(|rule| !INTRODUCTIONS.contains(&rule.as_str())) {
        for (is_edge, kind) in [(false, "legal"), (true, "illegal or boundary")] {
            if !labels.iter().any(|label| label.is_edge == is_edge && label.names(rule)) {
                missing.entry((chapter(rule), kind)).or_default().push(rule);
            }
        }
    }
    let line = |((chapter, kind), rules): ((u8, &str), Vec<&str>)| match chapter {
        u8::MAX => format!("the Dominion, no {kind} case: {}", rules.join(", ")),
        _ => format!("chapter {chapter}, no {kind} case: {}", rules.join(", ")),
    };
    missing.into_iter().map(line).collect()
}
