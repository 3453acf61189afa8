//! Pausing in mid-action: each pause can be undone, corrected and reopened, and nothing is ever rerolled.
#![allow(clippy::unwrap_used, clippy::panic)]

use std::collections::VecDeque;

use viewscreen_engine::{
    Answer, Ask, Bot, Build, Buildable, Case, Change, Counter, Entry, FactionId, Game, Group, Initiative,
    Oracle, Order, Origin, PlayError, Question, Rulebook, Silent, Stage, State, SystemId, Value, Verdict,
    Victory, Waiting,
};

/// Rolls the given faces and takes every default, but leaves the offer of `card` to the test.
struct Table {
    faces: VecDeque<u8>,
    card: &'static str,
}

impl Oracle for Table {
    fn answer(&mut self, _: &State, question: &Question) -> Option<(Answer, Origin)> {
        let answer = match &question.ask {
            _ if question.card.is_some_and(|card| card.as_str().contains(self.card)) => None,
            Ask::Dice { count, .. } => (self.faces.len() >= usize::from(*count))
                .then(|| Answer::Dice(self.faces.drain(..usize::from(*count)).collect())),
            Ask::Draw { from, .. } => from
                .iter()
                .find(|name| name.as_str().contains("Developed System] (1)"))
                .copied()
                .map(Answer::Draw),
            Ask::Check(_) => None,
            _ => question.default_answer(),
        };
        Some((answer?, Origin::Table))
    }
}

fn yes() -> Answer {
    Answer::Choice("yes".to_owned())
}

fn started(case: &str, card: &'static str, faces: &[u8]) -> (Game, Table) {
    let (outcome, order) = Case::parse(case).unwrap().run_up_to_last().unwrap();
    let (mut game, mut table) = (outcome.game, Table { faces: faces.iter().copied().collect(), card });
    game.play(order.unwrap(), &mut table).unwrap();
    assert!(
        game.question().is_some_and(|it| it.card.is_some()),
        "{card} is not on offer: {:?}",
        game.waiting()
    );
    (game, table)
}

fn reopened(game: &Game) -> Game {
    let stored = serde_json::to_string(game.entries()).unwrap();
    Game::from_entries(serde_json::from_str::<Vec<Entry>>(&stored).unwrap()).unwrap()
}

fn rolls(game: &Game) -> Vec<Change> {
    let steps: Vec<_> = game.steps_in_effect().collect();
    let changes = steps.into_iter().rev().flat_map(|(_, step)| &step.facts).map(|fact| fact.change.clone());
    changes.filter(|change| matches!(change, Change::Rolled { .. })).collect()
}

/// Puts a pause through everything that a table can do to it, and leaves it open.
fn shake(game: &mut Game, player: &str) {
    let (question, state, dice) = (game.question().cloned(), game.state().clone(), rolls(game));
    let is_as_before = |game: &Game| game.question() == question.as_ref() && rolls(game) == dice;
    assert!(is_as_before(&reopened(game)) && reopened(game).state() == &state);

    game.answer(yes(), &mut Silent).unwrap();
    game.undo().unwrap();
    assert!(is_as_before(game) && game.state() == &state);

    game.undo().unwrap();
    assert_eq!(game.waiting(), None);
    game.redo().unwrap();
    assert!(is_as_before(game) && game.state() == &state);

    let (player, counter) = (FactionId::new(player), Counter::Culture);
    game.correct(vec![Change::Counted { player, counter, by: 2 }], "forgot the income", &mut Silent).unwrap();
    *game = reopened(game);
    assert!(is_as_before(game));
    assert_eq!(game.state().counter(player, counter), state.counter(player, counter) + 2);
}

fn ships(game: &Game, owner: &str) -> u16 {
    game.state().groups_of(owner.into()).map(|(_, count)| count).sum()
}

const KETRACEL: &str = r#"
players = [{ faction = "federation" }, { faction = "dominion", commands = 3 }]
lanes = [["Earth", "Risa", 3]]
ships = [{ owner = "federation", at = "Earth>Risa:3", count = 2 }, { owner = "dominion", at = "Risa", count = 2 }]
steps = [{ do = "battle", at = "Risa" }]
"#;

#[test]
fn ketracel_white_rerolls_on_a_rivals_turn() {
    let (mut game, mut table) = started(KETRACEL, "Ketracel-White", &[1, 1, 2, 3, 5, 5]);
    shake(&mut game, "dominion");
    game.answer(yes(), &mut table).unwrap();
    assert_eq!((game.waiting(), ships(&game, "federation"), ships(&game, "dominion")), (None, 0, 2));
    assert_eq!(game.state().counter("dominion".into(), Counter::Commands), 2);
}

#[test]
fn a_correction_in_mid_pause_changes_what_is_offered() {
    let (mut game, _) = started(KETRACEL, "Ketracel-White", &[1, 1, 2, 3]);
    let spent = Change::Counted { player: "dominion".into(), counter: Counter::Commands, by: -3 };
    game.correct(vec![spent], "they had none left", &mut Silent).unwrap();
    assert!(game.question().is_some_and(|question| question.card.is_none()), "{:?}", game.waiting());
    assert_eq!((rolls(&game).len(), reopened(&game).waiting()), (2, game.waiting()));
}

#[test]
fn sensor_ghosting_rerolls_the_other_sides_hits() {
    let case = r#"
        players = [{ faction = "federation" }, { faction = "cardassian", advancements = ["Sensor Ghosting & Holo Projections"] }]
        lanes = [["Earth", "Risa", 3]]
        ships = [{ owner = "federation", at = "Earth>Risa:3", count = 2 }, { owner = "cardassian", at = "Risa", count = 2 }]
        steps = [{ do = "battle", at = "Risa" }]
    "#;
    let (mut game, mut table) = started(case, "Sensor Ghosting", &[6, 6]);
    shake(&mut game, "cardassian");
    table.faces.extend([1, 1, 5, 5]);
    game.answer(yes(), &mut table).unwrap();
    assert_eq!((game.waiting(), ships(&game, "federation"), ships(&game, "cardassian")), (None, 0, 2));
}

#[test]
fn the_neurolytic_pathogen_ends_the_borg_turn_before_the_assimilation() {
    let case = r#"
        turn = "borg"
        players = [{ faction = "federation", advancements = ["Neurolytic Pathogen"] }]
        lanes = [["Pulsar", "Earth", 3]]
        borg = { cubes = ["Pulsar"] }
        steps = [{ do = "activate", cube = "Pulsar" }]
    "#;
    let (mut game, mut table) = started(case, "Neurolytic Pathogen", &[]);
    shake(&mut game, "federation");
    game.answer(yes(), &mut table).unwrap();
    assert_eq!((game.waiting(), game.state().stage()), (None, Stage::Recharge));
    assert!(game.state().controls("federation".into(), SystemId::new("Earth")));
    assert_eq!(game.state().holding("federation".into(), "Neurolytic Pathogen".into()), None);
}

#[test]
fn a_pause_stored_under_other_rules_keeps_its_facts_and_can_be_left() {
    let (game, _) = started(KETRACEL, "Ketracel-White", &[1, 1, 2, 3]);
    // As if an older release had charged two Commands for a battle.
    let stored = serde_json::to_string(game.entries()).unwrap().replace(r#""by":-1"#, r#""by":-2"#);
    let mut old = Game::from_entries(serde_json::from_str::<Vec<Entry>>(&stored).unwrap()).unwrap();
    assert_eq!((old.waiting(), rolls(&old)), (Some(&Waiting::Diverged), rolls(&game)));
    old.abandon().unwrap();
    assert_eq!(old.state().counter("federation".into(), Counter::Commands), 3);
    Bot::new(1).step(&mut old).unwrap();
}

#[test]
fn a_house_rule_adopted_in_mid_pause_applies_from_then_on() {
    let (mut game, mut table) = started(KETRACEL, "Ketracel-White", &[1, 1, 2, 3, 5, 5]);
    let mut config = game.state().config().clone();
    config.rules.book = Rulebook::Official;
    game.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
    let mut game = reopened(&game);
    game.answer(yes(), &mut table).unwrap();
    assert_eq!((game.waiting(), ships(&game, "federation")), (None, 0));
}

#[test]
fn turn_order_stays_out_of_the_log_and_exports_until_the_game_ends() {
    let case = "stage = 'initiative'\nplayers = [{ faction = 'federation' }, { faction = 'klingon' }, { faction = 'romulan' }]";
    let mut game = Case::parse(case).unwrap().into_game();
    game.play(Order::new("federation".into(), Initiative {}), &mut Bot::new(3)).unwrap();
    let deals = |game: &Game| game.lines(1).iter().filter(|line| line.text.contains("card dealt")).count();
    assert_eq!(deals(&game), 0);
    assert_eq!(
        game.state().to_case(None).matches("number =").count(),
        game.state().revealed_turn_cards().count()
    );
    assert!(game.state().revealed_turn_cards().count() < 3);
    game.correct(vec![Change::GameEnded { winners: Vec::new(), victory: Victory::Nobody }], "", &mut Silent)
        .unwrap();
    assert_eq!(deals(&game), 4);
}

#[test]
fn a_verdict_on_an_untracked_counter_depends_on_it() {
    let mut game =
        Case::parse("phase = 'building'\nplayers = [{ faction = 'klingon' }]").unwrap().into_game();
    let (player, counter) = (FactionId::new("klingon"), Counter::Production);
    let unknown = vec![Value::Counter(player, counter), Value::Counter(player, Counter::Ascendancy)];
    game.correct(vec![Change::Doubted(unknown.clone())], "", &mut Silent).unwrap();
    let order = Order::new(
        player,
        Build { what: Buildable::Ship, at: "Kronos".into(), count: 1, fleet: None, replacing: None },
    );
    assert!(matches!(game.state().judge(&order), Verdict::Depends { on, .. } if on == unknown[..1]));
    assert!(matches!(game.play(order.clone(), &mut Silent), Err(PlayError::Depends(_))));
    let checked = vec![Change::Counted { player, counter, by: 1 }, Change::Confirmed(unknown[..1].to_vec())];
    game.correct(checked, "", &mut Silent).unwrap();
    game.play(order, &mut Silent).unwrap();
    assert_eq!(game.state().group_size(Group::loose(player, SystemId::new("Kronos"))), 1);
}
