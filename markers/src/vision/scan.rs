//! One picture, read from cold.

use super::lanes::gaps;
use super::numeric::median;
use super::pieces::{Look, Window, take_census, windows};
use super::plane::{self, Landmark};
use super::pyramid::Pyramid;
use super::read::{Faces, Reading, find_markers, read_covered};
use super::scale::print_scale;
use super::scene::Scene;
use super::straighten::Paper;
use super::survey::{Circle, Survey};
use super::{Disc, Duplicate, Evidence, Lane, Mapping, Table, View};
use crate::{Picture, PieceSizes};

/// Discs that look this much larger or smaller than was set are measured instead.
pub(super) const SIZE_SLACK: f32 = 0.045;
/// Until the print's scale is known, they may only seem so.
const UNSCALED_SIZE_SLACK: f32 = 0.1;

/// Reads the discs, lanes and pieces in one picture. The map's origin is the middle of the picture, and it is turned
/// as the picture is.
pub fn scan(picture: &Picture, sizes: &PieceSizes, faces: &Faces) -> Table {
    read(picture, sizes, faces, true).unwrap_or_default()
}

/// The same discs and lanes, without the pieces.
pub fn scan_map(picture: &Picture, sizes: &PieceSizes, faces: &Faces) -> Table {
    read(picture, sizes, faces, false).unwrap_or_default()
}

fn read(picture: &Picture, sizes: &PieceSizes, faces: &Faces, with_pieces: bool) -> Option<Table> {
    let pyramid = &Pyramid::of(picture)?;
    let mut readings = find_markers(pyramid, &[pyramid.whole()], None, sizes.module_mm, Vec::new());
    let Bearings { view, paper, survey, mut looks } =
        Bearings::find(picture, pyramid, &mut readings, sizes, faces)?;
    let scene = Scene { pyramid, view: &view, paper, survey: &survey, sizes, faces };
    let scene = &Scene { sizes: &scene.sizes_as_seen(SIZE_SLACK), ..scene };
    let mut table = lay_out(scene, &readings);
    let open_lanes = |disc| scene.open_lanes(disc, &table.discs, &table.lane_degrees(disc));
    table.open_lanes = table.discs.iter().flat_map(open_lanes).collect();
    if with_pieces {
        for window in windows(scene, &table) {
            if !looks.iter().any(|look| look.window.is_like(&window)) {
                looks.push(window.look(scene));
            }
        }
        take_census(scene, looks.iter(), |_, _| true, &mut table);
    }
    Some(table)
}

/// The table's plane and scale, and what was seen in finding them.
pub(super) struct Bearings {
    pub view: View,
    pub paper: Paper,
    pub survey: Survey,
    looks: Vec<Look>,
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
        const ENOUGH_MARKERS: usize = 6;
        /// Across the picture's shorter side, for a table whose every marker is covered.
        const USUAL_VIEWS_MM: [f32; 2] = [1080.0, 780.0];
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

    /// A marker size other than the standard one was set on purpose, and stands.
    fn under(
        mut view: View,
        pyramid: &Pyramid,
        readings: &mut Vec<Reading>,
        sizes: &PieceSizes,
        faces: &Faces,
    ) -> Self {
        let centres = Vec::from_iter(readings.iter().map(|reading| view.mapping.mm(reading.centre())));
        let paper = Paper::of(&view, readings).unwrap_or_else(|| Paper::guess(&view));
        let mut survey = Survey::of(&view, paper, &centres);

        let scene = Scene { pyramid, view: &view, paper, survey: &survey, sizes, faces };
        let scene = &Scene { sizes: &scene.sizes_as_seen(UNSCALED_SIZE_SLACK), ..scene };
        let scale = if readings.is_empty() {
            let diameters = survey.circles().iter().map(|circle| circle.diameter_mm);
            Some(median(diameters)).filter(|&mm| mm > 0.0).map(|mm| sizes.disc_diameter_mm / mm)
        } else {
            let is_standard = sizes.module_mm == PieceSizes::default().module_mm;
            is_standard.then(|| print_scale(scene, &lay_out(scene, readings))).flatten()
        };
        if let Some(scale) = scale {
            let module_mm =
                if readings.is_empty() { sizes.module_mm } else { view.mapping.module_mm * scale };
            view.mapping = view.mapping.rescaled(scale);
            view.mapping.module_mm = module_mm;
            survey.rescale(scale);
        }

        let scene = Scene { pyramid, view: &view, paper, survey: &survey, sizes, faces };
        let scene = &Scene { sizes: &scene.sizes_as_seen(SIZE_SLACK), ..scene };
        let mut looks = Vec::new();
        for circle in unread(scene, readings) {
            let (look, reading) = look_under_plastic(scene, &circle, readings);
            looks.extend(reading.is_some().then_some(look));
            readings.extend(reading);
        }
        Self { view, paper, survey, looks }
    }
}

/// The discs that the survey shows, and on which no marker was read.
pub(super) fn unread(scene: &Scene, readings: &[Reading]) -> Vec<Circle> {
    let centres = Vec::from_iter(readings.iter().map(|reading| scene.mapping().mm(reading.centre())));
    let is_unread = |circle: &Circle| {
        centres.iter().all(|centre| centre.distance(circle.centre) > circle.diameter_mm / 2.0)
    };
    scene.survey.circles().iter().copied().filter(is_unread).collect()
}

pub(super) fn look_under_plastic(
    scene: &Scene,
    circle: &Circle,
    others: &[Reading],
) -> (Look, Option<Reading>) {
    let look = Window::on_disc(circle.centre, scene.sizes.disc_diameter_mm).look(scene);
    let reading = read_covered(scene, circle, &look, others);
    (look, reading)
}

fn lay_out(scene: &Scene, readings: &[Reading]) -> Table {
    let mut discs = Vec::from_iter(readings.iter().map(|reading| reading.disc(scene.mapping())));
    discs.sort_by_key(|disc| disc.id);
    let mut table = Table { mapping: Some(*scene.mapping()), ..Table::default() };
    for same in discs.chunk_by(|a: &Disc, b| a.id == b.id) {
        match same {
            [only] => table.discs.push(*only),
            _ => table.duplicates.push(Duplicate { id: same[0].id, copies: same.to_vec() }),
        }
    }
    let look = |gap: Lane| {
        let evidence = scene.evidence(table.disc(gap.a)?, table.disc(gap.b)?);
        Some(Lane { evidence, laid: evidence == Evidence::Present, ..gap })
    };
    table.lanes = gaps(&table.discs, scene.sizes).into_iter().filter_map(look).collect();
    table
}
