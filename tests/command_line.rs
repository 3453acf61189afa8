//! The commands as a script sees them: JSON on standard output, causes on standard error, exit codes.
#![allow(clippy::unwrap_used, clippy::panic)]

use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const MOVE: &str = r#"rules = "ucr"
turn = "klingon"
phase = "command"
players = [{ faction = "klingon" }, { faction = "federation" }]
lanes = [["Kronos", "Risa", 3]]
ships = [{ owner = "klingon", at = "Kronos", count = 2 }]
steps = [{ do = "impulse", from = "Kronos", to = "Kronos>Risa:2" }]
"#;

fn run(folder: &TempDir, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_viewscreen"));
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("XDG_DATA_HOME", folder.path())
        .output()
        .unwrap()
}

fn run_on(case: impl AsRef<[u8]>, arguments: &str) -> Output {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("case.toml"), case).unwrap();
    run(&folder, arguments)
}

fn json(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn complaint(output: &Output) -> String {
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn an_illegal_step_is_a_job_done() {
    let case = MOVE.replace("Risa:2", "Risa:3");
    assert_eq!(json(&run_on(&case, "rule case.toml --json"))["refused"]["rule"], "8.1");
    assert!(
        String::from_utf8_lossy(&run_on(&case, "rule case.toml").stdout).starts_with("Illegal. Klingons: ")
    );
}

#[test]
fn a_case_reads_the_same_however_it_is_typed_or_saved() {
    let plain = json(&run_on(MOVE, "rule case.toml --json"));
    let windows = format!("\u{feff}{}", MOVE.replace('\n', "\r\n"));
    let utf_16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in
        [windows.into_bytes(), utf_16, MOVE.to_uppercase().into(), MOVE.replace("Kronos", "Qo’noS").into()]
    {
        assert_eq!(json(&run_on(variant, "rule case.toml --json")), plain);
    }
}

#[test]
fn a_mistake_gets_its_line_and_the_nearest_match() {
    for (right, wrong, message) in [
        ("\"Risa\", 3", "\"Rissa\", 3", "case.toml: line 5: unknown System `Rissa`; did you mean `Risa`?"),
        ("count", "cuont", "line 6: unknown key `cuont`; did you mean `count`?"),
        ("impulse", "impluse", "line 7: unknown step `impluse`; did you mean `impulse`?"),
        ("from =", "form =", "line 7: unknown key `form`; did you mean `from`?"),
        ("Risa:2", "Risa:9", "line 7: `Kronos>Risa:9` must end in a Sector from :1 to :3"),
        ("count = 2", "count = -2", "line 6: key `count`: "),
    ] {
        let said = complaint(&run_on(MOVE.replace(right, wrong), "rule case.toml --json"));
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn files_that_are_missing_huge_or_not_what_they_claim_are_named() {
    assert!(complaint(&run_on("", "rule absent.toml")).contains("cannot read absent.toml"));
    assert!(complaint(&run_on(vec![b' '; 5_000_001], "rule case.toml")).contains("5 MB"));
    for command in ["scan", "verify", "odds"] {
        assert!(
            complaint(&run_on([0xff, 0xd8, 0, 1], &format!("{command} case.toml"))).contains("case.toml"),
            "{command}"
        );
    }
    assert_eq!(run_on("", "rule").status.code(), Some(2));
}

#[test]
fn a_saved_self_play_game_verifies() {
    let folder = TempDir::new().unwrap();
    let totals = json(&run(&folder, "selfplay --games 1 --seed 14 --players 1 --save games --json"));
    assert_eq!((&totals["games"], &totals["violations"]), (&1.into(), &0.into()));
    let verdict = json(&run(&folder, "verify games/selfplay-14.viewscreen --json"));
    assert_eq!(
        (&verdict["intact"], verdict["entries"].as_u64()),
        (&true.into(), totals["actions"].as_u64().map(|it| it + 1))
    );
}

#[test]
fn a_packs_discs_print() {
    let pack = "[[disc]]\nid = 200\nname = 'Gornar'\nsites = 'PRC'\nlanes = 4";
    assert!(run_on(pack, "print --pack case.toml --disc Gornar -o gornar.pdf").status.success());
    let said = complaint(&run_on(pack.replace("sites", "site"), "print --pack case.toml -o gornar.pdf"));
    assert!(said.contains("case.toml: line 4: unknown key `site`; did you mean `sites`?"), "{said}");
}
