//! Exploration cards (8.7, 8.8).

mod allies;
mod civilisation;
mod colony;
mod deck;
mod effect;
mod reserves;
mod rivals;
mod scene;
mod science;
mod ships;
mod trade;
mod trial;

pub(crate) use allies::court;
pub(crate) use colony::{after_colonising, colony_terms, is_free_to_colonise, negotiate_colony};
pub(crate) use deck::{explore, explore_for_borg};
pub(crate) use effect::Effect;
