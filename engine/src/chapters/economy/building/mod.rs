//! The Building Phase (7).

pub(super) mod build;
pub(super) mod buy;
pub(super) mod colony;
pub(super) mod misplaced;
pub(super) mod pieces;
pub(super) mod upgrade;
