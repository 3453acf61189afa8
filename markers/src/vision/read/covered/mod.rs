//! Naming a disc whose marker is too covered or too faint to be found by itself.
//!
//! The survey says where the disc is, and a close look says which parts of it are plastic. What is left is matched
//! against every marker at every turn and, if that leaves a doubt, against the whole printed faces.

mod code;
mod detail;
mod faces;

use std::sync::LazyLock;

use code::{Code, Effort};
use detail::{DISC_CELLS, Detail, SIDE, centred};
use faces::FaceSearch;
pub use faces::Faces;
use glam::{Vec2, vec2};

use super::blur::mapped;
use super::{Reading, align, identify};
use crate::MarkerId;
use crate::print::Ground;
use crate::vision::Clarity;
use crate::vision::geometry::{Homography, Stretch, rotation};
use crate::vision::numeric::{best, mean, median, quantile};
use crate::vision::pieces::Look;
use crate::vision::probes::Probes;
use crate::vision::scene::Scene;
use crate::vision::simd::dot;
use crate::vision::survey::Circle;

const BY_MARKER: Standard = Standard { least_likeness: 0.6, least_lead: 10.0, points_a_measurement: 2.0 };
/// Enough to spare the search of every face, if the face of the same id then wins among a few.
const AS_A_HINT: Standard = Standard { least_likeness: 0.5, least_lead: 5.0, ..BY_MARKER };
const BY_FACE: Standard = Standard { least_likeness: 0.45, least_lead: 8.0, points_a_measurement: 8.0 };
/// The rarity of an id that no known disc has, or that lies elsewhere on the table.
const UNEXPECTED: f32 = 4.0;
/// Of a marker that is too covered to be fitted closely.
const SIZE_ERROR: f32 = 0.03;
const USUAL_CLARITY: Clarity = Clarity { module_px: 1.6, blur_modules: 0.55, black: 40.0, white: 200.0 };

/// Where the print lies on a disc.
#[derive(Clone, Copy, Debug, Default)]
struct Pose {
    /// In cells.
    shift: Vec2,
    radians: f32,
    log_scale: f32,
}

impl Pose {
    /// From the print's own units, of so many cells each.
    fn placing(self, unit_cells: f32) -> Homography {
        let unit = Vec2::from_angle(self.radians) * (unit_cells * self.log_scale.exp());
        Homography::affine(rotation(unit), self.shift)
    }

    /// Steps that each move the print by about this many cells.
    fn neighbours(self, cells: f32) -> impl Iterator<Item = Self> {
        [cells, -cells].into_iter().flat_map(move |step| {
            [
                Self { shift: self.shift + vec2(step, 0.0), ..self },
                Self { shift: self.shift + vec2(0.0, step), ..self },
                Self { radians: self.radians + step / 30.0, ..self },
                Self { log_scale: (self.log_scale + step / 45.0).clamp(-0.1, 0.1), ..self },
            ]
        })
    }
}

#[derive(Clone, Copy, Debug)]
struct Match {
    id: MarkerId,
    pose: Pose,
    likeness: f32,
    points_in_sight: f32,
}

impl Match {
    /// Moves a pattern uphill from a rough pose.
    fn climbed(
        id: MarkerId,
        mut pose: Pose,
        seen: &Detail,
        points: &Probes,
        unit_cells: f32,
        pattern: &[f32],
    ) -> Self {
        let fit = |pose: &Pose| dot(&seen.ink_at(points, &pose.placing(unit_cells)), pattern);
        let mut most = fit(&pose);
        for cells in [0.8, 0.35] {
            for _ in 0..5 {
                match best(pose.neighbours(cells), fit) {
                    Some(step) if step.1 > most => (pose, most) = step,
                    _ => break,
                }
            }
        }
        let sample = seen.sample(points, &pose.placing(unit_cells));
        Self { id, pose, likeness: sample.likeness(pattern), points_in_sight: sample.points_in_sight() }
    }
}

/// What a match must reach to be believed.
struct Standard {
    least_likeness: f32,
    /// How much likelier, as a natural logarithm, it must be than any other id.
    least_lead: f32,
    /// Neighbouring points share their blur, so this many count as one measurement.
    points_a_measurement: f32,
}

impl Standard {
    fn lead(&self, one: &Match, rival: &Match) -> f32 {
        let unexplained = |it: &Match| 1.0 - it.likeness.clamp(0.0, 0.97).powi(2);
        one.points_in_sight / self.points_a_measurement / 2.0 * (unexplained(rival) / unexplained(one)).ln()
    }

    /// The best match, if no other id comes near it. `rarity` is how unlikely an id is beforehand, as a logarithm.
    fn winner(&self, matches: &[Match], rarity: impl Fn(MarkerId) -> f32) -> Option<Match> {
        let (&first, _) = best(matches, |it| it.likeness)?;
        let rivals = matches.iter().filter(|it| it.id != first.id);
        let lead =
            rivals.map(|it| self.lead(&first, it) + rarity(it.id) - rarity(first.id)).reduce(f32::min)?;
        (first.likeness >= self.least_likeness && lead >= self.least_lead).then_some(first)
    }
}

/// The disc's marker, if it is beyond doubt.
pub(in crate::vision) fn read_covered(
    scene: &Scene,
    circle: &Circle,
    look: &Look,
    others: &[Reading],
) -> Option<Reading> {
    static CELLS: LazyLock<Probes> = LazyLock::new(|| {
        Probes::new((0..SIDE * SIDE).map(|at| centred(vec2((at % SIDE) as f32, (at / SIDE) as f32))))
    });
    let (pixel, faces) = (scene.mapping().pixel(circle.centre), scene.faces);
    let usual =
        best(others, |other| -other.centre().distance(pixel)).map_or(USUAL_CLARITY, |(it, _)| it.clarity);
    let cell_mm = scene.sizes.disc_diameter_mm / DISC_CELLS;
    let mm_from_cell = Homography::affine(rotation(vec2(cell_mm, 0.0)), circle.centre);
    let pixel_from_cell = scene.mapping().near(circle.centre).after(&mm_from_cell);
    let greys = CELLS.greys(scene.level_at(circle.centre), &pixel_from_cell);
    let cover = CELLS.greys(&look.cover, &look.cover_from_mm.after(&mm_from_cell));
    let weights = Vec::from_iter(cover.into_iter().map(in_sight));
    let (ground, seen) = (ground(&greys, &weights), Detail::new(&greys, weights));

    let module_cells = scene.mapping().module_mm / cell_mm;
    let rarity =
        |id| if faces.has(id) && others.iter().all(|other| other.id != id) { 0.0 } else { UNEXPECTED };
    let code = Code::new(&seen, module_cells, usual.blur_modules);
    let found = name(&code, &seen, faces, ground, &rarity)?;
    // Claiming an id that is in plain sight elsewhere would cost that disc its name too.
    if others.iter().any(|other| other.id == found.id) {
        return None;
    }
    let pose = pixel_from_cell.after(&found.pose.placing(module_cells));
    let clarity = Clarity { module_px: pose.axes_at(Vec2::ZERO).stretches().0, ..usual };
    let rough = Reading {
        id: found.id,
        pose,
        confidence: found.likeness,
        clarity,
        size_error: SIZE_ERROR,
        is_marked: true,
    };
    let to_cover = look.cover_from_mm.after(&mm_from_cell).after(&found.pose.placing(module_cells));
    let in_sight = mapped(&align::sample(&look.cover, &to_cover), in_sight);
    let is_legible = mean(in_sight.as_flattened().iter().copied()) > 0.45;
    Some(is_legible.then(|| identify::measure(scene.pyramid, &rough, &in_sight)).flatten().unwrap_or(rough))
}

/// The cheapest evidence first.
fn name(
    code: &Code,
    seen: &Detail,
    faces: &Faces,
    ground: Ground,
    rarity: &impl Fn(MarkerId) -> f32,
) -> Option<Match> {
    /// Faces share their layout, so a disc that is like none of a few has no such face.
    const LEAST_FAMILY_LIKENESS: f32 = 0.27;
    const LEAST_BARE_LIKENESS: f32 = 0.33;
    const NEARLY_ALL_MODULES: f32 = 480.0;
    let mut markers = code.search(Effort::Quick);
    if let Some(found) = BY_MARKER.winner(&markers, rarity) {
        return Some(found);
    }
    let leaders = |markers: &mut Vec<Match>| {
        markers.sort_by(|a, b| b.likeness.total_cmp(&a.likeness));
        let is_first = |&(at, it): &(usize, &Match)| markers[..at].iter().all(|other| other.id != it.id);
        Vec::from_iter(markers.iter().enumerate().filter(is_first).map(|(_, it)| it.id))
    };
    // Even the wrong face shows how the marker lies, and a sticker may lie anywhere.
    let mut faces = FaceSearch::new(faces, seen, ground);
    let family = best(faces.few(&leaders(&mut markers)), |it| it.likeness);
    let Some((family, _)) = family.filter(|&(_, likeness)| likeness > LEAST_FAMILY_LIKENESS) else {
        // A mug, a coaster or a disc with no marker.
        if markers
            .iter()
            .all(|it| it.likeness < LEAST_BARE_LIKENESS && it.points_in_sight > NEARLY_ALL_MODULES)
        {
            return None;
        }
        markers.extend(code.search(Effort::Thorough));
        return BY_MARKER.winner(&markers, rarity);
    };
    markers.extend(code.near(family.pose));
    let mut by_both = |markers: &mut Vec<Match>| {
        let hint = AS_A_HINT.winner(markers, rarity)?;
        BY_FACE.winner(&faces.few(&leaders(markers)), rarity).filter(|face| face.id == hint.id)
    };
    let by_sticker = |markers: &mut Vec<Match>| {
        markers.extend(code.search(Effort::Thorough));
        BY_MARKER.winner(markers, rarity)
    };
    let found = BY_MARKER.winner(&markers, rarity).or_else(|| by_both(&mut markers));
    found.or_else(|| by_sticker(&mut markers)).or_else(|| {
        // The search of every face can miss the right one, so those that the marker suggests are tried too.
        BY_FACE.winner(&[faces.all(family.pose), faces.few(&leaders(&mut markers))].concat(), rarity)
    })
}

fn in_sight(cover: f32) -> f32 {
    (1.1 - cover / 200.0).clamp(0.0, 1.0).powi(2)
}

/// A white face is as pale all over as its palest part.
fn ground(greys: &[f32], weights: &[f32]) -> Ground {
    let from_centre = |at: usize| centred(vec2((at % SIDE) as f32, (at / SIDE) as f32)).length();
    let within = |range: std::ops::Range<f32>| {
        let cells = (0..SIDE * SIDE)
            .step_by(7)
            .filter(move |&at| weights[at] > 0.5 && range.contains(&from_centre(at)));
        cells.map(|at| greys[at])
    };
    let is_pale = median(within(34.0..55.0)) > 0.85 * quantile(within(0.0..55.0), 0.95);
    if is_pale { Ground::White } else { Ground::Illustrated }
}
