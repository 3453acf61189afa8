//! Breen Territory, and the trade that it limits.

use crate::procedure::{Judged, require};
use crate::state::{Mark, State, granted};
use crate::vocabulary::{EconomyRule, FactionId, SystemId};

/// The Systems that a player Controls and that are Connected to their Home System.
pub(crate) fn territory(state: &State, owner: FactionId) -> Vec<SystemId> {
    let connected = state.home(owner).map(|home| state.connected_systems(home.into())).unwrap_or_default();
    let is_connected =
        |&it: &SystemId| connected.contains(&it) || state.marked(territory_mark(owner, it)) > 0;
    state.controlled_by(owner).map(|system| system.id).filter(is_connected).collect()
}

/// Marks a System that the players say is Territory, in a game with no map.
pub(crate) fn territory_mark(owner: FactionId, system: SystemId) -> Mark {
    Mark::new(owner, "in-territory").on_system(system)
}

/// Refuses a Trade Agreement, in either direction, between players who lack the border that one of them needs.
pub(crate) fn judge_border(state: &State, one: FactionId, other: FactionId) -> Judged {
    for (owner, partner) in [(one, other), (other, one)].into_iter().filter(|_| state.has_map()) {
        let Some(source) = granted(state, owner, &EconomyRule::TradesBesideTerritory) else { continue };
        let mut beside = territory(state, owner).into_iter().flat_map(|it| state.neighbouring_systems(it));
        require!(
            beside.any(|system| state.controls(partner, system)),
            source.rule,
            "The {} Control no System adjacent to the Territory of the {}.",
            state.side_name(partner),
            state.side_name(owner)
        );
    }
    Ok(())
}
