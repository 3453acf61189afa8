//! Self-play games as the hidden truth. Assist sees only rendered pictures, and the answers to its questions.

mod answering;
mod tally;

use std::collections::VecDeque;
use std::sync::Arc;

use answering::{Presses, Truth, answer};
use tally::{Inputs, Tally};
use viewscreen_engine::*;
use viewscreen_markers::render::Camera;

use super::staged::Staged;
use super::studio::{Studio, dressed};
use crate::assist::{Check, Grounds, Keeper, is_borg_turn_under_way};
use crate::watch::Sight;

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
    /// With none, the reader is faultless.
    studio: Option<Studio>,
    seed: u64,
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
    fn new(seed: u64, is_rendered: bool) -> Self {
        let mut bot = Bot::new(seed);
        let mut new = bot.new_game_of(4);
        (new.config.borg, new.config.area) = (BorgLevel::DeltaQuadrantConnection, Some(Area::MAT));
        // Its plastic is the hardest to see.
        if new.seats.iter().all(|seat| seat.faction != "federation") {
            new.seats.iter_mut().find(|seat| seat.faction != "dominion").unwrap().faction =
                "federation".into();
        }
        new.config.table_decks = [Deck::Discs].into();
        let mut truth = Game::new(new).unwrap();
        bot.step(&mut truth).unwrap();

        let (mut assist, mut config) = (truth.clone(), truth.state().config().clone());
        config.mode = Mode::Assist;
        config.untracked = [Tracked::Resources, Tracked::Advancements, Tracked::TurnOrder].into();
        assist.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent).unwrap();
        let mut studio = is_rendered.then(|| Studio::with(Camera::harsh(seed)));
        studio.iter_mut().for_each(|studio| {
            // Twelve seeds in a row give each of the six lights with each kind of lane.
            studio.has_stickers = setting("ASSIST_RETAIL", 0) == 1;
            studio.has_retail_lanes = studio.has_stickers || seed % 12 >= 6;
            studio.anchor_to(truth.state());
        });
        let (keeper, facts_passed) = (Keeper::new(&assist), facts(&truth).len());
        let mut evening = Self { bot, truth, assist, keeper, studio, seed, facts_passed };
        let sight = evening.look();
        assert_eq!(evening.keeper.accept_table(evening.assist.state(), Some(&sight)), None);
        evening
    }

    fn look(&mut self) -> Arc<Sight> {
        match &mut self.studio {
            Some(studio) => studio.look(&dressed(self.truth.state())),
            None => Arc::new(Staged::of(self.truth.state()).unpictured()),
        }
    }

    /// Passes on the map, as the camera does, and the Borg's tokens, as the players must. Gives their inputs.
    fn pass_on(&mut self) -> usize {
        use Change::*;
        let (all, mut changes, mut inputs) = (facts(&self.truth), Vec::new(), 0);
        for change in all[std::mem::replace(&mut self.facts_passed, all.len())..].iter().cloned() {
            let is_for_camera = |system| {
                let is_new = self.assist.state().borg_worlds().all(|world| world.id != system);
                is_new
                    && self.assist.state().catalogue().disc(system).is_some_and(|disc| disc.marker.is_some())
            };
            match change {
                SystemPlaced { system, .. } => {
                    changes.extend([change, Doubted(vec![Value::Sector(system.into())])])
                }
                SystemSet { system, feature: Feature::Spire(Some(_)) } if is_for_camera(system) => {}
                BorgCounted { .. } | SystemSet { feature: Feature::Spire(Some(_)), .. } => {
                    inputs += 3;
                    changes.push(change);
                }
                LaneSet { id, lane } => {
                    let is_new = self.assist.state().lane(id).is_none();
                    let sectors =
                        (1..=lane.sectors).filter(|_| is_new).map(|it| Value::Sector(Sector::Lane(id, it)));
                    changes.extend([change, Doubted(sectors.collect())]);
                }
                SystemMoved { .. } | SystemRemoved { .. } | LaneRemoved { .. } => changes.push(change),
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

    /// Answers checks from the table, and all else as in the true game.
    fn answer_all(
        &mut self,
        answers: &mut VecDeque<(Topic, Answer)>,
        truth: &mut Truth,
        sight: &Sight,
        inputs: &mut Inputs,
        tally: &mut Tally,
    ) -> Result<(), String> {
        while let Some(question) = self.assist.question().cloned() {
            let (is_in_battle, mut presses) = (self.assist.fight().is_some(), Presses::default());
            if let Ask::Check(values) = &question.ask {
                let check =
                    Check::of(&self.assist, values, None, |at| self.keeper.suggest(self.assist.state(), at));
                presses = answer(&mut self.assist, &mut self.keeper, check, true, truth, sight);
            } else if question.topic == Topic::CrewIsRight {
                // Only Assist asks this, and the marks that it rests on have been passed on.
                self.assist.answer(Answer::Choice("yes".to_owned()), &mut Silent).unwrap();
            } else {
                let next = answers.iter().position(|(topic, _)| *topic == question.topic);
                let (_, answer) = next.and_then(|it| answers.remove(it)).ok_or(question.prompt.clone())?;
                self.assist.answer(answer, &mut Silent).map_err(|error| format!("{question:?}: {error}"))?;
            }
            match question.ask {
                Ask::Dice { .. } | Ask::Draw { .. } | Ask::Lot(_) => {}
                // Laying the lane on the table answers this, through the camera.
                Ask::Place(_) => inputs.lanes += 1,
                _ if is_in_battle => {
                    inputs.in_battles += 1 + presses.on_sectors + presses.on_borg_tech + presses.on_consoles
                }
                _ => {
                    count_screen(question.topic.as_str(), &presses, inputs, tally);
                    // A secret question takes a press to show it.
                    let asking = 1 + tally.count(
                        "showing a secret",
                        (!self.assist.state().onlooker(None).sees_question(&question)).into(),
                    );
                    let is_choice =
                        !matches!(question.ask, Ask::Check(_)) && question.topic != Topic::CrewIsRight;
                    inputs.of_the_turn += asking - 1;
                    inputs.choices += if is_choice { asking } else { 0 };
                    inputs.hand_cards += if question.topic == Topic::BorgHand { asking } else { 0 };
                }
            }
            self.keeper.keep_up(&mut self.assist);
        }
        Ok(())
    }

    /// The screen that a Borg turn begins with. Players press any Sector whose caption is wrong, which adds its card.
    fn accept_grounds(
        &mut self,
        mut check: Check,
        truth: &mut Truth,
        sight: &Sight,
        inputs: &mut Inputs,
        tally: &mut Tally,
    ) {
        let state = self.assist.state();
        let mut wrong = truth.miscaptioned(state);
        wrong.retain(|&at| setting("ASSIST_TRUSTING", 0) == 0 && check.sectors.iter().all(|it| it.at != at));
        let told =
            |&at: &Sector| format!("seed {}, round {}: {}", self.seed, state.round(), state.sector_name(at));
        tally.miscaptioned.extend(wrong.iter().map(told));
        inputs.of_the_turn += tally.count("pressing the picture", wrong.len());
        let added =
            Check::of_plastic(state, wrong.into_iter().map(|at| self.keeper.suggest(state, at)).collect());
        check.sectors.extend(added.sectors);
        check.left_out.extend(added.left_out);
        let presses = answer(&mut self.assist, &mut self.keeper, check, false, truth, sight);
        count_screen("the picture", &presses, inputs, tally);
        self.keeper.keep_up(&mut self.assist);
    }

    /// Plays the Borg's turn both ways.
    fn borg_turn(&mut self, tally: &mut Tally) -> Result<Inputs, String> {
        let mut inputs =
            Inputs { of_the_turn: tally.count("the Borg's tokens", self.pass_on()), ..Inputs::default() };
        let (sight, build) = (self.look(), Order::new(self.truth.state().acting_player(), BorgBuild {}));
        self.keeper.prepare(&mut self.assist, &build, Some(&sight), &mut Silent).unwrap();
        inputs.of_the_turn += tally.count("starting", 1);
        let misread = tally.score(self.truth.state(), self.assist.state(), &self.keeper);
        self.keep_picture(&sight, &misread);

        let mut truth = Truth::new(&self.truth, &self.assist);
        let grounds = Grounds::of(&self.assist, &build, &self.keeper);
        let is_run = grounds.is_some();
        grounds
            .into_iter()
            .for_each(|it| self.accept_grounds(it.check, &mut truth, &sight, &mut inputs, tally));
        let (known, (orders, mut answers, moves)) = (facts(&self.assist).len(), self.referee_turn());
        let made =
            |game: &Game| facts(game)[known..].iter().filter(is_borg_move).cloned().collect::<Vec<_>>();
        // The key that accepts the picture also runs the Cubes.
        let has_cubes = orders.iter().any(|it| matches!(it.action, Action::Activate(_)));
        inputs.of_the_turn += tally.count("starting", usize::from(has_cubes && !is_run));
        for order in orders.into_iter().filter(|it| !matches!(it.action, Action::EndTurn(_))) {
            self.assist.play(order, &mut Silent).map_err(|error| error.to_string())?;
            self.answer_all(&mut answers, &mut truth, &sight, &mut inputs, tally)
                .map_err(|error| format!("{error}\nReferee: {moves:?}\nAssist: {:?}", made(&self.assist)))?;
        }
        let assisted = made(&self.assist);
        if assisted != moves || is_borg_turn_under_way(&self.assist) {
            return Err(format!("Referee: {moves:?}\nAssist: {assisted:?}"));
        }
        // The camera sees the players do as they were told.
        if !moves.is_empty() {
            let sight = self.look();
            self.keeper.see(Some(&sight));
        }
        self.keeper.keep_up(&mut self.assist);
        tally.borg_turns += 1;
        tally.cube_moves += moves.iter().filter(|it| matches!(it, Change::CubeMoved { .. })).count();
        Ok(inputs)
    }

    /// Writes the picture and what was misread in it to the folder that `ASSIST_PICTURES` names.
    fn keep_picture(&self, sight: &Sight, misread: &[String]) {
        let Some(folder) = std::env::var_os("ASSIST_PICTURES") else { return };
        let path =
            std::path::Path::new(&folder).join(format!("{}-{}", self.seed, self.truth.state().round()));
        std::fs::write(path.with_extension("jpg"), sight.picture.to_jpeg(95).unwrap()).unwrap();
        std::fs::write(path.with_extension("txt"), misread.join("\n") + "\n").unwrap();
    }
}

/// The key that accepts a screen or answers a question, and the presses before it.
fn count_screen(name: &str, presses: &Presses, inputs: &mut Inputs, tally: &mut Tally) {
    inputs.of_the_turn += tally.count(name, 1)
        + tally.count("putting Sectors right", presses.on_sectors)
        + tally.count("Borg Tech", presses.on_borg_tech);
    inputs.in_battles += presses.on_consoles;
    tally.cards += presses.cards;
}

fn play(seed: u64, is_rendered: bool, tally: &mut Tally) {
    let (mut evening, rounds) = (Evening::new(seed, is_rendered), setting("ASSIST_ROUNDS", 6) as u16);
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

fn measure(is_rendered: bool, usual_games: u64) {
    let (first, games) = (setting("ASSIST_FIRST_SEED", 0), setting("ASSIST_GAMES", usual_games));
    let mut tally = Tally::default();
    (first..first + games).for_each(|seed| play(seed, is_rendered, &mut tally));
    tally.print(games);
    assert!(tally.mismatches.is_empty(), "{}", tally.mismatches.join("\n"));
    assert!(tally.cube_moves > 0);
    let (median, worst) = tally.inputs(6, |it| it.of_the_turn).filter(|_| games >= 10).unwrap_or_default();
    assert!(
        median <= 5 && worst <= 15,
        "a round-six turn takes a median of {median} inputs, and at worst {worst}"
    );
}

#[test]
fn rendered_pictures_give_the_borg_moves_that_a_referee_would() {
    measure(true, 1);
}

#[test]
fn a_faultless_reader_gives_the_borg_moves_that_a_referee_would() {
    measure(false, 3);
}
