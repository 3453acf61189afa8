use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::case::Case;
use crate::chapters::combat::{Effort, Odds};
use crate::game::{Game, LineKind};
use crate::procedure::{Ask, Chance, Silent, Verdict};
use crate::state::{Answer, Change, Counter};
use crate::vocabulary::{CardKind, Resources, Topic};

const PLAYERS: &str = r#"players = [
    { faction = "klingon", weapons = 1, ascendancy = 2, culture = 2, advancements = ["Disruptor Technology"] },
    { faction = "romulan", shields = 1, ascendancy = 1, advancements = ["Romulan Cloaking Device"] },
]
"#;

fn game() -> Game {
    Case::parse(PLAYERS).unwrap().into_game()
}

fn ships(state: &State, side: &str, ships: u16) -> Party {
    Party { ships, ..Party::of(state, serde_json::from_value::<Side>(side.into()).unwrap()) }
}

fn engage(contest: Contest, attacker: Party, defender: Party) -> Engage {
    let (attacker, defenders) = (Box::new(attacker), vec![defender]);
    Engage { contest, attacker, defenders, borg_worlds: 0, aggressive: false, hazard: 4, table_dice: true }
}

fn order(engage: Engage) -> Order {
    Order::new("klingon".into(), engage)
}

fn instructions(game: &Game) -> Vec<String> {
    let lines = (0..game.entries().len()).flat_map(|entry| game.lines(entry));
    lines.filter(|line| line.kind == LineKind::Instruction).map(|line| line.text).collect()
}

fn chances(odds: &Odds) -> Vec<f64> {
    let endings = odds.endings.iter().map(|ending| ending.chance);
    endings.chain(odds.loss_chances.concat()).chain([odds.attacker_losses, odds.defender_losses]).collect()
}

#[test]
fn the_odds_are_those_of_the_same_pieces_on_a_map() {
    let game = game();
    let state = game.state();
    let planet = |side| Party { nodes: Resources::new(1, 1, 0), starbase: true, ..ships(state, side, 0) };
    let battle_group = Party { fleets: [("2A".into(), 4)].into(), ..ships(state, "klingon", 6) };
    let six = || ships(state, "klingon", 6);
    let at_risa = r#"ships = [{ owner = "klingon", at = "Risa", count = 6 }]"#;
    let colony = r#"systems = [{ name = "Risa", control = "romulan", nodes = "PR", starbase = true }]"#;
    let lanes = r#"lanes = [["Izar", "Risa", 4], ["Risa", "Argo", 4]]"#;
    let all = [
        (
            engage(
                Contest::SpaceBattle,
                battle_group,
                Party { starbase: true, ..ships(state, "romulan", 5) },
            ),
            "battle",
            format!(
                r#"{colony}
                ships = [
                    {{ owner = "klingon", at = "Izar>Risa:4", count = 4, fleet = "2A" }},
                    {{ owner = "klingon", at = "Izar>Risa:4", count = 2 }},
                    {{ owner = "romulan", at = "Risa", count = 5 }},
                ]"#
            ),
        ),
        (
            engage(Contest::SpaceBattle, six(), ships(state, "borg", 0)),
            "battle",
            format!("{at_risa}\nborg = {{ cubes = [\"Risa\"] }}"),
        ),
        (engage(Contest::Invasion, six(), planet("romulan")), "invade", format!("{at_risa}\n{colony}")),
        (engage(Contest::Hegemony, six(), planet("romulan")), "hegemony", format!("{at_risa}\n{colony}")),
        (
            engage(Contest::Invasion, six(), Party { level: 2, starbase: false, ..planet("independent") }),
            "invade",
            format!("{at_risa}\nsystems = [{{ name = \"Risa\", civilisation = 2, nodes = \"PR\" }}]"),
        ),
        (engage(Contest::Hazard, six(), planet("romulan")), "brave", at_risa.to_owned()),
    ];
    for (engage, step, pieces) in all {
        let text = format!("{PLAYERS}{lanes}\n{pieces}\nsteps = [{{ do = \"{step}\", at = \"Risa\" }}]");
        let text = if step == "brave" { text.replace("Risa", "Pulsar") } else { text };
        let (outcome, mapped) = Case::parse(&text).unwrap().run_up_to_last().unwrap();
        let on_map = chances(&outcome.game.state().odds(&mapped.unwrap()).unwrap());
        let staged = chances(&state.odds(&order(engage)).unwrap());
        assert!(
            on_map.len() == staged.len() && on_map.iter().zip(&staged).all(|(a, b)| (a - b).abs() < 1e-12),
            "{text}\n{on_map:?}\n{staged:?}"
        );
    }
}

#[test]
fn a_battle_goes_on_the_record_with_its_retreat_and_rewards_and_moves_no_piece() {
    let mut game = game();
    let before = game.state().clone();
    let attacker = Party { weapons: 2, ..ships(&before, "klingon", 6) };
    game.play(order(engage(Contest::SpaceBattle, attacker, ships(&before, "romulan", 5))), &mut Silent)
        .unwrap();
    assert_eq!(game.headline(1), "Space Battle: 6 Ships of the Klingons against 5 Ships of the Romulans");
    assert!(game.question().unwrap().prompt.contains("4+ to hit") && game.question().unwrap().at.is_none());
    game.answer(Answer::Dice(vec![6, 5, 4, 3, 2, 1]), &mut Silent).unwrap();
    game.answer(Answer::Hits(1), &mut Silent).unwrap();

    let mut game = Game::from_entries(game.entries().to_vec()).unwrap();
    let fight = game.fight().unwrap();
    assert_eq!((fight.attackers[0].ships, fight.defenders[0].ships, fight.is_on_map), (5, 2, false));
    assert!(fight.odds(game.state(), Effort::Quick).unwrap().attacker > 0.99);
    assert_eq!(game.question().unwrap().prompt, "Do the Romulans fight on, or Retreat?");
    game.answer(Answer::Choice("away".into()), &mut Silent).unwrap();

    assert_eq!(game.waiting(), None);
    assert_eq!(
        instructions(&game),
        [
            "Romulans: Retreat at Impulse.",
            "Klingons: take 1 Ship off, leaving 5 Ships.",
            "Romulans: take 3 Ships off, leaving 2 Ships."
        ]
    );
    let counted = |counter, by| Change::Counted { player: "klingon".into(), counter, by };
    let consoles =
        [counted(Counter::Weapons, 1), counted(Counter::Culture, 1), counted(Counter::Commands, -1)];
    assert_eq!(*game.state(), before.after(&consoles));
}

#[test]
fn a_correction_in_mid_battle_reaches_the_game() {
    let mut game = game();
    let [klingons, romulans] = ["klingon", "romulan"].map(|it| ships(game.state(), it, 1));
    game.play(order(engage(Contest::SpaceBattle, klingons, romulans)), &mut Silent).unwrap();
    let gift = Change::Counted { player: "romulan".into(), counter: Counter::Research, by: 7 };
    game.correct(vec![gift], "", &mut Silent).unwrap();
    [1, 0].into_iter().for_each(|hits| game.answer(Answer::Hits(hits), &mut Silent).unwrap());
    assert_eq!((game.waiting(), game.state().counter("romulan".into(), Counter::Research)), (None, 7));
}

#[test]
fn cornered_ships_that_cannot_hit_a_cube_are_lost() {
    let lost = |circumstances: &[Circumstance]| {
        let game = game();
        let circumstances = circumstances.iter().copied().collect();
        let attacker = Party { circumstances, ..ships(game.state(), "ferengi", 4) };
        let battle = engage(Contest::SpaceBattle, attacker, ships(game.state(), "borg", 0));
        game.state().odds(&order(battle)).unwrap().attacker_losses
    };
    assert!(lost(&[Circumstance::Cornered]) > 3.99 && lost(&[]) < 3.8);
}

#[test]
fn what_the_rules_forbid_or_the_table_cannot_hold_is_refused_with_its_reason() {
    let game = game();
    let state = game.state();
    let refusal = |engage: Engage| match state.judge(&order(engage)) {
        Verdict::Illegal(refusal) => refusal.to_string(),
        verdict => panic!("{verdict:?}"),
    };
    let battle = |attacker| engage(Contest::SpaceBattle, attacker, ships(state, "borg", 0));
    let colony = || Party { nodes: Resources::new(1, 0, 0), ..ships(state, "klingon", 0) };
    let fleets = |fleets: &[(&str, u16)]| Party {
        fleets: fleets.iter().map(|it| (it.0.into(), it.1)).collect(),
        ..ships(state, "klingon", 6)
    };
    let all = [
        (engage(Contest::Invasion, ships(state, "federation", 3), colony()), "Prime Directive"),
        (engage(Contest::Hegemony, ships(state, "romulan", 1), colony()), "costs 2 Culture"),
        (
            engage(Contest::Hegemony, ships(state, "romulan", 1), ships(state, "borg", 0)),
            "cannot take that side",
        ),
        (engage(Contest::Invasion, ships(state, "klingon", 1), colony()), "only once"),
        (battle(ships(state, "klingon", u16::MAX)), "1 to 60 Ships"),
        (battle(ships(state, "gorn", 1)), "no Faction called gorn"),
        (battle(Party { weapons: 5, ..ships(state, "klingon", 1) }), "at most 4"),
        (battle(fleets(&[("1A", 4), ("2A", 3)])), "hold more"),
        (battle(fleets(&[("1A", 3), ("1B", 3)])), "one side"),
        (Engage { defenders: Vec::new(), ..battle(fleets(&[])) }, "a defender"),
    ];
    for (engage, reason) in all {
        let given = refusal(engage);
        assert!(given.contains(reason), "{given}");
    }
}

fn random_party(engage: &Engage, state: &State, side: Side, rng: &mut Xoshiro256PlusPlus) -> Party {
    let mut party = Party {
        ships: rng.random_range(3..=6),
        weapons: rng.random_range(0..=3),
        shields: rng.random_range(0..=2),
        starbase: rng.random(),
        nodes: Resources::new(1, rng.random_range(0..=1), rng.random_range(0..=1)),
        level: rng.random_range(1..=4),
        ..Party::of(state, side)
    };
    let fleets = side.player().into_iter().flat_map(|it| state.catalogue.cards_of(it, CardKind::Fleet));
    party.fleets.extend(fleets.collect::<Vec<_>>().choose(rng).and_then(|card| Some((card.side?, 3))));
    let useful = engage.useful_cards(&state.catalogue, &party);
    party.cards.extend(useful.sample(rng, 3).map(|card| card.id));
    let open = engage.open_circumstances(&state.catalogue, &party);
    party.circumstances.extend(open.into_iter().filter(|_| rng.random()));
    party
}

#[test]
fn any_sides_fight_to_an_end_through_any_choices_and_leave_the_map_alone() {
    let (start, mut rng) = (game(), Xoshiro256PlusPlus::seed_from_u64(18));
    let state = start.state();
    let factions = state.catalogue.factions().iter().map(|faction| Side::from(faction.id));
    let sides: Vec<Side> = factions.chain([Side::Borg, Side::Independent].repeat(3)).collect();
    let mut fought = 0;
    for contest in Contest::ALL.repeat(60) {
        let [one, other] = [(); 2].map(|()| Party::of(state, *sides.choose(&mut rng).unwrap()));
        let bare = Engage { borg_worlds: rng.random_range(0..=5), ..engage(contest, one, other) };
        let [attacker, defender] =
            [&*bare.attacker, &bare.defenders[0]].map(|it| random_party(&bare, state, it.side, &mut rng));
        let engage = Engage { attacker: Box::new(attacker), defenders: vec![defender], ..bare };
        if engage.check_sides(state).is_err() {
            continue;
        }
        let (mut game, mut chance) = (start.clone(), Chance::new(&mut rng));
        game.overrule(order(engage.clone()), "", &mut Silent).unwrap();
        while let Some(question) = game.question() {
            assert!(
                !matches!(question.ask, Ask::Check(_)) && question.topic != Topic::Manoeuvre,
                "{engage:?}"
            );
            let answer = chance.throw(question).or_else(|| question.default_answer()).unwrap();
            game.answer(answer, &mut Silent).unwrap();
        }
        let after = game.state();
        assert_eq!(game.waiting(), None, "{engage:?}");
        assert_eq!(
            (&after.systems, &after.ships, &after.cubes, after.stage, after.players.len()),
            (&state.systems, &state.ships, &state.cubes, state.stage, 2),
            "{engage:?}"
        );
        fought += 1;
    }
    assert!(fought > 120, "{fought}");
}
