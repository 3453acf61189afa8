//! What a view can ask for.

use std::net::IpAddr;
use std::path::PathBuf;

use viewscreen_engine::{Answer, Change, FactionId, PointMm, SystemId};
use viewscreen_host::Deed;
use viewscreen_host::audit::Scope;
use viewscreen_host::card_game::CardDeed;
use viewscreen_host::play::Target;
use viewscreen_host::store::Backup;
use viewscreen_markers::MarkerId;
use viewscreen_markers::print::PrintJob;
use viewscreen_markers::vision::{Portrait, Subject};

use super::{Command, Notice, Sheet, Tab};
use crate::settings::{Lineup, Settings};
use crate::solo::Solo;

pub(crate) enum Intent {
    Deed(Deed),
    /// A deed that the players have been cautioned about.
    Insist(Deed),
    Command(Command),
    Select(Option<Target>),
    ActAs(FactionId),
    /// Asks which lanes this player could lay from this System.
    TryLanes(FactionId, SystemId),
    Tab(Tab),
    Show(Sheet),
    CloseSheet,
    /// Opens the Reference on these words.
    LookUp(String),
    Notify(Notice),
    Prefer(Box<Settings>),
    Start {
        group: Box<Lineup>,
        with_phones: bool,
    },
    StartSolo(Solo),
    Demo,
    Camera(CameraIntent),
    Looks(LooksIntent),
    Phones(PhonesIntent),
    /// A game, a case, a pack or a file of looks.
    Open(PathBuf),
    CardGame(CardIntent),
    /// Copies what is sound of a damaged game to a new file, and opens that.
    Salvage(PathBuf),
    SaveAs(PathBuf),
    History(HistoryIntent),
    AddPack {
        name: String,
        text: String,
    },
    /// Answers the open draw with the card or disc of this name, if there is one by now.
    NameDrawn(String),
    Print(Box<PrintJob>, PathBuf),
}

pub(crate) enum CameraIntent {
    /// With none, the camera of the settings is used.
    UseFiles(Option<PathBuf>),
    Mute,
    LookAgain,
    /// Turns and shifts the millimetres, before a game has any.
    Anchor(Vec<(MarkerId, PointMm)>),
    DemoSwing,
    DemoKnock,
    DemoMove,
    DemoMisplace,
    DemoTurn,
}

pub(crate) enum LooksIntent {
    Teach(Subject, Portrait),
    Rename(Subject, Subject),
    Forget(Subject),
    Export(PathBuf),
}

pub(crate) enum PhonesIntent {
    /// Listens at another of this computer's addresses.
    MoveTo(IpAddr),
    Free(FactionId),
    /// Whether bids are sealed.
    Seal(bool),
    End,
}

pub(crate) enum CardIntent {
    Start(viewscreen_ccg::Setup),
    Deed(CardDeed),
    UseList(PathBuf),
    Export(Scope),
}

pub(crate) enum HistoryIntent {
    Open(HistoryTab),
    Close,
    /// Sets the game aside, and plays on a copy from just after this entry.
    WhatIf(usize),
    EndWhatIf,
    ExportPage(Scope),
    ExportCase(usize),
    Restore {
        backup: Backup,
        original: PathBuf,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum HistoryTab {
    #[default]
    Timeline,
    Photos,
    Ledgers,
    Dice,
    Course,
    Files,
}

impl From<CameraIntent> for Intent {
    fn from(intent: CameraIntent) -> Self {
        Self::Camera(intent)
    }
}

impl From<LooksIntent> for Intent {
    fn from(intent: LooksIntent) -> Self {
        Self::Looks(intent)
    }
}

impl From<PhonesIntent> for Intent {
    fn from(intent: PhonesIntent) -> Self {
        Self::Phones(intent)
    }
}

impl From<CardIntent> for Intent {
    fn from(intent: CardIntent) -> Self {
        Self::CardGame(intent)
    }
}

impl From<CardDeed> for Intent {
    fn from(deed: CardDeed) -> Self {
        CardIntent::Deed(deed).into()
    }
}

impl From<HistoryIntent> for Intent {
    fn from(intent: HistoryIntent) -> Self {
        Self::History(intent)
    }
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
