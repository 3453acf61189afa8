//! How much of one player's colour each kind of piece shows, learnt from every check that is entered.

use viewscreen_engine::{FactionId, Resource};

use super::Contents;
use super::swatch::{Rgb, are_alike};

/// Resource Nodes are red, blue and yellow, as some players' pieces are.
pub(super) const NODE_COLOURS: [(Resource, Rgb); 3] = [
    (Resource::Production, [180, 50, 45]),
    (Resource::Research, [50, 100, 190]),
    (Resource::Culture, [200, 170, 45]),
];
/// The area of a Control Node, and of a Fleet's model, in Ships, until checks tell better.
pub(super) const LARGE_PIECE_SHIPS: f32 = 2.5;
/// How far out a first estimate may be, and how far overlap and shade put out each piece, in Ships.
const FIRST_DOUBT_SHIPS: f32 = 0.5;
const SCATTER_SHIPS: f32 = 0.3;
const FIRST_CREDIT: i8 = 4;

/// A disc's edge cuts off some of a Ship, so one on a lane shows more.
#[derive(Clone, Copy)]
enum Kind {
    ShipOnDisc,
    ShipOnLane,
    Fleet,
    ControlNode,
    Cube,
    Spire,
    /// The first of three, one for each Resource.
    Node,
}

const KINDS: usize = Kind::Node as usize + NODE_COLOURS.len();
type ByKind = [f32; KINDS];

/// Areas are fitted by recursive least squares.
#[derive(Clone, Debug)]
pub(super) struct Plastic {
    pub(super) colour: Rgb,
    owner: FactionId,
    areas_mm2: ByKind,
    covariance: [ByKind; KINDS],
    /// Checks that bore the colour out, less those that belied it.
    credit: i8,
}

impl Plastic {
    pub(super) fn new(owner: FactionId, colour: Rgb, ship_mm2: f32, node_mm2: [f32; 3]) -> Self {
        let large_mm2: f32 = LARGE_PIECE_SHIPS * ship_mm2;
        let [red, blue, yellow]: [f32; 3] =
            std::array::from_fn(|it| if are_alike(NODE_COLOURS[it].1, colour) { node_mm2[it] } else { 0.0 });
        let areas_mm2: ByKind = [ship_mm2, ship_mm2, large_mm2, large_mm2, 0.0, 0.0, red, blue, yellow];
        let mut covariance: [ByKind; KINDS] = [[0.0; KINDS]; KINDS];
        for (kind, row) in covariance.iter_mut().enumerate() {
            row[kind] = (FIRST_DOUBT_SHIPS * areas_mm2[kind].max(ship_mm2)).powi(2);
        }
        Self { colour, owner, areas_mm2, covariance, credit: FIRST_CREDIT }
    }

    pub(super) fn ship_mm2(&self, is_on_disc: bool) -> f32 {
        self.areas_mm2[if is_on_disc { Kind::ShipOnDisc } else { Kind::ShipOnLane } as usize].max(1.0)
    }

    pub(super) fn control_node_mm2(&self) -> f32 {
        self.areas_mm2[Kind::ControlNode as usize].max(self.ship_mm2(true))
    }

    pub(super) fn is_disproved(&self) -> bool {
        self.credit <= 0
    }

    /// How much of the colour these contents would show.
    pub(super) fn cover_mm2(&self, contents: &Contents) -> f32 {
        dot(self.areas_mm2, self.counts(contents))
    }

    /// Takes in that the colour's area grew by `gain_mm2` as a Sector went from `before` to `now`.
    pub(super) fn calibrate(&mut self, before: Option<&Contents>, now: &Contents, gain_mm2: f32) {
        self.weigh(before, now, gain_mm2);
        let (before, now): (ByKind, ByKind) =
            (before.map_or([0.0; KINDS], |it| self.counts(it)), self.counts(now));
        let added: ByKind = std::array::from_fn(|kind| now[kind] - before[kind]);
        let pieces: f32 = before.iter().chain(&now).sum();
        let spread: ByKind = self.covariance.map(|row| dot(row, added));
        let scatter: f32 = (1.0 + pieces) * (SCATTER_SHIPS * self.ship_mm2(true)).powi(2);
        let (variance, error_mm2): (f32, f32) =
            (dot(spread, added) + scatter, gain_mm2 - dot(self.areas_mm2, added));
        // A hand in the picture, or a wrong answer, must not count for much.
        let error_mm2: f32 = error_mm2.max(-3.0 * variance.sqrt()).min(3.0 * variance.sqrt());
        for ((area_mm2, row), own) in self.areas_mm2.iter_mut().zip(&mut self.covariance).zip(spread) {
            *area_mm2 += own * error_mm2 / variance;
            row.iter_mut().zip(spread).for_each(|(cell, other)| *cell -= own * other / variance);
        }
    }

    /// A colour is belied when it comes with no piece of its owner's, or their piece comes without it.
    fn weigh(&mut self, before: Option<&Contents>, now: &Contents, gain_mm2: f32) {
        let is_there = |it: &Contents| it.colours().contains(&self.owner);
        let least_mm2: f32 = self.ship_mm2(true) / 2.0;
        match (before.is_some_and(is_there), is_there(now), gain_mm2 > least_mm2) {
            (false, true, true) => self.credit = self.credit.saturating_add(1),
            (false, true, false) => self.credit -= 1,
            (false, false, true) if now.system.is_none() && !now.has_cube => self.credit -= 1,
            _ => {}
        }
    }

    fn counts(&self, contents: &Contents) -> ByKind {
        let mut counts: ByKind = [0.0; KINDS];
        for (group, count) in contents.groups().filter(|(it, _)| it.owner == self.owner && !it.is_at_warp()) {
            let (kind, count): (Kind, u16) = match (group.fleet, &contents.system) {
                (Some(_), _) => (Kind::Fleet, 1),
                (None, Some(_)) => (Kind::ShipOnDisc, count),
                (None, None) => (Kind::ShipOnLane, count),
            };
            counts[kind as usize] += f32::from(count);
        }
        counts[Kind::Cube as usize] = contents.has_cube.into();
        if let Some(system) = &contents.system {
            counts[Kind::ControlNode as usize] = (system.control == Some(self.owner)).into();
            counts[Kind::Spire as usize] = system.spire.is_some().into();
            let nodes: [f32; 3] = NODE_COLOURS.map(|(kind, _)| system.nodes[kind].into());
            counts[Kind::Node as usize..].copy_from_slice(&nodes);
        }
        counts
    }
}

fn dot(one: ByKind, other: ByKind) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
