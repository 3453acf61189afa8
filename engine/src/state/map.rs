//! Space Lanes, and how they join the Systems.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{State, System, Value};
use crate::vocabulary::{Disc, DiscKind, DiscRule, FactionId, LaneId, RuleOption, Sector, SystemId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lane {
    pub from: SystemId,
    /// None at an open end.
    pub to: Option<SystemId>,
    pub sectors: u8,
    /// Where an open lane points: clockwise from the x axis, seen from above.
    pub degrees: i16,
}

impl Lane {
    pub fn is_attached_to(&self, system: SystemId) -> bool {
        self.from == system || self.to == Some(system)
    }

    /// The System at the far end, seen from `system`.
    pub fn other_end(&self, system: SystemId) -> Option<SystemId> {
        if self.from == system { self.to } else { Some(self.from) }
    }

    /// The index of the Sector that is `steps` Sectors out from `system`.
    pub fn index_from(&self, system: SystemId, steps: u8) -> u8 {
        if self.from == system { steps } else { (self.sectors + 1).saturating_sub(steps) }
    }
}

impl State {
    /// Every System, whether what stands on it is known or stale.
    pub fn systems(&self) -> impl Iterator<Item = &System> {
        self.systems.values()
    }

    /// A System and what stands on it. For the disc alone, use [`State::disc_at`].
    pub fn system(&self, id: SystemId) -> Option<&System> {
        let system = self.structures_at(id.into());
        self.consult(Value::Tokens(id.into()));
        system
    }

    /// A System, for a ruling that rests on its Control, Nodes and Starbase alone.
    pub(crate) fn structures_at(&self, at: Sector) -> Option<&System> {
        let id = at.system()?;
        self.consult(Value::Structures(at));
        self.systems.get(&id)
    }

    pub fn system_at(&self, at: Sector) -> Option<&System> {
        self.system(at.system()?)
    }

    pub fn disc_at(&self, at: impl Into<Sector>) -> Option<&Disc> {
        Some(&self.systems.get(&at.into().system()?)?.disc)
    }

    pub(crate) fn has_disc_rule(&self, at: impl Into<Sector>, rule: DiscRule) -> bool {
        self.disc_at(at).is_some_and(|disc| disc.has(rule))
    }

    pub fn controls(&self, faction: FactionId, at: impl Into<Sector>) -> bool {
        self.structures_at(at.into()).is_some_and(|system| system.control == Some(faction))
    }

    pub fn controlled_by(&self, faction: FactionId) -> impl Iterator<Item = &System> {
        let own = self.systems().filter(move |system| system.control == Some(faction));
        own.inspect(|system| self.consult(Value::Structures(system.id.into())))
    }

    pub fn borg_worlds(&self) -> impl Iterator<Item = &System> {
        self.systems().filter(|system| system.spire.is_some())
    }

    pub fn hub(&self) -> Option<SystemId> {
        self.systems().find(|system| system.disc.kind == DiscKind::Hub).map(|system| system.id)
    }

    pub fn lanes(&self) -> impl Iterator<Item = (LaneId, &Lane)> {
        self.lanes.iter().map(|(id, lane)| (*id, lane))
    }

    pub fn lane(&self, id: LaneId) -> Option<&Lane> {
        self.lanes.get(&id)
    }

    pub fn lanes_at(&self, system: SystemId) -> impl Iterator<Item = (LaneId, &Lane)> {
        self.lanes().filter(move |(_, lane)| lane.is_attached_to(system))
    }

    /// The id for the next lane to be laid.
    pub fn next_lane_id(&self) -> LaneId {
        LaneId(self.lanes_laid.saturating_add(1))
    }

    pub fn lane_sectors(&self, id: LaneId) -> impl Iterator<Item = Sector> + use<> {
        (1..=self.lane(id).map_or(0, |lane| lane.sectors)).map(move |index| Sector::Lane(id, index))
    }

    pub fn sectors(&self) -> impl Iterator<Item = Sector> {
        let systems = self.systems.keys().map(|&system| Sector::System(system));
        systems.chain(self.lanes.keys().flat_map(|&lane| self.lane_sectors(lane)))
    }

    pub fn is_on_map(&self, at: impl Into<Sector>) -> bool {
        match at.into() {
            at if at.is_unmapped() => !self.has_map(),
            Sector::System(system) => self.systems.contains_key(&system),
            Sector::Lane(lane, index) => {
                self.lane(lane).is_some_and(|lane| (1..=lane.sectors).contains(&index))
            }
        }
    }

    /// The Sectors Adjacent to `at`, Virtual Adjacencies included (8.5).
    pub fn adjacent(&self, at: Sector) -> SmallVec<[Sector; 6]> {
        match at {
            Sector::System(system) => {
                let lanes =
                    self.lanes_at(system).map(|(id, lane)| Sector::Lane(id, lane.index_from(system, 1)));
                lanes.chain(self.virtually_adjacent(system).into_iter().map(Sector::System)).collect()
            }
            Sector::Lane(id, index) => {
                let Some(lane) = self.lane(id) else { return SmallVec::new() };
                let back = if index > 1 { Sector::Lane(id, index - 1) } else { lane.from.into() };
                let on = if index < lane.sectors {
                    Some(Sector::Lane(id, index + 1))
                } else {
                    lane.to.map(Sector::System)
                };
                std::iter::once(back).chain(on).collect()
            }
        }
    }

    pub fn virtually_adjacent(&self, system: SystemId) -> Vec<SystemId> {
        match self.disc_at(system) {
            Some(disc) if disc.kind == DiscKind::Hub => {
                self.systems().filter(|it| it.disc.has(DiscRule::Conduit)).map(|it| it.id).collect()
            }
            Some(disc) if disc.has(DiscRule::Conduit) => self.hub().into_iter().collect(),
            Some(disc) if disc.has(DiscRule::Wormhole) && !self.is_official(RuleOption::Wormhole) => {
                Vec::from_iter(self.across_wormhole(system))
            }
            _ => Vec::new(),
        }
    }

    /// Every Sector that is one of these or Adjacent to one.
    pub(crate) fn with_adjacent(&self, sectors: impl Iterator<Item = Sector>) -> FxHashSet<Sector> {
        sectors.flat_map(|at| self.adjacent(at).into_iter().chain([at])).collect()
    }

    /// How many more Space Lanes a System's own limit allows (8.6.1.1).
    pub fn free_lane_slots(&self, system: SystemId) -> usize {
        self.disc_at(system)
            .map_or(0, |disc| usize::from(disc.lane_limit).saturating_sub(self.lanes_at(system).count()))
    }

    /// The Systems one Space Lane or Virtual Adjacency away.
    pub fn neighbouring_systems(&self, system: SystemId) -> Vec<SystemId> {
        let by_lane = self.lanes_at(system).filter_map(|(_, lane)| lane.other_end(system));
        by_lane.chain(self.virtually_adjacent(system)).collect()
    }

    /// Every System Connected to `at`, its own included.
    pub fn connected_systems(&self, at: Sector) -> BTreeSet<SystemId> {
        let start = at.system().or_else(|| Some(self.lane(at.lane()?)?.from));
        let (mut seen, mut open): (BTreeSet<SystemId>, Vec<SystemId>) =
            (BTreeSet::new(), Vec::from_iter(start));
        while let Some(system) = open.pop() {
            if seen.insert(system) {
                open.extend(self.neighbouring_systems(system));
                open.extend(self.across_wormhole(system));
            }
        }
        seen
    }

    pub(crate) fn are_connected(&self, one: Sector, other: Sector) -> bool {
        let end = other.system().or_else(|| Some(self.lane(other.lane()?)?.from));
        end.is_some_and(|end| self.connected_systems(one).contains(&end))
    }

    /// 8.6.3.1. Two Systems on one piece are held by the lanes of both.
    pub fn is_fixed(&self, system: SystemId) -> bool {
        let holds = |system: SystemId| match self.systems.get(&system) {
            Some(it) if it.anchored => 2,
            _ => self.lanes_at(system).filter(|(_, lane)| lane.to.is_some()).count(),
        };
        holds(system) + self.on_same_piece(system).map_or(0, holds) >= 2
    }

    /// The Fixed System that a Floating one swings round, and the lane between them (8.6.3.2).
    pub fn pivot_of(&self, system: SystemId) -> Option<(SystemId, LaneId)> {
        let (id, lane) = self.lanes_at(system).find(|(_, lane)| lane.to.is_some())?;
        let pivot = lane.other_end(system)?;
        (!self.is_fixed(system) && self.is_fixed(pivot)).then_some((pivot, id))
    }

    pub fn is_floating(&self, system: SystemId) -> bool {
        self.pivot_of(system).is_some()
    }
}
