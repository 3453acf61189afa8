//! Putting the table's answers ahead of the app's dice.

use std::collections::BTreeSet;

use viewscreen_engine::{Answer, LaneId, Oracle, Origin, Question, State, SystemId, Topic};

use super::answers::{Inquiry, Reply, is_for_table};
use super::memory::SpotMemory;
use super::pairing::Pairing;
use super::review::Review;
use super::seen::{Seen, Spot};

/// All that the mirror knows, apart from the position, which changes as an action runs.
#[derive(Clone, Copy)]
pub(super) struct Witness<'a> {
    pub(super) seen: &'a Seen,
    pub(super) memory: &'a SpotMemory,
    pub(super) sighted: &'a BTreeSet<SystemId>,
    pub(super) action: usize,
}

impl Witness<'_> {
    pub(super) fn inquire<T>(
        &self,
        state: &State,
        question: &Question,
        ask: impl FnOnce(&Inquiry<'_>) -> T,
    ) -> T {
        let Self { seen, memory, sighted, action } = *self;
        let review =
            Review { state, seen, pairing: &Pairing::of(state, seen), memory, sighted, is_first_look: false };
        ask(&Inquiry { review, question, action })
    }

    pub(super) fn reply(&self, state: &State, question: &Question) -> Option<Reply> {
        is_for_table(question).then(|| self.inquire(state, question, |inquiry| inquiry.reply())).flatten()
    }
}

/// Answers from the table for as long as it can, so that a whole exploration is one entry.
pub(super) struct Answering<'a> {
    pub(super) witness: Witness<'a>,
    pub(super) others: &'a mut dyn Oracle,
    pub(super) answered: Vec<(Spot, Topic)>,
    /// A lane that must be given its real length before the action goes on.
    pub(super) resized: Option<(LaneId, u8)>,
}

impl Oracle for Answering<'_> {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        if self.resized.is_some() {
            let is_overruled_already = question.topic == Topic::LaneClash;
            return is_overruled_already.then(|| (Answer::Choice("overrule".to_owned()), Origin::Table));
        }
        let (answer, spot) = match self.witness.reply(state, question) {
            Some(Reply::Answer(answer, spot)) => (answer, spot),
            Some(Reply::Resized(answer, spot, id, sectors)) => {
                self.resized = Some((id, sectors));
                (answer, spot)
            }
            Some(Reply::Objection(_)) => return None,
            None => return self.others.answer(state, question),
        };
        if self.answered.contains(&(spot, question.topic)) {
            return None;
        }
        self.answered.push((spot, question.topic));
        Some((answer, Origin::Table))
    }
}

/// Holds back a roll or a draw whose outcome lies on the table already, for the mirror to enter.
pub(super) struct Deferring<'a> {
    pub(super) witness: Option<Witness<'a>>,
    pub(super) others: &'a mut dyn Oracle,
}

impl Oracle for Deferring<'_> {
    fn answer(&mut self, state: &State, question: &Question) -> Option<(Answer, Origin)> {
        if self.witness.and_then(|witness| witness.reply(state, question)).is_some() {
            None
        } else {
            self.others.answer(state, question)
        }
    }
}
