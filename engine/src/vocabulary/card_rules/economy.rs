//! The vocabulary in which a card changes building, income, research, trade or Hegemony.

use serde::{Deserialize, Serialize};

use crate::vocabulary::{FactionId, Resource, Resources, one};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EconomyRule {
    /// Nodes of this kind fit any Site.
    FitsAnySite(Resource),
    NeverBuilds(Resource),
    /// Your Systems that hold one of your Agents build Ships and Commission Fleets.
    BuildsAtAgents,
    /// One Ship may be built at each Peaceful Rival's Starbase that you do not Orbit.
    BuildsAtPeacefulStarbases,
    /// This many Ships a turn may be built in one Uncontrolled System.
    BuildsInUncontrolled(u16),
    /// At your Starbases, a free Ship follows each this many.
    FreeShipAfter(u16),
    /// A new Colony may take a free Node of one of these kinds.
    ColonyNode(Vec<Resource>),
    NoPreWarpColonies,
    /// A Colony costs an Ascendancy, and needs no Ship.
    ColonisesByAscendancy,
    Substitute(Substitute),
    /// Claimed Ships are spent as Research, ahead of the tokens.
    ClaimedShipsPayResearch,
    ShipPerClaimedShipSpent,

    /// A Command Commissions a Fleet in any System that you Control.
    CommissionsInControlled,
    CommissionsAnywhere,
    /// The Commands that a Fleet or a Starbase costs.
    CommissionCommands(u16),
    NoStarbases,
    /// On a Fleet.
    OutsideFleetLimit,
    /// On a Fleet: claimed Ships can form it or join it.
    TakesClaimedShips,

    /// The Faction has Agents of this name.
    Agents(String),
    /// Its Agents follow the `ambassador-` options.
    Ambassadors,
    /// Its Agents follow the `infiltrators` option.
    Infiltrators,
    /// An Agent can be Transported between any two Connected Systems of yours.
    AgentsCrossOwnSystems,
    CommandPerIndependentWithAgent,

    NoHegemony,
    /// Hegemony only against Independents.
    NoHegemonyAgainstRivals,
    /// No Hegemony against a Rival with less Ascendancy.
    SparesLesserRivals,
    NeverSurrenders,
    HegemonyBonus(i16),
    HegemonyBonusWithAgent(i16),
    HegemonyWithoutAscendancy,
    /// Taking Control costs no second Culture.
    FreeControl,
    /// Where there is an Agent, Hegemony needs neither Culture nor Occupation.
    FreeHegemonyWithAgent,
    /// Each token spent adds 1 to the roll, except at a Rival's Home System.
    BuysHegemony(Resource),
    /// Each token paid to the defender adds 1 to the roll.
    BribesHegemony(Resource),
    /// On a Fleet.
    RerollsHegemony,
    Resistance(i16),
    /// Your Structures roll to Hit the Ships that attempt Hegemony.
    FiresOnHegemony,

    /// Launching may draw from these Advancement decks.
    DrawsFrom(Decks),
    CapturedProjectsKeepTokens,
    ChoosesCapturedProjects,
    /// A Rival's Project that you discard pays half its cost.
    SalvagesRivalProjects,
    /// The card stays in its own Faction's deck in a solo game.
    KeptInOwnSoloGame,

    AgreementsArriveExhausted,
    /// A partner must Control a System adjacent to one of yours that is Connected to your Home System.
    TradesBesideTerritory,
    /// Your Agreements pay this for each of the holder's Systems that you Orbit.
    AgreementsPayPerOrbit(Resource),
    /// Rivals pay you this many times its value to take back an Agreement.
    RevokingFee(u16),
    /// Holders may pass your Agreements on.
    AgreementsPassOn,
    LoneShipsAreFairGame,
    /// When your Agreement pays this, you may place an Agent on a System of its holder.
    AgentWhenAgreementPays(Resource),
    /// An Ally that counts as a Trade Agreement worth one of these.
    TradeAgreement(Vec<Resource>),
    /// An Ally that goes to the left in Maintenance.
    PassesLeft,
    /// As `passes-left`, once it has been held through a Building Phase.
    PassesLeftAfterBuilding,

    Income(Income),
    /// Your Nodes yield this only while you Orbit them.
    YieldNeedsOrbit(Resource),
    /// A System with two Nodes of the first kind may yield one token of the second instead.
    ConvertsYield(Resource, Resource),
    /// On a Fleet: doubles this in a System of yours that it Occupies, your own Faction's Home aside.
    DoublesYield(Resource),
    /// On a Fleet: a Rival or Independent System that it Occupies yields to you.
    Plunders,
    /// An Agreement from a Rival who hosts an Agent pays each of you one token more.
    EnrichesAgreements,

    /// The Faction wins by Agendas, never by Ascendancy.
    WinsByAgenda,
    /// On an Agenda: how much of what.
    Goal(Measure, u16),
    ExtraTurnCards(u8),

    /// For the `reward` hook.
    Reward(Event, Resources),
    /// For the `free-upgrade` hook.
    Upgrades(Track),
    /// For the `copy-advancement` hook.
    Copies(FactionId),
    /// For the `exchange` and `exhaust` hooks.
    Terms(Terms),
}

/// One Resource standing in for another.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Substitute {
    pub on: Vec<Purchase>,
    pub pay: Resource,
    /// Tokens paid for each one replaced.
    pub rate: u16,
    pub instead_of: Resource,
    /// Whether it must replace every token or none.
    #[serde(default)]
    pub unmixed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purchase {
    Colony,
    Hegemony,
    Project,
    Weapons,
    Shields,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decks {
    Rivals,
    /// While no Project drawn from a Rival is under way.
    RivalsOneAtATime,
    /// Factions that are Assimilated or not in the game.
    Absent,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Income {
    pub per: Basis,
    pub gain: Resource,
    #[serde(default = "one")]
    pub count: u16,
    #[serde(default)]
    pub shared: Sharing,
}

/// What an income is counted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    Round,
    Starbase,
    CultureNode,
    OrbitedCultureNode,
    /// A System that yields Culture, with no Ship in it or in its lanes.
    QuietCultureSystem,
    OrbitedRivalSystem,
    IndependentWithAgent,
    AgreementHeld,
    AgreementGiven,
}

/// What the other parties to Trade Agreements get.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sharing {
    #[default]
    No,
    /// Each gains as much as you.
    WithEach,
    /// One of them gets one share of yours.
    WithOne,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    Ascendancy,
    ProductionNodes,
    ResearchNodes,
    CultureNodes,
    Systems,
    OccupiedPhenomena,
    OrbitedForeignSystems,
    WarpIcons,
    Upgrades,
    /// Completed, and from as many different Rivals as there can be.
    RivalAdvancements,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    ProjectCompleted,
    CultureIconCompleted,
    ThisCompleted,
    /// Once for each token.
    PhenomenonResearch,
    RivalReceivesAgreement,
    /// Once for each Rival in a Space Battle who holds your Trade Agreement face up.
    PartnerFights,
    Betrayal,
    /// As your turn starts, once for each track on which you are ahead of everyone.
    LeadInTechnology,
}

/// What an ability costs, needs and gives.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Terms {
    pub cost: Resources,
    pub commands: u16,
    pub exhausts: bool,
    pub discards: bool,
    pub once_a_turn: bool,
    /// For a Fleet, what it must Occupy.
    pub occupying: Option<Ground>,
    pub needs_contact: bool,
    /// Whether the cost goes to the Rival.
    pub pays_rival: bool,
    /// The Types of Advancement that it can Exhaust.
    pub types: Vec<String>,
    pub gain: Resources,
    /// Research that may go straight on a Project.
    pub project_research: u16,
    pub refreshes: u16,
    pub extra_commands: u16,
    /// How many of a Rival's Commands it Exhausts.
    pub rival_commands: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ground {
    UndevelopedOrPhenomenon,
    RivalResearchNode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Track {
    Weapons,
    Shields,
}
