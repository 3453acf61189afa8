//! Typing the map: `earth 3 risa` lays a lane and a disc, and `risa fed PC` fills it.

mod lanes;
mod pieces;
mod terms;

use terms::Term;
use viewscreen_engine::{Change, State, SystemId};

/// What a line would do. A line says how things stand, so entering it twice changes nothing more.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapLine {
    pub changes: Vec<Change>,
    /// How it was understood, with every name in full.
    pub reading: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MapLineError {
    #[error("No disc, player or piece is called \"{0}\".")]
    UnknownWord(String),
    #[error("A line has at most {} words.", terms::MOST_WORDS)]
    TooLong,
    #[error("Name one System, or a lane's two ends and a Sector of it.")]
    NoPlace,
    #[error("How long is the lane? Put 2, 3 or 4 between the names.")]
    NoLength,
    #[error("A lane joins two different Systems.")]
    Loop,
    #[error("No lane joins {0} and {1}.")]
    NoLane(SystemId, SystemId),
    #[error("That lane has Sectors 1 to {0}.")]
    NoSector(u8),
    #[error("{0} is not on the map.")]
    NotOnMap(SystemId),
    #[error("Whose Ships?")]
    NoOwner,
    #[error("Only a planet can hold that.")]
    NoPlanet,
    #[error("{0} of what?")]
    StrayNumber(u16),
    #[error("{what}: {least} to {most}.")]
    OutOfRange { what: &'static str, least: u16, most: u16 },
}

impl MapLine {
    /// Takes the likeliest meaning of the words that makes sense: `vulcan` is a planet or a player.
    pub fn read(state: &State, typed: &str) -> Result<Self, MapLineError> {
        let tried: Vec<Result<Self, MapLineError>> =
            terms::readings(state, typed)?.iter().map(|terms| Self::of(state, terms)).collect();
        tried.iter().find(|it| it.is_ok()).or(tried.first()).cloned().unwrap_or(Err(MapLineError::NoPlace))
    }

    /// The discs that the last word could begin, each with the line that names it in full.
    pub fn completions(state: &State, typed: &str) -> Vec<(SystemId, String)> {
        terms::completions(state, typed)
    }

    fn of(state: &State, terms: &[Term]) -> Result<Self, MapLineError> {
        let mut line = Self::default();
        match terms {
            [Term::Remove, rest @ ..] => line.remove(state, rest)?,
            [Term::System(first), rest @ ..]
                if rest.iter().all(|it| matches!(it, Term::System(_) | Term::Number(_))) =>
            {
                line.lay_lanes(state, *first, rest)?
            }
            _ => line.fill(state, terms)?,
        }
        Ok(line)
    }

    /// It is given no position, since the players have told of none.
    fn lay_disc(&mut self, state: &State, system: SystemId) {
        if !state.after(&self.changes).is_on_map(system) {
            self.changes.push(Change::SystemPlaced { system, mm: None });
            self.reading.push(format!("New disc: {system}"));
        }
    }
}
