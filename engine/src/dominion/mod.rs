//! The Dominion War expansion: its Factions, the Gamma Quadrant and the team game.
//!
//! That rulebook has no numbers, so rulings cite its headings.

mod access;
mod gamma;
mod homes;
mod hooks;
mod infiltrators;
mod territory;
mod war;
mod wormhole;

pub(crate) use access::{judge_access, judge_access_after, point_out_sealed_ends, unjoined_ends};
pub(crate) use gamma::{GAMMA_STACK, draw_from_stack, set_up_stack};
pub(crate) use homes::read_provisional_disc;
pub(crate) use hooks::HOOKS;
pub use infiltrators::{ExpelInfiltrator, MoveInfiltrator};
pub(crate) use infiltrators::{has_infiltrators, judge_ordinary_agents};
pub(crate) use territory::{judge_border, territory};
pub use war::alliance::Alliance;
pub(crate) use war::cards::draw_for_turn;
pub use war::cards::{DiscardCard, PlayCard};
pub(crate) use war::conquest::{pay_tribute, take_home, tribute_items};
pub(crate) use war::fighting::{
    allies_in, call_allies, judge_battle, judge_hostility, may_attack, stands_aside, supported_by_starbase,
};
pub(crate) use war::liberation::{offer_rebellions, settle_homes};
pub use war::neutrality::DeclareNeutrality;
pub use war::set_up::FEWEST_AT_WAR;
pub(crate) use war::set_up::{build_civilisations, form_alliances, war_homes};
pub(crate) use war::trade::{forfeit_agreement, judge_partners};
pub(crate) use war::victory::{alliance_progress, crown_alliance, may_claim_victory};
pub use wormhole::CrossWormhole;
pub(crate) use wormhole::{open_wormhole, printed_ratings, set_up_wormhole, wormhole_in_place_of};
