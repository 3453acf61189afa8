//! Taking up a map in mid-game, or giving one up.

use egui::Ui;
use viewscreen_host::Deed;

use crate::window::client::{Command, Intent, Outbox, Page, SheetContext, Tab};
use crate::window::look::{Icon, Pill, widgets};

pub(super) struct MapKeeping;

impl Page for MapKeeping {
    fn title(&self, _: SheetContext<'_>) -> String {
        "The map".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, context: SheetContext<'_>, out: &mut Outbox) {
        let Some(client) = context.client else { return };
        let option = |label, detail, icon| Pill::new(label).detail(detail).icon(icon).wide().height(48.0);
        if !client.state().has_map() {
            widgets::text(
                ui,
                "With a map, the app works out income and the Cubes' moves, and judges any order.",
            );
            if option("From a camera or a photo", "It reads the discs, lanes and pieces.", Icon::Camera)
                .pressed(ui)
            {
                out.extend([Intent::CloseSheet, Deed::KeepMap(true).into(), Command::Camera.into()]);
            }
            if option("Type it", "You enter each disc and lane, and keep them up to date.", Icon::Hand)
                .pressed(ui)
            {
                out.extend([Intent::CloseSheet, Deed::KeepMap(true).into(), Intent::Tab(Tab::FreeHand)]);
            }
            return;
        }
        let mut config = client.state().config().clone();
        config.mapless = true;
        if config.has_map() {
            widgets::text(ui, "Referee play and a Dominion War cannot do without their map.");
        } else if option(
            "Play on with no map",
            "The Node counts, Cubes and Borg Worlds are kept.",
            Icon::Next,
        )
        .pressed(ui)
        {
            out.extend([Intent::CloseSheet, Deed::KeepMap(false).into(), Intent::Tab(Tab::Play)]);
        }
    }
}
