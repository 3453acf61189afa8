//! Pieces at every angle round a pivot. A search meets the same angles again and again, so each is worked out once.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::LazyLock;

use kurbo::{Affine, Point};
use smallvec::SmallVec;

use super::shape::{Claim, Shape};
use crate::vocabulary::Area;

/// No piece is narrow enough to slip between two samples of a sweep.
const SWEEP_STEP_DEGREES: usize = 2;
const FULL_TURN_DEGREES: i16 = 360;

/// Every piece as it lay before any trial, and the edge.
pub(super) struct Ground {
    pub(super) shapes: Vec<Shape>,
    pub(super) area: Option<Area>,
}

/// Room claimed, and what on the [`Ground`] is in its way.
pub(super) struct Contact {
    pub(super) claim: Claim,
    pub(super) overhangs: bool,
    /// In rising order.
    pub(super) shapes: SmallVec<[usize; 2]>,
}

impl Ground {
    pub(super) fn contact(&self, claim: Claim, among: impl Iterator<Item = usize>) -> Contact {
        let shapes = among.filter(|&at| claim.blocked_by(&self.shapes[at]).is_some()).collect();
        Contact { overhangs: claim.overhang_mm(self.area).is_some(), claim, shapes }
    }
}

pub(super) struct Fan {
    ground: Rc<Ground>,
    pieces: SmallVec<[Shape; 2]>,
    pivot: Point,
    reach_mm: f64,
    /// The other shapes on the ground that the pieces could touch at any angle.
    near: Vec<usize>,
    poses: Vec<OnceCell<Box<[Contact]>>>,
}

impl Fan {
    /// `own` are the pieces' places on the ground.
    pub(super) fn new(
        ground: &Rc<Ground>,
        pieces: SmallVec<[Shape; 2]>,
        own: &[usize],
        pivot: Point,
    ) -> Self {
        let reach_mm = pieces.iter().map(|it| it.centre.distance(pivot) + it.radius_mm).fold(0.0, f64::max);
        let is_near = |at: &usize| ground.shapes[*at].is_within(reach_mm, pivot) && !own.contains(at);
        let near = (0..ground.shapes.len()).filter(is_near).collect();
        let poses = (-FULL_TURN_DEGREES..FULL_TURN_DEGREES).map(|_| OnceCell::new()).collect();
        Self { ground: Rc::clone(ground), pieces, pivot, reach_mm, near, poses }
    }

    pub(super) fn may_touch(&self, shape: &Shape) -> bool {
        shape.is_within(self.reach_mm, self.pivot)
    }

    /// The most that the pieces can turn with no part of them going so far.
    pub(super) fn degrees_within(&self, mm: f64) -> i16 {
        (mm / self.reach_mm).to_degrees().clamp(0.0, FULL_TURN_DEGREES.into()) as i16
    }

    /// Each piece, turned so far.
    #[inline]
    pub(super) fn at(&self, degrees: i16) -> &[Contact] {
        self.poses[place_of(degrees)].get_or_init(|| {
            let by = rotation(degrees, self.pivot);
            let claims = self.pieces.iter().map(|start| Claim::swung(start.moved(by), Some(start)));
            claims.map(|claim| self.ground.contact(claim, self.near.iter().copied())).collect()
        })
    }

    pub(super) fn sweep(&self, degrees: i16) -> impl Iterator<Item = &Contact> + Clone {
        samples(degrees).flat_map(|turn| self.at(turn))
    }
}

fn place_of(degrees: i16) -> usize {
    (degrees % FULL_TURN_DEGREES + FULL_TURN_DEGREES).unsigned_abs().into()
}

pub(super) fn rotation(degrees: i16, pivot: Point) -> Affine {
    static TURNS: LazyLock<Vec<Affine>> = LazyLock::new(|| {
        (-FULL_TURN_DEGREES..FULL_TURN_DEGREES).map(|it| Affine::rotate(f64::from(it).to_radians())).collect()
    });
    (TURNS[place_of(degrees)] * Affine::translate(-pivot.to_vec2())).then_translate(pivot.to_vec2())
}

/// The angles at which a sweep is tested, its end first.
fn samples(degrees: i16) -> impl Iterator<Item = i16> + Clone {
    (1..degrees.abs() + 1).rev().step_by(SWEEP_STEP_DEGREES).map(move |turn| turn * degrees.signum())
}
