//! Swinging Floating Systems and open lanes (8.6.4), and the least swinging that makes room (15.3.5.6).

mod fan;
mod search;
mod shape;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use search::Connections;
use table::Table;

use super::clash::{Clash, Piece};
use super::layout::Layout;
use crate::state::{Change, Lane, State};
use crate::vocabulary::Sector;

impl Layout {
    /// Swings a Floating System with its open lanes, or the open lane that holds `at`, to point this way
    /// from its pivot: the short way round if that is clear, otherwise the long way.
    /// What cannot swing at all gives no changes.
    pub fn swing(&self, state: &State, at: Sector, degrees: i16) -> Result<Vec<Change>, Clash> {
        let piece = match at {
            Sector::System(system) => Piece::Disc(system),
            Sector::Lane(lane, _) => Piece::Lane(lane),
        };
        let mut table = Table::new(state, self.clone(), None);
        let Some(arm) = table.arm_of(piece) else { return Ok(Vec::new()) };
        let [short, long] = both_ways(table.heading(arm), degrees);
        if state.has_geometry() {
            table.check_sweep(arm, short).or_else(|clash| table.check_sweep(arm, long).map_err(|_| clash))?;
        }
        table.turn(arm, short);
        let swings = table.swings();
        let placed = swings.swung_systems.iter().filter(|(system, _)| state.system_mm(*system).is_some());
        let lanes = swings.swung_lanes.iter().filter_map(|&(id, degrees)| {
            Some(Change::LaneSet { id, lane: Lane { degrees, ..*self.lanes.get(&id)? } })
        });
        Ok(placed.map(|&(system, mm)| Change::SystemMoved { system, mm }).chain(lanes).collect())
    }
}

/// The turns that lead from one direction to another, the shorter first.
fn both_ways(from: i16, to: i16) -> [i16; 2] {
    let clockwise = (to.rem_euclid(360) - from.rem_euclid(360)).rem_euclid(360);
    if clockwise <= 180 { [clockwise, clockwise - 360] } else { [clockwise - 360, clockwise] }
}

/// 0, 1, -1, 2, -2 and so on.
fn outwards(most: i16) -> impl Iterator<Item = i16> {
    std::iter::once(0).chain((1..=most).flat_map(|turn| [turn, -turn]))
}
