//! Trying lanes and swinging Systems, on a map whose discs have positions.

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use viewscreen_engine::PointMm;

use crate::player::Player;

/// Izar is a lane of 2 from Earth. Argo swings round Kronos, and only then is it a lane of 4 from Earth.
const MAP: &str = r#"
turn = "federation"
phase = "command"
players = [{ faction = "federation" }, { faction = "klingon" }]
systems = [
    { name = "Earth", control = "federation", mm = [0, 0] },
    { name = "Kronos", control = "klingon", mm = [350, 0] },
    { name = "Argo", mm = [350, 151] },
    { name = "Izar", mm = [-151, 0] },
]
lanes = [["Kronos", "Argo", 2]]
ships = [{ owner = "federation", at = "Earth" }]
"#;

fn trying_lanes_at_earth(case: &str) -> Player {
    let mut player = Player::in_case(case);
    player.click("Earth");
    player.click("Does a lane fit?");
    player.waits_until(|player| player.sees("4 Sectors"));
    player
}

#[test]
fn each_length_says_where_it_fits_and_what_must_swing() {
    let mut player = trying_lanes_at_earth(MAP);
    assert!(player.sees("2 Sectors: Fits. Connects to Izar. Room for a new System."));
    assert!(player.sees("3 Sectors: Fits. Makes no Connection."));
    assert!(player.sees("Connected to Izar") && player.sees("nothing swung"));

    player.click("4 Sectors: Fits. Connects to Argo");
    assert!(player.sees("Swing Argo") && player.sees("° clockwise round Kronos."));
    assert_eq!(player.game().entries().len(), 1, "nothing is laid");
    player.presses(Key::Escape);
    assert!(!player.sees("4 Sectors") && player.sees("Does a lane fit?"));
}

#[test]
fn a_place_clicked_on_the_map_is_judged_with_its_rule() {
    let mut player = trying_lanes_at_earth(MAP);
    player.click("3 Sectors");
    player.click("Kronos");
    assert!(player.sees("350 mm apart, and a lane of 3 spans 183 mm") && player.sees("8.6.5"));
}

#[test]
fn a_full_system_refuses_every_length() {
    let lanes = ["Risa", "Dakala", "Capella", "Ardana", "Exo III", "Argo"]
        .map(|it| format!("[\"Earth\", \"{it}\", 2]"));
    let case = format!(
        "turn = \"federation\"\nplayers = [{{ faction = \"federation\" }}]\nlanes = [{}]",
        lanes.join(",")
    );
    let mut player = Player::in_case(&case);
    player.harness.set_size(egui::vec2(1600.0, 1200.0)).run();
    player.click("Earth");
    player.click("Does a lane fit?");
    player.waits_until(|player| player.sees("4 Sectors"));
    let refused = |it: &&String| it.contains("Sectors: No. Earth takes") && it.contains("8.6.1.1");
    assert_eq!(player.buttons().iter().filter(refused).count(), 3);
}

#[test]
fn may_i_tries_a_lane_even_in_mid_question() {
    let mut player = Player::in_case(MAP);
    player.click("Federation: 1 Ship at Earth");
    let explore = player.buttons().into_iter().find(|it| it.ends_with("on the map")).unwrap();
    player.click(&explore);
    let question = player.game().question().cloned().unwrap();
    player.click("May I?");
    player.types("lane argo");
    player.click("Try lanes at Argo");
    player.waits_until(|player| player.sees("4 Sectors: Fits. Connects to Earth"));
    player.click("Stop testing lanes");
    assert!(player.sees(&question.prompt));
}

#[test]
fn a_floating_system_is_swung_by_dragging_it() {
    let mut player = Player::in_case(MAP);
    let centre = |name| player.harness.get_by_role_and_label(Role::Button, name).rect().center();
    let (argo, kronos, earth) = (centre("Argo"), centre("Kronos"), centre("Earth"));
    player.drags_between(argo, kronos.lerp(earth, 0.3));
    let mm = player.state().system_mm("Argo".into()).unwrap();
    assert!(mm.distance_mm(PointMm(199, 0)) < 5.0, "it keeps its distance from Kronos: {mm:?}");
}
