//! Building, research, Fleets, Starbases, Agents, trade, Hegemony and the Recharge Stage.

mod agents;
mod building;
mod claimed;
mod commands;
mod fleets;
mod hegemony;
mod hooks;
mod limits;
mod lookup;
mod payment;
mod peace;
mod recharge;
mod reminders;
mod research;
mod starbase;
#[cfg(test)]
mod tests;
mod trade;

pub(crate) use agents::add_agents;
pub use agents::{HuntAgent, PlaceAgent, RecallAgent, TransportAgent};
pub use building::build::{Build, Buildable};
pub(crate) use building::build::{add_node, has_site_for};
pub use building::buy::{Buy, Ware};
pub use building::colony::Colonise;
pub(crate) use building::colony::found_colony;
pub use building::misplaced::Stock;
pub(crate) use building::pieces::{SHIPS_IN_BOX, free_control_node, give_up_ship, ships_in_supply};
pub use building::pieces::{Scrap, Scrappable};
pub(crate) use building::upgrade::upgrade_cost;
pub use building::upgrade::{Ascend, Upgrade};
pub(crate) use claimed::{claim_ship, origin_marks};
pub use fleets::{CommissionFleet, Disband, Reinforce};
pub(crate) use fleets::{check_crew, fleet_name, room_in};
pub use hegemony::Hegemony;
pub(crate) use hegemony::{HegemonyContest, add_die, capture};
pub(crate) use hooks::HOOKS;
pub(crate) use hooks::aiming::command_timing;
pub(crate) use hooks::initiative::extra_turn_cards;
pub(crate) use hooks::ships::swap_fleets;
pub(crate) use hooks::surveillance::token_for;
pub(crate) use limits::enforce_limits;
pub(crate) use lookup::{nodes_controlled, resource_option};
pub(crate) use payment::{afford, pay, pick_resources, purse, spend, spendable};
pub(crate) use peace::{Errand, ask_cooperation, betray, judge_occupation, lift_denials};
pub use recharge::income::IncomeItem;
pub(crate) use recharge::income::trade_profits;
pub use recharge::stage::Recharge;
pub use recharge::victory::Progress;
pub(crate) use recharge::victory::{retire, set_up_faction};
pub use reminders::Reminder;
pub use research::{Commit, Launch};
pub(crate) use research::{
    advance_project, advancement_deck, capture_project, claim_research, complete_project, discard,
    start_project,
};
pub use starbase::CommissionStarbase;
pub use trade::{Revoke, Trade};
pub(crate) use trade::{agreements_in_hand, counts_as_agreement, give_agreement, receive_ally};
