//! Which Sector of the game each place in a sight is.

use viewscreen_engine::{Lane, Layout, Sector, State, SystemId};
use viewscreen_markers::MarkerId;
use viewscreen_markers::vision::{Place, Table};

/// An open lane that points further than this from the game's is another lane.
const MOST_DEGREES_APART: f32 = 20.0;

/// `None` for a disc or lane that the game does not have, or has at another length.
pub(super) fn sector_of(state: &State, layout: &Layout, table: &Table, place: Place) -> Option<Sector> {
    let system = |id: MarkerId| {
        state.catalogue().disc_with_marker(id.0).map(|disc| disc.name).filter(|&name| state.is_on_map(name))
    };
    let (from, (id, lane), sector) = match place {
        Place::Disc(id) => return system(id).map(Sector::System),
        Place::Lane { a, b, sector } => {
            let (from, to) = (system(a)?, system(b)?);
            let seen = table.laid_lanes().find(|lane| (lane.a, lane.b) == (a, b))?;
            let is_it = |lane: &Lane| lane.other_end(from) == Some(to) && lane.sectors == seen.sectors;
            (from, state.lanes_at(from).find(|(_, lane)| is_it(lane))?, sector)
        }
        // The game's lane may have a far end: a disc with no marker, or one that has not been read.
        Place::OpenLane { lane, sector } => {
            let seen = table.open_lanes.get(lane)?;
            let from = system(seen.from)?;
            let is_it = |lane: &Lane| {
                let turn =
                    bearing(layout, lane, from).map(|degrees| (degrees - seen.degrees).rem_euclid(360.0));
                lane.sectors == seen.sectors
                    && turn.is_some_and(|it| it.min(360.0 - it) <= MOST_DEGREES_APART)
            };
            (from, state.lanes_at(from).find(|(_, lane)| is_it(lane))?, sector)
        }
    };
    let index = if lane.from == from { sector } else { (lane.sectors + 1).checked_sub(sector)? };
    Some(Sector::Lane(id, index)).filter(|&at| state.is_on_map(at))
}

fn bearing(layout: &Layout, lane: &Lane, from: SystemId) -> Option<f32> {
    let (start, end) = layout.lane_ends(lane)?;
    Some(if lane.from == from { start.degrees_to(end) } else { end.degrees_to(start) }.into())
}
