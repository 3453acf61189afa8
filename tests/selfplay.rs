//! Seeded self-play, and the properties that every position it reaches must have.
//!
//! `SEEDS=100..120` plays those games in place of the quick sample.
#![allow(clippy::unwrap_used, clippy::panic)]

use std::ops::Range;

use viewscreen_engine::{Bot, Game, NewGame, Order, PlayError, Silent, Stage, State, Verdict};

fn seeds(quick: Range<u64>) -> Range<u64> {
    let given = std::env::var("SEEDS")
        .ok()
        .and_then(|it| it.split_once("..").map(|(a, b)| a.parse().unwrap()..b.parse().unwrap()));
    given.unwrap_or(quick)
}

/// Calls `visit` every few actions in the first rounds of a three-player game.
fn walk(seed: u64, mut visit: impl FnMut(&mut Game)) {
    let mut bot = Bot::new(seed);
    let mut game = Game::new(bot.new_game_of(3)).unwrap();
    for action in 0..240 {
        if game.state().stage() == Stage::Over {
            break;
        }
        bot.step(&mut game).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        if action % 12 == 5 {
            visit(&mut game);
        }
    }
}

#[test]
fn games_end_with_no_dead_end_or_broken_invariant() {
    play_to_the_end(seeds(7..11), Bot::new_game);
}

#[test]
fn dominion_wars_end_with_no_dead_end_or_broken_invariant() {
    play_to_the_end(seeds(0..2), |bot| bot.new_war(None));
}

#[test]
fn a_dominion_war_starts_with_four_colonies_each_and_every_home_connected() {
    for (seed, players) in seeds(0..5).zip((4..=8).cycle()) {
        let mut bot = Bot::new(seed);
        let mut game = Game::new(bot.new_war(Some(players))).unwrap();
        bot.step(&mut game).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        let state = game.state();
        let by_hand = game.lines(1).iter().filter(|line| line.text.contains("link by hand")).count();
        let connected = state.connected_systems(state.players()[0].home.into());
        let colonies: Vec<usize> = state.playing().map(|it| state.controlled_by(it).count() - 1).collect();
        println!("seed {seed}: colonies {colonies:?}, {by_hand} links left to the players");
        assert!(state.players().iter().all(|it| connected.contains(&it.home)), "seed {seed}");
        // The sources lack two Home Systems' lane limits, so the bot makes them up when it is asked.
        let limits = state.players().iter().map(|it| usize::from(state.disc_at(it.home).unwrap().lane_limit));
        assert!(colonies.iter().zip(limits).all(|(&count, limit)| count >= limit.min(4)), "seed {seed}");
    }
}

fn play_to_the_end(seeds: Range<u64>, new_game: fn(&mut Bot) -> NewGame) {
    let (mut faults, mut endings) = (Vec::new(), 0);
    for seed in seeds {
        let mut bot = Bot::new(seed);
        let new = new_game(&mut bot);
        let played = bot.play(new).unwrap();
        let (state, last) = (played.game.state(), played.game.entries().len() - 1);
        println!(
            "seed {seed}: {} players, {} actions, round {}, {:?}",
            state.players().len(),
            played.actions,
            state.round(),
            played.victory()
        );
        endings += usize::from(played.victory().is_some());
        let told: String = played
            .game
            .lines(last)
            .iter()
            .rev()
            .take(25)
            .rev()
            .map(|it| format!("\n    [{}] {}", it.rule, it.text))
            .collect();
        faults.extend(played.violation.map(|fault| format!("seed {seed}: {fault}{told}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(endings > 0);
}

#[test]
fn what_is_offered_is_accepted_and_what_is_not_is_refused() {
    for seed in seeds(20..23) {
        let mut earlier: Vec<Order> = Vec::new();
        walk(seed, |game| {
            let state = game.state().clone();
            for by in [state.acting_player(), state.players()[0].faction] {
                let (offered, candidates) = (state.legal_orders(by), state.candidates(by));
                for order in offered.iter().step_by(3) {
                    assert_eq!(state.judge(order), Verdict::Legal, "seed {seed}: {order:?}");
                }
                for order in candidates.iter().filter(|it| !offered.contains(it)).step_by(3) {
                    assert!(
                        matches!(game.play(order.clone(), &mut Silent), Err(PlayError::Refused(_))),
                        "seed {seed}: {order:?}"
                    );
                }
                assert_eq!(game.state(), &state, "a refusal changed the position");
                // Orders from another position name things that may be gone.
                earlier.iter().step_by(5).for_each(|order| drop((state.judge(order), order.label(&state))));
                earlier = candidates;
            }
        });
    }
}

#[test]
fn any_refusal_can_be_overruled_and_play_goes_on() {
    for seed in seeds(30..32) {
        let mut earlier: Vec<Order> = Vec::new();
        walk(seed, |game| {
            let now = game
                .state()
                .players()
                .iter()
                .flat_map(|player| game.state().candidates(player.faction))
                .collect();
            let mut orders = std::mem::replace(&mut earlier, now);
            orders.dedup_by_key(|order| order.action.name());
            let mut copy = Game::from_entries(game.entries().to_vec()).unwrap();
            for order in orders.into_iter().step_by(2) {
                copy.overrule(order.clone(), "agreed", &mut Bot::new(seed)).unwrap();
                assert_eq!(copy.waiting(), None, "seed {seed}: {order:?}");
                assert!(
                    copy.state().stage() == Stage::Over || Bot::new(seed).order(copy.state()).is_some(),
                    "seed {seed}: {order:?}"
                );
                copy.undo().unwrap();
            }
        });
    }
}

#[test]
fn folding_the_stored_facts_gives_the_live_state() {
    for seed in seeds(40..42) {
        let mut seen: Vec<(usize, State)> = Vec::new();
        let mut json = String::new();
        walk(seed, |game| {
            seen.push((game.entries().len() - 1, game.state().clone()));
            json = serde_json::to_string(game.entries()).unwrap();
        });
        let reopened = Game::from_entries(serde_json::from_str::<Vec<_>>(&json).unwrap()).unwrap();
        assert!(seen.iter().all(|(entry, state)| reopened.state_after(*entry) == *state));
    }
}
