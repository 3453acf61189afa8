//! How much of a Sector's picture is of any one colour.

use std::collections::BTreeSet;

use viewscreen_engine::{Layout, PointMm, Sector};
use viewscreen_markers::Picture;

use super::light::{Light, WHITE};
use crate::table::{Sight, point_mm, table_mm};

pub(super) type Rgb = [u8; 3];

const CELL_MM: f32 = 1.5;
/// Two colours are alike if their shares of red, green and blue differ by less than this in all.
const MOST_HUE_GAP: f32 = 0.14;
/// And if neither is this many times brighter, which allows for shaded sides and uneven light.
const MOST_BRIGHTNESS_RATIO: f32 = 1.7;
/// One place keeps its brightness more closely from picture to picture.
const MOST_DRIFT_RATIO: f32 = 1.25;
/// A colour as far from grey as this is like no grey, even where the light is misjudged.
const LEAST_STRONG_GAP: f32 = 0.19;
/// Of the three levels together. Anything darker is like the mat.
const LEAST_STRONG_BRIGHTNESS: f32 = 150.0;
/// Less than half of the smallest piece, less its edges.
const LEAST_CHANGE_MM2: f32 = 16.0;
/// A crowded printed face shows more bare paper than this, and a sticker's border less.
const LEAST_PAPER_MM2: f32 = 900.0;

/// A colour apart from its brightness.
#[derive(Clone, Copy, Debug)]
struct Hue {
    shares: [f32; 3],
    brightness: f32,
}

impl Hue {
    fn of(rgb: Rgb) -> Self {
        // The floor keeps noise from giving black a hue.
        let levels: [f32; 3] = rgb.map(|level| f32::from(level) + 12.0);
        let brightness: f32 = levels.iter().sum();
        Self { shares: levels.map(|level| level / brightness), brightness }
    }

    fn is_like(self, other: Self) -> bool {
        self.is_within(other, MOST_BRIGHTNESS_RATIO)
    }

    fn gap(self, other: Self) -> f32 {
        let ([red, green, blue], [r, g, b]): ([f32; 3], [f32; 3]) = (self.shares, other.shares);
        (red - r).abs() + (green - g).abs() + (blue - b).abs()
    }

    fn is_within(self, other: Self, brightness_ratio: f32) -> bool {
        let ratio: f32 = self.brightness / other.brightness;
        self.gap(other) < MOST_HUE_GAP && ratio.max(ratio.recip()) < brightness_ratio
    }
}

pub(super) fn are_alike(one: Rgb, other: Rgb) -> bool {
    Hue::of(one).is_like(Hue::of(other))
}

/// The colours of a Sector's even patches. Edges and print are left out, so what remains is mostly pieces.
#[derive(Clone, Debug)]
pub(super) struct Swatch {
    side: usize,
    cells: Vec<Rgb>,
    hues: Vec<Hue>,
    /// The cells of the even patches, none of which is on the square's edge.
    even: Vec<usize>,
}

impl Swatch {
    pub(super) fn take(sight: &Sight, layout: &Layout, at: Sector) -> Option<Self> {
        let radius_mm: f32 = match at {
            Sector::System(_) => f32::from(layout.sizes.disc_diameter_mm) / 2.0,
            Sector::Lane(..) => f32::from(layout.sizes.lane_width_mm) / 2.0 + CELL_MM,
        };
        let side: usize = ((2.0 * radius_mm / CELL_MM) as usize).clamp(8, 160);
        let view = sight.view.as_ref().filter(|_| sight.is_anchored)?;
        let centre: PointMm = layout.sector_mm(at)?;
        let picture: Picture = view.close_up(table_mm(centre), radius_mm, side)?;
        let nearest: Option<&viewscreen_markers::vision::Disc> =
            sight.table.discs.iter().min_by_key(|disc| centre.distance_mm(point_mm(disc.mm)) as u32);
        let light: Light = nearest.and_then(|disc| Light::at(view, disc)).unwrap_or(Light::PLAIN);
        let cells: Vec<Rgb> = picture.rgb().as_chunks().0.iter().map(|&cell| light.undone(cell)).collect();
        let hues: Vec<Hue> = cells.iter().copied().map(Hue::of).collect();
        let from_middle = |index: usize| index as f32 + 0.5 - side as f32 / 2.0;
        let is_inside =
            |at: usize| from_middle(at % side).hypot(from_middle(at / side)) < side as f32 / 2.0 - 1.0;
        let is_even = |at: usize| {
            let around: [usize; 4] = [at - 1, at + 1, at - side, at + side];
            around.iter().all(|&other| hues.get(other).is_some_and(|it| it.is_like(hues[at])))
        };
        let even = (0..cells.len()).filter(|&at| is_inside(at) && is_even(at)).collect();
        Some(Self { side, cells, hues, even })
    }

    /// The colours that are not shades of the paper, ink or shadow.
    pub(super) fn strong_colours(&self) -> Vec<Rgb> {
        let grey: Hue = Hue::of([128; 3]);
        let is_strong =
            |hue: Hue| hue.gap(grey) > LEAST_STRONG_GAP && hue.brightness > LEAST_STRONG_BRIGHTNESS;
        let strong = self.even.iter().filter(|&&at| is_strong(self.hues[at]));
        strong.map(|&at| self.cells[at]).collect()
    }

    pub(super) fn is_printed_face(&self) -> bool {
        self.area_mm2([WHITE as u8; 3]) > LEAST_PAPER_MM2
    }

    /// The even cells of a colour.
    fn like(&self, colour: Rgb) -> impl Iterator<Item = usize> {
        let hue: Hue = Hue::of(colour);
        self.even.iter().copied().filter(move |&at| self.hues[at].is_like(hue))
    }

    pub(super) fn area_mm2(&self, colour: Rgb) -> f32 {
        self.like(colour).count() as f32 * CELL_MM * CELL_MM
    }

    /// The area of the largest unbroken patch of a colour, which tells one large piece from several small ones.
    pub(super) fn largest_mm2(&self, colour: Rgb) -> f32 {
        let mut left: BTreeSet<usize> = self.like(colour).collect();
        let mut most_cells: usize = 0;
        while let Some(first) = left.pop_first() {
            let (mut open, mut cells): (Vec<usize>, usize) = (vec![first], 0);
            while let Some(at) = open.pop() {
                cells += 1;
                let around: [usize; 4] = [at - 1, at + 1, at - self.side, at + self.side];
                open.extend(around.into_iter().filter(|it| left.remove(it)));
            }
            most_cells = most_cells.max(cells);
        }
        most_cells as f32 * CELL_MM * CELL_MM
    }

    /// A second opinion for a patch's own comparison, which can take a large plain piece for a change of light.
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        self.side != other.side || self.novel_mm2(other).max(other.novel_mm2(self)) > LEAST_CHANGE_MM2
    }

    /// The area of the even cells that are like none at or beside their place in the other.
    fn novel_mm2(&self, other: &Self) -> f32 {
        let is_novel = |&&at: &&usize| {
            let hue: Hue = self.hues[at];
            let mut around = [at - self.side, at, at + self.side].into_iter().flat_map(|it| it - 1..=it + 1);
            !around
                .any(|it| other.hues.get(it).is_some_and(|&earlier| hue.is_within(earlier, MOST_DRIFT_RATIO)))
        };
        self.even.iter().filter(is_novel).count() as f32 * CELL_MM * CELL_MM
    }

    pub(super) fn mean_like(&self, colour: Rgb) -> Rgb {
        let count: usize = self.like(colour).count().max(1);
        std::array::from_fn(|channel| {
            (self.like(colour).map(|at| usize::from(self.cells[at][channel])).sum::<usize>() / count) as u8
        })
    }
}
