//! What lies on the table.

use glam::Vec2;

use crate::PieceSizes;
use crate::print::face::{CONTROL_CENTRE_MM, DRAWN_DIAMETER_MM, site_centre_mm};
use crate::print::lane::Tile;
use crate::print::{DiscFace, Ground};

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub discs: Vec<LaidDisc>,
    pub lanes: Vec<LaidLane>,
    pub pieces: Vec<Piece>,
    pub clutter: Vec<Clutter>,
    /// Of the printed faces.
    pub ground: Ground,
    pub cloth: Cloth,
    /// The cloth's top left and bottom right corners, with bare wood beyond. `None` covers everything.
    pub cloth_mm: Option<[[f32; 2]; 2]>,
    pub sizes: PieceSizes,
    /// What the printer did to everything printed: 0.97 is a typical "fit to page".
    pub print_scale: f32,
    /// The most that the edge of a printed disc or lane lifts off the table.
    pub curl_mm: f32,
    /// Varies the cloth's pattern and the paper's curl.
    pub seed: u64,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            discs: Vec::new(),
            lanes: Vec::new(),
            pieces: Vec::new(),
            clutter: Vec::new(),
            ground: Ground::default(),
            cloth: Cloth::Starfield,
            cloth_mm: None,
            sizes: PieceSizes::default(),
            print_scale: 1.0,
            curl_mm: 0.0,
            seed: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cloth {
    Starfield,
    Wood,
    Plain([u8; 3]),
    /// Gingham: this colour and white.
    Checked([u8; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiscLook {
    /// The face that this crate prints.
    Printed,
    /// Dark and busy like a retail disc, with the marker stuck on.
    Sticker,
    /// The same without a marker.
    Unmarked,
    FaceDown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LaidDisc {
    pub face: DiscFace,
    pub centre_mm: [f32; 2],
    pub turn_deg: f32,
    pub look: DiscLook,
}

impl LaidDisc {
    /// Where a Resource Node stands.
    pub fn site_mm(&self, site: usize, sizes: &PieceSizes) -> [f32; 2] {
        self.place(site_centre_mm(site, self.face.sites.len().max(site.saturating_add(1))), sizes)
    }

    /// Where the Control Node stands.
    pub fn control_mm(&self, sizes: &PieceSizes) -> [f32; 2] {
        self.place(CONTROL_CENTRE_MM, sizes)
    }

    fn place(&self, drawn_mm: [f32; 2], sizes: &PieceSizes) -> [f32; 2] {
        let scale = sizes.disc_diameter_mm / DRAWN_DIAMETER_MM;
        offset(self.centre_mm, self.turn_deg, drawn_mm.map(|mm| mm * scale))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneLook {
    Printed,
    /// Near black, with a pale glow down the middle.
    Retail,
}

/// A tile. The truth works out from its position which discs it touches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LaidLane {
    pub centre_mm: [f32; 2],
    pub turn_deg: f32,
    /// 2, 3 or 4.
    pub sectors: u8,
    pub look: LaneLook,
}

impl LaidLane {
    /// Midway between two disc centres.
    pub fn between(from_mm: [f32; 2], to_mm: [f32; 2], sectors: u8, look: LaneLook) -> Self {
        let centre_mm = [0, 1].map(|axis| from_mm[axis].midpoint(to_mm[axis]));
        Self { centre_mm, turn_deg: bearing_deg(from_mm, to_mm), sectors, look }
    }

    /// Touching the disc centred on `from_mm`, and pointing away from it.
    pub fn open(from_mm: [f32; 2], turn_deg: f32, sectors: u8, look: LaneLook, sizes: &PieceSizes) -> Self {
        let reach_mm = (Tile::new(sectors, sizes).length_mm + sizes.disc_diameter_mm) / 2.0;
        Self { centre_mm: offset(from_mm, turn_deg, [reach_mm, 0.0]), turn_deg, sectors, look }
    }

    /// The middle of a Sector, counting from 1 at the `from` end.
    pub fn sector_mm(&self, sector: u8, sizes: &PieceSizes) -> [f32; 2] {
        let along_mm = Tile::new(self.sectors, sizes).along_mm(f32::from(sector) - 0.5);
        offset(self.centre_mm, self.turn_deg, [along_mm, 0.0])
    }
}

/// Something with height, which hides more of the table the more it is seen from the side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub shape: PieceShape,
    pub at_mm: [f32; 2],
    pub turn_deg: f32,
    pub colour: [u8; 3],
}

/// The sizes are plausible, not measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PieceShape {
    Ship(Hull),
    /// A larger Ship on a stand.
    Fleet(Hull),
    ResourceNode,
    ControlNode,
    /// The cardboard token.
    Starbase,
    Cube,
    /// With up to three Assimilation Nodes, and perhaps a Cube on top.
    Spire {
        nodes: u8,
        has_cube: bool,
    },
    Token,
    /// A hand over the position, with the arm reaching in along the piece's direction.
    Arm,
    /// Any upright box, such as a die or a deck.
    Block {
        size_mm: [f32; 3],
    },
}

/// A Faction's kind of Ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hull {
    Saucer,
    Raptor,
    Warbird,
    Dart,
    Hoop,
    Ankh,
}

/// Flat things that are not part of the map. They lie on top of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Clutter {
    /// A white card with lines of text.
    Card { centre_mm: [f32; 2], turn_deg: f32 },
    /// Somebody else's QR code.
    ForeignCode { centre_mm: [f32; 2], turn_deg: f32, text: String, module_mm: f32 },
}

/// The point `by` away from `origin`, on axes turned by `turn_deg`.
pub(super) fn offset(origin: [f32; 2], turn_deg: f32, by: [f32; 2]) -> [f32; 2] {
    (Vec2::from(origin) + Vec2::from_angle(turn_deg.to_radians()).rotate(by.into())).into()
}

pub(super) fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    Vec2::from(a).distance(b.into())
}

pub(super) fn bearing_deg(from: [f32; 2], to: [f32; 2]) -> f32 {
    (Vec2::from(to) - Vec2::from(from)).to_angle().to_degrees()
}
