//! Combats that are really fought, with default choices, agree with the solved odds.
//!
//! `ODDS_SCALE=10` fights ten times as many positions, each ten times as often.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::vocabulary::Catalogue;

const KINDS: u64 = 5;
const POSITIONS_OF_A_KIND: u32 = 10;
const FIGHTS: u32 = 150;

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
    let (kind, at) =
        (seed % KINDS, *["Risa", "Mutara Nebula", "The Briar Patch", "Risa"].choose(rng).unwrap());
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

/// Sums errors over positions, to find a bias too small for any one of them to show.
#[derive(Clone, Copy, Debug, Default)]
struct Pooled {
    error: f64,
    variance: f64,
}

fn check(kind: u64) {
    let scale = std::env::var("ODDS_SCALE").map_or(1, |it| it.parse().unwrap());
    let fights = f64::from(FIGHTS * scale);
    let mut pools: [Pooled; 5] = Default::default();
    for seed in (0..u64::from(POSITIONS_OF_A_KIND * scale)).map(|index| index * KINDS + kind) {
        let text = random_case(seed);
        let (game, order) = position(&text);
        let combat = combat_of(game.state(), &order);
        let exact = solver::solve(game.state(), &combat, solver::MOST_WORK)
            .unwrap_or_else(|| panic!("unsolved:\n{text}"));
        let sampled = sampler::sample_times(game.state(), &combat, FIGHTS * scale, seed);
        let report = format!("seed {seed}: {exact:?} against {sampled:?}\n{text}");
        assert!((exact.ends.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{report}");
        for ((exact, sampled), pool) in exact.ends.into_iter().zip(sampled.ends).zip(&mut pools) {
            let variance = (exact * (1.0 - exact)).abs() / fights;
            assert!((exact - sampled).abs() <= 4.0 * variance.sqrt() + 2.0 / fights, "{report}");
            assert!(exact > 0.0 || sampled == 0.0, "an ending with no chance came about: {report}");
            pool.error += sampled - exact;
            pool.variance += variance;
        }
        for role in Role::BOTH {
            // No spread of losses is wider than half their range.
            let deviation = f64::from(combat.forces[role].pieces()) / 2.0 / fights.sqrt();
            assert!(
                (expected(&exact.losses[role]) - expected(&sampled.losses[role])).abs() <= 3.0 * deviation,
                "{report}"
            );
        }
    }
    for pool in pools {
        assert!(pool.error.abs() <= 3.5 * pool.variance.sqrt() + 2.0 / fights, "{pools:?}");
    }
}

#[test]
fn battles_of_two_players() {
    check(0);
}

#[test]
fn battles_of_three_players() {
    check(1);
}

#[test]
fn battles_with_a_cube() {
    check(2);
}

#[test]
fn invasions_of_a_rival() {
    check(3);
}

#[test]
fn invasions_of_civilisations_and_borg_worlds() {
    check(4);
}
