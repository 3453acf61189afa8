//! Laying a packed game out again. Only the connections must be as they were.

use std::collections::{BTreeMap, VecDeque};

use viewscreen_engine::{Change, Lane, LaneId, Layout, PointMm, State, SystemId};
use viewscreen_markers::vision::{Evidence, OpenLane, Table};

use super::motion::Motion;
use crate::watch::point_mm;

/// No lane joins discs whose distance is further than this from its span.
const MOST_STRETCH_MM: f64 = 45.0;

/// One disc to lay, with the lanes that join it to those before it and its open ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Laying {
    pub system: SystemId,
    pub lanes: Vec<Lane>,
}

impl Laying {
    pub fn instruction(&self) -> String {
        let lane = |lane: &Lane| match lane.other_end(self.system) {
            Some(other) => format!("a lane of {} Sectors to {other}", lane.sectors),
            None => format!("an open lane of {} Sectors", lane.sectors),
        };
        match self.lanes.iter().map(lane).collect::<Vec<_>>().join(", and ") {
            lanes if lanes.is_empty() => format!("Lay {}.", self.system),
            lanes => format!("Lay {}, with {lanes}.", self.system),
        }
    }
}

/// A packed map, and the order to lay it in: outwards from each Home System.
#[derive(Clone, Debug)]
pub struct Guide {
    pub layings: Vec<Laying>,
    layout: Layout,
}

/// What the camera makes of the table so far. Its millimetres are the camera's.
#[derive(Clone, Debug)]
pub struct Survey {
    /// Where each disc lies or, if it has yet to be read, where it would go.
    pub layout: Layout,
    pub unread: Vec<SystemId>,
    /// What is certainly not as it was.
    pub faults: Vec<Fault>,
    /// The lanes between discs already read that the camera cannot make out.
    pub unseen_lanes: Vec<LaneId>,
    /// From the camera's millimetres to the game's.
    back: Motion,
}

/// A lane that is missing, extra or of the wrong length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub ends: [SystemId; 2],
    pub text: String,
}

impl Guide {
    pub fn of(state: &State) -> Self {
        let mut layings: Vec<Laying> = Vec::new();
        let starts = state.players().iter().map(|it| it.home).chain(state.systems().map(|it| it.id));
        for start in starts.filter(|&it| state.is_on_map(it)) {
            let mut open = VecDeque::from([start]);
            while let Some(system) = open.pop_front() {
                let is_laid = |system| layings.iter().any(|it| it.system == system);
                if !is_laid(system) {
                    let lanes = || state.lanes_at(system).map(|(_, lane)| *lane);
                    open.extend(lanes().filter_map(|lane| lane.other_end(system)));
                    let lanes = lanes().filter(|lane| lane.other_end(system).is_none_or(is_laid)).collect();
                    layings.push(Laying { system, lanes });
                }
            }
        }
        Self { layings, layout: state.layout() }
    }

    pub fn survey(&self, state: &State, table: &Table) -> Survey {
        let named = |id: viewscreen_markers::MarkerId| Some(state.catalogue().disc_with_marker(id.0)?.name);
        let read: BTreeMap<SystemId, PointMm> =
            table.discs.iter().filter_map(|disc| Some((named(disc.id)?, point_mm(disc.mm)))).collect();
        let pairs: Vec<_> =
            self.layout.discs.iter().filter_map(|(id, &mm)| Some((mm, *read.get(id)?))).collect();
        let motion = Motion::fitting(&pairs);
        let mut survey = Survey {
            layout: self.placed(&read, motion),
            unread: self.layings.iter().map(|it| it.system).filter(|it| !read.contains_key(it)).collect(),
            faults: Vec::new(),
            unseen_lanes: Vec::new(),
            back: motion.reversed(),
        };
        let gaps =
            table.lanes.iter().filter_map(|it| Some(Gap { ends: [named(it.a)?, named(it.b)?], lane: *it }));
        survey.match_open_lanes(
            table.open_lanes.iter().filter_map(|it| Some((named(it.from)?, *it))).collect(),
        );
        survey.judge_lanes(state, &gaps.collect::<Vec<Gap>>());
        survey
    }

    /// A disc not yet read goes by the one that it is joined to, so that its lane fits.
    fn placed(&self, read: &BTreeMap<SystemId, PointMm>, motion: Motion) -> Layout {
        let mut layout = self.layout.clone();
        layout.lanes.values_mut().for_each(|lane| lane.degrees = motion.turned(lane.degrees));
        for Laying { system, lanes } in &self.layings {
            let beside = lanes.iter().find_map(|lane| {
                let other = lane.other_end(*system)?;
                Some(Motion {
                    from: *self.layout.discs.get(&other)?,
                    to: *layout.discs.get(&other)?,
                    ..motion
                })
            });
            let guessed = |mm: &mut PointMm| {
                *mm = read.get(system).copied().unwrap_or(beside.unwrap_or(motion).of(*mm))
            };
            layout.discs.entry(*system).and_modify(guessed);
        }
        layout
    }
}

struct Gap {
    ends: [SystemId; 2],
    lane: viewscreen_markers::vision::Lane,
}

impl Gap {
    fn is_of(&self, lane: &Lane) -> bool {
        self.ends.iter().all(|&end| lane.is_attached_to(end))
    }
}

/// Whether the lane is seen, unless it is certainly wrong.
fn judge_lane(lane: &Lane, to: SystemId, gap: Option<&Gap>, stretch_mm: f64) -> Result<bool, String> {
    let Lane { from, sectors, .. } = *lane;
    match gap.map(|gap| gap.lane) {
        Some(seen) if seen.laid && seen.sectors == sectors => Ok(true),
        Some(seen) if seen.laid => Err(format!(
            "The lane from {from} to {to} had {sectors} Sectors, and this one has {}.",
            seen.sectors
        )),
        Some(seen) if seen.evidence == Evidence::Absent => {
            Err(format!("A lane of {sectors} Sectors is missing between {from} and {to}."))
        }
        _ if stretch_mm.abs() > MOST_STRETCH_MM => {
            Err(format!("{from} and {to} must be joined by a lane of {sectors} Sectors."))
        }
        _ => Ok(false),
    }
}

impl Survey {
    /// Turns each open lane to the one seen at its disc that is most like it.
    fn match_open_lanes(&mut self, mut seen: Vec<(SystemId, OpenLane)>) {
        let open =
            self.layout.lanes.iter_mut().filter(|(_, it)| it.to.is_none() && !self.unread.contains(&it.from));
        for (&id, lane) in open {
            let turn = |degrees: f32| ((degrees as i16 - lane.degrees + 180).rem_euclid(360) - 180).abs();
            let alike =
                seen.iter().enumerate().filter(|(_, it)| it.0 == lane.from && it.1.sectors == lane.sectors);
            match alike.min_by_key(|(_, it)| turn(it.1.degrees)).map(|(index, _)| index) {
                Some(index) => lane.degrees = seen.swap_remove(index).1.degrees.round() as i16,
                None => self.unseen_lanes.push(id),
            }
        }
    }

    /// Judges the lanes between the discs that have been read.
    fn judge_lanes(&mut self, state: &State, gaps: &[Gap]) {
        let is_read = |end: &SystemId| !self.unread.contains(end);
        for (&id, lane) in &self.layout.lanes {
            let Some(to) = lane.to.filter(|to| is_read(to) && is_read(&lane.from)) else { continue };
            let Some((start, end)) = self.layout.lane_ends(lane) else { continue };
            let stretch_mm = start.distance_mm(end) - self.layout.sizes.span_mm(lane.sectors);
            match judge_lane(lane, to, gaps.iter().find(|gap| gap.is_of(lane)), stretch_mm) {
                Ok(is_seen) => self.unseen_lanes.extend((!is_seen).then_some(id)),
                Err(text) => self.faults.push(Fault { ends: [lane.from, to], text }),
            }
        }
        let extra =
            gaps.iter().filter(|gap| gap.lane.laid && !self.layout.lanes.values().any(|it| gap.is_of(it)));
        for ends @ [one, other] in extra.map(|gap| gap.ends) {
            if state.is_on_map(one) || state.is_on_map(other) {
                self.faults
                    .push(Fault { ends, text: format!("No lane joined {one} and {other}. Take it away.") });
            }
        }
    }

    /// The new positions, turned and shifted back so that the map and its Playing Area keep their places.
    pub fn changes(&self) -> Vec<Change> {
        let discs = self
            .layout
            .discs
            .iter()
            .map(|(&system, &mm)| Change::SystemMoved { system, mm: self.back.of(mm) });
        let lanes = self.layout.lanes.iter().map(|(&id, lane)| {
            let degrees = self.layout.lane_ends(lane).map_or(lane.degrees, |(from, to)| from.degrees_to(to));
            Change::LaneSet { id, lane: Lane { degrees: self.back.turned(degrees), ..*lane } }
        });
        discs.chain(lanes).collect()
    }
}
