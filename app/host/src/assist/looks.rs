//! How each Sector looked when its pieces were last confirmed, and whether it still does.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use viewscreen_engine::{Layout, Sector, State};
use viewscreen_markers::vision::Patch;

use super::census::Census;
use super::reading::Reading;
use crate::watch::Sight;

#[derive(Debug)]
pub(super) struct Look {
    at: Sector,
    /// What the players said stood there.
    pub(super) confirmed: Census,
    /// What the camera made of it then.
    read: Option<Census>,
    patch: Patch,
    /// It stays set if the old look comes back, since other pieces can look the same.
    has_changed: AtomicBool,
}

impl Look {
    pub(super) fn take(
        sight: &Sight,
        layout: &Layout,
        at: Sector,
        confirmed: Census,
        reading: Option<&Reading>,
    ) -> Option<Self> {
        let (patch, read) = (sight.patch(layout, at)?, reading.map(|reading| reading.census.clone()));
        Some(Self { at, confirmed, read, patch, has_changed: AtomicBool::new(false) })
    }

    /// Whether the players' word still holds: the record has it, and the camera has noticed nothing new.
    pub(super) fn stands(&self, recorded: &Census, reading: Option<&Reading>) -> bool {
        let is_as_before =
            reading.is_none_or(|now| now.census == self.confirmed || self.refutes(&now.census));
        !self.has_changed() && self.confirmed == *recorded && is_as_before
    }

    /// Whether this is the reading that the players put right.
    pub(super) fn refutes(&self, census: &Census) -> bool {
        self.read.as_ref() == Some(census) && self.confirmed != *census
    }

    pub(super) fn has_changed(&self) -> bool {
        self.has_changed.load(Ordering::Relaxed)
    }

    fn compare(&self, sight: &Sight, layout: &Layout) {
        if sight.patch(layout, self.at).is_none_or(|now| !now.changes_since(&self.patch).is_empty()) {
            self.has_changed.store(true, Ordering::Relaxed);
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Looks {
    by_sector: BTreeMap<Sector, Arc<Look>>,
    compared: Option<Weak<Sight>>,
    comparing: Option<JoinHandle<()>>,
}

impl Looks {
    pub(super) fn get(&self, at: Sector) -> Option<&Look> {
        self.by_sector.get(&at).map(Arc::as_ref)
    }

    pub(super) fn set(&mut self, at: Sector, look: Option<Look>) {
        self.by_sector.remove(&at);
        self.by_sector.extend(look.map(|look| (at, Arc::new(look))));
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(Sector, &Look) -> bool) {
        self.by_sector.retain(|&at, look| keeps(at, look));
    }

    pub(super) fn count_changed(&self) -> usize {
        self.by_sector.values().filter(|look| look.has_changed()).count()
    }

    pub(super) fn is_comparing(&self) -> bool {
        self.comparing.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Starts on a new sight in the background, unless the last is still being compared.
    pub(super) fn compare_soon(&mut self, state: &State, sight: &Arc<Sight>) {
        if !self.is_comparing()
            && let Some(work) = self.comparison(state, sight)
        {
            self.comparing = thread::Builder::new().name("stale sectors".into()).spawn(work).ok();
            self.compared.take_if(|_| self.comparing.is_none());
        }
    }

    pub(super) fn compare_now(&mut self, state: &State, sight: &Arc<Sight>) {
        if self.comparing.take().is_some_and(|thread| thread.join().is_err()) {
            self.compared = None;
        }
        self.comparison(state, sight).into_iter().for_each(|work| work());
    }

    fn comparison(&mut self, state: &State, sight: &Arc<Sight>) -> Option<impl FnOnce() + Send + use<>> {
        if self.compared.replace(Arc::downgrade(sight)).is_some_and(|old| old.as_ptr() == Arc::as_ptr(sight))
        {
            return None;
        }
        let unchanged = self.by_sector.values().filter(|look| !look.has_changed());
        let (looks, sight, layout) =
            (unchanged.cloned().collect::<Vec<_>>(), Arc::clone(sight), state.layout());
        Some(move || looks.iter().for_each(|look| look.compare(&sight, &layout)))
    }
}
