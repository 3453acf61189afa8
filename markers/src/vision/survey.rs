//! A quick look over the whole table, by a network: where discs, lanes, plastic and obstacles are.

use std::ops::Range;
use std::sync::LazyLock;

use glam::{Vec2, vec2};

use super::geometry::{Homography, rotation};
use super::network::{Network, probability};
use super::numeric::median;
use super::regions::regions;
use super::straighten::{PaperWhite, straighten};
use super::{Mapping, View};
use crate::bounds::bounds;
use crate::threads::shared_out;

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::built_in(include_bytes!("../../../assets/networks/survey.safetensors")));

const CELL_MM: f32 = 8.0;
const CELL_PX: usize = 4;
/// How far round itself the network looks.
const CONTEXT_CELLS: usize = 6;
/// A survey is made in bands of about this many cells, which use the same memory in turn.
const BAND_CELLS: usize = 9000;
/// Fewer are not worth a thread.
const LEAST_BANDS: usize = 2;
/// An unread disc lies within a lane of one that was read, unless the game has hardly begun.
const REACH_MM: f32 = 235.0;
const OPENING_REACH_MM: f32 = 850.0;
const OPENING_DISCS: usize = 10;
const LONGEST_SIDE_MM: f32 = 3000.0;
/// The diameter that the network gives sizes against.
const USUAL_DIAMETER_MM: f32 = 90.0;

/// Each number is a probability unless it says otherwise.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    /// That a disc's centre is near.
    disc: f32,
    /// In cells.
    to_disc: Vec2,
    diameter_share: f32,
    /// That the middle of a lane tile is here, under plastic or not.
    pub lane: f32,
    /// At twice the tile's angle, so that its two directions are one.
    pub lane_heading: Vec2,
    pub lane_end: f32,
    /// That a piece stands near.
    pub piece: f32,
    /// That an arm, a mug or a card hides the table.
    pub obstacle: f32,
}

impl Cell {
    fn new(out: &[f32]) -> Self {
        Self {
            disc: probability(out[0]),
            to_disc: vec2(out[1], out[2]),
            diameter_share: 1.0 + out[3] / 10.0,
            lane: probability(out[4]),
            lane_heading: vec2(out[5], out[6]),
            lane_end: probability(out[7]),
            piece: probability(out[8]),
            obstacle: probability(out[9]),
        }
    }
}

/// A disc, whether or not its marker can be read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Circle {
    pub centre: Vec2,
    pub diameter_mm: f32,
}

/// The corners of a rectangle of table.
pub(super) type Bounds = [Vec2; 2];

pub(super) struct Survey {
    /// The light that it is made by.
    pub white: PaperWhite,
    /// The corner of the first cell.
    origin: Vec2,
    cell_mm: f32,
    columns: usize,
    rows: usize,
    cells: Vec<Cell>,
    circles: Vec<Circle>,
}

impl Survey {
    /// What is worth surveying round the discs that are known.
    fn reach(mapping: &Mapping, discs: &[Vec2]) -> Bounds {
        const STEP_MM: f32 = 32.0;
        let reach_mm = if discs.len() < OPENING_DISCS { OPENING_REACH_MM } else { REACH_MM };
        let middle = vec2(median(discs.iter().map(|at| at.x)), median(discs.iter().map(|at| at.y)));
        let [least, most] = bounds(discs.iter().copied()).unwrap_or_default();
        let steps = |from: f32, to: f32, middle: f32| {
            let (from, to) = (
                (from - reach_mm).max(middle - LONGEST_SIDE_MM / 2.0),
                (to + reach_mm).min(middle + LONGEST_SIDE_MM / 2.0),
            );
            ((from / STEP_MM).floor() as i32..(to / STEP_MM).ceil() as i32)
                .map(|step| (step as f32 + 0.5) * STEP_MM)
        };
        let places = steps(least.y, most.y, middle.y)
            .flat_map(|y| steps(least.x, most.x, middle.x).map(move |x| vec2(x, y)));
        let [least, most] = bounds(places.filter(|&at| mapping.sees(at.into()))).unwrap_or_default();
        [least - STEP_MM / 2.0, most + STEP_MM / 2.0]
    }

    /// Round the discs that are known, and onwards along the lanes.
    pub(super) fn of(view: &View, white: PaperWhite, discs: &[Vec2]) -> Self {
        let [least, most] = Self::reach(&view.mapping, discs);
        let [columns, rows] = [most.x - least.x, most.y - least.y]
            .map(|mm| ((mm / CELL_MM).round() as usize).next_multiple_of(2).max(2));
        let cells = vec![Cell::default(); columns * rows];
        let mut survey =
            Self { white, origin: least, cell_mm: CELL_MM, columns, rows, cells, circles: Vec::new() };
        survey.refresh(view, [[least, most]]);
        survey.follow_the_map(view, discs);
        survey
    }

    /// Widens it to take in the surroundings of these discs, and of any others that lanes lead to.
    pub(super) fn follow_the_map(&mut self, view: &View, discs: &[Vec2]) {
        const MOST_STEPS: usize = 4;
        for _ in 0..MOST_STEPS {
            let has_lane = |circle: &&Circle| {
                self.most_near(circle.centre, 0.8 * circle.diameter_mm, |cell| cell.lane) > 0.7
            };
            let linked = self.circles.iter().filter(has_lane).map(|circle| circle.centre);
            let others = linked.filter(|centre| discs.iter().all(|disc| disc.distance(*centre) > 20.0));
            let centres = Vec::from_iter(discs.iter().copied().chain(others));
            if !self.widen(view, Self::reach(&view.mapping, &centres)) {
                return;
            }
        }
    }

    /// Says whether it had to.
    fn widen(&mut self, view: &View, [least, most]: Bounds) -> bool {
        const SLACK_MM: f32 = 40.0;
        let [from, to] = self.corners();
        let cells =
            |mm: f32| if mm > SLACK_MM { ((mm / self.cell_mm) as usize).next_multiple_of(2) } else { 0 };
        let [left, top, right, bottom] =
            [from.x - least.x, from.y - least.y, most.x - to.x, most.y - to.y].map(cells);
        let (columns, rows) = (left + self.columns + right, top + self.rows + bottom);
        if columns * rows == self.cells.len()
            || columns.max(rows) as f32 * self.cell_mm > 2.0 * LONGEST_SIDE_MM
        {
            return false;
        }
        let mut cells = vec![Cell::default(); columns * rows];
        for (row, old) in cells.chunks_mut(columns).skip(top).zip(self.cells.chunks(self.columns)) {
            row[left..][..old.len()].copy_from_slice(old);
        }
        self.origin = from - vec2(left as f32, top as f32) * self.cell_mm;
        (self.columns, self.rows, self.cells) = (columns, rows, cells);
        // The old edge was seen without its surroundings.
        let ([least, most], edge_mm) = (self.corners(), 4.0 * self.cell_mm);
        let strips = [
            (left, [least, vec2(from.x + edge_mm, most.y)]),
            (top, [least, vec2(most.x, from.y + edge_mm)]),
            (right, [vec2(to.x - edge_mm, least.y), most]),
            (bottom, [vec2(least.x, to.y - edge_mm), most]),
        ];
        self.refresh(view, strips.into_iter().filter(|&(cells, _)| cells > 0).map(|(_, strip)| strip));
        true
    }

    pub(super) fn corners(&self) -> Bounds {
        [self.origin, self.origin + vec2(self.columns as f32, self.rows as f32) * self.cell_mm]
    }

    /// Looks again at some parts.
    pub(super) fn refresh(&mut self, view: &View, parts: impl IntoIterator<Item = Bounds>) {
        parts.into_iter().for_each(|part| self.look_in_bands(view, part));
        self.forget_small_obstacles();
        self.circles = self.find_circles();
    }

    fn look_in_bands(&mut self, view: &View, [least, most]: Bounds) {
        let span = |from: f32, to: f32, count: usize| {
            ((from / self.cell_mm) as usize & !1).min(count)
                ..((to / self.cell_mm).ceil().min(count as f32) as usize).next_multiple_of(2)
        };
        let (from, to) = (least - self.origin, most - self.origin);
        let (columns, rows) = (span(from.x, to.x, self.columns), span(from.y, to.y, self.rows));
        let bands = (rows.len() * columns.len()).div_ceil(BAND_CELLS).max(1);
        let band_rows = rows.len().div_ceil(bands).next_multiple_of(2).max(2);
        let tops = Vec::from_iter(rows.clone().step_by(band_rows).filter(|_| !columns.is_empty()));
        let look = |&top: &usize| self.look(view, columns.clone(), top..rows.end.min(top + band_rows));
        for (index, cell) in shared_out(&tops, LEAST_BANDS, look).into_iter().flatten() {
            self.cells[index] = cell;
        }
    }

    /// A Cube can look like the corner of a card, but is far smaller than any.
    fn forget_small_obstacles(&mut self) {
        const LEAST_CELLS: usize = 36;
        let is_obstacle = self.cells.iter().map(|cell| cell.obstacle > 0.3).collect();
        for index in
            regions(is_obstacle, self.columns).into_iter().filter(|it| it.len() < LEAST_CELLS).flatten()
        {
            self.cells[index].obstacle = 0.0;
        }
    }

    /// Each cell, with its index.
    fn look(&self, view: &View, columns: Range<usize>, rows: Range<usize>) -> Vec<(usize, Cell)> {
        let widened = |span: &Range<usize>, count: usize| {
            span.start.saturating_sub(CONTEXT_CELLS)..count.min(span.end + CONTEXT_CELLS)
        };
        let (across, down) = (widened(&columns, self.columns), widened(&rows, self.rows));
        let pixel_mm = self.cell_mm / CELL_PX as f32;
        let first =
            self.origin + vec2(across.start as f32, down.start as f32) * self.cell_mm + pixel_mm / 2.0;
        let mm_from_pixel = Homography::affine(rotation(vec2(pixel_mm, 0.0)), first);
        let size = [across.len(), down.len()].map(|cells| cells * CELL_PX);
        let output = NETWORK.run(&straighten(view, self.white, &mm_from_pixel, size, 0.0));
        let cell = |(x, y): (usize, usize)| {
            let index = y * self.columns + x;
            let cell = Cell::new(output.cell(x - across.start, y - down.start));
            let is_seen = view.mapping.sees(self.centre(index).into());
            (index, if is_seen { cell } else { Cell { obstacle: 1.0, ..Cell::default() } })
        };
        rows.flat_map(|y| columns.clone().map(move |x| (x, y))).map(cell).collect()
    }

    /// The same, if the markers are really this share of the size that they were taken for.
    pub(super) fn rescale(&mut self, scale: f32) {
        (self.origin, self.cell_mm) = (self.origin * scale, self.cell_mm * scale);
        self.circles = self.find_circles();
    }

    pub(super) fn circles(&self) -> &[Circle] {
        &self.circles
    }

    /// One number, between the four cells round a point. Beyond the survey, everything is an obstacle.
    pub(super) fn at(&self, mm: Vec2, number: impl Fn(&Cell) -> f32) -> f32 {
        let place = (mm - self.origin) / self.cell_mm - 0.5;
        let (x, y) = (place.x as usize, place.y as usize);
        if !(place.x >= 0.0 && place.y >= 0.0 && x < self.columns - 1 && y < self.rows - 1) {
            return number(&Cell { obstacle: 1.0, ..Cell::default() });
        }
        let (right, below) = (place.x - x as f32, place.y - y as f32);
        let row = |y: usize| {
            let first = y * self.columns + x;
            number(&self.cells[first]) * (1.0 - right) + number(&self.cells[first + 1]) * right
        };
        row(y) * (1.0 - below) + row(y + 1) * below
    }

    /// The most of one number within a distance of a point.
    pub(super) fn most_near(&self, mm: Vec2, reach_mm: f32, number: impl Fn(&Cell) -> f32) -> f32 {
        let steps = (reach_mm / self.cell_mm).min(32.0) as i8;
        let offsets = (-steps..=steps).flat_map(|y| (-steps..=steps).map(move |x| vec2(x.into(), y.into())));
        let near = offsets.map(|by| by * self.cell_mm).filter(|by| by.length() <= reach_mm);
        let beyond = Cell { obstacle: 1.0, ..Cell::default() };
        near.map(|by| number(self.index(mm + by).map_or(&beyond, |index| &self.cells[index])))
            .fold(0.0, f32::max)
    }

    /// The centre of each cell in which a number passes a level, highest first.
    pub(super) fn places(&self, least: f32, number: impl Fn(&Cell) -> f32) -> Vec<(Vec2, &Cell)> {
        let passing = self.cells.iter().enumerate().filter(|(_, cell)| number(cell) > least);
        let mut places = Vec::from_iter(passing.map(|(index, cell)| (self.centre(index), cell)));
        places.sort_by(|a, b| number(b.1).total_cmp(&number(a.1)));
        places
    }

    fn centre(&self, index: usize) -> Vec2 {
        self.origin
            + vec2((index % self.columns) as f32 + 0.5, (index / self.columns) as f32 + 0.5) * self.cell_mm
    }

    fn index(&self, mm: Vec2) -> Option<usize> {
        let place = (mm - self.origin) / self.cell_mm;
        let (x, y) = (place.x as usize, place.y as usize);
        (place.x >= 0.0 && place.y >= 0.0 && x < self.columns && y < self.rows).then(|| y * self.columns + x)
    }

    /// The cells near a disc's centre each point to it.
    fn find_circles(&self) -> Vec<Circle> {
        const LEAST_VOTES: f32 = 1.5;
        let mut tallies: Vec<(Vec2, f32, f32)> = Vec::new();
        for (at, cell) in self.places(0.2, |cell| cell.disc * (1.0 - cell.obstacle)) {
            let (centre, weight) =
                (at + cell.to_disc * self.cell_mm, cell.disc / (1.0 + cell.to_disc.length().powi(4) / 6.0));
            match tallies.iter_mut().find(|(sum, _, votes)| (*sum * votes.recip()).distance(centre) < 40.0) {
                Some(tally) => {
                    *tally =
                        (tally.0 + centre * weight, tally.1 + cell.diameter_share * weight, tally.2 + weight)
                }
                None => tallies.push((centre * weight, cell.diameter_share * weight, weight)),
            }
        }
        let usual_mm = USUAL_DIAMETER_MM * self.cell_mm / CELL_MM;
        let circle = |(sum, shares, votes): (Vec2, f32, f32)| Circle {
            centre: sum * votes.recip(),
            diameter_mm: usual_mm * shares / votes,
        };
        tallies.into_iter().filter(|&(.., votes)| votes > LEAST_VOTES).map(circle).collect()
    }
}
