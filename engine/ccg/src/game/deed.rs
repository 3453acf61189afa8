//! What players enter, and the step that each deed makes.

use super::state::Change;
use super::{Crew, Ending, Location, PlayError, Setup, State, Step, Timer, TimerKind};
use crate::case::{Inquiry, Question};
use crate::chapters::{Scored, Standing, winner};
use crate::judge::{Line, Mistake, Refusal, Ruling, Verdict};
use crate::vocabulary::{Card, CardType, Player, counted, listed};

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Score {
        player: Player,
        scored: Scored,
    },
    /// Takes one of a player's scores off the board.
    Strike {
        player: Player,
        index: usize,
    },
    /// Says whether neither player seeded an Alpha Quadrant mission.
    NoAlpha(bool),
    EndTurn {
        is_time_up: bool,
    },
    /// `count` is a countdown's number, or how many damage markers a ship has.
    StartTimer {
        owner: Player,
        name: String,
        kind: TimerKind,
        count: u16,
    },
    StopTimer(usize),
    /// Adds a location, with `at` others to its left.
    Place {
        owner: Player,
        mission: Box<Card>,
        at: usize,
        overrule: bool,
    },
    /// Lays the other player's card on a location. The list gives no locations, so the players say which.
    Share {
        id: usize,
        mission: Box<Card>,
    },
    Remove {
        id: usize,
    },
    KeepCrew(Box<Crew>),
    DropCrew {
        owner: Player,
        name: String,
    },
    /// Puts a question and its ruling on the record.
    Record {
        by: Player,
        inquiry: Box<Inquiry>,
        overrule: bool,
    },
    /// A random selection, counted from 1.
    Select {
        among: u16,
        drawn: u16,
    },
    DecksEmpty,
    Concede(Player),
}

pub(super) fn begin(setup: Setup) -> Step {
    let mut state = State::default();
    let change = Change::Began(setup);
    state.apply(&change);
    let ([one, two], setup) = (Player::BOTH.map(|it| state.name(it)), &state.setup);
    let how = if setup.is_first_by_lot { ", by the app's lot" } else { "" };
    Step::of(format!("{one} and {two} begin, under {} rules", setup.format), [change])
        .telling("4", format!("{} goes first{how}.", state.name(setup.first)))
}

impl Step {
    fn of(title: String, changes: impl IntoIterator<Item = Change>) -> Self {
        Self { title, changes: changes.into_iter().collect(), ..Self::default() }
    }

    fn telling(mut self, rule: &str, text: String) -> Self {
        self.lines.push(Line::new(rule, text));
        self
    }

    fn after(&self, state: &State) -> State {
        let mut after = state.clone();
        self.changes.iter().for_each(|change| after.apply(change));
        after
    }

    fn ending(mut self, state: &State, rule: &str, ending: Option<Ending>) -> Self {
        if ending == state.ending {
            return self;
        }
        self.changes.push(Change::Ended(ending));
        let outcome = self.after(state).outcome();
        self.telling(
            rule,
            outcome.unwrap_or_else(|| "Nobody has won after all, and play goes on.".to_owned()),
        )
    }

    /// Adds where the players now stand, and whether that ends the game.
    fn with_score(self, state: &State, players: &[Player]) -> Self {
        let standings = self.after(state).standings();
        let step = players.iter().fold(self, |step, &player| {
            let Standing { counted, needed, .. } = standings[player.index()];
            step.telling("9", format!("{} has {counted} of the {needed} needed.", state.name(player)))
        });
        let is_won = standings.iter().any(Standing::has_enough);
        step.ending(state, "9", is_won.then(|| Ending::Points { winner: winner(&standings, false) }))
    }
}

impl Deed {
    pub(super) fn resolve(self, state: &State) -> Result<Step, PlayError> {
        // Both players may reach their goal at once, and a winning score may have been a slip.
        let is_scoring = matches!(self, Self::Score { .. } | Self::Strike { .. } | Self::NoAlpha(_));
        if state.ending.is_some_and(|it| !(is_scoring && matches!(it, Ending::Points { .. }))) {
            return Err(PlayError::Over);
        }
        let location = |id: usize| state.location(id).ok_or(PlayError::NothingTo("change at that location"));
        Ok(match self {
            Self::Score { player, scored } => {
                let title = format!("{} scores {}: {}", state.name(player), scored.points, scored.label());
                Step::of(title, [Change::Scored { player, scored }]).with_score(state, &[player])
            }
            Self::Strike { player, index } => {
                let scored =
                    state.scores[player.index()].get(index).ok_or(PlayError::NothingTo("strike out"))?;
                let title =
                    format!("{} strikes out {}: {}", state.name(player), scored.points, scored.label());
                Step::of(title, [Change::Struck { player, index }]).with_score(state, &[player])
            }
            Self::NoAlpha(no_alpha) => {
                let title =
                    format!("{} Alpha Quadrant mission was seeded", if no_alpha { "No" } else { "An" });
                Step::of(title, [Change::NoAlpha(no_alpha)]).with_score(state, &Player::BOTH)
            }
            Self::EndTurn { is_time_up } => end_turn(state, is_time_up),
            Self::StartTimer { owner, name, kind, count } => {
                let timer = Timer::new(state, owner, name, kind, count);
                let title = format!("{} tracks {}", state.name(owner), timer.in_words());
                Step::of(title, [Change::Timers(state.timers.iter().cloned().chain([timer]).collect())])
            }
            Self::StopTimer(index) => {
                let timer = state.timers.get(index).ok_or(PlayError::NothingTo("stop tracking"))?;
                let mut timers = state.timers.clone();
                timers.remove(index);
                Step::of(
                    format!("{} stops tracking {}", state.name(timer.owner), timer.name),
                    [Change::Timers(timers)],
                )
            }
            Self::Place { owner, mission, at, overrule } => place(state, owner, *mission, at, overrule)?,
            Self::Share { id, mission } => {
                let Location { owner, mission: under, .. } = location(id)?;
                let title = format!("{} seeds {}", state.name(owner.opponent()), mission.name);
                Step::of(title, [Change::Shared { id, mission }])
                    .telling("4.2", format!("It shares its location with {}.", under.name))
            }
            Self::Remove { id } => Step::of(
                format!("{} leaves the spaceline", location(id)?.mission.name),
                [Change::Removed { id }],
            ),
            Self::KeepCrew(crew) => {
                let title = format!("{} notes the crew “{}”", state.name(crew.owner), crew.name);
                let lines = Vec::from_iter(roll_call(crew.members.iter()));
                Step { lines, ..Step::of(title, [Change::CrewKept(crew)]) }
            }
            Self::DropCrew { owner, name } => Step::of(
                format!("{} forgets the crew “{name}”", state.name(owner)),
                [Change::CrewDropped { owner, name }],
            ),
            Self::Record { by, inquiry, overrule } => record(state, by, inquiry, overrule)?,
            Self::Select { among, drawn } => {
                Step::of(format!("Random selection: number {drawn} of {among}"), [])
                    .telling("12.1", "The app drew it.".to_owned())
            }
            Self::DecksEmpty => {
                let ending = Ending::DecksEmpty { winner: winner(&state.standings(), true) };
                Step::of("Both draw decks are empty".to_owned(), []).ending(state, "9", Some(ending))
            }
            Self::Concede(by) => Step::of(format!("{} concedes", state.name(by)), []).ending(
                state,
                "9.0.2",
                Some(Ending::Conceded { by }),
            ),
        })
    }
}

/// Countdowns (8.1), Repair (7.5.2) and the time limit (9.0.2).
fn end_turn(state: &State, is_time_up: bool) -> Step {
    let player = state.whose_turn();
    let mut step = Step::of(format!("{} ends the turn", state.name(player)), [Change::TurnEnded]);
    let mut timers = state.timers.clone();
    for timer in timers.iter_mut().filter(|it| it.owner == player) {
        if std::mem::take(&mut timer.waits) {
            continue;
        }
        timer.turns_left = timer.turns_left.saturating_sub(1);
        let name = &timer.name;
        step = match (timer.kind, timer.turns_left) {
            (TimerKind::Countdown, 0) => step.telling("8.1", format!("{name} has counted down: discard it.")),
            (TimerKind::Countdown, left) => {
                step.telling("8.1", format!("{name} has {} left.", counted(left, "turn")))
            }
            (_, 0) => step.telling("7.5.2", format!("{name} is fully repaired.")),
            (TimerKind::Repair, _) => {
                step.telling("7.5.2", format!("Take one damage marker off {name}, at random."))
            }
            (TimerKind::Rotation, _) => {
                step.telling("7.5.2", format!("{name} needs one more full turn docked."))
            }
        };
    }
    timers.retain(|it| it.turns_left > 0);
    step.changes.extend((timers != state.timers).then_some(Change::Timers(timers)));
    match (is_time_up, player == state.setup.first) {
        (false, _) => step,
        (true, true) => step
            .telling("9.0.2", format!("Time is up. {} takes the last turn.", state.name(player.opponent()))),
        (true, false) => {
            step.ending(state, "9.0.2", Some(Ending::Time { winner: winner(&state.standings(), true) }))
        }
    }
}

fn place(state: &State, owner: Player, mission: Card, at: usize, overrule: bool) -> Result<Step, PlayError> {
    let inquiry = state.placing(&mission, Some(at));
    let overruled = match inquiry.rule(state.setup.format)?.verdict {
        Verdict::Refused(refusal) if !overrule => return Err(refusal.into()),
        Verdict::Refused(refusal) => Some(refusal),
        _ => None,
    };
    let title = format!("{} seeds {}", state.name(owner), mission.name);
    let location = Box::new(Location { id: state.locations_placed, mission, owner, shared: None });
    Ok(Step {
        inquiry: Some(Box::new(inquiry)),
        overruled,
        ..Step::of(title, [Change::Placed { at, location }])
    })
}

fn record(state: &State, by: Player, inquiry: Box<Inquiry>, overrule: bool) -> Result<Step, PlayError> {
    let Ruling { verdict, mut lines } = inquiry.rule(state.setup.format)?;
    let (rule, label) = subject(&inquiry);
    let (outcome, overruled) = match verdict {
        Verdict::Legal(answer) => (Some(Line::new(rule, answer.to_string())), None),
        Verdict::Refused(refusal) if overrule => (None, Some(refusal)),
        Verdict::Refused(Refusal { rule, reason }) => {
            (Some(Line::new(&rule, format!("Not allowed. {reason}"))), None)
        }
        Verdict::Unsure(_) => return Err(Mistake::new("the ruling still depends on a card's text").into()),
    };
    let told = |(question, &is_so): (&String, &bool)| {
        Line::new(rule, format!("{question} The players say {}.", if is_so { "yes" } else { "no" }))
    };
    lines.splice(..0, inquiry.ask.told.iter().map(told));
    lines.extend(outcome);
    // Personnel who fight are shown as they do so.
    if !matches!(inquiry.ask.question, Question::Fight(_)) {
        lines.extend(roll_call(inquiry.cards.values()));
    }
    Ok(Step {
        lines,
        inquiry: Some(inquiry),
        overruled,
        ..Step::of(format!("{}: {label}", state.name(by)), [])
    })
}

fn roll_call<'a>(cards: impl Iterator<Item = &'a Card>) -> Option<Line> {
    let hidden = cards
        .filter(|it| matches!(it.card_type, CardType::Personnel | CardType::Equipment | CardType::Artifact));
    let names = listed(hidden.map(|it| &it.name), "and");
    (!names.is_empty()).then(|| Line::new("12.12", format!("Present: {names}.")).secret())
}

/// The rule that a question comes under, and what it is about.
fn subject(inquiry: &Inquiry) -> (&'static str, String) {
    let title =
        |key: Option<&String>| key.and_then(|it| inquiry.cards.get(it)).map_or("nowhere", |it| &it.name);
    match &inquiry.ask.question {
        Question::Deck(_) => ("3", "a deck check".to_owned()),
        Question::Place(it) => ("4.2", format!("where {} goes", title(Some(&it.mission)))),
        Question::Seed(it) => ("4.3", format!("the seeds under {}", title(Some(&it.mission)))),
        Question::Outpost(it) => ("4.4", format!("an outpost at {}", title(Some(&it.mission)))),
        Question::Report(it) => ("6.3", format!("{} reports", title(Some(&it.card)))),
        Question::Move(it) if it.path.len() < 2 => ("7.1.3", format!("staffing {}", title(Some(&it.ship)))),
        Question::Move(it) => {
            let [ship, from, to] = [Some(&it.ship), it.path.first(), it.path.last()].map(title);
            ("7.1.5", format!("{ship} from {from} to {to}"))
        }
        Question::Attempt(it) => ("7.2", format!("an attempt at {}", title(Some(&it.mission)))),
        Question::Fight(_) => ("7.4.2", "a personnel battle".to_owned()),
        Question::Battle(_) => ("7.4.3", "a ship battle".to_owned()),
        Question::Repair(it) => ("7.5.2", format!("repairing {}", title(Some(&it.card)))),
        Question::Probe(_) => ("8.2", "a probe".to_owned()),
        Question::Assimilate(it) => ("7.7.0.2", format!("assimilating {}", title(Some(&it.card)))),
        Question::Score(_) => ("9", "the score".to_owned()),
    }
}
