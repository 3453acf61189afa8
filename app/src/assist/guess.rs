//! The likeliest contents of a stale Sector. A guess only ever fills in an answer for the players to accept.

use viewscreen_engine::{FactionId, Group, Resource, Resources, Sector, State};

use super::Contents;
use super::colours::{LARGE_PIECE_SHIPS, Palette, Plastic, Rgb, Swatch, are_alike, cover_in_ships};
use super::looks::Look;
use crate::table::Sight;

/// Resource Nodes are red, blue and yellow, as some players' pieces are.
const NODE_COLOURS: [(Resource, Rgb); 3] = [
    (Resource::Production, [180, 50, 45]),
    (Resource::Research, [50, 100, 190]),
    (Resource::Culture, [200, 170, 45]),
];
/// Less its edges.
const NODE_MM2: f32 = 90.0;
/// More Ships than this heap up, and cannot be counted by their area.
const MOST_SHIPS: f32 = 6.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub contents: Contents,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Record,
    Picture,
}

pub(super) fn suggest(
    state: &State,
    at: Sector,
    sight: Option<&Sight>,
    earlier: Option<&Look>,
    palette: &Palette,
) -> Suggestion {
    let recorded = Contents::of(state, at);
    let is_as_before = earlier.is_some_and(|look| !look.has_changed() && look.contents == recorded);
    let swatch = sight.filter(|_| !is_as_before).and_then(|sight| Swatch::take(sight, &state.layout(), at));
    let Some(now) = swatch else { return Suggestion { contents: recorded, basis: Basis::Record } };
    let contents = Reading { now, earlier, palette }.contents(recorded.clone());
    Suggestion { basis: if contents == recorded { Basis::Record } else { Basis::Picture }, contents }
}

struct Reading<'a> {
    now: Swatch,
    earlier: Option<&'a Look>,
    palette: &'a Palette,
}

impl Reading<'_> {
    /// The earlier look takes the disc's own artwork out of the sum.
    fn gain_mm2(&self, colour: Rgb) -> f32 {
        self.now.area_mm2(colour) - self.earlier.map_or(0.0, |look| look.swatch.area_mm2(colour))
    }

    fn earlier_nodes(&self) -> Resources {
        self.earlier.and_then(|look| look.contents.system.as_ref()).map_or(Resources::NONE, |it| it.nodes)
    }

    /// How many Ships' worth of a player's colour is left, once these Nodes are allowed for.
    fn cover(&self, owner: FactionId, plastic: Plastic, nodes: Resources) -> f32 {
        let alike = NODE_COLOURS.iter().filter(|(_, colour)| are_alike(*colour, plastic.colour));
        let built: f32 =
            alike.map(|&(kind, _)| f32::from(nodes[kind]) - f32::from(self.earlier_nodes()[kind])).sum();
        let before = self.earlier.map_or(0.0, |look| cover_in_ships(&look.contents, owner));
        before + (self.gain_mm2(plastic.colour) - built * NODE_MM2) / plastic.ship_mm2
    }

    fn contents(&self, mut contents: Contents) -> Contents {
        if let Some(system) = contents.system.as_mut().filter(|it| it.is_planet() && it.spire.is_none()) {
            let mut nodes = system.nodes;
            for (kind, colour) in NODE_COLOURS {
                let seen = f32::from(self.earlier_nodes()[kind]) + (self.gain_mm2(colour) / NODE_MM2).round();
                while f32::from(nodes[kind]) < seen && system.disc.sites.hold(nodes + kind.times(1)) {
                    nodes += kind.times(1);
                }
            }
            let covers = self.palette.0.iter().map(|(&owner, &it)| (owner, self.cover(owner, it, nodes)));
            let holders: Vec<_> = covers.filter(|(_, cover)| *cover > LARGE_PIECE_SHIPS - 0.7).collect();
            let largest = holders.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(owner, _)| *owner);
            if holders.iter().all(|(owner, _)| system.control != Some(*owner)) {
                system.control = largest.or(system.control);
            }
            if system.control.is_some() {
                system.nodes = nodes;
            }
        }
        let nodes = contents.system.as_ref().map_or(Resources::NONE, |it| it.nodes);
        for (&owner, &plastic) in &self.palette.0 {
            let cover = self.cover(owner, plastic, nodes);
            fit_ships(&mut contents, owner, cover);
        }
        contents
    }
}

/// Adds or takes away a player's Ships until they cover about as much as is seen.
fn fit_ships(contents: &mut Contents, owner: FactionId, cover: f32) {
    let loose = Group::loose(owner, contents.at);
    let surplus = cover - cover_in_ships(contents, owner);
    let ships = f32::from(contents.count(loose)) + surplus;
    if ships < -LARGE_PIECE_SHIPS / 2.0 {
        contents.remove_ships(|group| group.owner == owner && !group.is_at_warp());
    } else if surplus.abs() > 0.5 {
        contents.set_count(loose, ships.round().clamp(0.0, MOST_SHIPS) as u16);
    }
}
