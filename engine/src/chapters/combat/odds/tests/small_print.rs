//! The odds say what they assume and what they leave out.

use super::*;
use crate::chapters::combat::odds::small_print;
use crate::vocabulary::{Card, CardKind, Catalogue, CombatRule, Does, When};

#[track_caller]
fn assert_says(lines: &[String], phrases: &[&str]) {
    for phrase in phrases {
        assert!(lines.iter().any(|line| line.contains(phrase)), "{phrase:?} is not in {lines:#?}");
    }
}

/// A Combat of each kind in which a card's holder attacks or defends, with one Ship or with a Fleet.
fn combats_with(card: &Card) -> Vec<(Game, Combat)> {
    let is_own = matches!(card.kind, CardKind::SpecialRule | CardKind::Fleet) || card.starting;
    let holder = card.faction.map_or("ferengi", |it| it.as_str());
    let rival = if holder == "ferengi" { "federation" } else { "ferengi" };
    let held = if is_own { String::new() } else { format!("{:?}", card.id.as_str()) };
    let fleet = card.side.map(|side| format!(r#", count = 3, fleet = "{side}""#)).unwrap_or_default();
    let own = format!(r#"{{ owner = "{holder}", at = "Risa"{fleet} }}"#);
    let theirs = format!(r#"{{ owner = "{rival}", at = "Risa" }}"#);
    let scenes = [
        (holder, "battle", holder, format!("ships = [{own}, {theirs}]")),
        (rival, "battle", holder, format!("ships = [{own}, {theirs}]")),
        (holder, "battle", holder, format!("ships = [{own}]\nborg = {{ cubes = [\"Risa\"] }}")),
        (holder, "invade", rival, format!("ships = [{own}]")),
        (rival, "invade", holder, format!("ships = [{theirs}]")),
    ];
    let stage = |(turn, step, control, pieces): (&str, &str, &str, String)| {
        let (game, order) = position(&format!(
            r#"turn = "{turn}"
            players = [{{ faction = "{holder}", research = 3, ascendancy = 2, advancements = [{held}] }}, {{ faction = "{rival}" }}]
            systems = [{{ name = "Risa", control = "{control}", nodes = "RC", starbase = true }}]
            {pieces}
            steps = [{{ do = "{step}", at = "Risa" }}]"#
        ));
        let combat = combat_of(game.state(), &order);
        (game, combat)
    };
    scenes.into_iter().map(stage).collect()
}

#[test]
fn every_card_that_bears_on_the_dice_is_named() {
    use Does::*;
    let catalogue = Catalogue::built_in();
    let mut named: usize = 0;
    for card in catalogue.cards() {
        // Rewards, prices and bans come before or after the dice. The rest need a position of their own.
        let bears = |rule: &CombatRule| {
            !matches!(rule.does, Gains(_) | RefreshesCommands(_) | ClaimsShip | Salvages(_) | AgentsSurvive)
                && !matches!(rule.does, MayNotInvade | NeedsNoCommand | PaysCulture(_) | AnnihilationSucceeds)
                && !matches!(rule.does, LendsDie | DetectsCloaksNearShips | DetectsCloaksInSystems)
                && !rule
                    .when
                    .iter()
                    .any(|when| matches!(when, When::TargetMarked(_) | When::InTerritory | When::NearAgent))
        };
        if card.combat.iter().any(bears) {
            let print = |(game, combat): (Game, Combat)| {
                let state = game.state();
                [small_print::assumptions, small_print::left_out].map(|lines| lines(state, &combat)).concat()
            };
            assert_says(
                &combats_with(card).into_iter().flat_map(print).collect::<Vec<String>>(),
                &[&card.name],
            );
            named += 1;
        }
    }
    assert!(named > 50, "{named}");
}

#[test]
fn an_escape_is_left_out_even_when_it_is_always_used() {
    let odds = odds_of(
        r#"players = [{ faction = "ferengi" }, { faction = "orion", production = 2, advancements = ["Bribery"], standing = { Bribery = "always" } }]
        ships = [{ owner = "ferengi", at = "Risa" }, { owner = "orion", at = "Risa" }]
        steps = [{ do = "battle", at = "Risa" }]"#,
    );
    assert_says(&odds.left_out, &["Bribery"]);
    assert_eq!(odds.margin, None);
}

#[test]
fn a_peaceful_bystander_is_named() {
    let odds = odds_of(
        r#"players = [{ faction = "ferengi", holds = [{ from = "klingon" }] }, { faction = "federation" }, { faction = "klingon", holds = [{ from = "ferengi" }] }]
        ships = [{ owner = "ferengi", at = "Risa" }, { owner = "federation", at = "Risa" }, { owner = "klingon", at = "Risa" }]
        steps = [{ do = "battle", at = "Risa" }]"#,
    );
    assert_says(&odds.assumptions, &["The Klingons are not attacked"]);
}

#[test]
fn odds_against_the_borg_state_their_terms() {
    let odds = |position: &str, step: &str| {
        odds_of(&format!(
            r#"players = [{{ faction = "ferengi" }}, {{ faction = "federation" }}]
            ships = [{{ owner = "ferengi", at = "Risa", count = 3 }}]
            {position}
            steps = [{{ do = "{step}", at = "Risa" }}]"#
        ))
    };
    let cube = odds(r#"borg = { cubes = ["Risa"] }"#, "battle");
    assert_says(&cube.assumptions, &["The Borg Hit on 5+", "Regenerates"]);
    assert_says(&cube.left_out, &["forced Retreat"]);
    let world = odds(r#"systems = [{ name = "Risa", spire = 1 }]"#, "invade");
    assert_says(&world.assumptions, &["The Borg Hit on 4+", "gains a Node", "Nobody Retreats"]);
}

#[test]
fn hegemony_odds_state_their_terms() {
    let odds = odds_of(
        r#"players = [{ faction = "ferengi", advancements = ["Every Man Has His Price"] }, { faction = "terran", advancements = ["Tantalus Field"] }]
        systems = [{ name = "Indri VIII", control = "terran", nodes = "RC" }]
        ships = [{ owner = "ferengi", at = "Indri VIII", count = 2 }]
        steps = [{ do = "hegemony", at = "Indri VIII" }]"#,
    );
    assert_says(&odds.assumptions, &["Resistance 4", "do not Surrender", "Tantalus Field"]);
    assert_says(&odds.left_out, &["Every Man Has His Price"]);
    // Of three dice at 5+, one Hits 12 times in 27, and two or more 7 times.
    assert!((odds.attacker_losses - 26.0 / 27.0).abs() < 1e-12);
}

#[test]
fn hazard_odds_state_their_terms() {
    let odds = odds_of(
        r#"players = [{ faction = "ferengi", shields = 1 }, { faction = "federation" }]
        lanes = [["Izar", "Pulsar", 2]]
        ships = [{ owner = "ferengi", at = "Izar>Pulsar:2" }]
        steps = [{ do = "impulse", from = "Izar>Pulsar:2", to = "Pulsar" }]"#,
    );
    assert_says(&odds.assumptions, &["Shields +1", "The move ends there"]);
    assert!(odds.left_out.is_empty(), "{:?}", odds.left_out);
}

#[test]
fn a_ragtag_fleet_is_said_to_lose_its_extra_dice() {
    let odds = odds_of(
        r#"players = [{ faction = "orion" }, { faction = "ferengi" }]
        marks = [{ owner = "orion", name = "enlisted-ships", card = "orion/3B", rival = "ferengi" }]
        ships = [{ owner = "orion", at = "Risa", count = 3, fleet = "3B" }, { owner = "ferengi", at = "Risa" }]
        steps = [{ do = "battle", at = "Risa" }]"#,
    );
    assert_says(&odds.assumptions, &["an extra die with each Faction's last Ship"]);
}

#[test]
fn a_cases_answers_are_counted_or_named() {
    let case = r#"dominion_war = true
        players = [{ faction = "ferengi" }, { faction = "federation" }, { faction = "orion" }, { faction = "terran" }]
        ships = [{ owner = "ferengi", at = "Risa" }, { owner = "federation", at = "Risa" }, { owner = "orion", at = "Risa" }]
        answers = { call-allies = ["yes"], retreat = ["no"] }
        steps = [{ do = "battle", at = "Risa" }]"#;
    let (outcome, order) = Case::parse(case).unwrap().run_up_to_last().unwrap();
    let odds = outcome.odds(&order.unwrap()).unwrap().unwrap();
    assert_says(&odds.assumptions, &["The Federation are called in"]);
    assert_eq!(odds.left_out, ["The case's further answers to `retreat`."]);
    assert_eq!(odds.with_allies.unwrap().attacker, odds.attacker);
}
