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

    player.click("Klingons Culture plus 1");
    assert!(player.sees("Move the Cube from Pulsar to Dakala"), "a counter does not wipe the steps");
    assert!(!player.sees("15.3."));
    player.harness.get_all_by_label("Why?").next().unwrap().click_accesskit();
    player.harness.run();
    assert!(player.sees("15.3."));
}

#[test]
fn the_threat_view_gives_chances_and_changes_nothing() {
    let mut player = Player::in_case(TWO_CUBES);
    player.click("Borg threat");
    player.waits_until(|player| player.sees("Threat from Pulsar"));
    assert!(player.sees("Threat from Risa"));
    assert_eq!(player.game().entries().len(), 1);
}
