//! Laying a packed game out again. Only the connections must be as they were.

use std::collections::{BTreeMap, VecDeque};

use viewscreen_engine::{Change, Lane, LaneId, Layout, PointMm, State, SystemId};
use viewscreen_markers::vision::{Evidence, Table};

use crate::table::point_mm;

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
    pub faults: Vec<String>,
    /// The lanes between discs already read that the camera cannot make out.
    pub unseen_lanes: Vec<LaneId>,
    /// From the camera's millimetres to the game's.
    back: Motion,
}

/// A turn about one point, which then goes to another.
#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    from: PointMm,
    to: PointMm,
    radians: f64,
}

impl Motion {
    /// The one that takes the first of each pair nearest to the second.
    fn fitting(pairs: &[(PointMm, PointMm)]) -> Self {
        let middle = |side: fn(&(PointMm, PointMm)) -> PointMm| {
            let mean = |axis: fn(PointMm) -> i32| {
                pairs.iter().map(|it| f64::from(axis(side(it)))).sum::<f64>() / pairs.len().max(1) as f64
            };
            PointMm::nearest(mean(|it| it.0), mean(|it| it.1))
        };
        let (from, to) = (middle(|it| it.0), middle(|it| it.1));
        let (cross, dot) = pairs.iter().fold((0.0_f64, 0.0), |(cross, dot), &(old, new)| {
            let ([x, y], [u, v]) = (offset(from, old), offset(to, new));
            (cross + x * v - y * u, dot + x * u + y * v)
        });
        Self { from, to, radians: cross.atan2(dot) }
    }

    fn of(self, at: PointMm) -> PointMm {
        let ([x, y], (sin, cos)) = (offset(self.from, at), self.radians.sin_cos());
        PointMm::nearest(f64::from(self.to.0) + cos * x - sin * y, f64::from(self.to.1) + sin * x + cos * y)
    }

    fn turned(self, degrees: impl Into<f64>) -> i16 {
        (degrees.into() + self.radians.to_degrees()).round().rem_euclid(360.0) as i16
    }
}

fn offset(from: PointMm, to: PointMm) -> [f64; 2] {
    [f64::from(to.0) - f64::from(from.0), f64::from(to.1) - f64::from(from.1)]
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
            back: Motion { from: motion.to, to: motion.from, radians: -motion.radians },
        };
        let gaps: Vec<Gap> = table
            .lanes
            .iter()
            .filter_map(|it| Some(Gap { ends: [named(it.a)?, named(it.b)?], lane: *it }))
            .collect();
        let mut open: Vec<_> =
            table.open_lanes.iter().filter_map(|it| Some((named(it.from)?, *it))).collect();
        for (&id, lane) in &mut survey.layout.lanes {
            let Some(&from) = read.get(&lane.from) else { continue };
            let Some(to) = lane.to else {
                let turn = |degrees: f32| ((degrees as i16 - lane.degrees + 180).rem_euclid(360) - 180).abs();
                let alike = open
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| it.0 == lane.from && it.1.sectors == lane.sectors);
                match alike.min_by_key(|(_, it)| turn(it.1.degrees)).map(|(index, _)| index) {
                    Some(index) => lane.degrees = open.swap_remove(index).1.degrees.round() as i16,
                    None => survey.unseen_lanes.push(id),
                }
                continue;
            };
            let Some(&end) = read.get(&to) else { continue };
            let stretch_mm = from.distance_mm(end) - self.layout.sizes.span_mm(lane.sectors);
            match judge_lane(lane, to, gaps.iter().find(|gap| gap.is_of(lane)), stretch_mm) {
                Ok(is_seen) => survey.unseen_lanes.extend((!is_seen).then_some(id)),
                Err(fault) => survey.faults.push(fault),
            }
        }
        let extra =
            gaps.iter().filter(|gap| gap.lane.laid && !self.layout.lanes.values().any(|it| gap.is_of(it)));
        let extra = extra.map(|gap| gap.ends).filter(|ends| ends.iter().any(|&it| state.is_on_map(it)));
        survey
            .faults
            .extend(extra.map(|[one, other]| format!("No lane joined {one} and {other}. Take it away.")));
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
    pub fn is_complete(&self) -> bool {
        self.unread.is_empty() && self.faults.is_empty()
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
