//! Stable names for things. Games store these, never an index into the assets.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::name::Name;

macro_rules! name_id {
    ($(#[$doc:meta])* $id:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $id(Name);

        impl $id {
            pub fn new(name: &str) -> Self {
                Self(Name::new(name))
            }

            pub fn as_str(self) -> &'static str {
                self.0.as_str()
            }
        }

        impl Ord for $id {
            /// By name. Most names differ in their first letters, which is quicker to see than to call `memcmp`.
            fn cmp(&self, other: &Self) -> Ordering {
                if self == other { Ordering::Equal } else { self.as_str().bytes().cmp(other.as_str().bytes()) }
            }
        }

        impl PartialOrd for $id {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl From<&str> for $id {
            fn from(name: &str) -> Self {
                Self::new(name)
            }
        }

        impl PartialEq<&str> for $id {
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.as_str())
            }
        }

        impl fmt::Debug for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{:?}", self.as_str())
            }
        }
    };
}

name_id! {
    /// A Faction, and so its player: `federation`.
    FactionId
}
name_id! {
    /// A System disc, by its printed name.
    SystemId
}
name_id! {
    /// A card: `federation/Starfleet Academy`, `klingon/2A`, `Black Star` or `Command: Aggression (2)`.
    CardId
}
name_id! {
    /// One side of one of a Faction's Fleet cards: `2A`.
    FleetSide
}
name_id! {
    /// A box that components come in: `base`, `borg`.
    SetId
}
name_id! {
    /// A disc's or card's id, as it comes off a deck.
    Drawn
}
name_id! {
    /// What a mark on the game stands for, such as `research-committed`.
    MarkName
}

impl FleetSide {
    /// The number of the card. Only one side of a card can be in play.
    pub fn card_number(self) -> &'static str {
        self.as_str().trim_end_matches(char::is_alphabetic)
    }
}

impl From<SystemId> for Drawn {
    fn from(system: SystemId) -> Self {
        Self(system.0)
    }
}

impl From<CardId> for Drawn {
    fn from(card: CardId) -> Self {
        Self(card.0)
    }
}

impl Drawn {
    pub fn card(self) -> CardId {
        CardId(self.0)
    }

    pub fn system(self) -> SystemId {
        SystemId(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LaneId(pub u16);

/// Whoever can take a turn, fight or roll dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Name", into = "Name")]
pub enum Side {
    Player(FactionId),
    Borg,
    Independent,
}

impl Side {
    pub fn player(self) -> Option<FactionId> {
        match self {
            Self::Player(faction) => Some(faction),
            Self::Borg | Self::Independent => None,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Player(faction) => faction.as_str(),
            Self::Borg => "borg",
            Self::Independent => "independent",
        }
    }
}

impl From<FactionId> for Side {
    fn from(faction: FactionId) -> Self {
        Self::Player(faction)
    }
}

impl From<Name> for Side {
    fn from(name: Name) -> Self {
        match name.as_str() {
            "borg" => Self::Borg,
            "independent" => Self::Independent,
            _ => Self::Player(FactionId(name)),
        }
    }
}

impl From<Side> for Name {
    fn from(side: Side) -> Self {
        Self::new(side.as_str())
    }
}

/// A spot where a Ship can be. Stored as `Earth`, or `#4:2` for the second Sector of lane 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Name", into = "String")]
pub enum Sector {
    System(SystemId),
    /// Counted from 1 at the lane's `from` end.
    Lane(LaneId, u8),
}

impl Sector {
    pub fn system(self) -> Option<SystemId> {
        match self {
            Self::System(system) => Some(system),
            Self::Lane(..) => None,
        }
    }

    pub fn lane(self) -> Option<LaneId> {
        match self {
            Self::System(_) => None,
            Self::Lane(lane, _) => Some(lane),
        }
    }

    /// Stands for where one Cube is, in a game with no map. No real lane has the number 0.
    pub(crate) fn unmapped(number: u8) -> Self {
        Self::Lane(LaneId(0), number)
    }

    pub fn is_unmapped(self) -> bool {
        self.lane() == Some(LaneId(0))
    }

    fn in_lane(text: &str) -> Option<Self> {
        let (lane, index) = text.strip_prefix('#')?.split_once(':')?;
        Some(Self::Lane(LaneId(lane.parse().ok()?), index.parse().ok()?))
    }
}

impl From<SystemId> for Sector {
    fn from(system: SystemId) -> Self {
        Self::System(system)
    }
}

impl From<Name> for Sector {
    fn from(text: Name) -> Self {
        Self::in_lane(text.as_str()).unwrap_or(Self::System(SystemId(text)))
    }
}

impl From<Sector> for String {
    fn from(sector: Sector) -> Self {
        match sector {
            Sector::System(system) => system.to_string(),
            Sector::Lane(lane, index) => format!("#{}:{index}", lane.0),
        }
    }
}
