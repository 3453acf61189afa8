//! The card game's rules, with invented cards.
#![allow(clippy::unwrap_used, clippy::panic)]

mod cases;
mod game;
mod lackey;
