//! Whole games played by a seeded bot, checking invariants on the way.

mod bot;
mod invariants;
mod preferences;

use std::collections::BTreeSet;

pub use bot::Bot;

use crate::chapters::Order;
use crate::game::{Entry, Game, NewGame, NewGameError, Waiting};
use crate::procedure::Oracle;
use crate::state::{Change, Holding, Stage, Victory};
use crate::vocabulary::CardId;

/// A game that has not ended by then counts as unfinished.
const MOST_ROUNDS: u16 = 80;
const MOST_ACTIONS: usize = 40_000;

#[derive(Debug)]
#[non_exhaustive]
pub struct Played {
    pub game: Game,
    pub actions: usize,
    /// The first dead end or broken invariant. The game stops there.
    pub violation: Option<String>,
}

/// Whatever takes every seat of a game, and answers all that it asks.
pub trait Players: Oracle + Sized {
    /// The next order, with its reason if it has one. None at a dead end.
    fn next_order(&mut self, game: &Game) -> Option<(Order, Option<String>)>;

    /// Plays a game to its end, or to the cap on rounds.
    fn play_out(&mut self, game: Game) -> Played {
        let mut played = Played { game, actions: 0, violation: None };
        let goes_on =
            |it: &Played| it.game.state().stage != Stage::Over && it.game.state().round <= MOST_ROUNDS;
        while played.violation.is_none() && goes_on(&played) {
            played.actions += 1;
            played.violation = match played.actions {
                MOST_ACTIONS => Some("a turn never ends".to_owned()),
                _ => self.take_action(&mut played.game).err(),
            };
        }
        played
    }

    /// Takes one action, answering all that it asks, and checks the position.
    fn take_action(&mut self, game: &mut Game) -> Result<(), String> {
        let (order, why) = self.next_order(game).ok_or("dead end: no action is legal")?;
        let entry = game.entries().len();
        let played = match why {
            Some(why) => game.play_because(order.clone(), why, self),
            None => game.play(order.clone(), self),
        };
        let checked = match (played, game.waiting()) {
            (Err(error), _) => return Err(format!("{order:?} was offered and then refused: {error}")),
            (_, Some(Waiting::Question(question))) => Err(format!("no answer fits {question:?}")),
            (_, Some(Waiting::Diverged)) => Err("the action never ends".to_owned()),
            (_, None) => invariants::check(game),
        };
        checked.map_err(|fault| format!("entry {}, {}: {fault}", entry + 1, game.headline(entry)))
    }
}

impl Players for Bot {
    fn next_order(&mut self, game: &Game) -> Option<(Order, Option<String>)> {
        Some((self.order(game.state())?, None))
    }
}

impl Bot {
    /// Plays a new game to its end, or to the cap on rounds.
    pub fn play(&mut self, new: NewGame) -> Result<Played, NewGameError> {
        Ok(self.play_out(Game::new(new)?))
    }

    /// Takes one action, answering all that it asks, and checks the position.
    pub fn step(&mut self, game: &mut Game) -> Result<(), String> {
        self.take_action(game)
    }
}

impl Played {
    fn changes(&self) -> impl DoubleEndedIterator<Item = &Change> {
        let steps = self
            .game
            .entries()
            .iter()
            .filter_map(|entry| if let Entry::Step(step) = entry { Some(step) } else { None });
        steps.flat_map(|step| &step.facts).map(|fact| &fact.change)
    }

    pub fn victory(&self) -> Option<Victory> {
        self.changes().rev().find_map(|change| {
            if let Change::GameEnded { victory, .. } = change { Some(*victory) } else { None }
        })
    }

    /// The cards that were drawn, completed or Commissioned, and the players' Special Rules.
    pub fn cards_reached(&self) -> BTreeSet<CardId> {
        let state = self.game.state();
        let reached = |change: &Change| match *change {
            Change::Drew { deck, name } if !deck.holds_discs() => Some(name.card()),
            Change::CardHeld { card, holding: Some(Holding::Ready | Holding::Secret), .. } => Some(card),
            Change::ShipsPlaced { group, .. } | Change::ShipsMoved { to: group, .. } => {
                Some(state.fleet_card(group)?.id)
            }
            _ => None,
        };
        let special = state.players.iter().flat_map(|player| state.catalogue.special_rules(player.faction));
        self.changes().filter_map(reached).chain(special.map(|card| card.id)).collect()
    }
}
