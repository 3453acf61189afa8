//! Assist play gives Referee's move, however wrong the stale Sectors are.

use rand::RngExt;

use super::maps::{Sample, sample, scatter};
use super::seeds;
use crate::case::Case;
use crate::chapters::Order;
use crate::chapters::borg::activation::Activate;
use crate::chapters::borg::plan::Plan;
use crate::procedure::{Ask, Silent};
use crate::state::{Answer, Change, Group, State, Value};
use crate::vocabulary::{LaneId, Sector, SystemId, Topic};

fn copy_pieces(from: &State, to: &mut State, at: Sector) {
    to.ships.retain(|group, _| group.at != at);
    to.ships.extend(from.groups().filter(|(group, _)| group.at == at));
    to.systems.extend(at.system().map(|id| (id, from.systems[&id].clone())));
}

#[test]
fn checking_only_what_a_plan_rests_on_gives_the_true_move() {
    let (mut stale_count, mut asked_count) = (0, 0);
    for seed in seeds(400) {
        let Sample { state: truth, cube, heading, mut dice } = sample(seed);
        let mut record = truth.clone();
        for at in truth.sectors() {
            if dice.random_bool(0.5) {
                scatter(&mut record, at, &mut dice);
                record.apply(&Change::Doubted(vec![Value::Sector(at)]));
                stale_count += 1;
            }
        }
        let plan = loop {
            let (plan, stale) = record.resting_on(|it| Plan::new(it, cube, heading).consulted(it));
            let Some(&Value::Sector(nearest)) = stale.first() else { break plan };
            copy_pieces(&truth, &mut record, nearest);
            record.apply(&Change::Confirmed(vec![Value::Sector(nearest)]));
            asked_count += 1;
        };
        let true_plan = Plan::new(&truth, cube, heading);
        assert_eq!((plan.step, &plan.stops), (true_plan.step, &true_plan.stops), "seed {seed}");
    }
    println!("{asked_count} of {stale_count} stale Sectors were checked");
    assert!(asked_count * 3 < stale_count, "{asked_count} of {stale_count}");
}

#[test]
fn an_activation_draws_its_card_before_asking_about_the_way() {
    let case = r#"
        mode = "assist"
        players = [{ faction = "federation" }, { faction = "klingon" }]
        lanes = [["Pulsar", "Argo", 2], ["Argo", "Earth", 3], ["Pulsar", "Izar", 4]]
        borg = { cubes = ["Pulsar"] }"#;
    let mut game = Case::parse(case).unwrap().into_game();
    let [pulsar, argo, izar] = ["Pulsar", "Argo", "Izar"].map(|it| Sector::from(SystemId::new(it)));
    game.observe(vec![Change::Doubted(vec![Value::Sector(izar), Value::Sector(argo)])], &mut Silent).unwrap();
    game.play(Order::new("federation".into(), Activate { cube: pulsar }), &mut Silent).unwrap();
    game.answer(Answer::Draw("Move: Target [Home System] (2)".into()), &mut Silent).unwrap();
    assert_eq!(game.question().unwrap().ask, Ask::Check(vec![Value::Sector(argo)]));

    let ship = Change::ShipsPlaced { group: Group::loose("klingon".into(), argo), count: 1 };
    game.correct(vec![ship], "", &mut Silent).unwrap();
    game.answer(Answer::Confirm, &mut Silent).unwrap();
    assert_eq!(game.question().unwrap().topic, Topic::LaneLength, "blocked, so it explores");
}

#[test]
fn a_stale_sector_that_seems_empty_is_checked_before_the_activation_ends() {
    let case = r#"
        mode = "assist"
        players = [{ faction = "federation" }, { faction = "klingon" }]
        lanes = [["Pulsar", "Argo", 2], ["Argo", "Izar", 2], ["Izar", "Earth", 2], ["Izar", "Risa", 2]]
        borg = { cubes = ["Pulsar", "Dakala"], reshuffles = 1 }"#;
    let mut game = Case::parse(case).unwrap().into_game();
    let (cube, beside) = (SystemId::new("Pulsar").into(), Value::Sector(Sector::Lane(LaneId(4), 1)));
    game.observe(vec![Change::Doubted(vec![beside])], &mut Silent).unwrap();
    game.play(Order::new("federation".into(), Activate { cube }), &mut Silent).unwrap();
    game.answer(Answer::Draw("Move: Target [Home System] (2)".into()), &mut Silent).unwrap();
    assert!(game.state().has_cube(SystemId::new("Izar").into()));
    assert_eq!(game.question().unwrap().ask, Ask::Check(vec![beside]));
}
