//! Who acts for the Borg, how far they have escalated, and the end of their turn.

use super::deck;
use crate::chapters::round;
use crate::procedure::{Cx, Flow, Judged, Pause, require};
use crate::state::{BorgCounter, Change, Mark, Phase, Stage, State, Status, Until};
use crate::vocabulary::{FactionId, Mode, Rule, Side, Tracked};

/// Counts the Cubes that players have chosen this turn.
const CUBES_CHOSEN: &str = "borg-cubes-chosen";
/// The Borg have been given their extra Turn Order card this round.
const EXTRA_TURN: &str = "borg-extra-turn";

impl State {
    /// Whether Cubes attack both before and after their Command (15.5.1).
    pub(crate) fn borg_attack_twice(&self) -> bool {
        self.borg_counter(BorgCounter::Reshuffles) >= 1
    }

    /// Whether only Fleets block Cubes (15.5.2).
    pub(crate) fn takes_a_fleet(&self) -> bool {
        self.borg_counter(BorgCounter::Reshuffles) >= 2
    }

    /// The player who chooses the next Cube, rolls its dice and settles its ties (15.2.1).
    pub(crate) fn activating_player(&self) -> Option<FactionId> {
        driver(self).or_else(|| {
            let order: Vec<FactionId> =
                self.turn_order().into_iter().filter(|&it| self.is_playing(it)).collect();
            let chosen: usize = self.marked(Mark::new(Side::Borg, CUBES_CHOSEN)).into();
            order.get(chosen.checked_rem(order.len())?).copied()
        })
    }
}

fn assimilated_in(state: &State, faction: FactionId) -> Option<u16> {
    if let Status::Assimilated { round } = state.player(faction)?.status { Some(round) } else { None }
}

/// The Assimilated player who makes the Borg's choices (9.8.3.3).
pub(crate) fn controller(state: &State) -> Option<FactionId> {
    state.turn_order().into_iter().find(|&it| assimilated_in(state, it).is_some())
}

/// The first in Turn Order of those Assimilated before this Game Round (15.4.3.1).
pub(super) fn first_driver(state: &State) -> Option<FactionId> {
    state
        .turn_order()
        .into_iter()
        .find(|&it| assimilated_in(state, it).is_some_and(|round| round < state.round))
}

/// The Assimilated player who is playing this Borg turn (15.2.1.2).
pub(super) fn driver(state: &State) -> Option<FactionId> {
    match state.stage {
        Stage::Turn(Side::Player(faction), _) if assimilated_in(state, faction).is_some() => Some(faction),
        _ => first_driver(state),
    }
}

/// Whether a Borg turn is under way, in its place or, in Assist play, out of turn.
pub(super) fn is_under_way(state: &State) -> bool {
    state.is_borg_turn() || state.marked(Mark::new(Side::Borg, CUBES_CHOSEN)) > 0
}

pub(super) fn count_choice(cx: &mut Cx<'_>) -> Flow {
    cx.mark("15.2.1", Mark::new(Side::Borg, CUBES_CHOSEN), Until::TurnEnds)
}

/// In Referee play the Borg's steps keep to their own Phase.
pub(super) fn judge_phase(state: &State, phase: Phase) -> Judged {
    require!(state.stage != Stage::SetUp, "5", "The game has not been set up yet.");
    if state.config.mode == Mode::Assist {
        return Ok(());
    }
    require!(state.is_borg_turn(), "6.2", "It is not the Borg's turn.");
    let is_now = matches!(state.stage, Stage::Turn(_, now) if now == phase);
    match phase {
        Phase::Building => require!(is_now, "15.1", "The Borg have already built this turn."),
        Phase::Command => require!(is_now, "15.2.1", "The Borg build before any Cube is Activated."),
    }
    Ok(())
}

/// There is one card to give for this (6.1.2). Without that limit, enough Cubes would never let a round end.
pub(super) fn add_extra(cx: &mut Cx<'_>, rule: Rule) -> Flow {
    let given = Mark::new(Side::Borg, EXTRA_TURN);
    if cx.marked(given) > 0 && cx.config.tracks(Tracked::TurnOrder) {
        return cx.note(rule, "The Borg have already been given their extra turn this Game Round.");
    }
    cx.note(rule, "The Borg will take another turn at the end of this Game Round.")?;
    cx.mark(rule, given, Until::RoundEnds)?;
    round::add_last_turn(cx, rule, first_driver(cx).map_or(Side::Borg, Side::Player))
}

pub(super) fn announce_early_end(cx: &mut Cx<'_>, rule: Rule) -> Flow {
    cx.instruct(rule, "The Borg turn ends at once. Leave every Cube where it is.")
}

/// Follows a step of the turn: ends the turn if a card has cut it short or no Cube is waiting.
pub(super) fn conclude(cx: &mut Cx<'_>, step: Flow) -> Flow {
    match step {
        Ok(()) if cx.waiting_cubes().next().is_some() => Ok(()),
        Ok(()) | Err(Pause::CutShort) if cx.stage != Stage::Over => end(cx),
        other => other,
    }
}

pub(super) fn end(cx: &mut Cx<'_>) -> Flow {
    deck::discard(cx)?;
    if cx.is_borg_turn() { round::end_turn(cx) } else { cx.record("15.2.2", Change::TurnEnded) }
}
