//! Pieces in a Combat, in words.

use super::force::{Unit, UnitKind};
use crate::state::State;
use crate::vocabulary::{Side, words};

/// `the Klingons and the Romulans`.
pub(super) fn sides(state: &State, sides: &[Side]) -> String {
    words::list(&sides.iter().map(|&it| format!("the {}", state.side_name(it))).collect::<Vec<String>>())
}

/// `3 Ships of Battle Group (1B)`, `1 Research Node`.
pub(super) fn pieces(state: &State, unit: Unit, count: u16) -> String {
    match (unit.group(), unit.piece) {
        (Some(group), _) => state.ships_name(group, count),
        (_, UnitKind::Node(kind)) => words::count(count, &format!("{kind} Node")),
        (_, UnitKind::ControlNode) => "the Control Node".to_owned(),
        (_, UnitKind::Starbase) => "the Starbase".to_owned(),
        (_, UnitKind::Cube) => "the Cube".to_owned(),
        _ => words::count(count, "Structure"),
    }
}

/// `3 Ships of the Klingons at Risa`.
pub(super) fn placed_pieces(state: &State, unit: Unit, count: u16) -> String {
    let owner = state.side_name(unit.owner);
    format!("{} ({owner}) at {}", pieces(state, unit, count), state.sector_name(unit.at))
}
