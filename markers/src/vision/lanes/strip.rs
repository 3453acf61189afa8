//! Whether a straightened strip of table looks like a lane tile.
//!
//! Retail tiles are dark with a pale glow down the middle, and printed ones white with a dark line. Both have
//! edges at a known width and ticks between their Sectors, which wood grain, stripes and the Wormhole piece lack.

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use super::Scene;
use crate::vision::geometry::{Axes, Homography, Point};
use crate::vision::numeric::{best, mean, median, share};
use crate::vision::probes::Probes;
use crate::vision::simd::widest;

/// A tile is 31 columns wide, whatever its size.
const TILE_COLUMNS: f32 = 31.0;
const COLUMNS: usize = 56;
const MIDDLE: usize = 28;
/// How many columns a tile may lie to the side of the strip's middle.
const SLIP: usize = 6;
const ROW_MM: f32 = 1.5;
/// Kept clear at each end, where the discs are.
const END_MM: f32 = 3.0;

const MOST_ROWS: usize = 160;
static GRID: LazyLock<Probes> = LazyLock::new(|| Probes::grid(COLUMNS, MOST_ROWS));

/// Levels are in units of the markers' contrast.
pub(super) const LEAST_LINE: f32 = 0.1;
const LEAST_EDGE: f32 = 0.09;
const LEAST_TICK: f32 = 0.035;

/// A row of the strip, centred on the tile if there is one.
type Row = [f32; COLUMNS - 2 * SLIP - 1];
const CENTRE: usize = MIDDLE - SLIP - 1;
/// A value for each slip, in whole vectors.
type Ridges = [f32; (2 * SLIP + 1).next_multiple_of(8)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    None,
    /// Enough when there is a disc at each end, at the right distance.
    Likely,
    Sure,
}

pub(super) struct Strip {
    rows: Vec<Row>,
    /// How much the middle line stands out in each row.
    lines: Vec<f32>,
    /// 1 for a pale line, -1 for a dark one.
    polarity: f32,
    /// Where the line ends, from the middle of the strip's far end towards its normal.
    pub far_slip_mm: f32,
}

impl Strip {
    /// From the rim of a disc, in a direction, over a length.
    pub(super) fn new(scene: &Scene, centre: Point, heading: Point, length_mm: f32, contrast: f32) -> Self {
        let column_mm: f32 = scene.sizes.lane_width_mm / TILE_COLUMNS;
        let rim: Point = centre + heading * (scene.sizes.disc_diameter_mm / 2.0);
        let axes: Axes = Axes { x: heading.normal() * column_mm, y: heading * ROW_MM };
        let corner: Point = rim + heading * END_MM - axes.x * MIDDLE as f32;
        let unit: f32 = 1.0 / contrast;
        let mut greys = vec![[0.0; COLUMNS]; row_count(length_mm)];
        let middle: Point = rim + heading * (length_mm / 2.0);
        let to_picture: Homography = scene.mapping.near(middle).after(&Homography::affine(axes, corner));
        GRID.read(scene.level_at(middle), &to_picture, greys.as_flattened_mut());
        greys.as_flattened_mut().iter_mut().for_each(|grey| *grey *= unit);
        Self::along_best_line(&greys, column_mm)
    }

    fn along_best_line(greys: &[[f32; COLUMNS]], column_mm: f32) -> Self {
        let mut ridges: Vec<Ridges> = vec![Ridges::default(); greys.len()];
        widest!(for (ridges, row) in ridges.iter_mut().zip(greys) {
            *ridges = ridges_of(row);
        });
        let (near, far, polarity) = best_line(&ridges);
        let slips = || (0..greys.len()).map(|row| slip(near, far, row as f32 / greys.len() as f32));
        Self {
            rows: slips().zip(greys).map(|(slip, row)| std::array::from_fn(|k| row[k + slip + 1])).collect(),
            lines: slips().zip(&ridges).map(|(slip, ridges)| polarity * ridges[slip]).collect(),
            polarity,
            far_slip_mm: (far as f32 - SLIP as f32) * column_mm,
        }
    }

    /// The share of the rows, over a stretch, that show the middle line.
    pub(super) fn lined(&self, from_mm: f32, to_mm: f32) -> f32 {
        let rows = self.lines.iter().take(row_count(to_mm)).skip((from_mm / ROW_MM) as usize);
        share(rows.map(|&line| line > LEAST_LINE))
    }

    /// Whether a tile of this length lies along the start of the strip. Pieces may stand on much of it.
    pub(super) fn tile(&self, length_mm: f32, sectors: u8) -> Likeness {
        let rows = &self.rows[..row_count(length_mm).min(self.rows.len())];
        let lined: Vec<usize> = (0..rows.len()).filter(|&row| self.lines[row] > LEAST_LINE).collect();
        let Some(model) = self.most_usual(&lined).filter(|_| 6 * lined.len() > rows.len()) else {
            return Likeness::None;
        };
        // A Ship or a picture can have a line through it too, but is not the same all along it.
        let clear: Vec<usize> = lined.into_iter().filter(|&row| self.is_like(row, model)).collect();
        let clear_share: f32 = clear.len() as f32 / rows.len() as f32;
        let profile = typical(&clear.iter().map(|&row| &rows[row]).collect::<Vec<_>>());
        let thirds =
            rows.chunks(rows.len().div_ceil(3)).map(|third| typical(&third.iter().collect::<Vec<_>>()));
        let edged_thirds: usize = thirds.filter(has_edges).count();
        let edged: bool = edged_thirds >= 2;
        let ticked: bool = self.ticked(length_mm, sectors, self.polarity) >= 0.5;
        let bold: bool = clear_share >= 0.2 && self.lines[model] > 2.0 * LEAST_LINE;
        let signs: usize = [clear_share >= 0.3, clear_share >= 0.6, edged, ticked, bold]
            .into_iter()
            .filter(|&sign| sign)
            .count();
        // With a Ship in every Sector, only the edges and the ticks are left.
        let is_framed = || {
            edged_thirds == 3
                && [1.0, -1.0].iter().any(|&polarity| self.ticked(length_mm, sectors, polarity) > 0.6)
        };
        let end: usize = (rows.len() / (2 * usize::from(sectors)) + 4).min(rows.len());
        let is_bare = |start: usize| share((start..start + end).map(|row| self.is_bare(row, &profile))) > 0.7;
        if !(((edged || ticked) && signs >= 3) || is_framed()) || is_bare(0) || is_bare(rows.len() - end) {
            Likeness::None
        } else if signs >= 4 && 5 * clear.iter().filter(|&&row| row + end >= rows.len()).count() > end {
            Likeness::Sure
        } else {
            Likeness::Likely
        }
    }

    /// Of a few of these rows, the one that most of the others are like.
    fn most_usual(&self, rows: &[usize]) -> Option<usize> {
        let some = || rows.iter().copied().step_by(1 + rows.len() / 9);
        best(some(), |&model| share(some().map(|row| self.is_like(row, model)))).map(|(model, _)| model)
    }

    fn is_like(&self, row: usize, model: usize) -> bool {
        unlikeness(&self.rows[row], &self.rows[model]) < 0.04 + 0.12 * self.lines[model]
    }

    /// The typical level of the whole strip.
    pub(super) fn level(&self) -> f32 {
        median(self.rows.iter().step_by(4).flat_map(|row| [row[CENTRE - 8], row[CENTRE], row[CENTRE + 8]]))
    }

    /// Whether a row looks more like the cloth beside it than like the tile or a piece.
    fn is_bare(&self, index: usize, tile: &Row) -> bool {
        let row = &self.rows[index];
        let cloth: f32 = mean([row[0], row[1], row[2 * CENTRE - 1], row[2 * CENTRE]]);
        let inside: RangeInclusive<usize> = CENTRE - 15..=CENTRE + 15;
        let from_cloth: f32 = mean(inside.clone().map(|column| (row[column] - cloth).abs()));
        let from_tile: f32 = mean(inside.map(|column| (row[column] - tile[column]).abs()));
        self.lines[index] < LEAST_LINE / 2.0 && from_cloth < from_tile.min(0.06)
    }

    /// The share of the boundaries between Sectors that show a tick on both sides of the line.
    fn ticked(&self, length_mm: f32, sectors: u8, polarity: f32) -> f32 {
        let tick = |row: usize, columns: std::ops::Range<usize>| {
            let level =
                |row: usize| Some(polarity * mean(self.rows.get(row)?[columns.clone()].iter().copied()));
            Some(level(row)? - level(row.checked_sub(2)?)?.max(level(row + 2)?))
        };
        let is_tick = |row| {
            let sides: [Range<usize>; 2] = [CENTRE - 12..CENTRE - 4, CENTRE + 5..CENTRE + 13];
            sides.into_iter().all(|side| tick(row, side).is_some_and(|tick| tick > LEAST_TICK))
        };
        share((1..sectors).map(|passed| {
            let row: usize =
                ((length_mm * f32::from(passed) / f32::from(sectors) - END_MM) / ROW_MM).round() as usize;
            (row.saturating_sub(3)..=row + 3).any(is_tick)
        }))
    }
}

/// The slips at the two ends, and the polarity, of the straight line that stands out most.
fn best_line(ridges: &[Ridges]) -> (usize, usize, f32) {
    // A line is taken to keep one slip along each of a few stretches, whose rows are added up beforehand.
    const STRETCHES: usize = 6;
    let mut sums = [[Ridges::default(); STRETCHES]; 2];
    for (row, slips) in ridges.iter().enumerate() {
        for (sums, polarity) in sums.iter_mut().zip([1.0, -1.0]) {
            let sums = sums[row * STRETCHES / ridges.len()].iter_mut();
            sums.zip(slips).for_each(|(sum, ridge)| *sum += (polarity * ridge).clamp(0.0, 0.6));
        }
    }
    let mut best = (0.0, (SLIP, SLIP, 1.0));
    for (sums, polarity) in sums.iter().zip([1.0, -1.0]) {
        for near in (0..=2 * SLIP).step_by(2) {
            for far in (0..=2 * SLIP).step_by(2) {
                let on_line = |k: usize| sums[k][slip(near, far, (k as f32 + 0.5) / STRETCHES as f32)];
                let strength: f32 = (0..STRETCHES).map(on_line).sum();
                if strength > best.0 {
                    best = (strength, (near, far, polarity));
                }
            }
        }
    }
    best.1
}

fn slip(near: usize, far: usize, along: f32) -> usize {
    (near as f32 + (far as f32 - near as f32) * along + 0.5) as usize
}

/// Column by column, the median of a few rows spread along the strip.
fn typical(rows: &[&Row]) -> Row {
    let some: [&Row; 9] = std::array::from_fn(|k| rows[(2 * k + 1) * rows.len() / 18]);
    let middle = |a: f32, b: f32, c: f32| a.min(b).max(a.max(b).min(c));
    std::array::from_fn(|column| {
        let third = |k: usize| middle(some[k][column], some[k + 3][column], some[k + 6][column]);
        middle(third(0), third(1), third(2))
    })
}

/// How much a row's shape differs from a tile's, whatever its level.
fn unlikeness(row: &Row, tile: &Row) -> f32 {
    const WIDTH: usize = 24;
    let differences: [f32; WIDTH] =
        std::array::from_fn(|k| row[CENTRE - WIDTH / 2 + k] - tile[CENTRE - WIDTH / 2 + k]);
    // Added up in four lanes, since one long chain of sums is slow.
    let mean = |values: [f32; WIDTH]| {
        let add = |sums: [f32; 4], four: &[f32; 4]| std::array::from_fn(|k| sums[k] + four[k]);
        values.as_chunks().0.iter().fold([0.0; 4], add).iter().sum::<f32>() / WIDTH as f32
    };
    let offset: f32 = mean(differences);
    mean(differences.map(|difference| (difference - offset).abs()))
}

fn row_count(length_mm: f32) -> usize {
    (((length_mm - 2.0 * END_MM) / ROW_MM) as usize + 1).clamp(2, MOST_ROWS)
}

/// For each slip, how far the line stands above (or, negated, below) the nearer level of the two beside it.
#[inline(always)]
fn ridges_of(row: &[f32; COLUMNS]) -> Ridges {
    let mut ridges: Ridges = Ridges::default();
    for (slip, out) in ridges.iter_mut().enumerate() {
        let at: usize = MIDDLE - SLIP + slip;
        let three = |middle: usize| (row[middle - 1] + row[middle] + row[middle + 1]) * (1.0 / 3.0);
        *out = ridge(three(at - 8), three(at), three(at + 8));
    }
    ridges
}

#[inline(always)]
pub(super) fn ridge(left: f32, middle: f32, right: f32) -> f32 {
    (middle - left.max(right)).max(0.0) + (middle - left.min(right)).min(0.0)
}

/// Whether the tile's flat body ends sharply at its width on both sides.
fn has_edges(profile: &Row) -> bool {
    [-1, 1].into_iter().all(|side: isize| {
        let at = |out: isize| profile[CENTRE.saturating_add_signed(side * out)];
        let jump: f32 = (12..=16).map(|out| (at(out + 2) - at(out - 1)).abs()).fold(0.0, f32::max);
        jump > LEAST_EDGE.max(2.0 * (at(11) - at(8)).abs())
    })
}
