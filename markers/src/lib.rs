//! The markers on System discs: their format, printing them, and reading them from pictures.
//!
//! This crate knows no game rules.

mod bounds;
pub mod capture;
mod marker;
mod picture;
pub mod print;
pub mod render;
mod sizes;
pub mod threads;
pub mod vision;

pub use marker::{MarkerGrid, MarkerId};
pub use picture::{Picture, PictureError, jpeg_length};
pub use sizes::PieceSizes;
