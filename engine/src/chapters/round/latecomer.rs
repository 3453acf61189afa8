//! Seating a player in a game that has begun. No rule covers it, so it is a correction.

use super::set_up::STARTING_SHIPS;
use crate::state::{Change, Counter, Feature, Group, Holding, Layout, State};
use crate::vocabulary::{Area, CardKind, Faction, PointMm, Resources};

/// The places tried for the Home System are this far apart.
const GRID_MM: usize = 25;
/// More room than this round a Home System makes its place no better (5.6.1).
const AMPLE_ROOM_MM: f64 = 457.0;

impl State {
    /// What seats a latecomer with what every player starts with (5.7), and as little Ascendancy as any.
    pub fn seat_latecomer(&self, faction: &Faction) -> Vec<Change> {
        let (player, home) = (faction.id, faction.home);
        let mut changes = vec![Change::Seated { player, name: String::new(), home }];
        if !self.is_on_map(home) {
            let mm = self.has_geometry().then(|| roomiest_place(&self.layout())).flatten();
            changes.push(Change::SystemPlaced { system: home, mm });
        }
        let features = [
            Feature::Anchored(true),
            Feature::Control(Some(player)),
            Feature::Nodes(Resources::new(1, 1, 1)),
        ];
        changes.extend(features.map(|feature| Change::SystemSet { system: home, feature }));
        changes.push(Change::ShipsPlaced { group: Group::loose(player, home), count: STARTING_SHIPS });
        let starting = self.catalogue.cards_of(player, CardKind::Advancement).filter(|card| card.starting);
        changes.extend(starting.map(|it| Change::CardHeld {
            player,
            card: it.id,
            holding: Some(Holding::Ready),
        }));

        let mut seated = self.clone();
        changes.iter().for_each(|change| seated.apply(change));
        let least = self.peek(|state| state.playing().map(|it| state.ascendancy(it)).min());
        let counts = [
            (Counter::Commands, seated.command_total(player)),
            (Counter::Ascendancy, faction.ascendancy.or(least).unwrap_or(0)),
        ];
        let counts = counts.into_iter().filter(|&(_, count)| count > 0);
        changes.extend(counts.map(|(counter, count)| Change::Counted { player, counter, by: count.into() }));
        changes
    }
}

/// The place in the Playing Area that is furthest from every Sector. A map with no edge gets twice the mat.
fn roomiest_place(layout: &Layout) -> Option<PointMm> {
    let centre = layout.area.unwrap_or(Area::MAT).centre();
    let steps = || (-900..=900).step_by(GRID_MM);
    let grid = steps()
        .flat_map(|x| steps().map(move |y| PointMm(centre.0.saturating_add(x), centre.1.saturating_add(y))));
    let is_inside =
        |at: &PointMm| layout.area.is_none_or(|area| area.depth_mm(*at) >= layout.sizes.disc_radius_mm());
    let ends = layout.lanes.values().filter_map(|lane| layout.lane_ends(lane));
    let middles = ends.map(|(from, to)| from.towards(from.degrees_to(to), from.distance_mm(to) / 2.0));
    let taken: Vec<PointMm> = layout.discs.values().copied().chain(middles).collect();
    let room_mm = |at: PointMm| taken.iter().map(|it| it.distance_mm(at)).fold(AMPLE_ROOM_MM, f64::min);
    grid.filter(is_inside).max_by_key(|&at| (room_mm(at) as i64, -(at.distance_mm(centre) as i64)))
}
