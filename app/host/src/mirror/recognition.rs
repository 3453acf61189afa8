//! Whether the table in view is this game's at all. Until it is, the camera enters nothing and keeps no photo.

use std::collections::BTreeSet;

use viewscreen_engine::{Lane, State, SystemId};

use super::seen::Seen;

/// More differences than this are not what players lay or swing between one sitting and the next.
const MOST_DIFFERENCES: usize = 3;
/// One difference is always allowed, and one more for this many discs and lanes that agree.
const AGREEMENTS_PER_DIFFERENCE: usize = 6;

/// The table against the game's map. It goes by which discs and lanes there are, and by where they lie only if
/// the camera put them there.
pub(super) struct Likeness {
    /// The discs that every game of these Factions starts with.
    starting: Found,
    explored: Found,
    /// Of the lanes between discs that are in view.
    lanes: Found,
    /// Discs in play that the game lacks.
    strangers: usize,
    /// Discs that lie elsewhere, and lanes that the game lacks between its own discs.
    rearranged: usize,
    has_other_faction: bool,
}

/// How many of the game's pieces are seen.
struct Found {
    seen: usize,
    of: usize,
}

impl Found {
    fn among(pieces: impl Iterator<Item = bool>) -> Self {
        pieces.fold(Self { seen: 0, of: 0 }, |it, is_seen| Self {
            seen: it.seen + usize::from(is_seen),
            of: it.of + 1,
        })
    }

    /// The rest may be covered or out of view.
    fn is_enough(&self) -> bool {
        2 * self.seen >= self.of
    }
}

impl Likeness {
    pub(super) fn of(state: &State, seen: &Seen, sighted: &BTreeSet<SystemId>) -> Self {
        let is_seen = |system: SystemId| seen.discs.contains_key(&system);
        let has_lane = |system| seen.lanes_at(system).next().is_some();
        // A disc that was placed by hand while the camera watched has no marker on it.
        let is_marked =
            |&system: &SystemId| sighted.is_empty() || sighted.contains(&system) || is_seen(system);
        let (starting, explored): (Vec<_>, Vec<_>) =
            state.systems().map(|it| it.id).filter(is_marked).partition(|&it| state.home_owner(it).is_some());
        let ends = |lane: &Lane| lane.to.map(|to| (lane.from, to));
        let own_lanes =
            state.lanes().filter_map(|(_, it)| ends(it)).filter(|&(a, b)| is_seen(a) && is_seen(b));
        let is_joined = |a, b| state.lanes_at(a).any(|(_, lane)| lane.other_end(a) == Some(b));
        let new_lanes = (seen.lanes.iter().filter_map(|it| ends(&it.lane)))
            .filter(|&(a, b)| state.is_on_map(a) && state.is_on_map(b) && !is_joined(a, b));
        let moved = sighted.iter().filter(|&&system| seen.is_astray(state, system));
        let is_on_area = |mm| state.config().area.is_some_and(|area| area.depth_mm(mm) >= 0.0);
        let strangers = seen.discs.iter().filter(|(system, _)| !state.is_on_map(**system));
        let is_other_home = |system| {
            let home = state.catalogue().disc(system).and_then(|disc| disc.home);
            home.is_some_and(|faction| state.player(faction).is_none())
        };
        Self {
            starting: Found::among(starting.into_iter().map(is_seen)),
            explored: Found::among(explored.into_iter().map(is_seen)),
            lanes: Found::among(own_lanes.map(|(a, b)| seen.lane_between(a, b).is_some())),
            has_other_faction: strangers
                .clone()
                .any(|(&system, _)| is_other_home(system) && has_lane(system)),
            strangers: strangers.filter(|(system, disc)| has_lane(**system) || is_on_area(disc.mm)).count(),
            rearranged: moved.count() + new_lanes.count(),
        }
    }

    pub(super) fn is_same_table(&self) -> bool {
        let agreements = self.starting.seen + self.explored.seen + self.lanes.seen;
        let allowed = (1 + agreements / AGREEMENTS_PER_DIFFERENCE).min(MOST_DIFFERENCES);
        let discs =
            Found { seen: self.starting.seen + self.explored.seen, of: self.starting.of + self.explored.of };
        self.could_begin_game()
            && [&discs, &self.explored, &self.lanes].iter().all(|it| it.is_enough())
            && self.strangers + self.rearranged <= allowed
    }

    /// For a game that has no map of its own yet, any table of the same Factions will do.
    pub(super) fn could_begin_game(&self) -> bool {
        !self.has_other_faction
    }

    /// Enough to stop following a table that was the game's, as when the next game has been laid out on it.
    pub(super) fn is_plainly_other_table(&self) -> bool {
        self.strangers > MOST_DIFFERENCES && !self.explored.is_enough()
    }
}
