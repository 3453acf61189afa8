//! What goes on one screen of a check.
//!
//! The engine asks for what its next fact rests on. Playing ahead on a copy of the game, with the likeliest
//! answers, finds what it would ask before the next roll, draw or choice, so that one key answers all of it.

use viewscreen_engine::{
    Action, Ask, Change, FactionId, Game, Order, PlayError, Sector, Silent, State, Value,
};

use super::{Census, Contents, confirmation};

/// How many cards fit on one screen. The Sectors that seem bare share one more.
const MOST_CARDS: usize = 9;
/// A bound on playing ahead, which the screen filling up reaches first.
const MOST_ANSWERS: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Check {
    /// The likeliest contents of each, nearest first.
    pub sectors: Vec<Contents>,
    /// Their details that the ruling does not rest on and no camera shows. These are not asked, and stay unknown.
    pub left_out: Vec<Value>,
    /// The values that are off the map.
    pub consoles: Vec<Value>,
}

/// A check as the players have answered it.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Checked {
    /// Those that they have looked at.
    pub sectors: Vec<Sector>,
    pub changes: Vec<Change>,
}

/// The likeliest contents of a Sector.
pub(super) type Guess<'a> = &'a dyn Fn(Sector) -> Contents;

impl Check {
    /// Begins from `values`, which the open question or a verdict asks for. `order` is played once they allow it.
    pub fn of(
        game: &Game,
        values: &[Value],
        order: Option<&Order>,
        guess: impl Fn(Sector) -> Contents,
    ) -> Self {
        let mut check = Self::default();
        check.play_ahead(game, values, order, &guess);
        let is_activation = game.order_under_way().is_some_and(|it| matches!(it.action, Action::Activate(_)));
        if is_activation && game.fight().is_none() {
            check.add_openings(game.state(), game.state().waiting_cubes(), &guess);
        }
        check
    }

    /// Cards for these Sectors, with no more on them than the map marks as doubtful.
    pub fn of_plastic(state: &State, sectors: Vec<Contents>) -> Self {
        Self {
            left_out: sectors.iter().flat_map(|it| unseen(state, it)).collect(),
            sectors,
            consoles: Vec::new(),
        }
    }

    /// The changes that record these answers. The consoles are put right one correction at a time.
    pub(crate) fn confirmation(&self, state: &State) -> Vec<Change> {
        let sectors = (!self.sectors.is_empty()).then(|| confirmation(state, &self.sectors, &self.left_out));
        let consoles = (!self.consoles.is_empty()).then(|| Change::Confirmed(self.consoles.clone()));
        sectors.into_iter().flatten().chain(consoles).collect()
    }

    /// Whether one of its Sectors has no piece, on the record or by the guess, and no cardboard to ask about.
    pub fn is_bare(&self, state: &State, guess: &Contents) -> bool {
        let tokens = Value::Tokens(guess.at);
        [guess, &Contents::of(state, guess.at)].into_iter().all(|it| Census::of(it) == Census::default())
            && (state.is_known(tokens) || self.left_out.contains(&tokens))
    }

    /// These answers, ready to be submitted.
    pub fn checked(&self, state: &State) -> Checked {
        Checked { sectors: self.sectors.iter().map(|it| it.at).collect(), changes: self.confirmation(state) }
    }

    pub(super) fn play_ahead(
        &mut self,
        game: &Game,
        values: &[Value],
        mut order: Option<&Order>,
        guess: Guess<'_>,
    ) {
        let (mut ahead, mut asked) = (game.clone(), values.to_vec());
        // A verdict that is only asked about has no game to play ahead in.
        let can_play_ahead = order.is_some() || asked_values(game) == Some(values);
        for _ in 0..MOST_ANSWERS {
            let changes = self.answer(game.state(), ahead.state(), &asked, guess, can_play_ahead);
            let is_stuck = changes.is_empty() && !(asked.is_empty() && order.is_some());
            if is_stuck || !can_play_ahead || ahead.correct(changes, "", &mut Silent).is_err() {
                break;
            }
            asked = next_asked(&mut ahead, &mut order);
            // What the copy has laid or doubted is not on the table yet.
            asked.retain(|&it| !game.state().is_known(it));
        }
    }

    /// What any Command card will leave these Cubes needing: each begins by looking for a battle (15.2.3).
    pub(super) fn add_openings(
        &mut self,
        state: &State,
        cubes: impl Iterator<Item = Sector>,
        guess: Guess<'_>,
    ) {
        let around = cubes.flat_map(|cube| std::iter::once(cube).chain(state.adjacent(cube)));
        let values = [Value::BorgTech].into_iter().chain(around.map(Value::Sector));
        values.filter(|&it| !state.is_known(it)).for_each(|value| _ = self.add(state, value, guess));
    }

    /// Adds what fits of `asked`, and gives the likeliest answer to that in the copy. With `is_sparing` it stops at
    /// the first Sector that seems to have changed, since the rest may then not matter.
    fn answer(
        &mut self,
        state: &State,
        ahead: &State,
        asked: &[Value],
        guess: Guess<'_>,
        is_sparing: bool,
    ) -> Vec<Change> {
        let (mut answered, mut changed) = (Vec::new(), Vec::new());
        for &value in asked {
            if !self.add(state, value, guess) {
                continue;
            }
            answered.push(value);
            let Some(contents) = self.sectors.iter().find(|it| value == Value::Sector(it.at)) else {
                continue;
            };
            if *contents != Contents::of(state, contents.at) {
                let mut contents = contents.clone();
                // The Cubes may have moved in the copy.
                contents.has_cube = ahead.has_cube(contents.at);
                changed.push(contents);
                if is_sparing {
                    break;
                }
            }
        }
        let changes = confirmation(ahead, &changed, &self.left_out).into_iter();
        changes.chain([Change::Confirmed(answered.clone())]).filter(|_| !answered.is_empty()).collect()
    }

    /// Says whether it is on a card now.
    pub(super) fn add(&mut self, state: &State, value: Value, guess: Guess<'_>) -> bool {
        let cards = self.sectors.iter().filter(|it| !self.is_bare(state, it)).count();
        let has_room = cards + by_console(&self.consoles).len() < MOST_CARDS;
        match value.sector() {
            Some(at) if self.sectors.iter().any(|it| it.at == at) => {}
            Some(at) if has_room => {
                let contents = guess(at);
                self.left_out.extend(unseen(state, &contents));
                self.sectors.push(contents);
            }
            None if self.consoles.contains(&value) => {}
            None if has_room || self.consoles.iter().any(|&it| share_a_console(it, value)) => {
                self.consoles.push(value)
            }
            _ => return false,
        }
        self.left_out.retain(|&it| it != value);
        true
    }
}

/// A Sector's unknown details that its plastic does not show.
fn unseen(state: &State, contents: &Contents) -> impl Iterator<Item = Value> {
    let fleets = contents.has_fleet().then_some(Value::Ships(contents.at));
    fleets.into_iter().chain([Value::Tokens(contents.at)]).filter(|&value| !state.is_known(value))
}

/// Each player's values together, and any other by itself.
pub fn by_console(values: &[Value]) -> Vec<Vec<Value>> {
    let mut consoles: Vec<Vec<Value>> = Vec::new();
    for &value in values {
        match consoles.iter_mut().find(|console| console.iter().any(|&it| share_a_console(it, value))) {
            Some(console) => console.push(value),
            None => consoles.push(vec![value]),
        }
    }
    consoles
}

pub fn owner_of(value: Value) -> Option<FactionId> {
    if let Value::Counter(owner, _) | Value::Cards(owner) = value { Some(owner) } else { None }
}

fn share_a_console(one: Value, other: Value) -> bool {
    owner_of(one).is_some() && owner_of(one) == owner_of(other)
}

/// Plays the order in a copy of the game if its verdict allows, and gives what the verdict or the action then asks for.
pub(super) fn next_asked(ahead: &mut Game, order: &mut Option<&Order>) -> Vec<Value> {
    if let Some(Err(PlayError::Depends(values))) = order.map(|it| ahead.play(it.clone(), &mut Silent)) {
        return values;
    }
    *order = None;
    asked_values(ahead).unwrap_or_default().to_vec()
}

fn asked_values(game: &Game) -> Option<&[Value]> {
    if let Ask::Check(values) = &game.question()?.ask { Some(values) } else { None }
}
