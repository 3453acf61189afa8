//! What a table does only now and then: Mulligans, house rules, latecomers, printing and new discs.

use egui::{Key, Role, ViewportCommand};
use egui_kittest::kittest::Queryable;
use viewscreen_engine::{Case, Change, Counter, Deck, FactionId, Resources, Stage, SystemId};
use viewscreen_host::Deed;

use crate::budgets::POSITION;
use crate::player::Player;

/// A Ship at the open end of a lane from HOME.
const FRONTIER: &str = r#"
turn = "federation"
phase = "command"
players = [{ faction = "federation", mulligans = 2 }, { faction = "klingon" }]
open_lanes = [{ id = "a", from = "HOME", sectors = 2, degrees = 0 }]
ships = [{ owner = "federation", at = "HOME>#a:2" }]
"#;

fn discovers_a_system(player: &mut Player) {
    player.click("Federation: 1 Ship at");
    player.click("Move a Ship to a new System");
}

fn mulligans(player: &Player) -> u16 {
    player.state().counter("federation".into(), Counter::Mulligans)
}

#[test]
fn a_mulligan_redraws_the_apps_disc() {
    let mut player = Player::in_case(&FRONTIER.replace("HOME", "Earth"));
    discovers_a_system(&mut player);
    assert!(player.sees("Use a Mulligan to redraw"));
    player.click("Yes");
    assert_eq!((mulligans(&player), player.state().systems().count()), (1, 2));
    player.click("No");
    assert_eq!(player.state().systems().count(), 3);
}

#[test]
fn a_mulligan_is_spent_while_a_disc_at_the_table_waits_to_be_named() {
    let mut player = Player::in_case(&FRONTIER.replace("HOME", "Earth"));
    player.configure(|config| config.table_decks = [Deck::Discs].into());
    discovers_a_system(&mut player);
    player.click("Mulligan (2 left)");
    player.types("risa");
    player.presses(Key::Enter);
    assert!(mulligans(&player) == 1 && player.state().is_on_map(SystemId::new("Risa")));
}

#[test]
fn a_gamma_disc_is_described_once_and_then_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::with_data_in(folder.path());
    let case = format!("gamma_quadrant = true\n{}", FRONTIER.replace("HOME", "Idran"));
    player.window().show_game(Case::parse(&case).unwrap().into_game());
    player.configure(|config| config.table_decks = [Deck::GammaDiscs].into());
    discovers_a_system(&mut player);
    assert!(!player.sees("Draw for me"), "the app knows of no disc to draw");
    player.types("Karemma");
    player.presses(Key::Enter);
    player.click("Add it");
    assert!(player.sees("Choose the lane limit"), "no value is made up");
    player.fills_in("Sites as letters, such as PRO (O is Open)", "pox");
    assert!(player.sees("Sites are the letters"));
    player.presses(Key::Backspace);
    for button in ["Up to 3", "Level 6", "130", "Add it"] {
        player.click(button);
    }
    assert!(player.state().is_on_map(SystemId::new("Karemma")), "adding it answers the draw");
    drop(player);

    let mut player = Player::with_data_in(folder.path());
    player.click("New game");
    player.click("Start the game");
    let disc = player.state().catalogue().find_disc("Karemma").unwrap();
    assert_eq!((disc.sites.letters(), disc.lane_limit, disc.hazard), ("PO".to_owned(), 3, Some(6)));
    assert!(disc.gamma && disc.marker == Some(130));
}

#[test]
fn a_house_rule_is_set_for_a_new_game_and_cleared_in_mid_game() {
    let mut player = Player::at_home();
    for button in ["New game", "House rules", "Ascendancy costs 4 Culture", "Start the game"] {
        player.click(button);
    }
    let names: Vec<&str> = player.state().config().rules.house_rules.iter().map(|it| it.name()).collect();
    assert_eq!(names, ["cheap-ascendancy"]);
    player.presses(Key::F10);
    for button in ["Rules of this game", "House rules", "Clear 1 house rule", "Apply"] {
        player.click(button);
    }
    assert!(player.state().config().rules.house_rules.is_empty());
}

#[test]
fn a_latecomer_is_seated_ready_to_play_inside_the_playing_area() {
    let (mut player, ferengi) = (Player::at_home(), FactionId::new("ferengi"));
    player.harness.set_size(egui::vec2(1600.0, 1200.0)).run();
    for button in ["New game", "Referee", "Start the game", "The table is ready", "Free hand"] {
        player.click(button);
    }
    player.click("Seat another player");
    player.click("Seat the Ferengi");
    let (state, home) = (player.state(), SystemId::new("Ferenginar"));
    assert_eq!((state.ships_in(ferengi, home), state.counter(ferengi, Counter::Commands)), (3, 5));
    assert_eq!(state.system(home).unwrap().nodes, Resources::new(1, 1, 1));
    assert!(state.holdings(ferengi).count() > 0);
    assert!(state.layout().has_room(viewscreen_engine::Piece::Disc(home)));

    player.click("Play");
    player.presses(Key::Space);
    player.click("Ferengi");
    assert!(player.state().is_turn_of(ferengi));
}

#[test]
fn printing_writes_a_pdf_or_says_why_not() {
    let (mut player, folder) = (Player::at_home(), tempfile::tempdir().unwrap());
    let prints_to = |player: &mut Player, name: &str| {
        player.harness.get_by_role_and_label(Role::TextInput, "Path of the file").focus();
        player.harness.run();
        player.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        player.types(folder.path().join(name).to_str().unwrap());
        player.presses(Key::Enter);
    };
    for button in ["Print discs", "Test sheet", "Blank Gamma discs"] {
        player.click(button);
    }
    prints_to(&mut player, "nowhere/discs.pdf");
    assert!(player.sees("Cannot write"));
    prints_to(&mut player, "discs.pdf");
    assert!(player.sees("Wrote 4 pages") && !player.sees("Cannot write"), "{:?}", player.harness);
    assert!(std::fs::read(folder.path().join("discs.pdf")).unwrap().starts_with(b"%PDF"));
}

/// What the window asks of the system when this key is pressed.
fn fullscreen_after(player: &mut Player, modifiers: egui::Modifiers, key: Key) -> Option<bool> {
    let event = egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    player.harness.input_mut().events.push(event);
    player.harness.step();
    let commands = player.harness.output().viewport_output.values().flat_map(|it| &it.commands);
    let asked = commands
        .into_iter()
        .find_map(|it| if let ViewportCommand::Fullscreen(is) = it { Some(*is) } else { None });
    let release = egui::Event::Key { key, physical_key: None, pressed: false, repeat: false, modifiers };
    player.harness.event(release);
    player.harness.run();
    asked
}

#[test]
fn the_table_view_fills_the_screen_until_it_or_the_game_is_left() {
    let (mut player, plain) = (Player::in_case(POSITION), egui::Modifiers::NONE);
    assert_eq!(fullscreen_after(&mut player, plain, Key::F11), Some(true));
    assert!(!player.sees("Free hand"));
    player.click("Earth");
    assert!(player.sees("Free hand"), "a selection brings the console back");
    assert_eq!(fullscreen_after(&mut player, plain, Key::Escape), None);
    assert_eq!(fullscreen_after(&mut player, plain, Key::Escape), Some(false));
    fullscreen_after(&mut player, plain, Key::F11);
    assert_eq!(fullscreen_after(&mut player, egui::Modifiers::COMMAND, Key::N), Some(false));
}

#[test]
fn recharge_lists_each_income_and_a_victory_names_its_winner() {
    let mut player = Player::in_case(POSITION);
    let recharges = |player: &mut Player| {
        player.window().perform(Deed::Correct(vec![Change::StageReached(Stage::Recharge)]));
        player.harness.run();
        player.click("Recharge");
    };
    recharges(&mut player);
    assert!(player.sees("Klingons: take 1 Production, 1 Research and 1 Culture"));
    (0..4).for_each(|_| player.click("Klingons Ascendancy plus 1"));
    recharges(&mut player);
    assert!(player.sees("VICTORY") && player.sees("Klingons: Ascendancy 5, Systems 1"));
}

#[test]
fn a_digit_bids_that_many_resources() {
    let mut player = Player::in_case(POSITION);
    player.window().perform(Deed::Correct(vec![Change::StageReached(Stage::Initiative)]));
    player.harness.run();
    player.presses(Key::Space);
    player.types("2");
    assert!(player.sees("your bid of 2"));
    player.presses(Key::Enter);
    assert_eq!(player.state().reserves("federation".into()).total(), 20);
}

#[test]
fn tab_leads_from_the_field_of_a_question_to_its_buttons() {
    let mut player = Player::in_case(&FRONTIER.replace("HOME", "Earth"));
    player.configure(|config| config.table_decks = [Deck::Discs].into());
    discovers_a_system(&mut player);
    player.presses(Key::Tab);
    player.harness.run_steps(3);
    assert!(player.harness.get_by_role_and_label(Role::Button, "Draw for me").is_focused());
}
