//! The obvious next step, for the big button.

use viewscreen_engine::{
    Action, Activate, Answer, Ask, EndPhase, EndTurn, Fight, Game, Order, Phase, Stage, State, Tracked,
    Waiting,
};

use super::Table;
use crate::assist::{have_borg_finished_round, is_borg_turn_under_way, is_packed};
use crate::settings::Settings;
use crate::window::Deed;
use crate::window::assist::tools;

#[derive(Clone)]
pub(crate) struct NextStep {
    pub(crate) label: String,
    pub(crate) deed: Deed,
}

pub(super) struct Steps {
    main: Option<NextStep>,
    other: Option<NextStep>,
}

impl NextStep {
    fn new(label: &str, deed: Deed) -> Self {
        Self { label: label.to_owned(), deed }
    }

    fn play(state: &State, order: Order) -> Self {
        Self { label: order.label(state), deed: Deed::Play(order) }
    }
}

impl Steps {
    pub(super) fn of(game: &Game) -> Self {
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
                Ask::Choice(_) | Ask::Number { .. }
                    if game.fight().is_some() && Fight::routine_topics().contains(&question.topic) =>
                {
                    only("Fight to the end", Deed::FightToTheEnd)
                }
                _ => Self { main: None, other: None },
            },
            (None, _) if state.is_borg_turn() || is_borg_turn_under_way(game) => {
                let order = next_borg_order(game);
                let is_over = order.as_ref().is_none_or(|it| matches!(it.action, Action::EndTurn(_)));
                let whole = (!is_over).then(|| NextStep::new("Run the whole Borg turn", Deed::RunBorgTurn));
                Self { main: order.map(play), other: whole }
            }
            (None, _) if tools::is_free_play(state) => {
                let mut steps =
                    tools::table_steps(state).map(|(label, it)| NextStep::new(label, Deed::Play(it)));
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

    pub(super) fn orders(&self) -> impl Iterator<Item = Order> {
        let deeds = self.main.iter().chain(&self.other).map(|step| &step.deed);
        deeds.filter_map(|deed| if let Deed::Play(order) = deed { Some(order.clone()) } else { None })
    }
}

/// The next order of a Borg turn, taking the Cubes as they come.
pub(super) fn next_borg_order(game: &Game) -> Option<Order> {
    let state = game.state();
    let first_cube =
        || Some(Order::new(state.acting_player(), Activate { cube: state.waiting_cubes().next()? }));
    match state.is_borg_turn() {
        true => state.next_table_order().or_else(first_cube),
        false => first_cube().filter(|_| is_borg_turn_under_way(game)),
    }
}

impl Table {
    /// The big button's step, and the lesser one beside it.
    pub(crate) fn next_steps(&self, settings: &Settings) -> [Option<&NextStep>; 2] {
        let (main, other) = (self.now.steps.main.as_ref(), self.now.steps.other.as_ref());
        let is_whole_turn = other.is_some_and(|step| step.deed == Deed::RunBorgTurn);
        if is_whole_turn && settings.borg_turn_at_once { [other, main] } else { [main, other] }
    }

    pub(crate) fn next_step(&self, settings: &Settings) -> Option<NextStep> {
        self.next_steps(settings)[0].cloned()
    }
}
