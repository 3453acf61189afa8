//! The button.

use std::sync::Arc;

use egui::{
    Align2, Color32, Galley, Painter, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};

use super::{Emblem, Icon, theme};

const PAD: f32 = 13.0;
const LEAST_TYPE: f32 = 13.0;

#[must_use]
pub(crate) struct Pill<'a> {
    label: &'a str,
    /// What a screen reader calls it, where the label alone would not do.
    name: Option<&'a str>,
    detail: &'a str,
    key: &'a str,
    icon: Option<Icon>,
    emblem: Option<Emblem>,
    fill: Color32,
    ink: Option<Color32>,
    selected: Option<bool>,
    is_enabled: bool,
    is_wide: bool,
    height: f32,
    keeps_height: bool,
}

struct Words {
    label: Arc<Galley>,
    detail: Option<Arc<Galley>>,
}

impl Words {
    fn size(&self) -> Vec2 {
        let (label, detail) = (self.label.size(), self.detail.as_ref().map_or(Vec2::ZERO, |it| it.size()));
        vec2(label.x.max(detail.x), label.y + detail.y)
    }
}

impl<'a> Pill<'a> {
    pub(crate) fn new(label: &'a str) -> Self {
        Self {
            label,
            name: None,
            detail: "",
            key: "",
            icon: None,
            emblem: None,
            fill: theme::RAISED,
            ink: None,
            selected: None,
            is_enabled: true,
            is_wide: false,
            height: theme::TOUCH,
            keeps_height: false,
        }
    }

    /// A round button with only an icon. `name` is its tooltip and accessible name.
    pub(crate) fn round(icon: Icon, name: &'a str) -> Self {
        Self::new("").icon(icon).named(name)
    }

    pub(crate) fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// A second, smaller line.
    pub(crate) fn detail(self, detail: &'a str) -> Self {
        Self { detail, ..self }
    }

    /// The key that presses it, shown at the right end of a wide button.
    pub(crate) fn key(self, key: &'a str) -> Self {
        Self { key, ..self }
    }

    pub(crate) fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub(crate) fn emblem(self, emblem: Emblem) -> Self {
        Self { emblem: Some(emblem), ..self }
    }

    pub(crate) fn fill(self, fill: Color32) -> Self {
        Self { fill, ..self }
    }

    pub(crate) fn primary(self) -> Self {
        self.fill(theme::AMBER)
    }

    /// With a wash of the colour of a verdict.
    pub(crate) fn tinted(self, colour: Color32) -> Self {
        self.fill(theme::tint(theme::PANEL, colour, 0.18))
    }

    /// Looks unavailable, but can still be pressed to learn why.
    pub(crate) fn greyed(self) -> Self {
        Self { fill: theme::tint(theme::PANEL, theme::RAISED, 0.45), ink: Some(theme::DIM), ..self }
    }

    pub(crate) fn selected(self, selected: bool) -> Self {
        Self { selected: Some(selected), fill: if selected { theme::LILAC } else { self.fill }, ..self }
    }

    pub(crate) fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub(crate) fn wide(self) -> Self {
        Self { is_wide: true, ..self }
    }

    pub(crate) fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// A long label is set smaller, where it would otherwise make the button taller.
    pub(crate) fn keeping_height(self) -> Self {
        Self { keeps_height: true, ..self }
    }

    pub(crate) fn ink(self, ink: Color32) -> Self {
        Self { ink: Some(ink), ..self }
    }

    /// Shows it, and says whether it was pressed.
    pub(crate) fn pressed(self, ui: &mut Ui) -> bool {
        self.show(ui).clicked()
    }

    pub(crate) fn show(self, ui: &mut Ui) -> Response {
        let room = if self.is_wide { ui.available_width() } else { ui.max_rect().width() };
        let trail: f32 = if self.key.is_empty() { 0.0 } else { 24.0 };
        let words = self.words(ui, (room - 2.0 * PAD - self.lead() - trail).max(40.0));
        let width = match (self.is_wide, self.label.is_empty()) {
            (true, _) => room,
            (false, true) => self.height,
            (false, false) => (words.size().x + self.lead() + 2.0 * PAD).max(self.height),
        };
        let height = if self.keeps_height { self.height } else { self.height.max(words.size().y + 8.0) };
        let sense = if self.is_enabled { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), sense);
        let name = self.name.unwrap_or(self.label);
        response.widget_info(|| match self.selected {
            Some(selected) => WidgetInfo::selected(Role::Button, self.is_enabled, selected, name),
            None => WidgetInfo::labeled(Role::Button, self.is_enabled, name),
        });
        if ui.is_rect_visible(rect) {
            self.paint(ui.painter(), &response, words);
        }
        if self.label.is_empty() { response.on_hover_text(name) } else { response }
    }

    /// The room that its icon or emblem takes.
    fn lead(&self) -> f32 {
        if self.icon.is_some() || self.emblem.is_some() { 26.0 } else { 0.0 }
    }

    fn words(&self, ui: &Ui, wrap: f32) -> Words {
        let ((_, ink), mut size) = (self.colours(), (self.height * 0.5).clamp(16.0, 26.0));
        let set = |size: f32| ui.painter().layout(self.label.to_owned(), theme::display(size), ink, wrap);
        let mut label = set(size);
        while self.keeps_height && label.size().y > self.height - 2.0 && size > LEAST_TYPE {
            size -= 2.0;
            label = set(size);
        }
        let detail =
            || ui.painter().layout(self.detail.to_owned(), theme::body(14.0), ink.gamma_multiply(0.78), wrap);
        Words { label, detail: (!self.detail.is_empty()).then(detail) }
    }

    fn paint(&self, painter: &Painter, response: &Response, words: Words) {
        let ((fill, ink), rect, size) = (self.colours(), response.rect, words.size());
        let glow: f32 = if self.is_enabled && response.hovered() { 0.14 } else { 0.0 };
        painter.rect_filled(rect, self.height / 2.0, theme::tint(fill, Color32::WHITE, glow));
        if response.has_focus() {
            painter.rect_stroke(rect, self.height / 2.0, Stroke::new(2.0, theme::TEXT), StrokeKind::Inside);
        }
        let left =
            if self.is_wide { rect.left() + PAD } else { rect.center().x - (size.x + self.lead()) / 2.0 };
        let mark = if self.label.is_empty() { rect.center() } else { pos2(left + 9.0, rect.center().y) };
        match (self.emblem, self.icon) {
            (Some(emblem), _) => emblem.paint(painter, mark, 10.0),
            (None, Some(icon)) => icon.paint(painter, mark, 8.5, ink),
            (None, None) => {}
        }
        if !self.key.is_empty() {
            let cap = Rect::from_center_size(rect.right_center() - vec2(22.0, 0.0), Vec2::splat(22.0));
            painter.rect_filled(cap, 5, theme::tint(fill, theme::GROUND, 0.6));
            painter.text(cap.center(), Align2::CENTER_CENTER, self.key, theme::display(16.0), theme::GOOD);
        }
        let top = pos2(left + self.lead(), rect.center().y - size.y / 2.0 - 1.0);
        if let Some(detail) = words.detail {
            painter.galley(top + vec2(0.0, words.label.size().y), detail, ink);
        }
        painter.galley(top, words.label, ink);
    }

    fn colours(&self) -> (Color32, Color32) {
        if self.is_enabled {
            (self.fill, self.ink.unwrap_or(theme::ink_on(self.fill)))
        } else {
            (theme::tint(theme::PANEL, theme::RAISED, 0.45), theme::DIM.gamma_multiply(0.6))
        }
    }
}
