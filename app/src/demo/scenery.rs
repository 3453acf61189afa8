//! A position as plastic and cardboard, for the renderer.

use viewscreen_engine::{FactionId, Layout, Resource, Sector, State, System};
use viewscreen_markers::PieceSizes;
use viewscreen_markers::render::{self, Cloth, DiscLook, LaidDisc, LaidLane, LaneLook, Piece, PieceShape};

use crate::printing;
use crate::table::{area_corners, piece_sizes, table_mm};

const BORG: [u8; 3] = [52, 66, 56];
const INDEPENDENT: [u8; 3] = [150, 150, 155];
/// Ships stand round a marker, as far out as this share of the disc's diameter.
const ORBIT: f32 = 0.5;

/// The discs and lanes of `layout`, with whatever `state` has standing on them.
pub fn scenery(state: &State, layout: &Layout) -> render::Layout {
    let sizes = piece_sizes(layout.sizes, PieceSizes::default().module_mm);
    let cloth_mm =
        layout.area.map(area_corners).map(|[top_left, _, bottom_right, _]| [top_left, bottom_right]);
    let mut table = render::Layout { sizes, cloth: Cloth::Starfield, cloth_mm, ..render::Layout::default() };
    for (&id, &mm) in &layout.discs {
        let Some(face) = state.catalogue().disc(id).and_then(printing::face) else { continue };
        let turn_deg = f32::from(face.marker.0.wrapping_mul(37) % 50) - 25.0;
        let disc = LaidDisc { face, centre_mm: table_mm(mm), turn_deg, look: DiscLook::Printed };
        let system = state.systems().find(|system| system.id == id);
        table.pieces.extend(system.into_iter().flat_map(|system| structures(state, system, &disc, &sizes)));
        table.discs.push(disc);
    }
    for lane in layout.lanes.values() {
        let ends = layout.lane_ends(lane).map(|(from, to)| (table_mm(from), table_mm(to)));
        table
            .lanes
            .extend(ends.map(|(from, to)| LaidLane::between(from, to, lane.sectors, LaneLook::Printed)));
    }
    table.pieces.extend(state.sectors().flat_map(|at| vessels(state, layout, at)));
    table
}

fn colour(state: &State, faction: FactionId) -> [u8; 3] {
    state.catalogue().faction(faction).map_or(INDEPENDENT, |faction| faction.colour)
}

fn structures(state: &State, system: &System, disc: &LaidDisc, sizes: &PieceSizes) -> Vec<Piece> {
    let piece = |shape, at_mm, colour| Piece { shape, at_mm, turn_deg: disc.turn_deg, colour };
    let colours = [
        (Resource::Production, [205, 55, 50]),
        (Resource::Research, [55, 110, 215]),
        (Resource::Culture, [230, 195, 50]),
    ];
    let nodes =
        colours.into_iter().flat_map(|(kind, colour)| std::iter::repeat_n(colour, system.nodes[kind].into()));
    let nodes = nodes.take(disc.face.sites.len()).enumerate();
    let ruler: Option<[u8; 3]> =
        system.control.map(|faction| colour(state, faction)).or(system.spire.map(|_| BORG));
    let shape: PieceShape =
        if system.starbase.is_some() { PieceShape::Starbase } else { PieceShape::ControlNode };
    nodes
        .map(|(site, colour)| piece(PieceShape::ResourceNode, disc.site_mm(site, sizes), colour))
        .chain(ruler.map(|colour| piece(shape, disc.control_mm(sizes), colour)))
        .collect()
}

fn vessels(state: &State, layout: &Layout, at: Sector) -> Vec<Piece> {
    let Some(centre) = layout.sector_mm(at) else { return Vec::new() };
    let ships = state.groups().filter(|(group, _)| group.at == at).flat_map(|(group, count)| {
        let (shape, count) =
            if group.fleet.is_some() { (PieceShape::Fleet, 1) } else { (PieceShape::Ship, count) };
        std::iter::repeat_n((shape, colour(state, group.owner)), count.into())
    });
    let all = state.has_cube(at).then_some((PieceShape::Cube, BORG)).into_iter().chain(ships);
    let place = |(index, (shape, colour)): (usize, _)| {
        let (degrees, distance_mm) = match at {
            Sector::System(_) => {
                (235.0 + 28.0 * index as f32, ORBIT * f32::from(layout.sizes.disc_diameter_mm))
            }
            Sector::Lane(..) => (60.0 + 140.0 * index as f32, if index == 0 { 4.0 } else { 13.0 }),
        };
        Piece {
            shape,
            at_mm: table_mm(centre.towards(degrees, distance_mm)),
            turn_deg: degrees + 90.0,
            colour,
        }
    };
    all.take(12).enumerate().map(place).collect()
}
