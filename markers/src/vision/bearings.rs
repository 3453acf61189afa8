//! Finding the table's plane and scale from cold, and the covered discs on the way.

use super::numeric::median;
use super::pieces::Look;
use super::plane::{self, Landmark};
use super::pyramid::Pyramid;
use super::read::{Faces, Reading, read_covered};
use super::scale::print_scale;
use super::scene::Scene;
use super::straighten::PaperWhite;
use super::survey::Survey;
use super::{Mapping, View};
use crate::{Picture, PieceSizes};

const ENOUGH_MARKERS: usize = 6;
/// Across the picture's shorter side, for a table whose every marker is covered.
const USUAL_VIEWS_MM: [f32; 2] = [1080.0, 780.0];

/// The table's plane and scale, and what was seen in finding them.
pub(super) struct Bearings {
    pub view: View,
    pub survey: Survey,
    pub looks: Vec<Look>,
}

impl Bearings {
    /// Adds the covered discs to `readings`. While markers are few, each that is added improves the plane, which can
    /// bring more into view.
    pub(super) fn find(
        picture: &Picture,
        pyramid: &Pyramid,
        readings: &mut Vec<Reading>,
        sizes: &PieceSizes,
        faces: &Faces,
    ) -> Option<Self> {
        let (width, height) = (picture.width(), picture.height());
        for view_mm in USUAL_VIEWS_MM {
            if readings.is_empty() {
                let mapping = Mapping::overhead(width, height, width.min(height) as f32 / view_mm);
                Self::under(View { picture: picture.clone(), mapping }, pyramid, readings, sizes, faces);
            }
        }
        loop {
            let landmarks = Vec::from_iter(readings.iter().map(Landmark::new));
            let mapping = plane::fit(pyramid.full(), &landmarks, sizes.module_mm)?;
            let bearings =
                Self::under(View { picture: picture.clone(), mapping }, pyramid, readings, sizes, faces);
            if landmarks.len() >= ENOUGH_MARKERS || readings.len() == landmarks.len() {
                return Some(bearings);
            }
        }
    }

    fn under(
        mut view: View,
        pyramid: &Pyramid,
        readings: &mut Vec<Reading>,
        sizes: &PieceSizes,
        faces: &Faces,
    ) -> Self {
        let centres = Vec::from_iter(readings.iter().map(|reading| view.mapping.mm(reading.centre())));
        let white = PaperWhite::of(&view, readings).unwrap_or_else(|| PaperWhite::guess(&view));
        let mut survey = Survey::of(&view, white, &centres);

        if readings.is_empty() {
            let seen_mm = median(survey.circles().iter().map(|circle| circle.diameter_mm));
            if seen_mm > 0.0 {
                view.mapping = view.mapping.enlarged(sizes.disc_diameter_mm / seen_mm);
                survey.rescale(sizes.disc_diameter_mm / seen_mm);
            }
        } else if sizes.module_mm == PieceSizes::default().module_mm {
            // Any other size was set on purpose, and stands.
            let scene = Scene::of_unknown_scale(pyramid, &view, &survey, sizes, faces);
            if let Some(scale) = print_scale(&scene, &scene.lay_out(readings)) {
                view.mapping = view.mapping.rescaled(scale);
                survey.rescale(scale);
            }
        }

        let scene = Scene::new(pyramid, &view, &survey, sizes, faces);
        let unread = scene.unread(readings).into_iter();
        let looks = unread.filter_map(|circle| read_covered(&scene, &circle, readings)).collect();
        Self { view, survey, looks }
    }
}
