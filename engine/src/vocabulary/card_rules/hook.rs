//! The triggers and abilities that a card can name, for what the other words cannot say.

use serde::Deserialize;
use strum::VariantNames;

use crate::vocabulary::unknown;

/// Written in kebab case. The chapter that carries one out lists it in its `HOOKS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::EnumString, VariantNames)]
#[serde(try_from = "String")]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub(crate) enum Hook {
    AttacksOutOfWarp, BorrowAdvancement, BuyCulture, BuyTurnCard, ColoniseByFleet, ColoniseDiscovery,
    ConscriptShip, CopyAdvancement, CultureForDiscovery, DampenCommands, EarlyCommand, EndBorgTurn,
    EnlistClaimedShips, Exchange, ExchangeByCommand, ExhaustAdvancement, ExhaustAgreement, ExhaustCommands,
    ExitWarpTogether, FalseOrders, FleetsEnterWarp, FreeShipsAtCulture, FreeShipsAtStarbases, FreeUpgrade,
    GrowsInRecharge, InterceptResearch, InterceptsOutOfWarp, LapseExtraCommands, MonitorProjects, MoveHome,
    MovePartner, PlaceToken, PostAgent, RemoveToken, ResearchPerBorgTech, Reward, RewardAgentHosts,
    SalvageProject, ScatterFromWarp, SeedProject, SeizeShip, SellClaimedShips, SkimBids, SteerCube,
    SwapFleets, WarpTokensForAll, WarpTokensPerTech,
}

impl TryFrom<String> for Hook {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse().map_err(|_| unknown("hook", &name, Self::VARIANTS.iter().copied()))
    }
}
