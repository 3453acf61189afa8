//! Which colour is whose, learnt from the Home Systems or, failing that, from a check.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use viewscreen_engine::{FactionId, Layout, Sector, State, SystemId};

use super::Contents;
use super::looks::Look;
use super::plastic::{LARGE_PIECE_SHIPS, NODE_COLOURS, Plastic};
use super::swatch::{Rgb, Swatch, are_alike};
use crate::table::Sight;

/// What a Ship's area, and a Node's, can plausibly be, less their edges.
const SHIP_MM2: RangeInclusive<f32> = 35.0..=200.0;
const NODE_MM2: RangeInclusive<f32> = 40.0..=140.0;
const USUAL_NODE_MM2: f32 = 90.0;
/// How many of a Sector's colours are tried as its player's.
const TRIALS: usize = 60;
/// So many lanes are looked at for the table's own colours. Fewer could all hold one player's Ships.
const LANES_SAMPLED: RangeInclusive<usize> = 6..=16;

#[derive(Clone, Debug)]
pub(super) struct Palette {
    plastics: BTreeMap<FactionId, Plastic>,
    /// Colours that were taken for a player's, and are not.
    disproved: Vec<(FactionId, Rgb)>,
    /// Some lanes. A colour that most of them show is printed on them, or is the mat's.
    lanes: Vec<Swatch>,
    /// How much a Node shows of each of [`NODE_COLOURS`].
    pub(super) node_mm2: [f32; 3],
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            plastics: BTreeMap::new(),
            disproved: Vec::new(),
            lanes: Vec::new(),
            node_mm2: [USUAL_NODE_MM2; 3],
        }
    }
}

impl Palette {
    pub(super) fn plastics(&self) -> impl Iterator<Item = (FactionId, &Plastic)> {
        self.plastics.iter().map(|(&owner, plastic)| (owner, plastic))
    }

    /// Learns the colours that are still unknown. On a retail disc, artwork would pass for any recorded piece that
    /// has since left, so it takes a Home System that `is_as_recorded`.
    pub(super) fn learn(&mut self, state: &State, sight: &Sight, is_as_recorded: impl Fn(Sector) -> bool) {
        if state.playing().all(|faction| self.plastics.contains_key(&faction)) {
            return;
        }
        let layout: Layout = state.layout();
        let swatch = |home: SystemId| Some((home, Swatch::take(sight, &layout, home.into())?));
        let homes: BTreeMap<SystemId, Swatch> =
            state.players().iter().filter_map(|it| swatch(it.home)).collect();
        let middles = state.lanes().map(|(id, lane)| Sector::Lane(id, lane.sectors.div_ceil(2)));
        self.lanes =
            middles.filter_map(|at| Swatch::take(sight, &layout, at)).take(*LANES_SAMPLED.end()).collect();
        self.node_mm2 = NODE_COLOURS.map(|(_, colour)| node_mm2(&homes, colour));
        for player in state.players() {
            let home: Contents = Contents::of(state, player.home.into());
            let others: Vec<&Swatch> =
                homes.iter().filter(|it| *it.0 != player.home).map(|it| it.1).collect();
            if let Some(own) = homes.get(&player.home)
                && home.control() == Some(player.faction)
                && (own.is_printed_face() || is_as_recorded(home.at))
            {
                self.learn_one(player.faction, &home, own, &others);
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
        // A Home System can be under glare, or have no marker. Any Sector without Nodes will then do.
        let has_nodes: bool = now.contents.system.as_ref().is_some_and(|it| !it.nodes.is_empty());
        if let [owner] = *Vec::from_iter(now.contents.colours())
            && !has_nodes
            && !now.contents.has_cube
        {
            self.learn_one(owner, &now.contents, &now.swatch, &[]);
        }
    }

    /// A player's colour is the one that their Sector has most of, beyond what the `others` have.
    fn learn_one(&mut self, owner: FactionId, contents: &Contents, own: &Swatch, others: &[&Swatch]) {
        if self.plastics.contains_key(&owner) {
            return;
        }
        let elsewhere_mm2 = |colour: Rgb| others.iter().map(move |it| it.area_mm2(colour));
        // Artwork differs from disc to disc, so the excess has to be a clear one.
        let excess_mm2 = |colour: Rgb| own.area_mm2(colour) - 1.5 * elsewhere_mm2(colour).fold(0.0, f32::max);
        let mut colours: Vec<Rgb> = own.strong_colours();
        colours.retain(|&it| self.could_be_of(owner, it));
        let trials = colours
            .iter()
            .step_by(colours.len() / TRIALS + 1)
            .filter(|&&it| !self.is_scenery(it))
            .map(|&it| (excess_mm2(it), it));
        let Some((_, best)) = trials.max_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let colour: Rgb = own.mean_like(best);
        let own_mm2: f32 = own.area_mm2(colour) - elsewhere_mm2(colour).reduce(f32::min).unwrap_or(0.0);
        let ship_mm2: f32 = own_mm2 / cover_in_ships(contents, owner);
        if SHIP_MM2.contains(&ship_mm2) && !self.is_scenery(colour) {
            self.plastics.insert(owner, Plastic::new(owner, colour, ship_mm2, self.node_mm2));
        }
    }

    fn is_scenery(&self, colour: Rgb) -> bool {
        let showing: usize =
            self.lanes.iter().filter(|it| it.area_mm2(colour) > SHIP_MM2.start() / 2.0).count();
        LANES_SAMPLED.contains(&self.lanes.len()) && 2 * showing > self.lanes.len()
    }

    fn could_be_of(&self, owner: FactionId, colour: Rgb) -> bool {
        let disproved = self.disproved.iter().filter(|it| it.0 == owner).map(|it| it.1);
        !disproved.chain(self.plastics.values().map(|it| it.colour)).any(|it| are_alike(it, colour))
    }
}

/// Each Home System has one Node of each colour. The middle area leaves out one hidden, and a player's like pieces.
fn node_mm2(homes: &BTreeMap<SystemId, Swatch>, colour: Rgb) -> f32 {
    let mut areas_mm2: Vec<f32> =
        homes.values().map(|it| it.area_mm2(colour)).filter(|it| NODE_MM2.contains(it)).collect();
    areas_mm2.sort_by(f32::total_cmp);
    areas_mm2.get(areas_mm2.len() / 2).copied().unwrap_or(USUAL_NODE_MM2)
}

/// How many Ships' worth of a player's colour these contents show.
fn cover_in_ships(contents: &Contents, owner: FactionId) -> f32 {
    let own = contents.groups().filter(|(group, _)| group.owner == owner && !group.is_at_warp());
    let ships: f32 = own.map(|(group, count)| group.fleet.map_or(count.into(), |_| LARGE_PIECE_SHIPS)).sum();
    ships + if contents.control() == Some(owner) { LARGE_PIECE_SHIPS } else { 0.0 }
}
