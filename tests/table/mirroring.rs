//! The board is mirrored.

use viewscreen_engine::*;
use viewscreen_host::mirror::NoticeKind;
use viewscreen_markers::MarkerId;
use viewscreen_markers::print::DiscFace;
use viewscreen_markers::render::{DiscLook, LaidDisc};

use crate::rig::{OPENING, Rig, game_of, id};

pub(crate) fn new_game(mode: Mode) -> Game {
    let seats = ["federation", "klingon"].map(|it| Seat { faction: it.into(), name: String::new() }).to_vec();
    let mut config = Config::default();
    (config.mode, config.area) = (mode, Some(Area::MAT));
    let mut game = Game::new(NewGame { seats, config, packs: Vec::new() }).unwrap();
    game.play(Order::new("federation".into(), SetUp {}), &mut Silent).unwrap();
    game
}

#[test]
fn a_game_in_progress_is_read_from_one_picture() {
    for mode in [Mode::Assist, Mode::Referee] {
        let mut rig = Rig::unseen(new_game(mode));
        rig.truth = game_of(OPENING, |_| ()).state().layout();
        rig.lay_lane("Izar", None, 2, 0);
        rig.wait(1.0);
        rig.assert_mirrored();
        assert_eq!((rig.sectors_between("Risa", "Exo III"), rig.notices()), (Some(2), vec![]));
    }
}

#[test]
fn the_playing_area_goes_where_the_map_is() {
    let mut game = new_game(Mode::Assist);
    let mut config = game.state().config().clone();
    config.area = Some(Area::Rectangle { centre: PointMm(0, 330), width_mm: 914, height_mm: 914 });
    game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
    let mut rig = Rig::unseen(game);
    rig.truth = game_of(OPENING, |_| ()).state().layout();
    rig.wait(1.0);
    rig.assert_mirrored();
    let layout = rig.state().layout();
    assert!(layout.pieces().all(|piece| layout.has_room(piece)), "{:?}", layout.area);
}

#[test]
fn home_systems_follow_the_table_until_they_have_lanes() {
    let mut rig = Rig::unseen(new_game(Mode::Referee));
    rig.truth.discs = [(id("Earth"), PointMm(-300, 100)), (id("Kronos"), PointMm(50, -120))].into();
    rig.wait(1.0);
    rig.assert_mirrored();
    rig.shift("Kronos", 0, 150.0);
    rig.wait(2.0);
    rig.assert_mirrored();
    assert_eq!(rig.notices(), []);
}

#[test]
fn in_assist_a_discovery_is_mirrored_and_a_disc_beside_the_area_is_not() {
    let mut rig = Rig::assist();
    rig.discover("Earth", "Ardana", 4, -20);
    rig.truth.discs.insert(id("Argo"), PointMm(-425, -200));
    rig.wait(1.25);
    assert_eq!(rig.sectors_between("Earth", "Ardana"), Some(4));
    assert!(!rig.state().is_known(Value::Sector(id("Ardana").into())));
    rig.wait(8.0);
    assert!(rig.sight.as_ref().unwrap().table.disc(MarkerId(2)).is_some());
    assert_eq!((rig.state().is_on_map(id("Argo")), rig.notices()), (false, vec![]));
}

#[test]
fn a_swing_is_accepted_quietly_and_a_nudge_is_no_event() {
    let mut rig = Rig::referee();
    let before = rig.entries();
    rig.shift("Risa", 180, 6.0);
    rig.shift("Izar", 0, 11.0);
    rig.wait(3.0);
    assert_eq!((rig.entries(), rig.notices()), (before, vec![]));
    rig.swing("Earth", "Izar", 3, 30);
    rig.wait(1.25);
    assert_eq!((rig.entries(), rig.notices()), (before + 1, vec![]));
    assert!(rig.state().system_mm(id("Izar")).unwrap().distance_mm(rig.truth.discs[&id("Izar")]) < 5.0);
}

#[test]
fn a_swing_made_in_the_app_waits_for_the_table_to_catch_up() {
    let mut rig = Rig::referee();
    rig.play("federation", Swing { at: id("Izar").into(), degrees: 30 });
    let before = rig.entries();
    rig.wait(2.0);
    rig.swing("Earth", "Izar", 3, 32);
    rig.wait(2.0);
    assert_eq!((rig.entries(), rig.notices()), (before, vec![]));
}

#[test]
fn what_is_undone_stays_away_until_it_moves_even_after_a_restart() {
    let mut rig = Rig::assist();
    rig.discover("Earth", "Ardana", 3, -30);
    rig.wait(1.5);
    rig.game.undo().unwrap();
    rig.wait(8.0);
    rig.restart();
    rig.wait(8.0);
    assert!(!rig.state().is_on_map(id("Ardana")));
    rig.swing("Earth", "Ardana", 3, -60);
    rig.wait(1.5);
    rig.assert_mirrored();
}

#[test]
fn what_is_corrected_or_swung_in_the_app_stands_after_a_restart() {
    let mut rig = Rig::assist();
    rig.lay_lane("Earth", None, 2, -50);
    rig.wait(8.0);
    let (misread, _) = rig.state().lanes().find(|(_, lane)| lane.to.is_none()).unwrap();
    rig.game.correct(vec![Change::LaneRemoved { id: misread }], "", &mut Silent).unwrap();
    let (system, mm) = (id("Izar"), rig.state().system_mm(id("Earth")).unwrap().towards(60, 183));
    rig.game.correct(vec![Change::SystemMoved { system, mm }], "", &mut Silent).unwrap();
    let before = rig.entries();
    rig.restart();
    rig.wait(8.0);
    assert_eq!((rig.entries(), rig.notices(), rig.mirror.is_at_own_table()), (before, vec![], true));
}

#[test]
fn the_map_keeps_its_orientation_when_the_camera_is_set_up_again() {
    let mut rig = Rig::assist();
    let (before, layout) = (rig.entries(), rig.state().layout());
    rig.restart();
    (rig.camera.roll_deg, rig.camera.tilt_deg, rig.camera.aim_mm) = (175.0, 12.0, [30.0, 10.0]);
    rig.wait(8.0);
    assert_eq!((rig.entries(), rig.notices()), (before, vec![]));
    rig.discover("Earth", "Ardana", 3, -30);
    rig.wait(1.5);
    let wanted = layout.discs[&id("Earth")].towards(-30, 183);
    assert!(rig.state().system_mm(id("Ardana")).unwrap().distance_mm(wanted) < 6.0);
}

#[test]
fn a_table_that_is_not_the_games_changes_nothing_until_the_players_say_so() {
    let mut rig = Rig::referee();
    let before = rig.entries();
    rig.restart();
    rig.truth.discs.retain(|system, _| *system == "Earth" || *system == "Kronos");
    rig.truth.lanes.clear();
    rig.shift("Kronos", 200, 250.0);
    rig.wait(7.0);
    assert_eq!((rig.entries(), rig.rules()), (before, vec!["Adrift".to_owned()]));
    rig.accept();
    let [earth, kronos] = ["Earth", "Kronos"].map(|it| rig.state().system_mm(id(it)).unwrap());
    let apart_mm = rig.truth.discs[&id("Earth")].distance_mm(rig.truth.discs[&id("Kronos")]);
    assert!((earth.distance_mm(kronos) - apart_mm).abs() < 6.0);
}

#[test]
fn a_lane_that_is_only_tested_is_not_mirrored_and_one_that_stays_is() {
    let mut rig = Rig::assist();
    let before = rig.entries();
    let tested = rig.lay_lane("Earth", None, 3, -30);
    rig.wait(4.0);
    rig.truth.lanes.remove(&tested);
    rig.wait(4.0);
    assert_eq!((rig.entries(), rig.notices()), (before, vec![]));
    let laid = rig.lay_lane("Earth", None, 2, -50);
    rig.wait(8.0);
    rig.assert_mirrored();
    rig.truth.lanes.remove(&laid);
    rig.wait(6.0);
    rig.assert_mirrored();
}

#[test]
fn a_disc_placed_by_hand_keeps_its_lane() {
    let mut rig = Rig::assist();
    rig.discover("Earth", "Ardana", 3, -30);
    let (system, mm) = (id("Ardana"), Some(rig.truth.discs[&id("Ardana")].towards(0, 12)));
    rig.game.correct(vec![Change::SystemPlaced { system, mm }], "", &mut Silent).unwrap();
    rig.wait_with(12.0, |table| {
        table.discs.iter_mut().find(|disc| disc.face.name == "Ardana").unwrap().look = DiscLook::Unmarked;
    });
    assert_eq!((rig.sectors_between("Earth", "Ardana"), rig.notices()), (Some(3), vec![]));
}

#[test]
fn an_unknown_marker_is_named_once() {
    let mut rig = Rig::assist();
    let face = DiscFace::blank(MarkerId(130));
    let blank = LaidDisc { face, centre_mm: [0.0, -150.0], turn_deg: 0.0, look: DiscLook::Printed };
    rig.wait_with(1.5, |table| table.discs.push(blank.clone()));
    assert_eq!(rig.notices()[0].kind, NoticeKind::Unknown(MarkerId(130)));

    let text =
        "[[disc]]\nname = 'The \"Far\" Side'\nid = 130\ngamma = true\nsites = 'PO'\nlanes = 3".to_owned();
    rig.game.correct(vec![Change::PackAdded { name: "Far Side".into(), text }], "", &mut Silent).unwrap();
    rig.wait_with(7.0, |table| table.discs.push(blank));
    let disc = rig.state().disc_at(id("The \"Far\" Side")).unwrap();
    assert_eq!((disc.gamma, disc.sites.letters(), disc.lane_limit), (true, "PO".into(), 3));
    assert_eq!(rig.notices(), []);
}
