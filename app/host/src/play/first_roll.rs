//! Odds come before the first roll. A check can change the sides, so the app's dice wait until they have been shown.

use viewscreen_engine::{Action, Answer, Ask, Change, Effort, Game, Mode, Odds, Order, Topic};

use super::calculator::is_attack;
use crate::deed::Deed;

/// The attack under way, if nothing has yet been rolled for it or paid to sway it.
pub(crate) fn unrolled_attack(game: &Game) -> Option<&Order> {
    let sways = |change: &Change| {
        matches!(change, Change::Rolled { .. } | Change::Answered { topic: Topic::HegemonyBonus, .. })
    };
    let mut steps = game.steps_in_effect().take_while(|(_, step)| step.paused);
    let has_begun = steps.any(|(_, step)| step.facts.iter().any(|fact| sways(&fact.change)));
    game.order_under_way().filter(|order| is_attack(order) && !has_begun)
}

/// Whether a deed could lead to an attack's first roll before its odds have been on the screen.
pub(crate) fn comes_before_odds(game: &Game, deed: &Deed) -> bool {
    let is_assist = game.state().config().mode == Mode::Assist;
    match deed {
        // A Referee's orders bear their odds, unless they are refused.
        Deed::Play(order) | Deed::AcceptGrounds(_, order) => is_assist && is_attack(order),
        Deed::Overrule(order, _) => is_attack(order),
        Deed::LeaveToChance | Deed::FightToTheEnd => false,
        // Until there is a Fight, an answer can change who is in it.
        Deed::Answer(answer) if *answer != Answer::Confirm => {
            let is_combat = unrolled_attack(game).is_some_and(|it| !matches!(it.action, Action::Hegemony(_)));
            is_assist && is_combat && game.fight().is_none()
        }
        _ => unrolled_attack(game).is_some_and(|it| game.state().config().computer(it.by).is_none()),
    }
}

/// The odds of the Combat under way, or of an attack that is about to be rolled.
pub(crate) fn present_odds(game: &Game) -> Option<Odds> {
    match (game.fight(), &game.question()?.ask) {
        (Some(fight), _) => fight.odds(game.state(), Effort::Quick),
        (None, Ask::Check(_)) => None,
        (None, _) => game.state().odds_within(unrolled_attack(game)?, Effort::Quick),
    }
}
