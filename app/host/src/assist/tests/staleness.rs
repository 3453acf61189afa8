//! What becomes stale, and when.

use std::sync::Arc;

use viewscreen_engine::*;
use viewscreen_markers::render::Camera;

use super::studio::{Studio, dressed};
use crate::assist::{Contents, Keeper, Resumption, confirmation, join_in_progress, to_referee};

const GAME: &str = r#"
mode = "assist"
players = [{ faction = "federation" }, { faction = "klingon" }]
systems = [
  { name = "Earth", mm = [-183, 0], control = "federation", nodes = "PRC" },
  { name = "Risa", mm = [0, 0] },
  { name = "Kronos", mm = [183, 0], control = "klingon", nodes = "PRC" },
]
lanes = [["Earth", "Risa", 3], ["Risa", "Kronos", 3]]
ships = [{ owner = "federation", at = "Earth", count = 3 }, { owner = "klingon", at = "Kronos", count = 3 }]
"#;

fn game() -> Game {
    Case::parse(GAME).unwrap().into_game()
}

fn stale_sectors(game: &Game) -> Vec<Sector> {
    game.state().sectors().filter(|&at| !game.state().is_known(Value::Sector(at))).collect()
}

fn income() -> Order {
    Order::new("federation".into(), Recharge {})
}

#[test]
fn what_players_confirmed_stays_known_until_it_looks_different() {
    let (mut game, mut table) = (game(), game());
    let mut studio = Studio::with(Camera { resolution: [1024, 600], height_mm: 620.0, ..Camera::default() });
    let mut keeper = Keeper::new(&game);
    studio.anchor_to(game.state());
    // As if the reader could make nothing of the pieces.
    let mut look = |table: &Game| {
        let mut sight = Arc::unwrap_or_clone(studio.look(&dressed(table.state())));
        sight.table.certainties.clear();
        Arc::new(sight)
    };
    keeper.accept_table(game.state(), Some(&look(&table)));

    let at = Sector::Lane(game.state().lanes().next().unwrap().0, 2);
    let arrival = Change::ShipsPlaced { group: Group::loose("klingon".into(), at), count: 1 };
    table.correct(vec![arrival], "", &mut Silent).unwrap();
    let (sight, entries) = (look(&table), game.entries().len());
    keeper.prepare(&mut game, &income(), Some(&sight), &mut Silent).unwrap();
    assert_eq!((stale_sectors(&game), game.entries().len()), (vec![at], entries), "doubts make no entry");

    let checked = [Contents::of(table.state(), at)];
    keeper.offer(game.state(), &checked, Some(&sight));
    game.correct(confirmation(game.state(), &checked, &[]), "", &mut Silent).unwrap();
    keeper.prepare(&mut game, &income(), Some(&look(&table)), &mut Silent).unwrap();
    assert_eq!((stale_sectors(&game), game.entries().len()), (vec![], entries + 1));

    keeper.prepare(&mut game, &income(), None, &mut Silent).unwrap();
    assert_eq!(stale_sectors(&game).len(), 9, "a camera that has failed vouches for nothing");
}

#[test]
fn income_checks_every_stale_planet_and_no_lane() {
    let (mut game, risa) = (game(), Sector::System("Risa".into()));
    Keeper::new(&game).prepare(&mut game, &income(), None, &mut Silent).unwrap();
    game.play(income(), &mut Silent).unwrap();
    let Ask::Check(values) = &game.question().unwrap().ask else { panic!("no check") };
    assert!(
        values.len() == 4 && values.contains(&Value::Map) && values.contains(&Value::Sector(risa)),
        "{values:?}"
    );

    let mut colony = Contents::of(game.state(), risa);
    let system = colony.system.as_mut().unwrap();
    (system.control, system.nodes) = (Some("klingon".into()), Resources::new(0, 0, 1));
    game.correct(confirmation(game.state(), &[colony], &[]), "", &mut Silent).unwrap();
    let culture = game.state().counter("klingon".into(), Counter::Culture);
    game.answer(Answer::Confirm, &mut Silent).unwrap();
    assert_eq!(game.state().counter("klingon".into(), Counter::Culture), culture + 2);
    assert_eq!(Game::from_entries(game.entries().to_vec()).unwrap().state(), game.state());
}

#[test]
fn an_untracked_counter_is_doubted_again_after_it_was_checked() {
    let (mut game, production) = (game(), Value::Counter("klingon".into(), Counter::Production));
    let mut config = game.state().config().clone();
    config.untracked.insert(Tracked::Resources);
    game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
    let mut keeper = Keeper::new(&game);
    for _ in 0..2 {
        keeper.note_turns();
        keeper.keep_up(&mut game);
        assert!(!game.state().is_known(production) && game.state().is_known(Value::Cards("klingon".into())));
        game.correct(vec![Change::Confirmed(vec![production])], "", &mut Silent).unwrap();
        keeper.keep_up(&mut game);
        assert!(game.state().is_known(production));
    }
}

#[test]
fn a_game_joined_in_progress_can_go_to_the_referee_in_mid_round() {
    let (mut game, klingon, federation) = (game(), FactionId::new("klingon"), FactionId::new("federation"));
    game.correct(join_in_progress(game.state(), 5), "", &mut Silent).unwrap();
    assert_eq!((game.state().round(), stale_sectors(&game).len()), (5, 9));

    let resumption =
        Resumption { stage: Stage::Turn(klingon.into(), Phase::Command), played: [Side::Borg].into() };
    game.correct(to_referee(game.state(), game.state().config().clone(), &resumption), "", &mut Silent)
        .unwrap();
    assert_eq!((game.state().unknown().count(), game.state().config().mode), (0, Mode::Referee));
    game.play(Order::new(klingon, EndTurn {}), &mut Silent).unwrap();
    assert_eq!(game.state().stage(), Stage::Turn(federation.into(), Phase::Building));
}

#[test]
fn the_fall_of_a_home_system_needs_no_check_of_its_colonies() {
    let case = r#"
        mode = "assist"
        players = [{ faction = "federation" }, { faction = "klingon" }]
        systems = [{ name = "Earth", control = "federation" }, { name = "Risa", control = "federation", nodes = "C" }]
        lanes = [["Earth", "Risa", 3]]
        borg = { cubes = ["Earth"] }"#;
    let (mut game, risa) = (Case::parse(case).unwrap().into_game(), Sector::System("Risa".into()));
    game.doubt([Value::Sector(risa)]);
    game.play(Order::new("klingon".into(), Activate { cube: Sector::System("Earth".into()) }), &mut Silent)
        .unwrap();
    while let Some(Question { ask, who, .. }) = game.question() {
        let answer = match ask {
            Ask::Draw { .. } => Answer::Draw("Assimilation: Expedited".into()),
            Ask::Dice { count, .. } => {
                Answer::Dice(vec![if *who == Side::Borg { 6 } else { 1 }; usize::from(*count)])
            }
            Ask::Choice(choices) => Answer::Choice(choices[0].key.clone()),
            other => panic!("{other:?}"),
        };
        game.answer(answer, &mut Silent).unwrap();
    }
    let lines: Vec<String> =
        (0..game.entries().len()).flat_map(|it| game.lines(it)).map(|it| it.text).collect();
    assert!(
        lines.iter().any(|it| it.starts_with("Replace every Control Node of the Federation")),
        "{lines:?}"
    );
    assert!(
        !lines.iter().any(|it| it.contains("off Risa")),
        "no figure comes from a stale System: {lines:?}"
    );
    assert_eq!(stale_sectors(&game), [risa]);
}

#[test]
fn an_open_lane_that_a_cube_leaves_is_checked_and_taken_off() {
    let case = r#"
        mode = "assist"
        players = [{ faction = "federation" }, { faction = "klingon" }]
        lanes = [["Earth", "Argo", 3], ["Argo", "Risa", 3]]
        open_lanes = [{ id = 7, from = "Risa", sectors = 4, degrees = 90 }]
        borg = { cubes = ["Risa>#7:1"] }"#;
    let mut game = Case::parse(case).unwrap().into_game();
    let cube = game.state().cubes().next().unwrap();
    let Sector::Lane(lane, _) = cube else { panic!("{cube:?}") };
    let far_end = Value::Sector(Sector::Lane(lane, 4));
    game.doubt([far_end]);
    game.play(Order::new("klingon".into(), Activate { cube }), &mut Silent).unwrap();
    game.answer(Answer::Draw("Move: Target [Home System] (2)".into()), &mut Silent).unwrap();
    assert_eq!(game.question().unwrap().ask, Ask::Check(vec![far_end]));
    game.answer(Answer::Confirm, &mut Silent).unwrap();
    assert_eq!(game.state().lane(lane), None);
}
