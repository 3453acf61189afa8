//! Files that have been edited, cut short, or saved by another version.

use serde_json::{Value, json};
use viewscreen_host::session::Session;
use viewscreen_host::store::{FORMAT_VERSION, StoreError, Subject, Time, verify};

use crate::support::{Saved, Table, jpeg, new_game, remark, repository};

const ENTRIES: usize = 30;

#[test]
fn verify_passes_a_sound_file_and_leaves_it_as_it_was() {
    let saved = Saved::of(Table::play(1, ENTRIES));
    let before = saved.bytes();
    let (code, out, _) = saved.run("verify", &["--json"]);
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((code, &report["entries"], &report["intact"]), (0, &json!(ENTRIES), &json!(true)));
    assert_eq!(saved.bytes(), before);
}

#[test]
fn every_edit_is_caught_at_its_entry_and_the_file_is_left_alone() {
    let swap = |a: usize, b: usize| {
        format!(
            "UPDATE entries SET seq = 0 WHERE seq = {a}; UPDATE entries SET seq = {a} WHERE seq = {b};
             UPDATE entries SET seq = {b} WHERE seq = 0"
        )
    };
    let edits: [(&str, usize); 17] = [
        ("UPDATE entries SET body = replace(body, 'klingon', 'ferengi') WHERE seq = 1", 1),
        ("UPDATE entries SET body = body || ' ' WHERE seq = 12", 12),
        ("UPDATE entries SET body = body || ' ' WHERE seq = 30", 30),
        ("UPDATE entries SET time_ms = time_ms + 1 WHERE seq = 7", 7),
        ("UPDATE entries SET hash = 'x' WHERE seq = 30", 30),
        ("DELETE FROM entries WHERE seq = 9", 9),
        ("DELETE FROM entries WHERE seq = 9; UPDATE entries SET seq = seq - 1 WHERE seq > 9", 9),
        ("DELETE FROM entries WHERE seq = 30", 30),
        ("DELETE FROM entries WHERE seq = 30; UPDATE head SET count = 29", 30),
        ("DELETE FROM entries", 1),
        (&swap(4, 5), 4),
        (&swap(29, 30), 29),
        ("INSERT INTO entries (seq, body, hash) VALUES (31, '\"undo\"', 'x')", 31),
        ("UPDATE head SET count = 20, hash = (SELECT hash FROM entries WHERE seq = 20)", 21),
        ("DELETE FROM head", 31),
        ("DROP TABLE entries", 1),
        (
            "DROP TABLE head; CREATE VIEW head AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
             SELECT max(i) AS count, '' AS hash FROM n",
            1,
        ),
    ];
    let game = Table::play(2, ENTRIES);
    for (sql, first_bad) in edits {
        let saved = Saved::of(game.clone());
        saved.run_sql(sql);
        let before = saved.bytes();
        let (code, out, error) = saved.run("verify", &["--json"]);
        let report: Value = serde_json::from_str(&out).unwrap();
        assert_eq!((code, &report["intact"]), (1, &json!(false)), "{sql}");
        assert!(error.contains(&format!("from entry {first_bad}:")), "{sql}: {error}");
        assert!(matches!(Session::open(&saved.path), Err(StoreError::Damaged(_))), "{sql}");

        let copy = Session::salvage(&saved.path, &saved.other("sound.viewscreen"));
        let sound = copy.as_ref().map_or(&[][..], |copy| copy.game().entries());
        assert_eq!(sound, &game.entries()[..first_bad - 1], "{sql}");
        assert_eq!(saved.bytes(), before, "{sql}");
    }
}

#[test]
fn the_start_of_a_file_that_was_cut_short_can_be_salvaged() {
    let game = Table::play(3, 200);
    let saved = Saved::of(game.clone());
    std::fs::write(&saved.path, &saved.bytes()[..saved.bytes().len() * 3 / 4]).unwrap();
    assert_eq!(saved.run("verify", &["--salvage", "sound.viewscreen"]).0, 1);
    let copy = Session::open(&saved.other("sound.viewscreen")).unwrap();
    assert!(copy.times().len() > 50 && game.entries().starts_with(copy.game().entries()));
}

#[test]
fn a_changed_photo_is_reported_and_never_shown() {
    let (saved, mut session) = Saved::start(new_game());
    session.add_photo(jpeg(1, 100)).unwrap();
    saved.run_sql("UPDATE photos SET jpeg = x'ffd8ffd9'");
    assert!(verify(&saved.path).unwrap().damage.unwrap().reason.contains("photo"));
    assert_eq!(session.jpeg(&session.photos()[0]), None);
}

fn with_three_photos() -> Saved {
    let (saved, mut session) = Saved::start(new_game());
    for fill in 1..=3 {
        session.add_photo(jpeg(fill, 100)).unwrap();
        remark(&mut session, "");
    }
    saved
}

#[test]
fn a_photo_that_was_removed_added_or_relabelled_is_noticed_and_not_salvaged() {
    let swap = "UPDATE photos SET id = 9 WHERE id = 1; UPDATE photos SET id = 1 WHERE id = 2";
    for (sql, sound_photos) in [
        ("DELETE FROM photos WHERE id = 1", 2),
        ("DELETE FROM photos WHERE id = 3", 2),
        ("DELETE FROM photos WHERE id = 3; UPDATE photo_head SET count = 2", 2),
        ("DELETE FROM photos WHERE id = 2; UPDATE photos SET id = 2 WHERE id = 3", 2),
        ("DELETE FROM photos WHERE id = 2; PRAGMA user_version = 1", 2),
        ("DELETE FROM photos", 0),
        ("DELETE FROM photos; DROP TABLE photo_head", 0),
        ("DELETE FROM photos; DELETE FROM photo_head", 0),
        ("UPDATE photos SET subject = 'consoles' WHERE id = 2", 2),
        ("UPDATE photos SET subject = 'other' WHERE id = 2", 3),
        ("UPDATE photos SET seq = 1 WHERE id = 3", 2),
        ("UPDATE photos SET time_ms = time_ms + 1 WHERE id = 1", 2),
        ("INSERT INTO photos SELECT 4, seq, time_ms, subject, hash, jpeg FROM photos WHERE id = 1", 4),
        (swap, 3),
    ] {
        let saved = with_three_photos();
        saved.run_sql(sql);
        let (code, out, error) = saved.run("verify", &["--json"]);
        assert!(code == 1 && out.contains(r#""intact":false"#) && error.contains("photo"), "{sql}: {error}");
        let copy = Session::salvage(&saved.path, &saved.other("sound.viewscreen")).unwrap();
        assert_eq!((copy.times().len(), copy.photos().len()), (4, sound_photos), "{sql}");
    }
}

#[test]
fn a_new_photo_does_not_cover_up_a_removed_one() {
    let saved = with_three_photos();
    let mut session = Session::open(&saved.path).unwrap();
    saved.run_sql("DELETE FROM photos WHERE id = 2");
    session.add_photo(jpeg(4, 100)).unwrap();
    assert!(verify(&saved.path).unwrap().damage.unwrap().reason.contains("should be 4, and is 3"));
}

#[test]
fn a_game_of_format_1_is_untouched_until_it_goes_on_and_then_its_photos_are_sealed() {
    let saved = Saved::of(new_game());
    let original =
        std::fs::read(repository().join("tests/fixtures/games/format-1-mid-battle.viewscreen")).unwrap();
    std::fs::write(&saved.path, &original).unwrap();
    let mut session = Session::open(&saved.path).unwrap();
    let (entries, old) = (session.game().entries().to_vec(), session.jpeg(&session.photos()[0]).unwrap());
    session.add_photo_of(Subject::PlayingArea, Time::now(), jpeg(1, 100)).unwrap();
    assert!(saved.bytes() == original && verify(&saved.path).unwrap().damage.is_none());

    remark(&mut session, "");
    let session = Session::read(&saved.path).unwrap();
    let photos = Vec::from_iter(session.photos().iter().map(|it| (it.entry + 1, session.jpeg(it).unwrap())));
    assert_eq!(photos, [(entries.len() - 1, old), (entries.len(), jpeg(1, 100))]);
    assert!(session.game().entries().starts_with(&entries) && verify(&saved.path).unwrap().damage.is_none());
    assert_eq!(saved.bytes()[60..64], FORMAT_VERSION.to_be_bytes());
    saved.run_sql("DELETE FROM photos WHERE id = 1");
    assert!(verify(&saved.path).unwrap().damage.is_some());
}

#[test]
fn a_newer_format_is_refused_untouched() {
    let saved = Saved::of(new_game());
    saved.run_sql("PRAGMA user_version = 2000");
    let before = saved.bytes();
    assert!(matches!(Session::open(&saved.path), Err(StoreError::Newer { version: 2000, .. })));
    let (code, _, error) = saved.run("audit", &["-o", "page.html"]);
    assert!(code == 1 && error.contains("newer Viewscreen"), "{error}");
    assert_eq!(saved.bytes(), before);
    assert_eq!(std::fs::read_dir(saved.path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let saved = Saved::of(new_game());
    for bytes in [&b""[..], b"rules = \"ucr\"", &[0xff; 5000]] {
        std::fs::write(&saved.path, bytes).unwrap();
        assert_eq!(Session::open(&saved.path).unwrap_err(), StoreError::NotAGame(saved.path.clone()));
    }
    assert!(matches!(Session::open(saved.folder.path()), Err(StoreError::NotAGame(_))));
    std::fs::remove_file(&saved.path).unwrap();
    let (code, _, error) = saved.run("verify", &[]);
    assert!(code == 1 && error.contains("not there") && !saved.path.exists(), "{error}");
}
