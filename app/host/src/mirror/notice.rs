//! What the camera has to tell the players.

use viewscreen_engine::{Change, Piece, Rule};
use viewscreen_markers::MarkerId;

use super::seen::Spot;

/// It stands for as long as the table gives cause for it, and never holds up play.
#[derive(Clone, Debug, PartialEq)]
pub struct TableNotice {
    pub kind: NoticeKind,
    pub rule: Option<Rule>,
    pub text: String,
    pub(super) spots: Vec<Spot>,
    pub(super) gone: Option<Piece>,
    /// What accepting it does. A warning with none is about a piece that would answer the open question.
    pub(super) changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeKind {
    /// A piece breaks a rule. The players put it back, or overrule.
    Warning,
    /// Worth a look, with nothing to decide.
    Caution,
    /// Pieces that no entry accounts for.
    Unexplained,
    /// One of the game's pieces has left the table.
    Missing,
    /// A marker that needs a name.
    Unknown(MarkerId),
    /// The game's Fixed Systems cannot be found on the table.
    Adrift,
    /// The discs and lanes in view are not this game's.
    OtherTable,
}

impl TableNotice {
    pub(super) fn new(kind: NoticeKind, text: impl Into<String>, spots: Vec<Spot>) -> Self {
        Self { kind, rule: None, text: text.into(), spots, gone: None, changes: Vec::new() }
    }

    pub(super) fn doing(self, changes: Vec<Change>) -> Self {
        Self { changes, ..self }
    }

    /// The label of the button that accepts it, if there is anything to accept.
    pub fn remedy(&self) -> Option<&'static str> {
        match self.kind {
            NoticeKind::Warning => Some("Overrule"),
            NoticeKind::Unexplained => Some("Add to the map"),
            NoticeKind::Missing => Some("Take it off the map"),
            NoticeKind::Adrift | NoticeKind::OtherTable => Some("Follow the table"),
            NoticeKind::Caution | NoticeKind::Unknown(_) => None,
        }
    }

    pub fn can_be_muted(&self) -> bool {
        !matches!(self.kind, NoticeKind::Unknown(_) | NoticeKind::Adrift | NoticeKind::OtherTable)
    }
}
