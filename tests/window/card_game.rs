//! The card game, scored from the first screen to its end.

use std::fs;

use egui::Key;

use crate::player::Player;

#[test]
fn a_game_is_scored_reopened_challenged_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::with_data_in(folder.path());
    player.click("The card game");
    player.fills_in("Player 1", "Ann <b>");
    player.click("Start the game");
    player.clicks = 0;
    player.click("Ann <b>: Planet 40");
    assert!(player.clicks == 1 && player.sees("Strike out 40"));
    player.presses(Key::Space);
    player.click("Ann <b>: Planet 35");
    drop(player);

    let games = fs::read_dir(folder.path().join("games")).unwrap().map(|it| it.unwrap().path());
    let game = games.into_iter().find(|it| it.extension().is_some_and(|it| it == "viewscreen"));
    let data_folder = Some(folder.path().to_owned());
    let mut player =
        Player::launching(viewscreen::window::LaunchOptions { game, data_folder, ..Default::default() });
    player.click("Ann <b>: Planet 30");
    assert!(!player.sees("wins"), "with no space mission it takes 140");
    player.click("Record");
    let latest = player.buttons().into_iter().find(|it| it.contains("30")).unwrap();
    player.click(&latest);
    assert!(player.sees("Open rules"));
    player.fills_in("A note for the record", "We play Modern");
    player.click("Play on");
    player.click("Score");
    player.click("Ann <b>: Space 30");
    assert!(player.sees("Ann <b> wins"));

    player.click("Record");
    player.click("Export the record");
    let page = fs::read_dir(folder.path().join("exports")).unwrap().next().unwrap().unwrap().path();
    let page = fs::read_to_string(page).unwrap();
    assert!(
        page.contains("We play Modern") && page.contains("Ann &lt;b&gt; wins") && !page.contains("Ann <b>")
    );
}
