//! Which colour is whose, learnt from the Home Systems.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use viewscreen_engine::{FactionId, Layout, Player, State, SystemId};

use super::Contents;
use super::looks::Look;
use super::plastic::{LARGE_PIECE_SHIPS, NODE_COLOURS, Plastic};
use super::swatch::{Rgb, Swatch, are_alike};
use crate::table::Sight;

/// What a Ship's area, and a Node's, can plausibly be, less their edges.
const SHIP_MM2: RangeInclusive<f32> = 35.0..=200.0;
const NODE_MM2: RangeInclusive<f32> = 40.0..=140.0;
const USUAL_NODE_MM2: f32 = 90.0;
/// How many of a Home System's colours are tried as its player's.
const TRIALS: usize = 60;

#[derive(Clone, Debug)]
pub(super) struct Palette {
    plastics: BTreeMap<FactionId, Plastic>,
    /// Colours that were taken for a player's, and are not.
    disproved: Vec<(FactionId, Rgb)>,
    /// How much a Node shows of each of [`NODE_COLOURS`].
    pub(super) node_mm2: [f32; 3],
}

impl Default for Palette {
    fn default() -> Self {
        Self { plastics: BTreeMap::new(), disproved: Vec::new(), node_mm2: [USUAL_NODE_MM2; 3] }
    }
}

impl Palette {
    pub(super) fn plastics(&self) -> impl Iterator<Item = (FactionId, &Plastic)> {
        self.plastics.iter().map(|(&owner, plastic)| (owner, plastic))
    }

    /// Learns the colours that are still unknown.
    pub(super) fn learn(&mut self, state: &State, sight: &Sight) {
        if state.playing().all(|faction| self.plastics.contains_key(&faction)) {
            return;
        }
        let layout: Layout = state.layout();
        let swatch = |home: SystemId| Some((home, Swatch::take(sight, &layout, home.into())?));
        let homes: BTreeMap<SystemId, Swatch> =
            state.players().iter().filter_map(|it| swatch(it.home)).collect();
        self.node_mm2 = NODE_COLOURS.map(|(_, colour)| node_mm2(&homes, colour));
        for player in state.players() {
            if !self.plastics.contains_key(&player.faction) {
                let plastic: Option<Plastic> = plastic_of(state, player, &homes, self);
                self.plastics.extend(plastic.map(|plastic| (player.faction, plastic)));
            }
        }
    }

    /// Takes in a Sector that has just been checked. A colour that turns out to be wrong is learnt afresh.
    pub(super) fn calibrate(&mut self, earlier: Option<&Look>, now: &Look) {
        self.plastics.retain(|&owner, plastic| {
            let area_mm2 = |look: &Look| look.swatch.area_mm2(plastic.colour);
            let gain_mm2: f32 = area_mm2(now) - earlier.map_or(0.0, area_mm2);
            plastic.calibrate(earlier.map(|look| &look.contents), &now.contents, gain_mm2);
            self.disproved.extend(plastic.is_disproved().then_some((owner, plastic.colour)));
            !plastic.is_disproved()
        });
    }
}

/// Each Home System has one Node of each colour. The middle area leaves out one hidden, and a player's like pieces.
fn node_mm2(homes: &BTreeMap<SystemId, Swatch>, colour: Rgb) -> f32 {
    let mut areas_mm2: Vec<f32> =
        homes.values().map(|it| it.area_mm2(colour)).filter(|it| NODE_MM2.contains(it)).collect();
    areas_mm2.sort_by(f32::total_cmp);
    areas_mm2.get(areas_mm2.len() / 2).copied().unwrap_or(USUAL_NODE_MM2)
}

/// A player's colour is the one that their Home System has most of, beyond what the others' have.
fn plastic_of(
    state: &State,
    player: &Player,
    homes: &BTreeMap<SystemId, Swatch>,
    palette: &Palette,
) -> Option<Plastic> {
    let (own, ships): (&Swatch, f32) = (homes.get(&player.home)?, home_cover_in_ships(state, player)?);
    let others = || homes.iter().filter(|(other, _)| **other != player.home).map(|(_, swatch)| swatch);
    let excess_mm2 = |colour: Rgb| {
        let usual_mm2: f32 = others().map(|it| it.area_mm2(colour)).fold(0.0, f32::max);
        // Paper and mat cover far more than any pieces, and differ from Home to Home by more too.
        own.area_mm2(colour) - 1.5 * usual_mm2
    };
    let most_mm2: f32 = 2.0 * ships * SHIP_MM2.end();
    let mut colours: Vec<Rgb> = own.strong_colours();
    colours.retain(|&it| {
        !palette.disproved.iter().any(|&(owner, wrong)| owner == player.faction && are_alike(it, wrong))
    });
    let trials = colours.iter().copied().step_by(colours.len() / TRIALS + 1);
    let trials = trials.filter(|&it| own.area_mm2(it) < most_mm2);
    let (_, best) = trials.map(|it| (excess_mm2(it), it)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let colour: Rgb = own.mean_like(best);
    let least_mm2: f32 = others().map(|it| it.area_mm2(colour)).reduce(f32::min).unwrap_or(0.0);
    let ship_mm2: f32 = (own.area_mm2(colour) - least_mm2) / ships;
    (ship_mm2 >= *SHIP_MM2.start())
        .then(|| Plastic::new(player.faction, colour, ship_mm2.min(*SHIP_MM2.end()), palette.node_mm2))
}

/// How many Ships' worth of their colour a player's Home System shows. None if they have lost it.
fn home_cover_in_ships(state: &State, player: &Player) -> Option<f32> {
    let home: Contents = Contents::of(state, player.home.into());
    let own = home.groups().filter(|(group, _)| group.owner == player.faction && !group.is_at_warp());
    let ships: f32 = own.map(|(group, count)| group.fleet.map_or(count.into(), |_| LARGE_PIECE_SHIPS)).sum();
    (home.control() == Some(player.faction)).then_some(ships + LARGE_PIECE_SHIPS)
}
