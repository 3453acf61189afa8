//! Disks that fail, second windows, backups and photos.

use std::path::{Path, PathBuf};

use viewscreen_engine::{Change, Game, Silent};
use viewscreen_host::session::{EditError, MOST_PHOTO_BYTES, PhotoError, Saving, Session, save_game};
use viewscreen_host::store::{StoreError, backups_of, fresh_path, verify};

use crate::support::{Saved, jpeg, new_game, remark};

fn entries_in(path: &Path) -> usize {
    let report = verify(path).unwrap();
    assert_eq!(report.damage, None);
    report.sound_entries
}

#[test]
#[cfg(unix)]
fn play_goes_on_when_the_folder_vanishes_and_everything_is_saved_elsewhere() {
    let (saved, mut session) = Saved::start(new_game());
    session.add_photo(jpeg(1, 50)).unwrap();
    std::fs::remove_dir_all(saved.path.parent().unwrap()).unwrap();
    assert!(session.refresh(), "it is noticed even before the next entry");
    remark(&mut session, "after the loss");
    session.add_photo(jpeg(2, 50)).unwrap();
    assert!(session.notice().unwrap().contains("not there"));

    let elsewhere = saved.other("elsewhere.viewscreen");
    session.save_as(&elsewhere).unwrap();
    remark(&mut session, "in the new place");
    assert_eq!((session.notice(), entries_in(&elsewhere)), (None, 3));
    let copy = Session::read(&elsewhere).unwrap();
    let photos: Vec<Vec<u8>> = copy.photos().iter().filter_map(|photo| copy.jpeg(photo)).collect();
    assert_eq!(photos, [jpeg(1, 50), jpeg(2, 50)]);
}

#[test]
#[cfg(unix)]
fn a_folder_that_comes_back_gets_what_it_missed() {
    let (saved, mut session) = Saved::start(new_game());
    std::fs::rename(saved.other("games"), saved.other("unplugged")).unwrap();
    remark(&mut session, "one");
    remark(&mut session, "two");
    assert!(matches!(session.saving(), Saving::Failed(_)));
    std::fs::rename(saved.other("unplugged"), saved.other("games")).unwrap();
    assert!(session.refresh());
    assert_eq!((session.saving(), entries_in(&saved.path)), (&Saving::Saved, 3));
}

/// Adds photos until a write fails, as it does on a full disk.
#[test]
#[ignore = "run by the next test, under a limit on the size of files"]
fn player_on_a_small_disk() {
    let Some(path) = std::env::var_os("SMALL_DISK_GAME").map(PathBuf::from) else { return };
    let mut session = Session::open(&path).unwrap();
    for _ in 0..40 {
        session.add_photo(jpeg(1, 100_000)).unwrap();
        remark(&mut session, "still playing");
    }
    assert_eq!((session.times().len(), session.photos().len()), (41, 40));
    println!("{}", session.notice().unwrap());
}

#[test]
#[cfg(unix)]
fn a_full_disk_gives_a_notice_and_leaves_a_sound_file() {
    let saved = Saved::of(new_game());
    let output = std::process::Command::new("sh")
        .args(["-c", "trap '' XFSZ; ulimit -f 1000; exec \"$@\"", "sh"])
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", "disks::player_on_a_small_disk", "--ignored", "--nocapture"])
        .env("SMALL_DISK_GAME", &saved.path)
        .output()
        .unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains("disk is full"),
        "{output:?}"
    );
    assert_eq!(entries_in(&saved.path), 41, "entries come before photos");
    assert!(verify(&saved.path).unwrap().photos < 40);
}

#[test]
fn a_game_that_cannot_get_a_file_starts_all_the_same() {
    let saved = Saved::of(new_game());
    let mut session = Session::start(&saved.path.join("inside-a-file.viewscreen"), new_game());
    remark(&mut session, "playing");
    assert!(session.notice().unwrap().starts_with("Not saved"));
}

#[test]
fn a_second_window_follows_the_first_read_only_and_then_takes_over() {
    let (saved, mut first) = Saved::start(new_game());
    let mut second = Session::open(&saved.path).unwrap();
    assert_eq!(second.edit(Game::undo), Err(EditError::ReadOnly));
    remark(&mut first, "from the first");
    assert!(second.refresh());
    assert_eq!((second.saving(), second.game().entries()), (&Saving::ReadOnly, first.game().entries()));

    remark(&mut first, "last words");
    drop(first);
    second.refresh();
    remark(&mut second, "from the second");
    assert_eq!(entries_in(&saved.path), 4);
}

#[test]
fn no_file_is_ever_written_over() {
    let (saved, mut session) = Saved::start(new_game());
    let other = saved.other("other.viewscreen");
    save_game(&other, &crate::support::Table::play(1, 5)).unwrap();
    assert_eq!(session.save_as(&other), Err(StoreError::Exists(other.clone())));
    assert_eq!(saved.run("audit", &["-o", "other.viewscreen"]).0, 1);

    std::fs::copy(&other, &saved.path).unwrap();
    remark(&mut session, "into a file that has been swapped");
    assert!(session.notice().unwrap().contains("something else has changed it"));
    assert_eq!(saved.bytes(), std::fs::read(&other).unwrap());
    assert_eq!(fresh_path(saved.folder.path(), "other"), saved.other("other (2).viewscreen"));
    assert_eq!(fresh_path(saved.folder.path(), "../a:b"), saved.other("---a-b.viewscreen"));
}

#[test]
fn the_last_five_rounds_are_backed_up_and_restore_with_their_photos() {
    let (saved, mut session) = Saved::start(new_game());
    for round in 1..=8 {
        session.add_photo(jpeg(round as u8, 10)).unwrap();
        session.edit(|game| game.correct(vec![Change::RoundBegan { round }], "", &mut Silent)).unwrap();
    }
    let backups = backups_of(&saved.path);
    assert_eq!(backups.iter().map(|it| it.round).collect::<Vec<u16>>(), [7, 6, 5, 4, 3]);

    let before = saved.bytes();
    let restored = Session::restore(&backups[2], &saved.path, &saved.other("again.viewscreen")).unwrap();
    assert_eq!(restored.game().entries(), &session.game().entries()[..7]);
    assert_eq!(restored.jpeg(&restored.photos()[5]), Some(jpeg(6, 10)));
    assert_eq!((restored.saving(), saved.bytes()), (&Saving::Saved, before));
}

#[test]
fn a_photo_must_be_a_jpeg_within_the_limit() {
    let mut session = Session::in_memory(new_game());
    assert_eq!(session.add_photo(b"GIF89a".to_vec()), Err(PhotoError::NotJpeg));
    assert!(matches!(session.add_photo(jpeg(1, MOST_PHOTO_BYTES)), Err(PhotoError::TooLarge(_))));
    session.add_photo([jpeg(1, 5), vec![0; MOST_PHOTO_BYTES]].concat()).unwrap();
    assert_eq!(session.jpeg(&session.photos()[0]), Some(jpeg(1, 5)));
}

#[test]
fn every_photo_is_kept_however_many_there_are() {
    let (saved, mut session) = Saved::start(new_game());
    (1..=40).for_each(|fill| session.add_photo(jpeg(fill, 3_900_000)).unwrap());
    assert_eq!(Session::read(&saved.path).unwrap().photos().len(), 40);
}
