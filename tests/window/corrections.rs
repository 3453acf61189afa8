//! Whatever the app holds can be put right: tokens, the turn, the decks and what it remembers.

use viewscreen_engine::{Deck, Phase, Side, Stage};

use crate::player::Player;

#[test]
fn an_andorian_token_is_shown_and_can_be_taken_off() {
    let mut player = Player::in_case(
        r#"players = [{ faction = "andorian" }, { faction = "klingon" }]
        marks = [{ owner = "andorian", name = "andorian-token", system = "Kronos" }]"#,
    );
    player.click("Kronos");
    assert!(player.sees("Andorian token."));
    player.click("Free hand");
    player.click("Tokens, Agents and the Borg");
    player.click("Andorian token at Kronos minus 1");
    assert_eq!(player.state().tokens_on("Kronos".into()).count(), 0);
    player.click("Andorian token at Kronos plus 1");
    assert_eq!(player.state().tokens_on("Kronos".into()).count(), 1);
}

#[test]
fn a_cost_that_was_misread_off_a_card_can_be_corrected() {
    let mut player = free_hand(
        r#"players = [{ faction = "dominion" }]
        marks = [{ owner = "independent", name = "card-cost", card = "Phased Polaron Beams", count = 4 }]"#,
    );
    player.click("What the app remembers");
    player.click("Card cost: Phased Polaron Beams plus 1");
    assert_eq!(player.state().project_cost("dominion/Phased Polaron Beams".into()), Some(5));
}

fn free_hand(case: &str) -> Player {
    let mut player = Player::in_case(case);
    player.harness.set_size(egui::vec2(1600.0, 1400.0)).run();
    player.click("Free hand");
    player
}

#[test]
fn play_can_be_moved_to_any_turn_and_phase() {
    let mut player = free_hand(r#"players = [{ faction = "federation" }, { faction = "klingon" }]"#);
    for button in ["Round and turn", "Turn of the Klingons", "Building Phase", "Round plus 1"] {
        player.click(button);
    }
    let turn = Stage::Turn(Side::Player("klingon".into()), Phase::Building);
    assert_eq!((player.state().round(), player.state().stage()), (2, turn));
}

#[test]
fn a_card_can_be_discarded_and_shuffled_back_in() {
    let mut player = free_hand(r#"players = [{ faction = "federation" }]"#);
    player.click("Decks and discards");
    player.fills_in("Find a card of this deck", "black star");
    player.click("Discard Black Star");
    assert_eq!(player.state().drawn_from(Deck::Exploration), ["Black Star"]);
    player.click("Shuffle Black Star back in");
    assert!(player.state().drawn_from(Deck::Exploration).is_empty());
}

#[test]
fn a_cubes_activation_token_can_be_put_on_and_taken_off() {
    let mut player = free_hand("players = [{ faction = \"federation\" }]\nborg = { cubes = [\"Risa\"] }");
    player.click("Risa");
    for waiting in [0, 1] {
        player.click("Activated this turn");
        assert_eq!((player.state().cubes().count(), player.state().waiting_cubes().count()), (1, waiting));
    }
}
