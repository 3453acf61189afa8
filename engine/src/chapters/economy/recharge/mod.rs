//! The Recharge Stage (6.3).

pub(super) mod income;
pub(super) mod stage;
mod tallies;
pub(super) mod victory;
