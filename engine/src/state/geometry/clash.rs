//! Whether pieces have room: overlaps, crossings and the edge of the Playing Area.

use kurbo::{Affine, Point, Vec2};

use super::layout::Layout;
use crate::vocabulary::{Area, LaneId, Rule, Sizes, SystemId};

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
        Rule::from(match (self.piece, self.with) {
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
    Tile(Tile),
}

#[derive(Clone, Copy)]
pub(super) struct Tile {
    centre: Point,
    /// A unit vector down its length.
    along: Vec2,
    half_length_mm: f64,
    half_width_mm: f64,
}

impl Tile {
    /// How far a point is from the centre, along the tile and across it.
    fn offsets_mm(&self, at: Point) -> (f64, f64) {
        let offset = at - self.centre;
        (offset.dot(self.along).abs(), self.along.cross(offset).abs())
    }

    /// The least that the two tiles' shadows share on this one's axes.
    fn shared_shadow_mm(&self, other: &Self) -> f64 {
        let (cosine, sine) = (self.along.dot(other.along).abs(), self.along.cross(other.along).abs());
        let (along_mm, across_mm) = self.offsets_mm(other.centre);
        let lengthwise_mm = self.half_length_mm + other.half_length_mm * cosine + other.half_width_mm * sine;
        let sideways_mm = self.half_width_mm + other.half_length_mm * sine + other.half_width_mm * cosine;
        (lengthwise_mm - along_mm).min(sideways_mm - across_mm)
    }
}

impl Outline {
    /// A lane between two disc centres.
    pub(super) fn tile(sizes: Sizes, from: Point, to: Point) -> Self {
        let span_mm = from.distance(to);
        Self::Tile(Tile {
            centre: from.midpoint(to),
            along: if span_mm > 0.0 { (to - from) / span_mm } else { Vec2::new(1.0, 0.0) },
            half_length_mm: (span_mm / 2.0 - sizes.disc_radius_mm()).abs(),
            half_width_mm: f64::from(sizes.lane_width_mm) / 2.0,
        })
    }

    /// The centre and radius of a circle round it.
    pub(super) fn bounds(self) -> (Point, f64) {
        match self {
            Self::Disc(centre, radius_mm) => (centre, radius_mm),
            Self::Tile(tile) => (tile.centre, Vec2::new(tile.half_length_mm, tile.half_width_mm).length()),
        }
    }

    /// The outline turned or shifted.
    #[inline]
    pub(super) fn moved(self, by: Affine) -> Self {
        match self {
            Self::Disc(centre, radius_mm) => Self::Disc(by * centre, radius_mm),
            Self::Tile(tile) => {
                let centre = by * tile.centre;
                Self::Tile(Tile { centre, along: by * (tile.centre + tile.along) - centre, ..tile })
            }
        }
    }

    /// How far it reaches past the edge; negative inside.
    pub(super) fn overhang_mm(self, area: Area) -> f64 {
        match self {
            Self::Disc(centre, radius_mm) => radius_mm - area.depth_mm(centre.into()),
            Self::Tile(tile) => {
                let (along, across) =
                    (tile.along * tile.half_length_mm, tile.along.turn_90() * tile.half_width_mm);
                let corners = [along + across, along - across, across - along, -along - across];
                corners.iter().map(|&it| -area.depth_mm((tile.centre + it).into())).fold(f64::MIN, f64::max)
            }
        }
    }
}

impl Layout {
    /// Everything that `piece` overlaps or crosses.
    pub fn clashes(&self, piece: Piece) -> impl Iterator<Item = Clash> {
        self.clashes_among(piece, self.outlines())
    }

    pub(super) fn outlines(&self) -> impl Iterator<Item = (Piece, Outline)> {
        self.pieces().filter_map(|piece| Some((piece, self.outline(piece)?)))
    }

    pub(super) fn clashes_among(
        &self,
        piece: Piece,
        others: impl Iterator<Item = (Piece, Outline)>,
    ) -> impl Iterator<Item = Clash> {
        let outline = self.outline(piece);
        let edge = outline.zip(self.area).map(|(outline, area)| outline.overhang_mm(area));
        let overlaps = others.filter_map(move |(other, its_outline)| {
            let depth_mm = overlap_mm(outline?, its_outline);
            (depth_mm > 0.0 && other != piece && !self.are_attached(piece, other))
                .then_some((Some(other), depth_mm))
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
#[inline]
pub(super) fn overlap_mm(one: Outline, other: Outline) -> f64 {
    match (one, other) {
        (Outline::Disc(a, radius_a), Outline::Disc(b, radius_b)) => radius_a + radius_b - a.distance(b),
        (Outline::Disc(centre, radius_mm), Outline::Tile(tile))
        | (Outline::Tile(tile), Outline::Disc(centre, radius_mm)) => {
            let (along_mm, across_mm) = tile.offsets_mm(centre);
            radius_mm
                - Vec2::new(
                    (along_mm - tile.half_length_mm).max(0.0),
                    (across_mm - tile.half_width_mm).max(0.0),
                )
                .length()
        }
        // Two rectangles are apart exactly when their shadows on one of their axes are.
        (Outline::Tile(a), Outline::Tile(b)) => a.shared_shadow_mm(&b).min(b.shared_shadow_mm(&a)),
    }
}
