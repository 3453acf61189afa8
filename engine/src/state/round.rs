//! Where the game stands within a Game Round.

use serde::{Deserialize, Serialize};

use super::{Change, State};
use crate::vocabulary::{CardId, FactionId, MarkName, Side, SystemId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    SetUp,
    Initiative,
    /// A turn of the Execution Stage. `Side::Player` of an Assimilated player is a Borg turn.
    Turn(Side, Phase),
    Recharge,
    Over,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Building,
    #[default]
    Command,
}

/// A Turn Order card. The state keeps them in playing order, as far as that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnCard {
    pub holder: Side,
    /// None while it is a secret kept on the physical card.
    pub number: Option<u8>,
    pub revealed: bool,
    /// Whether its turn has begun.
    pub played: bool,
}

/// Something to remember for a while: a once-a-turn ability used, a token on a System, a copied card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub owner: Side,
    pub name: MarkName,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub system: Option<SystemId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<CardId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rival: Option<FactionId>,
}

impl Mark {
    pub fn new(owner: impl Into<Side>, name: &str) -> Self {
        Self { owner: owner.into(), name: name.into(), system: None, card: None, rival: None }
    }

    /// Whether it stands for a piece on the table.
    pub(crate) fn is_token(self) -> bool {
        self.name.as_str().ends_with("token")
    }

    pub(crate) fn on_system(self, system: SystemId) -> Self {
        Self { system: Some(system), ..self }
    }

    pub(crate) fn on_card(self, card: CardId) -> Self {
        Self { card: Some(card), ..self }
    }

    pub(crate) fn on_rival(self, rival: FactionId) -> Self {
        Self { rival: Some(rival), ..self }
    }
}

/// When a mark lapses by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Until {
    TurnEnds,
    RoundEnds,
    Removed,
}

impl State {
    /// Counted from 1; 0 during set-up.
    pub fn round(&self) -> u16 {
        self.round
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn is_turn_of(&self, faction: FactionId) -> bool {
        self.phase_of(faction).is_some()
    }

    /// Whether the Borg are taking a turn, by themselves or through an Assimilated player.
    pub fn is_borg_turn(&self) -> bool {
        matches!(self.stage, Stage::Turn(side, _) if side.player().is_none_or(|it| !self.is_playing(it)))
    }

    /// The Turn Order cards that everyone has seen, in order.
    pub fn revealed_turn_cards(&self) -> impl Iterator<Item = &TurnCard> {
        self.turn_cards.iter().filter(|card| card.revealed)
    }

    /// What makes the app forget the Turn Order cards that it dealt and has not shown, and ask who is next.
    pub(crate) fn forgetting_turn_order(&self) -> Option<Change> {
        let (seen, mut unseen): (Vec<TurnCard>, Vec<TurnCard>) =
            self.turn_cards.iter().partition(|card| card.revealed);
        unseen.iter().find(|card| card.number.is_some())?;
        unseen.sort_by_key(|card| card.holder);
        let (played, last): (Vec<TurnCard>, Vec<TurnCard>) = seen.iter().partition(|card| card.played);
        let unknown = unseen.into_iter().map(|card| TurnCard { number: None, ..card });
        Some(Change::TurnCardsSet(played.into_iter().chain(unknown).chain(last).collect()))
    }

    /// Everyone who sat down: in Turn Order as far as it is known, then in seating order.
    pub(crate) fn turn_order(&self) -> Vec<FactionId> {
        let mut order: Vec<FactionId> = self.players.iter().map(|player| player.faction).collect();
        let place =
            |faction: &FactionId| self.turn_cards.iter().position(|card| card.holder == (*faction).into());
        order.sort_by_key(|faction| place(faction).unwrap_or(usize::MAX));
        order
    }

    /// How many times the mark has been made.
    pub fn marked(&self, mark: Mark) -> u16 {
        self.marks.get(&mark).map_or(0, |(count, _)| *count)
    }

    pub fn marks(&self) -> impl Iterator<Item = (Mark, u16)> {
        self.marks.iter().map(|(mark, (count, _))| (*mark, *count))
    }

    /// The phase that a player is in, if it is their turn.
    pub fn phase_of(&self, faction: FactionId) -> Option<Phase> {
        let Stage::Turn(side, phase) = self.stage else { return None };
        let is_shared = || !self.is_borg_turn() && self.marked(shared_turn()) > 0;
        (side == faction.into() || is_shared()).then_some(phase)
    }

    /// The player whose turn it is or, between turns, the first one still playing.
    pub fn acting_player(&self) -> FactionId {
        match self.stage {
            Stage::Turn(Side::Player(faction), _) => faction,
            _ => self
                .playing()
                .chain(self.players.iter().map(|player| player.faction))
                .next()
                .unwrap_or_default(),
        }
    }
}

/// Marks a round in which all players share one turn.
pub(crate) fn shared_turn() -> Mark {
    Mark::new(Side::Independent, "simultaneous-turn")
}
