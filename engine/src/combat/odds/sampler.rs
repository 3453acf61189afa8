//! Odds by fighting many times over, for what is too large to solve.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::Tally;
use crate::combat::model::Combat;
use crate::combat::rounds::Fighting;
use crate::procedure::Cx;
use crate::{Answer, Chance, Oracle, Origin, Question, State};

const SAMPLES: u32 = 2_000;
/// Half the width of a 95% interval for a chance near one half, times the root of the sample size.
const MARGIN_OF_ONE_SAMPLE: f64 = 0.98;

/// Takes every default, and rolls every die.
struct Routine(Chance<Xoshiro256PlusPlus>);

impl Oracle for Routine {
    fn answer(&mut self, _: &State, question: &Question) -> Option<(Answer, Origin)> {
        Some((question.default_answer().or_else(|| self.0.throw(question))?, Origin::App))
    }
}

/// The tally and its margin.
pub(super) fn sample(state: &State, combat: &Combat) -> (Tally, Option<f64>) {
    (sample_times(state, combat, SAMPLES), Some(MARGIN_OF_ONE_SAMPLE / f64::from(SAMPLES).sqrt()))
}

/// The seed is fixed, so that one position always shows the same odds.
pub(super) fn sample_times(state: &State, combat: &Combat, samples: u32) -> Tally {
    let mut state: State = state.clone();
    state.knowledge = Default::default();
    let mut oracle: Routine = Routine(Chance::new(Xoshiro256PlusPlus::seed_from_u64(1701)));
    let mut tally: Tally = Tally::default();
    for _ in 0..samples {
        let mut fighting: Fighting = Fighting::unwatched(combat.clone());
        // A fight that a card cuts short counts as it then stands.
        _ = fighting.fight(&mut Cx::new(state.clone(), &[], None, &mut oracle));
        tally.add(combat, &fighting.combat, 1.0 / f64::from(samples));
    }
    tally
}
