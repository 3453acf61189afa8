//! The solver's tables: the forces met so far, and the chance of each pair of them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::chapters::combat::force::Force;
use crate::chapters::combat::model::Role;

/// Chances below this are dropped. All of them together stay under one in a thousand million.
const NEGLIGIBLE: f64 = 1e-15;
/// The same for one way of reaching a pair, of which there are many.
pub(super) const NEGLIGIBLE_WAY: f64 = NEGLIGIBLE / 100.0;

/// The numbers of the attacking and the defending force.
pub(super) type Pair = [usize; 2];

/// One side's possible forces, by number, each with its chance.
pub(super) type Chances = Vec<(usize, f64)>;

/// Every force that one side has been found to have, numbered.
#[derive(Default)]
pub(super) struct Forces {
    pub(super) list: Vec<Force>,
    strengths: Vec<usize>,
    numbers: FxHashMap<Force, usize>,
    /// For each force, the first that has the same [outline](Force::outline).
    pub(super) alike: Vec<usize>,
    outlines: FxHashMap<Force, usize>,
    /// For this round's terms: by whether the round ends, force and list of Hits, the force that is left.
    pub(super) struck: [Vec<Vec<Option<u32>>>; 2],
}

impl Forces {
    pub(super) fn number(&mut self, force: Force) -> usize {
        *self.numbers.entry(force).or_insert_with_key(|force| {
            let number = self.list.len();
            self.strengths.push(force.count(|_| true).into());
            self.alike.push(*self.outlines.entry(force.outline()).or_insert(number));
            self.list.push(force.clone());
            number
        })
    }

    /// The first force at which an enemy rolls the same dice. They divide theirs between units by size.
    pub(super) fn as_target(&self, number: usize) -> usize {
        if self.list[number].stacks.len() == 1 { self.alike[number] } else { number }
    }
}

/// [`Chances`] as runs of consecutive numbers, which add up without a look-up for each.
#[derive(Default)]
pub(super) struct Runs {
    numbers: Vec<Range<usize>>,
    shares: Vec<f64>,
}

impl Runs {
    pub(super) fn refill(&mut self, chances: &[(usize, f64)]) -> &Self {
        self.numbers.clear();
        self.numbers.extend(
            chances.chunk_by(|one, next| one.0 + 1 == next.0).map(|run| run[0].0..run[0].0 + run.len()),
        );
        self.shares.clear();
        self.shares.extend(chances.iter().map(|it| it.1));
        self
    }
}

/// One attacking force against each defending one.
#[derive(Clone, Default)]
struct Row {
    chances: Vec<f64>,
    is_waiting: Vec<bool>,
    /// Numbers that are all known to be waiting.
    all_waiting: Range<usize>,
}

/// The chance of reaching each pair, and the pairs that wait, strongest first.
#[derive(Default)]
pub(super) struct Grid {
    rows: Vec<Row>,
    /// By the two forces' strength together.
    waiting: Vec<Vec<Pair>>,
}

impl Grid {
    /// Each attacking force against each defending one, with the widest vectors that this processor has.
    pub(super) fn add(
        &mut self,
        forces: &[Forces; 2],
        attacks: impl IntoIterator<Item = (usize, f64)>,
        defences: &Runs,
    ) {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => {
            for (attack, chance) in attacks {
                self.add_row(forces, attack, chance, defences);
            }
        });
    }

    #[inline(always)]
    fn add_row(&mut self, forces: &[Forces; 2], attack: usize, chance: f64, defences: &Runs) {
        if self.rows.len() <= attack {
            self.rows.resize(attack + 1, Row::default());
        }
        let (row, width) = (&mut self.rows[attack], forces[Role::Defence].list.len());
        if row.chances.len() < width {
            row.chances.resize(width, 0.0);
            row.is_waiting.resize(width, false);
        }
        let mut shares = &defences.shares[..];
        for run in &defences.numbers {
            let (own, later) = shares.split_at(run.len());
            let ((cells, last_cells), (fours, last)) =
                (row.chances[run.clone()].as_chunks_mut::<4>(), own.as_chunks::<4>());
            for (cells, shares) in cells.iter_mut().zip(fours) {
                *cells = std::array::from_fn(|at| cells[at] + chance * shares[at]);
            }
            last_cells.iter_mut().zip(last).for_each(|(cell, share)| *cell += chance * share);
            shares = later;
            let known = row.all_waiting.clone();
            if known.start <= run.start && run.end <= known.end {
                continue;
            }
            for defence in (run.start..known.start.min(run.end)).chain(known.end.max(run.start)..run.end) {
                if !std::mem::replace(&mut row.is_waiting[defence], true) {
                    let strength =
                        forces[Role::Attack].strengths[attack] + forces[Role::Defence].strengths[defence];
                    self.waiting.resize_with(self.waiting.len().max(strength + 1), Vec::new);
                    self.waiting[strength].push([attack, defence]);
                }
            }
            let do_meet = run.start <= known.end && known.start <= run.end;
            row.all_waiting =
                if do_meet { known.start.min(run.start)..known.end.max(run.end) } else { run.clone() };
        }
    }

    pub(super) fn take(&mut self) -> Option<(Pair, f64)> {
        loop {
            let Some(pair @ [attack, defence]) = self.waiting.last_mut()?.pop() else {
                self.waiting.pop();
                continue;
            };
            let row = &mut self.rows[attack];
            row.is_waiting[defence] = false;
            if row.all_waiting.contains(&defence) {
                row.all_waiting.start = defence + 1;
            }
            if row.chances[defence] > NEGLIGIBLE {
                return Some((pair, std::mem::take(&mut row.chances[defence])));
            }
        }
    }
}
