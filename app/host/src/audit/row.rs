//! One entry as the timeline shows it, and what it can be found by.

use std::collections::BTreeSet;

use viewscreen_engine::{
    Answer, Cause, Change, Entry, Fact, Game, Line, Order, Sector, Side, Stage, State, Step, SystemId,
};

use super::filter::plain;
use super::outcome::Effect;
use super::{Kind, is_shown, step_at, step_before};

/// How the note begins when players overrule one of the camera's warnings.
pub(crate) const OVERRULED: &str = "Overruled";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub entry: usize,
    pub round: u16,
    /// The round and turn that it was made in.
    pub heading: String,
    pub title: String,
    pub lines: Vec<Line>,
    /// How many of the lines tell what players or the camera put in. The rest are the action's.
    entered: usize,
    pub(super) effects: Vec<Effect>,
    /// Whether it only brings the record up to date with the table.
    pub(super) is_groundwork: bool,
    /// Why the judge refused it, if the table overruled that.
    pub refusal: Option<String>,
    /// The entry that began the action under way, if this one came in its midst.
    pub part_of: Option<usize>,
    pub is_answer: bool,
    /// Whether its action was overruled.
    pub is_overruled: bool,
    /// Whose action or answer it is.
    pub actor: Option<Side>,
    pub sides: BTreeSet<Side>,
    pub sectors: BTreeSet<Sector>,
    /// A Sector in a lane counts for the Systems at both ends.
    pub systems: BTreeSet<SystemId>,
    pub kinds: BTreeSet<Kind>,
    pub(super) searchable: String,
    /// The round and Stage that it left the game in.
    after: Option<(u16, Stage)>,
}

impl Row {
    /// The row that follows `earlier`, from the engine's words for it and the position after it.
    pub(super) fn next(
        game: &Game,
        earlier: &[Self],
        title: String,
        lines: Vec<Line>,
        state: &State,
    ) -> Self {
        let (entry, after) = (earlier.len(), (state.round(), state.stage()));
        // An undo is filed with the play that it goes back to.
        let (round, stage) =
            step_at(game, entry).and(earlier.last()).and_then(|row| row.after).unwrap_or(after);
        let mut row = Self {
            entry,
            round,
            heading: heading(state, round, stage),
            title,
            sides: lines.iter().filter_map(|line| line.who).collect(),
            sectors: lines.iter().filter_map(|line| line.at).collect(),
            lines,
            after: Some(after),
            ..Self::default()
        };
        match game.entries().get(entry) {
            Some(Entry::Step(step)) => {
                row.read_step(game, step, earlier);
                row.read_changes(game, step, state);
            }
            Some(Entry::Remark { about, text }) => {
                row.kinds.insert(Kind::Remark);
                about.and_then(|it| earlier.get(it)).into_iter().for_each(|it| row.take_after(it));
                row.is_overruled |= text.starts_with(OVERRULED);
            }
            Some(Entry::Undo) => row.read_move(game, entry.saturating_sub(1), earlier),
            Some(Entry::Redo) => row.read_move(game, entry, earlier),
            _ => _ = row.kinds.insert(Kind::Undo),
        }
        row.index(state);
        row
    }

    /// For a game whose entries stand alone. It is also found by its `words`.
    pub(crate) fn plain(
        entry: usize,
        heading: String,
        title: String,
        refusal: Option<String>,
        words: &str,
    ) -> Self {
        let searchable = plain(&[&title, refusal.as_deref().unwrap_or_default(), words].join("\n"));
        Self {
            entry,
            heading,
            title,
            is_overruled: refusal.is_some(),
            refusal,
            searchable,
            ..Self::default()
        }
    }

    /// What players or the camera put in, and then what the action did.
    pub fn parts(&self) -> (&[Line], &[Line]) {
        self.lines.split_at(self.entered)
    }

    /// Names the step undone or redone: the last in effect after entry `at`.
    fn read_move(&mut self, game: &Game, at: usize, earlier: &[Self]) {
        self.kinds.insert(Kind::Undo);
        if let Some(step) = game.steps_up_to(at).next().and_then(|(entry, _)| earlier.get(entry)) {
            self.title = format!("{} entry {}: {}", self.title, step.entry + 1, step.title);
            self.take_after(step);
        }
    }

    fn read_step(&mut self, game: &Game, step: &Step, earlier: &[Self]) {
        let is_paused = |&entry: &usize| step_at(game, entry).is_some_and(|it| it.paused);
        let parent = step_before(game, self.entry).filter(is_paused).and_then(|it| earlier.get(it));
        self.part_of = parent.map(|row| row.part_of.unwrap_or(row.entry));
        match &step.cause {
            Cause::Order(order) => self.read_order(order),
            Cause::Overruled { order, refusal, .. } => {
                self.read_order(order);
                (self.is_overruled, self.refusal) = (true, Some(format!("The judge said: {refusal}")));
            }
            Cause::Answer | Cause::Abandon => {
                self.is_answer = step.cause == Cause::Answer;
                self.actor = self.lines.first().and_then(|line| line.who);
                if let Some(start) = self.part_of.and_then(|it| earlier.get(it)) {
                    self.take_after(start);
                    self.kinds.extend(start.kinds.first());
                }
            }
            Cause::Correction { note } => {
                self.kinds.insert(Kind::Correction);
                self.is_overruled = note.starts_with(OVERRULED);
            }
            Cause::Camera => _ = self.kinds.insert(Kind::Camera),
            _ => _ = self.kinds.insert(Kind::Turns),
        }
    }

    fn read_changes(&mut self, game: &Game, step: &Step, state: &State) {
        for fact in step.facts.iter().filter(|fact| is_shown(game, fact)) {
            self.read_change(&fact.change);
            if !fact.interjected && step.cause != Cause::Start {
                self.effects.extend(Effect::of(state, fact.rule, &fact.change));
            }
        }
        let fact_of = |line: &Line| step.facts.get(line.fact);
        self.entered =
            self.lines.iter().take_while(|it| fact_of(it).is_some_and(|it| it.interjected)).count();
        let confirms = |fact: &Fact| matches!(fact.change, Change::Confirmed(_));
        let is_check = step.facts.iter().any(|fact| fact.interjected && confirms(fact));
        let changed =
            Vec::from_iter(self.lines[..self.entered].iter().filter(|it| !fact_of(it).is_some_and(confirms)));
        let title = match (&step.cause, in_brief(&changed)) {
            (Cause::Camera, Some(what)) => format!("Seen: {what}"),
            (_, Some(what)) if is_check => format!("Checked: {what}"),
            (_, None) if is_check => "Checked: all as recorded".to_owned(),
            (Cause::Correction { note }, Some(what)) if note.is_empty() => what,
            (Cause::Correction { note }, Some(what)) => format!("{what} ({note})"),
            (Cause::Correction { note }, None) if !note.is_empty() => format!("Noted: {note}"),
            (Cause::Correction { .. }, None) => unspoken(step).to_owned(),
            (Cause::Answer, _) => self.lines.first().map_or(&self.title, |it| &it.text).clone(),
            _ => self.title.clone(),
        };
        let hands_over = |fact: &Fact| matches!(fact.change, Change::TurnEnded | Change::RoundBegan { .. });
        let is_entered = self.part_of.is_none() && step.facts.iter().all(|fact| fact.interjected);
        self.is_groundwork =
            is_entered && (is_check || step.cause == Cause::Camera || step.facts.iter().any(hands_over));
        if matches!(step.cause, Cause::Correction { .. }) && !is_check {
            let mut sides = changed.iter().map(|line| line.who);
            self.actor = sides.next().flatten().filter(|&first| sides.all(|it| it == Some(first)));
        }
        self.title = title;
    }

    fn read_order(&mut self, order: &Order) {
        let kind = Kind::of(&order.action);
        self.kinds.insert(kind);
        self.sectors.extend(order.place());
        self.actor = Some(if kind == Kind::Borg { Side::Borg } else { order.by.into() });
    }

    fn read_change(&mut self, change: &Change) {
        match *change {
            Change::Rolled { .. } => _ = self.kinds.insert(Kind::Roll),
            Change::Answered { answer: Answer::Draw(_), .. } => _ = self.kinds.insert(Kind::Draw),
            Change::Gained { .. } => _ = self.kinds.insert(Kind::Income),
            Change::ShipsMoved { from, .. } => _ = self.sectors.insert(from.at),
            Change::CubeMoved { from, .. } => _ = self.sectors.insert(from),
            _ => {}
        }
    }

    /// Makes the filters that find `other` find this too.
    fn take_after(&mut self, other: &Self) {
        self.sides.extend(other.actor);
        self.sectors.extend(&other.sectors);
        self.is_overruled = other.is_overruled;
    }

    fn index(&mut self, state: &State) {
        self.sides.extend(self.actor);
        for &at in &self.sectors {
            let lane = at.lane().and_then(|id| state.lane(id));
            self.systems
                .extend(at.system().or(lane.map(|it| it.from)).into_iter().chain(lane.and_then(|it| it.to)));
        }
        let mut words: Vec<&str> = vec![&self.title];
        words.extend(self.refusal.as_deref());
        words.extend(self.lines.iter().flat_map(|line| [line.text.as_str(), line.rule.as_str()]));
        words.extend(self.sides.iter().filter_map(|side| Some(state.player(side.player()?)?.name.as_str())));
        self.searchable = plain(&words.join("\n"));
    }
}

/// One or two changes as they are told; more by the first and their number.
fn in_brief(changes: &[&Line]) -> Option<String> {
    let told = |line: &Line| line.text.trim_end_matches('.').to_owned();
    Some(match changes {
        [] => return None,
        [only] => told(only),
        [first, second] => format!("{}; {}", told(first), told(second)),
        [first, rest @ ..] => format!("{}, and {} more changes", told(first), rest.len()),
    })
}

/// A title for a correction that the log has no line for.
fn unspoken(step: &Step) -> &'static str {
    match step.facts.first().map(|fact| &fact.change) {
        Some(Change::TurnCardsSet(_)) => "The Turn Order is set",
        Some(Change::TurnEnded | Change::StageReached(_)) => "The turn is moved on",
        Some(Change::Drew { .. }) => "A card or disc leaves its deck",
        Some(Change::CardHeld { .. }) => "A secret card changes hands",
        Some(Change::CubeActivated { .. }) => "A Cube is marked as Activated",
        Some(Change::Doubted(_)) => "Part of the record is put in doubt",
        Some(Change::Marked { .. }) => "What the app remembers is changed",
        _ => "A detail of the record is changed",
    }
}

/// `Build a Ship` for `Klingons: Build a Ship`, where it is plain whose it is.
pub fn without_name<'a>(text: &'a str, name: &str) -> &'a str {
    text.strip_prefix(name).and_then(|rest| rest.strip_prefix(": ")).unwrap_or(text)
}

fn heading(state: &State, round: u16, stage: Stage) -> String {
    match stage {
        Stage::SetUp => "Set-up".to_owned(),
        Stage::Initiative => format!("Round {round} · Initiative"),
        Stage::Turn(side, _) => format!("Round {round} · {}", state.side_name(side)),
        Stage::Recharge => format!("Round {round} · Recharge"),
        Stage::Over => "After the game".to_owned(),
    }
}
