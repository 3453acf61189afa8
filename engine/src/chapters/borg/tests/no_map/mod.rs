//! With no map, the Borg turn and the income are Referee's. `NO_MAP_GAMES=50` widens the sample.
//!
//! Each Borg action of a self-play game is played again in a copy that has given up its map. `table` answers its
//! questions from the true position, and gives it the dice, cards and choices that Referee had.

mod muster;
mod table;
mod truth;

use std::collections::BTreeMap;

use table::Table;

use crate::chapters::economy::IncomeItem;
use crate::chapters::{Action, Order};
use crate::game::Game;
use crate::procedure::Silent;
use crate::selfplay::Bot;
use crate::state::{BorgCounter, Change, Fact, NoteKind, Stage, State, Tally};
use crate::vocabulary::{BorgLevel, CardKind, EconomyRule, FactionId, Mode, Resource, Side, Topic};

const MOST_ROUNDS: u16 = 30;

/// How often each thing came up.
type Seen = BTreeMap<String, u32>;

#[test]
fn answered_from_the_hidden_truth_the_borg_move_and_fight_as_in_referee_play() {
    let games = std::env::var("NO_MAP_GAMES").ok().and_then(|it| it.parse().ok()).unwrap_or(3);
    let mut seen = Seen::new();
    for seed in 0..games {
        let mut bot = Bot::new(seed);
        let mut new = bot.new_game();
        new.config.borg = new.config.borg.max(BorgLevel::MajorProbe);
        let mut game = Game::new(new).unwrap();
        while game.state().stage != Stage::Over && game.state().round <= MOST_ROUNDS {
            let before = game.state().is_borg_turn().then(|| game.clone());
            if game.state().stage == Stage::Recharge {
                compare_income(game.state(), &mut seen);
            }
            bot.step(&mut game).unwrap();
            let (entry, step) = game.steps_in_effect().next().unwrap();
            let order = step
                .cause
                .order()
                .filter(|it| matches!(it.action, Action::BorgBuild(_) | Action::Activate(_)));
            if let Some((before, order)) = before.zip(order) {
                println!("seed {seed}, entry {entry}");
                compare_action(before, order, &step.facts, game.state(), &mut seen);
            }
        }
    }
    println!("{seen:#?}");
    for kind in ["15.3.3", "15.3.4", "15.3.5.4", "Space Battle", "Invasion", "income"] {
        assert!(seen.contains_key(kind), "the sample lacks {kind}");
    }
}

fn giving_up_map(state: &State) -> Vec<Change> {
    let mut config = state.config.clone();
    (config.mode, config.mapless) = (Mode::Assist, true);
    [state.reconfiguring(config), vec![Change::TurnCardsSet(Vec::new())]].concat()
}

fn compare_income(truth: &State, seen: &mut Seen) {
    let plunders =
        |(group, _)| truth.fleet_card(group).is_some_and(|it| it.economy.contains(&EconomyRule::Plunders));
    if truth.groups().any(plunders) {
        return *seen.entry("income, left to the players".to_owned()).or_default() += 1;
    }
    let record = truth.after(&giving_up_map(truth));
    for player in truth.playing() {
        let [told, true_items] = [&record, truth].map(|state| state.income(player));
        assert_eq!(IncomeItem::net(&told), IncomeItem::net(&true_items), "{told:#?} {true_items:#?}");
        *seen.entry("income".to_owned()).or_default() += 1;
    }
}

fn compare_action(mut game: Game, order: &Order, referee: &[Fact], after: &State, seen: &mut Seen) {
    let (before, known) = (game.state().clone(), game.entries().len());
    game.correct(giving_up_map(&before), "", &mut Silent).unwrap();
    assert_eq!((game.state().lanes().count(), game.state().groups().count()), (0, 0));
    let mut order = order.clone();
    if let Action::Activate(activate) = &mut order.action {
        activate.cube = game.state().waiting_cubes().next().unwrap();
    }
    let mut table = Table::new(&before, referee, seen);
    game.play(order, &mut Silent).unwrap();
    while let Some(question) = game.question().cloned() {
        game.answer(table.answer(&question), &mut Silent)
            .unwrap_or_else(|error| panic!("{error} {question:#?}"));
    }
    assert_eq!(game.waiting(), None);

    let mut steps: Vec<_> = game.steps_in_effect().take_while(|(entry, _)| *entry > known).collect();
    steps.reverse();
    let facts: Vec<Fact> = steps.into_iter().flat_map(|(_, step)| step.facts.clone()).collect();
    table.finish(&facts);
    assert_eq!(rolls(&facts), rolls(referee));
    assert_eq!(the_borg(game.state()), the_borg(after));
    let recounted = after.after(&giving_up_map(after));
    for player in before.playing() {
        assert_eq!(ships_to_take_off(&before, &facts, player), ships_lost(referee, player), "{player}");
        assert_eq!(console(game.state(), player), console(&recounted, player));
    }
}

/// Who rolled how many dice for the Borg's turn, and what they needed.
fn rolls(facts: &[Fact]) -> Vec<(Side, Topic, u16, Option<u8>)> {
    let roll = |fact: &Fact| match fact.change {
        Change::Rolled { roller, topic, count, to_hit, .. } => Some((roller, topic, count, to_hit)),
        _ => None,
    };
    let topics = [Topic::HitRoll, Topic::RerollDice, Topic::CubeGeneration, Topic::LaneLength];
    facts.iter().filter_map(roll).filter(|it| topics.contains(&it.1)).collect()
}

fn the_borg(state: &State) -> impl PartialEq + std::fmt::Debug + use<> {
    let worlds: Vec<_> = state.borg_worlds().map(|world| (world.id, world.spire)).collect();
    let counters = [BorgCounter::Delay, BorgCounter::Generation, BorgCounter::Reshuffles];
    let cubes = (state.cubes().count(), state.waiting_cubes().count());
    (cubes, state.hub(), worlds, counters.map(|it| state.borg_counter(it)), state.winners.clone())
}

fn console(state: &State, player: FactionId) -> impl PartialEq + std::fmt::Debug + use<> {
    let tech = state.holdings(player).filter(|it| it.0.kind == CardKind::BorgTech).map(|it| (it.0.id, it.1));
    let counts = Resource::ALL.map(Tally::Nodes).into_iter().chain([Tally::Starbases]);
    let counts: Vec<u16> =
        counts.filter(|_| state.is_playing(player)).map(|it| state.tally(player, it)).collect();
    (player, state.player(player).map(|it| (it.status, it.home)), tech.collect::<Vec<_>>(), counts)
}

/// In battle: a Hazard met in Retreat is for the players to Brave, and an Assimilated player has an instruction of their own.
fn ships_lost(facts: &[Fact], player: FactionId) -> u16 {
    let lost = |fact: &Fact| match fact.change {
        Change::ShipsRemoved { group, count } if group.owner == player => count,
        _ => 0,
    };
    let is_battle = |fact: &&Fact| !["8.", "15.4.3"].iter().any(|it| fact.rule.as_str().starts_with(it));
    facts.iter().filter(is_battle).map(lost).sum()
}

fn ships_to_take_off(state: &State, facts: &[Fact], player: FactionId) -> u16 {
    let opening = format!("{}: take ", state.side_name(player));
    let count = |fact: &Fact| match &fact.change {
        Change::Noted { kind: NoteKind::Instruction, text } => {
            text.strip_prefix(&opening)?.split(' ').next()?.parse::<u16>().ok()
        }
        _ => None,
    };
    facts.iter().filter_map(count).sum()
}
