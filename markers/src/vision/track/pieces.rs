//! The pieces believed to be on the table. Each window is looked at again once it has changed and come to rest.

use std::time::Duration;

use glam::Vec2;

use super::frame::{GLANCE, Moment};
use crate::vision::Table;
use crate::vision::pieces::{Look, Window, is_obstructed, take_census, windows};

/// Tall pieces lean out of their Sector.
const LEAN_MM: f32 = 12.0;

#[derive(Default)]
pub(super) struct Pieces {
    looks: Vec<(Look, Duration)>,
}

impl Pieces {
    /// Fills in the pieces of a table that has its discs and lanes. `fresh` are looks already taken at this frame.
    pub(super) fn observe(&mut self, frame: &Moment, mut fresh: Vec<Look>, table: &mut Table) {
        let scene = &frame.scene;
        let changed_at = |centre: Vec2, reach_mm: f32| frame.last_change(centre, centre, reach_mm + LEAN_MM);
        let is_at_rest = |centre: Vec2, reach_mm: f32| frame.has_lasted(changed_at(centre, reach_mm), GLANCE);
        let is_still = |window: &Window| is_at_rest(window.centre, window.reach_mm);
        let mut wanted = windows(scene, table);
        wanted.retain(|window| is_still(window) && !is_obstructed(scene, window.centre));
        // What a hand hides is still there.
        self.looks.retain(|(look @ Look { window, .. }, at)| {
            let is_current = *at >= changed_at(window.centre, window.reach_mm) + GLANCE;
            !is_still(window)
                || look.is_hidden(scene)
                || (is_current && wanted.iter().any(|other| other.is_like(window)))
        });
        for window in wanted {
            if !self.looks.iter().any(|(look, _)| look.window.is_like(&window)) {
                let taken = fresh.extract_if(.., |look| look.window.is_like(&window)).next();
                self.looks.push((taken.unwrap_or_else(|| window.look(scene)), frame.now));
            }
        }
        // A Sector waits for every window that may reach into it.
        let is_read = |centre: Vec2, reach_mm: f32| is_at_rest(centre, reach_mm.max(45.0) + 5.0);
        take_census(scene, self.looks.iter().map(|(look, _)| look), is_read, table);
    }
}
