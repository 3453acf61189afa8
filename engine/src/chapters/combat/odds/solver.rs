//! Exact odds: chance flows from the opening forces through every pair of forces that can follow.
//!
//! Rounds are taken one at a time while their terms change. Once they settle, pairs are taken strongest
//! first, so each is visited once unless a Cube Regenerates.

use super::Outcomes;
use super::dice::DiceTable;
use super::grid::{Chances, Forces, Grid, NEGLIGIBLE, Pair};
use crate::chapters::combat::force::Force;
use crate::chapters::combat::model::{Combat, Role};
use crate::chapters::combat::volley::{FiringOrder, Spent, Wave};
use crate::state::State;
use crate::vocabulary::Side;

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
    after: [Chances; 2],
}

struct Solver<'a> {
    state: &'a State,
    start: &'a Combat,
    /// The round in hand, holding whichever pair is being worked on.
    combat: Combat,
    forces: [Forces; 2],
    dice: DiceTable,
    tally: Outcomes,
    work: usize,
    most_work: usize,
}

/// None if the Combat is too large to solve.
pub(super) fn solve(state: &State, start: &Combat, most_work: usize) -> Option<Outcomes> {
    if start.forces.iter().map(|force| u32::from(force.pieces())).product::<u32>() > MOST_PAIRS {
        return None;
    }
    let dice = DiceTable::new(start.terms.is_one_reroll_a_die, most_work / WORK_PER_STEP);
    let (forces, tally) = Default::default();
    let mut solver = Solver { state, start, combat: start.clone(), forces, dice, tally, work: 0, most_work };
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
        grid.add(&self.forces, attack, chance, &[(defence, 1.0)]);
    }

    fn load(&mut self, pair: Pair) {
        for role in Role::BOTH {
            self.combat.forces[role].clone_from(&self.forces[role].list[pair[role]]);
        }
    }

    fn advance(&mut self, mut ended: Grid) -> Grid {
        let mut grid = Grid::default();
        while let Some((pair, chance)) = ended.take() {
            self.load(pair);
            let mut next = self.combat.clone();
            next.advance();
            self.put(&mut grid, next.forces, chance);
        }
        self.combat.forces = self.start.forces.clone();
        self.combat.advance();
        self.forces.iter_mut().for_each(|forces| forces.struck = Default::default());
        grid
    }

    fn fight_round(&mut self, pair: Pair, chance: f64, into: &mut Grid, is_settled: bool) -> Option<()> {
        self.load(pair);
        let pair = if self.withdraw() { self.numbered() } else { pair };
        if self.combat.is_over() {
            self.tally.add(self.start, &self.combat, chance);
            return Some(());
        }
        let order = self.combat.firing_order();
        let mut branches: Vec<Fork> = Vec::new();
        self.branch(pair, 1.0, &order, &order.waves, &mut branches)?;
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
            let defences = &branch.after[Role::Defence];
            for &(attack, share) in &branch.after[Role::Attack] {
                let chance = chance * branch.chance * share / (1.0 - repeats);
                if is_settled && attack == pair[Role::Attack] {
                    let changed = defences.iter().copied().filter(|it| it.0 != pair[Role::Defence]);
                    into.add(&self.forces, attack, chance, &changed.collect::<Chances>());
                } else if chance > NEGLIGIBLE / 100.0 {
                    into.add(&self.forces, attack, chance, defences);
                    self.work += defences.len();
                }
            }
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
        order: &FiringOrder,
        waves: &[Wave],
        into: &mut Vec<Fork>,
    ) -> Option<()> {
        self.work += WORK_PER_PAIR;
        let is_too_large = self.work + self.dice.work * WORK_PER_STEP > self.most_work
            || self.forces.iter().any(|forces| forces.list.len() > MOST_FORCES);
        let (&wave, later) = waves.split_first().filter(|_| !is_too_large)?;
        let mut results: [Vec<(u16, Spent, Chances)>; 2] = Default::default();
        for role in Role::BOTH {
            let pools =
                self.combat.divide_evenly(role, self.combat.pools(role, |it| order.wave_of(it) == wave));
            let fires_again = self.combat.forces[role].units().any(|it| order.wave_of(it) > wave);
            for rolls in self.dice.rolls(pools, fires_again)?.iter() {
                results[role].push((
                    rolls.sixes,
                    rolls.used.clone(),
                    self.strike(role.enemy(), pair, &rolls.chances, order, later.is_empty()),
                ));
            }
        }
        let [attack_rolls, defence_rolls] = results;
        for (attack_sixes, attack_used, defences) in &attack_rolls {
            for (defence_sixes, defence_used, attacks) in &defence_rolls {
                let after = [
                    self.mend(Role::Attack, attacks, *attack_sixes),
                    self.mend(Role::Defence, defences, *defence_sixes),
                ];
                if later.is_empty() {
                    into.push(Fork { chance, after });
                } else {
                    let used_before = self.combat.used_rerolls.clone();
                    self.combat.used_rerolls.extend(attack_used.union(defence_used));
                    self.go_on(&Fork { chance, after }, order, later, into)?;
                    self.combat.used_rerolls = used_before;
                }
            }
        }
        Some(())
    }

    fn go_on(
        &mut self,
        branch: &Fork,
        order: &FiringOrder,
        waves: &[Wave],
        into: &mut Vec<Fork>,
    ) -> Option<()> {
        for &(attack, attack_share) in &branch.after[Role::Attack] {
            for &(defence, defence_share) in &branch.after[Role::Defence] {
                let chance = branch.chance * attack_share * defence_share;
                self.load([attack, defence]);
                if self.combat.is_over() {
                    into.push(Fork { chance, after: [vec![(attack, 1.0)], vec![(defence, 1.0)]] });
                } else {
                    self.branch([attack, defence], chance, order, waves, into)?;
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
        let forces = &mut self.forces[victim];
        let table = &mut forces.struck[usize::from(ends_round)];
        table.resize(forces.list.len(), Vec::new());
        let mut known = std::mem::take(&mut table[pair[victim]]);
        let mut after: Chances = Vec::with_capacity(rolls.len());
        for &(hits, chance) in rolls {
            known.resize(known.len().max(hits + 1), None);
            let left = *known[hits].get_or_insert_with(|| {
                let mut force =
                    self.combat.struck_by_default(victim, self.dice.hits(hits), order.razes.is_some());
                if ends_round {
                    force.rest();
                }
                forces.number(force)
            });
            match after.last_mut().filter(|last| last.0 == left) {
                Some(last) => last.1 += chance,
                None => after.push((left, chance)),
            }
        }
        forces.struck[usize::from(ends_round)][pair[victim]] = known;
        after
    }

    fn mend(&mut self, role: Role, forces: &[(usize, f64)], sixes: u16) -> Chances {
        if sixes == 0 {
            return forces.to_vec();
        }
        let mended = |&(number, chance): &(usize, f64)| {
            let mut force = self.forces[role].list[number].clone();
            force.regenerate(sixes);
            (self.forces[role].number(force), chance)
        };
        forces.iter().map(mended).collect()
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
