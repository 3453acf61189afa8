//! Agents (12.3).

pub(super) mod hunting;
pub(super) mod placing;
