//! Questions about the rules, and May I?.

use egui::{Key, Role, vec2};
use egui_kittest::kittest::Queryable;
use viewscreen_engine::{Battle, Order, SystemId};
use viewscreen_host::Deed;
use viewscreen_search::covering;

use crate::budgets::POSITION;
use crate::player::Player;

const FIELD: &str = "Ask about the rules";

#[test]
fn the_first_screen_answers_questions_numbers_and_names() {
    let mut player = Player::at_home();
    player.click("Ask about a rule");
    for (typed, found) in [
        ("can I retreat into warp?", "It cannot enter Warp"),
        ("8.1", "moves up to 2 Sectors"),
        ("first strike", "neither does"),
        ("disrupt", "Disruptor Technology"),
        ("kron", "Home System"),
    ] {
        player.types(typed);
        assert!(player.sees(found) && !player.sees("In the app"), "{typed}");
        // The next question is typed over this one.
        player.presses(Key::Enter);
    }
}

#[test]
fn the_reference_stands_beside_the_map_and_play_goes_on() {
    let mut player = Player::in_case(POSITION);
    player.harness.set_size(vec2(1366.0, 768.0)).run();
    let map = |player: &Player| player.harness.get_by_role_and_label(Role::Canvas, "Map").rect();
    let before = map(&player);
    player.click("Reference");
    player.types("how many ships in a fleet");
    let field = player.harness.get_by_role_and_label(Role::TextInput, FIELD).rect();
    assert!(field.right() < map(&player).left() && map(&player).width() > 0.85 * before.width());

    player.drags("Federation: 1 Ship at Earth", "Sector 1 from Earth towards Risa");
    assert_eq!(player.game().entries().len(), 2);
    assert!(player.sees("3 Ships"));
    player.presses(Key::Escape);
    assert_eq!(map(&player), before);
}

#[test]
fn a_questions_rule_opens_beside_it_and_enter_there_answers_nothing() {
    let mut player = Player::in_case(POSITION);
    player
        .window()
        .perform(Deed::Play(Order::new("federation".into(), Battle { at: SystemId::new("Argo").into() })));
    player.harness.run();
    let question = player.game().question().cloned().unwrap();
    player.harness.set_size(vec2(1280.0, 1000.0)).run();
    player.click("Rule: ");
    assert!(player.sees(&covering(question.rule.as_str()).unwrap().text));
    assert!(player.buttons().iter().any(|it| it.starts_with("Rule: ")), "the question is still open");
    player.fills_in(FIELD, "1");
    player.presses(Key::Enter);
    assert_eq!(player.game().question(), Some(&question));
}

#[test]
fn may_i_judges_an_attack_on_a_cube() {
    let mut player = Player::in_case(&format!("{POSITION}borg = {{ cubes = [\"Earth>Risa:1\"] }}"));
    let behind = player.buttons().into_iter().filter(|it| it.starts_with("Attack")).count();
    player.click("May I?");
    player.types("attack cube");
    let attacks = player.buttons().into_iter().filter(|it| it.starts_with("Attack")).skip(behind);
    assert!(matches!(&Vec::from_iter(attacks)[..], [only] if only.contains("from Earth")));
}

#[test]
fn may_i_gives_the_rule_for_words_that_are_no_order() {
    let mut player = Player::in_case(POSITION);
    player.click("May I?");
    player.types("retreat into warp");
    assert!(player.sees("It cannot enter Warp"));
    player.click("More in the Reference");
    assert!(player.sees("It cannot enter Warp") && !player.sees("The rules say"));
}
