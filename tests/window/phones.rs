//! Invite phones.

use std::net::TcpStream;

use egui::Role;
use egui_kittest::kittest::{NodeT, Queryable};
use serde_json::json;
use viewscreen::window::{AttendedWindow, LaunchOptions};
use viewscreen_engine::{Case, Counter};

use crate::phone::Phone;
use crate::player::Player;

/// The player, the phone of the Klingons, and the data folder.
fn invited() -> (Player, Phone, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let (data_folder, listen) = (Some(folder.path().to_owned()), "127.0.0.1:0".parse().ok());
    let mut player = Player::launching(LaunchOptions { data_folder, listen, ..LaunchOptions::default() });
    let case = r#"players = [{ faction = "klingon" }, { faction = "romulan" }]"#;
    player.window().show_game(Case::parse(case).unwrap().into_game());
    player.harness.run();
    player.click("Invite phones");
    let mut pictures =
        player.harness.query_all_by_role(Role::Image).filter_map(|it| it.accesskit_node().label());
    let link = pictures.find_map(|it| Some(it.strip_prefix("QR code of http://")?.to_owned())).unwrap();
    drop(pictures);
    let (address, token) = link.split_once("/#").unwrap();
    let phone = Phone::joining(address.parse().unwrap(), token);
    assert_eq!(phone.post("/seat", &json!({ "seat": "klingon" })).status, 204);
    player.harness.run();
    (player, phone, folder)
}

#[test]
fn the_host_sees_who_is_connected_frees_a_seat_and_ends_it_all() {
    let (mut player, phone, _folder) = invited();
    assert!(player.sees("Phone at 127.0.0.1"));
    player.click("Free the seat of the Klingons");
    assert_eq!(phone.screen("now")["has_tabs"], false);
    player.click("End all invitations");
    assert!(TcpStream::connect(phone.address).is_err());
}

#[test]
fn phones_are_served_while_the_window_has_no_frames() {
    let (player, phone, _folder) = invited();
    let window = AttendedWindow::new(player.harness.into_state()).unwrap();
    let gain = json!({ "correct": [{ "counted": { "player": "klingon", "counter": "culture", "by": 1 } }] });
    assert_eq!(phone.tap(1, &phone.screen("now")["revision"], &gain)["outcome"], "done");
    assert_eq!(window.lock().game().unwrap().state().counter("klingon".into(), Counter::Culture), 1);
}
