//! A Borg turn in Assist play, from rendered frames.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use viewscreen_engine::{BorgBuild, Change, Entry, Game, Order, Sector, Side};
use viewscreen_host::demo::Demo;
use viewscreen_host::play::StoryPoint;
use viewscreen_host::watch::Watcher;
use viewscreen_host::{Deed, OpenQuestion, Outcome, Viewer};
use viewscreen_markers::PieceSizes;
use viewscreen_markers::capture::FrameSource;

use crate::{game, host, submit};

/// Only a broken test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// The Klingons have a Ship next to the Cube, or none.
fn galaxy(ships: &str) -> Game {
    game(&format!(
        r#"
        mode = "assist"
        players = [{{ faction = "federation" }}, {{ faction = "klingon" }}]
        systems = [
          {{ name = "Earth", mm = [-183, -100], control = "federation", nodes = "PRC" }},
          {{ name = "Kronos", mm = [183, -100], control = "klingon", nodes = "PRC" }},
          {{ name = "Risa", mm = [0, -100] }},
          {{ name = "Izar", mm = [0, 83] }},
        ]
        lanes = [["Earth", "Risa", 3], ["Risa", "Kronos", 3], ["Risa", "Izar", 3]]
        borg = {{ cubes = ["Izar"] }}
        ships = [{ships}]
        "#
    ))
}

#[test]
fn a_cube_fights_a_ship_that_only_the_camera_has_seen() {
    let (source, (wake, woken), began) = (FrameSource::supplied(), mpsc::channel(), Instant::now());
    let mut table = Demo::start(source.clone()).unwrap();
    table.keep_up(&galaxy(r#"{ owner = "klingon", at = "Risa>Izar:3" }"#));
    let watcher = Watcher::start(source, PieceSizes::default(), move || _ = wake.send(()));

    let mut host = host(galaxy(""));
    host.vouch_for_table();
    while host.view(Viewer::Spectator).position.ships.is_empty() {
        assert!(began.elapsed() < PATIENCE, "the Ship was never seen");
        let tick = host.tick(began.elapsed(), Some(&watcher));
        assert_eq!(tick.trouble, None);
        _ = woken.recv_timeout(tick.again_after.unwrap_or(Duration::from_millis(200)));
    }

    let build = Deed::Play(Order::new("federation".into(), BorgBuild {}));
    let Ok(Outcome::NeedsGrounds(order, grounds)) = submit(&mut host, Viewer::Screen, build) else {
        panic!("the turn should rest on the picture");
    };
    assert!(grounds.sectors.contains(&Sector::System("Izar".into())));
    let checked = grounds.check.checked(host.game().state());
    submit(&mut host, Viewer::Screen, Deed::AcceptGrounds(checked, order)).unwrap();
    submit(&mut host, Viewer::Screen, Deed::RunBorgTurn).unwrap();
    while let Some(OpenQuestion::Shown(question)) = host.view(Viewer::Screen).question {
        submit(&mut host, Viewer::Screen, Deed::Answer(question.default_answer().unwrap())).unwrap();
    }

    let position = host.view(Viewer::Spectator).position;
    let mut points = position.latest.stories.iter().flat_map(|story| &story.points);
    assert!(points.any(|it| matches!(it, StoryPoint::Dice { roller: Side::Borg, hits_on: Some(_), .. })));
    let steps =
        host.game().entries().iter().filter_map(|it| if let Entry::Step(it) = it { Some(it) } else { None });
    assert!(steps.flat_map(|it| &it.facts).any(|it| matches!(it.change, Change::CubeActivated { .. })));
    assert_eq!(position.ships, []);
}
