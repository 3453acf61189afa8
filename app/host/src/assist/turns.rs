//! What the record says about the course of a round that nobody enters turn by turn.

use viewscreen_engine::{Action, Card, Change, Game, Holding, Mode, Stage, State, Step, Tracked};

fn is_borg_step(step: &Step) -> bool {
    step.cause.order().is_some_and(|order| matches!(order.action, Action::BorgBuild(_) | Action::Activate(_)))
}

fn begins_round(step: &Step) -> bool {
    step.facts.iter().any(|fact| matches!(fact.change, Change::RoundBegan { .. }))
}

fn ends_turn(step: &Step) -> bool {
    step.facts.iter().any(|fact| fact.change == Change::TurnEnded)
}

/// Whether players go on to take turns after it.
pub(super) fn hands_over(step: &Step) -> bool {
    let is_later_round = |change: &Change| matches!(change, Change::RoundBegan { round } if *round > 1);
    ends_turn(step) || step.facts.iter().any(|fact| is_later_round(&fact.change))
}

/// Whether, in Assist play, the Borg have begun a turn and have Cubes left to Activate.
pub fn is_borg_turn_under_way(game: &Game) -> bool {
    let steps = game.steps_in_effect().map(|(_, step)| step);
    let mut this_turn = steps.take_while(|step| !begins_round(step) && !ends_turn(step));
    let state = game.state();
    let is_assisted = state.config().mode == Mode::Assist && state.stage() != Stage::Over;
    is_assisted && state.waiting_cubes().next().is_some() && this_turn.any(is_borg_step)
}

/// Whether the Borg have had this round's turn, and no card has given them another.
pub(crate) fn have_borg_finished_round(game: &Game) -> bool {
    let adds_turn = |step: &Step| {
        step.facts.iter().any(|fact| matches!(fact.change, Change::TurnCardsSet(_)) && !fact.interjected)
    };
    let builds = |step: &Step| step.cause.order().is_some_and(|it| matches!(it.action, Action::BorgBuild(_)));
    let steps = game.steps_in_effect().map(|(_, step)| step);
    steps.take_while(|step| !begins_round(step) && !adds_turn(step)).any(builds)
}

/// What must have happened, unentered, for a Borg turn or income to begin now.
pub(super) fn moving_on(game: &Game, is_borg_turn: bool) -> Vec<Change> {
    let (state, mut changes): (&State, Vec<Change>) = (game.state(), Vec::new());
    if is_borg_turn_under_way(game) && !state.is_borg_turn() {
        changes.push(Change::TurnEnded);
    }
    // The Borg take one turn a round, which counts the rounds for a group that enters nothing else.
    if is_borg_turn && !state.config().tracks(Tracked::TurnOrder) && have_borg_finished_round(game) {
        changes.push(Change::RoundBegan { round: state.round().saturating_add(1) });
        changes.extend(state.borg_turn_tech().filter_map(|card| refreshed(state, card)));
    }
    changes
}

/// 6.3.3.1.
fn refreshed(state: &State, card: &Card) -> Option<Change> {
    let player = state.holder(card.id)?;
    let ready = Change::CardHeld { player, card: card.id, holding: Some(Holding::Ready) };
    (state.holding(player, card.id) == Some(Holding::Exhausted)).then_some(ready)
}

/// Whether the players take their turns without telling the app whose it is.
pub fn is_free_play(state: &State) -> bool {
    !state.config().tracks(Tracked::TurnOrder) && !matches!(state.stage(), Stage::SetUp | Stage::Over)
}

/// Whether nothing but set-up has been entered.
pub fn is_unplayed(game: &Game) -> bool {
    let mut orders = game.steps_in_effect().filter_map(|(_, step)| step.cause.order());
    game.state().round() <= 1 && orders.all(|order| matches!(order.action, Action::SetUp(_)))
}
