//! Whatever answers questions without the players: the app's dice, a case's script, self-play.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::{Ask, Question};
use crate::state::{Answer, Origin, State};
use crate::vocabulary::Topic;

pub trait Oracle {
    /// An answer, or none to pause for the players.
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)>;
}

/// Answers nothing.
pub struct Silent;

impl Oracle for Silent {
    fn answer(&mut self, _: &State, _: &Question) -> Option<(Answer, Origin)> {
        None
    }
}

/// Rolls and draws whatever the game leaves to the app.
#[non_exhaustive]
pub struct Chance<R> {
    pub rng: R,
    /// Questions that take their default, as for "fight to the end".
    pub by_default: Vec<Topic>,
    /// Choices that are settled by lot, as for the Borg's ties.
    pub by_lot: Vec<Topic>,
    /// Whether dice wait for the players' word, even if they are the app's to roll.
    pub holds_dice: bool,
}

impl<R: Rng> Chance<R> {
    pub fn new(rng: R) -> Self {
        Self { rng, by_default: Vec::new(), by_lot: Vec::new(), holds_dice: false }
    }

    /// A fair roll, draw or lot, whoever the game leaves it to.
    pub fn throw(&mut self, question: &Question) -> Option<Answer> {
        match &question.ask {
            Ask::Dice { die, count, .. } => {
                Some(Answer::Dice((0..*count).map(|_| self.rng.random_range(die.faces())).collect()))
            }
            Ask::Draw { from, .. } => from.choose(&mut self.rng).copied().map(Answer::Draw),
            Ask::Lot(choices) | Ask::Choice(choices) => {
                choices.choose(&mut self.rng).map(|it| Answer::Choice(it.key.clone()))
            }
            _ => None,
        }
    }
}

impl<R: Rng> Oracle for Chance<R> {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        let is_for_app = match &question.ask {
            Ask::Dice { .. } => !state.config.table_dice && !self.holds_dice,
            Ask::Draw { deck, .. } => !state.config.table_decks.contains(deck),
            Ask::Lot(_) => true,
            _ => self.by_lot.contains(&question.topic),
        };
        let thrown = is_for_app.then(|| self.throw(question)).flatten();
        let answer = thrown
            .or_else(|| question.default_answer().filter(|_| self.by_default.contains(&question.topic)));
        Some((answer?, Origin::App))
    }
}
