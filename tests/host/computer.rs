//! The computer in a seat.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use viewscreen_engine::{
    Answer, Bot, Change, Config, Game, Mode, Oracle, Origin, Players, Question, Skill, Stage, State,
};
use viewscreen_host::demo::scenery;
use viewscreen_host::watch::Watcher;
use viewscreen_host::{Deed, Viewer};
use viewscreen_markers::PieceSizes;
use viewscreen_markers::capture::FrameSource;
use viewscreen_markers::render::{Camera, render};
use viewscreen_rival::{Match, Rival};

use crate::twin::with_other_secrets;
use crate::{game, host, submit};

const ORDERS_PER_GAME: usize = 90;

#[test]
fn changing_what_it_cannot_see_never_changes_its_choice() {
    let (mut kinds, mut compared) = (BTreeMap::new(), 0);
    for seed in 0..3 {
        let (mut players, mut new) = (Match::new(seed), Bot::new(seed).new_game_of(3));
        new.seats
            .iter_mut()
            .zip(["federation", "vulcan", "klingon"])
            .for_each(|(seat, it)| seat.faction = it.into());
        let computers = new.seats.iter().map(|seat| (seat.faction, Skill::Hard)).collect();
        new.config = Config::default();
        new.config.computers = computers;
        let mut game = Game::new(new).unwrap();
        for _ in 0..ORDERS_PER_GAME {
            let (order, _) = players.next_order(&game).unwrap();
            let skill = game.state().config().computer(order.by).unwrap();
            let twin = with_other_secrets(&game, order.by, &mut kinds);
            let [own, other] = [&game, &twin].map(|it| Rival::of(it).decide(it.state(), order.by, skill));
            assert_eq!(own, other, "seed {seed}");
            compared += usize::from(own.is_some());
            let rival = Rival::of(&game);
            game.play(order, &mut Blind(&mut players, rival)).unwrap();
        }
    }
    assert!(compared > 2 * ORDERS_PER_GAME && kinds.len() == 3, "{compared} {kinds:?}");
}

/// Holds that each answer is the one that the seat would give from its own view alone.
struct Blind<'a>(&'a mut Match, Rival);

impl Oracle for Blind<'_> {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        if let Some(seat) = question.who.player() {
            let skill = state.config().computer(seat)?;
            assert_eq!(
                self.1.answer(state, question, skill),
                self.1.answer(&state.seen_from(seat), question, skill)
            );
        }
        self.0.answer(state, question)
    }
}

#[test]
fn a_seat_that_is_handed_over_plays_its_turn_one_instruction_at_a_time() {
    let mut host = host(game(
        r#"
        turn = "klingon"
        phase = "building"
        borg = { level = "no-borg" }
        players = [{ faction = "klingon", production = 4, culture = 1 }, { faction = "romulan" }]
        lanes = [["Kronos", "Risa", 2], ["Romulus", "Izar", 2]]
        ships = [{ owner = "klingon", at = "Risa", count = 2 }]
        "#,
    ));
    let mut config = host.game().state().config().clone();
    config.computers.insert("klingon".into(), Skill::Hard);
    submit(&mut host, Viewer::Screen, Deed::Correct(vec![Change::Configured(Box::new(config))])).unwrap();
    let mut cues = Vec::new();
    for tick in 0..100_000 {
        if !host.game().state().is_turn_of("klingon".into()) {
            break;
        }
        assert!(host.tick(Duration::from_millis(tick), None).trouble.is_none());
        if let Some(cue) = host.view(Viewer::Screen).position.playback.cue.clone() {
            let entries = host.game().entries().len();
            host.tick(Duration::from_millis(tick), None);
            assert_eq!(host.game().entries().len(), entries, "it waits for the table");
            submit(&mut host, Viewer::Screen, Deed::Done(cue.id)).unwrap();
            cues.push(format!("{cue:?}"));
        } else if let Some(question) = host.game().question() {
            let deed = question.default_answer().map_or(Deed::LeaveToChance, Deed::Answer);
            submit(&mut host, Viewer::Screen, deed).unwrap();
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(
        matches!(host.game().state().stage(), Stage::Turn(..))
            && host.game().state().is_turn_of("romulan".into())
    );
    assert!(!cues.iter().any(|it| it.contains("is_battle: false, tasks: []")), "{cues:#?}");
    assert!(cues.iter().any(|it| it.contains("Colonises Risa")), "{cues:#?}");
}

#[test]
fn in_assist_the_camera_ticks_off_each_piece_that_is_moved_for_it() {
    let mut host = host(game(
        r#"
        mode = "assist"
        turn = "klingon"
        phase = "building"
        borg = { level = "no-borg" }
        area = { rectangle = { centre = [0, 0], width_mm = 760, height_mm = 560 } }
        players = [{ faction = "klingon", production = 4, culture = 1 }, { faction = "romulan" }]
        systems = [
          { name = "Kronos", mm = [-200, 0], control = "klingon", nodes = "PRC" },
          { name = "Risa", mm = [-49, 0] },
          { name = "Romulus", mm = [250, 151], control = "romulan", nodes = "PRC" },
          { name = "Izar", mm = [250, 0] },
        ]
        lanes = [["Kronos", "Risa", 2], ["Romulus", "Izar", 2]]
        ships = [{ owner = "klingon", at = "Risa", count = 1 }]
        "#,
    ));
    let source = FrameSource::supplied();
    let watcher = Watcher::start(source.clone(), PieceSizes::default(), || {});
    let camera = Camera::default().framing(&scenery(host.game().state(), &host.game().state().layout()));
    let lay_out =
        |state: &State| source.supply(render(&scenery(state, &state.layout()), &camera).unwrap().picture);
    lay_out(host.game().state());
    host.vouch_for_table();
    let (began, mut ticked, mut laid, mut is_handed_over) = (Instant::now(), Vec::new(), None, false);
    while host.game().state().phase_of("klingon".into()) != Some(viewscreen_engine::Phase::Command) {
        assert!(began.elapsed().as_secs() < 60, "it waits on the last of {ticked:#?}");
        std::thread::sleep(Duration::from_millis(50));
        assert!(host.tick(4 * began.elapsed(), Some(&watcher)).trouble.is_none());
        let playback = host.view(Viewer::Screen).position.playback.clone();
        if !is_handed_over && host.assist().keeper().is_reading() {
            let mut config = host.game().state().config().clone();
            config.computers.insert("klingon".into(), Skill::Hard);
            submit(&mut host, Viewer::Screen, Deed::Correct(vec![Change::Configured(Box::new(config))]))
                .unwrap();
            is_handed_over = true;
        } else if let Some(cue) = playback.cue.filter(|cue| laid != Some(cue.id)) {
            assert!(playback.is_watched, "{:?}", cue.tasks);
            if watcher.latest().is_none_or(|it| !it.is_settled) {
                continue;
            }
            host.tick(4 * began.elapsed(), Some(&watcher));
            lay_out(&cue.position);
            laid = Some(cue.id);
            ticked.push(cue.tasks.join(" "));
        } else if let Some(question) = host.game().question() {
            let deed = question.default_answer().map_or(Deed::LeaveToChance, Deed::Answer);
            submit(&mut host, Viewer::Screen, deed).unwrap();
        }
    }
    let state = host.game().state();
    assert!(state.config().mode == Mode::Assist && ticked.len() >= 2, "{ticked:#?}");
    assert!(state.controls("klingon".into(), viewscreen_engine::SystemId::new("Risa")), "{ticked:#?}");
}
