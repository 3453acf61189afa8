//! The Borg turn, one cue at a time.

use std::sync::Arc;

use viewscreen_engine::{Answer, Change, Deck, Sector, Topic};
use viewscreen_host::play::{Cue, StoryPoint};
use viewscreen_host::{Deed, Host, Viewer};

use crate::{game, host, seat, submit};

const HOMEWARD: &str = "Move: Target [Home System] (2)";

/// Players draw the Command cards.
fn table(more: &str) -> Host {
    let mut host = host(game(&format!(
        r#"
        turn = "borg"
        players = [{{ faction = "federation" }}, {{ faction = "klingon" }}]
        lanes = [["Izar", "Argo", 2], ["Argo", "Dakala", 4], ["Dakala", "Earth", 3], ["Risa", "Kronos", 2]]
        {more}
        "#
    )));
    let mut config = host.game().state().config().clone();
    config.table_decks.insert(Deck::Borg);
    act(&mut host, Deed::Correct(vec![Change::Configured(Box::new(config))]));
    host
}

fn act(host: &mut Host, deed: Deed) {
    submit(host, Viewer::Screen, deed).unwrap();
}

fn shown(host: &Host) -> Option<Arc<Cue>> {
    host.view(Viewer::Spectator).position.playback.cue.clone()
}

/// Answers questions until a cue is on show or the turn is over.
fn next_cue(host: &mut Host) -> Option<Arc<Cue>> {
    while let (None, Some(question)) = (shown(host), host.game().question()) {
        let card = (question.topic == Topic::BorgCommand).then(|| Answer::Draw(HOMEWARD.into()));
        let deed = card.or(question.default_answer()).map_or(Deed::LeaveToChance, Deed::Answer);
        act(host, deed);
    }
    shown(host)
}

fn whole_turn(host: &mut Host) -> Vec<Arc<Cue>> {
    act(host, Deed::RunBorgTurn);
    std::iter::from_fn(|| next_cue(host).inspect(|cue| act(host, Deed::Done(cue.id)))).collect()
}

fn at(system: &str) -> Sector {
    Sector::System(system.into())
}

#[test]
fn the_next_cube_waits_until_the_last_move_is_done() {
    let mut host = table(r#"borg = { cubes = ["Izar", "Risa"] }"#);
    act(&mut host, Deed::RunBorgTurn);
    let first = next_cue(&mut host).unwrap();
    assert_eq!(first.tasks, ["Move the Cube from Izar to Dakala."]);
    assert_eq!((first.journeys[0].path[0], first.places.as_slice()), (at("Izar"), &[at("Dakala")][..]));
    assert!(matches!(&first.points[0], StoryPoint::Card { title, .. } if title.contains("Home System")));
    let position = host.view(Viewer::Screen).position;
    assert!(host.game().question().is_none() && position.steps.ranked(true) == [None, None]);
    assert!(serde_json::to_string(&position.playback).unwrap().contains("from Izar to Dakala"));

    submit(&mut host, seat("klingon"), Deed::Done(first.id)).unwrap();
    let second = next_cue(&mut host).unwrap();
    assert_eq!(second.tasks, ["Move the Cube from Risa to Kronos."]);
    submit(&mut host, seat("federation"), Deed::Done(first.id)).unwrap();
    assert_eq!(shown(&host).unwrap().id, second.id, "two who press Done at once finish one cue");
    assert!(first.position.has_cube(at("Risa")) && second.position.has_cube(at("Kronos")));
}

#[test]
fn a_battle_is_one_cue_with_every_roll_and_the_losses_in_all() {
    let mut host = table(
        r#"borg = { cubes = ["Earth"] }
        systems = [{ name = "Earth", control = "federation", nodes = "PRC", starbase = true }]
        ships = [{ owner = "federation", at = "Earth", count = 3 }]"#,
    );
    let cues = whole_turn(&mut host);
    let battles: Vec<_> = cues.iter().filter(|cue| cue.is_battle).collect();
    let headings: Vec<_> = battles.iter().map(|cue| cue.heading.as_str()).collect();
    assert_eq!(headings, ["The Cube at Earth attacks the Federation.", "The Cube Invades Earth."]);
    assert_eq!(battles[0].tasks, ["Federation: take 3 Ships off Earth."]);
    assert!(battles[0].points.iter().filter(|it| matches!(it, StoryPoint::Dice { .. })).count() >= 2);
    let tasks = battles[1].tasks.join(" ");
    for piece in ["Production Node", "Research Node", "Culture Node", "Starbase", "Control Node", "Spire"] {
        assert!(tasks.contains(piece), "{piece}: {tasks}");
    }
}

#[test]
fn a_cue_outlasts_other_deeds_and_a_restart_and_goes_with_an_undo() {
    let mut host = table(r#"borg = { cubes = ["Izar"] }"#);
    act(&mut host, Deed::RunBorgTurn);
    let cue = next_cue(&mut host).unwrap();
    assert_eq!(shown(&crate::host(host.game().clone())), Some(Arc::clone(&cue)));
    act(&mut host, Deed::RollTray("klingon".into(), 2));
    assert_eq!(shown(&host), Some(Arc::clone(&cue)));

    (0..2).for_each(|_| act(&mut host, Deed::Undo));
    assert_eq!(shown(&host), None);
    act(&mut host, Deed::Redo);
    assert_eq!(shown(&host), Some(Arc::clone(&cue)));
    act(&mut host, Deed::Done(cue.id));
    assert_eq!(shown(&host), None);

    let (entries, back) = (host.game().entries().len(), host.view(Viewer::Screen).position.playback.back);
    act(&mut host, Deed::ShowCue(back.unwrap()));
    assert!(host.view(Viewer::Screen).position.playback.is_done && shown(&host) == Some(Arc::clone(&cue)));
    act(&mut host, Deed::Done(cue.id));
    assert_eq!((shown(&host), host.game().entries().len()), (None, entries));
}
