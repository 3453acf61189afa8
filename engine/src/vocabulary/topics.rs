//! What questions are about.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::name::Name;

macro_rules! topics {
    (answers: $($answer:ident,)* ; others: $($other:ident,)*) => {
        /// What a question is about. Games and case files write it in kebab case, so none is ever renamed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[derive(strum::EnumString, strum::IntoStaticStr)]
        #[serde(from = "Name", into = "Name")]
        #[strum(serialize_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Topic {
            $($answer,)*
            $($other,)*
            /// One in a stored game that this version never asks.
            #[strum(disabled)]
            Unknown(Name),
        }

        impl Topic {
            /// Those that a case file can answer. docs/questions.md describes each.
            pub const ANSWERS: &[Self] = &[$(Self::$answer,)*];
        }
    };
}

topics! {
    answers:
    AcceptAgreement, AdvanceProject, AgreementResource, AgreementValue, Alliance, Alliances, AllocateHits,
    Annex, AttachTo, AttackToo, AttackWhere, AttackWhom, Bid, BidShare, BorgDirection, BorgDiscard, BorgHand,
    BorgLane, BorgNodes, BorgTie, BorrowedCommand, Buy, CallAllies, CardChoice, CardCommands, CardCost,
    CardName, CardOffer, Cede, ColoniseDiscovery, CombatAmount, CombatCard, CombatPayee, CombatSwap,
    CommandAction, Conqueror, Cooperate, Copy, CrewIsRight, CubeDestination, Dampen, DestroyNode, Develop,
    Disband, Disc, DiscClash, DiscardCard, DiscardCommand, DiscardProject, DivideDice, DraftAnchor, DropShips,
    EarlyCommand, EndBorgTurn, Enlisted, Escape, EscapeTo, ExchangeResources, ExhaustAgreement,
    ExhaustCommands, ExitAt, ExitTogether, ExpelledTo, FreeBattle, FreeNode, FreeShip, GarrisonFleet,
    GarrisonFrom, GarrisonShips, GatherShip, GiveAgreement, GiveUpShip, GoOn, GrowFleet, HegemonyBonus,
    JoinDefence, KeepDisc, KeepTech, Lane, LaneClash, LaneLimit, LendDie, LookAtTurnCards, LoseResource,
    LoseShip, Manoeuvre, ManoeuvreShips, MineLosses, MineRoll, Mulligan, NewHome, NextTurn, Node, Ongoing,
    Opposite, OtherYield, PartnerMove, PartnerShips, Passage, Payment, Permission, PickShip, PilotTo,
    PlaceAgent, PlaceLane, PlaceResearch, Project, ProjectDeck, Rebel, RedCommandCard, Redraw, Reroll,
    ResistingFleet, Retreat, RetreatTo, RevealAgenda, ScatterTo, Scrap, SeizeProject, SellShips, Share,
    Shipyard, ShowAgenda, Simultaneous, Skim, StackClash, StartingAdvancement, StartingNode, StartingProject,
    Steer, StudyShips, Substitute, Surrender, SwapTurnCard, SwapTurnWith, SwapWith, Toll, TollResource,
    TradeWith, Travellers, TurnCard, TurnCardAside, TurnCardDealt, TurnCardsSeen, WarpTokensTo, WhichFleet,
    WhoseDeck, WhoseShip, YieldProject,
    // In a game with no map.
    BattlePhenomenon, CubeAtPlanet, CubeBattle, CubeExplores, CubeInOrbit, CubeLane, CubeQuadrant,
    CubeRelocates, CubeStop, CubeTarget, EarliestTurn, FleetCrew, HoldsHome, InvadedAgent, InvadedHolder,
    InvadedNodes, InvadedStarbase, InvadedSystem, InvadedTerritory, NodeCount, ShipCount, ShipFleet,
    ShipsNearCube, Survives, SystemCount, SystemName, Tallies, Tally, WhichCube,
    // Dice, draws, and the check of unknown values.
    ; others:
    Advancement, Agenda, BorgCommand, BorgTech, CardRoll, Check, Conduit, CubeGeneration, DiceTray, DraftDeal,
    Exploration, Hazard, HazardReroll, Hegemony, HitRoll, Hunt, Intercept, LaneDie, LaneLength, Mines,
    Monitor, Rebellion, RefreshRoll, RerollDice, WarpTokens, Wormhole,
}

impl Topic {
    pub fn as_str(self) -> &'static str {
        if let Self::Unknown(name) = self { name.as_str() } else { self.into() }
    }
}

impl From<Name> for Topic {
    fn from(name: Name) -> Self {
        name.as_str().parse().unwrap_or(Self::Unknown(name))
    }
}

impl From<Topic> for Name {
    fn from(topic: Topic) -> Self {
        Self::new(topic.as_str())
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::Topic;

    #[test]
    fn a_stored_topic_is_kept_whether_or_not_it_is_known() {
        let stored = r#"["retreat-to","hit-roll","unknown","no-longer-asked"]"#;
        let topics: Vec<Topic> = serde_json::from_str(stored).unwrap();
        assert_eq!(topics[..2], [Topic::RetreatTo, Topic::HitRoll]);
        assert_eq!(serde_json::to_string(&topics).unwrap(), stored);
    }
}
