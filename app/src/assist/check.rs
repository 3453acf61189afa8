//! What goes on one screen of a check.
//!
//! The engine asks for what its next fact rests on. Playing ahead on a copy of the game, with the likeliest
//! answers, finds what it would ask before the next roll, draw or choice, so that one key answers all of it.

use viewscreen_engine::{
    Action, Ask, Change, FactionId, Game, Order, PlayError, Sector, Silent, State, Value,
};

use super::{Contents, confirmation};

/// How many Sectors and consoles fit on one screen.
const MOST_CARDS: usize = 9;
/// A bound on playing ahead, which the screen filling up reaches first.
const MOST_ANSWERS: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Check {
    /// The likeliest contents of each, nearest first.
    pub(crate) sectors: Vec<Contents>,
    /// The values that are off the map.
    pub(crate) consoles: Vec<Value>,
}

impl Check {
    /// Begins from `values`, which the open question or a verdict asks for. `order` is played once they allow it.
    pub(crate) fn of(
        game: &Game,
        values: &[Value],
        order: Option<&Order>,
        guess: impl Fn(Sector) -> Contents,
    ) -> Self {
        let (mut check, mut ahead): (Self, Game) = (Self::default(), game.clone());
        let (mut asked, mut order): (Vec<Value>, Option<&Order>) = (values.to_vec(), order);
        // A verdict that is only asked about has no game to play ahead in.
        let can_play_ahead: bool = order.is_some() || asked_values(game) == Some(values);
        for _ in 0..MOST_ANSWERS {
            let changes: Vec<Change> = check.answer(ahead.state(), &asked, &guess, can_play_ahead);
            if changes.is_empty() || !can_play_ahead || ahead.correct(changes, "", &mut Silent).is_err() {
                break;
            }
            asked = match order.map(|it| ahead.play(it.clone(), &mut Silent)) {
                Some(Err(PlayError::Depends(values))) => values,
                _ => {
                    order = None;
                    asked_values(&ahead).unwrap_or_default().to_vec()
                }
            };
            // What the copy has laid or doubted is not on the table yet.
            asked.retain(|&it| !game.state().is_known(it) && !check.holds(it));
        }
        for value in due_in_borg_turn(game) {
            check.add(value, &guess);
        }
        check
    }

    /// The changes that record these answers. The consoles are put right one correction at a time.
    pub(crate) fn confirmation(state: &State, sectors: &[Contents], consoles: &[Value]) -> Vec<Change> {
        let consoles: Option<Change> = (!consoles.is_empty()).then(|| Change::Confirmed(consoles.to_vec()));
        confirmation(state, sectors).into_iter().chain(consoles).collect()
    }

    /// Adds what fits of `asked`, and gives the likeliest answer to that. With `is_sparing` it stops at the first
    /// Sector that seems to have changed, since the rest may then not matter.
    fn answer(
        &mut self,
        state: &State,
        asked: &[Value],
        guess: &impl Fn(Sector) -> Contents,
        is_sparing: bool,
    ) -> Vec<Change> {
        let (mut sectors, mut consoles): (Vec<Contents>, Vec<Value>) = (Vec::new(), Vec::new());
        for &value in asked {
            if !self.add(value, guess) {
                continue;
            }
            let Some(mut contents) = self.sectors.last().filter(|it| value == Value::Sector(it.at)).cloned()
            else {
                consoles.push(value);
                continue;
            };
            // The Cubes may have moved in the copy.
            contents.has_cube = state.has_cube(contents.at);
            let has_changed: bool = contents != Contents::of(state, contents.at);
            sectors.push(contents);
            if is_sparing && has_changed {
                break;
            }
        }
        let is_answered: bool = !sectors.is_empty() || !consoles.is_empty();
        if is_answered { Self::confirmation(state, &sectors, &consoles) } else { Vec::new() }
    }

    fn holds(&self, value: Value) -> bool {
        self.consoles.contains(&value) || self.sectors.iter().any(|it| value == Value::Sector(it.at))
    }

    /// Says whether it is new, and there was room.
    fn add(&mut self, value: Value, guess: &impl Fn(Sector) -> Contents) -> bool {
        let cards: Vec<Vec<Value>> = by_console(&self.consoles);
        let is_on_a_card: bool = cards.iter().flatten().any(|&it| share_a_console(it, value));
        if self.holds(value) || (!is_on_a_card && self.sectors.len() + cards.len() >= MOST_CARDS) {
            return false;
        }
        match value {
            Value::Sector(at) => self.sectors.push(guess(at)),
            _ => self.consoles.push(value),
        }
        true
    }
}

/// Each player's values together, and any other by itself.
pub(crate) fn by_console(values: &[Value]) -> Vec<Vec<Value>> {
    let mut consoles: Vec<Vec<Value>> = Vec::new();
    for &value in values {
        match consoles.iter_mut().find(|console| console.iter().any(|&it| share_a_console(it, value))) {
            Some(console) => console.push(value),
            None => consoles.push(vec![value]),
        }
    }
    consoles
}

pub(crate) fn owner_of(value: Value) -> Option<FactionId> {
    if let Value::Counter(owner, _) | Value::Cards(owner) = value { Some(owner) } else { None }
}

fn share_a_console(one: Value, other: Value) -> bool {
    owner_of(one).is_some() && owner_of(one) == owner_of(other)
}

fn asked_values(game: &Game) -> Option<&[Value]> {
    if let Ask::Check(values) = &game.question()?.ask { Some(values) } else { None }
}

/// What any Command cards will leave this Borg turn needing: each Cube begins by looking for a battle (15.2.3).
fn due_in_borg_turn(game: &Game) -> Vec<Value> {
    let state: &State = game.state();
    let is_activation: bool =
        game.order_under_way().is_some_and(|it| matches!(it.action, Action::Activate(_)));
    if !is_activation || game.fight().is_some() {
        return Vec::new();
    }
    let around = state.waiting_cubes().flat_map(|cube| std::iter::once(cube).chain(state.adjacent(cube)));
    let values = [Value::BorgTech].into_iter().chain(around.map(Value::Sector));
    values.filter(|&it| !state.is_known(it)).collect()
}
