//! First Contact (4).

use std::collections::BTreeSet;

use crate::procedure::{Cx, Flow};
use crate::state::{Mark, State, Until};
use crate::vocabulary::{FactionId, RuleOption, Sector};

/// First Contact that has outlived the Connection that made it.
fn past_contact(faction: FactionId, rival: Option<FactionId>) -> Mark {
    Mark { rival, ..Mark::new(faction, "first-contact") }
}

impl State {
    /// Whether a player's Home System has been Connected to another player's or, under the UCR, to the Borg.
    pub(crate) fn has_first_contact(&self, faction: FactionId) -> bool {
        if self.config.dominion_war || !self.has_map() || self.marked(past_contact(faction, None)) > 0 {
            return true;
        }
        let Some(home) = self.home(faction) else { return false };
        let reached = self.connected_systems(home.into());
        let is_reached = |at: Sector| {
            at.system().or_else(|| Some(self.lane(at.lane()?)?.from)).is_some_and(|it| reached.contains(&it))
        };
        let mut borg = self.cubes().chain(self.borg_worlds().map(|world| world.id.into()));
        self.players.iter().any(|other| other.faction != faction && reached.contains(&other.home))
            || (!self.is_official(RuleOption::BorgContact) && borg.any(is_reached))
    }

    /// Whether two players' Home Systems have been Connected. With no map, that is for them to say.
    pub(crate) fn have_contact(&self, one: FactionId, other: FactionId) -> bool {
        self.config.dominion_war
            || !self.has_map()
            || self.marked(past_contact(one, Some(other))) > 0
            || self
                .home(one)
                .zip(self.home(other))
                .is_some_and(|(one, other)| self.are_connected(one.into(), other.into()))
    }
}

/// The marks that would stand for every contact made so far.
fn contacts(state: &State) -> BTreeSet<Mark> {
    let of_player = |faction: FactionId| {
        let met = state.rivals(faction).into_iter().filter(move |&rival| state.have_contact(faction, rival));
        met.map(Some).chain([None]).map(move |rival| past_contact(faction, rival))
    };
    state.playing().filter(|&it| state.has_first_contact(it)).flat_map(of_player).collect()
}

/// Does something that may cut a Connection, and remembers the contacts that rested on it.
///
/// Contact is otherwise read off the map, so correcting a lane that was never there takes it back.
pub(crate) fn keeping_contact(cx: &mut Cx<'_>, cut: impl FnOnce(&mut Cx<'_>) -> Flow) -> Flow {
    let before = cx.peek(contacts);
    cut(cx)?;
    let after = cx.peek(contacts);
    before.difference(&after).try_for_each(|&mark| cx.mark("4", mark, Until::Removed))
}
