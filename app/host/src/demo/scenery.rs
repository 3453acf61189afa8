//! A position as plastic and cardboard, for the renderer.

use viewscreen_engine::{FactionId, Layout, Resource, Sector, State, System};
use viewscreen_markers::PieceSizes;
use viewscreen_markers::print::Site;
use viewscreen_markers::render::{self, Cloth, DiscLook, Hull, LaidDisc, LaidLane, LaneLook, PieceShape};

use super::placing::{Berth, set_down};
use crate::assist::Contents;
use crate::faces;
use crate::watch::{area_corners, piece_sizes, table_mm};

const BORG: [u8; 3] = [36, 36, 39];
const STATION: [u8; 3] = [150, 158, 172];
const CARDBOARD: [u8; 3] = [120, 100, 80];
/// Plastic is darker than the same colour on a screen.
const PLASTIC_LEVEL: f32 = 0.8;
/// How far beyond a Sector's edge a Starbase or a Ship at Warp has its middle.
const BESIDE_MM: f32 = 22.0;
/// Any more in one place would be a heap.
const MOST_OF_A_KIND: u16 = 12;

/// The discs and lanes of `layout`, with whatever `state` has standing on them, clear of the markers.
pub fn scenery(state: &State, layout: &Layout) -> render::Layout {
    dressed(state, layout, state.sectors().map(|at| Contents::of(state, at)), 1.0)
}

/// The same with other contents. `care` is the chance that whoever sets a piece down keeps it off the marker.
pub(crate) fn dressed(
    state: &State,
    layout: &Layout,
    sectors: impl IntoIterator<Item = Contents>,
    care: f64,
) -> render::Layout {
    let mut table = cardboard(state, layout);
    for contents in sectors {
        let Some(centre) = layout.sector_mm(contents.at).map(table_mm) else { continue };
        let disc = table.discs.iter().find(|disc| disc.centre_mm == centre).cloned();
        let (on, edge_mm) = match contents.at {
            Sector::System(_) => {
                let turn_deg = disc.as_ref().map_or(0.0, |disc| disc.turn_deg);
                (Berth::Disc { centre, turn_deg, care }, table.sizes.disc_diameter_mm / 2.0)
            }
            Sector::Lane(id, _) => {
                let ends = layout.lanes.get(&id).and_then(|lane| layout.lane_ends(lane));
                let turn_deg = ends.map_or(0.0, |(from, to)| from.degrees_to(to).into());
                (Berth::Lane { centre, turn_deg }, table.sizes.lane_width_mm / 2.0)
            }
        };
        let beside = Berth::Beside { centre, reach_mm: edge_mm + BESIDE_MM };
        let mut hand = Hand { table: &mut table, state, at: contents.at, on, beside };
        contents.system.iter().zip(&disc).for_each(|(system, disc)| hand.build(system, disc));
        hand.deploy(&contents);
    }
    table
}

fn cardboard(state: &State, layout: &Layout) -> render::Layout {
    let sizes = piece_sizes(layout.sizes, PieceSizes::default().module_mm);
    let cloth_mm =
        layout.area.map(area_corners).map(|[top_left, _, bottom_right, _]| [top_left, bottom_right]);
    let disc = |(&id, &mm)| {
        let face = state.catalogue().disc(id).and_then(faces::face)?;
        let turn_deg = f32::from(face.marker.0.wrapping_mul(37) % 50) - 25.0;
        Some(LaidDisc { face, centre_mm: table_mm(mm), turn_deg, look: DiscLook::Printed })
    };
    let lanes = layout.lanes.values().filter_map(|lane| {
        let (from, to) = layout.lane_ends(lane)?;
        Some(LaidLane::between(table_mm(from), table_mm(to), lane.sectors, LaneLook::Printed))
    });
    let (discs, lanes) = (layout.discs.iter().filter_map(disc).collect(), lanes.collect());
    render::Layout { discs, lanes, sizes, cloth: Cloth::Starfield, cloth_mm, ..render::Layout::default() }
}

/// Sets down the pieces of one Sector.
struct Hand<'a> {
    table: &'a mut render::Layout,
    state: &'a State,
    at: Sector,
    on: Berth,
    beside: Berth,
}

impl Hand<'_> {
    fn put(&mut self, count: u16, shape: PieceShape, colour: [u8; 3], berth: Berth, name: &str) {
        for index in 0..count.min(MOST_OF_A_KIND) {
            set_down(self.table, shape, colour, berth, (String::from(self.at), name, index));
        }
    }

    fn build(&mut self, system: &System, disc: &LaidDisc) {
        let sizes = self.table.sizes;
        if let Some(owner) = system.control {
            let site = Berth::Site(disc.control_mm(&sizes));
            self.put(1, PieceShape::ControlNode, plastic(self.state, owner).0, site, "control");
        }
        if let Some(spire) = system.spire {
            self.put(
                1,
                PieceShape::Spire { nodes: spire.nodes, has_cube: spire.cube },
                BORG,
                self.on,
                "spire",
            );
        }
        let mut free: Vec<_> = disc.face.sites.iter().copied().enumerate().collect();
        // One with no Site of its kind takes what the others have left.
        let mut nodes: Vec<_> = system.nodes.each().enumerate().collect();
        nodes.sort_by_key(|&(_, kind)| system.nodes[kind] > system.disc.sites.typed[kind]);
        for (index, kind) in nodes {
            let (own, colour) = match kind {
                Resource::Production => (Site::Production, [172, 48, 43]),
                Resource::Research => (Site::Research, [59, 124, 194]),
                Resource::Culture => (Site::Culture, [214, 183, 71]),
            };
            let found =
                [own, Site::Open].into_iter().find_map(|wanted| free.iter().position(|it| it.1 == wanted));
            let berth = found
                .or(free.len().checked_sub(1))
                .map_or(self.on, |it| Berth::Site(disc.site_mm(free.remove(it).0, &sizes)));
            self.put(1, PieceShape::ResourceNode, colour, berth, &format!("node {index}"));
        }
        self.put(system.starbase.is_some().into(), PieceShape::Starbase, STATION, self.beside, "starbase");
        let cards = u16::from(system.card.is_some()) + u16::from(system.unexplored);
        let tokens =
            u16::from(system.civilisation) + system.tokens.total() + system.agents.values().sum::<u16>();
        self.put(tokens + cards, PieceShape::Token, CARDBOARD, self.on, "token");
    }

    fn deploy(&mut self, contents: &Contents) {
        self.put(contents.has_cube.into(), PieceShape::Cube, BORG, self.on, "cube");
        for (group, count) in contents.groups() {
            let (colour, hull) = plastic(self.state, group.owner);
            let (shape, count) =
                group.fleet.map_or((PieceShape::Ship(hull), count), |_| (PieceShape::Fleet(hull), 1));
            let berth = if group.is_at_warp() { self.beside } else { self.on };
            self.put(
                count,
                shape,
                colour,
                berth,
                &format!("{} {:?} {}", group.owner, group.fleet, group.warp),
            );
        }
    }
}

pub(crate) fn plastic(state: &State, faction: FactionId) -> ([u8; 3], Hull) {
    let colour = state.catalogue().faction(faction).map_or(STATION, |faction| faction.colour);
    let hull = match faction.as_str() {
        "federation" | "terran" => Hull::Saucer,
        "klingon" | "orion" => Hull::Raptor,
        "romulan" | "dominion" => Hull::Warbird,
        "vulcan" => Hull::Hoop,
        "cardassian" | "ferengi" => Hull::Ankh,
        _ => Hull::Dart,
    };
    (colour.map(|level| (f32::from(level) * PLASTIC_LEVEL) as u8), hull)
}
