//! The position. Only applying a fact changes it.

mod alliance;
mod apply;
mod cards;
mod decks;
mod fact;
mod geometry;
mod knowledge;
mod map;
mod names;
mod player;
mod quadrants;
mod round;
mod ships;
mod sorted_map;
mod system;
mod tallies;
mod unmapped;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use alliance::Alliance;
pub(crate) use alliance::{conquest_mark, red_seats_mark};
pub(crate) use apply::MOST_SHIPS;
pub(crate) use cards::{
    COPIED, RULES_IGNORED, Source, borrowed, copy_of, granted, has_named_agent, independents_with_agent,
    named_faction, rules_of, starbases_controlled,
};
use decks::Pile;
pub(crate) use decks::borg_admitted;
pub use fact::{Answer, Change, Die, Fact, NoteKind, Origin, Victory};
pub(crate) use geometry::access::{end_sealed_by_lane, end_sealed_by_swing, leads_on, unjoined_ends};
pub use geometry::clash::{Clash, Piece};
pub use geometry::layout::Layout;
pub use geometry::placement::{Ghost, Placement};
pub(crate) use geometry::swing::Connections;
use knowledge::Knowledge;
pub use knowledge::Value;
pub use map::Lane;
pub use player::{Agreement, Counter, Holding, Player, Standing, Status};
pub(crate) use quadrants::GAMMA_STACK;
pub(crate) use round::shared_turn;
pub use round::{Mark, Phase, Stage, TurnCard, Until};
use serde::{Deserialize, Serialize};
pub use ships::Group;
use sorted_map::SortedMap;
pub use system::{Feature, Spire, Starbase, System};
pub use tallies::Tally;

use crate::vocabulary::{Catalogue, Config, Deck, FactionId, LaneId, RuleOption, Sector, Side, SystemId};

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) config: Config,
    /// In seating order, clockwise: the next one is the player to the left.
    pub(crate) players: Vec<Player>,
    pub(crate) systems: SortedMap<SystemId, System>,
    pub(crate) lanes: SortedMap<LaneId, Lane>,
    pub(crate) lanes_laid: u16,
    pub(crate) ships: SortedMap<Group, u16>,
    pub(crate) agreements: Vec<Agreement>,
    /// Where each Cube is, and whether it has been Activated this turn.
    pub(crate) cubes: BTreeMap<Sector, bool>,
    pub(crate) borg_counters: BTreeMap<BorgCounter, u16>,
    pub(crate) round: u16,
    pub(crate) stage: Stage,
    pub(crate) turn_cards: Vec<TurnCard>,
    pub(crate) marks: BTreeMap<Mark, (u16, Until)>,
    pub(crate) piles: BTreeMap<Deck, Pile>,
    pub(crate) winners: Vec<Side>,
    pub(crate) knowledge: Knowledge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum BorgCounter {
    #[strum(to_string = "Delay tokens")]
    Delay,
    #[strum(to_string = "Cube Generation tokens")]
    Generation,
    #[strum(to_string = "reshuffles")]
    Reshuffles,
}

impl Default for State {
    fn default() -> Self {
        Self {
            catalogue: Catalogue::built_in(),
            config: Config::default(),
            players: Vec::new(),
            systems: SortedMap::default(),
            lanes: SortedMap::default(),
            lanes_laid: 0,
            ships: SortedMap::default(),
            agreements: Vec::new(),
            cubes: BTreeMap::new(),
            borg_counters: BTreeMap::new(),
            round: 0,
            stage: Stage::SetUp,
            turn_cards: Vec::new(),
            marks: BTreeMap::new(),
            piles: BTreeMap::new(),
            winners: Vec::new(),
            knowledge: Knowledge::default(),
        }
    }
}

impl State {
    pub fn catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Without a map, the record says nothing of where the pieces stand.
    pub fn has_map(&self) -> bool {
        self.config.has_map()
    }

    /// Whether the official reading of `option` is in force.
    pub fn is_official(&self, option: RuleOption) -> bool {
        self.config.rules.is_official(option)
    }

    pub fn borg_counter(&self, counter: BorgCounter) -> u16 {
        self.borg_counters.get(&counter).copied().unwrap_or(0)
    }

    pub fn cubes(&self) -> impl Iterator<Item = Sector> {
        self.cubes.keys().copied()
    }

    pub fn has_cube(&self, at: Sector) -> bool {
        self.cubes.contains_key(&at)
    }

    /// The Cubes that have no Activation token.
    pub fn waiting_cubes(&self) -> impl Iterator<Item = Sector> {
        self.cubes.iter().filter(|(_, activated)| !**activated).map(|(at, _)| *at)
    }

    pub fn winners(&self) -> &[Side] {
        &self.winners
    }

    /// The Trade Agreements that have been given out.
    pub fn agreements(&self) -> &[Agreement] {
        &self.agreements
    }

    pub fn agreement(&self, holder: FactionId, from: FactionId) -> Option<&Agreement> {
        self.consult(Value::Agreements);
        self.agreements.iter().find(|it| it.holder == holder && it.from == from)
    }
}
