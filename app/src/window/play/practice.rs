//! Battles away from any game: the calculator, then the fight, then how it ended.

use egui::{Align2, Rect, Ui, vec2};
use viewscreen_host::Deed;
use viewscreen_host::play::NextStep;

use super::{BAR_HEIGHT, GUTTER, Playing, console_width, no_map, record, side_panel};
use crate::settings::Settings;
use crate::window::client::{Client, Command, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::sheets::BattlePage;

const FOOT_HEIGHT: f32 = 52.0;

pub(crate) struct Practice {
    page: BattlePage,
    /// The number of entries when the calculator was last gone back to.
    read_up_to: usize,
}

impl Practice {
    pub(crate) fn of(client: &Client) -> Self {
        Self { page: BattlePage::of(client), read_up_to: client.game().entries().len() }
    }

    /// Gives the rectangle for notices.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        client: &mut Client,
        settings: &Settings,
        has_keys: bool,
        out: &mut Outbox,
    ) -> Rect {
        let whole = ui.max_rect();
        let bar = whole.with_max_y(whole.top() + BAR_HEIGHT);
        widgets::region(ui, "bar", bar, |ui| top_bar(ui, client, out));
        let rect = whole.with_min_y(bar.bottom() + GUTTER);
        if client.game().waiting().is_some() {
            let steps = client.now.position.steps.ranked(false).map(Option::<&NextStep>::cloned);
            let (playing, ui_state) = Playing::of(client, settings, None, has_keys, false);
            return no_map::show(ui, (rect, console_width(whole.width())), playing, ui_state, &steps, out);
        }
        let (body, foot) = rect.split_top_bottom_at_y(rect.bottom() - FOOT_HEIGHT);
        let (body, entries) = (body.with_max_y(body.bottom() - GUTTER), client.game().entries().len());
        if entries == self.read_up_to || client.game().next_undo().is_none() {
            side_panel::pane(ui, "sides", body, |ui| {
                widgets::scroll(ui, "sides", |ui| self.page.form(ui, client))
            });
        } else {
            let playing = Playing::of(client, settings, None, has_keys, false).0;
            side_panel::pane(ui, "result", body, |ui| _ = record::latest(ui, playing, out));
            let back = Pill::new("Another battle").icon(Icon::Weapons).primary().height(44.0);
            if widgets::region(ui, "again", foot, |ui| back.pressed(ui)) {
                self.read_up_to = entries;
                ui.request_repaint();
            }
            return body;
        }
        let order = widgets::region(ui, "roll", foot, |ui| {
            widgets::row(ui, |ui| self.page.roll(ui, client, has_keys))
        });
        out.extend(order.map(Deed::Play));
        body
    }
}

fn top_bar(ui: &mut Ui, client: &Client, out: &mut Outbox) {
    let bar = ui.max_rect();
    let elbow = bar.with_max_x(bar.left() + (bar.width() * 0.4).min(264.0));
    widgets::paint_elbow(ui, elbow, theme::AMBER);
    let corner = elbow.right_center() - vec2(12.0, 1.0);
    ui.painter().text(corner, Align2::RIGHT_CENTER, "BATTLE", theme::display(30.0), theme::GROUND);
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        Command::Home.button(ui, Pill::new("Leave").icon(Icon::Back), out);
        Command::Undo.button(ui, Command::Undo.round().enabled(client.game().next_undo().is_some()), out);
        Command::Search.button(ui, Command::Search.round(), out);
    });
}
