//! The plastic on the table, as read.

use serde::{Deserialize, Serialize};

use crate::MarkerId;

/// A Sector is sure from this confidence up. `docs/benchmarks.md` gives how often that is right.
const SURE: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub kind: PieceKind,
    /// The nearest plain name. A Starbase token shows no owner, so its colour means nothing.
    pub colour: Colour,
    /// Its plastic or paint as it would look in white light, in sRGB. This tells apart two sets with one name.
    pub shade: [u8; 3],
    /// For a Starbase or a piece at Warp, the Sector that it stands beside.
    pub place: Place,
    /// A Ship or Fleet that stands beside the map (8.2).
    pub is_at_warp: bool,
    /// Where it stands, which is not where its top appears.
    pub mm: [f32; 2],
    pub pixel: [f32; 2],
    /// That there is a piece of this kind and colour here, up to 1.
    pub confidence: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PieceKind {
    Ship,
    Fleet,
    Cube,
    /// With whatever Assimilation Nodes and Cube it holds.
    Spire,
    Starbase,
    #[serde(rename = "control")]
    ControlNode,
    /// Red for Production, blue for Research and yellow for Culture.
    #[serde(rename = "node")]
    ResourceNode,
}

impl PieceKind {
    /// In the order of the network's outputs.
    pub(super) const ALL: [Self; 7] = [
        Self::Ship,
        Self::Fleet,
        Self::Cube,
        Self::Spire,
        Self::Starbase,
        Self::ControlNode,
        Self::ResourceNode,
    ];

    /// Whether it can Occupy a Sector.
    pub(super) fn moves(self) -> bool {
        matches!(self, Self::Ship | Self::Fleet | Self::Cube)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// Pale grey too, as the Federation's plastic is.
    White,
    Black,
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    Teal,
    Brown,
    Lime,
    Grey,
    Pink,
}

impl Colour {
    /// In the order of the network's outputs.
    pub(super) const ALL: [Self; 13] = {
        use Colour::*;
        [White, Black, Red, Orange, Yellow, Green, Blue, Purple, Teal, Brown, Lime, Grey, Pink]
    };
}

/// A Sector, in the terms of the [`crate::vision::Table`] that names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Disc(MarkerId),
    /// `a` is the lower id, and Sector 1 is next to it.
    Lane {
        a: MarkerId,
        b: MarkerId,
        sector: u8,
    },
    /// `lane` is an index into the table's open lanes, and Sector 1 is next to its disc.
    OpenLane {
        lane: usize,
        sector: u8,
    },
}

/// How far the pieces given for one Sector, or the lack of any, can be relied on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Certainty {
    pub place: Place,
    /// That every piece in it is given, with its kind and colour, and no other. 0 if it is covered or out of view.
    pub exact: f32,
    /// The same for just the colours that have a Ship, Fleet or Cube in it. Never less than `exact`.
    pub occupants: f32,
}

impl Certainty {
    pub fn is_sure(&self) -> bool {
        self.exact >= SURE
    }

    pub fn is_sure_of_occupants(&self) -> bool {
        self.occupants >= SURE
    }
}
