//! Choices that several players make at once on their own devices, and that are then shown together.
//!
//! The rules ask one player at a time. Playing ahead on a copy finds each player's question, and once all have
//! answered, the answers are given in the rules' order. One that no longer fits, as a tied bid does not
//! (6.1.1.2), is asked for again in the open.

use std::collections::BTreeSet;

use serde::Serialize;
use viewscreen_engine::{Answer, Ask, Chance, Choice, FactionId, Game, PlayError, Question, Topic};

/// More than eight players' lanes and discs take.
const MOST_ANSWERS_AHEAD: usize = 64;

/// What everyone may know of the players' own devices.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Privacy {
    /// The seats that have one.
    pub on_phones: BTreeSet<FactionId>,
    /// While answers are being sealed, those who have yet to give one.
    pub awaited: Vec<FactionId>,
    /// The sealed answers of the last action, once they have been opened.
    pub opened: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SealedChoice {
    pub player: FactionId,
    pub question: Question,
    pub answer: Option<Answer>,
}

#[derive(Default)]
pub(crate) struct Sealing {
    on_phones: BTreeSet<FactionId>,
    is_wanted: bool,
    /// In the order in which the rules ask.
    choices: Vec<SealedChoice>,
    phase: Phase,
    /// Whether somebody with no device takes part in this action, so that all of it is in the open.
    is_in_the_open: bool,
    opened: Option<String>,
    /// How many entries the game had when the questions were found.
    entries_read: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Gathering,
    /// The table waits no longer.
    Closing,
    Open,
}

impl Sealing {
    /// Says whether that is news.
    pub(crate) fn seat_phones(&mut self, on_phones: BTreeSet<FactionId>, is_wanted: bool) -> bool {
        let is_news = (&on_phones, is_wanted) != (&self.on_phones, self.is_wanted);
        if is_news {
            (self.on_phones, self.is_wanted, self.entries_read) = (on_phones, is_wanted, 0);
            self.is_in_the_open = false;
        }
        is_news
    }

    pub(crate) fn privacy(&self) -> Privacy {
        let awaited = self.gathered().iter().filter(|it| it.answer.is_none()).map(|it| it.player).collect();
        Privacy { on_phones: self.on_phones.clone(), awaited, opened: self.opened.clone() }
    }

    pub(crate) fn is_gathering(&self) -> bool {
        !self.gathered().is_empty()
    }

    pub(crate) fn choice_of(&self, player: FactionId) -> Option<&SealedChoice> {
        self.gathered().iter().find(|it| it.player == player)
    }

    fn gathered(&self) -> &[SealedChoice] {
        if self.phase == Phase::Gathering { &self.choices } else { &[] }
    }

    /// A player may change their answer until the last is in.
    pub(crate) fn seal(&mut self, player: FactionId, answer: Answer) -> Result<(), PlayError> {
        let own = self.choices.iter_mut().find(|it| it.player == player && self.phase == Phase::Gathering);
        let own = own.ok_or(PlayError::NoQuestion)?;
        own.question.check(&answer).map_err(PlayError::BadAnswer)?;
        own.answer = Some(answer);
        Ok(())
    }

    pub(crate) fn stop_waiting(&mut self) {
        if self.is_gathering() {
            self.phase = Phase::Closing;
        }
    }

    /// For when play has left the action that they belong to.
    pub(crate) fn forget(&mut self) {
        (self.choices, self.phase, self.opened, self.entries_read) = (Vec::new(), Phase::Gathering, None, 0);
        self.is_in_the_open = false;
    }

    /// Follows the game. Gives the answers in words, at the moment when they are opened.
    pub(crate) fn keep_up(&mut self, game: &Game) -> Option<String> {
        if self.phase == Phase::Open && (self.choices.is_empty() || game.question().is_none()) {
            (self.choices, self.phase) = (Vec::new(), Phase::Gathering);
        }
        let is_new = std::mem::replace(&mut self.entries_read, game.entries().len()) != game.entries().len();
        if self.phase == Phase::Gathering && is_new {
            self.find_questions(game);
        }
        let are_all_in = self.is_gathering() && self.choices.iter().all(|it| it.answer.is_some());
        if !(are_all_in || self.phase == Phase::Closing) {
            return None;
        }
        (self.phase, self.opened) = (Phase::Open, self.in_words(game));
        self.opened.clone()
    }

    /// The opened answer to the open question, which is given out only once.
    pub(crate) fn take_due(&mut self, game: &Game) -> Option<(FactionId, Answer)> {
        let asked = game.question().filter(|_| self.phase == Phase::Open)?;
        let is_asked = |it: &SealedChoice| (it.question.who, it.question.topic) == (asked.who, asked.topic);
        let due = self.choices.drain(..=self.choices.iter().position(is_asked)?).next_back()?;
        Some((due.player, due.answer.filter(|answer| asked.check(answer).is_ok())?))
    }

    /// Anyone on the shared screen would answer knowing the others' answers, so all must have a phone.
    fn find_questions(&mut self, game: &Game) {
        let mut found = if self.is_wanted && self.on_phones.len() > 1 { ahead(game) } else { Vec::new() };
        self.is_in_the_open |= found.iter().any(|it| !self.on_phones.contains(&it.player));
        if found.len() < 2 || self.is_in_the_open {
            return self.stop_waiting();
        }
        for choice in &mut found {
            let earlier = self.choice_of(choice.player).and_then(|it| it.answer.clone());
            choice.answer = earlier.filter(|answer| choice.question.check(answer).is_ok());
        }
        self.choices = found;
    }

    fn in_words(&self, game: &Game) -> Option<String> {
        let told = |it: &SealedChoice| {
            let Answer::Choice(key) = it.answer.as_ref()? else { return None };
            let chosen = options(&it.question).iter().find(|option| option.key == *key)?;
            Some(format!("{}: {}", game.state().side_name(it.player), chosen.label))
        };
        let what = if self.choices.first()?.question.topic == Topic::Bid { "bids" } else { "choices" };
        let answers: Vec<String> = self.choices.iter().filter_map(told).collect();
        (!answers.is_empty()).then(|| format!("Sealed {what}. {}.", answers.join(". ")))
    }
}

fn options(question: &Question) -> &[Choice] {
    if let Ask::Choice(options) = &question.ask { options } else { &[] }
}

/// Bids, and the discs of a draft (5.8.2.2).
fn is_sealable(game: &Game, question: &Question) -> bool {
    let is_secret = !game.state().onlooker(None).sees_question(question);
    !options(question).is_empty()
        && (question.topic == Topic::Bid || (question.topic == Topic::Disc && is_secret))
}

/// The open question and the same one for each player after, if it is of a kind that is sealed.
fn ahead(game: &Game) -> Vec<SealedChoice> {
    let mut found: Vec<SealedChoice> = Vec::new();
    let Some(first) = game.question().filter(|it| is_sealable(game, it)) else { return found };
    let (mut copy, mut chance) = (game.clone(), Chance::new(rand::rng()));
    for _ in 0..MOST_ANSWERS_AHEAD {
        let Some(question) = copy.question().cloned() else { break };
        if let Some(player) = question.who.player().filter(|_| is_sealable(&copy, &question)) {
            // A smaller hand has been passed on, and would tell what its last holder took.
            let is_next_pass = first.topic == Topic::Disc && options(&question).len() != options(first).len();
            if is_next_pass || question.topic != first.topic || found.iter().any(|it| it.player == player) {
                break;
            }
            found.push(SealedChoice { player, question: question.clone(), answer: None });
        }
        let answer = question.default_answer().or_else(|| chance.throw(&question));
        if answer.is_none_or(|answer| copy.answer(answer, &mut chance).is_err()) {
            break;
        }
    }
    found
}
