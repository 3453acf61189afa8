//! An entry of a game as a case that replays it.

use super::export::Secrets;
use super::file::CaseFile;
use super::steps::OVERRULE_KEY;
use super::{Case, export, table_stage, transcript};
use crate::chapters::borg;
use crate::game::{Cause, Game, Step};
use crate::state::{Answer, Change, Fact, State};
use crate::vocabulary::{Side, Topic};

impl Game {
    /// A case that replays the action that an entry belongs to, up to that entry; failing one, its position.
    pub fn case_at(&self, entry: usize) -> String {
        let secrets = Secrets::at(self.state());
        let mut steps: Vec<(usize, &Step)> = Vec::new();
        for (index, step) in self.steps_up_to(entry) {
            if !steps.is_empty() && !step.paused {
                break;
            }
            steps.insert(0, (index, step));
        }
        let Some(&(index, first)) = steps.first().filter(|(_, step)| step.cause.order().is_some()) else {
            return export::to_text(&opening(&self.state_after(entry), &Cause::Start, secrets));
        };
        let steps: Vec<&Step> = steps.into_iter().map(|(_, step)| step).collect();
        let mut before = self.state_before(index);
        transcript::split_corrections(first).0.iter().for_each(|doubt| before.apply(&doubt.change));
        let mut shown = before.clone();
        if secrets == Secrets::Kept {
            borg::hands_as_on_table(&before).iter().for_each(|change| shown.apply(change));
        }
        let mut file = opening(&shown, &first.cause, secrets);
        transcript::write(&mut file, &before, &steps, secrets);
        if secrets == Secrets::Kept {
            fit_turn_order(&mut file, &before, &course(steps.iter().flat_map(|step| &step.facts)));
        }
        export::to_text(&file)
    }
}

/// The position and the step, with what else the facts depend on: the lanes' numbers, and what is not known.
fn opening(before: &State, cause: &Cause, secrets: Secrets) -> CaseFile {
    let mut file = export::with_step(before, cause.order(), secrets);
    let numbers =
        |is_open: bool| before.lanes().filter(move |it| it.1.to.is_none() == is_open).map(|it| it.0.0);
    file.lane_numbers = numbers(false).chain(numbers(true)).collect();
    file.lanes_laid = before.lanes_laid;
    file.unknown = before.unknown().collect();
    // Without it, a case moves the game to the Stage that a step of the table's belongs to.
    let is_out_of_turn =
        cause.order().and_then(|it| table_stage(&it.action, before)).is_some_and(|it| it != before.stage);
    for step in file.steps.iter_mut().filter(|_| is_out_of_turn || matches!(cause, Cause::Overruled { .. })) {
        step.get_mut().insert(OVERRULE_KEY.to_owned(), true.into());
    }
    file
}

/// What everyone saw happen, whether the app or the table held the secret cards.
#[derive(PartialEq)]
enum Beat {
    Asked(Side, Topic),
    Changed(Change),
}

fn course<'a>(facts: impl Iterator<Item = &'a Fact>) -> Vec<Beat> {
    let beat = |fact: &Fact| match fact.change {
        Change::Answered { answer: Answer::Draw(_), .. } => None,
        Change::Answered { topic: Topic::NextTurn | Topic::BorgDiscard, .. } => None,
        Change::Answered { who, topic, .. } | Change::Rolled { roller: who, topic, .. } => {
            Some(Beat::Asked(who, topic))
        }
        Change::Noted { .. } | Change::TurnCardsSet(_) => None,
        Change::Drew { .. } | Change::Marked { .. } | Change::CardHeld { .. } => None,
        ref change => Some(Beat::Changed(change.clone())),
    };
    facts.filter(|fact| !fact.secret && !fact.interjected).filter_map(beat).collect()
}

/// Reorders the secret Turn Order cards until the case takes the course that everyone saw. The search never
/// looks at the true order, so the case tells no more of it than the log does.
fn fit_turn_order(file: &mut CaseFile, before: &State, seen: &[Beat]) {
    let places: Vec<usize> =
        (0..before.turn_cards.len()).filter(|&it| export::is_secret(&before.turn_cards[it])).collect();
    if places.len() < 2 {
        return;
    }
    let swaps = || (0..places.len()).flat_map(|one| (one + 1..places.len()).map(move |other| (one, other)));
    let mut best = beats_matched(file, seen);
    while best < seen.len() {
        let better = swaps().find_map(|(one, other)| {
            let mut trial = file.clone();
            trial.turn_order.as_mut()?.swap(places[one], places[other]);
            let matched = beats_matched(&trial, seen);
            (matched > best).then_some((trial, matched))
        });
        let Some(better) = better else { return };
        (*file, best) = better;
    }
}

fn beats_matched(file: &CaseFile, seen: &[Beat]) -> usize {
    let Ok(outcome) = Case::parse(&export::to_text(file)).and_then(Case::run) else { return 0 };
    let mut steps: Vec<&Step> = outcome.game.steps_in_effect().map(|(_, step)| step).collect();
    steps.pop();
    let replayed = course(steps.into_iter().rev().flat_map(|step| &step.facts));
    replayed.iter().zip(seen).take_while(|(one, other)| one == other).count()
}
