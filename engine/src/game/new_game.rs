//! Starting a game: who plays, and by which rules.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::chapters::dominion::FEWEST_AT_WAR;
use crate::state::{Change, Fact, State};
use crate::vocabulary::{BorgLevel, Config, FactionId, MOST_PLAYERS, TypedError};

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
    pub fn new(mut new: NewGame) -> Result<Self, NewGameError> {
        if !(1..=MOST_PLAYERS).contains(&new.seats.len()) {
            return Err(NewGameError::PlayerCount);
        }
        if new.config.dominion_war && new.seats.len() < FEWEST_AT_WAR {
            return Err(NewGameError::TooFewForWar);
        }
        if new.config.sets_left_out.contains(&"borg".into()) {
            new.config.borg = BorgLevel::NoBorg;
        }
        let (mut state, mut facts): (State, Vec<Fact>) = (State::default(), Vec::new());
        let mut add = |state: &mut State, rule: &'static str, change: Change| {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn seated(factions: &[&str]) -> NewGame {
        let seat = |faction: &&str| Seat { faction: (*faction).into(), name: String::new() };
        NewGame { seats: factions.iter().map(seat).collect(), ..NewGame::default() }
    }

    #[test]
    fn each_of_one_to_eight_players_needs_a_known_faction_of_their_own() {
        let error = |factions: &[&str]| Game::new(seated(factions)).err();
        assert_eq!(error(&["klingon"]), None);
        assert_eq!(error(&[]), Some(NewGameError::PlayerCount));
        assert_eq!(error(&["klingon"; 9]), Some(NewGameError::PlayerCount));
        assert_eq!(error(&["klingon"; 2]), Some(NewGameError::SharedFaction("Klingons".to_owned())));
        assert_eq!(error(&["gorn"]), Some(NewGameError::UnknownFaction("gorn".into())));
    }

    #[test]
    fn without_their_box_there_are_no_borg() {
        let mut new = seated(&["klingon"]);
        new.config.borg = BorgLevel::DeltaQuadrantConnection;
        new.config.sets_left_out.insert("borg".into());
        assert_eq!(Game::new(new).map(|game| game.state().config.borg), Ok(BorgLevel::NoBorg));
    }
}
