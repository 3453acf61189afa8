//! What a group agrees on: the rules, the boxes, the table, and how much the app does.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Area, Deck, Rules, SetId, Sizes, Tracked};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Config {
    pub rules: Rules,
    pub mode: Mode,
    /// The sets whose discs and Exploration cards stay in their box.
    pub sets_left_out: BTreeSet<SetId>,
    pub borg: BorgLevel,
    pub start: StartingLevel,
    /// With none, the map has no edge.
    pub area: Option<Area>,
    pub sizes: Sizes,
    /// Whether players roll real dice and enter them.
    pub table_dice: bool,
    /// The decks that players draw from themselves. The app draws from the others.
    pub table_decks: BTreeSet<Deck>,
    /// What the players keep on their consoles without telling the app.
    pub untracked: BTreeSet<Tracked>,
    pub gamma_quadrant: bool,
    pub dominion_war: bool,
}

impl Config {
    /// A Referee tracks everything.
    pub fn tracks(&self, tracked: Tracked) -> bool {
        self.mode == Mode::Referee || !self.untracked.contains(&tracked)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Players enter every action, in turn.
    #[default]
    Referee,
    /// Players just play. Any procedure can start out of turn.
    Assist,
}

/// 5.3.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum BorgLevel {
    NoBorg,
    SomeBorg,
    MinorProbe,
    #[default]
    MajorProbe,
    DeltaQuadrantConnection,
}

impl BorgLevel {
    pub const ALL: [Self; 5] =
        [Self::NoBorg, Self::SomeBorg, Self::MinorProbe, Self::MajorProbe, Self::DeltaQuadrantConnection];
}

/// 5.8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum StartingLevel {
    #[default]
    HumbleBeginnings,
    MediumGame,
    QuickGame,
}

impl StartingLevel {
    pub const ALL: [Self; 3] = [Self::HumbleBeginnings, Self::MediumGame, Self::QuickGame];
}
