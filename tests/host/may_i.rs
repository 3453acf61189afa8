//! Finding an order from a few words.

use viewscreen_engine::{Case, Sector, SystemId, Verdict};
use viewscreen_host::play::MayI;

const POSITION: &str = r#"
    turn = "federation"
    phase = "command"
    players = [{ faction = "federation" }, { faction = "klingon" }]
    lanes = [["Earth", "Risa", 2], ["Risa", "Izar", 3], ["Izar", "Kronos", 2]]
    ships = [{ owner = "federation", at = "Earth>Risa:2", count = 3 }, { owner = "klingon", at = "Izar" }]
    borg = { cubes = ["Risa"] }
"#;

fn asked(typed: &str) -> MayI {
    let game = Case::parse(POSITION).unwrap().into_game();
    MayI::anything(game.state(), game.state(), "federation".into(), typed)
}

fn places(typed: &str) -> Vec<Option<Sector>> {
    let found = asked(typed);
    assert!(found.has_every_word, "{typed}");
    found.offers.iter().map(|it| it.order.place()).collect()
}

fn system(name: &str) -> Option<Sector> {
    Some(SystemId::new(name).into())
}

#[test]
fn an_attack_is_found_by_whom_it_is_aimed_at() {
    for typed in ["attack cube", "May I fight the Borg?", "atack the cube"] {
        assert_eq!(places(typed), [system("Risa")], "{typed}");
    }
    assert_eq!(asked("attack cube").offers[0].verdict, Verdict::Legal);
    assert_eq!(places("attack klingon ships"), [system("Izar")]);
    assert_eq!(places("invade the klingons"), [system("Kronos")]);
}

#[test]
fn the_start_of_one_name_is_not_the_middle_of_another() {
    assert_eq!(places("colonise iza"), [system("Izar")]);
    assert!(asked("iza").offers.iter().all(|it| it.label.contains("Izar")));
}

#[test]
fn an_order_is_found_by_what_players_call_it() {
    for (typed, action) in [
        ("build a starbase on earth", "starbase"),
        ("go to warp", "enter-warp"),
        ("research a new tech", "launch"),
        ("buy ascendancy", "ascend"),
        ("settle on risa", "colonise"),
    ] {
        let found = asked(typed);
        assert_eq!((found.offers[0].order.action.name(), found.has_every_word), (action, true), "{typed}");
    }
}

#[test]
fn a_lane_is_tried_only_where_the_words_ask_for_one() {
    assert_eq!(asked("does a lane fit at izar").lanes_from, [SystemId::new("Izar")]);
    assert!(asked("colonise izar").lanes_from.is_empty());
}

#[test]
fn a_question_about_the_rules_is_known_to_be_no_order() {
    assert!(!asked("retreat into warp").has_every_word);
}
