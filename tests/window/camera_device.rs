//! Setting up and playing with a camera that is plugged in, stood in for by rendered pictures.

use std::sync::{Arc, Mutex};

use egui::{Key, Rect, Role, Shape};
use egui_kittest::kittest::Queryable;
use viewscreen::window::Cameras;
use viewscreen_engine::{Area, SystemId};
use viewscreen_host::demo;
use viewscreen_host::session::Session;
use viewscreen_host::store::Subject;
use viewscreen_markers::Picture;
use viewscreen_markers::capture::*;
use viewscreen_markers::render::{self, Cloth, DiscLook, Layout, render};

use crate::player::Player;

#[derive(Default)]
struct Webcam(Mutex<Option<(CameraSettings, FrameSource)>>);

fn webcam_id() -> CameraId {
    CameraId { name: "Webcam".to_owned(), index: 0 }
}

impl Cameras for Webcam {
    fn list(&self) -> Result<Vec<ListedCamera>, CaptureError> {
        Ok(vec![ListedCamera { id: webcam_id(), problem: None }])
    }

    fn open(&self, settings: CameraSettings) -> FrameSource {
        self.0.lock().unwrap().insert((settings, FrameSource::supplied())).1.clone()
    }
}

impl Webcam {
    fn opened(&self) -> (CameraSettings, FrameSource) {
        self.0.lock().unwrap().clone().unwrap()
    }

    fn shows(&self, picture: &Picture) {
        let (source, resolution) = (self.opened().1, [picture.width(), picture.height()]);
        source.supply(picture.clone());
        let locks = LockStates { focus: LockState::Automatic, exposure: LockState::Unavailable };
        source.report(Status::Live { camera: webcam_id(), resolution, frames_per_second: 30.0 }, locks);
    }

    fn fails(&self, error: CaptureError) {
        self.opened().1.report(Status::Trouble(error), LockStates::default());
    }
}

fn photo(table: &Layout) -> Picture {
    render(table, &demo::camera()).unwrap().picture
}

fn demo_table() -> Layout {
    let game = demo::game().unwrap();
    demo::scenery(game.state(), &game.state().layout())
}

/// On the camera's page of a new game.
fn plugs_in(mut player: Player, picture: &Picture) -> (Player, Arc<Webcam>) {
    let webcam = Arc::new(Webcam::default());
    player.window().use_cameras(webcam.clone());
    ["New game", "Camera", "Webcam"].into_iter().for_each(|name| player.taps(name));
    webcam.shows(picture);
    player.waits_until(|player| player.sees("Discs "));
    (player, webcam)
}

fn starts_game(player: &mut Player) {
    player.taps("Start the game");
    player.waits_until(|player| player.state().lanes().count() == demo_table().lanes.len());
    player.harness.key_press(Key::Escape);
    player.harness.run_steps(2);
}

/// For a button that may be scrolled out of sight.
fn reaches_for(player: &mut Player, name: &str) {
    player.waits_until(|player| player.buttons().iter().any(|it| it == name));
    player.harness.get_all_by_role_and_label(Role::Button, name).last().unwrap().click_accesskit();
    player.harness.run_steps(3);
}

#[test]
fn a_lower_resolution_can_be_chosen_while_pictures_arrive_damaged() {
    let picture = photo(&demo_table());
    let (mut player, webcam) = plugs_in(Player::at_home(), &picture);
    assert!(player.sees("30 frames a second") && player.sees("Lock focus") && !player.sees("Lock exposure"));
    webcam.fails(CaptureError::Garbled);
    player.waits_until(|player| player.sees("Try a lower resolution") && !player.sees("Discs 13"));
    player.taps("720p");
    assert_eq!((webcam.opened().0.max_height_px, webcam.opened().0.camera), (720, Some(webcam_id())));
    webcam.shows(&picture);
    player.waits_until(|player| player.sees("Discs 13"));
}

#[test]
fn trouble_in_play_gets_a_notice_that_leaves_with_it_and_changes_nothing() {
    let picture = photo(&demo_table());
    let (mut player, webcam) = plugs_in(Player::at_home(), &picture);
    starts_game(&mut player);
    let entries = player.game().entries().len();
    for (error, words) in [(CaptureError::Unplugged, "unplugged"), (CaptureError::Stalled, "stopped sending")]
    {
        webcam.fails(error);
        player.waits_until(|player| player.sees(words) && player.sees("Set up the camera"));
        webcam.shows(&picture);
        player.waits_until(|player| !player.sees(words));
    }
    assert_eq!(player.game().entries().len(), entries);
}

#[test]
fn the_markers_and_the_pieces_can_be_measured() {
    let mut small = Layout { print_scale: 0.95, cloth: Cloth::Wood, ..demo_table() };
    small.discs.iter_mut().for_each(|disc| disc.look = DiscLook::Sticker);
    let (mut player, _webcam) = plugs_in(Player::at_home(), &photo(&small));
    reaches_for(&mut player, "Sizes");
    reaches_for(&mut player, "Measure the markers");
    assert!((94..=96).any(|percent| player.sees(&format!("90 mm across, the markers are at {percent}%"))));

    let mut large = demo_table();
    large.sizes.disc_diameter_mm = 96.0;
    let (mut player, _webcam) = plugs_in(Player::at_home(), &photo(&large));
    reaches_for(&mut player, "Sizes");
    reaches_for(&mut player, "Measure the pieces");
    player.taps("Start the game");
    assert!(player.state().config().sizes.disc_diameter_mm.abs_diff(96) <= 1);
}

#[test]
fn a_corner_of_the_playing_area_can_be_dragged() {
    let (mut player, _webcam) = plugs_in(Player::at_home(), &photo(&demo_table()));
    starts_game(&mut player);
    player.taps("Camera");
    let grip = "Corner 1 of the Playing Area";
    player.waits_until(|player| player.sees(grip));
    let width_mm = |player: &Player| match player.state().config().area.unwrap() {
        Area::Rectangle { width_mm, .. } => width_mm,
        Area::Circle { diameter_mm, .. } => diameter_mm,
    };
    let (before, from) =
        (width_mm(&player), player.harness.get_by_role_and_label(Role::Button, grip).rect().center());
    let to = from + egui::vec2(40.0, 40.0);
    player.harness.hover_at(from);
    player.harness.drag_at(from);
    player.harness.hover_at(to);
    player.harness.drop_at(to);
    player.waits_until(|player| width_mm(player) + 40 < before);
}

#[test]
fn warnings_can_be_muted_and_photos_reach_the_game_file() {
    let (folder, mut table) = (tempfile::tempdir().unwrap(), demo_table());
    let (mut player, webcam) = plugs_in(Player::with_data_in(folder.path()), &photo(&table));
    starts_game(&mut player);
    let earth = SystemId::new("Earth");
    let before = player.state().system_mm(earth);
    table.discs.iter_mut().find(|disc| disc.face.name == "Earth").unwrap().centre_mm[0] += 35.0;
    webcam.shows(&photo(&table));
    player.taps("Mute warnings");
    player.waits_until(|player| !player.sees("(8.6.3.1)") && player.sees("Warnings are muted"));
    assert_eq!(player.state().system_mm(earth), before);
    player.taps("Camera");
    reaches_for(&mut player, "Warnings");
    player.harness.key_press(Key::Escape);
    player.waits_until(|player| player.sees("(8.6.3.1)"));

    let games = folder.path().join("games").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let path = games.into_iter().find(|path| path.extension().is_some_and(|it| it == "viewscreen")).unwrap();
    player.waits_until(|_| Session::read(&path).is_ok_and(|session| !session.photos().is_empty()));
    let session = Session::read(&path).unwrap();
    assert!(session.photos().iter().all(|photo| photo.subject == Subject::PlayingArea));
    assert!(Picture::decode(session.jpeg(&session.photos()[0]).unwrap()).unwrap().width() > 900);
}

#[test]
fn names_on_a_crowded_table_never_collide() {
    let table = Layout::random(500, 40);
    let picture = render(&table, &render::Camera::default().framing(&table)).unwrap().picture;
    let (player, _webcam) = plugs_in(Player::at_home(), &picture);
    let view = player.harness.get_by_role_and_label(Role::Image, "Camera view").rect();
    let texts = player.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some(Rect::from_min_size(text.pos, text.galley.size()).shrink(1.1)),
        _ => None,
    });
    let labels: Vec<Rect> = texts.filter(|label| view.contains_rect(*label)).collect();
    assert!(10 * labels.len() >= 9 * table.discs.len(), "{} of {}", labels.len(), table.discs.len());
    for (index, label) in labels.iter().enumerate() {
        assert!(labels[..index].iter().all(|other| !other.intersects(*label)), "{label:?}");
    }
}
