//! Where the pieces lie on the table, and where more would fit.

pub(super) mod access;
mod arrange;
pub(super) mod clash;
pub(super) mod layout;
pub(super) mod placement;
pub(super) mod swing;

use super::State;
use crate::vocabulary::{PointMm, SystemId};

impl State {
    pub fn system_mm(&self, system: SystemId) -> Option<PointMm> {
        self.systems.get(&system)?.mm
    }

    /// Whether every System has a position. Otherwise room and crossings are not judged.
    pub fn has_geometry(&self) -> bool {
        self.systems().all(|system| system.mm.is_some())
    }
}
