//! Runs every case under tests/cases. docs/formats.md describes `[expect]`.
//!
//! `CASE=text` narrows the run to the files whose path holds that text.
#![allow(clippy::unwrap_used, clippy::panic)]

#[path = "cases/coverage.rs"]
mod coverage;
#[path = "cases/expect.rs"]
mod expect;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use viewscreen_engine::{Card, CardKind, Case, Catalogue};

struct Sample {
    title: String,
    text: String,
    expect: Value,
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    let is_case = |path: &PathBuf| path.extension().is_some_and(|it| it == "toml" || it == "cases");
    paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] })
        .filter(is_case)
        .collect()
}

fn samples(area: &str) -> Vec<Sample> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases");
    let wanted = std::env::var("CASE").unwrap_or_default();
    let mut samples = Vec::new();
    for path in files(&root.join(area)).iter().filter(|path| path.to_string_lossy().contains(&wanted)) {
        let mut line = 1;
        for text in std::fs::read_to_string(path).unwrap().replace("\r\n", "\n").split("\n# ---\n") {
            let title = format!(
                "{}:{line} {}",
                path.strip_prefix(&root).unwrap().display(),
                text.trim().lines().next().unwrap_or("")
            );
            let table: toml::Table = text.parse().unwrap_or_else(|error| panic!("{title}: {error}"));
            let expect =
                serde_json::to_value(table.get("expect").unwrap_or_else(|| panic!("{title}: no [expect]")))
                    .unwrap();
            samples.push(Sample { title, text: text.to_owned(), expect });
            line += text.split('\n').count() + 1;
        }
    }
    samples
}

/// The outcome as `rule --json` or `odds --json` would print it, and the log.
fn play(text: &str, expect: &Value) -> Result<(Value, String), String> {
    let case = Case::parse(text).map_err(|error| error.to_string())?;
    if expect.get("odds").is_some() {
        let (outcome, order) = case.run_up_to_last().map_err(|error| error.to_string())?;
        return Ok((
            json!({ "odds": expect::odds(outcome.odds(&order.ok_or("stopped early")?).map_err(|it| it.to_string())?) }),
            String::new(),
        ));
    }
    let outcome = case.run().map_err(|error| error.to_string())?;
    let lines = (1..outcome.game.entries().len()).flat_map(|entry| outcome.game.lines(entry));
    let log = lines.map(|line| format!("      [{}] {}\n", line.rule, line.text)).collect();
    let mut printed = serde_json::to_value(&outcome).unwrap();
    if let Some(decks) = expect.get("decks") {
        printed["position"]["decks"] = expect::decks(&outcome.game, decks);
    }
    if let Some(lanes) = expect.get("fits") {
        printed["position"]["fits"] = expect::fits(outcome.game.state(), lanes);
    }
    Ok((printed, log))
}

/// A pack that takes a card's automation away.
fn blanked(card: &Card) -> String {
    let section = match card.kind {
        CardKind::SpecialRule => "special",
        CardKind::Advancement => "advancement",
        CardKind::Fleet => "fleet",
        CardKind::Agenda => "agenda",
        CardKind::Exploration => "exploration",
        CardKind::BorgCommand => "borg",
        _ => "tech",
    };
    let keys = [
        card.faction.map(|it| format!("faction = {it:?}")),
        Some(card.side.map_or(format!("name = {:?}", card.name), |it| format!("side = {it:?}"))),
        card.variant.as_ref().map(|it| format!("variant = {it:?}")),
        (card.plain || card.text.is_empty())
            .then(|| "warp = 0\ncommand = false\nculture = false\nsize = 3".to_owned()),
    ];
    format!("[[{section}]]\nby-hand = true\n{}", keys.into_iter().flatten().collect::<Vec<_>>().join("\n"))
}

/// What makes two cards the same component, as a Faction's three Battle Groups are.
fn twin_key(card: &Card) -> String {
    format!("{}: {}", card.name, card.text)
}

/// The components that `name` could mean, each with the pack that blanks it.
fn components(name: &str) -> Vec<(String, String)> {
    let catalogue = Catalogue::built_in();
    let disc = catalogue
        .find_disc(name)
        .map(|it| (it.text.clone(), format!("[[disc]]\nname = {:?}\nrules = []", it.name)));
    disc.into_iter()
        .chain(catalogue.find_cards(name).into_iter().map(|it| (twin_key(it), blanked(it))))
        .collect()
}

fn matters(sample: &Sample, outcome: &Value, pack: &str) -> bool {
    let mut table: toml::Table = sample.text.parse().unwrap();
    table.entry("packs").or_insert(toml::Value::Array(Vec::new())).as_array_mut().unwrap().push(pack.into());
    let comparable = |mut outcome: Value| {
        outcome.get_mut("position").and_then(|it| it.as_object_mut()?.remove("packs"));
        outcome
    };
    let without = play(&table.to_string(), &sample.expect);
    without.is_err() || without.is_ok_and(|(without, _)| comparable(without) != comparable(outcome.clone()))
}

fn shown(sample: &Sample) -> impl Iterator<Item = &str> {
    sample.expect["shows"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn faults(sample: &Sample) -> Option<String> {
    let invalid = sample.expect["invalid"].as_str();
    let (outcome, log) = match play(&sample.text, &sample.expect) {
        Ok(_) if invalid.is_some() => return Some(format!("{}\n    it is accepted\n", sample.title)),
        Ok(played) => played,
        Err(error) if invalid.is_some_and(|part| error.contains(part)) => return None,
        Err(error) => return Some(format!("{}\n    {error}\n", sample.title)),
    };
    let mut faults = expect::faults(&sample.expect, &outcome, &log);
    if !outcome["refused"].is_null() && outcome["position"].is_object() {
        let mut table: toml::Table = sample.text.parse().unwrap();
        table["steps"].as_array_mut().unwrap().pop();
        let before = play(&table.to_string(), &Value::Null).unwrap().0;
        if ["players", "ships", "lanes", "borg"]
            .iter()
            .any(|key| before["position"][key] != outcome["position"][key])
        {
            faults.push("the refusal changed the position".to_owned());
        }
    }
    for name in
        shown(sample).filter(|name| !components(name).iter().any(|(_, pack)| matters(sample, &outcome, pack)))
    {
        faults.push(format!("the outcome is the same without {name}"));
    }
    (!faults.is_empty()).then(|| format!("{}\n    {}\n{log}", sample.title, faults.join("\n    ")))
}

fn run(area: &str) {
    let samples = samples(area);
    assert!(!samples.is_empty() || std::env::var("CASE").is_ok(), "no cases in {area}");
    let failures: Vec<String> = samples.iter().filter_map(faults).collect();
    assert!(
        failures.is_empty(),
        "{} of {} cases fail:\n\n{}",
        failures.len(),
        samples.len(),
        failures.join("\n")
    );
}

macro_rules! areas {
    ($($area:ident),*) => {
        mod area {
            $(#[test]
            fn $area() {
                super::run(stringify!($area));
            })*
        }
    };
}

areas!(samples, round, economy, movement, exploration, combat, borg, dominion, second_reading);

#[test]
fn every_component_is_shown_by_a_case() {
    let shown: BTreeSet<String> =
        samples("").iter().flat_map(shown).flat_map(components).map(|(key, _)| key).collect();
    let catalogue = Catalogue::built_in();
    // A Virgin World does nothing, so no outcome can differ without it.
    let cards = catalogue.cards().iter().filter(|card| card.is_automated() && card.category != "virgin");
    let discs = catalogue
        .discs()
        .filter(|disc| !disc.rules.is_empty())
        .map(|it| (it.text.clone(), it.name.to_string()));
    let all = cards.map(|card| (twin_key(card), card.id.to_string())).chain(discs);
    let missing: Vec<String> = all.filter(|(key, _)| !shown.contains(key)).map(|(_, name)| name).collect();
    assert!(missing.is_empty() || std::env::var("CASE").is_ok(), "no case shows: {missing:#?}");
}

#[test]
fn every_rule_has_a_legal_case_and_an_illegal_or_boundary_one() {
    let gaps = coverage::gaps(&samples(""));
    assert!(gaps.is_empty() || std::env::var("CASE").is_ok(), "\n{}", gaps.join("\n"));
}

/// Quotes every number and switch, and notes the keys that lead to each.
fn quote(value: &mut toml::Value, path: &str, paths: &mut BTreeSet<String>) {
    match value {
        toml::Value::Table(table) => {
            table.iter_mut().for_each(|(key, it)| quote(it, &format!("{path}.{key}"), paths))
        }
        toml::Value::Array(items) => items.iter_mut().for_each(|item| quote(item, path, paths)),
        toml::Value::String(_) => {}
        bare => {
            paths.insert(path.to_owned());
            *bare = bare.to_string().into();
        }
    }
}

#[test]
fn numbers_mean_the_same_in_quotation_marks() {
    let (mut paths, mut faults) = (BTreeSet::new(), Vec::new());
    for sample in samples("") {
        let (mut table, known): (toml::Table, usize) = (sample.text.parse().unwrap(), paths.len());
        for (key, value) in table.iter_mut().filter(|(key, _)| *key != "expect") {
            quote(value, key, &mut paths);
        }
        if paths.len() > known {
            let quoted = play(&table.to_string(), &sample.expect);
            if quoted.as_ref().ok() != play(&sample.text, &sample.expect).as_ref().ok() {
                faults.push(format!("{}: {:?}", sample.title, quoted.err()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_case_is_told_from_a_pack_by_its_keys() {
    for case in [
        "Players = []",
        "[[PLAYERS]]",
        "```toml\n'players' = []\n```",
        "rules = “ucr”\nplayers = []",
        "player = []\nsteps = []",
    ] {
        assert!(Case::is_meant_by(case), "{case}");
    }
    for pack in [
        "[[borg]]\nname = 'x'",
        "[[disc]]\ntext = '''\nplayers may not enter'''",
        "[[disc]]\nplayers = 3",
        "",
    ] {
        assert!(!Case::is_meant_by(pack), "{pack}");
    }
}
