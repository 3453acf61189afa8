//! What has just happened, in words and as paths on the map.

use std::collections::{BTreeMap, VecDeque};

use viewscreen_engine::{Action, Cause, Change, Entry, Game, Line, Sector, Stage, State, Step};

use super::story::Story;
use crate::window::look::Emblem;
use crate::window::map::{Scene, Token, Trail};

/// The most steps that count as "just now".
const MOST_LATEST: usize = 60;

/// The last action stays up until this many corrections have followed it.
const MOST_BY_HAND: usize = 6;

/// One entry, told.
pub(crate) struct Beat {
    pub(crate) entry: usize,
    /// None for an answer, which merely continues an action.
    pub(crate) headline: Option<String>,
    pub(crate) lines: Vec<Line>,
}

#[derive(Default)]
pub(crate) struct Feed {
    /// Entries never change, so each is told once.
    told: BTreeMap<usize, Beat>,
    /// The steps of the last action, or of the whole Borg turn, in order.
    latest: Vec<usize>,
    pub(crate) stories: Vec<Story>,
    pub(crate) is_of_borg: bool,
    pub(crate) trails: Vec<Trail>,
    known_entries: usize,
}

/// A correction between actions.
fn is_by_hand(step: &Step) -> bool {
    matches!(step.cause, Cause::Correction { .. } | Cause::Camera) && !step.paused
}

fn is_borg_step(step: &Step) -> Option<bool> {
    step.cause.order().map(|order| matches!(order.action, Action::BorgBuild(_) | Action::Activate(_)))
}

impl Feed {
    pub(super) fn caught_up(mut self, game: &Game, scene: &Scene) -> Self {
        if game.state().stage() == Stage::Over {
            // Secrets can now be told.
            self.told.clear();
        }
        (self.latest, self.is_of_borg) = latest_steps(game);
        self.latest.clone().into_iter().for_each(|entry| self.tell(game, entry));
        self.stories = self.stories(game);
        self.trails = self.trails(game, scene);
        self.known_entries = game.entries().len();
        self
    }

    pub(super) fn reach_back(&mut self, game: &Game, entries: usize) {
        (0..game.entries().len()).rev().take(entries).for_each(|entry| self.tell(game, entry));
    }

    fn stories(&self, game: &Game) -> Vec<Story> {
        let beats: Vec<&Beat> = self.latest.iter().filter_map(|entry| self.told.get(entry)).collect();
        let step = |beat: &Beat| {
            if let Entry::Step(step) = game.entries().get(beat.entry)? { Some(step) } else { None }
        };
        let goes_on = |one: &&Beat, next: &&Beat| {
            step(one)
                .zip(step(next))
                .is_some_and(|(one, next)| one.paused || (is_by_hand(one) && is_by_hand(next)))
        };
        let tell = |beats: &[&Beat]| {
            let is_of_borg = beats.first().and_then(|it| is_borg_step(step(it)?)).unwrap_or(false);
            Story::of(game, beats, is_of_borg)
        };
        let mut stories: Vec<Story> = beats.chunk_by(goes_on).map(tell).collect();
        if stories.iter().any(|story| !story.points.is_empty()) {
            stories.retain(|story| !story.points.is_empty() || story.lines.len() > 1);
        }
        stories
    }

    /// From the last entry backwards, as far as they have all been told.
    pub(crate) fn log(&self) -> impl Iterator<Item = &Beat> {
        (0..self.known_entries).rev().map_while(|entry| self.told.get(&entry))
    }

    fn tell(&mut self, game: &Game, entry: usize) {
        self.told.entry(entry).or_insert_with(|| {
            let is_answer =
                matches!(game.entries().get(entry), Some(Entry::Step(Step { cause: Cause::Answer, .. })));
            Beat { entry, headline: (!is_answer).then(|| game.headline(entry)), lines: game.lines(entry) }
        });
    }

    fn trails(&self, game: &Game, scene: &Scene) -> Vec<Trail> {
        let (state, mut trails) = (game.state(), Vec::<Trail>::new());
        for &entry in &self.latest {
            let Some(Entry::Step(step)) = game.entries().get(entry) else { continue };
            for fact in step.facts.iter().filter(|fact| !fact.secret) {
                let (from, to, emblem) = match fact.change {
                    Change::CubeMoved { from, to } => (Token::Cube(from), Token::Cube(to), Emblem::BORG),
                    Change::ShipsMoved { from, to, .. } => {
                        (Token::Ships(from), Token::Ships(to), Emblem::of(state.catalogue(), to.owner))
                    }
                    _ => continue,
                };
                let earlier = trails.iter().position(|trail| trail.token == from).map(|it| trails.remove(it));
                let mut path = earlier.map(|trail| trail.path).unwrap_or_default();
                let way = match from {
                    _ if fact.interjected => vec![from.at(), to.at()],
                    Token::Cube(_) => state.cube_path(from.at(), to.at()),
                    Token::Ships(_) => route(state, from.at(), to.at()),
                };
                path.extend(way.into_iter().filter_map(|at| scene.sector_mm(at)));
                path.dedup();
                let is_fresh = self.known_entries > 0 && entry >= self.known_entries;
                trails.push(Trail { token: to, colour: emblem.colour, path, is_fresh });
            }
        }
        trails.retain(|trail| trail.path.len() > 1);
        trails
    }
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
