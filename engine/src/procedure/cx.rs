//! The context that a procedure runs in.
//!
//! A procedure is an ordinary function. Each answer re-runs it from the start of its action against
//! the *tape* of facts already stored: stored answers are given back, and each fact that it records
//! must match the next on the tape. Past the tape's end it makes new facts until it needs a player.

use std::any::Any;
use std::iter::Peekable;
use std::ops::Deref;
use std::slice::Iter;

use super::{Ask, Oracle, Question};
use crate::state::{Answer, Change, Counter, Fact, NoteKind, Origin, State};
use crate::vocabulary::{FactionId, Rule, Side, Topic, Tracked, words};

/// An action that makes this many facts is stopped, so that no position can hang the game.
const MOST_FACTS: usize = 20_000;

/// Why a procedure has not run to its end.
#[derive(Debug)]
pub(crate) enum Pause {
    /// With what the procedure was in the midst of, such as a Combat, if it has something to show.
    Asking(Box<Question>, Option<Box<dyn Any>>),
    /// The stored facts are not what the rules now give.
    Diverged,
    /// A card has ended the turn or the game; whoever owns that turn catches this.
    CutShort,
}

pub(crate) type Flow<T = ()> = Result<T, Pause>;

pub(crate) struct Cx<'a> {
    state: State,
    /// The game's own position, while `state` is a stage.
    offstage: Option<State>,
    tape: Peekable<Iter<'a, Fact>>,
    /// The players' answer to the question that the tape ends on.
    offered: Option<Answer>,
    oracle: &'a mut dyn Oracle,
    new_facts: Vec<Fact>,
    /// Each player's Commands in all as the action began, to tell when one has been lost.
    pub(crate) commands_at_start: Vec<(FactionId, u16)>,
}

impl Deref for Cx<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl<'a> Cx<'a> {
    pub(crate) fn new(
        state: State,
        tape: &'a [Fact],
        offered: Option<Answer>,
        oracle: &'a mut dyn Oracle,
    ) -> Self {
        let commands_at_start = state.command_totals();
        let mut cx = Self {
            state,
            offstage: None,
            tape: tape.iter().peekable(),
            offered,
            oracle,
            new_facts: Vec::new(),
            commands_at_start,
        };
        cx.take_interjections();
        cx
    }

    /// The new facts, and whether the whole tape was reproduced.
    pub(crate) fn finish(mut self) -> (Vec<Fact>, bool) {
        self.skip_stored_notes();
        let is_reproduced = self.tape.peek().is_none();
        (self.new_facts, is_reproduced)
    }

    pub(crate) fn into_state(self) -> State {
        self.state
    }

    /// Runs `act` on a position of its own. What happens to its pieces stays there, and off the record.
    pub(crate) fn on_stage<T>(&mut self, stage: State, act: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.offstage = Some(std::mem::replace(&mut self.state, stage));
        let flow = act(self);
        if let Some(game) = self.offstage.take() {
            self.state = game;
        }
        flow
    }

    fn apply(&mut self, change: &Change) {
        self.state.apply(change);
        self.offstage.iter_mut().for_each(|game| game.apply(change));
    }

    pub(crate) fn record(&mut self, rule: impl Into<Rule>, change: Change) -> Flow {
        self.record_fact(Fact::new(rule, change))
    }

    pub(crate) fn record_secret(&mut self, rule: impl Into<Rule>, change: Change) -> Flow {
        self.record_fact(Fact { secret: true, ..Fact::new(rule, change) })
    }

    /// Explains an outcome or its arithmetic in the log.
    pub(crate) fn note(&mut self, rule: impl Into<Rule>, text: impl Into<String>) -> Flow {
        self.record(rule, Change::Noted { kind: NoteKind::Ruling, text: text.into() })
    }

    /// Adds a step of reasoning, for "Why?".
    pub(crate) fn trace(&mut self, rule: impl Into<Rule>, text: impl Into<String>) -> Flow {
        self.record(rule, Change::Noted { kind: NoteKind::Trace, text: text.into() })
    }

    /// Tells the players what to do with the pieces.
    pub(crate) fn instruct(&mut self, rule: impl Into<Rule>, text: impl Into<String>) -> Flow {
        self.record(rule, Change::Noted { kind: NoteKind::Instruction, text: text.into() })
    }

    fn record_fact(&mut self, mut fact: Fact) -> Flow {
        match (&self.offstage, &mut fact.change) {
            // A stage's places have names such as "the planet".
            (Some(_), Change::Noted { text, .. }) => *text = words::capitalised(text),
            (Some(game), change) if !outlasts_stage(game, change) => {
                self.state.apply(change);
                return Ok(());
            }
            _ => {}
        }
        // Notes are matched loosely, so that rewording one does not strand a paused game.
        let is_note = is_note(&fact);
        if !is_note {
            self.skip_stored_notes();
        }
        match self.tape.peek() {
            None => return self.append(fact),
            Some(stored) if is_note && !self::is_note(stored) => return Ok(()),
            Some(stored) if is_note || stored.change == fact.change => self.replay(),
            Some(_) => return Err(Pause::Diverged),
        }
        Ok(())
    }

    fn append(&mut self, fact: Fact) -> Flow {
        self.check_consulted(fact.rule)?;
        if self.new_facts.len() >= MOST_FACTS {
            return Err(Pause::Diverged);
        }
        self.apply(&fact.change);
        self.new_facts.push(fact);
        Ok(())
    }

    /// Pauses if the procedure has read a value that is stale or untracked.
    fn check_consulted(&mut self, rule: Rule) -> Flow {
        let values = self.state.take_consulted();
        if values.is_empty() {
            return Ok(());
        }
        let names: Vec<String> = values.iter().map(|&value| self.value_name(value)).collect();
        let question = Question {
            who: Side::Independent,
            topic: Topic::Check,
            rule,
            prompt: format!("Check {}.", words::list(&names)),
            at: values.iter().find_map(|value| value.sector()),
            card: None,
            with: None,
            secret: false,
            to_hit: None,
            ask: Ask::Check(values),
        };
        Err(Pause::Asking(Box::new(question), None))
    }

    fn replay(&mut self) {
        if let Some(fact) = self.tape.next() {
            self.state.take_consulted();
            self.apply(&fact.change);
        }
        self.take_interjections();
    }

    /// A correction takes effect straight after the fact before it, so that all later code sees it.
    fn take_interjections(&mut self) {
        while let Some(fact) = self.tape.next_if(|fact| fact.interjected) {
            self.apply(&fact.change);
        }
    }

    fn skip_stored_notes(&mut self) {
        while self.tape.peek().is_some_and(|fact| is_note(fact)) {
            self.replay();
        }
    }

    /// The stored answer, the one just given, or the oracle's; failing those, a pause.
    pub(super) fn ask(&mut self, question: Question, automatic: Option<Answer>) -> Flow<Answer> {
        self.skip_stored_notes();
        if let Some(stored) = self.tape.peek() {
            let answer = stored_answer(&stored.change, &question).ok_or(Pause::Diverged)?;
            self.replay();
            return Ok(answer);
        }
        self.check_consulted(question.rule)?;
        let given = (self.offered.take().map(|answer| (answer, Origin::Table)))
            .or(automatic.map(|answer| (answer, Origin::App)))
            .or_else(|| self.state.peek(|state| self.oracle.answer(state, &question)));
        let Some((answer, origin)) = given.filter(|(answer, _)| question.check(answer).is_ok()) else {
            return Err(Pause::Asking(Box::new(question), None));
        };
        let change = self.answered(&question, &answer, origin);
        self.append(Fact { secret: question.secret, ..Fact::new(question.rule, change) })?;
        Ok(answer)
    }

    fn answered(&self, question: &Question, answer: &Answer, origin: Origin) -> Change {
        let (who, topic, prompt) = (question.who, question.topic, &question.prompt);
        let reply = match (&question.ask, answer) {
            (&Ask::Dice { die, count, .. }, _) => {
                let faces = if let Answer::Dice(faces) = answer { faces.clone() } else { Vec::new() };
                let hits = if let Answer::Hits(hits) = answer { Some(*hits) } else { None };
                return Change::Rolled {
                    roller: who,
                    topic,
                    die,
                    count,
                    faces,
                    hits,
                    to_hit: question.to_hit,
                    origin,
                    said: prompt.clone(),
                };
            }
            (Ask::Choice(choices) | Ask::Lot(choices), Answer::Choice(key)) => {
                choices.iter().find(|choice| choice.key == *key).map_or(key, |choice| &choice.label).clone()
            }
            (Ask::Draw { deck, .. }, Answer::Draw(name)) => self.drawn_name(*deck, *name),
            (_, Answer::Number(number)) => number.to_string(),
            (_, Answer::Text(text)) => text.clone(),
            _ => "Done".to_owned(),
        };
        Change::Answered { who, topic, answer: answer.clone(), origin, said: format!("{prompt} {reply}") }
    }
}

/// Whether a change is to the consoles or the decks, which a stage shares with the game.
fn outlasts_stage(game: &State, change: &Change) -> bool {
    use Change::*;
    match change {
        Counted { counter: Counter::Commands, .. } => game.config.tracks(Tracked::TurnOrder),
        Marked { mark, .. } => mark.system.is_none(),
        Gained { .. } | Spent { .. } | Counted { .. } | CardHeld { .. } => true,
        AgreementHeld(_) | AgreementReturned { .. } => true,
        Drew { .. } | PutUnderneath { .. } | MixedIn { .. } | Reshuffled { .. } => true,
        _ => false,
    }
}

fn is_note(fact: &Fact) -> bool {
    matches!(fact.change, Change::Noted { .. })
}

fn stored_answer(stored: &Change, question: &Question) -> Option<Answer> {
    let (who, topic, answer) = match stored {
        Change::Answered { who, topic, answer, .. } => (*who, *topic, answer.clone()),
        Change::Rolled { roller, topic, hits: Some(hits), .. } => (*roller, *topic, Answer::Hits(*hits)),
        Change::Rolled { roller, topic, faces, .. } => (*roller, *topic, Answer::Dice(faces.clone())),
        _ => return None,
    };
    (who == question.who && topic == question.topic && question.check(&answer).is_ok()).then_some(answer)
}
