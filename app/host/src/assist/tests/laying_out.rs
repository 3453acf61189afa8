//! Packing a game away, and laying it out again somewhere else.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use viewscreen_engine::*;
use viewscreen_markers::render::Camera;

use super::studio::{Studio, bare};
use crate::assist::{Guide, Survey, bags, is_packed, packed, pieces_to_put_back};
use crate::mirror::Mirror;

const GAME: &str = r#"
mode = "assist"
round = 4
players = [{ faction = "federation", production = 4 }, { faction = "klingon" }]
systems = [
  { name = "Earth", mm = [-200, 0], control = "federation", nodes = "PRC" },
  { name = "Izar", mm = [-200, 183], control = "federation", nodes = "P" },
  { name = "Argo", mm = [-17, 0] },
  { name = "Dakala", mm = [-17, 183] },
  { name = "Risa", mm = [166, 0] },
  { name = "Kronos", mm = [166, 212], control = "klingon", nodes = "PRC" },
  { name = "Exo III", mm = [166, -151] },
]
lanes = [["Earth", "Izar", 3], ["Earth", "Argo", 3], ["Izar", "Dakala", 3], ["Argo", "Risa", 3],
  ["Risa", "Kronos", 4], ["Risa", "Exo III", 2]]
ships = [{ owner = "federation", at = "Argo", count = 2 }, { owner = "klingon", at = "Argo>Risa:2" }]
borg = { cubes = ["Dakala"] }
"#;

fn packed_game() -> Game {
    let mut game = Case::parse(GAME).unwrap().into_game();
    game.correct(vec![packed(true)], "", &mut Silent).unwrap();
    game
}

/// Turned and shifted, with each disc 10 to 20 mm off and the lanes still reaching.
fn laid_again(old: &Layout, seed: u64) -> Layout {
    let (mut rng, mut new) = (Xoshiro256PlusPlus::seed_from_u64(seed), old.clone());
    let reaches = |it: &Layout| {
        let gap =
            |lane: &Lane| it.lane_ends(lane).map(|(a, b)| a.distance_mm(b) - it.sizes.span_mm(lane.sectors));
        it.lanes.values().all(|lane| (-2.0..6.0).contains(&gap(lane).unwrap()))
    };
    let is_off = |it: &Layout| old.discs.iter().all(|(id, mm)| mm.distance_mm(it.discs[id]) >= 10.0);
    while !is_off(&new) {
        for (id, mm) in &old.discs {
            let mut trial = new.clone();
            trial.discs.insert(*id, mm.towards(rng.random_range(0..360), rng.random_range(0.0..19.5)));
            new = if reaches(&trial) { trial } else { new };
        }
    }
    let (turn, origin) = (rng.random_range(30.0..330.0), PointMm(0, 0));
    for mm in new.discs.values_mut() {
        let degrees = f64::from(mm.1).atan2(mm.0.into()).to_degrees() + turn;
        *mm = PointMm(45, -30).towards(degrees, origin.distance_mm(*mm));
    }
    new
}

fn survey(game: &Game, table: &Layout) -> (Survey, Studio) {
    let mut studio = Studio::with(Camera { resolution: [1280, 1080], height_mm: 780.0, ..Camera::default() });
    (Guide::of(game.state()).survey(game.state(), &studio.look(&bare(table)).table), studio)
}

fn faults_of(game: &Game, table: &Layout) -> Vec<String> {
    survey(game, table).0.faults.into_iter().map(|it| it.text).collect()
}

#[test]
fn a_turned_and_shifted_table_resumes_with_no_warning() {
    for seed in 0..3 {
        let mut game = packed_game();
        let (before, table) = (game.state().clone(), laid_again(&game.state().layout(), seed));
        let (survey, mut studio) = survey(&game, &table);
        assert!(
            survey.unread.is_empty() && survey.faults.is_empty() && survey.unseen_lanes.is_empty(),
            "{survey:?}"
        );
        game.observe([survey.changes(), vec![packed(false)]].concat(), &mut Silent).unwrap();
        assert!(!is_packed(game.state()));
        assert_eq!(pieces_to_put_back(game.state()), pieces_to_put_back(&before));
        for (id, mm) in before.layout().discs {
            assert!(mm.distance_mm(game.state().system_mm(id).unwrap()) < 35.0, "the map keeps its bearings");
        }

        let (mut mirror, entries) = (Mirror::new(&game), game.entries().len());
        studio.anchor(&mirror.take_anchors().unwrap());
        for _ in 0..5 {
            let sight = studio.look(&bare(&table));
            assert!(sight.is_anchored);
            mirror.keep_up(&mut game, &sight, &mut Silent).unwrap();
            assert_eq!(mirror.notices().collect::<Vec<_>>(), [] as [&crate::mirror::TableNotice; 0]);
        }
        assert_eq!(game.entries().len(), entries);
    }
}

#[test]
fn one_wrong_lane_is_caught() {
    let game = packed_game();
    let [argo, dakala, izar, risa, exo] = ["Argo", "Dakala", "Izar", "Risa", "Exo III"].map(SystemId::new);
    let id_at = |system| game.state().lanes_at(system).next().unwrap().0;

    let mut misplaced = game.state().layout();
    misplaced.lanes.insert(id_at(dakala), Lane { from: argo, to: Some(dakala), sectors: 3, degrees: 90 });
    let faults = faults_of(&game, &laid_again(&misplaced, 4));
    assert!(faults.iter().all(|it| it.contains("Dakala")), "{faults:?}");
    assert!(faults.iter().any(|it| it.starts_with("No lane joined") && it.contains("Argo")), "{faults:?}");
    assert!(faults.len() == 1 || faults[0].contains(izar.as_str()), "{faults:?}");

    let mut too_long = game.state().layout();
    too_long.lanes.entry(id_at(exo)).and_modify(|lane| lane.sectors = 3);
    too_long.discs.insert(exo, too_long.discs[&risa].towards(270, 183.0));
    let faults = faults_of(&game, &laid_again(&too_long, 5));
    assert_eq!(faults, ["The lane from Risa to Exo III had 2 Sectors, and this one has 3."]);
}

#[test]
fn the_next_ghost_lies_a_lane_from_the_disc_before_it() {
    let game = packed_game();
    let (guide, mut table) = (Guide::of(game.state()), laid_again(&game.state().layout(), 6));
    let real = table.clone();
    table.discs.retain(|id, _| guide.layings[..3].iter().any(|it| it.system == *id));
    table.lanes.retain(|_, lane| {
        table.discs.contains_key(&lane.from) && table.discs.contains_key(&lane.to.unwrap())
    });
    let (survey, next) = (survey(&game, &table).0, &guide.layings[3]);
    assert_eq!((survey.unread[0], survey.unread.len(), survey.faults.len()), (next.system, 4, 0));
    for other in table.discs.keys() {
        let [ghost, laid] =
            [&survey.layout, &real].map(|it| it.discs[other].distance_mm(it.discs[&next.system]));
        assert!((ghost - laid).abs() < 45.0, "{other}: {ghost} for {laid}");
    }
}

#[test]
fn the_bags_hold_every_piece() {
    let lists = bags(packed_game().state());
    let lines = |title: &str| lists.iter().find(|it| it.title == title).unwrap().lines.join("; ");
    let own = lines("Bag of the Federation");
    assert!(own.starts_with("2 loose Ships; 2 Control Nodes; 2 Production Nodes; 1 Research Node;"), "{own}");
    assert!(own.contains("Production 4"), "{own}");
    assert_eq!(lines("Bag of the Borg"), "1 Cube");
    assert!(lines("Discs and decks").contains("7 discs and 6 Space Lanes"));
    assert!(!lines("Discs and decks").contains("Dakala"));
}
