//! The likeliest contents of a stale Sector. A guess only ever fills in an answer for the players to accept.

use viewscreen_engine::{FactionId, Group, Resource, Resources, Sector, State, System};

use super::Contents;
use super::looks::Look;
use super::palette::Palette;
use super::plastic::{LARGE_PIECE_SHIPS, NODE_COLOURS, Plastic};
use super::swatch::{Rgb, Swatch, are_alike};
use crate::table::Sight;

/// More Ships than this heap up, and cannot be counted by their area.
const MOST_SHIPS: f32 = 6.0;
/// How much of a Control Node has to show in one piece.
const LEAST_CONTROL_SHARE: f32 = 0.65;

pub(super) fn suggest(
    state: &State,
    at: Sector,
    sight: Option<&Sight>,
    earlier: Option<&Look>,
    palette: &Palette,
) -> Contents {
    let mut contents: Contents = Contents::of(state, at);
    if earlier.is_some_and(|look| !look.has_changed() && look.contents == contents) {
        return contents;
    }
    // A Phenomenon is laid with a Research token, and gets it back each round (8.9).
    if let Some(system) = contents.system.as_mut().filter(|it| it.is_phenomenon() && earlier.is_none()) {
        system.tokens[Resource::Research] = system.tokens[Resource::Research].max(1);
    }
    match sight.and_then(|sight| Swatch::take(sight, &state.layout(), at)) {
        Some(now) => Reading { now, earlier, palette }.contents(contents),
        None => Contents::of(state, at),
    }
}

struct Reading<'a> {
    now: Swatch,
    earlier: Option<&'a Look>,
    palette: &'a Palette,
}

impl Reading<'_> {
    fn contents(&self, mut contents: Contents) -> Contents {
        if contents.system.as_ref().is_some_and(|it| it.is_planet() && it.spire.is_none()) {
            let controller: Option<FactionId> = self.controller(&contents);
            contents.system.iter_mut().for_each(|system| system.control = controller);
            let seen: Resources = self.nodes_seen(&contents);
            contents
                .system
                .iter_mut()
                .filter(|_| controller.is_some())
                .for_each(|system| settle(system, seen));
        }
        for (owner, plastic) in self.palette.plastics() {
            let surplus_mm2: f32 = self.cover_mm2(plastic) - plastic.cover_mm2(&contents);
            let surplus_ships: f32 = surplus_mm2 / plastic.ship_mm2(contents.system.is_some());
            fit_ships(&mut contents, owner, surplus_ships);
        }
        contents
    }

    /// The earlier look takes the disc's own artwork out of the sum.
    fn gain_mm2(&self, colour: Rgb) -> f32 {
        self.now.area_mm2(colour) - self.earlier.map_or(0.0, |look| look.swatch.area_mm2(colour))
    }

    /// How much of a player's colour the pieces show.
    fn cover_mm2(&self, plastic: &Plastic) -> f32 {
        let before_mm2: f32 = self.earlier.map_or(0.0, |look| plastic.cover_mm2(&look.contents));
        (before_mm2 + self.gain_mm2(plastic.colour)).min(self.now.area_mm2(plastic.colour))
    }

    /// The recorded controller, unless only another colour shows a piece as large as a Control Node.
    fn controller(&self, contents: &Contents) -> Option<FactionId> {
        let (recorded, mut rest): (Option<FactionId>, Contents) = (contents.control(), contents.clone());
        rest.system.as_mut()?.control = None;
        rest.remove_ships(|_| true);
        let share = |plastic: &Plastic| {
            let own_mm2: f32 = self.cover_mm2(plastic) - plastic.cover_mm2(&rest);
            self.now.largest_mm2(plastic.colour).min(own_mm2) / plastic.control_node_mm2()
        };
        let shares = self.palette.plastics().map(|(owner, plastic)| (owner, share(plastic)));
        let holders: Vec<(FactionId, f32)> = shares.filter(|it| it.1 > LEAST_CONTROL_SHARE).collect();
        if holders.iter().any(|it| Some(it.0) == recorded) {
            return recorded;
        }
        holders.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0).or(recorded)
    }

    /// How many Nodes of each colour there is room for in the picture, beside the pieces of `contents`.
    fn nodes_seen(&self, contents: &Contents) -> Resources {
        let nodes = |contents: &Contents| contents.system.as_ref().map_or(Resources::NONE, |it| it.nodes);
        let mut seen: Resources = Resources::NONE;
        for ((kind, colour), node_mm2) in NODE_COLOURS.into_iter().zip(self.palette.node_mm2) {
            let is_alike = |it: &(FactionId, &Plastic)| {
                are_alike(it.1.colour, colour) && contents.colours().contains(&it.0)
            };
            let (before, gain_mm2): (u16, f32) = match self.palette.plastics().find(is_alike) {
                Some((_, it)) => (nodes(contents)[kind], self.cover_mm2(it) - it.cover_mm2(contents)),
                None => (self.earlier.map_or(0, |look| nodes(&look.contents)[kind]), self.gain_mm2(colour)),
            };
            seen[kind] = (f32::from(before) + gain_mm2 / node_mm2).round() as u16;
        }
        seen
    }
}

/// Gives a Controlled System any more Nodes that are seen and its Sites can hold.
fn settle(system: &mut System, seen: Resources) {
    system.civilisation = 0;
    for kind in Resource::ALL {
        while system.nodes[kind] < seen[kind] && system.disc.sites.hold(system.nodes + kind.times(1)) {
            system.nodes += kind.times(1);
        }
    }
}

/// Adds or takes away a player's Ships until they cover about as much as is seen.
fn fit_ships(contents: &mut Contents, owner: FactionId, surplus_ships: f32) {
    let loose: Group = Group::loose(owner, contents.at);
    let ships: f32 = f32::from(contents.count(loose)) + surplus_ships;
    if ships < -LARGE_PIECE_SHIPS / 2.0 {
        contents.remove_ships(|group| group.owner == owner && !group.is_at_warp());
    } else if surplus_ships.abs() > 0.5 {
        contents.set_count(loose, ships.round().clamp(0.0, MOST_SHIPS) as u16);
    }
}
