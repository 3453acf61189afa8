//! A Dominion War, by clicks, from the New game page to a Conquest and a Liberation.

use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use viewscreen_engine::{Alliance, Ask, Change, FactionId, Group, Phase, Stage, SystemId};
use viewscreen_host::Deed;

use crate::player::Player;

/// Takes the first option of each question, or Yes for those on this topic.
fn answer_all(player: &mut Player, agreeing_to: &str) {
    for _ in 0..300 {
        let Some(question) = player.game().question().cloned() else { return };
        match question.ask {
            _ if question.topic.as_str() == agreeing_to => player.click("Yes"),
            Ask::Choice(choices) => player.click(&choices[0].label),
            Ask::Draw { .. } => player.click("Draw for me"),
            Ask::Place(_) => player.click("Lay it as shown"),
            other => panic!("unexpected {other:?}"),
        }
    }
    panic!("the questions never end: {:?}", player.game().question());
}

fn start_a_war() -> Player {
    let mut player = Player::at_home();
    player.harness.set_size(vec2(1600.0, 1000.0)).run();
    for button in
        ["New game", "Ferengi", "Referee", "No Borg", "Boxes and table", "Dominion War", "Start the game"]
    {
        player.click(button);
    }
    player.window().seed_dice(1);
    answer_all(&mut player, "");
    player.click("The table is ready");
    player
}

#[test]
fn a_war_goes_from_set_up_to_a_conquest_and_a_liberation() {
    let [klingon, romulan] = ["klingon", "romulan"].map(FactionId::new);
    let mut player = start_a_war();
    assert_eq!(player.state().alliance(romulan), Some(Alliance::Blue));
    assert!(player.state().controlled_by(klingon).count() >= 5);
    assert!(player.sees("Console of the Klingons (Red)"));

    for _ in 0..10 {
        if player.state().stage() != Stage::Turn(klingon.into(), Phase::Command) {
            player.presses(Key::Space);
            answer_all(&mut player, "");
        }
    }
    assert_eq!(player.state().cards_in_hand(romulan), 2, "everyone has built before the first Command");

    // In place of the rounds that it takes to fight a way there.
    let at_romulus = |owner| Group::loose(owner, SystemId::new("Romulus"));
    player.window().perform(Deed::Correct(vec![
        Change::ShipsRemoved { group: at_romulus(romulan), count: 3 },
        Change::ShipsPlaced { group: at_romulus(klingon), count: 1 },
    ]));
    player.harness.run();
    player.click("Romulus");
    player.click("Invade Romulus");
    answer_all(&mut player, "surrender");
    assert_eq!(player.state().conqueror(romulan), Some(klingon));
    assert!(player.sees("Console of the Romulans (Blue, Conquered)"));

    player.click("Klingons: 1 Ship at Romulus");
    player.click("Send a Ship to Warp from Romulus");
    player.click("End the turn");
    answer_all(&mut player, "rebel");
    assert_eq!(player.state().conqueror(romulan), None);
    assert!(player.sees("Console of the Romulans (Blue)"));

    // The middle of a panel is one of its counters.
    player.harness.get_by_label("Console of the Romulans (Blue)").click_accesskit();
    player.harness.run();
    player.click("Conquered by the Federation");
    assert_eq!(player.state().conqueror(romulan), Some("federation".into()));
}
