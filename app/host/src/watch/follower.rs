//! Frames in, sights out: the work of the watcher's thread.

use std::time::Duration;

use viewscreen_engine::{Catalogue, PointMm};
use viewscreen_markers::vision::{Album, Faces, Patch, Table, Tracker, View};
use viewscreen_markers::{MarkerId, Picture, PieceSizes};

use super::{Sight, table_mm};
use crate::faces::known_faces;

pub struct Follower {
    tracker: Tracker,
    faces: Faces,
    sizes: PieceSizes,
    anchors: Vec<(MarkerId, [f32; 2])>,
    /// Every piece as it looked after the last change.
    patches: Vec<Patch>,
}

impl Follower {
    pub fn new(sizes: PieceSizes) -> Self {
        let faces = known_faces(&Catalogue::built_in());
        Self {
            tracker: Tracker::new(sizes, faces.clone()),
            faces,
            sizes,
            anchors: Vec::new(),
            patches: Vec::new(),
        }
    }

    /// Turns and shifts the millimetres so that these discs lie where the game has them.
    pub fn anchor(&mut self, known: &[(MarkerId, PointMm)]) {
        self.anchors = known.iter().map(|&(id, mm)| (id, table_mm(mm))).collect();
        self.tracker.anchor(&self.anchors);
        self.patches.clear();
    }

    pub fn know_discs(&mut self, catalogue: &Catalogue, album: Album) {
        self.faces = known_faces(catalogue).with_album(album);
        self.tracker.know_faces(self.faces.clone());
    }

    /// Reads the table afresh, keeping the millimetres where they are.
    pub(super) fn restart(&mut self, sizes: PieceSizes) {
        if self.tracker.is_anchored() {
            self.anchors = self.tracker.table().discs.iter().map(|disc| (disc.id, disc.mm)).collect();
        }
        // Discs read at another marker size lie at other distances, so they cannot be anchors.
        if sizes.module_mm != self.sizes.module_mm && self.tracker.is_anchored() {
            self.anchors.clear();
        }
        (self.tracker, self.sizes) = (Tracker::new(sizes, self.faces.clone()), sizes);
        self.tracker.anchor(&self.anchors);
    }

    pub(super) fn sizes(&self) -> PieceSizes {
        self.sizes
    }

    pub(super) fn is_idle(&self) -> bool {
        self.tracker.is_idle()
    }

    pub fn see(&mut self, picture: Picture, time: Duration) -> Sight {
        let table = self.tracker.update(&picture, time).clone();
        let (is_settled, is_anchored) = (self.tracker.is_settled(), self.tracker.is_anchored());
        Sight { time, picture, table, view: self.tracker.view(), is_settled, is_anchored }
    }

    /// Whether a settled table looks different from the last one for which this was true.
    /// An arm that has come and gone, or a change of light, makes no difference.
    pub fn note_change(&mut self, sight: &Sight) -> bool {
        let Some(view) = sight.anchored_view() else { return false };
        let now = patches(view, &sight.table, self.sizes);
        let differs = now.len() != self.patches.len() || self.patches.iter().any(|it| view.has_changed(it));
        if differs {
            self.patches = now;
        }
        differs
    }
}

fn patches(view: &View, table: &Table, sizes: PieceSizes) -> Vec<Patch> {
    let radius_mm = sizes.disc_diameter_mm / 2.0;
    let tile_radius_mm =
        |sectors: u8| (sizes.lane_span_mm(sectors) / 2.0 - radius_mm).max(sizes.lane_width_mm / 2.0);
    let discs = table.discs.iter().map(|disc| (disc.mm, radius_mm));
    let lanes = table.laid_lanes().filter_map(|lane| {
        let (a, b) = (table.disc(lane.a)?.mm, table.disc(lane.b)?.mm);
        Some(([a[0].midpoint(b[0]), a[1].midpoint(b[1])], tile_radius_mm(lane.sectors)))
    });
    let open_lanes = table.open_lanes.iter().filter_map(|lane| {
        let ([x, y], (sin, cos)) = (table.disc(lane.from)?.mm, lane.degrees.to_radians().sin_cos());
        let reach_mm = radius_mm + tile_radius_mm(lane.sectors);
        Some(([x + cos * reach_mm, y + sin * reach_mm], tile_radius_mm(lane.sectors)))
    });
    discs
        .chain(lanes)
        .chain(open_lanes)
        .filter_map(|(centre, radius_mm)| view.patch(centre, radius_mm))
        .collect()
}
