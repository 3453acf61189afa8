//! Whether pieces have room: overlaps, crossings and the edge of the Playing Area.

use kurbo::{Affine, Point, Vec2};

use super::{Area, Layout, Sizes};
use crate::{LaneId, Rule, SystemId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Disc(SystemId),
    Lane(LaneId),
}

/// A piece lying where it may not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clash {
    pub piece: Piece,
    /// None for the edge of the Playing Area.
    pub with: Option<Piece>,
    /// By how much, so that a clash within the camera's uncertainty can be told from a real one.
    pub depth_mm: f64,
}

impl Clash {
    pub fn rule(&self) -> Rule {
        Rule::new(match (self.piece, self.with) {
            (_, None) => "5.2.3",
            (Piece::Lane(_), Some(Piece::Lane(_))) => "8.6.1.4",
            _ => "8.6.2.1",
        })
    }
}

/// A piece's outline: a disc, or a lane's rectangle.
#[derive(Clone, Copy)]
pub(super) enum Outline {
    Disc(Point, f64),
    Tile([Point; 4]),
}

impl Outline {
    /// A lane between two disc centres.
    pub(super) fn tile(sizes: Sizes, from: Point, to: Point) -> Self {
        let along: Vec2 = (to - from) / from.distance(to).max(1.0);
        let across: Vec2 = along.turn_90() * f64::from(sizes.lane_width_mm) / 2.0;
        let radius_mm: f64 = sizes.disc_radius_mm();
        let (start, end) = (from + along * radius_mm, to - along * radius_mm);
        Self::Tile([start + across, end + across, end - across, start - across])
    }

    /// The centre and radius of a circle round it.
    pub(super) fn bounds(self) -> (Point, f64) {
        match self {
            Self::Disc(centre, radius_mm) => (centre, radius_mm),
            Self::Tile([a, _, c, _]) => (a.midpoint(c), a.distance(c) / 2.0),
        }
    }

    pub(super) fn moved(self, by: Affine) -> Self {
        match self {
            Self::Disc(centre, radius_mm) => Self::Disc(by * centre, radius_mm),
            Self::Tile(corners) => Self::Tile(corners.map(|corner| by * corner)),
        }
    }

    /// How far it reaches past the edge; negative inside.
    pub(super) fn overhang_mm(self, area: Area) -> f64 {
        match self {
            Self::Disc(centre, radius_mm) => radius_mm - area.depth_mm(centre.into()),
            Self::Tile(corners) => {
                corners.iter().map(|&it| -area.depth_mm(it.into())).fold(f64::MIN, f64::max)
            }
        }
    }

    fn is_near(self, other: Self) -> bool {
        let ((a, radius_a), (b, radius_b)) = (self.bounds(), other.bounds());
        a.distance_squared(b) < (radius_a + radius_b).powi(2)
    }
}

impl Layout {
    /// Everything that `piece` overlaps or crosses.
    pub fn clashes(&self, piece: Piece) -> impl Iterator<Item = Clash> {
        let outline: Option<Outline> = self.outline(piece);
        let edge = outline.zip(self.area).map(|(outline, area)| outline.overhang_mm(area));
        let others = self.pieces().filter(move |&other| other != piece && !self.are_attached(piece, other));
        let overlaps = others.filter_map(move |other| {
            let (own, theirs) = (outline?, self.outline(other)?);
            own.is_near(theirs).then(|| (Some(other), overlap_mm(own, theirs)))
        });
        let depths = edge.map(|depth_mm| (None, depth_mm)).into_iter().chain(overlaps);
        depths.filter(|(_, depth_mm)| *depth_mm > 0.0).map(move |(with, depth_mm)| Clash {
            piece,
            with,
            depth_mm,
        })
    }

    pub fn has_room(&self, piece: Piece) -> bool {
        self.clashes(piece).next().is_none()
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.discs.keys().map(|&it| Piece::Disc(it)).chain(self.lanes.keys().map(|&it| Piece::Lane(it)))
    }

    fn are_attached(&self, one: Piece, other: Piece) -> bool {
        match (one, other) {
            (Piece::Disc(disc), Piece::Lane(lane)) | (Piece::Lane(lane), Piece::Disc(disc)) => {
                self.lanes.get(&lane).is_some_and(|lane| lane.is_attached_to(disc))
            }
            _ => false,
        }
    }

    pub(super) fn outline(&self, piece: Piece) -> Option<Outline> {
        match piece {
            Piece::Disc(disc) => {
                Some(Outline::Disc(self.discs.get(&disc)?.point(), self.sizes.disc_radius_mm()))
            }
            Piece::Lane(lane) => {
                let (from, to) = self.lane_ends(self.lanes.get(&lane)?)?;
                Some(Outline::tile(self.sizes, from.point(), to.point()))
            }
        }
    }
}

/// How far two outlines reach into each other; negative when they are apart.
pub(super) fn overlap_mm(one: Outline, other: Outline) -> f64 {
    match (one, other) {
        (Outline::Disc(a, radius_a), Outline::Disc(b, radius_b)) => radius_a + radius_b - a.distance(b),
        (Outline::Disc(centre, radius_mm), Outline::Tile(tile))
        | (Outline::Tile(tile), Outline::Disc(centre, radius_mm)) => {
            let offset: Vec2 = centre - tile[0].midpoint(tile[2]);
            let beyond_mm = |side: Vec2| {
                let length_mm: f64 = side.length().max(1e-9);
                (offset.dot(side).abs() / length_mm - length_mm / 2.0).max(0.0)
            };
            radius_mm - Vec2::new(beyond_mm(tile[1] - tile[0]), beyond_mm(tile[3] - tile[0])).length()
        }
        (Outline::Tile(a), Outline::Tile(b)) => {
            // Two rectangles are apart exactly when their shadows on one of their axes are.
            let axes: [Vec2; 4] = [a[1] - a[0], a[3] - a[0], b[1] - b[0], b[3] - b[0]];
            let shared = |axis: Vec2| {
                let axis: Vec2 = axis / axis.length().max(1e-9);
                let ((low_a, high_a), (low_b, high_b)) = (shadow(&a, axis), shadow(&b, axis));
                (high_a - low_b).min(high_b - low_a)
            };
            axes.into_iter().map(shared).fold(f64::MAX, f64::min)
        }
    }
}

fn shadow(corners: &[Point; 4], axis: Vec2) -> (f64, f64) {
    let along = corners.iter().map(|corner| corner.to_vec2().dot(axis));
    along.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)))
}
