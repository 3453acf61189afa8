//! The solo game.

use viewscreen::window::LaunchOptions;
use viewscreen_engine::{Case, Change, EndTurn, Order, Silent, Skill, Stage};
use viewscreen_host::Deed;
use viewscreen_host::session::save_game;

use crate::player::Player;

#[test]
fn a_solo_game_is_ready_in_two_presses() {
    let mut player = Player::at_home();
    player.taps("Solo game");
    player.taps("Start the game");
    let computers = &player.state().config().computers;
    assert_eq!(Vec::from_iter(computers.values().copied()), [Skill::Normal; 2]);
    assert!(player.state().has_map() && player.state().players().len() == 3);
}

#[test]
fn a_hint_is_off_at_first_and_then_says_why_and_can_be_taken() {
    let mut player = Player::in_case(
        r#"turn = "klingon"
        phase = "building"
        borg = { level = "no-borg" }
        players = [{ faction = "klingon", culture = 1 }, { faction = "romulan" }]
        lanes = [["Kronos", "Risa", 2], ["Romulus", "Izar", 2]]
        ships = [{ owner = "klingon", at = "Risa", count = 2 }]"#,
    );
    assert!(!player.sees("Hint:"));
    player.taps("Menu");
    player.taps("Preferences");
    player.taps("Hints from the computer");
    player.harness.key_press(egui::Key::Escape);
    player.waits_until(|player| player.sees("Hint: Colonise Risa"));
    assert!(player.sees("Colonises Risa for its"));
    let hint = player.buttons().into_iter().find(|it| it.starts_with("Hint:")).unwrap();
    player.taps(&hint);
    assert!(player.state().controls("klingon".into(), viewscreen_engine::SystemId::new("Risa")));
    player.waits_until(|player| player.sees("Hint:") && !player.sees(&hint));
}

#[test]
fn a_result_is_kept_for_the_next_evening_unless_its_ending_is_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let case = r#"turn = "klingon"
        phase = "command"
        borg = { level = "no-borg" }
        players = [{ faction = "federation", ascendancy = 5 }, { faction = "klingon" }]"#;
    let mut game = Case::parse(case).unwrap().into_game();
    while game.state().stage() != Stage::Recharge {
        game.play(Order::new(game.state().acting_player(), EndTurn {}), &mut Silent).unwrap();
    }
    let mut config = game.state().config().clone();
    config.computers.insert("klingon".into(), Skill::Easy);
    game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
    let path = folder.path().join("solo.viewscreen");
    save_game(&path, &game).unwrap();
    let resumed = || {
        let (game, data_folder) = (Some(path.clone()), Some(folder.path().to_owned()));
        Player::launching(LaunchOptions { game, data_folder, ..LaunchOptions::default() })
    };
    let is_listed = || {
        let mut player = Player::with_data_in(folder.path());
        player.taps("Solo game");
        player.sees("Won in round 1 · Federation against Klingons (Easy)")
    };

    let mut player = resumed();
    let recharge = player.state().next_table_order().unwrap();
    player.window().perform(Deed::Play(recharge));
    player.waits_until(|player| player.sees("YOU HAVE WON"));
    drop(player);
    assert!(is_listed());

    let mut player = resumed();
    player.window().perform(Deed::Undo);
    player.waits_until(|player| !player.sees("YOU HAVE WON"));
    drop(player);
    assert!(!is_listed());
}
