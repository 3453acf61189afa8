//! A game with no map, and one whose map is kept by hand, with every input counted.

use egui::Key;
use viewscreen_engine::{
    BorgCounter, Buy, Change, Deck, FactionId, Order, Resource, Resources, Status, Tally, Topic, Value, Ware,
};
use viewscreen_host::Deed;

use crate::player::Player;

fn started(choices: &[&str]) -> Player {
    let mut player = Player::at_home();
    player.click("New game");
    choices.iter().for_each(|choice| player.click(choice));
    player.click("Start the game");
    player.click("The table is ready");
    player.window().seed_dice(7);
    player.clicks = 0;
    player
}

fn klingons() -> FactionId {
    "klingon".into()
}

fn topic(player: &Player) -> Option<Topic> {
    player.game().question().map(|question| question.topic)
}

/// With the real deck, so that a test names the card.
fn with_a_cube() -> Player {
    let mut player = started(&[]);
    player.configure(|config| _ = config.table_decks.insert(Deck::Borg));
    player.click("Cubes plus 1");
    player.clicks = 0;
    player
}

fn draws(player: &mut Player, card: &str) {
    player.types(card);
    player.presses(Key::Enter);
}

#[test]
fn a_game_without_a_camera_has_no_map_and_shows_none_of_its_tools() {
    let mut player = started(&[]);
    assert!(!player.state().has_map());
    player.click("Income");
    player.click("Pay the income");
    player.presses(Key::H);
    player.click("Menu");
    for tool in ["Free hand", "May I?", "Borg threat", "Fit the map", "Check the table", "Pack away", "Earth"]
    {
        assert!(!player.buttons().iter().any(|it| it == tool), "{tool}");
    }
    assert_eq!(player.state().unknown().filter(|it| it.is_on_table()).count(), 0);
    assert!(started(&["Keep a map by hand"]).state().has_map());
    assert!(started(&["Referee"]).state().has_map());
}

#[test]
fn income_takes_two_inputs_when_nothing_has_changed_and_the_counts_carry_over() {
    let mut player = started(&[]);
    player.click("Income");
    assert_eq!(player.state().reserves(klingons()), Resources::NONE, "nothing is paid unasked");
    player.click("Klingons Production Nodes plus 1");
    player.click("Klingons Production Nodes plus 1");
    player.presses(Key::Enter);
    assert_eq!(player.state().reserves(klingons()), Resources::new(3, 1, 1));

    player.clicks = 0;
    player.click("Income");
    player.click("Pay the income");
    assert_eq!((player.clicks, player.state().round()), (2, 3));
    assert_eq!(player.state().reserves(klingons()), Resources::new(6, 2, 2));
}

#[test]
fn a_victory_is_not_given_without_asking_about_the_home_system() {
    let mut player = started(&[]);
    (0..5).for_each(|_| player.click("Klingons Ascendancy plus 1"));
    for (answer, winners) in [("No", 0), ("Yes", 1)] {
        player.click("Income");
        player.click("Pay the income");
        assert!(player.sees("Do the Klingons Control Kronos?"));
        player.click(answer);
        assert_eq!(player.state().winners().len(), winners);
    }
}

#[test]
fn a_cube_that_moves_takes_at_most_five_inputs() {
    let mut player = started(&[]);
    player.click("Cubes plus 1");
    // The app draws, from a deck that holds only one kind of card.
    let others =
        player.state().drawable(Deck::Borg).into_iter().filter(|it| !it.as_str().contains("[Starbase] (2)"));
    let drawn = others.map(|name| viewscreen_engine::Change::Drew { deck: Deck::Borg, name }).collect();
    player.window().perform(viewscreen_host::Deed::Correct(drawn));
    player.harness.run();
    player.clicks = 0;

    player.click("Borg turn");
    player.click("No Ships");
    assert!(player.sees("looks for the nearest Starbase, and moves up to 2 Systems"));
    assert!(player.sees("fewest Systems, then the fewest Sectors"));
    player.click("No: the nearest is too far");
    assert!(player.sees("Move the Cube 2 Systems along the shortest way"));
    player.click("In a lane");
    assert_eq!((player.clicks, topic(&player)), (4, None));
    assert!(player.buttons().iter().any(|it| it == "Income"), "the turn is over");

    player.click("Undo");
    assert_eq!(topic(&player), Some(Topic::CubeStop));
}

#[test]
fn a_cube_fights_the_ships_that_are_named_and_its_battle_waits_for_done() {
    let mut player = with_a_cube();
    player.configure(|config| config.table_dice = true);
    for button in ["Borg turn", "Klingons", "1", "No: fight"] {
        player.click(button);
    }
    assert_eq!(player.game().fight().map(|fight| fight.defenders[0].ships), Some(1));
    player.types("1");
    player.presses(Key::Enter);
    player.types("555555555");
    player.presses(Key::Enter);
    assert!(player.sees("Klingons: take 1 Ship off"));
    player.click("Done");
    assert_eq!(topic(&player), Some(Topic::BorgCommand));
}

#[test]
fn an_assimilation_makes_a_borg_world_and_takes_its_nodes_off_the_counts() {
    let mut player = with_a_cube();
    (0..2).for_each(|_| player.click("Klingons Production Nodes plus 1"));
    player.click("Borg turn");
    player.click("No Ships");
    draws(&mut player, "move target developed system 2");
    player.click("Yes");
    player.click("At a Developed planet");
    draws(&mut player, "argo");
    for button in ["Klingons", "1 Production", "No"] {
        player.click(button);
    }
    assert_eq!(player.state().borg_worlds().map(|it| it.id).collect::<Vec<_>>(), ["Argo"]);
    assert_eq!(player.state().tally(klingons(), Tally::Nodes(Resource::Production)), 2);
    assert!(player.sees("Place a Borg Spire at Argo"));
    player.click("Done");
    assert!(player.sees("Borg World: Argo"));
    assert_eq!(player.state().player(klingons()).map(|it| it.status), Some(Status::Playing));
}

#[test]
fn the_hub_builds_only_once_it_is_known_to_be_empty() {
    let mut player = with_a_cube();
    player.click("Transwarp Hub");
    player.click("Borg turn");
    assert!(player.sees("Is a Cube in Orbit at Transwarp Hub?"));
    player.click("Yes");
    assert_eq!(
        (player.state().cubes().count(), player.state().borg_counter(BorgCounter::Generation)),
        (1, 1)
    );
}

#[test]
fn a_map_is_taken_up_and_given_up_in_mid_game() {
    let mut player = with_a_cube();
    player.fills_in("Add a Borg World: type its name", "ris");
    player.presses(Key::Enter);
    player.click("Take up a map");
    player.click("Type it");
    assert!(player.state().has_map() && !player.state().is_known(Value::Map));
    assert_eq!(player.state().borg_worlds().map(|it| it.id).collect::<Vec<_>>(), ["Risa"]);
    assert!(player.sees("Enter 1 Cube on the map"));

    for button in ["Menu", "The map", "Play on with no map"] {
        player.click(button);
    }
    assert!(!player.state().has_map());
    assert_eq!(player.state().tally(klingons(), Tally::Nodes(Resource::Culture)), 1);
}

#[test]
fn a_map_kept_by_hand_is_asked_about_before_each_income() {
    let mut player = started(&["Keep a map by hand"]);
    for round in 1..=2 {
        player.click("Income");
        assert!(player.sees("Any new Systems or lanes?"));
        assert_eq!(player.state().round(), round);
        player.presses(Key::Enter);
    }
    assert_eq!(player.state().round(), 3);
}

#[test]
fn a_map_kept_by_hand_is_asked_about_before_a_cube_explores_it() {
    let case = r#"
        mode = "assist"
        players = [{ faction = "federation" }, { faction = "klingon" }]
        borg = { cubes = ["Pulsar"] }"#;
    let mut player = Player::in_case(case);
    player.click("Borg turn");
    player.click("Activate the Cube");
    assert!(player.sees("Any new Systems or lanes?"));
    assert!(player.state().drawn_from(Deck::Borg).is_empty());
    player.click("Yes: enter them");
    assert!(player.game().question().is_some(), "the ruling waits while they are entered");
}

#[test]
fn a_node_that_is_bought_is_counted_for_income() {
    let mut player = started(&[]);
    let (nodes, resources) = (Tally::Nodes(Resource::Culture), Resources::new(2, 2, 2));
    let buy = Order::new(klingons(), Buy { what: Ware::Culture });
    for deed in [Deed::Correct(vec![Change::Gained { player: klingons(), resources }]), Deed::Play(buy)] {
        player.window().perform(deed);
    }
    assert_eq!(player.state().tally(klingons(), nodes), 2);
}
