//! Lines that lay or lift discs and lanes.

use viewscreen_engine::{Change, Lane, LaneId, State, SystemId};

use super::terms::Term;
use super::{MapLine, MapLineError};

impl MapLine {
    /// `earth 3 risa 2 izar`, or `earth 3` for an open lane.
    pub(super) fn lay_lanes(
        &mut self,
        state: &State,
        first: SystemId,
        terms: &[Term],
    ) -> Result<(), MapLineError> {
        self.lay_disc(state, first);
        let mut from = first;
        for step in terms.chunks(2) {
            let (sectors, to) = match *step {
                [Term::Number(sectors @ 2..=4), Term::System(to)] => (sectors as u8, Some(to)),
                [Term::Number(sectors @ 2..=4)] => (sectors as u8, None),
                _ => return Err(MapLineError::NoLength),
            };
            if to == Some(from) {
                return Err(MapLineError::Loop);
            }
            to.into_iter().for_each(|to| self.lay_disc(state, to));
            self.lay_lane(&state.after(&self.changes), from, sectors, to);
            from = to.unwrap_or(from);
        }
        if self.reading.is_empty() {
            self.reading.push(format!("{first} is on the map"));
        }
        Ok(())
    }

    /// A lane that is there already takes the length, and an open one of that length is Attached.
    fn lay_lane(&mut self, state: &State, from: SystemId, sectors: u8, to: Option<SystemId>) {
        let open_at =
            |end: SystemId| state.lanes_at(end).find(|it| it.1.to.is_none() && it.1.sectors == sectors);
        let joining = to.and_then(|to| lane_between(state, from, to));
        let (id, lane) = match joining.or_else(|| open_at(from)).or_else(|| open_at(to?)) {
            Some((id, &lane)) => {
                (id, Lane { to: if lane.from == from { to } else { Some(from) }, sectors, ..lane })
            }
            None => {
                (state.next_lane_id(), Lane { from, to, sectors, degrees: roomiest_degrees(state, from) })
            }
        };
        self.changes.extend((state.lane(id) != Some(&lane)).then_some(Change::LaneSet { id, lane }));
        self.reading.push(match to {
            Some(to) => format!("A lane of {sectors} from {from} to {to}"),
            None => format!("An open lane of {sectors} from {from}"),
        });
    }

    /// `remove risa`, `remove earth risa`, or `remove earth 3` for an open lane.
    pub(super) fn remove(&mut self, state: &State, terms: &[Term]) -> Result<(), MapLineError> {
        let id = match *terms {
            [Term::System(system), ..] if !state.is_on_map(system) => {
                return Err(MapLineError::NotOnMap(system));
            }
            [Term::System(system)] => {
                self.changes.push(Change::SystemRemoved { system });
                self.reading.push(format!("Take {system} off, with its pieces"));
                return Ok(());
            }
            [Term::System(from), Term::System(to)]
            | [Term::System(from), Term::Number(_), Term::System(to)] => {
                lane_between(state, from, to).ok_or(MapLineError::NoLane(from, to))?.0
            }
            [Term::System(from), Term::Number(sectors)] => {
                let is_meant = |lane: &Lane| lane.to.is_none() && u16::from(lane.sectors) == sectors;
                state.lanes_at(from).find(|it| is_meant(it.1)).ok_or(MapLineError::NoPlace)?.0
            }
            _ => return Err(MapLineError::NoPlace),
        };
        self.changes.push(Change::LaneRemoved { id });
        self.reading.push(format!("Take {} off, with its pieces", state.lane_name(id)));
        Ok(())
    }
}

pub(super) fn lane_between(state: &State, from: SystemId, to: SystemId) -> Option<(LaneId, &Lane)> {
    state.lanes_at(from).find(|(_, lane)| lane.other_end(from) == Some(to))
}

/// Where an open lane is drawn: as far as can be from the System's other lanes.
fn roomiest_degrees(state: &State, system: SystemId) -> i16 {
    let layout = state.layout();
    let heading = |lane: &Lane| {
        let (from, to) = layout.lane_ends(lane)?;
        Some(if lane.from == system { from.degrees_to(to) } else { to.degrees_to(from) })
    };
    let taken: Vec<i16> =
        state.lanes_at(system).filter_map(|(id, _)| heading(layout.lanes.get(&id)?)).collect();
    let room =
        |degrees: &i16| taken.iter().map(|it| ((degrees - it + 180).rem_euclid(360) - 180).abs()).min();
    (0..360).step_by(15).max_by_key(room).unwrap_or(0)
}
