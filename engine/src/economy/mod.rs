//! Building, research, Fleets, Starbases, Agents, trade, Hegemony and the Recharge Stage.
#![allow(unused, clippy::all)]

use serde::{Deserialize, Serialize};

use crate::cards::Hooks;
use crate::pending::pending;
use crate::procedure::{Cx, Flow, Judged, require};
use crate::*;

/// Builds Ships or one Resource Node (7.1, 7.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub what: Buildable,
    pub at: SystemId,
    #[serde(default = "crate::one")]
    pub count: u16,
    /// The bonus Fleet that three or more Ships form (7.1.1).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fleet: Option<FleetSide>,
    /// The Node that a new one replaces (7.3.2.1).
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub replacing: Option<Resource>,
}

/// 7.2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colonise {
    pub at: SystemId,
}

/// Commits a token to a Project (7.4).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Commit {
    pub card: CardId,
}

/// 7.5.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub what: Track,
}

/// Buys an Ascendancy token (2.3.1).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ascend {}

/// Launches a Project (14.1). With no card, the procedure asks or draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Launch {
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub card: Option<CardId>,
}

/// 12.1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommissionFleet {
    pub at: Sector,
    pub fleet: FleetSide,
    /// As many as fit, unless given.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub ships: Option<u16>,
}

/// Adds Ships to a Fleet, or with a negative number takes them out (12.1.4).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reinforce {
    pub fleet: FleetSide,
    pub ships: i16,
}

/// 12.1.5.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disband {
    pub fleet: FleetSide,
}

/// 12.2.1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommissionStarbase {
    pub at: SystemId,
}

/// 11.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hegemony {
    pub at: SystemId,
}

/// Gives a Trade Agreement, or exchanges the one that the Rival holds (13.1).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trade {
    pub rival: FactionId,
    /// From 1 to 3.
    pub agreement: u8,
}

/// 13.3.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Revoke {
    pub rival: FactionId,
}

/// 12.3.1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceAgent {
    pub at: SystemId,
}

/// 12.3.2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TransportAgent {
    pub from: SystemId,
    pub to: SystemId,
}

/// 12.3.3.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HuntAgent {
    pub at: SystemId,
    pub rival: FactionId,
}

/// Takes one's own Agent off the map (12.3.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecallAgent {
    pub at: SystemId,
}

/// The whole Recharge Stage (6.3). It ends with `round::begin_round`, unless the game is over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recharge {}

pending!(
    Build,
    Colonise,
    Commit,
    Upgrade,
    Ascend,
    Launch,
    CommissionFleet,
    Reinforce,
    Disband,
    CommissionStarbase,
    Hegemony,
    Trade,
    Revoke,
    PlaceAgent,
    TransportAgent,
    HuntAgent,
    RecallAgent,
    Recharge
);

pub(crate) const HOOKS: Hooks = Hooks { triggers: &[], abilities: &[] };

/// What a card changes about building, income, research, trade or Hegemony.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum EconomyRule {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Buildable {
    Ship,
    Production,
    Research,
    Culture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Track {
    Weapons,
    Shields,
}

/// What an action costs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Price {
    pub rule: Rule,
    pub resources: Resources,
    pub commands: u16,
}

impl Price {
    pub(crate) fn resources(rule: impl Into<Rule>, resources: Resources) -> Self {
        Self { rule: rule.into(), resources, ..Self::default() }
    }

    pub(crate) fn commands(rule: impl Into<Rule>, commands: u16) -> Self {
        Self { rule: rule.into(), commands, ..Self::default() }
    }
}

pub(crate) fn afford(state: &State, by: FactionId, price: &Price) -> Judged {
    if price.commands > 0 {
        let ready: u16 = state.counter(by, Counter::Commands);
        require!(
            ready >= price.commands,
            "6.2.2",
            "That takes {}, and the {} have {ready} left.",
            words::count(price.commands, "Command"),
            state.side_name(by)
        );
    }
    for kind in price.resources.kinds() {
        let held: u16 = state.counter(by, kind.into());
        require!(
            held >= price.resources[kind],
            price.rule,
            "That costs {}, and the {} have {held} {kind}.",
            price.resources,
            state.side_name(by)
        );
    }
    Ok(())
}

pub(crate) fn pay(cx: &mut Cx<'_>, by: FactionId, price: &Price) -> Flow {
    cx.exhaust_commands(price.rule, by, price.commands)?;
    cx.spend(price.rule, by, price.resources)
}

/// One line of a player's income.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IncomeItem {
    pub rule: Rule,
    pub source: String,
    pub resources: Resources,
}

impl State {
    /// What the next Recharge would pay, item by item, with each choice at its default (6.3.2).
    pub fn income(&self, faction: FactionId) -> Vec<IncomeItem> {
        Vec::new()
    }

    /// Commands, Exhausted or not (6.3.3.1).
    pub fn command_total(&self, faction: FactionId) -> u16 {
        5
    }

    /// Whether `faction` is at Peace with `rival` (13.2). It need not be mutual.
    pub fn is_at_peace(&self, faction: FactionId, rival: FactionId) -> bool {
        self.agreement(faction, rival)
            .is_some_and(|it| !it.exhausted || self.is_official(RuleOption::ExhaustedPeace))
    }
}

/// Occupation, or Orbit beside Peaceful Rivals who may waive it (13.2.2). Refuses under `rule`.
pub(crate) fn judge_occupation(state: &State, by: FactionId, at: Sector, rule: &str) -> Judged {
    require!(
        state.occupies(by, at),
        rule,
        "The {} do not Occupy {}.",
        state.side_name(by),
        state.sector_name(at)
    );
    Ok(())
}

/// Asks each Peaceful Rival there for permission (13.2.2).
pub(crate) fn ask_cooperation(cx: &mut Cx<'_>, by: FactionId, at: Sector) -> Flow<bool> {
    Ok(true)
}

/// Returns the victim's Trade Agreement, if attacking them is Betrayal (13.4).
pub(crate) fn betray(cx: &mut Cx<'_>, by: FactionId, victim: FactionId, at: Sector) -> Flow {
    Ok(())
}

/// Gives a Trade Agreement with no test of contact, with all that follows from receiving one.
pub(crate) fn give_agreement(
    cx: &mut Cx<'_>,
    rule: Rule,
    from: FactionId,
    card: u8,
    holder: FactionId,
) -> Flow {
    Ok(())
}

/// What the Trade Agreements that a player holds would pay now.
pub(crate) fn trade_profits(state: &State, holder: FactionId) -> Resources {
    Resources::NONE
}

/// Takes a System by Invasion or Hegemony, with its Starbase and a Project per Research Node (12.2.2, 14.1.2).
pub(crate) fn capture(cx: &mut Cx<'_>, rule: Rule, by: FactionId, at: SystemId) -> Flow {
    cx.set(rule, at, Feature::Civilisation(0))?;
    cx.set(rule, at, Feature::Control(Some(by)))
}

/// Places a Control Node at no cost, with all that follows from Colonising (7.2, 8.8).
pub(crate) fn found_colony(cx: &mut Cx<'_>, rule: Rule, by: FactionId, at: SystemId) -> Flow {
    cx.set(rule, at, Feature::Control(Some(by)))
}

/// Puts an Advancement or Borg Tech card in the Project Area, or completes it if it costs nothing.
pub(crate) fn start_project(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId) -> Flow {
    cx.hold(rule, by, card, Some(Holding::Project(0)))
}

/// 14.2.
pub(crate) fn complete_project(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId) -> Flow {
    cx.hold(rule, by, card, Some(Holding::Ready))
}

/// Puts tokens from the Supply on a Project, completing it if they are enough.
pub(crate) fn advance_project(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId, tokens: u16) -> Flow {
    Ok(())
}

/// Research that may go on Projects or, by default, into Reserves (8.9.1).
pub(crate) fn claim_research(cx: &mut Cx<'_>, rule: Rule, by: FactionId, count: u16) -> Flow {
    cx.gain(rule, by, Resource::Research.times(count))
}

/// Sends a held card back to its deck: Borg Tech and Allies go underneath (14.1.3).
pub(crate) fn discard(cx: &mut Cx<'_>, rule: Rule, by: FactionId, card: CardId) -> Flow {
    cx.hold(rule, by, card, None)
}

/// The cards left in a Faction's Advancement deck.
pub(crate) fn advancement_deck(state: &State, of: FactionId) -> Vec<Drawn> {
    let is_theirs = |name: &Drawn| {
        state.catalogue.card(name.card()).is_some_and(|card| card.faction == Some(of) && !card.starting)
    };
    state.drawable(Deck::Advancements).into_iter().filter(is_theirs).collect()
}

/// Research for the next upgrade, or none at the top of the track (7.5).
pub(crate) fn upgrade_cost(state: &State, by: FactionId, track: Track) -> Option<u16> {
    None
}

/// Whether a player could build this Node here, cost aside (7.3.1).
pub(crate) fn has_site_for(state: &State, by: FactionId, at: SystemId, node: Resource) -> bool {
    false
}

/// Takes a player's cards, Agents and Trade Agreements out of the game (6.3.1.1, 15.4.3.1).
pub(crate) fn retire(cx: &mut Cx<'_>, rule: Rule, faction: FactionId) -> Flow {
    Ok(())
}

/// Deals what a Faction starts with beyond the standard assets, such as Agendas.
pub(crate) fn set_up_faction(cx: &mut Cx<'_>, faction: FactionId) -> Flow {
    Ok(())
}

/// Run after every action: discards Projects over the limit, drops Commands lost with a Starbase, and so on.
pub(crate) fn enforce_limits(cx: &mut Cx<'_>) -> Flow {
    Ok(())
}
