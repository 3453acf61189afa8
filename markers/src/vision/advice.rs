//! Help with placing the camera.

use std::fmt;

use glam::{Vec2, vec2};

use super::numeric::{best, median, quantile};
use super::{Disc, Table};
use crate::print::TEST_MARKERS;
use crate::{MarkerId, Picture};

/// Markers read down to about 1 pixel a module, but then a Ship on one is enough to hide it.
const LEAST_MODULE_PX: f32 = 1.1;
const WANTED_MODULE_PX: f32 = 1.4;
const MOST_BLUR_MODULES: f32 = 0.75;
pub(super) const MOST_TILT_DEGREES: f32 = 43.0;
const LEAST_WHITE: f32 = 55.0;
const LEAST_CONFIDENCE: f32 = 0.8;

/// Something to put right about the camera. Its `Display` is the sentence to show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Advice {
    NoMarkers,
    /// Markers are too small. `closer_by` is the share of its distance that the camera should give up.
    TooHigh {
        closer_by: f32,
    },
    /// The area cannot fit in the picture. `further_by` is the share of its distance that the camera should add.
    TooLow {
        further_by: f32,
    },
    TooSteep {
        degrees: f32,
    },
    TooSoft,
    TooDark,
    Glare {
        pixel: [f32; 2],
    },
    /// `pixel` is the place on the picture's edge nearest to the corner.
    CornerOutOfView {
        pixel: [f32; 2],
    },
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |share: f32| (share * 20.0).ceil() * 5.0;
        match *self {
            Self::NoMarkers => {
                f.write_str("No disc can be seen. Lay one in view, and check the focus and height.")
            }
            Self::TooHigh { closer_by } => write!(
                f,
                "The markers are too small. Bring the camera about {}% closer, or choose a higher resolution.",
                percent(closer_by)
            ),
            Self::TooLow { further_by } => {
                write!(
                    f,
                    "The Playing Area does not fit. Raise the camera by about {}%.",
                    percent(further_by)
                )
            }
            Self::TooSteep { degrees } => {
                write!(
                    f,
                    "The camera is {degrees:.0}° from straight down. Hold it higher and out over the middle of the map, pointing down."
                )
            }
            Self::TooSoft => f.write_str("The picture is too soft. Focus on the table, and wipe the lens."),
            Self::TooDark => f.write_str("The picture is too dark. Add light, or lengthen the exposure."),
            Self::Glare { .. } => f.write_str("There is glare here. Move or shade the lamp."),
            Self::CornerOutOfView { .. } => {
                f.write_str("This corner is out of view. Turn the camera towards it.")
            }
        }
    }
}

/// What to put right, given what was read from a picture and, if it is known, the corners of the Playing Area.
pub fn advise(picture: &Picture, table: &Table, area_mm: Option<[[f32; 2]; 4]>) -> Vec<Advice> {
    let discs: Vec<&Disc> = table.discs.iter().filter(|disc| !disc.hidden).collect();
    let Some(mapping) = table.mapping.filter(|_| !discs.is_empty()) else {
        let bright = quantile(picture.luma().iter().step_by(61).map(|&level| f32::from(level)), 0.995);
        return table
            .unnamed
            .is_empty()
            .then_some(Advice::NoMarkers)
            .into_iter()
            .chain((bright < LEAST_WHITE).then_some(Advice::TooDark))
            .collect();
    };
    let mut advice = Vec::new();
    let module_px = quantile(discs.iter().map(|disc| disc.clarity.module_px), 0.1);
    if module_px < LEAST_MODULE_PX {
        advice.push(Advice::TooHigh { closer_by: 1.0 - module_px / WANTED_MODULE_PX });
    } else if median(discs.iter().map(|disc| disc.clarity.blur_modules)) > MOST_BLUR_MODULES {
        advice.push(Advice::TooSoft);
    }
    if mapping.tilt_degrees() > MOST_TILT_DEGREES {
        advice.push(Advice::TooSteep { degrees: mapping.tilt_degrees() });
    }
    if median(discs.iter().map(|disc| disc.clarity.white)) < LEAST_WHITE {
        advice.push(Advice::TooDark);
    }
    let usual_veil = quantile(discs.iter().map(|disc| veil(disc)), 0.3);
    let dazzled = discs.iter().filter(|disc| veil(disc) > (usual_veil + 0.3).min(0.65));
    advice.extend(dazzled.map(|disc| Advice::Glare { pixel: disc.pixel }));
    let corners = area_mm.iter().flatten().filter_map(|&corner| mapping.to_pixel(corner));
    advice.extend(framing(picture, &corners.map(Vec2::from).collect::<Vec<_>>()));
    advice
}

/// Glare lifts the ink's level towards the paper's.
fn veil(disc: &Disc) -> f32 {
    disc.clarity.black / disc.clarity.white.max(1.0)
}

fn framing(picture: &Picture, corners: &[Vec2]) -> Vec<Advice> {
    let size = vec2(picture.width() as f32, picture.height() as f32);
    let spans = corners.iter().flat_map(|&a| corners.iter().map(move |&b| a - b));
    let fill = spans.map(|span| (span.x / size.x).max(span.y / size.y)).fold(0.0, f32::max);
    let outside = corners.iter().filter_map(|&corner| {
        let nearest = vec2(corner.x.clamp(0.0, size.x), corner.y.clamp(0.0, size.y));
        (nearest != corner).then_some(Advice::CornerOutOfView { pixel: nearest.into() })
    });
    (fill > 1.0).then_some(Advice::TooLow { further_by: fill - 0.97 }).into_iter().chain(outside).collect()
}

/// The verdict on the test sheet's five markers, laid at the corners and the centre of the Playing Area.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetCheck {
    /// All five were read with enough to spare for a game.
    pub passed: bool,
    pub markers: [(MarkerId, SheetMarker); 5],
    pub advice: Vec<Advice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetMarker {
    Clear,
    /// Read, but too small, soft or faint to be read with a Ship on it.
    Marginal,
    Missing,
}

pub fn check_test_sheet(picture: &Picture, table: &Table) -> SheetCheck {
    let ids = TEST_MARKERS;
    let seen = |id| table.disc(id).filter(|disc| !disc.hidden);
    let markers = ids.map(|id| (id, seen(id).map_or(SheetMarker::Missing, grade)));
    let mut advice = advise(picture, table, None);
    let found: Vec<Vec2> = ids.into_iter().filter_map(seen).map(|disc| disc.mm.into()).collect();
    if let Some(pixel) = missing_corner(&found).and_then(|mm| table.mapping?.to_pixel(mm.into())) {
        let margin = 10.0 * median(table.discs.iter().map(|disc| disc.clarity.module_px));
        let reach = [vec2(-margin, -margin), vec2(margin, margin)].map(|by| Vec2::from(pixel) + by);
        let outside = framing(picture, &reach).pop();
        advice.extend(outside.or_else(|| is_dazzled(picture, pixel).then_some(Advice::Glare { pixel })));
    }
    SheetCheck { passed: markers.iter().all(|&(_, grade)| grade == SheetMarker::Clear), markers, advice }
}

fn grade(disc: &Disc) -> SheetMarker {
    let clear = disc.confidence >= LEAST_CONFIDENCE
        && disc.clarity.module_px >= 0.9 * LEAST_MODULE_PX
        && disc.clarity.blur_modules <= 1.2 * MOST_BLUR_MODULES
        && disc.clarity.white - disc.clarity.black >= LEAST_WHITE / 2.0;
    if clear { SheetMarker::Clear } else { SheetMarker::Marginal }
}

/// With the centre and three corners found, the fourth is opposite the one that has no partner.
fn missing_corner(found: &[Vec2]) -> Option<Vec2> {
    let &[a, b, c, d] = found else { return None };
    let roles = [[a, b, c, d], [b, c, d, a], [c, d, a, b], [d, a, b, c]]
        .into_iter()
        .flat_map(|[centre, p, q, r]| [[centre, p, q, r], [centre, q, r, p], [centre, r, p, q]]);
    let lopsided = |&[centre, p, q, _]: &[Vec2; 4]| centre.distance((p + q) * 0.5) / p.distance(q);
    let ([centre, _, _, lone], score) = best(roles, |roles| -lopsided(roles))?;
    (score > -0.15).then_some(centre * 2.0 - lone)
}

fn is_dazzled(picture: &Picture, [x, y]: [f32; 2]) -> bool {
    let row = picture.luma().chunks(picture.width()).nth(y as usize);
    row.and_then(|row| row.get(x as usize)).is_some_and(|&level| level > 245)
}
