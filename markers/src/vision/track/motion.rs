//! When each tile of the picture last changed, so that only those are looked at again.

use std::ops::Range;
use std::time::Duration;

use glam::{Vec2, vec2};

use crate::vision::geometry::distance_to_segment;
use crate::vision::numeric::{median, quantile, share};
use crate::vision::pyramid::{Area, Level, Pyramid};
use crate::vision::regions::regions;
use crate::vision::simd::widest;

/// Pictures are compared at no less than this size, on their longer side.
const LEAST_SIDE: f32 = 400.0;
const TILE: usize = 8;
const LEAST_DIFFERENCE: f32 = 7.0;
/// A tile may brighten or dim by this much more than the whole picture, as under a flickering lamp.
const FLICKER: f32 = 1.08;

type PictureTile = [u8; TILE * TILE];

pub(super) struct Motion {
    picture: Area,
    columns: usize,
    tile_px: usize,
    /// Each tile as it was when it last changed, so that slow changes add up.
    tiles: Vec<PictureTile>,
    changed_at: Vec<Duration>,
    /// The usual difference between two looks at an unchanged pixel.
    noise: f32,
}

impl Motion {
    /// Everything counts as just changed.
    pub(super) fn new(pyramid: &Pyramid, now: Duration) -> Self {
        let level = thumbnail(pyramid);
        let tiles = tiles(level);
        let (columns, tile_px) = (level.width.div_ceil(TILE), TILE * level.step);
        Self {
            picture: pyramid.whole(),
            columns,
            tile_px,
            changed_at: vec![now; tiles.len()],
            tiles,
            noise: 2.0,
        }
    }

    pub(super) fn fits(&self, pyramid: &Pyramid) -> bool {
        self.picture == pyramid.whole()
    }

    pub(super) fn noise(&self) -> f32 {
        self.noise
    }

    /// Returns the share of the tiles that changed.
    pub(super) fn update(&mut self, pyramid: &Pyramid, now: Duration) -> f32 {
        let tiles = tiles(thumbnail(pyramid));
        let gains: Vec<f32> =
            tiles.iter().zip(&self.tiles).map(|(new, old)| brightness(new) / brightness(old)).collect();
        let gain = median(gains.iter().step_by(7).copied());
        let mut differences = vec![Difference::default(); tiles.len()];
        widest!(for (at, difference) in differences.iter_mut().enumerate() {
            let gain: f32 = gains[at].max(gain / FLICKER).min(gain * FLICKER);
            *difference = Difference::between(&tiles[at], &self.tiles[at], gain);
        });
        // A knocked camera changes every tile at once, so the estimate of the noise may only creep up.
        let noise = quantile(differences.iter().step_by(7).map(|difference| difference.mean), 0.6);
        self.noise = noise.min(1.2 * self.noise + 0.1);
        let relit = !(1.0 / FLICKER..FLICKER).contains(&gain);
        for (at, difference) in differences.iter().enumerate() {
            // A trembling camera shifts strong edges a little.
            if relit || difference.most > LEAST_DIFFERENCE.max(6.5 * self.noise) + 0.08 * difference.range {
                (self.tiles[at], self.changed_at[at]) = (tiles[at], now);
            }
        }
        share(self.changed_at.iter().map(|&at| at == now))
    }

    pub(super) fn last_change_anywhere(&self) -> Duration {
        self.changed_at.iter().copied().max().unwrap_or_default()
    }

    /// When anything last changed within a distance of a line of pixels.
    pub(super) fn last_change(&self, from: Vec2, to: Vec2, reach_px: f32) -> Duration {
        let tile_px = self.tile_px as f32;
        let span = |a: f32, b: f32, count: usize| -> Range<usize> {
            ((a.min(b) - reach_px) / tile_px) as usize
                ..(((a.max(b) + reach_px) / tile_px + 1.0) as usize).min(count)
        };
        let mut latest = Duration::ZERO;
        for row in span(from.y, to.y, self.tiles.len() / self.columns) {
            for column in span(from.x, to.x, self.columns) {
                let (at, centre) = (
                    self.changed_at[row * self.columns + column],
                    vec2(column as f32 + 0.5, row as f32 + 0.5),
                );
                if at > latest && distance_to_segment(centre * tile_px, from, to) < reach_px + 0.6 * tile_px {
                    latest = at;
                }
            }
        }
        latest
    }

    /// Rectangles round what has changed since a moment, with room for a marker that is partly in them.
    pub(super) fn areas_changed_since(&self, moment: Duration) -> Vec<Area> {
        let pixels = |indices: &mut dyn Iterator<Item = usize>, within: &Range<usize>| {
            let (low, high) = indices.fold((usize::MAX, 0), |(low, high), at| (low.min(at), high.max(at)));
            low.saturating_sub(1) * self.tile_px..((high + 2) * self.tile_px).min(within.end)
        };
        let bounds = |region: &Vec<usize>| Area {
            columns: pixels(&mut region.iter().map(|at| at % self.columns), &self.picture.columns),
            rows: pixels(&mut region.iter().map(|at| at / self.columns), &self.picture.rows),
        };
        let changed = self.changed_at.iter().map(|&at| at >= moment).collect();
        let areas: Vec<Area> = regions(changed, self.columns).iter().map(bounds).collect();
        let size = |area: &Area| area.columns.len() * area.rows.len();
        if areas.iter().map(size).sum::<usize>() < size(&self.picture) {
            areas
        } else {
            vec![self.picture.clone()]
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Difference {
    most: f32,
    mean: f32,
    /// Between the new tile's darkest and palest pixels.
    range: f32,
}

impl Difference {
    #[inline(always)]
    fn between(new: &PictureTile, old: &PictureTile, gain: f32) -> Self {
        let gain = (gain * 64.0 + 0.5).min(255.0) as u16;
        let (mut most, mut sum, mut darkest, mut palest) = (0, 0u16, u8::MAX, 0);
        for (&new, &old) in new.iter().zip(old) {
            let difference =
                (u16::from(old).wrapping_mul(gain).wrapping_add(32) >> 6).min(255).abs_diff(new.into());
            (most, sum) = (most.max(difference), sum.wrapping_add(difference));
            (darkest, palest) = (darkest.min(new), palest.max(new));
        }
        Self {
            most: most.into(),
            mean: f32::from(sum) / new.len() as f32,
            range: palest.saturating_sub(darkest).into(),
        }
    }
}

fn brightness(tile: &PictureTile) -> f32 {
    tile.iter().fold(64u16, |sum, &grey| sum.wrapping_add(grey.into())).into()
}

fn thumbnail<'a>(pyramid: &'a Pyramid) -> &'a Level<'a> {
    pyramid.level_for((pyramid.full().width.max(pyramid.full().height) as f32 / LEAST_SIDE).max(2.0))
}

/// The last row and column of tiles overlap their neighbours if they must.
fn tiles(level: &Level) -> Vec<PictureTile> {
    let starts = |side: usize| (0..side).step_by(TILE).map(move |start| start.min(side - TILE));
    let tile = |left: usize, top: usize| {
        let mut tile = [0; TILE * TILE];
        for (y, row) in (top..).zip(tile.as_chunks_mut::<TILE>().0) {
            row.copy_from_slice(&level.row(y)[left..][..TILE]);
        }
        tile
    };
    starts(level.height).flat_map(|top| starts(level.width).map(move |left| tile(left, top))).collect()
}
