//! The names and words that everything else is said in, and the catalogue of components. It knows no position.

mod card_rules;
mod catalogue;
mod config;
mod ids;
mod measures;
mod name;
mod options;
mod resources;
mod rule;
mod topics;
mod typed;
pub(crate) mod words;

pub(crate) use card_rules::borg::{BorgRule, Target};
pub use card_rules::combat::{CombatRule, Cost, Dice, Does, Feat, Pieces, When};
pub use card_rules::economy::{
    Basis, Decks, EconomyRule, Event, Ground, Income, Measure, Purchase, Sharing, Terms, Track,
};
pub use card_rules::exploration::Ratings;
pub(crate) use card_rules::exploration::{Branch, Effect, Test};
pub(crate) use card_rules::hook::Hook;
pub(crate) use card_rules::movement::MovementRule;
pub use catalogue::Catalogue;
pub use catalogue::card::{Card, CardKind};
pub use catalogue::disc::{Disc, DiscKind, DiscRule, Sites};
pub use catalogue::faction::Faction;
pub use config::{BorgLevel, Config, Deck, MOST_PLAYERS, Mode, Skill, StartingLevel, Tracked};
pub use ids::{CardId, Drawn, FactionId, FleetSide, LaneId, MarkName, Sector, SetId, Side, SystemId};
pub use measures::{Area, PointMm, Sizes};
pub use options::{RuleOption, Rulebook, Rules};
pub(crate) use resources::letters;
pub use resources::{Resource, Resources};
pub use rule::Rule;
pub use topics::Topic;
pub(crate) use typed::quotes::unquoted;
pub use typed::{MOST_TYPED_BYTES, TypedError, decode_typed, folded, loose};
pub(crate) use typed::{need, parse_respelt, tidy, top_keys, unknown, with_hint};

/// For serde, to keep stored entries short.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// For serde, as a default count.
pub(crate) fn one() -> u16 {
    1
}

/// A count of things on the map, as a counter holds it.
pub(crate) fn tally<T>(items: impl IntoIterator<Item = T>) -> u16 {
    items.into_iter().count().try_into().unwrap_or(u16::MAX)
}
