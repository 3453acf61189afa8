//! What a ruling cites.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use super::SystemId;
use super::name::Name;

/// What decides a ruling: a UCR rule number, or the name of a card, disc, Special Rule, heading or option.
///
/// The code writes a number as a literal, and `tests/docs.rs` checks each one against the rulebook.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Rule(&'static str);

impl Rule {
    /// Resource Generation.
    pub const INCOME: Self = Self("6.3.2");
    /// The players changed the record.
    pub const CORRECTION: Self = Self("correction");
    /// The camera did.
    pub const CAMERA: Self = Self("camera");
    /// With no map, the players have described a piece. Their answer is in the log, and this is not.
    pub(crate) const TOLD: Self = Self("told");
    /// A case file laid the position out.
    pub const CASE: Self = Self("case");

    pub fn named(name: &str) -> Self {
        Self(Name::new(name).as_str())
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }

    /// Whether it has the form of a number in the UCR, whose chapters and sections go up to 15.
    pub fn is_number(self) -> bool {
        self.0.split('.').all(|part| part.parse::<u8>().is_ok_and(|it| (1..=15).contains(&it)))
    }

    /// The numbered rule that it comes under: 8.6 for 8.6.1.
    pub fn parent(self) -> Option<Self> {
        self.0.rsplit_once('.').filter(|_| self.is_number()).map(|it| Self(it.0))
    }
}

impl From<&'static str> for Rule {
    fn from(cited: &'static str) -> Self {
        Self(cited)
    }
}

impl From<SystemId> for Rule {
    fn from(system: SystemId) -> Self {
        Self(system.as_str())
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self(Name::deserialize(input)?.as_str()))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
