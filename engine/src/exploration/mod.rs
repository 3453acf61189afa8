//! Exploration cards (8.7, 8.8).
#![allow(unused, clippy::all)]

use serde::{Deserialize, Serialize};

use crate::cards::Hooks;
use crate::pending::pending;
use crate::procedure::{Cx, Flow, Judged, require};
use crate::*;

/// One step of what an Exploration card does.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Effect {}

/// Reveals a card for a planet that a Cube has just placed (15.3.5.5).
pub(crate) fn explore_for_borg(cx: &mut Cx<'_>, at: SystemId) -> Flow {
    Ok(())
}

/// Whether a card that Remains in Play lets a player Colonise, and what it adds to the cost.
pub(crate) fn colony_terms(state: &State, by: FactionId, at: SystemId) -> Judged<ColonyTerms> {
    Ok(ColonyTerms::default())
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ColonyTerms {
    pub(crate) extra: Resources,
    /// The usual cost is waived, and `negotiate_colony` decides.
    pub(crate) by_negotiation: bool,
}

/// Makes the roll that a card demands before a Colony. False if it fails.
pub(crate) fn negotiate_colony(cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow<bool> {
    Ok(true)
}

/// Resolves and discards the card that Remained in Play on a new Colony.
pub(crate) fn after_colonising(cx: &mut Cx<'_>, by: FactionId, at: SystemId) -> Flow {
    Ok(())
}

/// Draws and resolves the card for the planet that a group has reached (8.7.2).
pub(crate) fn explore(cx: &mut Cx<'_>, group: Group, redraw: Option<crate::cards::Source>) -> Flow {
    cx.instruct("8.7.2", "Draw an Exploration card and resolve it.")
}

pub(crate) fn is_free_to_colonise(state: &State, by: FactionId, at: SystemId) -> bool {
    state.system(at).is_some_and(|system| !system.is_developed())
}
