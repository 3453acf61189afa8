//! The light at a disc, read from its marker, which is known to be black and white.

use viewscreen_markers::Picture;
use viewscreen_markers::vision::{Disc, View};

use super::swatch::Rgb;

/// How bright a marker's paper is taken to be, whatever the exposure.
pub(super) const WHITE: f32 = 225.0;
/// Ink is no brighter than this share of the paper, unless glare lies over both.
const INK_SHARE: f32 = 0.15;
/// A square well inside any marker, and how finely it is sampled.
const SAMPLE_RADIUS_MM: f32 = 14.0;
const SAMPLE_SIDE_PX: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Light {
    /// Each channel's level on grey, against the mean of the three.
    tint: [f32; 3],
    /// The grey level that glare adds.
    veil: f32,
    gain: f32,
}

impl Light {
    pub(super) const PLAIN: Self = Self { tint: [1.0; 3], veil: 0.0, gain: 1.0 };

    pub(super) fn at(view: &View, disc: &Disc) -> Option<Self> {
        let marker: Picture = view.close_up(disc.mm, SAMPLE_RADIUS_MM, SAMPLE_SIDE_PX)?;
        // The median leaves out a Ship that stands on the marker.
        let tint: [f32; 3] = std::array::from_fn(|channel| {
            let share = |cell: &Rgb| {
                3.0 * f32::from(cell[channel]) / cell.iter().copied().map(f32::from).sum::<f32>().max(1.0)
            };
            let mut shares: Vec<f32> = marker.rgb().as_chunks().0.iter().map(share).collect();
            shares.sort_by(f32::total_cmp);
            shares.get(shares.len() / 2).map_or(1.0, |it| it.clamp(0.5, 1.5))
        });
        let (black, white): (f32, f32) = (disc.clarity.black, disc.clarity.white);
        let veil: f32 = ((black - INK_SHARE * white) / (1.0 - INK_SHARE)).max(0.0);
        Some(Self { tint, veil, gain: WHITE / (white - veil).max(60.0) })
    }

    /// A colour as it would be in plain white light.
    pub(super) fn undone(self, seen: Rgb) -> Rgb {
        std::array::from_fn(|it| ((f32::from(seen[it]) / self.tint[it] - self.veil) * self.gain) as u8)
    }
}
