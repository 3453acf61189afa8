//! What a card can change about Combat: an effect, when it holds, and what it costs.

use serde::Deserialize;

use crate::vocabulary::{MarkName, Resources, RuleOption, letters};

/// Written as `{ does = { reroll = "ones" }, when = ["space-battle"] }`.
/// On a Fleet card it covers that Fleet alone.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct CombatRule {
    pub does: Does,
    /// All of these must hold.
    #[serde(default)]
    pub when: Vec<When>,
    /// The pieces that it covers; all of the owner's if empty.
    #[serde(default)]
    pub pieces: Vec<Pieces>,
    /// A rule with a cost is offered, and then holds for one Combat Round.
    #[serde(default)]
    pub cost: Vec<Cost>,
    /// Once paid for, it holds until the Combat ends.
    #[serde(default)]
    pub lasting: bool,
    /// What earns a reward.
    #[serde(default)]
    pub on: Option<Feat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Does {
    /// In the first round only (4, First Strike).
    FirstStrike,
    FirstStrikeEveryRound,
    /// May take First Strike in an Invasion; each Hit of that strike destroys a Node.
    Bombards,
    /// This face and higher ones Hit whatever the Shields.
    AlwaysHitsOn(u8),
    ToHit(i8),
    Shields(i8),
    /// Shields that the Borg do not ignore (9.8.3.2).
    ShieldsAgainstBorg(u8),
    IgnoresShields,
    HitsAutomatically,
    /// Every die Hits unrolled, and each Hit destroys a Node.
    Razes,
    /// For each piece covered.
    ExtraDice(u8),
    /// One more die for each Faction whose Ships are in the Fleet.
    DiePerFaction,
    /// Gives a die to either side in an Invasion of a System that holds the owner's Agent.
    LendsDie,
    Reroll(Dice),
    EnemyRerolls(Dice),
    /// Each pair of equal misses is a Hit.
    DoublesHit,
    ExtraHits(u8),
    /// Like Hits, but no card cancels them. It is always offered, even with no cost.
    DestroysShips(u8),
    /// May pay the enemy Research, for a Hit each.
    BuysHits,
    /// May destroy own Ships in place of rolling, for a Hit each.
    Sacrifices,
    /// May leave out any of the owner's Hits on a planet.
    DiscardsHits,
    /// Each round, for a planet as a whole or for each group of Ships.
    IgnoresHits(u8),
    IgnoresAllHits,

    ResetsBorgShields,
    /// May give up a Ship to destroy a Cube that has this much damage.
    Rams(u8),
    StopsRegeneration,

    MayNotInvade,
    NeedsNoCommand,
    /// May pay this much Culture in place of the Command.
    PaysCulture(u8),
    /// Invades from an Adjacent Sector for one round, captures nothing, then Retreats.
    Raids,
    /// Total Annihilation counts as a Successful Invasion.
    AnnihilationSucceeds,
    /// Under the official rules, the owner's Agents outlast Total Annihilation.
    AgentsSurvive,
    /// Cloaking Technology fails in a battle that touches a Sector with the owner's Ships.
    DetectsCloaksNearShips,
    /// Cloaking Technology fails in a battle that touches a System of the owner's.
    DetectsCloaksInSystems,

    /// May enter Warp when attacked, which cancels the battle and Refreshes its Command.
    Vanishes,
    /// May enter Warp when attacked.
    SlipsAway,
    /// May pay the attacker Production, for a Ship's Retreat each, before the first round.
    Bribes,
    /// May neither Retreat nor Surrender.
    NeverYields,
    RetreatsToWarp,
    /// Retreats and Tactical Manoeuvres reach only Adjacent Sectors.
    Lumbers,
    /// A die for each Retreating enemy Ship destroys it on this face or higher.
    HarriesRetreat(u8),
    /// Retreating Ships attack once more.
    FiresInRetreat,
    /// Before a round, a Command swaps this Fleet with another of the owner's.
    Swaps,

    Gains(#[serde(deserialize_with = "letters::deserialize")] Resources),
    RefreshesCommands(u8),
    /// Puts a destroyed Ship on the owner's console.
    ClaimsShip,
    /// This many Resources of its type for each Rival Resource Node destroyed.
    Salvages(u8),
}

/// Which dice are rolled again. A player's own Hits never are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dice {
    Ones,
    /// Misses that show the owner's Ascendancy or more.
    AscendancyOrHigher,
    Misses,
    OneMiss,
    Hits,
    OneHit,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    SpaceBattle,
    Invasion,
    Attacking,
    Defending,
    OwnTurn,
    FirstRound,
    /// The owner has one Ship in the Combat.
    Alone,
    /// The owner has a Fleet in the Combat.
    WithFleet,
    AgainstBorg,
    AgainstCube,
    NotAgainstBorg,
    /// Every enemy is a player with less Ascendancy.
    AgainstLowerAscendancy,
    /// The target is in a System that bears a mark of this name.
    TargetMarked(MarkName),
    /// The pieces are in a System of the owner's that has a Culture Node.
    AtOwnCultureNode,
    /// The pieces are in a System of the owner's that is Connected to their Home System.
    InTerritory,
    /// An Agent of the owner's is in the pieces' System, or at an end of their Space Lane.
    NearAgent,
    /// The official reading of an option is in force, or the UCR's.
    Official(RuleOption),
    Ucr(RuleOption),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pieces {
    Ships,
    Fleets,
    Nodes,
    ControlNodes,
    ResearchNodes,
    Starbases,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cost {
    Exhaust,
    Discard,
    Command,
    Research,
}

/// Something done in Combat that a card rewards.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feat {
    /// An enemy that brought this many Ships is destroyed or routed.
    DefeatingShips(u8),
    DestroyingCube,
    /// A Space Battle is won in which an enemy Ship was destroyed.
    WinningWithKill,
    /// A Space Battle is begun and won with no Casualty.
    FlawlessAttack,
    SuccessfulInvasion,
    EachIntactNode,
    /// This many of the owner's Ships are destroyed in one Combat.
    LosingShips(u8),
    /// Each Ship or Cube that the covered pieces destroy.
    EachKill,
    /// A Combat Round ends in which an enemy Ship was destroyed.
    RoundWithKill,
}

impl CombatRule {
    /// Whether it is over after the first round by its nature, whatever its conditions (4, First Strike).
    pub(crate) fn is_opening(&self) -> bool {
        matches!(self.does, Does::FirstStrike | Does::Bombards)
    }

    /// Whether it acts only when its owner says so.
    pub(crate) fn is_optional(&self) -> bool {
        use Does::{
            Bombards, Bribes, BuysHits, DiscardsHits, IgnoresAllHits, Rams, ResetsBorgShields, Sacrifices,
            SlipsAway, Swaps, Vanishes,
        };
        !self.cost.is_empty()
            || matches!(self.does, Bombards | BuysHits | Sacrifices | DiscardsHits | IgnoresAllHits)
            || matches!(self.does, Does::DestroysShips(_))
            || matches!(self.does, Rams(_) | ResetsBorgShields | Vanishes | SlipsAway | Bribes | Swaps)
    }
}
