//! The Borg turn (15).

mod activation;
mod assimilation;
mod building;
mod chart;
mod commands;
mod deck;
mod direction;
mod explaining;
mod exploring;
mod hand;
mod moving;
mod plan;
mod planner;
mod survey;
mod tech;
mod threat;
mod turn;
mod ways;

pub use activation::Activate;
pub(crate) use assimilation::{assimilated, found_world, starbase_destroyed};
pub use building::BorgBuild;
pub(crate) use commands::BorgRule;
pub(crate) use deck::set_up;
pub use exploring::BORG_LANE_TOPIC;
pub(crate) use hand::{hands_as_on_table, unseen_hand};
pub use moving::BORG_TIE_TOPIC;
pub(crate) use moving::{place_cube, summon_cube};
pub(crate) use tech::{gain_tech, offer_interruption};
pub use threat::Threat;
pub(crate) use turn::controller;

use crate::cards::Hooks;

pub(crate) const HOOKS: Hooks = Hooks {
    triggers: &[("research-per-borg-tech", tech::research_per_tech)],
    abilities: &[("end-borg-turn", &tech::EndBorgTurn), ("steer-cube", &tech::SteerCube)],
};

#[cfg(test)]
mod tests;
