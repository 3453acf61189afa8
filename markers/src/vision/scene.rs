//! One picture whose place on the table is known, with all that its readers share.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, vec2};

use super::geometry::{Homography, rotation};
use super::lanes::gaps;
use super::numeric::median;
use super::probes::Probes;
use super::pyramid::{Level, Pyramid};
use super::read::Reading;
use super::survey::{Circle, Survey};
use super::{Disc, Duplicate, Evidence, Faces, Lane, Mapping, Table, View};
use crate::PieceSizes;

const HEADINGS: usize = 144;
/// Discs that look this much larger or smaller than was set are measured instead.
const SIZE_SLACK: f32 = 0.045;
/// Until the print's scale is known, they may only seem so.
const UNSCALED_SIZE_SLACK: f32 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub pyramid: &'a Pyramid<'a>,
    pub view: &'a View,
    pub survey: &'a Survey,
    /// With the discs as large as they look, if that is far from what was set.
    pub sizes: PieceSizes,
    pub faces: &'a Faces,
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        pyramid: &'a Pyramid,
        view: &'a View,
        survey: &'a Survey,
        sizes: &PieceSizes,
        faces: &'a Faces,
    ) -> Self {
        Self { pyramid, view, survey, sizes: sizes_as_seen(survey, sizes, SIZE_SLACK), faces }
    }

    pub(super) fn of_unknown_scale(
        pyramid: &'a Pyramid,
        view: &'a View,
        survey: &'a Survey,
        sizes: &PieceSizes,
        faces: &'a Faces,
    ) -> Self {
        Self { pyramid, view, survey, sizes: sizes_as_seen(survey, sizes, UNSCALED_SIZE_SLACK), faces }
    }

    pub(super) fn mapping(&self) -> &Mapping {
        &self.view.mapping
    }

    /// The discs that the survey shows, and on which no marker was read.
    pub(super) fn unread(&self, readings: &[Reading]) -> Vec<Circle> {
        let centres = Vec::from_iter(readings.iter().map(|reading| self.mapping().mm(reading.centre())));
        let is_unread = |circle: &Circle| {
            centres.iter().all(|centre| centre.distance(circle.centre) > circle.diameter_mm / 2.0)
        };
        self.survey.circles().iter().copied().filter(is_unread).collect()
    }

    /// The discs, and the lanes between them.
    pub(super) fn lay_out(&self, readings: &[Reading]) -> Table {
        let mut discs = Vec::from_iter(readings.iter().map(|reading| reading.disc(self.mapping())));
        discs.sort_by_key(|disc| disc.id);
        let mut table = Table { mapping: Some(*self.mapping()), ..Table::default() };
        for same in discs.chunk_by(|a: &Disc, b| a.id == b.id) {
            match same {
                [only] => table.discs.push(*only),
                _ => table.duplicates.push(Duplicate { id: same[0].id, copies: same.to_vec() }),
            }
        }
        let look = |gap: Lane| {
            let evidence = self.evidence(table.disc(gap.a)?, table.disc(gap.b)?);
            Some(Lane { evidence, laid: evidence == Evidence::Present, ..gap })
        };
        table.lanes = gaps(&table.discs, &self.sizes).into_iter().filter_map(look).collect();
        table
    }

    /// The grey at each heading from a point.
    pub(super) fn ring(&self, centre: Vec2, radius_mm: f32) -> Vec<f32> {
        static CIRCLE: LazyLock<Probes> = LazyLock::new(|| {
            Probes::new((0..HEADINGS).map(|k| Vec2::from_angle(k as f32 * TAU / HEADINGS as f32)))
        });
        let to_table = Homography::affine(rotation(vec2(radius_mm, 0.0)), centre);
        CIRCLE.greys(self.level_at(centre), &self.mapping().near(centre).after(&to_table))
    }

    /// The level whose pixels are about a millimetre.
    pub(super) fn level_at(&self, mm: Vec2) -> &Level<'_> {
        self.pyramid.level_for(1.4 * self.mapping().pixels_per_mm(mm.into()))
    }
}

/// Lane tiles keep their length.
fn sizes_as_seen(survey: &Survey, sizes: &PieceSizes, slack: f32) -> PieceSizes {
    let seen_mm = median(survey.circles().iter().map(|circle| circle.diameter_mm));
    let growth_mm = seen_mm - sizes.disc_diameter_mm;
    if seen_mm == 0.0 || growth_mm.abs() < slack * sizes.disc_diameter_mm {
        return *sizes;
    }
    let lane_spans_mm = sizes.lane_spans_mm.map(|span| span + growth_mm);
    PieceSizes { disc_diameter_mm: seen_mm, lane_spans_mm, ..*sizes }
}
