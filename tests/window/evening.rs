//! A game night from the first screen: a round, a Borg turn, a restart and a resume.

use egui::Key;
use viewscreen_engine::{Ask, Side, Stage};

use crate::player::Player;

/// Takes the first option of every question, and has the app draw and roll.
fn answer_all(player: &mut Player) {
    for _ in 0..60 {
        player.carries_out_steps();
        match player
            .game()
            .question()
            .map(|it| (it.ask.clone(), !player.state().onlooker(None).sees_question(it)))
        {
            None => return,
            Some((_, true)) if player.sees("Show it") => player.click("Show it"),
            Some((Ask::Choice(choices), _)) => player.click(&choices[0].label),
            Some((Ask::Number { default, .. }, _)) => player.click(&default.to_string()),
            Some((Ask::Draw { .. }, _)) => player.click("Draw for me"),
            Some((Ask::Place(_), _)) => player.click("Lay it as shown"),
            Some((other, _)) => panic!("unexpected {other:?}"),
        }
    }
    panic!("the questions never end: {:?}", player.game().question());
}

#[test]
fn a_new_game_goes_through_a_round_a_borg_turn_a_restart_and_a_resume() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::with_data_in(folder.path());
    player.click("New game");
    player.fills_in("Who plays the Federation? (optional)", "Ada");
    player.click("Referee");
    player.click("Delta Quadrant Connection");
    player.click("Start the game");
    player.window().seed_dice(3);
    answer_all(&mut player);
    player.click("The table is ready");
    player.click("Free hand");
    player.click("Cube stamp");
    player.click("Romulus");
    player.click("Play");

    let mut saw_the_borg_move = false;
    for _ in 0..40 {
        match player.state().stage() {
            _ if player.state().round() == 2 => break,
            Stage::Turn(Side::Borg, _) if player.sees("Run the whole Borg turn") => {
                player.click("Run the whole Borg turn");
                answer_all(&mut player);
                saw_the_borg_move |= player.sees("Activate") && player.sees("Why?");
            }
            _ => player.presses(Key::Space),
        }
        answer_all(&mut player);
    }
    assert!(saw_the_borg_move && player.state().round() == 2);
    let (entries, state) = (player.game().entries().to_vec(), player.state().clone());
    drop(player);

    let mut player = Player::with_data_in(folder.path());
    player.click("Resume Ada, Klingons, Romulans");
    assert!(player.game().entries() == entries && *player.state() == state);
    player.presses(Key::F10);
    player.click("New game");
    player.click("Start the game");
    assert_eq!(player.state().players()[0].name, "Ada", "the group is remembered");
}

#[test]
fn a_component_added_in_mid_game_is_there_in_later_games() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::with_data_in(folder.path());
    player.click("New game");
    player.click("Start the game");
    player.presses(Key::F10);
    player.click("Add a Faction, disc or card");
    player.fills_in("Name", "Gornar");
    player.click("Up to 4");
    player.click("Add it");
    assert!(player.state().catalogue().find_disc("Gornar").is_some());
    drop(player);

    let mut player = Player::with_data_in(folder.path());
    player.click("New game");
    player.click("Start the game");
    assert!(player.state().catalogue().find_disc("Gornar").is_some());
}

#[test]
fn a_bad_file_is_named_with_its_fault_and_loads_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("packs")).unwrap();
    std::fs::write(folder.path().join("packs/gorn.toml"), "[[disc]]\nname = \"Gornar\"\nlanse = 3\n")
        .unwrap();
    let mut player = Player::with_data_in(folder.path());
    assert!(player.sees("gorn.toml: line 3: unknown key `lanse`; did you mean `lanes`?"));

    let not_a_game = folder.path().join("notes.viewscreen");
    std::fs::write(&not_a_game, "shopping").unwrap();
    player.click("Open a file");
    player.fills_in("Path of the file", not_a_game.to_str().unwrap());
    player.presses(Key::Enter);
    assert!(player.sees("is not a Viewscreen game file") && player.harness.state().game().is_none());
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Player {
    fn drops(&mut self, path: &std::path::Path, bytes: &[u8]) {
        std::fs::write(path, bytes).unwrap();
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.to_owned())));
        self.harness.run();
    }
}

#[test]
fn a_packs_earlier_version_comes_back_into_force_in_a_game() {
    let downloads = tempfile::tempdir().unwrap();
    let mut player = Player::in_case(r#"players = [{ faction = "federation" }]"#);
    for (sites, entries) in [("PP", 2), ("RR", 3), ("PP", 4), ("PP", 4)] {
        let pack = format!("[[disc]]\nname = 'Argo'\nsites = '{sites}'");
        player.drops(&downloads.path().join("argo.toml"), pack.as_bytes());
        let in_force = player.state().catalogue().find_disc("Argo").unwrap().sites.letters();
        assert_eq!((in_force.as_str(), player.game().entries().len()), (sites, entries));
    }
}

#[test]
fn a_dropped_picture_that_cannot_be_read_gets_advice() {
    let (downloads, mut player) = (tempfile::tempdir().unwrap(), Player::at_home());
    for name in ["IMG_1.HEIC", "table.avif", "renamed.jpg"] {
        player.drops(&downloads.path().join(name), b"\0\0\0\x18ftypheic");
        assert!(player.sees(&format!("{name}: this is not a JPEG, PNG or WebP picture; convert it")));
    }
}

#[test]
fn dropped_packs_load_again_even_if_one_builds_on_a_later_name() {
    let (folder, downloads) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let faction = "[[faction]]\nid = \"gorn\"\nname = \"Gorn\"\nhome = \"Cestus III\"\n";
    let card = "[[advancement]]\nfaction = \"gorn\"\nname = \"Arena\"\n";
    let mut player = Player::with_data_in(folder.path());
    for (name, text) in [("gorn.toml", faction), ("arena.toml", card), ("arena.toml", card)] {
        player.drops(&downloads.path().join(name), text.as_bytes());
    }
    drop(player);
    let packs = folder.path().join("packs");
    assert_eq!(std::fs::read_to_string(packs.join("order.txt")).unwrap(), "gorn.toml\narena.toml\n");
    assert_eq!(std::fs::read_dir(&packs).unwrap().count(), 3);
    std::fs::remove_file(packs.join("order.txt")).unwrap();

    let mut player = Player::with_data_in(folder.path());
    player.click("New game");
    player.click("Gorn");
    player.click("Start the game");
    assert_eq!(player.state().catalogue().find_cards("Arena").len(), 1);
}
