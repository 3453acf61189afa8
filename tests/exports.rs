//! Every entry of a game exports as a case that replays to the same facts.
//!
//! `SEEDS=100..120` plays those games in place of the quick sample, and `ACTIONS=2000` that far.
#![allow(clippy::unwrap_used, clippy::panic)]

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value as Json;
use viewscreen_engine::{
    Answer, Ask, Bot, CardKind, Case, Catalogue, Change, Counter, Deck, Fact, Game, Holding, Mode, NewGame,
    Oracle, Origin, Question, Silent, Stage, Standing, StartingLevel, State, Step, Value, Victory,
};

fn seeds(quick: std::ops::Range<u64>) -> std::ops::Range<u64> {
    let given = std::env::var("SEEDS").ok();
    let given = given.and_then(|it| it.split_once("..").map(|(a, b)| a.parse().unwrap()..b.parse().unwrap()));
    given.unwrap_or(quick)
}

fn played(mut game: Game, bot: &mut Bot, actions: usize) -> Game {
    for _ in 0..std::env::var("ACTIONS").map_or(actions, |it| it.parse().unwrap()) {
        if game.state().stage() != Stage::Over {
            bot.step(&mut game).unwrap();
        }
    }
    game
}

/// The steps of the action that ends at an entry, in order.
fn action_ending_at(game: &Game, entry: usize) -> Vec<&Step> {
    let steps = game.steps_up_to(entry).enumerate().take_while(|(back, (_, step))| *back == 0 || step.paused);
    let mut steps: Vec<&Step> = steps.map(|(_, (_, step))| step).collect();
    steps.reverse();
    steps
}

/// A fact, apart from who supplied it and how it is worded.
fn gist(fact: &Fact) -> String {
    match &fact.change {
        Change::Answered { who, topic, answer, .. } => format!("{who:?} {topic} {answer:?}"),
        Change::Rolled { roller, topic, faces, .. } => format!("{roller:?} {topic} {faces:?}"),
        change => format!("{} {change:?}", fact.rule),
    }
}

/// Whether a fact comes out the same when the secret cards lie on the table.
fn is_open(fact: &Fact) -> bool {
    let is_about_cards = match &fact.change {
        Change::Answered { answer: Answer::Draw(_), .. } => true,
        Change::Answered { topic, .. } => {
            ["next-turn", "borg-discard", "reveal-agenda"].contains(&topic.as_str())
        }
        Change::CardHeld { card, holding: None, .. } => {
            Catalogue::built_in().card(*card).is_some_and(|it| it.kind == CardKind::BorgCommand)
        }
        Change::Marked { mark, .. } => ["borg-hand-unseen", "borg-card-unseen"].contains(&mark.name.as_str()),
        change => matches!(change, Change::Drew { .. } | Change::TurnCardsSet(_)),
    };
    fact.audience() == viewscreen_engine::Audience::Everyone && !is_about_cards
}

/// Sorted, since a case does not keep the order in which cards and Trade Agreements were taken.
fn facts<'a>(steps: impl IntoIterator<Item = &'a Step>, are_secrets_told: bool) -> Vec<String> {
    let facts = steps.into_iter().flat_map(|step| &step.facts);
    let facts = facts.filter(|it| !it.interjected && !matches!(it.change, Change::Noted { .. }));
    let mut facts: Vec<String> = facts.filter(|it| are_secrets_told || is_open(it)).map(gist).collect();
    facts.sort();
    facts
}

fn pieces(state: &State) -> Vec<Json> {
    let position: Json = toml::from_str(&state.to_case(None)).unwrap();
    ["turn", "phase", "stage", "systems", "lanes", "ships", "borg"].map(|key| position[key].clone()).into()
}

fn check_entries(game: &Game, context: &str) {
    let are_secrets_told = game.state().stage() == Stage::Over;
    for (entry, _) in game.steps_in_effect().filter(|(_, step)| !step.paused) {
        let text = game.case_at(entry);
        let context = format!("{context}, entry {entry}: {}\n{text}", game.headline(entry));
        let outcome =
            Case::parse(&text).and_then(Case::run).unwrap_or_else(|error| panic!("{error}\n{context}"));
        assert_eq!(outcome.waiting, None, "{context}");
        assert!(
            outcome.unused_dice.is_empty() && outcome.unused_answers.is_empty(),
            "{:?} {context}",
            outcome.unused_answers
        );
        let steps = action_ending_at(game, entry);
        if steps[0].cause.order().is_some() {
            let replayed = outcome.game.steps_in_effect().filter(|it| it.0 > 0).map(|it| it.1);
            let (again, then) = (facts(replayed, are_secrets_told), facts(steps, are_secrets_told));
            let only = |one: &[String], other: &[String]| {
                one.iter().filter(|it| !other.contains(it)).cloned().collect::<Vec<_>>()
            };
            assert!(
                again == then,
                "new {:#?}\nlost {:#?}\n{context}",
                only(&again, &then),
                only(&then, &again)
            );
        }
        assert!(pieces(outcome.game.state()) == pieces(&game.state_after(entry)), "{context}");
        if !are_secrets_told {
            assert_keeps_secrets(&text, &game.state_after(entry), &context);
        }
    }
}

fn assert_keeps_secrets(text: &str, after: &State, context: &str) {
    let case: Json = toml::from_str(text).unwrap();
    let mut cards = case["turn_order"].as_array().into_iter().flatten();
    assert!(cards.all(|card| card["hidden"].is_null() || card["number"].is_null()), "{context}");
    assert!(case["players"].as_array().unwrap().iter().all(|it| it["secret"].is_null()), "{context}");
    let held = after.players().iter().flat_map(|player| after.holdings(player.faction));
    for (agenda, _) in held.filter(|(card, holding)| *holding == Holding::Secret && card.faction.is_some()) {
        assert!(!text.contains(agenda.id.as_str()), "{context}");
    }
}

/// While its secrets are kept, and again once it has ended.
fn check(mut game: Game, context: &str) {
    check_entries(&game, context);
    if game.state().stage() != Stage::Over {
        let end = Change::GameEnded { winners: Vec::new(), victory: Victory::Nobody };
        game.correct(vec![end], "", &mut Silent).unwrap();
        check_entries(&game, &format!("{context}, ended"));
    }
}

fn check_self_play(seeds: std::ops::Range<u64>, actions: usize, new_game: impl Fn(&mut Bot) -> NewGame) {
    for seed in seeds {
        let mut bot = Bot::new(seed);
        let game = Game::new(new_game(&mut bot)).unwrap();
        check(played(game, &mut bot, actions), &format!("seed {seed}"));
    }
}

#[test]
fn games_replay() {
    check_self_play(seeds(50..51), 150, |bot| bot.new_game_of(3));
}

#[test]
fn dominion_wars_replay() {
    check_self_play(seeds(0..1), 30, |bot| bot.new_war(Some(4)));
}

#[test]
fn a_draft_agendas_and_turn_order_replay_whoever_holds_the_cards() {
    for table_decks in [Vec::new(), Deck::ALL.to_vec()] {
        check_self_play(seeds(0..1), 20, |bot| {
            let mut new = bot.new_game_of(3);
            for (seat, faction) in new.seats.iter_mut().zip(["vulcan", "ferengi", "romulan"]) {
                seat.faction = faction.into();
            }
            (new.config.start, new.config.table_decks) =
                (StartingLevel::MediumGame, table_decks.iter().copied().collect());
            new
        });
    }
}

#[test]
fn an_assimilated_players_hand_replays_across_a_reshuffle() {
    let position = r#"round = 3
        stage = "initiative"
        players = [
          { faction = "klingon", status = { assimilated = { round = 1 } } },
          { faction = "federation", advancements = ["Borg Telemetry Node"] },
          { faction = "romulan" },
        ]
        systems = [
          { name = "Kronos", spire = 1, mm = [0, 0] },
          { name = "Risa", mm = [183, 0] },
          { name = "Izar", mm = [366, 0] },
          { name = "Argo", mm = [549, 0] },
          { name = "Earth", control = "federation", nodes = "PRC", mm = [549, 212] },
          { name = "Romulus", control = "romulan", nodes = "PRC", mm = [549, -212] },
        ]
        lanes = [["Kronos", "Risa", 3], ["Risa", "Izar", 3], ["Izar", "Argo", 3], ["Argo", "Earth", 4], ["Argo", "Romulus", 4]]
        borg = { cubes = ["Kronos", "Risa", "Kronos>Risa:2"] }"#;
    for seed in seeds(0..3) {
        let mut game = Case::parse(position).unwrap().into_game();
        let drawn = game.state().drawable(Deck::Borg).into_iter().skip(1 + 2 * (seed as usize % 3));
        game.correct(drawn.map(|name| Change::Drew { deck: Deck::Borg, name }).collect(), "", &mut Silent)
            .unwrap();
        check(played(game, &mut Bot::new(seed), 40), &format!("seed {seed}"));
    }
}

/// Answers as the bot does, but often leaves the question open.
struct Hesitant<'a>(&'a mut Bot, &'a mut Xoshiro256PlusPlus);

impl Oracle for Hesitant<'_> {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        self.1.random_bool(0.6).then(|| self.0.answer(state, question)).flatten()
    }
}

#[test]
fn actions_that_are_overruled_checked_or_corrected_half_way_replay() {
    for seed in seeds(0..2) {
        let (mut bot, mut rng) = (Bot::new(seed), Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut new = bot.new_game_of(3);
        new.config.mode = if seed % 2 == 0 { Mode::Assist } else { Mode::Referee };
        let mut game = played(Game::new(new).unwrap(), &mut bot, 2);
        for _ in 0..60 {
            let Some(mut order) = bot.order(game.state()) else { break };
            let player = order.by;
            if rng.random_bool(0.1) {
                order = game.state().candidates(player).choose(&mut rng).cloned().unwrap_or(order);
            }
            if rng.random_bool(0.3) {
                game.doubt(
                    order
                        .place()
                        .map(Value::Sector)
                        .into_iter()
                        .chain([Value::Counter(player, Counter::Shields)]),
                );
            }
            game.overrule(order, "", &mut Hesitant(&mut bot, &mut rng)).unwrap();
            while let Some(question) = game.question().cloned() {
                let change = match question.card.filter(|&card| game.state().catalogue().card(card).is_some())
                {
                    Some(card) => Change::StandingSet {
                        player: question.who.player().unwrap(),
                        card,
                        standing: Standing::Always,
                    },
                    None => Change::Counted { player, counter: Counter::Production, by: 1 },
                };
                let (is_corrected, oracle) = (rng.random_bool(0.3), &mut Hesitant(&mut bot, &mut rng));
                match question.ask {
                    _ if is_corrected => game.correct(vec![change], "", oracle),
                    Ask::Check(_) => game.answer(Answer::Confirm, oracle),
                    _ => game.go_on(oracle),
                }
                .unwrap();
            }
        }
        check(game, &format!("seed {seed}"));
    }
}
