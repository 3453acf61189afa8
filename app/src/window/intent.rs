//! What a view can ask for.

use std::path::PathBuf;

use viewscreen_engine::{Answer, Change, FactionId, Order, SystemId};
use viewscreen_markers::print::PrintJob;

use super::command::Command;
use super::map::Target;
use super::notices::Notice;
use super::sheets::Sheet;
use super::table::Tab;
use crate::settings::{Group, Settings};

/// Something that goes on the game's record.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Play(Order),
    /// With the table's note.
    Overrule(Order, String),
    Answer(Answer),
    /// Has the app roll or draw what was left to the table.
    LeaveToChance,
    /// Takes every default until the Combat under way is over.
    FightToTheEnd,
    /// Takes every step of the Borg turn that needs no decision.
    RunBorgTurn,
    RollTray(u16),
    Correct(Vec<Change>),
    Abandon,
    Undo,
    Redo,
    /// To just after this entry, counted from 0.
    Rewind(usize),
    Remark(Option<usize>, String),
}

pub(crate) enum Intent {
    Deed(Deed),
    Command(Command),
    Select(Option<Target>),
    ActAs(FactionId),
    /// Asks which lanes this player could lay from this System.
    TryLanes(FactionId, SystemId),
    Tab(Tab),
    Show(Sheet),
    CloseSheet,
    Notify(Notice),
    Prefer(Box<Settings>),
    Start(Box<Group>),
    Demo,
    Camera(super::camera::CameraIntent),
    /// A game, a case or a pack.
    Open(PathBuf),
    /// Copies what is sound of a damaged game to a new file, and opens that.
    Salvage(PathBuf),
    SaveAs(PathBuf),
    Assist(super::assist::Request),
    Audit(super::audit::Request),
    AddPack {
        name: String,
        text: String,
    },
    /// Answers the open draw with the card or disc of this name, if there is one by now.
    NameDrawn(String),
    Print(Box<PrintJob>, PathBuf),
}

impl From<Deed> for Intent {
    fn from(deed: Deed) -> Self {
        Self::Deed(deed)
    }
}

impl From<Command> for Intent {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Sheet> for Intent {
    fn from(sheet: Sheet) -> Self {
        Self::Show(sheet)
    }
}

impl From<Notice> for Intent {
    fn from(notice: Notice) -> Self {
        Self::Notify(notice)
    }
}

impl From<Answer> for Intent {
    fn from(answer: Answer) -> Self {
        Deed::Answer(answer).into()
    }
}

/// A correction.
impl From<Change> for Intent {
    fn from(change: Change) -> Self {
        Deed::Correct(vec![change]).into()
    }
}

/// The intents of one frame, in order.
#[derive(Default)]
pub(crate) struct Outbox(Vec<Intent>);

impl Outbox {
    pub(crate) fn push(&mut self, intent: impl Into<Intent>) {
        self.0.push(intent.into());
    }

    pub(crate) fn extend(&mut self, intents: impl IntoIterator<Item = impl Into<Intent>>) {
        self.0.extend(intents.into_iter().map(Into::into));
    }
}

impl IntoIterator for Outbox {
    type Item = Intent;
    type IntoIter = std::vec::IntoIter<Intent>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
