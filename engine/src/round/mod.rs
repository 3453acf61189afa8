//! Set-up, Initiative and the order of turns (5, 6).
#![allow(unused, clippy::all)]

use serde::{Deserialize, Serialize};

use crate::cards::Hooks;
use crate::pending::pending;
use crate::procedure::{Cx, Flow, Judged, require};
use crate::*;

/// Lays out the start of the game (5).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetUp {}

/// The Initiative Stage (6.1).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Initiative {}

/// Ends the Building Phase (7.7).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndPhase {}

/// Ends the turn under way and begins the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndTurn {}

/// The dice tray: a roll that only goes on the record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RollDice {
    #[serde(default = "crate::one")]
    pub count: u16,
}

pending!(SetUp, Initiative, EndPhase, EndTurn, RollDice);

/// Moves on to the next Game Round's Initiative Stage.
pub(crate) fn begin_round(cx: &mut Cx<'_>) -> Flow {
    cx.record("6", Change::RoundBegan { round: cx.round.saturating_add(1) })?;
    cx.record("6.1", Change::StageReached(Stage::Initiative))
}

/// Ends the turn under way, a player's or the Borg's, and begins the next or the Recharge Stage.
pub(crate) fn end_turn(cx: &mut Cx<'_>) -> Flow {
    Ok(())
}

/// Gives a side one more turn, after all the others this round.
pub(crate) fn add_last_turn(cx: &mut Cx<'_>, rule: Rule, holder: Side) -> Flow {
    Ok(())
}

/// Swaps two players' Turn Order cards; if `one` is taking their turn, it ends and `other` begins theirs.
pub(crate) fn swap_turn_cards(cx: &mut Cx<'_>, rule: Rule, one: FactionId, other: FactionId) -> Flow {
    Ok(())
}

/// The players still playing, in Turn Order, after asking for any that is needed and unknown (6.1.3.1).
pub(crate) fn disclose_turn_order(cx: &mut Cx<'_>) -> Flow<Vec<FactionId>> {
    Ok(cx.turn_order().into_iter().filter(|&it| cx.is_playing(it)).collect())
}

impl State {
    /// Whether a player has made First Contact with anyone (4).
    pub fn has_first_contact(&self, faction: FactionId) -> bool {
        false
    }

    /// Whether two players' Home Systems are Connected.
    pub fn have_contact(&self, one: FactionId, other: FactionId) -> bool {
        self.home(one)
            .zip(self.home(other))
            .is_some_and(|(one, other)| self.are_connected(one.into(), other.into()))
    }
}

/// What follows every action by itself.
pub(crate) fn tidy_up(cx: &mut Cx<'_>) -> Flow {
    movement::remove_abandoned_lanes(cx)?;
    economy::enforce_limits(cx)
}
pub(crate) const MOST_PLAYERS: usize = 8;
