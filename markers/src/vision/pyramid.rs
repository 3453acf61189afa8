//! A picture's greys at full size, half size, and so on.

use std::borrow::Cow;
use std::ops::Range;

use glam::{Vec2, vec2};

use super::geometry::{Homography, rotation};
use super::simd::widest;
use crate::Picture;

/// A level any smaller could not hold a marker.
const LEAST_SIDE: usize = 24;

pub(super) struct Pyramid<'a> {
    pub levels: Vec<Level<'a>>,
}

pub(super) struct Level<'a> {
    pub width: usize,
    pub height: usize,
    pub pixels: Cow<'a, [u8]>,
    /// How many of the picture's pixels make one of this level's, each way.
    pub step: usize,
}

/// A rectangle of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl<'a> Pyramid<'a> {
    /// `None` for a picture too small to hold a marker.
    pub(super) fn of(picture: &'a Picture) -> Option<Self> {
        let (width, height) = (picture.width(), picture.height());
        let full = Level { width, height, pixels: picture.luma().into(), step: 1 };
        let halve = |level: &Level| (level.width.min(level.height) >= 2 * LEAST_SIDE).then(|| level.halved());
        (width.min(height) >= LEAST_SIDE)
            .then(|| Self { levels: std::iter::successors(Some(full), halve).collect() })
    }

    pub(super) fn full(&self) -> &Level<'a> {
        &self.levels[0]
    }

    pub(super) fn whole(&self) -> Area {
        Area { columns: 0..self.full().width, rows: 0..self.full().height }
    }

    /// The smallest level whose pixels are no wider than this many of the picture's.
    pub(super) fn level_for(&self, pixel_px: f32) -> &Level<'a> {
        self.levels.iter().rfind(|level| level.step as f32 <= pixel_px).unwrap_or(self.full())
    }
}

impl Level<'_> {
    pub(super) fn row(&self, y: usize) -> &[u8] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// From this level's pixels to the picture's.
    pub(super) fn enlarge(&self, p: Vec2) -> Vec2 {
        (p + Vec2::splat(0.5)) * self.step as f32 - Vec2::splat(0.5)
    }

    /// From the picture's pixels to this level's.
    pub(super) fn shrinking(&self) -> Homography {
        let shrink = 1.0 / self.step as f32;
        Homography::affine(rotation(vec2(shrink, 0.0)), vec2(1.0, 1.0) * (0.5 * shrink - 0.5))
    }

    fn halved(&self) -> Level<'static> {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut pixels = vec![0; width * height];
        widest!(for (y, halved) in pixels.chunks_exact_mut(width).enumerate() {
            let pairs = self.row(2 * y).as_chunks().0.iter().zip(self.row(2 * y + 1).as_chunks().0);
            for (pixel, (&upper, &lower)) in halved.iter_mut().zip(pairs) {
                let sum = |pair: u16| (pair & 0xFF).wrapping_add(pair >> 8);
                let four: u16 = sum(u16::from_le_bytes(upper)).wrapping_add(sum(u16::from_le_bytes(lower)));
                *pixel = (four.wrapping_add(2) >> 2) as u8;
            }
        });
        Level { width, height, pixels: pixels.into(), step: 2 * self.step }
    }
}
