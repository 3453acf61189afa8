//! Discs with no markers, named once.

use std::path::Path;

use egui::{Key, Role};
use egui_kittest::Node;
use egui_kittest::kittest::{NodeT, Queryable};
use viewscreen::window::LaunchOptions;
use viewscreen_host::demo;
use viewscreen_markers::render::{DiscLook, LaneLook, render};

use crate::player::Player;

const ASKING: &str = "Which disc is this?";

fn new_game_at(table: &Path, data: &Path) -> Player {
    let (source, data_folder) = (Some(table.to_owned()), Some(data.to_owned()));
    let mut player = Player::launching(LaunchOptions { source, data_folder, ..LaunchOptions::default() });
    player.taps("New game");
    player.taps("Start the game");
    player.taps("The table is ready");
    player
}

/// The buttons under the field, from the top. The map's discs have such names too.
fn offered(player: &Player) -> Vec<String> {
    let field = player.harness.get_by_role_and_label(Role::TextInput, "First letters of its name").rect();
    let is_below =
        |it: &Node| it.rect().top() > field.top() && (it.rect().width() - field.width()).abs() < 30.0;
    let mut buttons = Vec::from_iter(player.harness.query_all_by_role(Role::Button).filter(is_below));
    buttons.retain(|it| (it.rect().center().x - field.center().x).abs() < 15.0);
    buttons.sort_by_key(|it| it.rect().top() as i32);
    buttons.iter().filter_map(|it| it.accesskit_node().label()).collect()
}

#[test]
fn a_first_game_takes_three_keys_for_a_disc_and_a_second_takes_none() {
    let (folder, staged) = (tempfile::tempdir().unwrap(), demo::game().unwrap());
    let (photo, layout) = (folder.path().join("table.jpg"), staged.state().layout());
    let mut scenery = demo::scenery(staged.state(), &layout);
    scenery.pieces.clear();
    scenery.discs.iter_mut().for_each(|disc| disc.look = DiscLook::Unmarked);
    scenery.lanes.iter_mut().for_each(|lane| lane.look = LaneLook::Retail);
    std::fs::write(&photo, render(&scenery, &demo::camera()).unwrap().picture.to_jpeg(90).unwrap()).unwrap();

    let mut discs = Vec::from_iter(layout.discs.iter());
    let mut player = new_game_at(&photo, folder.path());
    let mut keys = Vec::new();
    while !discs.is_empty() {
        player.waits_until(|player| player.sees(ASKING));
        let asked = player.harness.state().disc_in_question().unwrap();
        let near = |at: &usize| discs[*at].1.distance_mm(asked) as u32;
        let name = discs.remove((0..discs.len()).min_by_key(near).unwrap()).0.as_str();
        let mut letters = name.chars();
        keys.push(1);
        let number = loop {
            if let Some(place) = offered(&player).iter().position(|it| it == name) {
                break place + 1;
            }
            player.harness.event(egui::Event::Text(letters.next().unwrap().into()));
            player.harness.run_steps(2);
            *keys.last_mut().unwrap() += 1;
        };
        match number {
            1 => player.harness.key_press(Key::Enter),
            _ => player.harness.event(egui::Event::Text(number.to_string())),
        }
        player.harness.run_steps(3);
    }
    keys.sort();
    assert!(keys[keys.len() / 2] <= 3, "{keys:?}");
    player.waits_until(|player| player.state().lanes().count() == layout.lanes.len());
    drop(player);

    let mut player = new_game_at(&photo, folder.path());
    player.waits_until(|player| player.state().lanes().count() == layout.lanes.len());
    assert!(player.state().systems().count() == layout.discs.len() && !player.sees(ASKING));
}
