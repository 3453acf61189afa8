//! The score, the turn, timers, the spaceline and crews, and the changes that alter them.

use serde::{Deserialize, Serialize};

use crate::case::{Inquiry, Question};
use crate::chapters::{Place, Scored, Source, Standing, turns_to_repair};
use crate::vocabulary::{Card, Format, Player, Quadrant, counted};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub name: String,
    pub is_borg: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub seats: [Seat; 2],
    pub format: Format,
    pub first: Player,
    /// Whether the app drew the starting player.
    pub is_first_by_lot: bool,
    pub has_clock: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TimerKind {
    Countdown,
    /// A docked ship's damage markers.
    Repair,
    /// A docked ship's rotation damage.
    Rotation,
}

/// Something that ticks at the end of each of its owner's turns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    pub owner: Player,
    pub name: String,
    pub kind: TimerKind,
    pub turns_left: u16,
    /// For a ship that docked in the present turn, which is then not a full one (12.2).
    pub waits: bool,
}

impl Timer {
    /// `count` is a countdown's number, or how many markers the ship has.
    pub(super) fn new(state: &State, owner: Player, name: String, kind: TimerKind, count: u16) -> Self {
        let turns_left = if kind == TimerKind::Rotation { turns_to_repair(1, true) } else { count.max(1) };
        Self {
            owner,
            name,
            kind,
            turns_left,
            waits: kind != TimerKind::Countdown && owner == state.whose_turn(),
        }
    }

    pub fn in_words(&self) -> String {
        match self.kind {
            TimerKind::Countdown => format!("{}: {} left", self.name, counted(self.turns_left, "turn")),
            _ => format!("{}: repaired in {}", self.name, counted(self.turns_left, "full turn")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub id: usize,
    pub mission: Card,
    pub owner: Player,
    /// The other player's card, at a shared mission.
    pub shared: Option<Card>,
}

impl Location {
    /// At a shared mission each player uses their own card (4.2).
    pub fn card_for(&self, player: Player) -> &Card {
        self.shared.as_ref().filter(|_| player != self.owner).unwrap_or(&self.mission)
    }
}

/// A ship and those aboard, or an Away Team.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crew {
    pub owner: Player,
    pub name: String,
    pub ship: Option<Card>,
    pub members: Vec<Card>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Points { winner: Option<Player> },
    DecksEmpty { winner: Option<Player> },
    Time { winner: Option<Player> },
    Conceded { by: Player },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Change {
    Began(Setup),
    Scored {
        player: Player,
        scored: Scored,
    },
    Struck {
        player: Player,
        index: usize,
    },
    NoAlpha(bool),
    TurnEnded,
    Timers(Vec<Timer>),
    /// `at` counts the locations of its own quadrant.
    Placed {
        at: usize,
        location: Box<Location>,
    },
    Shared {
        id: usize,
        mission: Box<Card>,
    },
    Removed {
        id: usize,
    },
    /// In place of its owner's crew of the same name.
    CrewKept(Box<Crew>),
    CrewDropped {
        owner: Player,
        name: String,
    },
    Ended(Option<Ending>),
}

impl Change {
    pub(super) fn bears_on_score(&self) -> bool {
        matches!(self, Self::Scored { .. } | Self::Struck { .. } | Self::NoAlpha(_) | Self::Ended(_))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub setup: Setup,
    pub turns_ended: usize,
    pub scores: [Vec<Scored>; 2],
    /// Whether neither player seeded an Alpha Quadrant mission.
    pub no_alpha: bool,
    pub timers: Vec<Timer>,
    pub crews: Vec<Crew>,
    pub ending: Option<Ending>,
    /// Within each quadrant, from left to right.
    locations: Vec<Location>,
    pub(super) locations_placed: usize,
}

impl State {
    pub fn name(&self, player: Player) -> &str {
        match self.setup.seats[player.index()].name.trim() {
            "" => ["Player 1", "Player 2"][player.index()],
            name => name,
        }
    }

    pub fn is_borg(&self, player: Player) -> bool {
        self.setup.seats[player.index()].is_borg
    }

    pub fn whose_turn(&self) -> Player {
        self.turn_after(self.turns_ended).1
    }

    /// The number of the turn, which both players share, and whose it is.
    pub fn turn_after(&self, turns_ended: usize) -> (usize, Player) {
        let first = self.setup.first;
        (turns_ended / 2 + 1, if turns_ended.is_multiple_of(2) { first } else { first.opponent() })
    }

    pub fn standings(&self) -> [Standing; 2] {
        self.standings_under(self.setup.format)
    }

    pub(super) fn standings_under(&self, format: Format) -> [Standing; 2] {
        Player::BOTH
            .map(|it| Standing::of(format, &self.scores[it.index()], self.is_borg(it), !self.no_alpha))
    }

    /// How the game ended, as a sentence.
    pub fn outcome(&self) -> Option<String> {
        let (winner, how) = match self.ending? {
            Ending::Points { winner } => (winner, ""),
            Ending::DecksEmpty { winner } => (winner, ", with both draw decks empty"),
            Ending::Time { winner } => (winner, ", on time"),
            Ending::Conceded { by } => (Some(by.opponent()), ", by concession"),
        };
        Some(
            winner.map_or_else(|| format!("It is a tie{how}."), |it| format!("{} wins{how}.", self.name(it))),
        )
    }

    pub fn spaceline(&self, quadrant: Quadrant) -> Vec<&Location> {
        self.locations.iter().filter(|it| it.mission.quadrant == quadrant).collect()
    }

    pub fn location(&self, id: usize) -> Option<&Location> {
        self.locations.iter().find(|it| it.id == id)
    }

    pub fn solver_of(&self, id: usize) -> Option<Player> {
        let solves = |it: &Scored| it.location == Some(id) && it.source == Source::Mission;
        Player::BOTH.into_iter().find(|it| self.scores[it.index()].iter().any(solves))
    }

    /// Whether a mission is open to both players, whatever its points (7.2.1).
    pub fn is_shared(&self, location: &Location) -> bool {
        let is_copy = |it: &&Location| it.id != location.id && it.mission.name == location.mission.name;
        location.shared.is_some()
            || (location.mission.universal && self.locations.iter().any(|it| is_copy(&it)))
    }

    /// The locations from one to another, both included. Across quadrants, just those two.
    pub fn path<'a>(&'a self, from: &'a Location, to: &'a Location) -> Vec<&'a Location> {
        let line = self.spaceline(from.mission.quadrant);
        match [from, to].map(|end| line.iter().position(|it| it.id == end.id)) {
            [Some(start), Some(end)] if start <= end => line[start..=end].to_vec(),
            [Some(start), Some(end)] => line[end..=start].iter().rev().copied().collect(),
            _ => vec![from, to],
        }
    }

    /// Whether a mission may go with `at` locations to its left or, with none, on top of its twin.
    pub fn placing(&self, mission: &Card, at: Option<usize>) -> Inquiry {
        Inquiry::new(|enter| {
            let line = self.spaceline(mission.quadrant).into_iter().map(|it| enter(&it.mission)).collect();
            Question::Place(Place { mission: enter(mission), line, at })
        })
    }

    pub(super) fn apply(&mut self, change: &Change) {
        match *change {
            Change::Began(ref setup) => self.setup = setup.clone(),
            Change::Scored { player, ref scored } => self.scores[player.index()].push(scored.clone()),
            Change::Struck { player, index } if index < self.scores[player.index()].len() => {
                self.scores[player.index()].remove(index);
            }
            Change::Struck { .. } => {}
            Change::NoAlpha(no_alpha) => self.no_alpha = no_alpha,
            Change::TurnEnded => self.turns_ended += 1,
            Change::Timers(ref timers) => self.timers = timers.clone(),
            Change::Placed { at, ref location } => {
                let right = self.spaceline(location.mission.quadrant).get(at).map(|it| it.id);
                let place = self.locations.iter().position(|it| Some(it.id) == right);
                self.locations.insert(place.unwrap_or(self.locations.len()), Location::clone(location));
                self.locations_placed += 1;
            }
            Change::Shared { id, ref mission } => {
                self.locations
                    .iter_mut()
                    .filter(|it| it.id == id)
                    .for_each(|it| it.shared = Some(Card::clone(mission)));
            }
            Change::Removed { id } => self.locations.retain(|it| it.id != id),
            Change::CrewKept(ref crew) => {
                match self.crews.iter_mut().find(|it| (it.owner, &it.name) == (crew.owner, &crew.name)) {
                    Some(old) => *old = Crew::clone(crew),
                    None => self.crews.push(Crew::clone(crew)),
                }
            }
            Change::CrewDropped { owner, ref name } => {
                self.crews.retain(|it| (it.owner, &it.name) != (owner, name))
            }
            Change::Ended(ending) => self.ending = ending,
        }
    }
}

impl Scored {
    /// `planet mission (Delta)`, or its title.
    pub fn label(&self) -> String {
        let away = self.site.map(|it| it.quadrant).filter(|&it| it != Quadrant::Alpha);
        let away = away.map_or(String::new(), |it| format!(" ({it})"));
        match (self.source, self.site) {
            _ if !self.name.is_empty() => self.name.clone(),
            (Source::Mission, Some(site)) => format!("{} mission{away}", site.kind),
            (Source::BorgObjective, Some(site)) => format!("objective on a {} mission{away}", site.kind),
            (Source::Mission, None) => "mission".to_owned(),
            (Source::BorgObjective, None) => "objective".to_owned(),
            (Source::Bonus | Source::BorgBonus, _) => "bonus".to_owned(),
        }
    }
}
