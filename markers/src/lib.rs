//! The markers on System discs: their format, printing them, and reading them from a camera.
//!
//! This crate knows no game rules.

mod marker;
mod sizes;

pub use marker::{MarkerGrid, MarkerId};
pub use sizes::PieceSizes;
