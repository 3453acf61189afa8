//! One step of a turn that the app has played: what the table has to do, and what led to it.

use serde::Serialize;
use viewscreen_engine::{Line, Sector, Side, State};

use super::latest::Journey;
use super::story::StoryPoint;
use crate::assist::{Census, Contents, Item, Keeper};
use crate::deed::CueId;

#[derive(Debug, PartialEq, Serialize)]
pub struct Cue {
    pub id: CueId,
    /// Whose turn it is part of.
    pub by: Side,
    pub round: u16,
    /// The action, or who fights whom.
    pub heading: String,
    /// The computer's reason.
    pub why: Option<String>,
    pub is_battle: bool,
    /// What to do at the table. Only a battle can leave nothing.
    pub tasks: Vec<String>,
    /// The cards, dice and rulings.
    pub points: Vec<StoryPoint>,
    /// What came of the actions since the last cue that left nothing to do.
    pub earlier: Vec<String>,
    /// Everything, reasoning included.
    pub lines: Vec<Line>,
    /// At most one Cube moves. Without a map there are none, and no `places`.
    pub journeys: Vec<Journey>,
    /// Where there is something to do.
    pub places: Vec<Sector>,
    /// The table once it is done, to draw the map from. It holds secrets.
    #[serde(skip)]
    pub position: State,
    /// The pieces whose numbers change. None if any task is beyond a camera.
    #[serde(skip)]
    pub(super) signs: Vec<(Sector, Item)>,
}

impl Cue {
    /// Whether the table looks as it will once this is done. `None` if the camera cannot tell.
    pub(crate) fn is_seen_done(&self, keeper: &Keeper) -> Option<bool> {
        let wanted = |&(at, item): &(Sector, Item)| Census::of(&Contents::of(&self.position, at)).count(item);
        // A piece is far more often missed than imagined.
        let has_arrival =
            self.signs.iter().any(|it| matches!(it.1, Item::Cube | Item::Spire) && wanted(it) > 0);
        let mut is_done = (keeper.is_settled() && !self.signs.is_empty()).then_some(true)?;
        for sign @ &(at, item) in &self.signs {
            let reading = keeper.reading(at)?;
            is_done &= reading.census.count(item) == wanted(sign) && (has_arrival || reading.trust.outline);
        }
        Some(is_done)
    }
}
