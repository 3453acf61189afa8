//! What players count on the table for the app, in a game with no map. A count stands until they change it.

use serde::{Deserialize, Serialize};

use super::State;
use crate::vocabulary::{FactionId, Resource, RuleOption};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Tally {
    Nodes(Resource),
    Starbases,
    /// Other than their own.
    Homes,
    Systems,
    /// Those in Systems that none of their Ships Orbits.
    UnorbitedNodes(Resource),
    OrbitedCultureNodes,
    /// Systems with two or more Nodes of this kind.
    RichSystems(Resource),
    /// What is yielded by the System that a doubling Fleet Occupies.
    Doubled(Resource),
    QuietCultureSystems,
    /// Rival Systems that they Orbit; officially, the Ships that do.
    TradingPosts,
    /// Their Systems that this Rival Orbits.
    OrbitedBy(FactionId),
    IndependentsWithAgent,
    /// This Rival's Systems that hold an Agent.
    AgentsWith(FactionId),
    OccupiedPhenomena,
    OrbitedForeignSystems,
}

impl Tally {
    /// More than the boxes hold of anything.
    pub const MOST: u16 = 99;
}

impl State {
    pub fn tally(&self, faction: FactionId, tally: Tally) -> u16 {
        self.player(faction).and_then(|player| player.tallies.get(&tally)).copied().unwrap_or(0)
    }

    /// What is to be counted, in the plural.
    pub fn tally_name(&self, tally: Tally) -> String {
        match tally {
            Tally::Nodes(kind) => format!("{kind} Nodes"),
            Tally::Starbases => "Starbases".to_owned(),
            Tally::Homes => "Rival Home Systems".to_owned(),
            Tally::Systems => "Systems".to_owned(),
            Tally::UnorbitedNodes(kind) => format!("{kind} Nodes with no Ship in Orbit"),
            Tally::OrbitedCultureNodes => "Culture Nodes with a Ship in Orbit".to_owned(),
            Tally::RichSystems(kind) => format!("Systems with 2 or more {kind} Nodes"),
            Tally::Doubled(kind) => format!("{kind} that a Fleet doubles"),
            Tally::QuietCultureSystems => "Culture Systems with no Ship in or beside them".to_owned(),
            Tally::TradingPosts if self.is_official(RuleOption::FerengiIncome) => {
                "Ships in Orbit of Rival Systems".to_owned()
            }
            Tally::TradingPosts => "Rival Systems Orbited".to_owned(),
            Tally::OrbitedBy(rival) => format!("Systems Orbited by the {}", self.side_name(rival)),
            Tally::IndependentsWithAgent => "Independent Civilisations with an Agent".to_owned(),
            Tally::AgentsWith(rival) => format!("Systems of the {} with an Agent", self.side_name(rival)),
            Tally::OccupiedPhenomena => "Phenomena Occupied".to_owned(),
            Tally::OrbitedForeignSystems => "Others' Developed Systems Orbited".to_owned(),
        }
    }
}
