//! Which Sectors a check lists.

use viewscreen_engine::{Action, Game, Sector, Value};

/// How many Sectors of a check are on the console together.
pub const MOST_IN_QUEUE: usize = 6;

/// The Sectors among `values`. In a Borg turn, any room left goes to the stale Sectors round the Cubes still to be
/// Activated, since each of those begins by looking for a battle (15.2.3).
pub fn sectors_to_check(game: &Game, values: &[Value]) -> Vec<Sector> {
    let state = game.state();
    let mut sectors: Vec<Sector> =
        values.iter().filter_map(|it| if let Value::Sector(at) = *it { Some(at) } else { None }).collect();
    let is_activation = game.order_under_way().is_some_and(|it| matches!(it.action, Action::Activate(_)));
    if is_activation && game.fight().is_none() {
        for at in state.waiting_cubes().flat_map(|cube| std::iter::once(cube).chain(state.adjacent(cube))) {
            if sectors.len() < MOST_IN_QUEUE && !state.is_known(Value::Sector(at)) && !sectors.contains(&at) {
                sectors.push(at);
            }
        }
    }
    sectors
}
