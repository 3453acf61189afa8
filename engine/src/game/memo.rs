//! Marks as the players read and correct them.

use crate::chapters::economy;
use crate::state::{Change, Mark, State, Until};
use crate::vocabulary::{FactionId, Side, SystemId};

/// A token, or something that the app remembers, such as an ability used this turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memo {
    pub owner: Side,
    /// What it is, such as `Andorian token`.
    pub kind: String,
    /// The kind, with the card, System or Rival that it is about.
    pub label: String,
    pub count: u16,
    mark: Mark,
    until: Until,
}

impl Memo {
    pub fn correction(&self, count: u16) -> Change {
        Change::Marked { mark: self.mark, count, until: self.until }
    }
}

impl State {
    /// What is remembered of a side, and at nought whose Ships it could hold.
    pub fn memos_of(&self, side: Side) -> Vec<Memo> {
        let mut marks: Vec<Mark> = self.marks.keys().copied().filter(|mark| mark.owner == side).collect();
        marks.extend(side.player().into_iter().flat_map(|it| economy::origin_marks(self, it)));
        marks.sort();
        marks.dedup();
        marks.into_iter().map(|mark| self.memo(mark)).collect()
    }

    /// The players' own tokens that lie on a System.
    pub fn tokens_on(&self, system: SystemId) -> impl Iterator<Item = Memo> {
        let here = self.marks.keys().filter(move |mark| mark.system == Some(system) && mark.is_token());
        here.map(|&mark| self.memo(mark))
    }

    /// A player's tokens on a System, at nought or not, if their Faction has any.
    pub fn token_place(&self, owner: FactionId, system: SystemId) -> Option<Memo> {
        economy::token_for(self, owner, system).map(|mark| self.memo(mark))
    }

    fn memo(&self, mark: Mark) -> Memo {
        let (count, until) = self.marks.get(&mark).copied().unwrap_or((0, Until::Removed));
        let mut letters = mark.name.as_str().chars().map(|it| if it == '-' { ' ' } else { it });
        let kind: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let about = [
            mark.card.map(|card| format!(": {}", self.card_name(card))),
            mark.system.map(|system| format!(" at {system}")),
            mark.rival.map(|rival| format!(" ({})", self.side_name(rival))),
        ];
        let label: String = std::iter::once(kind.clone()).chain(about.into_iter().flatten()).collect();
        Memo { owner: mark.owner, kind, label, count, mark, until }
    }
}
