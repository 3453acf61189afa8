//! Cultural Hegemony (11).

pub(super) mod attempt;
pub(super) mod capture;
pub(super) mod contest;
