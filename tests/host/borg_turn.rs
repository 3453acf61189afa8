//! A Borg turn in Assist play, from rendered frames.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use viewscreen_engine::{BorgBuild, Change, Entry, Game, Order, Sector, Side, Silent};
use viewscreen_host::demo::Demo;
use viewscreen_host::play::StoryPoint;
use viewscreen_host::watch::Watcher;
use viewscreen_host::{Deed, Host, OpenQuestion, Outcome, Preferences, Viewer};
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
    let mut truth = galaxy(r#"{ owner = "klingon", at = "Risa>Izar:3" }"#);
    table.keep_up(&truth);
    let watcher = Watcher::start(source, PieceSizes::default(), move || _ = wake.send(()));

    let mut host = host(galaxy(""));
    host.vouch_for_table();
    host.prefer(Preferences { borg_ties_by_lot: true, ..Preferences::default() });
    let cue = |host: &Host| host.view(Viewer::Screen).position.playback.cue.clone();
    while host.view(Viewer::Spectator).position.ships.is_empty() || watcher.settled().is_none() {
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
    while let (None, Some(OpenQuestion::Shown(question))) = (cue(&host), host.view(Viewer::Screen).question) {
        submit(&mut host, Viewer::Screen, Deed::Answer(question.default_answer().unwrap())).unwrap();
    }
    let battle = cue(&host).unwrap();

    let position = host.view(Viewer::Spectator).position;
    let mut points = position.latest.stories.iter().flat_map(|story| &story.points);
    assert!(points.any(|it| matches!(it, StoryPoint::Dice { roller: Side::Borg, hits_on: Some(_), .. })));
    let steps =
        host.game().entries().iter().filter_map(|it| if let Entry::Step(it) = it { Some(it) } else { None });
    assert!(steps.flat_map(|it| &it.facts).any(|it| matches!(it.change, Change::CubeActivated { .. })));
    assert_eq!(position.ships, []);

    // The camera waits for the Ship to come off, and then goes on by itself.
    assert!(battle.is_battle && position.playback.is_watched);
    let later = |minutes: u64| began.elapsed() + Duration::from_secs(60 * minutes);
    [0, 1].into_iter().for_each(|minutes| _ = host.tick(later(minutes), Some(&watcher)));
    assert_eq!(cue(&host), Some(battle.clone()));
    let (group, count) = truth.state().groups().next().unwrap();
    truth.correct(vec![Change::ShipsRemoved { group, count }], "", &mut Silent).unwrap();
    table.keep_up(&truth);
    while cue(&host) == Some(battle.clone()) {
        assert!(began.elapsed() < PATIENCE, "the Ship was never seen to go");
        host.tick(later(1), Some(&watcher));
        _ = woken.recv_timeout(Duration::from_millis(200));
    }
    let next = cue(&host).unwrap();
    submit(&mut host, Viewer::Screen, Deed::Done(next.id)).unwrap();
    assert_eq!(cue(&host), Some(next), "a Done that was meant for the battle skips nothing");
}
