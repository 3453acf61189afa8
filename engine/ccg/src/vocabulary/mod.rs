//! What is printed on cards.

mod card;
mod grammar;
mod requirement;
mod skill;
mod terms;

pub use card::{Card, Figure};
pub use requirement::Requirement;
pub use skill::{Skill, SkillLevel};
pub use terms::{Affiliation, Attribute, CardType, Format, Kind, Player, Quadrant, Then};

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// `A, B and C`.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items = Vec::from_iter(items.into_iter().map(|it| it.to_string()));
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// `1 turn`, `2 turns`.
pub(crate) fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
