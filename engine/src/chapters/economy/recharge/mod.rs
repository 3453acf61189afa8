//! The Recharge Stage (6.3).

pub(super) mod income;
pub(super) mod stage;
pub(super) mod victory;
