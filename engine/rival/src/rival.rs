//! One order or answer at a time, for any seat.

use serde::Serialize;
use viewscreen_engine::card_rules::Measure;
use viewscreen_engine::{
    Action, Activate, Answer, Ascend, Ask, Counter, EndPhase, EndTurn, FactionId, Game, Order, Phase,
    Question, Skill, State, TakeStock, Value,
};

use crate::answers::READINGS;
use crate::attitude::Attitude;
use crate::memory::Memory;
use crate::outlook::Outlook;
use crate::race::Runner;

/// After this many orders it ends its turn, whatever is still free to do.
const MOST_ORDERS_A_TURN: usize = 60;
const NEAR_LANES: u16 = 2;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Decision {
    pub order: Order,
    /// One line, which gives away no secret.
    pub why: String,
}

impl Decision {
    /// Whether it only ends a Phase or a turn.
    pub fn is_pass(&self) -> bool {
        matches!(self.order.action, Action::EndPhase(_) | Action::EndTurn(_))
    }
}

/// The computer, with what it remembers of a game's last few rounds. That is public, so all seats share it.
#[derive(Clone, Debug, Default)]
pub struct Rival {
    memory: Memory,
}

impl Rival {
    pub fn of(game: &Game) -> Self {
        Self { memory: Memory::of(game) }
    }

    /// The next order for a seat, if it is their turn and there is a map.
    pub fn decide(&self, state: &State, seat: FactionId, skill: Skill) -> Option<Decision> {
        let phase = state.phase_of(seat).filter(|_| state.has_map() && state.is_playing(seat))?;
        let outlook = Outlook::new(state, &self.memory, seat, skill);
        if let Some(check) = outlook.stock_taking(state) {
            return Some(check);
        }
        let is_fresh = self.memory.this_turn(seat).count() < MOST_ORDERS_A_TURN;
        let (action, why): (Action, &str) = match phase {
            Phase::Building => (EndPhase {}.into(), "Has nothing more that is worth building."),
            Phase::Command => (EndTurn {}.into(), "Has nothing more that is worth a Command."),
        };
        let chosen = is_fresh.then(|| outlook.next_step(phase)).flatten();
        Some(chosen.unwrap_or_else(|| Decision { order: outlook.order(action), why: why.to_owned() }))
    }

    /// The next order of the seats that the game gives to the computer, Assimilated ones included.
    /// It never ends a turn that it shares with a person.
    pub fn next(&self, state: &State) -> Option<Decision> {
        let config = state.config();
        if state.is_borg_turn() {
            let driver = Some(state.acting_player()).filter(|&it| state.is_turn_of(it))?;
            let cube = || Some(Order::new(driver, Activate { cube: state.waiting_cubes().next()? }));
            let order = config.computer(driver).and_then(|_| state.next_table_order().or_else(cube))?;
            return Some(Decision { order, why: "Plays for the Borg, who have Assimilated it.".to_owned() });
        }
        let in_turn = || state.playing().filter(|&it| state.is_turn_of(it));
        let mut pass = None;
        for decision in in_turn().filter_map(|seat| self.decide(state, seat, config.computer(seat)?)) {
            if !decision.is_pass() {
                return Some(decision);
            }
            pass = pass.or(Some(decision));
        }
        pass.filter(|_| in_turn().all(|seat| config.computer(seat).is_some()))
    }

    /// The choice of whoever is asked. None for chance, and for what has to be read off the table.
    pub fn answer(&self, state: &State, question: &Question, skill: Skill) -> Option<Answer> {
        let is_choice = matches!(question.ask, Ask::Choice(_) | Ask::Number { .. } | Ask::Place(_));
        let seat = question.who.player().filter(|_| is_choice && !READINGS.contains(&question.topic))?;
        let chosen = Outlook::new(state, &self.memory, seat, skill).answer(question);
        chosen.filter(|it| question.check(it).is_ok()).or_else(|| question.default_answer())
    }

    /// How the computer in one seat feels about another player.
    pub fn attitude(&self, state: &State, seat: FactionId, towards: FactionId) -> Attitude {
        let seen = state.seen_from(seat);
        Attitude::towards(&seen, &self.memory, seat, &Runner::of(&seen, towards))
    }
}

impl Outlook<'_> {
    /// In Assist play the record may be stale. Its turn begins with a check of what is near enough to matter.
    fn stock_taking(&self, real: &State) -> Option<Decision> {
        let is_near = |at| {
            real.systems_touching(at)
                .into_iter()
                .any(|it| self.lanes_to(it).is_some_and(|lanes| lanes <= NEAR_LANES))
        };
        let matters = |value: &Value| match *value {
            Value::Sector(at) | Value::Ships(at) => is_near(at),
            Value::Counter(_, counter) => {
                [Counter::Ascendancy, Counter::Weapons, Counter::Shields].contains(&counter)
            }
            other => other == Value::Map,
        };
        let is_due =
            real.config().computer(self.me).is_some() && self.memory.this_turn(self.me).next().is_none();
        let of = Vec::from_iter(real.unknown().filter(|it| is_due && matters(it)));
        let why = || "Sees how things stand before it plans.".to_owned();
        (!of.is_empty()).then(|| Decision { order: self.order(TakeStock { of }), why: why() })
    }

    fn next_step(&self, phase: Phase) -> Option<Decision> {
        self.winning_ascension().or_else(|| self.diplomacy()).or_else(|| match phase {
            Phase::Building => self.purchase().or_else(|| {
                let why = "Forms a Fleet while that costs no Command.".to_owned();
                Some(Decision { order: self.bonus_fleet()?, why })
            }),
            Phase::Command => self.command().or_else(|| self.last_ascension()),
        })
    }

    fn ascension_because(&self, why: &str) -> Option<Decision> {
        let order = Some(self.order(Ascend {})).filter(|it| self.state.allows(it))?;
        Some(Decision { order, why: why.to_owned() })
    }

    fn winning_ascension(&self) -> Option<Decision> {
        let (measure, need) = self.own.aim;
        let is_short = self.state.ascendancy(self.me) < need;
        let wins = measure == Measure::Ascendancy && is_short && self.own.rounds == 0.0;
        // An Agenda may be a hidden one.
        let is_open = self.state.agenda_goals(self.me).is_empty();
        wins.then(|| {
            self.ascension_because(if is_open { "Ascends to win the game." } else { "Has Culture to spare." })
        })?
    }

    /// Culture that was kept for Hegemony and not used.
    fn last_ascension(&self) -> Option<Decision> {
        let left = self.purse - self.order(Ascend {}).price(&self.state).resources + self.own.income;
        (left.culture >= 3 || self.horizon <= 3.0).then(|| self.ascension_because("Has Culture to spare."))?
    }
}
