//! A queue of notices over the map, each with its own buttons.

use std::time::Duration;

use egui::{Align2, Area, Color32, Id, Order, Rect, Stroke, Ui, vec2};

use super::{Intent, Outbox};
use crate::window::look::{Icon, Pill, theme, widgets};

const MOST_SHOWN: usize = 3;
const NEWS_SECONDS: f64 = 6.0;
/// Left clear for the buttons at the foot of a sheet.
const SHEET_FOOT: f32 = 80.0;

pub(crate) struct Notice {
    /// A notice replaces any other with its key.
    key: String,
    text: String,
    colour: Color32,
    buttons: Vec<(String, Intent)>,
    /// Whether it goes away by itself.
    is_passing: bool,
    first_shown: Option<f64>,
}

impl Notice {
    /// Good news, which goes away by itself.
    pub(crate) fn news(text: impl Into<String>) -> Self {
        Self { is_passing: true, colour: theme::GOOD, ..Self::problem(text) }
    }

    /// Something for the players to decide.
    pub(crate) fn query(text: impl Into<String>) -> Self {
        Self { colour: theme::AMBER, ..Self::problem(text) }
    }

    /// Something that players may like to know, and can ignore.
    pub(crate) fn quiet(text: impl Into<String>) -> Self {
        Self { colour: theme::SKY, ..Self::problem(text) }
    }

    pub(crate) fn problem(text: impl Into<String>) -> Self {
        let text: String = text.into();
        Self {
            key: text.clone(),
            text,
            colour: theme::BAD,
            buttons: Vec::new(),
            is_passing: false,
            first_shown: None,
        }
    }

    pub(crate) fn keyed(self, key: &str) -> Self {
        Self { key: key.to_owned(), ..self }
    }

    /// Pressing it also dismisses the notice.
    pub(crate) fn button(mut self, label: &str, intent: impl Into<Intent>) -> Self {
        self.buttons.push((label.to_owned(), intent.into()));
        self
    }

    /// Says whether it stays.
    fn show(&mut self, ui: &mut Ui, out: &mut Outbox) -> bool {
        let now = ui.input(|input| input.time);
        let left = *self.first_shown.get_or_insert(now) + NEWS_SECONDS - now;
        if self.is_passing && left > 0.0 {
            ui.request_repaint_after(Duration::from_secs_f64(left + 0.5));
        }
        let frame = widgets::panel().inner_margin(8).stroke(Stroke::new(1.5, self.colour));
        let shown = frame.fill(theme::tint(theme::PANEL, self.colour, 0.12)).show(ui, |ui| {
            let close = |ui: &mut Ui| Pill::round(Icon::Close, "Dismiss").pressed(ui);
            let (_, is_closed) = widgets::split(ui, |ui| widgets::text(ui, &self.text), close);
            let mut pressed = None;
            if !self.buttons.is_empty() {
                widgets::row(ui, |ui| {
                    for (index, (label, _)) in self.buttons.iter().enumerate() {
                        let pill = if index == 0 { Pill::new(label).primary() } else { Pill::new(label) };
                        pressed = pill.pressed(ui).then_some(index).or(pressed);
                    }
                });
            }
            out.extend(pressed.map(|index| self.buttons.swap_remove(index).1));
            !is_closed && pressed.is_none()
        });
        shown.inner && (!self.is_passing || left > 0.0)
    }
}

#[derive(Default)]
pub(crate) struct Notices(Vec<Notice>);

impl Notices {
    pub(crate) fn post(&mut self, notice: Notice) {
        let is_repeat = self.0.iter().any(|shown| shown.text == notice.text);
        if notice.colour == theme::BAD && !is_repeat {
            log::warn!("{}", notice.text);
        }
        self.withdraw(&notice.key);
        self.0.push(notice);
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.0.iter().any(|notice| notice.key == key)
    }

    /// Says whether there was such a notice.
    pub(crate) fn withdraw(&mut self, key: &str) -> bool {
        self.0.extract_if(.., |notice| notice.key == key).count() > 0
    }

    /// Shows the latest few at the top of `area` or, since a sheet hangs from the top, low down over one.
    pub(crate) fn show(&mut self, ui: &Ui, area: Rect, is_sheet_open: bool, out: &mut Outbox) {
        if self.0.is_empty() {
            return;
        }
        let (width, before) = ((area.width() - 24.0).clamp(240.0, 560.0), self.0.len());
        let (pivot, at) = match is_sheet_open {
            true => (Align2::CENTER_BOTTOM, ui.content_rect().center_bottom() - vec2(0.0, SHEET_FOOT)),
            false => (Align2::CENTER_TOP, area.center_top() + vec2(0.0, 8.0)),
        };
        let place = Area::new(Id::unique("notices")).order(Order::Tooltip).fade_in(false);
        place.pivot(pivot).fixed_pos(at).show(ui, |ui| {
            ui.set_width(width);
            let mut later = before;
            self.0.retain_mut(|notice| {
                later -= 1;
                later >= MOST_SHOWN || ui.push_id(notice.key.clone(), |ui| notice.show(ui, out)).inner
            });
        });
        if self.0.len() != before {
            ui.request_repaint();
        }
    }
}
