//! What someone with only the retail box can do at once, with every input counted.

use egui::{Key, vec2};
use viewscreen_engine::{Action, Ask, Change, Resources, Sector};

use crate::player::Player;

fn at_home() -> Player {
    let mut player = Player::at_home();
    player.harness.set_size(vec2(1366.0, 768.0)).run();
    player
}

fn in_a_new_game(choices: &[&str]) -> Player {
    let mut player = at_home();
    for button in [&["New game"], choices, &["Start the game", "The table is ready"]].concat() {
        player.click(button);
    }
    player.window().seed_dice(7);
    player.clicks = 0;
    player
}

fn rolls(player: &Player) -> usize {
    let facts = player.game().steps_in_effect().flat_map(|(_, step)| &step.facts);
    facts.filter(|fact| matches!(fact.change, Change::Rolled { .. })).count()
}

fn fights_to_the_end(player: &mut Player) {
    while player.game().waiting().is_some() {
        player.presses(Key::Space);
        player.clicks += 1;
        assert!(player.clicks < 20, "{:?}", player.game().question());
    }
}

#[test]
fn the_odds_of_six_ships_against_a_cube_take_three_inputs_from_launch() {
    let mut player = at_home();
    for button in ["Battle and odds", "Attacker Ships: 6", "Defender: Cube"] {
        player.click(button);
    }
    assert!(player.sees("Federation win") && player.sees("Borg win") && player.sees("Attacker's losses. 0:"));
    assert_eq!((player.clicks, rolls(&player)), (3, 0));
}

#[test]
fn a_battle_away_from_any_game_is_fought_round_by_round_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::with_data_in(folder.path());
    for button in ["Battle and odds", "We roll our own dice", "Begin"] {
        player.click(button);
    }
    assert!(matches!(player.game().question().unwrap().ask, Ask::Dice { count: 3, .. }));
    player.click("3 Hits");
    player.click("0 Hits");
    assert!(player.sees("take 3 Ships off, leaving none"), "{:?}", player.game().question());
    player.click("Another battle");
    player.presses(Key::Space);
    assert!(player.game().waiting().is_none() && player.sees("Attacker Ships: 3"));
    player.click("Leave");
    assert!(player.sees("New game") && !folder.path().join("games").exists());
}

#[test]
fn every_contest_has_odds_and_can_be_rolled() {
    for (contest, ending) in [("Invasion", "Successful Invasion"), ("Hegemony", "%"), ("Hazard", "%")] {
        let mut player = at_home();
        player.click("Battle and odds");
        player.window().seed_dice(7);
        // The Federation never Invades.
        player.click("Swap sides");
        player.click(contest);
        assert!(player.sees(ending), "{contest}");
        player.click("Roll");
        if contest != "Hazard" {
            player.click("No");
        }
        assert!(rolls(&player) > 0, "{contest}: {:?}", player.game().question());
    }
}

#[test]
fn six_against_five_in_a_game_takes_at_most_eight_inputs_and_goes_on_the_record() {
    let mut player = in_a_new_game(&[]);
    let sides = ["Attacker: Klingons", "Defender: Romulans", "Attacker Ships: 6", "Defender Ships: 5"];
    for button in [&["Battle"], &sides[..]].concat() {
        player.click(button);
    }
    assert!(player.sees("Klingons win") && rolls(&player) == 0, "the odds come before the first roll");
    player.click("Roll");
    fights_to_the_end(&mut player);
    assert!(player.clicks <= 8, "{}", player.clicks);
    let orders = player.game().steps_in_effect().filter_map(|(_, step)| step.cause.order());
    assert_eq!(orders.filter(|it| matches!(it.action, Action::Engage(_))).count(), 1);
    assert!(rolls(&player) >= 2 && player.sees(" off, leaving "));
}

#[test]
fn five_discs_seven_lanes_and_four_colonies_take_eleven_typed_lines() {
    let mut player = in_a_new_game(&["Keep a map by hand"]);
    let (discs, lanes) = (player.state().systems().count(), player.state().lanes().count());
    player.presses(Key::H);
    let lanes_typed = [
        "earth 3 risa",
        "risa 2 izar",
        "kronos 4 argo",
        "argo 3 izar",
        "romulus 2 capel",
        "capel 3 dak",
        "dak 4 risa",
    ];
    for line in lanes_typed.into_iter().chain(["risa fed PC", "izar fed R", "argo kli PP", "capel rom C"]) {
        player.types(line);
        player.presses(Key::Enter);
    }
    let state = player.state();
    assert_eq!((state.systems().count() - discs, state.lanes().count() - lanes), (5, 7));
    let colony =
        |name: &str| state.system_at(Sector::System(name.into())).map(|it| (it.control.unwrap(), it.nodes));
    assert_eq!(colony("Risa"), Some(("federation".into(), Resources::new(1, 0, 1))));
    assert_eq!(colony("Izar"), Some(("federation".into(), Resources::new(0, 1, 0))));
    assert_eq!(colony("Argo"), Some(("klingon".into(), Resources::new(2, 0, 0))));
    assert_eq!(colony("Capella"), Some(("romulan".into(), Resources::new(0, 0, 1))));
}

#[test]
fn a_line_that_is_not_understood_stays_to_be_put_right() {
    let mut player = in_a_new_game(&["Keep a map by hand"]);
    let entries = player.game().entries().len();
    player.presses(Key::H);
    player.types("earth risa");
    player.presses(Key::Enter);
    assert!(player.sees("How long is the lane?"));
    assert_eq!(player.game().entries().len(), entries);
}
