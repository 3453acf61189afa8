//! What case files cannot see: the views for the window, and cards kept at the table.

use super::hegemony::Hegemony;
use crate::case::Case;
use crate::chapters::Order;
use crate::chapters::economy::building::build::{Build, Buildable};
use crate::chapters::economy::recharge::income::IncomeItem;
use crate::chapters::economy::recharge::stage::Recharge;
use crate::game::Game;
use crate::procedure::{Silent, Verdict};
use crate::state::{Answer, Change, Counter, Phase, State, Value, Victory};
use crate::vocabulary::{Deck, FactionId, Resources};

fn game(case: &str) -> Game {
    Case::parse(case).unwrap().into_game()
}

fn position(case: &str) -> State {
    game(case).state().clone()
}

fn id(faction: &str) -> FactionId {
    faction.into()
}

#[test]
fn income_is_itemised_and_adds_up_to_what_recharge_pays() {
    let mut game = game(
        r#"stage = "recharge"
        players = [
          { faction = "cardassian", holds = [{ from = "federation", card = 2 }] },
          { faction = "federation", advancements = ["Multicultural Collaboration"], holds = [{ from = "cardassian" }] },
        ]"#,
    );
    let items = game.state().income(id("cardassian"));
    let lines: Vec<(&str, String)> =
        items.iter().map(|it| (it.rule.as_str(), it.resources.letters())).collect();
    let expected = [("Occupation", "RC"), ("6.3.2.2", "PP"), ("Multicultural Collaboration", "R")];
    assert_eq!(lines, expected.map(|(rule, letters)| (rule, letters.to_owned())));
    game.play(Order::new(id("federation"), Recharge {}), &mut Silent).unwrap();
    assert_eq!(game.state().reserves(id("cardassian")), Resources::new(2, 2, 1));
}

#[test]
fn income_is_given_after_tribute() {
    let mut game = game(
        r#"stage = "recharge"
        dominion_war = true
        players = [{ faction = "federation" }, { faction = "klingon" }, { faction = "romulan" }, { faction = "ferengi" }]
        systems = [{ name = "Risa", control = "romulan", nodes = "CC" }]
        marks = [{ owner = "romulan", name = "conquered", rival = "federation" }]"#,
    );
    let net = |faction: &str| IncomeItem::net(&game.state().income(id(faction)));
    let shown = ["romulan", "federation"].map(net);
    assert_eq!(shown, [Resources::new(0, 0, 1), Resources::new(2, 2, 3)]);
    game.play(Order::new(id("federation"), Recharge {}), &mut Silent).unwrap();
    assert_eq!(["romulan", "federation"].map(|faction| game.state().reserves(id(faction))), shown);
}

#[test]
fn hegemony_odds_count_bonuses_rerolls_and_defensive_fire() {
    let chance = |defender: &str, ships: &str| {
        let state = position(&format!(
            r#"players = [{{ faction = "federation" }}, {{ faction = "terran"{defender} }}]
            systems = [{{ name = "Indri VIII", control = "terran", nodes = "RC" }}]
            ships = [{{ owner = "federation", at = "Indri VIII", {ships} }}]"#
        ));
        state.odds(&Order::new(id("federation"), Hegemony { at: "Indri VIII".into() })).unwrap().attacker
    };
    let is_near = |got: f64, want: f64| (got - want).abs() < 1e-12;
    // Resistance 4 against a die + 2.
    assert!(is_near(chance("", "count = 1"), 4.0 / 6.0));
    assert!(is_near(chance("", r#"count = 3, fleet = "3A""#), 1.0 - 1.0 / 9.0));
    // Two Ships outlive three dice at 5+ with chance 8/27 + 12/27.
    assert!(is_near(chance(r#", advancements = ["Tantalus Field"]"#, "count = 2"), 4.0 / 6.0 * 20.0 / 27.0));
    assert!(is_near(chance(", ascendancy = 5", "count = 1"), 0.0));
}

#[test]
fn progress_leaves_out_a_hidden_agenda() {
    let state = position(
        r#"players = [{ faction = "vulcan", ascendancy = 7, advancements = ["vulcan/Systems"], secret = ["vulcan/Ascendancy"] }]"#,
    );
    let shown: Vec<_> =
        state.victory_progress(id("vulcan")).iter().map(|it| (it.victory, it.have, it.need)).collect();
    assert_eq!(shown, [(Victory::Agenda, 1, 10)]);
}

#[test]
fn an_agenda_on_the_table_is_asked_for_only_when_one_is_met() {
    let recharged = |ascendancy: u16| {
        let mut game = game(&format!(
            "stage = \"recharge\"\nplayers = [{{ faction = \"vulcan\", ascendancy = {ascendancy} }}]"
        ));
        let mut config = game.state().config().clone();
        config.table_decks.insert(Deck::Agendas);
        game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
        game.play(Order::new(id("vulcan"), Recharge {}), &mut Silent).unwrap();
        game
    };
    assert_eq!(recharged(7).question(), None);
    let mut game = recharged(8);
    game.answer(Answer::Choice("vulcan/Ascendancy".to_owned()), &mut Silent).unwrap();
    assert_eq!(game.state().winners(), [id("vulcan").into()]);
}

#[test]
fn reminders_name_what_would_lapse_until_it_is_done() {
    let mut game = game(
        r#"phase = "building"
        [[players]]
        faction = "klingon"
        research = 1
        culture = 5
        advancements = ["Militarized Industry"]
        projects = [{ card = "Cult of Kahless" }]"#,
    );
    let rules = |game: &Game, phase: Phase| -> Vec<&str> {
        game.state().reminders(id("klingon"), phase).iter().map(|it| it.rule.as_str()).collect()
    };
    assert_eq!(rules(&game, Phase::Building), ["Militarized Industry", "7.4"]);
    assert_eq!(rules(&game, Phase::Command), ["2.3.1"]);
    for reminder in game.state().reminders(id("klingon"), Phase::Building) {
        game.play(reminder.order, &mut Silent).unwrap();
    }
    assert!(rules(&game, Phase::Building).is_empty());
}

#[test]
fn a_ship_at_home_depends_only_on_production() {
    let mut game = game("mode = \"assist\"\nplayers = [{ faction = \"klingon\", production = 1 }]");
    let production = Value::Counter(id("klingon"), Counter::Production);
    let stale =
        vec![production, Value::Counter(id("klingon"), Counter::Culture), Value::Cards(id("klingon"))];
    game.correct(vec![Change::Doubted(stale)], "", &mut Silent).unwrap();
    let order = Order::new(id("klingon"), Build::one(Buildable::Ship, "Kronos".into()));
    assert_eq!(game.state().judge(&order), Verdict::Depends { on: vec![production], likely: None });
}
