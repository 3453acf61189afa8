//! The printed pieces: disc faces and backs, stickers, Space Lanes and the test sheet.

pub(crate) mod art;
pub(crate) mod code;
pub(crate) mod disc;
pub(crate) mod face;
pub(crate) mod lane;
mod page;
mod pdf;
mod raster;
mod scenery;
mod sheets;
#[cfg(test)]
mod tests;
pub(crate) mod text;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use art::Art;
pub use face::{DiscFace, FaceKind, Site};

use crate::{MarkerId, PieceSizes};

/// The test sheet's markers: four for the corners, then one for the centre. No disc uses them.
pub const TEST_MARKERS: [MarkerId; 5] =
    [MarkerId(123), MarkerId(124), MarkerId(125), MarkerId(126), MarkerId(127)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    fn size_mm(self) -> [f32; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DiscStyle {
    #[default]
    Faces,
    FacesAndBacks,
    /// Markers alone.
    Stickers,
}

/// What lies behind a face's print.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    /// A picture in middle tones, on which every colour of plastic shows.
    #[default]
    Illustrated,
    /// Bare paper, which saves ink.
    White,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    #[error("there is nothing to print; choose some discs, lanes or the test sheet")]
    Nothing,
    #[error("marker {} would be printed twice, and the camera could not tell the two apart", .0.0)]
    MarkerTwice(MarkerId),
    #[error("{name} has {sites} Sites, and a face has room for {}", DiscFace::MAX_SITES)]
    TooManySites { name: String, sites: usize },
    #[error("{what} of {mm} mm cannot be printed; use {} to {} mm", .allowed.start(), .allowed.end())]
    Size { what: &'static str, mm: f32, allowed: RangeInclusive<f32> },
    #[error("the PDF could not be made: {0}")]
    Pdf(String),
}

/// What to print. The pages come in the order of the fields.
#[derive(Clone, Debug, Default)]
pub struct PrintJob {
    pub test_sheet: bool,
    /// Printed in name order, with blank faces last.
    pub discs: Vec<DiscFace>,
    pub lanes_of_each_length: u8,
    pub style: DiscStyle,
    pub ground: Ground,
    pub paper: Paper,
    pub sizes: PieceSizes,
}

pub struct Pdf {
    pub bytes: Vec<u8>,
    pub pages: usize,
    /// The names of the discs whose special rule was too long to print whole.
    pub cut_short: Vec<String>,
}

impl PrintJob {
    pub fn to_pdf(&self) -> Result<Pdf, PrintError> {
        let pages = self.pages()?;
        let texts = BTreeSet::from_iter(pages.iter().flat_map(Art::texts_cut_short));
        let cut =
            self.discs.iter().filter(|face| face.special_rule.as_ref().is_some_and(|it| texts.contains(it)));
        let cut_short = cut.map(|face| face.name.clone()).collect();
        Ok(Pdf { bytes: pdf::write(&pages, self.paper)?, pages: pages.len(), cut_short })
    }

    fn pages(&self) -> Result<Vec<Art>, PrintError> {
        self.check_sizes()?;
        self.check_discs()?;
        let (paper, sizes) = (self.paper, &self.sizes);
        let mut faces: Vec<_> = self.discs.iter().collect();
        faces.sort_by_cached_key(|face| (face.name.is_empty(), face.name.to_lowercase(), face.marker));

        let two_sided = self.style == DiscStyle::FacesAndBacks && !faces.is_empty();
        let one_sided = |sheet| [Some(sheet), two_sided.then(sheets::empty)].into_iter().flatten();
        let mut sheets = Vec::new();
        if self.test_sheet {
            sheets.extend(one_sided(sheets::test_sheet(sizes)));
        }
        sheets.extend(match self.style {
            DiscStyle::Stickers => sheets::stickers(&faces, paper, sizes),
            DiscStyle::Faces | DiscStyle::FacesAndBacks => {
                sheets::discs(&faces, self.ground, two_sided, paper, sizes)
            }
        });
        sheets.extend(sheets::lanes(self.lanes_of_each_length, paper, sizes).into_iter().flat_map(one_sided));
        if sheets.is_empty() {
            return Err(PrintError::Nothing);
        }
        let count = sheets.len();
        let furnished = sheets.into_iter().zip(1..).map(|(mut sheet, number)| {
            page::furnish(&mut sheet.art, paper, &format!("Page {number} of {count}. {}", sheet.heading));
            sheet.art
        });
        Ok(furnished.collect())
    }

    /// Outside these the artwork would run into the marker, or off the page.
    fn check_sizes(&self) -> Result<(), PrintError> {
        let PieceSizes { disc_diameter_mm, lane_width_mm, lane_spans_mm, module_mm, .. } = self.sizes;
        let lanes = lane_spans_mm.map(|span| ("a lane length", span - disc_diameter_mm, 30.0..=200.0));
        let others = [
            ("a disc diameter", disc_diameter_mm, 84.0..=110.0),
            ("a lane width", lane_width_mm, 15.0..=50.0),
            ("a marker module", module_mm, 1.0..=1.6),
        ];
        match others.into_iter().chain(lanes).find(|(_, mm, allowed)| !allowed.contains(mm)) {
            Some((what, mm, allowed)) => Err(PrintError::Size { what, mm, allowed }),
            None => Ok(()),
        }
    }

    fn check_discs(&self) -> Result<(), PrintError> {
        let mut used: BTreeSet<_> = TEST_MARKERS.into_iter().filter(|_| self.test_sheet).collect();
        for face in &self.discs {
            if !used.insert(face.marker) {
                return Err(PrintError::MarkerTwice(face.marker));
            }
            if face.sites.len() > DiscFace::MAX_SITES {
                return Err(PrintError::TooManySites { name: face.name.clone(), sites: face.sites.len() });
            }
        }
        Ok(())
    }
}
