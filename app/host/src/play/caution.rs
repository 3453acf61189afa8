//! Noticing that a round's Borg turn or income is about to be skipped or repeated.

use viewscreen_engine::{Action, Cause, Game, Mode, Order, Stage, Tracked};

use crate::assist::{have_borg_finished_round, is_free_play};

/// Why this order may be a slip. In Assist play nothing else keeps a round in order.
pub fn caution(game: &Game, order: &Order) -> Option<String> {
    let (state, round) = (game.state(), game.state().round());
    if state.config().mode != Mode::Assist || state.is_borg_turn() || state.stage() == Stage::Recharge {
        return None;
    }
    let have_borg_played = have_borg_finished_round(game);
    match order.action {
        // With the Borg alone, their turn is all that a round has.
        Action::BorgBuild(_) if have_borg_played && state.config().tracks(Tracked::Resources) => {
            Some(format!("The Borg have had their turn in round {round}, and income is still due."))
        }
        Action::Recharge(_) if is_income_last(game) => {
            Some("Income was the last thing entered. This pays it again.".to_owned())
        }
        Action::Recharge(_) if state.are_borg_in_play() && !have_borg_played && is_free_play(state) => {
            Some(format!("This ends round {round} without a Borg turn."))
        }
        Action::Recharge(_) if !is_free_play(state) => {
            Some(format!("This ends round {round} before its last turn."))
        }
        _ => None,
    }
}

fn is_income_last(game: &Game) -> bool {
    let mut steps = game.steps_in_effect().map(|(_, step)| step).skip_while(|it| it.cause == Cause::Camera);
    let Some(last) = steps.next() else { return false };
    // An action's first step is the earliest of those that paused before its last.
    let first = steps.take_while(|step| step.paused).last().unwrap_or(last);
    first.cause.order().is_some_and(|order| matches!(order.action, Action::Recharge(_)))
}
