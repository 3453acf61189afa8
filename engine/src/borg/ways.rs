//! Walking every shortest path from a Cube at once, since ties between them matter (15.3.1.2).

use std::collections::BTreeSet;

use super::chart::{Chart, Routes, Spot};

pub(super) struct Ways<'a> {
    chart: &'a Chart,
    distances: &'a Routes,
}

impl<'a> Ways<'a> {
    pub(super) fn new(chart: &'a Chart, distances: &'a Routes) -> Self {
        Self { chart, distances }
    }

    /// A Sector and those after it on shortest paths, by the steps `(from, to)` that are allowed.
    pub(super) fn onward(&self, first: Spot, allows: impl Fn(Spot, Spot) -> bool) -> BTreeSet<Spot> {
        self.gather(first, |from, to| self.is_shortest_step(from, to) && allows(from, to))
    }

    /// A Sector and those before it on shortest paths, by the steps back `(from, to)` that are allowed.
    pub(super) fn back(&self, last: Spot, allows: impl Fn(Spot, Spot) -> bool) -> BTreeSet<Spot> {
        self.gather(last, |from, to| self.is_shortest_step(to, from) && allows(from, to))
    }

    fn is_shortest_step(&self, from: Spot, to: Spot) -> bool {
        self.distances.distance(from).map(|it| self.chart.step(from, it)) == self.distances.distance(to)
    }

    fn gather(&self, first: Spot, is_step: impl Fn(Spot, Spot) -> bool) -> BTreeSet<Spot> {
        let (mut seen, mut open): (BTreeSet<Spot>, Vec<Spot>) = (BTreeSet::new(), vec![first]);
        while let Some(spot) = open.pop() {
            if seen.insert(spot) {
                open.extend(self.chart.links[spot].iter().filter(|&&next| is_step(spot, next)));
            }
        }
        seen
    }
}
