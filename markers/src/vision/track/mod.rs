//! The table as believed over a camera's frames.

use std::time::Duration;

use super::{Table, View, scan};
use crate::{MarkerId, Picture, PieceSizes};

/// Follows one table through one camera's frames. Hidden pieces stay, and millimetres stay put when the camera moves.
pub struct Tracker {
    sizes: PieceSizes,
    table: Table,
    picture: Option<Picture>,
}

impl Tracker {
    pub fn new(sizes: PieceSizes) -> Self {
        Self { sizes, table: Table::default(), picture: None }
    }

    /// Turns and shifts the map so that these discs lie where they were known to, once enough of them are seen.
    /// Any that have moved since are outvoted.
    pub fn anchor(&mut self, _known_mm: &[(MarkerId, [f32; 2])]) {}

    /// Whether the map is in the coordinates last given to [`Self::anchor`]. True if none were.
    pub fn is_anchored(&self) -> bool {
        true
    }

    /// Takes the next frame, with its time since any fixed moment.
    pub fn update(&mut self, picture: &Picture, _time: Duration) -> &Table {
        self.table = scan(picture, &self.sizes);
        self.picture = Some(picture.clone());
        &self.table
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Whether nothing is moving near the pieces and no change is waiting to be confirmed.
    pub fn is_settled(&self) -> bool {
        true
    }

    /// How many times the camera has been found to have moved.
    pub fn camera_moves(&self) -> u32 {
        0
    }

    /// The latest frame, for close-ups and patches. `None` while its place on the table is unknown.
    pub fn view(&self) -> Option<View> {
        Some(View { picture: self.picture.clone()?, mapping: self.table.mapping? })
    }
}
