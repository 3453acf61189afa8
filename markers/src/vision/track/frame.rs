//! One frame, with its place on the table and its time.

use std::time::Duration;

use glam::Vec2;

use super::motion::Motion;
use crate::vision::Disc;
use crate::vision::geometry::Stretch;
use crate::vision::numeric::best;
use crate::vision::scene::Scene;

/// A new or moved piece is believed once it has been seen in one place for this long.
pub(super) const CONFIRM: Duration = Duration::from_millis(350);
/// A place must be still for this long before its pieces, or a covered marker, are read.
pub(super) const GLANCE: Duration = Duration::from_millis(300);
/// A place must be still for this long before it is remembered, or judged to be bare.
pub(super) const REST: Duration = Duration::from_millis(550);

pub(super) struct Moment<'a> {
    pub scene: Scene<'a>,
    pub motion: &'a Motion,
    pub now: Duration,
    /// What the first frame shows is believed at once.
    pub is_first: bool,
}

impl Moment<'_> {
    /// When anything last changed within a distance of a line on the table.
    pub(super) fn last_change(&self, from: Vec2, to: Vec2, reach_mm: f32) -> Duration {
        let mapping = self.scene.mapping();
        let reach_px = reach_mm * mapping.axes_at(from).stretches().1;
        self.motion.last_change(mapping.pixel(from), mapping.pixel(to), reach_px)
    }

    pub(super) fn has_lasted(&self, since: Duration, wait: Duration) -> bool {
        self.is_first || self.now >= since.saturating_add(wait)
    }
}

/// The nearest marker in sight, whose paper and ink tell what the light is like at a point.
pub(super) fn nearest_in_sight(discs: &[Disc], mm: Vec2) -> Option<&Disc> {
    best(discs.iter().filter(|disc| !disc.hidden), |disc| -mm.distance(disc.mm.into())).map(|(disc, _)| disc)
}
