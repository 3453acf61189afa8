//! The card lists and deck files of the LackeyCCG plugin. Players bring their own.

mod deck_file;
mod list;
mod names;
mod row;
mod text;

pub use deck_file::{DeckFile, DeckReport};
pub use list::{CardList, Listed};
