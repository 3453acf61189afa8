//! The triggers and abilities that cards name in their `hooks`.

pub(super) mod aiming;
pub(super) mod colonies;
pub(super) mod contraband;
pub(super) mod copies;
pub(super) mod espionage;
pub(super) mod exchange;
pub(super) mod initiative;
pub(super) mod rewards;
pub(super) mod ships;
pub(super) mod surveillance;

use crate::cards::Hooks;

pub(crate) const HOOKS: Hooks = Hooks {
    triggers: &[
        ("reward", rewards::reward),
        ("reward-agent-hosts", rewards::reward_agent_hosts),
        ("free-upgrade", rewards::free_upgrade),
        ("lapse-extra-commands", super::commands::lapse_extra_commands),
        ("seed-project", rewards::seed_project),
        ("monitor-projects", rewards::monitor_projects),
        ("buy-culture", exchange::offer_after_income),
        ("copy-advancement", copies::copy_advancement),
        ("move-home", colonies::flee_assimilation),
        ("intercept-research", surveillance::intercept_research),
        ("dampen-commands", initiative::offer_dampening),
        ("early-command", initiative::offer_early_command),
        ("skim-bids", initiative::skim_bids),
        ("buy-turn-card", initiative::buy_turn_card),
    ],
    abilities: &[
        ("exchange", &exchange::Exchange::OnTurn),
        ("exchange-by-command", &exchange::Exchange::ByCommand),
        ("buy-culture", &exchange::Exchange::InBuilding),
        ("salvage-project", &exchange::SalvageProject),
        ("exhaust-advancement", &espionage::Sabotage::Advancement),
        ("exhaust-agreement", &espionage::Sabotage::TradeAgreement),
        ("exhaust-commands", &espionage::Sabotage::Commands),
        ("free-ships-at-starbases", &ships::FreeShips::AtStarbases),
        ("free-ships-at-culture", &ships::FreeShips::AtCultureNodes),
        ("swap-fleets", &ships::SwapFleets),
        ("conscript-ship", &ships::Conscript),
        ("colonise-by-fleet", &colonies::ColoniseByFleet),
        ("move-home", &colonies::MoveHome),
        ("post-agent", &surveillance::PostAgent),
        (surveillance::PLACE_TOKEN, &surveillance::PlaceToken),
        ("remove-token", &surveillance::RemoveToken),
        ("sell-claimed-ships", &contraband::SellClaimedShips),
        ("enlist-claimed-ships", &contraband::EnlistClaimedShips),
        ("seize-ship", &contraband::SeizeShip),
        ("borrow-advancement", &copies::BorrowAdvancement),
        ("dampen-commands", &initiative::DampenCommands),
        ("early-command", &initiative::EarlyCommand),
    ],
};
