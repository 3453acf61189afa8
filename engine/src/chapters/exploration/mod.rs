//! Exploration cards (8.7, 8.8).

mod civilisation;
mod colony;
mod deck;
mod effects;
mod scene;

pub(crate) use colony::{after_colonising, colony_terms, is_free_to_colonise, negotiate_colony};
pub(crate) use deck::{court, explore, explore_for_borg};
