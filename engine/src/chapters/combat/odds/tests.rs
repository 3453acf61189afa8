mod agreement;
mod small_print;

use super::*;
use crate::case::Case;
use crate::game::Game;
use crate::procedure::{Ask, Silent};
use crate::state::{Answer, Change};
use crate::vocabulary::Topic;

fn position(text: &str) -> (Game, Order) {
    let case = Case::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let (outcome, order) = case.run_up_to_last().unwrap();
    (outcome.game, order.unwrap())
}

fn combat_of(state: &State, order: &Order) -> Combat {
    match &order.action {
        Action::Battle(battle) => usual_battle(state, order.by, battle.at),
        Action::Invade(invade) => invade.combat(state, order.by),
        other => panic!("{} is not a Combat", other.name()),
    }
}

fn odds_of(text: &str) -> Odds {
    let (game, order) = position(text);
    game.state().odds(&order).unwrap()
}

fn duel(attackers: u16, defenders: u16) -> (Game, Order) {
    position(&format!(
        r#"players = [{{ faction = "ferengi" }}, {{ faction = "federation" }}]
        lanes = [["Izar", "Risa", 3]]
        ships = [{{ owner = "ferengi", at = "Izar>Risa:3", count = {attackers} }}, {{ owner = "federation", at = "Risa", count = {defenders} }}]
        steps = [{{ do = "battle", at = "Risa" }}]"#
    ))
}

#[test]
fn equal_sides_have_equal_exact_chances() {
    let (game, order) = duel(40, 40);
    let odds = game.state().odds(&order).unwrap();
    assert_eq!(odds.margin, None);
    assert!((odds.attacker - odds.defender).abs() < 1e-10);
    assert!((odds.attacker + odds.defender + odds.both - 1.0).abs() < 1e-9);
}

#[test]
fn a_fight_under_way_shows_its_dice_and_the_odds_from_there() {
    let (mut game, order) = duel(2, 1);
    game.play(order, &mut Silent).unwrap();
    let throw = &game.fight().unwrap().attackers[0].throws[0];
    assert_eq!([&throw.needs, &throw.working], ["5+ to hit", "Weapons 5+"]);
    game.answer(Answer::Hits(0), &mut Silent).unwrap();
    game.answer(Answer::Dice(vec![6]), &mut Silent).unwrap();

    assert_eq!(game.question().unwrap().topic, Topic::Retreat);
    let fight = game.fight().unwrap();
    assert_eq!((fight.round, fight.attackers[0].ships), (2, 1));
    let die = fight.defenders[0].last_roll[0];
    assert_eq!((die.face, die.is_hit), (Some(6), true));
    assert!((fight.odds(game.state(), Effort::Quick).unwrap().attacker - 0.4).abs() < 1e-12);
}

#[test]
fn a_correction_at_the_dice_changes_how_many_are_rolled() {
    let (mut game, order) = duel(2, 1);
    let group = game.state().groups_of(order.by).next().unwrap().0;
    game.play(order, &mut Silent).unwrap();
    game.correct(vec![Change::ShipsPlaced { group, count: 3 }], "", &mut Silent).unwrap();
    assert!(matches!(game.question().unwrap().ask, Ask::Dice { count: 5, hits_on: Some(5), .. }));
}

#[test]
fn an_optional_card_is_left_out_unless_it_is_always_used() {
    let odds = |standing: &str| {
        let (game, order) = position(&format!(
            r#"players = [{{ faction = "ferengi", advancements = ["Data: Vinculum Position"], standing = {{ "Data: Vinculum Position" = "{standing}" }} }}, {{ faction = "federation" }}]
            ships = [{{ owner = "ferengi", at = "Risa" }}, {{ owner = "federation", at = "Risa" }}]
            steps = [{{ do = "battle", at = "Risa" }}]"#
        ));
        game.state().odds(&order).unwrap()
    };
    assert!(odds("ask").left_out[0].contains("Vinculum") && odds("ask").margin.is_none());
    let always = odds("always");
    assert!(always.defender == 0.0 && (always.attacker - 2.0 / 3.0).abs() < always.margin.unwrap() * 2.0);
}

#[test]
fn a_battle_too_large_to_solve_is_sampled_less_often_and_says_so() {
    let (game, order) = duel(999, 999);
    let odds = game.state().odds(&order).unwrap();
    let margin = odds.margin.unwrap();
    assert!((margin - 0.98 / 500_f64.sqrt()).abs() < 1e-12, "500 battles of 1,998 Ships");
    assert!((odds.attacker - 0.5).abs() <= margin && (odds.defender - 0.5).abs() <= margin, "{odds:?}");
}

#[test]
fn the_solver_gives_up_within_one_large_volley() {
    let (game, order) = duel(999, 1);
    assert!(solver::solve(game.state(), &combat_of(game.state(), &order), 1_000_000).is_none());
}

#[test]
fn sampled_odds_are_within_their_margin_of_the_exact_ones() {
    let (game, order) = duel(3, 2);
    let combat = combat_of(game.state(), &order);
    let [exact, sampled] = [solver::MOST_WORK, 0].map(|work| combat_odds(game.state(), &combat, work));
    let margin = sampled.margin.unwrap();
    assert!(exact.margin.is_none() && margin < 0.022);
    for (exact, sampled) in exact.endings.iter().zip(&sampled.endings) {
        assert!((exact.chance - sampled.chance).abs() <= margin, "{exact:?} against {sampled:?}");
    }
}

#[test]
fn sampling_in_the_middle_of_a_round_counts_from_its_start() {
    let (mut game, order) = position(
        r#"players = [{ faction = "romulan" }, { faction = "federation" }]
        ships = [{ owner = "romulan", at = "Risa", count = 2 }, { owner = "federation", at = "Risa", count = 3 }]
        steps = [{ do = "battle", at = "Risa" }]"#,
    );
    let before = game.state().odds(&order).unwrap();
    game.play(order, &mut Silent).unwrap();
    game.answer(Answer::Hits(2), &mut Silent).unwrap();
    let sampled = sampler::sample_times(game.state(), &game.fight().unwrap().checkpoint, 200, 0);
    assert!((sampled.ends[End::Attacker as usize] - before.attacker).abs() < 0.1, "{sampled:?}");
}

#[test]
fn allies_in_range_give_second_odds_if_a_command_is_left_for_them() {
    let odds = |commands: u16, step: &str, enemy: &str| {
        odds_of(&format!(
            r#"dominion_war = true
            players = [{{ faction = "ferengi", commands = {commands} }}, {{ faction = "federation" }}, {{ faction = "orion" }}, {{ faction = "terran" }}]
            systems = [{{ name = "Risa", control = "orion", nodes = "C" }}]
            ships = [{{ owner = "ferengi", at = "Risa" }}, {{ owner = "federation", at = "Risa" }}, {enemy}]
            steps = [{{ do = "{step}", at = "Risa" }}]"#
        ))
    };
    let enemy = r#"{ owner = "orion", at = "Risa" }"#;
    let (game, order) = duel(2, 1);
    let battle = odds(2, "battle", enemy);
    assert!((battle.attacker - 0.4).abs() < 1e-9);
    assert!(battle.assumptions.iter().any(|it| it.contains("No Allies")));
    assert!(
        (battle.with_allies.unwrap().attacker - game.state().odds(&order).unwrap().attacker).abs() < 1e-9
    );
    assert!(odds(1, "battle", enemy).with_allies.is_none());
    assert!(odds(2, "invade", "").with_allies.is_none(), "the Federation never Invade");
}

#[test]
fn a_reroll_of_one_die_is_counted_once_a_round_when_first_strike_splits_a_side() {
    let odds = odds_of(
        r#"players = [{ faction = "andorian", advancements = ["A.I. Tactical Analysis"] }, { faction = "orion", advancements = ["Particle Cannon"] }]
        systems = [{ name = "Risa", control = "orion", nodes = "C", starbase = true }]
        ships = [{ owner = "andorian", at = "Risa" }, { owner = "orion", at = "Risa" }]
        steps = [{ do = "battle", at = "Risa" }]"#,
    );
    // The Orion Ship Hits on 4+ and the Starbase on 5+. A Hit by the Ship uses up the Re-Roll, and half stand.
    let (starbase, andorian) = (1.0 / 3.0, 1.0 / 6.0);
    let unharmed = (1.0 - starbase) / 4.0 + (1.0 - starbase * starbase) / 2.0;
    let wins = unharmed * andorian / (1.0 - unharmed * (1.0 - andorian));
    assert!(odds.margin.is_none() && (odds.attacker - wins).abs() < 1e-12, "{odds:?} against {wins}");
}
