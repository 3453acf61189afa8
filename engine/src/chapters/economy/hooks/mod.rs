//! The triggers and abilities that cards name in their `hooks`.

pub(super) mod aiming;
mod colonies;
mod contraband;
pub(super) mod copies;
mod espionage;
mod exchange;
pub(super) mod initiative;
mod rewards;
pub(super) mod ships;
pub(super) mod surveillance;

use super::commands;
use crate::chapters::cards::Hooks;
use crate::vocabulary::Hook;

pub(crate) const HOOKS: Hooks = Hooks {
    triggers: &[
        (Hook::Reward, rewards::reward),
        (Hook::RewardAgentHosts, rewards::reward_agent_hosts),
        (Hook::FreeUpgrade, rewards::free_upgrade),
        (Hook::LapseExtraCommands, commands::lapse_extra_commands),
        (Hook::SeedProject, rewards::seed_project),
        (Hook::MonitorProjects, rewards::monitor_projects),
        (Hook::BuyCulture, exchange::offer_after_income),
        (Hook::CopyAdvancement, copies::copy_advancement),
        (Hook::MoveHome, colonies::flee_assimilation),
        (Hook::InterceptResearch, surveillance::intercept_research),
        (Hook::DampenCommands, initiative::offer_dampening),
        (Hook::EarlyCommand, initiative::offer_early_command),
        (Hook::SkimBids, initiative::skim_bids),
        (Hook::BuyTurnCard, initiative::buy_turn_card),
    ],
    abilities: &[
        (Hook::Exchange, &exchange::Exchange::OnTurn),
        (Hook::ExchangeByCommand, &exchange::Exchange::ByCommand),
        (Hook::BuyCulture, &exchange::Exchange::InBuilding),
        (Hook::SalvageProject, &exchange::SalvageProject),
        (Hook::ExhaustAdvancement, &espionage::Sabotage::Advancement),
        (Hook::ExhaustAgreement, &espionage::Sabotage::TradeAgreement),
        (Hook::ExhaustCommands, &espionage::Sabotage::Commands),
        (Hook::FreeShipsAtStarbases, &ships::FreeShips::AtStarbases),
        (Hook::FreeShipsAtCulture, &ships::FreeShips::AtCultureNodes),
        (Hook::SwapFleets, &ships::SwapFleets),
        (Hook::ConscriptShip, &ships::Conscript),
        (Hook::ColoniseByFleet, &colonies::ColoniseByFleet),
        (Hook::MoveHome, &colonies::MoveHome),
        (Hook::PostAgent, &surveillance::PostAgent),
        (Hook::PlaceToken, &surveillance::PlaceToken),
        (Hook::RemoveToken, &surveillance::RemoveToken),
        (Hook::SellClaimedShips, &contraband::SellClaimedShips),
        (Hook::EnlistClaimedShips, &contraband::EnlistClaimedShips),
        (Hook::SeizeShip, &contraband::SeizeShip),
        (Hook::BorrowAdvancement, &copies::BorrowAdvancement),
        (Hook::DampenCommands, &initiative::DampenCommands),
        (Hook::EarlyCommand, &initiative::EarlyCommand),
    ],
};
