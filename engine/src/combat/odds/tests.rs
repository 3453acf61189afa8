use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::{Answer, Case, Catalogue, Game, Silent};

fn position(text: &str) -> (Game, Order) {
    let case = Case::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let (outcome, order) = case.run_up_to_last().unwrap();
    (outcome.game, order.unwrap())
}

fn duel(attackers: u16, defenders: u16) -> (Game, Order) {
    position(&format!(
        r#"players = [{{ faction = "ferengi" }}, {{ faction = "federation" }}]
        lanes = [["Izar", "Risa", 3]]
        ships = [{{ owner = "ferengi", at = "Izar>Risa:3", count = {attackers} }}, {{ owner = "federation", at = "Risa", count = {defenders} }}]
        steps = [{{ do = "battle", at = "Risa" }}]"#
    ))
}

/// A battle, Invasion, Cube or World, with any cards that act unasked.
fn random_case(seed: u64) -> String {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let catalogue = Catalogue::built_in();
    let factions = ["klingon", "romulan", "cardassian", "andorian", "orion", "terran", "ferengi"];
    let seated: Vec<&str> = factions.sample(rng, 3).copied().collect();
    let mut cards: Vec<&str> = (catalogue.cards().iter())
        .filter(|card| {
            card.cost.is_some() && !card.starting && card.combat.iter().any(|it| !it.is_optional())
        })
        .map(|card| card.id.as_str())
        .collect();
    let mut text = format!("rules = {:?}\n", ["ucr", "official"].choose(rng).unwrap());
    let (kind, at) = (seed % 5, *["Risa", "Mutara Nebula", "The Briar Patch", "Risa"].choose(rng).unwrap());
    let at = if kind >= 3 { "Risa" } else { at };
    text += &format!("lanes = [[\"Izar\", {at:?}, 3], [\"Argo\", {at:?}, 3]]\n");
    text += &format!("steps = [{{ do = {:?}, at = {at:?} }}]\n", if kind < 3 { "battle" } else { "invade" });
    text += &match kind {
        0 | 1 if at == "Risa" => {
            format!(
                "systems = [{{ name = \"Risa\", control = {:?}, nodes = \"C\", starbase = true }}]\n",
                seated[1]
            )
        }
        2 => format!("borg = {{ cubes = [{at:?}] }}\n"),
        3 => format!("systems = [{{ name = \"Risa\", control = {:?}, nodes = \"PRC\" }}]\n", seated[1]),
        4 if seed.is_multiple_of(2) => "systems = [{ name = \"Risa\", spire = 1 }]\n".to_owned(),
        4 => "systems = [{ name = \"Risa\", civilisation = 1, nodes = \"PR\" }]\n".to_owned(),
        _ => String::new(),
    };
    for faction in &seated {
        let held: Vec<&str> = (0..5).map(|_| cards.swap_remove(rng.random_range(0..cards.len()))).collect();
        let (weapons, shields) = (rng.random_range(0..3), rng.random_range(0..2));
        text += &format!(
            "[[players]]\nfaction = {faction:?}\nweapons = {weapons}\nshields = {shields}\nadvancements = {held:?}\n"
        );
    }
    let from = if kind < 3 { format!("Izar>{at}:3") } else { at.to_owned() };
    let posts = match kind {
        0 => vec![(seated[0], from), (seated[1], at.to_owned())],
        1 => vec![(seated[0], from), (seated[1], at.to_owned()), (seated[2], at.to_owned())],
        _ => vec![(seated[0], from)],
    };
    for (owner, at) in posts {
        let loose = rng.random_range(1..4) + if kind == 2 { 6 } else { 0 };
        text += &format!("[[ships]]\nowner = {owner:?}\nat = {at:?}\ncount = {loose}\n");
        if let Some(side) = [None, Some("1A"), Some("2A"), Some("3A")].choose(rng).unwrap() {
            text += &format!("[[ships]]\nowner = {owner:?}\nat = {at:?}\ncount = 3\nfleet = {side:?}\n");
        }
    }
    text
}

/// `ODDS_SCALE=10` fights ten times as many positions, each ten times as often.
#[test]
fn fights_with_default_choices_agree_with_the_odds() {
    let scale: u32 = std::env::var("ODDS_SCALE").map_or(1, |it| it.parse().unwrap());
    let samples = 150 * scale;
    for seed in 0..u64::from(15 * scale) {
        let text = random_case(seed);
        let (game, order) = position(&text);
        let combat = match &order.action {
            Action::Battle(battle) => usual_battle(game.state(), order.by, battle.at),
            Action::Invade(invade) => invade.combat(game.state(), order.by),
            _ => unreachable!(),
        };
        let exact = solver::solve(game.state(), &combat).unwrap_or_else(|| panic!("unsolved:\n{text}"));
        let sampled = sampler::sample_times(game.state(), &combat, samples);
        let report = format!("seed {seed}: {exact:?} against {sampled:?}\n{text}");
        assert!((exact.ends.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{report}");
        let root = f64::from(samples).sqrt();
        for (exact, sampled) in exact.ends.into_iter().zip(sampled.ends) {
            let deviation = (exact * (1.0 - exact)).abs().sqrt() / root;
            assert!((exact - sampled).abs() <= 4.0 * deviation + 2.0 / f64::from(samples), "{report}");
        }
        for role in Role::BOTH {
            // No spread of losses is wider than half their range.
            let deviation = f64::from(combat.forces[role].pieces()) / 2.0 / root;
            assert!((exact.losses[role] - sampled.losses[role]).abs() <= 3.0 * deviation, "{report}");
        }
    }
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
    assert_eq!(game.fight().unwrap().attackers[0].throws[0].reason, "5+ to hit: Weapons 5+");
    game.answer(Answer::Hits(0), &mut Silent).unwrap();
    game.answer(Answer::Dice(vec![6]), &mut Silent).unwrap();

    assert_eq!(game.question().unwrap().topic, "retreat");
    let fight = game.fight().unwrap();
    assert_eq!((fight.round, fight.attackers[0].ships), (2, 1));
    let die = fight.defenders[0].last_roll[0];
    assert_eq!((die.face, die.is_hit), (Some(6), true));
    assert!((fight.odds(game.state()).attacker - 0.4).abs() < 1e-12);
}

#[test]
fn a_correction_at_the_dice_changes_how_many_are_rolled() {
    let (mut game, order) = duel(2, 1);
    let group = game.state().groups_of(order.by).next().unwrap().0;
    game.play(order, &mut Silent).unwrap();
    game.correct(vec![crate::Change::ShipsPlaced { group, count: 3 }], "", &mut Silent).unwrap();
    assert!(matches!(game.question().unwrap().ask, crate::Ask::Dice { count: 5, hits_on: Some(5), .. }));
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
