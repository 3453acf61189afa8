//! The printed marker: QR version 1, level H, alphanumeric, mask 4.

use qrcode::bits::Bits;
use qrcode::canvas::{Canvas, MaskPattern};
use qrcode::types::QrResult;
use qrcode::{Color, EcLevel, Version, ec};
use serde::{Deserialize, Serialize};

const DISC_PREFIX: &str = "VS1:S:";

/// The id printed on a disc. Up to 127 are published discs; the rest are players' own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MarkerId(pub u8);

impl MarkerId {
    /// What the QR code says, such as `VS1:S:0009`.
    pub fn text(self) -> String {
        format!("{DISC_PREFIX}{:04}", self.0)
    }

    /// The disc that a decoded QR text names, if it is one of ours.
    pub fn from_text(text: &str) -> Option<Self> {
        let id = Self(text.strip_prefix(DISC_PREFIX)?.parse().ok()?);
        (id.text() == text).then_some(id)
    }

    #[expect(clippy::expect_used, reason = "ten alphanumeric characters always fit; a test encodes every id")]
    pub fn grid(self) -> MarkerGrid {
        encode(&self.text()).expect("a marker's text fits version 1")
    }
}

/// A marker's modules, without the white border.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkerGrid(Vec<bool>);

impl MarkerGrid {
    pub(crate) const MODULES: usize = 21;
    pub(crate) const BORDER_MODULES: usize = 2;

    /// Whether the module in column `x` and row `y` is dark. Anything outside the grid is light.
    pub fn is_dark(&self, x: usize, y: usize) -> bool {
        x < Self::MODULES && self.0.get(y * Self::MODULES + x) == Some(&true)
    }
}

/// `QrCode::new` picks its own mask, so the steps are taken one by one.
fn encode(text: &str) -> QrResult<MarkerGrid> {
    let (version, level) = (Version::Normal(1), EcLevel::H);
    let mut bits = Bits::new(version);
    bits.push_alphanumeric_data(text.as_bytes())?;
    bits.push_terminator(level)?;
    let (data, correction) = ec::construct_codewords(&bits.into_bytes(), version, level)?;
    let mut canvas = Canvas::new(version, level);
    canvas.draw_all_functional_patterns();
    canvas.draw_data(&data, &correction);
    canvas.apply_mask(MaskPattern::LargeCheckerboard);
    Ok(MarkerGrid(canvas.into_colors().into_iter().map(|colour| colour == Color::Dark).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_id_decodes_to_its_text_under_mask_4() {
        for id in (0..=255).map(MarkerId) {
            let grid = id.grid();
            let modules = rqrr::SimpleGrid::from_func(MarkerGrid::MODULES, |x, y| grid.is_dark(x, y));
            let (meta, text) = rqrr::Grid::new(modules).decode().unwrap();
            assert_eq!((meta.mask, MarkerId::from_text(&text)), (4, Some(id)));
        }
    }

    #[test]
    fn other_texts_are_not_discs() {
        for text in ["VS1:S:9", "VS1:S:+009", "VS1:S:0256", "VS1:F:0009", "HELLO", ""] {
            assert_eq!(MarkerId::from_text(text), None, "{text}");
        }
    }
}
