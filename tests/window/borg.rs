//! The Borg turn at the table.

use egui_kittest::kittest::Queryable;
use viewscreen_engine::{Sector, SystemId};

use crate::player::Player;

const TWO_CUBES: &str = r#"
turn = "borg"
players = [{ faction = "federation" }, { faction = "klingon" }]
lanes = [["Pulsar", "Argo", 2], ["Argo", "Dakala", 4], ["Dakala", "Earth", 3], ["Risa", "Kronos", 2]]
borg = { cubes = ["Pulsar", "Risa"] }
"#;

#[test]
fn a_cube_is_chosen_on_the_map_and_its_move_is_told_with_its_reasons() {
    let mut player = Player::in_case(TWO_CUBES);
    player.configure(|config| config.table_decks = [viewscreen_engine::Deck::Borg].into());
    player.click("Cube at Pulsar");
    player.types("move target home system 2");
    player.presses(egui::Key::Enter);
    assert!(player.state().has_cube(Sector::System(SystemId::new("Dakala"))));
    assert!(player.sees("Move the Cube from Pulsar to Dakala"));

    assert!(player.sees("Step 1") && !player.sees("Activate the Cube at Risa"));
    player.click("Klingons Culture plus 1");
    assert!(player.sees("Move the Cube from Pulsar to Dakala"), "a counter does not wipe the steps");
    assert!(!player.sees("15.3."));
    player.harness.get_all_by_label("Why?").next().unwrap().click_accesskit();
    player.harness.run();
    assert!(player.sees("15.3."));
}

#[test]
fn space_finishes_only_a_step_that_is_on_the_screen_and_back_undoes_nothing() {
    let mut player =
        Player::in_case(&format!("{TWO_CUBES}\nships = [{{ owner = \"federation\", at = \"Pulsar\" }}]"));
    player.configure(|config| config.table_decks = [viewscreen_engine::Deck::Borg].into());
    player.click("Cube at Pulsar");
    let (battle, movement) = ("Federation: take 1 Ship off Pulsar.", "Move the Cube from Pulsar to Dakala.");
    while !player.buttons().contains(&"Done".to_owned()) {
        player.click("Fight to the end");
    }
    assert!(player.sees(battle) && player.sees("The Cube at Pulsar attacks the Federation"));
    assert!(player.sees("Die showing") && !player.sees("Draw a Borg Command card"));

    player.click("Log");
    player.presses(egui::Key::Space);
    assert!(player.sees("Step 1"), "it brings the step back, and no more");
    player.presses(egui::Key::Space);
    player.types("move target home system 2");
    player.presses(egui::Key::Enter);
    assert!(player.sees(movement) && !player.sees(battle));

    let entries = player.game().entries().len();
    player.click("Back");
    assert!(player.sees(battle) && !player.sees(movement));
    let space = |pressed| egui::Event::Key {
        key: egui::Key::Space,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    };
    player.harness.input_mut().events.extend([true, false, true, false].map(space));
    player.harness.run();
    assert!(player.sees(movement) && player.sees("Step 2"), "two presses in one frame finish one step");
    assert_eq!(player.game().entries().len(), entries);
}

#[test]
fn the_threat_view_gives_chances_and_changes_nothing() {
    let mut player = Player::in_case(TWO_CUBES);
    player.click("Borg threat");
    player.waits_until(|player| player.sees("Threat from Pulsar"));
    assert!(player.sees("Threat from Risa"));
    assert_eq!(player.game().entries().len(), 1);
}
