//! How one die ends up after its Re-Rolls.
//!
//! A Re-Roll of a single die takes the best in the whole volley, yet the odds go die by die. So they sum over
//! every *plan*: which such Re-Rolls are used, in what order, and how good a die each finds. Any run of dice
//! fits exactly one plan, and a die that contradicts the plan in hand is dropped.

use std::collections::{BTreeMap, BTreeSet};

use crate::chapters::combat::volley::{HIGHEST_FACE, Pool, Reroll, Shot, Spent};

/// Beyond this many Re-Rolls of a single die in one volley, the odds are sampled.
const MOST_PICKS: usize = 3;

/// A Re-Roll of a single die, which takes the first die of this merit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pick {
    pub(super) reroll: Reroll,
    merit: isize,
}

/// A bit for each pick of the plan that has found its die.
pub(super) type Made = u8;

/// Every plan for a volley. None if they are too many, or if a Re-Roll of many dice waits for a pick.
pub(super) fn plans(pools: &[Pool], is_one_reroll_a_die: bool) -> Option<Vec<Vec<Pick>>> {
    let all: BTreeSet<Reroll> = pools.iter().flat_map(|pool| &pool.shot.rerolls).copied().collect();
    let singles: Vec<Reroll> = all.into_iter().skip_while(|it| !it.is_for_one_die()).collect();
    if singles.len() > MOST_PICKS || !singles.iter().all(|it| it.is_for_one_die()) {
        return None;
    }
    let left = pools.iter().filter(|_| !is_one_reroll_a_die).map(|it| it.shot.rerolls_left(&Spent::new()));
    let most_left = left.max().unwrap_or(0);
    let (mut plans, mut next): (Vec<Vec<Pick>>, usize) = (vec![Vec::new()], 0);
    while let Some(plan) = plans.get(next).cloned() {
        for &reroll in singles.iter().filter(|&&it| !is_planned(&plan, it)) {
            let picks = (0..=most_left).map(|left| Pick { reroll, merit: reroll.merit(left) });
            plans.extend(picks.map(|pick| [&plan[..], &[pick]].concat()));
        }
        next += 1;
    }
    Some(plans)
}

fn is_planned(plan: &[Pick], reroll: Reroll) -> bool {
    plan.iter().any(|pick| pick.reroll == reroll)
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct LyingDie {
    face: u8,
    spent: Spent,
    made: Made,
}

type Chances = BTreeMap<LyingDie, f64>;

/// The terms on which one die is rolled.
pub(super) struct Course<'a> {
    pub(super) shot: &'a Shot,
    pub(super) plan: &'a [Pick],
    pub(super) is_one_reroll_a_die: bool,
}

impl Course<'_> {
    /// Each last face of the die, with the picks made by then and its chance. Earlier dice have `made` some.
    pub(super) fn ends(&self, made: Made) -> impl Iterator<Item = (u8, Made, f64)> {
        let mut dice = Chances::new();
        self.throw(&LyingDie { made, ..LyingDie::default() }, 1.0, &mut dice);
        for (step, pick) in self.plan.iter().enumerate() {
            for (mut die, chance) in std::mem::take(&mut dice) {
                let is_too_early = self.waiting(&die, step).any(|reroll| reroll < pick.reroll);
                let merit = self.is_open(&die, pick.reroll).then(|| self.merit(&die, pick.reroll));
                if is_too_early || merit > Some(pick.merit) {
                    continue;
                }
                if merit == Some(pick.merit) && die.made & (1 << step) == 0 {
                    die.made |= 1 << step;
                    die.spent.insert(pick.reroll);
                    self.throw(&die, chance, &mut dice);
                } else {
                    *dice.entry(die).or_default() += chance;
                }
            }
        }
        dice.retain(|die, _| self.waiting(die, self.plan.len()).next().is_none());
        dice.into_iter().map(|(die, chance)| (die.face, die.made, chance))
    }

    /// Throws a die, and again for as long as a Re-Roll of any number of dice takes it.
    fn throw(&self, die: &LyingDie, chance: f64, into: &mut Chances) {
        let chance = chance / f64::from(HIGHEST_FACE);
        for face in 1..=HIGHEST_FACE {
            let mut die = LyingDie { face, ..die.clone() };
            match self.shot.rerolls.iter().find(|&&it| !it.is_for_one_die() && self.is_open(&die, it)) {
                Some(&reroll) => {
                    die.spent.insert(reroll);
                    self.throw(&die, chance, into);
                }
                None => *into.entry(die).or_default() += chance,
            }
        }
    }

    fn is_open(&self, die: &LyingDie, reroll: Reroll) -> bool {
        self.shot.rerolls.contains(&reroll)
            && reroll.takes(Some(die.face), die.face >= self.shot.least_face())
            && reroll.may_follow(&die.spent, self.is_one_reroll_a_die)
    }

    /// The Re-Rolls that could take a die, and are still unused after this many steps of the plan.
    fn waiting(&self, die: &LyingDie, steps: usize) -> impl Iterator<Item = Reroll> {
        let unused =
            self.shot.rerolls.iter().copied().filter(move |&it| !is_planned(&self.plan[..steps], it));
        unused.filter(|&it| self.is_open(die, it))
    }

    fn merit(&self, die: &LyingDie, reroll: Reroll) -> isize {
        reroll.merit(if self.is_one_reroll_a_die { 0 } else { self.shot.rerolls_left(&die.spent) })
    }
}
