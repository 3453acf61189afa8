//! Impulse, Warp, Hazards and the growing map (8).

mod arrival;
mod brave;
mod convoy;
mod destruction;
mod discovery;
mod hazard;
mod hooks;
mod impulse;
mod lanes;
mod laying;
mod mover;
mod mulligan;
mod passage;
mod perks;
mod piloting;
mod reach;
mod roll_call;
mod route;
mod swing;
#[cfg(test)]
mod tests;
mod travel;
mod warp;

pub(crate) use arrival::relocate;
pub use brave::Brave;
pub(crate) use convoy::{Convoy, free_reach};
pub(crate) use destruction::destroy_system;
pub(crate) use discovery::{draw_disc, fling, lay_disc};
pub(crate) use hazard::{brave_card_hazard, brave_system, hazard_risk};
pub(crate) use hooks::HOOKS;
pub use impulse::Impulse;
pub(crate) use lanes::remove_abandoned_lanes;
pub(crate) use laying::ask_place_keeping_access;
pub(crate) use mover::{move_price, unit_name};
pub use mulligan::Mulligan;
pub(crate) use mulligan::offer_mulligan;
pub(crate) use piloting::{lend_commands, pilot_from_warp, steer};
pub use reach::Way;
pub(crate) use roll_call::RollCall;
pub use route::Explore;
pub use swing::{Attach, Swing};
pub use warp::{AddWarp, EnterWarp, ExitWarp};
pub(crate) use warp::{maintain, put_at_warp};
