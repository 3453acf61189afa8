//! Production, Research and Culture.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Sub};

use serde::{Deserialize, Serialize};

use super::{is_default, words};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "kebab-case")]
pub enum Resource {
    Production,
    Research,
    Culture,
}

impl Resource {
    /// In Priority Order (8.8.5.2).
    pub const ALL: [Self; 3] = [Self::Production, Self::Research, Self::Culture];

    pub fn letter(self) -> char {
        match self {
            Self::Production => 'P',
            Self::Research => 'R',
            Self::Culture => 'C',
        }
    }

    pub fn times(self, count: u16) -> Resources {
        let mut resources = Resources::NONE;
        resources[self] = count;
        resources
    }
}

/// A count of each Resource: tokens, Nodes or a cost. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resources {
    #[serde(skip_serializing_if = "is_default")]
    pub production: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub research: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub culture: u16,
}

impl Resources {
    pub const NONE: Self = Self::new(0, 0, 0);

    pub const fn new(production: u16, research: u16, culture: u16) -> Self {
        Self { production, research, culture }
    }

    /// Reads a string such as `PPR`, or gives the first character that is not P, R or C.
    pub(crate) fn from_letters(letters: &str) -> Result<Self, char> {
        letters
            .chars()
            .filter(|letter| !letter.is_whitespace() && *letter != ',')
            .map(|letter| {
                let named = |kind: &Resource| kind.letter() == letter.to_ascii_uppercase();
                Resource::ALL.into_iter().find(named).map(|kind| kind.times(1)).ok_or(letter)
            })
            .sum()
    }

    pub fn letters(self) -> String {
        self.each().map(Resource::letter).collect()
    }

    /// One item per token, in Priority Order.
    pub fn each(self) -> impl Iterator<Item = Resource> {
        Resource::ALL.into_iter().flat_map(move |kind| std::iter::repeat_n(kind, self[kind].into()))
    }

    /// The kinds of which there is at least one.
    pub fn kinds(self) -> impl Iterator<Item = Resource> {
        Resource::ALL.into_iter().filter(move |&kind| self[kind] > 0)
    }

    pub fn total(self) -> u16 {
        self.production.saturating_add(self.research).saturating_add(self.culture)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn covers(self, cost: Self) -> bool {
        (cost - self).is_empty()
    }

    fn zip(self, other: Self, with: fn(u16, u16) -> u16) -> Self {
        Self::new(
            with(self.production, other.production),
            with(self.research, other.research),
            with(self.culture, other.culture),
        )
    }
}

impl Index<Resource> for Resources {
    type Output = u16;

    fn index(&self, kind: Resource) -> &u16 {
        match kind {
            Resource::Production => &self.production,
            Resource::Research => &self.research,
            Resource::Culture => &self.culture,
        }
    }
}

impl IndexMut<Resource> for Resources {
    fn index_mut(&mut self, kind: Resource) -> &mut u16 {
        match kind {
            Resource::Production => &mut self.production,
            Resource::Research => &mut self.research,
            Resource::Culture => &mut self.culture,
        }
    }
}

impl Add for Resources {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, u16::saturating_add)
    }
}

impl AddAssign for Resources {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Resources {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, u16::saturating_sub)
    }
}

impl Mul<u16> for Resources {
    type Output = Self;

    fn mul(self, times: u16) -> Self {
        self.zip(Self::new(times, times, times), u16::saturating_mul)
    }
}

impl Sum for Resources {
    fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
        items.fold(Self::NONE, Add::add)
    }
}

impl fmt::Display for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.kinds().map(|kind| format!("{} {kind}", self[kind])).collect();
        if parts.is_empty() { f.write_str("nothing") } else { f.write_str(&words::list(&parts)) }
    }
}

/// For `#[serde(with)]`: Resources written as letters, such as `PPR`.
pub(crate) mod letters {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::Resources;

    pub(crate) fn serialize<S: Serializer>(resources: &Resources, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&resources.letters())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Resources, D::Error> {
        parse(&String::deserialize(input)?)
    }

    pub(crate) fn deserialize_list<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Resources>, D::Error> {
        Vec::<String>::deserialize(input)?.iter().map(|letters| parse(letters)).collect()
    }

    fn parse<E: de::Error>(letters: &str) -> Result<Resources, E> {
        Resources::from_letters(letters).map_err(|letter| E::custom(format!("`{letter}` is not P, R or C")))
    }
}
