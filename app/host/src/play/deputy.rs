//! Whatever the app answers by itself: its dice, and the questions put to the computer's seats.

use rand::SeedableRng;
use rand::rngs::StdRng;
use viewscreen_engine::{Answer, Ask, Chance, Deck, Oracle, Origin, Question, State};
use viewscreen_rival::Rival;

pub(crate) struct Deputy {
    pub(crate) chance: Chance<StdRng>,
    pub(crate) rival: Rival,
}

impl Deputy {
    pub(crate) fn new() -> Self {
        Self { chance: Chance::new(StdRng::from_rng(&mut rand::rng())), rival: Rival::default() }
    }

    /// The computer has no hands for dice and keeps its own cards. Discs and shared decks are drawn at the table.
    pub(crate) fn answer_for_computer(&mut self, state: &State, question: &Question) -> Option<Answer> {
        let skill = state.config().computer(question.who.player()?)?;
        match question.ask {
            Ask::Dice { .. } if self.chance.holds_dice => None,
            Ask::Dice { .. } | Ask::Draw { deck: Deck::Advancements | Deck::Agendas, .. } => {
                self.chance.throw(question)
            }
            _ => self.rival.answer(state, question, skill),
        }
    }
}

impl Oracle for Deputy {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        let own = self.answer_for_computer(state, question).map(|answer| (answer, Origin::App));
        own.or_else(|| self.chance.answer(state, question))
    }
}
