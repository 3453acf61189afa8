//! One moment of the game, copied from the host so that phones can be drawn for without holding it up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use viewscreen_engine::{Catalogue, FactionId, Game};
use viewscreen_host::assist::Check;
use viewscreen_host::{Deed, Host, Revision, View, Viewer};
use viewscreen_search::Reference;

use crate::camera::{Reading, Shot};

pub(crate) struct Scene {
    /// Judging an order notes in the position what it read, so only one thread at a time may do it.
    game: Mutex<Game>,
    pub(crate) outline: Outline,
    pub(crate) public: View,
    /// For the seats that are taken.
    pub(crate) seats: BTreeMap<FactionId, View>,
    /// The open question, if it is a check of the table.
    pub(crate) check: Option<Check>,
    catalogue: Arc<Catalogue>,
    /// Made for the first question, and handed on to later scenes with the same cards.
    reference: Arc<OnceLock<Reference>>,
}

/// What a new scene is made for when it changes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outline {
    pub(crate) revision: Revision,
    pub(crate) guest_changes: u64,
    /// What the players should be told about the game's file.
    pub(crate) file_notice: Option<String>,
    pub(crate) camera: Option<(Shot, Option<Reading>)>,
    pub(crate) table_notices: Vec<TableNotice>,
}

/// What the camera has to say, and the button with which a seat may accept it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TableNotice {
    pub(crate) text: String,
    pub(crate) remedy: Option<&'static str>,
}

/// What a lock guards here stays whole even if a thread panics with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Outline {
    pub(crate) fn of(host: &Host, guest_changes: u64, camera: Option<(Shot, Option<Reading>)>) -> Self {
        let any_seat = Viewer::Seat(host.game().state().acting_player());
        let table_notices = host.table_notices().map(|it| TableNotice {
            text: it.text.clone(),
            remedy: it.remedy().filter(|_| host.allows(any_seat, &Deed::AcceptNotice(it.text.clone()))),
        });
        Self {
            revision: host.revision(),
            guest_changes,
            file_notice: host.session().notice(),
            camera,
            table_notices: table_notices.collect(),
        }
    }
}

impl Scene {
    pub(crate) fn of(
        host: &Host,
        seats: &BTreeSet<FactionId>,
        outline: Outline,
        last: Option<&Self>,
    ) -> Self {
        let catalogue = Arc::clone(host.game().state().catalogue());
        let alike = last.filter(|it| Arc::ptr_eq(&it.catalogue, &catalogue));
        Self {
            reference: alike.map(|it| Arc::clone(&it.reference)).unwrap_or_default(),
            catalogue,
            game: Mutex::new(host.game().clone()),
            outline,
            public: host.view(Viewer::Spectator),
            seats: seats.iter().map(|&seat| (seat, host.view(Viewer::Seat(seat)))).collect(),
            check: host.check(None),
        }
    }

    pub(crate) fn reference(&self) -> &Reference {
        self.reference.get_or_init(|| Reference::new(&self.catalogue))
    }

    pub(crate) fn game(&self) -> MutexGuard<'_, Game> {
        lock(&self.game)
    }
}
