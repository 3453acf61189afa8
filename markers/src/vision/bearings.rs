//! Finding the table's plane and scale from cold, and the discs without a legible marker on the way.

use glam::Vec2;

use super::numeric::{best, median};
use super::plane::{self, Landmark, Span};
use super::pyramid::Pyramid;
use super::read::{Faces, Reading};
use super::retail::{Closely, Rim};
use super::scale::print_scale;
use super::scene::Scene;
use super::straighten::PaperWhite;
use super::survey::{Circle, Survey};
use super::{Evidence, Mapping, View};
use crate::{Picture, PieceSizes};

const ENOUGH_MARKERS: usize = 6;
const ENOUGH_LANES: usize = 2;
const ENOUGH_RIMS: usize = 3;
/// Across the picture's shorter side, likeliest first, for a table on which no marker is read.
const USUAL_VIEWS_MM: [f32; 4] = [1080.0, 780.0, 540.0, 380.0];
/// A plane that is this far out somewhere on the map, as a share of a distance, is worth another survey.
const MOST_ERROR: f32 = 0.025;
/// In a picture any coarser, no artwork could be known.
const LEAST_PIXELS_PER_MM: f32 = 0.55;
const MOST_SURVEYS: usize = 6;

/// The table's plane and scale, and what was seen in finding them.
pub(super) struct Bearings {
    pub view: View,
    pub survey: Survey,
    pub closely: Closely,
    /// Those that helped to measure the plane.
    pub rims: Vec<Landmark>,
}

impl Bearings {
    /// Adds the covered and the taught discs to `readings`. While markers are few, each rim and each uncovered marker
    /// improves the plane, which can bring more into view.
    pub(super) fn find(
        picture: &Picture,
        pyramid: &Pyramid,
        readings: &mut Vec<Reading>,
        sizes: &PieceSizes,
        faces: &Faces,
    ) -> Option<Self> {
        let fit = |readings: &[Reading], rims: &[Landmark], spans: &[Span]| {
            let landmarks = Vec::from_iter(readings.iter().map(Landmark::new).chain(rims.iter().copied()));
            plane::fit_with_spans(pyramid.full(), &landmarks, spans, sizes.module_mm)
        };
        let mut rims =
            if readings.is_empty() { rims_from_above(picture, pyramid, sizes, faces) } else { Vec::new() };
        let (mut surveys, mut spans) = (0, Vec::new());
        loop {
            let (marked, fitted) = (readings.len(), fit(readings, &rims, &spans)?);
            let mut view = View { picture: picture.clone(), mapping: fitted };
            let survey = survey(&mut view, pyramid, readings, &rims, sizes, faces);
            let mut scene = Scene::new(pyramid, &view, &survey, sizes, faces);
            let unread = scene.unread(readings);
            surveys += 1;
            let may_improve = marked < ENOUGH_MARKERS && surveys < MOST_SURVEYS && spans.is_empty();
            // With no marker, the discs and lanes are the only measure.
            scene.sizes = if marked == 0 { *sizes } else { scene.sizes };
            if may_improve {
                rims = landmarks(&scene, &unread);
                if fit(readings, &rims, &[]).is_some_and(|better| differs(&fitted, &better, &rims)) {
                    continue;
                }
            }
            if marked == 0
                && spans.is_empty()
                && let Some((scale, found)) = lane_spans(&scene, &unread)
            {
                (rims, spans) = (rims.iter().map(|rim| rim.rescaled(scale)).collect(), found);
                continue;
            }
            let closely = scene.read_closely(&unread, readings);
            if !may_improve || readings.iter().filter(|it| it.is_marked).count() == marked {
                return Some(Self { view, survey, closely, rims });
            }
            readings.retain(|it| it.is_marked);
            rims.retain(|rim| !readings.iter().any(|it| it.covers(rim.centre)));
        }
    }
}

/// Takes the camera to look straight down, from each of the usual heights in turn.
fn rims_from_above(picture: &Picture, pyramid: &Pyramid, sizes: &PieceSizes, faces: &Faces) -> Vec<Landmark> {
    let (width, height, mut most) = (picture.width(), picture.height(), Vec::new());
    let scales = USUAL_VIEWS_MM.map(|view_mm| width.min(height) as f32 / view_mm);
    for pixels_per_mm in scales.into_iter().filter(|&it| it > LEAST_PIXELS_PER_MM) {
        let mapping = Mapping::overhead(width, height, pixels_per_mm);
        let view = View { picture: picture.clone(), mapping };
        let survey = Survey::of(&view, PaperWhite::guess(&view), &[]);
        if survey.circles().len() > most.len() {
            let scene = Scene { sizes: *sizes, ..Scene::new(pyramid, &view, &survey, sizes, faces) };
            most = landmarks(&scene, survey.circles());
        }
        if most.len() >= ENOUGH_RIMS {
            break;
        }
    }
    most
}

/// Only the clearer rims: each better plane then brings the others within the survey's reach.
fn landmarks(scene: &Scene, circles: &[Circle]) -> Vec<Landmark> {
    let rims = Vec::from_iter(circles.iter().map(|circle| Rim::of(scene, circle)));
    let usual = median(rims.iter().map(|rim| rim.agreement));
    rims.iter().filter(|rim| rim.agreement >= 0.9 * usual).map(|rim| rim.landmark(scene)).collect()
}

/// A dark rim can seem a few percent small, and lanes are a better ruler. Gives the scale that suits them, and them.
fn lane_spans(scene: &Scene, circles: &[Circle]) -> Option<(f32, Vec<Span>)> {
    let nominals = scene.sizes.lane_spans_mm;
    let pairs =
        circles.iter().enumerate().flat_map(|(n, a)| circles[n + 1..].iter().map(|b| [a.centre, b.centre]));
    let is_joined = |&[from, to]: &[Vec2; 2]| {
        (0.9 * nominals[0]..1.12 * nominals[2]).contains(&from.distance(to))
            && scene.evidence_between(from, to) == Evidence::Present
    };
    let joined = Vec::from_iter(pairs.filter(is_joined));
    let nearest =
        |[from, to]: [Vec2; 2], scale: f32| best(nominals, |mm| -(mm - scale * from.distance(to)).abs());
    let suits = |&scale: &f32| {
        let misfits = joined.iter().filter_map(|&ends| nearest(ends, scale));
        misfits.map(|(_, misfit_mm)| (-(misfit_mm / 6.0).powi(2)).exp()).sum::<f32>()
    };
    let (scale, _) = best((186..=210_u8).map(|halves| f32::from(halves) / 200.0), suits)?;
    let span = |&ends: &[Vec2; 2]| {
        Some(Span { ends: ends.map(|mm| scene.mapping().pixel(mm)), mm: nearest(ends, scale)?.0 })
    };
    (joined.len() >= ENOUGH_LANES).then(|| (scale, joined.iter().filter_map(span).collect()))
}

/// Whether a step at any of the rims has another length under one mapping than under the other.
fn differs(old: &Mapping, new: &Mapping, rims: &[Landmark]) -> bool {
    rims.iter().any(|rim| {
        let change = new.axes_from(rim.centre) * old.axes_from(rim.centre).inverse();
        let ways = [Vec2::X, Vec2::Y, Vec2::ONE.normalize(), Vec2::ONE.normalize().perp()];
        ways.into_iter().any(|way| ((change * way).length() - 1.0).abs() > MOST_ERROR)
    })
}

/// Also corrects the view's scale, if the markers were printed small.
fn survey(
    view: &mut View,
    pyramid: &Pyramid,
    readings: &[Reading],
    rims: &[Landmark],
    sizes: &PieceSizes,
    faces: &Faces,
) -> Survey {
    let pixels = readings.iter().map(Reading::centre).chain(rims.iter().map(|rim| rim.centre));
    let centres = Vec::from_iter(pixels.map(|pixel| view.mapping.mm(pixel)));
    let white = PaperWhite::of(view, readings).unwrap_or_else(|| PaperWhite::guess(view));
    let mut survey = Survey::of(view, white, &centres);
    // Any other size was set on purpose, and stands.
    if !readings.is_empty() && sizes.module_mm == PieceSizes::default().module_mm {
        let scene = Scene::of_unknown_scale(pyramid, view, &survey, sizes, faces);
        if let Some(scale) = print_scale(&scene, &scene.lay_out(readings)) {
            view.mapping = view.mapping.rescaled(scale);
            survey.rescale(scale);
        }
    }
    survey
}
