//! Dark spots the size of a finder pattern's core: the only pass over every pixel.

use glam::{Vec2, vec2};

use crate::vision::pyramid::{Area, Level};
use crate::vision::simd::widest;

/// How far from a spot its surroundings are looked at, plus the smoothing's own reach.
const MARGIN: usize = 6;
/// Smoothed greys are 64 times the picture's.
const LEAST_DEPTH: u16 = 64 * 7 / 2;
const KEPT_ROWS: usize = 9;
/// How many pixels are looked at together.
const RUN: usize = 16;

/// The latest rows, smoothed.
type Smooth = [Vec<u16>; KEPT_ROWS];

/// Points, in the level's pixels, that are darker than their surroundings along every axis.
pub(super) fn dark_spots(level: &Level, area: &Area) -> Vec<Vec2> {
    let widen = |range: &std::ops::Range<usize>, side: usize| {
        (range.start / level.step).saturating_sub(MARGIN)..(range.end.div_ceil(level.step) + MARGIN).min(side)
    };
    let (columns, rows) = (widen(&area.columns, level.width), widen(&area.rows, level.height));
    let mut spots = Vec::new();
    if columns.len().min(rows.len()) <= 2 * MARGIN {
        return spots;
    }
    let count = columns.len() - 2 * MARGIN;
    let mut sums: Vec<u16> = vec![0; columns.len()];
    let mut smooth: Smooth = std::array::from_fn(|_| vec![0; count.next_multiple_of(RUN) + 8]);
    let mut runs: Vec<usize> = vec![0; count.div_ceil(RUN)];
    widest!(for top in rows.start..rows.end - 4 {
        smooth.rotate_left(1);
        let source = std::array::from_fn(|down| &level.row(top + down)[columns.clone()]);
        smooth_row(source, &mut sums, &mut smooth[KEPT_ROWS - 1]);
        if top + 1 < rows.start + KEPT_ROWS {
            continue;
        }
        for &first in deep_runs(&smooth, &mut runs) {
            let mut flags: u128 = flag_spots(&smooth, first);
            while flags != 0 {
                let x: usize = first + flags.trailing_zeros() as usize / 8;
                if x < count {
                    spots.push(
                        vec2((columns.start + x + MARGIN) as f32, (top - 2) as f32) + offset(&smooth, x + 4),
                    );
                }
                flags &= flags - 1;
            }
        }
    });
    spots
}

/// Weights of 1, 2, 2, 2, 1 each way.
#[inline(always)]
fn smooth_row(source: [&[u8]; 5], sums: &mut [u16], smooth: &mut [u16]) {
    let blend =
        |[a, b, c, d, e]: [u16; 5]| (b.wrapping_add(c).wrapping_add(d) << 1).wrapping_add(a).wrapping_add(e);
    let count = sums.len();
    let [a, b, c, d, e] = source;
    let (a, b, c, d, e) = (&a[..count], &b[..count], &c[..count], &d[..count], &e[..count]);
    for x in 0..count {
        sums[x] = blend([a[x].into(), b[x].into(), c[x].into(), d[x].into(), e[x].into()]);
    }
    for (smooth, &five) in smooth.iter_mut().zip(sums.array_windows()) {
        *smooth = blend(five);
    }
}

/// Where the runs start that are darker somewhere than their surroundings both across and down. Few are.
#[inline(always)]
fn deep_runs<'a>(smooth: &Smooth, starts: &'a mut [usize]) -> &'a [usize] {
    let runs = starts.len();
    let at = |column: usize, row: usize| &smooth[row][column..].as_chunks::<RUN>().0[..runs];
    let (centre, left, right, above, below) = (at(4, 4), at(0, 4), at(8, 4), at(4, 0), at(4, 8));
    let mut count: usize = 0;
    for run in 0..runs {
        let mut excess: u16 = 0;
        for x in 0..RUN {
            let surround =
                left[run][x].wrapping_add(right[run][x]).min(above[run][x].wrapping_add(below[run][x]));
            excess |= (surround >> 1).saturating_sub(centre[run][x]).saturating_sub(LEAST_DEPTH);
        }
        // With no branch, since it could not be predicted.
        starts[count] = run * RUN;
        count += usize::from(excess != 0);
    }
    &starts[..count]
}

/// A byte for each pixel of a run, which is 1 for a spot.
#[inline(always)]
fn flag_spots(smooth: &Smooth, first: usize) -> u128 {
    let at = |column: usize, row: usize| &smooth[row][first..][..RUN + 8][column..][..RUN];
    let (centre, left, right, above, below) = (at(4, 4), at(3, 4), at(5, 4), at(4, 3), at(4, 5));
    let corners = [at(3, 3), at(5, 3), at(3, 5), at(5, 5)];
    let ring = [at(0, 4), at(8, 4), at(4, 0), at(4, 8), at(1, 1), at(7, 7), at(1, 7), at(7, 1)];
    let mut flags: [u8; RUN] = [0; RUN];
    for x in 0..RUN {
        let earlier = left[x].min(above[x]).min(corners[0][x]).min(corners[1][x]);
        let later = right[x].min(below[x]).min(corners[2][x]).min(corners[3][x]);
        let across = |axis: usize| ring[axis][x].wrapping_add(ring[axis + 1][x]);
        let surround = across(0).min(across(2)).min(across(4)).min(across(6)) >> 1;
        let brightest = across(0).max(across(2)).max(across(4)).max(across(6)) >> 1;
        // A finder is about as deep along every axis, unlike the gaps between stars or letters.
        let deep =
            surround.saturating_sub(centre[x]) > LEAST_DEPTH.max(brightest.wrapping_sub(surround) >> 1);
        flags[x] = u8::from((centre[x] < earlier) & (centre[x] <= later) & deep);
    }
    u128::from_le_bytes(flags)
}

/// The bottom of the parabola through the neighbours, which are two pixels away because a large core is flat.
fn offset(smooth: &Smooth, x: usize) -> Vec2 {
    let bottom = |three: [u16; 3]| {
        let [before, at, after] = three.map(f32::from);
        ((before - after) / (before + after - 2.0 * at).max(1.0)).clamp(-1.0, 1.0)
    };
    vec2(bottom([2, 4, 6].map(|k| smooth[4][x + k - 4])), bottom([2, 4, 6].map(|k| smooth[k][x])))
}
