//! Counters: a mark and a number, with minus on the left and plus on the right.

use std::ops::RangeInclusive;

use egui::{Color32, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::{Icon, theme, widgets};

/// A counter whose left half takes one off and whose right half adds one. Gives the change.
pub(crate) fn stepper_in(ui: &Ui, rect: Rect, name: &str, mark: (Icon, Color32), value: &str) -> Option<i32> {
    captioned_stepper_in(ui, rect, name, mark, value, "")
}

/// Like [`stepper_in`], with a word or two under the number.
pub(crate) fn captioned_stepper_in(
    ui: &Ui,
    rect: Rect,
    name: &str,
    mark: (Icon, Color32),
    value: &str,
    caption: &str,
) -> Option<i32> {
    let face = rect.with_max_y(rect.bottom() - if caption.is_empty() { 0.0 } else { 13.0 });
    let ((left, right), mut change): ((Rect, Rect), Option<i32>) =
        (rect.split_left_right_at_fraction(0.5), None);
    ui.painter().rect_filled(rect, 9, theme::tint(theme::GROUND, mark.1, 0.13));
    for (half, by, icon, word) in [(left, -1, Icon::Minus, "minus"), (right, 1, Icon::Plus, "plus")] {
        let response = ui.interact(half, ui.scope_id().with((name, by)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} {word} 1")));
        let is_lit = response.hovered() || response.has_focus();
        if is_lit {
            ui.painter().rect_filled(half, 9, theme::tint(theme::GROUND, mark.1, 0.32));
        }
        let edge = face.center() + vec2(by as f32 * (rect.width() / 2.0 - 8.0), 0.0);
        icon.paint(ui.painter(), edge, 4.5, if is_lit { theme::TEXT } else { theme::DIM });
        change = response.clicked().then_some(by).or(change);
        if is_lit && caption.is_empty() {
            response.on_hover_text(name);
        }
    }
    paint_count(ui, face, name, mark, value);
    if !caption.is_empty() {
        let ink = theme::tint(theme::DIM, mark.1, 0.6);
        let foot = rect.center_bottom() - vec2(0.0, 2.0);
        ui.painter().text(foot, egui::Align2::CENTER_BOTTOM, caption, theme::display(14.0), ink);
    }
    change
}

/// An icon and a number, centred in `rect`.
pub(crate) fn paint_count(ui: &Ui, rect: Rect, name: &str, (icon, colour): (Icon, Color32), value: &str) {
    let widest = rect.width() / (value.len() as f32 * 0.9 + 1.4);
    let size = (rect.height() * 0.78).min(widest).clamp(17.0, 30.0);
    let galley = ui.painter().layout_no_wrap(value.to_owned(), theme::display(size), theme::TEXT);
    let radius = (size * 0.24).max(5.8);
    let lead = radius * 2.0 + 3.5;
    let left = rect.center().x - (galley.size().x + lead) / 2.0;
    icon.paint(ui.painter(), pos2(left + radius, rect.center().y), radius, colour);
    ui.painter().galley(
        pos2(left + lead, rect.center().y - galley.size().y / 2.0 - 1.0),
        galley,
        theme::TEXT,
    );
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {value}")));
}

/// A labelled counter on a line of its own. `name` tells it from its namesakes.
pub(crate) fn stepper(
    ui: &mut Ui,
    label: &str,
    name: &str,
    mark: (Icon, Color32),
    value: u16,
) -> Option<i32> {
    let counter = |ui: &mut Ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(104.0, theme::TOUCH), Sense::hover());
        stepper_in(ui, rect, name, mark, &value.to_string())
    };
    widgets::split(ui, |ui| widgets::text(ui, label), counter).1
}

/// `value` moved by a stepper's change, within `range`.
pub(crate) fn stepped(value: u16, by: i32, range: RangeInclusive<u16>) -> u16 {
    value.saturating_add_signed(by as i16).min(*range.end()).max(*range.start())
}
