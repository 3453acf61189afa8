//! The map of a past position.

use egui::{Rect, Ui};
use viewscreen_engine::{Sector, State};

use crate::window::look::{theme, widgets};
use crate::window::map::{self, Gesture, MapScene, MapView, Overlay, Ring};

pub(super) struct Board {
    pub(super) state: State,
    scene: MapScene,
}

impl Board {
    pub(super) fn of(state: State) -> Self {
        Self { scene: MapScene::of(&state), state }
    }

    /// Rings the `marked` Sectors, and gives the one that was pressed.
    pub(super) fn show(
        &self,
        ui: &mut Ui,
        rect: Rect,
        view: &mut MapView,
        marked: impl IntoIterator<Item = Sector>,
    ) -> Option<Sector> {
        let marks = marked.into_iter().map(|at| Ring::plain(at, theme::AMBER)).collect();
        let overlay = Overlay { marks, ..Overlay::default() };
        match widgets::region(ui, "board", rect, |ui| map::show(ui, &self.state, &self.scene, view, &overlay))
            .gesture
        {
            Some(Gesture::Pressed(target)) => Some(target.at()),
            _ => None,
        }
    }
}
