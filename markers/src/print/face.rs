//! What is printed on a disc, and where its pieces stand.

use super::art::{Point, on_dial};
use super::text::Typeface;
use crate::MarkerId;

/// The diameter for which the artwork's measurements are given. Other discs scale all but the marker.
pub(crate) const DRAWN_DIAMETER_MM: f32 = 90.0;
pub(super) const SITE_RADIUS_MM: f32 = 7.6;
pub(super) const CONTROL_RADIUS_MM: f32 = 9.6;
pub(crate) const CONTROL_CENTRE_MM: Point = [0.0, 31.6];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Production,
    Research,
    Culture,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaceKind {
    Planet,
    Home,
    Phenomenon,
    Hub,
    /// Spaces to fill in with a pen.
    Blank,
}

/// Everything printed on one disc.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiscFace {
    pub marker: MarkerId,
    pub name: String,
    pub kind: FaceKind,
    /// Any beyond the sixth are left off.
    pub sites: Vec<Site>,
    pub hazard: Option<u8>,
    /// A space is left to write in a limit that is not known.
    pub lane_limit: Option<u8>,
    pub special_rule: Option<String>,
    /// Of the Gamma Quadrant, whose discs have their own backs.
    pub gamma: bool,
}

impl DiscFace {
    pub(crate) const MAX_SITES: usize = 6;

    /// Whether the typefaces have all its letters. The PDF shows a box for each that they lack.
    pub fn is_legible(&self) -> bool {
        let has = |typeface: Typeface, text: &str| {
            text.chars().all(|letter| letter.is_whitespace() || typeface.face().glyph_index(letter).is_some())
        };
        has(Typeface::Heading, &self.name) && self.special_rule.iter().all(|text| has(Typeface::Body, text))
    }

    /// A face with nothing on it but its marker.
    pub fn blank(marker: MarkerId) -> Self {
        Self {
            marker,
            name: String::new(),
            kind: FaceKind::Blank,
            sites: Vec::new(),
            hazard: None,
            lane_limit: None,
            special_rule: None,
            gamma: false,
        }
    }
}

/// The centre of one of `count` Sites: down the left of the marker, then down the right.
pub(crate) fn site_centre_mm(index: usize, count: usize) -> Point {
    let on_left = count.div_ceil(2);
    let (side, row, rows) =
        if index < on_left { (-1.0, index, on_left) } else { (1.0, index - on_left, count - on_left) };
    on_dial(33.0, side * (90.0 + 29.0 * (row as f32 - (rows as f32 - 1.0) / 2.0)))
}
