//! One picture whose place on the table is known, with all that its readers share.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::geometry::{Axes, Homography, Point, point};
use super::numeric::median;
use super::probes::Probes;
use super::pyramid::{Level, Pyramid};
use super::straighten::Paper;
use super::survey::Survey;
use super::{Faces, Mapping, View};
use crate::PieceSizes;

const HEADINGS: usize = 144;

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub pyramid: &'a Pyramid<'a>,
    pub view: &'a View,
    pub paper: Paper,
    pub survey: &'a Survey,
    pub sizes: &'a PieceSizes,
    pub faces: &'a Faces,
}

impl Scene<'_> {
    pub(super) fn mapping(&self) -> &Mapping {
        &self.view.mapping
    }

    /// The sizes, with the discs as large as they look if that is further than this share from what was set.
    /// Lane tiles keep their length.
    pub(super) fn sizes_as_seen(&self, slack: f32) -> PieceSizes {
        let seen_mm = median(self.survey.circles().iter().map(|circle| circle.diameter_mm));
        let growth_mm = seen_mm - self.sizes.disc_diameter_mm;
        if seen_mm == 0.0 || growth_mm.abs() < slack * self.sizes.disc_diameter_mm {
            return *self.sizes;
        }
        let lane_spans_mm = self.sizes.lane_spans_mm.map(|span| span + growth_mm);
        PieceSizes { disc_diameter_mm: seen_mm, lane_spans_mm, ..*self.sizes }
    }

    /// The grey at each heading from a point.
    pub(super) fn ring(&self, centre: Point, radius_mm: f32) -> Vec<f32> {
        static CIRCLE: LazyLock<Probes> = LazyLock::new(|| {
            Probes::new((0..HEADINGS).map(|k| Point::heading(k as f32 * TAU / HEADINGS as f32)))
        });
        let to_table = Homography::affine(Axes::rotation(point(radius_mm, 0.0)), centre);
        CIRCLE.greys(self.level_at(centre), &self.mapping().near(centre).after(&to_table))
    }

    /// The level whose pixels are about a millimetre.
    pub(super) fn level_at(&self, mm: Point) -> &Level<'_> {
        self.pyramid.level_for(1.4 * self.mapping().pixels_per_mm(mm.into()))
    }
}
