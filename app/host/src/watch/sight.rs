//! What the camera showed at one moment, in the game's millimetres.

use std::time::Duration;

use viewscreen_engine::{Area, Layout, PointMm, Sector, Sizes};
use viewscreen_markers::vision::{Patch, Table, View};
use viewscreen_markers::{Picture, PieceSizes};

#[derive(Clone, Debug)]
pub struct Sight {
    /// Since the camera was started.
    pub time: Duration,
    pub picture: Picture,
    /// Its mapping leads between the game's millimetres and the picture's pixels.
    pub table: Table,
    /// `None` while the picture's place on the table is unknown.
    pub view: Option<View>,
    /// Whether nothing is moving near the pieces.
    pub is_settled: bool,
    /// Whether the millimetres are the game's. They are not until its Fixed Systems have been found.
    pub is_anchored: bool,
}

/// The methods that read colours are quick on [`super::Watcher::settled`], whose colours are decoded already.
impl Sight {
    pub fn pixel_of(&self, mm: PointMm) -> Option<[f32; 2]> {
        self.table.mapping?.to_pixel(table_mm(mm))
    }

    pub fn mm_of(&self, pixel: [f32; 2]) -> Option<PointMm> {
        self.table.mapping?.to_mm(pixel).map(point_mm)
    }

    /// Remembers how a Sector looks. `None` if it is out of view.
    pub fn patch(&self, layout: &Layout, at: Sector) -> Option<Patch> {
        self.anchored_view()?.patch(table_mm(layout.sector_mm(at)?), sector_radius_mm(layout, at))
    }

    /// Whether anything has been put down, moved or taken away since, whatever the light did.
    /// What cannot be seen counts as changed.
    pub fn has_changed(&self, earlier: &Patch) -> bool {
        self.anchored_view().is_none_or(|view| view.has_changed(earlier))
    }

    pub(super) fn anchored_view(&self) -> Option<&View> {
        self.view.as_ref().filter(|_| self.is_anchored)
    }
}

fn sector_radius_mm(layout: &Layout, at: Sector) -> f32 {
    let across_mm =
        if at.system().is_some() { layout.sizes.disc_diameter_mm } else { layout.sizes.lane_width_mm };
    f32::from(across_mm) / 2.0
}

pub fn point_mm([x, y]: [f32; 2]) -> PointMm {
    PointMm::nearest(x.into(), y.into())
}

pub fn table_mm(at: PointMm) -> [f32; 2] {
    [at.0 as f32, at.1 as f32]
}

/// The game's sizes, with the size that the markers were printed at.
pub fn piece_sizes(sizes: Sizes, module_mm: f32) -> PieceSizes {
    PieceSizes {
        disc_diameter_mm: sizes.disc_diameter_mm.into(),
        lane_width_mm: sizes.lane_width_mm.into(),
        lane_spans_mm: sizes.lane_spans_mm.map(f32::from),
        lane_slack_mm: sizes.lane_slack_mm.into(),
        module_mm,
    }
}

/// The other way, to the nearest millimetre.
pub fn measured_sizes(sizes: PieceSizes) -> Sizes {
    let whole = |mm: f32| mm.round() as u16;
    Sizes {
        disc_diameter_mm: whole(sizes.disc_diameter_mm),
        lane_width_mm: whole(sizes.lane_width_mm),
        lane_spans_mm: sizes.lane_spans_mm.map(whole),
        lane_slack_mm: whole(sizes.lane_slack_mm),
    }
}

/// The corners of the rectangle round a Playing Area, clockwise from the top left.
pub fn area_corners(area: Area) -> [[f32; 2]; 4] {
    let [width_mm, height_mm] = match area {
        Area::Rectangle { width_mm, height_mm, .. } => [width_mm, height_mm].map(f32::from),
        Area::Circle { diameter_mm, .. } => [diameter_mm.into(); 2],
    };
    let [x, y] = table_mm(area.centre());
    [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
        .map(|[across, down]| [x + across * width_mm, y + down * height_mm])
}
