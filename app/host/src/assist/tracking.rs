//! Which of the values on the players' consoles the app keeps.

use viewscreen_engine::{BorgLevel, Config, Counter, State, Tracked, Value};

pub(crate) const COUNTERS: [Counter; 7] = [
    Counter::Production,
    Counter::Research,
    Counter::Culture,
    Counter::Ascendancy,
    Counter::Commands,
    Counter::Weapons,
    Counter::Shields,
];

/// Whether a value has a place on the screen.
pub fn is_tracked(config: &Config, value: Value) -> bool {
    match value {
        Value::Cards(_) | Value::BorgTech | Value::Counter(_, Counter::Weapons | Counter::Shields) => {
            config.tracks(Tracked::Advancements)
        }
        Value::Counter(_, Counter::Commands) => config.tracks(Tracked::TurnOrder),
        Value::Counter(..) | Value::Agreements => config.tracks(Tracked::Resources),
        _ => true,
    }
}

/// Every value that is off the map, player by player.
pub fn consoles(state: &State) -> impl Iterator<Item = Value> {
    let of_player =
        |it| COUNTERS.map(|counter| Value::Counter(it, counter)).into_iter().chain([Value::Cards(it)]);
    let tech = (state.config().borg > BorgLevel::NoBorg).then_some(Value::BorgTech);
    state.playing().flat_map(of_player).chain([Value::Agreements]).chain(tech)
}

/// What a turn can change without the app being told. Commands go on moves that nobody enters.
pub(super) fn changed_by_turns(state: &State) -> impl Iterator<Item = Value> {
    consoles(state)
        .filter(|&it| matches!(it, Value::Counter(_, Counter::Commands)) || !is_tracked(state.config(), it))
}
