//! The map, typed a line at a time.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use viewscreen_engine::{Case, Game, Resources, Sector, Silent};
use viewscreen_host::play::{MapLine, MapLineError};

fn game() -> Game {
    let players =
        r#"players = [{ faction = "federation" }, { faction = "klingon" }, { faction = "vulcan" }]"#;
    let mut game = Case::parse(players).unwrap().into_game();
    enter(&mut game, "earth 3 risa");
    game
}

#[track_caller]
fn enter(game: &mut Game, typed: &str) -> String {
    let line = MapLine::read(game.state(), typed).unwrap();
    if !line.changes.is_empty() {
        game.correct(line.changes, "", &mut Silent).unwrap();
    }
    line.reading.join(". ")
}

#[test]
fn one_line_lays_a_run_of_lanes_and_discs_by_the_starts_of_their_names() {
    let mut game = game();
    assert_eq!(
        enter(&mut game, "Ris 2 rura pe 4 murasaki 3 Qo'noS"),
        "New disc: Rura Penthe. A lane of 2 from Risa to Rura Penthe. New disc: Murasaki 312. \
         A lane of 4 from Rura Penthe to Murasaki 312. A lane of 3 from Murasaki 312 to Kronos"
    );
    assert_eq!(Vec::from_iter(game.state().lanes().map(|it| it.1.sectors)), [3, 2, 4, 3]);
}

#[test]
fn a_number_in_a_name_is_no_length() {
    assert!(
        enter(&mut game(), "murasaki 312 2 pallas 14")
            .ends_with("A lane of 2 from Murasaki 312 to Pallas 14")
    );
}

#[test]
fn a_lane_typed_again_is_corrected_and_an_open_one_is_attached() {
    let mut game = game();
    for typed in ["risa 4 earth", "risa 2", "izar 2 risa"] {
        enter(&mut game, typed);
    }
    let lanes = game.state().lanes().map(|(_, it)| format!("{} {} {}", it.from, it.sectors, it.to.unwrap()));
    assert_eq!(Vec::from_iter(lanes), ["Earth 4 Risa", "Risa 2 Izar"]);
}

#[test]
fn the_ways_of_saying_one_thing_agree() {
    for same in [
        ["2 klingon ships risa", "risa 2 kli", "Klingons 2 ships at Risa", "RISA, 2 klingon"],
        [
            "risa fed PPC",
            "fed risa 2p 1c",
            "risa federation: p, c, p",
            "risa fed 2 production nodes and culture",
        ],
    ] {
        let lines = same.map(|typed| MapLine::read(game().state(), typed).unwrap());
        assert!(!lines[0].changes.is_empty() && lines.iter().all(|it| *it == lines[0]), "{lines:#?}");
    }
}

#[test]
fn ships_do_not_take_control_and_a_colony_does() {
    let (mut game, risa) = (game(), Sector::System("Risa".into()));
    enter(&mut game, "2 klingon ships risa");
    assert_eq!(game.state().system_at(risa).unwrap().control, None);
    enter(&mut game, "risa fed PC starbase 3 ships");
    let (state, system) = (game.state(), game.state().system_at(risa).unwrap());
    assert_eq!((system.control, system.nodes), (Some("federation".into()), Resources::new(1, 0, 1)));
    assert_eq!(system.starbase.unwrap().by, system.control);
    assert_eq!(["klingon", "federation"].map(|it| state.ships_in(it.into(), risa)), [2, 3]);
    assert_eq!(enter(&mut game, "risa empty"), "Risa: Empty");
}

#[test]
fn a_name_that_is_a_planet_and_a_player_is_whichever_makes_sense() {
    let mut game = game();
    assert!(enter(&mut game, "risa 2 vulcan").ends_with("A lane of 2 from Risa to Vulcan"));
    assert_eq!(enter(&mut game, "risa 2 vulcan ships"), "Risa: Vulcans: 2 Ships");
    assert!(enter(&mut game, "vulcan vulcan R").starts_with("Vulcan: Control: Vulcans"));
}

#[test]
fn a_sector_of_a_lane_is_counted_from_the_end_named_first() {
    let mut game = game();
    enter(&mut game, "cube risa earth 1");
    let lane = game.state().lanes().next().unwrap().0;
    assert_eq!(Vec::from_iter(game.state().cubes()), [Sector::Lane(lane, 3)]);
    enter(&mut game, "remove earth risa");
    assert_eq!((game.state().cubes().count(), game.state().lanes().count()), (0, 0));
}

#[test]
fn what_is_not_said_is_asked_for_and_never_guessed() {
    for (typed, error) in [
        ("earth izar", MapLineError::NoLength),
        ("earth 5 izar", MapLineError::NoLength),
        ("earth 3 earth", MapLineError::Loop),
        ("2 ships risa", MapLineError::NoOwner),
        ("2 klingon ships", MapLineError::NoPlace),
        ("pulsar fed", MapLineError::NoPlanet),
        ("cube earth risa 4", MapLineError::NoSector(3)),
        ("earth 3 xyzzy", MapLineError::UnknownWord("xyzzy".into())),
        ("remove izar", MapLineError::NotOnMap("Izar".into())),
    ] {
        assert_eq!(MapLine::read(game().state(), typed), Err(error), "{typed}");
    }
}

#[test]
fn the_last_name_completes() {
    let found = MapLine::completions(game().state(), "earth 3 sig");
    assert_eq!(found[0], ("Sigma Tama IV".into(), "earth 3 Sigma Tama IV ".to_owned()));
    assert_eq!(found[1].0.as_str(), "Sigma Draconis");
}

#[test]
fn any_line_that_is_understood_can_be_entered_and_then_changes_nothing_more() {
    let words = "earth risa iz vulcan pulsar fed kli 0 1 2 3 4 99999 ships cube PC r starbase spire civ empty remove é";
    let (words, mut rng) = (Vec::from_iter(words.split(' ')), StdRng::seed_from_u64(18));
    let (mut game, mut entered) = (game(), 0);
    for _ in 0..1_500 {
        let typed =
            Vec::from_iter((0..rng.random_range(0..5)).map(|_| *words.choose(&mut rng).unwrap())).join(" ");
        MapLine::completions(game.state(), &typed);
        if MapLine::read(game.state(), &typed).is_ok() {
            enter(&mut game, &typed);
            entered += 1;
            let is_plain =
                !typed.contains("remove") && !typed.contains("empty") && typed.split(' ').count() < 4;
            assert!(!is_plain || MapLine::read(game.state(), &typed).unwrap().changes.is_empty(), "{typed}");
        }
    }
    assert!(entered > 100, "{entered}");
}
