//! First Contact (4).

use std::collections::BTreeSet;

use crate::{FactionId, RuleOption, Sector, State, SystemId};

impl State {
    /// Whether a player's Home System is Connected to another player's or, under the UCR, to the Borg.
    pub fn has_first_contact(&self, faction: FactionId) -> bool {
        if self.config.dominion_war {
            return true;
        }
        let Some(home) = self.home(faction) else { return false };
        let reached: BTreeSet<SystemId> = self.connected_systems(home.into());
        let is_reached = |at: Sector| {
            at.system().or_else(|| Some(self.lane(at.lane()?)?.from)).is_some_and(|it| reached.contains(&it))
        };
        let mut borg = self.cubes().chain(self.borg_worlds().map(|world| world.id.into()));
        self.players.iter().any(|other| other.faction != faction && reached.contains(&other.home))
            || (!self.is_official(RuleOption::BorgContact) && borg.any(is_reached))
    }

    /// Whether two players' Home Systems are Connected.
    pub fn have_contact(&self, one: FactionId, other: FactionId) -> bool {
        self.config.dominion_war
            || self
                .home(one)
                .zip(self.home(other))
                .is_some_and(|(one, other)| self.are_connected(one.into(), other.into()))
    }
}
