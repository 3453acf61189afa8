//! Whether a straightened strip of table looks like a lane tile.
//!
//! Retail tiles are dark with a pale glow down the middle, and printed ones white with a dark line. Both have
//! edges at a known width and ticks between their Sectors, which wood grain, stripes and the Wormhole piece lack.

use super::Scene;
use crate::vision::geometry::{Axes, Homography, Point};
use crate::vision::numeric::{best, mean, median, share};

/// A tile is 31 columns wide, whatever its size.
const TILE_COLUMNS: f32 = 31.0;
const COLUMNS: usize = 56;
const MIDDLE: usize = 28;
/// How many columns a tile may lie to the side of the strip's middle.
const SLIP: usize = 6;
const ROW_MM: f32 = 1.5;
/// Kept clear at each end, where the discs are.
const END_MM: f32 = 3.0;

/// Levels are in units of the markers' contrast.
pub(super) const LEAST_LINE: f32 = 0.1;
const LEAST_EDGE: f32 = 0.09;
const LEAST_TICK: f32 = 0.035;

/// A row of the strip, centred on the tile if there is one.
type Row = [f32; COLUMNS - 2 * SLIP - 1];
const CENTRE: usize = MIDDLE - SLIP - 1;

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
        let column_mm = scene.sizes.lane_width_mm / TILE_COLUMNS;
        let rim = centre + heading * (scene.sizes.disc_diameter_mm / 2.0);
        let axes = Axes { x: heading.normal() * column_mm, y: heading * ROW_MM };
        let corner = rim + heading * END_MM - axes.x * MIDDLE as f32;
        let mut greys = vec![[0.0; COLUMNS]; row_count(length_mm)];
        let middle = rim + heading * (length_mm / 2.0);
        let to_picture = scene.mapping.near(middle).after(&Homography::affine(axes, corner));
        scene.level_at(middle).sample(&to_picture, COLUMNS, greys.as_flattened_mut());
        greys.as_flattened_mut().iter_mut().for_each(|grey| *grey /= contrast);
        Self::along_best_line(&greys, column_mm)
    }

    fn along_best_line(greys: &[[f32; COLUMNS]], column_mm: f32) -> Self {
        let ridges: Vec<[f32; 2 * SLIP + 1]> = greys.iter().map(ridges).collect();
        let slip = |near: usize, far: usize, row: usize| {
            (near * (greys.len() - row) + far * row + greys.len() / 2) / greys.len()
        };
        let ends = || (0..=2 * SLIP).step_by(2);
        let lines = ends().flat_map(|near| ends().flat_map(move |far| [(near, far, 1.0), (near, far, -1.0)]));
        let strength = |&(near, far, polarity): &(usize, usize, f32)| {
            let rows = ridges.iter().enumerate().step_by(2);
            rows.map(|(row, ridges)| (polarity * ridges[slip(near, far, row)]).clamp(0.0, 0.6)).sum()
        };
        let (near, far, polarity) = best(lines, strength).map_or((SLIP, SLIP, 1.0), |(line, _)| line);
        let slips = || (0..greys.len()).map(|row| slip(near, far, row));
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
        let (count, lined) = (row_count(length_mm).min(self.rows.len()), self.lined(0.0, length_mm));
        if lined < 0.25 {
            return Likeness::None;
        }
        let clear = || self.rows.iter().zip(&self.lines).take(count).filter(|&(_, &line)| line > LEAST_LINE);
        let profile: Row = std::array::from_fn(|column| median(clear().map(|(row, _)| row[column])));
        let end = (count / (2 * usize::from(sectors)) + 4).min(count);
        let is_bare = |rows: std::ops::Range<usize>| share(rows.map(|row| self.is_bare(row, &profile))) > 0.7;
        let (edged, ticked) = (has_edges(&profile), self.ticked(length_mm, sectors));
        let bold = median(clear().map(|(_, &line)| line)) > 2.0 * LEAST_LINE;
        let signs = [lined >= 0.45, lined >= 0.7, edged, ticked >= 0.5, bold]
            .into_iter()
            .filter(|&sign| sign)
            .count();
        match signs {
            _ if !(edged || ticked >= 0.5) || is_bare(0..end) || is_bare(count - end..count) => {
                Likeness::None
            }
            4.. => Likeness::Sure,
            3 => Likeness::Likely,
            _ => Likeness::None,
        }
    }

    /// The typical level of the whole strip.
    pub(super) fn level(&self) -> f32 {
        median(self.rows.iter().step_by(2).flat_map(|row| [row[CENTRE - 8], row[CENTRE], row[CENTRE + 8]]))
    }

    /// Whether a row looks more like the cloth beside it than like the tile or a piece.
    fn is_bare(&self, index: usize, tile: &Row) -> bool {
        let row = &self.rows[index];
        let cloth = mean([row[0], row[1], row[2 * CENTRE - 1], row[2 * CENTRE]]);
        let inside = CENTRE - 15..=CENTRE + 15;
        let from_cloth = mean(inside.clone().map(|column| (row[column] - cloth).abs()));
        let from_tile = mean(inside.map(|column| (row[column] - tile[column]).abs()));
        self.lines[index] < LEAST_LINE / 2.0 && from_cloth < from_tile.min(0.06)
    }

    /// The share of the boundaries between Sectors that show a tick on both sides of the line.
    fn ticked(&self, length_mm: f32, sectors: u8) -> f32 {
        let tick = |row: usize, columns: std::ops::Range<usize>| {
            let level = |row: usize| {
                Some(self.polarity * median(self.rows.get(row)?[columns.clone()].iter().copied()))
            };
            Some(level(row)? - level(row.checked_sub(2)?)?.max(level(row + 2)?))
        };
        let is_tick = |row| {
            let sides = [CENTRE - 12..CENTRE - 4, CENTRE + 5..CENTRE + 13];
            sides.into_iter().all(|side| tick(row, side).is_some_and(|tick| tick > LEAST_TICK))
        };
        share((1..sectors).map(|passed| {
            let row =
                ((length_mm * f32::from(passed) / f32::from(sectors) - END_MM) / ROW_MM).round() as usize;
            (row.saturating_sub(3)..=row + 3).any(is_tick)
        }))
    }
}

fn row_count(length_mm: f32) -> usize {
    (((length_mm - 2.0 * END_MM) / ROW_MM) as usize + 1).clamp(2, 400)
}

/// For each slip, how far the line stands above (or, negated, below) the nearer level of the two beside it.
fn ridges(row: &[f32; COLUMNS]) -> [f32; 2 * SLIP + 1] {
    std::array::from_fn(|slip| {
        let at = MIDDLE - SLIP + slip;
        let three = |middle: usize| (row[middle - 1] + row[middle] + row[middle + 1]) / 3.0;
        ridge(three(at - 8), three(at), three(at + 8))
    })
}

pub(super) fn ridge(left: f32, middle: f32, right: f32) -> f32 {
    (middle - left.max(right)).max(0.0) + (middle - left.min(right)).min(0.0)
}

/// Whether the tile's flat body ends sharply at its width on both sides.
fn has_edges(profile: &Row) -> bool {
    [-1, 1].into_iter().all(|side: isize| {
        let at = |out: isize| profile[CENTRE.saturating_add_signed(side * out)];
        let jump = (12..=16).map(|out| (at(out + 2) - at(out - 1)).abs()).fold(0.0, f32::max);
        jump > LEAST_EDGE.max(2.0 * (at(11) - at(8)).abs())
    })
}
