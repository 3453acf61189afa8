//! Impulse, Warp, Hazards and the growing map (8).

mod arrival;
mod attach;
mod brave;
mod charting;
mod convoy;
mod destruction;
mod discovery;
mod hazard;
mod hooks;
mod impulse;
mod lanes;
mod laying;
mod meddling;
mod mines;
mod mover;
mod mulligan;
mod passage;
mod phenomena;
mod piloting;
mod range;
mod roll_call;
mod route;
mod rule;
mod swing;
mod travel;
mod warp;
mod warp_cards;
mod warp_exit;

pub(crate) use arrival::relocate;
pub use attach::Attach;
pub use brave::Brave;
pub(crate) use convoy::{Convoy, free_reach};
pub(crate) use destruction::destroy_system;
pub(crate) use discovery::{draw_disc, fling, lay_disc};
pub(crate) use hazard::{brave_card_hazard, hazard_risk};
pub(crate) use hooks::HOOKS;
pub use impulse::Impulse;
pub(crate) use lanes::remove_abandoned_lanes;
pub(crate) use laying::ask_place_keeping_access;
pub(crate) use mover::{move_price, unit_name};
pub use mulligan::Mulligan;
pub(crate) use mulligan::offer_mulligan;
pub(crate) use piloting::{lend_commands, pilot_from_warp, steer};
pub(crate) use roll_call::RollCall;
pub use route::Explore;
pub(crate) use rule::{MovementRule, Perks};
pub use swing::Swing;
pub use warp::{AddWarp, EnterWarp};
pub(crate) use warp::{maintain, put_at_warp};
pub use warp_exit::ExitWarp;

#[cfg(test)]
mod tests;
