//! Rolls and draws that are taken back: the warning before, and both outcomes after.

use std::collections::BTreeMap;

use viewscreen_engine::{Answer, Audience, Change, Entry, Fact, Game, Holding, Side, State, Step, Topic};

use super::{is_shown, step_before};

/// How many steps on from an undo the same roll still counts as its second try.
const STEPS_TO_SECOND_TRY: usize = 40;
const MOST_REVELATIONS_TOLD: usize = 4;

/// A roll or draw that was undone, and what came of it when it was made again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Retake {
    pub undone_entry: usize,
    pub undone: String,
    pub standing: Option<(usize, String)>,
}

impl Retake {
    pub fn in_words(&self) -> String {
        let first = format!("Undone (entry {}): {}.", self.undone_entry + 1, self.undone);
        match &self.standing {
            Some((entry, outcome)) => format!("{first} Stands (entry {}): {outcome}.", entry + 1),
            None => format!("{first} It was not made again."),
        }
    }
}

/// Who rolled or drew, and for what.
fn chance_in(fact: &Fact) -> Option<(Side, Topic)> {
    match fact.change {
        Change::Rolled { roller: who, topic, .. }
        | Change::Answered { who, topic, answer: Answer::Draw(_), .. } => Some((who, topic)),
        _ => None,
    }
}

fn outcome(game: &Game, fact: &Fact) -> String {
    let name = |side: Side| game.state().side_name(side);
    match &fact.change {
        _ if !is_shown(game, fact) => "a secret was drawn".to_owned(),
        Change::Rolled { roller, hits: Some(hits), count, .. } => {
            format!("the {} hit with {hits} of {count} dice", name(*roller))
        }
        Change::Rolled { roller, faces, .. } => {
            let faces: Vec<String> = faces.iter().map(u8::to_string).collect();
            format!("the {} rolled {}", name(*roller), faces.join(", "))
        }
        Change::Answered { who, answer: Answer::Draw(drawn), .. } => {
            format!("the {} drew {}", name(*who), game.state().card_name(drawn.card()))
        }
        _ => String::new(),
    }
}

/// What the table has seen in a step and cannot unsee.
fn revelations(game: &Game, entry: usize, step: &Step) -> Vec<String> {
    let mut seen: Vec<String> =
        step.facts.iter().filter(|fact| chance_in(fact).is_some()).map(|fact| outcome(game, fact)).collect();
    let touches_cards =
        |fact: &Fact| matches!(fact.change, Change::TurnCardsSet(_) | Change::CardHeld { .. });
    if step.facts.iter().any(touches_cards) {
        let (before, after) = (game.state_before(entry), game.state_after(entry));
        let numbers =
            |state: &State| state.revealed_turn_cards().filter(|card| card.number.is_some()).count();
        if numbers(&after) > numbers(&before) {
            seen.push("a Turn Order card was revealed".to_owned());
        }
        for fact in step.facts.iter().filter(|fact| fact.audience() == Audience::Everyone) {
            if let Change::CardHeld { player, card, .. } = fact.change
                && before.holding(player, card) == Some(Holding::Secret)
            {
                seen.push(format!("the {} revealed {}", after.side_name(player), after.card_name(card)));
            }
        }
    }
    seen
}

/// The rolls and revealed cards that an undo would take back. If there are any, warn first.
pub fn undo_warning(game: &Game) -> Vec<String> {
    game.next_undo().map(|(entry, step)| revelations(game, entry, step)).unwrap_or_default()
}

/// The same for going back to just after `entry`, the latest first.
pub fn rewind_warning(game: &Game, entry: usize) -> Vec<String> {
    let later = game.steps_in_effect().take_while(|&(index, _)| index > entry);
    later.flat_map(|(index, step)| revelations(game, index, step)).collect()
}

/// A warning of those, if there are any.
pub fn warning_in_words(seen: &[String]) -> Option<String> {
    let (told, more) = seen.split_at(seen.len().min(MOST_REVELATIONS_TOLD));
    let more = if more.is_empty() { String::new() } else { format!("; and {} more", more.len()) };
    let told = Some(told.join("; ")).filter(|it| !it.is_empty())?;
    Some(format!("That takes back what the table has seen: {told}{more}. The record keeps both outcomes."))
}

/// Every undone roll and draw, in order.
pub(super) fn retakes(game: &Game, in_effect: &[bool]) -> Vec<Retake> {
    let mut standing: Vec<(usize, &Step)> = game.steps_in_effect().collect();
    standing.reverse();
    // For each undone step: where its line left the one that stands, and the chances on it so far.
    let mut lines: BTreeMap<usize, (usize, Counts)> = BTreeMap::new();
    let mut retakes: Vec<Retake> = Vec::new();
    for (entry, step) in
        game.entries().iter().enumerate().filter(|(entry, _)| in_effect.get(*entry) == Some(&false))
    {
        let (Entry::Step(step), Some(parent)) = (step, step_before(game, entry)) else { continue };
        let (fork, mut counts) = lines.get(&parent).cloned().unwrap_or((parent, Counts::new()));
        let since = standing.iter().skip(standing.partition_point(|&(index, _)| index <= fork));
        for (fact, key) in step.facts.iter().filter_map(|fact| Some((fact, chance_in(fact)?))) {
            let earlier = counts.entry(key).or_default();
            let again = (since.clone().take(STEPS_TO_SECOND_TRY))
                .flat_map(|&(index, step)| step.facts.iter().map(move |fact| (index, fact)))
                .filter(|(_, fact)| chance_in(fact) == Some(key))
                .nth(*earlier);
            *earlier += 1;
            let standing = again.map(|(index, fact)| (index, outcome(game, fact)));
            retakes.push(Retake { undone_entry: entry, undone: outcome(game, fact), standing });
        }
        lines.insert(entry, (fork, counts));
    }
    retakes
}

type Counts = BTreeMap<(Side, Topic), usize>;
