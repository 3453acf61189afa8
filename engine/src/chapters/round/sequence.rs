//! From turn to turn and round to round (6, 6.2).

use super::turn_order;
use crate::chapters::cards::Moment;
use crate::chapters::{borg, cards, dominion, economy, movement};
use crate::procedure::{Cx, Flow};
use crate::state::{Change, Mark, Phase, Stage, State, TurnCard, Until};
use crate::vocabulary::{FactionId, Rule, Side};

/// Marks a player whose turn was put off after their Building Phase.
const HAS_BUILT: &str = "building-phase-over";

/// In a Dominion War everyone builds before anyone Issues Commands.
pub(super) fn is_building_apart(state: &State) -> bool {
    state.config.dominion_war
        && matches!(state.stage, Stage::Turn(_, Phase::Building))
        && !state.is_borg_turn()
}

pub(super) fn fire_for_turn(cx: &mut Cx<'_>, moment: fn(FactionId) -> Moment) -> Flow {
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
        Stage::Turn(side, _) => {
            turn_order::use_card_of(cx, side)?;
            cx.record("6.2", Change::TurnEnded)?;
            begin_next(cx)
        }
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
        let has_built = Mark::new(holder, HAS_BUILT);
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
    let has_built = Mark::new(holder, HAS_BUILT);
    let builds_apart = cx.config.dominion_war && holder.player().is_some_and(|it| cx.is_playing(it));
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
    let is_mid_turn = cx.is_turn_of(one);
    let mut cards = cx.turn_cards.clone();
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
    borg::clear_scene(cx)?;
    movement::remove_abandoned_lanes(cx)?;
    dominion::settle_homes(cx)?;
    economy::lift_denials(cx)?;
    super::late_borg::admit(cx)?;
    economy::enforce_limits(cx)
}
