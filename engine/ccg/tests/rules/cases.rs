//! Every file under `cases` gives what its `[expect]` table says.

use std::path::{Path, PathBuf};

use serde_json::Value;
use viewscreen_ccg::Case;

fn files() -> Vec<(PathBuf, String)> {
    let folder = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules/cases")).unwrap();
    folder.map(|it| it.unwrap().path()).map(|it| (it.clone(), std::fs::read_to_string(it).unwrap())).collect()
}

#[test]
fn every_ask_gets_the_expected_ruling() {
    for (path, text) in files() {
        let expected = &toml::from_str::<Value>(&text).unwrap()["expect"];
        let rulings = Case::parse(&text).unwrap().rulings().unwrap();
        assert_eq!(rulings.len(), expected.as_object().unwrap().len(), "{path:?}");
        for (name, ruling) in rulings {
            let (got, wanted) = (serde_json::to_value(ruling).unwrap(), expected[&name].as_object().unwrap());
            let fits = match wanted.get("refused").and_then(Value::as_array) {
                Some(rules) => {
                    let cited = format!("{}.", got["refused"]["rule"].as_str().unwrap_or_default());
                    rules.iter().any(|it| cited.starts_with(&format!("{}.", it.as_str().unwrap())))
                }
                None => {
                    let is_sure = got["unsure"].is_null() || wanted.contains_key("unsure");
                    got["refused"].is_null()
                        && is_sure
                        && wanted.iter().all(|(key, value)| got[key] == *value)
                }
            };
            assert!(fits, "{path:?}, {name}: {got}");
        }
    }
}

#[test]
fn a_mistake_is_told_with_its_line() {
    let ship = "[cards]\nKite = { type = 'ship' }\n";
    for (text, line, words) in [
        ("Ash = { type = 'mision' }\n[asks]", 3, "not a card type"),
        ("Ash = { type = 'mission', requires = 'Honor + Phisics' }\n[asks]", 3, "from “Phisics” on"),
        ("Ash = { type = 'mission', requires = '(Honor' }\n[asks]", 3, "ends too soon"),
        ("Oru = { type = 'personnel', skills = ['Juggling'] }\n[asks]", 3, "not a regular skill"),
        ("[asks]\na = { do = 'move', ship = 'Kit' }", 4, "no card “Kit”"),
        ("[asks]\na = { do = 'move', ship = 'Kite', crew = ['Kite'] }", 4, "is ship, not personnel"),
        ("[asks]\na = { do = 'move', ship = 'Kite', crwe = [] }", 4, "crwe"),
        ("[asks]\na = { do = 'deck', draw = ['99999999999*Kite'] }", 4, "2000 cards at most"),
        ("[asks]\na = { do = 'battle', attackers = [[]] }", 4, "begins with its ship"),
    ] {
        let mistake = Case::parse(&format!("{ship}{text}")).and_then(|it| it.rulings()).unwrap_err();
        assert!(mistake.line == Some(line) && mistake.message.contains(words), "{mistake}");
    }
}

#[test]
fn no_number_or_missing_word_in_a_case_causes_a_panic() {
    let mut ruled = 0;
    for (_, text) in files() {
        let text = text.split("[expect]").next().unwrap();
        let numbers = ["0", "32767", "65535"]
            .map(|to| text.replace(" 8,", &format!(" {to},")).replace("= 2,", &format!("= {to},")));
        let cuts = text.match_indices(", ").step_by(23).filter_map(|(at, _)| {
            let end = at + 2 + text[at + 2..].find([',', '}', ']'])?;
            Some(format!("{}{}", &text[..at], &text[end..]))
        });
        ruled += numbers
            .into_iter()
            .chain(cuts)
            .filter(|it| Case::parse(it).and_then(|it| it.rulings()).is_ok())
            .count();
    }
    assert!(ruled > 100, "{ruled}");
}
