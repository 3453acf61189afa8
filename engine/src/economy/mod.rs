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
mod origins;
mod payment;
mod recharge;
mod reminders;
mod research;
mod rules;
#[cfg(test)]
mod tests;
mod trade;

pub use agents::hunting::HuntAgent;
pub(crate) use agents::placing::add_agents;
pub use agents::placing::{PlaceAgent, RecallAgent, TransportAgent};
pub use building::build::{Build, Buildable};
pub use building::colony::Colonise;
pub(crate) use building::colony::found_colony;
pub use building::misplaced::Stock;
pub use building::pieces::{Scrap, Scrappable};
pub(crate) use building::pieces::{free_control_node, give_up_ship, ships_in_supply};
pub(crate) use building::sites::{add_node, has_site_for};
pub(crate) use building::upgrade::upgrade_cost;
pub use building::upgrade::{Ascend, Track, Upgrade};
pub(crate) use claimed::{claim_ship, origin_marks};
pub(crate) use commands::extra_commands;
pub use fleets::commission::CommissionFleet;
pub(crate) use fleets::commission::fleet_name;
pub(crate) use fleets::enlisted::{check_crew, crew, lose_enlisted, release_enlisted};
pub(crate) use fleets::regroup::room_in;
pub use fleets::regroup::{Disband, Reinforce};
pub use fleets::starbase::CommissionStarbase;
pub use hegemony::attempt::Hegemony;
pub(crate) use hegemony::capture::capture;
pub(crate) use hegemony::contest::Contest as HegemonyContest;
pub(crate) use hooks::HOOKS;
pub(crate) use hooks::aiming::command_timing;
pub(crate) use hooks::copies::give_up_borrowed;
pub(crate) use hooks::initiative::extra_turn_cards;
pub(crate) use hooks::ships::swap_fleets;
pub(crate) use hooks::surveillance::token_for;
pub(crate) use limits::enforce_limits;
pub(crate) use lookup::{granted, nodes_controlled, resource_option, tally};
pub use payment::Price;
pub(crate) use payment::{afford, pay, pick_resources, purse, spend, spendable};
pub(crate) use recharge::agendas::set_up_faction;
pub use recharge::income::IncomeItem;
pub(crate) use recharge::profits::trade_profits;
pub use recharge::stage::Recharge;
pub use recharge::victory::Progress;
pub(crate) use recharge::victory::retire;
pub use reminders::Reminder;
pub use research::commit::Commit;
pub(crate) use research::decks::{advancement_deck, discard};
pub use research::launch::Launch;
pub(crate) use research::projects::{
    advance_project, capture_project, claim_research, complete_project, start_project,
};
pub(crate) use rules::EconomyRule;
pub use trade::agreements::{Revoke, Trade};
pub(crate) use trade::agreements::{agreements_in_hand, give_agreement};
pub(crate) use trade::allies::{counts_as_agreement, receive_ally};
pub(crate) use trade::peace::{
    COOPERATION_TOPIC, Errand, ask_cooperation, betray, judge_occupation, lift_denials,
};
