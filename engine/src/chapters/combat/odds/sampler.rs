//! Odds by fighting many times over, for what is too large to solve.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::Outcomes;
use crate::chapters::combat::force::UnitKind;
use crate::chapters::combat::model::Combat;
use crate::chapters::combat::rounds::Fighting;
use crate::procedure::{Chance, Cx, Oracle, Question};
use crate::state::{Answer, Group, Origin, State};

/// Fixed, so that one position always shows the same odds.
const SEED: u64 = 1701;
const MOST_SAMPLES: u32 = 2_000;
const FEWEST_SAMPLES: u32 = 25;
/// Pieces times samples. A larger Combat is fought less often, so that it takes no longer.
const MOST_PIECES_FOUGHT: u32 = 1_000_000;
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
pub(super) fn sample(state: &State, combat: &Combat) -> (Outcomes, Option<f64>) {
    let pieces: u32 = combat.forces.iter().map(|force| u32::from(force.pieces())).sum();
    let samples = (MOST_PIECES_FOUGHT / pieces.max(1)).clamp(FEWEST_SAMPLES, MOST_SAMPLES);
    (sample_times(state, combat, samples, SEED), Some(MARGIN_OF_ONE_SAMPLE / f64::from(samples).sqrt()))
}

pub(super) fn sample_times(state: &State, combat: &Combat, samples: u32, seed: u64) -> Outcomes {
    let state = position_of(state, combat);
    let mut oracle = Routine(Chance::new(Xoshiro256PlusPlus::seed_from_u64(seed)));
    let mut tally = Outcomes::default();
    for _ in 0..samples {
        let mut fighting = Fighting::unwatched(combat.clone());
        // A fight that a card cuts short counts as it then stands.
        _ = fighting.fight(&mut Cx::new(state.clone(), &[], None, &mut oracle));
        tally.add(combat, &fighting.combat, 1.0 / f64::from(samples));
    }
    tally
}

/// The position with the Combat's own pieces in it. In the middle of a round, some have already been lost.
fn position_of(state: &State, combat: &Combat) -> State {
    let mut state = state.clone();
    state.knowledge = Default::default();
    let is_post =
        |group: &Group| combat.posts.iter().flatten().any(|&it| it == (group.owner.into(), group.at));
    state.ships.retain(|group, _| group.is_at_warp() || !is_post(group));
    for stack in combat.forces.iter().flat_map(|force| &force.stacks) {
        state.ships.extend(stack.unit.group().map(|group| (group, stack.count)));
        if let UnitKind::Node(kind) = stack.unit.piece
            && let Some(system) = stack.unit.at.system().and_then(|at| state.systems.get_mut(&at))
        {
            system.nodes[kind] = stack.count;
        }
    }
    state
}
