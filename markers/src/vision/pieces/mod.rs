//! Reading the plastic.

mod piece;

pub use piece::{Certainty, Colour, Piece, PieceKind, Place};
