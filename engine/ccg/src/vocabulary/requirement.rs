//! What a mission, a dilemma or a ship asks of a team.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Attribute, Skill, SkillLevel};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Requirement {
    All(Vec<Self>),
    Any(Vec<Self>),
    Skill(SkillLevel),
    Without(Skill),
    Intelligence(u16),
    Over(Attribute, u16),
    /// A card with this very title (6.3.1.0.1).
    Named(String),
    /// Words that the grammar cannot read, which the players are asked about.
    Unread(String),
}

impl Requirement {
    pub(crate) fn unread(words: &str) -> Self {
        Self::Unread(words.trim().replace('`', "'"))
    }

    pub fn is_all_read(&self) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().all(Self::is_all_read),
            Self::Unread(_) => false,
            _ => true,
        }
    }
}

/// As a case file writes it. Unread words go between backticks.
impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All(parts) => {
                let part = |it: &Self| if let Self::Any(_) = it { format!("({it})") } else { it.to_string() };
                f.write_str(&Vec::from_iter(parts.iter().map(part)).join(" + "))
            }
            Self::Any(parts) => f.write_str(&Vec::from_iter(parts.iter().map(Self::to_string)).join(" OR ")),
            Self::Skill(skill) => write!(f, "{skill}"),
            Self::Without(skill) => write!(f, "no {skill}"),
            Self::Intelligence(1) => f.write_str("any Intelligence"),
            Self::Intelligence(count) => write!(f, "any {count} Intelligence"),
            Self::Over(attribute, total) => write!(f, "{attribute}>{total}"),
            Self::Named(name) => write!(f, "{{{name}}}"),
            Self::Unread(words) => write!(f, "`{words}`"),
        }
    }
}

impl From<Requirement> for String {
    fn from(requirement: Requirement) -> Self {
        requirement.to_string()
    }
}
