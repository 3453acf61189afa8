//! Trade Agreements, Allies and Peace (13).

pub(super) mod agreements;
pub(super) mod allies;
pub(super) mod peace;
