//! The Dominion War: two Alliances, and Conquest in place of elimination.

pub(super) mod cards;
pub(super) mod conquest;
pub(super) mod fighting;
pub(super) mod set_up;
pub(super) mod trade;
pub(super) mod victory;
