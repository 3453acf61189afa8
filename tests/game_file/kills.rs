//! A player's process is killed at a random moment. `KILLS=200` runs the full count.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use rand::RngExt;
use viewscreen_host::session::{Saving, Session};
use viewscreen_host::store::{backups_of, verify};

use crate::support::{Saved, Table, jpeg, new_game, rng, rounds};

const KILLS_PER_GAME: u64 = 10;

/// Plays on, and reports each entry and photo once the session has said that it is saved.
#[test]
#[ignore = "the process that the other test kills"]
fn player() {
    let Some(path) = std::env::var_os("KILLED_GAME").map(PathBuf::from) else { return };
    let mut session = Session::open(&path).unwrap();
    let mut table = Table::new(session.times().len() as u64);
    for turn in 0..5_000_usize {
        session.edit(|game| table.act(game)).unwrap();
        if turn.is_multiple_of(3) {
            session.add_photo(jpeg(1, 200_000)).unwrap();
        }
        assert_eq!(session.saving(), &Saving::Saved);
        println!(
            "\nsaved {} {} {}",
            session.times().len(),
            session.photos().len(),
            session.head_hash().unwrap()
        );
    }
}

/// The last acknowledgement before the kill: entries, photos and the last entry's hash.
fn play_until_killed(saved: &Saved, delay: Duration) -> (usize, usize, String) {
    let mut player = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "kills::player", "--ignored", "--nocapture"])
        .env("KILLED_GAME", &saved.path)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(player.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut acknowledged = lines.filter(|line| line.starts_with("saved "));
    let first = acknowledged.next();
    std::thread::sleep(delay);
    player.kill().unwrap();
    assert_ne!(player.wait().unwrap().code(), Some(101), "the player panicked");
    let last = acknowledged.last().or(first).unwrap();
    let words: Vec<&str> = last.split(' ').collect();
    (words[1].parse().unwrap(), words[2].parse().unwrap(), words[3].to_owned())
}

#[test]
fn a_kill_at_any_moment_loses_nothing_that_was_acknowledged() {
    let (mut saved, mut mid_commit) = (Saved::of(new_game()), 0);
    let kills = rounds("KILLS", 5);
    for kill in 1..=kills {
        let delay = Duration::from_micros(rng(kill).random_range(0..150_000));
        let (entries, photos, hash) = play_until_killed(&saved, delay);
        mid_commit += u32::from(saved.path.with_extension("viewscreen-journal").exists());

        assert_eq!(verify(&saved.path).unwrap().damage, None, "kill {kill}");
        let session = Session::open(&saved.path).unwrap();
        assert_eq!(session.saving(), &Saving::Saved, "the dead process must not keep its lock");
        assert!(session.times().len() >= entries && session.photos().len() >= photos, "kill {kill}");
        let db = rusqlite::Connection::open(&saved.path).unwrap();
        let stored: String = db
            .query_row("SELECT hash FROM entries WHERE seq = ?", [entries as i64], |row| row.get(0))
            .unwrap();
        assert_eq!(stored, hash, "kill {kill}");
        backups_of(&saved.path).iter().for_each(|it| assert_eq!(verify(&it.path).unwrap().damage, None));
        if kill.is_multiple_of(KILLS_PER_GAME) {
            saved = Saved::of(new_game());
        }
    }
    println!("{kills} kills, {mid_commit} of them in the middle of a commit");
}
