//! What an Exploration card can do. "You" drew it, and "here" is its System.

use serde::{Deserialize, Serialize};

use super::economy::Track;
use crate::vocabulary::{FactionId, Resource, Resources, letters};

/// One step of what an Exploration card does. Some leave a *tally* for a later one to use.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Effect {
    If {
        test: Test,
        #[serde(default)]
        then: Vec<Effect>,
        #[serde(default)]
        otherwise: Vec<Effect>,
    },
    /// One of the branches that you can take; the first is the default.
    Choose(Vec<Branch>),
    /// Offers a branch, which is declined by default.
    May(Branch),

    Gain(#[serde(deserialize_with = "letters::deserialize")] Resources),
    /// Gains this, times the tally.
    GainEach(#[serde(deserialize_with = "letters::deserialize")] Resources),
    /// Loses as many Resources of your choice as the tally.
    LoseEach,
    /// May trade in up to this many Resources for as many of one other kind.
    ExchangeResources(u8),
    Refresh(u8),
    Exhaust(u8),
    /// May Exhaust any number of Commands, which is the tally.
    ExhaustAny,
    /// Ends your turn, or puts the rest of it off by an exchange of Turn Order cards.
    EndTurn,

    /// Your Ships here Brave the card's Hazard. Tallies the losses.
    Hazard,
    /// Everyone's Ships here and one lane away Brave it.
    HazardAround,
    /// Your Ships here roll to Hit. Tallies the Hits.
    RollToHit,
    /// The same, with as many dice as you had Ships when the card was drawn.
    RollToHitAsDrawn,
    /// Rolls a die per Ascendancy. Tallies those that reach this number.
    RollPerAscendancy(u8),
    /// Each Ship is destroyed by a die above your Ascendancy. Tallies the survivors.
    RollPerShip,
    DestroyShips(u8),
    DestroyAllShips,
    DestroySystem,
    BuildShip,
    EnterWarp,
    /// May bring up to this many of your other Ships here.
    GatherShips(u8),
    /// Your Ships here trade places with all those of another Sector.
    SwapShips,
    /// You join a new System to any other, and one or more of your Ships here discover it.
    Travel,

    /// The player to your right joins a new System to any other, and your Ships here discover it.
    RivalFlings,
    /// Your Ships here enter Warp, and the player to your right may move them.
    RivalPilots,
    /// The player opposite may Issue this many of your Commands on these Ships.
    RivalCommands(u8),
    /// That Rival, or else the player to your right, places a Ship here.
    RivalShip(FactionId),
    /// The player to your right places a Control Node here.
    RivalColony,
    /// You exchange a System with that Rival, or else with the player to your right.
    SwapSystems(FactionId),

    PlaceCube,
    SummonCube,
    BorgWorld,
    DrawTech(u8),
    DrawTechPerAscendancy,

    /// A Civilisation of this level arises, with as many of these Nodes as the Sites allow.
    Civilisation(u8, #[serde(deserialize_with = "letters::deserialize")] Resources),
    /// The Civilisation here has these ratings in place of those of its level (8.8.5.3).
    Ratings(Ratings),
    Colonise,
    /// Builds these Nodes here, as far as the Sites allow.
    BuildNodes(#[serde(deserialize_with = "letters::deserialize")] Resources),
    FreeUpgrade(Track),
    HalfPriceUpgrade(Track),
    /// May put a Research on each of this many Projects.
    AdvanceProjects(u8),
    /// Completes a random card of your Advancement deck.
    CompleteAdvancement,
    /// May complete a random card of a Rival's deck.
    StealAdvancement,
    /// You and another player each draw a Project from the other's deck.
    SwapAdvancements,

    /// Returns or discards the Trade Agreements that you hold.
    LoseAgreements,
    RevokeAgreements,
    ExhaustAgreements,
    /// Those that you hold generate Resources now.
    CollectAgreements,
    /// Tallies those that you hold from Rivals.
    CountAgreements,
    /// May exchange Trade Agreements with anyone.
    TradeWithAnyone,
    /// The card is shuffled back into the deck.
    ShuffleBack,

    /// While the card Remains in Play, a Colony costs more.
    ColonyCosts {
        #[serde(deserialize_with = "letters::deserialize")]
        extra: Resources,
        #[serde(default)]
        except: Vec<FactionId>,
    },
    /// While the card Remains in Play, a Colony needs this Ascendancy.
    ColonyNeedsAscendancy(u8),
    /// While the card Remains in Play, a Colony is free but needs a die plus Ascendancy to reach this.
    ColonyByNegotiation(u8),
    /// What happens when the System of a card that Remains in Play is Colonised.
    OnColonising(Vec<Effect>),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Test {
    /// You still have a Ship here.
    Survived,
    /// The tally is not zero.
    Hit,
    /// A die plus your Ascendancy beats the card's Diplomacy Number.
    Diplomacy,
    DieAboveAscendancy,
    /// A die plus your Ascendancy reaches this.
    DiePlusAscendancy(u8),
    /// A die is above the number of these Nodes that you Control.
    DieAboveNodes(Resource),
    DieBelowNodes(Resource),
    /// Your Advancements picture at least this many Warp tokens.
    WarpIcons(u8),
    /// You have upgraded Weapons or Shields.
    Upgraded,
    /// You are that Faction, or hold its Trade Agreement.
    TradesWith(FactionId),
}

/// Something that a player can choose, and what it costs.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Branch {
    /// What a case file answers.
    pub(crate) key: String,
    pub(crate) label: String,
    #[serde(deserialize_with = "letters::deserialize")]
    pub(crate) pay: Resources,
    pub(crate) commands: u8,
    pub(crate) then: Vec<Effect>,
}

impl Effect {
    /// Whether a card is redrawn when no other player is left (15.4.3.2).
    pub(crate) fn needs_rival(&self) -> bool {
        match self {
            Self::If { then, otherwise, .. } => then.iter().chain(otherwise).any(Self::needs_rival),
            Self::RivalFlings | Self::RivalPilots | Self::RivalColony => true,
            Self::RivalCommands(_) | Self::RivalShip(_) | Self::SwapSystems(_) => true,
            _ => false,
        }
    }
}

/// Specified Civilisation Tech (8.8.5.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ratings {
    pub hit_roll: u8,
    pub shields: u8,
    pub resistance: u8,
}
