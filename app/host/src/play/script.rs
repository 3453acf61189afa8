//! Cutting the record into cues.
//!
//! A cue ends where a card, a roll, a battle or a second move would follow something to do. Every change to the table
//! is in a task: the rules' own instruction for it, or else words made here.

use std::collections::{BTreeMap, BTreeSet};

use viewscreen_engine::{
    Action, Audience, BorgCounter, CardKind, Change, Deck, Fact, Feature, Game, Group, Line, LineKind,
    NoteKind, Order, Resource, Resources, Rule, Sector, Side, Spire, State, Step, SystemId, Topic,
};

use super::cue::Cue;
use super::latest::{Journey, is_borg_order};
use super::story::{Net, StoryPoint, point};
use crate::assist::{Item, counted};
use crate::deed::CueId;

/// As many as are read at a glance. The losses of one battle may add to them.
const MOST_TASKS: usize = 4;
/// A Combat opens with a trace of its forces, under the number of its chapter.
const COMBAT_CHAPTERS: [&str; 2] = ["9", "10"];

/// The side for which the app has played an order, and whose pieces the players must therefore move.
fn played_for(game: &Game, entry: usize, order: &Order) -> Option<Side> {
    is_borg_order(order).then_some(Side::Borg).or(game.why(entry).map(|_| order.by.into()))
}

/// The computer's way into Warp and out again is told as one move, so that the piece is picked up once.
fn leads_into_next(step: &Step) -> bool {
    let is_warping = |order: &Order| matches!(order.action, Action::EnterWarp(_) | Action::AddWarp(_));
    !step.paused && step.why.is_some() && step.cause.order().is_some_and(is_warping)
}

/// The order that a step belongs to, and the entry that gave it.
pub(super) fn action_of(game: &Game, entry: usize) -> Option<(usize, &Order)> {
    let mut steps = game.steps_up_to(entry);
    let own = steps.next().into_iter().chain(steps.take_while(|(_, step)| step.paused));
    own.filter_map(|(entry, step)| Some((entry, step.cause.order()?))).next()
}

/// The whole cues after `from`, and where to read on from next time.
pub(super) fn cues_after(game: &Game, from: CueId) -> (Vec<Cue>, CueId) {
    let steps: Vec<_> = game.steps_in_effect().take_while(|(entry, _)| *entry >= from.entry).collect();
    let mut script = Script { read_to: from, ..Script::default() };
    for &(entry, step) in steps.iter().rev() {
        match action_of(game, entry).map(|(first, order)| (first, played_for(game, first, order))) {
            Some((first, Some(side))) => {
                let warps_on =
                    |order: &Order| matches!(order.action, Action::AddWarp(_) | Action::ExitWarp(_));
                if script.is_at_warp && step.cause.order().is_some_and(|it| !warps_on(it)) {
                    script.cut(CueId { entry, fact: 0 });
                }
                script.is_at_warp = leads_into_next(step);
                script.action = Some((side, game.headline(first)));
                script.why = game.why(first).filter(|_| side != Side::Borg).map(str::to_owned);
                script.read(game, entry, step, from);
            }
            Some((_, None)) => script.end_turn(CueId { entry, fact: step.facts.len() }),
            None => {}
        }
    }
    // A battle is told whole. Until then, its questions show how it stands.
    if let Some((entry, step)) = steps.first().filter(|_| game.fight().is_none() && !script.is_at_warp) {
        script.cut(CueId { entry: *entry, fact: step.facts.len() });
    }
    (script.cues, script.read_to)
}

#[derive(Default)]
struct Script {
    cues: Vec<Cue>,
    read_to: CueId,
    /// Whose it is, and its headline.
    action: Option<(Side, String)>,
    why: Option<String>,
    /// Whether the last step leads into the next.
    is_at_warp: bool,
    /// The position before the next fact.
    state: State,
    draft: Draft,
    earlier: Vec<String>,
}

#[derive(Default)]
struct Draft {
    is_battle: bool,
    title: Option<String>,
    points: Vec<StoryPoint>,
    lines: Vec<Line>,
    tasks: Vec<String>,
    ships: Net,
    /// The Nodes, and whatever else, to take off each System.
    stripped: BTreeMap<SystemId, (Resources, Vec<&'static str>)>,
    journeys: Vec<Journey>,
    places: BTreeSet<Sector>,
    signs: BTreeSet<(Sector, Item)>,
    /// The rule of the last instruction, while the changes that it speaks for go on.
    spoken_for: Option<Rule>,
    /// Whether the last fact was the players' laying of a lane, which the next instruction only repeats.
    is_lane_laid: bool,
    is_beyond_camera: bool,
    /// The position before a lane came off, so that the map can show the lane and a move out of it.
    with_lane: Option<State>,
}

impl Script {
    fn read(&mut self, game: &Game, entry: usize, step: &Step, from: CueId) {
        let (lines, end) = (game.lines(entry), CueId { entry, fact: step.facts.len() });
        self.state = game.state_before(entry);
        for (index, fact) in step.facts.iter().enumerate() {
            let id = CueId { entry, fact: index };
            if id >= from && fact.change == Change::TurnEnded && !fact.interjected {
                self.cut(id);
                return self.end_turn(end);
            }
            if id >= from && !fact.interjected && fact.audience() == Audience::Everyone {
                let next = step.facts.get(index + 1).map(|it| &it.change);
                self.take(id, fact, lines.iter().find(|line| line.fact == index), next);
            }
            if !matches!(fact.change, Change::Noted { .. }) {
                self.state = self.state.after(std::slice::from_ref(&fact.change));
            }
        }
        if !step.paused && !self.is_at_warp {
            self.cut(end);
            self.earlier.extend(std::mem::take(&mut self.draft).take_last_ruling());
        }
    }

    fn take(&mut self, id: CueId, fact: &Fact, line: Option<&Line>, next: Option<&Change>) {
        let is_trace = matches!(fact.change, Change::Noted { kind: NoteKind::Trace, .. });
        if is_trace && COMBAT_CHAPTERS.contains(&fact.rule.as_str()) {
            let title = self.draft.take_last_ruling();
            self.cut(id);
            (self.draft.is_battle, self.draft.title) = (true, title);
            self.draft.points.extend(line.cloned().map(StoryPoint::Line));
        } else if self.draft.is_ended_by(&self.state, fact, next) {
            self.cut(id);
        }
        self.draft.take(&self.state, fact, line, next);
    }

    /// Ends the cue here, if it has anything to show.
    fn cut(&mut self, id: CueId) {
        let Some((by, headline)) = self.action.clone().filter(|_| self.draft.is_worth_showing()) else {
            return;
        };
        let mut draft = std::mem::take(&mut self.draft);
        let position = draft.with_lane.take().unwrap_or_else(|| self.state.clone());
        // A Fleet's Ships stand on its card.
        let is_fleet_left = |loser: Group| {
            position.groups_of(loser.owner).any(|(group, _)| group.at == loser.at && group.fleet.is_some())
        };
        if draft.is_beyond_camera || draft.ships.losers().any(is_fleet_left) {
            draft.signs.clear();
        }
        let [moves, losses] = draft.ships.instructions(&position, position.config().table_dice);
        let stripped = draft.stripped.into_iter().map(|(at, (nodes, others))| take_off(at, nodes, &others));
        draft.points.dedup_by(|next, last| last.is_echoed_by(next));
        self.cues.push(Cue {
            id,
            by,
            round: position.round(),
            heading: draft.title.unwrap_or(headline),
            why: self.why.clone(),
            is_battle: draft.is_battle,
            tasks: losses.into_iter().chain(moves).chain(stripped).chain(draft.tasks).collect(),
            points: draft.points,
            earlier: std::mem::take(&mut self.earlier),
            lines: draft.lines,
            journeys: draft.journeys,
            places: draft.places.into_iter().filter(|&at| position.is_on_map(at)).collect(),
            signs: draft.signs.into_iter().collect(),
            position,
        });
        self.read_to = id;
    }

    fn end_turn(&mut self, at: CueId) {
        (self.draft, self.earlier, self.read_to) = (Draft::default(), Vec::new(), at);
    }
}

impl Draft {
    fn task_count(&self) -> usize {
        self.tasks.len() + self.stripped.len() + self.ships.count()
    }

    fn is_worth_showing(&self) -> bool {
        let is_fought = self.is_battle && self.lines.iter().any(|line| line.kind == LineKind::Roll);
        is_fought || self.task_count() > 0
    }

    fn take_last_ruling(&mut self) -> Option<String> {
        let is_ruling =
            |it: &mut StoryPoint| matches!(it, StoryPoint::Line(line) if line.kind == LineKind::Ruling);
        if let StoryPoint::Line(line) = self.points.pop_if(is_ruling)? { Some(line.text) } else { None }
    }

    fn is_ended_by(&self, state: &State, fact: &Fact, next: Option<&Change>) -> bool {
        match fact.change {
            Change::CubeActivated { .. } | Change::Drew { deck: Deck::Borg | Deck::Exploration, .. } => true,
            Change::Rolled { .. } => !self.is_battle,
            Change::Noted { kind: NoteKind::Instruction, .. } => {
                let is_move = matches!(next, Some(Change::CubeMoved { .. }));
                (is_move && (self.is_battle || !self.journeys.is_empty())) || self.task_count() >= MOST_TASKS
            }
            _ => played_from_hand(state, &fact.change).is_some(),
        }
    }

    fn take(&mut self, state: &State, fact: &Fact, line: Option<&Line>, next: Option<&Change>) {
        self.lines.extend(line.cloned());
        let is_placement = matches!(fact.change, Change::Answered { topic: Topic::BorgLane, .. });
        let is_laid = self.is_lane_laid;
        self.is_lane_laid = is_placement || (is_laid && line.is_some_and(|it| it.kind != LineKind::Ruling));
        self.spoken_for = self.spoken_for.filter(|&rule| rule == fact.rule);
        self.is_battle |= matches!(fact.change, Change::Rolled { topic: Topic::HitRoll, .. });
        match line.map(|line| (line.kind, line)) {
            _ if let Some(title) = played_from_hand(state, &fact.change) => {
                self.points.push(StoryPoint::Card { title, text: String::new() })
            }
            Some((LineKind::Instruction, line)) => {
                (self.spoken_for, self.is_lane_laid) = (Some(fact.rule), false);
                if !is_laid {
                    self.tasks.push(line.text.clone());
                    self.is_beyond_camera |= next.and_then(signs_of).is_none();
                }
            }
            Some((LineKind::Change, line)) if is_on_table(state, &fact.change) => {
                self.take_change(state, fact, line)
            }
            _ => {
                self.spoken_for = self.spoken_for.filter(|_| !matches!(fact.change, Change::Noted { .. }));
                self.points.extend(point(state, fact, line, true));
            }
        }
    }

    fn take_change(&mut self, state: &State, fact: &Fact, line: &Line) {
        let signs = signs_of(&fact.change);
        self.is_beyond_camera |= signs.is_none();
        self.signs.extend(signs.into_iter().flatten());
        self.places.extend(line.at);
        Journey::extend(&mut self.journeys, state, fact, true);
        match fact.change {
            Change::BorgCounted { .. } => self.places.extend(state.hub().map(Sector::from)),
            Change::LaneRemoved { .. } => _ = self.with_lane.get_or_insert_with(|| state.clone()),
            _ => {}
        }
        match fact.change {
            _ if self.spoken_for.is_some() || self.ships.takes(fact) => {}
            Change::CubeRemoved { at } => {
                self.tasks.push(format!("Take the Cube off {}.", state.sector_name(at)))
            }
            Change::ShipsMoved { from, to, count } if from.fleet == to.fleet && from.warp != to.warp => {
                self.ships.add_move(from, to, count)
            }
            Change::ShipsMoved { from, to, .. }
                if let Some(fleet) = state.fleet_card(from).filter(|_| to.fleet.is_none()) =>
            {
                self.tasks.push(format!("{}: Disband {}.", state.side_name(from.owner), fleet.title()))
            }
            Change::SystemSet { system, feature }
                if let Some((nodes, other)) = loss(state, system, feature) =>
            {
                let stripped = self.stripped.entry(system).or_default();
                stripped.0 += nodes;
                stripped.1.extend(other);
            }
            Change::SystemSet { system, feature } if let Some(piece) = gain(state, system, feature) => {
                self.tasks.push(format!("Put on {system}: {piece}."))
            }
            _ => self.tasks.push(line.text.clone()),
        }
    }
}

/// The title of the Command card that an Assimilated player lays down.
fn played_from_hand(state: &State, change: &Change) -> Option<String> {
    let Change::CardHeld { card, holding: None, .. } = *change else { return None };
    state.catalogue().card(card).filter(|it| it.kind == CardKind::BorgCommand).map(|it| it.title())
}

/// Whether players have to follow a change with a piece, a token or a card.
fn is_on_table(state: &State, change: &Change) -> bool {
    match change {
        Change::PutUnderneath { deck, .. } | Change::MixedIn { deck, .. } | Change::Reshuffled { deck } => {
            state.config().table_decks.contains(deck)
        }
        Change::BorgCounted { counter, .. } => *counter != BorgCounter::Reshuffles,
        Change::StageReached(_) | Change::StatusSet { .. } | Change::GameEnded { .. } => false,
        Change::Tallied { .. } | Change::Marked { .. } => false,
        // The app keeps the computer's console.
        Change::Gained { player, .. }
        | Change::Spent { player, .. }
        | Change::Counted { player, .. }
        | Change::CardHeld { player, .. } => state.config().computer(*player).is_none(),
        _ => true,
    }
}

/// The pieces whose numbers a camera would see change. `None` for cardboard and the consoles.
fn signs_of(change: &Change) -> Option<Vec<(Sector, Item)>> {
    let ships = |group: Group| {
        let (owner, is_at_warp) = (group.owner, false);
        [Item::Ship { owner, is_at_warp }, Item::Fleet { owner, is_at_warp }].map(|item| (group.at, item))
    };
    Some(match *change {
        Change::CubePlaced { at } | Change::CubeRemoved { at } => vec![(at, Item::Cube)],
        Change::CubeMoved { from, to } => vec![(from, Item::Cube), (to, Item::Cube)],
        Change::ShipsRemoved { group, .. } | Change::ShipsPlaced { group, .. } if !group.is_at_warp() => {
            ships(group).into()
        }
        Change::ShipsMoved { from, to, .. } => {
            [from, to].into_iter().filter(|it| !it.is_at_warp()).flat_map(ships).collect()
        }
        Change::SystemSet { system, feature } => match feature {
            Feature::Nodes(_) => Resource::ALL.map(|kind| (system.into(), Item::Node(kind))).into(),
            Feature::Starbase(_) => vec![(system.into(), Item::Starbase)],
            Feature::Spire(spire) if spire == Some(Spire::default()) => vec![(system.into(), Item::Spire)],
            Feature::Control(Some(owner)) => vec![(system.into(), Item::ControlNode(owner))],
            // A Spire takes its place.
            Feature::Control(None) => vec![(system.into(), Item::Spire)],
            _ => return None,
        },
        // The Cube that ends on them shows that they are laid.
        Change::SystemPlaced { .. } | Change::LaneSet { .. } => Vec::new(),
        _ => return None,
    })
}

/// The Nodes, or the other thing, that a change takes off a System.
fn loss(state: &State, system: SystemId, feature: Feature) -> Option<(Resources, Option<&'static str>)> {
    let other = match feature {
        Feature::Nodes(left) => {
            let before = state.systems().find(|it| it.id == system)?.nodes;
            return (left - before).is_empty().then(|| (before - left, None));
        }
        Feature::Starbase(None) => "the Starbase",
        Feature::Control(None) => "the Control Node",
        Feature::Civilisation(0) => "the Warp tokens",
        Feature::Tokens(Resources::NONE) => "the Resource tokens",
        Feature::Card(None) => "the Exploration card",
        _ => return None,
    };
    Some((Resources::NONE, Some(other)))
}

/// The pieces that a change puts on a System, if it takes none off.
fn gain(state: &State, system: SystemId, feature: Feature) -> Option<String> {
    let before = state.systems().find(|it| it.id == system)?;
    match feature {
        Feature::Nodes(nodes) if (before.nodes - nodes).is_empty() => {
            Some(Vec::from_iter(nodes_in_words(nodes - before.nodes)).join(", "))
        }
        Feature::Starbase(Some(_)) if before.starbase.is_none() => Some("a Starbase".to_owned()),
        Feature::Control(Some(owner)) => {
            let old = before.control.map(|it| format!(", in place of that of the {}", state.side_name(it)));
            Some(format!("a Control Node of the {}{}", state.side_name(owner), old.unwrap_or_default()))
        }
        _ => None,
    }
}

fn nodes_in_words(nodes: Resources) -> impl Iterator<Item = String> {
    nodes.kinds().map(move |kind| counted(nodes[kind], &format!("{kind} Node")))
}

fn take_off(system: SystemId, nodes: Resources, others: &[&str]) -> String {
    let things: Vec<_> = nodes_in_words(nodes).chain(others.iter().map(ToString::to_string)).collect();
    format!("Take off {system}: {}.", things.join(", "))
}
