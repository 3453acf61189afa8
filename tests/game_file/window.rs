//! The audit's screens and the file's notices, by clicking.

use egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use viewscreen::window::{LaunchOptions, Window};
use viewscreen_engine::{Change, Game, Silent};
use viewscreen_host::session::Session;

use crate::audit::{border, quarrel};
use crate::support::{Saved, grey_photo, remark};

struct Night<'a>(Harness<'a, Window>);

impl Night<'_> {
    fn open(saved: &Saved) -> Self {
        let launch = LaunchOptions {
            game: Some(saved.path.clone()),
            data_folder: Some(saved.other("data")),
            ..LaunchOptions::default()
        };
        let mut harness = Harness::builder()
            .with_size([1280.0, 720.0])
            .build_eframe(|cc| Window::new(&cc.egui_ctx, launch));
        harness.run_steps(3);
        Self(harness)
    }

    fn press(&mut self, label: &str) -> &mut Self {
        match self.0.query_all_by_label(label).next_back() {
            Some(node) => node.click_accesskit(),
            None => self.0.get_by_label_contains(label).click_accesskit(),
        }
        self.0.run_steps(4);
        self
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.0.run_steps(4);
        self
    }

    fn type_in(&mut self, label: &str, text: &str) -> &mut Self {
        self.0.get_by_label(label).focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        self.0.get_by_label(label).type_text(text);
        self.0.run_steps(4);
        self
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn game(&self) -> &Game {
        self.0.state().game().unwrap()
    }
}

#[test]
fn an_entry_is_found_challenged_exported_and_rewound() {
    let saved = Saved::of(quarrel());
    let mut night = Night::open(&saved);
    night.key(Key::A).press("Only overruled");
    assert!(night.shows("Entry 6:") && !night.shows("Entry 2:"));
    assert!(night.press("Challenge").shows("The Building Phase is over."));

    night.press("Export and backups").type_in("Folder for exports", saved.other("out").to_str().unwrap());
    night
        .press("The whole game as a page")
        .press("Timeline")
        .press("Export this dispute")
        .press("Export a case file");
    for name in ["night record.html", "night entry 6.html", "night entry 6.toml"] {
        assert!(saved.other("out").join(name).is_file(), "{name}");
    }
    assert!(night.press("Ledgers").shows("Holds: 1, 0, 1, 1"));
    assert!(night.press("Dice").shows("Too few rolls to judge."));
    assert!(night.press("Course").shows("Ships and Cubes: Federation 4"));

    night.press("Timeline").press("Clear the filters").key(Key::ArrowUp);
    assert!(
        night.type_in("A note for the record", "Cocked die").press("Rewind").shows("the Federation rolled 1")
    );
    assert_eq!(night.game().entries().len(), 6, "nothing happens until the warning is accepted");
    night.press("Rewind the game");
    let reopened = Session::read(&saved.path).unwrap();
    assert!(
        reopened.game().state() == border("command").state()
            && reopened.game().headline(6).ends_with("Cocked die")
    );
}

#[test]
fn what_if_leaves_the_game_untouched() {
    let saved = Saved::of(quarrel());
    let (mut night, before) = (Night::open(&saved), saved.bytes());
    night.key(Key::A).press("What if, from before").press("Undo");
    assert!(night.shows("the Federation rolled 1") && night.game().entries().len() == 5);
    assert!(night.press("Undo anyway").game().question().is_some());
    night.press("Back to the real game");
    assert_eq!((night.game().entries(), saved.bytes()), (quarrel().entries(), before));
}

#[test]
fn a_move_that_was_never_entered_is_posed_on_a_photo() {
    let (saved, mut session) = Saved::start(border("command"));
    for _ in 0..2 {
        session.add_photo(grey_photo()).unwrap();
        remark(&mut session, "");
    }
    drop(session);
    let mut night = Night::open(&saved);
    assert!(night.key(Key::W).shows(", after entry 2"));
    assert!(night.key(Key::ArrowLeft).shows(", after entry 1"));
    night.press("Earth").press("Ships of the Federation plus 1").press("Indri VIII").press("Move a Ship");
    assert!(night.shows("Illegal"));
    night.press("Play goes on");
    assert!(night.game().headline(3).contains("Ships set out at Earth: Federation 1."));
    assert!(
        night.game().headline(3).contains("Illegal") && night.game().state() == border("command").state()
    );
}

#[test]
fn a_damaged_game_offers_its_sound_part_and_its_last_backup() {
    let (saved, mut session) = Saved::start(border("command"));
    session.edit(|game| game.correct(vec![Change::RoundBegan { round: 2 }], "", &mut Silent)).unwrap();
    (0..3).for_each(|_| remark(&mut session, "later"));
    drop(session);
    saved.run_sql("UPDATE entries SET body = '\"undo\"' WHERE seq = 5");
    let before = saved.bytes();
    for (offer, entries) in [("Open a copy of what is sound", 4), ("Restore the end of round 1", 2)] {
        let mut night = Night::open(&saved);
        assert!(night.shows("from entry 5"));
        assert_eq!(night.press(offer).game().entries().len(), entries);
    }
    assert_eq!(saved.bytes(), before);
}

#[test]
#[cfg(unix)]
fn leaving_a_game_that_is_not_saved_warns_first() {
    let saved = Saved::of(border("command"));
    let mut night = Night::open(&saved);
    std::fs::remove_dir_all(saved.other("games")).unwrap();
    night.0.state_mut().perform(viewscreen_host::Deed::Remark(None, "unsaved".to_owned()));
    assert!(night.key(Key::F10).shows("Not saved"));
    assert!(night.press("Leave this game").shows("leaving would lose it"));
    assert_eq!(night.game().entries().len(), 2);
}
