//! A rendered table, and the real tracker looking at it.

use std::sync::Arc;
use std::time::Duration;

use viewscreen_engine::{Layout, PointMm, State};
use viewscreen_markers::render::{self, Camera, DiscLook, LaneLook, render};
use viewscreen_markers::{MarkerId, PieceSizes};

use crate::assist::Contents;
use crate::demo::{self, scenery};
use crate::watch::{Follower, Sight};

/// Half of all pieces are set down with no thought for the marker.
const CARE: f64 = 0.5;

pub(super) struct Studio {
    camera: Camera,
    follower: Follower,
    now: Duration,
    /// On dark, coloured discs, in place of printed faces.
    pub(super) has_stickers: bool,
    pub(super) has_retail_lanes: bool,
}

impl Studio {
    pub(super) fn with(camera: Camera) -> Self {
        Self {
            camera,
            follower: Follower::new(PieceSizes::default()),
            now: Duration::ZERO,
            has_stickers: false,
            has_retail_lanes: false,
        }
    }

    pub(super) fn anchor(&mut self, known: &[(MarkerId, PointMm)]) {
        self.follower.anchor(known);
    }

    pub(super) fn anchor_to(&mut self, state: &State) {
        let known: Vec<_> =
            state.systems().filter_map(|it| Some((MarkerId(it.disc.marker?), it.mm?))).collect();
        self.anchor(&known);
    }

    /// The table once the tracker has come to rest on it. Each picture has fresh noise.
    pub(super) fn look(&mut self, table: &render::Layout) -> Arc<Sight> {
        self.camera.seed += 1;
        let mut table = table.clone();
        if self.has_stickers {
            table.discs.iter_mut().for_each(|disc| disc.look = DiscLook::Sticker);
        }
        if self.has_retail_lanes {
            table.lanes.iter_mut().for_each(|lane| lane.look = LaneLook::Retail);
        }
        let picture = render(&table, &self.camera).unwrap().picture;
        for frame in 0.. {
            self.now += Duration::from_millis(500);
            let sight = self.follower.see(picture.clone(), self.now);
            if frame == 12 || (frame >= 3 && sight.is_settled) {
                return Arc::new(sight);
            }
        }
        unreachable!()
    }
}

pub(super) fn bare(layout: &Layout) -> render::Layout {
    scenery(&State::default(), layout)
}

pub(super) fn dressed(state: &State) -> render::Layout {
    demo::dressed(state, &state.layout(), state.sectors().map(|at| Contents::of(state, at)), CARE)
}
