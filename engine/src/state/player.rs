//! A player's console and cards.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{State, Tally, Value};
use crate::vocabulary::{Card, CardId, FactionId, Resource, Resources, SystemId};

/// Counters and cards are read through [`State`], which notes when a ruling rests on one it does not know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    pub faction: FactionId,
    pub name: String,
    pub home: SystemId,
    pub status: Status,
    pub(super) counters: BTreeMap<Counter, u16>,
    pub(super) cards: Vec<(CardId, Holding)>,
    pub(super) standing: BTreeMap<CardId, Standing>,
    pub(super) tallies: BTreeMap<Tally, u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Default)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    #[default]
    Playing,
    Exterminated,
    /// They take Borg turns from the round after this one (15.4.3.1).
    Assimilated {
        round: u16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
#[non_exhaustive]
pub enum Counter {
    Production,
    Research,
    Culture,
    Ascendancy,
    /// Upgrades bought, 0 to 4.
    Weapons,
    /// Upgrades bought, 0 to 4.
    Shields,
    /// Commands that are not Exhausted.
    Commands,
    Mulligans,
    /// Over the whole game (12.2.1).
    StarbasesCommissioned,
    /// Rival Ships kept on the console, by Field Testing or as Contraband.
    ClaimedShips,
}

impl From<Resource> for Counter {
    fn from(resource: Resource) -> Self {
        match resource {
            Resource::Production => Self::Production,
            Resource::Research => Self::Research,
            Resource::Culture => Self::Culture,
        }
    }
}

impl Counter {
    pub fn most(self) -> u16 {
        match self {
            Self::Weapons | Self::Shields => 4,
            _ => 9_999,
        }
    }
}

/// How a player holds a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Holding {
    /// In the Project Area, with this many tokens committed.
    Project(u16),
    /// Completed or claimed, and face up.
    Ready,
    Exhausted,
    /// In the hand or face down: not for the shared screen.
    Secret,
}

/// What a player wants done when an optional card could be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Always,
    #[default]
    Ask,
    Never,
}

/// A Trade Agreement that has been given out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Agreement {
    pub from: FactionId,
    /// Which of its owner's three, from 1.
    pub card: u8,
    pub holder: FactionId,
    pub exhausted: bool,
}

impl State {
    /// Everyone who sat down, in seating order.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn player(&self, faction: FactionId) -> Option<&Player> {
        self.players.iter().find(|player| player.faction == faction)
    }

    pub fn is_playing(&self, faction: FactionId) -> bool {
        self.player(faction).is_some_and(|player| player.status == Status::Playing)
    }

    /// The Factions neither Exterminated nor Assimilated, in seating order.
    pub fn playing(&self) -> impl Iterator<Item = FactionId> {
        self.players.iter().filter(|player| player.status == Status::Playing).map(|player| player.faction)
    }

    /// The other Factions still playing, going round to the left.
    pub fn rivals(&self, faction: FactionId) -> Vec<FactionId> {
        let seat = self.players.iter().position(|player| player.faction == faction).unwrap_or(0);
        let round_the_table = self.players.iter().cycle().skip(seat).take(self.players.len());
        round_the_table.map(|it| it.faction).filter(|&it| it != faction && self.is_playing(it)).collect()
    }

    pub fn player_to_left(&self, faction: FactionId) -> Option<FactionId> {
        self.rivals(faction).first().copied()
    }

    pub(crate) fn player_to_right(&self, faction: FactionId) -> Option<FactionId> {
        self.rivals(faction).last().copied()
    }

    pub fn home(&self, faction: FactionId) -> Option<SystemId> {
        self.player(faction).map(|player| player.home)
    }

    /// Whose Home System this is.
    pub fn home_owner(&self, system: SystemId) -> Option<FactionId> {
        self.players.iter().find(|player| player.home == system).map(|player| player.faction)
    }

    pub fn counter(&self, faction: FactionId, counter: Counter) -> u16 {
        self.consult(Value::Counter(faction, counter));
        self.player(faction).and_then(|player| player.counters.get(&counter)).copied().unwrap_or(0)
    }

    /// All three Resources. Prefer [`State::counter`] when a ruling needs only one.
    pub fn reserves(&self, faction: FactionId) -> Resources {
        Resource::ALL.into_iter().map(|kind| kind.times(self.counter(faction, kind.into()))).sum()
    }

    pub fn ascendancy(&self, faction: FactionId) -> u16 {
        self.counter(faction, Counter::Ascendancy)
    }

    /// Every card that a player holds, secret ones included.
    pub fn holdings(&self, faction: FactionId) -> impl Iterator<Item = (&Card, Holding)> {
        self.consult(Value::Cards(faction));
        let held = self.player(faction).into_iter().flat_map(|player| &player.cards);
        held.filter_map(|&(card, holding)| Some((self.catalogue.card(card)?, holding)))
    }

    pub fn holding(&self, faction: FactionId, card: CardId) -> Option<Holding> {
        self.holdings(faction).find(|(held, _)| held.id == card).map(|(_, holding)| holding)
    }

    /// Whoever holds this card, in any way.
    pub fn holder(&self, card: CardId) -> Option<FactionId> {
        self.players.iter().find(|player| player.cards.iter().any(|held| held.0 == card)).map(|it| it.faction)
    }

    /// A player's Projects, with the tokens committed to each.
    pub fn projects(&self, faction: FactionId) -> impl Iterator<Item = (&Card, u16)> {
        self.holdings(faction).filter_map(|(card, holding)| match holding {
            Holding::Project(committed) => Some((card, committed)),
            _ => None,
        })
    }

    pub fn standing(&self, faction: FactionId, card: CardId) -> Standing {
        self.player(faction).and_then(|player| player.standing.get(&card)).copied().unwrap_or_default()
    }
}
