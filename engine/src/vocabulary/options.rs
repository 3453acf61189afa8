//! The points on which the two rulebooks differ, and the presets over them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::Rule;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Rulebook {
    #[default]
    #[strum(to_string = "Unofficial Complete Rulebook")]
    Ucr,
    #[strum(to_string = "official rules")]
    Official,
}

impl Rulebook {
    pub fn other(self) -> Self {
        match self {
            Self::Ucr => Self::Official,
            Self::Official => Self::Ucr,
        }
    }
}

/// A rulebook, and the options that the group has flipped to the other book's reading.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    pub book: Rulebook,
    pub house_rules: BTreeSet<RuleOption>,
}

impl Rules {
    /// Whether the official reading of `option` is in force.
    pub fn is_official(&self, option: RuleOption) -> bool {
        let preset = self.book == Rulebook::Official && !option.is_variant();
        preset != self.house_rules.contains(&option)
    }

    /// The other book as printed, keeping only the group's variants.
    pub fn other_book(&self) -> Self {
        let house_rules = self.house_rules.iter().copied().filter(|option| option.is_variant()).collect();
        Self { book: self.book.other(), house_rules }
    }
}

macro_rules! options {
    ($($option:ident: $ucr:literal | $official:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter, IntoStaticStr)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        #[non_exhaustive]
        pub enum RuleOption {
            $($option,)*
        }

        impl RuleOption {
            /// What the given book says.
            pub fn reading(self, book: Rulebook) -> &'static str {
                match (self, book) {
                    $((Self::$option, Rulebook::Ucr) => $ucr, (Self::$option, Rulebook::Official) => $official,)*
                }
            }
        }
    };
}

impl RuleOption {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// An optional rule of the official book: off under both presets until a group turns it on.
    pub fn is_variant(self) -> bool {
        use RuleOption::{CheapAscendancy, FastStart, RandomTurnOrder, SimultaneousOpening, WildCulture};
        matches!(self, FastStart | SimultaneousOpening | RandomTurnOrder | WildCulture | CheapAscendancy)
    }
}

impl From<RuleOption> for Rule {
    fn from(option: RuleOption) -> Self {
        Self::from(option.name())
    }
}

options! {
    StartingAssets: "Start with no Resources or Ascendancy" | "Start with 3 of each Resource and 1 Ascendancy",
    Mulligans: "Two Mulligans each in Humble Beginnings" | "No Mulligans",
    DiscStack: "The System stack is fully shuffled" | "Two planets per player go on top of the stack",
    HomeSpacing: "Home Systems are about 18 inches apart" | "Home Systems are equidistant, 15 cm inside the edge",
    PieceLimit: "Ships and Control Nodes are unlimited" | "30 Ships and 10 Control Nodes each",
    TurnOrderCards: "Two spare Turn Order cards, all secret" | "One Turn Order card each, face up",
    BorgContact: "Connecting to the Borg is First Contact" | "Only Home Systems make First Contact",
    TradeContact: "Being Adjacent is enough to trade" | "Trade also needs First Contact",
    TradeSwap: "Agreements already given out can be swapped" | "Swap only for an Agreement in hand",
    RevokeTiming: "Revoke Agreements on your own turn" | "Revoke Agreements at any time",
    HegemonyBetrayal: "Hegemony is not Betrayal" | "Hegemony is Betrayal",
    ExhaustedPeace: "An Exhausted Agreement gives no Peace" | "Peace lasts while an Agreement is Exhausted",
    Passage: "Pass Peaceful Ships freely" | "Ask before passing Peaceful Ships",
    AllyCooperation: "Peaceful Rivals may waive Occupation" | "You must Occupy a System alone",
    HazardScope: "All your Ships there Brave a Hazard" | "Only arriving Ships Brave a Hazard",
    StudyShips: "All your Ships study a Phenomenon" | "Choose how many Ships study a Phenomenon",
    PhenomenonResearch: "A Project takes any amount of a Phenomenon's Research" | "A Project takes one of a Phenomenon's Research",
    TemporalAnomaly: "The Temporal Anomaly acts when its Research is taken" | "The Temporal Anomaly acts when Braved",
    NoRoom: "With no room for a System, stay in the lane" | "With no room for a System, abandon the lane",
    ConnectFrom: "Two Fixed Systems can be Connected" | "One of the two Systems must be Floating",
    DestroyedSystem: "A destroyed System's lanes stay while they hold Ships" | "A destroyed System's lanes go with it",
    ReplaceNodes: "Replace a Node on any Site that suits the new one" | "Replace Nodes only on Open Sites",
    SectorEffects: "A Sector's Special Rule covers only Ships in it" | "A Sector's Special Rule covers the whole battle",
    DeclareTargets: "Declare targets when their Shields differ" | "Allocate Hits after rolling",
    Bystanders: "Peaceful Rivals choose whether to defend" | "Everyone in the Sector defends",
    Stalemate: "A battle that nobody can win just ends" | "Someone must Retreat from a battle that nobody can win",
    RerollLimit: "Each rule may Re-Roll a die once" | "A die is Re-Rolled only once",
    RetreatGap: "A Retreat may end Adjacent to the enemy" | "A Retreat may not end Adjacent to the enemy",
    StarbaseInvasion: "A Starbase adds a die against Invasion" | "A Starbase adds no die against Invasion",
    InvasionSurrender: "Surrender to an Invasion at any time" | "Surrender only at the start of a Combat Round",
    HegemonySurrender: "A player may Surrender to Hegemony" | "No Surrender to Hegemony",
    AgentHegemony: "An Agent is enough for Hegemony" | "Hegemony needs Occupation",
    ProjectDraw: "Choose the Project to Launch" | "Draw two Projects",
    AbilityTiming: "Cards that Issue a Command need your Command Phase" | "Cards can be used on anyone's turn unless they say otherwise",
    StolenAdvancements: "A stolen Advancement works as it is written" | "A stolen Advancement's Faction becomes yours",
    FleetExcess: "Fleets over the limit stay" | "Fleets over the limit Disband",
    BonusFleet: "A bonus Fleet forms only where you can Commission" | "A bonus Fleet forms wherever it is built",
    Extermination: "Agents prevent Extermination" | "Only Ships or Systems prevent Extermination",
    VulcanVictory: "Vulcans win by Agenda or Supremacy, holding their Home" | "Vulcans win only by Agenda, Home or not",
    VulcanColony: "An Exploration card blocks a Vulcan Colony" | "Exploration cards do not block Vulcan Colonies",
    AmbassadorPlace: "A Command places an Ambassador on a planet you Control or Orbit" | "Five Ambassadors, placed abroad by the Consul Fleet",
    AmbassadorMove: "Ambassadors move between planets" | "Ambassadors move to any adjacent System",
    AmbassadorRemove: "Hunting an Ambassador takes a Command and a roll" | "The host removes an Ambassador freely",
    AmbassadorSurvival: "Total Annihilation removes Ambassadors" | "Ambassadors survive Total Annihilation",
    HighCommandDie: "Vulcan High Command helps either side" | "Vulcan High Command helps the defender",
    VulcanExodus: "Vulcan Exodus works at any time" | "Vulcan Exodus needs a Rival in Control of the Home System",
    CardassianOccupation: "Cardassian Production needs a Ship in Orbit" | "All Cardassian Resources need a Ship in Orbit",
    MetagenicAnnexation: "Metagenic Weapons leave no Control Node to Annex" | "Annexation Protocols work after Metagenic Weapons",
    FerengiRewarp: "The Enforcement Squadron re-enters Warp free at once" | "No free Warp after exiting that turn",
    FerengiCulture: "Ferengi buy Culture in their Building Phase" | "Ferengi buy Culture in the Recharge Stage",
    FerengiIncome: "Ferengi Commerce pays per System" | "Ferengi Commerce pays per Ship",
    FerengiRivalDraw: "Ferengi hold one Rival Project at a time" | "Ferengi draw one Rival card in place of two",
    AndorianTokens: "Any number of Andorian tokens, on Rival Systems" | "One Andorian token per Ascendancy, on any planet",
    AndorianSwap: "The Command Fleet swaps at any time" | "The Command Fleet swaps in the Command Phase",
    ImperialGuard: "Imperial Guard shields all Ships" | "Imperial Guard shields only Fleets",
    KlingonCulture: "Klingons gain no Culture from a lost battle" | "Beating one defender with three Ships is enough",
    ScienceFleet: "A Science Fleet studies free once a turn" | "A Science Fleet retries free, Ship by Ship",
    SirilliumWarheads: "Sirillium Warheads scores 3 Hits" | "Sirillium Warheads destroys 3 Ships, whatever cancels Hits",
    Reliquary: "Ancient Vulcan Reliquary is discarded" | "Ancient Vulcan Reliquary is shuffled back into its deck",
    Infiltrators: "The Dominion's Changelings are Agents" | "Five Infiltrators go anywhere, and are expelled for 2 Commands",
    Wormhole: "The Wormhole is a Virtual Adjacency" | "Crossing the Wormhole takes a Command, out of Warp",
    FastStart: "Start at the chosen Starting Level" | "Start with 8 Production, 6 Research, 4 Culture, a Project and an Advancement",
    SimultaneousOpening: "Every turn is taken in order" | "The first two rounds are played simultaneously",
    RandomTurnOrder: "Players bid for Turn Order" | "Turn Order is always random",
    WildCulture: "Each cost is paid in its own Resource" | "Culture pays for anything",
    CheapAscendancy: "Ascendancy costs 5 Culture" | "Ascendancy costs 4 Culture",
}
