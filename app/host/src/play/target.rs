//! What a player can point at on the map.

use serde::{Deserialize, Serialize};
use viewscreen_engine::{Group, Sector};

/// Something on the map that can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Sector(Sector),
    Token(Token),
}

/// A piece that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Token {
    Ships(Group),
    Cube(Sector),
}

impl Target {
    pub fn at(self) -> Sector {
        match self {
            Self::Sector(at) => at,
            Self::Token(token) => token.at(),
        }
    }
}

impl Token {
    pub fn at(self) -> Sector {
        match self {
            Self::Ships(group) => group.at,
            Self::Cube(at) => at,
        }
    }
}
