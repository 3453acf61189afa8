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
    let latest =
        player.buttons().into_iter().find(|it| it.starts_with("Entry") && it.contains("30")).unwrap();
    player.click(&latest);
    assert!(player.sees("Open rules"));
    player.fills_in("A note for the record", "We play Modern");
    player.click("Play goes on");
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

const CARDS: &str = "\
Name|Set|Uniqueness|Type|Mission/ Dilemma Type|Affil|Class|Int/Rng|Cun/Wpn|Str/Shd|Points|Region|Quadrant|Span|Icons|Staff|Characteristics/ Keywords|Persona|Text
Chart the Shoals|Trad_OTF_Open||Mission|[S]|[FED]|||||35||Alpha|4|||||Navigation + Physics
Mend the Dam|Trad_OTF_Open||Mission|[P]|[KLI]|||||30||Alpha|3|||||Geology
Heron|Trad_OTF_Open||Ship||Federation|Skiff|6|4|4||||||[Cmd]|||
Ada Voss|Trad_OTF_Open||Personnel||Federation|OFFICER|7|7|5|||||[Cmd]||||OFFICER Navigation
Ben Ilo|Trad_OTF_Open||Personnel||Federation|SCIENCE|6|8|4|||||[Stf]||||SCIENCE Physics
";

#[test]
fn the_spaceline_says_whether_a_crew_can_fly_reach_and_solve() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("Physical.txt");
    fs::write(&list, CARDS.replace('|', "\t")).unwrap();
    let mut player = Player::with_data_in(folder.path());
    player.harness.set_size(egui::vec2(1400.0, 1100.0));
    player.harness.run();
    player.click("The card game");
    player.click("Start the game");
    player.click("Cards and decks");
    player.fills_in("Path of the file", &list.display().to_string());
    player.click("Use this list");
    player.click("Spaceline");
    let picks = |player: &mut Player, field: &str, typed: &str| {
        player.fills_in(field, typed);
        player.presses(Key::Enter);
    };
    player.click("Player 1");
    picks(&mut player, "Seed a mission", "shoals");
    picks(&mut player, "Seed a mission", "dam");
    player.click("Seed it in place 2");

    player.click("Player 1");
    player.click("Mend the Dam");
    player.click("The ship is here");
    player.click("Chart the Shoals");
    player.click("New crew");
    let add = "Add a ship, personnel or equipment";
    picks(&mut player, add, "heron");
    picks(&mut player, add, "ben");
    assert!(player.sees("Heron lacks staffing for [Cmd]"));
    assert!(player.sees("The team lacks Navigation"));
    picks(&mut player, add, "ada");
    assert!(player.sees("It gets there with 2 RANGE left.") && player.sees("The mission is solved"));
    (0..3).for_each(|_| player.click("RANGE used plus 1"));
    assert!(!player.sees("It gets there") && player.buttons().contains(&"Overrule".to_owned()));

    player.click("Keep and hide");
    assert!(!player.sees("Ada Voss"), "a crew is hidden from the opponent");
    player.click("Player 1 scores 35");
    assert!(player.buttons().iter().all(|it| !it.contains("scores")), "a mission is solved once");
}
