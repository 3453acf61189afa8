//! Whole Borg turns on a table with positions and an edge.

use rand::SeedableRng;

use super::maps::Dice;
use crate::case::Case;
use crate::chapters::Order;
use crate::chapters::borg::activation::Activate;
use crate::chapters::borg::building::BorgBuild;
use crate::chapters::borg::threat::Threat;
use crate::game::{Game, Waiting};
use crate::procedure::{Chance, Silent};
use crate::state::{Change, Phase, Stage, State};
use crate::vocabulary::{Area, Side, SystemId, Topic};

const START: &str = r#"
    players = [{ faction = "federation" }, { faction = "klingon" }, { faction = "romulan" }]
    systems = [
        { name = "Transwarp Hub", mm = [0, 0] },
        { name = "Earth", control = "federation", nodes = "PRC", starbase = true, mm = [400, 0] },
        { name = "Romulus", control = "romulan", nodes = "PRC", mm = [-200, 346] },
        { name = "Kronos", control = "klingon", nodes = "PRC", mm = [-200, -346] },
    ]
    borg = { cubes = ["Transwarp Hub"] }"#;

fn play(game: &mut Game, order: Order, chance: &mut Chance<Dice>) {
    game.play(order, chance).unwrap();
    while let Some(Waiting::Question(question)) = game.waiting() {
        let is_tie = question.topic == Topic::BorgTie;
        let answer = if is_tie { chance.throw(question) } else { question.default_answer() };
        game.answer(answer.unwrap(), chance).unwrap();
    }
    assert_eq!(game.waiting(), None);
}

fn check_map(state: &State, seed: u64) {
    let layout = state.layout();
    assert_eq!(layout.pieces().find_map(|piece| layout.clashes(piece).next()), None, "seed {seed}");
    for (_, lane) in state.lanes() {
        let (from, to) = layout.lane_ends(lane).unwrap();
        assert!(layout.sizes.spans(lane.sectors, from.distance_mm(to)), "seed {seed}: {lane:?}");
    }
    assert!(
        state.systems().all(|it| state.lanes_at(it.id).count() <= it.disc.lane_limit.into()),
        "seed {seed}"
    );
}

#[test]
fn every_turn_ends_with_a_legal_map_and_no_two_cubes_together() {
    let (mut swings, mut loops) = (0, 0);
    for seed in 0..super::seeds(400).end / 100 {
        let (mut game, mut chance) =
            (Case::parse(START).unwrap().into_game(), Chance::new(Dice::seed_from_u64(seed)));
        let mut config = game.state().config.clone();
        config.area = Some(if seed % 2 == 0 { Area::MAT } else { Area::TWO_MATS });
        game.correct(vec![Change::Configured(config.into())], "", &mut Silent).unwrap();
        let by = "federation".into();
        for _ in 0..12 {
            if game.state().stage == Stage::Over {
                break;
            }
            let turn = Change::StageReached(Stage::Turn(Side::Borg, Phase::Building));
            game.correct(vec![turn], "", &mut Silent).unwrap();
            play(&mut game, Order::new(by, BorgBuild {}), &mut chance);
            while game.state().stage == Stage::Turn(Side::Borg, Phase::Command) {
                let cube = game.state().waiting_cubes().next().unwrap();
                play(&mut game, Order::new(by, Activate { cube }), &mut chance);
                check_map(game.state(), seed);
            }
        }
        let mut state = State::default();
        let steps: Vec<_> = game.steps_in_effect().collect();
        for fact in steps.iter().rev().flat_map(|(_, step)| &step.facts) {
            match fact.change {
                Change::CubePlaced { at } | Change::CubeMoved { to: at, .. } => {
                    assert!(!state.has_cube(at), "seed {seed}")
                }
                Change::SystemMoved { system, mm } => {
                    let pivot = state
                        .system_mm(state.pivot_of(system).expect("only Floating Systems swing").0)
                        .unwrap();
                    assert!(
                        (pivot.distance_mm(mm) - pivot.distance_mm(state.system_mm(system).unwrap())).abs()
                            < 1.0
                    );
                    swings += 1;
                }
                Change::LaneSet { id, lane } if lane.to.is_some() && state.lane(id).is_none() => loops += 1,
                _ => {}
            }
            state.apply(&fact.change);
        }
    }
    println!("{swings} swings, {loops} Connections");
    assert!(swings > 0 && loops > 0, "{swings} swings, {loops} Connections");
}

fn chance_of(threat: &Threat, system: &str) -> f64 {
    threat.sectors.iter().find(|it| it.0 == SystemId::new(system).into()).map_or(0.0, |it| it.1)
}

#[test]
fn a_threat_counts_the_cards_not_yet_seen() {
    let case = r#"
        players = [{ faction = "federation" }, { faction = "klingon" }]
        lanes = [["Pulsar", "Argo", 2], ["Argo", "Earth", 3], ["Pulsar", "Izar", 4]]
        ships = [{ owner = "klingon", at = "Izar", count = 3, fleet = "1B" }]
        borg = { cubes = ["Pulsar"] }
        drawn = { borg = ["Polaron Field Disruption", "Move: Target [Home System] (2)"] }"#;
    let threat = Case::parse(case).unwrap().into_game().state().threats().remove(0);
    // Of 28 cards: Earth by 6 Developed and 3 Home; Argo by 3 Developed and 2 Collective; the Fleet by
    // 4 Aggression; 5 Starbase and 2 Linkage explore; 3 hold still.
    let found =
        [chance_of(&threat, "Earth"), chance_of(&threat, "Argo"), threat.groups[0].1, threat.elsewhere];
    assert_eq!(found.map(|it| (it * 28.0).round()), [9.0, 5.0, 4.0, 7.0]);
    assert!((threat.sectors.iter().map(|it| it.1).sum::<f64>() + threat.elsewhere - 1.0).abs() < 1e-9);
}

#[test]
fn a_threat_includes_the_connections_that_exploring_could_make() {
    let case = START.replace("[0, 0]", "[217, 0]");
    let threat = Case::parse(&case).unwrap().into_game().state().threats().remove(0);
    // A lane of 3 fits. It goes to Earth for 20 cards whatever the direction; with the other 6 that move,
    // one direction in three fits exactly, but Earth is not their Target.
    assert!((chance_of(&threat, "Earth") - 20.0 / 30.0 / 3.0).abs() < 1e-9, "{threat:?}");
}
