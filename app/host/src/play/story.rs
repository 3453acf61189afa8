//! An action boiled down to what the table needs: the cards, the dice, the outcome and the pieces to move.

use serde::Serialize;
use viewscreen_engine::{
    Audience, Change, Deck, Entry, Fact, FactionId, Game, Group, Line, LineKind, Resources, Rule, Side,
    State, Topic,
};

use super::log::LogEntry;
use crate::assist::counted;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Story {
    /// The entry that it begins at.
    pub entry: usize,
    pub headline: String,
    pub points: Vec<StoryPoint>,
    /// Everything, reasoning included.
    pub lines: Vec<Line>,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoryPoint {
    Card {
        title: String,
        text: String,
    },
    /// Something to do with the pieces.
    Instruction(String),
    Dice {
        roller: Side,
        faces: Vec<u8>,
        hits_on: Option<u8>,
        prompt: String,
    },
    /// What a player takes at Recharge.
    Income(FactionId, Resources),
    Line(Line),
}

impl StoryPoint {
    /// Whether the next point only says this one again, as a ruling or as the change itself.
    pub(super) fn is_echoed_by(&self, next: &Self) -> bool {
        match (self, next) {
            (Self::Card { text, .. }, Self::Line(line)) => !text.is_empty() && line.text.ends_with(text),
            (Self::Instruction(text), Self::Line(line)) => {
                let place = line.at.and_then(|at| at.system());
                line.kind == LineKind::Change && place.is_some_and(|place| text.contains(place.as_str()))
            }
            _ => false,
        }
    }

    pub fn is_large(&self) -> bool {
        matches!(self, Self::Card { .. } | Self::Instruction(_) | Self::Income(..))
    }
}

/// Moves and losses come a Sector or a Ship at a time; the table wants them once.
#[derive(Default)]
pub(super) struct Net {
    moves: Vec<(Group, Group, u16)>,
    losses: Vec<(Group, u16)>,
}

impl Story {
    /// `entries` are those of one action.
    pub(super) fn of(game: &Game, entries: &[&LogEntry], is_of_borg: bool) -> Self {
        let Some(first) = entries.first() else { return Self::default() };
        let headline = first.headline.clone().unwrap_or_default();
        let (mut story, mut net) = (Self { entry: first.entry, headline, ..Self::default() }, Net::default());
        let mut is_fight = false;
        for told in entries {
            let Some(Entry::Step(step)) = game.entries().get(told.entry).filter(|_| told.entry > 0) else {
                continue;
            };
            story.lines.extend(told.lines.iter().cloned());
            let mut lines = told.lines.iter().peekable();
            // What a check records is on the table already, and must not read as something to do.
            let is_check = step.facts.iter().any(|fact| matches!(fact.change, Change::Confirmed(_)));
            for (index, fact) in step.facts.iter().enumerate() {
                is_fight |= matches!(&fact.change, Change::Rolled { topic: Topic::HitRoll, faces, .. } if !faces.is_empty());
                let line = lines.next_if(|line| line.fact == index);
                if !(fact.audience() != Audience::Everyone
                    || (is_check && fact.interjected)
                    || net.takes(fact))
                {
                    story.points.extend(point(game.state(), fact, line, is_of_borg));
                }
            }
        }
        story.points.dedup_by(|next, last| last.is_echoed_by(next));
        let [moves, losses] = net.instructions(game.state(), entries.len() > 1);
        // The move comes before whatever it led to; a Retreat comes after the dice.
        let place = if is_fight || is_of_borg { story.points.len() } else { 0 };
        story.points.splice(place..place, moves.into_iter().map(StoryPoint::Instruction));
        story.points.extend(losses.into_iter().map(StoryPoint::Instruction));
        story
    }
}

/// The Borg's own instructions say all that their changes would.
pub(super) fn point(state: &State, fact: &Fact, line: Option<&Line>, is_of_borg: bool) -> Option<StoryPoint> {
    match (&fact.change, line.map(|line| line.kind)) {
        (Change::Drew { deck: deck @ (Deck::Exploration | Deck::Borg | Deck::Tech), name }, _) => {
            let card = state.catalogue().card(name.card())?;
            // The steps that follow say what a Command card means.
            let text = if *deck == Deck::Borg { String::new() } else { card.text.clone() };
            Some(StoryPoint::Card { title: card.title(), text })
        }
        (Change::Rolled { roller, faces, to_hit, said, .. }, _) if !faces.is_empty() => {
            Some(StoryPoint::Dice {
                roller: *roller,
                faces: faces.clone(),
                hits_on: *to_hit,
                prompt: said.clone(),
            })
        }
        (Change::Gained { player, resources }, _) if fact.rule == Rule::INCOME => {
            Some(StoryPoint::Income(*player, *resources))
        }
        (Change::StageReached(_), _) | (_, Some(LineKind::Trace | LineKind::Answer)) => None,
        (_, Some(LineKind::Instruction)) => Some(StoryPoint::Instruction(line?.text.clone())),
        (_, Some(LineKind::Change)) if is_of_borg && line?.who.is_none_or(|who| who == Side::Borg) => None,
        _ => line.cloned().map(StoryPoint::Line),
    }
}

impl Net {
    pub(super) fn count(&self) -> usize {
        self.moves.iter().filter(|(from, to, _)| from != to).count() + self.losses.len()
    }

    pub(super) fn losers(&self) -> impl Iterator<Item = Group> {
        self.losses.iter().map(|&(group, _)| group)
    }

    pub(super) fn takes(&mut self, fact: &Fact) -> bool {
        match fact.change {
            _ if fact.interjected => return false,
            Change::ShipsMoved { from, to, count } if from.at != to.at => self.add_move(from, to, count),
            Change::ShipsRemoved { group, count } => {
                match self.losses.iter_mut().find(|it| (it.0.owner, it.0.at) == (group.owner, group.at)) {
                    Some(earlier) => earlier.1 = earlier.1.saturating_add(count),
                    None => self.losses.push((group, count)),
                }
            }
            _ => return false,
        }
        true
    }

    /// A later move of the same Ships swallows an earlier one.
    pub(super) fn add_move(&mut self, from: Group, to: Group, count: u16) {
        match self.moves.iter_mut().find(|it| (it.1, it.2) == (from, count)) {
            Some(earlier) => earlier.1 = to,
            None => self.moves.push((from, to, count)),
        }
    }

    /// The moves, and the losses. After a pause, some of the Ships may have been taken off already.
    pub(super) fn instructions(self, state: &State, has_paused: bool) -> [Vec<String>; 2] {
        let moves = self.moves.into_iter().filter(|(from, to, _)| from != to).map(|(from, to, count)| {
            let (side, ships) = (state.side_name(to.owner), state.ships_name(Group { warp: 0, ..to }, count));
            let [origin, place] = [from.at, to.at].map(|at| state.sector_name(at));
            let warp = counted(usize::from(to.warp), "Warp token");
            match (from.at == to.at, to.is_at_warp()) {
                (_, true) => format!("{side}: set {ships} beside {place}, with {warp}."),
                (true, false) => format!("{side}: bring {ships} out of Warp at {place}."),
                _ if state.config().computer(to.owner).is_none() => {
                    format!("{side}: move {ships} to {place}.")
                }
                _ if from.is_at_warp() => {
                    format!("{side}: move {ships} from Warp beside {origin} to {place}.")
                }
                _ => format!("{side}: move {ships} from {origin} to {place}."),
            }
        });
        let losses = self.losses.into_iter().map(|(group, count)| {
            let ships = state.ships_name(Group { fleet: None, ..group }, count);
            let in_all = if has_paused && count > 1 { ", in all" } else { "" };
            format!(
                "{}: take {ships} off {}{in_all}.",
                state.side_name(group.owner),
                state.sector_name(group.at)
            )
        });
        [moves.collect(), losses.collect()]
    }
}
