//! What the record holds in a game with no map.
//!
//! Between actions that is the Home Systems, the Hub and the Borg Worlds, with no lanes and no Ships. Each Cube has an
//! unmapped Sector to itself, so Cubes are told apart by their Activation tokens alone. An Invasion puts on the
//! record the planet that the players describe, which stays only if it becomes a Borg World.

use std::collections::BTreeSet;

use super::{Change, State, System};
use crate::vocabulary::{Deck, Disc, DiscKind, DiscRule, Sector, SystemId};

impl State {
    /// `Cube at Risa`, or just `Cube` where nobody has said where it is.
    pub fn cube_name(&self, at: Sector) -> String {
        if at.is_unmapped() { "Cube".to_owned() } else { format!("Cube at {}", self.sector_name(at)) }
    }

    /// Where the record puts one more Cube.
    pub fn unmapped_cube_place(&self) -> Sector {
        self.unmapped_cube_places().next().unwrap_or(Sector::unmapped(0))
    }

    fn unmapped_cube_places(&self) -> impl Iterator<Item = Sector> {
        (1..=u8::MAX).map(Sector::unmapped).filter(|&at| !self.has_cube(at))
    }

    /// The planets that could be on the table and have no Spire, the players' Home Systems first.
    pub fn nameable_planets(&self) -> Vec<SystemId> {
        let stacks = [Deck::Discs, Deck::GammaDiscs].into_iter().flat_map(|deck| self.whole_deck(deck));
        let others: BTreeSet<SystemId> =
            stacks.map(|name| name.system()).chain(self.systems.keys().copied()).collect();
        let homes = self.players.iter().map(|player| player.home);
        let others = others.into_iter().filter(|&it| self.home_owner(it).is_none());
        homes.chain(others).filter(|&it| self.could_be_assimilated(it)).collect()
    }

    pub(crate) fn could_be_assimilated(&self, system: SystemId) -> bool {
        self.catalogue.shared_disc(system).kind == DiscKind::Planet
            && self.systems.get(&system).is_none_or(|it| it.spire.is_none())
    }

    /// The Transwarp Hub, if this game has it and it is yet to be laid.
    pub fn undrawn_hub(&self) -> Option<SystemId> {
        self.discs_in_stack()
            .find(|disc| disc.kind == DiscKind::Hub && self.hub().is_none())
            .map(|it| it.name)
    }

    /// This game's discs that have a Special Rule.
    pub(crate) fn discs_with(&self, rule: DiscRule) -> Vec<SystemId> {
        self.discs_in_stack().filter(|disc| disc.has(rule)).map(|disc| disc.name).collect()
    }

    fn discs_in_stack(&self) -> impl Iterator<Item = &Disc> {
        self.catalogue.discs().filter(|disc| self.is_in_stack(disc))
    }

    fn is_landmark(&self, system: &System) -> bool {
        system.anchored
            || system.spire.is_some()
            || system.disc.kind == DiscKind::Hub
            || self.home_owner(system.id).is_some()
    }

    /// What takes off the record all that a game with no map does not keep.
    pub(crate) fn clearing_map(&self) -> Vec<Change> {
        let mapped = self.cubes().filter(|at| !at.is_unmapped());
        let cubes = mapped.zip(self.unmapped_cube_places()).map(|(from, to)| Change::CubeMoved { from, to });
        let lanes = self.lanes().map(|(id, _)| Change::LaneRemoved { id });
        let (kept, others): (Vec<&System>, Vec<&System>) =
            self.systems().partition(|it| self.is_landmark(it));
        let staying = self.groups().filter(|(group, _)| kept.iter().any(|it| group.at == it.id.into()));
        let ships = staying.map(|(group, count)| Change::ShipsRemoved { group, count });
        let systems = others.iter().map(|it| Change::SystemRemoved { system: it.id });
        cubes.chain(ships).chain(lanes).chain(systems).collect()
    }
}
