//! The true position, as Referee's facts move it on.

use crate::state::{Answer, Change, Fact, NoteKind, State};
use crate::vocabulary::{FactionId, Sector, Topic};

#[derive(Clone)]
pub(super) struct Truth<'a> {
    pub(super) state: State,
    /// Those still to come.
    pub(super) facts: &'a [Fact],
    pub(super) activated: Option<Sector>,
    /// The Cube whose move it is.
    pub(super) mover: Option<Sector>,
    /// Those that Collective Efficiency has called on.
    pub(super) called: Vec<Sector>,
}

pub(super) fn note_of(fact: &Fact, wanted: NoteKind) -> Option<&str> {
    match &fact.change {
        Change::Noted { kind, text } if *kind == wanted => Some(text),
        _ => None,
    }
}

/// Whether it tells the players where a move leaves a Cube.
pub(super) fn ends_move(fact: &Fact) -> bool {
    let is_move = |text: &str| text.starts_with("Move the Cube") || text.starts_with("Leave the Cube");
    fact.rule.as_str() != "15.2.4" && note_of(fact, NoteKind::Instruction).is_some_and(is_move)
}

/// Whether it begins a battle, a card, a move or the like.
fn begins_something(fact: &Fact) -> bool {
    let rule = fact.rule.as_str();
    let is_plan = |text: &str| {
        ["15.3.2", "15.3.1.1", "15.2.2", "15.2.4.1"].contains(&rule) || text.starts_with("Cubes move")
    };
    note_of(fact, NoteKind::Trace).is_some_and(is_plan)
        || (note_of(fact, NoteKind::Ruling).is_some() && ["15.2.3", "15.4.1", "15.3.7"].contains(&rule))
        || matches!(
            fact.change,
            Change::TurnEnded | Change::Answered { topic: Topic::BorgCommand | Topic::BorgHand, .. }
        )
}

impl<'a> Truth<'a> {
    pub(super) fn new(state: &State, facts: &'a [Fact]) -> Self {
        Self { state: state.clone(), facts, activated: None, mover: None, called: Vec::new() }
    }

    fn step(&mut self) -> Option<&'a Fact> {
        let fact = self.facts.split_off_first()?;
        match fact.change {
            Change::CubeActivated { at } => (self.activated, self.mover) = (Some(at), Some(at)),
            Change::CubeMoved { from, to } => {
                let known = self.activated.iter_mut().chain(&mut self.mover).chain(&mut self.called);
                known.filter(|it| **it == from).for_each(|it| *it = to);
            }
            _ => {}
        }
        if let Some(text) = note_of(fact, NoteKind::Trace).filter(|it| it.starts_with("The card also moves"))
        {
            self.mover =
                self.state.cubes().find(|&it| text.ends_with(&format!("{}.", self.state.cube_name(it))));
        }
        self.state.apply(&fact.change);
        Some(fact)
    }

    /// Goes on to just after the next such fact.
    #[track_caller]
    pub(super) fn pass(&mut self, wanted: impl Fn(&Fact) -> bool) -> &'a Fact {
        std::iter::from_fn(|| self.step()).find(|it| wanted(it)).expect("Referee did no such thing")
    }

    /// Lets whatever has just happened run its course.
    pub(super) fn settle(&mut self) {
        while self.facts.first().is_some_and(|it| !begins_something(it)) {
            self.step();
        }
    }

    /// Referee's next answer on a topic, and the question as it was put.
    pub(super) fn next_answer(&mut self, wanted: Topic) -> (Answer, &'a str) {
        let is_wanted = |fact: &Fact| matches!(fact.change, Change::Answered { topic, .. } | Change::Rolled { topic, .. } if topic == wanted);
        match &self.pass(is_wanted).change {
            Change::Rolled { faces, said, .. } => (Answer::Dice(faces.clone()), said),
            Change::Answered { answer, said, .. } => (answer.clone(), said),
            _ => unreachable!(),
        }
    }

    /// Whether a player's Ships leave a Sector before the next Combat Round, and if so whether to Warp.
    pub(super) fn departure(&self, owner: FactionId, at: Sector) -> Option<bool> {
        let mut is_parting_shot = false;
        for fact in self.facts.iter().take_while(|it| !begins_something(it)) {
            is_parting_shot |=
                note_of(fact, NoteKind::Ruling).is_some_and(|it| it.ends_with("attack once more."));
            match fact.change {
                Change::Rolled { topic: Topic::HitRoll, .. } if !is_parting_shot => break,
                Change::ShipsMoved { from, to, .. } if to.at != from.at || to.is_at_warp() => {
                    if (from.owner, from.at) == (owner, at) && fact.rule.as_str() != "9.5.1" {
                        return Some(to.is_at_warp());
                    }
                    is_parting_shot &= from.owner == owner;
                }
                _ => {}
            }
        }
        None
    }
}
