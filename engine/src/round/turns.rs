//! The Execution Stage: from phase to phase and turn to turn (6.2).

use serde::{Deserialize, Serialize};

use super::{Initiative, SetUp, turn_order};
use crate::cards::{self, Moment};
use crate::procedure::{Cx, Flow, Judged, Procedure, Timing, require};
use crate::{
    Action, Activate, BorgBuild, Change, FactionId, Mark, Order, Phase, Recharge, Rule, Sector, Side, Stage,
    State, TurnCard, Until, dominion, economy, movement,
};

/// Marks a round in which all players share one turn.
pub(super) const SIMULTANEOUS: &str = "simultaneous-turn";
/// Marks a player whose turn was put off after their Building Phase.
const HAS_BUILT: &str = "building-phase-over";

/// Ends the Building Phase (7.7).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndPhase {}

/// Ends the turn under way and begins the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndTurn {}

impl Procedure for EndPhase {
    fn timing(&self, _: &State, _: FactionId) -> Timing {
        Timing::Building
    }

    fn judge(&self, state: &State, by: FactionId) -> Judged {
        require!(
            state.phase_of(by) == Some(Phase::Building),
            "7.7",
            "The {} are not in their Building Phase.",
            state.side_name(by)
        );
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, by: FactionId) -> Flow {
        if is_building_apart(cx) {
            return end_turn(cx);
        }
        let side: Side = if let Stage::Turn(side, _) = cx.stage { side } else { by.into() };
        fire_for_turn(cx, Moment::BuildingPhaseEnds)?;
        cx.record("7.7", Change::StageReached(Stage::Turn(side, Phase::Command)))
    }

    fn label(&self, _: &State, _: FactionId) -> String {
        "Finish building".to_owned()
    }

    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        vec![Self {}]
    }
}

impl Procedure for EndTurn {
    fn timing(&self, state: &State, _: FactionId) -> Timing {
        if state.is_borg_turn() { Timing::Table } else { Timing::OwnTurn }
    }

    fn judge(&self, state: &State, _: FactionId) -> Judged {
        require!(matches!(state.stage, Stage::Turn(..)), "6.2", "No turn is under way.");
        if state.is_borg_turn() {
            require!(
                matches!(state.stage, Stage::Turn(_, Phase::Command)),
                "15.1",
                "The Borg have not built yet."
            );
            require!(
                state.waiting_cubes().next().is_none(),
                "15.2.4.1",
                "Every Cube must be Activated first."
            );
        }
        Ok(())
    }

    fn perform(&self, cx: &mut Cx<'_>, _: FactionId) -> Flow {
        end_turn(cx)
    }

    fn label(&self, state: &State, _: FactionId) -> String {
        if is_building_apart(state) { "Finish building" } else { "End the turn" }.to_owned()
    }

    fn candidates(_: &State, _: FactionId) -> Vec<Self> {
        vec![Self {}]
    }
}

/// In a Dominion War everyone builds before anyone Issues Commands.
fn is_building_apart(state: &State) -> bool {
    state.config.dominion_war
        && matches!(state.stage, Stage::Turn(_, Phase::Building))
        && !state.is_borg_turn()
}

impl State {
    /// The phase that a player is in, if it is their turn.
    pub fn phase_of(&self, faction: FactionId) -> Option<Phase> {
        let Stage::Turn(side, phase) = self.stage else { return None };
        let is_shared =
            || !self.is_borg_turn() && self.marked(Mark::new(Side::Independent, SIMULTANEOUS)) > 0;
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

    /// The step that the game itself takes next, when no player has anything to decide first.
    pub fn next_table_order(&self) -> Option<Order> {
        let waiting: Vec<Sector> = self.waiting_cubes().collect();
        let action: Action = match (self.stage, waiting.as_slice()) {
            (Stage::SetUp, _) => SetUp {}.into(),
            (Stage::Initiative, _) => Initiative {}.into(),
            (Stage::Recharge, _) => Recharge {}.into(),
            _ if !self.is_borg_turn() => return None,
            (Stage::Turn(_, Phase::Building), _) => BorgBuild {}.into(),
            (_, []) => EndTurn {}.into(),
            (_, [cube]) => Activate { cube: *cube }.into(),
            _ => return None,
        };
        Some(Order::new(self.acting_player(), action))
    }
}

fn fire_for_turn(cx: &mut Cx<'_>, moment: fn(FactionId) -> Moment) -> Flow {
    for_turn(cx, |cx, faction| cards::fire(cx, &moment(faction)))
}

/// Acts for the player whose turn it is or, in a shared turn, for each.
fn for_turn(cx: &mut Cx<'_>, act: impl Fn(&mut Cx<'_>, FactionId) -> Flow) -> Flow {
    let in_turn: Vec<FactionId> = cx.playing().filter(|&faction| cx.is_turn_of(faction)).collect();
    in_turn.into_iter().try_for_each(|faction| act(cx, faction))
}

/// Moves on to the next Game Round's Initiative Stage.
pub(crate) fn begin_round(cx: &mut Cx<'_>) -> Flow {
    cx.record("6", Change::RoundBegan { round: cx.round.saturating_add(1) })?;
    cx.record("6.1", Change::StageReached(Stage::Initiative))
}

/// Ends the turn under way, a player's or the Borg's, and begins the next or the Recharge Stage.
pub(crate) fn end_turn(cx: &mut Cx<'_>) -> Flow {
    if let Stage::Turn(_, Phase::Building) = cx.stage {
        fire_for_turn(cx, Moment::BuildingPhaseEnds)?;
    }
    if !is_building_apart(cx) {
        fire_for_turn(cx, Moment::TurnEnds)?;
        for_turn(cx, dominion::offer_rebellions)?;
    }
    match cx.stage {
        Stage::Over => Ok(()),
        Stage::Turn(..) => cx.record("6.2", Change::TurnEnded).and_then(|()| begin_next(cx)),
        // In Assist play a turn can be taken outside the Execution Stage.
        _ => cx.record("6.2", Change::TurnEnded),
    }
}

pub(super) fn begin_next(cx: &mut Cx<'_>) -> Flow {
    if cx.config.dominion_war && (is_building_apart(cx) || cx.turn_cards.iter().all(|card| !card.played)) {
        return begin_next_building_phase(cx);
    }
    begin_next_turn(cx)
}

/// The Borg wait for the Command Phases, which go through the same Turn Order again.
fn begin_next_building_phase(cx: &mut Cx<'_>) -> Flow {
    while let Some(holder) = turn_order::play_next(cx)? {
        let has_built: Mark = Mark::new(holder, HAS_BUILT);
        if cx.marked(has_built) == 0 && holder.player().is_some_and(|it| cx.is_playing(it)) {
            return begin_building(cx, holder);
        }
        cx.unmark("6.2", has_built)?;
    }
    let cards: Vec<TurnCard> = cx.turn_cards.iter().map(|&card| TurnCard { played: false, ..card }).collect();
    turn_order::set(cx, "Execution Stage".into(), cards)?;
    begin_next_turn(cx)
}

fn begin_next_turn(cx: &mut Cx<'_>) -> Flow {
    match turn_order::play_next(cx)? {
        Some(holder) => begin_turn(cx, holder),
        None => cx.record("6.3", Change::StageReached(Stage::Recharge)),
    }
}

fn begin_turn(cx: &mut Cx<'_>, holder: Side) -> Flow {
    let has_built: Mark = Mark::new(holder, HAS_BUILT);
    let builds_apart: bool = cx.config.dominion_war && holder.player().is_some_and(|it| cx.is_playing(it));
    if builds_apart || cx.marked(has_built) > 0 {
        cx.unmark("6.2", has_built)?;
        return cx.record("6.2.2", Change::StageReached(Stage::Turn(holder, Phase::Command)));
    }
    begin_building(cx, holder)
}

fn begin_building(cx: &mut Cx<'_>, holder: Side) -> Flow {
    cx.record("6.2.1", Change::StageReached(Stage::Turn(holder, Phase::Building)))?;
    for_turn(cx, dominion::draw_for_turn)?;
    fire_for_turn(cx, Moment::TurnBegins)
}

/// Swaps two players' Turn Order cards. If `one` is taking their turn, `other` begins theirs at once.
pub(crate) fn swap_turn_cards(cx: &mut Cx<'_>, rule: Rule, one: FactionId, other: FactionId) -> Flow {
    let is_mid_turn: bool = cx.is_turn_of(one);
    let mut cards: Vec<TurnCard> = cx.turn_cards.clone();
    let own = cards.iter().rposition(|card| card.holder == one.into() && card.played == is_mid_turn);
    let theirs = cards.iter().position(|card| card.holder == other.into() && !card.played);
    let Some((own, theirs)) = own.zip(theirs) else { return Ok(()) };
    (cards[own].holder, cards[theirs].holder) = (other.into(), one.into());
    turn_order::set(cx, rule, cards)?;
    if is_mid_turn {
        cx.mark(rule, Mark::new(one, HAS_BUILT), Until::RoundEnds)?;
        cx.record(rule, Change::TurnEnded)?;
        if is_building_apart(cx) { begin_building(cx, other.into())? } else { begin_turn(cx, other.into())? }
    }
    Ok(())
}

/// What follows every action by itself.
pub(crate) fn tidy_up(cx: &mut Cx<'_>) -> Flow {
    movement::remove_abandoned_lanes(cx)?;
    dominion::settle_homes(cx)?;
    economy::enforce_limits(cx)
}
