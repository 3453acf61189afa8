//! Adding to a game: orders, answers and corrections.

use super::run::Run;
use super::{Cause, Game, PlayError, Step, Waiting};
use crate::chapters::Order;
use crate::procedure::{Ask, Oracle, Verdict};
use crate::state::{Answer, Change, Fact};
use crate::vocabulary::{FactionId, Rule};

impl Game {
    /// Judges an order and, if it is legal, carries it out as far as `oracle` can answer.
    pub fn play(&mut self, order: Order, oracle: &mut dyn Oracle) -> Result<(), PlayError> {
        self.check_idle()?;
        match self.state.judge(&order) {
            Verdict::Legal => self.start(Cause::Order(order), oracle),
            Verdict::Illegal(refusal) => Err(refusal.into()),
            Verdict::Depends { on, .. } => Err(PlayError::Depends(on)),
        }
    }

    /// Plays an order of the computer's, and keeps its reason with it.
    pub fn play_because(
        &mut self,
        order: Order,
        why: String,
        oracle: &mut dyn Oracle,
    ) -> Result<(), PlayError> {
        self.why = Some(why);
        let played = self.play(order, oracle);
        self.why = None;
        played
    }

    /// Carries out an order whatever the judge says. The record keeps any refusal, and the note.
    pub fn overrule(&mut self, order: Order, note: &str, oracle: &mut dyn Oracle) -> Result<(), PlayError> {
        self.check_idle()?;
        let cause = match self.state.judge(&order) {
            Verdict::Illegal(refusal) | Verdict::Depends { likely: Some(refusal), .. } => {
                Cause::Overruled { order, refusal, note: note.to_owned() }
            }
            _ => Cause::Order(order),
        };
        self.start(cause, oracle)
    }

    pub fn answer(&mut self, answer: Answer, oracle: &mut dyn Oracle) -> Result<(), PlayError> {
        let question = self.question().ok_or(PlayError::NoQuestion)?;
        question.check(&answer).map_err(PlayError::BadAnswer)?;
        match (&question.ask, &answer) {
            (Ask::Check(values), _) => {
                let confirmed = Change::Confirmed(values.clone());
                return self.interject(Cause::Answer, question.rule, vec![confirmed], oracle);
            }
            (Ask::Draw { deck, .. }, Answer::Draw(name)) => {
                self.state.check_draw(*deck, *name).map_err(PlayError::BadAnswer)?
            }
            _ => {}
        }
        self.resume(Cause::Answer, Vec::new(), Some(answer), oracle);
        Ok(())
    }

    /// Lets `oracle` answer the open question, if it now can.
    pub fn go_on(&mut self, oracle: &mut dyn Oracle) -> Result<(), PlayError> {
        self.question().ok_or(PlayError::NoQuestion)?;
        self.resume(Cause::Answer, Vec::new(), None, oracle);
        Ok(())
    }

    /// Changes anything, at any moment. An action under way goes on from the corrected position.
    pub fn correct(
        &mut self,
        changes: Vec<Change>,
        note: &str,
        oracle: &mut dyn Oracle,
    ) -> Result<(), PlayError> {
        self.interject(Cause::Correction { note: note.to_owned() }, Rule::CORRECTION, changes, oracle)
    }

    /// A correction that comes from the camera.
    pub fn observe(&mut self, changes: Vec<Change>, oracle: &mut dyn Oracle) -> Result<(), PlayError> {
        self.interject(Cause::Camera, Rule::CAMERA, changes, oracle)
    }

    /// Drops the action under way and goes on from the present position.
    pub fn abandon(&mut self) -> Result<(), PlayError> {
        self.waiting.take().ok_or(PlayError::NothingTo("abandon"))?;
        self.fight = None;
        self.enter(Cause::Abandon, Vec::new(), false);
        Ok(())
    }

    /// Says whose the steps from now on are.
    pub fn attribute_to(&mut self, seat: Option<FactionId>) {
        self.seat = seat;
    }

    fn enter(&mut self, cause: Cause, facts: Vec<Fact>, paused: bool) {
        let seat = self.seat.filter(|_| cause != Cause::Camera);
        let why = cause.order().and_then(|_| self.why.take());
        self.fold(Step { cause, facts, paused, seat, why });
    }

    pub(super) fn check_idle(&self) -> Result<(), PlayError> {
        if self.waiting.is_some() { Err(PlayError::Busy) } else { Ok(()) }
    }

    fn start(&mut self, cause: Cause, oracle: &mut dyn Oracle) -> Result<(), PlayError> {
        let order = cause.order().ok_or(PlayError::NothingTo("do"))?;
        let run = Run::of(order, self.state.clone(), &[], None, oracle);
        self.conclude(cause, Vec::new(), run);
        Ok(())
    }

    fn interject(
        &mut self,
        cause: Cause,
        rule: Rule,
        changes: Vec<Change>,
        oracle: &mut dyn Oracle,
    ) -> Result<(), PlayError> {
        self.state.check_corrections(&changes).map_err(PlayError::BadCorrection)?;
        let facts: Vec<Fact> =
            changes.into_iter().map(|it| Fact { interjected: true, ..Fact::new(rule, it) }).collect();
        match self.waiting {
            Some(Waiting::Question(_)) => self.resume(cause, facts, None, oracle),
            _ => self.enter(cause, facts, self.waiting.is_some()),
        }
        Ok(())
    }

    fn resume(
        &mut self,
        cause: Cause,
        interjected: Vec<Fact>,
        answer: Option<Answer>,
        oracle: &mut dyn Oracle,
    ) {
        let run = self.rerun(&interjected, answer, oracle);
        if !(interjected.is_empty() && run.facts.is_empty() && run.waiting == self.waiting) {
            self.conclude(cause, interjected, run);
        }
    }

    fn conclude(&mut self, cause: Cause, mut facts: Vec<Fact>, run: Run) {
        facts.extend(run.facts);
        self.enter(cause, facts, run.waiting.is_some());
        (self.waiting, self.fight) = (run.waiting, run.fight);
    }

    /// Runs the action under way again from its start.
    pub(super) fn rerun(&self, interjected: &[Fact], answer: Option<Answer>, oracle: &mut dyn Oracle) -> Run {
        let mut steps: Vec<(usize, &Step)> =
            self.steps_in_effect().take_while(|(_, step)| step.paused).collect();
        steps.reverse();
        let Some((first, order)) =
            steps.first().and_then(|(index, step)| Some((*index, step.cause.order()?)))
        else {
            return Run::diverged();
        };
        let tape: Vec<Fact> =
            steps.iter().flat_map(|(_, step)| &step.facts).chain(interjected).cloned().collect();
        Run::of(order, self.history.state_after(self.history.parent(first)), &tape, answer, oracle)
    }
}
