//! The button.

use egui::{Color32, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::{Emblem, Icon, theme};

const PAD: f32 = 13.0;

#[must_use]
pub(crate) struct Pill<'a> {
    label: &'a str,
    /// What a screen reader calls it, where the label alone would not do.
    name: Option<&'a str>,
    detail: &'a str,
    icon: Option<Icon>,
    emblem: Option<Emblem>,
    fill: Color32,
    ink: Option<Color32>,
    selected: Option<bool>,
    is_enabled: bool,
    is_wide: bool,
    height: f32,
}

impl<'a> Pill<'a> {
    pub(crate) fn new(label: &'a str) -> Self {
        Self {
            label,
            name: None,
            detail: "",
            icon: None,
            emblem: None,
            fill: theme::RAISED,
            ink: None,
            selected: None,
            is_enabled: true,
            is_wide: false,
            height: theme::TOUCH,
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

    /// Shows it, and says whether it was pressed.
    pub(crate) fn pressed(self, ui: &mut Ui) -> bool {
        self.show(ui).clicked()
    }

    pub(crate) fn show(self, ui: &mut Ui) -> Response {
        let (fill, ink) = self.colours();
        let lead = if self.icon.is_some() || self.emblem.is_some() { 26.0 } else { 0.0 };
        let room = if self.is_wide { ui.available_width() } else { ui.max_rect().width() };
        let wrap = (room - 2.0 * PAD - lead).max(40.0);
        let font = theme::display((self.height * 0.5).clamp(16.0, 26.0));
        let label = ui.painter().layout(self.label.to_owned(), font, ink, wrap);
        let detail = (!self.detail.is_empty()).then(|| {
            ui.painter().layout(self.detail.to_owned(), theme::body(14.0), ink.gamma_multiply(0.78), wrap)
        });
        let detail_size = detail.as_ref().map_or(vec2(0.0, 0.0), |it| it.size());
        let text = vec2(label.size().x.max(detail_size.x), label.size().y + detail_size.y);
        let width = match (self.is_wide, self.label.is_empty()) {
            (true, _) => room,
            (false, true) => self.height,
            (false, false) => (text.x + lead + 2.0 * PAD).max(self.height),
        };
        let sense = if self.is_enabled { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(vec2(width, self.height.max(text.y + 8.0)), sense);
        let name = self.name.unwrap_or(self.label);
        response.widget_info(|| match self.selected {
            Some(selected) => WidgetInfo::selected(Role::Button, self.is_enabled, selected, name),
            None => WidgetInfo::labeled(Role::Button, self.is_enabled, name),
        });
        if !ui.is_rect_visible(rect) {
            return response;
        }

        let (painter, round) = (ui.painter(), self.height / 2.0);
        let is_lit = self.is_enabled && response.hovered();
        painter.rect_filled(rect, round, theme::tint(fill, Color32::WHITE, if is_lit { 0.14 } else { 0.0 }));
        if response.has_focus() {
            painter.rect_stroke(rect, round, Stroke::new(2.0, theme::TEXT), StrokeKind::Inside);
        }
        let left = if self.is_wide { rect.left() + PAD } else { rect.center().x - (text.x + lead) / 2.0 };
        let mark = if self.label.is_empty() { rect.center() } else { pos2(left + 9.0, rect.center().y) };
        match (self.emblem, self.icon) {
            (Some(emblem), _) => emblem.paint(painter, mark, 10.0),
            (None, Some(icon)) => icon.paint(painter, mark, 8.5, ink),
            (None, None) => {}
        }
        let top = pos2(left + lead, rect.center().y - text.y / 2.0 - 1.0);
        if let Some(detail) = detail {
            painter.galley(top + vec2(0.0, label.size().y), detail, ink);
        }
        painter.galley(top, label, ink);
        if self.label.is_empty() { response.on_hover_text(name) } else { response }
    }

    fn colours(&self) -> (Color32, Color32) {
        if self.is_enabled {
            (self.fill, self.ink.unwrap_or(theme::ink_on(self.fill)))
        } else {
            (theme::tint(theme::PANEL, theme::RAISED, 0.45), theme::DIM.gamma_multiply(0.6))
        }
    }
}
