//! Pieces in a Combat, in words.

use super::engagement::{is_stage, sector_number};
use super::force::{Unit, UnitKind};
use crate::state::State;
use crate::vocabulary::{Sector, Side, words};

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
    format!("{} ({owner}){}", pieces(state, unit, count), place(state, "at", unit.at))
}

/// ` at Risa`, or nothing on a stage, where the app has not been told the place.
pub(super) fn place(state: &State, preposition: &str, at: Sector) -> String {
    match is_stage(state) {
        true => sector_number(at).map(|number| format!(" {preposition} Sector {number}")).unwrap_or_default(),
        false => format!(" {preposition} {}", state.sector_name(at)),
    }
}
