//! One side of a contest that is given by its numbers.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{BY_NUMBERS, Engage};
use crate::chapters::combat::odds::Contest;
use crate::procedure::{Judged, SMALLEST_FLEET, require};
use crate::state::{Counter, Holding, Spire, Stage, Standing, State};
use crate::vocabulary::{CardId, CardKind, FleetSide, Resources, Side, SystemId, is_default, words};

/// More than any Faction has.
pub const MOST_ENGAGED_SHIPS: u16 = 60;
/// Resource Nodes on one planet: more than any has Sites for.
pub const MOST_ENGAGED_NODES: u16 = 12;

/// A Faction, the Borg or an independent Civilisation. What its part in the contest does not need is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Party {
    pub side: Side,
    /// All of them, those in Fleets included. The Borg have one Cube.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ships: u16,
    /// How many of the Ships are in each Fleet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fleets: BTreeMap<FleetSide, u16>,
    /// Upgrades bought, 0 to 4.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shields: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ascendancy: u16,
    /// Those that are completed and face up. Special Rules need no listing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cards: BTreeSet<CardId>,
    /// The optional cards that it uses whenever they are offered, which the odds then count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub always: BTreeSet<CardId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub starbase: bool,
    /// A planet's Resource Nodes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nodes: Resources,
    /// An independent Civilisation's level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: u8,
    /// What stands on a Borg World.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spire: Spire,
    /// The disc that its Ships are in, if that has a Special Rule.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disc: Option<SystemId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub circumstances: BTreeSet<Circumstance>,
}

/// What a map would show, and some rule or card asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Circumstance {
    /// 9.3.2, 9.8.6.
    #[strum(to_string = "No way to Retreat")]
    Cornered,
    #[strum(to_string = "In their own System")]
    OwnSystem,
    #[strum(to_string = "Over their own Culture Node")]
    OwnCultureNode,
    #[strum(to_string = "In their Territory")]
    Territory,
    #[strum(to_string = "Their Agent is there")]
    Agent,
    #[strum(to_string = "Their token is on the target")]
    Token,
    #[strum(to_string = "It is their Home System")]
    Home,
}

impl Party {
    /// A side with no pieces yet, and its console as the game has it or, failing that, as a game begins.
    pub fn of(state: &State, side: Side) -> Self {
        let mut party = Self {
            side,
            ships: 0,
            fleets: BTreeMap::new(),
            weapons: 0,
            shields: 0,
            ascendancy: 0,
            cards: BTreeSet::new(),
            always: BTreeSet::new(),
            starbase: false,
            nodes: Resources::NONE,
            level: 0,
            spire: Spire::default(),
            disc: None,
            circumstances: BTreeSet::new(),
        };
        match side.player() {
            Some(player) if state.stage != Stage::SetUp && state.player(player).is_some() => {
                state.peek(|state| {
                    [party.weapons, party.shields, party.ascendancy] =
                        party.counters().map(|(counter, _)| state.counter(player, counter));
                    let ready = state.holdings(player).filter(|it| it.1 == Holding::Ready);
                    party.cards = ready.map(|(card, _)| card.id).collect();
                    let all = state.catalogue.cards().iter().map(|card| card.id);
                    party.always = all.filter(|&it| state.standing(player, it) == Standing::Always).collect();
                })
            }
            Some(faction) => {
                let deck = state.catalogue.cards_of(faction, CardKind::Advancement);
                party.cards = deck.filter(|card| card.starting).map(|card| card.id).collect();
                party.ascendancy = state.catalogue.faction(faction).and_then(|it| it.ascendancy).unwrap_or(1);
            }
            None => {}
        }
        party
    }

    /// The Ships that are in no Fleet.
    pub fn loose_ships(&self) -> u16 {
        self.fleets.values().fold(self.ships, |left, &ships| left.saturating_sub(ships))
    }

    pub(super) fn counters(&self) -> [(Counter, u16); 3] {
        [
            (Counter::Weapons, self.weapons),
            (Counter::Shields, self.shields),
            (Counter::Ascendancy, self.ascendancy),
        ]
    }

    pub(super) fn is(&self, circumstance: Circumstance) -> bool {
        self.circumstances.contains(&circumstance)
    }

    /// `6 Ships of the Klingons`, `a Cube`, `a level 2 Civilisation`.
    pub(super) fn in_words(&self, state: &State, is_planet: bool) -> String {
        let name = state.side_name(self.side);
        match (self.side, is_planet) {
            (Side::Player(_), false) => format!("{} of the {name}", words::count(self.ships, "Ship")),
            (Side::Player(_), true) => format!("a planet of the {name}"),
            (Side::Borg, false) => "a Cube".to_owned(),
            (Side::Borg, true) => "a Borg World".to_owned(),
            (Side::Independent, _) => format!("a level {} Civilisation", self.level),
        }
    }

    pub(super) fn check(&self, state: &State, engage: &Engage) -> Judged {
        let (name, catalogue) = (state.side_name(self.side), &state.catalogue);
        require!(
            self.nodes.total() <= MOST_ENGAGED_NODES,
            BY_NUMBERS,
            "A planet has at most {MOST_ENGAGED_NODES} Resource Nodes."
        );
        require!(self.level <= 4, "10.5", "A Civilisation's level is at most 4.");
        require!(self.spire.nodes <= 3, "10.6.2", "A Borg World has at most 3 Assimilation Nodes.");
        if let Some(disc) = self.disc {
            require!(catalogue.disc(disc).is_some(), BY_NUMBERS, "There is no disc called {disc}.");
        }
        let Some(faction) = self.side.player() else {
            let is_bare = self.side == Side::Independent && self.nodes.is_empty();
            require!(!is_bare, "10.5", "A Civilisation has at least one Node.");
            return Ok(());
        };
        require!(catalogue.faction(faction).is_some(), BY_NUMBERS, "There is no Faction called {faction}.");
        for (counter, count) in self.counters() {
            require!(count <= counter.most(), BY_NUMBERS, "{counter} can be at most {}.", counter.most());
        }
        for &card in self.cards.union(&self.always) {
            require!(catalogue.card(card).is_some(), BY_NUMBERS, "There is no card called {card}.");
        }
        if engage.is_planet(self) {
            return Ok(());
        }
        // An Agent can attempt Hegemony alone (12.3.5).
        let fewest = u16::from(engage.contest != Contest::Hegemony);
        require!(
            (fewest..=MOST_ENGAGED_SHIPS).contains(&self.ships),
            BY_NUMBERS,
            "The {name} need {fewest} to {MOST_ENGAGED_SHIPS} Ships."
        );
        let mut left = self.ships;
        for (&side, &ships) in &self.fleets {
            require!(catalogue.fleet(faction, side).is_some(), "12.1", "The {name} have no Fleet {side}.");
            require!(
                self.fleets.keys().all(|&it| it == side || it.card_number() != side.card_number()),
                "12.1",
                "Only one side of a Fleet card can be in play."
            );
            require!(ships >= SMALLEST_FLEET, "12.1.5", "A Fleet has at least {SMALLEST_FLEET} Ships.");
            require!(ships <= left, "12.1", "The Fleets hold more than the {name} have brought.");
            left -= ships;
        }
        Ok(())
    }
}
