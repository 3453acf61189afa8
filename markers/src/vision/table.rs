//! What lies on the table, as read from one picture or believed over many.

use glam::Vec2;

use super::{Certainty, Mapping, Piece, Portrait};
use crate::MarkerId;

/// Millimetres are as seen from above, x right and y down. Angles run from x towards y.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// In id order, each id once.
    pub discs: Vec<Disc>,
    /// Every pair of discs with a clear gap that a lane would fit, whether or not one is there.
    pub lanes: Vec<Lane>,
    pub open_lanes: Vec<OpenLane>,
    pub duplicates: Vec<Duplicate>,
    pub unnamed: Vec<Unnamed>,
    /// Portraits of taught discs that show more of them than the album's do.
    pub clearer: Vec<(MarkerId, Portrait)>,
    pub pieces: Vec<Piece>,
    /// One for each Sector of every disc and laid lane, or none at all if the pieces were not read.
    pub certainties: Vec<Certainty>,
    /// `None` until a disc has been seen.
    pub mapping: Option<Mapping>,
}

impl Table {
    pub fn disc(&self, id: MarkerId) -> Option<&Disc> {
        self.discs.iter().find(|disc| disc.id == id)
    }

    /// The lanes that are on the table, as far as is known.
    pub fn laid_lanes(&self) -> impl Iterator<Item = &Lane> {
        self.lanes.iter().filter(|lane| lane.laid)
    }

    /// The directions in which laid lanes leave a disc.
    pub(super) fn lane_degrees(&self, disc: &Disc) -> Vec<f32> {
        let ends = self.laid_lanes().flat_map(|lane| [(lane.a, lane.b), (lane.b, lane.a)]);
        let others = ends.filter(|&(near, _)| near == disc.id).filter_map(|(_, far)| self.disc(far));
        others.map(|other| (Vec2::from(other.mm) - Vec2::from(disc.mm)).to_angle().to_degrees()).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub id: MarkerId,
    pub pixel: [f32; 2],
    pub mm: [f32; 2],
    /// Where the marker's top edge runs, from its left to its right.
    pub degrees: f32,
    /// How well the marker matched its id when last read, up to 1.
    pub confidence: f32,
    /// A tracked disc whose marker cannot be read at present.
    pub hidden: bool,
    pub clarity: Clarity,
}

impl Disc {
    /// A disc as a perfect camera would see it, for tables that are not read from a picture.
    pub fn at(id: MarkerId, mm: [f32; 2]) -> Self {
        let clarity = Clarity { module_px: 4.0, blur_modules: 0.0, black: 0.0, white: 255.0 };
        Self { id, pixel: mm, mm, degrees: 0.0, confidence: 1.0, hidden: false, clarity }
    }
}

/// A disc with no marker that can be read, and no look that is known beyond doubt.
#[derive(Clone, Debug, PartialEq)]
pub struct Unnamed {
    pub pixel: [f32; 2],
    pub mm: [f32; 2],
    pub portrait: Portrait,
    /// The taught disc that it is most like, if that is a fair guess.
    pub resembles: Option<MarkerId>,
    /// Whether a lane ends near it.
    pub has_lane: bool,
}

/// How well the camera shows a marker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clarity {
    /// Pixels to a module, in the direction that has fewest.
    pub module_px: f32,
    /// The standard deviation of the blur.
    pub blur_modules: f32,
    /// The grey level of the ink, from 0 to 255.
    pub black: f32,
    /// The grey level of the paper.
    pub white: f32,
}

/// What the picture shows where a lane could be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    Present,
    Absent,
    /// Covered, dazzled or out of view.
    Hidden,
}

/// A gap between two discs that a lane would fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    /// The lower id.
    pub a: MarkerId,
    pub b: MarkerId,
    /// 2, 3 or 4.
    pub sectors: u8,
    /// From centre to centre.
    pub span_mm: f32,
    pub evidence: Evidence,
    /// Present, or hidden since it was last present.
    pub laid: bool,
}

/// A lane with no readable disc at its far end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpenLane {
    pub from: MarkerId,
    /// Its direction from the disc's centre, from 0 to 360.
    pub degrees: f32,
    pub sectors: u8,
    /// Never absent.
    pub evidence: Evidence,
}

/// One id seen in several places. A scan lists none of them as a disc; a tracker keeps the one that it knew.
#[derive(Clone, Debug, PartialEq)]
pub struct Duplicate {
    pub id: MarkerId,
    pub copies: Vec<Disc>,
}
