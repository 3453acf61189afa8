//! What a ruling is about to rest on, for players to accept at one key before it is made.

use std::collections::BTreeSet;

use viewscreen_engine::{
    Action, Activate, BorgCounter, Change, Game, Mode, Order, Sector, Silent, State, Value, Verdict,
};

use super::check::next_asked;
use super::{Check, Keeper};

#[derive(Clone, Debug, PartialEq)]
pub struct Grounds {
    /// The Sectors that are drawn on the picture.
    pub sectors: BTreeSet<Sector>,
    /// The doubts that could change it before its first roll, draw or choice.
    pub check: Check,
}

impl Grounds {
    /// Whether an order is one of Assist's rulings, as against a move that a player merely enters.
    pub(crate) fn is_ruling(order: &Order) -> bool {
        matches!(
            order.action,
            Action::BorgBuild(_)
                | Action::Recharge(_)
                | Action::Battle(_)
                | Action::Invade(_)
                | Action::Hegemony(_)
        )
    }

    /// `None` if no camera reads the pieces, if the order is refused, or if it rests on none of them.
    pub fn of(game: &Game, order: &Order, keeper: &Keeper) -> Option<Self> {
        let state = game.state();
        let is_assisted =
            state.config().mode == Mode::Assist && game.waiting().is_none() && keeper.is_reading();
        if !is_assisted || !Self::is_ruling(order) || matches!(state.judge(order), Verdict::Illegal(_)) {
            return None;
        }
        let guess = |at| keeper.suggest(state, at);
        let grounds = match order.action {
            Action::BorgBuild(_) => Self::of_borg_turn(game, order, keeper)?,
            _ => Self { sectors: read_by(game, order), check: Check::of(game, &[], Some(order), guess) },
        };
        (!grounds.sectors.is_empty()).then_some(grounds)
    }

    /// A Cube may head for anything on the map, and its card is not yet drawn.
    fn of_borg_turn(game: &Game, order: &Order, keeper: &Keeper) -> Option<Self> {
        let (state, mut check) = (game.state(), Check::default());
        let guess = |at| keeper.suggest(state, at);
        let spires = state.borg_worlds().map(|world| Value::Tokens(world.id.into()));
        let disputed = state.sectors().filter(|&at| keeper.is_disputed(state, at)).map(Value::Sector);
        disputed
            .chain(spires)
            .filter(|&it| !state.is_known(it))
            .for_each(|it| _ = check.add(state, it, &guess));
        let cubes: Vec<_> = state.cubes().chain(births(state)).collect();
        if cubes.is_empty() && check.sectors.is_empty() {
            return None;
        }
        check.add_openings(state, cubes.into_iter(), &guess);
        for cube in state.cubes() {
            check.play_ahead(game, &[], Some(&Order::new(order.by, Activate { cube })), &guess);
        }
        Some(Self { sectors: state.sectors().collect(), check })
    }
}

/// Where the Building Phase may put a new Cube (15.1).
fn births(state: &State) -> impl Iterator<Item = Sector> {
    let hub = state.hub().filter(|_| state.borg_counter(BorgCounter::Delay) == 0);
    let launches = state.borg_worlds().filter(|world| world.spire.is_some_and(|spire| spire.cube));
    hub.into_iter().chain(launches.map(|world| world.id)).map(Sector::from)
}

/// The Sectors that an order reads before its first roll, draw or choice: all that it would ask about if none were known.
fn read_by(game: &Game, order: &Order) -> BTreeSet<Sector> {
    let (mut blind, mut order, mut sectors) = (game.clone(), Some(order), BTreeSet::new());
    blind.doubt(game.state().sectors().map(Value::Sector));
    loop {
        let asked = next_asked(&mut blind, &mut order);
        let was_unknown = asked.iter().any(|&value| !blind.state().is_known(value));
        sectors.extend(asked.iter().filter_map(|value| value.sector()));
        if !was_unknown || blind.correct(vec![Change::Confirmed(asked)], "", &mut Silent).is_err() {
            return sectors;
        }
    }
}

/// The Sectors that the judge reads for an order. None unless a camera reads the pieces in Assist play.
pub fn verdict_rests_on(game: &Game, order: &Order, keeper: &Keeper) -> BTreeSet<Sector> {
    let mut blind = game.clone();
    if game.state().config().mode == Mode::Assist && keeper.is_reading() {
        blind.doubt(game.state().sectors().map(Value::Sector));
    }
    match blind.state().judge(order) {
        Verdict::Depends { on, .. } => on.into_iter().filter_map(Value::sector).collect(),
        _ => BTreeSet::new(),
    }
}
