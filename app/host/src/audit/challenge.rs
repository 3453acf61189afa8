//! Judging a past entry again, under the game's rules and under the other rulebook.

use viewscreen_engine::{
    Answer, Ask, Audience, Change, Fact, Game, Line, Oracle, Order, Origin, PlayError, Question, Rulebook,
    Rules, Side, Silent, State, Step, Topic,
};

use super::{Ruling, are_secrets_out, step_at, step_before};

/// A replay that needs more confirmations than this is left unfinished.
const MOST_CHECKS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    /// The entry that began the action.
    pub entry: usize,
    pub order: Order,
    pub label: String,
    /// Under the game's rules, then under the other book.
    pub opinions: [Opinion; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Opinion {
    pub book: String,
    pub ruling: Ruling,
    /// None for an action that is illegal, or that was never entered.
    pub replay: Option<Replay>,
}

/// The action carried out again with the dice, draws and choices on record.
#[derive(Clone, Debug, PartialEq)]
pub enum Replay {
    Same,
    Differs(Vec<Line>),
    /// It goes this far, then asks something that the record does not answer.
    Unfinished(Vec<Line>, String),
}

impl Replay {
    pub fn in_words(&self) -> String {
        match self {
            Self::Same => "With the same dice and choices, the outcome is the one on record.".to_owned(),
            Self::Differs(_) => "With the same dice and choices, the outcome differs:".to_owned(),
            Self::Unfinished(_, prompt) => format!("The record does not answer “{prompt}” Up to there:"),
        }
    }

    pub fn lines(&self) -> &[Line] {
        match self {
            Self::Same => &[],
            Self::Differs(lines) | Self::Unfinished(lines, _) => lines,
        }
    }
}

/// The entry that began the action of which `entry` is part.
pub fn start_of_action(game: &Game, entry: usize) -> Option<usize> {
    let is_paused = |index: &usize| step_at(game, *index).is_some_and(|step| step.paused);
    let mut line = std::iter::successors(Some(entry), |&index| step_before(game, index).filter(is_paused));
    line.find(|&index| step_at(game, index).is_some_and(|step| step.cause.order().is_some()))
}

/// The steps of the action that `entry` is part of. Where an undo made it fork, the latest way on.
pub(super) fn steps_of_action(game: &Game, entry: usize) -> Vec<usize> {
    let Some(start) = start_of_action(game, entry) else { return vec![entry] };
    let mut last = entry;
    while step_at(game, last).is_some_and(|step| step.paused) {
        let mut later = last + 1..game.entries().len();
        let Some(next) = later.rfind(|&index| step_before(game, index) == Some(last)) else { break };
        last = next;
    }
    let line = std::iter::successors(Some(last), |&index| step_before(game, index));
    let mut steps: Vec<usize> = line.take_while(|&index| index >= start).collect();
    steps.reverse();
    steps
}

/// A game of its own, as this one stood just after `entry`, with nothing under way.
pub fn scratch_after(game: &Game, entry: usize) -> Result<Game, PlayError> {
    idle(game.branch(entry)?)
}

fn idle(mut game: Game) -> Result<Game, PlayError> {
    if game.waiting().is_some() {
        game.abandon()?;
    }
    Ok(game)
}

impl Challenge {
    /// None for an entry that is no part of an action, such as a correction.
    pub fn of(game: &Game, entry: usize) -> Option<Self> {
        let start = start_of_action(game, entry)?;
        let order = step_at(game, start)?.cause.order()?;
        let steps: Vec<&Step> =
            steps_of_action(game, entry).iter().filter_map(|&it| step_at(game, it)).collect();
        let mut scratch = scratch_after(game, start.checked_sub(1)?).ok()?;
        let mut challenge = Self::judge(&mut scratch, start, order, &steps);
        let is_told = |opinion: &Opinion| opinion.replay.as_ref().is_some_and(|it| *it != Replay::Same);
        // Another outcome may turn up what the real one kept hidden, so it is told from what the table knows.
        if !are_secrets_out(game) && challenge.opinions.iter().any(is_told) {
            let mut steps = Vec::from_iter(steps.into_iter().cloned());
            steps.iter_mut().for_each(|step| step.facts.retain(|fact| fact.audience() == Audience::Everyone));
            let mut copy = game.what_if(start - 1).and_then(idle).ok()?;
            let public = Self::judge(&mut copy, start, order, &Vec::from_iter(&steps));
            for (opinion, public) in
                challenge.opinions.iter_mut().zip(public.opinions).filter(|it| is_told(it.0))
            {
                opinion.replay = public.replay;
            }
        }
        Some(challenge)
    }

    /// Judges an action that was never entered, on a game from [`scratch_after`].
    pub fn pose(scratch: &mut Game, entry: usize, order: &Order) -> Self {
        Self::judge(scratch, entry, order, &[])
    }

    fn judge(scratch: &mut Game, entry: usize, order: &Order, steps: &[&Step]) -> Self {
        let rules = scratch.state().config().rules.clone();
        let opinions = [rules.clone(), rules.other_book()].map(|rules| {
            let mark = scratch.entries().len() - 1;
            let book = name_of(&rules);
            let mut config = scratch.state().config().clone();
            config.rules = rules;
            _ = scratch.correct(vec![Change::Configured(Box::new(config))], "", &mut Silent);
            let ruling = Ruling::on(scratch, order);
            let is_playable = !steps.is_empty() && matches!(ruling, Ruling::Legal | Ruling::LegalIf(_));
            let replay = is_playable.then(|| replay(scratch, order, steps));
            _ = scratch.rewind(mark);
            Opinion { book, ruling, replay }
        });
        Self { entry, order: order.clone(), label: order.label(scratch.state()), opinions }
    }
}

pub(super) fn name_of(rules: &Rules) -> String {
    let book = match rules.book {
        Rulebook::Official => "Official rules".to_owned(),
        book => book.to_string(),
    };
    if rules.house_rules.is_empty() { book } else { format!("{book}, with house rules") }
}

/// Gives back the recorded answers, each once, to whoever was asked about the same thing.
struct Recorded(Vec<(Side, Topic, Answer, Origin)>);

impl Recorded {
    fn of(steps: &[&Step]) -> Self {
        let answer = |fact: &Fact| match fact.change {
            Change::Answered { who, topic, ref answer, origin, .. } => {
                Some((who, topic, answer.clone(), origin))
            }
            Change::Rolled { roller, topic, ref faces, hits, origin, .. } => {
                Some((roller, topic, hits.map_or_else(|| Answer::Dice(faces.clone()), Answer::Hits), origin))
            }
            _ => None,
        };
        Self(steps.iter().flat_map(|step| &step.facts).filter_map(answer).collect())
    }
}

impl Oracle for Recorded {
    fn answer(&mut self, _: &State, question: &Question) -> Option<(Answer, Origin)> {
        let index =
            self.0.iter().position(|(who, topic, ..)| (*who, *topic) == (question.who, question.topic))?;
        let (_, _, mut answer, origin) = self.0.remove(index);
        // If this book rolls fewer dice, the first of those thrown count.
        if let (Ask::Dice { count, .. }, Answer::Dice(faces)) = (&question.ask, &mut answer) {
            faces.truncate((*count).into());
        }
        Some((answer, origin))
    }
}

fn replay(scratch: &mut Game, order: &Order, steps: &[&Step]) -> Replay {
    let (first, mut recorded) = (scratch.entries().len(), Recorded::of(steps));
    let mut checks = steps.iter().map(|step| {
        step.facts
            .iter()
            .filter(|fact| fact.interjected)
            .map(|fact| fact.change.clone())
            .collect::<Vec<Change>>()
    });
    _ = scratch.overrule(order.clone(), "", &mut recorded);
    for _ in 0..MOST_CHECKS {
        if !scratch.question().is_some_and(|question| matches!(question.ask, Ask::Check(_))) {
            break;
        }
        // What the table corrected or confirmed at this point, it does again.
        _ = match checks.find(|changes| !changes.is_empty()) {
            Some(changes) => scratch.correct(changes, "", &mut recorded),
            None => scratch.answer(Answer::Confirm, &mut recorded),
        };
    }
    let made = first..scratch.entries().len();
    let again = made.clone().filter_map(|entry| step_at(scratch, entry));
    let was_left_open = steps.last().is_some_and(|step| step.paused || step.facts.is_empty());
    let is_same = effects(again).eq(effects(steps.iter().copied()));
    let lines = || made.clone().flat_map(|entry| scratch.lines(entry)).collect();
    match scratch.question() {
        Some(_) if is_same && was_left_open => Replay::Same,
        Some(question) if !scratch.state().onlooker(None).sees_question(question) => {
            Replay::Unfinished(lines(), "A secret question.".to_owned())
        }
        Some(question) => Replay::Unfinished(lines(), question.prompt.clone()),
        None if is_same => Replay::Same,
        None => Replay::Differs(lines()),
    }
}

/// What the rules did to the position.
fn effects<'a>(steps: impl Iterator<Item = &'a Step>) -> impl Iterator<Item = &'a Change> {
    let changes =
        steps.flat_map(|step| &step.facts).filter(|fact| !fact.interjected).map(|fact| &fact.change);
    changes.filter(|it| !matches!(it, Change::Noted { .. } | Change::Answered { .. } | Change::Rolled { .. }))
}
