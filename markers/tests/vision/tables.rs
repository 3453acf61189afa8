//! Small tables to test on, and scoring against the truth.

use std::collections::BTreeSet;

use viewscreen_markers::print::{DiscFace, FaceKind, Site};
use viewscreen_markers::render::*;
use viewscreen_markers::vision::{Faces, Table, scan};
use viewscreen_markers::{MarkerId, Picture, PieceSizes};

pub(crate) fn disc(id: u8, centre_mm: [f32; 2], look: DiscLook) -> LaidDisc {
    let (name, sites) = (format!("System {id}"), vec![Site::Production, Site::Open]);
    let face = DiscFace { name, kind: FaceKind::Planet, sites, ..DiscFace::blank(MarkerId(id)) };
    LaidDisc { face, centre_mm, turn_deg: f32::from(id) * 37.0, look }
}

pub(crate) fn piece(shape: PieceShape, at_mm: [f32; 2], colour: [u8; 3]) -> Piece {
    Piece { shape, at_mm, turn_deg: 70.0, colour }
}

/// Discs 1 to 3 in a row joined by lanes of 2 and 3 Sectors, and disc 4 a lane's length from disc 2 but not joined.
pub(crate) fn small_game(cloth: Cloth, disc_look: DiscLook, lane_look: LaneLook) -> Layout {
    let places = [[-165.0, -70.0], [-14.0, -70.0], [169.0, -70.0], [-14.0, 81.0]];
    Layout {
        discs: (1..).zip(places).map(|(id, mm)| disc(id, mm, disc_look)).collect(),
        lanes: [(0, 1, 2), (1, 2, 3)]
            .map(|(a, b, n)| LaidLane::between(places[a], places[b], n, lane_look))
            .into(),
        cloth,
        ..Layout::default()
    }
}

pub(crate) fn printed_game() -> Layout {
    small_game(Cloth::Starfield, DiscLook::Printed, LaneLook::Printed)
}

/// Sees the middle of the table as a 1080p webcam over the whole mat would, in a picture that is quick to render.
pub(crate) fn small_camera() -> Camera {
    let camera =
        Camera { resolution: [640, 400], field_of_view_deg: 30.0, tilt_deg: 10.0, ..Camera::default() };
    camera.with_pixels_per_module(1.7, 1.5)
}

pub(crate) fn read(picture: &Picture) -> Table {
    scan(picture, &PieceSizes::default(), &Faces::default())
}

pub(crate) fn ids(table: &Table) -> Vec<u8> {
    table.discs.iter().map(|disc| disc.id.0).collect()
}

pub(crate) fn lanes(table: &Table) -> Vec<(u8, u8, u8)> {
    table.laid_lanes().map(|lane| (lane.a.0, lane.b.0, lane.sectors)).collect()
}

pub(crate) fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) found: usize,
    pub(crate) missed: usize,
    pub(crate) wrong: usize,
}

impl Tally {
    pub(crate) fn add<T: Ord>(&mut self, seen: impl Iterator<Item = T>, truth: impl Iterator<Item = T>) {
        let (seen, truth): (BTreeSet<T>, BTreeSet<T>) = (seen.collect(), truth.collect());
        self.found += seen.intersection(&truth).count();
        self.missed += truth.difference(&seen).count();
        self.wrong += seen.difference(&truth).count();
    }
}

#[derive(Debug, Default)]
pub(crate) struct Score {
    pub(crate) discs: Tally,
    pub(crate) lanes: Tally,
    pub(crate) open_lanes: Tally,
    pub(crate) worst_mm: f32,
}

impl Score {
    pub(crate) fn of(table: &Table, truth: &Truth) -> Self {
        let mut score = Self::default();
        score.add(table, truth);
        score
    }

    pub(crate) fn add(&mut self, table: &Table, truth: &Truth) {
        self.discs.add(table.discs.iter().map(|disc| disc.id), truth.discs.iter().map(|disc| disc.id));
        self.lanes
            .add(lanes(table).into_iter(), truth.lanes.iter().map(|lane| (lane.a.0, lane.b.0, lane.sectors)));
        let open = table.open_lanes.iter().map(|lane| (lane.from, lane.sectors));
        self.open_lanes.add(open, truth.open_lanes.iter().map(|lane| (lane.from, lane.sectors)));
        self.worst_mm = self.worst_mm.max(worst_error_mm(table, truth));
    }

    pub(crate) fn is_perfect(&self) -> bool {
        [self.discs, self.lanes, self.open_lanes].iter().all(|tally| tally.missed + tally.wrong == 0)
            && self.worst_mm < 5.0
    }
}

/// The furthest that a disc is out after the best turn and shift, with no scaling or flipping.
fn worst_error_mm(table: &Table, truth: &Truth) -> f32 {
    let pairs: Vec<_> =
        truth.discs.iter().filter_map(|disc| Some([table.disc(disc.id)?.mm, disc.mm])).collect();
    let middle = |side: usize, axis: usize| {
        pairs.iter().map(|pair| pair[side][axis]).sum::<f32>() / pairs.len() as f32
    };
    let centred = || {
        pairs.iter().map(|pair| [0, 1].map(|side| [0, 1].map(|axis| pair[side][axis] - middle(side, axis))))
    };
    let (cross, dot) =
        centred().fold((0.0, 0.0), |(c, d), [[x, y], [u, v]]| (c + x * v - y * u, d + x * u + y * v));
    let (sin, cos) = f32::atan2(cross, dot).sin_cos();
    centred()
        .map(|[[x, y], truth]| distance([x * cos - y * sin, x * sin + y * cos], truth))
        .fold(0.0, f32::max)
}
