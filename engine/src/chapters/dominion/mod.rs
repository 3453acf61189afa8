//! The Dominion War expansion: its Factions, the Gamma Quadrant and the team game.
//!
//! That rulebook has no numbers, so rulings cite its headings.

mod gamma;
mod homes;
mod hooks;
mod infiltrators;
mod territory;
mod war;

pub use gamma::CrossWormhole;
pub(crate) use gamma::{
    draw_from_stack, judge_access, open_wormhole, point_out_sealed_ends, printed_ratings, set_up_stack,
    set_up_wormhole, wormhole_in_place_of,
};
pub(crate) use homes::read_provisional_disc;
pub(crate) use hooks::HOOKS;
pub use infiltrators::{ExpelInfiltrator, MoveInfiltrator};
pub(crate) use infiltrators::{has_infiltrators, judge_ordinary_agents};
pub(crate) use territory::{judge_border, territory, territory_mark};
pub(crate) use war::cards::draw_for_turn;
pub use war::cards::{DiscardCard, PlayCard};
pub use war::conquest::DeclareNeutrality;
pub(crate) use war::conquest::{offer_rebellions, pay_tribute, settle_homes, take_home, tribute_items};
pub(crate) use war::fighting::{
    allies_in, call_allies, judge_battle, judge_hostility, may_attack, stands_aside, supported_by_starbase,
};
pub use war::set_up::FEWEST_AT_WAR;
pub(crate) use war::set_up::{build_civilisations, form_alliances, war_homes};
pub(crate) use war::trade::{forfeit_agreement, judge_partners};
pub(crate) use war::victory::{alliance_progress, crown_alliance, may_claim_victory};
