//! Exact odds: chance flows from the opening forces through every pair of forces that can follow.
//!
//! Rounds are taken one at a time while their terms change. Once they settle, pairs are taken strongest
//! first, so each is visited once unless a Cube Regenerates.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Outcomes;
use super::dice::{DiceTable, Rolls};
use super::grid::{Chances, Forces, Grid, NEGLIGIBLE_WAY, Pair, Runs};
use crate::chapters::combat::force::Force;
use crate::chapters::combat::model::{Combat, Role};
use crate::chapters::combat::volley::{FiringOrder, Spent, Wave};
use crate::state::State;
use crate::vocabulary::{Does, Side};

/// In multiplications: about a second.
pub(super) const MOST_WORK: usize = 1_000_000_000;
/// What can be done between two frames.
pub(super) const QUICK_WORK: usize = MOST_WORK / 50;
/// What describing a pair's round, or a step of the dice, costs beside one multiplication.
const WORK_PER_PAIR: usize = 5_000;
const WORK_PER_STEP: usize = 150;
const MOST_FORCES: usize = 3_000;
/// The product of the two sides' pieces, beyond which solving is not even tried.
const MOST_PAIRS: u32 = 200_000;

/// Some of the ways that a round can go: each side's possible forces after it, independent of the other's.
struct Fork {
    chance: f64,
    after: [Rc<Chances>; 2],
}

type Forks = SmallVec<[Fork; 1]>;

/// What the pairs of forces that have the same outlines share in one round.
struct Terms {
    outlines: Pair,
    order: FiringOrder,
}

/// All that one side's dice in a wave turn on.
#[derive(PartialEq, Eq, Hash)]
struct Volley {
    outlines: Pair,
    wave: Wave,
    role: Role,
    own: usize,
    target: usize,
    used_rerolls: Spent,
}

struct Solver<'a> {
    state: &'a State,
    start: &'a Combat,
    /// The round in hand, holding whichever pair is being worked on.
    combat: Combat,
    forces: [Forces; 2],
    dice: DiceTable,
    terms: FxHashMap<Pair, Rc<Terms>>,
    volleys: FxHashMap<Volley, Rc<[Rolls]>>,
    runs: Runs,
    tally: Outcomes,
    /// The least chance of a roll that is not negligible, from the pair in hand.
    least_chance: f64,
    /// Whether a list of Hits does the same to a force in every round and wave.
    are_hits_plain: bool,
    work: usize,
    most_work: usize,
}

/// None if the Combat is too large to solve.
pub(super) fn solve(state: &State, start: &Combat, most_work: usize) -> Option<Outcomes> {
    if start.forces.iter().map(|force| u32::from(force.pieces())).product::<u32>() > MOST_PAIRS {
        return None;
    }
    let dice = DiceTable::new(start.terms.is_one_reroll_a_die, most_work / WORK_PER_STEP);
    let (forces, terms, volleys, runs, tally) = Default::default();
    let combat = start.clone();
    let are_hits_plain = !start.is_invasion
        && !start
            .terms
            .edges
            .iter()
            .chain(&start.played)
            .any(|edge| matches!(edge.rule.does, Does::IgnoresHits(_)));
    let mut solver = Solver {
        state,
        start,
        combat,
        forces,
        dice,
        terms,
        volleys,
        runs,
        tally,
        least_chance: 0.0,
        are_hits_plain,
        work: 0,
        most_work,
    };
    let mut grid = Grid::default();
    solver.put(&mut grid, start.forces.clone(), 1.0);
    while !solver.combat.is_settled() {
        let mut next = Grid::default();
        while let Some((pair, chance)) = grid.take() {
            solver.fight_round(pair, chance, &mut next, false)?;
        }
        grid = solver.advance(next);
    }
    while let Some((pair, chance)) = grid.take() {
        solver.fight_round(pair, chance, &mut grid, true)?;
    }
    Some(solver.tally)
}

impl Solver<'_> {
    fn put(&mut self, grid: &mut Grid, [attack, defence]: [Force; 2], chance: f64) {
        let (attack, defence) =
            (self.forces[Role::Attack].number(attack), self.forces[Role::Defence].number(defence));
        grid.add(&self.forces, [(attack, chance)], self.runs.refill(&[(defence, 1.0)]));
    }

    fn load(&mut self, pair: Pair) {
        for role in Role::BOTH {
            let (force, loaded) = (&self.forces[role].list[pair[role]], &mut self.combat.forces[role]);
            let mut stacks = std::mem::take(&mut loaded.stacks);
            stacks.clone_from(&force.stacks);
            *loaded = Force { stacks, ..*force };
        }
    }

    fn advance(&mut self, mut ended: Grid) -> Grid {
        let mut grid = Grid::default();
        while let Some((pair, chance)) = ended.take() {
            self.load(pair);
            self.put(&mut grid, self.combat.rested_forces(), chance);
        }
        self.combat.forces = self.start.forces.clone();
        self.combat.advance();
        if !self.are_hits_plain {
            self.forces.iter_mut().for_each(|forces| forces.struck = Default::default());
        }
        self.terms.clear();
        self.volleys.clear();
        grid
    }

    fn fight_round(&mut self, pair: Pair, chance: f64, into: &mut Grid, is_settled: bool) -> Option<()> {
        self.load(pair);
        let pair = if self.withdraw() { self.numbered() } else { pair };
        if self.combat.is_over() {
            self.tally.add(self.start, &self.combat, chance);
            return Some(());
        }
        let outlines = Role::BOTH.map(|role| self.forces[role].alike[pair[role]]);
        let describe = || Rc::new(Terms { outlines, order: self.combat.firing_order() });
        let terms = Rc::clone(self.terms.entry(outlines).or_insert_with(describe));
        debug_assert_eq!(terms.order, self.combat.firing_order());
        self.least_chance = NEGLIGIBLE_WAY / chance;
        let mut branches = Forks::new();
        self.branch(pair, 1.0, &terms, &terms.order.waves, &mut branches)?;
        let unchanged = |branch: &Fork, role: Role| -> f64 {
            branch.after[role].iter().filter(|it| it.0 == pair[role]).map(|it| it.1).sum()
        };
        let repeat = |it: &Fork| it.chance * unchanged(it, Role::Attack) * unchanged(it, Role::Defence);
        let repeats: f64 = if is_settled { branches.iter().map(repeat).sum() } else { 0.0 };
        if repeats > 1.0 - 1e-12 {
            self.load(pair);
            self.end_deadlock(chance);
            return Some(());
        }
        // A round that changes nothing is fought again, so the other results share its chance.
        for branch in &branches {
            let [attacks, defences] = &branch.after;
            let share = chance * branch.chance / (1.0 - repeats);
            let attacks = attacks.iter().map(|it| (it.0, share * it.1));
            let is_same = |it: &(usize, f64)| is_settled && it.0 == pair[Role::Attack];
            for (attack, chance) in attacks.clone().filter(is_same) {
                let changed =
                    Vec::from_iter(defences.iter().copied().filter(|it| it.0 != pair[Role::Defence]));
                into.add(&self.forces, [(attack, chance)], self.runs.refill(&changed));
            }
            let others = attacks.filter(|it| !is_same(it) && it.1 > NEGLIGIBLE_WAY);
            into.add(
                &self.forces,
                others.inspect(|_| self.work += defences.len()),
                self.runs.refill(defences),
            );
        }
        Some(())
    }

    fn numbered(&mut self) -> Pair {
        Role::BOTH.map(|role| self.forces[role].number(self.combat.forces[role].clone()))
    }

    /// Fights the waves that are left from one pair.
    fn branch(
        &mut self,
        pair: Pair,
        chance: f64,
        terms: &Terms,
        waves: &[Wave],
        into: &mut Forks,
    ) -> Option<()> {
        self.work += WORK_PER_PAIR;
        let is_too_large = self.work + self.dice.work * WORK_PER_STEP > self.most_work
            || self.forces.iter().any(|forces| forces.list.len() > MOST_FORCES);
        let (&wave, later) = waves.split_first().filter(|_| !is_too_large)?;
        let volleys =
            [self.volley(Role::Attack, pair, terms, wave)?, self.volley(Role::Defence, pair, terms, wave)?];
        let [all_defences, all_attacks] = Role::BOTH.map(|role| -> SmallVec<[Rc<Chances>; 1]> {
            let strike = |it: &Rolls| {
                Rc::new(self.strike(role.enemy(), pair, &it.chances, &terms.order, later.is_empty()))
            };
            volleys[role].iter().map(strike).collect()
        });
        for (attack, defences) in volleys[Role::Attack].iter().zip(&all_defences) {
            for (defence, attacks) in volleys[Role::Defence].iter().zip(&all_attacks) {
                let after = [
                    self.mend(Role::Attack, attacks, attack.sixes),
                    self.mend(Role::Defence, defences, defence.sixes),
                ];
                if later.is_empty() {
                    into.push(Fork { chance, after });
                } else {
                    let used_before = self.combat.used_rerolls.clone();
                    self.combat.used_rerolls.extend(attack.used.union(&defence.used));
                    self.go_on(&Fork { chance, after }, terms, later, into)?;
                    self.combat.used_rerolls = used_before;
                }
            }
        }
        Some(())
    }

    /// What one side may roll in a wave, from the pair that is loaded.
    fn volley(&mut self, role: Role, pair: Pair, terms: &Terms, wave: Wave) -> Option<Rc<[Rolls]>> {
        let (combat, order) = (&self.combat, &terms.order);
        let mut work_out = || {
            let pools = combat.divide_evenly(role, combat.pools(role, |it| order.wave_of(it) == wave));
            self.dice.rolls(pools, combat.forces[role].units().any(|it| order.wave_of(it) > wave))
        };
        let (own, target) = (pair[role], self.forces[role.enemy()].as_target(pair[role.enemy()]));
        let used_rerolls = combat.used_rerolls.clone();
        match self.volleys.entry(Volley { outlines: terms.outlines, wave, role, own, target, used_rerolls }) {
            Entry::Occupied(known) => {
                debug_assert!(work_out().is_some_and(|rolls| Rc::ptr_eq(&rolls, known.get())));
                Some(Rc::clone(known.get()))
            }
            Entry::Vacant(new) => Some(Rc::clone(new.insert(work_out()?))),
        }
    }

    fn go_on(&mut self, branch: &Fork, terms: &Terms, waves: &[Wave], into: &mut Forks) -> Option<()> {
        for &(attack, attack_share) in branch.after[Role::Attack].iter() {
            for &(defence, defence_share) in branch.after[Role::Defence].iter() {
                let chance = branch.chance * attack_share * defence_share;
                self.load([attack, defence]);
                if self.combat.is_over() {
                    into.push(Fork { chance, after: [attack, defence].map(|it| Rc::new(vec![(it, 1.0)])) });
                } else {
                    self.branch([attack, defence], chance, terms, waves, into)?;
                }
            }
        }
        Some(())
    }

    /// The forces that each list of Hits leaves the victim with.
    fn strike(
        &mut self,
        victim: Role,
        pair: Pair,
        rolls: &[(usize, f64)],
        order: &FiringOrder,
        ends_round: bool,
    ) -> Chances {
        let (forces, ends_round) = (&mut self.forces[victim], ends_round || self.are_hits_plain);
        let table = &mut forces.struck[usize::from(ends_round)];
        table.resize(forces.list.len(), Vec::new());
        let mut known = std::mem::take(&mut table[pair[victim]]);
        known.resize(self.dice.hit_list_count(), None);
        let is_likely = |roll: &(usize, f64)| roll.1 > self.least_chance;
        let likely = rolls.iter().position(is_likely).zip(rolls.iter().rposition(is_likely));
        let rolls = likely.map_or(&[][..], |(first, last)| &rolls[first..=last]);
        let mut overkill: Option<(usize, u32)> = None;
        let mut work_out = |hits: usize| {
            if let Some((_, nothing)) = overkill.filter(|it| self.dice.includes(hits, it.0)) {
                return nothing;
            }
            let mut force =
                self.combat.struck_by_default(victim, self.dice.hits(hits), order.razes.is_some());
            if ends_round {
                force.rest();
            }
            let is_wiped_out = force.stacks.is_empty() && self.are_hits_plain;
            let number = forces.number(force) as u32;
            overkill = is_wiped_out.then_some((hits, number));
            number
        };
        let mut after: Chances = Vec::with_capacity(rolls.len());
        for &(hits, chance) in rolls {
            let number = *known[hits].get_or_insert_with(|| work_out(hits)) as usize;
            match after.last_mut() {
                Some(last) if last.0 == number => last.1 += chance,
                _ => after.push((number, chance)),
            }
        }
        forces.struck[usize::from(ends_round)][pair[victim]] = known;
        after
    }

    fn mend(&mut self, role: Role, forces: &Rc<Chances>, sixes: u16) -> Rc<Chances> {
        if sixes == 0 {
            return Rc::clone(forces);
        }
        let mended = |&(number, chance): &(usize, f64)| {
            let mut force = self.forces[role].list[number].clone();
            force.regenerate(sixes);
            (self.forces[role].number(force), chance)
        };
        Rc::new(forces.iter().map(mended).collect())
    }

    /// Makes the Retreats that are forced as a round begins. Says whether there were any.
    fn withdraw(&mut self) -> bool {
        let is_raid_over = self.combat.is_raid && self.combat.round > 1;
        let leaving = match self.combat.is_over() {
            true => Vec::new(),
            false if is_raid_over => self.combat.forces[Role::Attack].owners(),
            false => self.combat.outmatched(),
        };
        leaving.iter().for_each(|&owner| self.retreat(owner, true));
        !leaving.is_empty()
    }

    fn retreat(&mut self, owner: Side, is_fatal_if_blocked: bool) {
        let role = self.combat.role_of(owner);
        for at in self.combat.sectors_of(owner) {
            if !self.combat.exits(self.state, owner, at).is_empty() {
                let ships = self.combat.vacate(owner, at);
                self.combat.forces[role].withdrawn = self.combat.forces[role].withdrawn.saturating_add(ships);
            } else if is_fatal_if_blocked {
                self.combat.vacate(owner, at);
            }
        }
    }

    fn end_deadlock(&mut self, chance: f64) {
        if self.combat.must_break_deadlock(self.state) {
            for owner in self.combat.forces.iter().flat_map(Force::owners).collect::<Vec<Side>>() {
                if !self.combat.is_over() {
                    self.retreat(owner, false);
                }
            }
        }
        self.tally.add(self.start, &self.combat, chance);
    }
}
