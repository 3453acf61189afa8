//! The Recharge Stage (6.3).

pub(super) mod agendas;
pub(super) mod income;
pub(super) mod profits;
pub(super) mod stage;
pub(super) mod victory;
