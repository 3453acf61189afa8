//! What the games have measured.

use std::collections::BTreeMap;

use viewscreen_engine::*;

use crate::assist::{Contents, Keeper};
use crate::table::Sight;

#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) borg_turns: usize,
    pub(super) cube_moves: usize,
    pub(super) mismatches: Vec<String>,
    /// Each Borg turn's.
    pub(super) inputs_by_round: BTreeMap<u16, Vec<usize>>,
    inputs_by_topic: BTreeMap<Topic, usize>,
    stale: usize,
    /// Sectors that passed for unchanged, and those of them that were not.
    trusted: usize,
    missed: Vec<String>,
    pub(super) guess: Score,
    pub(super) record: Score,
}

/// How many stale Sectors an answer has right.
#[derive(Debug, Default)]
pub(super) struct Score {
    emptiness: usize,
    pub(super) colours: usize,
    everything: usize,
}

impl Score {
    fn add(&mut self, answer: &Contents, truth: &Contents) {
        self.emptiness += usize::from(answer.colours().is_empty() == truth.colours().is_empty());
        self.colours += usize::from(answer.colours() == truth.colours());
        self.everything += usize::from(answer == truth);
    }
}

impl Tally {
    pub(super) fn count_inputs(&mut self, topic: Topic, corrections: usize) {
        *self.inputs_by_topic.entry(topic).or_default() += 1;
        *self.inputs_by_topic.entry("corrections".into()).or_default() += corrections;
    }

    pub(super) fn score_guesses(&mut self, table: &State, state: &State, keeper: &Keeper, sight: &Sight) {
        for at in state.sectors() {
            let (mut truth, recorded) = (Contents::of(table, at), Contents::of(state, at));
            truth.remove_ships(Group::is_at_warp);
            if state.is_known(Value::Sector(at)) {
                let (real, recorded) = (truth.summary(state), recorded.summary(state));
                self.trusted += 1;
                self.missed.extend((real != recorded).then(|| format!("{at:?}: {recorded}, really {real}")));
            } else {
                self.stale += 1;
                self.guess.add(&keeper.suggest(state, at, Some(sight)), &truth);
                self.record.add(&recorded, &truth);
            }
        }
    }

    fn sorted_inputs(&self, round: u16) -> Vec<usize> {
        let mut inputs = self.inputs_by_round.get(&round).cloned().unwrap_or_default();
        inputs.sort_unstable();
        inputs
    }

    pub(super) fn median_inputs(&self, round: u16) -> Option<usize> {
        let inputs = self.sorted_inputs(round);
        inputs.get(inputs.len() / 2).copied()
    }

    pub(super) fn print(&self, games: u64) {
        let Self { borg_turns, cube_moves, stale, trusted, missed, .. } = self;
        let differing = self.mismatches.len();
        println!("{games} games, {borg_turns} Borg turns, {cube_moves} Cube moves, {differing} differ");
        println!("Of {trusted} Sectors that passed for unchanged, {} had changed: {missed:#?}", missed.len());
        for (name, score) in [("guess", &self.guess), ("record", &self.record)] {
            let [empty, colours, all] =
                [score.emptiness, score.colours, score.everything].map(|it| 100 * it / stale.max(&1));
            println!(
                "Of {stale} stale Sectors, the {name} has: empty or not {empty}%, colours {colours}%, everything {all}%"
            );
        }
        for &round in self.inputs_by_round.keys() {
            let inputs = self.sorted_inputs(round);
            let (median, worst) = (inputs[inputs.len() / 2], inputs[inputs.len() - 1]);
            println!("Inputs in round {round}: median {median}, worst {worst}, all {inputs:?}");
        }
        println!("By question, in all rounds: {:?}", self.inputs_by_topic);
    }
}
