//! What a ruling rests on, drawn on the picture.

use std::collections::BTreeSet;

use egui::{Sense, Stroke, Ui};
use viewscreen_engine::{Action, Order, Sector};
use viewscreen_host::assist::{self, Census, Contents, Item};

use super::photo::CloseUp;
use crate::window::client::Client;
use crate::window::look::theme;

const PHOTO_PX: usize = 900;

pub(crate) struct Evidence {
    photo: CloseUp,
    sectors: Vec<Sector>,
    /// Which pieces the ruling goes by.
    shows: fn(Item) -> bool,
    /// Whether it goes by whose Ships are where, and by no number.
    is_outline: bool,
}

impl Evidence {
    /// `None` if there are no Sectors, or no picture of them.
    pub(super) fn of(ui: &Ui, client: &Client, order: &Order, sectors: &BTreeSet<Sector>) -> Option<Self> {
        let sectors = Vec::from_iter(sectors.iter().copied());
        let shows: fn(Item) -> bool = match order.action {
            Action::BorgBuild(_) => {
                |item| item.occupant().is_some() || matches!(item, Item::Cube | Item::Spire)
            }
            Action::Recharge(_) => |item| matches!(item, Item::ControlNode(_) | Item::Node(_) | Item::Spire),
            _ => |_| true,
        };
        let photo =
            CloseUp::of(ui, client.host.assist().sight()?, &client.now.scene.layout, &sectors, PHOTO_PX)?;
        Some(Self { photo, sectors, shows, is_outline: matches!(order.action, Action::BorgBuild(_)) })
    }

    /// For the judge's word on an order, if that rests on pieces that the camera reads.
    pub(crate) fn of_verdict(ui: &Ui, client: &Client, order: &Order) -> Option<Self> {
        Self::of(
            ui,
            client,
            order,
            &assist::verdict_rests_on(client.game(), order, client.host.assist().keeper()),
        )
    }

    /// The Sectors in `asked` have cards beside it. Gives the Sector that was pressed.
    pub(crate) fn show(&self, ui: &mut Ui, client: &Client, side: f32, asked: &[Contents]) -> Option<Sector> {
        let (state, scene) = (client.state(), &client.now.scene);
        let print = self.photo.show(ui, side, "What the ruling rests on", Sense::CLICK);
        for &at in &self.sectors {
            if asked.iter().any(|contents| contents.at == at) {
                print.ring(&scene.layout, at, Stroke::new(2.5, theme::AMBER));
            } else if !self.is_outline {
                print.ring(&scene.layout, at, Stroke::new(1.0, theme::GOOD));
            }
            print.ring_pieces(state, client.host.assist().keeper(), &Contents::of(state, at), self.shows);
        }
        for &at in &self.sectors {
            print.caption(state, &scene.layout, at, self.shows, self.is_outline);
        }
        let pointed = print.response.hover_pos().and_then(|at| scene.sector_near(print.mm(at)))?;
        print.ring(&scene.layout, pointed, Stroke::new(1.5, theme::TEXT));
        let pieces = Census::of(&Contents::of(state, pointed)).summary(state);
        let response =
            print.response.on_hover_text_at_pointer(format!("{}: {pieces}", state.sector_name(pointed)));
        response.clicked().then_some(pointed)
    }
}
