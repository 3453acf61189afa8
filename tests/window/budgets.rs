//! The most clicks that each common task may take, with the app's dice.

use egui::Key;
use viewscreen_engine::{Ask, Cause, Counter, Deck, Entry, FactionId, Resources, Stage, SystemId};

use crate::player::Player;

pub(crate) const POSITION: &str = r#"
turn = "federation"
phase = "command"
players = [{ faction = "federation", production = 9, research = 9, culture = 4 }, { faction = "klingon" }]
lanes = [["Earth", "Risa", 2], ["Risa", "Argo", 3], ["Argo", "Kronos", 2]]
systems = [{ name = "Risa", control = "federation" }]
ships = [
    { owner = "federation", at = "Earth", count = 1 },
    { owner = "federation", at = "Argo", count = 6 },
    { owner = "klingon", at = "Argo", count = 5 },
]
"#;
const SHIP: &str = "Federation: 1 Ship at Earth";
const SECTOR: &str = "Sector 2 from Earth towards Risa";

fn federation() -> FactionId {
    "federation".into()
}

fn ships_at(player: &Player, system: &str) -> u16 {
    player.state().ships_in(federation(), SystemId::new(system))
}

fn building() -> Player {
    Player::in_case(&POSITION.replace("\"command\"", "\"building\""))
}

#[test]
fn moving_a_ship_takes_two_clicks_or_one_drag() {
    let mut player = Player::in_case(POSITION);
    player.click(SHIP);
    player.click(SECTOR);
    assert_eq!((ships_at(&player, "Earth"), player.clicks), (0, 2));
    assert_eq!(player.state().counter(federation(), Counter::Commands), 4);

    player.drags(&format!("Federation: 1 Ship at {SECTOR}"), "Risa");
    assert_eq!(ships_at(&player, "Risa"), 1);
}

#[test]
fn building_a_ship_or_several_takes_two_clicks() {
    for (button, ships) in [("Build 1 Ship at Earth", 2), ("Build 4 Ships at Earth", 5)] {
        let mut player = building();
        player.click("Earth");
        player.click(button);
        assert_eq!((ships_at(&player, "Earth"), player.clicks), (ships, 2));
    }
}

#[test]
fn building_a_node_takes_two_clicks() {
    let mut player = building();
    player.click("Risa");
    player.click("Build a Culture Node");
    assert_eq!(
        (player.state().system("Risa".into()).unwrap().nodes, player.clicks),
        (Resources::new(0, 0, 1), 2)
    );
}

#[test]
fn a_plain_battle_takes_at_most_four_clicks() {
    for seed in 0..4 {
        let mut player = Player::in_case(POSITION);
        player.window().seed_dice(seed);
        player.click("Argo");
        player.click("Attack");
        if player.game().fight().is_some() && player.sees("Fight to the end") {
            assert!(player.sees("to hit") && player.sees("Die showing") && player.sees("%"));
            player.click("Fight to the end");
        }
        if let Some(Ask::Choice(choices)) = player.game().question().map(|it| it.ask.clone()) {
            player.click(&choices[0].label);
        }
        assert!(player.game().waiting().is_none() && player.clicks <= 4);
        assert!(player.state().owners_in(SystemId::new("Argo")).len() < 2);
    }
}

#[test]
fn recharge_for_everyone_takes_one_click() {
    let mut player = Player::in_case(POSITION);
    player.window().perform(viewscreen_host::Deed::Correct(vec![viewscreen_engine::Change::StageReached(
        Stage::Recharge,
    )]));
    player.harness.run();
    player.click("Recharge");
    assert_eq!(player.state().reserves(federation()), Resources::new(10, 10, 5));
    assert_eq!((player.state().reserves("klingon".into()), player.clicks), (Resources::new(1, 1, 1), 1));
}

#[test]
fn a_counter_and_an_undo_take_one_click_each() {
    let mut player = Player::in_case(POSITION);
    player.click("Federation Research minus 1");
    assert_eq!(player.state().counter(federation(), Counter::Research), 8);
    player.click("Undo");
    assert_eq!((player.state().counter(federation(), Counter::Research), player.clicks), (9, 2));
}

#[test]
fn a_physical_exploration_card_takes_three_letters_and_enter() {
    let mut player = Player::in_case(
        &POSITION
            .replace("control = \"federation\"", "unexplored = true")
            .replace("at = \"Earth\"", "at = \"Earth>Risa:2\""),
    );
    player.configure(|config| config.table_decks = [Deck::Exploration].into());
    player.drags(&format!("Federation: 1 Ship at {SECTOR}"), "Risa");
    assert!(matches!(player.game().question().unwrap().ask, Ask::Draw { deck: Deck::Exploration, .. }));
    player.types("ark");
    player.presses(Key::Enter);
    let drawn = player.state().drawn_from(Deck::Exploration);
    assert!(drawn.len() == 1 && drawn[0].as_str().starts_with("Arkonian"), "{drawn:?}");
}

#[test]
fn physical_dice_are_typed_as_faces_or_given_as_hits() {
    let mut player = Player::in_case(POSITION);
    player.configure(|config| config.table_dice = true);
    player.click("Argo");
    player.click("Attack");
    player.types("665111");
    player.click("1 Hits");
    assert_eq!(
        (ships_at(&player, "Argo"), player.state().ships_in("klingon".into(), SystemId::new("Argo"))),
        (5, 2)
    );
}

#[test]
fn a_refusal_gives_its_rule_and_can_be_overruled_with_a_note() {
    let mut player = Player::in_case(POSITION);
    player.drags(SHIP, "Kronos");
    assert!(player.sees("Not allowed: 8.") && ships_at(&player, "Earth") == 1);
    player.fills_in("A note for the record", "agreed by all");
    player.click("Overrule and do it");
    let Some(Entry::Step(step)) = player.game().entries().last() else { panic!() };
    assert!(matches!(&step.cause, Cause::Overruled { note, .. } if note == "agreed by all"));
    assert_eq!(ships_at(&player, "Earth"), 0);
}

#[test]
fn the_free_hand_stamps_and_drags_with_no_questions() {
    let mut player = Player::in_case(POSITION);
    player.click("Free hand");
    player.drags(SHIP, "Kronos");
    player.click("Ship stamp");
    player.click("Risa");
    player.click("Risa");
    assert_eq!((ships_at(&player, "Kronos"), ships_at(&player, "Risa")), (1, 2));
    assert_eq!(player.state().counter(federation(), Counter::Commands), 5);
}

#[test]
fn undoing_a_roll_warns_first() {
    let mut player = Player::in_case(POSITION);
    player.click("Dice");
    player.click("Roll 3");
    player.presses(Key::Escape);
    player.click("Undo");
    assert!(!player.game().can_redo());
    player.click("Undo anyway");
    assert!(player.game().can_redo());
}

#[test]
fn a_reminder_acts_on_one_click() {
    let mut player = Player::in_case(&POSITION.replace("culture = 4", "culture = 5"));
    let reminders = player.state().reminders(federation(), viewscreen_engine::Phase::Command);
    player.click(&reminders.iter().find(|it| it.order.action.name() == "ascend").unwrap().text);
    assert_eq!(player.state().ascendancy(federation()), 2);
}
