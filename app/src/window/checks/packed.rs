//! The screen of a game that is packed away: its bags, then the guide to laying it out again.

use egui::{Rect, Ui, vec2};
use viewscreen_engine::State;
use viewscreen_host::Deed;
use viewscreen_host::assist::{Guide, PackingList, Survey, bags};
use viewscreen_host::watch::Watcher;

use super::check::is_accept_keyed;
use super::ghosts::Live;
use super::packing;
use crate::window::client::{Client, Command, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};
use crate::window::map::{self, Overlay, Ring};

const BAR_HEIGHT: f32 = 52.0;

pub(crate) struct Packed {
    bags: Vec<PackingList>,
    guide: Guide,
    /// How many discs the players have pressed their way past. None until they begin.
    passed: Option<usize>,
    live: Live,
}

impl Packed {
    pub(crate) fn of(client: &Client) -> Self {
        Self {
            bags: bags(client.state()),
            guide: Guide::of(client.state()),
            passed: None,
            live: Live::default(),
        }
    }

    /// The next disc that the camera has not read and the players have not passed.
    fn next(&self, survey: Option<&Survey>) -> Option<usize> {
        let is_due =
            |index: &usize| survey.is_none_or(|it| it.unread.contains(&self.guide.layings[*index].system));
        (self.passed?..self.guide.layings.len()).find(is_due)
    }

    fn steps(&mut self, ui: &mut Ui, state: &State, survey: Option<&Survey>, out: &mut Outbox) {
        let next = self.next(survey);
        match next.and_then(|index| Some((index, self.guide.layings.get(index)?))) {
            Some((index, laying)) => {
                widgets::hint(ui, &format!("Disc {} of {}", index + 1, self.guide.layings.len()));
                widgets::title(ui, &laying.instruction(), 26.0, theme::TEXT);
                widgets::text(ui, "Any place will do, as long as the same lanes join the same discs.");
                let label = if survey.is_some() { "It is laid, but not read" } else { "Next disc" };
                if Pill::new(label).icon(Icon::Next).wide().height(44.0).pressed(ui) || is_accept_keyed(ui) {
                    self.passed = Some(index + 1);
                    ui.request_repaint();
                }
            }
            None => drop(widgets::title(ui, "Every disc is laid.", 26.0, theme::TEXT)),
        }
        let faults = survey.map_or(&[][..], |it| &it.faults);
        faults
            .iter()
            .for_each(|fault| drop(widgets::card(ui, theme::BAD, |ui| widgets::text(ui, &fault.text))));
        for &lane in survey.into_iter().flat_map(|it| &it.unseen_lanes) {
            widgets::coloured(
                ui,
                &format!("The camera does not see {}. Lay it, or check it by eye.", state.lane_name(lane)),
                theme::AMBER,
            );
        }
        let finish = match next.is_none() && faults.is_empty() {
            true => Pill::new("Go on to the pieces").icon(Icon::Tick).primary().height(48.0),
            false => Pill::new("The map is right as it lies"),
        };
        if finish.wide().pressed(ui) {
            out.push(Deed::Unpack(survey.map(Survey::changes).unwrap_or_default()));
        }
    }

    /// Gives the rectangle for notices.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        client: &mut Client,
        watcher: Option<&Watcher>,
        out: &mut Outbox,
    ) -> Rect {
        let Client { host, now, ui_state, .. } = client;
        let (state, whole) = (host.game().state(), ui.max_rect());
        let body = whole.with_min_y(whole.top() + BAR_HEIGHT + 8.0);
        widgets::region(ui, "bar", whole.with_max_y(whole.top() + BAR_HEIGHT), |ui| {
            bar(ui, state, self, out)
        });
        if self.passed.is_none() {
            widgets::region(ui, "bags", body, |ui| {
                widgets::scroll(ui, "bags", |ui| packing::lists(ui, state, &self.bags))
            });
            return body;
        }
        let survey = self.live.follow(ui, state, &self.guide, watcher);
        let column = body.with_min_x(body.right() - (body.width() * 0.3).clamp(280.0, 440.0));
        let picture = body.with_max_x(column.left() - 8.0);
        ui.painter().rect_filled(column, theme::ROUND, theme::PANEL);
        widgets::region(ui, "steps", column.shrink2(vec2(12.0, 10.0)), |ui| {
            widgets::scroll(ui, "steps", |ui| self.steps(ui, state, survey.as_deref(), out));
        });
        let next = self.next(survey.as_deref()).and_then(|index| self.guide.layings.get(index));
        if !self.live.paint(ui, picture, next) {
            let marks = next.map(|it| Ring::plain(it.system.into(), theme::AMBER)).into_iter().collect();
            let overlay = Overlay { marks, ..Overlay::default() };
            widgets::region(ui, "map", picture, |ui| {
                map::show(ui, state, &now.scene, &mut ui_state.map, &overlay)
            });
        }
        picture
    }
}

fn bar(ui: &mut Ui, state: &State, packed: &mut Packed, out: &mut Outbox) {
    let title = match packed.passed {
        None => format!("Packed away in round {}", state.round()),
        Some(_) => "Laying out again".to_owned(),
    };
    let buttons = |ui: &mut Ui| {
        Command::Menu.button(ui, Command::Menu.round(), out);
        Command::Camera.button(ui, Command::Camera.round(), out);
        let pill = match packed.passed {
            None => Pill::new("Lay out again").icon(Icon::Next).primary().height(44.0),
            Some(_) => Pill::new("Back to the bags").icon(Icon::Back),
        };
        if pill.pressed(ui) {
            packed.passed = packed.passed.xor(Some(0));
            ui.request_repaint();
        }
    };
    widgets::split(ui, |ui| widgets::title(ui, &title, 32.0, theme::AMBER), buttons);
}
