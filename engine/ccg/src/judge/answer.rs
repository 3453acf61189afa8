//! What comes of something legal. In a pair, the attacker or the first player comes first.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::vocabulary::{Player, counted, listed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Answer {
    Allowed {},
    Deck {
        counts: Counts,
    },
    Place {
        line: Vec<String>,
    },
    Seed {
        misseeds: Vec<String>,
    },
    Move {
        range_left: u16,
    },
    Attempt {
        solved: bool,
        team_stopped: bool,
        points: i16,
        bonus: i64,
        left: Vec<String>,
    },
    Fight {
        totals: [u64; 2],
        killed: Vec<String>,
        #[serde(serialize_with = "by_number")]
        winner: Option<Player>,
    },
    Battle {
        fire: [Fire; 2],
        hull: [u16; 2],
        #[serde(serialize_with = "by_number")]
        winner: Option<Player>,
    },
    Repair {
        damage: u16,
    },
    Probe {
        outcome: String,
    },
    Assimilate {
        icons: Vec<&'static str>,
        attributes: [u16; 3],
    },
    Score {
        counted: [i64; 2],
        needed: [i64; 2],
        #[serde(serialize_with = "by_number")]
        winner: Option<Player>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub missions: usize,
    /// Those that count towards the 30.
    pub seed: usize,
    pub sites: usize,
    pub draw: usize,
    pub side: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fire {
    None,
    Miss,
    Hit,
    Direct,
}

fn by_number<S: Serializer>(winner: &Option<Player>, output: S) -> Result<S::Ok, S::Error> {
    winner.map_or(0, |it| it.index() + 1).serialize(output)
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { missions, seed, sites, draw, side } = self;
        write!(
            f,
            "Missions {missions}, seed cards {seed}, sites {sites}, draw deck {draw}, side decks {side}."
        )
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let battle_won = |winner: &Option<Player>| match winner {
            Some(Player::One) => "The attacker wins",
            Some(Player::Two) => "The defender wins",
            None => "Nobody wins",
        };
        match self {
            Self::Allowed {} => f.write_str("It is allowed."),
            Self::Deck { counts } => write!(f, "{counts}"),
            Self::Place { line } => write!(f, "The spaceline is {}.", line.join(", ")),
            Self::Seed { misseeds } if misseeds.is_empty() => f.write_str("Nothing is mis-seeded."),
            Self::Seed { misseeds } => write!(f, "Mis-seeded: {}.", listed(misseeds, "and")),
            Self::Move { range_left } => write!(f, "It gets there with {range_left} RANGE left."),
            Self::Attempt { solved: true, .. } => f.write_str("The mission is solved."),
            Self::Attempt { team_stopped: true, .. } => {
                f.write_str("The attempt fails, and the team is stopped.")
            }
            Self::Attempt { .. } => f.write_str("The mission is not solved. Nobody is stopped."),
            Self::Fight { totals: [attack, defence], killed, winner } => {
                let killed = if killed.is_empty() { "nobody".to_owned() } else { listed(killed, "and") };
                write!(
                    f,
                    "{}, with STRENGTH {attack} against {defence}. Killed: {killed}.",
                    battle_won(winner)
                )
            }
            Self::Battle { hull: [attacker, defender], winner, .. } => {
                write!(f, "{}. HULL left: attacker {attacker}%, defender {defender}%.", battle_won(winner))
            }
            Self::Repair { damage } => write!(f, "It has {} left.", counted(*damage, "damage marker")),
            Self::Probe { outcome } if outcome.is_empty() => f.write_str("The probe has no outcome."),
            Self::Probe { outcome } => write!(f, "The outcome is that of {outcome}."),
            Self::Assimilate { icons, attributes: [integrity, cunning, strength] } => {
                let icons = listed(icons, "and");
                write!(
                    f,
                    "It has {icons}, with INTEGRITY {integrity}, CUNNING {cunning} and STRENGTH {strength}."
                )
            }
            Self::Score { counted, needed, winner } => {
                write!(f, "{} of {} against {} of {}: ", counted[0], needed[0], counted[1], needed[1])?;
                f.write_str(match winner {
                    Some(Player::One) => "the first wins.",
                    Some(Player::Two) => "the second wins.",
                    None => "nobody has won.",
                })
            }
        }
    }
}
