//! Breen Territory, and the trade that it limits.

use crate::procedure::{Judged, require};
use crate::state::{State, granted};
use crate::vocabulary::{EconomyRule, FactionId, SystemId};

/// The Systems that a player Controls and that are Connected to their Home System.
pub(crate) fn territory(state: &State, owner: FactionId) -> Vec<SystemId> {
    let connected = state.home(owner).map(|home| state.connected_systems(home.into())).unwrap_or_default();
    state.controlled_by(owner).map(|system| system.id).filter(|it| connected.contains(it)).collect()
}

/// Refuses a Trade Agreement, in either direction, between players who lack the border that one of them needs.
pub(crate) fn judge_border(state: &State, one: FactionId, other: FactionId) -> Judged {
    for (owner, partner) in [(one, other), (other, one)] {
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
