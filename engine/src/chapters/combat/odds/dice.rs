//! The exact spread of Hits that a volley scores, worked out die by die.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::rerolls::{Course, Made, Pick, plans};
use crate::chapters::combat::casualties::{Aim, Hits};
use crate::chapters::combat::volley::{HIGHEST_FACE, Pool, Shot, Spent};

/// Beyond this many kinds of target in one volley, the odds are sampled.
const MOST_AIMS: usize = 4;
const MOST_PARTIALS: usize = 50_000;
const NEGLIGIBLE: f64 = 1e-17;

/// All that matters about the dice rolled so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Partial {
    sixes: u16,
    /// By place in [`Spread::aims`].
    hits: [u16; MOST_AIMS],
    /// A bit for each face of which an odd number have missed.
    odd_faces: u8,
    made: Made,
}

#[derive(Clone, Debug, Default)]
struct AimedHits {
    aims: Vec<Aim>,
    chances: Vec<(Partial, f64)>,
}

/// The rolls that leave a Cube this many 6s and use up these Re-Rolls: each a list of Hits, by its number, with
/// its chance.
pub(super) struct Rolls {
    pub(super) sixes: u16,
    /// Told apart only for a side that fires again in the round.
    pub(super) used: Spent,
    pub(super) chances: Vec<(usize, f64)>,
}

/// Some whole pools, the kind of die that follows them, and the plan for the volley.
type RunKey = (Vec<Pool>, Shot, Vec<Pick>);

/// Remembers every volley, and each pool die by die, since a battle meets the same ones again and again.
#[derive(Default)]
pub(super) struct DiceTable {
    is_one_reroll_a_die: bool,
    volleys: FxHashMap<(Vec<Pool>, bool), Rc<[Rolls]>>,
    /// After some whole pools, the spread for each number of dice of one more kind.
    runs: FxHashMap<RunKey, Vec<Rc<AimedHits>>>,
    hit_numbers: FxHashMap<Vec<Aim>, FxHashMap<[u16; MOST_AIMS], usize>>,
    hit_lists: Vec<Vec<Hits>>,
    /// Partial rolls stepped through so far.
    pub(super) work: usize,
    most_work: usize,
}

impl DiceTable {
    pub(super) fn new(is_one_reroll_a_die: bool, most_work: usize) -> Self {
        Self { is_one_reroll_a_die, most_work, ..Self::default() }
    }

    pub(super) fn hits(&self, number: usize) -> &[Hits] {
        self.hit_lists.get(number).map_or(&[], Vec::as_slice)
    }

    /// Whether one list has every Hit of another.
    pub(super) fn includes(&self, more: usize, fewer: usize) -> bool {
        let has = |hits: &Hits| self.hits(more).iter().any(|it| it.count >= hits.count && it.aim == hits.aim);
        self.hits(fewer).iter().all(has)
    }

    pub(super) fn hit_list_count(&self) -> usize {
        self.hit_lists.len()
    }

    /// None if the volley is too large or too varied to work out.
    pub(super) fn rolls(&mut self, pools: Vec<Pool>, fires_again: bool) -> Option<Rc<[Rolls]>> {
        let key = (pools, fires_again);
        if let Some(rolls) = self.volleys.get(&key) {
            return Some(Rc::clone(rolls));
        }
        let mut totals = Vec::new();
        let mut aims = Vec::new();
        for plan in plans(&key.0, self.is_one_reroll_a_die)? {
            let spread = self.spread(&key.0, &plan)?;
            totals.reserve(spread.chances.len());
            let used = Spent::from_iter(plan.iter().filter(|_| fires_again).map(|pick| pick.reroll));
            for (partial, chance) in
                spread.chances.iter().filter(|it| it.0.made.count_ones() as usize == plan.len())
            {
                totals.push(((partial.sixes, used.clone(), partial.hits), *chance));
            }
            aims.clone_from(&spread.aims);
        }
        add_up(&mut totals);
        let (mut rolls, numbers) = (Vec::<Rolls>::new(), self.hit_numbers.entry(aims.clone()).or_default());
        for ((sixes, used, counts), chance) in totals {
            let number = *numbers.entry(counts).or_insert_with(|| {
                let hits = aims.iter().zip(counts).filter(|it| it.1 > 0);
                self.hit_lists.push(hits.map(|(aim, count)| Hits::plain(aim.clone(), count)).collect());
                self.hit_lists.len() - 1
            });
            match rolls.last_mut().filter(|it| it.sixes == sixes && it.used == used) {
                Some(same) => same.chances.push((number, chance)),
                None => rolls.push(Rolls { sixes, used, chances: vec![(number, chance)] }),
            }
        }
        Some(Rc::clone(self.volleys.entry(key).or_insert(rolls.into())))
    }

    fn spread(&mut self, pools: &[Pool], plan: &[Pick]) -> Option<Rc<AimedHits>> {
        let Some((pool, earlier)) = pools.split_last() else {
            return Some(Rc::new(AimedHits {
                chances: vec![(Partial::default(), 1.0)],
                ..AimedHits::default()
            }));
        };
        let key = (earlier.to_vec(), pool.shot.clone(), plan.to_vec());
        let mut run = match self.runs.remove(&key) {
            Some(run) => run,
            None => {
                let mut start = AimedHits::clone(&*self.spread(earlier, plan)?);
                if earlier.last().is_some_and(|last| !last.shot.pairs_with(&pool.shot)) {
                    start.chances.iter_mut().for_each(|(partial, _)| partial.odd_faces = 0);
                }
                vec![Rc::new(start)]
            }
        };
        let course = Course { shot: &pool.shot, plan, is_one_reroll_a_die: self.is_one_reroll_a_die };
        while run.len() <= pool.dice.into() {
            let next = run.last()?.with_die(&course)?;
            self.work += next.chances.len();
            if self.work > self.most_work {
                return None;
            }
            run.push(Rc::new(next));
        }
        let spread = Rc::clone(run.get(usize::from(pool.dice))?);
        self.runs.insert(key, run);
        Some(spread)
    }
}

/// How one die ends up, after the Re-Rolls that it meets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fate {
    /// The place of what it Hits.
    aim: Option<usize>,
    is_mending: bool,
    /// The bit of its face, if it is a miss that can pair.
    pairing: u8,
    made: Made,
}

impl AimedHits {
    fn with_die(&self, course: &Course<'_>) -> Option<Self> {
        let (shot, mut next) = (course.shot, Self { aims: self.aims.clone(), chances: Vec::new() });
        // Every face's aim gets its place whatever the plan drops, so that all plans agree on the places.
        let mut aims = BTreeMap::new();
        for face in shot.least_face()..=HIGHEST_FACE {
            aims.insert(face, next.place_of(shot.aim(face))?);
        }
        let mut fates: BTreeMap<Made, Vec<(Fate, f64)>> = BTreeMap::new();
        for (partial, _) in &self.chances {
            fates.entry(partial.made).or_insert_with(|| fates_of(course, partial.made, &aims));
        }
        let pair_aim = if shot.doubles.is_some() { next.place_of(shot.aim(u8::MAX))? } else { 0 };
        for &(partial, chance) in &self.chances {
            for &(fate, fate_chance) in fates.get(&partial.made)? {
                let mut after = Partial { made: fate.made, ..partial };
                after.sixes += u16::from(fate.is_mending);
                after.odd_faces ^= fate.pairing;
                let completes_pair = partial.odd_faces & fate.pairing != 0;
                if let Some(aim) = fate.aim.or(completes_pair.then_some(pair_aim)) {
                    *after.hits.get_mut(aim)? += 1;
                }
                next.chances.push((after, chance * fate_chance));
            }
        }
        add_up(&mut next.chances);
        next.chances.retain(|it| it.1 > NEGLIGIBLE);
        (next.chances.len() <= MOST_PARTIALS).then_some(next)
    }

    fn place_of(&mut self, aim: Aim) -> Option<usize> {
        let place = self.aims.iter().position(|it| *it == aim).unwrap_or_else(|| {
            self.aims.push(aim);
            self.aims.len() - 1
        });
        (place < MOST_AIMS).then_some(place)
    }
}

/// Leaves each outcome once, in order.
fn add_up<T: Ord>(chances: &mut Vec<(T, f64)>) {
    chances.sort_by(|one, other| one.0.cmp(&other.0));
    chances.dedup_by(|later, kept| {
        let is_same = later.0 == kept.0;
        kept.1 += if is_same { later.1 } else { 0.0 };
        is_same
    });
}

/// `aims` gives the place of what each face Hits.
fn fates_of(course: &Course<'_>, made: Made, aims: &BTreeMap<u8, usize>) -> Vec<(Fate, f64)> {
    let mut fates: BTreeMap<Fate, f64> = BTreeMap::new();
    for (face, made, chance) in course.ends(made) {
        let aim = aims.get(&face).copied();
        let pairing = if aim.is_none() && course.shot.doubles.is_some() { 1 << face } else { 0 };
        let is_mending = course.shot.regenerates && face == HIGHEST_FACE;
        *fates.entry(Fate { aim, is_mending, pairing, made }).or_default() += chance;
    }
    fates.into_iter().collect()
}
