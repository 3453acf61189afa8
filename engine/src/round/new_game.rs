//! Starting a game: who plays, and by which rules.

use serde::{Deserialize, Serialize};

use crate::{Change, Config, FEWEST_AT_WAR, Fact, FactionId, Game, State, TypedError};

pub const MOST_PLAYERS: usize = 8;
const MOST_NAME_CHARS: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub faction: FactionId,
    /// The player's own name, if they give one.
    #[serde(default)]
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct NewGame {
    /// Clockwise round the table.
    pub seats: Vec<Seat>,
    pub config: Config,
    /// Each pack's name and text.
    pub packs: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NewGameError {
    #[error("A game takes 1 to {MOST_PLAYERS} players.")]
    PlayerCount,
    #[error("A Dominion War takes at least {FEWEST_AT_WAR} players.")]
    TooFewForWar,
    #[error("There is no Faction called {0}. Is its pack missing?")]
    UnknownFaction(FactionId),
    #[error("Only one player can be the {0}.")]
    SharedFaction(String),
    #[error("A player's name is at most {MOST_NAME_CHARS} characters long.")]
    LongName,
    #[error("{0}: {1}")]
    Pack(String, TypedError),
}

impl Game {
    /// A game with its players seated. The `SetUp` action lays it out.
    pub fn new(new: NewGame) -> Result<Self, NewGameError> {
        if !(1..=MOST_PLAYERS).contains(&new.seats.len()) {
            return Err(NewGameError::PlayerCount);
        }
        if new.config.dominion_war && new.seats.len() < FEWEST_AT_WAR {
            return Err(NewGameError::TooFewForWar);
        }
        let (mut state, mut facts): (State, Vec<Fact>) = (State::default(), Vec::new());
        let mut add = |state: &mut State, rule: &str, change: Change| {
            state.apply(&change);
            facts.push(Fact::new(rule, change));
        };
        for (name, text) in new.packs {
            state.catalogue.with_pack(&text).map_err(|error| NewGameError::Pack(name.clone(), error))?;
            add(&mut state, "5.1", Change::PackAdded { name, text });
        }
        add(&mut state, "5.1", Change::Configured(Box::new(new.config)));
        for Seat { faction, name } in new.seats {
            let home = state.catalogue.faction(faction).ok_or(NewGameError::UnknownFaction(faction))?.home;
            if state.player(faction).is_some() {
                return Err(NewGameError::SharedFaction(state.side_name(faction).to_owned()));
            }
            if name.chars().count() > MOST_NAME_CHARS {
                return Err(NewGameError::LongName);
            }
            add(&mut state, "5.6", Change::Seated { player: faction, name: name.trim().to_owned(), home });
        }
        Ok(Self::begin(facts))
    }
}
