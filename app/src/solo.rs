//! The solo game: how it was last set up, and how each one ended. The rules for it are ours.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use viewscreen_engine::{BorgLevel, FactionId, Mode, Seat, Side, Skill, Stage, State};

use crate::settings::Lineup;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Solo {
    pub(crate) faction: FactionId,
    pub(crate) rivals: Vec<FactionId>,
    pub(crate) skill: Skill,
    pub(crate) borg: BorgLevel,
    pub(crate) late_borg: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SoloResult {
    /// The game's file, which has at most one result.
    pub(crate) path: PathBuf,
    pub(crate) date: String,
    pub(crate) is_won: bool,
    pub(crate) rounds: u16,
    /// Who played whom, in words.
    pub(crate) match_up: String,
}

impl Default for Solo {
    fn default() -> Self {
        let rivals = ["klingon", "romulan"].map(FactionId::from).into();
        Self {
            faction: "federation".into(),
            rivals,
            skill: Skill::Normal,
            borg: BorgLevel::NoBorg,
            late_borg: true,
        }
    }
}

impl Solo {
    pub(crate) fn has_opponent(&self) -> bool {
        !self.rivals.is_empty() || self.borg != BorgLevel::NoBorg
    }

    /// On the group's table, with its boxes and house rules. Without a camera, only a Referee knows where the pieces are.
    pub(crate) fn lineup(&self, group: &Lineup, has_camera: bool) -> Lineup {
        let mut config = group.config.clone();
        config.mode = if has_camera { Mode::Assist } else { Mode::Referee };
        (config.borg, config.late_borg, config.dominion_war) = (self.borg, self.late_borg, false);
        config.computers = self.rivals.iter().map(|&rival| (rival, self.skill)).collect();
        config.untracked.clear();
        config.table_decks.remove(&viewscreen_engine::Deck::TurnOrder);
        let seats = [self.faction].into_iter().chain(self.rivals.iter().copied());
        Lineup {
            seats: seats.map(|faction| Seat { faction, name: String::new() }).collect(),
            config,
            wants_map: true,
        }
    }
}

/// The one player who is a person, if there is just one.
pub(crate) fn soloist(state: &State) -> Option<FactionId> {
    let mut people =
        state.players().iter().map(|it| it.faction).filter(|&it| state.config().computer(it).is_none());
    people.next().filter(|_| people.next().is_none())
}

impl SoloResult {
    /// None unless the game is a solo one, and over.
    pub(crate) fn of(state: &State, path: PathBuf, date: String) -> Option<Self> {
        let player = soloist(state).filter(|_| state.stage() == Stage::Over)?;
        let rivals =
            state.config().computers.iter().map(|(&it, skill)| format!("{} ({skill})", state.side_name(it)));
        let borg = (state.config().borg != BorgLevel::NoBorg).then(|| state.side_name(Side::Borg).to_owned());
        let match_up =
            format!("{} against {}", state.side_name(player), Vec::from_iter(rivals.chain(borg)).join(", "));
        Some(Self {
            path,
            date,
            is_won: state.winners().contains(&player.into()),
            rounds: state.round(),
            match_up,
        })
    }
}
