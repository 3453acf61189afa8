//! The commands as a script sees them: JSON on standard output, causes on standard error, exit codes.
#![allow(clippy::unwrap_used, clippy::panic)]

use std::fs;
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
        .env("VIEWSCREEN_DATA", folder.path())
        .output()
        .unwrap()
}

fn run_on(case: impl AsRef<[u8]>, arguments: &str) -> Output {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("case.toml"), case).unwrap();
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
fn a_question_is_answered_best_first_and_nonsense_with_nothing() {
    let folder = TempDir::new().unwrap();
    let best = &json(&run(&folder, "ask can I retreat into warp? --json"))["answers"][0];
    assert!(best["rule"] == "9.3.1" && best["text"].as_str().unwrap().contains("cannot enter Warp"));
    assert_eq!(json(&run(&folder, "ask xyzzy --json")), serde_json::json!({ "answers": [] }));
    let printed = String::from_utf8(run(&folder, "ask 9.3.1").stdout).unwrap();
    assert!(printed.starts_with("Where a Retreat goes (Rule 9.3.1)"), "{printed}");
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
fn the_log_gives_the_topic_of_a_question_that_took_its_default() {
    let case = r#"players = [{ faction = "federation" }, { faction = "ferengi" }]
        lanes = [["Izar", "Risa", 3]]
        ships = [{ owner = "federation", at = "Risa" }, { owner = "ferengi", at = "Risa" }]
        dice = { federation = [1, 6], ferengi = [1, 1] }
        answers = { manoeuvre = ["no"] }
        steps = [{ do = "battle", at = "Risa" }]"#;
    let log = String::from_utf8(run_on(case, "rule case.toml").stdout).unwrap();
    assert!(
        log.contains("Fight on (9.3; the default for `retreat`)") && log.contains("Stay (9.5.1)"),
        "{log}"
    );
    assert_eq!(json(&run_on(case, "rule case.toml --json"))["defaulted"], serde_json::json!(["retreat"]));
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

#[test]
#[cfg(target_os = "linux")]
fn packs_print_in_whatever_order_they_build_on_each_other() {
    let folder = TempDir::new().unwrap();
    let packs = folder.path().join("packs");
    fs::create_dir_all(&packs).unwrap();
    let (base, fix) =
        ("[[disc]]\nid = 200\nname = 'Gornar'\nlanes = 4", "[[disc]]\nname = 'Gornar'\nsites = 'P'");
    let prints_quietly = |packs: &str| {
        let output = run(&folder, &format!("print {packs}--disc Gornar -o gornar.pdf"));
        assert!(output.status.success() && output.stderr.starts_with(b"Wrote 1 page"), "{output:?}");
    };
    fs::write(folder.path().join("fix.toml"), fix).unwrap();
    fs::write(folder.path().join("gorn.toml"), base).unwrap();
    prints_quietly("--pack fix.toml --pack gorn.toml ");
    fs::write(packs.join("._gorn.toml"), b"\0\x05\x16\x07\0\x02\0\0Mac OS X\xB0").unwrap();
    fs::write(packs.join("fix.toml"), fix).unwrap();
    prints_quietly("--pack gorn.toml ");
    fs::write(packs.join("gorn.toml"), base).unwrap();
    prints_quietly("");
}

const EXPORTS: [&str; 2] = ["audit game.viewscreen -o", "print --test-sheet -o"];

fn folder_with_a_game() -> TempDir {
    let folder = TempDir::new().unwrap();
    let game = include_bytes!("fixtures/games/format-1-mid-battle.viewscreen");
    fs::write(folder.path().join("game.viewscreen"), game).unwrap();
    folder
}

#[test]
fn an_export_replaces_only_an_earlier_one_of_its_own_kind() {
    let folder = folder_with_a_game();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let others: [(&str, &[u8]); 4] = [
        ("gorn.toml", b"[[disc]]"),
        ("photo.jpg", b"\xFF\xD8\xFF\xD9"),
        ("rules.pdf", b"%PDF-1.7\n/Title(Rulebook)"),
        ("index.html", b"<!doctype html>\n<title>Mine</title>"),
    ];
    others.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    for (command, own) in EXPORTS.iter().zip(["a", "b"]).cycle().take(4) {
        assert!(run(&folder, &format!("{command} {own}")).status.success(), "{command}");
    }
    for (command, other_kind) in EXPORTS.iter().zip(["b", "a"]) {
        for name in others.iter().map(|(name, _)| *name).chain(["game.viewscreen", other_kind]) {
            let before = read(name);
            assert!(complaint(&run(&folder, &format!("{command} {name}"))).contains("already exists"));
            assert!(read(name) == before, "{command} {name}");
        }
    }
}

#[test]
#[cfg(unix)]
fn an_export_goes_by_what_a_link_leads_to() {
    let folder = folder_with_a_game();
    let link = |name: &str, to: &str| std::os::unix::fs::symlink(to, folder.path().join(name)).unwrap();
    link("game.pdf", "game.viewscreen");
    for (command, own) in EXPORTS.iter().zip(["a", "b"]) {
        assert!(complaint(&run(&folder, &format!("{command} game.pdf"))).contains("already exists"));
        link(&format!("latest-{own}"), own);
        assert!(run(&folder, &format!("{command} {own}")).status.success());
        assert!(run(&folder, &format!("{command} latest-{own}")).status.success());
        assert!(folder.path().join(format!("latest-{own}")).is_symlink());
        assert!(run(&folder, &format!("{command} /dev/stdout")).stdout.len() > 1000);
    }
    assert_eq!(json(&run(&folder, "verify game.viewscreen --json"))["intact"], true);
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_earlier_export_whole_and_no_part_of_a_new_one() {
    let folder = folder_with_a_game();
    for (command, own) in EXPORTS.iter().zip(["a", "b"]) {
        assert!(run(&folder, &format!("{command} {own}")).status.success());
        let before = fs::read(folder.path().join(own)).unwrap();
        for name in [own, "new"] {
            let mut shell = Command::new("sh");
            let script = format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {command} {name}");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_viewscreen")]).current_dir(&folder);
            assert!(complaint(&shell.output().unwrap()).contains("Cannot write"));
        }
        assert!(fs::read(folder.path().join(own)).unwrap() == before);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}
