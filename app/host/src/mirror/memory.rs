//! What has been done about each piece where it now lies.
//!
//! The camera speaks up only about a piece that has moved since the game last agreed with it. That one rule
//! keeps away what was rejected, undone or corrected by hand, and leaves time to copy a move made in the app.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use viewscreen_engine::{Cause, Change, Entry, Game, Piece, State, Topic};

use super::pairing::Pairing;
use super::seen::{Seen, Spot};

/// A piece that is seen this far from its spot has moved.
const MOVED_MM: f64 = 10.0;
/// A lane with no new disc at its end may be there only to test the fit (8.6.1.5), until it has lain this long.
pub(super) const LANE_REST: Duration = Duration::from_secs(6);
/// A covered lane may be under the hand that holds it, so its time counts for less.
const COVERED_DISCOUNT: u32 = 4;
/// A piece may be in someone's hand for this long before it is missed.
const MISSED_AFTER: Duration = Duration::from_secs(4);
/// With hands over the table all the time, the pieces are believed once none has moved for this long.
const CALM_AFTER: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(super) struct SpotMemory {
    spots: Vec<Remembered>,
    /// The game's pieces that the camera has seen, with the time since which any has been gone.
    met: BTreeMap<Piece, Option<Duration>>,
    /// From before a restart. Used up by the first look.
    undone: Vec<Spot>,
    now: Duration,
    changed_at: Duration,
    is_settled: bool,
}

#[derive(Debug)]
pub(super) struct Remembered {
    spot: Spot,
    rested: Duration,
    is_in_sight: bool,
    /// The game has agreed with it, or the players have had their say.
    pub(super) is_dealt_with: bool,
    pub(super) is_rejected: bool,
    /// The players let it answer a question in spite of a warning.
    pub(super) is_waived: bool,
    /// Each question that it has answered, with the entry that began that action.
    pub(super) answered: Vec<(usize, Topic)>,
}

fn is_same(one: Spot, other: Spot) -> bool {
    one.subject == other.subject && one.mm.distance_mm(other.mm) <= MOVED_MM
}

impl SpotMemory {
    pub(super) fn of(game: &Game) -> Self {
        Self { undone: [undone_spots(game), overruled_spots(game)].concat(), ..Self::default() }
    }

    pub(super) fn update(&mut self, seen: &Seen, now: Duration, is_settled: bool) {
        let rest = if self.is_settled { now.saturating_sub(self.now) } else { Duration::ZERO };
        let discs = seen.discs.iter().map(|(&system, disc)| (Spot::of_disc(system, disc.mm), true));
        let lanes = seen.lanes.iter().map(|lane| (lane.spot, lane.is_in_sight));
        let (mut earlier, undone) = (std::mem::take(&mut self.spots), std::mem::take(&mut self.undone));
        for (spot, is_in_sight) in discs.chain(lanes).chain(seen.oddities.iter().map(|&spot| (spot, true))) {
            let mut it = match earlier.iter().position(|old| is_same(old.spot, spot)) {
                Some(index) => earlier.swap_remove(index).after(rest),
                None => {
                    self.changed_at = now;
                    Remembered::new(spot, undone.iter().any(|&old| is_same(old, spot)))
                }
            };
            it.is_in_sight = is_in_sight;
            self.spots.push(it);
        }
        (self.now, self.is_settled) = (now, is_settled);
    }

    /// Notes each piece that lies as the game has it, and each that has gone.
    pub(super) fn compare(&mut self, state: &State, seen: &Seen, pairing: &Pairing) {
        self.met.retain(|piece, _| match *piece {
            Piece::Disc(system) => state.is_on_map(system),
            Piece::Lane(id) => state.lane(id).is_some(),
        });
        for (piece, spot) in pairing.agreed(state, seen) {
            self.met.insert(piece, None);
            self.edit(spot, |it| it.is_dealt_with = true);
        }
        for (&piece, since) in &mut self.met {
            *since = pairing.is_gone(state, seen, piece).then(|| since.unwrap_or(self.now));
        }
    }

    pub(super) fn get(&self, spot: Spot) -> Option<&Remembered> {
        self.spots.iter().find(|it| is_same(it.spot, spot))
    }

    pub(super) fn edit(&mut self, spot: Spot, change: impl FnOnce(&mut Remembered)) {
        self.spots.iter_mut().find(|it| is_same(it.spot, spot)).map(change);
    }

    pub(super) fn is_news(&self, spot: Spot) -> bool {
        self.get(spot).is_some_and(|it| !it.is_dealt_with)
    }

    pub(super) fn has_rested(&self, spot: Spot) -> bool {
        self.get(spot).is_some_and(|it| it.rested >= LANE_REST)
    }

    pub(super) fn has_met(&self, piece: Piece) -> bool {
        self.met.contains_key(&piece)
    }

    pub(super) fn forget(&mut self, piece: Piece) {
        self.met.remove(&piece);
    }

    pub(super) fn missed(&self) -> impl Iterator<Item = Piece> {
        let is_missed = |since: Option<Duration>| since.is_some_and(|since| self.now >= since + MISSED_AFTER);
        self.met.iter().filter(move |(_, since)| is_missed(**since)).map(|(piece, _)| *piece)
    }

    pub(super) fn is_calm(&self) -> bool {
        self.is_settled || self.now >= self.changed_at + CALM_AFTER
    }

    /// Whether time alone could bring something to report.
    pub(super) fn is_counting(&self) -> bool {
        let is_resting = |it: &Remembered| self.is_settled && !it.is_dealt_with && it.rested < LANE_REST;
        let is_going = |since: &Duration| self.now < *since + MISSED_AFTER;
        !self.is_calm() || self.spots.iter().any(is_resting) || self.met.values().flatten().any(is_going)
    }

    /// Has every difference between table and game reported afresh.
    pub(super) fn reopen(&mut self) {
        for it in &mut self.spots {
            *it = Remembered {
                rested: it.rested,
                is_in_sight: it.is_in_sight,
                ..Remembered::new(it.spot, false)
            };
        }
    }
}

impl Remembered {
    fn new(spot: Spot, is_rejected: bool) -> Self {
        let (rested, answered) = (Duration::ZERO, Vec::new());
        Self {
            spot,
            rested,
            is_in_sight: true,
            is_dealt_with: is_rejected,
            is_rejected,
            is_waived: false,
            answered,
        }
    }

    fn after(self, rest: Duration) -> Self {
        let rest = if self.is_in_sight { rest } else { rest / COVERED_DISCOUNT };
        Self { rested: self.rested.saturating_add(rest), ..self }
    }
}

/// Where the camera put pieces in the steps that have been undone.
fn undone_spots(game: &Game) -> Vec<Spot> {
    let in_effect: Vec<usize> = game.steps_in_effect().map(|(index, _)| index).collect();
    let mut spots = Vec::new();
    for (index, entry) in game.entries().iter().enumerate() {
        let Entry::Step(step) = entry else { continue };
        if step.cause != Cause::Camera || in_effect.binary_search_by(|it| index.cmp(it)).is_ok() {
            continue;
        }
        let layout = game.state_after(index).layout();
        spots.extend(step.facts.iter().filter_map(|fact| match fact.change {
            Change::SystemPlaced { system, mm: Some(mm) } | Change::SystemMoved { system, mm } => {
                Some(Spot::of_disc(system, mm))
            }
            Change::LaneSet { lane, .. } => Some(Spot::of_lane(&lane, layout.lane_ends(&lane)?)),
            _ => None,
        }));
    }
    spots
}

/// Where each piece was before the players last moved or removed it in the app, since the camera began.
fn overruled_spots(game: &Game) -> Vec<Spot> {
    let first_look = game.steps_in_effect().filter(|(_, step)| step.cause == Cause::Camera).last();
    let Some((first_look, _)) = first_look else { return Vec::new() };
    let (mut changed, mut spots) = (BTreeSet::new(), Vec::new());
    for (index, step) in game.steps_in_effect().take_while(|(index, _)| *index > first_look) {
        let pieces = step.facts.iter().filter_map(|fact| match fact.change {
            Change::SystemPlaced { system, .. }
            | Change::SystemMoved { system, .. }
            | Change::SystemRemoved { system } => Some(Piece::Disc(system)),
            Change::LaneSet { id, .. } | Change::LaneRemoved { id } => Some(Piece::Lane(id)),
            _ => None,
        });
        let latest = Vec::from_iter(pieces.filter(|&piece| changed.insert(piece)));
        if step.cause != Cause::Camera && !latest.is_empty() {
            let before = game.state_before(index).layout();
            spots.extend(latest.into_iter().filter_map(|piece| match piece {
                Piece::Disc(system) => Some(Spot::of_disc(system, *before.discs.get(&system)?)),
                Piece::Lane(id) => {
                    before.lanes.get(&id).and_then(|it| Some(Spot::of_lane(it, before.lane_ends(it)?)))
                }
            }));
        }
    }
    spots
}
