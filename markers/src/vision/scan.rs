//! One picture, read from cold.

use super::Table;
use crate::{Picture, PieceSizes};

/// Reads the discs and lanes in one picture. It finds none yet: the reader is still to come.
pub fn scan(_picture: &Picture, _sizes: &PieceSizes) -> Table {
    Table::default()
}
