//! What a group agrees on: the rules, the boxes, the table, and how much the app does.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Area, FactionId, Rules, SetId, Sizes, is_default};

pub const MOST_PLAYERS: usize = 8;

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
    /// Whether the players would rather keep no map. [`Config::has_map`] says whether there is one.
    #[serde(skip_serializing_if = "is_default")]
    pub mapless: bool,
    /// The seats that are given to the computer. [`Config::computer`] says whether it can play them.
    #[serde(skip_serializing_if = "is_default")]
    pub computers: BTreeMap<FactionId, Skill>,
    /// A house rule: the Borg's discs and Exploration cards stay out until a player has six Resource Nodes.
    #[serde(skip_serializing_if = "is_default")]
    pub late_borg: bool,
}

impl Config {
    /// Whether the app keeps a map. A Referee and a Dominion War always do.
    pub fn has_map(&self) -> bool {
        !self.mapless || self.mode == Mode::Referee || self.dominion_war
    }

    /// Whether the app knows all that a player would: the map, the consoles and whose turn it is.
    pub fn suits_computers(&self) -> bool {
        let all = [Tracked::Resources, Tracked::Advancements, Tracked::TurnOrder];
        self.has_map() && all.into_iter().all(|it| self.tracks(it))
    }

    /// How well the computer plays this seat, if it does.
    pub fn computer(&self, faction: FactionId) -> Option<Skill> {
        self.computers.get(&faction).copied().filter(|_| self.suits_computers())
    }

    /// A Referee tracks everything. With no map, players take their turns without the app.
    pub fn tracks(&self, tracked: Tracked) -> bool {
        let is_open = self.has_map() || tracked != Tracked::TurnOrder;
        self.mode == Mode::Referee || (is_open && !self.untracked.contains(&tracked))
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

/// How well the computer plays a seat.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "kebab-case")]
pub enum Skill {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Deck {
    #[strum(to_string = "System discs")]
    Discs,
    #[strum(to_string = "Gamma Quadrant discs")]
    GammaDiscs,
    #[strum(to_string = "Exploration cards")]
    Exploration,
    #[strum(to_string = "Borg Command cards")]
    Borg,
    #[strum(to_string = "Borg Tech cards")]
    Tech,
    /// Any Faction's Advancement deck: the cards that nobody holds.
    #[strum(to_string = "Advancements")]
    Advancements,
    #[strum(to_string = "Agendas")]
    Agendas,
    /// At the table, Turn Order stays on the cards and the app asks who is next.
    #[strum(to_string = "Turn Order cards")]
    TurnOrder,
}

impl Deck {
    pub const ALL: [Self; 8] = [
        Self::Discs,
        Self::GammaDiscs,
        Self::Exploration,
        Self::Borg,
        Self::Tech,
        Self::Advancements,
        Self::Agendas,
        Self::TurnOrder,
    ];

    pub fn holds_discs(self) -> bool {
        matches!(self, Self::Discs | Self::GammaDiscs)
    }
}

/// What a group can leave on the table, untracked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum Tracked {
    Resources,
    Advancements,
    TurnOrder,
}
