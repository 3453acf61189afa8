//! The camera's part of the window, on rendered pictures.

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use viewscreen::window::LaunchOptions;
use viewscreen_engine::SystemId;
use viewscreen_host::demo::{self, Hint};
use viewscreen_markers::render::render;

use crate::player::Player;

/// The camera's thread can ask for a frame at any moment, so these step the window and never run it to rest.
impl Player {
    #[track_caller]
    pub(crate) fn waits_until(&mut self, is_over: impl Fn(&Self) -> bool) {
        for _ in 0..2400 {
            self.harness.step();
            if is_over(self) {
                return self.harness.run_steps(2);
            }
            sleep(Duration::from_millis(50));
        }
        panic!("still waiting, with {:#?}", self.buttons());
    }

    #[track_caller]
    pub(crate) fn taps(&mut self, name: &str) {
        self.waits_until(|player| player.buttons().iter().any(|it| it == name));
        self.harness.get_all_by_role_and_label(Role::Button, name).last().unwrap().click();
        self.harness.run_steps(3);
    }

    fn chooses_photo(&mut self, path: &Path) {
        self.taps("A photo");
        self.harness.get_by_role_and_label(Role::TextInput, "Path of the file").focus();
        self.harness.run_steps(2);
        self.harness.event(egui::Event::Text(path.display().to_string()));
        self.harness.run_steps(2);
        self.taps("Use this photo");
    }
}

#[test]
fn the_demo_mirrors_a_swing_flags_a_knock_and_then_rests() {
    let mut player = Player::at_home();
    player.taps("Try the demo");
    player.waits_until(|player| player.sees("Camera picture"));
    player.taps("Swing a System");
    player.waits_until(|player| Hint::Mirror.is_done_in(player.game()));
    player.taps("Knock a disc");
    player.waits_until(|player| player.sees("(8.6.3.1)"));
    player.taps("Put it back");
    player.waits_until(|player| !player.sees("(8.6.3.1)"));

    player.waits_until(|player| {
        sleep(Duration::from_millis(1500));
        !player.harness.ctx.has_requested_repaint()
    });
}

#[test]
fn in_the_demo_space_ends_the_federations_turn_and_the_borg_follow() {
    let mut player = Player::in_game(demo::game().unwrap());
    player.presses(Key::Space);
    assert!(player.state().is_borg_turn(), "{:?}", player.state().stage());
}

#[test]
fn a_new_game_takes_its_map_from_a_photo() {
    let (folder, staged) = (tempfile::tempdir().unwrap(), demo::game().unwrap());
    let (photo, layout) = (folder.path().join("table.jpg"), staged.state().layout());
    let mut player = Player::at_home();
    player.taps("New game");
    player.taps("Camera");
    player.chooses_photo(&photo);
    player.waits_until(|player| player.sees("table.jpg cannot be used"));

    let picture = render(&demo::scenery(staged.state(), &layout), &demo::camera()).unwrap().picture;
    std::fs::write(&photo, picture.to_jpeg(85).unwrap()).unwrap();
    player.chooses_photo(&photo);
    player.waits_until(|player| player.sees("Discs 13 · Lanes 10"));
    player.taps("Start the game");
    player.waits_until(|player| player.state().lanes().count() == layout.lanes.len());
    assert_eq!(player.state().systems().count(), layout.discs.len());

    player.harness.key_press(Key::Escape);
    player.taps("Camera");
    player.waits_until(|player| player.sees("Middle of the Playing Area"));
    let (before, grip) = (player.state().config().area.unwrap(), "Middle of the Playing Area");
    let from = player.harness.get_by_role_and_label(Role::Button, grip).rect().center();
    let to = from + egui::vec2(30.0, 0.0);
    player.harness.hover_at(from);
    player.harness.drag_at(from);
    player.harness.hover_at(to);
    player.harness.drop_at(to);
    player.waits_until(|player| player.state().config().area.unwrap().centre().0 > before.centre().0 + 30);
}

#[test]
fn opening_a_game_at_another_table_leaves_its_file_as_it_was() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures");
    for (name, asks) in [("finished", false), ("mid-battle", true)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("night.viewscreen");
        let original = std::fs::read(fixtures.join(format!("games/format-1-{name}.viewscreen"))).unwrap();
        std::fs::write(&path, &original).unwrap();
        let mut player = Player::launching(LaunchOptions {
            listen: None,
            game: Some(path.clone()),
            source: Some(fixtures.join("scenes/plain-720.jpg")),
            data_folder: Some(folder.path().to_owned()),
            demo: false,
        });
        player.harness.key_press(Key::C);
        player.waits_until(|player| player.sees("Discs 26"));
        player.harness.key_press(Key::Escape);
        player.waits_until(|player| player.sees("Follow the table") == asks);
        for _ in 0..30 {
            player.harness.step();
            sleep(Duration::from_millis(50));
        }
        assert!(
            std::fs::read(&path).unwrap() == original && player.sees("Follow the table") == asks,
            "{name}"
        );
    }
}

#[test]
fn the_demo_reads_its_plastic_in_referee_and_then_in_assist_play() {
    let mut player = Player::at_home();
    player.taps("Try the demo");
    player.waits_until(|player| player.sees("Camera picture"));
    (0..5).for_each(|_| player.taps("Next hint"));
    player.taps("Move a Ship");
    player.waits_until(|player| player.sees("The table differs from the record."));
    player.taps("Record what is on the table");
    player.taps("Misplace a Node");
    player.waits_until(|player| player.sees("(7.3.1)"));
    player.taps("Take the Node off");
    player.taps("Join their game");
    player.waits_until(|player| player.sees("Pieces seen: "));
    player.taps("Play on from here");

    let entries = player.game().entries().len();
    player.taps("Take turns");
    player.waits_until(|player| {
        let has_colony = player.state().controls("federation".into(), SystemId::new("Izar"));
        has_colony && player.state().groups().any(|(group, _)| group.fleet.is_some())
    });
    assert_eq!(player.game().entries().len(), entries, "following makes no entry");
    player.taps("Income");
    player.waits_until(|player| player.sees("What the ruling rests on") && !player.sees("how many Ships?"));
    player.harness.key_press(Key::Enter);
    player.waits_until(|player| Hint::Income.is_done_in(player.game()));
}
