//! What is printed on a System disc.

use serde::{Deserialize, Deserializer, de};

use crate::vocabulary::{FactionId, Resources, SetId, SystemId};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Disc {
    /// The id in its marker. A disc without one is placed by hand.
    #[serde(rename = "id")]
    pub marker: Option<u8>,
    pub name: SystemId,
    pub aliases: Vec<String>,
    pub set: SetId,
    pub kind: DiscKind,
    pub sites: Sites,
    pub hazard: Option<u8>,
    /// The most Space Lanes that may be Attached (8.6.1.1).
    #[serde(rename = "lanes")]
    pub lane_limit: u8,
    /// The Faction that starts here.
    pub home: Option<FactionId>,
    /// Whether it belongs to the Gamma Quadrant.
    pub gamma: bool,
    /// Whether its lane limit is a stand-in, to be read off the disc at set-up.
    pub provisional: bool,
    pub text: String,
    /// What the sources leave uncertain.
    pub doubt: Option<String>,
    pub rules: Vec<DiscRule>,
}

impl Disc {
    pub fn has(&self, rule: DiscRule) -> bool {
        self.rules.contains(&rule)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DiscKind {
    #[default]
    Planet,
    Phenomenon,
    Hub,
}

/// A disc's Special Rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DiscRule {
    StopsShips,
    NoWarp,
    OnlySixesHit,
    DestroysCubes,
    NoShields,
    ExpelsSurvivors,
    HidesShips,
    HoldsResearch(u8),
    LaneDieWarp,
    RefreshesCommands,
    Conduit,
    /// One end of the Wormhole. The other is the disc with this rule in the other quadrant.
    Wormhole,
    CultureOnDiscovery,
    HarmlessTo(FactionId),
}

/// A planet's Capacity (7.3.1), written as letters such as `PRO`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sites {
    pub typed: Resources,
    pub open: u16,
}

impl Sites {
    pub fn total(self) -> u16 {
        self.typed.total().saturating_add(self.open)
    }

    /// Whether these Nodes can all stand on a matching or Open Site.
    pub fn hold(self, nodes: Resources) -> bool {
        (nodes - self.typed).total() <= self.open
    }

    pub fn letters(self) -> String {
        self.typed.letters() + &"O".repeat(self.open.into())
    }
}

impl<'de> Deserialize<'de> for Sites {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let letters = String::deserialize(input)?.to_uppercase();
        let typed = Resources::from_letters(&letters.replace('O', ""))
            .map_err(|letter| de::Error::custom(format!("`{letter}` is not a Site: use P, R, C or O")))?;
        Ok(Self { typed, open: letters.matches('O').count().try_into().unwrap_or(u16::MAX) })
    }
}
