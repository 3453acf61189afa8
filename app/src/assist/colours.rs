//! How much of a Sector is covered by each player's plastic.

use std::collections::BTreeMap;

use viewscreen_engine::{FactionId, Layout, Sector, State, SystemId};

use super::Contents;
use crate::table::{Sight, point_mm, table_mm};

pub(super) type Rgb = [u8; 3];

const CELL_MM: f32 = 1.5;
/// How bright a marker's paper is taken to be, whatever the exposure.
const WHITE: f32 = 225.0;
/// Two colours are alike if their shares of red, green and blue differ by less than this in all.
const MOST_HUE_GAP: f32 = 0.14;
/// And if neither is this many times brighter, which allows for shaded sides and uneven light.
const MOST_BRIGHTNESS_RATIO: f32 = 1.7;
/// One place keeps its brightness more closely from picture to picture.
const MOST_DRIFT_RATIO: f32 = 1.25;
/// Less than half of the smallest piece, less its edges.
const LEAST_CHANGE_MM2: f32 = 16.0;
/// The area of a Control Node, and of a Fleet's model, in Ships.
pub(super) const LARGE_PIECE_SHIPS: f32 = 2.5;
/// What a Ship's area can plausibly be, less its edges.
const SHIP_MM2: std::ops::RangeInclusive<f32> = 35.0..=200.0;

/// A colour apart from its brightness.
#[derive(Clone, Copy, Debug)]
struct Hue {
    shares: [f32; 3],
    brightness: f32,
}

impl Hue {
    fn of(rgb: Rgb) -> Self {
        // The floor keeps noise from giving black a hue.
        let levels = rgb.map(|level| f32::from(level) + 12.0);
        let brightness: f32 = levels.iter().sum();
        Self { shares: levels.map(|level| level / brightness), brightness }
    }

    fn is_like(self, other: Self) -> bool {
        self.is_within(other, MOST_BRIGHTNESS_RATIO)
    }

    fn is_within(self, other: Self, brightness_ratio: f32) -> bool {
        let gap: f32 = self.shares.iter().zip(other.shares).map(|(one, other)| (one - other).abs()).sum();
        let ratio = self.brightness / other.brightness;
        gap < MOST_HUE_GAP && ratio.max(ratio.recip()) < brightness_ratio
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
    /// The cells of the even patches, none of which is on the square's edge.
    even: Vec<usize>,
}

impl Swatch {
    pub(super) fn take(sight: &Sight, layout: &Layout, at: Sector) -> Option<Self> {
        let radius_mm = match at {
            Sector::System(_) => f32::from(layout.sizes.disc_diameter_mm) / 2.0,
            Sector::Lane(..) => f32::from(layout.sizes.lane_width_mm) / 2.0 + CELL_MM,
        };
        let side = ((2.0 * radius_mm / CELL_MM) as usize).clamp(8, 160);
        let view = sight.view.as_ref().filter(|_| sight.is_anchored)?;
        let centre = layout.sector_mm(at)?;
        let picture = view.close_up(table_mm(centre), radius_mm, side)?;
        let nearest =
            sight.table.discs.iter().min_by_key(|disc| centre.distance_mm(point_mm(disc.mm)) as u32);
        let gain = nearest.map_or(1.0, |disc| WHITE / disc.clarity.white.max(60.0));
        let lit = |cell: &Rgb| cell.map(|level| (f32::from(level) * gain) as u8);
        let cells: Vec<Rgb> = picture.rgb().as_chunks().0.iter().map(lit).collect();
        let from_middle = |index: usize| index as f32 + 0.5 - side as f32 / 2.0;
        let is_inside =
            |at: usize| from_middle(at % side).hypot(from_middle(at / side)) < side as f32 / 2.0 - 1.0;
        let is_even = |at: usize| {
            let around = [at - 1, at + 1, at - side, at + side];
            around.iter().all(|&other| cells.get(other).is_some_and(|&it| are_alike(it, cells[at])))
        };
        let even = (0..cells.len()).filter(|&at| is_inside(at) && is_even(at)).collect();
        Some(Self { side, cells, even })
    }

    fn colours(&self) -> impl ExactSizeIterator<Item = Rgb> {
        self.even.iter().map(|&at| self.cells[at])
    }

    fn like(&self, colour: Rgb) -> impl Iterator<Item = Rgb> {
        let hue = Hue::of(colour);
        self.colours().filter(move |&cell| Hue::of(cell).is_like(hue))
    }

    pub(super) fn area_mm2(&self, colour: Rgb) -> f32 {
        self.like(colour).count() as f32 * CELL_MM * CELL_MM
    }

    /// A second opinion for a patch's own comparison, which can take a large plain piece for a change of light.
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        self.side != other.side || self.novel_mm2(other).max(other.novel_mm2(self)) > LEAST_CHANGE_MM2
    }

    /// The area of the even cells that are like none at or beside their place in the other.
    fn novel_mm2(&self, other: &Self) -> f32 {
        let is_novel = |&&at: &&usize| {
            let hue = Hue::of(self.cells[at]);
            let mut around = [at - self.side, at, at + self.side].into_iter().flat_map(|it| it - 1..=it + 1);
            !around.any(|it| {
                other.cells.get(it).is_some_and(|&cell| hue.is_within(Hue::of(cell), MOST_DRIFT_RATIO))
            })
        };
        self.even.iter().filter(is_novel).count() as f32 * CELL_MM * CELL_MM
    }

    fn mean_like(&self, colour: Rgb) -> Rgb {
        let count = self.like(colour).count().max(1);
        std::array::from_fn(|channel| {
            (self.like(colour).map(|it| usize::from(it[channel])).sum::<usize>() / count) as u8
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plastic {
    pub(super) colour: Rgb,
    pub(super) ship_mm2: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Palette(pub(super) BTreeMap<FactionId, Plastic>);

impl Palette {
    /// A player's colour is the one that their Home System has most of, beyond what the others' have.
    pub(super) fn learn(&mut self, state: &State, sight: &Sight) {
        if state.playing().all(|faction| self.0.contains_key(&faction)) {
            return;
        }
        let layout = state.layout();
        let swatch = |home: SystemId| Some((home, Swatch::take(sight, &layout, home.into())?));
        let homes: BTreeMap<SystemId, Swatch> =
            state.players().iter().filter_map(|it| swatch(it.home)).collect();
        for player in state.players() {
            let contents = Contents::of(state, player.home.into());
            if contents.control() == Some(player.faction) && !self.0.contains_key(&player.faction) {
                let plastic = plastic_of(player.home, &homes, cover_in_ships(&contents, player.faction));
                self.0.extend(plastic.map(|plastic| (player.faction, plastic)));
            }
        }
    }
}

/// How many Ships' worth of a player's colour these contents show.
pub(super) fn cover_in_ships(contents: &Contents, owner: FactionId) -> f32 {
    let own = contents.groups().filter(|(group, _)| group.owner == owner && !group.is_at_warp());
    let ships: f32 = own.map(|(group, count)| group.fleet.map_or(count.into(), |_| LARGE_PIECE_SHIPS)).sum();
    ships + if contents.control() == Some(owner) { LARGE_PIECE_SHIPS } else { 0.0 }
}

fn plastic_of(home: SystemId, homes: &BTreeMap<SystemId, Swatch>, ships: f32) -> Option<Plastic> {
    let own = homes.get(&home)?;
    let others = || homes.iter().filter(|(other, _)| **other != home).map(|(_, swatch)| swatch);
    let excess_mm2 = |colour: Rgb| {
        let usual_mm2 = others().map(|it| it.area_mm2(colour)).fold(0.0, f32::max);
        // Paper and mat cover far more than any pieces, and differ from Home to Home by more too.
        own.area_mm2(colour) - 1.5 * usual_mm2
    };
    let most_mm2 = 2.0 * ships * SHIP_MM2.end();
    let trials = own.colours().step_by(own.even.len() / 60 + 1).filter(|&it| own.area_mm2(it) < most_mm2);
    let (_, best) = trials.map(|it| (excess_mm2(it), it)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let colour = own.mean_like(best);
    let least_mm2 = others().map(|it| it.area_mm2(colour)).reduce(f32::min).unwrap_or(0.0);
    let ship_mm2 = (own.area_mm2(colour) - least_mm2) / ships;
    (ship_mm2 >= *SHIP_MM2.start()).then(|| Plastic { colour, ship_mm2: ship_mm2.min(*SHIP_MM2.end()) })
}
