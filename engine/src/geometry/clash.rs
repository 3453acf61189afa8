//! Whether pieces have room: overlaps, crossings and the edge of the Playing Area.

use kurbo::{Line, ParamCurveNearest, Point, Vec2};

use super::{Layout, PointMm};
use crate::{Lane, LaneId, Rule, SystemId};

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
enum Outline {
    Disc(Point, f64),
    Tile([Point; 4]),
}

impl Layout {
    /// Everything that `piece` overlaps or crosses.
    pub fn clashes(&self, piece: Piece) -> impl Iterator<Item = Clash> {
        let outline: Option<Outline> = self.outline(piece);
        let edge = outline.zip(self.area).map(|(outline, area)| match outline {
            Outline::Disc(centre, radius_mm) => radius_mm - area.depth_mm(centre.into()),
            Outline::Tile(corners) => {
                corners.iter().map(|&it| -area.depth_mm(it.into())).fold(f64::MIN, f64::max)
            }
        });
        let others = self.pieces().filter(move |&other| other != piece && !self.are_attached(piece, other));
        let overlaps =
            others.filter_map(move |other| Some((Some(other), overlap_mm(outline?, self.outline(other)?))));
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

    fn outline(&self, piece: Piece) -> Option<Outline> {
        match piece {
            Piece::Disc(disc) => {
                Some(Outline::Disc(self.discs.get(&disc)?.point(), self.sizes.disc_radius_mm()))
            }
            Piece::Lane(lane) => self.tile(self.lanes.get(&lane)?).map(Outline::Tile),
        }
    }

    fn tile(&self, lane: &Lane) -> Option<[Point; 4]> {
        let (from, to): (PointMm, PointMm) = self.lane_ends(lane)?;
        let along: Vec2 = (to.point() - from.point()) / from.distance_mm(to).max(1.0);
        let across: Vec2 = along.turn_90() * f64::from(self.sizes.lane_width_mm) / 2.0;
        let radius_mm: f64 = self.sizes.disc_radius_mm();
        let (start, end) = (from.point() + along * radius_mm, to.point() - along * radius_mm);
        Some([start + across, end + across, end - across, start - across])
    }
}

/// How far two outlines reach into each other; negative when they are apart.
fn overlap_mm(one: Outline, other: Outline) -> f64 {
    match (one, other) {
        (Outline::Disc(a, radius_a), Outline::Disc(b, radius_b)) => radius_a + radius_b - a.distance(b),
        (Outline::Disc(centre, radius_mm), Outline::Tile(tile))
        | (Outline::Tile(tile), Outline::Disc(centre, radius_mm)) => {
            let sides = (0..4).map(|side| Line::new(tile[side], tile[(side + 1) % 4]));
            radius_mm
                - sides.map(|side| side.nearest(centre, 0.1).distance_sq).fold(f64::MAX, f64::min).sqrt()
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
