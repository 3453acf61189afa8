//! Matching what shows of a marker against every id.

use std::f32::consts::FRAC_PI_2;
use std::sync::LazyLock;

use glam::{Vec2, vec2};

use super::detail::Detail;
use super::{Match, Pose};
use crate::MarkerId;
use crate::vision::numeric::best;
use crate::vision::probes::Probes;
use crate::vision::read::blur::{COARSE, Field, Ink, REACH, Spread, field, pooled};
use crate::vision::read::codebook::CODEBOOK;
use crate::vision::simd::dot;

static MODULES: LazyLock<Probes> = LazyLock::new(|| {
    Probes::new(
        (0..COARSE * COARSE).map(|at| vec2((at % COARSE) as f32 - REACH, (at / COARSE) as f32 - REACH)),
    )
});

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// Near the disc's centre, where the finders fit.
    Quick,
    /// As far off as a sticker may have been stuck, and wherever any code fits.
    Thorough,
}

/// The marker on one disc.
pub(super) struct Code<'a> {
    seen: &'a Detail,
    module_cells: f32,
    spread: Spread<COARSE>,
}

impl<'a> Code<'a> {
    pub(super) fn new(seen: &'a Detail, module_cells: f32, blur_modules: f32) -> Self {
        Self { seen, module_cells, spread: Spread::new(blur_modules.clamp(0.35, 0.8)) }
    }

    /// The likeliest ids at any turn, each where it fits best.
    pub(super) fn search(&self, effort: Effort) -> Vec<Match> {
        const TURNS: u8 = 18;
        let (reach, poses_kept, finalists) = if effort == Effort::Quick { (1, 40, 5) } else { (3, 500, 12) };
        // The four ways that a marker can lie in one square share a sample.
        let quarter_turned = |ink: &Field<COARSE>| Some(field(|x, y| ink[COARSE - 1 - x][y]));
        let ways = Vec::from_iter(
            std::iter::successors(Some(self.pattern(&CODEBOOK.common)), quarter_turned).take(4),
        );
        let mut poses = Vec::new();
        for (shift, turn) in shifts(reach, 0.75 * self.module_cells)
            .flat_map(|shift| (0..TURNS).map(move |turn| (shift, turn)))
        {
            let radians =
                |quarters: u8| FRAC_PI_2 * (f32::from(quarters) + f32::from(turn) / f32::from(TURNS));
            let pose = |quarters| Pose { shift, radians: radians(quarters), log_scale: 0.0 };
            let ink = self.ink_at(pose(0));
            poses.extend(
                (0..).zip(&ways).map(|(quarters, way)| (pose(quarters), dot(&ink, way.as_flattened()))),
            );
        }
        poses.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        self.among(poses.into_iter().take(poses_kept), finalists)
    }

    /// The same, given how the marker lies.
    pub(super) fn near(&self, pose: Pose) -> Vec<Match> {
        let pose = |by| Pose { shift: pose.shift + by, log_scale: 0.0, ..pose };
        self.among(shifts(1, 0.4 * self.module_cells).map(|by| (pose(by), 0.0)), 6)
    }

    /// Each pose comes with how well the common pattern fits there.
    fn among(&self, poses: impl Iterator<Item = (Pose, f32)>, finalists: usize) -> Vec<Match> {
        let guesses = poses
            .flat_map(|(pose, common)| self.likeliest(pose).map(|(id, own)| (id, pose, common + 0.7 * own)));
        let mut guesses = Vec::from_iter(guesses);
        guesses.sort_unstable_by(|a, b| b.2.total_cmp(&a.2));
        let mut matches: Vec<Match> = Vec::new();
        for (id, pose, _) in guesses {
            if matches.len() < finalists && matches.iter().all(|it| it.id != id) {
                matches.push(self.climbed(id, pose));
            }
        }
        // The nearest rivals are those that fit where the leader does.
        if let Some((&Match { id: leader, pose, .. }, _)) = best(&matches, |it| it.likeness) {
            let rivals = self.likeliest(pose).into_iter().filter(|&(id, _)| id != leader);
            matches.extend(rivals.map(|(id, _)| self.climbed(id, pose)));
        }
        matches
    }

    fn likeliest(&self, pose: Pose) -> [(MarkerId, f32); 3] {
        let ink = self.ink_at(pose);
        // The codebook counts ink from -1 to 1, in 1024 steps.
        CODEBOOK
            .likeliest(&field(|x, y| ink[y * COARSE + x] / 4.0))
            .map(|(id, score)| (id, score * 4.0 / 1024.0))
    }

    fn climbed(&self, id: MarkerId, pose: Pose) -> Match {
        Match::climbed(
            id,
            pose,
            self.seen,
            &MODULES,
            self.module_cells,
            self.pattern(&CODEBOOK.ink(id)).as_flattened(),
        )
    }

    fn ink_at(&self, pose: Pose) -> Vec<f32> {
        self.seen.ink_at(&MODULES, &pose.placing(self.module_cells))
    }

    /// Blurred as by the camera, and without its local mean.
    fn pattern(&self, ink: &Ink) -> Field<COARSE> {
        let mut blurred: Field<COARSE> = [[0.0; COARSE]; COARSE];
        self.spread.down(&self.spread.across(ink, 0), 0, &mut blurred);
        let ground = pooled(&blurred, 2);
        field(|x, y| blurred[y][x] - ground[y][x])
    }
}

/// A square grid about the origin.
pub(super) fn shifts(reach: i8, step: f32) -> impl Iterator<Item = Vec2> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| vec2(x.into(), y.into()) * step))
}
