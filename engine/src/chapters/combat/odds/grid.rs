//! The solver's tables: the forces met so far, and the chance of each pair of them.

use std::collections::{BinaryHeap, HashMap};

use crate::chapters::combat::force::Force;
use crate::chapters::combat::model::Role;

/// Chances below this are dropped. All of them together stay under one in a thousand million.
pub(super) const NEGLIGIBLE: f64 = 1e-15;

/// The numbers of the attacking and the defending force.
pub(super) type Pair = [usize; 2];

/// One side's possible forces, by number, each with its chance.
pub(super) type Chances = Vec<(usize, f64)>;

/// Every force that one side has been found to have, numbered.
#[derive(Default)]
pub(super) struct Forces {
    pub(super) list: Vec<Force>,
    strengths: Vec<u32>,
    numbers: HashMap<Force, usize>,
    /// For this round's terms: by whether the round ends, force and list of Hits, the force that is left.
    pub(super) struck: [Vec<Vec<Option<usize>>>; 2],
}

impl Forces {
    pub(super) fn number(&mut self, force: Force) -> usize {
        *self.numbers.entry(force).or_insert_with_key(|force| {
            self.strengths.push(force.count(|_| true).into());
            self.list.push(force.clone());
            self.list.len() - 1
        })
    }
}

/// The chance of reaching each pair, and the pairs that wait, strongest first.
#[derive(Default)]
pub(super) struct Grid {
    chances: Vec<Vec<f64>>,
    waiting: BinaryHeap<(u32, Pair)>,
}

impl Grid {
    pub(super) fn add(
        &mut self,
        forces: &[Forces; 2],
        attack: usize,
        chance: f64,
        defences: &[(usize, f64)],
    ) {
        if self.chances.len() <= attack {
            self.chances.resize(attack + 1, Vec::new());
        }
        let row = &mut self.chances[attack];
        row.resize(forces[Role::Defence].list.len(), 0.0);
        for &(defence, share) in defences {
            let cell = &mut row[defence];
            let was_waiting = *cell > NEGLIGIBLE;
            *cell += chance * share;
            if !was_waiting && *cell > NEGLIGIBLE {
                let strength =
                    forces[Role::Attack].strengths[attack] + forces[Role::Defence].strengths[defence];
                self.waiting.push((strength, [attack, defence]));
            }
        }
    }

    pub(super) fn take(&mut self) -> Option<(Pair, f64)> {
        let (_, pair @ [attack, defence]) = self.waiting.pop()?;
        Some((pair, std::mem::take(&mut self.chances[attack][defence])))
    }
}
