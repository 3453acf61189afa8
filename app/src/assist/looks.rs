//! How each Sector looked when its pieces were last confirmed, and whether it still does.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use viewscreen_engine::{Layout, Sector, State, Value};
use viewscreen_markers::vision::Patch;

use super::Contents;
use super::swatch::Swatch;
use crate::table::Sight;

#[derive(Debug)]
pub(super) struct Look {
    pub(super) contents: Contents,
    pub(super) swatch: Swatch,
    patch: Patch,
    /// It stays set if the old look comes back, since other pieces can look the same.
    has_changed: AtomicBool,
}

impl Look {
    pub(super) fn take(sight: &Sight, layout: &Layout, contents: Contents) -> Option<Self> {
        let (patch, swatch) = (sight.patch(layout, contents.at)?, Swatch::take(sight, layout, contents.at)?);
        Some(Self { contents, swatch, patch, has_changed: AtomicBool::new(false) })
    }

    pub(super) fn has_changed(&self) -> bool {
        self.has_changed.load(Ordering::Relaxed)
    }

    fn compare(&self, sight: &Sight, layout: &Layout) {
        let now: Option<Patch> = sight.patch(layout, self.contents.at);
        if now.is_none_or(|now| !now.changes_since(&self.patch).is_empty())
            || Swatch::take(sight, layout, self.contents.at).is_none_or(|now| now.differs_from(&self.swatch))
        {
            self.has_changed.store(true, Ordering::Relaxed);
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Looks {
    by_sector: BTreeMap<Sector, Arc<Look>>,
    compared: Option<Arc<Sight>>,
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

    /// A Sector's look, unless the record has moved on and the players have pieces to move to match.
    pub(super) fn current(&self, state: &State, at: Sector) -> Option<&Look> {
        self.get(at).filter(|look| look.contents == Contents::of(state, at))
    }

    pub(super) fn changed<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Sector> + 'a {
        let known = state.sectors().filter(|&at| state.is_known(Value::Sector(at)));
        known.filter(|&at| self.get(at).is_some_and(Look::has_changed) && self.current(state, at).is_some())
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
        if self.compared.replace(Arc::clone(sight)).is_some_and(|old| Arc::ptr_eq(&old, sight)) {
            return None;
        }
        let unchanged = self.by_sector.values().filter(|look| !look.has_changed());
        let (looks, sight, layout) =
            (unchanged.cloned().collect::<Vec<_>>(), Arc::clone(sight), state.layout());
        Some(move || looks.iter().for_each(|look| look.compare(&sight, &layout)))
    }
}
