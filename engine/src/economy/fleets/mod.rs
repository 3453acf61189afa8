//! Fleets and Starbases (12.1, 12.2).

pub(super) mod commission;
pub(super) mod enlisted;
pub(super) mod regroup;
pub(super) mod starbase;
