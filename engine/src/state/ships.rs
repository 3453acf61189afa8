//! Ships and Fleets.

use serde::{Deserialize, Serialize};

use super::{State, Value};
use crate::vocabulary::{Card, FactionId, FleetSide, Sector, is_default};

/// Ships that cannot be told apart: one Fleet, or a player's loose Ships in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Group {
    /// At Warp, the Sector that it left.
    pub at: Sector,
    pub owner: FactionId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fleet: Option<FleetSide>,
    /// Warp tokens held. With any, it is off the map (8.2.1).
    #[serde(default, skip_serializing_if = "is_default")]
    pub warp: u8,
}

impl Group {
    pub fn loose(owner: FactionId, at: impl Into<Sector>) -> Self {
        Self { at: at.into(), owner, fleet: None, warp: 0 }
    }

    pub fn is_at_warp(self) -> bool {
        self.warp > 0
    }
}

impl State {
    /// Every group and its size, at Warp or not, known or stale.
    pub fn groups(&self) -> impl Iterator<Item = (Group, u16)> {
        self.ships.iter().map(|(group, count)| (*group, *count))
    }

    /// A player's groups, at Warp or not, known or stale.
    pub fn groups_of(&self, owner: FactionId) -> impl Iterator<Item = (Group, u16)> {
        self.groups().filter(move |(group, _)| group.owner == owner)
    }

    /// The groups in a Sector. Those at Warp are in none.
    pub(crate) fn groups_in(&self, at: Sector) -> impl Iterator<Item = (Group, u16)> {
        self.present_in(at).inspect(move |_| self.consult(Value::Ships(at)))
    }

    /// The same, for a ruling that rests only on whose they are.
    fn present_in(&self, at: Sector) -> impl Iterator<Item = (Group, u16)> {
        self.consult(Value::Sector(at));
        self.groups().filter(move |(group, _)| group.at == at && !group.is_at_warp())
    }

    pub fn group_size(&self, group: Group) -> u16 {
        self.consult(if group.is_at_warp() { Value::Tokens(group.at) } else { Value::Ships(group.at) });
        self.ships.get(&group).copied().unwrap_or(0)
    }

    pub fn ships_in(&self, owner: FactionId, at: impl Into<Sector>) -> u16 {
        let own = self.present_in(at.into()).filter(|(group, _)| group.owner == owner);
        own.fold(0, |sum, (group, _)| sum.saturating_add(self.group_size(group)))
    }

    /// Unlike a count, this needs no Fleet's size.
    pub(crate) fn has_ships_in(&self, owner: FactionId, at: impl Into<Sector>) -> bool {
        self.present_in(at.into()).any(|(group, _)| group.owner == owner)
    }

    /// The players with Ships in a Sector.
    pub fn owners_in(&self, at: impl Into<Sector>) -> Vec<FactionId> {
        let mut owners: Vec<FactionId> = self.present_in(at.into()).map(|(group, _)| group.owner).collect();
        owners.dedup();
        owners
    }

    /// Whether a player has Ships in a Sector and no Rival does, the Borg included (4, Occupy).
    pub(crate) fn occupies(&self, faction: FactionId, at: impl Into<Sector>) -> bool {
        let at: Sector = at.into();
        (self.owners_in(at) == [faction] && !self.has_cube(at)) || self.is_held_by_allies(faction, at)
    }

    /// Where one of a player's Fleets is.
    pub fn fleet(&self, owner: FactionId, side: FleetSide) -> Option<Group> {
        self.groups_of(owner).map(|(group, _)| group).find(|group| group.fleet == Some(side))
    }

    pub fn fleet_card(&self, group: Group) -> Option<&Card> {
        self.catalogue.fleet(group.owner, group.fleet?)
    }
}
