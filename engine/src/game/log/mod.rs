//! The record in words.

mod describe;

use serde::Serialize;

use super::{Cause, Entry, Game, Onlooker};
use crate::chapters::Order;
use crate::state::{Change, NoteKind, State};
use crate::vocabulary::{FactionId, Rule, Sector, Side};

/// One fact, as the log shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Line {
    pub rule: Rule,
    pub kind: LineKind,
    pub text: String,
    pub who: Option<Side>,
    pub at: Option<Sector>,
    /// Which of the step's facts it tells.
    pub fact: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LineKind {
    /// Something changed on the table or a console.
    Change,
    Roll,
    Answer,
    Ruling,
    /// Reasoning, for "Why?".
    Trace,
    /// Something for the players to do with the pieces.
    Instruction,
}

impl Game {
    /// What the players did in an entry, counted from 0: "Klingons: Build a Ship at Kronos".
    pub fn headline(&self, entry: usize) -> String {
        self.entries().get(entry).map(|it| headline(it, &self.state_before(entry))).unwrap_or_default()
    }

    /// The computer's reason for an entry, if it gave that order.
    pub fn why(&self, entry: usize) -> Option<&str> {
        self.history.step(entry)?.why.as_deref()
    }

    /// What followed from an entry. Secret facts are left out until the game has ended.
    pub fn lines(&self, entry: usize) -> Vec<Line> {
        let onlooker = self.state().onlooker(None);
        self.entries()
            .get(entry)
            .map(|it| lines(it, &mut self.state_before(entry), onlooker))
            .unwrap_or_default()
    }

    /// What a seat may see of an entry and the table may not.
    pub fn secret_lines(&self, entry: usize, seat: FactionId) -> Vec<Line> {
        let (own, public) = (self.state().onlooker(Some(seat)), self.state().onlooker(None));
        let Some(told @ Entry::Step(step)) = self.entries().get(entry) else { return Vec::new() };
        if step.facts.iter().all(|fact| own.sees(fact) == public.sees(fact)) {
            return Vec::new();
        }
        let mut lines = lines(told, &mut self.state_before(entry), own);
        lines.retain(|line| step.facts.get(line.fact).is_some_and(|fact| !public.sees(fact)));
        lines
    }

    /// Visits every entry in order with its headline, its lines and the position after it.
    /// Much quicker than asking for each.
    pub fn narrate(&self, mut visit: impl FnMut(usize, String, Vec<Line>, &State)) {
        let (mut state, onlooker) = (State::default(), self.state().onlooker(None));
        for (index, entry) in self.entries().iter().enumerate() {
            let (headline, lines) = (headline(entry, &state), lines(entry, &mut state, onlooker));
            if matches!(entry, Entry::Undo | Entry::Redo | Entry::Rewind(_)) {
                state = self.state_after(index);
            }
            visit(index, headline, lines, &state);
        }
    }
}

fn headline(entry: &Entry, before: &State) -> String {
    let noted = |what: String, note: &str| if note.is_empty() { what } else { format!("{what}: {note}") };
    let step = match entry {
        Entry::Step(step) => step,
        Entry::Undo => return "Undo".to_owned(),
        Entry::Redo => return "Redo".to_owned(),
        Entry::Rewind(to) => return format!("Rewind to entry {}", to.saturating_add(1)),
        Entry::Remark { about: Some(it), text } => {
            return noted(format!("On entry {}", it.saturating_add(1)), text);
        }
        Entry::Remark { about: None, text } => return noted("Remark".to_owned(), text),
    };
    let told = |order: &Order| match order.is_for_table(before) {
        true => order.label(before),
        false => format!("{}: {}", before.side_name(order.by), order.label(before)),
    };
    let what = match &step.cause {
        Cause::Start => "The game begins".to_owned(),
        Cause::Order(order) => told(order),
        Cause::Overruled { order, refusal, note } => {
            noted(format!("{}, overruling {}", told(order), refusal.rule), note)
        }
        Cause::Answer => match step.facts.first().filter(|fact| !fact.secret).map(|fact| &fact.change) {
            Some(Change::Answered { who: Side::Player(who), .. }) => {
                format!("{}: Answer", before.side_name(*who))
            }
            Some(Change::Rolled { roller, .. }) => format!("{}: Roll", before.side_name(*roller)),
            Some(Change::Confirmed(_)) => "Check of the table".to_owned(),
            _ => "Answer".to_owned(),
        },
        Cause::Correction { .. } if step.facts.iter().any(|it| matches!(it.change, Change::Confirmed(_))) => {
            "Check of the table".to_owned()
        }
        Cause::Correction { note } => noted("Correction".to_owned(), note),
        Cause::Camera => "Seen by the camera".to_owned(),
        Cause::Abandon => "The action under way is dropped".to_owned(),
    };
    match step.seat {
        Some(seat) => format!("{what} (phone of the {})", before.side_name(seat)),
        None => what,
    }
}

/// Tells each fact on the position that it found, and leaves `state` after the entry.
fn lines(entry: &Entry, state: &mut State, onlooker: Onlooker) -> Vec<Line> {
    let Entry::Step(step) = entry else { return Vec::new() };
    let mut lines: Vec<Line> = Vec::new();
    for (index, fact) in step.facts.iter().enumerate() {
        if let Some(text) =
            describe::describe(state, &fact.change).filter(|_| onlooker.sees(fact) && fact.rule != Rule::TOLD)
        {
            let (who, at) = describe::subject(&fact.change);
            lines.push(Line { rule: fact.rule, kind: kind(&fact.change), text, who, at, fact: index });
        }
        state.apply(&fact.change);
    }
    lines
}

fn kind(change: &Change) -> LineKind {
    match change {
        Change::Rolled { .. } => LineKind::Roll,
        Change::Answered { .. } => LineKind::Answer,
        Change::Noted { kind: NoteKind::Ruling, .. } => LineKind::Ruling,
        Change::Noted { kind: NoteKind::Trace, .. } => LineKind::Trace,
        Change::Noted { kind: NoteKind::Instruction, .. } => LineKind::Instruction,
        _ => LineKind::Change,
    }
}
