//! The lanes believed to be on the table.

use std::time::Duration;

use glam::Vec2;

use super::footprint::{CLOTH_MM, Footprint};
use super::frame::{CONFIRM, Moment, REST, nearest_in_sight};
use crate::vision::lanes::{APART_DEGREES, degrees_apart, gaps, tile_mm};
use crate::vision::{Disc, Evidence, Lane, OpenLane, Table};
use crate::{MarkerId, PieceSizes};

/// An open lane that is read within this angle of a believed one is the same, unmoved.
const STEADY_DEGREES: f32 = 3.0;

#[derive(Default)]
pub(super) struct Lanes {
    gaps: Vec<(Lane, Belief)>,
    open: Vec<(OpenLane, Belief)>,
    /// The discs that the gaps are between.
    ends: Vec<(MarkerId, [f32; 2])>,
    /// When open lanes were last sought with everything round the discs at rest.
    sought_at: Duration,
}

/// What is believed about one place where a tile could lie.
#[derive(Default)]
struct Belief {
    /// From rim to rim, or to the open end.
    line: (Vec2, Vec2),
    laid: bool,
    present_since: Option<Duration>,
    footprint: Option<Footprint>,
    /// When the place was last looked at while at rest.
    studied_at: Duration,
}

impl Belief {
    fn changed_at(&self, frame: &Moment) -> Duration {
        frame.last_change(self.line.0, self.line.1, frame.scene.sizes.lane_width_mm / 2.0 + CLOTH_MM)
    }

    fn is_stale(&self, frame: &Moment) -> bool {
        self.changed_at(frame) >= self.studied_at
    }

    /// Takes in what a frame shows, and returns the evidence to report.
    fn weigh(&mut self, frame: &Moment, discs: &[Disc], seen: Evidence) -> Evidence {
        let changed_at = self.changed_at(frame);
        let at_rest = frame.has_lasted(changed_at, REST);
        let white = nearest_in_sight(discs, self.line.0).map(|disc| disc.clarity.white);
        if at_rest {
            self.studied_at = frame.now;
        }
        self.present_since = (seen == Evidence::Present).then(|| self.present_since.unwrap_or(changed_at));
        if let Some(since) = self.present_since {
            self.laid |= frame.has_lasted(since, CONFIRM);
            if let Some(white) = white.filter(|_| self.laid && (at_rest || self.footprint.is_none())) {
                self.footprint = Some(Footprint::of_lane(frame, self.line.0, self.line.1, white));
            }
        } else if let Some(white) = white.filter(|_| self.laid && at_rest) {
            let is_bare = |footprint: &mut Footprint| footprint.finds_bare(frame, white);
            self.laid = !self.footprint.as_mut().map_or(seen == Evidence::Absent, is_bare);
            if !self.laid {
                return Evidence::Absent;
            }
        }
        if self.laid == (seen == Evidence::Present) { seen } else { Evidence::Hidden }
    }

    /// Keeps a tile believed when its disc moves, but not the memory of its old place.
    fn moved_to(self, line: (Vec2, Vec2)) -> Self {
        if line == self.line { self } else { Self { line, laid: self.laid, ..Self::default() } }
    }
}

impl Lanes {
    /// Fills in the lanes of a table that has its discs. Returns whether every laid lane's place is at rest.
    pub(super) fn observe(&mut self, frame: &Moment, table: &mut Table) -> bool {
        let discs = lit(&table.discs);
        self.follow_discs(&discs, &frame.scene.sizes);
        for (lane, belief) in self.gaps.iter_mut().filter(|(_, belief)| belief.is_stale(frame)) {
            if let Some((a, b)) = find(&discs, lane.a).zip(find(&discs, lane.b)) {
                lane.evidence = belief.weigh(frame, &discs, frame.scene.evidence(a, b));
                lane.laid = belief.laid;
            }
        }
        table.lanes = self.gaps.iter().map(|(lane, _)| *lane).collect();
        self.observe_open(frame, &discs, table);
        table.open_lanes =
            self.open.iter().filter(|(_, belief)| belief.laid).map(|(lane, _)| *lane).collect();
        let beliefs =
            self.gaps.iter().map(|(_, belief)| belief).chain(self.open.iter().map(|(_, belief)| belief));
        !beliefs
            .filter(|belief| belief.laid || belief.present_since.is_some())
            .any(|belief| !frame.has_lasted(belief.changed_at(frame), REST))
    }

    /// Works the gaps out again if any disc has come, gone or moved.
    fn follow_discs(&mut self, discs: &[Disc], sizes: &PieceSizes) {
        let ends: Vec<_> = discs.iter().map(|disc| (disc.id, disc.mm)).collect();
        if ends == self.ends {
            return;
        }
        (self.ends, self.sought_at) = (ends, Duration::ZERO);
        let mut earlier = std::mem::take(&mut self.gaps);
        let carry_over = |gap: Lane| {
            let (a, b) = (Vec2::from(find(discs, gap.a)?.mm), Vec2::from(find(discs, gap.b)?.mm));
            let rim = (b - a).normalize_or_zero() * (sizes.disc_diameter_mm / 2.0);
            let same = earlier
                .iter()
                .position(|(old, _)| (old.a, old.b, old.sectors) == (gap.a, gap.b, gap.sectors));
            let (lane, belief) = same.map_or((gap, Belief::default()), |at| earlier.swap_remove(at));
            Some((Lane { span_mm: gap.span_mm, ..lane }, belief.moved_to((a + rim, b - rim))))
        };
        self.gaps = gaps(discs, sizes).into_iter().filter_map(carry_over).collect();
        let follow = |(lane, belief): (OpenLane, Belief)| {
            Some((lane, belief.moved_to(open_line(find(discs, lane.from)?, &lane, sizes))))
        };
        self.open = std::mem::take(&mut self.open).into_iter().filter_map(follow).collect();
    }

    fn observe_open(&mut self, frame: &Moment, discs: &[Disc], table: &Table) {
        let reach_mm = frame.scene.sizes.lane_spans_mm[2] - frame.scene.sizes.disc_diameter_mm / 2.0;
        let mut at_rest = true;
        for disc in discs {
            let changed_at = frame.last_change(disc.mm.into(), disc.mm.into(), reach_mm);
            let is_stale =
                |(lane, belief): &(OpenLane, Belief)| lane.from == disc.id && belief.is_stale(frame);
            if changed_at >= self.sought_at || self.open.iter().any(is_stale) {
                at_rest &= frame.has_lasted(changed_at, REST);
                self.seek_from(frame, disc, discs, &table.lane_degrees(disc));
            }
        }
        if at_rest {
            self.sought_at = frame.now;
        } else {
            self.sought_at = self.sought_at.max(frame.now.saturating_sub(REST));
        }
    }

    fn seek_from(&mut self, frame: &Moment, disc: &Disc, discs: &[Disc], taken_degrees: &[f32]) {
        let seen = frame.scene.open_lanes(disc, discs, taken_degrees);
        let is_same = |a: &OpenLane, b: &OpenLane| {
            (a.from, a.sectors) == (b.from, b.sectors) && degrees_apart(a.degrees, b.degrees) < STEADY_DEGREES
        };
        for lane in &seen {
            if !self.open.iter().any(|(old, _)| is_same(old, lane)) {
                self.open
                    .push((*lane, Belief::default().moved_to(open_line(disc, lane, &frame.scene.sizes))));
            }
        }
        let mut taken = taken_degrees.to_vec();
        for (lane, belief) in self.open.iter_mut().filter(|(lane, _)| lane.from == disc.id) {
            let is_seen = seen.iter().any(|other| is_same(lane, other));
            lane.evidence =
                belief.weigh(frame, discs, if is_seen { Evidence::Present } else { Evidence::Absent });
            taken.extend((lane.evidence == Evidence::Present).then_some(lane.degrees));
        }
        // A hidden lane gives way to one that is now seen in much the same place.
        self.open.retain(|(lane, belief)| {
            let is_displaced = taken.iter().any(|&other| degrees_apart(other, lane.degrees) < APART_DEGREES);
            lane.from != disc.id || belief.present_since.is_some() || (belief.laid && !is_displaced)
        });
    }
}

fn find(discs: &[Disc], id: MarkerId) -> Option<&Disc> {
    discs.iter().find(|disc| disc.id == id)
}

/// The discs, with each hidden one's light taken from its nearest neighbour in sight.
fn lit(discs: &[Disc]) -> Vec<Disc> {
    let light = |disc: &Disc| {
        if disc.hidden {
            nearest_in_sight(discs, disc.mm.into()).unwrap_or(disc).clarity
        } else {
            disc.clarity
        }
    };
    discs.iter().map(|disc| Disc { clarity: light(disc), ..*disc }).collect()
}

fn open_line(disc: &Disc, lane: &OpenLane, sizes: &PieceSizes) -> (Vec2, Vec2) {
    let heading = Vec2::from_angle(lane.degrees.to_radians());
    let rim = Vec2::from(disc.mm) + heading * (sizes.disc_diameter_mm / 2.0);
    (rim, rim + heading * tile_mm(lane.sectors, sizes))
}
