//! Finding places for Systems that were entered without one.

use std::collections::{BTreeSet, VecDeque};

use kurbo::Point;

use super::layout::Layout;
use crate::state::Lane;
use crate::vocabulary::{PointMm, SystemId};

const TRIAL_STEP_DEGREES: usize = 15;
const GAP_BETWEEN_GROUPS_MM: i32 = 300;
const RELAXING_PASSES: usize = 80;
/// Discs that no lane joins are kept this many diameters apart, centre to centre.
const LEAST_SPACING: f64 = 1.45;

impl Layout {
    /// Gives a place to each of `systems` that has none. The others stay where they are.
    pub(super) fn arrange(&mut self, systems: impl Iterator<Item = SystemId>) {
        let given: BTreeSet<SystemId> = self.discs.keys().copied().collect();
        self.spread_from(given.iter().copied().collect());
        for system in systems {
            if !self.discs.contains_key(&system) {
                let beyond = self.discs.values().map(|at| at.0.saturating_add(GAP_BETWEEN_GROUPS_MM));
                self.discs.insert(system, PointMm(beyond.max().unwrap_or(0), 0));
                self.spread_from([system].into());
            }
        }
        if !self.lanes.values().all(|lane| self.is_its_length(lane)) {
            self.relax(&given);
        }
    }

    fn is_its_length(&self, lane: &Lane) -> bool {
        self.lane_ends(lane).is_none_or(|(from, to)| self.sizes.spans(lane.sectors, from.distance_mm(to)))
    }

    /// Gives each System Connected to these a place, as far from the others as its lanes allow.
    fn spread_from(&mut self, mut open: VecDeque<SystemId>) {
        while let Some(system) = open.pop_front() {
            let lanes: Vec<Lane> =
                self.lanes.values().filter(|lane| lane.is_attached_to(system)).copied().collect();
            for lane in lanes {
                let next = lane.other_end(system).filter(|next| !self.discs.contains_key(next));
                let (Some(next), Some(&from)) = (next, self.discs.get(&system)) else { continue };
                let trials = (0..360_i16)
                    .step_by(TRIAL_STEP_DEGREES)
                    .map(|it| from.towards(it, self.sizes.span_mm(lane.sectors)));
                let best = trials.min_by_key(|&at| self.awkwardness(next, at) as i64);
                self.discs.extend(best.map(|at| (next, at)));
                open.push_back(next);
            }
        }
    }

    fn awkwardness(&self, system: SystemId, at: PointMm) -> f64 {
        let crowding: f64 =
            self.discs.values().map(|other| 1e9 / (1.0 + at.distance_mm(*other).powi(3))).sum();
        let stretch = |lane: &Lane| {
            let other = *self.discs.get(&lane.other_end(system)?)?;
            Some((at.distance_mm(other) - self.sizes.span_mm(lane.sectors)).abs())
        };
        crowding
            + 5.0
                * self
                    .lanes
                    .values()
                    .filter(|lane| lane.is_attached_to(system))
                    .filter_map(stretch)
                    .sum::<f64>()
    }

    /// Spreading cannot see a loop coming, and stretches the lane that closes it. This shares out the strain.
    fn relax(&mut self, given: &BTreeSet<SystemId>) {
        let systems: Vec<SystemId> = self.discs.keys().copied().collect();
        let mut discs: Vec<(Point, bool)> =
            self.discs.iter().map(|(system, at)| (at.point(), !given.contains(system))).collect();
        let ends =
            |lane: &Lane| systems.binary_search(&lane.from).ok().zip(systems.binary_search(&lane.to?).ok());
        let lanes: Vec<((usize, usize), f64)> =
            self.lanes.values().filter_map(|it| Some((ends(it)?, self.sizes.span_mm(it.sectors)))).collect();
        let spacing_mm = LEAST_SPACING * f64::from(self.sizes.disc_diameter_mm);
        for _ in 0..RELAXING_PASSES {
            for (one, other) in (0..discs.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
                if discs[one].0.distance_squared(discs[other].0) < spacing_mm * spacing_mm {
                    set_apart(&mut discs, (one, other), spacing_mm);
                }
            }
            lanes.iter().for_each(|&(ends, span_mm)| set_apart(&mut discs, ends, span_mm));
        }
        self.discs = systems.into_iter().zip(discs).map(|(system, (at, _))| (system, at.into())).collect();
    }
}

/// Moves each of two discs that is free to move half way to being `distance_mm` from the other.
fn set_apart(discs: &mut [(Point, bool)], (one, other): (usize, usize), distance_mm: f64) {
    let between = discs[other].0 - discs[one].0;
    let half = between * (1.0 - distance_mm / between.length().max(1.0)) / 2.0;
    for (disc, by) in [(one, half), (other, -half)] {
        if discs[disc].1 {
            discs[disc].0 += by;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::case::Case;
    use crate::vocabulary::PointMm;

    #[test]
    fn a_loop_of_lanes_keeps_its_lengths_and_a_given_place_is_kept() {
        let case = r#"
            players = [{ faction = "federation" }]
            systems = [{ name = "Earth", mm = [10, 20] }]
            lanes = [
                ["Earth", "Risa", 2], ["Risa", "Izar", 3], ["Izar", "Ardana", 2], ["Ardana", "Weytahn", 4],
                ["Weytahn", "Kronos", 2], ["Kronos", "Romulus", 3], ["Romulus", "Earth", 2],
            ]"#;
        let layout = Case::parse(case).unwrap().into_game().state().layout();
        assert_eq!(layout.discs[&"Earth".into()], PointMm(10, 20));
        assert!(layout.lanes.values().all(|lane| layout.is_its_length(lane)), "{layout:?}");
        assert!(layout.pieces().all(|piece| layout.has_room(piece)), "{layout:?}");
    }
}
