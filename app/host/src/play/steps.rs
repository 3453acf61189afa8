//! The obvious next step, for the big button.

use serde::Serialize;
use viewscreen_engine::{
    Action, Activate, Answer, Ask, BorgBuild, Cause, EndPhase, EndTurn, Entry, Fight, Game, Order, Phase,
    Recharge, Stage, State, Topic, Tracked, Waiting,
};

use super::{caution, unrolled_attack};
use crate::assist::{have_borg_finished_round, is_borg_turn_under_way, is_free_play, is_packed};
use crate::deed::Deed;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NextStep {
    pub label: String,
    pub deed: Deed,
    /// Why it may be a slip.
    pub caution: Option<String>,
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Steps {
    main: Option<NextStep>,
    other: Option<NextStep>,
}

impl NextStep {
    fn new(label: &str, deed: Deed) -> Self {
        Self { label: label.to_owned(), deed, caution: None }
    }

    /// The Borg turn comes before income, and the two keep their places on the screen whichever is due.
    pub fn place_in_round(&self) -> Option<u8> {
        match &self.deed {
            Deed::Play(Order { action: Action::BorgBuild(_), .. }) => Some(0),
            Deed::Play(Order { action: Action::Recharge(_), .. }) => Some(1),
            _ => None,
        }
    }

    fn play(state: &State, order: Order) -> Self {
        Self::new(&order.label(state), Deed::Play(order))
    }
}

impl Steps {
    pub fn of(game: &Game) -> Self {
        let state = game.state();
        let only = |label: &str, deed: Deed| Self { main: Some(NextStep::new(label, deed)), other: None };
        let play = |order: Order| NextStep::play(state, order);
        match (game.waiting(), state.stage()) {
            _ if is_packed(state) => Self { main: None, other: None },
            (Some(Waiting::Diverged), _) => only("Go on from here", Deed::Abandon),
            (Some(Waiting::Question(question)), _) => match &question.ask {
                Ask::Place(ghost) => {
                    only("Lay it as shown", Deed::Answer(Answer::Place(ghost.suggestion.clone())))
                }
                Ask::Choice(choices) if question.topic == Topic::Tallies => {
                    let pay = choices.first().map(|it| Deed::Answer(Answer::Choice(it.key.clone())));
                    Self { main: pay.map(|deed| NextStep::new("Pay the income", deed)), other: None }
                }
                Ask::Choice(_) | Ask::Number { .. }
                    if game.fight().is_some() && Fight::routine_topics().contains(&question.topic) =>
                {
                    only("Fight to the end", Deed::FightToTheEnd)
                }
                Ask::Dice { .. } if !state.config().table_dice && unrolled_attack(game).is_some() => Self {
                    main: Some(NextStep::new("Roll", Deed::LeaveToChance)),
                    other: game.fight().map(|_| NextStep::new("Fight to the end", Deed::FightToTheEnd)),
                },
                _ => Self { main: None, other: None },
            },
            (None, _) if is_computers_move(game) && (is_taken_back(game) || !is_persons_turn(state)) => {
                only("Let the computer go on", Deed::LetComputerPlay)
            }
            (None, _) if state.is_borg_turn() || is_borg_turn_under_way(game) => {
                let order = next_borg_order(game);
                let is_over = order.as_ref().is_none_or(|it| matches!(it.action, Action::EndTurn(_)));
                let whole = (!is_over && state.has_map())
                    .then(|| NextStep::new("Run the whole Borg turn", Deed::RunBorgTurn));
                Self { main: order.map(play), other: whole }
            }
            (None, _) if is_free_play(state) => {
                let mut steps = table_steps(state).map(|(label, order)| NextStep {
                    caution: caution(game, &order),
                    ..NextStep::new(label, Deed::Play(order))
                });
                match (steps.next(), steps.next()) {
                    (borg, Some(income))
                        if have_borg_finished_round(game) && state.config().tracks(Tracked::Resources) =>
                    {
                        Self { main: Some(income), other: borg }
                    }
                    (main, other) => Self { main, other },
                }
            }
            (None, Stage::Turn(side, phase)) => {
                let end_turn = side.player().map(|by| play(Order::new(by, EndTurn {})));
                match phase {
                    Phase::Building => Self {
                        main: side.player().map(|by| play(Order::new(by, EndPhase {}))),
                        other: end_turn.filter(|_| !state.config().dominion_war),
                    },
                    Phase::Command => Self { main: end_turn, other: None },
                }
            }
            (None, _) => Self { main: state.next_table_order().map(play), other: None },
        }
    }

    /// The big button's step, and the lesser one beside it.
    pub fn ranked(&self, borg_turn_at_once: bool) -> [Option<&NextStep>; 2] {
        let (main, other) = (self.main.as_ref(), self.other.as_ref());
        let is_whole_turn = other.is_some_and(|step| step.deed == Deed::RunBorgTurn);
        if is_whole_turn && borg_turn_at_once { [other, main] } else { [main, other] }
    }

    /// Whether either button gives this order.
    pub fn includes(&self, order: &Order) -> bool {
        self.orders().any(|it| it.action == order.action)
    }

    pub fn orders(&self) -> impl Iterator<Item = Order> {
        let deeds = self.main.iter().chain(&self.other).map(|step| &step.deed);
        deeds.filter_map(|deed| if let Deed::Play(order) = deed { Some(order.clone()) } else { None })
    }
}

/// Whether the next order is the computer's to give. In a turn that it shares with a person, it may have none.
pub(crate) fn is_computers_move(game: &Game) -> bool {
    let state = game.state();
    let in_turn = || state.players().iter().map(|it| it.faction).filter(|&it| state.is_turn_of(it));
    game.waiting().is_none() && in_turn().any(|it| state.config().computer(it).is_some())
}

fn is_persons_turn(state: &State) -> bool {
    state.playing().any(|it| state.is_turn_of(it) && state.config().computer(it).is_none())
}

/// Then the computer waits, or it would make its move again at once.
pub(crate) fn is_taken_back(game: &Game) -> bool {
    let last = game.entries().iter().rfind(|it| match it {
        Entry::Step(step) => !matches!(step.cause, Cause::Correction { .. } | Cause::Camera),
        other => !matches!(other, Entry::Remark { .. }),
    });
    last.is_some_and(|it| !matches!(it, Entry::Step(_)))
}

/// The next order of a Borg turn, taking the Cubes as they come.
pub(crate) fn next_borg_order(game: &Game) -> Option<Order> {
    let state = game.state();
    let first_cube =
        || Some(Order::new(state.acting_player(), Activate { cube: state.waiting_cubes().next()? }));
    match state.is_borg_turn() {
        true => state.next_table_order().or_else(first_cube),
        false => first_cube().filter(|_| is_borg_turn_under_way(game)),
    }
}

/// The steps of a round that the app takes in Assist play, with their labels.
pub fn table_steps(state: &State) -> impl Iterator<Item = (&'static str, Order)> {
    let by = state.acting_player();
    let borg = state.are_borg_in_play().then(|| ("Borg turn", Order::new(by, BorgBuild {})));
    borg.into_iter().chain([("Income", Order::new(by, Recharge {}))])
}
