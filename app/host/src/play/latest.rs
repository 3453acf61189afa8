//! What has just happened, in words and as paths on the map.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;
use viewscreen_engine::{Action, Cause, Change, Entry, Fact, Game, Order, Sector, State, Step};

use super::log::{Log, LogEntry};
use super::story::Story;
use super::target::Token;

/// The most steps that count as "just now".
const MOST_LATEST: usize = 60;
/// The last action stays up until this many corrections have followed it.
const MOST_BY_HAND: usize = 6;

/// The last action, or the whole Borg turn.
#[derive(Debug, PartialEq, Serialize)]
pub struct Latest {
    /// Its steps, in order.
    pub entries: Vec<usize>,
    pub stories: Vec<Story>,
    pub is_of_borg: bool,
    pub journeys: Vec<Journey>,
}

/// The way that a piece has just gone.
#[derive(Debug, PartialEq, Serialize)]
pub struct Journey {
    pub token: Token,
    pub path: Vec<Sector>,
    /// Whether the move is new in this revision.
    pub is_fresh: bool,
}

impl Latest {
    /// The first `known` entries have been shown before. With none, the game has just been opened.
    pub fn of(game: &Game, log: &mut Log, known: Option<usize>) -> Self {
        let (entries, is_of_borg) = latest_steps(game);
        let stories = stories(game, &log.tell(game, entries.iter().copied()));
        Self { journeys: journeys(game, &entries, known), entries, stories, is_of_borg }
    }
}

impl Journey {
    /// Adds a fact's move, if it is one, to the journey of its piece.
    pub(super) fn extend(journeys: &mut Vec<Self>, state: &State, fact: &Fact, is_fresh: bool) {
        let (from, to) = match fact.change {
            Change::CubeMoved { from, to } => (Token::Cube(from), Token::Cube(to)),
            Change::ShipsMoved { from, to, .. } => (Token::Ships(from), Token::Ships(to)),
            _ => return,
        };
        let earlier = journeys.iter().position(|it| it.token == from).map(|it| journeys.remove(it));
        let mut path = earlier.map(|journey| journey.path).unwrap_or_default();
        path.extend(match from {
            _ if fact.interjected => vec![from.at(), to.at()],
            Token::Cube(_) => state.cube_path(from.at(), to.at()),
            Token::Ships(_) => route(state, from.at(), to.at()),
        });
        path.dedup();
        journeys.extend((path.len() > 1).then_some(Self { token: to, path, is_fresh }));
    }
}

/// A correction between actions.
fn is_by_hand(step: &Step) -> bool {
    matches!(step.cause, Cause::Correction { .. } | Cause::Camera) && !step.paused
}

pub(crate) fn is_borg_order(order: &Order) -> bool {
    matches!(order.action, Action::BorgBuild(_) | Action::Activate(_))
}

fn is_borg_step(step: &Step) -> Option<bool> {
    step.cause.order().map(is_borg_order)
}

fn stories(game: &Game, entries: &[&LogEntry]) -> Vec<Story> {
    let step = |told: &LogEntry| {
        if let Entry::Step(step) = game.entries().get(told.entry)? { Some(step) } else { None }
    };
    let goes_on = |one: &&LogEntry, next: &&LogEntry| {
        step(one)
            .zip(step(next))
            .is_some_and(|(one, next)| one.paused || (is_by_hand(one) && is_by_hand(next)))
    };
    let tell = |entries: &[&LogEntry]| {
        let is_of_borg = entries.first().and_then(|it| is_borg_step(step(it)?)).unwrap_or(false);
        Story::of(game, entries, is_of_borg)
    };
    let mut stories: Vec<Story> = entries.chunk_by(goes_on).map(tell).collect();
    if stories.iter().any(|story| !story.points.is_empty()) {
        stories.retain(|story| !story.points.is_empty() || story.lines.len() > 1);
    }
    stories
}

fn journeys(game: &Game, entries: &[usize], known: Option<usize>) -> Vec<Journey> {
    let (state, mut journeys) = (game.state(), Vec::<Journey>::new());
    for &entry in entries {
        let Some(Entry::Step(step)) = game.entries().get(entry) else { continue };
        let is_fresh = known.is_some_and(|known| entry >= known);
        step.facts.iter().for_each(|fact| Journey::extend(&mut journeys, state, fact, is_fresh));
    }
    journeys
}

/// Also says whether they are the Borg's.
fn latest_steps(game: &Game) -> (Vec<usize>, bool) {
    let (mut latest, mut kept, mut is_of_borg) = (Vec::new(), 0, false);
    let mut by_hand = 0;
    for (entry, step) in game.steps_in_effect().take(MOST_LATEST) {
        latest.push(entry);
        let ends_turn = step.cause.order().is_some_and(|order| matches!(order.action, Action::EndTurn(_)));
        match is_borg_step(step) {
            Some(true) => (kept, is_of_borg) = (latest.len(), true),
            // The Borg's moves stay up after their turn has ended, until the pieces have been moved.
            Some(false) if ends_turn && kept == 0 => kept = latest.len(),
            Some(false) => {
                kept = if kept == 0 { latest.len() } else { kept };
                break;
            }
            None if is_by_hand(step) && kept == 0 => {
                by_hand += 1;
                if by_hand == MOST_BY_HAND {
                    break;
                }
            }
            None => {}
        }
    }
    latest.truncate(if kept == 0 { latest.len() } else { kept });
    latest.reverse();
    (latest, is_of_borg)
}

/// A shortest way along the lanes, for drawing only. With none, a straight line.
fn route(state: &State, from: Sector, to: Sector) -> Vec<Sector> {
    let (mut next_towards, mut open) = (BTreeMap::from([(to, to)]), VecDeque::from([to]));
    while let Some(at) = open.pop_front().filter(|_| !next_towards.contains_key(&from)) {
        for neighbour in state.adjacent(at) {
            next_towards.entry(neighbour).or_insert_with(|| {
                open.push_back(neighbour);
                at
            });
        }
    }
    std::iter::successors(Some(from), |at| (*at != to).then(|| next_towards.get(at).copied().unwrap_or(to)))
        .collect()
}
