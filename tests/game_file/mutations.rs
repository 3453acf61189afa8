//! Mangled game files, cases and packs give an error or a game, never a panic. `MUTATIONS=N` tries more.

use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use viewscreen_engine::{Case, Catalogue, Entry, Game, decode_typed};
use viewscreen_host::audit::{Scope, page};
use viewscreen_host::session::Session;
use viewscreen_host::store::verify;

use crate::support::{Saved, Table, jpeg, repository, rng, rounds};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
const ODD_NUMBERS: [i64; 12] =
    [0, 1, -1, 7, 255, 256, 999, 32_767, 65_535, 65_536, i32::MAX as i64, i32::MIN as i64];

/// Runs `trial` once for each seed. It says whether its input was accepted; some must be, and some not.
fn survive(quick: u64, mut trial: impl FnMut(&mut Rng) -> bool + Send + 'static) {
    let (count, (done, outcomes)) = (rounds("MUTATIONS", quick), channel());
    std::thread::spawn(move || (0..count).try_for_each(|seed| done.send(trial(&mut rng(seed)))));
    let mut accepted: u64 = 0;
    for seed in 0..count {
        match outcomes.recv_timeout(PATIENCE) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(RecvTimeoutError::Timeout) => panic!("seed {seed} hangs"),
            Err(RecvTimeoutError::Disconnected) => panic!("seed {seed} panics"),
        }
    }
    assert!((1..count).contains(&accepted), "{accepted} of {count} were accepted");
}

#[test]
fn damaged_bytes_never_give_a_different_game() {
    let game = Table::play(1, 40);
    let (saved, mut session) = Saved::start(game.clone());
    session.add_photo(jpeg(1, 6000)).unwrap();
    drop(session);
    let sound = saved.bytes();
    survive(150, move |rng| {
        let mut bytes = sound.clone();
        let (at, page) = (rng.random_range(0..bytes.len()), rng.random_range(0..bytes.len() / 4096) * 4096);
        match rng.random_range(0..5) {
            0 => bytes.truncate(at),
            1 => bytes[at..].iter_mut().take(512).for_each(|byte| *byte = 0),
            2 => bytes.copy_within(page..page + 4096, at / 4096 * 4096),
            3 => bytes[page + at % 120] = rng.random(),
            _ => bytes[at] ^= 1 << rng.random_range(0..8),
        }
        std::fs::write(&saved.path, &bytes).unwrap();
        let (report, opened) = (verify(&saved.path), Session::open(&saved.path));
        assert_eq!(saved.bytes(), bytes);
        assert!(opened.is_ok() || !report.is_ok_and(|it| it.damage.is_none()));
        opened.inspect(|session| assert_eq!(session.game().entries(), game.entries())).is_ok()
    });
}

fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        Value::Object(fields) => fields.values_mut().for_each(|field| leaves(field, found)),
        leaf => found.push(leaf),
    }
}

/// As if someone had edited the entries and then worked the hashes out again.
#[test]
fn forged_entries_can_be_audited_and_played_on() {
    let sound = serde_json::to_value(Table::play(2, 80).entries()).unwrap();
    survive(40, move |rng| {
        let (mut forged, mut found) = (sound.clone(), Vec::new());
        leaves(&mut forged, &mut found);
        for _ in 0..rng.random_range(1..4) {
            let (at, other) = (rng.random_range(0..found.len()), rng.random_range(0..found.len()));
            *found[at] = match &*found[at] {
                Value::Number(_) => json!(ODD_NUMBERS.choose(rng)),
                Value::Bool(flag) => json!(!flag),
                _ => found[other].clone(),
            };
        }
        let Ok(mut entries) = serde_json::from_value::<Vec<Entry>>(forged) else { return false };
        entries.remove(rng.random_range(0..entries.len()));
        let Ok(mut game) = Game::from_entries(entries) else { return false };
        let mut table = Table::new(rng.random());
        if !game.state().players().is_empty() {
            (0..5).for_each(|_| table.act(&mut game).unwrap());
        }
        let (disputed, session) = (rng.random_range(0..game.entries().len()), Session::in_memory(game));
        [Scope::Game, Scope::Dispute(disputed)]
            .iter()
            .all(|&scope| page(&session, scope, true).ends_with("</html>\n"))
    });
}

fn texts_under(folder: &Path, texts: &mut Vec<String>) {
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() {
            texts_under(&path, texts);
        } else if path.extension().is_some_and(|it| it == "toml" || it == "cases") {
            texts.extend(std::fs::read_to_string(path).unwrap().split("\n# ---").map(str::to_owned));
        }
    }
}

/// Changes a number, a name, a line or a byte.
fn mangle(text: &str, rng: &mut Rng) -> Vec<u8> {
    type IsPart = fn(&(usize, &&str)) -> bool;
    let (separator, is_part): (&str, IsPart) = match rng.random_range(0..4) {
        0 => (" ", |(_, part)| part.starts_with(|it: char| it.is_ascii_digit())),
        1 => ("\"", |(index, _)| index % 2 == 1),
        2 => ("\n", |_| true),
        _ => {
            let mut bytes: Vec<u8> = text.into();
            bytes[rng.random_range(0..text.len())] = rng.random();
            return bytes;
        }
    };
    let mut parts: Vec<&str> = text.split(separator).collect();
    let fit: Vec<usize> = parts.iter().enumerate().filter(is_part).map(|(index, _)| index).collect();
    let (Some(&at), Some(&other)) = (fit.choose(rng), fit.choose(rng)) else { return Vec::new() };
    let rest = parts[at].trim_start_matches(|it: char| it.is_ascii_digit());
    let number = format!("{}{rest}", ODD_NUMBERS.choose(rng).unwrap());
    parts[at] = if separator == " " { &number } else { parts[other] };
    parts.join(separator).into()
}

#[test]
fn mangled_cases_are_refused_or_run() {
    let mut cases: Vec<String> = Vec::new();
    texts_under(&repository().join("tests/cases"), &mut cases);
    survive(400, move |rng| {
        let bytes = mangle(cases.choose(rng).unwrap(), rng);
        let outcome = decode_typed(&bytes).and_then(|text| Case::parse(&text)).and_then(Case::run);
        outcome.inspect(|it| it.game.narrate(|_, _, _, _| {})).is_ok()
    });
}

#[test]
fn mangled_packs_are_refused_or_played() {
    let mut packs: Vec<String> = Vec::new();
    texts_under(&repository().join("assets/factions"), &mut packs);
    survive(30, move |rng| {
        let Ok(text) = decode_typed(&mangle(packs.choose(rng).unwrap(), rng)) else { return false };
        if Catalogue::built_in().with_pack(&text).is_err() {
            return false;
        }
        let (mut game, mut table) = (crate::support::new_game(), Table::new(rng.random()));
        let added = viewscreen_engine::Change::PackAdded { name: "mangled".to_owned(), text };
        game.correct(vec![added], "", &mut viewscreen_engine::Silent).unwrap();
        (0..20).all(|_| table.act(&mut game).is_ok())
    });
}
