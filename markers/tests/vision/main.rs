//! The vision pipeline on rendered tables.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod following;
mod patches;
mod plastic;
mod reading;
mod setting_up;
mod survey;
mod tables;
