//! The Borg turn (15).

mod activation;
mod assimilation;
mod building;
mod chart;
mod commands;
mod deck;
mod explaining;
mod exploring;
mod moving;
mod plan;
mod survey;
mod tech;
#[cfg(test)]
mod tests;
mod threat;
mod turn;
mod unmapped;

pub use activation::Activate;
pub(crate) use assimilation::{assimilated, found_world, starbase_destroyed};
pub use building::BorgBuild;
pub(crate) use deck::{hands_as_on_table, set_up, unseen_hand};
pub(crate) use moving::{place_cube, summon_cube};
pub(crate) use tech::{gain_tech, offer_interruption};
pub use threat::Threat;
pub(crate) use turn::controller;
pub(crate) use unmapped::{clear_scene, name_planet};

use super::cards::Hooks;
use crate::vocabulary::Hook;

pub(crate) const HOOKS: Hooks = Hooks {
    triggers: &[(Hook::ResearchPerBorgTech, tech::research_per_tech)],
    abilities: &[(Hook::EndBorgTurn, &tech::EndBorgTurn), (Hook::SteerCube, &tech::SteerCube)],
};
