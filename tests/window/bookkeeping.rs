//! Spending in one press, and the two steps of a round.

use egui::Role;
use egui_kittest::kittest::Queryable;
use viewscreen_engine::{BorgBuild, Change, Counter, Order, Silent, Tracked};

use crate::player::Player;

fn assisted() -> Player {
    let mut player = Player::in_case(
        r#"
        mode = "assist"
        players = [{ faction = "federation", culture = 5 }, { faction = "klingon", research = 4 }]
        lanes = [["Earth", "Risa", 4], ["Risa", "Izar", 4], ["Izar", "Argo", 4]]
        borg = { cubes = ["Argo"] }
        "#,
    );
    player.configure(|config| config.untracked = [Tracked::TurnOrder].into());
    player
}

#[test]
fn ascending_and_upgrading_take_one_press_each() {
    let mut player = assisted();
    player.click("Federation: Ascend");
    player.click("Klingons: Upgrade Weapons");
    let counter = |faction: &str, which| player.state().counter(faction.into(), which);
    assert_eq!((counter("federation", Counter::Culture), counter("federation", Counter::Ascendancy)), (0, 2));
    assert_eq!((counter("klingon", Counter::Research), counter("klingon", Counter::Weapons)), (0, 1));

    player.click("Federation: Ascend");
    assert!(player.sees("That costs 5 Culture"));
}

#[test]
fn the_borg_turn_and_income_keep_their_places_and_a_second_borg_turn_is_queried() {
    let mut player = assisted();
    let places = |player: &Player| {
        ["Borg turn", "Income"].map(|it| player.harness.get_by_role_and_label(Role::Button, it).rect())
    };
    let mut game = player.game().clone();
    game.play(Order::new("federation".into(), BorgBuild {}), &mut Silent).unwrap();
    game.correct(vec![Change::TurnEnded], "", &mut Silent).unwrap();
    let (entries, mut later) = (game.entries().len(), Player::in_game(game));
    assert_eq!(places(&later), places(&player));

    later.click("Borg turn");
    assert!(later.sees("income is still due") && later.game().entries().len() == entries);
    player.click("Income");
    assert!(player.sees("without a Borg turn"));
}
