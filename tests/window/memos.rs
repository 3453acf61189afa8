//! Tokens, and what else the app remembers, are shown and can be put right.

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
    let mut player = Player::in_case(
        r#"players = [{ faction = "dominion" }]
        marks = [{ owner = "independent", name = "card-cost", card = "Phased Polaron Beams", count = 4 }]"#,
    );
    player.harness.set_size(egui::vec2(1600.0, 1200.0)).run();
    player.click("Free hand");
    player.click("What the app remembers");
    player.click("Card cost: Phased Polaron Beams plus 1");
    assert_eq!(player.state().project_cost("dominion/Phased Polaron Beams".into()), Some(5));
}
