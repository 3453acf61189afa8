//! Self-play games as the hidden truth. Assist sees only rendered pictures, and the answers to its questions.

mod answering;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use answering::{Truth, check};
use viewscreen_engine::*;

use super::studio::{Studio, dressed};
use crate::assist::{Contents, Keeper, is_borg_turn_under_way};
use crate::table::Sight;

#[derive(Debug, Default)]
struct Tally {
    borg_turns: usize,
    cube_moves: usize,
    mismatches: Vec<String>,
    round_six_inputs: Vec<usize>,
    /// Where those inputs went.
    by_topic: BTreeMap<Topic, usize>,
    stale: usize,
    /// Sectors that passed for unchanged, and those of them that were not.
    trusted: usize,
    missed: Vec<String>,
    /// Right about being empty, about the colours, and about everything: by the guess, then by the record.
    right: [[usize; 3]; 2],
}

/// Notes what the players of the true game answer.
struct Overheard<'a>(&'a mut Bot, &'a mut VecDeque<(Topic, Answer)>);

impl Oracle for Overheard<'_> {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        self.0
            .answer(state, question)
            .inspect(|(answer, _)| self.1.push_back((question.topic, answer.clone())))
    }
}

struct Evening {
    bot: Bot,
    truth: Game,
    assist: Game,
    keeper: Keeper,
    studio: Studio,
    /// How many of the true game's facts Assist has had its chance to see.
    facts_passed: usize,
}

fn facts(game: &Game) -> Vec<Change> {
    let steps =
        game.entries().iter().filter_map(|it| if let Entry::Step(step) = it { Some(step) } else { None });
    steps.flat_map(|step| &step.facts).map(|fact| fact.change.clone()).collect()
}

fn is_borg_move(change: &&Change) -> bool {
    use Change::*;
    matches!(
        change,
        CubePlaced { .. }
            | CubeMoved { .. }
            | CubeRemoved { .. }
            | CubeActivated { .. }
            | SystemPlaced { .. }
    ) || matches!(change, LaneSet { .. } | SystemSet { feature: Feature::Spire(_), .. })
}

impl Evening {
    fn new(seed: u64) -> Self {
        let mut bot = Bot::new(seed);
        let mut new = bot.new_game_of(4);
        (new.config.borg, new.config.area) = (BorgLevel::DeltaQuadrantConnection, Some(Area::MAT));
        new.config.table_decks = [Deck::Discs].into();
        let mut truth = Game::new(new).unwrap();
        bot.step(&mut truth).unwrap();

        let (mut assist, mut config) = (truth.clone(), truth.state().config().clone());
        config.mode = Mode::Assist;
        config.untracked = [Tracked::Resources, Tracked::Advancements, Tracked::TurnOrder].into();
        assist.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
        let (mut keeper, mut studio) = (Keeper::new(&assist), Studio::new(seed));
        studio.anchor_to(truth.state());
        assert_eq!(keeper.accept_table(assist.state(), Some(&studio.look(&dressed(truth.state())))), None);
        Self { facts_passed: facts(&truth).len(), bot, truth, assist, keeper, studio }
    }

    /// Passes on the map, as the camera does, and the Borg's pieces, as the players must. Gives their inputs.
    fn pass_on(&mut self) -> usize {
        use Change::*;
        let (all, mut changes, mut inputs) = (facts(&self.truth), Vec::new(), 0);
        for change in all[std::mem::replace(&mut self.facts_passed, all.len())..].iter().cloned() {
            match change {
                SystemPlaced { system, .. } => {
                    changes.extend([change, Doubted(vec![Value::Sector(system.into())])])
                }
                CubePlaced { .. }
                | CubeMoved { .. }
                | CubeRemoved { .. }
                | BorgCounted { .. }
                | SystemSet { feature: Feature::Spire(_), .. } => {
                    inputs += if matches!(change, CubeRemoved { .. }) { 1 } else { 3 };
                    changes.push(change);
                }
                SystemMoved { .. } | SystemRemoved { .. } | LaneSet { .. } | LaneRemoved { .. } => {
                    changes.push(change)
                }
                SystemSet { feature: Feature::Anchored(_), .. } | StatusSet { .. } | HomeMoved { .. } => {
                    changes.push(change)
                }
                Drew { .. } | PutUnderneath { .. } | MixedIn { .. } | Reshuffled { .. } => {
                    changes.push(change)
                }
                // Turn Order says which Home System a 1 points at when a Cube rolls for a direction.
                Marked { .. } | TurnCardsSet(_) | TurnEnded | RoundBegan { .. } => changes.push(change),
                _ => {}
            }
        }
        self.assist.observe(changes, &mut Silent).unwrap();
        inputs
    }

    fn referee_turn(&mut self) -> (Vec<Order>, VecDeque<(Topic, Answer)>, Vec<Change>) {
        let (mut orders, mut answers) = (Vec::new(), VecDeque::new());
        loop {
            let state = self.truth.state();
            let first_cube =
                || Some(Order::new(state.acting_player(), Activate { cube: state.waiting_cubes().next()? }));
            let order = state.next_table_order().or_else(first_cube).unwrap();
            self.truth.play(order.clone(), &mut Overheard(&mut self.bot, &mut answers)).unwrap();
            orders.push(order);
            let all = facts(&self.truth);
            let new = &all[self.facts_passed..];
            if let Some(end) =
                new.iter().position(|it| matches!(it, Change::TurnEnded | Change::GameEnded { .. }))
            {
                self.facts_passed += end + 1;
                return (orders, answers, new[..end].iter().filter(is_borg_move).cloned().collect());
            }
        }
    }

    fn score_guesses(&self, sight: &Sight, tally: &mut Tally) {
        let state = self.assist.state();
        for at in state.sectors() {
            let mut truth = Contents::of(self.truth.state(), at);
            truth.remove_ships(Group::is_at_warp);
            if state.is_known(Value::Sector(at)) {
                let (real, recorded) = (truth.summary(state), Contents::of(state, at).summary(state));
                tally.trusted += 1;
                tally.missed.extend((real != recorded).then(|| format!("{at:?}: {recorded}, really {real}")));
                continue;
            }
            let guesses = [self.keeper.suggest(state, at, Some(sight)).contents, Contents::of(state, at)];
            tally.stale += 1;
            for (right, guess) in tally.right.iter_mut().zip(guesses) {
                right[0] += usize::from(guess.colours().is_empty() == truth.colours().is_empty());
                right[1] += usize::from(guess.colours() == truth.colours());
                right[2] += usize::from(guess == truth);
            }
        }
    }

    /// Plays the Borg's turn both ways. Gives the inputs that Assist took, dice and battles aside.
    fn borg_turn(&mut self, tally: &mut Tally) -> Result<usize, String> {
        let mut inputs = self.pass_on();
        let sight: Arc<Sight> = self.studio.look(&dressed(self.truth.state()));
        let build = Order::new(self.truth.state().acting_player(), BorgBuild {});
        self.keeper.prepare(&mut self.assist, &build, Some(&sight), &mut Silent).unwrap();
        self.keeper.learn_colours(self.assist.state(), &sight);
        self.score_guesses(&sight, tally);

        let truth = Truth { table: self.truth.state().clone(), record: self.assist.state().clone() };
        let (known, (orders, mut answers, moves)) = (facts(&self.assist).len(), self.referee_turn());
        let made =
            |game: &Game| facts(game)[known..].iter().filter(is_borg_move).cloned().collect::<Vec<_>>();
        // One press starts the turn, and one runs the Cubes.
        inputs += orders.len().min(2);
        for order in orders.into_iter().filter(|it| !matches!(it.action, Action::EndTurn(_))) {
            self.assist.play(order, &mut Silent).map_err(|error| error.to_string())?;
            while let Some(question) = self.assist.question().cloned() {
                let is_aside = self.assist.fight().is_some();
                let taken = match &question.ask {
                    Ask::Check(values) => check(&mut self.assist, &mut self.keeper, values, &truth, &sight),
                    ask => {
                        let next = answers.iter().position(|(topic, _)| *topic == question.topic);
                        let (_, answer) = next.and_then(|it| answers.remove(it)).ok_or_else(|| {
                            format!(
                                "{}\nReferee: {moves:?}\nAssist: {:?}",
                                question.prompt,
                                made(&self.assist)
                            )
                        })?;
                        self.assist
                            .answer(answer, &mut Silent)
                            .map_err(|error| format!("{question:?}: {error}"))?;
                        usize::from(!matches!(ask, Ask::Dice { .. } | Ask::Draw { .. } | Ask::Lot(_)))
                    }
                };
                if !is_aside && taken > 0 && truth.table.round() == 6 {
                    *tally.by_topic.entry(question.topic).or_default() += 1;
                    *tally.by_topic.entry("corrections".into()).or_default() += taken - 1;
                }
                inputs += if is_aside { 0 } else { taken };
                self.keeper.keep_up(&mut self.assist, true);
            }
        }
        let assisted = made(&self.assist);
        if assisted != moves || is_borg_turn_under_way(&self.assist) {
            return Err(format!("Referee: {moves:?}\nAssist: {assisted:?}"));
        }
        self.keeper.keep_up(&mut self.assist, true);
        tally.borg_turns += 1;
        tally.cube_moves += moves.iter().filter(|it| matches!(it, Change::CubeMoved { .. })).count();
        Ok(inputs)
    }
}

fn play(seed: u64, rounds: u16, tally: &mut Tally) {
    let mut evening = Evening::new(seed);
    while evening.truth.state().round() <= rounds && evening.truth.state().stage() != Stage::Over {
        let round = evening.truth.state().round();
        if !evening.truth.state().is_borg_turn() {
            evening.bot.step(&mut evening.truth).unwrap();
            continue;
        }
        match evening.borg_turn(tally) {
            Ok(inputs) => tally.round_six_inputs.extend((round == 6).then_some(inputs)),
            Err(error) => {
                let [referee, assist] = [&evening.truth, &evening.assist].map(last_lines);
                return tally.mismatches.push(format!(
                    "seed {seed}, round {round}: {error}
{referee}

{assist}"
                ));
            }
        }
    }
}

fn last_lines(game: &Game) -> String {
    let borg_turn = game
        .steps_in_effect()
        .find(|(_, step)| step.cause.order().is_some_and(|it| it.action.name() == "borg-build"));
    let entries = borg_turn.map_or(0, |(entry, _)| entry)..game.entries().len();
    entries.flat_map(|entry| game.lines(entry)).map(|line| line.text).collect::<Vec<_>>().join("\n")
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |it| it.parse().unwrap())
}

#[test]
fn assist_gives_the_borg_moves_that_a_referee_would() {
    let (first, games) = (setting("ASSIST_FIRST_SEED", 0), setting("ASSIST_GAMES", 1));
    let mut tally = Tally::default();
    (first..first + games).for_each(|seed| play(seed, setting("ASSIST_ROUNDS", 6) as u16, &mut tally));
    let Tally {
        borg_turns,
        cube_moves,
        mismatches,
        mut round_six_inputs,
        by_topic,
        stale,
        trusted,
        missed,
        right,
    } = tally;
    println!("Of {trusted} Sectors that passed for unchanged, {} had changed: {missed:#?}", missed.len());
    println!("{games} games, {borg_turns} Borg turns, {cube_moves} Cube moves, {} differ", mismatches.len());
    for (name, right) in ["guess", "record"].into_iter().zip(right) {
        let [empty, colours, all] = right.map(|it| 100 * it / stale.max(1));
        println!(
            "Of {stale} stale Sectors, the {name} has: empty or not {empty}%, colours {colours}%, everything {all}%"
        );
    }
    round_six_inputs.sort_unstable();
    let median = round_six_inputs.get(round_six_inputs.len() / 2);
    println!(
        "Inputs in round six: median {median:?}, worst {:?}, all {round_six_inputs:?}",
        round_six_inputs.last()
    );
    println!("By question: {by_topic:?}");
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
    assert!(cube_moves > 0);
    assert!(right[0][1] > right[1][1], "the picture must tell more than the record");
    assert!(games < 10 || median.is_some_and(|&it| it <= 15));
}
