//! Self-play games as the hidden truth. Assist sees only rendered pictures, and the answers to its questions.

mod answering;
mod tally;

use std::collections::VecDeque;
use std::sync::Arc;

use answering::{Truth, check};
use tally::Tally;
use viewscreen_engine::*;

use super::studio::{Studio, dressed};
use crate::assist::{Keeper, is_borg_turn_under_way};
use crate::table::Sight;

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
        studio.is_retail = setting("ASSIST_RETAIL", 0) == 1;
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

    /// Answers checks from the table, and all else as in the true game. Gives the inputs that count.
    fn answer_all(
        &mut self,
        answers: &mut VecDeque<(Topic, Answer)>,
        truth: &Truth,
        sight: &Sight,
        tally: &mut Tally,
    ) -> Result<usize, String> {
        let mut inputs = 0;
        while let Some(question) = self.assist.question().cloned() {
            let is_counted = self.assist.fight().is_none()
                && !matches!(question.ask, Ask::Dice { .. } | Ask::Draw { .. } | Ask::Lot(_));
            let mut corrections = 0;
            if let Ask::Check(values) = &question.ask {
                corrections = check(&mut self.assist, &mut self.keeper, values, truth, sight);
            } else if question.topic == "crew-is-right" {
                // Only Assist asks this, and the marks that it rests on have been passed on.
                self.assist.answer(Answer::Choice("yes".to_owned()), &mut Silent).unwrap();
            } else {
                let next = answers.iter().position(|(topic, _)| *topic == question.topic);
                let (_, answer) = next.and_then(|it| answers.remove(it)).ok_or(question.prompt.clone())?;
                self.assist.answer(answer, &mut Silent).map_err(|error| format!("{question:?}: {error}"))?;
            }
            if is_counted {
                inputs += 1 + corrections;
                tally.count_inputs(question.topic, corrections);
            }
            self.keeper.keep_up(&mut self.assist, true);
        }
        Ok(inputs)
    }

    /// Plays the Borg's turn both ways. Gives the inputs that Assist took, dice and battles aside.
    fn borg_turn(&mut self, tally: &mut Tally) -> Result<usize, String> {
        let mut inputs = self.pass_on();
        let sight: Arc<Sight> = self.studio.look(&dressed(self.truth.state()));
        let build = Order::new(self.truth.state().acting_player(), BorgBuild {});
        self.keeper.prepare(&mut self.assist, &build, Some(&sight), &mut Silent).unwrap();
        self.keeper.learn_colours(self.assist.state(), &sight);
        tally.score_guesses(self.truth.state(), self.assist.state(), &self.keeper, &sight);

        let truth = Truth { table: self.truth.state().clone(), record: self.assist.state().clone() };
        let (known, (orders, mut answers, moves)) = (facts(&self.assist).len(), self.referee_turn());
        let made =
            |game: &Game| facts(game)[known..].iter().filter(is_borg_move).cloned().collect::<Vec<_>>();
        // One press starts the turn, and one runs the Cubes.
        inputs += orders.len().min(2);
        for order in orders.into_iter().filter(|it| !matches!(it.action, Action::EndTurn(_))) {
            self.assist.play(order, &mut Silent).map_err(|error| error.to_string())?;
            inputs += self
                .answer_all(&mut answers, &truth, &sight, tally)
                .map_err(|error| format!("{error}\nReferee: {moves:?}\nAssist: {:?}", made(&self.assist)))?;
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
            Ok(inputs) => tally.inputs_by_round.entry(round).or_default().push(inputs),
            Err(error) => {
                let [referee, assist] = [&evening.truth, &evening.assist].map(last_lines);
                return tally
                    .mismatches
                    .push(format!("seed {seed}, round {round}: {error}\n{referee}\n\n{assist}"));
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
    tally.print(games);
    assert!(tally.mismatches.is_empty(), "{}", tally.mismatches.join("\n"));
    assert!(tally.cube_moves > 0);
    assert!(tally.guess.colours > tally.record.colours, "the picture must tell more than the record");
    assert!(games < 10 || tally.median_inputs(6).is_some_and(|it| it <= 15));
}
