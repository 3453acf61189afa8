//! Photos, close-ups, the watcher's thread and the demo.

use std::sync::mpsc;
use std::time::Duration;

use viewscreen_engine::*;
use viewscreen_host::demo::{self, Demo, Hint};
use viewscreen_host::mirror::Mirror;
use viewscreen_host::store::Subject;
use viewscreen_host::watch::{Watcher, point_mm};
use viewscreen_markers::capture::FrameSource;
use viewscreen_markers::print::{DiscFace, TEST_MARKERS};
use viewscreen_markers::render::{self, DiscLook, Hull, LaidDisc, Piece, PieceShape};
use viewscreen_markers::{Picture, PieceSizes};

use crate::rig::{OPENING, Rig, game_of, id};

#[test]
fn a_ship_changes_its_sectors_picture_and_the_light_does_not() {
    let mut rig = Rig::referee();
    let (layout, before) = (rig.state().layout(), rig.sight.clone().unwrap());
    let [risa, izar] = ["Risa", "Izar"].map(|it| before.patch(&layout, id(it).into()).unwrap());
    assert!(rig.follower.note_change(&before));

    rig.camera.exposure = 0.6;
    rig.wait(2.0);
    assert!(!rig.follower.note_change(rig.sight.as_ref().unwrap()));

    let ship = Piece {
        shape: PieceShape::Ship(Hull::Saucer),
        at_mm: [255.0, -20.0],
        turn_deg: 0.0,
        colour: [200, 40, 40],
    };
    rig.wait_with(2.0, |table| table.pieces.push(ship));
    let after = rig.sight.clone().unwrap();
    assert!(rig.follower.note_change(&after));
    assert_eq!((after.has_changed(&risa), after.has_changed(&izar)), (true, false));
}

#[test]
fn the_demo_explores_through_the_watchers_thread() {
    let (mut game, source, (wake, woken)) = (demo::game().unwrap(), FrameSource::supplied(), mpsc::channel());
    let (mut table, mut mirror) = (Demo::start(source.clone()).unwrap(), Mirror::of_known_table(&game));
    let watcher = Watcher::start(source, PieceSizes::default(), move || _ = wake.send(()));
    watcher.configure(
        PieceSizes::default(),
        game.state().config().area,
        &[Subject::PlayingArea, Subject::Consoles],
    );
    watcher.anchor(mirror.take_anchors().unwrap());
    let mut watch_until = |game: &mut Game, is_over: &dyn Fn(&Game) -> bool| {
        table.keep_up(game);
        while !is_over(game) {
            woken.recv_timeout(Duration::from_secs(120)).unwrap();
            watcher.latest().into_iter().for_each(|sight| mirror.keep_up(game, &sight, &mut Silent).unwrap());
            assert_eq!(mirror.notices().next(), None);
        }
    };
    watch_until(&mut game, &|_| watcher.settled().is_some());
    assert!(Hint::ALL.iter().all(|hint| !hint.is_done_in(&game)));
    let mut photos = watcher.take_photos();
    assert_eq!((photos[0].0, photos[1].0), (Subject::PlayingArea, Subject::Consoles));
    let photo = Picture::decode(photos.remove(0).2).unwrap();
    assert!(photo.width() > 900 && photo.width().abs_diff(photo.height()) < 2, "{photo:?}");

    let smaller = Area::Rectangle { centre: PointMm(0, 0), width_mm: 900, height_mm: 900 };
    watcher.configure(PieceSizes::default(), Some(smaller), &[Subject::PlayingArea]);
    watch_until(&mut game, &|_| watcher.overhead().is_some_and(|it| it.corners[0] == PointMm(-475, -475)));
    assert!(watcher.take_photos().is_empty(), "a new Playing Area is no change to the table");

    let (risa, explore) = (Sector::System(id("Risa")), Some(Explore::NewLane));
    let exit = ExitWarp { from: risa, to: risa, fleet: None, warp: None, explore };
    game.play(Order::new("federation".into(), exit), &mut Silent).unwrap();
    game.answer(Answer::Dice(vec![3]), &mut Silent).unwrap();
    watch_until(&mut game, &|game| Hint::Explore.is_done_in(game));
    assert!(!watcher.take_photos().is_empty());
}

#[test]
fn the_test_sheet_stakes_out_a_playing_area_square_to_the_map() {
    let mut rig = Rig::unseen(game_of(OPENING, |_| ()));
    rig.camera.roll_deg = 8.0;
    let places = [[-330.0, -200.0], [330.0, -200.0], [330.0, 200.0], [-330.0, 200.0], [20.0, 0.0]];
    let card = |(marker, centre_mm)| LaidDisc {
        face: DiscFace::blank(marker),
        centre_mm,
        turn_deg: 0.0,
        look: DiscLook::Printed,
    };
    let cards = render::Layout {
        discs: TEST_MARKERS.into_iter().zip(places).map(card).collect(),
        ..Default::default()
    };
    rig.wait_with(1.0, |table| *table = cards.clone());
    let (area, anchors) = rig.sight.as_ref().unwrap().area_of_test_sheet().unwrap();
    let Area::Rectangle { width_mm, height_mm, .. } = area else { unreachable!() };
    assert!(width_mm.abs_diff(730) < 12 && height_mm.abs_diff(470) < 12, "{area:?}");

    rig.follower.anchor(&anchors);
    rig.wait_with(0.5, |table| *table = cards);
    let corner = rig.sight.as_ref().unwrap().table.disc(TEST_MARKERS[0]).unwrap().mm;
    assert!(point_mm(corner).distance_mm(PointMm(-330, -200)) < 8.0, "{corner:?}");
    assert_eq!(rig.notices(), []);
}

#[test]
fn a_photo_of_a_full_table_is_small() {
    let picture = Picture::decode(include_bytes!("../fixtures/traced/overhead-matte.jpg")).unwrap();
    let sight = viewscreen_host::watch::Follower::new(PieceSizes::default()).see(picture, Duration::ZERO);
    let jpeg = sight.overhead(Some(Area::MAT)).unwrap().to_jpeg().unwrap();
    assert!(jpeg.len() < 150_000, "{} bytes", jpeg.len());
}
