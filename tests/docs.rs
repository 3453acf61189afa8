//! Keeps the rules pages in step with the code and the assets.
#![allow(clippy::unwrap_used, clippy::panic)]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use viewscreen_engine::{Catalogue, Rule, RuleOption, Rulebook, Topic};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn texts(folder: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.extension() {
        _ if path.is_dir() => texts(&path, extension),
        Some(found) if found == extension => vec![(path.clone(), std::fs::read_to_string(path).unwrap())],
        _ => Vec::new(),
    };
    paths.flat_map(read).collect()
}

fn rules_pages() -> String {
    texts(&root().join("docs/rules"), "md").into_iter().map(|(_, text)| text).collect()
}

/// Each rule's number and how it is handled.
fn rows() -> Vec<(String, String)> {
    let cells = |line: &str| line.split('|').map(|cell| cell.trim().to_owned()).collect::<Vec<_>>();
    let rows = rules_pages()
        .lines()
        .map(cells)
        .filter(|cells| cells.len() == 6 && Rule::named(&cells[1]).is_number())
        .collect::<Vec<_>>();
    rows.into_iter().map(|cells| (cells[1].clone(), cells[3].clone())).collect()
}

#[test]
fn every_numbered_rule_has_one_row() {
    let numbers = std::fs::read_to_string(root().join("tests/fixtures/rule-numbers.txt")).unwrap();
    let rows = rows();
    let wrong: Vec<&str> = numbers
        .split_whitespace()
        .filter(|number| rows.iter().filter(|row| row.0 == *number).count() != 1)
        .collect();
    assert!(wrong.is_empty(), "rules with no row, or several: {wrong:?}");
    let odd: Vec<_> = rows
        .iter()
        .filter(|row| !["enforced", "prompted", "left to the players"].contains(&row.1.as_str()))
        .collect();
    assert!(odd.is_empty(), "{odd:?}");
}

#[test]
fn every_rule_that_the_code_cites_is_enforced_or_prompted() {
    let handled: BTreeSet<String> =
        rows().into_iter().filter(|row| row.1 != "left to the players").map(|row| row.0).collect();
    let sources = texts(&root().join("engine/src"), "rs");
    let cited = sources
        .iter()
        .flat_map(|(_, text)| text.split('"'))
        .filter(|it| it.contains('.') && Rule::named(it).is_number());
    let missing: BTreeSet<&str> = cited.filter(|rule| !handled.contains(*rule)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_option_is_listed_and_used() {
    let page = std::fs::read_to_string(root().join("docs/rules.md")).unwrap();
    let sources: String = texts(&root().join("engine/src"), "rs").into_iter().map(|(_, text)| text).collect();
    let data: String = texts(&root().join("assets"), "toml").into_iter().map(|(_, text)| text).collect();
    for option in RuleOption::all() {
        let row = format!(
            "| `{}` | {} | {} |",
            option.name(),
            option.reading(Rulebook::Ucr),
            option.reading(Rulebook::Official)
        );
        assert!(page.contains(&row), "docs/rules.md lacks {row}");
        assert!(
            sources.contains(&format!("RuleOption::{option:?}")) || data.contains(option.name()),
            "no rule reads {option:?}"
        );
    }
}

#[test]
fn every_component_that_is_resolved_by_hand_is_listed() {
    let page = std::fs::read_to_string(root().join("docs/rules.md")).unwrap();
    let catalogue = Catalogue::built_in();
    let by_hand = catalogue.cards().iter().filter(|card| !card.is_automated());
    let missing: Vec<_> = by_hand.filter(|card| !page.contains(&card.name)).map(|card| card.id).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn links_between_pages_lead_somewhere() {
    let readme = root().join("README.md");
    for (path, text) in texts(&root().join("docs"), "md")
        .into_iter()
        .chain([(readme.clone(), std::fs::read_to_string(readme).unwrap())])
    {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|it| !it.is_empty() && !it.contains("://")) {
            assert!(path.with_file_name(target).exists(), "{} links to {target}", path.display());
        }
    }
}

#[test]
fn the_manuals_examples_load() {
    let example = |page: &str| {
        let text = std::fs::read_to_string(root().join("docs").join(page)).unwrap();
        text.split("```toml\n").nth(1).unwrap().split("```").next().unwrap().to_owned()
    };
    let catalogue = Catalogue::built_in().with_pack(&example("packs.md")).unwrap();
    assert!(catalogue.card("gorn/Heavy Disruptors".into()).unwrap().is_automated());
    let outcome = viewscreen_engine::Case::parse(&example("formats.md")).unwrap().run().unwrap();
    assert!(outcome.refused.is_none() && outcome.waiting.is_none() && outcome.unused_dice.is_empty());
}

#[test]
fn every_topic_is_asked_and_has_its_row() {
    let page = std::fs::read_to_string(root().join("docs/questions.md")).unwrap();
    let first_cells = page.lines().filter_map(|line| line.strip_prefix("| `")?.split(" | ").next());
    let listed: BTreeSet<&str> =
        first_cells.flat_map(|cell| cell.split(", ")).map(|it| it.trim_matches('`')).collect();
    let known: BTreeSet<&str> = Topic::ANSWERS.iter().map(|topic| topic.as_str()).collect();
    assert!(listed == known, "{:?}", listed.symmetric_difference(&known).collect::<Vec<_>>());
    let sources = texts(&root().join("engine/src"), "rs");
    let is_asked = |topic: &Topic| {
        let name = format!("Topic::{topic:?}");
        sources
            .iter()
            .any(|(_, text)| text.split(&name).skip(1).any(|rest| !rest.starts_with(char::is_alphabetic)))
    };
    assert_eq!(Topic::ANSWERS.iter().find(|topic| !is_asked(topic)), None);
}
